//! Performance over time: suites, the exact gate, races, history and export.

mod diff;
mod export;
mod history;
mod race;
mod suite;

pub use self::diff::{Diff, diff};
pub use self::history::history_page;
pub use self::race::{Heat, Race, RaceSettings, Verdict, race};
pub use self::suite::Suite;
