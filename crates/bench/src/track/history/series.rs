//! The runs of each solver, set and mode, through time.

use crate::results::{Results, Run};

/// One solver, set and mode. Other puzzles, or another budget, make another series.
pub(super) struct Series<'a> {
    pub(super) title: String,
    pub(super) points: Vec<Point<'a>>,
}

/// One run in a series.
pub(super) struct Point<'a> {
    /// The place of its results among all, in order of time.
    pub(super) place: usize,
    pub(super) results: &'a Results,
    pub(super) run: &'a Run,
}

impl Point<'_> {
    pub(super) fn puzzles(&self) -> usize {
        self.results.set_of(self.run).puzzles.len()
    }

    /// The time for a puzzle, unless the run has a problem.
    pub(super) fn seconds(&self) -> Option<f64> {
        self.results.seconds_per_puzzle(self.run)
    }

    /// The nodes for the whole set, if the run has them.
    pub(super) fn nodes(&self) -> Option<u128> {
        let nodes = &self.run.counters.nodes;
        let has_nodes = self.run.problem.is_none() && !nodes.is_empty();
        has_nodes.then(|| nodes.iter().map(|&nodes| u128::from(nodes)).sum())
    }

    /// The nodes of this run and of another, on the puzzles that both finished.
    pub(super) fn nodes_with(&self, other: &Point) -> Option<(u128, u128)> {
        let shared = self.run.finished_with(other.run, self.puzzles());
        let total =
            |run: &Run| shared.iter().map(|&index| u128::from(run.counters.nodes[index])).sum();
        self.nodes().and(other.nodes()).map(|_| (total(self.run), total(other.run)))
    }

    /// What the run failed to do, if anything.
    pub(super) fn failure(&self) -> Option<String> {
        match (&self.run.problem, self.run.gave_up.len()) {
            (Some(problem), _) => Some(problem.to_string()),
            (None, 0) => None,
            (None, count) => Some(format!("gave up on {count} of {} puzzles", self.puzzles())),
        }
    }

    fn has_same_work(&self, other: &Point) -> bool {
        let [set, other_set] = [self, other].map(|point| point.results.set_of(point.run));
        self.run.is_same_entry(other.run)
            && (set.shape, &set.digest) == (other_set.shape, &other_set.digest)
            && self.puzzles() == other.puzzles()
            && self.results.settings.max_nodes == other.results.settings.max_nodes
    }
}

pub(super) fn gather<'a>(in_order: &[&'a Results]) -> Vec<Series<'a>> {
    let mut all: Vec<Series> = Vec::new();
    for (place, &results) in in_order.iter().enumerate() {
        for point in results.runs.iter().map(|run| Point { place, results, run }) {
            if let Some(series) =
                all.iter_mut().find(|series| series.points[0].has_same_work(&point))
            {
                series.points.push(point);
                continue;
            }
            let mut title = point.run.title();
            if all.iter().any(|series| series.points[0].run.is_same_entry(point.run)) {
                title += &format!(", with the puzzles and budget of {}", commit(results));
            }
            all.push(Series { title, points: vec![point] });
        }
    }
    all
}

pub(super) fn commit(results: &Results) -> &str {
    results.short_commit().unwrap_or("no commit")
}

/// Such as `2027-01-02 09:22`, in UTC.
pub(super) fn date(results: &Results) -> String {
    results.created.get(..16).unwrap_or(&results.created).replace('T', " ")
}
