//! What kind of puzzles to make.

use std::ops::RangeInclusive;

use crate::board::{Board, Geometry};
use crate::curate::pattern::Symmetry;
use crate::curate::rate::Grade;

named! {
    /// How many solutions the puzzles have.
    pub enum Kind {
        /// One.
        Unique,
        /// Several.
        Multiple,
        /// None, though the givens do not clash.
        Unsolvable,
    }
}

named! {
    /// How hard the puzzles are.
    pub enum Difficulty {
        /// Naked singles solve them. On 9x9 they have 34 to 38 givens by default.
        Easy,
        /// They need hidden singles. On 9x9 they have 28 to 30 givens by default.
        Medium,
        /// They need locked candidates.
        Hard,
        /// They need guessing.
        Expert,
        /// They need much guessing, however they are shuffled.
        Extreme,
    }
}

impl Difficulty {
    /// The grade of such puzzles.
    pub fn grade(self) -> Grade {
        match self {
            Difficulty::Easy => Grade::NakedSingles,
            Difficulty::Medium => Grade::HiddenSingles,
            Difficulty::Hard => Grade::LockedCandidates,
            Difficulty::Expert | Difficulty::Extreme => Grade::Guessing,
        }
    }
}

/// What to generate. The default is minimal puzzles with one solution.
///
/// ```
/// use ninefold_core::{Generator, Recipe, Symmetry};
///
/// // A quarter turn ties the givens in fours, and the centre adds at most one.
/// let recipe = Recipe::default().with_symmetry(Symmetry::Rotate90).with_clues(30..=31);
/// assert!(Generator::new(recipe, 1).is_err());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// How many solutions.
    pub kind: Kind,
    /// With a symmetry, a minimal puzzle is one that can lose no symmetric set of givens.
    pub symmetry: Symmetry,
    /// How many givens. If this reaches 27, or the board is not 9x9, the puzzles spread over it and
    /// need not be minimal.
    pub clues: Option<RangeInclusive<usize>>,
    /// Only for [`Kind::Unique`].
    pub difficulty: Option<Difficulty>,
    /// Shuffle each puzzle so that its givens are low in the grid and its first blanks take the
    /// highest digits, which is a bad case for a search in reading order.
    pub hostile: bool,
    /// Makes a literal end in `..Default::default()`, so that more options can come without a break.
    #[doc(hidden)]
    pub more: (),
}

impl Recipe {
    /// Minimal puzzles with one solution.
    pub const MINIMAL: Recipe = Recipe {
        kind: Kind::Unique,
        symmetry: Symmetry::None,
        clues: None,
        difficulty: None,
        hostile: false,
        more: (),
    };

    /// Sets [`kind`](Self::kind).
    pub fn with_kind(self, kind: Kind) -> Recipe {
        Recipe { kind, ..self }
    }

    /// Sets [`symmetry`](Self::symmetry).
    pub fn with_symmetry(self, symmetry: Symmetry) -> Recipe {
        Recipe { symmetry, ..self }
    }

    /// Sets [`clues`](Self::clues).
    pub fn with_clues(self, clues: impl Into<Option<RangeInclusive<usize>>>) -> Recipe {
        Recipe { clues: clues.into(), ..self }
    }

    /// Sets [`difficulty`](Self::difficulty).
    pub fn with_difficulty(self, difficulty: impl Into<Option<Difficulty>>) -> Recipe {
        Recipe { difficulty: difficulty.into(), ..self }
    }

    /// Sets [`hostile`](Self::hostile).
    pub fn with_hostile(self, hostile: bool) -> Recipe {
        Recipe { hostile, ..self }
    }

    /// The range of givens that is asked for, outright or through the difficulty.
    pub(super) fn wanted_clues(&self, geometry: Geometry) -> Option<RangeInclusive<usize>> {
        self.clues.clone().or(match self.difficulty.filter(|_| geometry == Geometry::NINE) {
            Some(Difficulty::Easy) => Some(34..=38),
            Some(Difficulty::Medium) => Some(28..=30),
            _ => None,
        })
    }

    /// What to change in this recipe if its puzzles are too rare. It names only what was asked for.
    pub(super) fn advice(&self, geometry: Geometry) -> String {
        let changes = [
            self.clues.as_ref().map(|clues| {
                // Minimal 9x9 puzzles have about 24 clues, which is 30% of the cells.
                let direction = if 10 * clues.end() < 3 * geometry.cells() {
                    "more"
                } else {
                    "a wider range of"
                };
                format!("{direction} clues")
            }),
            self.difficulty.map(|difficulty| format!("a difficulty other than {difficulty}")),
            (self.symmetry != Symmetry::None)
                .then(|| format!("a symmetry other than {}", self.symmetry)),
        ];
        changes.into_iter().flatten().collect::<Vec<String>>().join(", or ")
    }

    /// The numbers of givens that are asked for and can be had.
    pub(super) fn clue_counts(&self, geometry: Geometry) -> Result<Vec<usize>, GenerateError> {
        if self.difficulty.is_some() && self.kind != Kind::Unique {
            return Err(GenerateError::Ungraded);
        }
        if self.clues.as_ref().is_some_and(|clues| clues.is_empty()) {
            return Err(GenerateError::ReversedClues);
        }
        let (cells, is_nine) = (geometry.cells(), geometry == Geometry::NINE);
        if self.difficulty == Some(Difficulty::Extreme) && !is_nine {
            return Err(GenerateError::ExtremeSize);
        }
        let possible = match self.kind {
            Kind::Unique if is_nine => 17..=81,
            // Two digits that are never given could be swapped.
            Kind::Unique => geometry.side() - 1..=cells,
            Kind::Multiple => 0..=cells - 4,
            Kind::Unsolvable if is_nine => 5..=79,
            Kind::Unsolvable => 3..=cells - 2,
        };
        let wanted = self.wanted_clues(geometry).unwrap_or(0..=cells);
        let mut counts: Vec<usize> =
            possible.clone().filter(|count| wanted.contains(count)).collect();
        if counts.is_empty() {
            return Err(GenerateError::Clues { kind: self.kind, possible });
        }
        // Whether some orbits have so many cells between them.
        let mut is_sum = vec![false; cells + 1];
        is_sum[0] = true;
        for orbit in self.symmetry.orbits::<Board>(geometry) {
            let size = orbit.len();
            (size..=cells).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - size]);
        }
        counts.retain(|&count| is_sum[count]);
        if counts.is_empty() { Err(GenerateError::Pattern(self.symmetry)) } else { Ok(counts) }
    }
}

impl Kind {
    fn solutions(self) -> &'static str {
        match self {
            Kind::Unique => "one solution",
            Kind::Multiple => "several solutions",
            Kind::Unsolvable => "no solution",
        }
    }
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe::MINIMAL
    }
}

/// Why a recipe gives no puzzles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GenerateError {
    /// No puzzle of this kind has so many givens.
    #[error("no such puzzle exists: a puzzle with {} has at least {} clues and at most {}", kind.solutions(), possible.start(), possible.end())]
    Clues {
        /// The kind asked for.
        kind: Kind,
        /// What it allows.
        possible: RangeInclusive<usize>,
    },
    /// No pattern with this symmetry has so many givens.
    #[error(
        "no such puzzle exists: no pattern with the symmetry {0} has exactly that many clues; try a range that is a few wider"
    )]
    Pattern(Symmetry),
    /// A difficulty was asked of puzzles that have none.
    #[error("only puzzles with one solution have a difficulty")]
    Ungraded,
    /// Extreme puzzles were asked of another size than 9x9.
    #[error("only 9x9 puzzles can be extreme; other sizes go up to expert")]
    ExtremeSize,
    /// The range of clues runs from high to low.
    #[error("in a range of clues, the smaller number comes first")]
    ReversedClues,
    /// The solver gave up, as its [`Progress`](crate::Progress) asked.
    #[error("the search was stopped")]
    Stopped,
    /// A puzzle took too many attempts.
    #[error("gave up on puzzle {} after {attempts} attempts: such puzzles are too rare, so try {advice}", index + 1)]
    TooRare {
        /// Which puzzle, from 0.
        index: u64,
        /// How many attempts it had.
        attempts: u32,
        /// What to change in the recipe.
        advice: String,
    },
}
