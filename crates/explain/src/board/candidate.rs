//! Candidates, and the groups in which they compete.

use std::fmt;

use ninefold_core::{Cell, Digit};

use super::sets::{Cells, Digits, Places, digit_index};
use super::unit::{Unit, UnitKind};

/// A digit in a cell. It prints as `5 in r1c2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

impl Candidate {
    pub(crate) const COUNT: usize = 729;

    pub(crate) const fn at(index: usize) -> Candidate {
        let (cell, digit) = (Cell::new(index / 9), Digit::new((index % 9) as u8 + 1));
        Candidate { cell: cell.unwrap(), digit: digit.unwrap() }
    }

    #[inline]
    pub(crate) const fn index(self) -> usize {
        self.cell.index() * 9 + digit_index(self.digit)
    }

    /// Its four groups, each with its place there. The cell's group is the first.
    #[inline]
    pub(crate) fn memberships(self) -> &'static [(Group, Places); 4] {
        const fn in_unit(candidate: Candidate, kind: UnitKind) -> (Group, Places) {
            let unit = Unit::around(candidate.cell, kind);
            (Group::of_unit(unit, candidate.digit), Places(1 << unit.place_of(candidate.cell)))
        }
        static MEMBERSHIPS: [[(Group, Places); 4]; Candidate::COUNT] =
            lookup!([[(Group(0), Places::EMPTY); 4]; Candidate::COUNT], |index| {
                let candidate = Candidate::at(index);
                [
                    (Group::of_cell(candidate.cell), Places(1 << digit_index(candidate.digit))),
                    in_unit(candidate, UnitKind::Box),
                    in_unit(candidate, UnitKind::Row),
                    in_unit(candidate, UnitKind::Column),
                ]
            });
        &MEMBERSHIPS[self.index()]
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} in {}", self.digit, self.cell)
    }
}

/// A set of candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Candidates([Cells; 9]);

impl Candidates {
    /// The set with no members.
    pub const EMPTY: Candidates = Candidates([Cells::EMPTY; 9]);

    /// The cells in which it has this digit.
    #[inline]
    pub fn cells_of(&self, digit: Digit) -> Cells {
        self.0[digit_index(digit)]
    }

    /// The digits that it has in this cell.
    pub fn digits_in(&self, cell: Cell) -> Digits {
        Digit::all().filter(|&digit| self.cells_of(digit).contains(cell)).collect()
    }

    /// Whether it has this member.
    #[inline]
    pub fn contains(&self, candidate: Candidate) -> bool {
        self.cells_of(candidate.digit).contains(candidate.cell)
    }

    /// Whether it has no members.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.cells().is_empty()
    }

    /// The cells of its members.
    #[inline]
    pub fn cells(&self) -> Cells {
        self.0.iter().fold(Cells::EMPTY, |all, &cells| all | cells)
    }

    /// Its members, by digit and then by cell.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> {
        Digit::all().flat_map(|digit| {
            self.cells_of(digit).iter().map(move |cell| Candidate { cell, digit })
        })
    }

    #[inline]
    pub(crate) fn insert(&mut self, digit: Digit, cells: Cells) {
        self.0[digit_index(digit)] |= cells;
    }

    #[inline]
    pub(crate) fn remove(&mut self, digit: Digit, cells: Cells) {
        self.0[digit_index(digit)] -= cells;
    }
}

impl FromIterator<Candidate> for Candidates {
    fn from_iter<I: IntoIterator<Item = Candidate>>(members: I) -> Candidates {
        let mut set = Candidates::EMPTY;
        members.into_iter().for_each(|member| set.insert(member.digit, Cells::of(member.cell)));
        set
    }
}

/// Nine candidates of which exactly one is true: the digits of a cell, or the places of a digit in
/// a unit. It prints as `r1c2` or as `5 in row 1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Group(u16);

impl Group {
    /// The 81 cells come first, and then nine digits for each unit.
    pub(crate) const COUNT: usize = 81 + 27 * 9;

    /// The digits of a cell.
    #[inline]
    pub const fn of_cell(cell: Cell) -> Group {
        Group::at(cell.index())
    }

    /// The places of a digit in a unit.
    #[inline]
    pub const fn of_unit(unit: Unit, digit: Digit) -> Group {
        Group::at(81 + unit.index() * 9 + digit_index(digit))
    }

    /// Its cell, if it is the digits of one.
    #[inline]
    pub const fn cell(self) -> Option<Cell> {
        Cell::new(self.index())
    }

    /// Its unit, if it is the places of a digit in one.
    #[inline]
    pub const fn unit(self) -> Option<Unit> {
        if self.index() < 81 { None } else { Some(Unit::at(self.index() / 9 - 9)) }
    }

    /// Its nine candidates, whether or not they are still possible.
    pub fn candidates(self) -> [Candidate; 9] {
        MEMBERS[self.index()]
    }

    pub(crate) fn all() -> impl Iterator<Item = Group> {
        (0..Group::COUNT).map(Group::at)
    }

    pub(crate) const fn at(index: usize) -> Group {
        Group(index as u16)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub(crate) fn member(self, place: usize) -> Candidate {
        MEMBERS[self.index()][place]
    }
}

static MEMBERS: [[Candidate; 9]; Group::COUNT] =
    lookup!([[Candidate::at(0); 9]; Group::COUNT], |group| {
        lookup!([Candidate::at(0); 9], |place| match Group::at(group).unit() {
            None => Candidate::at(group * 9 + place),
            Some(unit) => Candidate::at(unit.cell(place).index() * 9 + group % 9),
        })
    });

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Candidate { cell, digit } = self.member(0);
        match self.unit() {
            None => write!(f, "{cell}"),
            Some(unit) => write!(f, "{digit} in {unit}"),
        }
    }
}
