//! What the puzzles of one set have in common.

use std::fmt;

use ninefold_core::{AnyPuzzle, Board, Geometry, GeometryError, Marks, SolverName};
use serde::{Deserialize, Serialize};

/// The board that a set's puzzles are on, and how they are given. A result file stores it as the
/// box, such as `2x3`, or as `marks`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Shape {
    /// Givens on 9x9.
    #[default]
    Grid,
    /// Givens on another board.
    Board(Geometry),
    /// Pencil marks on 9x9.
    Marks,
}

impl Shape {
    /// The shape of a puzzle.
    pub fn of(puzzle: &AnyPuzzle) -> Shape {
        match puzzle {
            AnyPuzzle::Marks(_) => Shape::Marks,
            givens => givens.geometry().into(),
        }
    }

    /// Its size and boxes.
    pub fn geometry(self) -> Geometry {
        match self {
            Shape::Board(geometry) => geometry,
            Shape::Grid | Shape::Marks => Geometry::NINE,
        }
    }

    pub(crate) fn is_grid(&self) -> bool {
        *self == Shape::Grid
    }

    pub(crate) fn suits(self, solver: SolverName) -> bool {
        match self {
            Shape::Grid => true,
            Shape::Board(_) => solver.takes::<Board>(),
            Shape::Marks => solver.takes::<Marks>(),
        }
    }

    /// The puzzle of this shape that prints as `line`.
    pub(crate) fn read(self, line: &str) -> Option<AnyPuzzle> {
        match self {
            Shape::Marks => line.parse().ok().map(AnyPuzzle::Marks),
            _ => Board::from_text(self.geometry(), line).ok().map(AnyPuzzle::from),
        }
    }
}

impl From<Geometry> for Shape {
    fn from(geometry: Geometry) -> Shape {
        if geometry == Geometry::NINE { Shape::Grid } else { Shape::Board(geometry) }
    }
}

impl From<Shape> for String {
    fn from(shape: Shape) -> String {
        if shape == Shape::Marks { "marks".into() } else { shape.geometry().to_string() }
    }
}

impl TryFrom<String> for Shape {
    type Error = GeometryError;

    fn try_from(text: String) -> Result<Shape, GeometryError> {
        if text == "marks" { Ok(Shape::Marks) } else { Ok(text.parse::<Geometry>()?.into()) }
    }
}

/// Such as `16x16`, `6x6 with 2x3 boxes` or `pencil marks`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (geometry, side) = (self.geometry(), self.geometry().side());
        match self {
            Shape::Marks => f.write_str("pencil marks"),
            _ if geometry.box_rows() == geometry.box_columns() => write!(f, "{side}x{side}"),
            _ => write!(f, "{side}x{side} with {geometry} boxes"),
        }
    }
}
