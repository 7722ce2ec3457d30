//! Making data sets: generating, minimising and rating puzzles.

mod dig;
mod generate;
mod glance;
mod minimize;
mod pattern;
mod rate;
mod unavoidable;

pub use generate::{
    CluesError, Difficulty, GenerateError, Generated, Generator, Kind, Recipe, parse_clues,
};
pub use minimize::{Minimize, Minimized, minimize, minimize_noting};
pub use pattern::Symmetry;
pub use rate::{Grade, Rating, rate};
