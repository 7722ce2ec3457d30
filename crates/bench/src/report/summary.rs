//! A comparison's result in a sentence or two: who won, by how much, and why.

use super::standings::{Standing, Standings};
use crate::page::units::{amount, counted, figure, time};

impl<'a> Standings<'a> {
    pub(super) fn summary(&self) -> String {
        let (winner, next) = match &self.ranked[..] {
            [] => return "No solver could be ranked.".into(),
            [first, ..] if first.run.gave_up.len() == self.set.puzzles.len() => {
                return "No solver finished a single puzzle.".into();
            }
            [first, ..] if first.gave_up() => {
                let puzzles = counted(first.run.gave_up.len(), "puzzle");
                return format!(
                    "No solver finished the set. {} came closest, and gave up on {puzzles}.",
                    first.name()
                );
            }
            [only] => return format!("{} takes {} for a puzzle.", only.name(), time(only.mean)),
            [winner, next, ..] => (winner, next),
        };
        let rival = self.rival().unwrap_or(next);
        let (name, is_two_way) = (winner.name(), rival.name() == next.name());
        let who = match (winner.is_level_with(next), is_two_way) {
            (true, true) => {
                return format!("{name} and {} are too close to tell apart.", next.name());
            }
            (true, false) => {
                format!("{name} is level with {}, and {}", next.name(), lead(winner, rival))
            }
            (false, true) => format!("{name} wins: it is {}", lead(winner, rival)),
            (false, false) => {
                format!("{name} wins: it is {}, and {}", lead(winner, next), lead(winner, rival))
            }
        };
        let why = cause(winner, rival).map(|cause| format!(" It beats {} {cause}.", rival.name()));
        format!("{who}.{}", why.unwrap_or_default())
    }

    /// The one that the winner is held against: the baseline, or if that has won, the next.
    fn rival(&self) -> Option<&Standing<'a>> {
        let behind = self.ranked.get(1..)?;
        behind.iter().find(|standing| self.is_baseline(standing)).or(behind.first())
    }

    /// The winner, if it finished the set and had a rival, and how many times as fast it is.
    fn win(&self) -> Option<(&'a str, f64)> {
        let winner = self.ranked.first().filter(|winner| !winner.gave_up())?;
        Some((winner.name(), self.rival()?.mean / winner.mean))
    }
}

/// The result of several comparisons: who won most, and the story of its widest win.
pub(super) fn overall_summary(all: &[Standings]) -> String {
    let wins: Vec<(&Standings, &str, f64)> = all
        .iter()
        .filter_map(|table| table.win().map(|(name, lead)| (table, name, lead)))
        .collect();
    let wins_of = |solver: &str| wins.iter().filter(|(_, name, _)| *name == solver).count();
    let widest =
        wins.iter().max_by(|a, b| wins_of(a.1).cmp(&wins_of(b.1)).then(a.2.total_cmp(&b.2)));
    let on = |table: &Standings| {
        format!("On {} ({}): {}", table.set.name, table.mode.description(), table.summary())
    };
    match (all, widest) {
        ([], _) => "Nothing was measured.".into(),
        ([only], _) => only.summary(),
        ([first, ..], None) => on(first),
        (_, Some(&(table, name, _))) => {
            let (winner, rival) = (&table.ranked[0], table.rival().unwrap_or(&table.ranked[0]));
            let mut others: Vec<&str> =
                wins.iter().map(|win| win.1).filter(|&other| other != name).collect();
            others.sort_unstable();
            others.dedup();
            let others: String =
                others.iter().map(|other| format!(", and {other} in {}", wins_of(other))).collect();
            let it = if others.is_empty() { "it" } else { name };
            format!(
                "{name} comes first in {} of {} comparisons{others}. At best, on {} ({}), {it} is {}.",
                wins_of(name),
                all.len(),
                table.set.name,
                table.mode.description(),
                lead_and_cause(winner, rival),
            )
        }
    }
}

pub(super) fn lead_and_cause(winner: &Standing, rival: &Standing) -> String {
    lead(winner, rival)
        + &cause(winner, rival).map(|cause| format!(", {cause}")).unwrap_or_default()
}

/// Such as `12.0x as fast as naive`.
fn lead(winner: &Standing, rival: &Standing) -> String {
    let (ratio, name) = (rival.mean / winner.mean, rival.name());
    match rival.gave_up() {
        true if ratio < 1.0 => format!("ahead of {name}, which gave up"),
        true => format!("over {}x as fast as {name}", figure(ratio)),
        false => format!("{}x as fast as {name}", figure(ratio)),
    }
}

/// Time is nodes times the cost of a node, so a lead comes from one or both. `None` where that
/// cannot be known.
fn cause(winner: &Standing, rival: &Standing) -> Option<String> {
    let (own, theirs) = (winner.nodes?, rival.nodes?);
    if rival.mean <= winner.mean {
        return None;
    }
    let over = if rival.gave_up() { "over " } else { "" };
    let nodes = format!("{} nodes a puzzle against {over}{}", amount(own), amount(theirs));
    let (own_step, their_step) = match (winner.per_node(), rival.per_node()) {
        (None, None) => return Some("by less work before any search, which neither needs".into()),
        (None, Some(_)) => return Some(format!("by a smaller tree: inference leaves it {nodes}")),
        (Some(_), None) => return Some(format!("by a cheaper step, with {nodes}")),
        (Some(own), Some(theirs)) => (own, theirs),
    };
    let steps = format!("{} a node against {}", time(own_step), time(their_step));
    Some(match winner.checks.zip(rival.checks) {
        Some((own_checks, their_checks)) if own == theirs => format!(
            "by a cheaper step: the tree is the same, and a node takes {} checks against {}",
            amount(own_checks / own),
            amount(their_checks / theirs)
        ),
        _ if own == theirs => format!("by a cheaper step: the tree is the same, at {steps}"),
        _ if own > theirs => format!("by a cheaper step: {steps}, though with {nodes}"),
        _ if own_step >= their_step => format!("by a smaller tree: {nodes}, though at {steps}"),
        _ => format!("by both a smaller tree and a cheaper step: {nodes}, at {steps}"),
    })
}
