//! What earlier digs have shown about one full grid.

use std::collections::VecDeque;

use crate::board::{AnyGrid, CellSet};

/// For each cell. Older sets were found for puzzles that have since changed too much.
const MOST_SETS: usize = 64;

/// Sets of cells in which some other full grid differs from this one. A puzzle that leaves a whole
/// set blank has that grid as a solution too, so it takes no search to refuse it.
pub(super) struct Unavoidable<G: AnyGrid> {
    solution: G,
    /// By the given that each set has shown to be needed, newest first.
    sets: Vec<VecDeque<CellSet<G>>>,
}

impl<G: AnyGrid> Unavoidable<G> {
    pub(super) fn new(solution: G) -> Self {
        Unavoidable { solution, sets: vec![VecDeque::new(); solution.geometry().cells()] }
    }

    /// Notes that taking `cell` away let in the solution `other`.
    pub(super) fn learn(&mut self, cell: usize, other: &G) {
        let mut difference = *other;
        for (number, own) in difference.numbers_mut().iter_mut().zip(self.solution.numbers()) {
            *number = u8::from(number != own);
        }
        self.sets[cell].truncate(MOST_SETS - 1);
        self.sets[cell].push_front(CellSet::givens(&difference));
    }

    /// Whether a set that holds `cell` is known to lie within `blanks`.
    pub(super) fn is_within(&self, cell: usize, blanks: CellSet<G>) -> bool {
        self.sets[cell].iter().any(|&set| (set - blanks).is_empty())
    }
}
