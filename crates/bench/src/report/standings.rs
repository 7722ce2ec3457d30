//! The figures and the ranking for each set and mode, which every kind of report shows.
//!
//! All come from one measure, a run's time over all its rounds, so no two can disagree.

use std::fmt;

use crate::error::Error;
use crate::page::units::{counted, figure, time};
use crate::results::{MeasuredSet, Mode, Results, Run};
use crate::stats::{Ratio, geometric_mean, mean_count, quantile};

/// The solvers on one set in one mode.
pub(super) struct Standings<'a> {
    pub(super) set: &'a MeasuredSet,
    pub(super) mode: Mode,
    pub(super) baseline: Option<&'a Run>,
    /// Best first: by the puzzles given up, then by time.
    pub(super) ranked: Vec<Standing<'a>>,
    pub(super) unranked: Vec<&'a Run>,
}

pub(super) struct Standing<'a> {
    pub(super) run: &'a Run,
    /// The solver's place among all in the results, which gives it one colour in every chart.
    pub(super) series: usize,
    /// The puzzles finished, over all the time spent.
    pub(super) per_second: f64,
    /// Mean seconds for a puzzle.
    pub(super) mean: f64,
    /// Each puzzle's seconds, ascending, with those given up last.
    times: Vec<PuzzleTime>,
    /// Counters for a puzzle on average, and the greatest depth.
    pub(super) nodes: Option<f64>,
    pub(super) guesses: Option<f64>,
    pub(super) backtracks: Option<f64>,
    pub(super) checks: Option<f64>,
    pub(super) depth: Option<f64>,
    /// How many times as fast as the baseline. `None` if both gave up, so that neither's true time
    /// is known.
    pub(super) speed: Option<Ratio>,
}

#[derive(Clone, Copy)]
pub(super) struct PuzzleTime {
    /// If so, the puzzle would have taken longer than this.
    pub(super) gave_up: bool,
    pub(super) seconds: f64,
    pub(super) index: usize,
}

impl fmt::Display for PuzzleTime {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", if self.gave_up { ">" } else { "" }, time(self.seconds))
    }
}

impl<'a> Standing<'a> {
    fn new(run: &'a Run, series: usize, size: usize, baseline: Option<&Run>) -> Standing<'a> {
        // The ratio of two such means is the estimate of `Ratio::of_pairs`.
        let seconds = geometric_mean(&run.seconds);
        // Medians sum to less than the whole, so they only say how it is shared out.
        let all_ns = run.puzzle_ns.iter().map(|&ns| ns as f64).sum::<f64>().max(1.0);
        let time = |(index, &ns): (usize, &u64)| PuzzleTime {
            gave_up: run.gave_up.binary_search(&index).is_ok(),
            seconds: seconds * ns as f64 / all_ns,
            index,
        };
        let mut times: Vec<PuzzleTime> = run.puzzle_ns.iter().enumerate().map(time).collect();
        times.sort_by(|a, b| a.gave_up.cmp(&b.gave_up).then(a.seconds.total_cmp(&b.seconds)));
        let baseline =
            baseline.filter(|baseline| run.gave_up.is_empty() || baseline.gave_up.is_empty());
        Standing {
            run,
            series,
            per_second: (size - run.gave_up.len()) as f64 / seconds,
            mean: seconds / size as f64,
            times,
            nodes: mean_count(&run.counters.nodes),
            guesses: mean_count(&run.counters.guesses),
            backtracks: mean_count(&run.counters.backtracks),
            checks: mean_count(&run.counters.checks),
            depth: run.counters.depth.iter().max().map(|&depth| depth as f64),
            speed: baseline.map(|baseline| Ratio::of_pairs(&baseline.seconds, &run.seconds)),
        }
    }

    pub(super) fn name(&self) -> &'a str {
        &self.run.solver
    }

    pub(super) fn gave_up(&self) -> bool {
        !self.run.gave_up.is_empty()
    }

    pub(super) fn time_at(&self, share: f64) -> Option<PuzzleTime> {
        (!self.times.is_empty()).then(|| quantile(&self.times, share))
    }

    pub(super) fn slowest(&self) -> impl Iterator<Item = &PuzzleTime> {
        self.times.iter().rev()
    }

    /// With under a node to a puzzle, the time is not spent in nodes.
    pub(super) fn per_node(&self) -> Option<f64> {
        self.nodes.filter(|&nodes| nodes >= 1.0).map(|nodes| self.mean / nodes)
    }

    /// Whether the rounds fail to show that it is faster than one ranked behind it.
    pub(super) fn is_level_with(&self, behind: &Standing) -> bool {
        let ratio = Ratio::of_pairs(&behind.run.seconds, &self.run.seconds);
        !behind.gave_up() && ratio.high.is_finite() && ratio.low <= 1.0
    }
}

impl Results {
    /// Each solver once, in the order of entry.
    pub(super) fn solvers(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for run in &self.runs {
            if !names.contains(&&*run.solver) {
                names.push(&run.solver);
            }
        }
        names
    }
}

impl<'a> Standings<'a> {
    /// The baseline is the first solver, unless one is named.
    pub(super) fn all(
        results: &'a Results,
        baseline: Option<&str>,
    ) -> Result<Vec<Standings<'a>>, Error> {
        let solvers = results.solvers();
        if let Some(name) = baseline.filter(|name| !solvers.contains(name)) {
            return Err(Error::Usage(format!("the baseline {name} is not among the solvers")));
        }
        let tables = results.runs.chunk_by(|a, b| (&a.set, a.mode) == (&b.set, b.mode));
        let standings = |runs: &'a [Run]| {
            let set = results.set_of(&runs[0]);
            let (sound, unranked): (Vec<&Run>, _) =
                runs.iter().partition(|run| run.problem.is_none());
            let baseline =
                sound.iter().find(|run| Some(&*run.solver) == baseline).or(sound.first()).copied();
            let standing = |run: &'a Run| {
                let series = solvers.iter().position(|name| *name == run.solver).unwrap_or(0);
                Standing::new(run, series, set.puzzles.len(), baseline)
            };
            let mut ranked: Vec<Standing> = sound.into_iter().map(standing).collect();
            ranked.sort_by(|a, b| {
                a.run.gave_up.len().cmp(&b.run.gave_up.len()).then(a.mean.total_cmp(&b.mean))
            });
            Standings { set, mode: runs[0].mode, baseline, ranked, unranked }
        };
        Ok(tables.map(standings).collect())
    }

    pub(super) fn title(&self) -> String {
        let MeasuredSet { name, shape, puzzles, .. } = self.set;
        let shape = match shape.to_string().strip_prefix(name.as_str()) {
            _ if shape.is_grid() => String::new(),
            Some(rest) if rest.is_empty() || rest.starts_with(" with") => rest.into(),
            _ => format!(" ({shape})"),
        };
        format!("{name}{shape}, {}, {}", counted(puzzles.len(), "puzzle"), self.mode.description())
    }

    /// The standing of a solver, if it is ranked.
    pub(super) fn of(&self, solver: &str) -> Option<&Standing<'a>> {
        self.ranked.iter().find(|standing| standing.name() == solver)
    }

    pub(super) fn is_baseline(&self, standing: &Standing) -> bool {
        self.baseline.is_some_and(|baseline| baseline.solver == standing.name())
    }

    /// Such as `12.0x (11.5-12.5)`, with `<` or `>` where a budget leaves only a bound.
    pub(super) fn speed(&self, standing: &Standing) -> String {
        let bound = match self.baseline {
            _ if standing.gave_up() => "<",
            Some(baseline) if !baseline.gave_up.is_empty() => ">",
            _ => "",
        };
        match standing.speed {
            _ if self.is_baseline(standing) => "baseline".into(),
            Some(Ratio { estimate, low, high }) if high.is_finite() => {
                format!("{bound}{}x ({}-{})", figure(estimate), figure(low), figure(high))
            }
            Some(speed) => format!("{bound}{}x", figure(speed.estimate)),
            None => "unknown".into(),
        }
    }
}
