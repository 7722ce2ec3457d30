//! The puzzles of a batch, as the human techniques take them.

use anyhow::{Context, Result};
use ninefold_core::{Count, Grid, Limits, Marks, Outcome, Puzzle};
use ninefold_explain::ProperPuzzle;

use super::answer::Failure;
use super::job::{Batch, Kind};

impl<P: Kind> Batch<'_, P> {
    /// Each puzzle that has one solution, and the status of each that has not.
    pub fn proper_puzzles(&mut self) -> Result<Vec<Result<ProperPuzzle, Failure>>> {
        let records = self.records;
        let refusal = || {
            format!(
                "{}: human techniques are for 9x9 grids and pencil marks, and this is {}; plain `rate` and `trace` take any size",
                records.plan().name(),
                records.notation()
            )
        };
        let as_marks = |&puzzle: &P| Marks::from_any(&puzzle.into()).with_context(refusal);
        let marks: Vec<Marks> = self.puzzles.iter().map(as_marks).collect::<Result<_>>()?;
        let proper = |(marks, (count, first)): (Marks, (Count<P::Cell>, P::Solution))| {
            let solution = Grid::from_any(&first.into()).filter(|_| count == Count::Exactly(1));
            solution
                .and_then(|solution| {
                    ProperPuzzle::from_outcome(marks, Outcome::Unique(solution)).ok()
                })
                .ok_or_else(|| Failure::of_count(count))
        };
        Ok(marks.into_iter().zip(self.search(Limits::solutions(2))).map(proper).collect())
    }
}
