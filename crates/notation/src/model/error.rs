//! Why a record has no board.

use ninefold_core::{BoardError, GridError, MarksError};

/// The status of a record that cannot be read as a puzzle.
pub const MALFORMED: &str = "malformed";

/// Why a record has no board. It does not affect other records.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RecordError {
    #[error(transparent)]
    Grid(#[from] GridError),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error(transparent)]
    Marks(#[from] MarksError),
    #[error("the word \"{0}\" stands in place of a grid")]
    StatusWord(&'static str),
    #[error("the value is empty or missing")]
    Missing,
    #[error("this text has no grid in it")]
    NoGrid,
    #[error("{0} digits, where a puzzle has 81; leading zeros may have been dropped")]
    LostZeros(usize),
    #[error("a spreadsheet turned the puzzle into the number {0}; import that column as text")]
    Number(String),
    #[error(
        "{} cells, where a puzzle of {expected}x{expected} has {}; if its size is {side}x{side}, give --size {side}, or --size any for mixed sizes",
        side * side,
        expected * expected
    )]
    OtherSize { side: usize, expected: usize },
    #[error("pencil marks among boards of another size; --size any takes each as it comes")]
    PencilMarks,
    #[error("it is a puzzle of another kind than was asked for")]
    OtherKind,
    #[error("separators divide the cells unevenly")]
    Uneven,
    #[error(
        "it has 0 beside another kind of blank, and no {highest}; if its digits run from 0, use --symbols {zero_based}"
    )]
    MayBeZeroBased { highest: char, zero_based: String },
    #[error("it holds several different puzzles; in JSON, name one by its dotted path")]
    SeveralPuzzles,
    #[error("it holds several different boards; give them columns with names")]
    SeveralBoards,
    #[error("{found} fields where the other rows have {expected}, so the columns may be shifted")]
    Shifted { found: usize, expected: usize },
    #[error(
        "it has more fields than the other rows, and a second puzzle; is a line break missing?"
    )]
    JoinedRows,
    #[error("its rows are in separate columns")]
    RowsInColumns,
    #[error("it is a list of coordinates")]
    Coordinates,
    #[error("{found} cells, where a row has {side}")]
    RowLength { found: usize, side: usize },
    #[error("{0:?} is neither a digit nor a blank")]
    InvalidCell(String),
    #[error("{found} rows, where a grid has {side}")]
    RowCount { found: usize, side: usize },
    #[error("a line of text stands among its rows")]
    TextWithinGrid,
    /// The record is not valid in its container, such as CSV or JSON.
    #[error("{0}")]
    Syntax(String),
}

impl RecordError {
    /// The error for a board with `found` cells instead of `expected`.
    pub(crate) fn from_length(found: usize, expected: usize) -> RecordError {
        match expected {
            81 => GridError::Length(found).into(),
            _ => BoardError::Length { found, expected }.into(),
        }
    }

    /// The error for `text` in the position of one cell.
    pub(crate) fn from_cell(text: &[u8]) -> RecordError {
        RecordError::InvalidCell(String::from_utf8_lossy(text).into())
    }
}
