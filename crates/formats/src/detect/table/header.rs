//! Which row of a table is its header, and where its records start.

use std::cmp::Reverse;

use ninefold_notation::FieldSummary;
use ninefold_notation::text::trim;

use super::{Row, TableSample};
use crate::fields::names::is_known_name;

impl TableSample<'_> {
    /// Among the rows above the first board, the header is the first with the most known names, or
    /// else the first that has only words. Every row below it is a record.
    pub(super) fn find_header(&mut self) {
        let count_offset = self.find_count_line().map(|(offset, _)| offset);
        let anchor = self.anchor.map(|anchor| &self.rows[anchor]);
        let column = anchor
            .and_then(|row| row.summaries.iter().position(FieldSummary::has_board))
            .unwrap_or(0);
        let is_free_text = self.syntax.is_free_text();
        let is_as_wide = |row: &Row| {
            let matches = |anchor: &Row| {
                row.fields.len() == anchor.fields.len()
                    || row.count_filled() == anchor.count_filled()
            };
            anchor.is_some_and(|anchor| anchor.fields.len() > 1 && matches(anchor))
        };
        let is_record = |(index, row): (usize, &Row)| match row.may_be_comment {
            _ if Some(row.span.start) == count_offset || Some(index) == self.cell_header => false,
            true => {
                is_as_wide(row)
                    && !is_free_text
                    && row.summaries.get(column).is_some_and(FieldSummary::has_valid_board)
            }
            false => {
                row.has_board()
                    || row.count_filled() > 0
                        && self.sample.resembles_record(&self.sample.text[row.span.clone()])
            }
        };
        let above = &self.rows
            [..self.rows.iter().enumerate().position(is_record).unwrap_or(self.rows.len())];
        let may_be_header = |row: &Row| match anchor {
            // A header may start with `#`, but then it must name the column of the boards.
            _ if row.may_be_comment => {
                !is_free_text
                    && is_as_wide(row)
                    && row.fields.get(column).is_some_and(|it| is_known_name(it))
            }
            // Any sentence has spaces, so with those a header must be exactly as wide.
            _ if is_free_text => is_as_wide(row),
            Some(anchor) => {
                let filled_count = row.count_filled() + usize::from(self.delimiter() == b' ');
                filled_count > column && (filled_count > 1 || anchor.count_filled() == 1)
            }
            None => true,
        };
        let has_only_names = |row: &Row| {
            let filled = || row.fields.iter().filter(|field| !trim(field).is_empty());
            let counts_columns = filled()
                .zip(0..)
                .all(|(field, index): (_, usize)| trim(field) == index.to_string().as_bytes());
            !is_free_text
                && is_as_wide(row)
                && may_be_header(row)
                && !row.summaries[column].is_missing
                && (counts_columns || !filled().any(|field| is_number(field)))
        };
        let known = (above.iter().enumerate().filter(|(_, row)| may_be_header(row)))
            .map(|(index, row)| {
                (self.count_known_names(row), !row.may_be_comment, is_as_wide(row), Reverse(index))
            })
            .filter(|(known_count, ..)| *known_count > 0)
            .max_by_key(|&(known_count, is_plain, is_as_wide, index)| {
                (is_plain, is_as_wide, known_count, index)
            });
        let header = (self.cell_header.filter(|&index| index < above.len()))
            .or(known.map(|(.., Reverse(index))| index))
            .or_else(|| above.iter().position(has_only_names));
        let is_title = |row: &Row| {
            is_free_text
                || row.may_be_comment
                || row.count_filled() <= 1 && !is_number(&row.fields[0])
        };
        let first_as_wide = above.iter().position(|row| {
            Some(row.span.start) != count_offset && is_as_wide(row) && !is_title(row)
        });
        (self.first_record, self.header) =
            (header.map(|index| index + 1).or(first_as_wide).unwrap_or(above.len()), header);
    }

    /// The number of fields of `row` that are conventional column names, or that the user has named.
    pub(super) fn count_known_names(&self, row: &Row) -> usize {
        let options = self.sample.request.options;
        let is_requested = |name: &[u8]| {
            let mut requested = options.column.iter().chain(&options.solution_column);
            requested.any(|it| {
                it.parse::<usize>().is_err() && trim(name).eq_ignore_ascii_case(it.as_bytes())
            })
        };
        row.fields.iter().filter(|name| is_known_name(name) || is_requested(name)).count()
    }

    /// Where rows start with their numbers, a first line such as `1,` is a row without its puzzle.
    pub(super) fn find_count_line(&self) -> Option<(usize, u64)> {
        let is_numbered = |row: &Row| {
            row.fields.len() > 1 && is_number(&row.fields[0]) && !row.summaries[0].has_board()
        };
        let mut rows = self.rows.iter().filter(|row| !row.may_be_comment && row.count_filled() > 0);
        let may_be_row =
            rows.next().is_some_and(is_numbered) && rows.next().is_some_and(is_numbered);
        self.sample.find_count_line().filter(|_| !may_be_row)
    }
}

fn is_number(field: &[u8]) -> bool {
    String::from_utf8_lossy(trim(field)).parse::<f64>().is_ok()
}
