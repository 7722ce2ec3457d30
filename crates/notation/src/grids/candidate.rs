//! The output of a scan.

use ninefold_core::{AnyPuzzle, Grid};

use crate::lines::BoardResult;
use crate::model::{Notation, RecordError};

/// A board in a text, valid or malformed.
#[derive(Debug)]
pub struct Candidate {
    /// The line on which it starts, or the line of its malformed row.
    pub line_number: u64,
    pub(crate) board: BoardResult,
    /// For a malformed board, its text. For a valid one, any other text on its line.
    pub text: Vec<u8>,
    /// The number of rows in which it is drawn, or 0 if it is on one line.
    pub row_count: usize,
}

impl Candidate {
    pub(crate) fn on_one_line(line_number: u64, board: BoardResult, text: Vec<u8>) -> Candidate {
        Candidate { line_number, board, text, row_count: 0 }
    }

    /// Its puzzle, or why it has none.
    pub fn puzzle(&self) -> Result<&AnyPuzzle, &RecordError> {
        self.board.as_ref().map(|board| &board.puzzle)
    }
}

/// The rows or numbers of grids without separators are not a whole number of grids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Misaligned {
    /// The line of the first grid with a conflict, as shifted grids nearly always have. Without
    /// such a grid, the line of the remaining rows.
    pub line_number: u64,
}

/// Receives the records that a [`Scanner`](crate::Scanner) finds.
pub trait RecordSink {
    /// Adds a `candidate` in this `notation`.
    fn push_candidate(&mut self, candidate: Candidate, notation: &Notation);

    /// Adds a `puzzle` that is all of its line.
    fn push_puzzle(&mut self, line_number: u64, puzzle: AnyPuzzle, notation: &Notation);

    /// Adds standard 9x9 grids, which `decode` writes in place, until it returns false. The first
    /// is on `line_number`, and each further one `line_step` lines later. Returns their number.
    fn push_grids(
        &mut self,
        line_number: u64,
        line_step: u64,
        decode: impl FnMut(&mut Grid) -> bool,
    ) -> u64;
}

/// Keeps the candidates with their cells, and so declines the fast paths.
impl RecordSink for Vec<Candidate> {
    fn push_candidate(&mut self, candidate: Candidate, _: &Notation) {
        self.push(candidate);
    }

    fn push_puzzle(&mut self, line_number: u64, puzzle: AnyPuzzle, _: &Notation) {
        let board = crate::model::board::ParsedBoard { puzzle, cells: Vec::new() };
        self.push(Candidate::on_one_line(line_number, Ok(board.into()), Vec::new()));
    }

    fn push_grids(&mut self, _: u64, _: u64, _: impl FnMut(&mut Grid) -> bool) -> u64 {
        0
    }
}
