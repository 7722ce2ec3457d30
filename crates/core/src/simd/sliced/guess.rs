//! A different cell for each lane, held in planes.
//!
//! A number takes four planes, lowest bit first. Here three lanes hold the numbers 5, 0 and 8:
//!
//! ```text
//!           lane 0  1  2
//! plane 0        1  0  0
//! plane 1        0  0  0
//! plane 2        1  0  0
//! plane 3        0  0  1
//! ```

use crate::simd::bits::{Bits, select};

/// A cell for each lane, as two numbers of four bits.
#[derive(Clone, Copy)]
pub(super) struct CellPlanes<P> {
    pub(super) place: [P; 4],
    pub(super) box_index: [P; 4],
}

impl<P: Bits> CellPlanes<P> {
    /// Every lane has this bit throughout: all clear is the first cell, and all set is no cell.
    #[inline(always)]
    pub(super) fn of_all(bit: P) -> Self {
        CellPlanes { place: [bit; 4], box_index: [bit; 4] }
    }

    /// `other` in these lanes, and this in the rest.
    #[inline(always)]
    pub(super) fn except(&self, lanes: P, other: &Self) -> Self {
        CellPlanes {
            place: unrolled!([0 1 2 3] |bit| select(lanes, other.place[bit], self.place[bit])),
            box_index: unrolled!([0 1 2 3] |bit| select(lanes, other.box_index[bit], self.box_index[bit])),
        }
    }
}

/// The lanes in which a number is `value`.
#[inline(always)]
pub(super) fn equals<P: Bits>(number: &[P; 4], value: usize) -> P {
    let [a, b, c, d] =
        unrolled!([0 1 2 3] |bit| if value >> bit & 1 == 1 { number[bit] } else { !number[bit] });
    a & b & c & d
}

/// Sets a number to `value` in these lanes.
#[inline(always)]
pub(super) fn assign<P: Bits>(number: &mut [P; 4], lanes: P, value: usize) {
    unrolled!([0 1 2 3] |bit| {
        number[bit] = if value >> bit & 1 == 1 { number[bit] | lanes } else { number[bit] & !lanes };
    });
}
