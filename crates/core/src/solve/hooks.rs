//! What a solver may offer beyond a search of one puzzle.

use super::options::Limits;
use super::progress::Progress;
use super::search::{Counters, Found};
use super::step::Step;
use crate::board::{Grid, Position, Puzzle};

/// Faster paths and insight that a solver may offer, through [`Solver::hooks`](crate::Solver::hooks).
/// They are for those who write or measure solvers: solving and counting use them unasked.
///
/// ```
/// use ninefold_core::{Backend, Grid, SolverName};
///
/// let mut solver = "bitmask".parse::<SolverName>()?.build(Backend::best());
/// let steps = solver.hooks().and_then(|hooks| hooks.trace(&Grid::EMPTY, 1)).unwrap();
/// assert_eq!(steps[0].to_string(), "place r1c1 1 guess");
/// # Ok::<(), ninefold_core::NameError>(())
/// ```
pub trait Hooks<P: Puzzle = Grid> {
    /// Searches each puzzle into the same place of `found`, which is as long. Clashing givens find
    /// nothing.
    fn search_batch(&mut self, puzzles: &[P], limits: Limits, found: &mut [Found<P::Solution>]);

    /// Whether puzzles are searched together, so that one of them has no time of its own.
    fn works_in_batches(&self) -> bool {
        false
    }

    /// Whether the first solution that a search meets is always the smallest.
    fn meets_smallest_first(&self) -> bool {
        false
    }

    /// A short cut to the smallest solutions of these solvable puzzles. Each one left as `None`
    /// is then found through [`search_batch`](Self::search_batch).
    fn try_smallest(&mut self, puzzles: &[P], max_nodes: u64) -> Vec<Option<P::Solution>> {
        let _ = max_nodes;
        vec![None; puzzles.len()]
    }

    /// Searches each puzzle without the digit that is `ruled_out` for it, and says
    /// whether this solver can. That shows whether a given is needed in half the nodes of a
    /// count to two.
    fn search_without(
        &mut self,
        puzzles: &[P],
        ruled_out: &[(P::Cell, <P::Cell as Position>::Digit)],
        limits: Limits,
        found: &mut [Found<P::Solution>],
    ) -> bool {
        let _ = (puzzles, ruled_out, limits, found);
        false
    }

    /// A short cut to whether naked singles, and perhaps hidden ones, solve a puzzle with one
    /// solution. Grades are made of that.
    fn singles_solve(&mut self, puzzle: &P, with_hidden: bool) -> Option<bool> {
        let _ = (puzzle, with_hidden);
        None
    }

    /// A short cut to the nodes, up to `max_nodes`, that `dfs:cell=fewest,infer=locked` takes on a
    /// puzzle with one solution. Ratings are made of them.
    fn reference_nodes(&mut self, puzzle: &P, max_nodes: u64) -> Option<u64> {
        let _ = (puzzle, max_nodes);
        None
    }

    /// Whether it counts large numbers of solutions without visiting each, so that a puzzle is
    /// better counted whole than in parts.
    fn counts_in_bulk(&self) -> bool {
        false
    }

    /// Searches as [`search_batch`](Self::search_batch) does, and counts the work, if this solver
    /// can. A puzzle's counters depend on nothing but the puzzle and the limits.
    fn search_counted(
        &mut self,
        puzzles: &[P],
        limits: Limits,
    ) -> Option<Vec<(Found<P::Solution>, Counters)>> {
        let _ = (puzzles, limits);
        None
    }

    /// Has long searches report to `progress` from now on, which can also stop them. Every
    /// built-in solver does.
    fn watch(&mut self, progress: Progress) {
        let _ = progress;
    }

    /// The first `max_steps` steps of the search for one solution, if this solver takes its steps
    /// one by one. Clashing givens take none.
    fn trace(&mut self, puzzle: &P, max_steps: usize) -> Option<Vec<Step<P::Cell>>> {
        let _ = (puzzle, max_steps);
        None
    }
}
