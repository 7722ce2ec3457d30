//! Seeded puzzles.
//!
//! Puzzle *i* has its own stream of random choices, and all that it learns from a solver is whether
//! a grid has no solution, one or more. So it is the same whichever solver, back end or batch made it.

mod clues;
mod extreme;
mod fill;
mod generator;
mod hostile;
mod recipe;

pub use self::clues::{CluesError, parse_clues};
pub use self::generator::{Generated, Generator};
pub use self::recipe::{Difficulty, GenerateError, Kind, Recipe};
