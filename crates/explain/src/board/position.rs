//! A puzzle part of the way to its solution.

use std::mem;

use ninefold_core::{Cell, Digit, Grid, Marks, Puzzle};

use super::candidate::{Candidate, Candidates, Group};
use super::sets::{Cells, Digits, Places};
use super::unit::{Unit, Units};

/// The digits that are placed, the candidates that are left, and the solution.
///
/// The candidates are kept both by group and by digit, since techniques look at them both ways.
/// A placed digit is no candidate, so its four groups are empty.
///
/// The solution only tells a search where to look. It is never a reason for a step, but for trial.
#[derive(Clone)]
pub(crate) struct Position {
    placed: Grid,
    blanks: Cells,
    blanks_by_unit: [Places; 27],
    by_group: [Places; Group::COUNT],
    by_digit: Candidates,
    solution: Grid,
    solution_by_digit: Candidates,
    changes: Changes,
}

/// The units and the digits that have lost a candidate. A pattern within one unit, or of one
/// digit, can only be new there.
#[derive(Clone, Copy, Default)]
pub(crate) struct Changes {
    pub(crate) units: Units,
    pub(crate) digits: Digits,
}

impl Changes {
    pub(crate) const ALL: Changes = Changes { units: Units::ALL, digits: Digits::ALL };

    pub(crate) fn add(&mut self, more: Changes) {
        self.units |= more.units;
        self.digits |= more.digits;
    }
}

impl Position {
    /// A cell with one mark counts as given, and its digit leaves the cells that see it.
    pub(crate) fn new(marks: &Marks, solution: &Grid) -> Position {
        let mut position = Position {
            placed: marks.decided(),
            blanks: Cells::EMPTY,
            blanks_by_unit: [Places::EMPTY; 27],
            by_group: [Places::EMPTY; Group::COUNT],
            by_digit: Candidates::EMPTY,
            solution: *solution,
            solution_by_digit: solution
                .givens()
                .map(|(cell, digit)| Candidate { cell, digit })
                .collect(),
            changes: Changes::ALL,
        };
        let mut given_in = [Digits::EMPTY; 27];
        for (cell, digit) in position.placed.givens() {
            Units::around(cell).iter().for_each(|unit| given_in[unit.index()] |= Digits::of(digit));
        }
        position.blanks = Cell::all().filter(|&cell| position.placed.get(cell).is_none()).collect();
        for cell in position.blanks.iter() {
            let mut digits = Digits(marks.masks()[cell.index()]);
            for unit in Units::around(cell).iter() {
                digits -= given_in[unit.index()];
                position.blanks_by_unit[unit.index()] |= Places::of(unit.place_of(cell));
            }
            digits.iter().for_each(|digit| position.insert(Candidate { cell, digit }));
        }
        position
    }

    pub(crate) fn placed(&self) -> &Grid {
        &self.placed
    }

    pub(crate) fn blanks(&self) -> Cells {
        self.blanks
    }

    /// The places of each unit's blank cells.
    pub(crate) fn blanks_by_unit(&self) -> &[Places; 27] {
        &self.blanks_by_unit
    }

    pub(crate) fn candidates(&self) -> &Candidates {
        &self.by_digit
    }

    /// The places of each group's candidates.
    pub(crate) fn by_group(&self) -> &[Places; Group::COUNT] {
        &self.by_group
    }

    /// How many candidates a group has left.
    #[inline]
    pub(crate) fn size_of(&self, group: Group) -> usize {
        self.by_group[group.index()].count()
    }

    /// The candidates that a group has left.
    #[inline]
    pub(crate) fn members(&self, group: Group) -> impl Iterator<Item = Candidate> + Clone + use<> {
        self.by_group[group.index()].iter().map(move |place| group.member(place))
    }

    #[inline]
    pub(crate) fn digits_in(&self, cell: Cell) -> Digits {
        self.by_group[cell.index()].digits()
    }

    #[inline]
    pub(crate) fn cells_of(&self, digit: Digit) -> Cells {
        self.by_digit.cells_of(digit)
    }

    /// Where in a unit a digit can go.
    #[inline]
    pub(crate) fn places(&self, unit: Unit, digit: Digit) -> Places {
        self.by_group[Group::of_unit(unit, digit).index()]
    }

    /// For each digit, where in a unit it can go.
    #[inline]
    pub(crate) fn places_by_digit(&self, unit: Unit) -> &[Places; 9] {
        &self.by_group[81..].as_chunks().0[unit.index()]
    }

    /// For each cell of a unit, its candidates.
    #[inline]
    pub(crate) fn digits_by_place(&self, unit: Unit) -> [Places; 9] {
        std::array::from_fn(|place| self.by_group[unit.cell(place).index()])
    }

    /// The cells with exactly two candidates, and those with exactly three.
    pub(crate) fn cells_with_two_and_three(&self) -> (Cells, Cells) {
        let [mut one, mut two, mut three, mut four] = [Cells::EMPTY; 4];
        for cells in Digit::all().map(|digit| self.cells_of(digit)) {
            // Each is the cells with at least so many of the digits so far.
            four |= three & cells;
            three |= two & cells;
            two |= one & cells;
            one |= cells;
        }
        (two - three, three - four)
    }

    /// The candidates that are among these digits and in these cells.
    #[inline]
    pub(crate) fn select(&self, digits: Digits, cells: Cells) -> Candidates {
        let mut selected = Candidates::EMPTY;
        digits.iter().for_each(|digit| selected.insert(digit, self.cells_of(digit) & cells));
        selected
    }

    /// The cells that hold a digit in the solution.
    #[inline]
    pub(crate) fn true_cells_of(&self, digit: Digit) -> Cells {
        self.solution_by_digit.cells_of(digit)
    }

    /// What a cell holds in the solution.
    #[inline]
    pub(crate) fn truth_in(&self, cell: Cell) -> Candidate {
        Candidate { cell, digit: self.solution.get(cell).expect("a solution has no blanks") }
    }

    /// The candidates of these digits that are not in the solution. Only they can be refuted.
    #[inline]
    pub(crate) fn false_candidates(&self, digits: Digits) -> impl Iterator<Item = Candidate> {
        digits.iter().flat_map(|digit| {
            let cells = self.cells_of(digit) - self.true_cells_of(digit);
            cells.iter().map(move |cell| Candidate { cell, digit })
        })
    }

    /// Fills a cell, and removes the candidates that this rules out.
    pub(crate) fn place(&mut self, candidate: Candidate) {
        let Candidate { cell, digit } = candidate;
        self.placed.set(cell, Some(digit));
        self.blanks -= Cells::of(cell);
        self.remove(candidate);
        for &(group, place) in candidate.memberships() {
            self.members(group).for_each(|rival| self.remove(rival));
            if let Some(unit) = group.unit() {
                self.blanks_by_unit[unit.index()] -= place;
            }
        }
    }

    #[inline]
    pub(crate) fn remove(&mut self, candidate: Candidate) {
        let Candidate { cell, digit } = candidate;
        for &(group, place) in candidate.memberships() {
            self.by_group[group.index()] -= place;
        }
        self.by_digit.remove(digit, Cells::of(cell));
        self.changes.add(Changes { units: Units::around(cell), digits: Digits::of(digit) });
    }

    /// What has changed since the last call.
    pub(crate) fn take_changes(&mut self) -> Changes {
        mem::take(&mut self.changes)
    }

    #[inline]
    fn insert(&mut self, candidate: Candidate) {
        for &(group, place) in candidate.memberships() {
            self.by_group[group.index()] |= place;
        }
        self.by_digit.insert(candidate.digit, Cells::of(candidate.cell));
    }
}
