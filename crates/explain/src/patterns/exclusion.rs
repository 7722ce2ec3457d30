//! Aligned pair and triple exclusion.
//!
//! A candidate is false if no way to fill one or two **partner** cells goes with it. A way fails if
//! it repeats a digit in a unit, or takes all the digits of an **excluder**: a cell that sees the
//! candidate and the partners.
//!
//! ```text
//! candidate  partner  excluders
//!     5       2 5 7    25   57      5 and 2 empty the first, 5 and 7 the second, and 5 repeats
//! ```

use ninefold_core::{Cell, Digit};

use crate::board::{Candidate, Cells, Digits, Position, common_peers, digit_index, peers};
use crate::scale::Technique;
use crate::step::{Fact, Reason, Step};

pub(crate) fn aligned_pair(position: &Position) -> Option<Step> {
    let (with_two, _) = position.cells_with_two_and_three();
    position.false_candidates(Digits::ALL).find_map(|victim| {
        let excluders = with_two & peers(victim.cell) & position.cells_of(victim.digit);
        if !excluders.has_several() {
            return None;
        }
        let partner = unfillable(position, &[victim], excluders).first()?;
        Some(step(position, Technique::AlignedPairExclusion, victim, Cells::of(partner), excluders))
    })
}

pub(crate) fn aligned_triple(position: &Position) -> Option<Step> {
    let (with_two, with_three) = position.cells_with_two_and_three();
    let small = with_two | with_three;
    position.false_candidates(Digits::ALL).find_map(|victim| {
        first_partners(position, victim, small).iter().find_map(|first| {
            let excluders = small & peers(victim.cell) & peers(first);
            if !excluders.has_several() {
                return None;
            }
            let second = second_partner(position, victim, first, excluders)?;
            let partners = Cells::of(first) | Cells::of(second);
            Some(step(position, Technique::AlignedTripleExclusion, victim, partners, excluders))
        })
    })
}

/// The cells of which one must be a partner.
///
/// Filling the partners from the solution must fail too. So a cell that sees the victim and truly
/// holds its digit is a partner, or else an excluder whose other digits the partners truly hold.
fn first_partners(position: &Position, victim: Candidate, small: Cells) -> Cells {
    let truly = |digit| position.true_cells_of(digit) & position.blanks();
    let holders = truly(victim.digit) & peers(victim.cell);
    let mut partners = holders;
    for excluder in (holders & small).iter() {
        if let Some(other) = (position.digits_in(excluder) - Digits::of(victim.digit)).first() {
            partners |= truly(other) & peers(excluder);
        }
    }
    partners - Cells::of(victim.cell)
}

/// A cell that cannot be filled beside the victim, whichever digit the first partner holds.
fn second_partner(
    position: &Position,
    victim: Candidate,
    first: Cell,
    excluders: Cells,
) -> Option<Cell> {
    let mut seconds = Cells::ALL;
    for digit in position.digits_in(first).iter() {
        if digit != victim.digit || !peers(first).contains(victim.cell) {
            seconds &= unfillable(position, &[victim, Candidate { cell: first, digit }], excluders);
            seconds.first()?;
        }
    }
    // The scale asks for two excluders that see all three cells.
    seconds.iter().find(|&second| (excluders & peers(second)).has_several())
}

/// The other cells in which every digit would repeat one of `assumed`, or empty an excluder that
/// the cell sees. The excluders all see the assumed cells.
#[inline]
fn unfillable(position: &Position, assumed: &[Candidate], excluders: Cells) -> Cells {
    let mut barred_by_digit = [Cells::EMPTY; 9];
    let (mut barred_wholly, mut taken) = (Cells::EMPTY, Digits::EMPTY);
    let mut others = position.blanks();
    for &Candidate { cell, digit } in assumed {
        barred_by_digit[digit_index(digit)] |= peers(cell);
        taken |= Digits::of(digit);
        others -= Cells::of(cell);
    }
    for excluder in excluders.iter() {
        let left = position.digits_in(excluder) - taken;
        if let Some(last) = left.only() {
            barred_by_digit[digit_index(last)] |= peers(excluder);
        } else if left.is_empty() {
            barred_wholly |= peers(excluder);
        }
    }
    let fillable = Digit::all()
        .zip(barred_by_digit)
        .fold(Cells::EMPTY, |cells, (digit, barred)| cells | (position.cells_of(digit) - barred));
    others - (fillable - barred_wholly)
}

fn step(
    position: &Position,
    technique: Technique,
    victim: Candidate,
    partners: Cells,
    excluders: Cells,
) -> Step {
    let in_play =
        partners.iter().fold(Digits::of(victim.digit), |all, cell| all | position.digits_in(cell));
    let can_be_emptied = |&excluder: &Cell| (position.digits_in(excluder) - in_play).is_empty();
    let excluders = (excluders & common_peers(partners)).iter().filter(can_be_emptied).collect();
    Step::proving(technique, Reason::Exclusion { partners, excluders }, !Fact::holds(victim))
}
