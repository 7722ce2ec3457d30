use anyhow::Result;
use clap::Args;
use ninefold_core::{AnyGrid, Backend, Count, Limits, Named};
use ninefold_formats::{AsValue, Record, Row, Value};

use crate::args::{Input, Output, Search, positive};
use crate::exit::Exit;
use crate::pipeline::{Answer, Batch, Job, Kind, Pipeline, RecordStatus, Turn};

/// Act as an outside solver: write ANSWER COUNT for each puzzle
///
/// This is how one ninefold binary is raced against another, or entered in another's comparison.
#[derive(Args)]
#[command(
    after_help = "Example:\n  ninefold compare --external 'old=old/ninefold track answer -j 1 --limit {limit}'"
)]
pub struct AnswerAsProgram {
    #[command(flatten)]
    input: Input,

    /// Stop at this many solutions
    #[arg(long, value_name = "N", default_value = "2", value_parser = positive)]
    limit: u64,

    #[command(flatten)]
    search: Search,

    #[command(flatten)]
    output: Output,
}

impl AnswerAsProgram {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        let pipeline = Pipeline::new(&self.input, &self.output, &["answer", "count"], backend);
        Ok(pipeline.with_solver(self.search.solver).run(&self)?.exit)
    }
}

impl Job for AnswerAsProgram {
    type State = ();
    const IS_QUICK: bool = true;

    fn answer<P: Kind>(&self, mut batch: Batch<P>, _: Turn<()>) -> Result<Vec<impl Answer>> {
        let limits = Limits::solutions(self.limit).with_max_nodes(self.search.max_nodes);
        Ok(batch.search(limits).map(|(count, first)| ProtocolLine { count, first }).collect())
    }
}

struct ProtocolLine<G: AnyGrid> {
    count: Count<G::Cell>,
    first: G,
}

impl<G: AnyGrid + AsValue> Answer for ProtocolLine<G> {
    fn status(&self) -> RecordStatus {
        self.count.status().into()
    }

    #[inline(always)]
    fn rows(&mut self, _: Record, mut write: impl FnMut(Row)) {
        let values = match self.count {
            Count::Exactly(count @ 1..) | Count::AtLeast(count) => {
                [self.first.as_value(), Value::Number(count)]
            }
            _ => [Value::Word(self.count.status().name()), Value::Number(0)],
        };
        write(Row::new(&values, &values))
    }
}
