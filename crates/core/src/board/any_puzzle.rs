//! A puzzle whose kind is known only when the program runs.

use std::fmt;

use super::any_size::Board;
use super::geometry::Geometry;
use super::grid::Grid;
use super::marks::Marks;

/// A puzzle of any kind, as a file may hold. It prints as its kind does.
///
/// ```
/// use ninefold_core::{AnyPuzzle, Board, Grid, Puzzle};
///
/// let puzzle = AnyPuzzle::from("1... ..2. .3.. ...4".parse::<Board>()?);
/// assert_eq!(puzzle.geometry().side(), 4);
/// assert_eq!(Grid::from_any(&puzzle), None);
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(clippy::large_enum_variant, reason = "batches hold their own kind, and not this")]
pub enum AnyPuzzle {
    /// 9x9 givens.
    Grid(Grid),
    /// Givens on a board of another size.
    Board(Board),
    /// Pencil marks.
    Marks(Marks),
}

impl AnyPuzzle {
    /// Its shape.
    pub fn geometry(&self) -> Geometry {
        match self {
            AnyPuzzle::Board(board) => board.geometry(),
            AnyPuzzle::Grid(_) | AnyPuzzle::Marks(_) => Geometry::NINE,
        }
    }

    /// The same digits in other boxes. A puzzle of another side stays as it is.
    pub fn in_geometry(&self, geometry: Geometry) -> AnyPuzzle {
        match self {
            AnyPuzzle::Board(board) => {
                Board::from_numbers(geometry, board.numbers()).map_or(*self, AnyPuzzle::Board)
            }
            AnyPuzzle::Grid(_) | AnyPuzzle::Marks(_) => *self,
        }
    }
}

impl From<Grid> for AnyPuzzle {
    fn from(grid: Grid) -> AnyPuzzle {
        AnyPuzzle::Grid(grid)
    }
}

/// A 9x9 board becomes a [`Grid`], so that a puzzle has just one form.
impl From<Board> for AnyPuzzle {
    fn from(board: Board) -> AnyPuzzle {
        board.to_grid().map_or(AnyPuzzle::Board(board), AnyPuzzle::Grid)
    }
}

impl From<Marks> for AnyPuzzle {
    fn from(marks: Marks) -> AnyPuzzle {
        AnyPuzzle::Marks(marks)
    }
}

impl fmt::Display for AnyPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            AnyPuzzle::Grid(grid) => grid.fmt(f),
            AnyPuzzle::Board(board) => board.fmt(f),
            AnyPuzzle::Marks(marks) => marks.fmt(f),
        }
    }
}
