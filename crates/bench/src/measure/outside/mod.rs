//! Any program as a solver: puzzles in, a line each, and `ANSWER [COUNT [NODES]]` out.

mod answers;
mod group;
mod process;
mod program;

pub(crate) use self::answers::Answers;
pub use self::process::stop_programs;
pub use self::program::Program;
pub(crate) use self::program::{InputFile, Reply};
