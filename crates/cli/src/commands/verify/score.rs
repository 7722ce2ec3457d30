//! The figures that `verify` ends with.

use std::collections::HashMap;
use std::fmt::Write;

use ninefold_core::AnyGrid;
use serde_json::{Value, json};

use super::checked::Checked;
use super::proportion::Proportion;

#[derive(Clone, Copy, Default)]
struct Score {
    puzzle_count: u64,
    /// The puzzles that have just one solution. Only their blanks are scored.
    unique_count: u64,
    max_sample_count: usize,
    samples: Proportion,
    blanks: Proportion,
    /// The mean over puzzles of the share of right samples.
    pass_at_1: Proportion,
    /// The puzzles with at least one right sample.
    pass_at_k: Proportion,
}

impl Score {
    #[inline(always)]
    fn add(&mut self, other: &Score) {
        self.puzzle_count += other.puzzle_count;
        self.unique_count += other.unique_count;
        self.max_sample_count = self.max_sample_count.max(other.max_sample_count);
        self.samples.add(&other.samples);
        self.blanks.add(&other.blanks);
        self.pass_at_1.add(&other.pass_at_1);
        self.pass_at_k.add(&other.pass_at_k);
    }

    fn describe_samples(&self) -> String {
        let Proportion { successes, trials, .. } = self.samples;
        format!("{successes} of {trials} right ({})", self.samples.format_percent())
    }

    fn describe_pass_rates(&self) -> Option<String> {
        let [first, any] = [self.pass_at_1, self.pass_at_k].map(|it| it.format_percent());
        let k = self.max_sample_count;
        (k > 1).then(|| format!("pass@1 {first}, pass@{k} {any}"))
    }

    fn describe_cells(&self) -> Option<String> {
        let Proportion { successes, trials, .. } = self.blanks;
        let percent = self.blanks.format_percent();
        let mut text = format!("{successes} of {trials} blank cells filled rightly ({percent})");
        if self.unique_count < self.puzzle_count {
            text += &format!(", in the {} with just one solution", self.unique_count);
        }
        (trials > 0.0).then_some(text)
    }

    fn to_json(self) -> Value {
        json!({
            "puzzles": self.puzzle_count,
            "unique_puzzles": self.unique_count,
            "samples": self.samples.trials as u64,
            "right_samples": self.samples.successes as u64,
            "blank_cells": self.blanks.trials as u64,
            "right_cells": self.blanks.successes as u64,
            "k": self.max_sample_count,
            "accuracy": self.samples.to_json(),
            "cell_accuracy": self.blanks.to_json(),
            "pass_at_1": self.pass_at_1.to_json(),
            "pass_at_k": self.pass_at_k.to_json(),
        })
    }
}

/// The score of all records, and of each group of them.
#[derive(Default)]
pub struct Scores {
    all: Score,
    groups: HashMap<String, Score>,
}

impl Scores {
    /// Adds a record. `checked` is empty if its puzzle is malformed, and then no sample is right.
    #[inline(always)]
    pub fn add<G: AnyGrid>(
        &mut self,
        group: Option<String>,
        sample_count: usize,
        checked: &[Checked<G>],
    ) {
        let right_count = checked.iter().filter(|sample| sample.is_right()).count() as f64;
        let cells = checked.iter().filter_map(|sample| sample.cells);
        let (blanks, right_cells) = cells.fold((0.0, 0.0), |sum, cells| {
            (sum.0 + f64::from(cells.0), sum.1 + f64::from(cells.1))
        });
        let score = Score {
            puzzle_count: 1,
            unique_count: checked.first().is_some_and(|sample| sample.cells.is_some()).into(),
            max_sample_count: sample_count,
            samples: Proportion::from_record(right_count, sample_count as f64),
            blanks: Proportion::from_record(right_cells, blanks),
            pass_at_1: Proportion::from_record(right_count / sample_count as f64, 1.0),
            pass_at_k: Proportion::from_record(right_count.min(1.0), 1.0),
        };
        self.all.add(&score);
        if let Some(group) = group {
            self.groups.entry(group).or_default().add(&score);
        }
    }

    pub fn merge(&mut self, other: Scores) {
        self.all.add(&other.all);
        for (group, score) in other.groups {
            self.groups.entry(group).or_default().add(&score);
        }
    }

    /// Numbers in numeric order, and then other values.
    fn sort_groups(&self) -> Vec<(&String, &Score)> {
        let mut groups: Vec<_> = self.groups.iter().collect();
        let as_number = |group: &str| group.parse().unwrap_or(f64::INFINITY);
        groups.sort_by(|(a, _), (b, _)| as_number(a).total_cmp(&as_number(b)).then(a.cmp(b)));
        groups
    }

    /// A line for each group of the column `by`, then the share of cells, then the pass rates if a
    /// record has several samples, and last the share of samples.
    pub fn describe(&self, by: Option<&str>) -> String {
        let mut text = String::new();
        for (group, score) in self.sort_groups() {
            let figures = [
                Some(score.describe_samples()),
                score.describe_cells(),
                score.describe_pass_rates(),
            ];
            let figures: Vec<String> = figures.into_iter().flatten().collect();
            let _ = writeln!(text, "{} {group:?}: {}", by.unwrap_or_default(), figures.join("; "));
        }
        let lines = [self.all.describe_cells(), self.all.describe_pass_rates()];
        text.extend(lines.into_iter().flatten().map(|line| line + "\n"));
        text + &self.all.describe_samples()
    }

    /// Every figure, and with a column `by`, the same for each of its values.
    pub fn to_json(&self, by: Option<&str>) -> Value {
        let mut summary = self.all.to_json();
        if let Some(column) = by {
            let to_json = |(value, score): (&String, &Score)| {
                let mut group = score.to_json();
                group["value"] = json!(value);
                group
            };
            summary["by"] = json!(column);
            summary["groups"] = self.sort_groups().into_iter().map(to_json).collect();
        }
        summary
    }
}
