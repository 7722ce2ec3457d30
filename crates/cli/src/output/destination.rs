//! Standard output or a file, checked against the files that the command reads.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use same_file::Handle;

use super::draft::Draft;
use crate::exit::is_closed_pipe;

pub struct Destination {
    pub name: String,
    kind: Kind,
    /// The regular file that is there now, if one is.
    existing: Option<Handle>,
}

enum Kind {
    Nowhere,
    Stdout(io::Stdout),
    /// A device or a pipe.
    Direct(File),
    Replacing(Draft),
}

impl Destination {
    /// Opens `path`, or standard output. It must not be one of `inputs`.
    pub fn open(path: Option<&Path>, inputs: &[PathBuf]) -> Result<Destination> {
        let path = path.unwrap_or(Path::new("-"));
        let is_stdout = path.as_os_str() == "-";
        let name = if is_stdout { "standard output".into() } else { path.display().to_string() };
        let existing = regular_file(path, Handle::stdout);
        if existing.is_some()
            && inputs.iter().any(|input| regular_file(input, Handle::stdin) == existing)
        {
            bail!("{name} is also an input; write to another file");
        }
        let kind = if is_stdout { Ok(Kind::Stdout(io::stdout())) } else { Kind::open(path) };
        let kind = kind.with_context(|| format!("cannot write to {name}"))?;
        Ok(Destination { kind, name, existing })
    }

    /// Opens one more output of a command, if `path` names one. It must not be one of `others`.
    pub fn open_beside(
        path: Option<&Path>,
        inputs: &[PathBuf],
        others: &[Option<&Destination>],
    ) -> Result<Option<Destination>> {
        let Some(path) = path else { return Ok(None) };
        let new = Destination::open(Some(path), inputs)?;
        if let Some(other) = others.iter().flatten().find(|other| other.is_same_file(&new)) {
            bail!("{} and {} are the same file; give each output its own", other.name, new.name);
        }
        Ok(Some(new))
    }

    fn is_same_file(&self, other: &Destination) -> bool {
        match (&self.kind, &other.kind) {
            (Kind::Replacing(first), Kind::Replacing(second)) if first.target == second.target => {
                true
            }
            _ => self.existing.is_some() && self.existing == other.existing,
        }
    }

    pub fn nowhere() -> Destination {
        Destination { name: String::new(), kind: Kind::Nowhere, existing: None }
    }

    pub fn is_terminal(&self) -> bool {
        matches!(&self.kind, Kind::Stdout(stdout) if stdout.is_terminal())
    }

    /// Whether nothing is seen of the output unless it is completed.
    pub fn is_all_or_nothing(&self) -> bool {
        matches!(self.kind, Kind::Replacing(_))
    }

    /// Puts the output in place.
    pub fn complete(self) -> Result<()> {
        match self.kind {
            Kind::Replacing(draft) => {
                draft.complete().with_context(|| format!("cannot write to {}", self.name))
            }
            _ => Ok(()),
        }
    }

    /// Writes all there is to write. If its reader has gone, the command still ends with its verdict.
    pub fn complete_with(mut self, text: &str) -> Result<()> {
        match self
            .write_all(text.as_bytes())
            .with_context(|| format!("cannot write to {}", self.name))
        {
            Err(error) if is_closed_pipe(&error) => Ok(()),
            written => written.and_then(|()| self.complete()),
        }
    }
}

/// Nothing is buffered, so that an answer is seen as soon as it is written.
impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.kind {
            Kind::Nowhere => Ok(()),
            Kind::Stdout(stdout) => stdout.write_all(bytes).and_then(|()| stdout.flush()),
            Kind::Direct(file) => file.write_all(bytes),
            Kind::Replacing(draft) => draft.file().write_all(bytes),
        }?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Writes `text` to standard output.
pub fn print(text: &str) -> Result<()> {
    Destination::open(None, &[])?.complete_with(text)
}

/// What tells the regular file at `path` from all others, where `-` is the `standard` stream.
/// Anything but a regular file may block when it is opened, and is left alone.
fn regular_file(path: &Path, standard: fn() -> io::Result<Handle>) -> Option<Handle> {
    let handle = if path.as_os_str() == "-" {
        standard()
    } else {
        path.is_file().then(|| Handle::from_path(path))?
    };
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|file| file.is_file()))
}

impl Kind {
    fn open(path: &Path) -> io::Result<Kind> {
        let last_component = path
            .as_os_str()
            .as_encoded_bytes()
            .rsplit(|&byte| std::path::is_separator(byte.into()))
            .next();
        if path.is_dir() || matches!(last_component, Some(b"" | b".")) {
            return Err(io::Error::other("this is a directory; give the name of a file"));
        }
        // Opening it also refuses a file that is write-protected.
        let existing =
            path.exists().then(|| File::options().append(true).open(path)).transpose()?;
        let old = existing.as_ref().map(File::metadata).transpose()?;
        // Links are followed one by one, since the last may point to a file that is not there yet.
        let mut target = std::path::absolute(path)?;
        for _ in 0..40 {
            let folder = target.parent().unwrap_or(&target).canonicalize()?;
            // `-o /dev/stdout >> log` names an open descriptor, and must add to the log.
            let is_descriptor = folder.starts_with("/proc") || folder.starts_with("/dev/fd");
            if let Some(file) =
                existing.as_ref().filter(|_| is_descriptor || !old.iter().all(|old| old.is_file()))
            {
                return Ok(Kind::Direct(file.try_clone()?));
            }
            match fs::read_link(&target) {
                Ok(link) => target = folder.join(link),
                Err(_) => {
                    return Draft::beside(folder.join(target.file_name().unwrap_or_default()), old)
                        .map(Kind::Replacing);
                }
            }
        }
        Err(io::Error::other("too many levels of symbolic links"))
    }
}
