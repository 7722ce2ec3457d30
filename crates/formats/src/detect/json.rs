//! The dialects of JSON Lines, of JSON documents, and of XML, whose records also have named fields.

use std::collections::HashMap;

use ninefold_notation::text::trim;
use ninefold_notation::{FieldParser, Notation, TokenStatistics};
use serde::de::IgnoredAny;

use super::choose_notation;
use super::columns::{ColumnSampler, SAMPLED_RECORDS};
use super::request::{Decision, Detection, Preamble, Prefix, Request, Sample};
use crate::dialect::{Container, Dialect, Syntax};
use crate::error::ReadError;
use crate::fields::json_tree::{normalize_record, split_columns, visit_leaves};
use crate::fields::names::is_puzzle_name;
use crate::fields::{Field, Framer, Leaf, opensudoku};
use crate::parse::parse_frames;
use crate::split::json::{JsonValue, remove_extensions};

/// The number of bytes of leaves from which a notation is proposed.
const SAMPLED_BYTES: usize = 256 << 10;

#[derive(PartialEq)]
pub(super) enum JsonKind {
    NotJson,
    /// It is JSON so far, and only more lines can show which kind.
    Undecided,
    Lines,
    Document,
}

pub(super) fn detect_kind(sample: Sample) -> JsonKind {
    let lines: Vec<(usize, &[u8])> = sample.iter_content_lines().take(SAMPLED_RECORDS).collect();
    let Some(&(start, first_line)) = lines.first() else { return JsonKind::NotJson };
    let (text, is_final) = (&sample.text[start..], sample.prefix.is_final);
    let parse_first = || {
        serde_json::Deserializer::from_slice(text)
            .into_iter::<&serde_json::value::RawValue>()
            .next()
    };
    match starts_like_json(text).then(parse_first).flatten() {
        _ if is_record(first_line) && (lines.len() > 1 || is_one_record(first_line, sample)) => {
            JsonKind::Lines
        }
        _ if is_record(first_line) && !is_final => JsonKind::Undecided,
        _ if is_record(first_line) => JsonKind::Document,
        Some(Err(error)) if error.is_eof() && !is_final => JsonKind::Undecided,
        Some(Err(error)) if error.is_eof() => JsonKind::Document,
        Some(Ok(value)) if is_drawn_grid(JsonValue(value.get())) => JsonKind::NotJson,
        Some(Ok(_)) => JsonKind::Document,
        // The first line is malformed, or the first lines are titles.
        _ if lines.iter().any(|(_, line)| line.starts_with(b"{\"") && is_record(line))
            && !is_document(text) =>
        {
            JsonKind::Lines
        }
        Some(Err(_)) if first_line.starts_with(b"{\"") && lines.len() < 3 && !is_final => {
            JsonKind::Undecided
        }
        Some(Err(_)) if has_long_strings(text) => JsonKind::Document,
        _ => JsonKind::NotJson,
    }
}

fn starts_like_json(text: &[u8]) -> bool {
    match text.trim_ascii_start() {
        [b'{', rest @ ..] => matches!(rest.trim_ascii_start(), [] | [b'"' | b'}', ..]),
        [b'[', rest @ ..] => {
            rest.trim_ascii_start().first().is_none_or(|next| b"\"{[]n-0123456789".contains(next))
        }
        _ => false,
    }
}

/// Whether `text` starts with a value that is valid so far, apart from `NaN` and comments.
fn is_document(text: &[u8]) -> bool {
    let standard = remove_extensions(text, b"null");
    let first = serde_json::Deserializer::from_slice(&standard).into_iter::<IgnoredAny>().next();
    starts_like_json(text)
        && first.is_some_and(|first| first.err().is_none_or(|error| error.is_eof()))
}

/// Whether `line` is an object, or an array that is more than one row of a drawn grid.
fn is_record(line: &[u8]) -> bool {
    let standard =
        matches!(trim(line), [b'{' | b'[', ..]).then(|| remove_extensions(trim(line), b"null"));
    let Some(Ok(value)) = standard.as_deref().map(JsonValue::parse) else { return false };
    match Leaf::from_json(value) {
        Some(Leaf::Cells(array)) => {
            let is_small_board = array.elements.len() == 16
                && Leaf::from_json(JsonValue(&format!("[{}]", value.0))).is_none();
            array.is_nested || array.elements.len() > 30 || is_small_board
        }
        Some(leaf) => matches!(leaf, Leaf::Rows(_)),
        None => value.is_object() || value.0.len() >= 16,
    }
}

/// Whether a `line`, if it were a whole document, would be exactly one record.
fn is_one_record(line: &[u8], sample: Sample) -> bool {
    let (mut framer, line) = (Framer::for_json(sample.notation), trim(line));
    framer.frame(line, true).is_ok()
        && framer.frames.records.len() == 1
        && framer.frames.text.len() >= line.len()
}

/// Whether `value` is a grid in brackets, or one row of it. Those are read as other drawn grids are.
fn is_drawn_grid(value: JsonValue) -> bool {
    let row_count = match Leaf::from_json(value) {
        Some(Leaf::Cells(array)) => array.elements.len().isqrt(),
        Some(Leaf::Rows(rows)) => rows.split(|&byte| byte == b'\n').count(),
        _ => 0,
    };
    value.0.len() > 2
        && value.is_array()
        && value.0.lines().count() <= row_count + 3
        && (row_count > 0 || value.0.len() < 16)
}

/// Whether invalid JSON has strings longer than a row, which a grid in source code does not.
fn has_long_strings(text: &[u8]) -> bool {
    let mut strings = text.split(|&byte| byte == b'"').skip(1).step_by(2);
    strings.any(|string| {
        string.len() > 30 || string.iter().filter(|it| it.is_ascii_alphabetic()).count() > 1
    })
}

/// Calls `visit` with the name and the value of each column of a `record`, of which an invalid one has none.
fn visit_columns(record: &[u8], cell_count: usize, visit: &mut dyn FnMut(&str, Field)) {
    if record.starts_with(b"<") {
        let _ = opensudoku::visit_fields(record, |name, value| visit(name, Field::Text(value)));
        return;
    }
    let (normalized, mut columns) = (normalize_record(record, cell_count), Vec::new());
    if split_columns(normalized.as_deref().unwrap_or(record), &mut columns).is_ok() {
        columns.iter().for_each(|(name, value)| visit(name, Field::Json(*value)));
    }
}

pub(super) fn collect_statistics<'a>(records: impl Iterator<Item = &'a [u8]>) -> TokenStatistics {
    let (mut statistics, mut byte_count) = (TokenStatistics::default(), 0);
    for record in records.take(SAMPLED_RECORDS) {
        let mut scalars = Vec::new();
        visit_columns(record, usize::MAX, &mut |_, value| {
            // Members such as `c0` to `c80` are the cells of one board.
            scalars.extend(
                if value.source().len() <= 6 { value.source() } else { b"text" }.iter().chain(b" "),
            );
            visit_leaves(value, "", &mut |_, source, leaf| {
                (byte_count < SAMPLED_BYTES).then(|| leaf.add_to_statistics(&mut statistics));
                byte_count += source.source().len();
            })
        });
        if scalars.iter().filter(|&&byte| byte == b' ').count() >= 16 {
            statistics.add_text(&scalars);
        }
    }
    statistics
}

/// Samples 100 records from the first that has a board. If `lists_all`, the columns of all `records` are listed.
fn sample_columns<'a>(
    records: impl Iterator<Item = &'a [u8]>,
    notation: &Notation,
    lists_all: bool,
) -> ColumnSampler {
    let (mut sampler, mut parser) = (ColumnSampler::default(), FieldParser::new(notation));
    let (mut column_indices, mut leaf_indices) = (HashMap::new(), HashMap::new());
    for (record_index, record) in records.enumerate() {
        let is_sampled = sampler.record_count < SAMPLED_RECORDS;
        if !is_sampled && !lists_all {
            break;
        } else if is_sampled && !record.starts_with(b"<") {
            sampler
                .set
                .json_sample
                .push(normalize_record(record, usize::MAX).unwrap_or_else(|| record.into()));
        }
        visit_columns(record, notation.cell_count(), &mut |name, value| {
            let index = *column_indices.entry(name.to_owned()).or_insert_with(|| {
                sampler.set.names.push(name.into());
                sampler.set.names.len() - 1
            });
            if is_sampled {
                visit_leaves(value, name, &mut |path, source, leaf| {
                    let leaf_index = *leaf_indices
                        .entry(path.to_owned())
                        .or_insert_with(|| sampler.add_leaf(index, path));
                    leaf.add_to_parser(parser.clear(), false);
                    sampler.add_value(
                        leaf_index,
                        record_index,
                        parser.summarize(),
                        &source.to_plain(),
                    );
                });
            }
        });
        sampler.record_count +=
            usize::from(is_sampled && (sampler.record_count > 0 || sampler.has_boards()));
    }
    sampler
}

fn create_dialect(
    syntax: Syntax,
    sampler: ColumnSampler,
    notation: &Notation,
    request: &Request,
) -> Result<Dialect, ReadError> {
    let has_boards = sampler.has_boards();
    let columns = sampler.choose_columns(request)?;
    if !has_boards && !columns.is_primary_explicit && !is_puzzle_name(&columns.primary.path) {
        return Err(ReadError::NoPuzzle);
    }
    Ok(Dialect { columns, ..request.create_dialect(syntax, notation) })
}

pub(super) fn detect_lines(sample: Sample) -> Result<Decision, ReadError> {
    let sampler = sample_columns(
        sample.iter_content_lines().map(|(_, line)| trim(line)),
        sample.notation,
        false,
    );
    if !sample.prefix.is_final
        && !sampler.is_decided(sample.request, sample.request.options.samples_columns)
    {
        return Ok(Decision::NeedMore);
    }
    let dialect = create_dialect(Syntax::JsonLines, sampler, sample.notation, sample.request)?;
    Ok(Decision::ready(dialect, Preamble::default()))
}

/// Detects the dialect of a JSON or XML document from the records in `prefix`.
pub(super) fn detect_framed(
    container: Container,
    prefix: Prefix,
    request: &Request,
) -> Result<Decision, ReadError> {
    let is_xml = container == Container::Xml;
    let frame = |notation: &Notation| {
        let mut framer = if is_xml { Framer::for_xml() } else { Framer::for_json(notation) };
        framer.frame(prefix.bytes, prefix.is_eof).map(|length| (framer, length))
    };
    let first_notation = request.notation.unwrap_or(&Notation::NINE);
    let (mut framer, mut length) = frame(first_notation)?;
    match (framer.frames.records.is_empty(), prefix.is_eof) {
        (true, true) if is_xml => return Err(ReadError::NoPuzzle),
        (true, true) => return Ok(Decision::Empty),
        (true, false) => return Ok(Decision::NeedMore),
        (false, _) => {}
    }
    let detect = |framer: &Framer, notation: &Notation, request: &Request| {
        let sampler =
            sample_columns(framer.frames.iter_sources(), notation, request.options.samples_columns);
        create_dialect(
            if is_xml { Syntax::Xml } else { Syntax::JsonDocument },
            sampler,
            notation,
            request,
        )
    };
    let parse = |notation: &Notation, request: &Request| {
        let Ok((mut framer, _)) = frame(notation) else { return Vec::new() };
        let Ok(dialect) = detect(&framer, notation, request) else { return Vec::new() };
        parse_frames(&framer.frames.take(SAMPLED_BYTES, Vec::new()), &dialect)
            .collect_puzzles(SAMPLED_RECORDS)
    };
    let notation = choose_notation(
        request,
        || collect_statistics(framer.frames.iter_sources()),
        parse,
        true,
        true,
    )?;
    let notation = notation.unwrap_or(Notation::NINE);
    if notation != *first_notation {
        (framer, length) = frame(&notation)?;
    }
    let dialect = detect(&framer, &notation, request)?;
    let preamble = Preamble { length, ..Preamble::default() };
    Ok(Decision::Ready(Box::new(Detection { dialect, preamble, framer: Some(framer) })))
}
