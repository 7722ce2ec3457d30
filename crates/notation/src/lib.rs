//! Finds Sudoku boards in text and in typed arrays, in any size and notation. It does no I/O.
//!
//! ```text
//! line -> tokenize_line -> classify_line -> GridAssembler -> Candidate
//! ```
//!
//! A [`Scanner`] runs these steps over a file of plain text. A [`FieldParser`] runs them over one
//! value, such as a prompt, and selects the puzzle or the answer among the candidates.
//! [`read_puzzle`] and [`read_answer`] do that for a single string. Each step needs a [`Notation`],
//! which [`detect_notation`] chooses.

// In import order: each module uses only those above it.
mod model;

mod lexer;

mod size;

mod lines;

mod grids;

mod fields;

pub use fields::{
    ArrayValue, BoardChange, FieldParser, FieldSummary, is_mask, read_answer, read_puzzle,
    rewrite_boards,
};
pub use grids::{Candidate, Misaligned, RecordSink, ScanMode, Scanner, TextPolicy};
pub use lexer::{count_cells, decode_grid, is_separator};
pub use lines::{diagnose, is_comment, is_one_line_board};
pub use model::{
    BoardOptions, LineCounts, MALFORMED, Notation, RecordError, Size, SizeError, Symbols,
    SymbolsError, count_kept_givens, format_candidates, has_blanks, text,
};
pub use size::{
    NotationDetection, TokenStatistics, detect_notation, find_drawn_notation, find_own_notation,
};
