//! A range of an input that is reserved for one thread, which reads it by itself.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};

use super::Reader;
use crate::batch::chunk::{Body, Chunk};
use crate::dialect::Syntax;
use crate::error::ReadError;
use crate::source::SharedBytes;
use crate::split::lines::{count_line_endings, find_boundary};

/// The number of bytes at the end of a claim that are searched for a line ending.
const PROBE_SIZE: u64 = 4096;

/// A chunk that may still be in its file. From [`Reader::next_claim`].
#[must_use = "the claims after it wait for it to be read"]
pub struct Claim {
    chunk: Chunk,
    reservation: Option<Reservation>,
}

struct Reservation {
    bytes: SharedBytes,
    /// Whole lines, which are whole records unless a quoted field spans several.
    range: Range<u64>,
    from_previous: Receiver<FilePosition>,
    to_next: SyncSender<FilePosition>,
}

/// The start of a record.
#[derive(Clone, Copy)]
struct FilePosition {
    offset: u64,
    line_number: u64,
}

/// The end of the reserved ranges.
pub(super) struct ClaimChain {
    offset: u64,
    /// It arrives once the last claim has been read.
    position: Receiver<FilePosition>,
}

fn receive_position(receiver: &Receiver<FilePosition>) -> io::Result<FilePosition> {
    receiver.recv().map_err(|_| io::Error::other("an earlier part of it was not read"))
}

/// Replaces `text` by the `range` of `bytes`.
fn read_range(bytes: &SharedBytes, range: Range<u64>, text: &mut Vec<u8>) -> io::Result<()> {
    text.resize((range.end - range.start) as usize, 0);
    bytes.read_from(range.start).read_exact(text)
}

impl Reader {
    /// As [`next_chunk`](Self::next_chunk), for threads that share a reader. Most of a regular file
    /// is left for [`Claim::read`], which needs no reader. A thread must read its claim before it
    /// asks for another.
    pub fn next_claim(&mut self, size: usize, buffer: Vec<u8>) -> Result<Option<Claim>, ReadError> {
        let reservation = self.reserve_range(self.limit_size(size) as u64);
        let chunk = match reservation {
            Some(_) => Some(self.create_chunk(Body::Text(buffer))),
            None => self.next_chunk(size, buffer)?,
        };
        Ok(chunk.map(|chunk| Claim { chunk, reservation }))
    }

    /// Reserves about `size` bytes, if their last lines show where a chunk can end.
    fn reserve_range(&mut self, size: u64) -> Option<Reservation> {
        let has_lines = matches!(
            self.plan.dialect.syntax,
            Syntax::Lines | Syntax::Table(_) | Syntax::JsonLines
        );
        let (bytes, offset) = self.input.get_shared().filter(|_| has_lines && !self.is_done)?;
        let start = self.claims.as_ref().map_or(offset, |claims| claims.offset);
        let (probe_start, mut probe) = (start + size.saturating_sub(PROBE_SIZE), Vec::new());
        read_range(bytes, probe_start..start + size, &mut probe).ok()?;
        probe.truncate(find_boundary(&probe, probe.len(), false));
        // The first line of the probe may be incomplete. A CR at its end would need the next byte.
        if count_line_endings(&probe) < 2
            || probe.ends_with(b"\r")
            || !self.is_independent(&probe, false)
        {
            return None;
        }
        let ((to_next, position), end) = (sync_channel(1), probe_start + probe.len() as u64);
        let from_previous = match self.claims.replace(ClaimChain { offset: end, position }) {
            Some(previous) => previous.position,
            None => {
                let (sender, receiver) = sync_channel(1);
                let _ = sender.send(FilePosition { offset: start, line_number: self.line_number });
                receiver
            }
        };
        self.has_records = true;
        Some(Reservation { bytes: bytes.clone(), range: start..end, from_previous, to_next })
    }

    /// Continues from the end of the claims, once they have all been read.
    pub(super) fn resume_after_claims(&mut self) -> io::Result<()> {
        if let Some(claims) = self.claims.take() {
            let FilePosition { offset, line_number } = receive_position(&claims.position)?;
            self.line_number = line_number;
            self.input.seek(offset);
        }
        Ok(())
    }
}

impl Claim {
    /// Reads the chunk, and then waits for the previous claim, which gives its first line number.
    pub fn read(self) -> Result<Chunk, ReadError> {
        let Claim { mut chunk, reservation } = self;
        let (Some(reservation), Body::Text(text)) = (reservation, &mut chunk.body) else {
            return Ok(chunk);
        };
        let Reservation { bytes, range, from_previous, to_next } = reservation;
        let mut read_from = |start| {
            read_range(&bytes, start..range.end, text)?;
            text.truncate(chunk.plan.dialect.find_boundary(text, text.len(), false));
            io::Result::Ok(count_line_endings(text))
        };
        let mut line_count = read_from(range.start)?;
        let start = receive_position(&from_previous)?;
        if start.offset != range.start {
            // The previous claim ended within a record, and has left that record out.
            line_count = read_from(start.offset)?;
        }
        let offset = start.offset + text.len() as u64;
        let _ = to_next.send(FilePosition { offset, line_number: start.line_number + line_count });
        chunk.first_line = start.line_number;
        chunk.conservation.line_count += line_count;
        Ok(chunk)
    }
}
