//! Singles: a unit with one blank, or a group with one candidate.

use std::ops::Range;

use crate::board::{Candidate, Group, Places, Position, Unit};
use crate::scale::Technique;
use crate::step::{Reason, Step};

const CELL_GROUPS: Range<usize> = 0..81;
const BOX_GROUPS: Range<usize> = 81..162;
const LINE_GROUPS: Range<usize> = 162..Group::COUNT;

pub(crate) fn last_cell(position: &Position) -> Option<Step> {
    let (index, place) = first_single(position.blanks_by_unit())?;
    let unit = Unit::at(index);
    let cell = unit.cell(place);
    let digit = position.digits_in(cell).only()?;
    Some(Step::placing(Technique::LastCell, Reason::LastCell(unit), Candidate { cell, digit }))
}

pub(crate) fn hidden_in_box(position: &Position) -> Option<Step> {
    single_among(position, BOX_GROUPS, Technique::HiddenSingleInBox)
}

pub(crate) fn hidden_in_line(position: &Position) -> Option<Step> {
    single_among(position, LINE_GROUPS, Technique::HiddenSingleInLine)
}

pub(crate) fn naked(position: &Position) -> Option<Step> {
    single_among(position, CELL_GROUPS, Technique::NakedSingle)
}

#[inline]
fn single_among(position: &Position, groups: Range<usize>, technique: Technique) -> Option<Step> {
    let (offset, place) = first_single(&position.by_group()[groups.clone()])?;
    let group = Group::at(groups.start + offset);
    Some(Step::placing(technique, Reason::Single(group), group.member(place)))
}

/// The index of the first set that has exactly one member, and that member.
#[inline(always)]
fn first_single(sets: &[Places]) -> Option<(usize, usize)> {
    const RUN: usize = 16;
    // With no early exit inside a run, its test becomes vector code.
    let has_none =
        |run: &&[Places; RUN]| run.iter().fold(0, |any, &set| any | single_flag(set)) == 0;
    let skipped = RUN * sets.as_chunks().0.iter().take_while(has_none).count();
    let index = skipped + sets[skipped..].iter().position(|set| set.only().is_some())?;
    Some((index, sets[index].first()?))
}

/// Not zero if a set has exactly one member. The usual test would become a count of bits, for
/// which a portable build has no vector instruction.
#[inline(always)]
fn single_flag(set: Places) -> u16 {
    // Adding nine ones takes 1 from the nine bits, and carries into the tenth unless they are zero.
    let less_one = |bits: u16| bits.wrapping_add(0x1ff);
    let without_first = set.0 & less_one(set.0);
    less_one(set.0) & !less_one(without_first) & 0x200
}
