use std::num::NonZero;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Args;
use ninefold_core::{Backend, Grid, Named, Status};
use ninefold_explain::{Explanation, ProperPuzzle, Review};
use ninefold_formats::{AnswerKind, Record, RecordError, Records, Row, Value};

use crate::args::{Input, Join, Output, Reading};
use crate::exit::Exit;
use crate::measuring::check_page_name;
use crate::output::Destination;
use crate::pages::{Walk, walk_page};
use crate::pipeline::{
    Answer, AnswerFile, Batch, Failure, Gives, Job, Kind, Pipeline, RecordStatus, Turn, Turns,
    place,
};

const MOST_ON_A_PAGE: usize = 100;

/// Solve each puzzle as a person would, and say each step in a sentence
///
/// A puzzle beyond the scale of techniques still gets a whole path, in which some steps are trials.
/// Given a player's grid, it first names any wrong entry, and goes on from the right ones.
#[derive(Args)]
#[command(after_help = "Examples:
  ninefold explain puzzle.txt --report steps.html
  ninefold explain puzzle.txt my-grid.txt --steps 1
  ninefold explain puzzles.txt -o steps.jsonl")]
pub struct Explain {
    /// 9x9 puzzles or pencil marks; - is standard input
    #[arg(default_value = "-")]
    puzzles: PathBuf,

    /// A player's grids, joined on "id" if both files have it, else record for record
    #[arg(id = "second_file", value_name = "ENTRIES")]
    entries: Option<PathBuf>,

    #[command(flatten)]
    join: Join,

    /// The column with the player's grids, in ENTRIES or else in PUZZLES
    #[arg(long, alias = "solution-column", value_name = "NAME")]
    entries_column: Option<String>,

    /// Stop after this many steps; 1 is a hint
    #[arg(long, value_name = "N")]
    steps: Option<NonZero<usize>>,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    output: Output,

    /// Write a page that steps through the board, instead of printing the steps
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

/// What passes from batch to batch.
pub struct State {
    entries: Option<AnswerFile>,
    walks: Vec<Walk>,
}

impl Explain {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        let input = Input { files: vec![self.puzzles.clone()], reading: self.reading.clone() };
        let columns = ["solution", "rating", "technique", "steps"];
        let mut pipeline = Pipeline::new(&input, &self.output, &columns, backend)
            .also_reading(self.entries.iter().cloned().collect())?;
        pipeline.gives = Gives::Words;
        let inputs: Vec<PathBuf> =
            input.files.iter().chain(&self.entries).chain(&self.output.output).cloned().collect();
        ensure!(
            self.report.is_none() || self.report != self.output.output,
            "-o and --report are the same file; give each output its own"
        );
        self.report.as_deref().map(check_page_name).transpose()?;
        let page = Destination::open_beside(self.report.as_deref(), &inputs, &[])?;
        if page.is_some() && !self.output.is_asked_for() {
            pipeline = pipeline.without_output();
        }
        let column = self.entries_column.clone();
        let entries = self
            .entries
            .as_ref()
            .map(|path| {
                AnswerFile::open(
                    path,
                    column.clone(),
                    &pipeline.options,
                    AnswerKind::Entries,
                    self.join.to_pairing(),
                )
            })
            .transpose()?;
        pipeline.options.solution_column = column.filter(|_| entries.is_none());

        let mut turns = Turns::new(State { entries, walks: Vec::new() });
        let report = pipeline.run_in_turns(&mut turns, &self)?;
        let (entries, walks) =
            turns.next().take(|state| (state.entries.take(), std::mem::take(&mut state.walks)));
        if let Some(mut entries) = entries.filter(|_| report.exit != Exit::Trouble) {
            let puzzles = report.tally.total();
            let grids = entries.finish(puzzles)?;
            ensure!(
                grids == puzzles,
                "the numbers differ (puzzles: {puzzles}, player's grids: {grids})"
            );
        }
        let exit = report.finish()?.conclude();
        if let Some(page) = page.filter(|_| exit != Exit::Trouble) {
            ensure!(
                !walks.is_empty(),
                "{} was not written, since no puzzle could be explained",
                page.name
            );
            page.complete_with(&walk_page(&walks))?;
        }
        Ok(exit)
    }

    /// Each record's player's grid, if those are given.
    fn entries(
        &self,
        records: &Records,
        file: Option<&mut AnswerFile>,
    ) -> Result<Option<Vec<Result<Grid, RecordError>>>> {
        Ok(match file {
            Some(file) => {
                let answers = records
                    .collect_answers(Some(&file.take(records)?))
                    .with_context(|| file.name.clone())?;
                Some(answers.into_last_samples())
            }
            None if self.entries_column.is_some() => {
                Some(records.answers().with_context(|| records.plan().name().to_owned())?)
            }
            None => None,
        })
    }

    fn lessons(
        &self,
        records: &Records,
        puzzles: Vec<Result<ProperPuzzle, Failure>>,
        state: &mut State,
    ) -> Result<Vec<Result<Lesson, Failure>>> {
        let mut all_entries = self.entries(records, state.entries.as_mut())?.map(Vec::into_iter);
        let (mut puzzles, mut lessons) = (puzzles.into_iter(), Vec::new());
        for record in records.iter() {
            let entries =
                all_entries.as_mut().map(|all| all.next().unwrap_or(Err(RecordError::Missing)));
            let Some(puzzle) = record.error().is_none().then(|| puzzles.next()).flatten() else {
                continue;
            };
            let lesson = puzzle.and_then(|puzzle| {
                let entries = entries.transpose().map_err(|error| Failure {
                    status: RecordStatus::Malformed,
                    why: format!("the player's grid cannot be read: {error}"),
                })?;
                let most_steps = self.steps.map_or(usize::MAX, NonZero::get);
                Ok(Lesson { puzzle, entries, most_steps, has_columns: self.output.has_columns() })
            });
            if let (Ok(lesson), Some(_)) = (&lesson, &self.report) {
                ensure!(
                    state.walks.len() < MOST_ON_A_PAGE,
                    "a page holds at most {MOST_ON_A_PAGE} puzzles"
                );
                let (givens, explanation) = (lesson.puzzle.givens(), lesson.explanation());
                state.walks.push(Walk { place: place(record), givens, explanation });
            }
            lessons.push(lesson);
        }
        Ok(lessons)
    }
}

impl Job for Explain {
    type State = State;

    fn answer<P: Kind>(&self, mut batch: Batch<P>, turn: Turn<State>) -> Result<Vec<impl Answer>> {
        let puzzles = batch.proper_puzzles()?;
        turn.take(|state| self.lessons(batch.records, puzzles, state))
    }
}

/// A puzzle whose steps are found as they are written, since a whole batch's would be large.
struct Lesson {
    puzzle: ProperPuzzle,
    entries: Option<Grid>,
    most_steps: usize,
    has_columns: bool,
}

impl Lesson {
    fn explanation(&self) -> Explanation {
        Explanation::new(&self.puzzle, self.entries.as_ref(), self.most_steps)
    }
}

impl Answer for Lesson {
    fn status(&self) -> RecordStatus {
        if self.failure().is_some() { RecordStatus::Wrong } else { Status::Unique.into() }
    }

    fn failure(&self) -> Option<String> {
        let faults = Review::new(&self.puzzle, &self.entries?).faults;
        (!faults.is_empty())
            .then(|| faults.iter().map(ToString::to_string).collect::<Vec<_>>().join("; "))
    }

    fn rows(&mut self, record: Record, mut write: impl FnMut(Row)) {
        let explanation = self.explanation();
        if !self.has_columns {
            let text = format!("# {}\n{explanation}", place(record));
            return write(Row::new(&[text.as_str().into()], &[]));
        }
        let rating = explanation.rated.map(|rated| rated.rating.to_string());
        let technique = explanation.rated.and_then(|rated| rated.technique);
        let steps = serde_json::to_string(&explanation.steps).expect("a step is plain data");
        let columns = [
            Value::Grid(self.puzzle.solution()),
            rating.as_deref().map_or(Value::Nothing, Value::Literal),
            technique.map_or(Value::Nothing, |technique| Value::Word(technique.name())),
            Value::Json(&steps),
        ];
        write(Row::new(&[], &columns))
    }
}
