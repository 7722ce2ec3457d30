//! A board in one vector for each place of a box, and inference on it.

use fearless_simd::prelude::*;

use super::shape::{Boxes, Lines, MAX_LINES, Shape};

/// The candidates, by place in the box. Only the first `side` are used.
pub(super) type Cells<S> = [Boxes<S>; 16];

/// Where inference ends.
pub(super) enum Inferred<S: Simd> {
    /// With 1 in the lane of each box where a contradiction showed.
    Dead(Boxes<S>),
    Solved,
    Stalled,
}

/// The digits that were seen at least once, and at least twice.
#[derive(Clone, Copy)]
pub(super) struct Tally<S: Simd> {
    pub(super) once: Boxes<S>,
    pub(super) twice: Boxes<S>,
}

impl<S: Simd> Tally<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Tally { once: Boxes::splat(simd, 0), twice: Boxes::splat(simd, 0) }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, digits: Boxes<S>) {
        self.twice |= self.once & digits;
        self.once |= digits;
    }
}

/// A mask for each row of a box, and one for each column.
pub(super) type ByLine<S> = [[Boxes<S>; MAX_LINES]; 2];

/// The union of the cells in each row of a box, and in each column.
#[inline(always)]
pub(super) fn segments<S: Simd>(cells: &Cells<S>, shape: &Shape) -> ByLine<S> {
    let mut segments = [[Boxes::splat(cells[0].token(), 0); MAX_LINES]; 2];
    each_place!(shape, |place, row, column| {
        segments[0][row] |= cells[place];
        segments[1][column] |= cells[place];
    });
    segments
}

/// Replaces the digits in each line of a box by those that locked candidates forbid there.
///
/// Say that the box to the left has its 5s in the top row only. That *points* 5 out of the top row
/// here. Say that no other box has a 7 in the second row. That row *claims* the 7 of this box, which
/// leaves the other rows. A placed digit is in one line only, so this also clears its row and
/// column, and a digit with one place in a line is claimed, and so has one place in its box.
#[inline(always)]
fn forbid<S: Simd>(segments: &mut [Boxes<S>; MAX_LINES], lines: &Lines) {
    let simd = segments[0].token();
    let (mut present, mut claims) = (Tally::new(simd), Tally::new(simd));
    let mut elsewhere = [Boxes::splat(simd, 0); MAX_LINES];
    for line in 0..lines.count {
        present.add(segments[line]);
        elsewhere[line] = lines.in_other_boxes(segments[line]);
        claims.add(!elsewhere[line]);
    }
    for line in 0..lines.count {
        let pointed_out = lines.in_other_boxes(segments[line] & !present.twice);
        segments[line] = pointed_out | claims.twice | (claims.once & elsewhere[line]);
    }
}

/// Applies singles and locked candidates until they have no more to give.
#[inline(always)]
pub(super) fn infer<S: Simd>(cells: &mut Cells<S>, shape: &Shape) -> Inferred<S> {
    let simd = cells[0].token();
    let (none, all) = (Boxes::splat(simd, 0), Boxes::simd_from(simd, shape.all_digits));
    loop {
        let before = *cells;
        let mut forbidden = segments(cells, shape);
        forbid(&mut forbidden[0], &shape.rows);
        forbid(&mut forbidden[1], &shape.columns);
        let mut places = Tally::new(simd);
        each_place!(shape, |place, row, column| {
            cells[place] &= !(forbidden[0][row] | forbidden[1][column]);
            places.add(cells[place]);
        });

        // A digit with one place in its box takes that cell, and a cell with one digit is decided.
        let (mut decided, mut placed, mut least) = ([none; 16], none, !none);
        each_place!(shape, |place, _row, _column| {
            let hidden = cells[place] & !places.twice;
            let digits = hidden | hidden.simd_eq(0).select(cells[place], none);
            decided[place] = (digits & (digits - 1)).simd_eq(0).select(digits, none);
            placed |= decided[place];
            least = least.min(digits);
            cells[place] = digits;
        });
        let is_dead = places.once.simd_ne(all) | (least.simd_eq(0) & all.simd_ne(0));
        if is_dead.any_true() {
            return Inferred::Dead(is_dead.select(none + 1, none));
        }

        let mut lost = none;
        each_place!(shape, |place, _row, _column| {
            cells[place] = (cells[place] & !placed) | decided[place];
            lost |= cells[place] ^ before[place];
        });
        if lost.simd_eq(0).all_true() {
            // A digit with one place that is not placed shares its cell with another such digit.
            let is_dead =
                (all & !places.twice & !placed).simd_ne(0) | (placed & places.twice).simd_ne(0);
            return match is_dead.any_true() {
                true => Inferred::Dead(is_dead.select(none + 1, none)),
                false if places.twice.simd_eq(0).all_true() => Inferred::Solved,
                false => Inferred::Stalled,
            };
        }
    }
}
