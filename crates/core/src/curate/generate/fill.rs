//! Random full grids.

use crate::board::{AnyGrid, UsedDigits};
use crate::solve::{Limits, Solver};
use crate::stepwise::dfs::{CellOrder, Dfs, DigitOrder, Inference, Switches};
use crate::stepwise::walk::Walker;
use crate::support::Random;
use crate::symmetry::Shuffle;

/// A try that takes more steps than this is given up, since most need far fewer.
const MAX_STEPS: usize = 400;

/// For each mask of digits, their number and then the digits themselves, in nibbles from the
/// lowest up: {2, 5, 9} is 0x9523.
static CHOICES: [u64; 512] = table!(|mask| {
    let mut choices = 0;
    nine!(|index| if mask >> (8 - index) & 1 == 1 { choices = choices << 4 | (9 - index as u64) });
    choices << 4 | mask.count_ones() as u64
}; 512);

pub(super) fn full_grid<G: AnyGrid + Shuffle>(empty: &G, random: &mut Random) -> G {
    let geometry = empty.geometry();
    loop {
        let grid = match geometry.side() {
            ..=9 => try_to_fill(*empty, random),
            // Reading order gets lost on a larger board.
            _ => random_solution(empty, random, Some(2 * geometry.cells() as u64)),
        };
        if let Some(grid) = grid {
            // Reading order treats the rows unequally.
            return grid.shuffled(random);
        }
    }
}

/// Fills the cells in reading order, each with a random digit that fits, and backtracks.
fn try_to_fill<G: AnyGrid>(mut grid: G, random: &mut Random) -> Option<G> {
    let mut used = UsedDigits::of(&grid);
    let mut untried = [grid.geometry().all_digits(); 81];
    let mut index = 0;
    for _ in 0..MAX_STEPS {
        let choices = CHOICES[untried[index] as usize % 512];
        let is_stuck = choices == 0;
        if is_stuck {
            index = index.checked_sub(1)?;
        } else {
            grid.numbers_mut()[index] =
                (choices >> (4 + 4 * random.below(choices as usize % 16)) & 15) as u8;
        }
        // The digit goes in, or comes out again if the search has just stepped back to it.
        let number = grid.numbers()[index];
        untried[index] &= !(1 << (number - 1));
        used.toggle(&grid, index, number);
        if !is_stuck {
            index += 1;
            if index == grid.geometry().cells() {
                return Some(grid);
            }
            untried[index] = used.candidates(&grid, index);
        }
    }
    None
}

/// A random solution of a puzzle, within a budget. It comes from `dfs`, whose search never changes.
pub(super) fn random_solution<G: AnyGrid>(
    puzzle: &G,
    random: &mut Random,
    max_nodes: Option<u64>,
) -> Option<G> {
    let switches = Switches {
        cell: CellOrder::Fewest,
        digit: DigitOrder::Random,
        infer: Inference::Hidden,
        seed: random.below(1 << 30) as u64,
    };
    let found = Walker::new(Dfs::new(switches))
        .search(puzzle, Limits::solutions(1).with_max_nodes(max_nodes));
    (found.solutions > 0).then_some(found.first)
}
