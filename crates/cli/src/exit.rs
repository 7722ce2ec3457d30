//! How a run ends, and what it says on standard error.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::{self, ExitCode};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

/// From best to worst.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    #[default]
    Success = 0,
    /// The run was carried out, and some puzzle, answer or solver failed.
    Failure = 1,
    /// Wrong usage, or a failed read or write.
    Trouble = 2,
}

impl Exit {
    pub fn failure_if(has_failed: bool) -> Exit {
        if has_failed { Exit::Failure } else { Exit::Success }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> ExitCode {
        ExitCode::from(exit as u8)
    }
}

/// Prints a line on standard error. Unlike `eprintln!`, it survives a closed one.
pub fn say(message: impl std::fmt::Display) {
    let _ = io::stderr().write_all(escape_controls(&format!("{message}\n")).as_bytes());
}

/// Escapes each control character other than a line feed, so that a terminal shows it as text.
pub fn escape_controls(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() && character != '\n' {
            escaped.extend(character.escape_debug());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Unfinished output. The process may end on any thread, and then runs no destructors.
static FILES_TO_REMOVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// Makes a file that is removed if the process ends early.
pub fn with_file_to_remove(
    make: impl FnOnce() -> io::Result<NamedTempFile>,
) -> io::Result<NamedTempFile> {
    let mut files = FILES_TO_REMOVE.lock().unwrap_or_else(PoisonError::into_inner);
    make().inspect(|file| files.push(file.path().into()))
}

/// Removes those files. No other can be made, and no other thread can end the process, until the
/// guard is dropped.
pub fn remove_files() -> MutexGuard<'static, Vec<PathBuf>> {
    let files = FILES_TO_REMOVE.lock().unwrap_or_else(PoisonError::into_inner);
    files.iter().for_each(|file| drop(std::fs::remove_file(file)));
    files
}

/// Ends the process from any thread, since others may be waiting for input that never comes.
pub fn now(exit: Exit) -> ! {
    let _held_to_the_end = remove_files();
    process::exit(exit as i32)
}

/// The same, with a message.
pub fn with_error(error: &anyhow::Error) -> ! {
    let _held_to_the_end = remove_files();
    say(format_args!("ninefold: {error:#}"));
    process::exit(Exit::Trouble as i32)
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}

/// Makes a panic end the process, or the other threads would wait for its chunk for ever.
pub fn on_panic() {
    let report = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        let _held_to_the_end = remove_files();
        process::exit(101);
    }));
}
