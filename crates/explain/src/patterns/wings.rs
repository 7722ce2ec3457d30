//! XY-wings and XYZ-wings.
//!
//! ```text
//! pivot  xy(z) ---- xz  pincer
//!          |
//! pincer  yz        z leaves the cells that see every z of the wing
//! ```

use crate::board::{Cells, Digits, Position, common_peers, peers};
use crate::scale::Technique;
use crate::step::{Reason, Step};

pub(crate) fn xy(position: &Position) -> Option<Step> {
    let (with_two, _) = position.cells_with_two_and_three();
    find(position, Technique::XyWing, with_two, with_two, |one, other| one ^ other)
}

pub(crate) fn xyz(position: &Position) -> Option<Step> {
    let (with_two, with_three) = position.cells_with_two_and_three();
    find(position, Technique::XyzWing, with_three, with_two, |one, other| one | other)
}

/// `pivot_for` gives the digits that a pivot must have, from those of its pincers.
#[inline]
fn find(
    position: &Position,
    technique: Technique,
    pivots: Cells,
    with_two: Cells,
    pivot_for: impl Fn(Digits, Digits) -> Digits,
) -> Option<Step> {
    for pivot in pivots.iter() {
        let pivot_digits = position.digits_in(pivot);
        let with_pivot_digit =
            pivot_digits.iter().fold(Cells::EMPTY, |cells, digit| cells | position.cells_of(digit));
        let mut possible_pincers = (peers(pivot) & with_two & with_pivot_digit).iter();
        while let Some(one) = possible_pincers.next() {
            for other in possible_pincers.clone() {
                let (ones, others) = (position.digits_in(one), position.digits_in(other));
                if pivot_for(ones, others) != pivot_digits {
                    continue;
                }
                let Some(digit) = (ones & others).only() else { continue };
                let pincers = Cells::of(one) | Cells::of(other);
                let holders = (pincers | Cells::of(pivot)) & position.cells_of(digit);
                let removals = position.select(Digits::of(digit), common_peers(holders));
                if !removals.is_empty() {
                    let reason = Reason::Wing { pivot, pivot_digits, pincers, digit };
                    return Some(Step::removing(technique, reason, removals));
                }
            }
        }
    }
    None
}
