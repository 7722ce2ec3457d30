//! Bytes that any thread can read at any offset.

use std::fs::File;
use std::io::{self, Read};
use std::sync::Arc;

/// A regular file with its size when it was opened, or bytes in memory.
#[derive(Clone, Debug)]
pub(crate) enum SharedBytes {
    File(Arc<File>, u64),
    Memory(Arc<[u8]>),
}

impl SharedBytes {
    /// Reads at `offset`. At the end of a file, it fails if the file's size has changed.
    fn read_at(&self, buffer: &mut [u8], offset: u64) -> io::Result<usize> {
        let (file, size) = match self {
            SharedBytes::File(file, size) => (&**file, *size),
            SharedBytes::Memory(bytes) => {
                return bytes.get(offset as usize..).unwrap_or_default().read(buffer);
            }
        };
        let length = cfg_select! {
            windows => std::os::windows::fs::FileExt::seek_read(file, buffer, offset),
            _ => std::os::unix::fs::FileExt::read_at(file, buffer, offset),
        }?;
        match if length == 0 { file.metadata()?.len() } else { size } {
            new_size if new_size == size => Ok(length),
            new_size => Err(io::Error::other(format!(
                "its size changed from {size} to {new_size} bytes while it was read"
            ))),
        }
    }

    /// A reader that starts at `offset`.
    pub(crate) fn read_from(&self, offset: u64) -> SharedReader {
        SharedReader { bytes: self.clone(), offset }
    }
}

/// Reads [`SharedBytes`] sequentially.
#[derive(Debug)]
pub(crate) struct SharedReader {
    pub(super) bytes: SharedBytes,
    pub(super) offset: u64,
}

impl Read for SharedReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read_at(buffer, self.offset)?;
        self.offset += length as u64;
        Ok(length)
    }
}
