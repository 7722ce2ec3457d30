//! Fields and records as they relate to Sudoku: which values are boards, and which are records.

mod framing;
pub(crate) mod groups;
mod json_records;
pub(crate) mod json_tree;
pub(crate) mod names;
pub(crate) mod opensudoku;
pub(crate) mod samples;
mod value;

pub(crate) use self::framing::{Framer, Frames};
pub(crate) use self::value::{Field, Leaf};
