//! Compression in independent blocks of a fixed size, on whichever threads have time.
//!
//! The block boundaries depend only on the bytes, so the output is the same for every thread count.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::mpsc::{Receiver, SyncSender, sync_channel};
use std::sync::{Arc, Mutex, PoisonError};

use crate::source::Compression;

/// The number of uncompressed bytes in a block.
const BLOCK_SIZE: usize = 1 << 19;
/// The number of unwritten blocks at which the writer stops to compress or to wait.
const MAX_PENDING_BLOCKS: usize = 64;

type Job = (Compression, Vec<u8>, SyncSender<io::Result<Vec<u8>>>);

/// The blocks of a [`Sink`](crate::Sink) that wait to be compressed.
#[derive(Clone, Default)]
pub struct BlockQueue(Arc<Mutex<VecDeque<Job>>>);

impl BlockQueue {
    /// Compresses blocks on this thread until none is waiting. Worker threads call it between tasks.
    pub fn compress_pending(&self) {
        while self.compress_next() {}
    }

    fn compress_next(&self) -> bool {
        let job = self.0.lock().unwrap_or_else(PoisonError::into_inner).pop_front();
        job.map(|(codec, block, result)| result.send(codec.compress(&block))).is_some()
    }
}

/// A writer that compresses, or that passes its bytes on unchanged.
pub(super) struct BlockWriter<W> {
    output: W,
    compression: Option<Compression>,
    pub(super) queue: BlockQueue,
    block: Vec<u8>,
    pending: VecDeque<Receiver<io::Result<Vec<u8>>>>,
    has_blocks: bool,
}

impl<W: Write> BlockWriter<W> {
    pub(super) fn new(output: W, compression: Option<Compression>) -> BlockWriter<W> {
        let (queue, pending) = (BlockQueue::default(), VecDeque::new());
        BlockWriter { output, compression, queue, block: Vec::new(), pending, has_blocks: false }
    }

    fn submit_block(&mut self, codec: Compression) {
        let (sender, receiver) = sync_channel(1);
        let block = std::mem::replace(&mut self.block, Vec::with_capacity(BLOCK_SIZE));
        self.queue
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push_back((codec, block, sender));
        self.pending.push_back(receiver);
        self.has_blocks = true;
    }

    /// Writes the compressed blocks that are next in order, until at most `max_pending` remain.
    fn write_blocks(&mut self, max_pending: usize) -> io::Result<()> {
        while let Some(next) = self.pending.front() {
            let block = match next.try_recv() {
                Ok(block) => block,
                Err(_) if self.pending.len() <= max_pending => break,
                Err(_) if self.queue.compress_next() => continue,
                Err(_) => next.recv().map_err(io::Error::other)?,
            };
            self.pending.pop_front();
            self.output.write_all(&block?)?;
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> io::Result<W> {
        if let Some(codec) = self.compression.filter(|_| !self.block.is_empty() || !self.has_blocks)
        {
            self.submit_block(codec);
        }
        self.write_blocks(0).map(|()| self.output)
    }
}

impl<W: Write> Write for BlockWriter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(codec) = self.compression else { return self.output.write(bytes) };
        let length = bytes.len().min(BLOCK_SIZE - self.block.len());
        self.block.extend_from_slice(&bytes[..length]);
        if self.block.len() == BLOCK_SIZE {
            self.submit_block(codec);
            self.write_blocks(MAX_PENDING_BLOCKS)?;
        }
        Ok(length)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
