use anyhow::{Result, ensure};
use clap::Args;
use ninefold_core::{AnyGrid, Backend, Count, Counters, Outcome, SolveOptions};
use ninefold_formats::{AsValue, Record, Row, Value};

use crate::args::{Input, Output, Search};
use crate::exit::Exit;
use crate::pipeline::{Answer, Batch, Failure, Job, Kind, Pipeline, RecordStatus, Turn};

/// Solve each puzzle
///
/// A puzzle with several solutions gets the smallest, read as one long number, or above 9x9 the
/// solver's first. One with none gets a word in its place: unsolvable, invalid, malformed or gave-up.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ninefold solve puzzles.txt\n  ninefold solve --unique kaggle.csv -o solved.csv"
)]
pub struct Solve {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    search: Search,

    /// Stop at whichever solution comes first, and prove nothing more
    #[arg(long, conflicts_with = "unique")]
    any: bool,

    /// Exit with 1 if a puzzle has more than one solution
    #[arg(long)]
    unique: bool,

    /// Add nodes, guesses, backtracks, depth and checks as columns
    #[arg(long)]
    counters: bool,

    #[command(flatten)]
    output: Output,
}

impl Solve {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        ensure!(
            !self.counters || self.output.has_columns(),
            "--counters needs --format csv, or another format with columns"
        );
        let columns = if self.counters {
            [&["solution"][..], &Counters::NAMES, &["checks"]].concat()
        } else {
            vec!["solution"]
        };
        let options =
            SolveOptions::default().with_any(self.any).with_max_nodes(self.search.max_nodes);
        let mut pipeline = Pipeline::new(&self.input, &self.output, &columns, backend)
            .with_solver(self.search.solver);
        (pipeline.must_be_unique, pipeline.can_make_book) = (self.unique, true);
        let totals =
            if self.counters { pipeline.run(&Counting(options)) } else { pipeline.run(&options) };
        Ok(totals?.conclude())
    }
}

impl Job for SolveOptions {
    type State = ();
    const IS_QUICK: bool = true;

    fn answer<P: Kind>(&self, batch: Batch<P>, _: Turn<()>) -> Result<Vec<impl Answer>> {
        Ok(batch.solver.solve_batch(batch.puzzles, *self))
    }
}

/// Solving with the counters, which is a job apart since they make each answer larger.
struct Counting(SolveOptions);

impl Job for Counting {
    type State = ();

    fn answer<P: Kind>(&self, batch: Batch<P>, _: Turn<()>) -> Result<Vec<impl Answer>> {
        let Batch { solver, puzzles, .. } = batch;
        let counted =
            solver.hooks().and_then(|hooks| hooks.search_counted(puzzles, self.0.limits()));
        let mut counters = counted.into_iter().flatten().map(|(_, counters)| counters);
        let with_counters = |outcome| {
            let is_searched = !matches!(outcome, Outcome::Invalid(_));
            WithCounters { outcome, counters: counters.next().filter(|_| is_searched) }
        };
        Ok(solver.solve_batch(puzzles, self.0).into_iter().map(with_counters).collect())
    }
}

impl<G: AnyGrid + AsValue> Answer for Outcome<G> {
    #[inline(always)]
    fn status(&self) -> RecordStatus {
        Outcome::status(self).into()
    }

    #[inline(always)]
    fn failure(&self) -> Option<String> {
        match *self {
            Outcome::Unsolvable => Some(Failure::of_count(Count::<G::Cell>::Exactly(0)).why),
            Outcome::Invalid(clash) => Some(Failure::of_count(Count::Invalid(clash)).why),
            Outcome::GaveUp => Some(Failure::of_count(Count::<G::Cell>::GaveUp).why),
            Outcome::Unique(_) | Outcome::Multiple(_) | Outcome::Solved(_) => None,
        }
    }

    #[inline(always)]
    fn rows(&mut self, _: Record, mut write: impl FnMut(Row)) {
        let solution = self.solution();
        let plain = solution.map_or(Value::Word(Answer::status(self).name()), G::as_value);
        write(Row::new(&[plain], &[solution.into()]))
    }
}

struct WithCounters<G: AnyGrid> {
    outcome: Outcome<G>,
    counters: Option<Counters>,
}

impl<G: AnyGrid + AsValue> Answer for WithCounters<G> {
    fn status(&self) -> RecordStatus {
        Answer::status(&self.outcome)
    }

    fn failure(&self) -> Option<String> {
        self.outcome.failure()
    }

    fn rows(&mut self, record: Record, mut write: impl FnMut(Row)) {
        let Some(counters) = self.counters else { return self.outcome.rows(record, write) };
        let [nodes, guesses, backtracks, depth] = counters.to_array().map(Value::Number);
        let checks = counters.checks.map_or(Value::Nothing, Value::Number);
        // Counters come only in formats with columns.
        write(Row::new(
            &[],
            &[self.outcome.solution().into(), nodes, guesses, backtracks, depth, checks],
        ))
    }
}
