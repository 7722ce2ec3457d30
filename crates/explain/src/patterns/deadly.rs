//! What unique loops and graves share: the uses of knowing that one of a few extras is true.
//!
//! Both need every candidate of the pattern to be still there. So the second solution that they
//! rule out would fit the puzzle's own pencil marks, and change no given and no player's entry.

use super::cover::{Cover, union_of};
use crate::board::{Candidates, Cells, Digits, Places, Position, Unit, Units, common_peers};
use crate::scale::{Rating, Technique};
use crate::step::{Escape, Reason, Step, Subset};

/// Cells that would have two solutions or none, but for their extra candidates.
pub(super) struct Deadly<'a> {
    position: &'a Position,
    cells: Cells,
    digits: Digits,
    extras: Candidates,
    extra_cells: Cells,
    extra_digits: Digits,
}

/// A use of the extras, and what it removes.
pub(super) type Use = (Escape, Candidates);

impl<'a> Deadly<'a> {
    pub(super) fn new(
        position: &'a Position,
        cells: Cells,
        digits: Digits,
        extras: Candidates,
    ) -> Self {
        let extra_digits = Digits::ALL.iter().filter(|&digit| !extras.cells_of(digit).is_empty());
        let (extra_cells, extra_digits) = (extras.cells(), extra_digits.collect());
        Deadly { position, cells, digits, extras, extra_cells, extra_digits }
    }

    pub(super) fn step(
        &self,
        technique: Technique,
        rating: Rating,
        (escape, removals): Use,
    ) -> Step {
        let extras = self.extras.iter().collect();
        let reason = Reason::Deadly { cells: self.cells, digits: self.digits, extras, escape };
        Step::removing(technique, reason, removals).rated(rating)
    }

    /// Type 1.
    pub(super) fn one_cell(&self) -> Option<Use> {
        self.extra_cells.only()?;
        if_any(
            Escape::OneCell,
            self.position.select(Digits::ALL - self.extra_digits, self.extra_cells),
        )
    }

    /// Type 2.
    pub(super) fn one_digit(&self) -> Option<Use> {
        self.extra_digits.only()?;
        if_any(
            Escape::OneDigit,
            self.position.select(self.extra_digits, common_peers(self.extra_cells)),
        )
    }

    /// Type 3, with a naked subset of `size` digits.
    pub(super) fn naked_subset(&self, size: usize) -> Option<Use> {
        self.shared_units().find_map(|unit| {
            let sets = self.position.digits_by_place(unit);
            let among = Places::ALL - unit.places_of(self.extra_cells);
            let start = self.extra_digits.places();
            let cover = Cover { sets: &sets, among, count: size - 1, width: size, start };
            let (places, digits) = cover
                .find(&|places, digits| !(union_of(&sets, among - places) & digits).is_empty())?;
            let subset = Subset { unit, cells: unit.cells_at(places), digits: digits.digits() };
            let removals = self.position.select(subset.digits, unit.cells_at(among - places));
            Some((Escape::NakedSubset(subset), removals))
        })
    }

    /// Type 3, with a hidden subset of `size` digits: a loop's two, and others that are no extras.
    pub(super) fn hidden_subset(&self, size: usize) -> Option<Use> {
        self.shared_units().find_map(|unit| {
            let sets = self.position.places_by_digit(unit);
            let own = self.digits.places();
            let extra_places = unit.places_of(self.extra_cells);
            let among = Places::ALL - own - self.extra_digits.places();
            // The two cells with extras count as one.
            let cover =
                Cover { sets, among, count: size - 2, width: size + 1, start: union_of(sets, own) };
            let (others, places) = cover.find(&|others, places| {
                let intruders = union_of(sets, Places::ALL - own - others);
                places.count() == size + 1 && !((places - extra_places) & intruders).is_empty()
            })?;
            let (cells, digits) = (unit.cells_at(places - extra_places), (own | others).digits());
            let removals = self.position.select(Digits::ALL - digits, cells);
            Some((Escape::HiddenSubset(Subset { unit, cells, digits }), removals))
        })
    }

    /// Type 4.
    pub(super) fn locked_digit(&self) -> Option<Use> {
        for unit in self.shared_units().filter(|_| self.extra_cells.len() == 2) {
            for digit in (self.digits - self.extra_digits).iter() {
                if self.position.cells_of(digit) & unit.cells() == self.extra_cells {
                    let others =
                        self.position.select(Digits::ALL - Digits::of(digit), self.extra_cells);
                    let removals = others.iter().filter(|&other| !self.extras.contains(other));
                    return if_any(Escape::LockedDigit { unit, digit }, removals.collect());
                }
            }
        }
        None
    }

    /// The units that have all the extras.
    fn shared_units(&self) -> impl Iterator<Item = Unit> {
        Units::shared_by(self.extra_cells).iter()
    }
}

fn if_any(escape: Escape, removals: Candidates) -> Option<Use> {
    (!removals.is_empty()).then_some((escape, removals))
}
