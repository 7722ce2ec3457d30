//! The bytes of a source, decompressed and in an ASCII-compatible encoding.

use std::io::{self, Cursor, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use quick_xml::events::Event;

use super::compression::Compression;
use super::input::{Source, SourceKind};
use super::shared::{SharedBytes, SharedReader};

/// Enough bytes for the magic number of every codec, and fewer than the shortest record has.
const MAGIC_LENGTH: u64 = 6;
const MAX_XML_DECLARATION: u64 = 200;

enum Input {
    /// The stored bytes need no decoding.
    Plain(SharedReader),
    Decoded(Box<dyn Read + Send>),
}

pub(crate) struct ByteStream {
    input: Input,
    pub(crate) compression: Option<Compression>,
    /// Whether a read may block for a person or another program.
    pub(crate) may_block: bool,
    pub(crate) is_eof: bool,
    /// An error that is reported once the bytes before it have been used.
    error: Option<io::Error>,
}

impl ByteStream {
    pub(crate) fn open(source: Source) -> io::Result<ByteStream> {
        let (reader, plain, may_block): (Box<dyn Read + Send>, _, _) = match source.kind {
            SourceKind::Shared(bytes, offset) => {
                (Box::new(bytes.read_from(offset)), Some(bytes.read_from(offset)), false)
            }
            SourceKind::Sequential(reader, may_block) => (reader, None, may_block),
        };
        let (mut magic, mut reader) = peek(reader, MAGIC_LENGTH)?;
        let compression = Compression::from_magic(&magic);
        if let Some(codec) = compression {
            let decoded =
                codec.create_decoder(reader).and_then(|reader| peek(reader, MAGIC_LENGTH));
            (magic, reader) = decoded.map_err(|error| add_error_context(compression, error))?;
        }
        let mut encoding = None;
        if magic.starts_with(b"<?xml") {
            (magic, reader) = peek(reader, MAX_XML_DECLARATION)?;
            if let Ok(Event::Decl(declaration)) =
                quick_xml::Reader::from_reader(&magic[..]).read_event()
            {
                encoding = declaration.encoder().map(Encoding::output_encoding);
            }
        }
        let input = match (plain, compression, encoding, Encoding::for_bom(&magic)) {
            (Some(plain), None, None, None) => Input::Plain(plain),
            (Some(plain), None, None, Some((bom, length))) if bom == encoding_rs::UTF_8 => {
                Input::Plain(SharedReader { offset: plain.offset + length as u64, ..plain })
            }
            _ => Input::Decoded(Box::new(
                DecodeReaderBytesBuilder::new()
                    .encoding(encoding)
                    .utf8_passthru(true)
                    .strip_bom(true)
                    .build(reader),
            )),
        };
        Ok(ByteStream { input, compression, may_block, is_eof: false, error: None })
    }

    /// Whether the next read would only report an error.
    pub(crate) fn has_failed(&self) -> bool {
        self.error.is_some()
    }

    /// The stored bytes and the offset of the next read, if any thread could read on from there.
    pub(crate) fn get_shared(&self) -> Option<(&SharedBytes, u64)> {
        match &self.input {
            Input::Plain(reader) if !self.is_eof && !self.has_failed() => {
                Some((&reader.bytes, reader.offset))
            }
            _ => None,
        }
    }

    /// Continues at `offset` of the bytes that `get_shared` returns.
    pub(crate) fn seek(&mut self, offset: u64) {
        if let Input::Plain(reader) = &mut self.input {
            reader.offset = offset;
        }
    }

    /// Appends up to `size` bytes to `buffer`. If it may block, it appends only what has arrived.
    pub(crate) fn append_available(&mut self, buffer: &mut Vec<u8>, size: usize) -> io::Result<()> {
        self.append(buffer, size, self.may_block)
    }

    /// Appends `size` bytes to `buffer`, or all that remain.
    pub(crate) fn append_exact(&mut self, buffer: &mut Vec<u8>, size: usize) -> io::Result<()> {
        // Exact growth keeps a rejected document from taking twice its limit.
        buffer.reserve_exact(size);
        self.append(buffer, size, false)
    }

    fn append(&mut self, buffer: &mut Vec<u8>, size: usize, reads_once: bool) -> io::Result<()> {
        if let Some(error) = self.error.take() {
            return Err(add_error_context(self.compression, error));
        }
        let reader: &mut dyn Read = match &mut self.input {
            Input::Plain(reader) => reader,
            Input::Decoded(reader) => reader,
        };
        let (start, mut end) = (buffer.len(), buffer.len());
        buffer.resize(start + size, 0);
        while end < buffer.len()
            && !self.is_eof
            && self.error.is_none()
            && !(reads_once && end > start)
        {
            match reader.read(&mut buffer[end..]) {
                Ok(0) => self.is_eof = true,
                Ok(length) => end += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => self.error = Some(error),
            }
        }
        buffer.truncate(end);
        Ok(())
    }
}

/// The first `length` bytes of `reader`, and a reader that still has them.
fn peek(
    mut reader: Box<dyn Read + Send>,
    length: u64,
) -> io::Result<(Vec<u8>, Box<dyn Read + Send>)> {
    let mut start = Vec::new();
    reader.by_ref().take(length).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(reader))))
}

fn add_error_context(compression: Option<Compression>, error: io::Error) -> io::Error {
    match compression {
        Some(codec) => io::Error::new(
            error.kind(),
            format!("the {codec} data is truncated or corrupt: {error}"),
        ),
        None => error,
    }
}
