//! Removing rows from the buffer: as grids, as a malformed record, or as lines that are not rows.

use std::cmp::Ordering;

use ninefold_core::Geometry;

use super::{GridAssembler, State, Streaming};
use crate::grids::build::build_board;
use crate::grids::candidate::{Candidate, Misaligned};
use crate::lines::Row;
use crate::model::RecordError;

/// The maximum number of extra rows in one malformed grid.
const MAX_EXTRA_ROWS: usize = 4;

impl GridAssembler {
    /// Appends `candidate` to the output, merged with an interrupted grid if it is its remainder.
    fn emit(&mut self, mut candidate: Candidate) {
        self.context.layout.has_grid = true;
        if let Some(mut first) = self.interrupted.take() {
            let (found, side) = (first.row_count + candidate.row_count, self.side());
            if found <= side {
                first.text.extend(b"\n".iter().chain(&candidate.text));
                let error = match found < side {
                    true => RecordError::RowCount { found, side },
                    false => RecordError::TextWithinGrid,
                };
                candidate = Candidate { board: Err(error), row_count: found, ..first };
            } else {
                self.output.push(first);
            }
        }
        self.output.push(candidate);
    }

    fn remove_rows(&mut self, count: usize) {
        self.rows.drain(..count);
        self.gap_positions.retain(|&position| position > count);
        self.gap_positions.iter_mut().for_each(|position| *position -= count);
        self.counts.in_records += count as u64;
        if self.rows.is_empty() && self.context.state == State::Delimited {
            self.context.state = State::Undelimited;
        }
    }

    /// Emits the first `count` rows, which must be a multiple of the side, as grids.
    pub(super) fn emit_grids(&mut self, count: usize) {
        let side = self.side();
        for start in (0..count).step_by(side) {
            let rows = &self.rows[start..start + side];
            let (line_number, board, text) = match build_board(rows, &self.notation) {
                Ok(board) => (rows[0].line_number, Ok(board), Vec::new()),
                Err((line_number, error)) => (line_number, Err(error), join_rows(rows)),
            };
            if self.is_locating_conflict() && board.as_ref().is_ok_and(|board| board.has_conflict())
            {
                self.conflict_line = Some(line_number);
            }
            self.emit(Candidate { line_number, board, text, row_count: side });
        }
        self.remove_rows(count);
    }

    /// Whether the next grid must be checked for a conflict, in case the rows prove to be misaligned.
    pub(crate) fn is_locating_conflict(&self) -> bool {
        self.locates_conflicts
            && self.conflict_line.is_none()
            && (self.context.state == State::Streaming || self.context.layout.has_one_kind_of_gap())
    }

    /// Emits the first `count` rows as one malformed record, unless they are only ambiguous rows.
    pub(super) fn emit_malformed(&mut self, count: usize) -> Result<(), Misaligned> {
        let rows = &self.rows[..count];
        if rows.iter().all(|row| row.get_uniform_blank().is_some())
            || count <= 2 && rows.iter().all(Row::is_ambiguous)
        {
            (0..count).for_each(|_| self.discard_row(0));
        } else if count > self.side() + MAX_EXTRA_ROWS {
            self.report_misaligned(count)?;
        } else {
            self.emit_error(count, None);
        }
        Ok(())
    }

    /// If the buffered rows are a square of another valid side, emits that error and returns true.
    pub(super) fn emit_other_size(&mut self) -> bool {
        let (side, expected) = (self.rows.len(), self.side());
        let is_other_size = side != expected
            && self.rows.iter().all(|row| row.count_cells() == side)
            && Geometry::with_side(side).is_ok();
        if is_other_size {
            self.emit_error(side, Some(RecordError::OtherSize { side, expected }));
        }
        is_other_size
    }

    fn emit_error(&mut self, row_count: usize, error: Option<RecordError>) {
        let rows = &self.rows[..row_count];
        let board = Err(error.unwrap_or_else(|| match rows {
            [Row { cells: Err(error), .. }] => error.clone(),
            _ => RecordError::RowCount { found: row_count, side: self.side() },
        }));
        let (line_number, text) = (rows[0].line_number, join_rows(rows));
        self.emit(Candidate { line_number, board, text, row_count });
        self.remove_rows(row_count);
    }

    /// Fails, unless the assembler never streams. The `count` rows are then one malformed record.
    pub(super) fn report_misaligned(&mut self, count: usize) -> Result<(), Misaligned> {
        if self.streaming == Streaming::Never {
            self.emit_error(count, None);
            return Ok(());
        }
        let has_conflict = |rows: &&[Row]| {
            build_board(rows, &self.notation).is_ok_and(|board| board.has_conflict())
        };
        let first_row =
            &self.rows.chunks_exact(self.side()).find(has_conflict).unwrap_or(&self.rows)[0];
        Err(Misaligned { line_number: self.conflict_line.unwrap_or(first_row.line_number) })
    }

    /// Discards ambiguous rows at both ends, if exactly one way of doing so leaves whole grids.
    pub(super) fn discard_ambiguous_rows(&mut self) {
        let extra = self.rows.len() % self.side();
        let above = self.rows.iter().take(extra).take_while(|row| row.is_ambiguous()).count();
        let below = self.rows.iter().rev().take(extra).take_while(|row| row.is_ambiguous()).count();
        let above = match (above + below).cmp(&extra) {
            Ordering::Equal => above,
            // Column labels are above a grid, whatever else is ambiguous.
            Ordering::Greater if extra == 1 && self.rows[0].may_be_labels() => 1,
            _ => return,
        };
        (above..extra).for_each(|_| self.discard_row(self.rows.len() - 1));
        (0..above).for_each(|_| self.discard_row(0));
    }

    pub(super) fn discard_row(&mut self, index: usize) {
        let row = self.rows.remove(index);
        self.gap_positions.iter_mut().filter(|it| **it > index).for_each(|position| *position -= 1);
        self.gap_positions.retain(|position| (1..self.rows.len()).contains(position));
        match row.get_uniform_blank() {
            Some(blank) => self.count_blank_gap(blank),
            None if row.may_be_labels() => self.counts.headers += 1,
            None => self.counts.add_skipped(row.line_number),
        }
    }
}

fn join_rows(rows: &[Row]) -> Vec<u8> {
    rows.iter().map(|row| &row.text[..]).collect::<Vec<_>>().join(&b'\n')
}
