//! Telling without a search that a given can go, or that it is needed.

use crate::board::{AnyGrid, CellSet, DigitCells, UsedDigits, numbers_in};

/// A set of givens from one solution, kept up to date as they go and come back. The methods take a
/// grid that has the given in question.
pub(super) struct Glance<G: AnyGrid> {
    used: UsedDigits<G>,
    pub(super) blanks: CellSet<G>,
    solution: DigitCells<G>,
}

impl<G: AnyGrid> Glance<G> {
    pub(super) fn of(puzzle: &G, solution: &G) -> Self {
        let blanks = CellSet::blanks(puzzle);
        Glance {
            used: UsedDigits::without(solution, blanks),
            blanks,
            solution: DigitCells::of(solution),
        }
    }

    /// Takes a given out of the set, or puts it back.
    #[inline(always)]
    pub(super) fn toggle(&mut self, grid: &G, cell: usize) {
        self.used.toggle(grid, cell, grid.numbers()[cell]);
        self.blanks.toggle(cell);
    }

    #[inline(always)]
    pub(super) fn is_naked_single(&self, grid: &G, cell: usize) -> bool {
        self.used.candidates(grid, cell) == 1 << (grid.numbers()[cell] - 1)
    }

    /// The other blanks that can take the cell's digit.
    #[inline(always)]
    pub(super) fn other_places(&self, grid: &G, cell: usize) -> CellSet<G> {
        let mut places = self.blanks;
        places.remove(cell);
        for given in self.solution.with(grid.numbers()[cell]) - self.blanks {
            places = places - CellSet::peers(grid, given);
        }
        places
    }

    #[inline(always)]
    pub(super) fn is_hidden_single(grid: &G, cell: usize, other_places: CellSet<G>) -> bool {
        // The outcome is hard to predict, so there is no early exit.
        grid.units_of(cell).into_iter().fold(false, |is_single, unit| {
            is_single | (other_places & CellSet::unit(grid, unit)).is_empty()
        })
    }

    /// Whether the cell's digit can be swapped with another among the blanks, for a second solution.
    ///
    /// ```text
    /// 1 . | 2 .      The smallest such swap: a rectangle in two boxes.
    /// 2 . | 1 .      Larger ones run on through more rows, columns and boxes.
    /// ```
    #[inline(always)]
    pub(super) fn can_swap(&self, grid: &G, cell: usize, other_places: CellSet<G>) -> bool {
        let own = grid.numbers()[cell];
        // Most digits are ruled out by a peer that has them, and cannot take this one instead.
        let closed = CellSet::peers(grid, cell) - other_places;
        let partners = (0..grid.geometry().side() as u8).fold(0, |partners, bit| {
            partners | u32::from((self.solution.with(bit + 1) & closed).is_empty()) << bit
        });
        numbers_in(partners).any(|other| {
            let mut untouched = self.solution.with(own) | self.solution.with(other);
            let mut to_swap = CellSet::peers(grid, cell) & untouched;
            // A cell that is swapped makes its peers with either digit swap too.
            while (to_swap - self.blanks).is_empty() {
                untouched = untouched - to_swap;
                let Some(next) = to_swap.next() else { return true };
                to_swap = to_swap | (CellSet::peers(grid, next) & untouched);
            }
            false
        })
    }
}
