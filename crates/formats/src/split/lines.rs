//! Lines, which end with LF, CRLF or a CR alone.

use memchr::{memchr, memchr_iter, memchr2, memrchr2};

use super::MAX_LINE_LENGTH;

/// The offset of the line ending at or after `start`, or the length of `text`.
#[inline]
pub(crate) fn find_line_end(text: &[u8], start: usize) -> usize {
    memchr2(b'\n', b'\r', &text[start..]).map_or(text.len(), |length| start + length)
}

/// The offset after the line ending at `end`. `None` if only more input can show it.
#[inline]
pub(crate) fn skip_line_ending(text: &[u8], end: usize, is_eof: bool) -> Option<usize> {
    match text[end..] {
        [b'\r', b'\n', ..] => Some(end + 2),
        [] | [b'\r'] => is_eof.then_some(text.len()),
        _ => Some(end + 1),
    }
}

/// The offset after the last line that ends within `size` bytes, or else after the first line. It is
/// 0 if no line is complete.
pub(crate) fn find_boundary(text: &[u8], size: usize, is_eof: bool) -> usize {
    if is_eof && text.len() <= size {
        return text.len();
    }
    // A CR at the end may be the first half of a CRLF.
    let limit = size.min(text.strip_suffix(b"\r").unwrap_or(text).len());
    let end = memrchr2(b'\n', b'\r', &text[..limit]).unwrap_or_else(|| find_line_end(text, limit));
    skip_line_ending(text, end, is_eof).unwrap_or(0)
}

pub(crate) fn starts_with_long_line(text: &[u8]) -> bool {
    text.get(..=MAX_LINE_LENGTH).is_some_and(|head| memchr2(b'\n', b'\r', head).is_none())
}

/// The number of CRs that no LF follows.
#[inline]
fn count_bare_returns(text: &[u8]) -> u64 {
    let Some(first) = memchr(b'\r', text) else { return 0 };
    // Blocks with an 8-bit sum compile to vector code.
    let blocks = text[first..].chunks(224).zip(text[first + 1..].chunks(224));
    let count_block = |(bytes, next): (&[u8], &[u8])| {
        let pairs = bytes.iter().zip(next);
        pairs.fold(0_u8, |sum, (&byte, &next)| sum + u8::from((byte == b'\r') & (next != b'\n')))
    };
    blocks.map(count_block).map(u64::from).sum::<u64>() + u64::from(text.ends_with(b"\r"))
}

pub(crate) fn count_line_endings(text: &[u8]) -> u64 {
    memchr_iter(b'\n', text).count() as u64 + count_bare_returns(text)
}

/// The number of lines, including a last one without a line ending.
pub(crate) fn count_lines(text: &[u8]) -> u64 {
    count_line_endings(text) + u64::from(!matches!(text, [] | [.., b'\n' | b'\r']))
}

/// Replaces each CR that no LF follows by an LF.
pub(crate) fn replace_bare_returns(text: &mut [u8]) {
    if count_bare_returns(text) > 0 {
        for index in 0..text.len() {
            if text[index] == b'\r' && text.get(index + 1) != Some(&b'\n') {
                text[index] = b'\n';
            }
        }
    }
}
