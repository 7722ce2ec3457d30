//! Turning a puzzle and its solution against a search in reading order.

use crate::board::{AnyGrid, CellSet, Geometry};
use crate::support::Random;
use crate::symmetry::Shuffle;

const TRIES: usize = 200;

/// The fewer givens near the top, the longer a search goes before it meets a contradiction.
pub(super) fn with_sparse_top<G: AnyGrid + Shuffle>(grids: [G; 2], random: &mut Random) -> [G; 2] {
    // A shuffle is known by the state of `random` before it.
    let try_one = |_| (random.clone(), CellSet::givens(&grids[0].shuffled(random)).sum::<usize>());
    let best = (0..TRIES).map(try_one).max_by_key(|&(_, lateness)| lateness);
    best.map_or(grids, |(best, _)| grids.map(|grid| grid.shuffled(&mut best.clone())))
}

/// Relabels so that the first blanks take 9, 8, 7 and so on. The solution is then in the last branch
/// that the search tries.
pub(super) fn with_high_digits_first<G: AnyGrid>(grids: [G; 2]) -> [G; 2] {
    let [puzzle, solution] = grids;
    let (mut labels, mut unused) =
        ([0; Geometry::MAX_SIDE + 1], (1..=puzzle.geometry().side() as u8).rev());
    for cell in CellSet::blanks(&puzzle).chain(0..puzzle.geometry().cells()) {
        let label = &mut labels[usize::from(solution.numbers()[cell])];
        if *label == 0 {
            *label = unused.next().unwrap_or(0);
        }
    }
    grids.map(|mut grid| {
        grid.numbers_mut().iter_mut().for_each(|number| *number = labels[usize::from(*number)]);
        grid
    })
}
