//! The way in and out of the first stage: from grids to planes and back directly.
//!
//! Most ordinary puzzles fall to inference alone, and never cost a step of their own. Grids travel
//! as four bits a cell, so there is half as much to transpose as for a packed state.

use fearless_simd::{prelude::*, u8x16};

use super::pass::LaneBoards;
use super::plane::{self, BLOCK, Plane, lane_bits, no_lanes};
use crate::board::{Cell, Grid};
use crate::simd::backend::Vectors;
use crate::simd::bits::{Bits, any};

/// A lane has 16 bytes in each block, which hold two runs of 16 cells. These are where they start.
///
/// ```text
///                block 0    block 1    block 2
/// low nibbles    0..16      32..48     64..80
/// high nibbles   16..32     48..64     65..81, for the sake of cell 80
/// ```
const RUNS: [[usize; 2]; 3] = [[0, 16], [32, 48], [64, 65]];

/// The first of the four planes of each cell.
const FIRST_PLANE: [u16; 81] = table!(|cell| {
    let high = cell >= 80 || cell % 32 >= 16;
    (cell / 32 * BLOCK + (cell - RUNS[cell / 32][high as usize]) * 8 + high as usize * 4) as u16
});

/// A grid for each lane, with each cell's number in four planes.
pub(super) struct Nibbles<S: Vectors>([[Plane<S>; BLOCK]; 3]);

impl<S: Vectors> Nibbles<S> {
    pub(super) fn new(simd: S) -> Box<Self> {
        Box::new(Nibbles([[no_lanes(simd); BLOCK]; 3]))
    }

    #[inline(always)]
    fn of(&mut self, box_index: usize, place: usize) -> &mut [Plane<S>; 4] {
        let first = FIRST_PLANE[Cell::in_box(box_index, place).index()];
        &mut self.0.as_flattened_mut().as_chunks_mut().0[usize::from(first) / 4]
    }

    /// Puts a puzzle in each of the first lanes.
    #[inline(never)]
    pub(super) fn load(&mut self, puzzles: &[Grid], boards: &mut LaneBoards<S>) {
        let simd = boards.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                for (lane, puzzle) in puzzles.iter().enumerate() {
                    three!(|block| {
                        let low = u8x16::from_slice(simd, &puzzle.0[RUNS[block][0]..][..16]);
                        let high = u8x16::from_slice(simd, &puzzle.0[RUNS[block][1]..][..16]);
                        let both = low.bitcast::<Words<S>>() | high.bitcast::<Words<S>>() << 4;
                        *lane_bits::<S>(&mut self.0[block], lane) = both.to_array();
                    });
                }
                plane::transpose(simd, &mut self.0);
                for box_index in 0..9 {
                    self.decode(box_index, boards);
                }
                boards.current.clear_path(simd);
            },
        );
    }

    /// Gives each blank cell the digits that its box lacks.
    #[inline(always)]
    fn decode(&mut self, box_index: usize, boards: &mut LaneBoards<S>) {
        let numbers = nine!(|place| *self.of(box_index, place));
        let blank = nine!(|place| is_number(&numbers[place], 0));
        let cells = boards.current.in_box(box_index);
        nine!(|digit| {
            let given = nine!(|place| is_number(&numbers[place], digit + 1));
            let lacking = !any(&given);
            let places = nine!(|place| given[place] | (blank[place] & lacking));
            nine!(|place| cells[place][digit] = places[place]);
            boards.inference.note_places(box_index, digit, &places);
        });
    }

    /// Reads the boards, so that [`solution`](Self::solution) serves for the solved lanes.
    #[inline(never)]
    pub(super) fn encode(&mut self, boards: &mut LaneBoards<S>) {
        let simd = boards.simd;
        simd.vectorize(
            #[inline(always)]
            || {
                for box_index in 0..9 {
                    for (place, digits) in boards.current.in_box(box_index).iter().enumerate() {
                        let [d1, d2, d3, d4, d5, d6, d7, d8, d9] = *digits;
                        *self.of(box_index, place) =
                            [d1 | d3 | d5 | d7 | d9, d2 | d3 | d6 | d7, d4 | d5 | d6 | d7, d8 | d9];
                    }
                }
                plane::transpose(simd, &mut self.0);
            },
        );
    }

    #[inline(always)]
    pub(super) fn solution(&mut self, simd: S, lane: usize, grid: &mut Grid) {
        three!(|block| {
            let both = Words::simd_from(simd, *lane_bits::<S>(&mut self.0[block], lane));
            // High first: in the last block the low run writes over all of it but cell 80.
            ((both >> 4).to_bytes() & 15).store_slice(&mut grid.0[RUNS[block][1]..][..16]);
            (both.to_bytes() & 15).store_slice(&mut grid.0[RUNS[block][0]..][..16]);
        });
    }
}

type Words<S> = fearless_simd::u64x2<S>;

/// Where a nibble, known to be at most 9, equals `number`.
#[inline(always)]
fn is_number<P: Bits>(nibble: &[P; 4], number: usize) -> P {
    let [one, two, four, eight] =
        unrolled!([0 1 2 3] |bit| if number >> bit & 1 == 1 { nibble[bit] } else { !nibble[bit] });
    match number {
        0 | 1 => one & two & four & eight,
        8 | 9 => one & eight,
        _ => one & two & four,
    }
}
