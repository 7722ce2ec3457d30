//! The cells of a board of any size.

use std::fmt;

/// A cell of a [`Board`](crate::Board). It prints as `r1c1` to `r25c25`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Square {
    /// The row, from 0.
    pub row: u8,
    /// The column, from 0.
    pub column: u8,
}

impl Square {
    pub(crate) fn at(index: usize, side: usize) -> Square {
        Square { row: (index / side) as u8, column: (index % side) as u8 }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", u16::from(self.row) + 1, u16::from(self.column) + 1)
    }
}
