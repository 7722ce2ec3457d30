//! A puzzle's rating, which is that of its hardest step.

use std::fmt;

use crate::chains::Workspace;
use crate::ladder::Climb;
use crate::proper::ProperPuzzle;
use crate::scale::{Rating, Technique};
use crate::step::Step;

/// How hard a puzzle is. It prints as `4.2`, or as `9.0+` if it is beyond the scale.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rated {
    /// The rating of its hardest step. Beyond the scale, this is a lower bound.
    pub rating: Rating,
    /// The technique of the first step with that rating, or [`Technique::Trial`] beyond the scale.
    /// A full grid has none.
    pub technique: Option<Technique>,
}

impl Rated {
    /// Whether the techniques on the scale cannot solve the puzzle.
    pub fn is_beyond_scale(self) -> bool {
        self.technique == Some(Technique::Trial)
    }

    /// Takes in the next step of a path. After a trial, the steps say nothing about the puzzle.
    #[inline]
    pub fn include(&mut self, step: &Step) {
        if !self.is_beyond_scale() && (step.rating > self.rating || step.is_trial()) {
            *self = Rated { rating: step.rating.max(self.rating), technique: Some(step.technique) };
        }
    }
}

impl fmt::Display for Rated {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}{}", self.rating, if self.is_beyond_scale() { "+" } else { "" }))
    }
}

/// Rates puzzles as their [`Path`](crate::Path)s would. Keep one for each thread: it holds its
/// working memory.
///
/// ```
/// use ninefold_core::{Generator, Recipe, SolveOptions, solver};
/// use ninefold_explain::{ProperPuzzle, Rater};
///
/// let (mut solver, mut rater) = (solver(), Rater::new());
/// let made = Generator::new(Recipe::MINIMAL, 1)?.puzzles(&mut solver, 0..100)?;
/// let puzzles: Vec<_> = made.iter().map(|made| made.puzzle).collect();
///
/// let outcomes = solver.solve_batch(&puzzles, SolveOptions::default());
/// for (puzzle, outcome) in puzzles.into_iter().zip(outcomes) {
///     match ProperPuzzle::from_outcome(puzzle, outcome) {
///         Ok(puzzle) => println!("{}", rater.rate(&puzzle)),
///         Err(outcome) => println!("{}", outcome.status()),
///     }
/// }
/// # Ok::<(), ninefold_core::GenerateError>(())
/// ```
#[derive(Default)]
pub struct Rater {
    workspace: Workspace,
}

impl Rater {
    /// A rater that has no memory yet.
    pub fn new() -> Rater {
        Rater::default()
    }

    /// The rating, and the hardest technique.
    pub fn rate(&mut self, puzzle: &ProperPuzzle) -> Rated {
        self.rate_up_to(puzzle, Rating::MAX).expect("trial always gives a step")
    }

    /// The same, or `None` as soon as the rating is known to be above `cap`.
    pub fn rate_up_to(&mut self, puzzle: &ProperPuzzle, cap: Rating) -> Option<Rated> {
        let (mut climb, mut rated) = (Climb::new(puzzle.position()), Rated::default());
        while !climb.is_finished() && !rated.is_beyond_scale() {
            rated.include(&climb.step(cap, &mut self.workspace)?);
            if rated.rating > cap {
                return None;
            }
            if rated.rating >= Technique::HiddenTriple.base_rating() {
                climb.skip_direct_steps();
            }
        }
        Some(rated)
    }
}
