//! `naive`: checks everything, every time.

use super::scan::{column_has, fill, repeats_in_box, row_has};
use crate::board::{Cell, Digit, Grid};
use crate::stepwise::walk::{DepthFirst, Flow, Observer, Walk};

pub(crate) struct Naive;

impl DepthFirst for Naive {
    fn walk<O: Observer>(&mut self, puzzle: &Grid, walk: &mut Walk<O>) -> Flow {
        fill(&mut { *puzzle }, 0, walk, try_write)
    }

    fn meets_smallest_first(&self) -> bool {
        true
    }
}

fn try_write(grid: &mut Grid, cell: Cell, digit: Digit, walk: &mut Walk<impl Observer>) -> bool {
    let in_row = row_has(grid, cell, digit, walk);
    // Left to itself, the optimiser would skip the column when the row has the digit.
    let in_column = std::hint::black_box(column_has(grid, cell, digit, walk));
    if in_row || in_column {
        return false;
    }
    grid.set(cell, Some(digit));
    let mut repeats = 0;
    for box_index in 0..9 {
        repeats += repeats_in_box(grid, box_index, walk).filter(|&repeat| repeat).count();
    }
    repeats == 0
}
