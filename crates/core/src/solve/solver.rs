//! The one interface to every solver.

use std::slice;

use super::hooks::Hooks;
use super::options::{Limits, SolveOptions};
use super::outcome::{Count, Outcome};
use super::search::{Counters, Found};
use super::smallest;
use crate::board::{Grid, Puzzle};

/// A way to search for solutions.
///
/// Callers use [`solve`](Self::solve), [`count`](Self::count) and their batch forms, which take any
/// puzzle of the kind `P`. A new solver needs only [`search`](Self::search).
///
/// ```
/// use ninefold_core::{Count, Grid, Limits};
///
/// let counts = ninefold_core::solver().count_batch(&[Grid::EMPTY; 2], Limits::solutions(100));
/// assert_eq!(counts, [Count::AtLeast(100); 2]);
/// ```
pub trait Solver<P: Puzzle = Grid>: Send {
    /// Searches one puzzle, whose givens do not clash, until `limits` stop it.
    fn search(&mut self, puzzle: &P, limits: Limits) -> Found<P::Solution>;

    /// The solver's optional [`Hooks`]. One that implements them returns `Some(self)`.
    fn hooks(&mut self) -> Option<&mut dyn Hooks<P>> {
        None
    }

    /// Solves one puzzle.
    fn solve(&mut self, puzzle: &P, options: SolveOptions) -> Outcome<P::Solution> {
        let (puzzles, limits) = (slice::from_ref(puzzle), options.limits());
        let mut found = [Found::default()];
        search_batch(self, puzzles, limits, &mut found);
        let mut outcomes = [found[0].outcome(puzzle, limits)];
        if found[0].solutions > 1 {
            make_smallest(self, puzzles, limits, &mut outcomes);
        }
        outcomes[0]
    }

    /// Solves many puzzles, which for a batch engine is far quicker than one by one.
    fn solve_batch(&mut self, puzzles: &[P], options: SolveOptions) -> Vec<Outcome<P::Solution>> {
        let (limits, mut outcomes) = (options.limits(), Vec::with_capacity(puzzles.len()));
        let mut found = vec![Found::default(); puzzles.len().min(batch_size::<P>())];
        for puzzles in puzzles.chunks(batch_size::<P>()) {
            search_batch(self, puzzles, limits, &mut found[..puzzles.len()]);
            let (start, mut has_ambiguous) = (outcomes.len(), false);
            for (puzzle, found) in puzzles.iter().zip(&found) {
                // The usual outcome has a line of its own, where it is copied only once.
                if found.count(puzzle, limits) == Count::Exactly(1) {
                    outcomes.push(Outcome::Unique(found.first));
                } else {
                    has_ambiguous |= found.solutions > 1;
                    outcomes.push(found.outcome(puzzle, limits));
                }
            }
            if has_ambiguous {
                make_smallest(self, puzzles, limits, &mut outcomes[start..]);
            }
        }
        outcomes
    }

    /// Counts one puzzle's solutions.
    fn count(&mut self, puzzle: &P, limits: Limits) -> Count<P::Cell> {
        let mut found = [Found::default()];
        search_batch(self, slice::from_ref(puzzle), limits.only_counting(), &mut found);
        found[0].count(puzzle, limits)
    }

    /// Counts the solutions of many puzzles.
    fn count_batch(&mut self, puzzles: &[P], limits: Limits) -> Vec<Count<P::Cell>> {
        let mut counts = Vec::with_capacity(puzzles.len());
        let mut found = vec![Found::default(); puzzles.len().min(batch_size::<P>())];
        for puzzles in puzzles.chunks(batch_size::<P>()) {
            search_batch(self, puzzles, limits.only_counting(), &mut found[..puzzles.len()]);
            counts.extend(
                puzzles.iter().zip(&found).map(|(puzzle, found)| found.count(puzzle, limits)),
            );
        }
        counts
    }
}

impl<P: Puzzle, S: Solver<P> + ?Sized> Solver<P> for Box<S> {
    fn search(&mut self, puzzle: &P, limits: Limits) -> Found<P::Solution> {
        S::search(self, puzzle, limits)
    }

    fn hooks(&mut self) -> Option<&mut dyn Hooks<P>> {
        S::hooks(self)
    }

    fn solve(&mut self, puzzle: &P, options: SolveOptions) -> Outcome<P::Solution> {
        S::solve(self, puzzle, options)
    }

    fn solve_batch(&mut self, puzzles: &[P], options: SolveOptions) -> Vec<Outcome<P::Solution>> {
        S::solve_batch(self, puzzles, options)
    }

    fn count(&mut self, puzzle: &P, limits: Limits) -> Count<P::Cell> {
        S::count(self, puzzle, limits)
    }

    fn count_batch(&mut self, puzzles: &[P], limits: Limits) -> Vec<Count<P::Cell>> {
        S::count_batch(self, puzzles, limits)
    }
}

/// [`Hooks::search_batch`] for any solver: one without hooks searches the puzzles one by one.
///
/// # Panics
/// It may, if the slices differ in length.
pub fn search_batch<P: Puzzle, S: Solver<P> + ?Sized>(
    solver: &mut S,
    puzzles: &[P],
    limits: Limits,
    found: &mut [Found<P::Solution>],
) {
    match solver.hooks() {
        Some(hooks) => hooks.search_batch(puzzles, limits, found),
        None => search_each(solver, puzzles, limits, found),
    }
}

/// Searches a batch one by one, and keeps clashing givens from the solver.
pub(crate) fn search_each<P: Puzzle, S: Solver<P> + ?Sized>(
    solver: &mut S,
    puzzles: &[P],
    limits: Limits,
    found: &mut [Found<P::Solution>],
) {
    // A user's solver may pass the limits on to an engine, and look at the solution that it finds.
    let limits = Limits { wants_solution: true, ..limits };
    for (puzzle, found) in puzzles.iter().zip(found) {
        *found = match puzzle.clash() {
            None => solver.search(puzzle, limits),
            Some(_) => Found::default(),
        };
    }
}

/// [`Hooks::search_counted`] for a solver that takes puzzles one by one, and none that clash.
pub(crate) fn count_each<P: Puzzle>(
    puzzles: &[P],
    mut search: impl FnMut(&P) -> (Found<P::Solution>, Counters),
) -> Vec<(Found<P::Solution>, Counters)> {
    let count = |puzzle: &P| match puzzle.clash() {
        None => search(puzzle),
        Some(_) => Default::default(),
    };
    puzzles.iter().map(count).collect()
}

/// [`Hooks::search_counted`] for a batch engine, which fills in what it found and the counters.
pub(crate) fn count_together(
    puzzles: usize,
    search: impl FnOnce(&mut [Found], &mut [Counters]),
) -> Vec<(Found, Counters)> {
    let mut found = vec![Found::NOTHING; puzzles];
    let mut counters = vec![Counters::default(); puzzles];
    search(&mut found, &mut counters);
    found.into_iter().zip(counters).collect()
}

/// Grids searched together: enough to keep every lane busy, and few enough to stay in cache.
pub(crate) const BATCH: usize = 8192;

/// So many puzzles take the memory of a [`BATCH`] of grids.
pub(crate) const fn batch_size<P>() -> usize {
    BATCH * size_of::<Grid>() / size_of::<P>()
}

/// Gives each puzzle that has several solutions its smallest.
fn make_smallest<P: Puzzle, S: Solver<P> + ?Sized>(
    solver: &mut S,
    puzzles: &[P],
    limits: Limits,
    outcomes: &mut [Outcome<P::Solution>],
) {
    if solver.hooks().is_some_and(|hooks| hooks.meets_smallest_first()) {
        return;
    }
    let ambiguous = |(index, outcome): (usize, &Outcome<P::Solution>)| match outcome {
        // On a larger board, the smallest can cost hundreds of searches.
        Outcome::Multiple(known) if known.geometry().side() <= 9 => {
            Some((index, puzzles[index], *known))
        }
        _ => None,
    };
    let (ambiguous, puzzles, known): (Vec<usize>, Vec<P>, Vec<P::Solution>) =
        outcomes.iter().enumerate().filter_map(ambiguous).collect();
    let mut smallest = match solver.hooks() {
        Some(hooks) => hooks.try_smallest(&puzzles, limits.nodes),
        None => vec![None; puzzles.len()],
    };
    smallest::fill_in(&puzzles, &known, &mut smallest, |questions, answers| {
        search_batch(solver, questions, Limits { solutions: 1, ..limits }, answers)
    });
    for (&index, smallest) in ambiguous.iter().zip(smallest) {
        outcomes[index] = smallest.map_or(Outcome::GaveUp, Outcome::Multiple);
    }
}
