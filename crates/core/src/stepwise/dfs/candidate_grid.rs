//! A grid with the candidates of each cell, and the three kinds of inference.

use super::switches::Inference;
use crate::board::{AnyGrid, CellSet, Puzzle, UsedDigits, numbers_in};
use crate::stepwise::walk::{Branches, Observer, Walk};

/// Branches of which none is left.
pub(crate) struct Contradiction(pub(super) Branches);

/// Is told what inference does. `()` does not listen.
pub(crate) trait Witness<G> {
    #[inline(always)]
    fn inferred(&mut self, _grid: &G, _cell: usize) {}

    /// So many masks of candidates were read.
    #[inline(always)]
    fn checked(&mut self, _masks: usize) {}
}

impl<G> Witness<G> for () {}

impl<G: AnyGrid, O: Observer<G::Cell>> Witness<G> for Walk<O, G> {
    #[inline(always)]
    fn inferred(&mut self, grid: &G, cell: usize) {
        if O::WATCHING {
            self.infer(grid.cell(cell), G::digit(grid.numbers()[cell]))
        }
    }

    #[inline(always)]
    fn checked(&mut self, masks: usize) {
        self.check(masks);
    }
}

#[derive(Clone)]
pub(crate) struct CandidateGrid<G: AnyGrid> {
    pub(crate) grid: G,
    /// Empty for a filled cell.
    candidates: G::CellMasks,
    used: UsedDigits<G>,
    pub(crate) blanks: CellSet<G>,
}

/// The digits that were seen at least once, and at least twice.
#[derive(Clone, Copy, Default)]
struct Tally {
    once: u32,
    twice: u32,
}

impl Tally {
    #[inline(always)]
    fn of(masks: impl Iterator<Item = u32>) -> Tally {
        masks.fold(Tally::default(), |Tally { once, twice }, mask| Tally {
            once: once | mask,
            twice: twice | (once & mask),
        })
    }

    /// The union of all that were seen but `mask`, which is one of them.
    #[inline(always)]
    fn apart_from(self, mask: u32) -> u32 {
        self.twice | (self.once & !mask)
    }
}

/// The most rows or columns that a box has.
const MAX_LINES: usize = 12;

impl<G: AnyGrid> CandidateGrid<G> {
    /// The givens must not clash.
    pub(crate) fn new<P: Puzzle<Solution = G>>(puzzle: &P) -> Self {
        let grid = puzzle.decided();
        let mut board = CandidateGrid {
            candidates: grid.cell_masks(),
            used: UsedDigits::of(&grid),
            blanks: CellSet::blanks(&grid),
            grid,
        };
        for cell in board.blanks {
            board.set_candidates(cell, puzzle.allowed(cell) & board.used.candidates(&grid, cell));
        }
        board
    }

    #[inline(always)]
    pub(super) fn candidates(&self, cell: usize) -> u32 {
        self.candidates.as_ref()[cell].into()
    }

    #[inline(always)]
    fn set_candidates(&mut self, cell: usize, digits: u32) {
        self.candidates.as_mut()[cell] = G::mask(digits);
    }

    #[inline(always)]
    pub(super) fn units(&self) -> std::ops::Range<usize> {
        0..3 * self.grid.geometry().side()
    }

    #[inline(always)]
    pub(super) fn missing(&self, unit: usize) -> u32 {
        self.used.missing(&self.grid, unit)
    }

    /// The candidates of each cell of a unit.
    #[inline(always)]
    pub(super) fn in_unit(&self, unit: usize) -> impl Iterator<Item = u32> {
        self.grid.unit(unit).iter().map(|&cell| self.candidates(cell.into()))
    }

    /// The cells of a unit that can take a number.
    #[inline(always)]
    pub(super) fn places(&self, unit: usize, number: u8) -> impl Iterator<Item = usize> {
        let cells = self.grid.unit(unit).iter().map(|&cell| usize::from(cell));
        cells.filter(move |&cell| self.candidates(cell) & 1 << (number - 1) != 0)
    }

    #[inline(always)]
    pub(super) fn place(&mut self, cell: usize, number: u8, witness: &mut impl Witness<G>) {
        witness.checked(3 * self.grid.geometry().side());
        self.grid.strike(&mut self.candidates, cell, 1 << (number - 1));
        self.set_candidates(cell, 0);
        self.used.toggle(&self.grid, cell, number);
        self.blanks.remove(cell);
        self.grid.numbers_mut()[cell] = number;
    }

    /// How many cells would lose this number.
    pub(super) fn peers_with(&self, cell: usize, number: u8) -> usize {
        let peers = CellSet::peers(&self.grid, cell) & self.blanks;
        peers.filter(|&peer| self.candidates(peer) & 1 << (number - 1) != 0).count()
    }

    /// Infers until nothing more follows, turning to a stronger rule only when the weaker ones are
    /// spent.
    #[inline]
    pub(crate) fn infer(
        &mut self,
        level: Inference,
        witness: &mut impl Witness<G>,
    ) -> Result<(), Contradiction> {
        while level >= Inference::Naked
            && !self.blanks.is_empty()
            && (self.naked_singles(witness)?
                || level >= Inference::Hidden && self.hidden_singles(witness)?
                || level >= Inference::Locked && self.locked_candidates(witness))
        {}
        Ok(())
    }

    /// A cell with one candidate takes it.
    fn naked_singles(&mut self, witness: &mut impl Witness<G>) -> Result<bool, Contradiction> {
        let is_narrow =
            |mask: G::Mask| G::mask(mask.into() & mask.into().wrapping_sub(1)).into() == 0;
        witness.checked(self.grid.geometry().cells());
        let singles = self.blanks & CellSet::from_fn(self.candidates.as_ref(), is_narrow);
        for cell in singles {
            let number = numbers_in(self.candidates(cell))
                .next()
                .ok_or(Contradiction(Branches::InCell(cell)))?;
            self.place(cell, number, witness);
            witness.inferred(&self.grid, cell);
        }
        Ok(!singles.is_empty())
    }

    /// A digit with one place in a unit goes there.
    fn hidden_singles(&mut self, witness: &mut impl Witness<G>) -> Result<bool, Contradiction> {
        let mut has_placed = false;
        for unit in self.units() {
            witness.checked(self.grid.geometry().side());
            let has_no_place = |number| Contradiction(Branches::InUnit { unit, number });
            let places = Tally::of(self.in_unit(unit));
            if let Some(number) = numbers_in(self.missing(unit) & !places.once).next() {
                return Err(has_no_place(number));
            }
            for number in numbers_in(places.once & !places.twice) {
                let cell = self.places(unit, number).next().ok_or(has_no_place(number))?;
                self.place(cell, number, witness);
                witness.inferred(&self.grid, cell);
                has_placed = true;
            }
        }
        Ok(has_placed)
    }

    /// A digit that a box has in one line only leaves the rest of that line, and the reverse.
    fn locked_candidates(&mut self, witness: &mut impl Witness<G>) -> bool {
        let geometry = self.grid.geometry();
        witness.checked(2 * geometry.cells());
        let (rows, columns) = (geometry.box_rows(), geometry.box_columns());
        let mut has_changed = false;
        for band in 0..columns {
            has_changed |= self.lock_lines(band * rows, rows, columns);
        }
        for stack in 0..rows {
            has_changed |= self.lock_lines(geometry.side() + stack * columns, columns, rows);
        }
        has_changed
    }

    /// Locked candidates in a band or a stack: `count` lines from the unit `first` on, which cross
    /// as many boxes, and share a segment of `length` cells with each.
    #[inline(always)]
    fn lock_lines(&mut self, first: usize, count: usize, length: usize) -> bool {
        let cells = |grid: &G, line: usize, part: usize| {
            grid.unit(first + line)[part * length..][..length].iter().map(|&cell| usize::from(cell))
        };
        // By line and then by box.
        let mut segments = [[0; MAX_LINES]; MAX_LINES];
        for (line, segments) in segments[..count].iter_mut().enumerate() {
            for (part, segment) in segments[..count].iter_mut().enumerate() {
                *segment =
                    cells(&self.grid, line, part).fold(0, |all, cell| all | self.candidates(cell));
            }
        }
        let (mut in_line, mut in_box) = ([0; MAX_LINES], [0; MAX_LINES]);
        for index in 0..count {
            in_line[index] = Tally::of((0..count).map(|part| segments[index][part])).twice;
            in_box[index] = Tally::of((0..count).map(|line| segments[line][index])).twice;
        }
        let pointing = |line: usize, part: usize| segments[line][part] & !in_box[part];
        let claiming = |line: usize, part: usize| segments[line][part] & !in_line[line];
        let mut has_changed = false;
        for (line, segments) in segments[..count].iter().enumerate() {
            let pointed = Tally::of((0..count).map(|part| pointing(line, part)));
            for (part, segment) in segments[..count].iter().enumerate() {
                let claimed = Tally::of((0..count).map(|line| claiming(line, part)));
                let lost = segment
                    & (pointed.apart_from(pointing(line, part))
                        | claimed.apart_from(claiming(line, part)));
                if lost != 0 {
                    has_changed = true;
                    for cell in cells(&self.grid, line, part) {
                        self.set_candidates(cell, self.candidates(cell) & !lost);
                    }
                }
            }
        }
        has_changed
    }
}
