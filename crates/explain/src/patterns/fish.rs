//! X-wings, swordfish and jellyfish: a digit locked in as many rows as columns.

use std::array;

use super::cover::{Cover, has_victim};
use crate::board::{Digits, Position, Unit, UnitKind, Units};
use crate::scale::Technique;
use crate::step::{Reason, Step};

const DIRECTIONS: [(UnitKind, UnitKind); 2] =
    [(UnitKind::Row, UnitKind::Column), (UnitKind::Column, UnitKind::Row)];

pub(crate) fn find(position: &Position, digits: Digits, size: usize) -> Option<Step> {
    let technique = [Technique::XWing, Technique::Swordfish, Technique::Jellyfish][size - 2];
    for digit in digits.iter() {
        for (base_kind, cover_kind) in DIRECTIONS {
            let sets =
                array::from_fn(|line| position.places(Unit::of_kind(base_kind, line), digit));
            // With fewer lines, the others would make a smaller fish in the other direction.
            if sets.iter().filter(|places| !places.is_empty()).count() < 2 * size {
                break;
            }
            let Some((bases, covers)) =
                Cover::exact(&sets, size).find(&|bases, covers| has_victim(&sets, bases, covers))
            else {
                continue;
            };
            let (bases, covers) =
                (Units::of_kind(base_kind, bases), Units::of_kind(cover_kind, covers));
            let cells = position.cells_of(digit) & bases.cells();
            let removals = position.select(Digits::of(digit), covers.cells() - cells);
            let reason = Reason::Fish { digit, bases, covers, cells };
            return Some(Step::removing(technique, reason, removals));
        }
    }
    None
}
