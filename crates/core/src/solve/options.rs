//! What a caller asks of a solver.

/// How to solve. The default proves whether the solution is unique, however long that takes.
///
/// ```
/// use std::assert_matches;
///
/// use ninefold_core::{Grid, Outcome, SolveOptions};
///
/// let options = SolveOptions::default().with_any(true).with_max_nodes(Some(1000));
/// assert_matches!(ninefold_core::solver().solve(&Grid::EMPTY, options), Outcome::Solved(_));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SolveOptions {
    /// Stop at whichever solution comes first, and prove nothing more.
    pub any: bool,
    /// Give up on a search that needs more nodes than this.
    pub max_nodes: Option<u64>,
    /// Makes a literal end in `..Default::default()`, so that more options can come without a break.
    #[doc(hidden)]
    pub more: (),
}

impl SolveOptions {
    /// Sets [`any`](Self::any).
    pub fn with_any(self, any: bool) -> SolveOptions {
        SolveOptions { any, ..self }
    }

    /// Sets [`max_nodes`](Self::max_nodes).
    pub fn with_max_nodes(self, max_nodes: Option<u64>) -> SolveOptions {
        SolveOptions { max_nodes, ..self }
    }

    /// The limits of the search that decides a puzzle's status.
    pub fn limits(self) -> Limits {
        Limits::solutions(if self.any { 1 } else { 2 }).with_max_nodes(self.max_nodes)
    }
}

/// Where a search stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    pub(crate) solutions: u64,
    pub(crate) nodes: u64,
    /// If not, an engine may leave [`Found::first`](crate::Found::first) unwritten.
    pub(crate) wants_solution: bool,
}

impl Limits {
    /// Stop at this many solutions, and at least at one, however many nodes that takes.
    pub fn solutions(solutions: u64) -> Limits {
        Limits { solutions: solutions.max(1), nodes: u64::MAX, wants_solution: true }
    }

    /// Give up rather than visit more nodes than this.
    pub fn with_max_nodes(self, max_nodes: Option<u64>) -> Limits {
        Limits { nodes: max_nodes.unwrap_or(u64::MAX), ..self }
    }

    /// The same limits, for a caller that will look only at the number of solutions.
    pub(crate) fn only_counting(self) -> Limits {
        Limits { wants_solution: false, ..self }
    }

    /// The number of solutions to stop at.
    pub fn max_solutions(self) -> u64 {
        self.solutions
    }

    /// The node budget, which is `u64::MAX` when there is none.
    pub fn max_nodes(self) -> u64 {
        self.nodes
    }
}
