//! Why an input cannot be read.

use std::io;

use ninefold_notation::{Misaligned, SizeError};

use crate::split::DocumentError;

/// Why an input cannot be read, or cannot be read any further.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ReadError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("line {0} is longer than the limit of 1 MiB")]
    LongLine(u64),
    #[error(
        "a value in this document is larger than the limit of 256 MiB; a list of records and JSON Lines have no limit"
    )]
    LargeDocument,
    #[error("this is a binary file, or UTF-16 with no byte order mark")]
    Binary,
    #[error("this is {0}")]
    UnsupportedFormat(&'static str),
    #[error(transparent)]
    Size(#[from] SizeError),
    #[error("its boards cannot be read: {0}")]
    Unsupported(ninefold_core::GeometryError),
    #[error(
        "no puzzle found: expected a board on each line, drawn grids, a table, JSON or OpenSudoku XML"
    )]
    NoPuzzle,
    #[error(
        "no column is called {name:?}; {}there are: {present}",
        nearest.as_ref().map(|nearest| format!("the nearest is {nearest:?}, and ")).unwrap_or_default()
    )]
    NoColumn { name: String, nearest: Option<String>, present: String },
    #[error("no column holds answers; name one with --solution-column, or give a second file")]
    NoAnswers,
    #[error("the answers could be in {}; choose with --solution-column", .0.join(" or "))]
    SeveralAnswers(Vec<String>),
    #[error("no one column holds the player's grids; choose among {0} with --entries-column")]
    NoEntries(String),
    #[error(
        "the files are joined on {column:?}, and {cause}; --key names another column, and --by-position pairs records in order"
    )]
    Key { column: String, cause: String },
    #[error(
        "incomplete grid near line {0}: a row or a number is missing or extra, and the grids run \
         back to back, so later ones may be shifted; fix it, or separate grids with empty lines"
    )]
    Misaligned(u64),
    #[error("invalid {format} on line {line}: {cause}")]
    Syntax { format: &'static str, line: u64, cause: String },
    #[error("this NumPy array {0}")]
    Array(String),
    #[error("internal error: {expected} {unit} were read, but {found} were handled")]
    Conservation { unit: &'static str, expected: u64, found: u64 },
}

impl From<Misaligned> for ReadError {
    fn from(misaligned: Misaligned) -> ReadError {
        ReadError::Misaligned(misaligned.line_number)
    }
}

impl ReadError {
    /// The error for a document in `format`, given a function from offsets to line numbers.
    pub(crate) fn from_document(
        error: DocumentError,
        format: &'static str,
        find_line: impl FnOnce(usize) -> u64,
    ) -> ReadError {
        match error {
            DocumentError::TooLarge => ReadError::LargeDocument,
            DocumentError::Syntax { offset, cause } => {
                ReadError::Syntax { format, line: find_line(offset), cause }
            }
        }
    }
}
