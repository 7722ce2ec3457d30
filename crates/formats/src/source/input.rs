//! An input that is open and unread.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use super::shared::SharedBytes;

/// An input that is open and unread.
pub struct Source {
    pub(crate) name: String,
    pub(super) kind: SourceKind,
}

pub(super) enum SourceKind {
    /// Bytes with random access, from this offset on.
    Shared(SharedBytes, u64),
    /// A reader that can be consumed once, and whether it may block for a person or a program.
    Sequential(Box<dyn Read + Send>, bool),
}

impl Source {
    /// Opens a file, or standard input for `-`.
    pub fn open(path: &Path) -> io::Result<Source> {
        let name = Source::name_of(path);
        let mut file = if path.as_os_str() == "-" {
            same_file::Handle::stdin()?.as_file().try_clone()?
        } else if path.is_dir() {
            return Err(io::Error::new(
                io::ErrorKind::IsADirectory,
                "this is a directory, not a file",
            ));
        } else {
            File::open(path)?
        };
        match (file.stream_position(), file.metadata()) {
            (Ok(offset), Ok(metadata)) if metadata.is_file() => {
                let bytes = SharedBytes::File(file.into(), metadata.len());
                Ok(Source { name, kind: SourceKind::Shared(bytes, offset) })
            }
            _ => Ok(Source::stream(&name, file)),
        }
    }

    /// The name that messages use for the input at `path`.
    pub fn name_of(path: &Path) -> String {
        if path.as_os_str() == "-" { "<stdin>".into() } else { path.display().to_string() }
    }

    /// Reads bytes in memory, in the same way as a regular file.
    pub fn bytes(name: &str, bytes: impl Into<Arc<[u8]>>) -> Source {
        Source { name: name.into(), kind: SourceKind::Shared(SharedBytes::Memory(bytes.into()), 0) }
    }

    /// Reads from a `reader` that never blocks for long.
    pub fn whole(name: &str, reader: impl Read + Send + 'static) -> Source {
        Source { name: name.into(), kind: SourceKind::Sequential(Box::new(reader), false) }
    }

    /// Reads from any `reader`, and never waits for more input while it has a whole record.
    pub fn stream(name: &str, reader: impl Read + Send + 'static) -> Source {
        Source { name: name.into(), kind: SourceKind::Sequential(Box::new(reader), true) }
    }

    /// Another source for the same bytes, if they can be read twice.
    pub(crate) fn try_clone(&self) -> Option<Source> {
        let SourceKind::Shared(bytes, offset) = &self.kind else { return None };
        Some(Source { name: self.name.clone(), kind: SourceKind::Shared(bytes.clone(), *offset) })
    }
}
