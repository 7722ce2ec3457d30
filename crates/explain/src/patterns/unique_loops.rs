//! Unique rectangles and loops.
//!
//! A loop is some cells that all have the same two candidates, and that can be given two colours
//! so that each unit has one cell of each colour or none:
//!
//! ```text
//! 12  12  .  | .   .   .         A  B  .  | .  .  .
//! .   .   .  | .   .   .         .  .  .  | .  .  .
//! -----------+-----------        ---------+--------
//! 12  .   .  | 12  .   .         B  .  .  | A  .  .
//! .   12  .  | 125 .   .         .  A  .  | B  .  .
//! ```
//!
//! If they held only 1 and 2, swapping the two would give a second solution. So the 5 is true.

use ninefold_core::Cell;

use super::deadly::Deadly;
use crate::board::{Cells, Digits, Position, Units};
use crate::scale::Technique;
use crate::step::Step;

/// The easiest step that any loop gives.
pub(crate) fn find(position: &Position) -> Option<Step> {
    let (with_two, _) = position.cells_with_two_and_three();
    let (mut easiest, mut searched) = (None, Cells::EMPTY);
    for start in with_two.iter() {
        let digits = position.digits_in(start);
        let with_both =
            digits.iter().fold(Cells::ALL, |cells, digit| cells & position.cells_of(digit));
        let mut search =
            Search { position, digits, usable: with_both - searched, easiest: &mut easiest };
        search.add(PartLoop::default(), start, 0);
        searched |= Cells::of(start);
    }
    easiest
}

struct Search<'a> {
    position: &'a Position,
    digits: Digits,
    usable: Cells,
    easiest: &'a mut Option<Step>,
}

#[derive(Clone, Copy, Default)]
struct PartLoop {
    cells: Cells,
    /// For each colour, the units that have a cell of it.
    units: [Units; 2],
    extra_cells: usize,
    extra_digits: Digits,
}

impl Search<'_> {
    /// Adds a cell, and then tries every way to give a unit the colour that it lacks.
    fn add(&mut self, mut part: PartLoop, cell: Cell, colour: usize) {
        let extras = self.position.digits_in(cell) - self.digits;
        part.cells |= Cells::of(cell);
        part.units[colour] |= Units::around(cell);
        part.extra_cells += usize::from(!extras.is_empty());
        part.extra_digits |= extras;
        if part.extra_cells > 2 && part.extra_digits.has_several() {
            return; // No type has a use for such extras.
        }
        let Some(unit) = (part.units[0] ^ part.units[1]).first() else {
            return self.consider(part.cells);
        };
        let lacking = usize::from(part.units[0].contains(unit));
        for next in ((self.usable & unit.cells()) - part.cells).iter() {
            if (Units::around(next) & part.units[lacking]).is_empty() {
                self.add(part, next, lacking);
            }
        }
    }

    fn consider(&mut self, cells: Cells) {
        let (technique, for_length) = match cells.len() {
            4 => (Technique::UniqueRectangle, 0),
            6 => (Technique::UniqueLoop, 1),
            8 => (Technique::UniqueLoop, 2),
            _ => (Technique::UniqueLoop, 5),
        };
        let extras = self.position.select(Digits::ALL - self.digits, cells);
        let deadly = Deadly::new(self.position, cells, self.digits, extras);
        // The tenths that the type adds. Only type 3 adds any, by the size of its subset.
        for for_type in 0..=3 {
            let rating =
                Technique::UniqueRectangle.base_rating().plus_tenths(for_length + for_type);
            if self.easiest.as_ref().is_some_and(|step| step.rating <= rating) {
                return;
            }
            let found = match for_type {
                0 => (deadly.one_cell())
                    .or_else(|| deadly.one_digit())
                    .or_else(|| deadly.hidden_subset(2))
                    .or_else(|| deadly.locked_digit()),
                _ => {
                    deadly.naked_subset(for_type + 1).or_else(|| deadly.hidden_subset(for_type + 2))
                }
            };
            if let Some(found) = found {
                *self.easiest = Some(deadly.step(technique, rating, found));
            }
        }
    }
}
