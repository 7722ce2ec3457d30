//! The measurements of one solver, on one set, in one mode.

use std::fmt;

use ninefold_core::{Board, Counters, Marks};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// What a solver is asked. The two are different jobs, and are never mixed in one figure.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    /// Find a solution.
    First,
    /// Find a solution, and whether there is another.
    Unique,
}

impl Mode {
    /// The number of solutions to stop at.
    pub(crate) fn limit(self) -> u64 {
        match self {
            Mode::First => 1,
            Mode::Unique => 2,
        }
    }

    pub(crate) fn description(self) -> &'static str {
        match self {
            Mode::First => "first solution",
            Mode::Unique => "uniqueness proved",
        }
    }
}

/// One solver, on one set, in one mode.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Run {
    /// The solver's name.
    pub solver: String,
    /// The set's name.
    pub set: String,
    /// What the solver was asked.
    pub mode: Mode,
    /// Why it has no figures, if it has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub problem: Option<Problem>,
    /// The time for the whole set in each round. A program's start-up has been taken off.
    pub seconds: Vec<f64>,
    /// Whether its times are its thread's CPU time, and not the time that passed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_cpu_time: bool,
    /// A program's time on empty input, in each round.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub startup_seconds: Vec<f64>,
    /// Each puzzle's median time, for a solver that works on one at a time.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub puzzle_ns: Vec<u64>,
    /// The puzzles that it gave up on, as ascending places in the set, from 0.
    pub gave_up: Vec<usize>,
    /// The size of each puzzle's search.
    pub counters: CounterLists,
}

impl Run {
    pub(crate) fn new(solver: &str, set: &str, mode: Mode) -> Run {
        Run {
            solver: solver.into(),
            set: set.into(),
            mode,
            problem: None,
            seconds: Vec::new(),
            is_cpu_time: false,
            startup_seconds: Vec::new(),
            puzzle_ns: Vec::new(),
            gave_up: Vec::new(),
            counters: CounterLists::default(),
        }
    }

    /// Such as `dlx on easy (unique)`.
    pub fn title(&self) -> String {
        format!("{} on {} ({})", self.solver, self.set, self.mode)
    }

    /// The quickest start-up, so that noise never makes it seem more than it is.
    pub(crate) fn startup(&self) -> Option<f64> {
        self.startup_seconds.iter().copied().reduce(f64::min)
    }

    /// The places of the puzzles that both runs finished. Only on those can their work be compared.
    pub(crate) fn finished_with(&self, other: &Run, puzzles: usize) -> Vec<usize> {
        let gave_up_on = |run: &Run, index: &usize| run.gave_up.binary_search(index).is_ok();
        (0..puzzles).filter(|index| !gave_up_on(self, index) && !gave_up_on(other, index)).collect()
    }

    /// Whether the two have the same solver, set and mode.
    pub(crate) fn is_same_entry(&self, other: &Run) -> bool {
        (&self.solver, &self.set, self.mode) == (&other.solver, &other.set, other.mode)
    }
}

/// Each puzzle's [`Counters`](ninefold_core::Counters). A list is empty if the solver does not give
/// that counter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`Counters` describes them")]
pub struct CounterLists {
    pub nodes: Vec<u64>,
    pub guesses: Vec<u64>,
    pub backtracks: Vec<u64>,
    pub depth: Vec<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub checks: Vec<u64>,
}

impl CounterLists {
    pub(crate) fn of(counters: &[Counters]) -> CounterLists {
        let [nodes, guesses, backtracks, depth] = [0, 1, 2, 3]
            .map(|which| counters.iter().map(|counters| counters.to_array()[which]).collect());
        // Clashing givens are never searched, so they have no count even where the rest do.
        let has_checks = counters.iter().any(|counters| counters.checks.is_some());
        let checks =
            counters.iter().filter(|_| has_checks).map(|counters| counters.checks.unwrap_or(0));
        CounterLists { nodes, guesses, backtracks, depth, checks: checks.collect() }
    }

    pub(crate) const NAMES: [&str; 5] = ["nodes", "guesses", "backtracks", "depth", "checks"];

    /// In the order of `NAMES`.
    pub(crate) fn lists(&self) -> [&[u64]; 5] {
        [&self.nodes, &self.guesses, &self.backtracks, &self.depth, &self.checks]
    }
}

/// Why a run has no figures. It prints as the rest of a sentence about the solver.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", content = "why", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Problem {
    /// It gave a wrong answer. The text starts `puzzle N (CELLS)`.
    Wrong(String),
    /// It hung, crashed or flooded its output.
    Failed(String),
    /// It cannot work in this mode, or not in the time allowed, which is no fault.
    Skipped(String),
}

impl Problem {
    /// Whether the solver is broken, and not merely unfit for this measurement.
    pub fn is_fault(&self) -> bool {
        !matches!(self, Problem::Skipped(_))
    }

    /// The message without the cells of a wrongly answered puzzle, and those cells apart.
    pub(crate) fn without_puzzle(&self) -> (String, Vec<String>) {
        let message = self.to_string();
        let is_puzzle =
            |part: &&str| part.parse::<Board>().is_ok() || part.parse::<Marks>().is_ok();
        match message.split(['(', ')']).find(is_puzzle) {
            Some(cells) => (message.replace(&format!(" ({cells})"), ""), vec![cells.into()]),
            None => (message, Vec::new()),
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Problem::Wrong(why) => write!(f, "was WRONG on {why}"),
            Problem::Failed(why) => write!(f, "FAILED: {why}"),
            Problem::Skipped(why) => write!(f, "was not measured: {why}"),
        }
    }
}
