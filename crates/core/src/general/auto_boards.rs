//! `auto` for boards: the mask search, and `learn` for what that cannot finish.

use fearless_simd::Simd;

use super::boxes::MaskSearch;
use super::learn::Learn;
use crate::board::{Board, Puzzle};
use crate::simd::Backend;
use crate::solve::{Counters, Found, Hooks, Limits, Progress, Solver};

/// The dead ends, beyond one for each solution, after which `learn` takes over. They take about as
/// long as it needs for a board of that kind.
const PATIENCE: u64 = 1000;

pub(crate) struct AutoBoards<S: Simd> {
    backend: Backend,
    masks: MaskSearch<S>,
    /// Made when first needed, since an ordinary board takes less time than making it.
    learn: Option<Learn>,
}

impl<S: Simd> AutoBoards<S> {
    pub(crate) fn new(simd: S, backend: Backend) -> Self {
        AutoBoards { backend, masks: MaskSearch::new(simd), learn: None }
    }

    /// The counters are those of both engines together.
    fn run(&mut self, puzzle: &Board, limits: Limits, found: &mut Found<Board>) -> Counters {
        let mut spent = Counters::default();
        if puzzle.geometry().side() <= MaskSearch::<S>::MAX_SIDE {
            spent = self.masks.search(puzzle, limits, PATIENCE, found);
            let is_lost = spent.backtracks.saturating_sub(found.solutions) > PATIENCE;
            if !(found.gave_up && is_lost) {
                return spent;
            }
        }
        if puzzle.clash().is_some() {
            *found = Found::default();
            return spent;
        }
        let learn = self.learn.get_or_insert_with(|| Learn::new(self.backend));
        learn.progress = self.masks.progress.clone();
        let (learnt, counters) =
            learn.run(puzzle, Limits { nodes: limits.nodes - spent.nodes, ..limits });
        // The first solution must not depend on how many were asked for. With no nodes spent, the
        // mask search has not run, and `found` is stale.
        let first = if found.solutions > 0 && spent.nodes > 0 { found.first } else { learnt.first };
        *found = Found { first, ..learnt };
        spent.followed_by(counters)
    }
}

impl<S: Simd> Solver<Board> for AutoBoards<S> {
    fn search(&mut self, puzzle: &Board, limits: Limits) -> Found<Board> {
        let mut found = Found::default();
        self.run(puzzle, limits, &mut found);
        found
    }

    fn hooks(&mut self) -> Option<&mut dyn Hooks<Board>> {
        Some(self)
    }
}

impl<S: Simd> Hooks<Board> for AutoBoards<S> {
    fn search_batch(&mut self, puzzles: &[Board], limits: Limits, found: &mut [Found<Board>]) {
        for (puzzle, found) in puzzles.iter().zip(found) {
            self.run(puzzle, limits, found);
        }
    }

    fn watch(&mut self, progress: Progress) {
        self.masks.progress = progress;
    }

    fn search_counted(
        &mut self,
        puzzles: &[Board],
        limits: Limits,
    ) -> Option<Vec<(Found<Board>, Counters)>> {
        let count = |puzzle| {
            let mut found = Found::default();
            let counters = self.run(puzzle, limits, &mut found);
            (found, counters)
        };
        Some(puzzles.iter().map(count).collect())
    }
}
