//! Puzzles that are known to have one solution.

use ninefold_core::{Grid, Marks, Outcome, Puzzle, Solvable, SolveOptions, solver_for};

use crate::board::Position;

/// A [`Grid`] or pencil [`Marks`] with exactly one solution, which some techniques rely on.
///
/// In pencil marks, a cell with one mark counts as given.
///
/// ```
/// use ninefold_core::{Grid, Status};
/// use ninefold_explain::ProperPuzzle;
///
/// assert_eq!(ProperPuzzle::new(&Grid::EMPTY).unwrap_err().status(), Status::Multiple);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProperPuzzle {
    marks: Marks,
    solution: Grid,
}

impl ProperPuzzle {
    /// Solves a puzzle. One without exactly one solution gets its outcome as the error.
    pub fn new<P>(puzzle: &P) -> Result<ProperPuzzle, Outcome>
    where
        P: Solvable<Solution = Grid> + Into<Marks>,
    {
        ProperPuzzle::from_outcome(
            *puzzle,
            solver_for::<P>().solve(puzzle, SolveOptions::default()),
        )
    }

    /// The same for a puzzle that has been solved already, as is quicker for a batch. A claim that
    /// the solution is unique is taken on trust.
    ///
    /// # Panics
    /// If the solution is not one of this puzzle.
    pub fn from_outcome(
        puzzle: impl Into<Marks>,
        outcome: Outcome,
    ) -> Result<ProperPuzzle, Outcome> {
        let Outcome::Unique(solution) = outcome else { return Err(outcome) };
        let marks = puzzle.into();
        assert_eq!(marks.verify(&solution), Ok(()), "the outcome is of another puzzle");
        Ok(ProperPuzzle { marks, solution })
    }

    /// The cells that are given.
    pub fn givens(&self) -> Grid {
        self.marks.decided()
    }

    /// Its solution.
    pub fn solution(&self) -> &Grid {
        &self.solution
    }

    /// The same puzzle, with those of the entries that are right as givens.
    pub(crate) fn with_right_entries(mut self, entries: &Grid) -> ProperPuzzle {
        for (cell, digit) in entries.givens() {
            if self.solution.get(cell) == Some(digit) {
                self.marks.give(cell.index(), digit.get());
            }
        }
        self
    }

    pub(crate) fn position(&self) -> Position {
        Position::new(&self.marks, &self.solution)
    }
}
