//! Minimal puzzles from given ones.

use super::dig::{Dig, check_limits, dig_all, has_budget};
use super::pattern::Symmetry;
use crate::board::{AnyGrid, Cell, Digit, Geometry, Grid, Marks, Puzzle};
use crate::solve::{Count, Found, Limits, Solver, Status, search_batch};
use crate::support::Random;

/// A puzzle that has lost the clues which it was shown not to need.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Minimized<P> {
    /// It has the same one solution.
    pub puzzle: P,
    /// Whether a proof was too dear, so that it may have clues to spare. That never happens on a
    /// grid or a board of up to 9x9.
    pub is_cut_short: bool,
}

/// A kind of puzzle that [`minimize`] takes, which all three are.
pub trait Minimize: Puzzle {
    /// Minimises puzzles, each given with its one solution. `None` for one whose search was stopped.
    #[doc(hidden)]
    fn minimize_all(
        solver: &mut dyn Solver<Self>,
        puzzles: &[(Self, Self::Solution)],
        seed: Option<u64>,
    ) -> Vec<Option<Minimized<Self>>>;
}

/// Removes clues from each puzzle that has one solution, until it needs all that are left, and
/// gives the count, up to 2, of each that has not. The clues are tried in reading order, or in the
/// random order of `seed`. In pencil marks, a clue is a candidate that is ruled out.
pub fn minimize<P: Minimize>(
    solver: &mut dyn Solver<P>,
    puzzles: &[P],
    seed: Option<u64>,
) -> Vec<Result<P, Count<P::Cell>>> {
    minimize_noting(solver, puzzles, seed).into_iter().map(|result| Ok(result?.puzzle)).collect()
}

/// [`minimize`], which also says where it stopped because a proof was too dear.
///
/// ```
/// use ninefold_core::{Board, Puzzle, minimize_noting, solver_for};
///
/// let full: Board = "1243 3421 4312 2134".parse()?;
/// let minimized = minimize_noting(&mut solver_for::<Board>(), &[full], None)[0].unwrap();
/// assert!(minimized.puzzle.clues() <= 6 && !minimized.is_cut_short);
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
pub fn minimize_noting<P: Minimize>(
    solver: &mut dyn Solver<P>,
    puzzles: &[P],
    seed: Option<u64>,
) -> Vec<Result<Minimized<P>, Count<P::Cell>>> {
    let (limits, mut found) = (Limits::solutions(2), vec![Found::default(); puzzles.len()]);
    search_batch(solver, puzzles, limits, &mut found);
    let counts: Vec<_> =
        found.iter().zip(puzzles).map(|(found, puzzle)| found.count(puzzle, limits)).collect();
    let mut results: Vec<_> = counts.iter().map(|&count| Err(count)).collect();
    let mut proper: Vec<usize> =
        (0..puzzles.len()).filter(|&index| counts[index].status() == Status::Unique).collect();
    proper.sort_by_key(|&index| puzzles[index].geometry());
    for alike in proper.chunk_by(|&a, &b| puzzles[a].geometry() == puzzles[b].geometry()) {
        let batch: Vec<_> =
            alike.iter().map(|&index| (puzzles[index], found[index].first)).collect();
        for (&index, minimized) in alike.iter().zip(P::minimize_all(solver, &batch, seed)) {
            results[index] = minimized.ok_or(Count::GaveUp);
        }
    }
    results
}

/// The numbers below `count` in the order in which to try them, last first.
fn order(count: usize, seed: Option<u64>) -> Vec<u16> {
    let mut order: Vec<u16> = (0..count as u16).rev().collect();
    if let Some(seed) = seed {
        Random::new(seed, 0).shuffle(&mut order);
    }
    order
}

impl<G: AnyGrid> Minimize for G {
    fn minimize_all(
        solver: &mut dyn Solver<G>,
        puzzles: &[(G, G)],
        seed: Option<u64>,
    ) -> Vec<Option<Minimized<G>>> {
        let geometry = puzzles.first().map_or(Geometry::NINE, |(puzzle, _)| puzzle.geometry());
        let order = order(geometry.cells(), seed);
        let start = |(puzzle, solution): &(G, G)| {
            let givens = order.iter().filter(|&&cell| puzzle.numbers()[usize::from(cell)] != 0);
            Dig::new(*puzzle, solution, givens.copied().collect(), 0)
        };
        let mut digs: Vec<Dig<G>> = puzzles.iter().map(start).collect();
        dig_all(solver, &Symmetry::None.orbits(geometry), &mut digs, check_limits(geometry));
        digs.iter()
            .map(|dig| Minimized { puzzle: dig.puzzle, is_cut_short: dig.is_cut_short() })
            .map(|minimized| (!minimized.is_cut_short || has_budget(geometry)).then_some(minimized))
            .collect()
    }
}

/// Nodes for showing that one candidate can come back. Most take a few, and some would take minutes.
const NODES_FOR_A_MARK: u64 = 1 << 20;

impl Minimize for Marks {
    fn minimize_all(
        solver: &mut dyn Solver<Marks>,
        puzzles: &[(Marks, Grid)],
        seed: Option<u64>,
    ) -> Vec<Option<Minimized<Marks>>> {
        let (order, limits) =
            (order(729, seed), Limits::solutions(1).with_max_nodes(Some(NODES_FOR_A_MARK)));
        let minimize = |&(mut puzzle, _): &(Marks, Grid)| {
            let mut is_cut_short = false;
            for candidate in order.iter().rev().map(|&candidate| usize::from(candidate)) {
                let (cell, digit) = (Cell::at(candidate / 9), Digit::at(candidate % 9));
                if !puzzle.allows(cell, digit) {
                    // Any new solution would have to use the candidate.
                    let mut question = puzzle;
                    question.give(cell.index(), digit.get());
                    let status = solver.count(&question, limits).status();
                    puzzle.set(cell, digit, matches!(status, Status::Unsolvable | Status::Invalid));
                    is_cut_short |= status == Status::GaveUp;
                }
            }
            Some(Minimized { puzzle, is_cut_short })
        };
        puzzles.iter().map(minimize).collect()
    }
}
