//! `solo`, the one-puzzle engine. Its vectors have a lane for each box of one puzzle.
//! `docs/engine.md` describes it, and numbers its rules.

mod ascending;
mod choose;
mod reference;
mod search;
mod singles;
mod vector_board;

use fearless_simd::Simd;

use self::vector_board::VectorBoard;
pub(crate) use self::{ascending::Ascending, search::Solo};
use crate::board::{Cell, Digit, Grid};
use crate::solve::{Counters, Found, Hooks, Limits, Progress, Solver};

impl<S: Simd> Solo<S> {
    /// The smallest solution, unless there is none or it takes more than `max_nodes`.
    pub(crate) fn smallest(&self, puzzle: &Grid, max_nodes: u64) -> Option<Grid> {
        Ascending::new(self.simd, puzzle, max_nodes).next()
    }
}

impl<S: Simd> Solver for Solo<S> {
    fn search(&mut self, puzzle: &Grid, limits: Limits) -> Found {
        self.search_grid(puzzle, limits).0
    }

    fn hooks(&mut self) -> Option<&mut dyn Hooks> {
        Some(self)
    }
}

impl<S: Simd> Hooks for Solo<S> {
    fn search_batch(&mut self, puzzles: &[Grid], limits: Limits, found: &mut [Found]) {
        // Inference finds a clash by itself.
        for (puzzle, found) in puzzles.iter().zip(found) {
            *found = self.search(puzzle, limits);
        }
    }

    fn try_smallest(&mut self, puzzles: &[Grid], max_nodes: u64) -> Vec<Option<Grid>> {
        puzzles.iter().map(|puzzle| self.smallest(puzzle, max_nodes)).collect()
    }

    fn search_without(
        &mut self,
        puzzles: &[Grid],
        ruled_out: &[(Cell, Digit)],
        limits: Limits,
        found: &mut [Found],
    ) -> bool {
        for ((puzzle, &(cell, digit)), found) in puzzles.iter().zip(ruled_out).zip(found) {
            let mut board = VectorBoard::from_grid(self.simd, puzzle);
            board.rule_out(cell, digit);
            *found = self.explore(&board, limits).0;
        }
        true
    }

    fn singles_solve(&mut self, puzzle: &Grid, with_hidden: bool) -> Option<bool> {
        Some(singles::singles_solve(self.simd, puzzle, with_hidden))
    }

    fn reference_nodes(&mut self, puzzle: &Grid, max_nodes: u64) -> Option<u64> {
        Some(self.walk_reference(puzzle, max_nodes))
    }

    fn watch(&mut self, progress: Progress) {
        self.progress = progress;
    }

    fn search_counted(
        &mut self,
        puzzles: &[Grid],
        limits: Limits,
    ) -> Option<Vec<(Found, Counters)>> {
        Some(puzzles.iter().map(|puzzle| self.search_grid(puzzle, limits)).collect())
    }
}
