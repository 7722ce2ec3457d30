//! Choosing each lane's guess, in planes.

use super::candidates::CandidatePlanes;
use super::guess::{CellPlanes, assign};
use super::plane::{Plane, no_lanes};
use super::score::{PairSurvey, raise};
use crate::board::Cell;
use crate::simd::backend::Vectors;
use crate::simd::bits::{BitCount, several};

/// By box and then by place, whether the cell has several digits. A choice finds that on its way.
type OpenCells<S> = [[Plane<S>; 9]; 9];

/// Chooses the pair (a cell with two digits) that promises the most inference: the one with the
/// most digits that have three or more places in the box, and of those, the most that are in
/// another pair of the row or column. With no pair, a cell with few digits serves.
#[inline(never)]
pub(super) fn choose_best<S: Vectors>(
    simd: S,
    boards: &CandidatePlanes<S>,
    open: &mut OpenCells<S>,
) -> CellPlanes<Plane<S>> {
    simd.vectorize(
        #[inline(always)]
        || {
            let none = no_lanes(simd);
            let mut survey = PairSurvey::new(none);
            for (box_index, open) in open.iter_mut().enumerate() {
                survey.include(box_index, &boards.boxes()[box_index], open);
            }

            let (mut best, mut guess) = ([none; 5], CellPlanes::of_all(none));
            for (box_index, open) in open.iter().enumerate() {
                let cells = &boards.boxes()[box_index];
                let roomy =
                    nine!(|digit| BitCount::of(&nine!(|place| cells[place][digit])).at_least_3());
                let mut improved = none;
                nine!(|place| {
                    let score = survey.score(box_index, place, &cells[place], open[place], &roomy);
                    let is_better = raise(&mut best, &score);
                    assign(&mut guess.place, is_better, place);
                    improved |= is_better;
                });
                assign(&mut guess.box_index, improved, box_index);
            }
            guess
        },
    )
}

/// Chooses the first pair, or else the first cell with three digits, or else with more.
#[inline(never)]
pub(super) fn choose_quickly<S: Vectors>(
    simd: S,
    boards: &CandidatePlanes<S>,
    open: &mut OpenCells<S>,
) -> CellPlanes<Plane<S>> {
    simd.vectorize(
        #[inline(always)]
        || {
            let none = no_lanes(simd);
            // Whether there has been an open cell, one with at most three digits, and a pair.
            let (mut seen, mut guess) = ([none; 3], CellPlanes::of_all(none));
            for (box_index, open) in open.iter_mut().enumerate() {
                let cells = &boards.boxes()[box_index];
                let mut improved = none;
                nine!(|place| {
                    let count = BitCount::of(&cells[place]);
                    let is_open = count.at_least_2();
                    open[place] = is_open;
                    let kinds =
                        [is_open, is_open & !count.at_least_4(), is_open & !count.at_least_3()];
                    let mut is_better = none;
                    three!(|kind| {
                        is_better |= kinds[kind] & !seen[kind];
                        seen[kind] |= kinds[kind];
                    });
                    assign(&mut guess.place, is_better, place);
                    improved |= is_better;
                });
                assign(&mut guess.box_index, improved, box_index);
            }
            guess
        },
    )
}

/// Chooses the first undecided cell in reading order.
#[inline(never)]
pub(super) fn choose_first<S: Vectors>(
    simd: S,
    boards: &CandidatePlanes<S>,
) -> CellPlanes<Plane<S>> {
    simd.vectorize(
        #[inline(always)]
        || {
            let mut guess = CellPlanes::of_all(no_lanes(simd));
            for cell in Cell::all().rev() {
                let undecided = several(&boards.boxes()[cell.box_index()][cell.place()]);
                assign(&mut guess.place, undecided, cell.place());
                assign(&mut guess.box_index, undecided, cell.box_index());
            }
            guess
        },
    )
}
