use anyhow::Result;
use clap::Args;
use ninefold_core::{AnyPuzzle, Backend, Board, Minimized, Puzzle, Status, minimize_noting};
use ninefold_formats::{Record, Row};

use crate::args::{Input, Output};
use crate::exit::Exit;
use crate::pipeline::{Answer, Batch, Failure, Gives, Job, Kind, Pipeline, RecordStatus, Turn};

/// Remove givens while the solution stays unique
///
/// In pencil marks, it puts back candidates. On a large board it stops where a proof is too dear, and
/// says so.
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold minimize puzzles.txt")]
pub struct Minimize {
    #[command(flatten)]
    input: Input,

    /// Try the givens in a random order from this seed [default: reading order]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    #[command(flatten)]
    output: Output,
}

impl Minimize {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        let mut pipeline = Pipeline::new(&self.input, &self.output, &["original"], backend);
        pipeline.stale_columns = &[
            "clues",
            "grade",
            "score",
            "rating",
            "technique",
            "steps",
            "canonical",
            "nodes",
            "guesses",
            "backtracks",
            "depth",
            "checks",
        ];
        pipeline.gives = Gives::Puzzles;
        Ok(pipeline.run(&self)?.conclude())
    }
}

impl Job for Minimize {
    type State = ();

    fn answer<P: Kind>(&self, batch: Batch<P>, _: Turn<()>) -> Result<Vec<impl Answer>> {
        let results = minimize_noting(batch.solver, batch.puzzles, self.seed).into_iter();
        Ok(results.map(|result| result.map_err(Failure::of_count)).collect())
    }
}

impl<P: Kind> Answer for Minimized<P> {
    fn status(&self) -> RecordStatus {
        Status::Unique.into()
    }

    fn rows(&mut self, record: Record, mut write: impl FnMut(Row)) {
        // Copies of the puzzle, as in a prompt, change with it. Its solution stays its solution.
        let change = |board: &AnyPuzzle| match record.puzzle() {
            Ok(original) if is_copy(board, &original) => self.puzzle.into(),
            _ => *board,
        };
        let minimal = self.puzzle.as_value();
        write(Row::new(&[minimal], &[record.into()]).changing(minimal, &change))
    }

    fn note(&mut self) -> Option<String> {
        self.is_cut_short
            .then(|| "it may still have clues to spare, since a proof was too dear".into())
    }
}

/// Whether a board is a puzzle again, whatever boxes it is drawn with, and is not full.
fn is_copy(board: &AnyPuzzle, puzzle: &AnyPuzzle) -> bool {
    match (Board::from_any(board), Board::from_any(puzzle)) {
        (Some(board), Some(puzzle)) => {
            board.numbers() == puzzle.numbers() && board.numbers().contains(&0)
        }
        _ => board == puzzle,
    }
}
