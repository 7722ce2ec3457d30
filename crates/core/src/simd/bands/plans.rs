//! Which digits a band puts in which triad, with nothing said of their order there.
//!
//! A **deal** shares the nine digits out among the three rows of a box. A **plan** is a deal for
//! each box of a band, such that every row gets every digit. A stack has plans too, for its columns.
//!
//! ```text
//!  deal      deal      deal
//! {1 2 3}   {4 5 7}   {6 8 9}
//! {4 5 6}   {1 8 9}   {2 3 7}
//! {7 8 9}   {2 3 6}   {1 4 5}
//! ```

use std::sync::LazyLock;

use crate::board::{Cell, Grid, UsedDigits};

/// Three masks of digits, nine bits each, the first line's lowest.
pub(super) type Deal = u32;

const EVERY_DIGIT_IN_EVERY_LINE: Deal = (1 << 27) - 1;

/// All 1,680, ascending.
static DEALS: LazyLock<Vec<Deal>> = LazyLock::new(|| {
    let triads: Vec<u32> = (0..512_u32).filter(|digits| digits.count_ones() == 3).collect();
    let with_last = |&last: &u32| {
        let seconds = triads.iter().filter(move |&second| second & last == 0);
        seconds.map(move |second| last << 18 | second << 9 | (511 ^ last ^ second))
    };
    triads.iter().flat_map(with_last).collect()
});

/// For each box, the index of its deal in [`Plans::deals`].
pub(super) type Plan = [u16; 3];

#[derive(Clone, Copy)]
pub(super) enum Direction {
    Across,
    Down,
}

/// The plans of a band or a stack that the givens allow.
pub(super) struct Plans {
    /// For each box, the deals that its candidates allow, ascending.
    pub(super) deals: [Vec<Deal>; 3],
    pub(super) all: Vec<Plan>,
}

impl Plans {
    /// The plans of band or stack number `index`. It stops once it has `enough`.
    pub(super) fn of(grid: &Grid, direction: Direction, index: usize, enough: usize) -> Plans {
        let used = UsedDigits::of(grid);
        let deals = [0, 1, 2].map(|part| {
            let mut allowed = 0;
            for (line, step) in (0..9).map(|place| (place / 3, place % 3)) {
                let cell = match direction {
                    Direction::Across => Cell::in_box(3 * index + part, 3 * line + step),
                    Direction::Down => Cell::in_box(3 * part + index, 3 * step + line),
                };
                let digits = match grid.0[cell.index()] {
                    0 => used.candidates(grid, cell.index()),
                    given => 1 << (given - 1),
                };
                allowed |= digits << (9 * line);
            }
            DEALS.iter().copied().filter(|deal| deal & !allowed == 0).collect::<Vec<_>>()
        });
        let mut all = Vec::new();
        for (a, first) in deals[0].iter().enumerate() {
            for (b, second) in deals[1].iter().enumerate() {
                if first & second == 0
                    && let Ok(c) =
                        deals[2].binary_search(&(EVERY_DIGIT_IN_EVERY_LINE ^ first ^ second))
                {
                    all.push([a, b, c].map(|index| index as u16));
                }
            }
            if all.len() >= enough {
                break;
            }
        }
        Plans { deals, all }
    }
}
