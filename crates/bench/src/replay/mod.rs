//! Searches step by step: recording them, and the page that replays them side by side.

mod page;
mod trace;

pub use self::page::{TracedPuzzle, trace_page};
pub use self::trace::{Ending, Trace};
