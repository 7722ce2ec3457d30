//! Reading as much of an input as detection needs, and no more.
//!
//! Detection always runs at the same offsets, however the bytes arrive. So neither a pause in a pipe
//! nor the size of a read can change the dialect.

use ninefold_notation::text::{is_empty, trim};
use ninefold_notation::{Notation, is_comment};

use crate::detect::{
    Decision, Detection, Prefix, Request, detect_dialect, detect_document, is_binary,
};
use crate::dialect::Container;
use crate::error::ReadError;
use crate::source::ByteStream;
use crate::split::lines::{find_line_end, skip_line_ending, starts_with_long_line};
use crate::split::{MAX_LINE_LENGTH, MAX_VALUE_LENGTH};

const READ_SIZE: usize = 16 << 10;
/// The length of the longest prefix of lines, which can hold the longest line.
const MAX_PREFIX_LENGTH: usize = 2 * MAX_LINE_LENGTH;
/// Detection runs after each of this many lines, as they might be typed, and then at doubling counts.
const SINGLE_LINE_ATTEMPTS: usize = 32;

/// Reads into `buffer` until the dialect is known. Returns `None` for an input without records.
pub(super) fn read_prefix(
    stream: &mut ByteStream,
    buffer: &mut Vec<u8>,
    request: &Request,
) -> Result<Option<Detection>, ReadError> {
    let mut decision = read_lines(stream, buffer, request)?;
    if let Decision::Document(container) = decision {
        decision = read_document(container, stream, buffer, request)?;
    }
    match decision {
        Decision::Ready(detection) => Ok(Some(*detection)),
        Decision::Empty => Ok(None),
        Decision::NeedMore | Decision::Document(_) => Err(ReadError::NoPuzzle),
    }
}

fn read_lines(
    stream: &mut ByteStream,
    buffer: &mut Vec<u8>,
    request: &Request,
) -> Result<Decision, ReadError> {
    let (mut end, mut line_count, mut content_count, mut next_attempt) = (0, 0, 0, 1);
    loop {
        if starts_with_long_line(&buffer[end..]) {
            return detect_with_long_line(buffer, end, line_count + 1, request);
        }
        let line_end = find_line_end(buffer, end);
        let prefix = match skip_line_ending(buffer, line_end, stream.is_eof)
            .filter(|_| line_end < buffer.len())
        {
            Some(next) => {
                let line = &buffer[std::mem::replace(&mut end, next)..line_end];
                line_count += 1;
                content_count += usize::from(!is_empty(line) && !is_comment(line, &Notation::NINE));
                if content_count < next_attempt && end < MAX_PREFIX_LENGTH {
                    continue;
                }
                let is_small = content_count < SINGLE_LINE_ATTEMPTS && end < READ_SIZE;
                next_attempt = if is_small { content_count + 1 } else { content_count * 2 };
                Prefix { bytes: &buffer[..end], is_eof: false, is_final: end >= MAX_PREFIX_LENGTH }
            }
            None if stream.is_eof => Prefix { bytes: buffer, is_eof: true, is_final: true },
            None => {
                let size = READ_SIZE.max(buffer.len() - end);
                stream.append_available(buffer, size)?;
                continue;
            }
        };
        match detect_dialect(prefix, request)? {
            Decision::NeedMore if !prefix.is_final => {}
            decision => return Ok(decision),
        }
    }
}

/// Only a document may have a line longer than the limit, such as the one at `offset`.
fn detect_with_long_line(
    buffer: &[u8],
    offset: usize,
    line_number: u64,
    request: &Request,
) -> Result<Decision, ReadError> {
    let prefix = Prefix { bytes: &buffer[..offset.max(READ_SIZE)], is_eof: false, is_final: true };
    match (detect_dialect(prefix, request), request.options.container, trim(buffer).first()) {
        (result @ (Ok(Decision::Document(_)) | Err(ReadError::UnsupportedFormat(_))), ..) => result,
        (_, None, Some(b'{' | b'[')) => Ok(Decision::Document(Container::Json)),
        _ if is_binary(buffer) => Err(ReadError::Binary),
        _ => Err(ReadError::LongLine(line_number)),
    }
}

fn read_document(
    container: Container,
    stream: &mut ByteStream,
    buffer: &mut Vec<u8>,
    request: &Request,
) -> Result<Decision, ReadError> {
    let mut length = 2 * MAX_PREFIX_LENGTH;
    loop {
        while buffer.len() <= length && !stream.is_eof {
            // Small reads first, so that a small document does not cost a large buffer.
            let size = buffer.len().max(READ_SIZE).min(length + 1 - buffer.len());
            stream.append_exact(buffer, size)?;
        }
        let is_eof = buffer.len() <= length;
        let prefix =
            Prefix { bytes: &buffer[..buffer.len().min(length)], is_eof, is_final: is_eof };
        match detect_document(container, prefix, request)? {
            Decision::NeedMore if length > MAX_VALUE_LENGTH => {
                return Err(ReadError::LargeDocument);
            }
            Decision::NeedMore if !is_eof => {
                length = (4 * length).min(MAX_VALUE_LENGTH + MAX_PREFIX_LENGTH)
            }
            decision => return Ok(decision),
        }
    }
}
