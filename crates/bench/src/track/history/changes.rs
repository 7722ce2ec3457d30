//! What changed in each series: failures, and steps in nodes and in time.
//!
//! Answers and nodes are the same on every machine, so they are followed across machines. Times are
//! compared only on one machine. Neither is compared between runs that gave up on different puzzles.

use std::collections::BTreeMap;
use std::mem::discriminant;

use super::series::{Point, Series, commit};
use super::steps::{self, LASTING_RUNS, Step};
use crate::page::units::{change_in_count, change_in_time, counted, time};
use crate::stats::median;

/// Something that a maintainer should know of, at the run where it began.
pub(super) struct Change {
    /// The place of the results among all, in order of time.
    pub(super) place: usize,
    pub(super) kind: ChangeKind,
    pub(super) text: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub(super) enum ChangeKind {
    Failure,
    Worse,
    Better,
    Removed,
}

impl Change {
    fn at(point: &Point, kind: ChangeKind, text: String) -> Change {
        Change { place: point.place, kind, text }
    }
}

/// The changes in each series, over so many runs.
pub(super) fn find(all: &[Series], runs: usize) -> Vec<Vec<Change>> {
    // A few runs say little of their own noise, so each machine's usual noise is a floor.
    let mut noises: BTreeMap<String, Vec<f64>> = BTreeMap::new();
    for ((machine, _), points) in all.iter().flat_map(comparable_times) {
        noises.entry(machine).or_default().push(steps::noise(&times(&points)));
    }
    let changes = |series: &Series| {
        let mut changes = failures(series);
        changes.extend(node_steps(series));
        let last_place = series.points[series.points.len() - 1].place;
        if last_place + 1 < runs {
            let text = "is in no run from here on".into();
            changes.push(Change { place: last_place + 1, kind: ChangeKind::Removed, text });
        }
        for ((machine, _), points) in comparable_times(series) {
            changes.extend(time_steps(&points, median(&noises[&machine]), noises.len() > 1));
        }
        changes
    };
    all.iter().map(changes).collect()
}

/// A change where each kind of failure begins, and where failing ends.
fn failures(series: &Series) -> Vec<Change> {
    let fail_alike = |a: &Point, b: &Point| match (&a.run.problem, &b.run.problem) {
        (None, None) => a.run.gave_up == b.run.gave_up,
        (a, b) => a.as_ref().map(discriminant) == b.as_ref().map(discriminant),
    };
    let mut changes = Vec::new();
    // The puzzles that the last run with figures gave up on.
    let mut given_up_before: Option<&[usize]> = None;
    for (index, stretch) in series.points.chunk_by(fail_alike).enumerate() {
        let (first, is_first) = (&stretch[0], index == 0);
        let gives_up_on_more = given_up_before
            .is_some_and(|before| first.run.gave_up.iter().any(|puzzle| !before.contains(puzzle)));
        // A solver that has always given up on some puzzles, or cannot do this mode, is no news.
        let is_news = match &first.run.problem {
            Some(problem) => problem.is_fault() || !is_first,
            None => gives_up_on_more,
        };
        match first.failure() {
            Some(failure) if is_news => {
                let text = format!("{failure} ({})", counted(stretch.len(), "run"));
                changes.push(Change::at(first, ChangeKind::Failure, text));
            }
            _ if is_first => {}
            Some(failure) => {
                changes.push(Change::at(first, ChangeKind::Better, format!("now {failure}")))
            }
            None => changes.push(Change::at(
                first,
                ChangeKind::Better,
                "now finishes every puzzle".into(),
            )),
        }
        if first.run.problem.is_none() {
            given_up_before = Some(&first.run.gave_up);
        }
    }
    changes
}

/// Nodes are exact, so every change is a step unless the old count is back within two runs.
fn node_steps(series: &Series) -> Vec<Change> {
    let mut changes = Vec::new();
    let mut last_at_level: Option<&Point> = None;
    for (index, point) in
        series.points.iter().enumerate().filter(|(_, point)| point.run.problem.is_none())
    {
        let Some(old) = last_at_level else {
            last_at_level = point.nodes().map(|_| point);
            continue;
        };
        let is_at_level =
            |later: &Point| old.nodes_with(later).is_some_and(|(old, new)| old == new);
        if is_at_level(point) {
            last_at_level = Some(point);
        } else if !series.points[index..].iter().take(LASTING_RUNS).any(is_at_level) {
            changes.push(describe_node_step(old, point));
            last_at_level = point.nodes().map(|_| point);
        }
    }
    changes
}

fn describe_node_step(old: &Point, new: &Point) -> Change {
    let Some((before, after)) = old.nodes_with(new) else {
        return Change::at(new, ChangeKind::Worse, "no longer gives its nodes".into());
    };
    let mut text = format!("nodes went from {before} to {after}");
    if before > 0 && after > 0 {
        text += &format!(", {}", change_in_count(after as f64 / before as f64));
    }
    if !(old.run.gave_up.is_empty() && new.run.gave_up.is_empty()) {
        text += ", on the puzzles that it finished both times";
    }
    let kind = if after > before { ChangeKind::Worse } else { ChangeKind::Better };
    Change::at(new, kind, text + &doubt_about_commit(old, new))
}

/// What to add when other runs stand between the two that show a change.
fn doubt_about_commit(old: &Point, new: &Point) -> String {
    match new.place > old.place + 1 {
        true => format!("; it may have come at any commit after {}", commit(old.results)),
        false => String::new(),
    }
}

/// The points that have times, by their machine and the puzzles that they gave up on.
pub(super) fn comparable_times<'a>(
    series: &'a Series,
) -> BTreeMap<(String, &'a [usize]), Vec<&'a Point<'a>>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for point in series.points.iter().filter(|point| point.seconds().is_some()) {
        let key = (point.results.machine.to_string(), &point.run.gave_up[..]);
        groups.entry(key).or_default().push(point);
    }
    groups
}

fn times(points: &[&Point]) -> Vec<f64> {
    points.iter().filter_map(|point| point.seconds()).collect()
}

fn time_steps(points: &[&Point], usual_noise: f64, names_machine: bool) -> Vec<Change> {
    let times = times(points);
    let describe = |Step { at, reached, before, after }| {
        let (last_old, first_new): (&Point, &Point) = (points[at - 1], points[at]);
        let change = change_in_time(after / before);
        let mut text = format!("time went from {} to {}, {change}", time(before), time(after));
        if reached > at {
            text += &format!(", by degrees from here to {}", commit(points[reached].results));
        }
        if names_machine {
            text += &format!(", on {}", first_new.results.machine);
        }
        if first_new.results.commit.is_some() && first_new.results.commit == last_old.results.commit
        {
            text += "; the commit is unchanged, so the cause is the machine or uncommitted work";
        } else {
            text += &doubt_about_commit(last_old, first_new);
        }
        Change::at(
            first_new,
            if after > before { ChangeKind::Worse } else { ChangeKind::Better },
            text,
        )
    };
    steps::find(&times, steps::noise(&times).max(usual_noise)).into_iter().map(describe).collect()
}
