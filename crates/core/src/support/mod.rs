//! Small tools that know nothing of Sudoku.

#[macro_use]
mod macros;
#[macro_use]
mod names;
mod random;

pub(crate) use names::find_by_name;
pub use names::{NameError, Named};
pub use random::Random;
