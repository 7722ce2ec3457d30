//! The bytes that have been read from a stream, and are not yet in a chunk.

use crate::dialect::{Dialect, Syntax};
use crate::error::ReadError;
use crate::fields::Framer;
use crate::source::{ByteStream, SharedBytes};
use crate::split::MAX_LINE_LENGTH;
use crate::split::lines::starts_with_long_line;
use crate::split::npy::ArrayLayout;

const MIN_READ_SIZE: usize = 4096;
const MIN_DOCUMENT_READ_SIZE: usize = 256 << 10;

pub(super) struct InputBuffer {
    stream: ByteStream,
    bytes: Vec<u8>,
    /// The number of `bytes` that have been consumed.
    start: usize,
    /// For an array, the number of bytes of its elements that are not yet in a chunk.
    remaining_size: Option<u64>,
    /// For a document, whether its last piece has been framed, and whether that ends a line.
    is_framed: bool,
    pub(super) ends_with_line_ending: bool,
}

impl InputBuffer {
    /// Continues `stream`, of which `bytes` have been read and the first `start` consumed.
    pub(super) fn new(stream: ByteStream, bytes: Vec<u8>, start: usize) -> InputBuffer {
        let ends_with_line_ending = matches!(bytes.last(), Some(b'\n' | b'\r'));
        InputBuffer {
            stream,
            bytes,
            start,
            remaining_size: None,
            is_framed: false,
            ends_with_line_ending,
        }
    }

    /// The stored bytes and the offset of the next record, if any thread could read on from there.
    pub(super) fn get_shared(&self) -> Option<(&SharedBytes, u64)> {
        let (bytes, offset) = self.stream.get_shared()?;
        Some((bytes, offset - (self.bytes.len() - self.start) as u64))
    }

    /// Continues at `offset` of the bytes that `get_shared` returns.
    pub(super) fn seek(&mut self, offset: u64) {
        self.bytes.clear();
        self.start = 0;
        self.stream.seek(offset);
    }

    /// Prepares to read the elements of an array. In Fortran order, each board is spread over the
    /// whole file, so all of it is read and reordered.
    pub(super) fn prepare_array(&mut self, layout: &ArrayLayout) -> Result<(), ReadError> {
        self.remaining_size = Some(layout.data_size);
        if layout.is_fortran_order {
            let end = self.start + layout.data_size as usize;
            while self.bytes.len() < end && !self.stream.is_eof {
                let size = self.bytes.len().min(end - self.bytes.len());
                self.stream.append_exact(&mut self.bytes, size)?;
            }
            let data = self.bytes.get_mut(self.start..end).ok_or_else(report_truncated_array)?;
            data.copy_from_slice(&layout.to_c_order(data));
        }
        Ok(())
    }

    /// Replaces `text` by about `size` bytes of whole records, and returns whether they are the last.
    pub(super) fn fill(
        &mut self,
        text: &mut Vec<u8>,
        size: usize,
        dialect: &Dialect,
        line_number: u64,
    ) -> Result<bool, ReadError> {
        let is_array = matches!(dialect.syntax, Syntax::Npy(..));
        let find_boundary = |bytes: &[u8], is_eof, remaining_size: Option<u64>| {
            if !is_array && starts_with_long_line(bytes) {
                return Err(ReadError::LongLine(line_number));
            }
            let length =
                remaining_size.map_or(bytes.len(), |size| size.min(bytes.len() as u64) as usize);
            match dialect.find_boundary(&bytes[..length], size, is_eof) {
                0 if remaining_size == Some(0) && !bytes.is_empty() => {
                    Err(ReadError::Array("has more data after it; save one array to a file".into()))
                }
                0 if is_eof && remaining_size.is_some_and(|size| size > 0) => {
                    Err(report_truncated_array())
                }
                boundary => Ok(boundary),
            }
        };
        text.clear();
        // The bytes that were read ahead are not moved while they hold more than one chunk.
        let ahead = &self.bytes[self.start..];
        let mut boundary = if ahead.len() > size {
            find_boundary(ahead, self.stream.is_eof, self.remaining_size)?
        } else {
            0
        };
        if boundary > 0 {
            text.extend_from_slice(&ahead[..boundary]);
            self.start += boundary;
        } else {
            text.extend_from_slice(ahead);
            loop {
                boundary = find_boundary(text, self.stream.is_eof, self.remaining_size)?;
                let should_read =
                    !self.stream.may_block && !self.stream.has_failed() && text.len() < size;
                if self.stream.is_eof || boundary > 0 && !should_read {
                    break;
                } else if text.len() > MAX_LINE_LENGTH {
                    // Each search for the end of a long record starts again, so the text must double.
                    self.stream.append_exact(text, text.len())?;
                } else {
                    let missing = size.saturating_sub(text.len());
                    self.stream.append_available(
                        text,
                        if missing > 0 { missing } else { text.len().max(MIN_READ_SIZE) },
                    )?;
                }
            }
            self.bytes.clear();
            self.bytes.extend(text.drain(boundary..));
            self.start = 0;
        }
        self.remaining_size = self.remaining_size.map(|size| size - boundary as u64);
        Ok(self.stream.is_eof
            && self.start == self.bytes.len()
            && self.remaining_size.is_none_or(|size| size == 0))
    }

    /// Whether all of a document has been framed.
    pub(super) fn is_consumed(&self) -> bool {
        self.is_framed
    }

    /// Reads at least `size` more bytes of a document, and frames the complete records among them.
    pub(super) fn frame_next(&mut self, framer: &mut Framer, size: usize) -> Result<(), ReadError> {
        self.bytes.drain(..std::mem::take(&mut self.start));
        if !self.stream.is_eof {
            // An incomplete value is parsed again, so the buffer grows in proportion to it.
            let size = size.max(MIN_DOCUMENT_READ_SIZE).max(self.bytes.len() / 2);
            self.stream.append_exact(&mut self.bytes, size)?;
        }
        self.ends_with_line_ending =
            self.bytes.last().map_or(self.ends_with_line_ending, |it| b"\r\n".contains(it));
        self.start = framer.frame(&self.bytes, self.stream.is_eof)?;
        self.is_framed = self.stream.is_eof;
        Ok(())
    }
}

fn report_truncated_array() -> ReadError {
    ReadError::Array("is truncated: it has fewer elements than its shape".into())
}
