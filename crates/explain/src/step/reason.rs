//! What justifies a step.

use ninefold_core::{Cell, Digit};

use super::chain::Chain;
use crate::board::{Candidate, Cells, Digits, Group, Unit, Units};

/// The pattern or the chains behind a [`Step`](crate::Step).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The placed cell is the last blank of this unit.
    LastCell(Unit),
    /// The placed candidate is the last of this group.
    Single(Group),
    /// In `source`, the digit can go only in `cells`, which are also in `target`. So it goes
    /// nowhere else in `target`.
    Intersection {
        /// The digit.
        digit: Digit,
        /// The unit in which it is confined.
        source: Unit,
        /// The unit that it leaves.
        target: Unit,
        /// Its places in both.
        cells: Cells,
        /// For a direct step, the unit in which that leaves it one place.
        single_in: Option<Unit>,
    },
    /// The cells can hold only the digits, so no other cell of the unit can.
    NakedSubset(Subset),
    /// The digits can go only in the cells, so no other digit can.
    HiddenSubset(Subset),
    /// In the `bases`, the digit can go only in as many `covers`. So it goes nowhere else in them.
    Fish {
        /// The digit.
        digit: Digit,
        /// Rows or columns.
        bases: Units,
        /// Lines that cross them.
        covers: Units,
        /// The digit's places in the bases.
        cells: Cells,
    },
    /// Whichever other digit the pivot holds, one of the pincers is `digit`.
    Wing {
        /// A cell that sees both pincers.
        pivot: Cell,
        /// The pivot's candidates.
        pivot_digits: Digits,
        /// Two cells with two candidates each.
        pincers: Cells,
        /// The candidate that they share.
        digit: Digit,
    },
    /// Without its extras, the pattern could be filled in two ways or none. The puzzle has one
    /// solution, so an extra is true.
    Deadly {
        /// The cells of the pattern. In a grave, they are all the blank cells.
        cells: Cells,
        /// The candidates that they have besides the extras.
        digits: Digits,
        /// The candidates that keep the pattern from being deadly.
        extras: Vec<Candidate>,
        /// What follows from one of them being true.
        escape: Escape,
    },
    /// With the removed candidate, every way to fill the `partners` repeats a digit in a unit, or
    /// takes all the candidates of an excluder.
    Exclusion {
        /// One cell or two.
        partners: Cells,
        /// Cells that see the partners and the removed candidate.
        excluders: Cells,
    },
    /// If one candidate is false then another is true, so whatever conflicts with both is false.
    Chain(Chain),
    /// A chain that comes back to its assumption, so that each of its links has a true end.
    Cycle(Chain),
    /// The assumption makes a candidate both false and true, which is the chain's conclusion.
    Contradiction(Chain),
    /// Each candidate of the group starts a chain, and all have the same conclusion.
    Cases {
        /// The cell, or the digit in a unit.
        group: Group,
        /// A chain for each of its candidates.
        chains: Vec<Chain>,
    },
    /// There is none on the scale: the digit comes from the solution.
    Trial,
}

/// Some cells of a unit, and the digits that are locked in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Subset {
    /// The unit.
    pub unit: Unit,
    /// The cells.
    pub cells: Cells,
    /// The digits.
    pub digits: Digits,
}

/// How the extras of a [deadly pattern](Reason::Deadly) are put to use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Escape {
    /// Type 1: they are all in one cell, which loses its other candidates.
    OneCell,
    /// Type 2: they are all one digit, which leaves the cells that see them all.
    OneDigit,
    /// Type 3: they count as one cell, which makes a naked subset with these cells.
    NakedSubset(Subset),
    /// Type 3: their two cells have room for only one of these digits, which makes a hidden subset
    /// with these cells.
    HiddenSubset(Subset),
    /// Type 4: one of their two cells holds this digit, so the other holds an extra.
    LockedDigit {
        /// A unit in which the digit has no other place.
        unit: Unit,
        /// The digit.
        digit: Digit,
    },
}

impl Escape {
    pub(super) fn subset(&self) -> Option<&Subset> {
        match self {
            Escape::NakedSubset(subset) | Escape::HiddenSubset(subset) => Some(subset),
            _ => None,
        }
    }
}
