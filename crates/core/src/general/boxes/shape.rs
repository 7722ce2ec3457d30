//! How the boxes of a geometry lie in the lanes of a vector.

use fearless_simd::{prelude::*, u8x32, u16x16};

use crate::board::Geometry;

/// A mask of digits for each box, in reading order. Spare lanes hold none.
pub(super) type Boxes<S> = u16x16<S>;

/// The most rows or columns that a box has, when the side is at most 16.
pub(super) const MAX_LINES: usize = 8;

/// The rows, or the columns, of the boxes.
pub(super) struct Lines {
    /// How many of them a box has, which is also how many boxes one of them crosses.
    pub(super) count: usize,
    /// For each step, the byte indices that bring each lane the box so many steps along the line.
    steps: [[u8; 32]; MAX_LINES],
}

impl Lines {
    /// Boxes that follow one another along these lines are `stride` lanes apart.
    const fn new(count: usize, stride: usize, side: usize) -> Lines {
        let steps = table!(|step| table!(|byte| {
            let (lane, along) = (byte / 2, byte / 2 / stride % count);
            let reached = (along + step) % count;
            let source = lane - along * stride + reached * stride;
            (2 * if lane < side { source } else { lane } + byte % 2) as u8
        }; 32); MAX_LINES);
        Lines { count, steps }
    }

    /// For each box, the union of `digits` over the other boxes that these lines cross.
    #[inline(always)]
    pub(super) fn in_other_boxes<S: Simd>(&self, digits: Boxes<S>) -> Boxes<S> {
        let mut union = Boxes::splat(digits.token(), 0);
        for &indices in &self.steps[1..self.count] {
            union |= digits.swizzle_dyn(u8x32::simd_from(digits.token(), indices));
        }
        union
    }
}

pub(super) struct Shape {
    pub(super) rows: Lines,
    pub(super) columns: Lines,
    /// Every digit in each real lane.
    pub(super) all_digits: [u16; 16],
}

impl Shape {
    pub(super) const fn new(box_rows: usize, box_columns: usize) -> Shape {
        let side = box_rows * box_columns;
        Shape {
            rows: Lines::new(box_rows, 1, side),
            columns: Lines::new(box_columns, box_rows, side),
            all_digits: table!(|lane| if lane < side { u16::MAX >> (16 - side) } else { 0 }; 16),
        }
    }

    pub(super) fn of(geometry: Geometry) -> Shape {
        Shape::new(geometry.box_rows(), geometry.box_columns())
    }

    #[inline(always)]
    pub(super) fn side(&self) -> usize {
        self.rows.count * self.columns.count
    }

    /// The index in reading order of the cell at `place` in a box.
    #[inline(always)]
    pub(super) fn cell(&self, box_index: usize, place: usize) -> usize {
        let (rows, columns) = (self.rows.count, self.columns.count);
        let row = box_index / rows * rows + place / columns;
        row * self.side() + box_index % rows * columns + place % columns
    }
}
