use anyhow::{Result, bail};
use clap::Args;
use ninefold_core::{Backend, Grid};
use ninefold_formats::{Puzzles, Record, Row, Value};

use crate::args::{Input, Output};
use crate::exit::Exit;
use crate::pipeline::{Answer, Batch, Job, Kind, Pipeline, RecordStatus, Turn};

/// Give each grid its canonical form: the smallest grid that shuffling can make of it
///
/// Two grids get the same form exactly when shuffling can turn one into the other. Any 9x9 grid will do:
/// partial or full, with any number of solutions, even with a clash.
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold canon puzzles.txt")]
pub struct Canon {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    output: Output,
}

impl Canon {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        let pipeline = Pipeline::new(&self.input, &self.output, &["canonical"], backend);
        Ok(pipeline.run(&self)?.conclude())
    }
}

impl Job for Canon {
    type State = ();

    fn answer<P: Kind>(&self, batch: Batch<P>, _: Turn<()>) -> Result<Vec<impl Answer>> {
        let Puzzles::Grids(grids) = batch.records.puzzles() else {
            bail!(
                "{}: only 9x9 grids have a canonical form, and this is {}; `dedupe --exact` and `shuffle` take any board",
                batch.records.plan().name(),
                batch.records.notation()
            )
        };
        Ok(grids.iter().map(|grid| Canonical(grid.canonical())).collect())
    }
}

struct Canonical(Grid);

impl Answer for Canonical {
    fn status(&self) -> RecordStatus {
        RecordStatus::Ok
    }

    fn rows(&mut self, _: Record, mut write: impl FnMut(Row)) {
        let form = [Value::Grid(&self.0)];
        write(Row::new(&form, &form))
    }
}
