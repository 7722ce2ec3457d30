//! What one search reports: what it found, and how much work that took.

use super::options::Limits;
use super::outcome::{Count, Outcome};
use crate::board::{AnyGrid, Grid, Puzzle};

/// What one search found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Found<G = Grid> {
    /// How many solutions it met.
    pub solutions: u64,
    /// The first of them. It means nothing when there were none.
    pub first: G,
    /// Whether the node budget ended the search.
    pub gave_up: bool,
}

impl Found {
    /// No solution, which is also how a search starts.
    pub const NOTHING: Found = Found { solutions: 0, first: Grid::EMPTY, gave_up: false };
}

impl<G: AnyGrid> Default for Found<G> {
    /// [`NOTHING`](Found::NOTHING), for any kind of solution.
    #[inline]
    fn default() -> Self {
        Found { solutions: 0, first: G::NONE, gave_up: false }
    }
}

impl<G: AnyGrid> Found<G> {
    /// Counts one more solution. `solution` is called for the first only.
    #[inline(always)]
    pub fn add(&mut self, solution: impl FnOnce() -> G) {
        if self.solutions == 0 {
            self.first = solution();
        }
        self.solutions += 1;
    }

    /// What this shows about the number of solutions of `puzzle`.
    #[inline]
    pub fn count<P: Puzzle<Solution = G>>(&self, puzzle: &P, limits: Limits) -> Count<P::Cell> {
        // A solution proves that the givens do not clash, so most puzzles are spared the check.
        if self.solutions == 0
            && let Some(clash) = puzzle.clash()
        {
            Count::Invalid(clash)
        } else if self.solutions >= limits.solutions {
            Count::AtLeast(limits.solutions)
        } else if self.gave_up {
            Count::GaveUp
        } else {
            Count::Exactly(self.solutions)
        }
    }

    /// The outcome for `puzzle`, with the first of several solutions.
    #[inline(always)]
    pub(super) fn outcome<P: Puzzle<Solution = G, Cell = G::Cell>>(
        &self,
        puzzle: &P,
        limits: Limits,
    ) -> Outcome<G> {
        match self.count(puzzle, limits) {
            Count::Exactly(0) => Outcome::Unsolvable,
            Count::Exactly(_) => Outcome::Unique(self.first),
            Count::AtLeast(1) => Outcome::Solved(self.first),
            Count::AtLeast(_) => Outcome::Multiple(self.first),
            Count::Invalid(clash) => Outcome::Invalid(clash),
            Count::GaveUp => Outcome::GaveUp,
        }
    }
}

/// The size and shape of one search. They mean the same for every solver.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Counters {
    /// Branches entered: digits placed by trial, and not by inference.
    pub nodes: u64,
    /// Nodes entered while their branching point still had an untried branch.
    pub guesses: u64,
    /// Dead ends: contradictions from which the search had to turn back.
    pub backtracks: u64,
    /// The most nodes on the path at one time.
    pub depth: u64,
    /// The cells or masks that were read to test candidates: the price of the nodes. Only solvers
    /// that place one digit at a time count them.
    pub checks: Option<u64>,
}

impl Counters {
    /// The names of the counters that every solver has, in the order of [`to_array`](Self::to_array).
    pub const NAMES: [&str; 4] = ["nodes", "guesses", "backtracks", "depth"];

    /// Those four counters.
    pub fn to_array(self) -> [u64; 4] {
        [self.nodes, self.guesses, self.backtracks, self.depth]
    }

    /// The work of this search and then another.
    pub(crate) fn followed_by(self, next: Counters) -> Counters {
        Counters {
            nodes: self.nodes + next.nodes,
            guesses: self.guesses + next.guesses,
            backtracks: self.backtracks + next.backtracks,
            depth: self.depth.max(next.depth),
            checks: self.checks.zip(next.checks).map(|(first, next)| first + next),
        }
    }

    /// Counts a node that makes the path `depth` nodes long.
    #[inline(always)]
    pub fn enter(&mut self, depth: u64, is_guess: bool) {
        self.nodes += 1;
        self.guesses += u64::from(is_guess);
        self.depth = self.depth.max(depth);
    }
}
