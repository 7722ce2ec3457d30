//! The ways in which a grid can break the rules.

use super::cell::Cell;
use super::position::Position;

/// The same digit twice in a row, column or box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{digit} is in both {first} and {second}")]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(bound(
        serialize = "C: serde::Serialize, C::Digit: serde::Serialize",
        deserialize = "C: serde::Deserialize<'de>, C::Digit: serde::Deserialize<'de>"
    ))
)]
pub struct Clash<C: Position = Cell> {
    /// The repeated digit.
    pub digit: C::Digit,
    /// The earlier of its cells, in reading order.
    pub first: C,
    /// The later one.
    pub second: C,
}

/// Why an answer does not solve its puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Mistake<C: Position = Cell> {
    /// The answer has another digit where the puzzle has a given.
    #[error("the given {given} at {cell} was changed to {found}")]
    ChangedGiven {
        /// Where.
        cell: C,
        /// The puzzle's digit.
        given: C::Digit,
        /// The answer's digit.
        found: C::Digit,
    },
    /// The answer repeats a digit.
    #[error(transparent)]
    Repeat(#[from] Clash<C>),
    /// The answer leaves a cell blank.
    #[error("{0} is left blank")]
    Blank(C),
    /// The answer has a digit that the pencil marks rule out.
    #[error("{found} at {cell} is not among the cell's pencil marks")]
    RuledOut {
        /// Where.
        cell: C,
        /// The answer's digit.
        found: C::Digit,
    },
    /// The answer is a board of another geometry.
    #[error("the answer has another size or other boxes")]
    OtherGeometry,
}
