//! Puzzles made to order.
//!
//! Each puzzle of a series has its own stretch of a [`Generator`]'s series, and is the first there
//! that fits. So it depends only on the seed, the order and its index.

use std::{fmt, ops::Range};

use ninefold_core::{
    Difficulty, GenerateError, Generator, Grid, Kind, Named, Outcome, Recipe, Solver, Symmetry,
};

use crate::proper::ProperPuzzle;
use crate::rater::{Rated, Rater};
use crate::scale::{Rating, RatingRange, Technique};

/// The length of a stretch. So many minimal puzzles take some seconds to make and rate.
const MAX_ATTEMPTS: u64 = 1 << 17;
/// However slow a recipe is, a puzzle gets so many.
const MIN_ATTEMPTS: u64 = 16;
/// The most puzzles that are made at a time.
const LARGEST_BATCH: u64 = 1024;

/// What the puzzles must be like. It prints as `rated 2.6-4.4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Target {
    /// They are on the scale, and rated in this range.
    Rating(RatingRange),
    /// Their hardest step has this technique. [`Technique::Trial`] asks for puzzles beyond the
    /// scale.
    Technique(Technique),
}

impl Target {
    /// Whether a puzzle with this rating will do.
    pub fn is_met_by(self, rated: Rated) -> bool {
        match self {
            Target::Rating(range) => range.contains(rated.rating) && !rated.is_beyond_scale(),
            Target::Technique(technique) => rated.technique == Some(technique),
        }
    }

    /// No puzzle that is rated higher will do.
    fn cap(self) -> Rating {
        match self {
            Target::Rating(range) => range.highest(),
            Target::Technique(Technique::Trial) => Rating::MAX,
            Target::Technique(technique) => technique.ratings().highest(),
        }
    }

    fn is_possible(self) -> bool {
        let mut on_paths = Technique::ALL.iter().filter(|&&it| it != Technique::DirectClaiming);
        on_paths.any(|&technique| match self {
            Target::Rating(range) => range.overlaps(technique.ratings()),
            Target::Technique(wanted) => wanted == technique,
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Target::Rating(range) => write!(f, "rated {range}"),
            Target::Technique(technique) => write!(f, "whose hardest step is {technique}"),
        }
    }
}

/// Why an order gives no puzzles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum OrderError {
    /// The recipe gives none.
    #[error(transparent)]
    Recipe(#[from] GenerateError),
    /// The recipe is for puzzles without exactly one solution.
    #[error("only puzzles with one solution have a rating")]
    NotUnique,
    /// No path has a step of this technique, or with a rating in this range.
    #[error("there are no puzzles {0}: no step on a path is ever like that")]
    Impossible(Target),
    /// A puzzle took too many attempts.
    #[error(
        "gave up on puzzle {} after {attempts} attempts: puzzles {target} are too rare, so try {advice}",
        index + 1
    )]
    TooRare {
        /// Which puzzle, from 0.
        index: u64,
        /// How many puzzles were made and rated for it.
        attempts: u64,
        /// What they did not meet.
        target: Target,
        /// What to change in the order.
        advice: &'static str,
    },
}

/// A puzzle that was made to order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RatedPuzzle {
    /// The puzzle.
    pub puzzle: Grid,
    /// Its one solution.
    pub solution: Grid,
    /// How hard it is.
    pub rated: Rated,
}

/// An endless series of puzzles that follow a [`Recipe`] and meet a [`Target`].
///
/// ```
/// use ninefold_core::{Recipe, Symmetry, solver};
/// use ninefold_explain::{Order, Target, Technique};
///
/// let recipe = Recipe::default().with_symmetry(Symmetry::Rotate180);
/// let order = Order::new(recipe, Target::Technique(Technique::XWing), 1)?;
/// let made = order.puzzles(&mut solver(), 0..3)?;
/// assert!(made.iter().all(|made| made.rated.to_string() == "3.2"));
/// # Ok::<(), ninefold_explain::OrderError>(())
/// ```
#[derive(Clone)]
pub struct Order {
    generator: Generator,
    target: Target,
    attempts: u64,
    advice: &'static str,
}

impl Order {
    /// Refuses an order that plainly no puzzle meets.
    pub fn new(recipe: Recipe, target: Target, seed: u64) -> Result<Order, OrderError> {
        if recipe.kind != Kind::Unique {
            return Err(OrderError::NotUnique);
        }
        if !target.is_possible() {
            return Err(OrderError::Impossible(target));
        }
        let advice = match (target, &recipe) {
            _ if target.cap() < Technique::HiddenSingleInBox.base_rating() => "more clues",
            (_, Recipe { difficulty: Some(_), .. }) => "without a difficulty",
            (_, Recipe { clues: Some(_), .. }) => "another number of clues",
            (Target::Rating(_), _) => "a wider range",
            (Target::Technique(_), _) => "another technique, or a range of ratings",
        };
        let attempts = attempts_for(&recipe);
        Ok(Order { generator: Generator::new(recipe, seed)?, target, attempts, advice })
    }

    /// The puzzles with these indices. Threads can take a range each, with a solver each, and the
    /// series stays the same.
    pub fn puzzles(
        &self,
        solver: &mut dyn Solver,
        indices: Range<u64>,
    ) -> Result<Vec<RatedPuzzle>, OrderError> {
        let mut rater = Rater::new();
        indices.map(|index| self.puzzle(solver, &mut rater, index)).collect()
    }

    fn puzzle(
        &self,
        solver: &mut dyn Solver,
        rater: &mut Rater,
        index: u64,
    ) -> Result<RatedPuzzle, OrderError> {
        let Order { target, attempts, advice, .. } = *self;
        let start = index.wrapping_mul(MAX_ATTEMPTS);
        let mut tried = 0;
        while tried < attempts {
            // A large batch is quicker for each puzzle, but all of it after the first fit is
            // wasted.
            let batch = (tried / 2).clamp(1, LARGEST_BATCH).min(attempts - tried);
            for made in self
                .generator
                .puzzles(solver, start + tried..(start + tried).saturating_add(batch))?
            {
                let solution = made.solution.ok_or(OrderError::NotUnique)?;
                let proper = ProperPuzzle::from_outcome(made.puzzle, Outcome::Unique(solution));
                let rated =
                    rater.rate_up_to(&proper.map_err(|_| OrderError::NotUnique)?, target.cap());
                if let Some(rated) = rated.filter(|&rated| target.is_met_by(rated)) {
                    return Ok(RatedPuzzle { puzzle: made.puzzle, solution, rated });
                }
            }
            tried += batch;
        }
        Err(OrderError::TooRare { index, attempts, target, advice })
    }
}

/// Fewer for a recipe whose puzzles are slow to make, so that a hopeless order still ends soon.
fn attempts_for(recipe: &Recipe) -> u64 {
    // Each clue fewer than this makes a puzzle about four times dearer.
    let usual_clues: usize = match recipe.symmetry {
        Symmetry::None => 24,
        Symmetry::Rotate90 => 29,
        Symmetry::Dihedral => 32,
        _ => 27,
    };
    let clues_short =
        recipe.clues.as_ref().map_or(0, |clues| usual_clues.saturating_sub(*clues.end()));
    let halvings = match recipe.difficulty {
        Some(Difficulty::Extreme) => 12,
        Some(_) => 2,
        None => 0,
    };
    (MAX_ATTEMPTS >> (halvings + 2 * clues_short).min(63)).max(MIN_ATTEMPTS)
}
