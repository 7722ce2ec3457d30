//! Which plans of a band fit which columns, as sets with a bit for each plan.
//!
//! A box's rows and columns **fit** if each column has one digit from each row. They then fill it in
//! just one way:
//!
//! ```text
//!            {1 5 9} {2 6 7} {3 4 8}
//! {1 2 3}       1       2       3
//! {4 5 6}       5       6       4
//! {7 8 9}       9       7       8
//! ```

use super::plans::{Deal, Plans};
use crate::board::numbers_in;

/// For each deal of one box's columns, the set of the band's plans that fit it.
pub(super) struct Fits {
    words_in_set: usize,
    sets: Vec<u64>,
}

impl Fits {
    /// For the band's box number `part`.
    pub(super) fn new(band: &Plans, part: usize, columns: &[Deal]) -> Fits {
        let words_in_set = band.all.len().div_ceil(64);
        // For 64 plans at a time, by row and digit: those that put the digit in the row.
        let mut holding = vec![[0_u64; 27]; words_in_set];
        for (index, plan) in band.all.iter().enumerate() {
            for number in numbers_in(band.deals[part][usize::from(plan[part])]) {
                holding[index / 64][usize::from(number - 1)] |= 1 << (index % 64);
            }
        }
        let mut sets = Vec::with_capacity(columns.len() * words_in_set);
        for &deal in columns {
            // If two columns have a digit from each row, so has the third.
            let mut digits = numbers_in(deal).map(|number| usize::from(number - 1) % 9);
            let [a, b, c, d, e, f] = [(); 6].map(|()| digits.next().unwrap_or(0));
            sets.extend(holding.iter().map(|holding| {
                let [top, middle, bottom] = three!(|row| {
                    let row = &holding[9 * row..][..9];
                    (row[a] | row[b] | row[c]) & (row[d] | row[e] | row[f])
                });
                top & middle & bottom
            }));
        }
        Fits { words_in_set, sets }
    }

    #[inline(always)]
    pub(super) fn of(&self, deal: u16) -> &[u64] {
        &self.sets[usize::from(deal) * self.words_in_set..][..self.words_in_set]
    }

    pub(super) fn no_plans(&self) -> Vec<u64> {
        vec![0; self.words_in_set]
    }
}

/// Sets `both` to the plans that are in `a` and in `b`, and says whether there are any.
#[inline(always)]
pub(super) fn intersect(both: &mut [u64], a: &[u64], b: &[u64]) -> bool {
    let mut any = 0;
    for ((both, a), b) in both.iter_mut().zip(a).zip(b) {
        *both = a & b;
        any |= *both;
    }
    any != 0
}

#[inline(always)]
pub(super) fn count_common(a: &[u64], b: &[u64]) -> u64 {
    let mut count = 0;
    for (a, b) in a.iter().zip(b) {
        count += u64::from((a & b).count_ones());
    }
    count
}
