//! The standings of several sets in one mode, side by side: a sweep, or the sets that were given.

use ninefold_core::Named;

use super::standings::{Standing, Standings};
use super::summary::lead_and_cause;
use crate::page::Table;
use crate::page::units::{amount, counted, figure, time};
use crate::results::{Mode, Results};
use crate::sets::Sweep;
use crate::stats::quantile;

pub(super) struct Across<'a> {
    pub(super) sweep: Option<Sweep>,
    pub(super) solvers: Vec<&'a str>,
    /// One for each set, and at least two.
    pub(super) sets: Vec<&'a Standings<'a>>,
}

/// What is followed from set to set.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Time,
    Nodes,
}

impl Quantity {
    pub(super) const BOTH: [Quantity; 2] = [Quantity::Time, Quantity::Nodes];

    pub(super) fn title(self) -> &'static str {
        match self {
            Quantity::Time => "Time for a puzzle",
            Quantity::Nodes => "Nodes for a puzzle",
        }
    }

    pub(super) fn mean(self, standing: &Standing) -> Option<f64> {
        match self {
            Quantity::Time => Some(standing.mean),
            Quantity::Nodes => standing.nodes,
        }
    }

    /// The range that holds the middle 80% of the puzzles, if each has a figure of its own.
    pub(super) fn spread(self, standing: &Standing) -> Option<(f64, f64)> {
        let mut nodes = standing.run.counters.nodes.clone();
        nodes.sort_unstable();
        let at = |share| match self {
            Quantity::Time => standing.time_at(share).map(|time| time.seconds),
            Quantity::Nodes => (!nodes.is_empty()).then(|| quantile(&nodes, share) as f64),
        };
        at(0.1).zip(at(0.9))
    }

    pub(super) fn write(self, value: f64) -> String {
        match self {
            Quantity::Time => time(value),
            Quantity::Nodes => amount(value),
        }
    }
}

impl<'a> Across<'a> {
    /// One for each mode in which several sets were measured.
    pub(super) fn all(results: &'a Results, all: &'a [Standings<'a>]) -> Vec<Across<'a>> {
        let in_mode = |&mode: &Mode| Across {
            sweep: results.sweep,
            solvers: results.solvers(),
            sets: all.iter().filter(|standings| standings.mode == mode).collect(),
        };
        Mode::ALL.iter().map(in_mode).filter(|across| across.sets.len() > 1).collect()
    }

    /// Such as `By number of clues on 9x9, 300 puzzles each, first solution`.
    pub(super) fn subject(&self) -> String {
        let Standings { set, mode, .. } = self.sets[0];
        let each = format!("{} each", counted(set.puzzles.len(), "puzzle"));
        match self.sweep {
            Some(Sweep::Clues) => {
                format!("By number of clues on {}, {each}, {}", set.shape, mode.description())
            }
            Some(Sweep::Size) => format!("By side of the board, {each}, {}", mode.description()),
            None => format!("By set, {}", mode.description()),
        }
    }

    /// A row for each set and a column for each solver, with `>` where it gave up on some puzzles.
    pub(super) fn table(&self, quantity: Quantity) -> Table {
        let row = |standings: &&Standings| {
            let cell = |solver: &&str| match standings.of(solver) {
                Some(standing) => {
                    let bound = if standing.gave_up() { ">" } else { "" };
                    quantity.mean(standing).map(|mean| format!("{bound}{}", quantity.write(mean)))
                }
                None => standings
                    .unranked
                    .iter()
                    .any(|run| run.solver == *solver)
                    .then(|| "unranked".into()),
            };
            let cells = self.solvers.iter().map(cell).map(Option::unwrap_or_default);
            [standings.set.name.clone()].into_iter().chain(cells).collect()
        };
        Table::new(&[&["set"], &self.solvers[..]].concat(), self.sets.iter().map(row).collect())
    }

    /// A solver's mean on each set.
    pub(super) fn means(
        &self,
        solver: &str,
        quantity: Quantity,
    ) -> impl Iterator<Item = Option<f64>> {
        self.sets.iter().map(move |standings| quantity.mean(standings.of(solver)?))
    }

    /// The first earlier solver with just the same means, as the classics have for their nodes.
    pub(super) fn twin(&self, solver: &str, quantity: Quantity) -> Option<&'a str> {
        self.means(solver, quantity).flatten().next()?;
        let mut earlier = self.solvers.iter().copied().take_while(|&other| other != solver);
        earlier.find(|other| self.means(other, quantity).eq(self.means(solver, quantity)))
    }

    /// The set that takes its slowest solver longest.
    pub(super) fn hardest(&self) -> &'a Standings<'a> {
        let longest = |standings: &Standings| {
            standings.ranked.iter().map(|standing| standing.mean).fold(0.0, f64::max)
        };
        let hardest = self.sets.iter().max_by(|a, b| longest(a).total_cmp(&longest(b)));
        hardest.unwrap_or(&self.sets[0])
    }

    /// A sweep's result in a sentence or two.
    pub(super) fn summary(&self) -> String {
        let lesson = if self.sweep == Some(Sweep::Clues) { self.peak() } else { self.overtaking() };
        lesson.unwrap_or_else(|| {
            format!("At {}: {}", self.hardest().set.name, self.hardest().summary())
        })
    }

    /// Where the search is hardest, and by how much.
    fn peak(&self) -> Option<String> {
        let hardest = self.hardest();
        let slowest = hardest.ranked.iter().max_by(|a, b| a.mean.total_cmp(&b.mean))?;
        let against = |end: &&Standings| {
            let there = end
                .of(slowest.name())
                .filter(|there| !there.gave_up() && end.set.name != hardest.set.name)?;
            Some(format!("{}x as long as at {}", figure(slowest.mean / there.mean), end.set.name))
        };
        let ends: Vec<String> =
            [self.sets.first()?, self.sets.last()?].into_iter().filter_map(against).collect();
        let over = if slowest.gave_up() { "over " } else { "" };
        let peak = format!(
            "The time peaks at {}, where {} takes {over}{}.",
            hardest.set.name,
            slowest.name(),
            ends.join(&format!(", and {over}"))
        );
        let winner = hardest
            .ranked
            .first()
            .filter(|winner| !winner.gave_up() && winner.name() != slowest.name());
        let there = winner.map(|winner| {
            format!(" There {} is {}.", winner.name(), lead_and_cause(winner, slowest))
        });
        (!ends.is_empty()).then(|| peak + &there.unwrap_or_default())
    }

    /// From where on the winner of the last decided set leads, and by how much there.
    fn overtaking(&self) -> Option<String> {
        let is_decided = |standings: &&Standings| match &standings.ranked[..] {
            [first, next, ..] => {
                !first.gave_up() || first.run.gave_up.len() < next.run.gave_up.len()
            }
            _ => false,
        };
        let (decided, later) = self.sets.split_at(self.sets.iter().rposition(is_decided)? + 1);
        let last = decided.last()?;
        let (winner, next) = (&last.ranked[0], &last.ranked[1]);
        // A solver is overtaken only at a size that it can take.
        let ahead_in = |[smaller, larger]: &[&Standings<'a>; 2]| {
            let mut names = smaller.ranked.iter().map(Standing::name);
            let first = names.find(|name| larger.of(name).is_some())?;
            (first != winner.name()).then(|| format!("overtakes {first} at {}", larger.set.name))
        };
        let is_first = |standings: &&Standings| {
            standings.ranked.first().is_some_and(|first| first.name() == winner.name())
        };
        let when = match decided.array_windows().rev().find_map(ahead_in) {
            Some(overtakes) => overtakes,
            None if self.sets.iter().all(is_first) => "comes first at every size".into(),
            None => "leads the solvers that take every size".into(),
        };
        let end = match winner.gave_up() {
            true => "gives up on the fewest puzzles".into(),
            false => format!("is {}", lead_and_cause(winner, next)),
        };
        let beyond =
            later.first().map(|next| format!(" From {} on there is no winner.", next.set.name));
        Some(format!(
            "{} {when}. At {} it {end}.{}",
            winner.name(),
            last.set.name,
            beyond.unwrap_or_default()
        ))
    }
}
