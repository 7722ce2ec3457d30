use anyhow::Result;
use clap::Args;
use ninefold_core::{Backend, Count, Limits, Position, parallel};
use ninefold_formats::{Record, Row, Value};

use crate::args::{Input, Output, Search, positive};
use crate::exit::Exit;
use crate::pipeline::{Answer, Batch, Failure, Gives, Job, Kind, Pipeline, RecordStatus, Turn};

/// Count each puzzle's solutions
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold count --limit 2 puzzles.txt")]
pub struct CountSolutions {
    #[command(flatten)]
    input: Input,

    /// Stop at this many, and print N+
    #[arg(long, value_name = "N", default_value = "1000000", value_parser = positive)]
    limit: u64,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    output: Output,
}

impl CountSolutions {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        let mut pipeline =
            Pipeline::new(&self.input, &self.output, &["count", "limit_reached"], backend);
        pipeline.gives = Gives::Words;
        Ok(pipeline.with_solver(self.search.solver).run(&self)?.conclude())
    }
}

impl Job for CountSolutions {
    type State = ();
    const IS_QUICK: bool = true;

    fn answer<P: Kind>(&self, batch: Batch<P>, _: Turn<()>) -> Result<Vec<impl Answer>> {
        let limits = Limits::solutions(self.limit).with_max_nodes(self.search.max_nodes);
        let solvers = batch.solvers;
        let another = || solvers.build().expect("the batch's own solver takes this kind");
        Ok(parallel::count_batch(batch.solver, &another, batch.puzzles, limits))
    }
}

impl<C: Position> Answer for Count<C> {
    #[inline(always)]
    fn status(&self) -> RecordStatus {
        Count::status(self).into()
    }

    #[inline(always)]
    fn failure(&self) -> Option<String> {
        matches!(self, Count::Invalid(_) | Count::GaveUp).then(|| Failure::of_count(*self).why)
    }

    #[inline(always)]
    fn rows(&mut self, _: Record, mut write: impl FnMut(Row)) {
        let (plain, columns) = match *self {
            Count::Exactly(number) => {
                (Value::Number(number), [Value::Number(number), Value::Literal("false")])
            }
            Count::AtLeast(number) => {
                (Value::AtLeast(number), [Value::Number(number), Value::Literal("true")])
            }
            Count::Invalid(_) | Count::GaveUp => {
                (Value::Word(Answer::status(self).name()), [Value::Nothing; 2])
            }
        };
        write(Row::new(&[plain], &columns))
    }
}
