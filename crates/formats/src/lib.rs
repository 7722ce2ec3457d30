//! Reads Sudoku files in the layouts that people have, and writes results.
//!
//! ```no_run
//! for record in ninefold_formats::read("puzzles.csv")? {
//!     let record = record?;
//!     match record.puzzle() {
//!         Ok(puzzle) => println!("{puzzle}"),
//!         Err(error) => eprintln!("line {}: {error}", record.line()),
//!     }
//! }
//! # Ok::<(), ninefold_formats::ReadError>(())
//! ```
//!
//! A batch solver needs a slice of grids, so records also come in batches:
//!
//! ```
//! use ninefold_formats::{ReadOptions, Reader, Source};
//!
//! let text = format!("id,puzzle\n1,{0}\n2,{0}5\n", ".".repeat(81));
//! let source = Source::whole("example", std::io::Cursor::new(text));
//! let reader = Reader::new(source, &ReadOptions::default())?.expect("it has content");
//! let mut seen = Vec::new();
//! for records in reader.into_records() {
//!     seen.extend(records?.iter().map(|record| (record.line(), record.grid().is_ok())));
//! }
//! assert_eq!(seen, [(2, true), (3, false)]);
//! # Ok::<(), ninefold_formats::ReadError>(())
//! ```
//!
//! [`read_puzzle`] and [`read_answer`] find the board in one string, as the readers do in a field.

// In import order: each module uses only those above it.
mod source;

mod split;

mod error;

mod fields;

mod dialect;

mod parse;

mod detect;

mod batch;

mod encode;

pub use batch::{
    AnswerKind, AnswerReader, Answers, Chunk, Claim, Conservation, OwnedRecord, Pairing, Plan,
    Reader, Record, RecordIter, Records, Replies, open_argument, read,
};
pub use dialect::{Container, ReadOptions};
pub use encode::{
    AsValue, BlockQueue, Format, Row, RowWarning, RowWriter, Schema, Sink, UnsupportedExtension,
    Value, write_csv_field,
};
pub use error::ReadError;
pub use ninefold_notation::{
    BoardOptions, LineCounts, MALFORMED, Notation, RecordError, Size, SizeError, Symbols,
    SymbolsError, read_answer, read_puzzle,
};
pub use parse::Puzzles;
pub use source::{Compression, Source};
