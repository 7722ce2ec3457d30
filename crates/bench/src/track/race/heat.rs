//! What is raced, and how.

use std::time::Duration;

use crate::measure::Program;
use crate::results::Mode;
use crate::sets::Set;

/// Two programs on one set. A race has one heat or more.
#[derive(Clone, Debug)]
pub struct Heat {
    /// What the report calls it.
    pub name: String,
    /// The old program.
    pub base: Program,
    /// The new one.
    pub head: Program,
    /// Their puzzles.
    pub set: Set,
    /// By default [`Mode::Unique`] if base proves uniqueness, unless only base takes `{limit}`.
    pub mode: Option<Mode>,
}

/// How to race. More fields may come, so end a literal with `..RaceSettings::default()`.
#[derive(Clone, Debug)]
pub struct RaceSettings {
    /// A change of up to this many percent is no change.
    pub threshold: f64,
    /// The time for each heat.
    pub time: Duration,
    /// The most time for one run of a program.
    pub timeout: Duration,
    /// For the order within each pair.
    pub seed: u64,
}

impl Default for RaceSettings {
    fn default() -> RaceSettings {
        RaceSettings {
            threshold: 5.0,
            time: Duration::from_secs(25),
            timeout: Duration::from_secs(30),
            seed: 0,
        }
    }
}
