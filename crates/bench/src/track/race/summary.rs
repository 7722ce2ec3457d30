//! The outcome of a race, and its report.

use super::verdict::Verdict;
use crate::page::units::{change_in_time, time};
use crate::page::{Style, Table, TextPage};
use crate::stats::Ratio;

/// The outcome of all heats.
#[derive(Debug)]
pub struct Race {
    pub(super) threshold: f64,
    pub(super) heats: Vec<HeatResult>,
}

#[derive(Debug)]
pub(super) struct HeatResult {
    name: String,
    pub(super) verdict: Verdict,
    pub(super) timing: Option<Timing>,
    /// Each with the puzzles that it is about.
    pub(super) notes: Vec<(String, Vec<String>)>,
}

#[derive(Debug)]
pub(super) struct Timing {
    /// Seconds for a puzzle.
    pub(super) base: f64,
    pub(super) head: f64,
    pub(super) change: Ratio,
    pub(super) pairs: usize,
    /// Head was stopped, so its true time is longer.
    pub(super) is_lower_bound: bool,
}

impl HeatResult {
    pub(super) fn new(name: String) -> HeatResult {
        HeatResult { name, verdict: Verdict::TooLittleEvidence, timing: None, notes: Vec::new() }
    }

    pub(super) fn note(&mut self, note: String) {
        self.notes.push((note, Vec::new()));
    }

    fn row(&self) -> Vec<String> {
        let mut row = vec![self.name.clone(), self.verdict.to_string()];
        if let Some(timing) = &self.timing {
            let Ratio { low, high, .. } = timing.change;
            let interval = match (low > 0.0, high.is_finite()) {
                (true, true) => format!("{} to {}", change_in_time(low), change_in_time(high)),
                (true, false) => format!("at least {}", change_in_time(low)),
                (false, _) => String::new(),
            };
            let head = format!("{}{}", timing.over(), time(timing.head));
            row.extend([
                time(timing.base),
                head,
                timing.change(),
                interval,
                timing.pairs.to_string(),
            ]);
        }
        row
    }
}

impl Timing {
    fn over(&self) -> &'static str {
        if self.is_lower_bound { "over " } else { "" }
    }

    fn change(&self) -> String {
        format!("{}{}", self.over(), change_in_time(self.change.estimate))
    }
}

impl Race {
    /// The worst heat's verdict.
    pub fn verdict(&self) -> Verdict {
        let worst = self.heats.iter().map(|heat| heat.verdict).max();
        worst.filter(|&worst| worst != Verdict::NotRaced).unwrap_or(Verdict::TooLittleEvidence)
    }

    /// Whether the gate stays shut: head is worse in some heat, or may be.
    pub fn has_failed(&self) -> bool {
        !self.verdict().passes()
    }

    /// The verdict, and a row for each heat.
    pub fn render(&self, style: Style) -> String {
        TextPage::with_verdict(style, &self.headline(), |page| {
            page.heading(&format!("Time for a puzzle, against a threshold of {}%", self.threshold));
            page.table(&Table::new(
                &["entry", "verdict", "base", "head", "change", "interval", "pairs"],
                self.heats.iter().map(HeatResult::row).collect(),
            ));
            for heat in &self.heats {
                for (note, puzzles) in &heat.notes {
                    page.note_with_puzzles(&format!("{}: {note}", heat.name), puzzles);
                }
            }
        })
    }

    /// Such as `Verdict: slower. For expert (unique), head is 113x slower`.
    fn headline(&self) -> String {
        let verdict = self.verdict();
        let slower = self.heats.iter().filter(|heat| heat.verdict == Verdict::Slower);
        let slowest = slower
            .filter_map(|heat| Some((heat, heat.timing.as_ref()?)))
            .max_by(|(_, a), (_, b)| a.change.estimate.total_cmp(&b.change.estimate));
        match slowest.filter(|_| verdict == Verdict::Slower) {
            Some((heat, timing)) => {
                format!("Verdict: slower. For {}, head is {}", heat.name, timing.change())
            }
            None => format!("Verdict: {verdict}"),
        }
    }
}
