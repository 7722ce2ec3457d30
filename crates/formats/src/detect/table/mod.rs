//! A prefix as a table with one delimiter: its first rows, how well they fit, and its dialect.

mod header;

use std::borrow::Cow;
use std::ops::Range;

use ninefold_notation::text::{is_empty, trim};
use ninefold_notation::{FieldParser, FieldSummary};

use super::columns::{ColumnSampler, SAMPLED_RECORDS};
use super::request::{Decision, Sample};
use crate::dialect::{Dialect, Syntax, TableSyntax};
use crate::error::ReadError;
use crate::fields::groups::{find_cell_groups, format_group_name, merge_groups};
use crate::fields::names::format_positional_name;
use crate::fields::names::is_known_name;
use crate::split::delimited::{Delimited, RawRecord};
use crate::split::lines::count_line_endings;

/// In order of preference.
pub(super) const DELIMITERS: [u8; 6] = *b"\t,;|: ";

struct Row<'a> {
    span: Range<usize>,
    fields: Vec<Cow<'a, [u8]>>,
    summaries: Vec<FieldSummary>,
    is_valid: bool,
    spans_lines: bool,
    /// Whether it would be a comment in plain text.
    may_be_comment: bool,
}

impl Row<'_> {
    fn has_valid_board(&self) -> bool {
        self.summaries.iter().any(FieldSummary::has_valid_board)
    }

    fn has_board(&self) -> bool {
        self.summaries.iter().any(FieldSummary::has_board)
    }

    /// Its number of fields, without empty ones at the end.
    fn count_filled(&self) -> usize {
        self.fields.iter().rposition(|field| !trim(field).is_empty()).map_or(0, |last| last + 1)
    }
}

/// How well a delimiter fits. The fields are in order of importance, and true is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fit {
    pub(super) has_known_header: bool,
    has_matching_header: bool,
    /// Whether the delimiter separates a board from all other text.
    has_bare_board: bool,
    pub(super) is_rectangular: bool,
    has_header: bool,
}

pub(super) struct TableSample<'a> {
    sample: Sample<'a>,
    syntax: TableSyntax,
    rows: Vec<Row<'a>>,
    /// The index of the row that names the columns of cells.
    cell_header: Option<usize>,
    /// The index of the first row with a valid board, or else with a malformed one.
    anchor: Option<usize>,
    header: Option<usize>,
    first_record: usize,
    /// The offset of a record whose quotes are still open.
    pub(super) incomplete_offset: Option<usize>,
}

impl<'a> TableSample<'a> {
    pub(super) fn new(sample: Sample<'a>, delimiter: u8) -> TableSample<'a> {
        let (bytes, cell_count) = (sample.prefix.bytes, sample.notation.cell_count());
        let has_quoting = delimiter != b' ' || has_space_delimited_quoting(sample);
        let comment_prefix =
            sample.request.create_dialect(Syntax::Lines, sample.notation).policy.comment_prefix;
        let grammar = Delimited { delimiter, has_quoting, comment_prefix };
        let mut syntax =
            TableSyntax { grammar: grammar.clone(), field_count: 0, cell_groups: Vec::new() };
        let (mut rows, mut cell_header, mut first_valid) = (Vec::<Row>::new(), None, None);
        let (mut splitter, mut parser) =
            (grammar.split(bytes, sample.prefix.is_final), FieldParser::new(sample.notation));
        let is_full = |rows: &[Row], first: Option<usize>| {
            first.is_some_and(|it| rows.len() >= it + SAMPLED_RECORDS)
        };
        while let Some(record) = splitter.next().filter(|_| !is_full(&rows, first_valid)) {
            let text = &bytes[record.span.clone()];
            if text.trim_ascii().is_empty() && !text.contains(&delimiter)
                || sample.has_comment_prefix(text)
            {
                continue;
            }
            let mut fields = syntax.split_values(text, record.has_quotes);
            if first_valid.is_none() && cell_header.is_none() {
                syntax.cell_groups = find_cell_groups(&fields, cell_count);
                merge_groups(&mut fields, &syntax.cell_groups, |names| {
                    format_group_name(names).into()
                });
                cell_header = (!syntax.cell_groups.is_empty()).then_some(rows.len());
            }
            let is_quoted = record.has_quotes
                && text.starts_with(b"\"")
                && !is_empty(&text[fields[0].len() + 2..]);
            let row = rows.push_mut(Row {
                summaries: fields
                    .iter()
                    .map(|field| parser.clear().add_text(field).summarize())
                    .collect(),
                fields,
                is_valid: record.is_valid,
                spans_lines: record.line_count > 1,
                may_be_comment: !is_quoted && record.line_count == 1 && sample.is_comment(text),
                span: record.span,
            });
            if first_valid.is_none() && row.has_valid_board() && !row.may_be_comment {
                first_valid = Some(rows.len() - 1);
            }
        }
        // If every row with a board starts as a comment does, they are records.
        let is_record = |row: &Row| {
            sample.prefix.is_final
                && has_quoting
                && row.has_valid_board()
                && !row.summaries[0].has_board()
        };
        let anchor = first_valid
            .or(rows.iter().position(|row| row.has_board() && !row.may_be_comment))
            .or(rows.iter().position(is_record));
        let incomplete_offset =
            Some(splitter.offset).filter(|&it| it < bytes.len() && !is_full(&rows, first_valid));
        let mut table = TableSample {
            sample,
            syntax,
            rows,
            cell_header,
            anchor,
            header: None,
            first_record: 0,
            incomplete_offset,
        };
        table.find_header();
        table
    }

    pub(super) fn delimiter(&self) -> u8 {
        self.syntax.grammar.delimiter
    }

    /// The offset of the first row with a board, if that row has several fields or needs its quotes.
    pub(super) fn find_first_board(&self, allows_malformed: bool) -> Option<usize> {
        let row = &self.rows[self.anchor?];
        // In a table with one column, `#` does not start a comment. Only its name shows that it is one.
        let is_one_column = self.sample.request.has_table_extension
            && self.delimiter() == b','
            && self.has_known_header()
            && self.get_fit().is_rectangular;
        let is_table =
            row.fields.len() > 1 || self.cell_header.is_some() || row.spans_lines || is_one_column;
        (is_table && (allows_malformed || row.has_valid_board())).then_some(row.span.start)
    }

    /// The sampled records, without comments.
    fn iter_records(&self) -> impl DoubleEndedIterator<Item = &Row<'a>> + Clone {
        let header_width = self.get_header().map(|it| it.fields.len()).filter(|&width| width > 1);
        let width = self.anchor.map(|it| self.rows[it].fields.len()).or(header_width).unwrap_or(0);
        let is_regular = move |row: &Row| row.fields.len() == width && !self.syntax.is_free_text();
        self.rows[self.first_record..]
            .iter()
            .filter(move |row| is_regular(row) || !row.may_be_comment && row.count_filled() > 0)
    }

    fn get_header(&self) -> Option<&Row<'a>> {
        self.header.map(|header| &self.rows[header])
    }

    pub(super) fn get_fit(&self) -> Fit {
        let is_bare = |(field, summary): (&Cow<[u8]>, &FieldSummary)| {
            let is_delimiter =
                |byte: Option<&u8>| byte.is_some_and(|byte| DELIMITERS[..5].contains(byte));
            summary.has_board()
                && !summary.has_other_text
                && !is_delimiter(field.first())
                && !is_delimiter(field.last())
        };
        let anchor = self.anchor.map(|anchor| &self.rows[anchor]);
        let width = self.get_header().or(anchor).map_or(0, |row| row.fields.len());
        let is_rectangular =
            self.iter_records().all(|row| row.is_valid && row.fields.len() == width);
        Fit {
            has_known_header: self.has_known_header() && width > 1,
            has_matching_header: self.header.is_some() && is_rectangular,
            has_bare_board: anchor
                .is_some_and(|row| row.fields.iter().zip(&row.summaries).any(is_bare)),
            is_rectangular,
            has_header: self.header.is_some(),
        }
    }

    pub(super) fn has_known_header(&self) -> bool {
        self.get_header().is_some_and(|header| {
            self.count_known_names(header) > 0 || self.header == self.cell_header
        })
    }

    pub(super) fn has_records(&self) -> bool {
        self.iter_records().next().is_some()
    }

    /// Whether a file of answers is certainly a table, and not prose that happens to have commas.
    pub(super) fn is_certain(&self) -> bool {
        let is_name = |field: &Cow<[u8]>| {
            field.len() < 30 && !trim(field).iter().any(|it| b" .!?".contains(it))
        };
        self.has_known_header() && !self.syntax.is_free_text()
            || self.get_header().is_some_and(|header| header.fields.iter().all(is_name))
            || self.rows.iter().any(|row| row.spans_lines)
    }

    /// The most frequent number of fields in rows with a board, or the header's if some row fits it.
    fn choose_field_count(&self) -> usize {
        let widths =
            || self.iter_records().filter(|row| row.has_board()).map(|row| row.fields.len());
        let most_frequent =
            widths().rev().max_by_key(|&width| widths().filter(|&other| other == width).count());
        let fits = |header: &&Row| {
            widths().any(|width| (header.count_filled()..=header.fields.len()).contains(&width))
        };
        let header_width = self.get_header().map(|header| header.fields.len());
        header_width
            .filter(|_| self.get_header().filter(fits).is_some())
            .or(most_frequent)
            .or(header_width)
            .unwrap_or(1)
    }

    fn choose_names(&self, field_count: usize) -> Vec<Vec<u8>> {
        let header = self.get_header();
        // R omits the name of its first column, which names the rows.
        let omits_first_name = header.is_some_and(|header| {
            let is_numbered =
                |(row, number): (&Row, usize)| *row.fields[0] == *number.to_string().as_bytes();
            header.fields.len() + 1 == field_count
                && header.count_filled() == header.fields.len()
                && (self.delimiter() == b' ' || self.iter_records().zip(1..).all(is_numbered))
        });
        let names = header.iter().flat_map(|header| &header.fields).map(|name| trim(name));
        let names: Vec<&[u8]> =
            omits_first_name.then_some(&b""[..]).into_iter().chain(names).collect();
        let filled_counts =
            self.iter_records().filter(|row| row.has_board()).map(Row::count_filled);
        let width = match header {
            Some(header) => filled_counts
                .min()
                .unwrap_or(0)
                .max(header.count_filled() + usize::from(omits_first_name)),
            None => filled_counts.max().unwrap_or(1),
        };
        let get_name = |index: usize| match names.get(index) {
            None | Some([]) => format_positional_name(index).into(),
            Some(name) => name.to_vec(),
        };
        (0..width.max(1)).map(get_name).collect()
    }

    /// Ragged rows may be shifted, so they are sampled only if there are no others.
    fn sample_columns(&self, names: Vec<Vec<u8>>, field_count: usize) -> ColumnSampler {
        let fits =
            |row: &&Row| (names.len().min(field_count)..=field_count).contains(&row.fields.len());
        let needs_more_rows = !self.sample.prefix.is_final
            && self.iter_records().count() < 3
            && self.get_header().is_some_and(|header| header.fields.len() != field_count);
        let has_fitting_row = self.iter_records().filter(fits).any(Row::has_board);
        let rows =
            self.iter_records().filter(|row| !needs_more_rows && (fits(row) || !has_fitting_row));
        let mut sampler = ColumnSampler::default();
        for (index, name) in names.iter().enumerate() {
            sampler.add_leaf(index, &String::from_utf8_lossy(name));
        }
        for row in rows {
            for (index, (field, summary)) in
                row.fields.iter().zip(&row.summaries).enumerate().take(names.len())
            {
                sampler.add_value(index, sampler.record_count, summary.clone(), field);
            }
            sampler.record_count += 1;
        }
        sampler.set.names = names;
        sampler
    }

    pub(super) fn into_decision(self) -> Result<Decision, ReadError> {
        let (sample, request, header) = (self.sample, self.sample.request, self.get_header());
        let field_count = self.choose_field_count();
        let sampler = self.sample_columns(self.choose_names(field_count), field_count);
        let needs_sample = request.options.samples_columns
            && (header.is_none() || request.options.solution_column.is_none());
        let is_full = self.rows.len() - self.first_record >= SAMPLED_RECORDS;
        if !sample.prefix.is_final && !sampler.is_decided(request, needs_sample) && !is_full {
            return Ok(Decision::NeedMore);
        }
        let syntax = Syntax::Table(TableSyntax { field_count, ..self.syntax.clone() });
        let mut dialect = Dialect {
            columns: sampler.choose_columns(request)?,
            ..request.create_dialect(syntax, sample.notation)
        };
        dialect.policy.header =
            header.map(|header| trim(&sample.prefix.bytes[header.span.clone()]).into());

        let start =
            self.rows.get(self.first_record).map_or(sample.text.len(), |row| row.span.start);
        let count = self.find_count_line().filter(|&(offset, _)| offset < start);
        let mut preamble =
            sample.create_preamble(start, &[header.map(|it| it.span.start), count.map(|it| it.0)]);
        preamble.declared_count = count.map(|(_, count)| count);
        let get_line_number = |row: &Row| 1 + count_line_endings(&sample.text[..row.span.start]);
        preamble.uncertain_header =
            header.filter(|_| !self.has_known_header()).map(get_line_number);
        Ok(Decision::ready(dialect, preamble))
    }
}

/// Whether quotes are syntax in a text whose fields are separated by spaces. They are if the header
/// is quoted, as R writes it, or if it names the columns of a row that has a quoted field.
fn has_space_delimited_quoting(sample: Sample) -> bool {
    let grammar = Delimited { delimiter: b' ', has_quoting: true, comment_prefix: None };
    let Some((offset, header)) = sample.iter_content_lines().next() else { return false };
    let text = &sample.text[offset..];
    let fits_header = |row: RawRecord| {
        row.has_quotes
            && grammar.count_fields(&text[row.span], true) == grammar.count_fields(header, false)
    };
    header.starts_with(b"\"")
        || header.split(|&byte| byte == b' ').any(is_known_name)
            && grammar.split(text, true).skip(1).take(SAMPLED_RECORDS).any(fits_header)
}
