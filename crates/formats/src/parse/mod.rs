//! From the bytes of whole records to batches of puzzles, following a dialect.

mod array;
mod board;
mod builder;
mod json;
mod table;

use std::ops::Range;

use ninefold_notation::text::{is_empty, split_lines, strip_return};
use ninefold_notation::{RecordSink, decode_grid};

use self::board::BoardParser;
pub use self::builder::Puzzles;
use self::builder::Span;
pub(crate) use self::builder::{BatchBuilder, RecordBatch, Segment, Slot};
use crate::dialect::{Dialect, Syntax};
use crate::fields::{Field, Frames, opensudoku};
use crate::split::lines::replace_bare_returns;

/// Parses the whole records in `text`, the first of which starts on `first_line`.
#[inline(always)]
pub(crate) fn parse_text(text: &mut [u8], first_line: u64, dialect: &Dialect) -> BatchBuilder {
    let mut builder = BatchBuilder::new(&dialect.notation, text.len());
    if !matches!(dialect.syntax, Syntax::Table(_) | Syntax::Npy(..)) {
        replace_bare_returns(text);
    }
    match (&dialect.syntax, dialect.create_scanner(false)) {
        (_, Some(mut scanner)) => {
            // Only drawn grids can be misaligned, and the reader scans those itself.
            let _ = scanner
                .scan(text, first_line, &mut builder)
                .and_then(|()| scanner.finish(&mut builder));
            builder.counts = scanner.take_counts();
        }
        (Syntax::Table(table), _) => {
            table::parse_table(text, first_line, table, dialect, &mut builder)
        }
        (Syntax::Npy(layout, record_size), _) => {
            array::parse_array(text, first_line, layout, *record_size, dialect, &mut builder)
        }
        (Syntax::JsonLines, _) => json::parse_json_lines(text, first_line, dialect, &mut builder),
        _ => parse_reply_lines(text, first_line, dialect, &mut builder),
    }
    builder
}

/// Parses the records of a JSON or XML document.
#[inline(always)]
pub(crate) fn parse_frames(frames: &Frames, dialect: &Dialect) -> BatchBuilder {
    let mut builder = BatchBuilder::new(&dialect.notation, frames.text.len());
    let (mut parser, mut columns) = (BoardParser::new(dialect), Vec::new());
    for (line_number, span) in frames.records.iter().cloned() {
        match dialect.syntax {
            Syntax::Xml => parse_game(&frames.text, span, line_number, &mut parser, &mut builder),
            _ => json::parse_record(
                &frames.text,
                span,
                line_number,
                &mut columns,
                &mut parser,
                &mut builder,
            ),
        }
    }
    builder
}

#[inline(always)]
fn parse_game(
    text: &[u8],
    span: Range<usize>,
    line_number: u64,
    parser: &mut BoardParser,
    builder: &mut BatchBuilder,
) {
    let (tag, mut value) = (&text[span.clone()], Vec::new());
    let result = opensudoku::visit_fields(tag, |name, field| {
        if name == parser.dialect.columns.primary.path {
            value = field.into();
        }
    });
    match result {
        Ok(()) => parser.push_record(
            &[Field::Text(&value)],
            line_number,
            Span::in_text(span, false),
            builder,
        ),
        Err(error) => builder.push_syntax_error(line_number, format!("invalid XML: {error}"), tag),
    }
}

/// Parses a file with one reply on each line, in which every line but a comment is a record.
#[inline(always)]
fn parse_reply_lines(text: &[u8], first_line: u64, dialect: &Dialect, builder: &mut BatchBuilder) {
    let mut parser = BoardParser::new(dialect);
    for (span, line_number) in split_lines(text).zip(first_line..) {
        let line = strip_return(&text[span.clone()]);
        let mut cells = <&[u8; 81]>::try_from(line).ok().filter(|_| dialect.has_fast_paths());
        if dialect.policy.has_comment_prefix(line) {
            builder.counts.comments += 1;
        } else if cells.is_some()
            && builder.push_grids(
                line_number,
                1,
                #[inline(always)]
                |grid| matches!(cells.take(), Some(cells) if decode_grid(cells, grid)),
            ) > 0
        {
            builder.counts.in_records += 1;
        } else if !is_empty(line) && dialect.policy.is_header(line) {
            builder.counts.headers += 1;
        } else if dialect.policy.is_comment(line, &dialect.notation) && !parser.has_board(line) {
            builder.counts.comments += 1;
        } else {
            builder.counts.in_records += 1;
            builder
                .push_reply(line_number, Span::in_text(span.start..span.start + line.len(), false));
        }
    }
}
