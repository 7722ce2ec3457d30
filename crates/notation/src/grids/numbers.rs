//! Boards as separated numbers, with line breaks anywhere.

use super::candidate::{Candidate, Misaligned};
use crate::lexer::TokenizedLine;
use crate::model::board::{Cell, ParsedBoard};
use crate::model::text::parse_status;
use crate::model::{LineCounts, Notation, RecordError};

/// Collects the cells of one board after another.
#[derive(Debug, Default)]
pub(super) struct NumberAssembler {
    cells: Vec<Cell>,
    first_line: u64,
    error: Option<(u64, RecordError)>,
    /// The line of the first board with a conflict.
    conflict_line: Option<u64>,
}

impl NumberAssembler {
    pub(super) fn push_line(
        &mut self,
        line: &TokenizedLine,
        line_number: u64,
        output: &mut Vec<Candidate>,
        counts: &mut LineCounts,
    ) {
        if let Some(status) = parse_status(line.text).filter(|_| self.cells.is_empty()) {
            counts.in_records += 1;
            let error = Err(RecordError::StatusWord(status));
            return output.push(Candidate::on_one_line(line_number, error, status.into()));
        }
        let number_count = line.tokens.iter().filter(|token| token.width() > 0).count();
        if line.tokens.is_empty() {
            return counts.empty += 1;
        } else if 2 * number_count <= line.tokens.len() && line.text.trim_ascii().len() > 3 {
            return counts.add_skipped(line_number);
        }
        counts.in_records += 1;
        for token in line.tokens {
            if self.cells.is_empty() {
                self.first_line = line_number;
            }
            self.cells.push(line.get_cell(token).unwrap_or_else(|| {
                self.error
                    .get_or_insert((line_number, RecordError::from_cell(line.get_text(token))));
                Cell::default()
            }));
            if self.cells.len() == line.notation.cell_count() {
                output.push(self.take_board(line.notation));
            }
        }
    }

    fn take_board(&mut self, notation: &Notation) -> Candidate {
        let cells = std::mem::replace(&mut self.cells, Vec::with_capacity(notation.cell_count()));
        let (line_number, board) = match self.error.take() {
            Some((line_number, error)) => (line_number, Err(error)),
            None => (self.first_line, ParsedBoard::new(cells, notation.geometry, notation)),
        };
        if self.conflict_line.is_none() && board.as_ref().is_ok_and(|board| board.has_conflict()) {
            self.conflict_line = Some(line_number);
        }
        Candidate::on_one_line(line_number, board, Vec::new())
    }

    pub(super) fn finish(&self) -> Result<(), Misaligned> {
        match self.cells.is_empty() {
            true => Ok(()),
            false => Err(Misaligned { line_number: self.conflict_line.unwrap_or(self.first_line) }),
        }
    }
}
