//! A JSON document as a sequence of values, so that a long array need not be in memory.
//!
//! `serde_json` parses each value. This file only steps over the punctuation between the children
//! of the containers that the caller opens.

use std::borrow::Cow;

use serde::de::IgnoredAny;

use super::json::{describe_error, remove_extensions};
use super::lines::find_line_end;
use super::{DocumentError, MAX_VALUE_LENGTH};

/// The caller may open a value that is longer than this.
const WINDOW_LENGTH: usize = 1 << 20;
/// An error this close to the end of incomplete input may be a truncated token.
const MAX_TOKEN_LENGTH: usize = 16;

/// What contains a value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Parent {
    /// Nothing. The value is the whole document.
    Document,
    /// An array, or a document of several values.
    Array,
    Object,
}

pub(crate) enum Step<'a> {
    /// A complete value, which starts at `offset`.
    Value {
        source: Cow<'a, [u8]>,
        offset: usize,
        parent: Parent,
    },
    /// A container was opened or closed.
    Bracket,
    NeedMore,
    End,
}

/// The position within the open containers of a document.
#[derive(Clone, Debug, Default)]
pub(crate) struct DocumentSplitter {
    /// The closing bracket of each open container.
    closers: Vec<u8>,
    /// Whether the innermost container, or the document, has had a child.
    has_child: bool,
    /// The offset of the last value that was tried.
    last_start: usize,
}

impl DocumentSplitter {
    /// Whether an array is among the open containers.
    pub(crate) fn is_in_array(&self) -> bool {
        self.closers.contains(&b']')
    }

    /// Takes one step from `offset` of `text`, and advances `offset`.
    ///
    /// A container that does not end within `WINDOW_LENGTH` bytes is opened if `should_open` returns
    /// true for those bytes.
    pub(crate) fn step<'a>(
        &mut self,
        text: &'a [u8],
        offset: &mut usize,
        is_eof: bool,
        should_open: &mut dyn FnMut(&[u8], Parent) -> bool,
    ) -> Result<Step<'a>, DocumentError> {
        let expect = |offset, what: &str| DocumentError::Syntax {
            offset,
            cause: format!("expected {what}"),
        };
        let stop = |offset| {
            if is_eof {
                Err(expect(offset, "more text before the end"))
            } else {
                Ok(Step::NeedMore)
            }
        };
        let mut start = skip_space(text, *offset);
        let closer = self.closers.last().copied();
        match (text.get(start).copied(), closer) {
            (None, None) if is_eof => {
                *offset = start;
                return Ok(Step::End);
            }
            (None, _) => return stop(start),
            (byte, Some(_)) if byte == closer => {
                self.closers.pop();
                (self.has_child, *offset) = (true, start + 1);
                return Ok(Step::Bracket);
            }
            (Some(b','), Some(_)) if self.has_child => start = skip_space(text, start + 1),
            (_, Some(closer)) if self.has_child => {
                return Err(expect(start, &format!("`,` or `{}`", char::from(closer))));
            }
            _ => {}
        }
        if closer == Some(b'}') {
            let Some((_, end)) = parse_value(text, start, text.len(), is_eof)? else {
                return stop(start);
            };
            let colon = skip_space(text, end);
            match text.get(colon) {
                Some(b':') if text[start] == b'"' => start = skip_space(text, colon + 1),
                Some(_) => return Err(expect(start, "a member's name and `:`")),
                None => return stop(colon),
            }
        }
        self.last_start = start;
        let mut parent = if closer == Some(b'}') { Parent::Object } else { Parent::Array };
        let window_end = text.len().min(start + WINDOW_LENGTH);
        let mut value = parse_value(text, start, window_end, is_eof)?;
        if value.is_none() && window_end == start + WINDOW_LENGTH {
            if matches!(text[start], b'[' | b'{') && should_open(&text[start..window_end], parent) {
                self.open(text, start, offset);
                return Ok(Step::Bracket);
            }
            let limit = text.len().min(start + MAX_VALUE_LENGTH);
            value = parse_value(text, start, limit, is_eof)?;
            if value.is_none() && limit == start + MAX_VALUE_LENGTH {
                return Err(DocumentError::TooLarge);
            }
        }
        let Some((source, end)) = value else { return stop(text.len()) };
        if closer.is_none() && !self.has_child && skip_space(text, end) == text.len() {
            if !is_eof {
                return Ok(Step::NeedMore);
            }
            parent = Parent::Document;
        }
        (self.has_child, *offset) = (true, end);
        Ok(Step::Value { source, offset: start, parent })
    }

    /// Opens the container at `start`, and advances `offset` past its bracket.
    fn open(&mut self, text: &[u8], start: usize, offset: &mut usize) {
        self.closers.push(if text[start] == b'[' { b']' } else { b'}' });
        (self.has_child, *offset) = (false, start + 1);
    }
}

/// The complete children at the start of a container, and the start of the incomplete one.
pub(crate) fn split_partial(window: &[u8]) -> (Vec<Cow<'_, [u8]>>, &[u8]) {
    let (mut splitter, mut offset, mut children) = (DocumentSplitter::default(), 0, Vec::new());
    splitter.open(window, 0, &mut offset);
    while let Ok(Step::Value { source, .. }) =
        splitter.step(window, &mut offset, false, &mut |_, _| false)
    {
        children.push(source);
    }
    (children, &window[splitter.last_start.max(offset)..])
}

/// The offset of the first byte from `offset` on that is not white space or part of a comment line.
fn skip_space(text: &[u8], mut offset: usize) -> usize {
    loop {
        match text[offset..] {
            [b' ' | b'\t' | b'\r' | b'\n' | 0x1a, ..] => offset += 1,
            [b'#' | b'`', ..] | [b'/', b'/', ..] | [b'/'] => offset = find_line_end(text, offset),
            _ => return offset,
        }
    }
}

/// The source of a value, and the offset of its end.
type ParsedValue<'a> = (Cow<'a, [u8]>, usize);

/// The value at `start`. `None` if it does not end before `limit`.
fn parse_value(
    text: &[u8],
    start: usize,
    limit: usize,
    is_eof: bool,
) -> Result<Option<ParsedValue<'_>>, DocumentError> {
    let (window, is_complete) = (&text[start..limit], is_eof && limit == text.len());
    let mut result = measure_value(window, is_complete);
    if let Ok(length) = result {
        return Ok(length.map(|length| (window[..length].into(), start + length)));
    }
    // The copy without extensions grows by doubling, so that it is proportional to the value.
    for size in (8..usize::BITS).map(|power| window.len().min(1 << power)) {
        let is_all = size == window.len();
        result = measure_value(&remove_extensions(&window[..size], b"0  "), is_complete && is_all);
        if is_all || !matches!(result, Ok(None)) {
            break;
        }
    }
    let length = result
        .map_err(|(offset, cause)| DocumentError::Syntax { offset: start + offset, cause })?;
    Ok(length.map(|length| (remove_extensions(&window[..length], b"null").into(), start + length)))
}

/// The length of the value that `text` starts with, or the offset and the cause of a syntax error.
fn measure_value(text: &[u8], is_complete: bool) -> Result<Option<usize>, (usize, String)> {
    let mut values = serde_json::Deserializer::from_slice(text).into_iter::<IgnoredAny>();
    match values.next() {
        // A number at the end may have more digits.
        Some(Ok(_)) => {
            Ok(Some(values.byte_offset()).filter(|&end| is_complete || end < text.len()))
        }
        Some(Err(error)) if is_complete || !error.is_eof() => {
            let line_start = match error.line().checked_sub(2) {
                Some(index) => memchr::memchr_iter(b'\n', text).nth(index).map_or(0, |end| end + 1),
                None => 0,
            };
            let offset = text.len().min(line_start + error.column().saturating_sub(1));
            match is_complete || offset + MAX_TOKEN_LENGTH < text.len() {
                true => Err((offset, describe_error(&error))),
                false => Ok(None),
            }
        }
        _ => Ok(None),
    }
}
