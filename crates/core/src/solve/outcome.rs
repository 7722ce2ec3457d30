//! What a caller is told about a puzzle.

use crate::board::{AnyGrid, Cell, Clash, Grid, Position};

/// The result of solving a puzzle.
///
/// ```
/// use ninefold_core::{Grid, SolveOptions, Status};
///
/// let outcome = ninefold_core::solver().solve(&Grid::EMPTY, SolveOptions::default());
/// assert_eq!(outcome.status(), Status::Multiple);
/// assert!(outcome.solution().unwrap().to_string().starts_with("123456789456"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case"),
    serde(bound(
        serialize = "G: serde::Serialize, Clash<G::Cell>: serde::Serialize",
        deserialize = "G: serde::Deserialize<'de>, Clash<G::Cell>: serde::Deserialize<'de>"
    ))
)]
pub enum Outcome<G: AnyGrid = Grid> {
    /// This is the only solution.
    Unique(G),
    /// There are several solutions, and this is the smallest in reading order. Above 9x9 it is
    /// the first that the solver met.
    Multiple(G),
    /// This is a solution. Only [`SolveOptions::any`](crate::SolveOptions::any) gives this.
    Solved(G),
    /// The givens do not clash, and there is no solution.
    Unsolvable,
    /// Two givens clash.
    Invalid(Clash<G::Cell>),
    /// The node budget ran out.
    GaveUp,
}

impl<G: AnyGrid> Outcome<G> {
    /// The solution, if there is one.
    #[inline]
    pub fn solution(&self) -> Option<&G> {
        match self {
            Outcome::Unique(grid) | Outcome::Multiple(grid) | Outcome::Solved(grid) => Some(grid),
            _ => None,
        }
    }

    /// The outcome's kind.
    #[inline]
    pub fn status(&self) -> Status {
        match self {
            Outcome::Unique(_) => Status::Unique,
            Outcome::Multiple(_) => Status::Multiple,
            Outcome::Solved(_) => Status::Solved,
            Outcome::Unsolvable => Status::Unsolvable,
            Outcome::Invalid(_) => Status::Invalid,
            Outcome::GaveUp => Status::GaveUp,
        }
    }
}

/// The result of counting a puzzle's solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case"),
    serde(bound(
        serialize = "Clash<C>: serde::Serialize",
        deserialize = "Clash<C>: serde::Deserialize<'de>"
    ))
)]
pub enum Count<C: Position = Cell> {
    /// There are this many, which is below the limit.
    Exactly(u64),
    /// The limit was reached.
    AtLeast(u64),
    /// Two givens clash.
    Invalid(Clash<C>),
    /// The node budget ran out.
    GaveUp,
}

impl<C: Position> Count<C> {
    /// What the count shows about the puzzle.
    pub fn status(&self) -> Status {
        match self {
            Count::Exactly(0) => Status::Unsolvable,
            Count::Exactly(1) => Status::Unique,
            Count::AtLeast(0 | 1) => Status::Solved,
            Count::Exactly(_) | Count::AtLeast(_) => Status::Multiple,
            Count::Invalid(_) => Status::Invalid,
            Count::GaveUp => Status::GaveUp,
        }
    }
}

named! {
    /// The kind of an [`Outcome`] or a [`Count`].
    pub enum Status {
        /// Exactly one solution.
        Unique,
        /// More than one.
        Multiple,
        /// At least one.
        Solved,
        /// No solution, though the givens do not clash.
        Unsolvable,
        /// Two givens clash.
        Invalid,
        /// The node budget ran out.
        GaveUp,
    }
}
