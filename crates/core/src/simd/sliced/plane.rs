//! Planes, and the transposition between them and single lanes.
//!
//! Planes come in blocks of 128. Transposing a block turns each of its 128 x 128 bit squares, so
//! that the bits of one lane lie side by side and scalar code can reach them.
//!
//! ```text
//!              lanes 0..128  128..256                   bits 0..128  bits 0..128
//! plane 0    [ a0 b0 c0 ... | A0 B0 ... ]    lane 0   [ a0 a1 a2 ... | A0 A1 ... ]  lane 128
//! plane 1    [ a1 b1 c1 ... | A1 B1 ... ] <-> lane 1   [ b0 b1 b2 ... | B0 B1 ... ]  lane 129
//! ```

use fearless_simd::prelude::*;

use crate::simd::backend::Vectors;
use crate::simd::bits::select;

/// One bit from each lane.
pub(super) type Plane<S> = <S as Simd>::u64s;

/// The 128 bits that a lane has in one block.
pub(super) type LaneBits = [u64; 2];

pub(super) const BLOCK: usize = 128;

macro_rules! eight {
    (|$index:ident| $entry:expr) => { unrolled!([0 1 2 3 4 5 6 7] |$index| $entry) };
}

pub(super) const fn lanes<S: Simd>() -> usize {
    Plane::<S>::LEN * 64
}

#[inline(always)]
pub(super) fn no_lanes<S: Simd>(simd: S) -> Plane<S> {
    Plane::<S>::splat(simd, 0)
}

#[inline(always)]
pub(super) fn first_lanes<S: Simd>(simd: S, count: usize) -> Plane<S> {
    let mut plane = no_lanes(simd);
    for (index, word) in plane.as_mut_slice().iter_mut().enumerate() {
        *word = !u64::MAX.unbounded_shl(count.saturating_sub(index * 64) as u32);
    }
    plane
}

#[inline(always)]
pub(super) fn count_lanes<S: Simd>(plane: &Plane<S>) -> usize {
    plane.as_slice().iter().map(|word| word.count_ones() as usize).sum()
}

#[inline(always)]
pub(super) fn has_lane<S: Simd>(plane: &Plane<S>, lane: usize) -> bool {
    plane.as_slice()[lane / 64 % Plane::<S>::LEN] >> (lane % 64) & 1 == 1
}

#[inline(always)]
pub(super) fn flip_lane<S: Simd>(plane: &mut Plane<S>, lane: usize) {
    plane.as_mut_slice()[lane / 64 % Plane::<S>::LEN] ^= 1 << (lane % 64);
}

#[inline(always)]
pub(super) fn clear_lane<S: Simd>(plane: &mut Plane<S>, lane: usize) {
    plane.as_mut_slice()[lane / 64 % Plane::<S>::LEN] &= !(1 << (lane % 64));
}

/// The lanes that are set in a plane, ascending.
pub(super) struct EachLane<S: Simd> {
    plane: Plane<S>,
    index: usize,
    word: u64,
}

impl<S: Simd> EachLane<S> {
    #[inline(always)]
    pub(super) fn of(plane: Plane<S>) -> Self {
        EachLane { plane, index: 0, word: plane[0] }
    }
}

impl<S: Simd> Iterator for EachLane<S> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        while self.word == 0 {
            self.index += 1;
            self.word = *self.plane.as_slice().get(self.index)?;
        }
        let lane = self.index * 64 + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(lane % lanes::<S>())
    }
}

/// A lane's bits of a transposed block.
#[inline(always)]
pub(super) fn lane_bits<S: Simd>(block: &mut [Plane<S>; BLOCK], lane: usize) -> &mut LaneBits {
    &mut block[lane % BLOCK].as_mut_slice().as_chunks_mut().0[lane % lanes::<S>() / BLOCK]
}

/// Transposes each block. Doing it twice changes nothing.
#[inline(never)]
pub(super) fn transpose<S: Vectors>(simd: S, blocks: &mut [[Plane<S>; BLOCK]]) {
    simd.vectorize(
        #[inline(always)]
        || {
            for block in blocks {
                for eight in block.as_chunks_mut().0 {
                    *eight = transpose_bits(simd, *eight);
                }
                transpose_bytes(simd, block);
            }
        },
    );
}

/// Exchanges these lanes between `staying` and `leaving`, and transposes `leaving`. In one sweep the
/// exchange is nearly free, since it waits on memory and the transposition on arithmetic.
#[inline(never)]
pub(super) fn exchange_and_transpose<S: Vectors>(
    simd: S,
    lanes: Plane<S>,
    staying: &mut [[Plane<S>; BLOCK]],
    leaving: &mut [[Plane<S>; BLOCK]],
) {
    simd.vectorize(
        #[inline(always)]
        || {
            for (staying, leaving) in staying.iter_mut().zip(leaving) {
                for (stay, leave) in
                    staying.as_chunks_mut::<8>().0.iter_mut().zip(leaving.as_chunks_mut().0)
                {
                    let exchanged = eight!(|index| {
                        let difference = (stay[index] ^ leave[index]) & lanes;
                        let leaves = leave[index] ^ difference;
                        stay[index] ^= difference;
                        leaves
                    });
                    *leave = transpose_bits(simd, exchanged);
                }
                transpose_bytes(simd, leaving);
            }
        },
    );
}

/// Copies these lanes from `arriving`, which is transposed and is spoilt by this, into `planes`.
#[inline(never)]
pub(super) fn transpose_into<S: Vectors>(
    simd: S,
    lanes: Plane<S>,
    arriving: &mut [[Plane<S>; BLOCK]],
    planes: &mut [[Plane<S>; BLOCK]],
) {
    simd.vectorize(
        #[inline(always)]
        || {
            for (arriving, planes) in arriving.iter_mut().zip(planes) {
                transpose_bytes(simd, arriving);
                for (new, old) in arriving.as_chunks().0.iter().zip(planes.as_chunks_mut::<8>().0) {
                    let new = transpose_bits(simd, *new);
                    eight!(|index| old[index] = select(lanes, new[index], old[index]));
                }
            }
        },
    );
}

/// Transposes the 8 x 8 bit square under each byte of eight planes.
#[inline(always)]
fn transpose_bits<S: Simd>(simd: S, mut planes: [Plane<S>; 8]) -> [Plane<S>; 8] {
    three!(|stage| {
        let shift = 1 << stage;
        let low_bits = Plane::<S>::splat(simd, u64::MAX / ((1 << shift) + 1));
        eight!(|low| if low & shift == 0 {
            let high = low | shift;
            let difference = (planes[low] >> shift as u32 ^ planes[high]) & low_bits;
            planes[high] ^= difference;
            planes[low] ^= difference << shift as u32;
        });
    });
    planes
}

/// Transposes the 16 x 16 byte squares of every eighth plane: four perfect shuffles.
#[inline(always)]
fn transpose_bytes<S: Vectors>(simd: S, block: &mut [Plane<S>; BLOCK]) {
    macro_rules! sixteen {
        (|$index:ident| $entry:expr) => {
            unrolled!([0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15] |$index| $entry)
        };
    }
    for offset in 0..8 {
        let mut rows = sixteen!(|row| block[row * 8 + offset].to_bytes());
        unrolled!([0 1 2 3] |_stage| {
            let zipped = eight!(|row| simd.zip_blocks(rows[row], rows[row + 8]));
            rows = sixteen!(|row| [zipped[row / 2].0, zipped[row / 2].1][row % 2]);
        });
        sixteen!(|row| block[row * 8 + offset] = Bytes::from_bytes(rows[row]));
    }
}
