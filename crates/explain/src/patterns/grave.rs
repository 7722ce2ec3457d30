//! The bivalue universal grave.
//!
//! Suppose that every group has two candidates or none. Given one solution, the candidates that it
//! does not use are then another. So of the extras that keep a position from that, one is true.

use super::deadly::Deadly;
use crate::board::{Candidates, Cells, Digits, Group, Position, common_peers};
use crate::scale::Technique;
use crate::step::Step;

pub(crate) fn find(position: &Position) -> Option<Step> {
    let crowded = position.blanks() - position.cells_with_two_and_three().0;
    // Every type needs a cell that sees all the extras.
    if common_peers(crowded).is_empty() {
        return None;
    }
    let extras = extras(position, crowded)?;
    let digits: Digits = position.candidates().iter().map(|candidate| candidate.digit).collect();
    let deadly = Deadly::new(position, position.blanks(), digits, extras);
    let technique = Technique::BivalueUniversalGrave;
    (0..=5).find_map(|for_type| {
        let found = match for_type {
            0 => deadly.one_cell(),
            1 => deadly.one_digit().or_else(|| deadly.locked_digit()),
            size => deadly.naked_subset(size),
        };
        Some(deadly.step(technique, technique.base_rating().plus_tenths(for_type), found?))
    })
}

/// The candidates without which the position is a grave, if there are such. An extra shows as the
/// only candidate of a `crowded` cell among more than two places of its digit in a unit.
fn extras(position: &Position, crowded: Cells) -> Option<Candidates> {
    let mut extras = Candidates::EMPTY;
    for group in Group::all().filter(|&group| position.size_of(group) > 2) {
        let Some(unit) = group.unit() else { continue };
        let digit = group.member(0).digit;
        let suspects = position.cells_of(digit) & unit.cells() & crowded;
        suspects.first()?;
        if !suspects.has_several() {
            extras.insert(digit, suspects);
        }
    }
    let left_in =
        |group| position.members(group).filter(|&member| !extras.contains(member)).count();
    Group::all().all(|group| position.size_of(group) == 0 || left_in(group) == 2).then_some(extras)
}
