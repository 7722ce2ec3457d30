//! All that a reader must know before trusting the figures.

use super::standings::{Standing, Standings};
use crate::page::units::counted;
use crate::results::UNSETTLED;
use crate::stats::{median, spread};

/// Rounds that differ from their median by more than this, on average, are noisy.
const NOISY: f64 = 0.10;

pub(super) struct Caution {
    /// A few words, to stand in one line with the others.
    pub(super) label: String,
    pub(super) text: String,
}

impl Standings<'_> {
    pub(super) fn cautions(&self) -> Vec<Caution> {
        let mut cautions = Vec::new();
        let mut warn =
            |label: &str, text: String| cautions.push(Caution { label: label.into(), text });
        for run in &self.unranked {
            let label = format!("{} is unranked", run.solver);
            run.problem
                .iter()
                .for_each(|problem| warn(&label, format!("{label}, since it {problem}")));
        }
        if let Some(names) = self.names(|standing| standing.gave_up()) {
            warn(
                "some gave up",
                format!(
                    "{names} gave up on some puzzles, so the true times and counters are higher than shown."
                ),
            );
        }
        if let Some(names) = self.names(|standing| spread(&standing.run.seconds) > NOISY) {
            warn(
                "noisy rounds",
                format!("The machine was noisy: the rounds of {names} differ by over 10%."),
            );
        }
        if let Some(names) = self.names(is_much_start_up) {
            warn(
                "slow start-up",
                format!("Start-up is much of the time of {names}, so use a larger set."),
            );
        }
        let unsettled = self.set.solutions.matches(UNSETTLED).count();
        if unsettled > 0 {
            let puzzles = counted(unsettled, "puzzle");
            warn(
                "unchecked counts",
                format!(
                    "The referee ran out of budget on {puzzles}, where solutions are checked but counts are not."
                ),
            );
        }
        if self.ranked.iter().any(|standing| standing.run.seconds.len() == 1) {
            warn("one round", "There was only one round, so the speeds have no intervals.".into());
        }
        let level = self.ranked.array_windows().filter(|[first, next]| first.is_level_with(next));
        let level: Vec<String> =
            level.map(|[first, next]| format!("{} from {}", first.name(), next.name())).collect();
        if !level.is_empty() {
            warn(
                "close calls",
                format!("Too close, or too noisy, to tell {}.", level.join(", or ")),
            );
        }
        cautions
    }

    fn names(&self, test: fn(&Standing) -> bool) -> Option<String> {
        let chosen = self.ranked.iter().filter(|standing| test(standing));
        let names: Vec<&str> = chosen.map(Standing::name).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }
}

fn is_much_start_up(Standing { run, .. }: &Standing) -> bool {
    run.startup().is_some_and(|startup| startup > median(&run.seconds) / 2.0)
}
