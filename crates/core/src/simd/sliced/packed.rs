//! The state of one lane, as it is when transposed or waiting on a stack.
//!
//! ```text
//! bit 0                                  729     736     740   752     768
//!     | box * 81 + place * 9 + digit ... | flags | place | box | depth |
//!       the candidates                             last guess    guesses on the path
//! ```

use fearless_simd::{prelude::*, u8x16, u8x32, u16x16};

use crate::board::{ALL_DIGITS, Cell, Grid, Marks};

pub(super) const BLOCKS: usize = 6;
pub(super) const CANDIDATES: usize = 729;
pub(super) const GUESS_PLACE: usize = 736;
pub(super) const GUESS_BOX: usize = 740;
pub(super) const DEPTH: usize = 752;

const LAST_WORD: usize = 2 * BLOCKS - 1;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub(super) struct Packed(pub(super) [u64; 2 * BLOCKS]);

/// What is known of a node, by its bit.
#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// Inference may have more to give.
    Advancing = 729,
    /// It is a second child that has had no inference, and has not been paid for.
    NotEntered = 730,
}

/// The first of two words that hold a cell, and where it starts in them.
#[inline(always)]
const fn position(box_index: usize, place: usize) -> (usize, usize) {
    let bit = box_index * 81 + place * 9;
    let word = if bit / 64 == LAST_WORD { LAST_WORD - 1 } else { bit / 64 };
    (word, bit - word * 64)
}

/// Two words as one number.
#[inline(always)]
fn join([low, high]: [u64; 2]) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

impl Packed {
    pub(super) fn of(marks: &Marks) -> Packed {
        let mut packed = Packed::default();
        packed.0[LAST_WORD] = 1 << (Flag::Advancing as usize % 64);
        for cell in Cell::all() {
            let (word, shift) = position(cell.box_index(), cell.place());
            let bits = u128::from(marks.0[cell.index()]) << shift;
            packed.0[word] |= bits as u64;
            packed.0[word + 1] |= (bits >> 64) as u64;
        }
        packed
    }

    #[inline(always)]
    pub(super) fn has(&self, flag: Flag) -> bool {
        self.0[LAST_WORD] >> (flag as usize % 64) & 1 == 1
    }

    /// The digits left in a cell.
    #[inline(always)]
    pub(super) fn digits(&self, box_index: usize, place: usize) -> u16 {
        let (word, shift) = position(box_index, place);
        (join([self.0[word], self.0[word + 1]]) >> shift) as u16 & ALL_DIGITS
    }

    /// Writes out the grid of a solved lane.
    #[inline(always)]
    pub(super) fn write_solution<S: Simd>(&self, simd: S, grid: &mut Grid) {
        // Eight cells fill nine bytes. So the nth of them starts at bit n of byte n.
        const BYTES: [u8; 32] = table!(|index| (index % 16 / 2 + index % 2) as u8; 32);
        const OFFSETS: [u16; 16] = table!(|cell| cell as u16 % 8; 16);
        const MASKS: [u16; 16] = table!(|cell| ALL_DIGITS << OFFSETS[cell]; 16);
        let mut bytes = [0; 16 * BLOCKS + 1];
        for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(self.0) {
            *bytes = word.to_le_bytes();
        }
        let mut numbers = [self.digits(8, 8).trailing_zeros() as u8 + 1; 96];
        unrolled!([0 1 2 3 4] |sixteen| {
            let [low, high] = unrolled!([0 9] |start| u8x16::from_slice(simd, &bytes[18 * sixteen + start..][..16]));
            let cells = low.combine(high).swizzle_dyn_within_blocks(u8x32::simd_from(simd, BYTES));
            let digit = cells.bitcast::<u16x16<S>>() & u16x16::simd_from(simd, MASKS);
            // The digit 3 is 0b100. Twice that, less one, is 0b111, which has three bits.
            let number = (digit + digit - 1).count_ones() - u16x16::simd_from(simd, OFFSETS);
            let (low, high) = number.to_bytes().split();
            low.unzip_low(high).store_slice(&mut numbers[16 * sixteen..][..16]);
        });
        nine!(|box_index| three!(|row| {
            let first = Cell::in_box(box_index, 3 * row).index();
            grid.0[first..][..3].copy_from_slice(&numbers[9 * box_index + 3 * row..][..3]);
        }));
    }
}
