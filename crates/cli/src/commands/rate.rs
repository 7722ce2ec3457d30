use anyhow::Result;
use clap::Args;
use ninefold_core::{Backend, Named, Rating, Status, rate};
use ninefold_explain::{Rated, Rater};
use ninefold_formats::{Record, Row, Value};

use crate::args::{Input, Output};
use crate::exit::Exit;
use crate::pipeline::{Answer, Batch, Failure, Gives, Job, Kind, Pipeline, RecordStatus, Turn};

/// Give each puzzle its clue count, grade and score
///
/// The grade is the weakest inference that solves it: naked-singles, hidden-singles or
/// locked-candidates, or else guessing. The score is the number of nodes that dfs:cell=fewest,infer=locked
/// takes to prove the solution unique.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ninefold rate puzzles.txt -o rated.csv\n  ninefold rate --human puzzles.txt"
)]
pub struct Rate {
    #[command(flatten)]
    input: Input,

    /// Add its rating on the scale of Sudoku Explainer, and the technique of its hardest step. Beyond
    /// the scale, the rating is a lower bound and the technique is `trial`
    #[arg(long)]
    human: bool,

    #[command(flatten)]
    output: Output,
}

impl Rate {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        let columns =
            &["clues", "grade", "score", "rating", "technique"][..if self.human { 5 } else { 3 }];
        let mut pipeline = Pipeline::new(&self.input, &self.output, columns, backend);
        (pipeline.gives, pipeline.can_make_book) = (Gives::Words, true);
        Ok(pipeline.run(&self)?.conclude())
    }
}

impl Job for Rate {
    type State = ();

    fn answer<P: Kind>(&self, mut batch: Batch<P>, _: Turn<()>) -> Result<Vec<impl Answer>> {
        let proper = if self.human { batch.proper_puzzles()? } else { Vec::new() };
        let (mut proper, mut rater) = (proper.into_iter(), Rater::new());
        let both = |effort: Result<Rating, _>| {
            let human = proper.next().transpose()?.map(|puzzle| rater.rate(&puzzle));
            Ok(Ratings { effort: effort.map_err(Failure::of_count)?, human })
        };
        Ok(rate(batch.solver, batch.puzzles)
            .into_iter()
            .map(both)
            .collect::<Vec<Result<_, Failure>>>())
    }
}

struct Ratings {
    effort: Rating,
    human: Option<Rated>,
}

impl Answer for Ratings {
    fn status(&self) -> RecordStatus {
        Status::Unique.into()
    }

    fn rows(&mut self, record: Record, mut write: impl FnMut(Row)) {
        let Rating { clues, grade, score } = self.effort;
        let effort = [
            record.into(),
            Value::Number(clues as u64),
            Value::Word(grade.name()),
            Value::Number(score),
        ];
        let Some(rated) = self.human else { return write(Row::new(&effort, &effort[1..])) };
        // A column holds the bare number, so that it sorts. A line has the `+` of a lower bound too.
        let (number, text) = (rated.rating.to_string(), rated.to_string());
        let technique = rated.technique.map(|technique| Value::Word(technique.name()));
        let plain =
            [&effort[..], &[Value::Word(&text), technique.unwrap_or(Value::Word("-"))]].concat();
        let columns =
            [&effort[1..], &[Value::Literal(&number), technique.unwrap_or(Value::Nothing)]]
                .concat();
        write(Row::new(&plain, &columns))
    }
}
