//! A suite: what to measure, as a TOML file. A suite that works with one release must work with
//! every later one, so keys may be added, with a default, and never changed or removed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::Duration;

use ninefold_core::{Backend, SolverName};
use ninefold_formats::ReadOptions;
use serde::Deserialize;

use super::race::{Heat, RaceSettings};
use crate::error::Error;
use crate::measure::{Entrant, Program, Settings, compare};
use crate::results::{Mode, Results};
use crate::sets::{Set, Shape};

/// Solvers, sets, modes, budgets and thresholds. `docs/track.md` lists the keys.
///
/// ```
/// use ninefold_bench::{Suite, diff};
/// use ninefold_core::Backend;
///
/// let suite = Suite::parse("solvers = ['dlx']\nsets = ['easy']\npuzzles = 10", ".".as_ref())?;
/// let base = suite.record(Backend::best(), |_| {})?;
/// let head = suite.record(Backend::best(), |_| {})?;
/// assert!(!diff(&base, &head, None)?.has_regressed());
/// # Ok::<(), ninefold_bench::Error>(())
/// ```
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suite {
    #[serde(default)]
    solvers: Vec<String>,
    #[serde(default)]
    external: BTreeMap<String, String>,
    sets: Vec<String>,
    /// For files whose boxes are not the usual ones for their size.
    #[serde(rename = "box")]
    box_shape: Option<String>,
    modes: Option<Vec<Mode>>,
    puzzles: Option<usize>,
    max_nodes: Option<u64>,
    /// In seconds.
    timeout: Option<f64>,
    rounds: Option<usize>,
    #[serde(default)]
    shuffles: usize,
    #[serde(default)]
    seed: u64,
    #[serde(default)]
    thresholds: Thresholds,
    /// What its paths and commands are relative to.
    #[serde(skip)]
    folder: PathBuf,
}

/// In percent.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct Thresholds {
    #[serde(default)]
    counters: f64,
    time: Option<f64>,
}

impl Suite {
    /// The text of the built-in suite.
    pub const DEFAULT: &str = include_str!("default.toml");

    /// Reads a suite whose paths are relative to `folder`.
    pub fn parse(text: &str, folder: &Path) -> Result<Suite, Error> {
        let suite = Suite { folder: folder.into(), ..toml::from_str(text)? };
        let numbers = [Some(suite.thresholds.counters), suite.thresholds.time, suite.timeout];
        if numbers.into_iter().flatten().any(|number| !(0.0..1e9).contains(&number)) {
            return Err(Error::Usage(
                "a threshold or a timeout is negative, or far too large".into(),
            ));
        }
        if suite.modes.as_ref().is_some_and(Vec::is_empty) {
            return Err(Error::Usage("there are no modes to measure".into()));
        }
        Ok(suite)
    }

    fn settings(&self, backend: Backend) -> Settings {
        let defaults = Settings::default();
        Settings {
            modes: self.modes.clone().unwrap_or(defaults.modes),
            max_nodes: self.max_nodes.unwrap_or(defaults.max_nodes),
            timeout: self.timeout.map_or(defaults.timeout, Duration::from_secs_f64),
            rounds: self.rounds,
            shuffles: self.shuffles,
            seed: self.seed,
            backend,
        }
    }

    fn solvers(&self) -> Result<Vec<SolverName>, Error> {
        let lists: Result<Vec<_>, _> =
            self.solvers.iter().map(|list| SolverName::list(list)).collect();
        Ok(lists?.concat())
    }

    fn sets(&self) -> Result<Vec<Set>, Error> {
        let mut options = ReadOptions::default();
        let box_shape = self.box_shape.as_deref().map(str::parse).transpose();
        options.board.box_shape =
            box_shape.map_err(|error| Error::Usage(format!("box: {error}")))?;
        self.sets.iter().map(|name| Set::load(name, &self.folder, &options, self.puzzles)).collect()
    }

    /// Its outside solvers.
    pub fn programs(&self) -> Result<Vec<Program>, Error> {
        let program = |command: &String| Ok(command.parse::<Program>()?.in_folder(&self.folder));
        self.external.values().map(program).collect()
    }

    /// Measures the suite.
    pub fn record(&self, backend: Backend, progress: impl FnMut(&str)) -> Result<Results, Error> {
        let mut entrants: Vec<Entrant> =
            self.solvers()?.into_iter().map(|name| Entrant::built_in(name, backend)).collect();
        for (name, program) in self.external.keys().zip(self.programs()?) {
            entrants.push(Entrant::program(name, program));
        }
        let mut results = compare(&mut entrants, &self.sets()?, &self.settings(backend), progress)?;
        results.settings.counter_threshold = self.thresholds.counters;
        Ok(results)
    }

    /// Where its sets are, if they are files.
    pub fn set_files(&self) -> impl Iterator<Item = PathBuf> {
        self.sets.iter().map(|name| self.folder.join(name))
    }

    /// How to race over it.
    pub fn race_settings(&self) -> RaceSettings {
        let settings = RaceSettings::default();
        RaceSettings {
            threshold: self.thresholds.time.unwrap_or(settings.threshold),
            timeout: self.timeout.map_or(settings.timeout, Duration::from_secs_f64),
            seed: self.seed,
            ..settings
        }
    }

    /// A heat between two `ninefold` binaries for each of the suite's built-in solvers, sets and modes,
    /// where the solver takes the set.
    pub fn heats(&self, base: &Program, head: &Program) -> Result<Vec<Heat>, Error> {
        let Settings { modes, max_nodes, .. } = self.settings(Backend::best());
        let mut heats = Vec::new();
        for set in self.sets()? {
            let set = set.shuffled(self.shuffles, self.seed)?;
            let shape = set.puzzles.shape();
            // An older binary knows no `--box`, and can still be raced on 9x9.
            let boxes = if let Shape::Board(_) = shape { " --box {box}" } else { "" };
            for solver in self.solvers()?.into_iter().filter(|&solver| shape.suits(solver)) {
                let words = format!(
                    "track answer -j 1 --solver {solver} --limit {{limit}} --max-nodes {max_nodes}{boxes}"
                );
                let [base, head] = [base, head].map(|binary| binary.with_words(words.split(' ')));
                heats.extend(modes.iter().map(|&mode| Heat {
                    name: format!("{solver} on {}", set.name),
                    base: base.clone(),
                    head: head.clone(),
                    set: set.clone(),
                    mode: Some(mode),
                }));
            }
        }
        Ok(heats)
    }
}
