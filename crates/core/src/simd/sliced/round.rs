//! Inference. A round updates the nine boxes in turn, each seeing the last one's results.

use super::candidates::{BoxPlanes, CandidatePlanes};
use super::plane::{Plane, no_lanes};
use crate::simd::backend::Vectors;
use crate::simd::bits::{
    BitCount, Bits, any, majority, others, several, support, triads_across, triads_down,
};

/// Each box shares a band or a stack with the one before it, so it can use at once what that one
/// has just lost.
const BOX_ORDER: [usize; 9] = [0, 1, 2, 5, 3, 4, 7, 8, 6];

/// For each box, the two beside it and the two in its stack.
const NEIGHBOURS: [[usize; 4]; 9] = table!(|index| {
    let band = index / 3 * 3;
    [band + (index + 1) % 3, band + (index + 2) % 3, (index + 3) % 9, (index + 6) % 9]
}; 9);

/// Where one digit can go in one box.
#[derive(Clone, Copy)]
struct Triads<S: Vectors> {
    across: [Plane<S>; 3],
    down: [Plane<S>; 3],
}

/// What the rounds keep between the updates of one set of boards.
pub(super) struct Inference<S: Vectors> {
    simd: S,
    /// By box and then by digit.
    triads: [[Triads<S>; 9]; 9],
    /// By box and then by place: whether the cell was undecided at its box's last update.
    open: [[Plane<S>; 9]; 9],
}

/// How the lanes stand after a round.
#[derive(Clone, Copy)]
pub(super) struct LaneStatus<S: Vectors> {
    /// No contradiction is in sight.
    pub(super) alive: Plane<S>,
    /// Some cell has several digits.
    unsolved: Plane<S>,
    /// Some cell came down to one digit.
    changed: Plane<S>,
}

impl<S: Vectors> LaneStatus<S> {
    #[inline(always)]
    pub(super) fn before_rounds(lanes: Plane<S>) -> Self {
        LaneStatus { alive: lanes, unsolved: lanes, changed: lanes }
    }

    #[inline(always)]
    pub(super) fn solved(&self) -> Plane<S> {
        self.alive & !self.unsolved
    }

    #[inline(always)]
    pub(super) fn unfinished(&self) -> Plane<S> {
        self.alive & self.unsolved
    }

    #[inline(always)]
    pub(super) fn advancing(&self) -> Plane<S> {
        self.unfinished() & self.changed
    }
}

impl<S: Vectors> Inference<S> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        let none = no_lanes(simd);
        let triads = [[Triads { across: [none; 3], down: [none; 3] }; 9]; 9];
        Inference { simd, triads, open: [[none; 9]; 9] }
    }

    /// Takes in where a digit can go in a box. New boards need this for every box and digit.
    #[inline(always)]
    pub(super) fn note_places(&mut self, box_index: usize, digit: usize, places: &[Plane<S>; 9]) {
        self.triads[box_index][digit] =
            Triads { across: triads_across(places), down: triads_down(places) };
    }

    /// Runs a round of rules 1 to 3, perhaps one with rule 4 as well, and one that judges the lanes.
    #[inline(always)]
    pub(super) fn run(
        &mut self,
        boards: &mut CandidatePlanes<S>,
        status: &mut LaneStatus<S>,
        with_rule_4: bool,
    ) {
        self.round::<false, false>(boards, status);
        if with_rule_4 {
            self.round::<true, false>(boards, status);
        }
        self.run_on(boards, status);
    }

    /// One more round, which also applies rule 5 and so completes `status`. It must follow another,
    /// because it compares with that one.
    #[inline(always)]
    pub(super) fn run_on(&mut self, boards: &mut CandidatePlanes<S>, status: &mut LaneStatus<S>) {
        self.round::<false, true>(boards, status);
    }

    #[inline(never)]
    fn round<const RULE_4: bool, const JUDGING: bool>(
        &mut self,
        boards: &mut CandidatePlanes<S>,
        status: &mut LaneStatus<S>,
    ) {
        self.simd.vectorize(
            #[inline(always)]
            || {
                let none = no_lanes(self.simd);
                let mut so_far = LaneStatus { alive: status.alive, unsolved: none, changed: none };
                for &box_index in &BOX_ORDER {
                    self.update::<RULE_4, JUDGING>(
                        box_index,
                        boards.in_box(box_index),
                        &mut so_far,
                    );
                }
                *status = so_far;
            },
        );
    }

    /// Updates one box, in a sweep by digit, one by cell, and one by digit again.
    ///
    /// Say that in some lane the neighbouring boxes leave the 5 only the top row of this box, where
    /// just one cell still has it. The first sweep removes the other 5s, and notes that the 5 has no
    /// choice. The second finds that cell claimed, and clears the other digits from it. The third
    /// takes the digits of decided cells from the rest, and stores the triads for the neighbours.
    #[inline(always)]
    fn update<const RULE_4: bool, const JUDGING: bool>(
        &mut self,
        box_index: usize,
        cells: &mut BoxPlanes<S>,
        status: &mut LaneStatus<S>,
    ) {
        let none = no_lanes(self.simd);
        let [left, right, above, below] =
            unrolled!([0 1 2 3] |side| &self.triads[NEIGHBOURS[box_index][side]]);
        let own = &self.triads[box_index];

        let mut counts = [TriadCounts { full: [none; 3], taken: [none; 3] }; 2];
        if RULE_4 {
            counts[0] = TriadCounts::of(&nine!(|digit| &own[digit].across), &mut status.alive);
            counts[1] = TriadCounts::of(&nine!(|digit| &own[digit].down), &mut status.alive);
        }

        // Rules 1 and 4.
        let mut has_choice = [none; 9];
        for digit in 0..9 {
            let mut rows = support(&left[digit].across, &right[digit].across);
            let mut columns = support(&above[digit].down, &below[digit].down);
            if RULE_4 {
                rows = counts[0].restrict(&rows, &own[digit].across);
                columns = counts[1].restrict(&columns, &own[digit].down);
            }
            let places = nine!(|place| cells[place][digit] & rows[place / 3] & columns[place % 3]);
            has_choice[digit] = several(&places);
            nine!(|place| cells[place][digit] = places[place]);
            if JUDGING {
                status.alive &= any(&places);
            }
        }

        // Rule 2.
        let open = &mut self.open[box_index];
        for place in 0..9 {
            let digits = cells[place];
            let undecided = several(&digits);
            let is_claimed = any(&nine!(|digit| digits[digit] & !has_choice[digit]));
            cells[place] = nine!(|digit| digits[digit] & !(is_claimed & has_choice[digit]));
            let is_open = undecided & !is_claimed;
            if JUDGING {
                // A cell that was decided and still has two digits is claimed by both.
                status.alive &= any(&digits) & !(undecided & !open[place]);
                status.changed |= open[place] & !is_open;
                status.unsolved |= is_open;
            }
            open[place] = is_open;
        }

        // Rule 3.
        let open = *open;
        #[allow(clippy::needless_range_loop, reason = "the digit is the inner index")]
        for digit in 0..9 {
            let places = nine!(|place| cells[place][digit]);
            let mut placed = none;
            nine!(|place| placed |= places[place] & !open[place]);
            let places = nine!(|place| places[place] & !(placed & open[place]));
            nine!(|place| cells[place][digit] = places[place]);
            self.note_places(box_index, digit, &places);
            if JUDGING {
                // A digit that is placed and still in two lines is placed twice.
                let ([a, b, c], [d, e, f]) = (triads_across(&places), triads_down(&places));
                status.alive &= !(placed & (majority(a, b, c) | majority(d, e, f)));
            }
        }
    }
}

/// Rule 4, for the three parallel triads of a box: each holds exactly three digits.
#[derive(Clone, Copy)]
struct TriadCounts<P> {
    /// Only three digits can go in the triad.
    full: [P; 3],
    /// Three digits can go nowhere else in the box.
    taken: [P; 3],
}

impl<P: Bits> TriadCounts<P> {
    #[inline(always)]
    fn of(triads: &[&[P; 3]; 9], alive: &mut P) -> Self {
        let counts = three!(|line| {
            let possible = BitCount::of(&nine!(|digit| triads[digit][line]));
            let confined = BitCount::of(&nine!(|digit| !others(triads[digit])[line]));
            *alive = *alive & possible.at_least_3() & !confined.at_least_4();
            (!possible.at_least_4(), confined.at_least_3())
        });
        TriadCounts { full: three!(|line| counts[line].0), taken: three!(|line| counts[line].1) }
    }

    /// The lines that are left to a digit with these triads.
    #[inline(always)]
    fn restrict(&self, lines: &[P; 3], triads: &[P; 3]) -> [P; 3] {
        let needed_elsewhere = others(&three!(|line| self.full[line] & triads[line]));
        let fits_elsewhere = others(triads);
        three!(|line| lines[line]
            & !needed_elsewhere[line]
            & !(self.taken[line] & fits_elsewhere[line]))
    }
}
