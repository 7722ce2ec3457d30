//! A player's grid, held against the puzzle.

use std::fmt;

use ninefold_core::{Cell, Digit, Grid};

use crate::path::Path;
use crate::proper::ProperPuzzle;

/// What a player has got wrong, and how to go on from the rest.
///
/// ```
/// use ninefold_core::{Cell, Digit, Grid};
/// use ninefold_explain::{ProperPuzzle, Review};
///
/// let puzzle: Grid =
///     "..7.5..6....8...........2.1....6..92...1....41...39.5.7134....58........6.57.....".parse()?;
/// let mut entries = puzzle;
/// entries.set(Cell::try_from(0)?, Digit::new(7));
///
/// let mut review = Review::new(&ProperPuzzle::new(&puzzle).unwrap(), &entries);
/// assert_eq!(review.faults[0].to_string(), "7 in r1c1 is wrong");
/// println!("Hint: {}", review.path.next().unwrap());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[non_exhaustive]
pub struct Review {
    /// In reading order.
    pub faults: Vec<Fault>,
    /// The path from the givens and the entries that are right.
    pub path: Path,
}

impl Review {
    /// `entries` may repeat the puzzle's givens, or leave them blank.
    pub fn new(puzzle: &ProperPuzzle, entries: &Grid) -> Review {
        let givens = puzzle.givens();
        let wrong =
            entries.givens().filter(|&(cell, found)| puzzle.solution().get(cell) != Some(found));
        let faults = wrong.map(|(cell, found)| Fault { cell, found, given: givens.get(cell) });
        Review { faults: faults.collect(), path: Path::new(&puzzle.with_right_entries(entries)) }
    }
}

/// A digit of a player's that is not in the solution. Its message does not give the right one away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// Where.
    pub cell: Cell,
    /// The player's digit.
    pub found: Digit,
    /// The puzzle's digit, if the player has changed a given.
    pub given: Option<Digit>,
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Fault { cell, found, given } = *self;
        match given {
            Some(given) => ninefold_core::Mistake::ChangedGiven { cell, given, found }.fmt(f),
            None => write!(f, "{found} in {cell} is wrong"),
        }
    }
}
