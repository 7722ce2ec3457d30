//! Choosing the cell to guess at.

use fearless_simd::prelude::*;

use super::infer::{Cells, Tally, segments};
use super::shape::{Boxes, Shape};

/// A cell, as its lane and its vector.
#[derive(Clone, Copy)]
pub(super) struct Guess {
    pub(super) box_index: usize,
    pub(super) place: usize,
}

/// A cell's points: these, less some for each of its digits, and more for each that it shares.
const BASE_POINTS: u16 = 1024;
const POINTS_FOR_A_DIGIT: u16 = 256;
const POINTS_FOR_SHARING: u16 = 32;

/// Points for the boxes where dead ends have lately shown. Guessing there ends a hopeless subtree
/// soon. They stay below 528, at which fading takes off more than is added.
pub(super) struct Blame<S: Simd>(Boxes<S>);

impl<S: Simd> Blame<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Blame(Boxes::splat(simd, 0))
    }

    /// `boxes` has 1 in the lanes to blame. Older blame fades by a sixteenth.
    #[inline(always)]
    pub(super) fn add(&mut self, boxes: Boxes<S>) {
        self.0 = self.0 - (self.0 >> 4) + boxes * 32;
    }
}

#[inline(always)]
pub(super) fn is_lane<S: Simd>(simd: S, lane: usize) -> fearless_simd::mask16x16<S> {
    Boxes::simd_from(simd, const { table!(|lane| lane as u16; 16) }).simd_eq(lane as u16)
}

/// The cell that promises the most inference and bears the most blame, which is nearly always a
/// pair (a cell with two digits). A digit is shared once for each unit in which other pairs hold it.
#[inline(always)]
pub(super) fn choose<S: Simd>(cells: &Cells<S>, blame: &Blame<S>, shape: &Shape) -> Guess {
    let simd = cells[0].token();
    let none = Boxes::splat(simd, 0);
    let (mut sizes, mut pairs, mut in_box) = ([none; 16], [none; 16], Tally::new(simd));
    each_place!(shape, |place, _row, _column| {
        sizes[place] = cells[place].count_ones();
        pairs[place] = sizes[place].simd_eq(2).select(cells[place], none);
        in_box.add(pairs[place]);
    });
    let [mut in_row, mut in_column] = segments(&pairs, shape);
    for digits in &mut in_row[..shape.rows.count] {
        *digits = shape.rows.in_other_boxes(*digits);
    }
    for digits in &mut in_column[..shape.columns.count] {
        *digits = shape.columns.in_other_boxes(*digits);
    }

    // A key is a score above a place, and the largest wins.
    let mut best = none;
    each_place!(shape, |place, row, column| {
        let digits = cells[place];
        let shared = (digits & in_box.twice).count_ones()
            + (digits & in_row[row]).count_ones()
            + (digits & in_column[column]).count_ones();
        let gained = shared * POINTS_FOR_SHARING + blame.0 + BASE_POINTS;
        let score = gained.saturating_sub(sizes[place].min(none + 15) * POINTS_FOR_A_DIGIT) + 1;
        best = best.max(sizes[place].simd_gt(1).select((score << 4) | place as u16, none));
    });
    let key = best.reduce_max();
    Guess {
        box_index: best.simd_eq(key).to_bitmask().trailing_zeros() as usize,
        place: usize::from(key % 16),
    }
}
