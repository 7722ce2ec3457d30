//! The rows of a table.

use std::borrow::Cow;

use ninefold_core::{AnyPuzzle, Grid};
use ninefold_notation::text::{is_empty, parse_status, split_lines, trim};
use ninefold_notation::{RecordError, has_blanks, is_comment, is_separator};

use super::board::BoardParser;
use super::builder::{BatchBuilder, Span};
use crate::dialect::{Dialect, Role, TableSyntax};
use crate::fields::Field;
use crate::split::delimited::{INVALID_QUOTE, RawRecord};

#[inline(always)]
pub(super) fn parse_table(
    text: &[u8],
    mut line_number: u64,
    table: &TableSyntax,
    dialect: &Dialect,
    builder: &mut BatchBuilder,
) {
    let has_fast_path = table.cell_groups.is_empty() && dialect.has_fast_paths();
    let mut parser = RowParser { table, dialect, board: BoardParser::new(dialect) };
    for record in table.grammar.split(text, true) {
        let (row, span) =
            (&text[record.span.clone()], Span::in_text(record.span.clone(), record.has_quotes));
        if record.line_count > 1 && parser.contains_rows(row) {
            builder.suspicious_quotes.push(line_number);
        }
        let is_decoded = has_fast_path
            && builder.push_grid(
                line_number,
                span,
                #[inline(always)]
                |grid| parser.decode_grid(row, &record, grid),
            );
        match is_decoded {
            true => builder.counts.in_records += record.line_count,
            false => parser.parse_row(row, &record, line_number, builder),
        }
        line_number += record.line_count;
    }
}

struct RowParser<'a> {
    table: &'a TableSyntax,
    dialect: &'a Dialect,
    board: BoardParser<'a>,
}

impl RowParser<'_> {
    /// The fast path for a row whose primary field is a standard 9x9 grid.
    #[inline(always)]
    fn decode_grid(&self, row: &[u8], record: &RawRecord, grid: &mut Grid) -> bool {
        let (TableSyntax { grammar, field_count, .. }, columns) =
            (self.table, &self.dialect.columns);
        let Some(field) =
            grammar.get_fixed_field(row, record.has_quotes, columns.primary.index, 81)
        else {
            return false;
        };
        let cells = if let ([b'"', cells @ .., b'"'], true) = (field, record.has_quotes) {
            cells
        } else {
            field
        };
        if !record.is_valid
            || !Field::Text(cells).decode_grid(grid)
            || self.dialect.policy.has_comment_prefix(row)
        {
            return false;
        }
        // Only in these cases does the number of fields affect the result.
        let may_be_comment = !row[0].is_ascii_alphanumeric() && !matches!(row[0], b'.' | b'"');
        let starts_full =
            grid.numbers()[..16].iter().fold(true, |all, &number| all & (number != 0));
        let may_be_shifted = starts_full && columns.expects_blanks && grid.clues() == 81;
        let may_be_two_rows = row.len() > 2 * 81;
        !(may_be_comment || may_be_shifted || may_be_two_rows)
            || grammar.count_fields(row, record.has_quotes) == *field_count
                && !(self.table.is_free_text() && (may_be_comment || may_be_shifted))
    }

    /// Whether a later line of a multi-line `row` has the table's number of fields and a puzzle. Two
    /// unbalanced quotes may then have joined several rows into one valid field.
    #[cold]
    fn contains_rows(&mut self, row: &[u8]) -> bool {
        let (grammar, index) = (&self.table.grammar, self.dialect.columns.primary.index);
        let lines = split_lines(row).skip(1).map(|span| &row[span]);
        // The line with the row's own primary field proves nothing.
        let own = grammar.get_field(row, true, index).map(<[u8]>::as_ptr_range);
        let is_own = |field: &&[u8]| own.as_ref().is_some_and(|own| own.contains(&field.as_ptr()));
        let fields = lines.filter(|line| {
            line.len() >= 16 && grammar.count_fields(line, false) == self.table.field_count
        });
        let mut fields = fields
            .filter_map(|line| grammar.get_field(line, false, index))
            .filter(|it| !is_own(it));
        fields.any(|field| self.board.has_board(field))
    }

    #[inline(never)]
    fn parse_row(
        &mut self,
        row: &[u8],
        record: &RawRecord,
        line_number: u64,
        builder: &mut BatchBuilder,
    ) {
        let (table, dialect) = (self.table, self.dialect);
        let values = table.split_values(row, record.has_quotes);
        // A line with the table's number of fields is a record, whatever it holds.
        let is_regular =
            values.len() == table.field_count && !table.is_free_text() && !trim(row).is_empty()
                || values.len() == table.field_count
                    && values.len() > 1
                    && table.grammar.delimiter == b'\t';
        let is_quoted = record.has_quotes && row.starts_with(b"\"");
        if dialect.policy.has_comment_prefix(row)
            || !is_regular && !is_quoted && is_comment(row, &dialect.notation)
        {
            return builder.counts.comments += record.line_count;
        } else if !is_regular && is_empty(row) {
            return builder.counts.empty += record.line_count;
        } else if dialect.policy.is_header(row) {
            return builder.counts.headers += record.line_count;
        } else if (!is_regular || table.grammar.delimiter == b'|' && row.contains(&b'-'))
            && !is_quoted
            && is_rule(row)
        {
            return (0..record.line_count)
                .for_each(|index| builder.counts.add_skipped(line_number + index));
        }
        builder.counts.in_records += record.line_count;
        let span = Span::in_text(record.span.clone(), record.has_quotes);
        if !record.is_valid {
            builder.push_syntax_error(line_number, INVALID_QUOTE.into(), row);
        } else if let Some(status) = parse_status(row).filter(|_| !is_regular) {
            builder.push_error(line_number, span, RecordError::StatusWord(status), row);
        } else if dialect.role != Role::Puzzles {
            builder.push_reply(line_number, span);
        } else {
            self.parse_puzzle(row, &values, line_number, span, builder);
        }
    }

    fn parse_puzzle(
        &mut self,
        row: &[u8],
        values: &[Cow<[u8]>],
        line_number: u64,
        span: Span,
        builder: &mut BatchBuilder,
    ) {
        let (columns, found, expected) =
            (&self.dialect.columns, values.len(), self.table.field_count);
        let text = values.get(columns.primary.index).map_or(&[][..], |value| value);
        let mut puzzle = self.board.parse(&[Field::Text(text)]);
        if found > expected
            && puzzle.as_ref().is_ok_and(|first| self.has_second_puzzle(values, first))
        {
            return builder.push_error(line_number, span, RecordError::JoinedRows, row);
        }
        let is_full = columns.expects_blanks && puzzle.as_ref().is_ok_and(|it| !has_blanks(it));
        // Without a header, a line that does not fit the columns is plain text, with its puzzle anywhere.
        let is_plain_text = self.dialect.policy.header.is_none()
            && (found != expected || self.table.is_free_text())
            && !columns.is_primary_explicit
            && columns.alternatives.is_empty();
        if is_plain_text && (is_full || puzzle.is_err() && !self.board.summarize(text).has_board())
        {
            let in_line = self.board.parse(&[Field::Text(row)]).ok().filter(has_blanks);
            puzzle = in_line.map_or_else(|| self.board.parse(&[Field::Text(text)]), Ok);
        }
        let lacks_puzzle = match &puzzle {
            Ok(puzzle) => is_full && !has_blanks(puzzle),
            Err(_) => {
                !self.board.summarize(text).has_board()
                    && values.iter().any(|it| self.board.has_board(it))
            }
        };
        match found != expected && lacks_puzzle {
            true => {
                builder.push_error(line_number, span, RecordError::Shifted { found, expected }, b"")
            }
            false => {
                self.board.push_result(puzzle, &[Field::Text(text)], line_number, span, builder)
            }
        }
    }

    /// Whether the `values` from the last column on hold a puzzle other than `first`.
    fn has_second_puzzle(&mut self, values: &[Cow<[u8]>], first: &AnyPuzzle) -> bool {
        let (columns, cell_count) = (&self.dialect.columns, self.dialect.notation.cell_count());
        // Where rows have puzzles in several columns, the last column proves nothing.
        let has_one_column = columns.alternatives.is_empty() && !columns.is_primary_explicit;
        let start =
            (self.table.field_count - usize::from(has_one_column)).max(columns.primary.index + 1);
        values.iter().skip(start).filter(|value| value.len() >= cell_count).any(|value| {
            let summary = self.board.summarize(value);
            // The second row may be attached to the last word of the first.
            let mut runs = value.split(|byte| !matches!(byte, b'.' | b'0'..=b'9'));
            match summary.puzzle {
                Some(puzzle) => *puzzle != *first,
                None => !summary.has_full_board && runs.any(|run| run.len() >= cell_count),
            }
        })
    }
}

/// Whether `row` is a horizontal rule or a closing bracket.
fn is_rule(row: &[u8]) -> bool {
    let is_part = |character: char| is_separator(character) || character == '-';
    row.len() != 81 && row != b"-" && String::from_utf8_lossy(row).chars().all(is_part)
}
