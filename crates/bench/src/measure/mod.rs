//! Running solvers, checking their answers and timing them. `docs/method.md` gives the method.

mod claim;
mod compare;
mod entrant;
mod in_process;
mod outside;
mod referee;
mod searches;
mod stopwatch;
mod too_slow;
mod truth;

pub use self::compare::{Settings, compare};
pub use self::entrant::Entrant;
pub(crate) use self::outside::InputFile;
pub use self::outside::{Program, stop_programs};
pub(crate) use self::referee::{Attempt, Finished, Referee};
pub(crate) use self::truth::Budget;
