//! Pointing and claiming: a digit confined to where a box and a line cross.

use ninefold_core::Digit;

use crate::board::{Candidate, Cells, Changes, Digits, Places, Position, Unit, UnitKind, Units};
use crate::scale::Technique;
use crate::step::{Reason, Step};

pub(crate) fn pointing(position: &Position, Changes { units, digits }: Changes) -> Option<Step> {
    find(position, units & Units::BOXES, digits, &|found| {
        Some(found.removal(position, Technique::Pointing))
    })
}

pub(crate) fn claiming(position: &Position, Changes { units, digits }: Changes) -> Option<Step> {
    find(position, units & Units::LINES, digits, &|found| {
        Some(found.removal(position, Technique::Claiming))
    })
}

pub(crate) fn direct_pointing(position: &Position, digits: Digits) -> Option<Step> {
    find(position, Units::BOXES, digits, &|found| found.single(position, Technique::DirectPointing))
}

pub(crate) fn direct_claiming(position: &Position, digits: Digits) -> Option<Step> {
    find(position, Units::LINES, digits, &|found| found.single(position, Technique::DirectClaiming))
}

/// In `source`, a digit can go only in `target`, where it has other places too.
struct Intersection {
    digit: Digit,
    source: Unit,
    target: Unit,
    victims: Cells,
}

#[inline]
fn find(
    position: &Position,
    sources: Units,
    digits: Digits,
    to_step: &dyn Fn(Intersection) -> Option<Step>,
) -> Option<Step> {
    for digit in digits.iter().filter(|&digit| !position.cells_of(digit).is_empty()) {
        for source in sources.iter() {
            let Some(target) = crossing(source, position.places(source, digit)) else { continue };
            let victims = (position.cells_of(digit) & target.cells()) - source.cells();
            if !victims.is_empty()
                && let Some(step) = to_step(Intersection { digit, source, target, victims })
            {
                return Some(step);
            }
        }
    }
    None
}

/// The other unit that has all these places of `unit`.
#[inline]
fn crossing(unit: Unit, places: Places) -> Option<Unit> {
    let first = places.first()?;
    let are_in_one_third = (places - Places(0b111 << (first / 3 * 3))).is_empty();
    let are_three_apart = (places - Places(0b1_001_001 << first)).is_empty();
    let kind = match unit.kind() {
        UnitKind::Box if are_in_one_third => UnitKind::Row,
        UnitKind::Box if are_three_apart => UnitKind::Column,
        UnitKind::Row | UnitKind::Column if are_in_one_third => UnitKind::Box,
        _ => return None,
    };
    Some(Unit::around(unit.cell(first), kind))
}

impl Intersection {
    fn removal(&self, position: &Position, technique: Technique) -> Step {
        let removals = position.select(Digits::of(self.digit), self.victims);
        Step::removing(technique, self.reason(position, None), removals)
    }

    /// The hidden single that this leaves in another unit of the source's kind.
    fn single(&self, position: &Position, technique: Technique) -> Option<Step> {
        let left = position.cells_of(self.digit) - self.victims;
        self.victims.iter().find_map(|victim| {
            let unit = Unit::around(victim, self.source.kind());
            let single = Candidate { cell: (left & unit.cells()).only()?, digit: self.digit };
            Some(Step::placing(technique, self.reason(position, Some(unit)), single))
        })
    }

    fn reason(&self, position: &Position, single_in: Option<Unit>) -> Reason {
        let Intersection { digit, source, target, .. } = *self;
        let cells = position.cells_of(digit) & source.cells();
        Reason::Intersection { digit, source, target, cells, single_in }
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::{Cell, Grid, Marks};

    use super::*;

    /// No path reaches this technique, so the test calls it on marks that are made for it.
    #[test]
    fn direct_claiming_needs_both_its_lines() {
        let solution: Grid =
            "123456789456789123789123456214365897365897214897214365531642978642978531978531642"
                .parse()
                .unwrap();
        let find_without = |cells: &[usize]| {
            let mut marks = Marks::ALL;
            for &index in cells {
                marks.set(Cell::new(index).unwrap(), Digit::new(1).unwrap(), false);
            }
            direct_claiming(&Position::new(&marks, &solution), Digits::ALL)
        };
        // Outside box 1, row 1 has no place for a 1, and row 2 has only r2c7.
        let missing = [3, 4, 5, 6, 7, 8, 12, 13, 14, 16, 17];
        assert_eq!(
            find_without(&missing).unwrap().to_string(),
            "Direct claiming: in row 1, 1 can go only in box 1, which leaves it one place in \
             row 2, so r2c7 is 1"
        );
        assert_eq!(find_without(&missing[1..]), None);
        assert_eq!(find_without(&missing[..10]), None);
    }
}
