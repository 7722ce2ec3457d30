//! The last step of writing: what a format needs around its rows, and compression.

use std::fs::File;
use std::io::{self, BufReader, Seek, Write};

use npyz::WriterBuilder;

use super::blocks::{BlockQueue, BlockWriter};
use super::format::Format;
use crate::source::Compression;

/// Takes the bytes of a run's rows, in order.
pub struct Sink<W: Write> {
    output: BlockWriter<W>,
    format: Format,
    is_empty: bool,
    /// The boards of an array, which wait until their number is known for its header.
    spool: Option<File>,
    side: u64,
}

impl<W: Write> Sink<W> {
    /// A sink for rows in this `format`. Only an array needs the `side` of its boards.
    pub fn new(
        output: W,
        format: Format,
        compression: Option<Compression>,
        side: usize,
    ) -> io::Result<Sink<W>> {
        let spool = (format == Format::Npy).then(tempfile::tempfile).transpose()?;
        Ok(Sink {
            output: BlockWriter::new(output, compression),
            format,
            is_empty: true,
            spool,
            side: side as u64,
        })
    }

    /// The queue through which other threads can compress its output.
    pub fn block_queue(&self) -> BlockQueue {
        self.output.queue.clone()
    }

    /// Writes a header or some whole rows.
    pub fn write(&mut self, rows: &[u8]) -> io::Result<()> {
        let is_first = !rows.is_empty() && std::mem::take(&mut self.is_empty);
        match &mut self.spool {
            Some(file) => file.write_all(rows),
            None if is_first && self.format == Format::Json => {
                self.output.write_all(&[b"[", &rows[1..]].concat())
            }
            None => self.output.write_all(rows),
        }
    }

    /// Ends the output, and returns the writer.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format == Format::Json {
            self.output.write_all(if self.is_empty { b"[]\n" } else { b"\n]\n" })?;
        }
        if let Some(mut boards) = self.spool {
            let shape = [boards.stream_position()? / self.side.pow(2), self.side, self.side];
            boards.rewind()?;
            // npyz writes only the header, since it would take the boards one byte at a time.
            let mut header = Vec::new();
            let options = npyz::WriteOptions::<u8>::new().default_dtype().shape(&shape);
            drop(options.writer(&mut header).begin_nd()?);
            self.output.write_all(&header)?;
            io::copy(&mut BufReader::with_capacity(1 << 18, boards), &mut self.output)?;
        }
        self.output.finish()
    }
}
