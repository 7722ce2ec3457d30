//! What `compare` and `track` share.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use ninefold_bench::Results;

use crate::args::implies_format;
use crate::exit::{Exit, say};

/// Shows what is being measured, on a terminal. It has no thread, which could disturb the timing.
pub struct Spinner(ProgressBar);

impl Spinner {
    pub fn new() -> Spinner {
        Spinner(ProgressBar::new_spinner())
    }

    pub fn show(&self, doing: &str) {
        self.0.set_message(doing.replace(char::is_control, " "));
    }
}

impl Drop for Spinner {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

pub fn load_results(path: &Path) -> Result<Results> {
    let load = || anyhow::Ok(Results::from_json(&String::from_utf8_lossy(&fs::read(path)?))?);
    load().with_context(|| path.display().to_string())
}

/// A file's ending, in lower case.
pub fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Refuses to put HTML under a name that promises another format.
pub fn check_page_name(path: &Path) -> Result<()> {
    let ending = ending(path);
    ensure!(
        ["html", "htm"].contains(&&*ending) || !implies_format(path),
        "--report cannot write a .{ending} file here; --help lists what it can"
    );
    Ok(())
}

/// Git's HEAD in the working folder, if that is in a repository.
pub fn current_commit() -> Option<String> {
    let git = Command::new("git").args(["rev-parse", "HEAD"]).output().ok()?;
    git.status.success().then(|| String::from_utf8_lossy(&git.stdout).trim().into())
}

/// Names each solver that has no figures, and fails if one was wrong or broke down.
pub fn verdict_on(results: &Results) -> Exit {
    for run in results.runs() {
        if let Some(problem) = &run.problem {
            say(format_args!("{} {problem}", run.title()));
        }
    }
    Exit::failure_if(!results.faults().is_empty())
}
