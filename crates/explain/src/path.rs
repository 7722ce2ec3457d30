//! The way from a puzzle to its solution.

use std::iter::FusedIterator;

use ninefold_core::Grid;

use crate::board::Candidates;
use crate::chains::Workspace;
use crate::ladder::Climb;
use crate::proper::ProperPuzzle;
use crate::scale::Rating;
use crate::step::Step;

/// The steps that solve a puzzle, each found only when it is asked for. So the first is a hint.
///
/// It always ends at the solution. Where no technique applies, it takes a step by
/// [trial](Step::is_trial).
///
/// ```
/// use ninefold_core::Grid;
/// use ninefold_explain::{Path, ProperPuzzle};
///
/// let puzzle: Grid =
///     "..7.5..6....8...........2.1....6..92...1....41...39.5.7134....58........6.57.....".parse()?;
/// let puzzle = ProperPuzzle::new(&puzzle).unwrap();
/// let mut path = Path::new(&puzzle);
/// while let (before, Some(step)) = (*path.candidates(), path.next()) {
///     assert!(step.removals.iter().chain(step.placement).all(|it| before.contains(it)));
/// }
/// assert_eq!(path.grid(), puzzle.solution());
/// # Ok::<(), ninefold_core::GridError>(())
/// ```
pub struct Path {
    climb: Climb,
    workspace: Workspace,
}

impl Path {
    /// The path from the puzzle's givens.
    pub fn new(puzzle: &ProperPuzzle) -> Path {
        Path { climb: Climb::new(puzzle.position()), workspace: Workspace::default() }
    }

    /// The digits that are given or placed before the next step.
    pub fn grid(&self) -> &Grid {
        self.climb.position().placed()
    }

    /// The candidates of the blank cells before the next step.
    pub fn candidates(&self) -> &Candidates {
        self.climb.position().candidates()
    }
}

impl Iterator for Path {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        if self.climb.is_finished() {
            None
        } else {
            self.climb.step(Rating::MAX, &mut self.workspace)
        }
    }
}

impl FusedIterator for Path {}
