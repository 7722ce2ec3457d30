//! Detecting the size and the symbols of a text's boards.
//!
//! `statistics` counts the lexer's words, `proposals` turns the counts into a few notations, and
//! `detection` has the caller parse the text in each of them.

mod detection;
mod proposals;
mod statistics;

pub use self::detection::{NotationDetection, detect_notation};
pub use self::proposals::{find_drawn_notation, find_own_notation};
pub use self::statistics::TokenStatistics;
