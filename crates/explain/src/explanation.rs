//! All that there is to tell a person about one puzzle.

use std::fmt;

use ninefold_core::Grid;

use crate::board::Candidates;
use crate::proper::ProperPuzzle;
use crate::rater::Rated;
use crate::review::{Fault, Review};
use crate::step::Step;

/// A player's faults, if any, and the steps from there on. It prints as a line for each.
///
/// ```
/// use ninefold_core::Grid;
/// use ninefold_explain::{Explanation, ProperPuzzle};
///
/// let puzzle: Grid =
///     "..7.5..6....8...........2.1....6..92...1....41...39.5.7134....58........6.57.....".parse()?;
/// let hint = Explanation::new(&ProperPuzzle::new(&puzzle).unwrap(), None, 1);
/// assert_eq!((hint.steps.len(), hint.rated), (1, None));
/// # Ok::<(), ninefold_core::GridError>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Explanation {
    /// The player's wrong entries, which the steps leave out.
    pub faults: Vec<Fault>,
    /// The digits before the first step.
    pub grid: Grid,
    /// The candidates before the first step.
    pub candidates: Candidates,
    /// In order.
    pub steps: Vec<Step>,
    /// The puzzle's rating, if the steps go all the way from its givens to its solution.
    pub rated: Option<Rated>,
}

impl Explanation {
    /// At most `most_steps` steps, from the puzzle and those of a player's `entries` that are right.
    pub fn new(puzzle: &ProperPuzzle, entries: Option<&Grid>, most_steps: usize) -> Explanation {
        let Review { faults, mut path } = Review::new(puzzle, entries.unwrap_or(&Grid::EMPTY));
        let (grid, candidates) = (*path.grid(), *path.candidates());
        let steps: Vec<Step> = path.by_ref().take(most_steps).collect();
        let mut rated = Rated::default();
        steps.iter().for_each(|step| rated.include(step));
        let is_whole = grid == puzzle.givens() && path.grid() == puzzle.solution();
        Explanation { faults, grid, candidates, steps, rated: is_whole.then_some(rated) }
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.faults.iter().try_for_each(|fault| writeln!(f, "Mistake: {fault}"))?;
        for (number, step) in (1..).zip(&self.steps) {
            writeln!(f, "{number}. {step}")?;
        }
        match self.rated.and_then(|rated| Some((rated, rated.technique?))) {
            Some((rated, _)) if rated.is_beyond_scale() => {
                writeln!(f, "Rated {rated}: it is beyond the scale, so some steps are trials")
            }
            Some((rated, technique)) => writeln!(f, "Rated {rated}, for {technique}"),
            None if self.grid.clues() == 81 => writeln!(f, "Nothing is left to fill in"),
            None => Ok(()),
        }
    }
}
