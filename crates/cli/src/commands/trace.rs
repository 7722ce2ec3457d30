use std::io::{self, BufWriter, Write};
use std::num::NonZero;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use ninefold_bench::{Ending, Set, Trace as Search, TracedPuzzle, trace_page};
use ninefold_core::{AnyPuzzle, Board, DeadEnd, Geometry, Puzzle, SolverName, Square, Step};
use serde_json::{Value, json};

use crate::args::{Reading, report_format};
use crate::exit::{Exit, is_closed_pipe, say};
use crate::measuring::check_page_name;
use crate::output::Destination;

/// A page holds every step of each, so more would be too large to open.
const MOST_PUZZLES_ON_A_PAGE: usize = 100;

/// Show a search step by step
#[derive(Args)]
#[command(after_help = "Examples:
  ninefold trace puzzles.txt --steps 20
  ninefold trace puzzles.txt --puzzle all --solver dlx -o steps.jsonl
  ninefold trace puzzles.txt --solver naive,dlx --report replay.html")]
pub struct Trace {
    /// A puzzle file, or a built-in set; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    file: String,

    /// Which of its puzzles: a number, a range such as 1-20, or all
    #[arg(long, value_name = "WHICH", default_value = "1", value_parser = puzzle_numbers)]
    puzzle: RangeInclusive<usize>,

    /// Solvers that place one digit at a time, with commas [default: naive, or on other sizes dfs,
    /// and with --report also dfs:cell=fewest,infer=hidden]
    #[arg(long, visible_alias = "solvers", value_name = "LIST")]
    solver: Vec<String>,

    /// Stop each search after this many steps
    #[arg(long, visible_alias = "limit", value_name = "N", default_value = "10000", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    steps: u32,

    #[command(flatten)]
    reading: Reading,

    /// How to write the steps [default: by -o's ending, else text]
    #[arg(long, help_heading = "Output")]
    format: Option<StepFormat>,

    /// Write the steps to this file
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    output: Option<PathBuf>,

    /// Write a page that replays the searches side by side, instead of printing the steps
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    report: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, ValueEnum)]
enum StepFormat {
    #[default]
    Text,
    Jsonl,
}

fn puzzle_numbers(text: &str) -> Result<RangeInclusive<usize>> {
    if text == "all" {
        return Ok(1..=usize::MAX);
    }
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let number = |text: &str| text.parse().map(NonZero::<usize>::get).ok();
    let range = number(first).zip(number(last)).filter(|(first, last)| first <= last);
    range
        .map(|(first, last)| first..=last)
        .context("expected a number from 1, a range such as 1-20, or all")
}

impl Trace {
    pub fn run(self) -> Result<Exit> {
        let format = report_format(self.format, self.output.as_deref())?;
        self.report.as_deref().map(check_page_name).transpose()?;
        let inputs = [PathBuf::from(&self.file)];
        let prints_steps = self.report.is_none() || self.output.is_some() || self.format.is_some();
        let mut steps_file =
            prints_steps.then(|| Destination::open(self.output.as_deref(), &inputs)).transpose()?;
        let page_file =
            Destination::open_beside(self.report.as_deref(), &inputs, &[steps_file.as_ref()])?;
        let set = self.load()?;
        let solvers = self.solvers(set.puzzles.shape().geometry())?;

        let (mut for_page, mut exit) = (Vec::new(), Exit::Success);
        for (number, puzzle) in (1..).zip(set.puzzles.iter()).skip(self.puzzle.start() - 1) {
            let traced = self.follow(number, puzzle, &solvers)?;
            let has_no_solution = |search: &Search| search.ending == Ending::NoSolution;
            if traced.traces.is_empty() || traced.traces.iter().any(has_no_solution) {
                exit = Exit::Failure;
            }
            if let Some(file) = &mut steps_file {
                let written = self.write_steps(&traced, format, &mut BufWriter::new(&mut *file));
                match written.with_context(|| format!("cannot write to {}", file.name)) {
                    Err(error) if is_closed_pipe(&error) && page_file.is_none() => break,
                    Err(error) if is_closed_pipe(&error) => steps_file = None,
                    written => written?,
                }
            }
            if page_file.is_some() && !traced.traces.is_empty() {
                for_page.push(traced);
            }
        }
        if let Some(page_file) = page_file.filter(|_| !for_page.is_empty()) {
            page_file.complete_with(&trace_page(&for_page))?;
        }
        steps_file.map(Destination::complete).transpose()?;
        Ok(exit)
    }

    /// The puzzles up to the last that is wanted.
    fn load(&self) -> Result<Set> {
        let (first, last) = (*self.puzzle.start(), *self.puzzle.end());
        let set = Set::load(&self.file, Path::new(""), &self.reading.options(), Some(last))?;
        let count = set.puzzles.len();
        ensure!(first <= count, "{} ends after puzzle {count}", self.file);
        ensure!(
            self.report.is_none() || count - first < MOST_PUZZLES_ON_A_PAGE,
            "a page holds at most {MOST_PUZZLES_ON_A_PAGE} puzzles; choose some, as with --puzzle 1-20"
        );
        Ok(set)
    }

    fn solvers(&self, geometry: Geometry) -> Result<Vec<SolverName>> {
        // Plain `dfs` takes the same steps as `naive`, on any size.
        let simplest = if geometry == Geometry::NINE { "naive" } else { "dfs" };
        let list = match &self.solver[..] {
            [] if self.report.is_some() => format!("{simplest},dfs:cell=fewest,infer=hidden"),
            [] => simplest.into(),
            lists => lists.join(","),
        };
        SolverName::list(&list).context("--solver")
    }

    fn wants_several(&self) -> bool {
        self.puzzle.start() < self.puzzle.end()
    }

    /// Each solver's search, or none if the givens clash. Says what did not end in a solution.
    fn follow(
        &self,
        number: usize,
        puzzle: AnyPuzzle,
        solvers: &[SolverName],
    ) -> Result<TracedPuzzle> {
        let place = if self.wants_several() { format!("puzzle {number}: ") } else { String::new() };
        let mut traced = TracedPuzzle { number, puzzle, traces: Vec::new() };
        if let Some(clash) = Board::from_any(&puzzle).and_then(|board| board.clash()) {
            say(format_args!("{place}invalid: {clash}"));
            return Ok(traced);
        }
        for &solver in solvers {
            let search = Search::record(solver, &puzzle, self.steps as usize)?;
            match search.ending {
                Ending::Solved => {}
                Ending::NoSolution => say(format_args!("{place}{solver}: unsolvable")),
                Ending::CutOff(1) => {
                    say(format_args!("{place}{solver}: stopped after 1 step; --steps allows more"))
                }
                Ending::CutOff(steps) => say(format_args!(
                    "{place}{solver}: stopped after {steps} steps; --steps allows more"
                )),
            }
            traced.traces.push(search);
        }
        Ok(traced)
    }

    fn write_steps(
        &self,
        traced: &TracedPuzzle,
        format: StepFormat,
        out: &mut impl Write,
    ) -> io::Result<()> {
        for Search { solver, steps, .. } in &traced.traces {
            match format {
                StepFormat::Text if self.wants_several() => {
                    writeln!(out, "# puzzle {}, {solver}", traced.number)?
                }
                StepFormat::Text if traced.traces.len() > 1 => writeln!(out, "# {solver}")?,
                _ => {}
            }
            for (number, &step) in (1..).zip(steps) {
                match format {
                    StepFormat::Text => writeln!(out, "{number} {step}")?,
                    StepFormat::Jsonl => {
                        writeln!(out, "{}", record(traced.number, *solver, number, step))?
                    }
                }
            }
        }
        out.flush()
    }
}

fn record(puzzle: usize, solver: SolverName, number: u64, step: Step<Square>) -> Value {
    let (digit, unit) = match step {
        Step::DeadEnd(DeadEnd::NoPlace { digit, unit }) => (Some(digit), Some(unit.to_string())),
        _ => (step.digit(), None),
    };
    json!({
        "puzzle": puzzle,
        "solver": solver.to_string(),
        "step": number,
        "event": step.name(),
        "cell": step.cell().map(|cell| cell.to_string()),
        "digit": digit,
        "unit": unit,
        "guess": matches!(step, Step::Place { is_guess: true, .. }),
    })
}
