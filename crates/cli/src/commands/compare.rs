use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use ninefold_bench::{Entrant, Mode, Program, Results, Set, Settings, Style, Sweep, compare};
use ninefold_core::{Backend, Geometry, SolverName};

use crate::args::{Reading, by_name, duration, number, report_format};
use crate::exit::Exit;
use crate::measuring::{
    Spinner, check_page_name, current_commit, ending, load_results, verdict_on,
};
use crate::output::Destination;
use crate::signals::stop_programs_on_signal;

/// Each takes part where it can take the set.
const MAIN_SOLVERS: &str =
    "naive,local,bitmask,stack,dlx,dfs:cell=fewest,infer=none,hidden,learn,solo,auto";
/// The built-in sets that a run with no files takes, and as much of each as `naive` gets through soon.
const MAIN_SETS: [(&str, usize); 3] = [("easy", 1000), ("medium", 100), ("expert", 20)];

/// Measure solvers side by side
///
/// All get the same puzzles, on one thread, in interleaved rounds after a warm-up, and every answer
/// is checked. With no arguments, the main solvers are compared on built-in sets.
#[derive(Args)]
#[command(after_help = "Examples:
  ninefold compare --report report.html
  ninefold compare --sweep clues --report clues.svg
  ninefold compare medium --solvers dlx,dfs:cell=reading,fewest,infer=none,hidden
  ninefold compare puzzles.txt --solvers auto --external 'mine=./mine --limit {limit}'")]
pub struct Compare {
    /// Puzzle files, or built-in sets: easy, medium, hard, expert, extreme, multiple, unsolvable,
    /// hostile, 4x4, 6x6, 16x16, 25x25
    #[arg(value_name = "FILE")]
    sets: Vec<String>,

    /// Make the sets, with more and more clues or larger and larger boards, and draw curves over
    /// them. --size chooses the board for clues
    #[arg(long, value_name = "AXIS", value_parser = by_name::<Sweep>(), conflicts_with = "sets")]
    sweep: Option<Sweep>,

    /// Solvers, with commas; a switch of dfs may have several values [default: the main ones that
    /// take the set, or with --external, auto]
    #[arg(long, visible_alias = "solver", value_name = "LIST")]
    solvers: Vec<String>,

    /// Enter a program. It reads a line for each puzzle, from standard input or {input}, and writes
    /// ANSWER [COUNT [NODES]] for each, to standard output or {output}. {limit} is 1 or 2, {size} the
    /// board's side, and {box} its boxes, such as 2x3
    #[arg(long, value_name = "NAME=COMMAND", value_parser = external)]
    external: Vec<(String, Program)>,

    /// Stop at the first solution, or prove uniqueness [default: both, apart; in a sweep, first]
    #[arg(long, value_delimiter = ',', value_parser = by_name::<Mode>())]
    mode: Vec<Mode>,

    /// Use only the first N puzzles of each set, or in a sweep make N
    #[arg(long, value_name = "N")]
    puzzles: Option<usize>,

    /// Replace each puzzle by this many random equivalent ones
    #[arg(long, value_name = "K", default_value_t = 0)]
    shuffles: usize,

    /// The seed for the shuffles, for a sweep's puzzles, and for the order within each round
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,

    /// A built-in solver gives up on a puzzle that needs more nodes than this [default: 3000000; in a
    /// sweep, 1000000, or 20000 if it goes above 9x9]
    #[arg(long, value_name = "N", value_parser = number)]
    max_nodes: Option<u64>,

    /// Stop a solver whose pass over one set takes longer than this
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = duration)]
    timeout: Duration,

    /// Timed passes of each solver [default: 3 to 20, by how long they take; in a sweep, 3]
    #[arg(long, value_name = "N")]
    rounds: Option<usize>,

    #[command(flatten)]
    reading: Reading,

    /// Measure nothing, and report on this result file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["sets", "sweep", "solvers", "external", "mode", "puzzles", "shuffles", "rounds", "max_nodes"])]
    from: Option<PathBuf>,

    /// Give speeds relative to this solver [default: the first]
    #[arg(long, value_name = "NAME", help_heading = "Output")]
    baseline: Option<String>,

    /// How to write the tables [default: by -o's ending, else text]
    #[arg(long, help_heading = "Output")]
    format: Option<TableFormat>,

    /// Write the tables to this file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Also save all that was measured
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    json: Option<PathBuf>,

    /// Also write a page with charts, FILE.html, or only the main chart, FILE.svg
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    report: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum TableFormat {
    #[default]
    Text,
    #[value(alias = "md")]
    Markdown,
    Csv,
}

fn external(text: &str) -> Result<(String, Program)> {
    let (name, command) = text
        .split_once('=')
        .filter(|(name, _)| !name.is_empty())
        .context("expected NAME=COMMAND")?;
    Ok((name.into(), command.parse()?))
}

impl Compare {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        let format = report_format(self.format, self.output.as_deref())?;
        let is_picture = self.report.as_deref().is_some_and(|path| ending(path) == "svg");
        self.report.as_deref().filter(|_| !is_picture).map(check_page_name).transpose()?;
        // Opened first, so that a bad path does not cost a long run.
        let mut inputs: Vec<PathBuf> = self.sets.iter().map(PathBuf::from).collect();
        inputs.extend(self.from.clone());
        inputs.extend(self.external.iter().flat_map(|(_, program)| program.files()));
        let tables = Destination::open(self.output.as_deref(), &inputs)?;
        let json = Destination::open_beside(self.json.as_deref(), &inputs, &[Some(&tables)])?;
        let others = [Some(&tables), json.as_ref()];
        let report = Destination::open_beside(self.report.as_deref(), &inputs, &others)?;

        // dfs switches may be spelled in any order.
        let baseline = self.baseline.as_ref().map(|name| {
            name.parse::<SolverName>().map_or(name.clone(), |solver| solver.to_string())
        });
        let baseline = baseline.as_deref();
        let results = match &self.from {
            Some(path) => load_results(path)?,
            None => self.measure(baseline, backend)?,
        };
        if let Some(json) = json {
            json.complete_with(&results.to_json())?;
        }
        if let Some(report) = report {
            report.complete_with(&if is_picture {
                results.to_svg(baseline)
            } else {
                results.to_html(baseline)
            }?)?;
        }
        tables.complete_with(&match format {
            TableFormat::Text => results.to_tables(Style::Text, baseline)?,
            TableFormat::Markdown => results.to_tables(Style::Markdown, baseline)?,
            TableFormat::Csv => results.to_csv(baseline)?,
        })?;
        Ok(verdict_on(&results))
    }

    fn measure(&self, baseline: Option<&str>, backend: Backend) -> Result<Results> {
        let mut entrants = self.entrants(backend)?;
        let sets = self.sets()?;
        if let Some(name) = baseline {
            let entrant = entrants.iter().find(|entrant| entrant.name() == name);
            let entrant =
                entrant.with_context(|| format!("the baseline {name} is not among the solvers"))?;
            let takes_a_set = sets.iter().any(|set| entrant.refusal(set).is_none());
            ensure!(takes_a_set, "--baseline: {}", entrant.refusal(&sets[0]).unwrap_or_default());
        }
        if !self.external.is_empty() {
            stop_programs_on_signal()?;
        }
        let (settings, spinner) = (self.settings(backend)?, Spinner::new());
        let mut results = compare(&mut entrants, &sets, &settings, |doing| spinner.show(doing))?;
        (results.commit, results.sweep) = (current_commit(), self.sweep);
        Ok(results)
    }

    fn entrants(&self, backend: Backend) -> Result<Vec<Entrant>> {
        let list = match (&self.solvers[..], &self.external[..]) {
            ([], []) => self.sweep.map_or(MAIN_SOLVERS, Sweep::solvers).into(),
            ([], _) => SolverName::default().to_string(),
            (lists, _) => lists.join(","),
        };
        let built_in = SolverName::list(&list)
            .context("--solvers")?
            .into_iter()
            .map(|name| Entrant::built_in(name, backend))
            .map(|entrant| if self.solvers.is_empty() { entrant.optional() } else { entrant });
        Ok(built_in
            .chain(
                self.external.iter().map(|(name, program)| Entrant::program(name, program.clone())),
            )
            .collect())
    }

    fn sets(&self) -> Result<Vec<Set>> {
        if let Some(sweep) = self.sweep {
            return Ok(sweep.sets(self.geometry()?, self.puzzles, self.seed)?);
        }
        let load =
            |name: &str, most| Ok(Set::load(name, Path::new(""), &self.reading.options(), most)?);
        if self.sets.is_empty() {
            return MAIN_SETS
                .iter()
                .map(|&(name, most)| load(name, self.puzzles.or(Some(most))))
                .collect();
        }
        self.sets.iter().map(|name| load(name, self.puzzles)).collect()
    }

    /// The board for a sweep of clues.
    fn geometry(&self) -> Result<Geometry> {
        let chosen = self.reading.options().board.geometry()?;
        ensure!(
            chosen.is_none() || self.sweep != Some(Sweep::Size),
            "--sweep size goes through every size, so it takes no --size, --box or --symbols"
        );
        Ok(chosen.unwrap_or(Geometry::NINE))
    }

    fn settings(&self, backend: Backend) -> Result<Settings> {
        let usual = match self.sweep {
            None => Settings::default(),
            Some(sweep) => Settings {
                modes: vec![Mode::First],
                max_nodes: sweep.max_nodes(self.geometry()?),
                rounds: Some(3),
                ..Settings::default()
            },
        };
        Ok(Settings {
            modes: if self.mode.is_empty() { usual.modes } else { self.mode.clone() },
            max_nodes: self.max_nodes.unwrap_or(usual.max_nodes),
            rounds: self.rounds.or(usual.rounds),
            timeout: self.timeout,
            shuffles: self.shuffles,
            seed: self.seed,
            backend,
        })
    }
}
