use anyhow::Result;
use clap::Args;
use ninefold_core::{AnyPuzzle, Backend, Random};
use ninefold_formats::{Record, Row};

use crate::args::{Input, Output, Seed, positive};
use crate::exit::Exit;
use crate::pipeline::{
    Answer, Batch, Failure, Gives, Job, Kind, Pipeline, RecordStatus, Turn, Turns,
};

/// Replace each puzzle by a random equivalent one
///
/// Digits are relabelled; bands, stacks, rows and columns reordered; and half the grids
/// transposed, if their boxes are square.
/// Every other board in the record, such as its solution, is changed to match.
#[derive(Args)]
#[command(
    after_help = "Example:\n  ninefold shuffle --seed 1 --copies 10 kaggle.csv -o augmented.csv"
)]
pub struct Shuffle {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    seed: Seed,

    /// How many to make of each
    #[arg(long, value_name = "K", default_value = "1", value_parser = positive)]
    copies: u64,

    /// The column with the solutions, so that it is not taken for the one with the puzzles
    #[arg(long, value_name = "NAME")]
    solution_column: Option<String>,

    #[command(flatten)]
    output: Output,
}

impl Shuffle {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        let mut pipeline = Pipeline::new(&self.input, &self.output, &["original"], backend);
        pipeline.options.solution_column.clone_from(&self.solution_column);
        pipeline.gives = Gives::Puzzles;
        pipeline.stale_columns =
            &["steps", "score", "nodes", "guesses", "backtracks", "depth", "checks"];
        let job = Shuffling {
            seed: self.seed.get(),
            copies: self.copies,
            has_columns: self.output.has_columns(),
        };
        Ok(pipeline.run_in_turns(&mut Turns::new(0), &job)?.finish()?.conclude())
    }
}

struct Shuffling {
    seed: u64,
    copies: u64,
    has_columns: bool,
}

impl Job for Shuffling {
    /// The records so far. A record's shuffles depend on its place among all, however the file was saved.
    type State = u64;
    const IS_QUICK: bool = true;

    fn answer<P: Kind>(&self, batch: Batch<P>, turn: Turn<u64>) -> Result<Vec<impl Answer>> {
        let (records, mut puzzles) = (batch.records, batch.puzzles.iter());
        let count = records.iter().len() as u64;
        let first_place =
            turn.take(|next_place| std::mem::replace(next_place, *next_place + count));
        let mut damage =
            if self.has_columns { records.find_malformed_fields() } else { Vec::new() }.into_iter();
        let answer = |(record, place): (Record, u64)| {
            let damage = damage.next().flatten();
            let original = record.error().is_none().then(|| puzzles.next())??;
            Some(match damage {
                None => Ok(Shuffles {
                    original,
                    random: Random::new(self.seed, place),
                    copies: self.copies,
                }),
                Some((column, error)) => {
                    let why =
                        format!("the board in {column:?} cannot be shuffled to match: {error}");
                    Err(Failure { status: RecordStatus::Malformed, why })
                }
            })
        };
        Ok(records.iter().zip(first_place..).filter_map(answer).collect())
    }
}

struct Shuffles<'a, P> {
    original: &'a P,
    random: Random,
    copies: u64,
}

impl<P: Kind> Answer for Shuffles<'_, P> {
    fn status(&self) -> RecordStatus {
        RecordStatus::Ok
    }

    #[inline(always)]
    fn rows(&mut self, _: Record, mut write: impl FnMut(Row)) {
        let geometry = self.original.geometry();
        for _ in 0..self.copies {
            // The same random choices make the same change.
            let choices = self.random.clone();
            let change =
                |board: &AnyPuzzle| board.in_geometry(geometry).shuffled(&mut choices.clone());
            let shuffled = self.original.shuffled(&mut self.random);
            let (plain, columns) = ([shuffled.as_value()], [self.original.as_value()]);
            write(Row::new(&plain, &columns).changing(plain[0], &change));
        }
    }
}
