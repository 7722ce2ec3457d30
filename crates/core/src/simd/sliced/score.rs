//! How good a guess each cell would be, for all lanes at once.

use crate::simd::bits::{BitCount, Bits, majority, select};

/// Whether a line has one pair with some digit, and whether it has two.
#[derive(Clone, Copy)]
struct PairsInLine<P> {
    one: P,
    two: P,
}

impl<P: Bits> PairsInLine<P> {
    #[inline(always)]
    fn include(&mut self, a: P, b: P, c: P) {
        let one = a | b | c;
        self.two = self.two | majority(a, b, c) | (self.one & one);
        self.one = self.one | one;
    }
}

/// How many of a pair's two digits are marked, as (exactly one, both).
#[inline(always)]
fn count_marked<P: Bits>(digits: &[P; 9], marks: &[P; 9]) -> (P, P) {
    let (mut some, mut odd) = (digits[0] & marks[0], digits[0] & marks[0]);
    unrolled!([1 2 3 4 5 6 7 8] |digit| {
        some = some | (digits[digit] & marks[digit]);
        odd = odd ^ (digits[digit] & marks[digit]);
    });
    (odd, some & !odd)
}

#[derive(Clone, Copy)]
struct CellSize<P> {
    is_pair: P,
    /// It has at most three digits.
    is_few: P,
}

/// What a score needs to know of the whole board.
pub(super) struct PairSurvey<P> {
    /// By box and then by place.
    sizes: [[CellSize<P>; 9]; 9],
    /// By line and then by digit.
    rows: [[PairsInLine<P>; 9]; 9],
    columns: [[PairsInLine<P>; 9]; 9],
}

impl<P: Bits> PairSurvey<P> {
    #[inline(always)]
    pub(super) fn new(none: P) -> Self {
        let lines = [[PairsInLine { one: none, two: none }; 9]; 9];
        PairSurvey {
            sizes: [[CellSize { is_pair: none, is_few: none }; 9]; 9],
            rows: lines,
            columns: lines,
        }
    }

    /// Also notes which of the box's cells are `open`.
    #[inline(always)]
    pub(super) fn include(&mut self, box_index: usize, cells: &[[P; 9]; 9], open: &mut [P; 9]) {
        let sizes = &mut self.sizes[box_index];
        for ((size, is_open), digits) in sizes.iter_mut().zip(open).zip(cells) {
            let count = BitCount::of(digits);
            *is_open = count.at_least_2();
            *size =
                CellSize { is_pair: *is_open & !count.at_least_3(), is_few: !count.at_least_4() };
        }
        let (top, left) = (box_index / 3 * 3, box_index % 3 * 3);
        nine!(|digit| {
            let held = nine!(|place| cells[place][digit] & sizes[place].is_pair);
            three!(|line| {
                self.rows[top + line][digit].include(
                    held[3 * line],
                    held[3 * line + 1],
                    held[3 * line + 2],
                );
                self.columns[left + line][digit].include(
                    held[line],
                    held[line + 3],
                    held[line + 6],
                );
            });
        });
    }

    /// A cell's score in five bits, lowest first. A pair has the highest bit, then its count of
    /// `roomy` digits (those with three or more places in the box), then that of digits in another
    /// pair of its row or column. So a pair with two roomy digits, one of them in another pair,
    /// scores `1 10 01` in binary. Otherwise the score is 3 for three digits, 1 for more, and 0 for
    /// a cell that is not open.
    #[inline(always)]
    pub(super) fn score(
        &self,
        box_index: usize,
        place: usize,
        digits: &[P; 9],
        is_open: P,
        roomy: &[P; 9],
    ) -> [P; 5] {
        let CellSize { is_pair, is_few } = self.sizes[box_index][place];
        let (row, column) = (
            &self.rows[box_index / 3 * 3 + place / 3],
            &self.columns[box_index % 3 * 3 + place % 3],
        );
        let linked = count_marked(digits, &nine!(|digit| row[digit].two | column[digit].two));
        let roomy = count_marked(digits, roomy);
        [
            select(is_pair, linked.0, is_open),
            select(is_pair, linked.1, is_open & is_few),
            is_pair & roomy.0,
            is_pair & roomy.1,
            is_pair,
        ]
    }
}

/// Raises `best` to `score` where that is higher, and gives those lanes. The comparison is the borrow
/// of `best - score`, rippling up from the lowest bit.
#[inline(always)]
pub(super) fn raise<P: Bits>(best: &mut [P; 5], score: &[P; 5]) -> P {
    let mut is_higher = score[0] & !best[0];
    unrolled!([1 2 3 4] |bit| is_higher = majority(score[bit], !best[bit], is_higher));
    unrolled!([0 1 2 3 4] |bit| best[bit] = select(is_higher, score[bit], best[bit]));
    is_higher
}
