//! What the three kinds of puzzle have in common, so that code can be written once for all.

use super::any_puzzle::AnyPuzzle;
use super::any_size::Board;
use super::cell::Cell;
use super::digit::Digit;
use super::geometry::Geometry;
use super::grid::Grid;
use super::marks::Marks;
use super::mistake::{Clash, Mistake};
use super::position::{Position, Value};
use super::square::Square;
use super::storage::Storage;

/// A kind of puzzle: a [`Grid`], a [`Board`] or [`Marks`].
///
/// Cells are taken by their index in reading order, which must be on the board. In a mask of
/// digits, bit 0 stands for the digit 1.
///
/// ```
/// use ninefold_core::{Grid, Marks, Puzzle, Solvable, SolveOptions, solver_for};
///
/// fn is_solved_rightly<P: Solvable>(puzzle: &P) -> bool {
///     let outcome = solver_for::<P>().solve(puzzle, SolveOptions::default());
///     outcome.solution().is_some_and(|solution| puzzle.verify(solution).is_ok())
/// }
/// assert!(is_solved_rightly(&Grid::EMPTY) && is_solved_rightly(&Marks::ALL));
/// ```
pub trait Puzzle: Value + Into<AnyPuzzle> {
    /// Its cells, as clashes, mistakes and steps name them.
    type Cell: Position;
    /// Its solutions.
    type Solution: AnyGrid<Cell = Self::Cell>;

    /// The same puzzle as this kind, if that can hold it. Every kind can hold 9x9 givens.
    fn from_any(puzzle: &AnyPuzzle) -> Option<Self>;

    /// Its shape.
    fn geometry(&self) -> Geometry;

    /// The cells that it leaves just one digit.
    fn decided(&self) -> Self::Solution;

    /// The mask of the digits that it allows in a cell, whatever the other cells hold.
    fn allowed(&self, index: usize) -> u32;

    /// Leaves a cell just this number, or with 0 any.
    ///
    /// # Panics
    /// If the cell or the number is not on the board.
    fn give(&mut self, index: usize, number: u8);

    /// How many cells are filled or, in pencil marks, how many candidates are ruled out.
    fn clues(&self) -> usize;

    /// The first clash between decided cells in reading order, if there is one.
    fn clash(&self) -> Option<Clash<Self::Cell>> {
        first_clash(&self.decided())
    }

    /// `answer` with this puzzle's boxes, which its text may not have shown.
    #[inline]
    fn with_own_boxes(&self, answer: Self::Solution) -> Self::Solution {
        if answer.geometry() == self.geometry() {
            return answer;
        }
        Self::Solution::from_any(&answer.into().in_geometry(self.geometry())).unwrap_or(answer)
    }

    /// Checks that `answer` solves this puzzle. Any valid solution is right.
    fn verify(&self, answer: &Self::Solution) -> Result<(), Mistake<Self::Cell>> {
        first_mistake(self, answer)
    }
}

/// A puzzle whose cells each hold a digit or a blank, as a solution's do: a [`Grid`] or a [`Board`].
pub trait AnyGrid: Puzzle<Solution = Self> + Storage {
    /// The cells in reading order, with 0 for a blank.
    fn numbers(&self) -> &[u8];

    /// The cell at an index.
    fn cell(&self, index: usize) -> Self::Cell;

    /// The digit with this number, which must be from 1 to the side.
    fn digit(number: u8) -> <Self::Cell as Position>::Digit;
}

#[inline]
fn allowed_by(number: u8, geometry: Geometry) -> u32 {
    if number == 0 { geometry.all_digits() } else { 1 << (number - 1) }
}

#[inline]
fn checked(number: u8, geometry: Geometry) -> u8 {
    assert!(usize::from(number) <= geometry.side(), "the number is larger than the side");
    number
}

impl Puzzle for Grid {
    type Cell = Cell;
    type Solution = Grid;

    #[inline]
    fn from_any(puzzle: &AnyPuzzle) -> Option<Grid> {
        match puzzle {
            AnyPuzzle::Grid(grid) => Some(*grid),
            AnyPuzzle::Board(board) => board.to_grid(),
            AnyPuzzle::Marks(_) => None,
        }
    }

    #[inline]
    fn geometry(&self) -> Geometry {
        Geometry::NINE
    }

    #[inline]
    fn decided(&self) -> Grid {
        *self
    }

    #[inline]
    fn allowed(&self, index: usize) -> u32 {
        allowed_by(self.0[index], Geometry::NINE)
    }

    #[inline]
    fn give(&mut self, index: usize, number: u8) {
        self.0[index] = checked(number, Geometry::NINE);
    }

    #[inline]
    fn clues(&self) -> usize {
        Grid::clues(self)
    }

    #[inline]
    fn clash(&self) -> Option<Clash> {
        Grid::clash(self)
    }

    #[inline]
    fn verify(&self, answer: &Grid) -> Result<(), Mistake> {
        Grid::verify(self, answer)
    }
}

impl AnyGrid for Grid {
    #[inline]
    fn numbers(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    fn cell(&self, index: usize) -> Cell {
        Cell::new(index).expect("a grid has 81 cells")
    }

    #[inline]
    fn digit(number: u8) -> Digit {
        Digit::new(number).expect("a grid has the digits 1 to 9")
    }
}

impl Puzzle for Board {
    type Cell = Square;
    type Solution = Board;

    fn from_any(puzzle: &AnyPuzzle) -> Option<Board> {
        match puzzle {
            AnyPuzzle::Board(board) => Some(*board),
            other => Grid::from_any(other).map(Board::from),
        }
    }

    #[inline]
    fn geometry(&self) -> Geometry {
        self.geometry
    }

    #[inline]
    fn decided(&self) -> Board {
        *self
    }

    #[inline]
    fn allowed(&self, index: usize) -> u32 {
        allowed_by(self.numbers()[index], self.geometry)
    }

    #[inline]
    fn give(&mut self, index: usize, number: u8) {
        self.numbers[..self.geometry.cells()][index] = checked(number, self.geometry);
    }

    fn clues(&self) -> usize {
        self.numbers().iter().filter(|&&number| number != 0).count()
    }
}

impl AnyGrid for Board {
    #[inline]
    fn numbers(&self) -> &[u8] {
        Board::numbers(self)
    }

    #[inline]
    fn cell(&self, index: usize) -> Square {
        Square::at(index, self.geometry.side())
    }

    #[inline]
    fn digit(number: u8) -> u8 {
        number
    }
}

impl Puzzle for Marks {
    type Cell = Cell;
    type Solution = Grid;

    fn from_any(puzzle: &AnyPuzzle) -> Option<Marks> {
        match puzzle {
            AnyPuzzle::Marks(marks) => Some(*marks),
            other => Grid::from_any(other).map(Marks::from),
        }
    }

    #[inline]
    fn geometry(&self) -> Geometry {
        Geometry::NINE
    }

    fn decided(&self) -> Grid {
        Grid(self.0.map(|mask| if mask.is_power_of_two() { mask.ilog2() as u8 + 1 } else { 0 }))
    }

    #[inline]
    fn allowed(&self, index: usize) -> u32 {
        self.0[index].into()
    }

    fn give(&mut self, index: usize, number: u8) {
        self.0[index] = allowed_by(checked(number, Geometry::NINE), Geometry::NINE) as u16;
    }

    fn clues(&self) -> usize {
        self.0.iter().map(|mask| 9 - mask.count_ones() as usize).sum()
    }
}

/// The mask of the digits that an open cell allows and no decided cell of its units holds.
pub(crate) fn candidates<P: Puzzle>(puzzle: &P, index: usize) -> u32 {
    puzzle.allowed(index) & unseen_digits(&puzzle.decided(), index)
}

/// The mask of the digits that no row, column or box of a cell holds, found by a scan.
#[inline]
pub(crate) fn unseen_digits<G: AnyGrid>(grid: &G, index: usize) -> u32 {
    let peers = grid.units_of(index).into_iter().flat_map(|unit| grid.unit(unit));
    let seen = peers.fold(0, |seen, &peer| seen | 1 << grid.numbers()[usize::from(peer)]);
    grid.geometry().all_digits() & !(seen >> 1)
}

/// The numbers in a mask of digits, ascending.
#[inline]
pub(crate) fn numbers_in(mut mask: u32) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let number = mask.lowest_one()? as u8 + 1;
        mask &= mask - 1;
        Some(number)
    })
}

pub(super) fn first_clash<G: AnyGrid>(grid: &G) -> Option<Clash<G::Cell>> {
    let (geometry, numbers) = (grid.geometry(), grid.numbers());
    let mut used = [0_u32; 3 * Geometry::MAX_SIDE];
    for (second, (&number, units)) in numbers.iter().zip(geometry.units_by_cell()).enumerate() {
        for unit in units.map(usize::from) {
            if number != 0 && used[unit] >> number & 1 == 1 {
                let mut peers = geometry.unit(unit).iter().map(|&peer| usize::from(peer));
                let first = grid.cell(peers.find(|&peer| numbers[peer] == number)?);
                return Some(Clash { digit: G::digit(number), first, second: grid.cell(second) });
            }
            used[unit] |= 1 << number;
        }
    }
    None
}

pub(super) fn first_mistake<P: Puzzle>(
    puzzle: &P,
    answer: &P::Solution,
) -> Result<(), Mistake<P::Cell>> {
    if answer.geometry() != puzzle.geometry() {
        return Err(Mistake::OtherGeometry);
    }
    for (index, &number) in answer.numbers().iter().enumerate() {
        if number != 0 && puzzle.allowed(index) & answer.allowed(index) == 0 {
            let (cell, found) = (answer.cell(index), P::Solution::digit(number));
            return Err(match puzzle.decided().numbers()[index] {
                0 => Mistake::RuledOut { cell, found },
                given => Mistake::ChangedGiven { cell, given: P::Solution::digit(given), found },
            });
        }
    }
    if let Some(clash) = answer.clash() {
        return Err(clash.into());
    }
    let blank = answer.numbers().iter().position(|&number| number == 0);
    blank.map_or(Ok(()), |index| Err(Mistake::Blank(answer.cell(index))))
}
