//! Pairs, triples and quads: as many cells of a unit as digits, locked to one another.
//!
//! A naked subset is a hidden one of the unit's other blanks. So each is looked for only in units
//! with so many blanks that it is the easier of the two.

use super::cover::{Cover, has_victim};
use crate::board::{Digits, Group, Places, Position, Unit, Units};
use crate::scale::Technique;
use crate::step::{Reason, Step, Subset};

pub(crate) fn naked(position: &Position, units: Units, size: usize) -> Option<Step> {
    let technique = [Technique::NakedPair, Technique::NakedTriple, Technique::NakedQuad][size - 2];
    with_blanks(position, units, 2 * size).find_map(|unit| {
        let sets = position.digits_by_place(unit);
        let (places, digits) =
            Cover::exact(&sets, size).find(&|places, digits| has_victim(&sets, places, digits))?;
        let subset = Subset { unit, cells: unit.cells_at(places), digits: digits.digits() };
        let removals = position.select(subset.digits, unit.cells() - subset.cells);
        Some(Step::removing(technique, Reason::NakedSubset(subset), removals))
    })
}

pub(crate) fn hidden(position: &Position, units: Units, size: usize) -> Option<Step> {
    let technique =
        [Technique::HiddenPair, Technique::HiddenTriple, Technique::HiddenQuad][size - 2];
    with_blanks(position, units, 2 * size + 1).find_map(|unit| {
        let sets = position.places_by_digit(unit);
        let (digits, places) =
            Cover::exact(sets, size).find(&|digits, places| has_victim(sets, digits, places))?;
        let subset = Subset { unit, cells: unit.cells_at(places), digits: digits.digits() };
        let removals = position.select(Digits::ALL - subset.digits, subset.cells);
        Some(Step::removing(technique, Reason::HiddenSubset(subset), removals))
    })
}

/// A hidden subset that leaves another digit one place in the same unit.
pub(crate) fn direct_hidden(position: &Position, units: Units, size: usize) -> Option<Step> {
    let technique = [Technique::DirectHiddenPair, Technique::DirectHiddenTriple][size - 2];
    with_blanks(position, units, size + 1).find_map(|unit| {
        let single_outside = |places: Places| {
            Digits::ALL.iter().find_map(|digit| {
                let place = (position.places(unit, digit) - places).only()?;
                Some(Group::of_unit(unit, digit).member(place))
            })
        };
        let (digits, places) = Cover::exact(position.places_by_digit(unit), size)
            .find(&|_, places| single_outside(places).is_some())?;
        let subset = Subset { unit, cells: unit.cells_at(places), digits: digits.digits() };
        Some(Step::placing(technique, Reason::HiddenSubset(subset), single_outside(places)?))
    })
}

fn with_blanks(position: &Position, units: Units, fewest: usize) -> impl Iterator<Item = Unit> {
    units.iter().filter(move |unit| position.blanks_by_unit()[unit.index()].count() >= fewest)
}
