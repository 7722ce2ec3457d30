//! A puzzle's solutions, smallest first.

use fearless_simd::Simd;

use super::choose::Branch;
use super::search::Solo;
use super::vector_board::{BoardStatus, VectorBoard};
use crate::board::Grid;
use crate::solve::Limits;

/// After this many dead ends in a row, a subtree is entered only once it is known to be solvable.
const SUSPICIOUS_DEAD_ENDS: u32 = 16;

/// A search in reading order. That order can wander for very long in a subtree with no solution,
/// so when it seems lost it asks the ordinary search before each step.
pub(crate) struct Ascending<S: Simd> {
    solo: Solo<S>,
    stack: Vec<(VectorBoard<S>, Branch)>,
    nodes_left: u64,
}

impl<S: Simd> Ascending<S> {
    /// The solutions end early if they take more than `max_nodes`.
    pub(crate) fn new(simd: S, puzzle: &Grid, max_nodes: u64) -> Self {
        let mut stack = Vec::with_capacity(64);
        stack.push((VectorBoard::from_grid(simd, puzzle), Branch::ROOT));
        Ascending { solo: Solo::new(simd), stack, nodes_left: max_nodes }
    }

    #[inline(always)]
    fn advance(&mut self) -> Option<Grid> {
        let mut dead_ends = 0;
        let (mut board, _) = self.stack.pop()?;
        loop {
            match board.infer(dead_ends == 0) {
                BoardStatus::Solved => {
                    let mut solution = Grid::EMPTY;
                    board.write_solution(&mut solution);
                    return Some(solution);
                }
                BoardStatus::Stalled
                    if dead_ends < SUSPICIOUS_DEAD_ENDS || self.is_solvable(&board)? =>
                {
                    board.split(Branch { guess: board.choose_first(), depth: 0 }, &mut self.stack);
                }
                BoardStatus::Stalled | BoardStatus::Dead => {
                    dead_ends += 1;
                    (board, _) = self.stack.pop()?;
                }
            }
            self.nodes_left = self.nodes_left.checked_sub(1)?;
        }
    }

    /// `None` if the budget runs out.
    fn is_solvable(&mut self, board: &VectorBoard<S>) -> Option<bool> {
        let (found, counters) = self.solo.explore(
            board,
            Limits::solutions(1).with_max_nodes(Some(self.nodes_left)).only_counting(),
        );
        self.nodes_left -= counters.nodes;
        (!found.gave_up).then_some(found.solutions > 0)
    }
}

impl<S: Simd> Iterator for Ascending<S> {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        let next = self.solo.simd.vectorize(
            #[inline(always)]
            || self.advance(),
        );
        if next.is_none() {
            self.stack.clear();
        }
        next
    }
}
