//! `solo` and `sliced` on pencil marks. Both keep every candidate anyway, so only the way in is new.

use super::backend::Vectors;
use super::sliced::Sliced;
use super::solo::Solo;
use crate::board::Marks;
use crate::solve::{Counters, Found, Hooks, Limits, Progress, Solver, count_together};

/// An engine that takes pencil marks.
pub(crate) struct Marked<Engine>(pub(crate) Engine);

impl<Engine: Send> Solver<Marks> for Marked<Engine>
where
    Self: Hooks<Marks>,
{
    fn search(&mut self, puzzle: &Marks, limits: Limits) -> Found {
        let mut found = [Found::NOTHING];
        self.search_batch(&[*puzzle], limits, &mut found);
        found[0]
    }

    fn hooks(&mut self) -> Option<&mut dyn Hooks<Marks>> {
        Some(self)
    }
}

impl<S: Vectors> Hooks<Marks> for Marked<Solo<S>> {
    fn search_batch(&mut self, puzzles: &[Marks], limits: Limits, found: &mut [Found]) {
        for (puzzle, found) in puzzles.iter().zip(found) {
            *found = self.0.search_from(&puzzle.by_box(), limits).0;
        }
    }

    fn watch(&mut self, progress: Progress) {
        self.0.progress = progress;
    }

    fn search_counted(
        &mut self,
        puzzles: &[Marks],
        limits: Limits,
    ) -> Option<Vec<(Found, Counters)>> {
        Some(puzzles.iter().map(|puzzle| self.0.search_from(&puzzle.by_box(), limits)).collect())
    }
}

impl<S: Vectors> Hooks<Marks> for Marked<Sliced<S>> {
    fn search_batch(&mut self, puzzles: &[Marks], limits: Limits, found: &mut [Found]) {
        self.0.search_marks(puzzles, limits, found, &mut []);
    }

    fn works_in_batches(&self) -> bool {
        true
    }

    fn watch(&mut self, progress: Progress) {
        self.0.progress = progress;
    }

    fn search_counted(
        &mut self,
        puzzles: &[Marks],
        limits: Limits,
    ) -> Option<Vec<(Found, Counters)>> {
        Some(count_together(puzzles.len(), |found, counters| {
            self.0.search_marks(puzzles, limits, found, counters)
        }))
    }
}
