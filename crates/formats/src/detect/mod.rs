//! Choosing a dialect, once, from the name of an input and a bounded prefix of it.
//!
//! The first rule that applies decides the container:
//!
//! 1. A signature shows NumPy, XML, or a format that is not supported (`signature`).
//! 2. JSON syntax shows JSON Lines or a JSON document (`json`).
//! 3. The first valid board is a field of a table, is alone on its line, or is drawn (`text`).
//! 4. Otherwise the text may be freely wrapped numbers.
//!
//! Candidates are scored by running the splitters and parsers on the prefix.

mod array;
mod columns;
mod json;
mod preamble;
mod request;
mod signature;
mod table;
mod text;

use ninefold_core::AnyPuzzle;
use ninefold_notation::text::trim;
use ninefold_notation::{
    BoardOptions, Notation, RecordError, Size, TokenStatistics, detect_notation,
};

pub(crate) use self::columns::is_partial_answer;
use self::json::JsonKind;
use self::request::Sample;
pub(crate) use self::request::{Decision, Detection, Prefix, Request};
pub(crate) use self::signature::is_binary;
use crate::dialect::{Container, ReadOptions, Syntax};
use crate::error::ReadError;
use crate::parse::parse_text;
use crate::split::lines::replace_bare_returns;

/// The number of lines after which a notation that is only probable is accepted.
const LINES_FOR_A_NOTATION: usize = 64;

/// Detects the dialect of an input that starts with `prefix`. For a document, it only returns
/// [`Decision::Document`], and [`detect_document`] continues.
pub(crate) fn detect_dialect(prefix: Prefix, request: &Request) -> Result<Decision, ReadError> {
    if let Some(container) = signature::detect_signature(prefix.bytes, request.options.container)? {
        return Ok(Decision::Document(container));
    }
    let mut text = prefix.bytes.to_vec();
    replace_bare_returns(&mut text);
    let sample = Sample { prefix, text: &text, notation: &Notation::NINE, request };
    let first_line = sample.iter_content_lines().next().map(|(_, line)| trim(line));
    let is_json_lines = match request.options.container {
        Some(container @ (Container::Json | Container::Xml)) if first_line.is_some() => {
            return Ok(Decision::Document(container));
        }
        Some(container) => container == Container::Jsonl,
        None if first_line.is_some_and(signature::is_xml) => {
            return Ok(Decision::Document(Container::Xml));
        }
        None => match json::detect_kind(sample) {
            JsonKind::Undecided => return Ok(Decision::NeedMore),
            JsonKind::Document => return Ok(Decision::Document(Container::Json)),
            kind => kind == JsonKind::Lines,
        },
    };
    if prefix.is_eof && sample.has_no_records() {
        return Ok(Decision::Empty);
    }
    let detect = if is_json_lines { json::detect_lines } else { text::detect_layout };
    let collect_statistics = || match is_json_lines {
        true => json::collect_statistics(sample.iter_content_lines().map(|(_, line)| trim(line))),
        false => TokenStatistics::from_text(&text),
    };
    let parse = |notation: &Notation, request: &Request| {
        let prefix = Prefix { is_eof: true, is_final: true, ..prefix };
        match detect(Sample { prefix, text: &text, notation, request }) {
            Ok(Decision::Ready(detection)) => parse_prefix(prefix.bytes, &detection),
            _ => Vec::new(),
        }
    };
    let has_enough_lines = sample.iter_content_lines().nth(LINES_FOR_A_NOTATION - 1).is_some();
    match choose_notation(request, collect_statistics, parse, prefix.is_final, has_enough_lines)? {
        Some(notation) => detect(Sample { notation: &notation, ..sample }),
        None => Ok(Decision::NeedMore),
    }
}

/// Detects the dialect of a JSON, XML or NumPy document that starts with `prefix`.
pub(crate) fn detect_document(
    container: Container,
    prefix: Prefix,
    request: &Request,
) -> Result<Decision, ReadError> {
    match container {
        Container::Npy => array::detect_array(prefix, request),
        _ => json::detect_framed(container, prefix, request),
    }
}

/// The notation that the request gives, or else the detected one. `None` if more input is needed.
///
/// `parse` gives the puzzles of the first records, for a notation and a request for only that size.
fn choose_notation(
    request: &Request,
    collect_statistics: impl FnOnce() -> TokenStatistics,
    parse: impl Fn(&Notation, &Request) -> Vec<Result<AnyPuzzle, RecordError>>,
    is_final: bool,
    has_enough_lines: bool,
) -> Result<Option<Notation>, ReadError> {
    if let Some(notation) = request.notation {
        return Ok(Some(notation.clone()));
    }
    let parse_in_size = |notation: &Notation| {
        let board =
            BoardOptions { size: Some(Size::Side(notation.side())), ..BoardOptions::default() };
        parse(
            notation,
            &Request { options: &ReadOptions { board, ..request.options.clone() }, ..*request },
        )
    };
    let is_due = is_final || has_enough_lines;
    let detection =
        detect_notation(&collect_statistics(), &request.options.board, &parse_in_size, is_due);
    match detection.notation {
        Err(error) if is_final => Err(ReadError::Unsupported(error)),
        notation => Ok(notation.ok().filter(|_| detection.is_certain || is_due)),
    }
}

/// The result of each record in the prefix of a text.
fn parse_prefix(bytes: &[u8], detection: &Detection) -> Vec<Result<AnyPuzzle, RecordError>> {
    let (dialect, mut text) = (&detection.dialect, bytes[detection.preamble.length..].to_vec());
    // Freely wrapped numbers do not show a size.
    if matches!(dialect.syntax, Syntax::Numbers) && dialect.notation.side() != 9 {
        return Vec::new();
    }
    parse_text(&mut text, 1, dialect).collect_puzzles(columns::SAMPLED_RECORDS)
}
