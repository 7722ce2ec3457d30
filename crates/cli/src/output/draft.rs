//! A file that takes the place of another only once it is complete.
//!
//! `atomic-write-file` does this too, but always syncs to disk, which doubles the time of an easy run.

use std::fs::{File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile};

use crate::{exit, signals};

pub struct Draft {
    file: NamedTempFile,
    pub target: PathBuf,
}

impl Draft {
    /// A hidden file beside `target`, with the permissions of the file that is there, if one is.
    pub fn beside(target: PathBuf, old: Option<Metadata>) -> io::Result<Draft> {
        signals::clean_up_on_signal()?;
        let mut builder = Builder::new();
        // A new file gets what the umask leaves. A replacement is private until it has the old one's.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if old.is_some() {
            0o600
        } else {
            0o666
        }));
        let folder = target.parent().unwrap_or(Path::new("."));
        let file = exit::with_file_to_remove(|| builder.prefix(".ninefold-").tempfile_in(folder))?;
        if let Some(old) = old {
            keep_owner(file.as_file(), &old);
            file.as_file().set_permissions(old.permissions())?;
        }
        Ok(Draft { file, target })
    }

    pub fn file(&mut self) -> &mut File {
        self.file.as_file_mut()
    }

    pub fn complete(self) -> io::Result<()> {
        self.file.persist(self.target)?;
        Ok(())
    }
}

/// Only root may give a file away, and others may only choose among their own groups.
#[cfg(unix)]
fn keep_owner(file: &File, old: &Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &Metadata) {}
