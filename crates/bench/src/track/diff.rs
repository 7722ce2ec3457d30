//! The exact gate. It looks at answers and counters, which no machine or load can change.

use std::cmp::Reverse;

use crate::error::Error;
use crate::page::units::{change_in_count, counted, time};
use crate::page::{Style, Table, TextPage};
use crate::results::{CounterLists, MeasuredSet, Results, Run, UNSETTLED};

/// Puzzles that are named for each regression.
const NAMED_PUZZLES: usize = 3;

/// How one result file differs from another.
#[derive(Debug, Default)]
pub struct Diff {
    rows: Vec<Vec<String>>,
    /// Each with the puzzles that got worse most.
    regressions: Vec<(String, Vec<String>)>,
    notes: Vec<String>,
}

/// Compares `head` with `base`. A counter's total may grow by `threshold` percent, which by default
/// is what `base` was recorded with.
pub fn diff(base: &Results, head: &Results, threshold: Option<f64>) -> Result<Diff, Error> {
    check_comparable(base, head)?;
    let allowed = 1.0 + threshold.unwrap_or(base.settings.counter_threshold) / 100.0;
    let mut diff = Diff::default();
    for (old, new) in shared_sets(base, head) {
        let pairs = old.solutions.chars().zip(new.solutions.chars()).enumerate();
        let differ = |old, new| old != new && old != UNSETTLED && new != UNSETTLED;
        let changed = pairs.filter(|&(_, (old, new))| differ(old, new)).map(|(index, _)| index);
        let what = format!("in {}, the number of solutions changed for", new.name);
        diff.add_if_any(&what, new, changed.collect());
    }
    for new in &head.runs {
        let old = base.runs.iter().find(|old| old.is_same_entry(new));
        let was_measured = old.is_some_and(|old| old.problem.is_none());
        match (old, &new.problem) {
            (_, Some(problem)) if problem.is_fault() || was_measured => {
                let (message, puzzle) = problem.without_puzzle();
                diff.regressions.push((format!("{} {message}", new.title()), puzzle));
            }
            (None, _) => diff.notes.push(format!("added: {}", new.title())),
            (Some(old), None) if was_measured => {
                let mut row = vec![new.title()];
                row.extend(diff.compare_work(old, new, head.set_of(new), allowed));
                let times = base.seconds_per_puzzle(old).zip(head.seconds_per_puzzle(new));
                row.extend(times.map(|(old, new)| format!("{} to {}", time(old), time(new))));
                diff.rows.push(row);
            }
            (Some(_), _) => diff.notes.push(format!(
                "not gated, since the baseline has no figures for it: {}",
                new.title()
            )),
        }
    }
    let is_removed = |old: &&Run| !head.runs.iter().any(|new| new.is_same_entry(old));
    let removed = base.runs.iter().filter(is_removed);
    diff.notes.extend(removed.map(|old| format!("removed: {}", old.title())));
    Ok(diff)
}

fn shared_sets<'a>(
    base: &'a Results,
    head: &'a Results,
) -> impl Iterator<Item = (&'a MeasuredSet, &'a MeasuredSet)> {
    base.sets
        .iter()
        .filter_map(|old| Some((old, head.sets.iter().find(|new| new.name == old.name)?)))
}

fn check_comparable(base: &Results, head: &Results) -> Result<(), Error> {
    let refuse = |reason| Err(Error::Incomparable(reason));
    let settings = |Results { settings, .. }: &Results| {
        let seed = if settings.shuffles > 0 { settings.seed } else { 0 };
        [("max_nodes", settings.max_nodes), ("shuffles", settings.shuffles as u64), ("seed", seed)]
    };
    for ((name, old), (_, new)) in settings(base).into_iter().zip(settings(head)) {
        if old != new {
            return refuse(format!("{name} is {old} in one and {new} in the other"));
        }
    }
    for (old, new) in shared_sets(base, head) {
        if old.shape != new.shape || old.digest != new.digest || old.puzzles != new.puzzles {
            return refuse(format!("the set {} has different puzzles in each", old.name));
        }
    }
    let is_gated =
        |old: &Run| old.problem.is_none() && head.runs.iter().any(|new| new.is_same_entry(old));
    if !base.runs.iter().any(is_gated) && head.faults().is_empty() {
        return refuse("they have no measured solver, set and mode in common".into());
    }
    Ok(())
}

impl Diff {
    /// Whether the gate fails.
    pub fn has_regressed(&self) -> bool {
        !self.regressions.is_empty()
    }

    /// The verdict, what got worse, and a table of every change.
    pub fn render(&self, style: Style) -> String {
        let verdict = match self.regressions.len() {
            0 => "No regression".into(),
            count => counted(count, "regression"),
        };
        TextPage::with_verdict(style, &verdict, |page| {
            for (regression, puzzles) in &self.regressions {
                page.note_with_puzzles(regression, puzzles);
            }
            if !self.rows.is_empty() {
                page.heading("Search counters");
            }
            let header =
                [&["entry"], &CounterLists::NAMES[..], &["time (noisy, not gated)"]].concat();
            page.table(&Table::new(&header, self.rows.clone()));
            self.notes.iter().for_each(|note| page.note(note));
        })
    }

    /// Notes what got worse, and gives the change in each counter's total.
    fn compare_work(
        &mut self,
        old: &Run,
        new: &Run,
        set: &MeasuredSet,
        allowed: f64,
    ) -> Vec<String> {
        let title = new.title();
        let is_new = |index: &usize| old.gave_up.binary_search(index).is_err();
        let given_up = new.gave_up.iter().copied().filter(is_new).collect();
        self.add_if_any(&format!("{title} now gives up on"), set, given_up);

        let shared = old.finished_with(new, set.puzzles.len());
        if old.counters.nodes.is_empty() {
            self.notes
                .push(format!("{title}: only answers are gated, since the baseline has no NODES"));
        } else if shared.len() < set.puzzles.len() {
            let shared = counted(shared.len(), "puzzle");
            self.notes.push(format!("{title}: counters are of the {shared} that both finished"));
        }

        let mut changes = Vec::new();
        let mut has_risen = false;
        let lists = old.counters.lists().into_iter().zip(new.counters.lists());
        for (name, (old, new)) in CounterLists::NAMES.into_iter().zip(lists) {
            let total = |list: &[u64]| -> u128 {
                shared
                    .iter()
                    .filter_map(|&index| list.get(index))
                    .map(|&count| u128::from(count))
                    .sum()
            };
            let (before, after) = (total(old), total(new));
            let change = if old.is_empty() {
                String::new()
            } else if new.is_empty() {
                self.regressions.push((format!("{title} no longer gives its {name}"), Vec::new()));
                "missing".into()
            } else if before == after {
                if shared.iter().all(|&index| old[index] == new[index]) {
                    "same"
                } else {
                    "same total"
                }
                .into()
            } else if before == 0 || after == 0 {
                format!("{before} to {after}")
            } else {
                change_in_count(after as f64 / before as f64)
            };
            // A deeper search may well be a smaller one. The others rise together, so one is named.
            if name != "depth"
                && !has_risen
                && !old.is_empty()
                && after as f64 > before as f64 * allowed
            {
                has_risen = true;
                let factor = if before > 0 { format!(", {change}") } else { String::new() };
                let what = format!("{title}: {name} rose from {before} to {after}{factor}");
                self.regressions.push((what, most_risen(old, new, &shared, set)));
            }
            changes.push(change);
        }
        changes
    }

    /// Adds a regression, if there are any puzzles to it, and names the first few.
    fn add_if_any(&mut self, what: &str, set: &MeasuredSet, puzzles: Vec<usize>) {
        if !puzzles.is_empty() {
            let named = puzzles.iter().take(NAMED_PUZZLES).map(|&index| name_puzzle(set, index));
            let what = format!("{what} {}", counted(puzzles.len(), "puzzle"));
            self.regressions.push((what, named.collect()));
        }
    }
}

/// The puzzles whose counter rose most.
fn most_risen(old: &[u64], new: &[u64], among: &[usize], set: &MeasuredSet) -> Vec<String> {
    let mut risen: Vec<usize> =
        among.iter().copied().filter(|&index| new[index] > old[index]).collect();
    risen.sort_by_key(|&index| Reverse(new[index] - old[index]));
    let describe = |&index: &usize| {
        format!("{}, from {} to {}", name_puzzle(set, index), old[index], new[index])
    };
    risen.iter().take(NAMED_PUZZLES).map(describe).collect()
}

fn name_puzzle(set: &MeasuredSet, index: usize) -> String {
    format!("puzzle {}: {}", index + 1, set.puzzles[index])
}
