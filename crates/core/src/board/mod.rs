//! Cells, digits, the three kinds of puzzle, and the rules of the game.

mod any_puzzle;
mod any_size;
mod cell;
mod cell_set;
mod digit;
mod error;
mod geometry;
mod grid;
mod marks;
mod mistake;
mod position;
mod puzzle;
mod rules;
mod square;
mod storage;
mod used_digits;

pub use any_puzzle::AnyPuzzle;
pub use any_size::{Board, BoardError};
pub use geometry::{Geometry, GeometryError};
pub use grid::{Grid, GridError};
pub use marks::{Marks, MarksError};
pub use mistake::{Clash, Mistake};
pub use position::Position;
pub use puzzle::{AnyGrid, Puzzle};
pub(crate) use puzzle::{candidates, numbers_in, unseen_digits};
pub use square::Square;
pub use {cell::Cell, digit::Digit, error::RangeError};
pub(crate) use {
    cell::UNITS,
    cell_set::{CellSet, DigitCells},
    digit::ALL_DIGITS,
    used_digits::UsedDigits,
};
pub(crate) use {geometry::PerGeometry, storage::Storage};
