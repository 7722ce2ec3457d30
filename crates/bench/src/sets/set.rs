//! Puzzles with a name.

use ninefold_core::Random;
use sha2::{Digest, Sha256};

use super::puzzles::Puzzles;
use super::shape::Shape;
use crate::error::Error;

/// A comparison keeps figures for each puzzle, which at this many take some gigabytes.
const MOST_SHUFFLED_PUZZLES: usize = 10_000_000;

/// Puzzles with a name.
#[derive(Clone, Debug)]
pub struct Set {
    /// What reports call it.
    pub name: String,
    /// The puzzles.
    pub puzzles: Puzzles,
}

impl Set {
    /// A set of these puzzles: a `Vec` of grids, of boards of one geometry, or of pencil marks.
    pub fn new(name: impl Into<String>, puzzles: impl Into<Puzzles>) -> Set {
        Set { name: name.into(), puzzles: puzzles.into() }
    }

    /// Refuses a set with no puzzles, or with boards of two geometries.
    pub(crate) fn check(&self) -> Result<(), Error> {
        let mut shapes = self.puzzles.iter().map(|puzzle| Shape::of(&puzzle));
        let Some(first) = shapes.next() else {
            return Err(Error::Usage(format!("the set {} has no puzzles", self.name)));
        };
        shapes.try_for_each(|shape| check_alike(first, shape, || self.name.clone()))
    }

    /// The set with each puzzle replaced by `copies` random equivalent ones, unless that is 0.
    pub(crate) fn shuffled(&self, copies: usize, seed: u64) -> Result<Set, Error> {
        if copies == 0 {
            return Ok(self.clone());
        }
        let total = self.puzzles.len().saturating_mul(copies);
        if total > MOST_SHUFFLED_PUZZLES {
            return Err(Error::Usage(format!(
                "{copies} shuffles of each puzzle in {} pass the limit of 10,000,000 puzzles in all",
                self.name
            )));
        }
        Ok(Set::new(&self.name, self.puzzles.shuffled(copies, &mut Random::new(seed, 0))))
    }

    /// A line for each puzzle, with `.` for a blank.
    pub fn to_text(&self) -> Vec<u8> {
        self.puzzles.to_text()
    }

    /// The SHA-256 of that text.
    pub fn digest(&self) -> String {
        base16ct::lower::encode_string(&Sha256::digest(self.to_text()))
    }
}

/// One figure for puzzles of two shapes would say nothing about either.
pub(super) fn check_alike(
    first: Shape,
    other: Shape,
    place: impl Fn() -> String,
) -> Result<(), Error> {
    if first == other {
        return Ok(());
    }
    Err(Error::Usage(format!(
        "{}: a set has one kind of board, and here {other} follows {first}; give each its own set",
        place()
    )))
}
