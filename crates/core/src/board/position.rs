//! What the cells of every kind of puzzle have in common.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use super::cell::Cell;
use super::digit::Digit;
use super::square::Square;

/// A plain value, as every puzzle, cell and digit is.
pub trait Value: Copy + Ord + Hash + Debug + Display + Send + Sync + 'static {}

impl<T: Copy + Ord + Hash + Debug + Display + Send + Sync + 'static> Value for T {}

/// A cell of some kind of puzzle: a [`Cell`] or a [`Square`].
pub trait Position: Value {
    /// What such a cell holds.
    type Digit: Value + Into<u8>;

    /// Its row and its column, from 0.
    fn row_and_column(self) -> (usize, usize);
}

impl Position for Cell {
    type Digit = Digit;

    fn row_and_column(self) -> (usize, usize) {
        (self.row(), self.column())
    }
}

impl Position for Square {
    type Digit = u8;

    fn row_and_column(self) -> (usize, usize) {
        (self.row.into(), self.column.into())
    }
}
