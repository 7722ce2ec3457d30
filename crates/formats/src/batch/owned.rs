//! The simplest ways to open an input, and to iterate over its records.

use std::io;
use std::path::Path;
use std::sync::Arc;

use ninefold_core::{AnyPuzzle, Grid};
use ninefold_notation::{FieldParser, Notation, RecordError};

use super::reader::Reader;
use super::records::{Record, Records};
use crate::dialect::ReadOptions;
use crate::error::ReadError;
use crate::source::Source;

/// The records of a file in any layout, one at a time.
pub fn read(path: impl AsRef<Path>) -> Result<RecordIter, ReadError> {
    let reader = Reader::new(Source::open(path.as_ref())?, &ReadOptions::default())?;
    Ok(RecordIter { reader, batch: None, index: 0 })
}

/// Opens a command-line argument. One that names no file, and holds a board, is read as a file
/// with that content.
pub fn open_argument(argument: &Path, options: &ReadOptions) -> io::Result<Source> {
    let text = argument.as_os_str().as_encoded_bytes();
    let is_puzzle = || {
        let notation = options.board.notation_of(&[text]).unwrap_or(Notation::NINE);
        let mut parser = FieldParser::new(&notation);
        let summary = parser.add_text(text).summarize();
        // A missing file may have a puzzle in its path, but then it has no space.
        summary.has_board() && (!summary.has_other_text || text.iter().any(u8::is_ascii_whitespace))
            || matches!(parser.select_puzzle(), Err(RecordError::OtherSize { .. }))
    };
    if !argument.exists() && is_puzzle() {
        Ok(Source::bytes("<argument>", text))
    } else {
        Source::open(argument)
    }
}

/// Every record of an input, valid or malformed. An error ends it.
pub struct RecordIter {
    reader: Option<Reader>,
    batch: Option<Arc<Records>>,
    index: usize,
}

impl IntoIterator for Reader {
    type Item = Result<OwnedRecord, ReadError>;
    type IntoIter = RecordIter;

    fn into_iter(self) -> RecordIter {
        RecordIter { reader: Some(self), batch: None, index: 0 }
    }
}

impl Iterator for RecordIter {
    type Item = Result<OwnedRecord, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(batch) = self.batch.as_ref().filter(|it| self.index < it.batch.len()) {
                self.index += 1;
                return Some(Ok(OwnedRecord { batch: batch.clone(), index: self.index - 1 }));
            }
            match self.reader.as_mut()?.next_records()? {
                Ok(batch) => (self.batch, self.index) = (Some(Arc::new(batch)), 0),
                Err(error) => return Some(Err(error)),
            }
        }
    }
}

/// A [`Record`] that borrows nothing. It keeps some hundreds of kilobytes of its input in memory, so
/// store its grid, and not the record.
#[derive(Clone)]
pub struct OwnedRecord {
    pub(super) batch: Arc<Records>,
    pub(super) index: usize,
}

impl OwnedRecord {
    pub(super) fn as_record(&self) -> Record<'_> {
        self.batch.iter_from(self.index).next().expect("the index is within the batch")
    }

    /// The line on which it starts, or for a grid with a malformed row, the line of that row.
    pub fn line(&self) -> u64 {
        self.as_record().line()
    }

    /// Its puzzle of any kind, or why it has none.
    pub fn puzzle(&self) -> Result<AnyPuzzle, RecordError> {
        self.as_record().puzzle().map_err(RecordError::clone)
    }

    /// Its 9x9 grid, or why it has none.
    pub fn grid(&self) -> Result<Grid, RecordError> {
        self.as_record().grid().copied().map_err(RecordError::clone)
    }

    /// Its value in a column, which is given by its name, position or dotted path.
    pub fn field(&self, name: &str) -> Option<String> {
        self.as_record().field(name)
    }
}
