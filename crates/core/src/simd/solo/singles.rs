//! Inference by singles alone, which grades are defined on.

use fearless_simd::prelude::*;

use super::vector_board::{Boxes, VectorBoard, are_equal, below, beside, singles};
use crate::board::Grid;
use crate::simd::bits::{any, majority, several, triads_across, triads_down};

/// Whether naked singles, and perhaps hidden ones, solve a puzzle that has one solution.
#[inline(never)]
pub(super) fn singles_solve<S: Simd>(simd: S, puzzle: &Grid, with_hidden: bool) -> bool {
    let VectorBoard(mut cells) = VectorBoard::from_grid(simd, puzzle);
    simd.vectorize(
        #[inline(always)]
        || {
            loop {
                let (before, decided) = (cells, singles(&cells));
                if are_equal(&cells, &decided) {
                    return true;
                }
                let (across, down) = (triads_across(&decided), triads_down(&decided));
                let in_rows = three!(|row| any_of(along_row(across[row])));
                let in_columns = three!(|column| any_of(along_column(down[column])));
                cells = nine!(|place| {
                    let taken = any(&decided) | in_rows[place / 3] | in_columns[place % 3];
                    (cells[place] & !taken) | decided[place]
                });
                if with_hidden {
                    cells = place_hidden_singles(&cells);
                }
                if are_equal(&cells, &before) {
                    return false;
                }
            }
        },
    )
}

#[inline(always)]
fn place_hidden_singles<S: Simd>(cells: &[Boxes<S>; 9]) -> [Boxes<S>; 9] {
    let choice_in_box = several(cells);
    let choice_in_row = three!(|row| {
        let triad = three!(|column| cells[3 * row + column]);
        two_of(along_row(any_of(triad))) | any_of(along_row(two_of(triad)))
    });
    let choice_in_column = three!(|column| {
        let triad = three!(|row| cells[3 * row + column]);
        two_of(along_column(any_of(triad))) | any_of(along_column(two_of(triad)))
    });
    nine!(|place| {
        let has_choice = choice_in_box & choice_in_row[place / 3] & choice_in_column[place % 3];
        let claims = cells[place] & !has_choice;
        claims.simd_eq(0).select(cells[place], claims)
    })
}

/// Each box's triad, and the two others of its row.
#[inline(always)]
fn along_row<S: Simd>(triad: Boxes<S>) -> [Boxes<S>; 3] {
    [triad, beside::<S, 1>(triad), beside::<S, 2>(triad)]
}

#[inline(always)]
fn along_column<S: Simd>(triad: Boxes<S>) -> [Boxes<S>; 3] {
    [triad, below::<S, 1>(triad), below::<S, 2>(triad)]
}

#[inline(always)]
fn any_of<S: Simd>([a, b, c]: [Boxes<S>; 3]) -> Boxes<S> {
    a | b | c
}

#[inline(always)]
fn two_of<S: Simd>([a, b, c]: [Boxes<S>; 3]) -> Boxes<S> {
    majority(a, b, c)
}
