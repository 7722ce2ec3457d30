//! A board for each lane, in planes, and the way in and out for a single lane.

use super::guess::CellPlanes;
use super::packed::{BLOCKS, CANDIDATES, DEPTH, Flag, GUESS_BOX, GUESS_PLACE, Packed};
use super::plane::{self, BLOCK, Plane, clear_lane, has_lane, lane_bits, lanes, no_lanes};
use crate::board::{Cell, Digit};
use crate::simd::backend::Vectors;

/// The candidates of one box, by place and then by digit.
pub(super) type BoxPlanes<S> = [[Plane<S>; 9]; 9];

/// A plane for each bit of a [`Packed`] state.
pub(super) struct CandidatePlanes<S: Vectors>([[Plane<S>; BLOCK]; BLOCKS]);

impl<S: Vectors> CandidatePlanes<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        CandidatePlanes([[no_lanes(simd); BLOCK]; BLOCKS])
    }

    #[inline(always)]
    fn planes(&self) -> &[Plane<S>] {
        self.0.as_flattened()
    }

    #[inline(always)]
    fn planes_mut(&mut self) -> &mut [Plane<S>] {
        self.0.as_flattened_mut()
    }

    #[inline(always)]
    pub(super) fn boxes(&self) -> &[BoxPlanes<S>] {
        self.planes().as_chunks().0.as_chunks().0
    }

    #[inline(always)]
    pub(super) fn in_box(&mut self, box_index: usize) -> &mut BoxPlanes<S> {
        &mut self.planes_mut().as_chunks_mut().0.as_chunks_mut().0[box_index]
    }

    #[inline(always)]
    pub(super) fn flag(&mut self, flag: Flag) -> &mut Plane<S> {
        &mut self.planes_mut()[flag as usize]
    }

    /// The last guess on each lane's path.
    #[inline(always)]
    pub(super) fn guess(&self) -> CellPlanes<Plane<S>> {
        CellPlanes {
            place: unrolled!([0 1 2 3] |bit| self.planes()[GUESS_PLACE + bit]),
            box_index: unrolled!([0 1 2 3] |bit| self.planes()[GUESS_BOX + bit]),
        }
    }

    /// Adds a guess to the paths of these lanes.
    #[inline(always)]
    pub(super) fn add_guess(&mut self, lanes: Plane<S>, guess: &CellPlanes<Plane<S>>) {
        let last = self.guess().except(lanes, guess);
        self.planes_mut()[GUESS_PLACE..][..4].copy_from_slice(&last.place);
        self.planes_mut()[GUESS_BOX..][..4].copy_from_slice(&last.box_index);
        let mut carry = lanes;
        for depth in &mut self.planes_mut()[DEPTH..] {
            (*depth, carry) = (*depth ^ carry, *depth & carry);
        }
    }

    /// The lanes whose path has at least `least` guesses.
    #[inline(always)]
    pub(super) fn with_depth(&self, simd: S, least: u64) -> Plane<S> {
        // Compares from the lowest bit up, so that the highest difference wins.
        let mut is_deep = !no_lanes(simd);
        for (bit, &depth) in self.planes()[DEPTH..].iter().enumerate() {
            is_deep = if least >> bit & 1 == 1 { depth & is_deep } else { depth | is_deep };
        }
        is_deep
    }

    pub(super) fn depth(&self, lane: usize) -> u64 {
        let bits = self.planes()[DEPTH..].iter().rev();
        bits.fold(0, |depth, bit| depth << 1 | u64::from(has_lane::<S>(bit, lane)))
    }

    /// Makes every lane the root of a search.
    #[inline(always)]
    pub(super) fn clear_path(&mut self, simd: S) {
        self.planes_mut()[CANDIDATES..].fill(no_lanes(simd));
    }

    #[inline(always)]
    pub(super) fn copy_path(&mut self, other: &Self) {
        self.planes_mut()[CANDIDATES..].copy_from_slice(&other.planes()[CANDIDATES..]);
    }

    /// Takes one candidate from each lane, for as far as there are lanes and candidates.
    pub(super) fn rule_out(&mut self, candidates: &[(Cell, Digit)]) {
        for (lane, (cell, digit)) in candidates.iter().take(lanes::<S>()).enumerate() {
            let digits = &mut self.in_box(cell.box_index())[cell.place()];
            clear_lane::<S>(&mut digits[usize::from(digit.get() - 1)], lane);
        }
    }

    /// Exchanges the boards of these lanes with `other`'s, and transposes `other`.
    #[inline(always)]
    pub(super) fn send_out(&mut self, simd: S, lanes: Plane<S>, other: &mut Self) {
        plane::exchange_and_transpose(simd, lanes, &mut self.0, &mut other.0);
    }

    /// Replaces the boards of these lanes with those of `other`, which is transposed.
    #[inline(always)]
    pub(super) fn take_in(&mut self, simd: S, lanes: Plane<S>, other: &mut Self) {
        plane::transpose_into(simd, lanes, &mut other.0, &mut self.0);
    }

    /// Switches between planes and lanes. The methods below need lanes.
    #[inline(always)]
    pub(super) fn transpose(&mut self, simd: S) {
        plane::transpose(simd, &mut self.0);
    }

    #[inline(always)]
    pub(super) fn get(&mut self, lane: usize, packed: &mut Packed) {
        for (words, block) in packed.0.as_chunks_mut().0.iter_mut().zip(&mut self.0) {
            *words = *lane_bits::<S>(block, lane);
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, lane: usize, packed: &Packed) {
        for (words, block) in packed.0.as_chunks().0.iter().zip(&mut self.0) {
            *lane_bits::<S>(block, lane) = *words;
        }
    }
}
