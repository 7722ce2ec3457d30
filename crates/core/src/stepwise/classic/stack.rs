//! `stack`: the same search without recursion. Untried placements wait on an explicit stack.

use crate::board::{Cell, Digit, Grid};
use crate::solve::DeadEnd;
use crate::stepwise::walk::{DepthFirst, Flow, Observer, Walk};

#[derive(Default)]
pub(crate) struct Stack {
    untried: Vec<(Cell, Digit)>,
    filled: Vec<Cell>,
}

impl DepthFirst for Stack {
    fn walk<O: Observer>(&mut self, puzzle: &Grid, walk: &mut Walk<O>) -> Flow {
        let Stack { untried, filled } = self;
        untried.clear();
        filled.clear();
        let mut grid = *puzzle;
        let mut start = 0;
        loop {
            if let Some(cell) = grid.next_blank(start) {
                walk.check(27); // The cells of its row, its column and its box.
                match grid.candidates(cell) {
                    0 => walk.exhausted(|| DeadEnd::NoDigit(cell))?,
                    // Largest first, so that the smallest is on top.
                    digits => {
                        untried.extend(Digit::each_in(digits).rev().map(|digit| (cell, digit)))
                    }
                }
            } else {
                walk.solution(&grid)?;
            }
            let Some((cell, digit)) = untried.pop() else {
                return Flow::Continue(());
            };
            while let Some(later) = filled.pop_if(|last| *last >= cell) {
                grid.set(later, None);
                walk.undo(later);
            }
            walk.place(cell, digit, || untried.last().is_some_and(|&(next, _)| next == cell))?;
            grid.set(cell, Some(digit));
            filled.push(cell);
            start = cell.index() + 1;
        }
    }

    fn meets_smallest_first(&self) -> bool {
        true
    }
}
