//! What `naive` and `local` share: the recursion, and the scans that check a digit.

use crate::board::{Cell, Digit, Grid, UNITS};
use crate::solve::DeadEnd;
use crate::stepwise::walk::{Flow, Observer, Walk};

/// The recursion of `naive` and `local`. `try_write` writes a digit and says whether it may stay.
pub(super) fn fill<O: Observer>(
    grid: &mut Grid,
    start: usize,
    walk: &mut Walk<O>,
    try_write: impl Fn(&mut Grid, Cell, Digit, &mut Walk<O>) -> bool + Copy,
) -> Flow {
    let Some(cell) = grid.next_blank(start) else {
        return walk.solution(grid);
    };
    for digit in Digit::all() {
        if try_write(grid, cell, digit, walk) {
            walk.place(cell, digit, || grid.candidates(cell) > digit.bit())?;
            fill(grid, cell.index() + 1, walk, try_write)?;
            walk.undo(cell);
        }
        grid.set(cell, None);
    }
    walk.exhausted(|| DeadEnd::NoDigit(cell))
}

pub(super) fn row_has(
    grid: &Grid,
    cell: Cell,
    digit: Digit,
    walk: &mut Walk<impl Observer>,
) -> bool {
    (0..9).any(|column| walk.read(grid.0[cell.row() * 9 + column]) == digit.get())
}

pub(super) fn column_has(
    grid: &Grid,
    cell: Cell,
    digit: Digit,
    walk: &mut Walk<impl Observer>,
) -> bool {
    (0..9).any(|row| walk.read(grid.0[row * 9 + cell.column()]) == digit.get())
}

/// For each cell of a box in turn, whether its digit has been counted there before.
pub(super) fn repeats_in_box(
    grid: &Grid,
    box_index: usize,
    walk: &mut Walk<impl Observer>,
) -> impl Iterator<Item = bool> {
    let mut counts = [0_u8; 10];
    UNITS[18 + box_index].iter().map(move |cell| {
        let number = usize::from(walk.read(grid.0[cell.index()]));
        counts[number] += 1;
        (number != 0) & (counts[number] > 1)
    })
}
