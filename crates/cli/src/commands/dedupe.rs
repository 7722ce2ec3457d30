use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use ninefold_core::{AnyPuzzle, Backend, Grid, GridSet};
use ninefold_formats::{Puzzles, Record, Records, Row};

use crate::args::{Input, Output};
use crate::exit::Exit;
use crate::pipeline::{Answer, Batch, Gives, Job, Kind, Pipeline, RecordStatus, Turn, Turns};

/// Keep the first of each set of equivalent puzzles
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ninefold dedupe puzzles.txt\n  ninefold dedupe test.csv --against train.csv -o unseen.csv"
)]
pub struct Dedupe {
    #[command(flatten)]
    input: Input,

    /// Drop only puzzles with the same digits in the same cells. Other sizes and pencil marks need this
    #[arg(long)]
    exact: bool,

    /// Also drop what occurs in this file; may be given more than once
    #[arg(long, value_name = "FILE")]
    against: Vec<PathBuf>,

    /// Look only in this column of the --against files [default: in all]
    #[arg(long, value_name = "NAME", requires = "against")]
    against_column: Option<String>,

    #[command(flatten)]
    output: Output,
}

impl Dedupe {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        let mut pipeline = Pipeline::new(&self.input, &self.output, &[], backend)
            .also_reading(self.against.clone())?;
        pipeline.gives = Gives::Puzzles;
        let mut seen = Turns::new(GridSet::default());
        let others = pipeline.over_others(self.against_column.clone());
        // A puzzle has leaked wherever in a record it stands.
        let reads_all_fields = self.against_column.is_none();
        let learning = Remember { exact: self.exact, is_against: true, reads_all_fields };
        let exit = others.run_in_turns(&mut seen, &learning)?.finish()?.exit;
        ensure!(exit != Exit::Trouble, "nothing was done, since --against could not be read");
        let sifting = Remember { is_against: false, reads_all_fields: false, ..learning };
        Ok(pipeline.run_in_turns(&mut seen, &sifting)?.finish()?.conclude().max(exit))
    }
}

/// Adds puzzles to the set, and says of each whether it is new.
struct Remember {
    exact: bool,
    is_against: bool,
    reads_all_fields: bool,
}

impl Job for Remember {
    type State = GridSet;

    fn answer<P: Kind>(&self, batch: Batch<P>, turn: Turn<GridSet>) -> Result<Vec<impl Answer>> {
        self.sightings(batch.records, turn)
    }
}

impl Remember {
    fn sightings(&self, records: &Records, turn: Turn<GridSet>) -> Result<Vec<Sighting>> {
        ensure!(
            self.exact || matches!(records.puzzles(), Puzzles::Grids(_)),
            "{}: equivalent puzzles are found only among 9x9 grids, and this is {}; --exact takes any board",
            records.plan().name(),
            records.notation()
        );
        let form = |grid: &Grid| if self.exact { *grid } else { grid.canonical() };
        let grids: Vec<Grid> = records.grids().iter().map(form).collect();
        let not_grids = records.iter().filter(|_| grids.is_empty()).flat_map(Record::puzzle);
        let in_other_fields =
            if self.reads_all_fields { records.other_puzzles() } else { Vec::new() };
        let any_form = |puzzle| match puzzle {
            AnyPuzzle::Grid(grid) => form(&grid).into(),
            other => other,
        };
        let in_other_fields: Vec<AnyPuzzle> = in_other_fields.into_iter().map(any_form).collect();
        let sighting = |is_first| Sighting { is_first: is_first || self.is_against };
        Ok(turn.take(|seen| {
            let mut sightings: Vec<_> =
                grids.iter().map(|grid| sighting(seen.insert(grid))).collect();
            sightings.extend(not_grids.map(|puzzle| sighting(seen.insert_any(&puzzle))));
            in_other_fields.iter().for_each(|puzzle| _ = seen.insert_any(puzzle));
            sightings
        }))
    }
}

struct Sighting {
    is_first: bool,
}

impl Answer for Sighting {
    fn status(&self) -> RecordStatus {
        if self.is_first { RecordStatus::Ok } else { RecordStatus::Repeat }
    }

    fn rows(&mut self, record: Record, mut write: impl FnMut(Row)) {
        if self.is_first {
            write(Row::new(&[record.into()], &[]))
        }
    }
}
