//! The 9x9 grid and its one-line text form.

use std::{fmt, str::FromStr};

use super::cell::{Cell, UNITS};
use super::digit::{ALL_DIGITS, Digit};

/// A puzzle or a solution: 81 cells, each a digit or blank. Its digits may clash.
///
/// Grids are ordered as 81-digit numbers with 0 for a blank.
///
/// ```
/// use ninefold_core::{Cell, Digit, Grid};
///
/// let mut grid: Grid = format!("5{}", ".".repeat(80)).parse()?;
/// grid.set(Cell::try_from(8)?, Digit::new(5));
/// assert_eq!(grid.clash().unwrap().to_string(), "5 is in both r1c1 and r1c9");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "String", into = "String")
)]
pub struct Grid(pub(crate) [u8; 81]);

/// Why some text or numbers are not a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum GridError {
    /// The text has this many cells.
    #[error("{0} cells, where a puzzle has 81")]
    Length(usize),
    /// A character is neither a digit nor a blank.
    #[error("{found:?} at {cell} is neither a digit nor a blank")]
    Character {
        /// Where it stands.
        cell: Cell,
        /// The character.
        found: char,
    },
    /// A number is not from 0 to 9.
    #[error("the number at {0} is not from 0 to 9")]
    Number(Cell),
}

impl Grid {
    /// The grid with no digits.
    pub const EMPTY: Grid = Grid([0; 81]);

    /// A grid from numbers in reading order, with 0 for a blank.
    pub fn from_numbers(numbers: [u8; 81]) -> Result<Grid, GridError> {
        if numbers.iter().fold(0, |most, &number| most.max(number)) <= 9 {
            return Ok(Grid(numbers));
        }
        let first = numbers.iter().take_while(|&&number| number <= 9).count();
        Err(GridError::Number(Cell::at(first)))
    }

    /// The cells in reading order, with 0 for a blank.
    pub const fn numbers(&self) -> &[u8; 81] {
        &self.0
    }

    /// Whether a character stands for a cell: a digit, or a blank as one of `.0_*xX-`.
    #[inline(always)]
    pub const fn is_cell(byte: u8) -> bool {
        // `|` and not `||`, so that a loop over this becomes vector code.
        (byte.wrapping_sub(b'0') < 10)
            | (byte.wrapping_sub(b'-') < 2)
            | (byte == b'_')
            | (byte == b'*')
            | (byte | 0x20 == b'x')
    }

    /// Reads 81 characters. This is the quick way; [`str::parse`] says what is wrong.
    #[inline]
    pub fn from_line(line: &[u8; 81]) -> Option<Grid> {
        let mut grid = Grid::EMPTY;
        grid.read_line(line).then_some(grid)
    }

    /// Reads 81 characters in place, which spares a copy, and says whether all were cells. Any
    /// that is not becomes a blank.
    #[inline(always)]
    pub fn read_line(&mut self, line: &[u8; 81]) -> bool {
        let mut has_non_cell = false;
        // 81 bytes are no whole number of vectors, but these two overlapping runs are.
        unrolled!([0 1] |run| {
            let (start, end) = [(0, 64), (49, 81)][run];
            for (number, &byte) in self.0[start..end].iter_mut().zip(&line[start..end]) {
                let value = byte.wrapping_sub(b'0');
                *number = if value < 10 { value } else { 0 };
                has_non_cell |= !Grid::is_cell(byte);
            }
        });
        !has_non_cell
    }

    /// The 81 characters, with `.` for a blank.
    #[inline]
    pub fn to_line(&self) -> [u8; 81] {
        let mut line = [0; 81];
        self.write_line(&mut line);
        line
    }

    /// Writes those characters in place, which spares a copy.
    #[inline(always)]
    pub fn write_line(&self, line: &mut [u8; 81]) {
        for (byte, &number) in line.iter_mut().zip(&self.0) {
            *byte = if number == 0 { b'.' } else { b'0' + number };
        }
    }

    /// The digit in a cell.
    #[inline]
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Writes a digit in a cell, or clears it.
    #[inline]
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) {
        self.0[cell.index()] = digit.map_or(0, Digit::get);
    }

    /// The filled cells with their digits, in reading order.
    pub fn givens(&self) -> impl Iterator<Item = (Cell, Digit)> {
        Cell::all().filter_map(|cell| Some((cell, self.get(cell)?)))
    }

    /// How many cells are filled.
    pub fn clues(&self) -> usize {
        self.0.iter().map(|&number| u8::from(number != 0)).sum::<u8>().into()
    }

    /// The first blank cell from position `start` on.
    #[inline]
    pub(crate) fn next_blank(&self, start: usize) -> Option<Cell> {
        (start..81).find(|&index| self.0[index] == 0).map(Cell::at)
    }

    /// The mask of digits that no row, column or box of `cell` holds, found by a scan.
    pub(crate) fn candidates(&self, cell: Cell) -> u16 {
        let mut seen = 0_u16;
        for unit in cell.units() {
            for peer in UNITS[unit] {
                seen |= 1 << self.0[peer.index()];
            }
        }
        !(seen >> 1) & ALL_DIGITS
    }
}

impl FromStr for Grid {
    type Err = GridError;

    /// Reads 81 cells. White space between them is ignored.
    fn from_str(text: &str) -> Result<Grid, GridError> {
        if let Some(grid) = text.as_bytes().try_into().ok().and_then(Grid::from_line) {
            return Ok(grid);
        }
        let characters = || text.chars().filter(|character| !character.is_whitespace());
        let mut line = [0; 81];
        for (cell, found) in Cell::all().zip(characters()) {
            let byte = u8::try_from(found).ok().filter(|&byte| Grid::is_cell(byte));
            line[cell.index()] = byte.ok_or(GridError::Character { cell, found })?;
        }
        let length = characters().count();
        Grid::from_line(&line).filter(|_| length == 81).ok_or(GridError::Length(length))
    }
}

impl TryFrom<String> for Grid {
    type Error = GridError;

    fn try_from(text: String) -> Result<Grid, GridError> {
        text.parse()
    }
}

impl From<Grid> for String {
    fn from(grid: Grid) -> String {
        grid.to_string()
    }
}

/// From numbers, not characters: see [`Grid::from_numbers`].
impl TryFrom<[u8; 81]> for Grid {
    type Error = GridError;

    fn try_from(numbers: [u8; 81]) -> Result<Grid, GridError> {
        Grid::from_numbers(numbers)
    }
}

impl From<Grid> for [u8; 81] {
    fn from(grid: Grid) -> [u8; 81] {
        grid.0
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(&self.to_line()))
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Grid({self})")
    }
}
