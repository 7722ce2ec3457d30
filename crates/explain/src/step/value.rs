//! A step, and what to draw for it.

use std::slice;

use super::chain::{Chain, Fact};
use super::reason::{Escape, Reason};
use crate::board::{Candidate, Candidates, Cells, Digits, Units};
use crate::scale::{Rating, Technique};

/// One deduction. It either places a digit or removes candidates, and prints as a sentence.
///
/// ```
/// use ninefold_core::Grid;
/// use ninefold_explain::{Path, ProperPuzzle, Technique};
///
/// let puzzle: Grid =
///     "..7.5..6....8...........2.1....6..92...1....41...39.5.7134....58........6.57.....".parse()?;
/// let step = Path::new(&ProperPuzzle::new(&puzzle).unwrap()).next().unwrap();
/// assert_eq!(step.technique, Technique::HiddenSingleInBox);
/// assert!(step.units().cells().contains(step.placement.unwrap().cell));
/// # Ok::<(), ninefold_core::GridError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// How it was found.
    pub technique: Technique,
    /// How hard it is.
    pub rating: Rating,
    /// Why it holds.
    pub reason: Reason,
    /// The digit that it places. The candidates that go with that are not among the removals.
    pub placement: Option<Candidate>,
    /// The candidates that it removes.
    pub removals: Candidates,
}

impl Step {
    #[inline]
    pub(crate) fn placing(technique: Technique, reason: Reason, placement: Candidate) -> Step {
        Step { placement: Some(placement), ..Step::removing(technique, reason, Candidates::EMPTY) }
    }

    #[inline]
    pub(crate) fn removing(technique: Technique, reason: Reason, removals: Candidates) -> Step {
        Step { technique, rating: technique.base_rating(), reason, placement: None, removals }
    }

    pub(crate) fn proving(technique: Technique, reason: Reason, fact: Fact) -> Step {
        match fact.is_true {
            true => Step::placing(technique, reason, fact.candidate),
            false => Step::removing(technique, reason, Candidates::from_iter([fact.candidate])),
        }
    }

    pub(crate) fn rated(self, rating: Rating) -> Step {
        Step { rating, ..self }
    }

    /// Whether the digit was taken from the solution, for want of a technique on the scale.
    pub fn is_trial(&self) -> bool {
        self.technique == Technique::Trial
    }

    /// The cells of the pattern, or those that the chains pass through.
    pub fn cells(&self) -> Cells {
        match &self.reason {
            Reason::Intersection { cells, .. } | Reason::Fish { cells, .. } => *cells,
            Reason::NakedSubset(subset) | Reason::HiddenSubset(subset) => subset.cells,
            Reason::Wing { pivot, pincers, .. } => Cells::of(*pivot) | *pincers,
            Reason::Deadly { cells, escape, .. } => {
                *cells | escape.subset().map_or(Cells::EMPTY, |subset| subset.cells)
            }
            Reason::Exclusion { partners, excluders } => {
                *partners | *excluders | self.removals.cells()
            }
            _ => self.named_candidates().map(|candidate| candidate.cell).collect(),
        }
    }

    /// The digits that matter in those cells.
    pub fn digits(&self) -> Digits {
        match &self.reason {
            Reason::Intersection { digit, .. } | Reason::Fish { digit, .. } => Digits::of(*digit),
            Reason::NakedSubset(subset) | Reason::HiddenSubset(subset) => subset.digits,
            Reason::Wing { pivot_digits, digit, .. } => *pivot_digits | Digits::of(*digit),
            Reason::Deadly { digits, escape, .. } => {
                *digits | escape.subset().map_or(Digits::EMPTY, |subset| subset.digits)
            }
            Reason::Exclusion { .. } => Digits::ALL,
            _ => self.named_candidates().map(|candidate| candidate.digit).collect(),
        }
    }

    /// The units that the reason rests on. Those of a chain's links are in the links.
    pub fn units(&self) -> Units {
        match &self.reason {
            Reason::LastCell(unit)
            | Reason::Deadly { escape: Escape::LockedDigit { unit, .. }, .. } => Units::of(*unit),
            Reason::Single(group) | Reason::Cases { group, .. } => {
                group.unit().into_iter().collect()
            }
            Reason::Intersection { source, target, single_in, .. } => {
                [*source, *target].into_iter().chain(*single_in).collect()
            }
            Reason::NakedSubset(subset) | Reason::HiddenSubset(subset) => Units::of(subset.unit),
            Reason::Fish { bases, covers, .. } => *bases | *covers,
            Reason::Deadly { escape, .. } => {
                escape.subset().iter().map(|subset| subset.unit).collect()
            }
            _ => Units::EMPTY,
        }
    }

    /// Its chains, of which a pattern has none.
    pub fn chains(&self) -> &[Chain] {
        match &self.reason {
            Reason::Chain(chain) | Reason::Cycle(chain) | Reason::Contradiction(chain) => {
                slice::from_ref(chain)
            }
            Reason::Cases { chains, .. } => chains,
            _ => &[],
        }
    }

    fn named_candidates(&self) -> impl Iterator<Item = Candidate> {
        let facts = self.chains().iter().flat_map(Chain::facts);
        facts.map(|fact| fact.candidate).chain(self.placement)
    }
}
