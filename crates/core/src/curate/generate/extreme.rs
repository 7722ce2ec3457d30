//! What makes a puzzle extreme.

use crate::curate::rate;
use crate::solve::Solver;
use crate::support::Random;
use crate::symmetry::Shuffle;

/// The score that it must reach, both as it stands and on average over some shuffles. One score
/// alone would reward a labelling that merely happens to be unlucky for the reference search.
const SCORE: u64 = 48;
const SHUFFLES: u64 = 8;

/// The shortfall of a puzzle that needs no guess.
pub(super) const MAX_SHORTFALL: u64 = SCORE * SHUFFLES;

/// How far a puzzle's scores fall short of extreme. One that is plainly worse than `to_beat` gets
/// [`MAX_SHORTFALL`], which spares most of the shuffles.
pub(super) fn shortfall<P: Shuffle>(solver: &mut dyn Solver<P>, puzzle: &P, to_beat: u64) -> u64 {
    let total_to_beat = MAX_SHORTFALL.saturating_sub(to_beat);
    let mut random = Random::new(0, 0);
    let mut total = 0;
    for shuffles in 1..=SHUFFLES {
        total += rate::score(solver, &puzzle.shuffled(&mut random));
        // Its mean so far is under two thirds of the mean to beat.
        if total == 0 || total * SHUFFLES * 3 < total_to_beat * shuffles * 2 {
            return MAX_SHORTFALL;
        }
    }
    let as_it_stands = SCORE.saturating_sub(rate::score(solver, puzzle));
    (MAX_SHORTFALL.saturating_sub(total) + as_it_stands).min(MAX_SHORTFALL)
}
