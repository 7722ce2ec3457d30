//! Explains, rates and makes Sudoku puzzles by the techniques that people use.
//!
//! ```
//! use ninefold_core::Grid;
//! use ninefold_explain::{Path, ProperPuzzle, Rater};
//!
//! let puzzle: Grid =
//!     "..7.5..6....8...........2.1....6..92...1....41...39.5.7134....58........6.57.....".parse()?;
//! let puzzle = ProperPuzzle::new(&puzzle).expect("it has one solution");
//! println!("Rated {}", Rater::new().rate(&puzzle));
//! for step in Path::new(&puzzle) {
//!     println!("{} {step}", step.rating);
//! }
//! # Ok::<(), ninefold_core::GridError>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Prove that a grid or pencil marks have one solution | [`ProperPuzzle`] |
//! | Get a hint, or every [`Step`] | [`Path`] |
//! | Check a player's entries, and go on from them | [`Review`] |
//! | Have both at once, as text | [`Explanation`] |
//! | Rate | [`Rater`] |
//! | Make puzzles with a rating or a [`Technique`] | [`Order`] |
//!
//! The ratings follow the scale of Sudoku Explainer, but this is not that program.
//!
//! The feature `serde` lets a step be written, as `ninefold explain` writes it in JSON.

// Each module imports only from those above it.
mod board;
mod scale;

mod step;

mod chains;
mod patterns;

mod ladder;
mod proper;

mod path;
mod rater;

mod order;
mod review;

mod explanation;

pub use board::{Candidate, Candidates, Cells, Digits, Group, Unit, UnitKind, Units};
pub use explanation::Explanation;
pub use order::{Order, OrderError, RatedPuzzle, Target};
pub use path::Path;
pub use proper::ProperPuzzle;
pub use rater::{Rated, Rater};
pub use review::{Fault, Review};
pub use scale::{Rating, RatingError, RatingRange, Technique, UnknownTechnique};
pub use step::{Chain, Escape, Fact, Link, Reason, Step, Subset};
