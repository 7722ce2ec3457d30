//! Choosing a guess, and splitting a board there.

use fearless_simd::prelude::*;

use super::vector_board::{
    BOX_OF_LANE, Boxes, VectorBoard, below, beside, lane_of_box, without_lowest,
};
use crate::board::Cell;
use crate::simd::bits::{BitCount, majority};

/// A cell, as `box * 16 + place`.
#[derive(Clone, Copy)]
pub(super) struct Guess(u16);

/// By place and then by lane, a cell's index in reading order, above its [`Guess`].
const KEYS: [[u16; 16]; 9] = table!(|place| table!(|lane| {
    let box_index = BOX_OF_LANE[lane] as usize;
    (Cell::in_box(box_index, place).index() << 8 | box_index << 4 | place) as u16
}; 16); 9);

/// The guess that led to a board.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    pub(super) guess: Guess,
    pub(super) depth: u64,
}

impl Branch {
    pub(super) const ROOT: Branch = Branch { guess: Guess(0), depth: 0 };
}

/// How many of a pair's two digits are among `digits`. Most CPUs take far longer to count bits.
#[inline(always)]
fn shared<S: Simd>(pair: Boxes<S>, digits: Boxes<S>) -> Boxes<S> {
    let (common, none) = (pair & digits, Boxes::splat(pair.token(), 0));
    common.simd_eq(0).select(none, none + 1) + common.simd_eq(pair).select(none + 1, none)
}

impl<S: Simd> VectorBoard<S> {
    #[inline(always)]
    pub(super) fn is_undecided(&self, Guess(cell): Guess) -> bool {
        !self.0[usize::from(cell % 16)][lane_of_box(usize::from(cell / 16))].is_power_of_two()
    }

    /// The pair (a cell with two digits) that promises the most inference: its digits score for
    /// their places in the box, and for other pairs that hold them in the row and in the column.
    /// With no pair, a cell with the fewest digits serves.
    #[inline(always)]
    pub(super) fn choose_best(&self) -> Guess {
        let cells = &self.0;
        let simd = cells[0].token();
        let none = Boxes::splat(simd, 0);
        let sizes = nine!(|place| cells[place].count_ones());
        let pairs = nine!(|place| sizes[place].simd_eq(2).select(cells[place], none));
        let rows = three!(|row| {
            let [a, b, c] = three!(|column| pairs[row * 3 + column]);
            majority(a, b, c) | beside::<S, 1>(a | b | c) | beside::<S, 2>(a | b | c)
        });
        let columns = three!(|column| {
            let [a, b, c] = three!(|row| pairs[row * 3 + column]);
            majority(a, b, c) | below::<S, 1>(a | b | c) | below::<S, 2>(a | b | c)
        });
        let places = BitCount::of(cells);
        let (three_places, four_places) = (places.at_least_3(), places.at_least_4());

        // Each cell gets a key, and the largest wins. From the top, its nibbles are: a rank that is
        // higher for fewer digits, the points, the box and the place. So 0xf327 is a pair with
        // three points, at place 7 of box 2.
        let box_numbers = Boxes::simd_from(simd, BOX_OF_LANE) << 4;
        let mut best = none;
        nine!(|place| {
            let pair = pairs[place];
            let points = shared(pair, three_places)
                + shared(pair, four_places)
                + shared(pair, rows[place / 3])
                + shared(pair, columns[place % 3]);
            // Decided cells wrap round to the lowest rank.
            let rank = !(sizes[place] - 2) & 15;
            best = best.max((rank << 12) | (points << 8) | box_numbers | place as u16);
        });
        Guess(best.reduce_max() & 255)
    }

    /// The first undecided cell in reading order.
    #[inline(always)]
    pub(super) fn choose_first(&self) -> Guess {
        let simd = self.0[0].token();
        let mut first = Boxes::splat(simd, u16::MAX);
        nine!(|place| {
            let is_decided = without_lowest(self.0[place]).simd_eq(0);
            first = is_decided.select(first, first.min(Boxes::simd_from(simd, KEYS[place])));
        });
        Guess(first.reduce_min() & 255)
    }

    /// The first cell in reading order of those with the fewest digits.
    #[inline(always)]
    pub(super) fn choose_fewest(&self) -> Guess {
        let simd = self.0[0].token();
        let mut least = Boxes::splat(simd, u16::MAX);
        nine!(|place| {
            // Decided cells wrap round to the highest rank.
            let rank = (self.0[place].count_ones() - 2) << 8;
            least = least.min(rank | Boxes::simd_from(simd, KEYS[place]) >> 8);
        });
        let cell = Cell::at(usize::from(least.reduce_min() & 255));
        Guess((cell.box_index() << 4 | cell.place()) as u16)
    }

    /// Goes on with the cell's smallest digit, and pushes the child that has the other digits.
    #[inline(always)]
    pub(super) fn split(&mut self, branch: Branch, stack: &mut Vec<(VectorBoard<S>, Branch)>) {
        let Guess(cell) = branch.guess;
        let place = usize::from(cell % 16);
        let before = self.0[place];
        let none = Boxes::splat(before.token(), 0);
        let in_box = Boxes::simd_from(before.token(), BOX_OF_LANE).simd_eq(cell / 16);
        let digits = in_box.select(before, none);
        let rest = without_lowest(digits);
        let smallest = digits ^ rest;

        // A digit that is placed leaves the rest of its box at once, which spares a sweep.
        let last = without_lowest(rest).simd_eq(0).select(rest, none);
        stack.push((VectorBoard(nine!(|place| self.0[place] & !last)), branch));
        let (second, _) = stack.last_mut().expect("it was just pushed");
        second.0[place] = before ^ smallest;
        self.0 = nine!(|place| self.0[place] & !smallest);
        self.0[place] = before ^ rest;
    }
}
