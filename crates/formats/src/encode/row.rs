//! What a command has to write about a record.

use ninefold_core::{AnyPuzzle, Board, Grid, Marks};

use crate::batch::Record;
use crate::parse::Puzzles;

/// Something to write.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Value<'a> {
    /// An empty field, or `null`.
    Nothing,
    /// A grid.
    Grid(&'a Grid),
    /// A board of any size.
    Board(&'a Board),
    /// Pencil marks.
    Marks(&'a Marks),
    /// Any text.
    Text(&'a [u8]),
    /// A word of the program's own, which needs no escaping.
    Word(&'a str),
    /// A whole number.
    Number(u64),
    /// A number that may have been higher, which is written with a `+`.
    AtLeast(u64),
    /// A number that is already written out, or `true` or `false`.
    Literal(&'a str),
    /// JSON on one line, which a table holds as text.
    Json(&'a str),
}

impl<'a> From<&'a str> for Value<'a> {
    fn from(text: &'a str) -> Value<'a> {
        Value::Text(text.as_bytes())
    }
}

/// A puzzle or a solution, of any kind.
pub trait AsValue {
    /// It as something to write.
    fn as_value(&self) -> Value<'_>;
}

impl AsValue for Grid {
    #[inline(always)]
    fn as_value(&self) -> Value<'_> {
        Value::Grid(self)
    }
}

impl AsValue for Board {
    #[inline(always)]
    fn as_value(&self) -> Value<'_> {
        Value::Board(self)
    }
}

impl AsValue for Marks {
    #[inline(always)]
    fn as_value(&self) -> Value<'_> {
        Value::Marks(self)
    }
}

impl<'a, P: AsValue> From<Option<&'a P>> for Value<'a> {
    #[inline(always)]
    fn from(puzzle: Option<&'a P>) -> Value<'a> {
        puzzle.map_or(Value::Nothing, P::as_value)
    }
}

/// The record's puzzle, or nothing if it has none.
impl<'a> From<Record<'a>> for Value<'a> {
    #[inline(always)]
    fn from(record: Record<'a>) -> Value<'a> {
        match record.locate_puzzle() {
            Ok((Puzzles::Grids(grids), index)) => Value::Grid(&grids[index]),
            Ok((Puzzles::Boards(boards), index)) => Value::Board(&boards[index]),
            Ok((Puzzles::Marks(marks), index)) => Value::Marks(&marks[index]),
            Err(_) => Value::Nothing,
        }
    }
}

impl Value<'_> {
    /// The puzzle or solution that it is, if it is one.
    pub fn puzzle(self) -> Option<AnyPuzzle> {
        match self {
            Value::Grid(grid) => Some((*grid).into()),
            Value::Board(board) => Some((*board).into()),
            Value::Marks(marks) => Some((*marks).into()),
            _ => None,
        }
    }
}

/// One row of output.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    pub(super) plain: &'a [Value<'a>],
    pub(super) columns: &'a [Value<'a>],
    pub(super) puzzle: Option<Value<'a>>,
    pub(super) change: Option<&'a dyn Fn(&AnyPuzzle) -> AnyPuzzle>,
}

impl<'a> Row<'a> {
    /// `plain` is all that a format without columns shows. `columns` has the values of the command's
    /// own columns, of which any that are left out are empty.
    #[inline(always)]
    pub fn new(plain: &'a [Value<'a>], columns: &'a [Value<'a>]) -> Row<'a> {
        Row { plain, columns, puzzle: None, change: None }
    }

    /// The values of the command's own columns.
    pub fn columns(&self) -> &'a [Value<'a>] {
        self.columns
    }

    /// The puzzle that replaces the record's, if one does.
    pub fn new_puzzle(&self) -> Option<AnyPuzzle> {
        self.puzzle?.puzzle()
    }

    /// The same row, with `puzzle` instead of the record's, and `change` applied to every board in
    /// its other fields.
    #[inline(always)]
    pub fn changing(
        self,
        puzzle: Value<'a>,
        change: &'a dyn Fn(&AnyPuzzle) -> AnyPuzzle,
    ) -> Row<'a> {
        Row { puzzle: Some(puzzle), change: Some(change), ..self }
    }
}
