//! The interface of every solver, and what is built on that alone.

mod hooks;
mod options;
mod outcome;
#[cfg(feature = "rayon")]
pub mod parallel;
mod progress;
mod search;
mod smallest;
mod solver;
mod step;

pub use hooks::Hooks;
pub use options::{Limits, SolveOptions};
pub use outcome::{Count, Outcome, Status};
pub use progress::Progress;
pub use search::{Counters, Found};
pub(crate) use solver::{BATCH, count_each, count_together, search_each};
pub use solver::{Solver, search_batch};
pub use step::{DeadEnd, Step, Unit};
