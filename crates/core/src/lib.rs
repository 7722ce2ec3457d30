//! Very fast Sudoku solvers.
//!
//! ```
//! use ninefold_core::{Grid, Outcome, SolveOptions};
//!
//! let puzzle: Grid =
//!     "..7.5..6....8...........2.1....6..92...1....41...39.5.7134....58........6.57.....".parse()?;
//! let outcome = ninefold_core::solver().solve(&puzzle, SolveOptions::default());
//! let Outcome::Unique(solution) = outcome else { panic!("not a proper puzzle: {outcome:?}") };
//! assert_eq!(puzzle.verify(&solution), Ok(()));
//! # Ok::<(), ninefold_core::GridError>(())
//! ```
//!
//! For more than a few puzzles, [`Solver::solve_batch`] is several times faster than a loop.
//!
//! The same calls take a [`Board`] of any size and pencil [`Marks`], with a solver from
//! [`solver_for`].
//!
//! # Debug builds
//!
//! Unoptimised, the solvers are over 100 times slower. Put this in your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.ninefold-core]
//! opt-level = 3
//! debug = false # With debug information, a build for WebAssembly takes minutes, or fails.
//! ```
//!
//! # Features
//!
//! - `rayon`, on by default, adds the module `parallel`. Leave it out for WebAssembly.
//! - `serde` stores a puzzle as its text, and a [`Named`] value as its name.

// Each module imports only from those above it.
#[macro_use]
mod support;

mod board;

mod solve;
mod symmetry;

mod simd;

mod general;
mod stepwise;

mod curate;

mod catalog;

pub use board::{
    AnyGrid, AnyPuzzle, Board, BoardError, Cell, Clash, Digit, Geometry, GeometryError, Grid,
    GridError, Marks, MarksError, Mistake, Position, Puzzle, RangeError, Square,
};
pub use catalog::{
    Solvable, SolverName, UnsuitedSolver, solutions, solutions_of, solver, solver_for,
};
pub use curate::{
    CluesError, Difficulty, GenerateError, Generated, Generator, Grade, Kind, Minimize, Minimized,
    Rating, Recipe, Symmetry, minimize, minimize_noting, parse_clues, rate,
};
pub use simd::{Backend, BackendError};
#[cfg(feature = "rayon")]
pub use solve::parallel;
pub use solve::{
    Count, Counters, DeadEnd, Found, Hooks, Limits, Outcome, Progress, SolveOptions, Solver,
    Status, Step, Unit, search_batch,
};
pub use support::{NameError, Named, Random};
pub use symmetry::{GridSet, Shuffle, Transform};
