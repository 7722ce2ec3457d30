//! `local`: checks only what the new digit can have broken, and stops at the first fault.

use super::scan::{column_has, fill, repeats_in_box, row_has};
use crate::board::{Cell, Digit, Grid};
use crate::stepwise::walk::{DepthFirst, Flow, Observer, Walk};

pub(crate) struct Local;

impl DepthFirst for Local {
    fn walk<O: Observer>(&mut self, puzzle: &Grid, walk: &mut Walk<O>) -> Flow {
        fill(&mut { *puzzle }, 0, walk, try_write)
    }

    fn meets_smallest_first(&self) -> bool {
        true
    }
}

fn try_write(grid: &mut Grid, cell: Cell, digit: Digit, walk: &mut Walk<impl Observer>) -> bool {
    if row_has(grid, cell, digit, walk) || column_has(grid, cell, digit, walk) {
        return false;
    }
    grid.set(cell, Some(digit));
    !repeats_in_box(grid, cell.box_index(), walk).any(|repeat| repeat)
}
