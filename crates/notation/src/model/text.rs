//! Trimming, and the placeholders that programs write for a value.

use std::ops::Range;

use ninefold_core::{Named, Status};

use super::error::MALFORMED;

/// The byte range of each line, without its line feed.
pub fn split_lines(text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut start = 0;
    std::iter::from_fn(move || {
        let span = (start < text.len()).then(|| start..find_line_end(text, start))?;
        start = span.end + 1;
        Some(span)
    })
}

/// The offset of the first line feed at or after `start`, or the length of `text`.
#[inline]
pub fn find_line_end(text: &[u8], start: usize) -> usize {
    memchr::memchr(b'\n', &text[start..]).map_or(text.len(), |length| start + length)
}

/// `line` without the carriage return of a CRLF line ending.
#[inline]
pub fn strip_return(line: &[u8]) -> &[u8] {
    line.strip_suffix(b"\r").unwrap_or(line)
}

/// Removes white space, byte order marks, zero-width spaces and Ctrl-Z from both ends.
#[inline]
pub fn trim(mut text: &[u8]) -> &[u8] {
    loop {
        text = match text.trim_ascii() {
            [0xef, 0xbb, 0xbf, rest @ ..] | [rest @ .., 0xef, 0xbb, 0xbf] => rest,
            [0xe2, 0x80, 0x8b, rest @ ..] | [rest @ .., 0xe2, 0x80, 0x8b] => rest,
            [0xc2, 0xa0, rest @ ..] | [rest @ .., 0xc2, 0xa0] => rest,
            [0x1a, rest @ ..] | [rest @ .., 0x1a] => rest,
            trimmed => return trimmed,
        };
    }
}

/// Removes the quotes and the empty fields that a spreadsheet adds to a line with one value.
#[inline]
pub fn strip_padding(line: &[u8]) -> &[u8] {
    let mut value = trim(line);
    while let [rest @ .., b',' | b';' | b'|' | b'\t' | b' ' | b'"'] = value {
        value = rest;
    }
    value.strip_prefix(b"\"").unwrap_or(value)
}

/// Whether `line` has only white space and delimiters.
pub fn is_empty(line: &[u8]) -> bool {
    strip_padding(line).is_empty()
}

/// Whether `text` is a placeholder for a missing value, such as `#N/A` or `null`.
pub fn is_missing_value(text: &[u8]) -> bool {
    const PLACEHOLDERS: [&str; 12] = [
        "#N/A", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#DIV/0!", "N/A", "NA", "NaN", "null",
        "None", "error",
    ];
    let value = strip_padding(text);
    value.len() <= 7 && PLACEHOLDERS.iter().any(|name| name.as_bytes().eq_ignore_ascii_case(value))
}

/// The status that ninefold writes instead of a grid, if `text` is one.
pub fn parse_status(text: &[u8]) -> Option<&'static str> {
    let statuses = [Status::Unsolvable, Status::Invalid, Status::GaveUp, Status::Multiple];
    let value = strip_padding(text);
    statuses.into_iter().map(Status::name).chain([MALFORMED]).find(|name| name.as_bytes() == value)
}

/// The characters of `text`, with U+FFFD for each sequence that is not UTF-8.
pub(crate) fn decode_characters(text: &[u8]) -> impl Iterator<Item = char> {
    text.utf8_chunks().flat_map(|chunk| {
        chunk.valid().chars().chain(chunk.invalid().first().map(|_| char::REPLACEMENT_CHARACTER))
    })
}
