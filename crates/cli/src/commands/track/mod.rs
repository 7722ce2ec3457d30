mod answer;
mod race;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, Subcommand, ValueEnum};
use ninefold_bench::{Style, Suite, diff, history_page};
use ninefold_core::Backend;

use crate::args::{percent, report_format};
use crate::exit::Exit;
use crate::measuring::{Spinner, check_page_name, current_commit, load_results, verdict_on};
use crate::output::Destination;
use crate::signals::stop_programs_on_signal;

/// Record performance, and fail a build on a regression
#[derive(Subcommand)]
#[command(
    after_help = "Example:\n  ninefold track record -o head.json && ninefold track diff base.json head.json"
)]
pub enum Track {
    /// Run a suite, and write a result file
    #[command(after_help = format!("Example:\n  ninefold track record --suite suite.toml -o head.json\n\n{}", Suite::DEFAULT))]
    Record {
        /// A TOML file that names solvers, sets, modes, budgets and thresholds [default: built in]
        #[arg(long, value_name = "FILE")]
        suite: Option<PathBuf>,

        /// The commit to record [default: git's HEAD]
        #[arg(long, value_name = "ID")]
        commit: Option<String>,

        /// The result file [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },

    /// Fail if answers or search counters got worse
    ///
    /// These are the same on every machine. Times are shown, and never gated on.
    #[command(after_help = "Example:\n  ninefold track diff base.json head.json")]
    Diff {
        /// The older result file
        base: PathBuf,

        /// The newer one
        head: PathBuf,

        /// Percent by which a counter's total may grow [default: from BASE's suite, else 0]
        #[arg(long, value_name = "PERCENT", value_parser = percent)]
        threshold: Option<f64>,

        #[command(flatten)]
        summary: Summary,
    },

    Race(race::Race),

    /// Show what changed, and at which commit, over the result files in a folder
    #[command(after_help = "Example:\n  ninefold track history results --report history.html")]
    History {
        /// A folder of result files, ending in .json
        folder: PathBuf,

        /// The page to write
        #[arg(long, value_name = "FILE.html")]
        report: PathBuf,
    },

    /// Convert a result file for another tool
    #[command(after_help = "Example:\n  ninefold track export head.json --to bencher")]
    Export {
        /// A result file
        results: PathBuf,

        /// The tool that is to read it
        #[arg(long)]
        to: Target,

        /// The file to write [default: standard output]
        #[arg(short, long, value_name = "FILE")]
        output: Option<PathBuf>,
    },

    Answer(answer::AnswerAsProgram),
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Target {
    /// For its tool customSmallerIsBetter
    GithubActionBenchmark,
    /// Bencher Metric Format, version 0
    Bencher,
    /// Bencher Metric Format, version 1
    BencherV1,
    /// For a pull request or $GITHUB_STEP_SUMMARY
    Markdown,
}

#[derive(Args)]
pub struct Summary {
    /// markdown suits a pull request or $GITHUB_STEP_SUMMARY [default: by -o's ending, else text]
    #[arg(long)]
    format: Option<SummaryFormat>,

    /// Write the summary to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum SummaryFormat {
    #[default]
    Text,
    #[value(alias = "md")]
    Markdown,
}

impl Summary {
    fn style(&self) -> Result<Style> {
        Ok(match report_format(self.format, self.output.as_deref())? {
            SummaryFormat::Text => Style::Text,
            SummaryFormat::Markdown => Style::Markdown,
        })
    }
}

impl Track {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        match self {
            Track::Record { suite, commit, output } => {
                let (suite, inputs) = load_suite(suite.as_deref())?;
                let destination = Destination::open(output.as_deref(), &inputs)?;
                if !suite.programs()?.is_empty() {
                    stop_programs_on_signal()?;
                }
                let mut results = {
                    let spinner = Spinner::new();
                    suite.record(backend, |doing| spinner.show(doing))?
                };
                results.commit = commit.or_else(current_commit);
                destination.complete_with(&results.to_json())?;
                Ok(verdict_on(&results))
            }
            Track::Diff { base, head, threshold, summary } => {
                let diff = diff(&load_results(&base)?, &load_results(&head)?, threshold)?;
                Destination::open(summary.output.as_deref(), &[base, head])?
                    .complete_with(&diff.render(summary.style()?))?;
                Ok(Exit::failure_if(diff.has_regressed()))
            }
            Track::History { folder, report } => {
                check_page_name(&report)?;
                let entries =
                    fs::read_dir(&folder).with_context(|| folder.display().to_string())?;
                let mut paths =
                    entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
                paths.retain(|path| path.extension().is_some_and(|ending| ending == "json"));
                paths.sort();
                ensure!(
                    !paths.is_empty(),
                    "{} has no result files, which end in .json",
                    folder.display()
                );
                let all =
                    paths.iter().map(|path| load_results(path)).collect::<Result<Vec<_>>>()?;
                Destination::open(Some(&report), &paths)?.complete_with(&history_page(&all))?;
                Ok(Exit::Success)
            }
            Track::Export { results: path, to, output } => {
                let results = load_results(&path)?;
                Destination::open(output.as_deref(), &[path])?.complete_with(&match to {
                    Target::GithubActionBenchmark => results.to_github_action_benchmark(),
                    Target::Bencher => results.to_bencher(false),
                    Target::BencherV1 => results.to_bencher(true),
                    Target::Markdown => results.to_tables(Style::Markdown, None)?,
                })?;
                Ok(verdict_on(&results))
            }
            Track::Race(command) => command.run(),
            Track::Answer(command) => command.run(backend),
        }
    }
}

/// A suite, and the files that make it up.
fn load_suite(path: Option<&Path>) -> Result<(Suite, Vec<PathBuf>)> {
    let Some(path) = path else {
        return Ok((Suite::parse(Suite::DEFAULT, Path::new(""))?, Vec::new()));
    };
    let load = || {
        anyhow::Ok(Suite::parse(
            &String::from_utf8_lossy(&fs::read(path)?),
            path.parent().unwrap_or(path),
        )?)
    };
    let suite = load().with_context(|| path.display().to_string())?;
    let programs = suite.programs()?.into_iter().flat_map(|program| program.files());
    let files = suite.set_files().chain(programs).chain([path.into()]).collect();
    Ok((suite, files))
}
