//! What a comparison measured, as values and as a file.
//!
//! Every later release must open what this one writes. So fields may be added, with a default, and
//! never changed or removed without a new format version and a migration.

mod file;
mod machine;
mod run;

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

pub use self::machine::Machine;
pub use self::run::{CounterLists, Mode, Problem, Run};
use crate::sets::{Shape, Sweep};
use crate::stats::median;

/// Stands for a number of solutions that the referee could not settle within its budget.
pub(crate) const UNSETTLED: char = '?';

/// All that a comparison measured. Every report is made from this alone.
///
/// ```
/// use ninefold_bench::{Entrant, Graded, Settings, compare};
///
/// let mut entrants = [Entrant::new("mine", ninefold_core::solver())];
/// let sets = [Graded::named("hard").unwrap().generate(Some(20))?];
/// let results = compare(&mut entrants, &sets, &Settings::default(), |_| {})?;
/// for run in results.runs() {
///     let seconds = results.seconds_per_puzzle(run).expect("it has no problem");
///     println!("{}: {seconds} s a puzzle", run.title());
///     assert_eq!(run.counters.nodes.len(), 20);
/// }
/// # Ok::<(), ninefold_bench::Error>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    format: String,
    version: u64,
    /// The release that measured them.
    pub ninefold: String,
    /// When they were measured, as RFC 3339 text in UTC.
    pub created: String,
    /// The commit that was measured, for the caller to fill in.
    pub commit: Option<String>,
    /// Where they were measured.
    pub machine: Machine,
    pub(crate) settings: RecordedSettings,
    /// The cost of reading the clock, which has been taken off each puzzle's time.
    pub timer_ns: f64,
    /// The sweep that made the sets, for the caller to fill in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Sweep>,
    pub(crate) sets: Vec<MeasuredSet>,
    pub(crate) runs: Vec<Run>,
}

/// The settings that decide answers and counters.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct RecordedSettings {
    pub(crate) seed: u64,
    pub(crate) shuffles: usize,
    pub(crate) max_nodes: u64,
    /// Percent by which a counter's total may grow before `track diff` fails.
    pub(crate) counter_threshold: f64,
}

/// The puzzles of a set, after any shuffles.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct MeasuredSet {
    /// What reports call it.
    pub name: String,
    /// The board that its puzzles are on.
    #[serde(default, skip_serializing_if = "Shape::is_grid")]
    pub shape: Shape,
    /// The SHA-256 of its lines.
    pub digest: String,
    /// Each puzzle as a line.
    pub puzzles: Vec<String>,
    /// A character for each puzzle: its number of solutions, with `2` for two or more, and `?`
    /// if that was too dear to settle.
    pub solutions: String,
}

impl Results {
    pub(crate) fn new(settings: RecordedSettings, machine: Machine, timer_ns: f64) -> Results {
        Results {
            format: file::FORMAT.into(),
            version: file::VERSION,
            ninefold: env!("CARGO_PKG_VERSION").into(),
            created: humantime::format_rfc3339_millis(SystemTime::now()).to_string(),
            commit: None,
            machine,
            settings,
            timer_ns,
            sweep: None,
            sets: Vec::new(),
            runs: Vec::new(),
        }
    }

    /// A run for each solver, set and mode.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// The set of one of these [`runs`](Self::runs).
    ///
    /// # Panics
    /// If the run is of other results, and these have no set of its name.
    pub fn set_of(&self, run: &Run) -> &MeasuredSet {
        self.sets.iter().find(|set| set.name == run.set).expect("the run is of other results")
    }

    /// The median round's time over the number of puzzles, unless the run has a problem.
    pub fn seconds_per_puzzle(&self, run: &Run) -> Option<f64> {
        run.problem.is_none().then(|| median(&run.seconds) / self.set_of(run).puzzles.len() as f64)
    }

    /// What went wrong with each solver that was wrong or failed.
    pub fn faults(&self) -> Vec<String> {
        let fault = |run: &Run| {
            let problem = run.problem.as_ref().filter(|problem| problem.is_fault())?;
            Some(format!("{} {problem}", run.title()))
        };
        self.runs.iter().filter_map(fault).collect()
    }

    /// The first ten characters of a commit's hash, or the whole of any other name.
    pub(crate) fn short_commit(&self) -> Option<&str> {
        let commit = self.commit.as_deref()?;
        let is_hash = commit.len() >= 40 && commit.bytes().all(|byte| byte.is_ascii_hexdigit());
        Some(if is_hash { &commit[..10] } else { commit })
    }
}
