use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use ninefold_bench::{Heat, Mode, Program, RaceSettings, Set, Verdict, race};

use super::{Summary, load_suite};
use crate::args::{Reading, by_name, duration, percent};
use crate::exit::Exit;
use crate::measuring::Spinner;
use crate::output::Destination;
use crate::signals::stop_programs_on_signal;

/// Fail if one program is slower than another
///
/// The two run in turns, with every answer checked, until the times show a verdict. Commands are as
/// for compare --external. It exits with 1 if head is slower, hangs, gives up on a puzzle that base
/// finishes, or is wrong. It exits with 2 if the time runs out with too little evidence.
#[derive(Args)]
#[command(after_help = "Examples:
  ninefold track race --base 'old/mine {limit}' --head './mine {limit}' puzzles.txt
  ninefold track race --base old/ninefold --head ninefold --suite suite.toml")]
pub struct Race {
    /// The old program
    #[arg(long, value_name = "COMMAND")]
    base: Program,

    /// The new one
    #[arg(long, value_name = "COMMAND")]
    head: Program,

    /// Puzzle files, or built-in sets
    #[arg(value_name = "FILE", default_value = "expert")]
    sets: Vec<String>,

    /// The commands are two ninefold binaries: race them over this suite, or the built-in one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sets", "mode"])]
    suite: Option<Option<PathBuf>>,

    /// Use only the first N puzzles of each set
    #[arg(long, value_name = "N", conflicts_with = "suite")]
    puzzles: Option<usize>,

    /// Stop at the first solution, or prove uniqueness [default: unique if base proves it, unless only base takes {limit}]
    #[arg(long, value_parser = by_name::<Mode>())]
    mode: Option<Mode>,

    /// A change of up to this many percent is no change [default: 5]
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    threshold: Option<f64>,

    /// The time for each comparison [default: 25s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time: Option<Duration>,

    /// Stop a program whose run takes longer than this [default: 30s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,

    /// The seed for which program goes first in each pair of runs [default: 0]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    summary: Summary,
}

impl Race {
    pub fn run(self) -> Result<Exit> {
        let (heats, defaults, mut inputs) = match &self.suite {
            Some(path) => {
                let (suite, inputs) = load_suite(path.as_deref())?;
                (suite.heats(&self.base, &self.head)?, suite.race_settings(), inputs)
            }
            None => {
                let heat = |name: &String| {
                    let set =
                        Set::load(name, Path::new(""), &self.reading.options(), self.puzzles)?;
                    Ok(Heat {
                        name: name.clone(),
                        base: self.base.clone(),
                        head: self.head.clone(),
                        set,
                        mode: self.mode,
                    })
                };
                (
                    self.sets.iter().map(heat).collect::<Result<_>>()?,
                    RaceSettings::default(),
                    self.sets.iter().map(PathBuf::from).collect(),
                )
            }
        };
        let settings = RaceSettings {
            threshold: self.threshold.unwrap_or(defaults.threshold),
            time: self.time.unwrap_or(defaults.time),
            timeout: self.timeout.unwrap_or(defaults.timeout),
            seed: self.seed.unwrap_or(defaults.seed),
        };
        inputs.extend([&self.base, &self.head].into_iter().flat_map(Program::files));
        let style = self.summary.style()?;
        stop_programs_on_signal()?;
        let destination = Destination::open(self.summary.output.as_deref(), &inputs)?;
        let race = {
            let spinner = Spinner::new();
            race(&heats, &settings, |doing| spinner.show(doing))?
        };
        destination.complete_with(&race.render(style))?;
        Ok(match race.verdict() {
            Verdict::TooLittleEvidence => Exit::Trouble,
            verdict => Exit::failure_if(!verdict.passes()),
        })
    }
}
