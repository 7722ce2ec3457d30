//! The graded suite: the sets that are built in, and that `datasets/` holds as files.

use ninefold_core::{Difficulty, Geometry, Kind, Recipe};

use super::puzzles::Puzzles;
use super::set::Set;
use crate::error::Error;

/// A set that is generated when it is needed.
#[derive(Clone, Debug)]
pub struct Graded {
    /// Its name, and that of its file.
    pub name: &'static str,
    /// The board that its puzzles are on.
    pub geometry: Geometry,
    /// What kind of puzzles it has.
    pub recipe: Recipe,
    /// The seed that they come from.
    pub seed: u64,
    /// How many there are.
    pub count: usize,
}

impl Graded {
    /// Every built-in set.
    pub fn all() -> Vec<Graded> {
        let graded =
            |difficulty, clues| Recipe::MINIMAL.with_difficulty(Some(difficulty)).with_clues(clues);
        let clues = |clues| Recipe::MINIMAL.with_clues(Some(clues));
        let sets = [
            ("easy", 9, 4000, graded(Difficulty::Easy, Some(34..=38))),
            ("medium", 9, 2000, graded(Difficulty::Medium, Some(28..=30))),
            ("hard", 9, 2000, graded(Difficulty::Hard, None)),
            ("expert", 9, 2000, graded(Difficulty::Expert, None)),
            ("extreme", 9, 100, graded(Difficulty::Extreme, None)),
            ("multiple", 9, 2000, Recipe::MINIMAL.with_kind(Kind::Multiple)),
            ("unsolvable", 9, 2000, Recipe::MINIMAL.with_kind(Kind::Unsolvable)),
            ("hostile", 9, 200, clues(21..=22).with_hostile(true)),
            ("4x4", 4, 1000, Recipe::MINIMAL),
            ("6x6", 6, 1000, Recipe::MINIMAL),
            // With these clues no proof is too dear, so tuning a solver changes no puzzle.
            ("16x16", 16, 100, clues(100..=105)),
            ("25x25", 25, 20, clues(305..=315)),
        ];
        let graded = |(seed, (name, side, count, recipe))| {
            let geometry = Geometry::with_side(side).expect("these sides divide into boxes");
            Graded { name, geometry, recipe, seed, count }
        };
        (1..).zip(sets).map(graded).collect()
    }

    /// The built-in set with this name.
    pub fn named(name: &str) -> Option<Graded> {
        Graded::all().into_iter().find(|set| set.name == name)
    }

    /// Its puzzles, or only the first `most`.
    pub fn generate(&self, most: Option<usize>) -> Result<Set, Error> {
        let count = most.map_or(self.count, |most| most.min(self.count));
        let puzzles =
            Puzzles::generate(self.geometry.into(), self.recipe.clone(), self.seed, count)?;
        Ok(Set::new(self.name, puzzles))
    }

    /// The options with which `ninefold generate` makes the same puzzles.
    pub fn options(&self) -> String {
        let Recipe { kind, symmetry, clues, difficulty, hostile, .. } = &self.recipe;
        let options = [
            Some(format!("-n {} --seed {}", self.count, self.seed)),
            (self.geometry != Geometry::NINE).then(|| format!("--size {}", self.geometry.side())),
            (*kind != Recipe::MINIMAL.kind).then(|| format!("--kind {kind}")),
            (*symmetry != Recipe::MINIMAL.symmetry).then(|| format!("--symmetry {symmetry}")),
            clues.as_ref().map(|clues| format!("--clues {}-{}", clues.start(), clues.end())),
            difficulty.map(|difficulty| format!("--difficulty {difficulty}")),
            hostile.then(|| "--hostile".into()),
        ];
        options.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
