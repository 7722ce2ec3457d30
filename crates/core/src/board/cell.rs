//! Cells, and the 27 units (rows, columns and boxes) that they form.

use std::fmt;

use super::error::RangeError;

/// One of the 81 cells. It prints as `r1c1` to `r9c9`.
///
/// ```
/// let cell = ninefold_core::Cell::from_row_column(1, 4).unwrap();
/// assert_eq!((cell.index(), cell.box_index()), (13, 1));
/// assert_eq!(cell.to_string(), "r2c5");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "usize", into = "usize")
)]
pub struct Cell(u8);

impl Cell {
    /// The cell at `index` in reading order, if that is below 81.
    pub const fn new(index: usize) -> Option<Cell> {
        if index < 81 { Some(Cell::at(index)) } else { None }
    }

    /// The cell in a row and a column, both counted from 0, if they are below 9.
    pub const fn from_row_column(row: usize, column: usize) -> Option<Cell> {
        if row < 9 && column < 9 { Some(Cell::at(row * 9 + column)) } else { None }
    }

    /// [`new`](Self::new) for an index that is known to be below 81.
    #[inline]
    pub(crate) const fn at(index: usize) -> Cell {
        debug_assert!(index < 81);
        Cell(index as u8)
    }

    /// The cell at `place` in a box, both counted in reading order.
    pub(crate) const fn in_box(box_index: usize, place: usize) -> Cell {
        Cell::at(box_index / 3 * 27 + box_index % 3 * 3 + place / 3 * 9 + place % 3)
    }

    /// Every cell, in reading order.
    pub fn all() -> impl DoubleEndedIterator<Item = Cell> + Clone {
        (0..81).map(Cell)
    }

    /// The position in reading order, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The row, from 0.
    pub const fn row(self) -> usize {
        self.index() / 9
    }

    /// The column, from 0.
    pub const fn column(self) -> usize {
        self.index() % 9
    }

    /// The box, from 0 in reading order.
    pub const fn box_index(self) -> usize {
        self.row() / 3 * 3 + self.column() / 3
    }

    /// The position within its box, from 0 in reading order.
    pub(crate) const fn place(self) -> usize {
        self.row() % 3 * 3 + self.column() % 3
    }

    /// The cell's row, column and box, as indices into [`UNITS`].
    #[inline]
    pub(crate) fn units(self) -> [usize; 3] {
        const UNITS_OF: [[u8; 3]; 81] = table!(|index| {
            let cell = Cell::at(index);
            [cell.row() as u8, 9 + cell.column() as u8, 18 + cell.box_index() as u8]
        });
        UNITS_OF[self.index()].map(usize::from)
    }
}

impl TryFrom<usize> for Cell {
    type Error = RangeError;

    fn try_from(number: usize) -> Result<Cell, RangeError> {
        Cell::new(number)
            .ok_or(RangeError { number, expected: "the index of a cell, from 0 to 80" })
    }
}

impl From<Cell> for usize {
    #[inline]
    fn from(cell: Cell) -> usize {
        cell.index()
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "r{}c{}", self.row() + 1, self.column() + 1)
    }
}

/// The cells of the nine rows, then of the nine columns, then of the nine boxes.
pub(crate) static UNITS: [[Cell; 9]; 27] = table!(|unit| table!(|place| match unit / 9 {
    0 => Cell::at(unit * 9 + place),
    1 => Cell::at(place * 9 + unit % 9),
    _ => Cell::in_box(unit % 9, place),
}; 9); 27);
