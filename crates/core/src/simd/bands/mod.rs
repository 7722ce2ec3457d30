//! Counting very many solutions without visiting them.
//!
//! A band cares about the other bands only through which digits they put in which column. So fix
//! that for the whole grid, by taking one [plan](plans) for each stack. The three bands are then
//! independent, and their counts multiply:
//!
//! ```text
//! solutions = sum, over a plan for each stack, of  top * middle * bottom
//! ```
//!
//! A band's count is the number of its own plans that [fit](fits) the columns of all three of its
//! boxes, which takes two ands and a count of bits. All of this holds with rows for columns too.

mod fits;
mod plans;

use std::ops::ControlFlow;

use fearless_simd::Simd;

use self::fits::{Fits, count_common, intersect};
use self::plans::{Direction, Plan, Plans};
use crate::board::{Cell, Grid, candidates, numbers_in};
use crate::solve::Progress;

/// A grid with more plans than this in a band or a stack is split, which bounds the memory.
const MOST_PLANS: usize = 4096;

/// A band with this many plans has one that fits almost any columns.
const PLANS_THAT_FIT_ANYTHING: usize = 1400;

/// The number of solutions of a puzzle whose givens do not clash, up to `limit`. `None` if
/// `progress` stops it.
pub(super) fn count<S: Simd>(
    simd: S,
    puzzle: &Grid,
    limit: u64,
    progress: &Progress,
) -> Option<u64> {
    let mut tally = Tally { solutions: 0, limit, unreported: 0, progress };
    let mut parts = vec![*puzzle];
    while let Some(part) = parts.pop() {
        if let Some(sum) = Sum::or_split(&part, &mut parts)
            && sum.add_to(simd, &mut tally).is_break()
        {
            return (tally.solutions >= limit).then_some(limit);
        }
    }
    Some(tally.solutions)
}

struct Tally<'a> {
    solutions: u64,
    limit: u64,
    /// Terms since the last report of progress, to which each is a node.
    unreported: u64,
    progress: &'a Progress,
}

impl Tally<'_> {
    fn add(&mut self, solutions: u64, terms: usize) -> ControlFlow<()> {
        self.solutions = self.solutions.saturating_add(solutions);
        self.unreported += terms as u64;
        let is_over = self.solutions >= self.limit
            || self.unreported >= Progress::INTERVAL
                && self.progress.should_stop(std::mem::take(&mut self.unreported));
        if is_over { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// The sum for one grid, which is turned and has its bands ordered as makes that cheapest.
struct Sum {
    /// By band and then by stack.
    fits: [[Fits; 3]; 3],
    /// Each stack's plans, sorted, so that those which agree in the top band are together.
    stacks: [Vec<Plan>; 3],
}

impl Sum {
    /// The sum for `part`. If it has too many plans, its children go on `parts` instead.
    fn or_split(part: &Grid, parts: &mut Vec<Grid>) -> Option<Sum> {
        let [bands, stacks] = [Direction::Across, Direction::Down]
            .map(|direction| [0, 1, 2].map(|index| Plans::of(part, direction, index, MOST_PLANS)));
        let [band, stack] = [&bands, &stacks].map(|three| {
            (0..3).max_by_key(|&index| three[index].all.len()).expect("there are three")
        });
        if bands[band].all.len().max(stacks[stack].all.len()) < MOST_PLANS {
            let ways = (0..3).flat_map(|top| [(&bands, &stacks, top), (&stacks, &bands, top)]);
            let (bands, stacks, top) =
                ways.min_by_key(|&(bands, stacks, top)| cost(bands, stacks, top))?;
            return Some(Sum::new(bands, stacks, top));
        }
        let cell = (0..9)
            .map(|place| Cell::in_box(3 * band + stack, place).index())
            .find(|&cell| part.0[cell] == 0)
            .expect("a full box leaves its band and its stack at most 56 plans");
        for number in numbers_in(candidates(part, cell)) {
            let mut child = *part;
            child.0[cell] = number;
            parts.push(child);
        }
        None
    }

    fn new(bands: &[Plans; 3], stacks: &[Plans; 3], top: usize) -> Sum {
        let order = [top, (top + 1) % 3, (top + 2) % 3];
        let fits = order.map(|band| {
            [0, 1, 2].map(|stack| Fits::new(&bands[band], stack, &stacks[stack].deals[band]))
        });
        let stacks = stacks.each_ref().map(|stack| {
            let mut plans: Vec<Plan> =
                stack.all.iter().map(|plan| order.map(|band| plan[band])).collect();
            plans.sort_unstable_by_key(|plan| plan[0]);
            plans
        });
        Sum { fits, stacks }
    }

    /// Goes through the columns of the top band, most of which none of its plans fits.
    fn add_to<S: Simd>(&self, simd: S, tally: &mut Tally) -> ControlFlow<()> {
        let [lefts, centres, rights] = self
            .stacks
            .each_ref()
            .map(|plans| plans.chunk_by(|a, b| a[0] == b[0]).collect::<Vec<_>>());
        let top = &self.fits[0];
        let [mut so_far, mut scratch @ ..] = self.fits.each_ref().map(|band| band[0].no_plans());
        simd.vectorize(
            #[inline(always)]
            || {
                for left in &lefts {
                    for centre in &centres {
                        if !intersect(&mut so_far, top[0].of(left[0][0]), top[1].of(centre[0][0])) {
                            continue;
                        }
                        for right in &rights {
                            let tops = count_common(&so_far, top[2].of(right[0][0]));
                            if tops > 0 {
                                let below = self.lower_bands([left, centre, right], &mut scratch);
                                tally.add(tops * below, left.len() * centre.len() * right.len())?;
                            }
                        }
                    }
                }
                ControlFlow::Continue(())
            },
        )
    }

    /// The ways to fill the middle and the bottom band, with any of these plans for each stack.
    #[inline(always)]
    fn lower_bands(&self, stacks: [&[Plan]; 3], so_far: &mut [Vec<u64>; 2]) -> u64 {
        let [_, middle, bottom] = &self.fits;
        let mut ways = 0;
        for left in stacks[0] {
            for centre in stacks[1] {
                if intersect(&mut so_far[0], middle[0].of(left[1]), middle[1].of(centre[1]))
                    && intersect(&mut so_far[1], bottom[0].of(left[2]), bottom[1].of(centre[2]))
                {
                    for right in stacks[2] {
                        ways += count_common(&so_far[0], middle[2].of(right[1]))
                            * count_common(&so_far[1], bottom[2].of(right[2]));
                    }
                }
            }
        }
        ways
    }
}

/// Roughly in proportion to the time of a sum: its terms, the share of them that get past the top
/// band, and the length of each.
fn cost(bands: &[Plans; 3], stacks: &[Plans; 3], top: usize) -> u64 {
    const OVERHEAD_IN_PLANS: usize = 512;
    let terms: u64 = stacks.iter().map(|stack| stack.all.len() as u64).product();
    let [top, middle, bottom] = [0, 1, 2].map(|step| bands[(top + step) % 3].all.len());
    terms * (top.min(PLANS_THAT_FIT_ANYTHING) * (middle + bottom + OVERHEAD_IN_PLANS)) as u64
}
