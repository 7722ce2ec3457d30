//! The four codecs, each through its own library.
//!
//! `niffler` wraps the same four, but reads only the first stream of a concatenated `.xz` file.

use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::bufread::GzDecoder;
use strum::{Display, VariantArray};

/// The largest window that `zstd --long` writes, as a power of two.
const MAX_ZSTD_WINDOW_LOG: u32 = if usize::BITS > 32 { 31 } else { 30 };

/// A compression format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[allow(missing_docs, reason = "the names are well known")]
pub enum Compression {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
}

impl Compression {
    /// The compression that a file extension such as `gz` names.
    pub fn from_extension(extension: &str) -> Option<Compression> {
        match extension {
            "gz" => Some(Compression::Gzip),
            "zst" | "zstd" => Some(Compression::Zstd),
            "xz" => Some(Compression::Xz),
            "bz2" => Some(Compression::Bzip2),
            _ => None,
        }
    }

    /// The compression of data that starts with `magic`.
    pub(super) fn from_magic(magic: &[u8]) -> Option<Compression> {
        match magic {
            [0x1f, 0x8b, ..] => Some(Compression::Gzip),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => {
                Some(Compression::Zstd)
            }
            [0xfd, b'7', b'z', b'X', b'Z', ..] => Some(Compression::Xz),
            [b'B', b'Z', b'h', b'1'..=b'9', ..] => Some(Compression::Bzip2),
            _ => None,
        }
    }

    pub(super) fn create_decoder(
        self,
        input: Box<dyn Read + Send>,
    ) -> io::Result<Box<dyn Read + Send>> {
        Ok(match self {
            Compression::Gzip => Box::new(GzipMembers(Some(GzDecoder::new(
                BufReader::with_capacity(1 << 15, input),
            )))),
            Compression::Zstd => {
                let mut decoder = zstd::Decoder::new(input)?;
                decoder.window_log_max(MAX_ZSTD_WINDOW_LOG)?;
                Box::new(decoder)
            }
            Compression::Xz => Box::new(liblzma::read::XzDecoder::new_multi_decoder(input)),
            Compression::Bzip2 => Box::new(bzip2::read::MultiBzDecoder::new(input)),
        })
    }

    /// Compresses `block` as one complete stream. Every codec allows streams to be concatenated.
    ///
    /// The levels are low, because digits gain little from higher ones.
    pub(crate) fn compress(self, block: &[u8]) -> io::Result<Vec<u8>> {
        let output = Vec::with_capacity(block.len() / 2);
        match self {
            Compression::Gzip => {
                let mut encoder =
                    flate2::write::GzEncoder::new(output, flate2::Compression::new(2));
                encoder.write_all(block).and_then(|()| encoder.finish())
            }
            Compression::Zstd => {
                let mut compressor = zstd::bulk::Compressor::new(1)?;
                compressor.include_checksum(true).and_then(|()| compressor.compress(block))
            }
            Compression::Xz => liblzma::encode_all(block, 0),
            Compression::Bzip2 => {
                let mut encoder = bzip2::write::BzEncoder::new(output, bzip2::Compression::fast());
                encoder.write_all(block).and_then(|()| encoder.finish())
            }
        }
    }
}

/// Concatenated gzip members. Unlike `MultiGzDecoder`, it skips zero padding, as `gzip` does.
struct GzipMembers<R>(Option<GzDecoder<R>>);

impl<R: BufRead> Read for GzipMembers<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while let Some(member) = &mut self.0 {
            let length = member.read(buffer)?;
            if length > 0 || buffer.is_empty() {
                return Ok(length);
            }
            let rest = member.get_mut().fill_buf()?;
            match rest.iter().take_while(|&&byte| byte == 0).count() {
                _ if rest.is_empty() => self.0 = None,
                0 => self.0 = self.0.take().map(|member| GzDecoder::new(member.into_inner())),
                padding => member.get_mut().consume(padding),
            }
        }
        Ok(0)
    }
}
