//! JSON records.

use std::ops::Range;

use ninefold_notation::text::{is_empty, split_lines, trim};

use super::board::BoardParser;
use super::builder::{BatchBuilder, Span};
use crate::dialect::{Dialect, Role, visit_json_column};
use crate::fields::Field;
use crate::fields::json_tree::{normalize_record, split_columns};
use crate::split::json::{Member, describe_error};

#[inline(always)]
pub(super) fn parse_json_lines(
    text: &[u8],
    first_line: u64,
    dialect: &Dialect,
    builder: &mut BatchBuilder,
) {
    let (mut parser, mut columns) = (BoardParser::new(dialect), Vec::new());
    for (span, line_number) in split_lines(text).zip(first_line..) {
        let record = trim(&text[span]);
        let is_value = matches!(record, [b'{' | b'[' | b'"', ..]);
        if dialect.policy.has_comment_prefix(record)
            || !is_value && dialect.policy.is_comment(record, &dialect.notation)
        {
            builder.counts.comments += 1;
        } else if !is_value && is_empty(record) {
            builder.counts.empty += 1;
        } else {
            let start = record.as_ptr().addr() - text.as_ptr().addr();
            builder.counts.in_records += 1;
            parse_record(
                text,
                start..start + record.len(),
                line_number,
                &mut columns,
                &mut parser,
                builder,
            );
        }
    }
}

/// Parses the record at `span` of `text`. `columns` is the buffer to use.
#[inline(always)]
pub(super) fn parse_record<'a>(
    text: &'a [u8],
    span: Range<usize>,
    line_number: u64,
    columns: &mut Vec<Member<'a>>,
    parser: &mut BoardParser,
    builder: &mut BatchBuilder,
) {
    let record = &text[span.clone()];
    let result = split_columns(record, columns);
    let cell_count = parser.dialect.notation.cell_count();
    if (result.is_err() || columns.len() >= cell_count)
        && let Some(normalized) = normalize_record(record, cell_count)
    {
        let mut columns = Vec::new();
        let _ = split_columns(&normalized, &mut columns);
        builder.replacement = Some(normalized.clone());
        return push_columns(&normalized, &columns, line_number, Span::default(), parser, builder);
    }
    match result {
        Ok(()) => {
            push_columns(record, columns, line_number, Span::in_text(span, false), parser, builder)
        }
        Err(error) => {
            let cause =
                format!("invalid JSON at column {}: {}", error.column(), describe_error(&error));
            builder.push_syntax_error(line_number, cause, record)
        }
    }
}

#[inline(always)]
fn push_columns(
    record: &[u8],
    columns: &[Member],
    line_number: u64,
    span: Span,
    parser: &mut BoardParser,
    builder: &mut BatchBuilder,
) {
    // A path has one value in most records, which needs no allocation.
    let (mut first, mut all) = (None, Vec::new());
    let primary = &parser.dialect.columns.primary;
    visit_json_column(record, columns, primary, &mut |value| match first {
        None => first = Some(value),
        Some(first) => all.extend(all.is_empty().then_some(first).into_iter().chain([value])),
    });
    // A single value among objects has no field beside its board.
    let is_bare = matches!(first, Some(Field::Json(value)) if value.0.len() == record.len());
    let has_fields =
        !is_bare || columns[0].0 == primary.path || parser.dialect.role != Role::Puzzles;
    let span = if has_fields { span } else { Span::default() };
    parser.push_record(
        if all.is_empty() { first.as_slice() } else { &all },
        line_number,
        span,
        builder,
    );
}
