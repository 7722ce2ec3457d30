//! The size of the search that ratings are defined on, `dfs:cell=fewest,infer=locked`.
//!
//! That search infers singles and locked candidates until nothing more follows. Rules 1 to 3 end at
//! the very same candidates, in whatever order they are applied. So with no rule 4, and the same
//! choice of cell, this engine walks the same tree.

use fearless_simd::prelude::*;

use super::choose::Branch;
use super::search::Solo;
use super::vector_board::{BoardStatus, VectorBoard};
use crate::board::Grid;

impl<S: Simd> Solo<S> {
    /// The nodes of the whole tree, up to `max_nodes`.
    #[inline(never)]
    pub(crate) fn walk_reference(&mut self, puzzle: &Grid, max_nodes: u64) -> u64 {
        let mut board = VectorBoard::from_grid(self.simd, puzzle);
        self.stack.clear();
        self.simd.vectorize(
            #[inline(always)]
            || {
                let mut nodes = 0;
                while nodes < max_nodes {
                    if let BoardStatus::Stalled = board.infer_as_reference() {
                        let branch = Branch { guess: board.choose_fewest(), depth: 0 };
                        // Each digit is a child of its own, so the rest is split until one is left.
                        while board.is_undecided(branch.guess) {
                            board.split(branch, &mut self.stack);
                            let (rest, _) = self.stack.last_mut().expect("a split pushes a child");
                            std::mem::swap(&mut board, rest);
                            nodes += 1;
                        }
                        nodes += 1;
                    } else if let Some((next, _)) = self.stack.pop() {
                        board = next;
                    } else {
                        break;
                    }
                }
                nodes.min(max_nodes)
            },
        )
    }
}
