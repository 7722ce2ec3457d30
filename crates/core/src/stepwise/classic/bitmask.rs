//! `bitmask`: remembers the digits that each row, column and box has used, so it scans nothing.

use crate::board::{Digit, Grid, UsedDigits};
use crate::solve::DeadEnd;
use crate::stepwise::walk::{DepthFirst, Flow, Observer, Walk};

pub(crate) struct Bitmask;

impl DepthFirst for Bitmask {
    fn walk<O: Observer>(&mut self, puzzle: &Grid, walk: &mut Walk<O>) -> Flow {
        MaskedGrid { grid: *puzzle, used: UsedDigits::of(puzzle) }.fill(0, walk)
    }

    fn meets_smallest_first(&self) -> bool {
        true
    }
}

struct MaskedGrid {
    grid: Grid,
    used: UsedDigits,
}

impl MaskedGrid {
    fn fill<O: Observer>(&mut self, start: usize, walk: &mut Walk<O>) -> Flow {
        let Some(cell) = self.grid.next_blank(start) else {
            return walk.solution(&self.grid);
        };
        walk.check(3); // The masks of its row, its column and its box.
        let mut untried = Digit::each_in(self.used.candidates(&self.grid, cell.index()) as u16);
        while let Some(digit) = untried.next() {
            walk.place(cell, digit, || untried.clone().next().is_some())?;
            self.grid.set(cell, Some(digit));
            self.used.toggle(&self.grid, cell.index(), digit.get());
            self.fill(cell.index() + 1, walk)?;
            self.used.toggle(&self.grid, cell.index(), digit.get());
            self.grid.set(cell, None);
            walk.undo(cell);
        }
        walk.exhausted(|| DeadEnd::NoDigit(cell))
    }
}
