//! Rows that consist of one blank, such as `---------` or a spreadsheet's `,,,,,,,,`.
//!
//! Such a line is a row without givens if other rows use that blank. Otherwise it is a gap.

use super::{GridAssembler, MAX_BUFFERED_GRIDS};
use crate::grids::build::build_board;
use crate::grids::candidate::Misaligned;
use crate::grids::layout::find_spacer_rows;
use crate::lines::Row;
use crate::model::board::EMPTY_FIELD;

impl GridAssembler {
    /// Returns `row`, unless it is a blank row that is a gap or cannot be resolved yet.
    pub(super) fn filter_blank_row(&mut self, row: Row) -> Result<Option<Row>, Misaligned> {
        let (layout, side) = (self.context.layout, self.side());
        // Below the header of a Markdown table, an empty row is never a gap.
        let is_in_table = || !self.rows.is_empty() && row.text.contains(&b'|');
        let Some(blank) = row.get_uniform_blank().filter(|&it| it != EMPTY_FIELD || !is_in_table())
        else {
            self.resolve_blank_rows(Some(&row))?;
            self.context.layout.blanks |= row.collect_blanks();
            // A grid with a missing row has taken the spacer row that follows it.
            if layout.spacer_rows > 0
                && self.rows.len() == side
                && self.rows.pop_if(|last| last.get_uniform_blank().is_some()).is_some()
            {
                self.push_blank_gap(EMPTY_FIELD)?;
            }
            return Ok(Some(row));
        };
        let is_first = layout.blanks == 0 && !layout.has_grid && self.rows.is_empty();
        let is_spacer = (self.rows.is_empty() || self.rows.len() >= side)
            && self.context.gap.blank_rows < layout.spacer_rows;
        if is_first && self.unresolved_rows.len() < MAX_BUFFERED_GRIDS * side {
            self.unresolved_rows.push(row);
        } else if is_spacer || !layout.has_blank(blank) {
            self.push_blank_gap(blank)?;
        } else {
            return Ok(Some(row));
        }
        Ok(None)
    }

    fn push_blank_gap(&mut self, blank: u8) -> Result<(), Misaligned> {
        self.count_blank_gap(blank);
        self.context.gap.blank_rows += 1;
        self.push_gap(blank != EMPTY_FIELD)
    }

    pub(super) fn count_blank_gap(&mut self, blank: u8) {
        *(if blank == EMPTY_FIELD {
            &mut self.counts.empty
        } else {
            &mut self.counts.in_records
        }) += 1;
    }

    /// Resolves the blank rows at the top by the blanks of `first_row`, the first row with a given.
    pub(super) fn resolve_blank_rows(&mut self, first_row: Option<&Row>) -> Result<(), Misaligned> {
        if self.unresolved_rows.is_empty() {
            return Ok(());
        }
        let blanks = first_row.map_or(0, Row::collect_blanks);
        for row in std::mem::take(&mut self.unresolved_rows) {
            match row.get_uniform_blank().filter(|blank| blanks & 1 << blank == 0) {
                Some(blank) => self.push_blank_gap(blank)?,
                None => {
                    self.end_gap()?;
                    self.rows.push(row);
                }
            }
        }
        Ok(())
    }

    /// If empty spreadsheet rows follow every buffered grid, regroups the rows with those as gaps,
    /// and returns true. It is an error if the rows are also valid as consecutive grids.
    pub(super) fn apply_spacer_rows(&mut self, is_complete: bool) -> Result<bool, Misaligned> {
        let side = self.side();
        let spacers = find_spacer_rows(&self.rows, side, is_complete);
        let Some((above, between)) = spacers.filter(|_| self.context.layout.spacer_rows == 0)
        else {
            return Ok(false);
        };
        let is_valid_grid = |rows: &[Row]| {
            let has_givens = rows.iter().any(|row| row.get_uniform_blank().is_none());
            rows.len() == side
                && has_givens
                && build_board(rows, &self.notation).is_ok_and(|board| !board.has_conflict())
        };
        if is_complete && self.rows.chunks(side).all(is_valid_grid) {
            return self.report_misaligned(self.rows.len()).map(|()| true);
        }
        let (rows, gap) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.context.gap));
        self.gap_positions.clear();
        self.counts.empty += above as u64;
        (self.context.layout.spacer_rows, self.context.gap.blank_rows) = (between, between);
        rows.into_iter().skip(above).try_for_each(|row| self.push_row(row))?;
        self.context.gap.empty_lines += gap.empty_lines;
        self.context.gap.borders += gap.borders;
        Ok(true)
    }
}
