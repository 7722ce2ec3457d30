mod checked;
mod proportion;
mod score;

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use clap::Args;
use ninefold_core::{Backend, SolveOptions};
use ninefold_formats::{AnswerKind, Answers};

use self::checked::Checked;
use self::score::Scores;
use crate::args::{Input, Join, Output, Reading, implies_format};
use crate::exit::{Exit, say};
use crate::measuring::ending;
use crate::output::Destination;
use crate::pipeline::schedule::lock;
use crate::pipeline::{
    Answer, AnswerFile, Batch, Gives, Job, Kind, Pipeline, RecordStatus, Turn, Turns,
};

/// Above 9x9, the nodes for finding the solution by which cells are scored. No verdict depends on it.
const NODES_FOR_A_LARGE_BOARD: u64 = 20_000;

/// Check proposed solutions against their puzzles, and score them
///
/// Any valid completion of the givens is right. The answer in a reply is the board in its last
/// <answer> tag or \boxed{}, else the last full board that keeps most of the givens. A list of
/// replies is several samples. Each record gets "right", or "wrong" and why.
#[derive(Args)]
#[command(after_help = "Examples:
  ninefold verify puzzles.txt answers.txt
  ninefold verify replies.jsonl --solution-column reply --by grade")]
pub struct Verify {
    /// The puzzles; - is standard input
    #[arg(default_value = "-")]
    puzzles: PathBuf,

    /// The answers, joined on "id" if both files have it, else record for record [default: a column of PUZZLES]
    #[arg(id = "second_file", value_name = "ANSWERS")]
    answers: Option<PathBuf>,

    /// The column with the answers: a name, a position from 1, or a dotted path into JSON [default:
    /// the only one that could hold them]
    #[arg(long, value_name = "NAME")]
    solution_column: Option<String>,

    #[command(flatten)]
    join: Join,

    /// Write every figure, with its 95% interval, to this JSON file
    #[arg(long, value_name = "FILE")]
    summary: Option<PathBuf>,

    /// Also give the scores for each value of this column of PUZZLES
    #[arg(long, value_name = "COLUMN")]
    by: Option<String>,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    output: Output,
}

impl Verify {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        let input = Input { files: vec![self.puzzles.clone()], reading: self.reading.clone() };
        let columns: &[_] = if self.answers.is_some() { &["answer"] } else { &[] };
        let pipeline = Pipeline::new(&input, &self.output, columns, backend);
        let mut pipeline = pipeline.also_reading(self.answers.iter().cloned().collect())?;
        pipeline.gives = Gives::Words;
        pipeline.closed_pipe_exit = Exit::Trouble;
        pipeline.options.samples_columns |= self.answers.is_none() || self.by.is_some();
        let summary = self.open_summary()?;
        let (column, pairing) = (self.solution_column.clone(), self.join.to_pairing());
        let file = match &self.answers {
            Some(path) => Some(AnswerFile::open(
                path,
                column,
                &pipeline.options,
                AnswerKind::Replies,
                pairing,
            )?),
            None => {
                pipeline.options.solution_column = column;
                None
            }
        };
        let job =
            Checking { by: self.by.as_deref(), column: Mutex::default(), scores: Mutex::default() };
        let mut turns = Turns::new(file);
        let mut report = pipeline.run_in_turns(&mut turns, &job)?;

        let (puzzles, mut file) = (report.tally.total(), turns.next().take(Option::take));
        if let Some(file) = file.as_mut().filter(|_| report.exit != Exit::Trouble)
            && let answers = file.finish(puzzles)?
            && answers != puzzles
        {
            say(format_args!(
                "ninefold: no score, since the numbers differ (puzzles: {puzzles}, answers: {answers})"
            ));
            report.exit = Exit::Trouble;
        }
        let (totals, scores) = (report.finish()?, lock(&job.scores));
        if totals.exit != Exit::Trouble && puzzles > 0 {
            if totals.tally.of(RecordStatus::Right) < puzzles {
                say(totals.tally);
            }
            let source = file.map(|file| file.describe()).or(lock(&job.column).take());
            say(format_args!("checked {}", source.unwrap_or_default()));
            say(scores.describe(self.by.as_deref()));
        }
        if let Some(summary) = summary.filter(|_| totals.exit != Exit::Trouble) {
            summary.complete_with(&format!("{:#}\n", scores.to_json(self.by.as_deref())))?;
        }
        Ok(totals.exit)
    }

    fn open_summary(&self) -> Result<Option<Destination>> {
        let Some(path) = &self.summary else { return Ok(None) };
        let extension = ending(path);
        ensure!(
            extension == "json" || !implies_format(path),
            "--summary cannot write a .{extension} file; end the name in .json"
        );
        let inputs: Vec<PathBuf> = self.answers.iter().chain([&self.puzzles]).cloned().collect();
        // The pipeline opens `-o` later. Opening a named pipe here would send its reader an EOF.
        let output_path = self.output.output.as_deref();
        let is_stream = output_path.is_some_and(|path| path.exists() && !path.is_file());
        let output = (!is_stream).then(|| Destination::open(output_path, &inputs)).transpose()?;
        Destination::open_beside(Some(path), &inputs, &[output.as_ref()])
    }
}

struct Checking<'a> {
    by: Option<&'a str>,
    /// Which column the answers were in, if they have no file of their own.
    column: Mutex<Option<String>>,
    scores: Mutex<Scores>,
}

impl Job for Checking<'_> {
    type State = Option<AnswerFile>;
    const IS_QUICK: bool = true;

    fn answer<P: Kind>(
        &self,
        batch: Batch<P>,
        turn: Turn<Self::State>,
    ) -> Result<Vec<impl Answer>> {
        let (records, plan) = (batch.records, batch.records.plan());
        let take_replies =
            |file: &mut AnswerFile| anyhow::Ok((file.take(records)?, file.name.clone()));
        let (replies, name) =
            turn.take(|file| file.as_mut().map(take_replies)).transpose()?.unzip();
        if replies.is_none() {
            let column = plan.answer_column().with_context(|| plan.name().to_owned())?;
            *lock(&self.column) = Some(format!("the column {column:?} of {}", plan.name()));
        }
        let answers = batch.solvers.backend.vectorize(
            #[inline(always)]
            || records.collect_answers(replies.as_ref()),
        );
        let answers = answers.with_context(|| name.unwrap_or_else(|| plan.name().into()))?;
        batch.solvers.backend.vectorize(
            #[inline(always)]
            || self.check(batch, &answers),
        )
    }
}

impl Checking<'_> {
    /// Checks the records that have a puzzle, and adds all records to the scores.
    #[inline(always)]
    fn check<P: Kind>(
        &self,
        batch: Batch<P>,
        answers: &Answers<P::Solution>,
    ) -> Result<Vec<Checked<P::Solution>>> {
        let Batch { records, puzzles, solver, .. } = batch;
        let groups = self.by.map(|by| records.column(by)).transpose().context("--by")?;
        let budget = (records.notation().geometry().side() > 9).then_some(NODES_FOR_A_LARGE_BOARD);
        let outcomes = solver.solve_batch(puzzles, SolveOptions::default().with_max_nodes(budget));
        let (mut solved, mut groups) =
            (puzzles.iter().zip(&outcomes), groups.into_iter().flatten());
        let (mut checked, mut scores) = (Vec::with_capacity(puzzles.len()), Scores::default());
        for (record, samples) in records.iter().zip(answers.iter()) {
            let Some((puzzle, outcome)) = record.error().is_none().then(|| solved.next()).flatten()
            else {
                scores.add::<P::Solution>(groups.next(), samples.len(), &[]);
                continue;
            };
            if let [sample] = samples {
                scores.add(
                    groups.next(),
                    1,
                    std::slice::from_ref(checked.push_mut(Checked::new(puzzle, outcome, sample))),
                );
            } else {
                let samples: Vec<_> =
                    samples.iter().map(|it| Checked::new(puzzle, outcome, it)).collect();
                scores.add(groups.next(), samples.len(), &samples);
                checked.push(Checked::combine_samples(samples));
            }
        }
        lock(&self.scores).merge(scores);
        Ok(checked)
    }
}
