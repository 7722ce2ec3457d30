//! The depth-first search of `solo`.

use fearless_simd::Simd;

use super::choose::Branch;
use super::vector_board::{BoardStatus, VectorBoard};
use crate::board::Grid;
use crate::simd::suspect::SUSPECT_DEPTH;
use crate::solve::{Counters, Found, Limits, Progress};

pub(crate) struct Solo<S: Simd> {
    pub(super) simd: S,
    /// The children yet to be searched.
    pub(super) stack: Vec<(VectorBoard<S>, Branch)>,
    may_dive: bool,
    pub(crate) progress: Progress,
}

impl<S: Simd> Solo<S> {
    pub(crate) fn new(simd: S) -> Self {
        Solo { simd, stack: Vec::new(), may_dive: false, progress: Progress::default() }
    }

    /// One that dives from its first guess to its first dead end: it leaves out rule 4, and takes
    /// less care over its guesses.
    pub(crate) fn diving(simd: S) -> Self {
        Solo { may_dive: true, ..Solo::new(simd) }
    }

    /// Searches any grid, clashing or not.
    pub(crate) fn search_grid(&mut self, puzzle: &Grid, limits: Limits) -> (Found, Counters) {
        self.explore(&VectorBoard::from_grid(self.simd, puzzle), limits)
    }

    /// Searches from the digits left in each cell, by box and then by place.
    pub(crate) fn search_from(
        &mut self,
        digits: &[[u16; 9]; 9],
        limits: Limits,
    ) -> (Found, Counters) {
        self.explore(&VectorBoard::from_digits(self.simd, digits), limits)
    }

    #[inline(never)]
    pub(super) fn explore(&mut self, root: &VectorBoard<S>, limits: Limits) -> (Found, Counters) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let (mut found, mut counters) = (Found::NOTHING, Counters::default());
                let (mut board, mut branch, mut suspect) = (*root, Branch::ROOT, None);
                self.stack.clear();
                loop {
                    // Guesses that meet no dead end are a sign of many solutions.
                    let is_diving = self.may_dive && counters.backtracks == 0 && branch.depth > 0;
                    let status = board.infer(is_diving);
                    match status {
                        BoardStatus::Stalled => {
                            let guess = match suspect {
                                Some(suspect) if board.is_undecided(suspect) => suspect,
                                _ if is_diving => board.choose_fewest(),
                                _ => board.choose_best(),
                            };
                            branch = Branch { guess, depth: branch.depth + 1 };
                            board.split(branch, &mut self.stack);
                        }
                        BoardStatus::Dead => {
                            counters.backtracks += 1;
                            suspect =
                                (branch.depth >= SUSPECT_DEPTH).then_some(branch.guess).or(suspect);
                        }
                        BoardStatus::Solved => {
                            if found.solutions == 0 && limits.wants_solution {
                                board.write_solution(&mut found.first);
                            }
                            found.solutions += 1;
                        }
                    }
                    let is_guess = matches!(status, BoardStatus::Stalled);
                    if !is_guess {
                        match self.stack.pop() {
                            Some(next) if found.solutions < limits.solutions => {
                                (board, branch) = next
                            }
                            _ => return (found, counters),
                        }
                    }
                    if !self.progress.allows_node(counters.nodes, limits.nodes) {
                        found.gave_up = true;
                        return (found, counters);
                    }
                    counters.enter(branch.depth, is_guess);
                }
            },
        )
    }
}
