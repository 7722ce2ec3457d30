//! From the digits in each unit to the candidates of a cell.

use super::cell_set::CellSet;
use super::grid::Grid;
use super::puzzle::AnyGrid;

/// For each row, column and box, the mask of the digits that it holds. The methods take the grid
/// only for its geometry.
#[derive(Clone, Copy)]
pub(crate) struct UsedDigits<G: AnyGrid = Grid>(G::UnitMasks);

impl<G: AnyGrid> UsedDigits<G> {
    /// The givens must not clash.
    #[inline]
    pub(crate) fn of(grid: &G) -> Self {
        let mut used = UsedDigits(G::UNIT_MASKS);
        for cell in CellSet::givens(grid) {
            used.toggle(grid, cell, grid.numbers()[cell]);
        }
        used
    }

    /// The same for a puzzle that is part of `solution`, which is quicker where it has few `blanks`.
    #[inline]
    pub(crate) fn without(solution: &G, blanks: CellSet<G>) -> Self {
        let mut used = Self(G::UNIT_MASKS);
        used.0.as_mut().fill(G::mask(solution.geometry().all_digits()));
        blanks.for_each(|cell| used.toggle(solution, cell, solution.numbers()[cell]));
        used
    }

    /// Notes that a candidate is written in a cell, or that it is taken out again.
    #[inline(always)]
    pub(crate) fn toggle(&mut self, grid: &G, cell: usize, number: u8) {
        for unit in grid.units_of(cell) {
            let used = &mut self.0.as_mut()[unit];
            *used = G::mask((*used).into() ^ 1 << (number - 1));
        }
    }

    /// The digits that a unit has yet to place.
    #[inline(always)]
    pub(crate) fn missing(&self, grid: &G, unit: usize) -> u32 {
        grid.geometry().all_digits() & !self.0.as_ref()[unit].into()
    }

    /// The digits that a blank cell can take.
    #[inline(always)]
    pub(crate) fn candidates(&self, grid: &G, cell: usize) -> u32 {
        let [row, column, in_box] = grid.units_of(cell);
        self.missing(grid, row) & self.missing(grid, column) & self.missing(grid, in_box)
    }
}
