//! A board of any size, and its one-line text form.

use std::{fmt, str::FromStr};

use super::geometry::{Geometry, GeometryError};
use super::grid::Grid;
use super::square::Square;

/// A puzzle or a solution of any [`Geometry`]. Its digits may clash.
///
/// Its text has a symbol for each cell, `1-9` and then `A-P`, and does not show the shape of a box.
///
/// ```
/// use ninefold_core::{Board, Outcome, SolveOptions, solver_for};
///
/// let puzzle: Board = "1... ..2. .3.. ...4".parse()?;
/// let outcome = solver_for::<Board>().solve(&puzzle, SolveOptions::default());
/// assert_eq!(outcome, Outcome::Unique("1243 3421 4312 2134".parse()?));
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pub(super) geometry: Geometry,
    /// Those past the last cell are 0.
    pub(super) numbers: [u8; Geometry::MAX_CELLS],
}

/// Why some text or numbers are not a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoardError {
    /// The cells make no square.
    #[error("{0} cells, which make no square board")]
    NotSquare(usize),
    /// They make a square that is no board.
    #[error(transparent)]
    Geometry(#[from] GeometryError),
    /// The geometry has another number of cells.
    #[error("{found} cells, where this board has {expected}")]
    Length {
        /// How many were given.
        found: usize,
        /// How many it has.
        expected: usize,
    },
    /// A character is neither one of the board's digits nor a blank.
    #[error("{found:?} at {cell} is neither a digit of this board nor a blank")]
    Character {
        /// Where it stands.
        cell: Square,
        /// The character.
        found: char,
    },
    /// A number is larger than the side.
    #[error("the number at {cell} is not from 0 to {side}")]
    Number {
        /// Where it stands.
        cell: Square,
        /// The board's side.
        side: usize,
    },
}

impl Board {
    /// The symbol of each number, from the blank up.
    pub const SYMBOLS: &[u8; 26] = b".123456789ABCDEFGHIJKLMNOP";

    /// The board with no digits.
    pub const fn empty(geometry: Geometry) -> Board {
        Board { geometry, numbers: [0; Geometry::MAX_CELLS] }
    }

    /// A board from numbers in reading order, with 0 for a blank.
    pub fn from_numbers(geometry: Geometry, numbers: &[u8]) -> Result<Board, BoardError> {
        let (side, expected) = (geometry.side(), geometry.cells());
        if numbers.len() != expected {
            return Err(BoardError::Length { found: numbers.len(), expected });
        }
        if let Some(index) = numbers.iter().position(|&number| usize::from(number) > side) {
            return Err(BoardError::Number { cell: Square::at(index, side), side });
        }
        let mut board = Board::empty(geometry);
        board.numbers[..expected].copy_from_slice(numbers);
        Ok(board)
    }

    /// Reads a symbol for each cell, in either case, or a blank as one of `.0_*xX-`. White space is
    /// ignored. [`str::parse`] does the same for the default geometry of the text's length.
    pub fn from_text(geometry: Geometry, text: &str) -> Result<Board, BoardError> {
        let (found, expected) = (symbols(text).count(), geometry.cells());
        if found != expected {
            return Err(BoardError::Length { found, expected });
        }
        let mut board = Board::empty(geometry);
        for (index, found) in symbols(text).enumerate() {
            let number = match found.to_digit(geometry.side() as u32 + 1) {
                Some(number) => number as u8,
                None if ".-_*xX".contains(found) => 0,
                None => {
                    let cell = Square::at(index, geometry.side());
                    return Err(BoardError::Character { cell, found });
                }
            };
            board.numbers[index] = number;
        }
        Ok(board)
    }

    /// Its shape.
    #[inline]
    pub const fn geometry(&self) -> Geometry {
        self.geometry
    }

    /// The cells in reading order, with 0 for a blank.
    #[inline]
    pub fn numbers(&self) -> &[u8] {
        &self.numbers[..self.geometry.cells()]
    }

    /// The same numbers in each shape of box that its side has, its own included.
    pub fn in_every_shape(&self) -> impl Iterator<Item = Board> {
        let shapes = Geometry::all().filter(|shape| shape.side() == self.geometry.side());
        shapes.map(|geometry| Board { geometry, ..*self })
    }

    /// The same puzzle as a [`Grid`], if it is 9x9.
    pub fn to_grid(&self) -> Option<Grid> {
        self.numbers().try_into().ok().map(Grid)
    }
}

fn symbols(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|character| !character.is_whitespace())
}

impl From<Grid> for Board {
    fn from(grid: Grid) -> Board {
        let mut board = Board::empty(Geometry::NINE);
        board.numbers[..81].copy_from_slice(&grid.0);
        board
    }
}

impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Board, BoardError> {
        let cells = symbols(text).count();
        if cells.isqrt().pow(2) != cells {
            return Err(BoardError::NotSquare(cells));
        }
        Board::from_text(Geometry::with_side(cells.isqrt())?, text)
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let symbol = |&number: &u8| char::from(Board::SYMBOLS[usize::from(number)]);
        f.pad(&self.numbers().iter().map(symbol).collect::<String>())
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Board({}, {self})", self.geometry)
    }
}

/// As the shape of its box and then its text, such as `["2x2", "1...2..........."]`.
#[cfg(feature = "serde")]
impl serde::Serialize for Board {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.geometry.to_string(), self.to_string()).serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for Board {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Board, D::Error> {
        use serde::de::Error;
        let (shape, text) = <(String, String)>::deserialize(deserializer)?;
        Board::from_text(shape.parse().map_err(Error::custom)?, &text).map_err(Error::custom)
    }
}
