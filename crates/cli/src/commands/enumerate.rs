use anyhow::Result;
use clap::Args;
use ninefold_core::{Backend, Count, Limits, Status, solutions_of};
use ninefold_formats::{AsValue, Record, Row, Value};

use crate::args::{Input, Output, positive};
use crate::exit::Exit;
use crate::pipeline::{
    Answer, Batch, Failure, Job, Kind, Pipeline, RecordStatus, Solvers, Turn, place,
};

/// List each puzzle's solutions, smallest first
///
/// Each solution comes with the file and line of its puzzle. Above 9x9 they come in the solver's
/// order, which is the same on every machine.
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold enumerate --limit 10 puzzles.txt")]
pub struct Enumerate {
    #[command(flatten)]
    input: Input,

    /// List at most this many for each puzzle
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = positive)]
    limit: u64,

    #[command(flatten)]
    output: Output,
}

impl Enumerate {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        let pipeline = Pipeline::new(&self.input, &self.output, &["solution", "number"], backend);
        Ok(pipeline.run(&self)?.conclude())
    }
}

impl Job for Enumerate {
    type State = ();

    fn answer<P: Kind>(&self, mut batch: Batch<P>, _: Turn<()>) -> Result<Vec<impl Answer>> {
        // Most puzzles have one solution, and a batch finds that fastest.
        let (searches, solvers) = (batch.search(Limits::solutions(2)), batch.solvers);
        let listing = |(puzzle, (count, first))| {
            let only = match count {
                Count::Exactly(1) => Some(first),
                Count::AtLeast(_) => None,
                none => return Err(Failure::of_count(none)),
            };
            Ok(Listing { puzzle, only, limit: self.limit, solvers, has_more: false })
        };
        Ok(batch.puzzles.iter().zip(searches).map(listing).collect())
    }
}

struct Listing<'a, P: Kind> {
    puzzle: &'a P,
    /// The solution, if there is just one. Several are found as they are written.
    only: Option<P::Solution>,
    limit: u64,
    solvers: &'a Solvers,
    /// Whether the limit cut the list short. That is known once it is written.
    has_more: bool,
}

impl<P: Kind> Answer for Listing<'_, P> {
    fn status(&self) -> RecordStatus {
        if self.only.is_some() { Status::Unique } else { Status::Multiple }.into()
    }

    fn rows(&mut self, record: Record, mut write: impl FnMut(Row)) {
        let source = place(record);
        let mut write_solution = |(number, solution): (u64, P::Solution)| {
            let solution = solution.as_value();
            write(Row::new(&[solution, source.as_str().into()], &[solution, Value::Number(number)]))
        };
        if let Some(only) = self.only {
            write_solution((1, only));
        } else {
            let mut all =
                solutions_of(self.puzzle, self.solvers.backend, self.solvers.progress.clone());
            (1..=self.limit).zip(&mut all).for_each(write_solution);
            self.has_more = all.next().is_some();
        }
    }

    fn note(&mut self) -> Option<String> {
        self.has_more.then(|| format!("it has more than the {} solutions listed", self.limit))
    }
}
