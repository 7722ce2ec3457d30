//! The puzzles that solvers are measured on: from a file, or built in.

mod graded;
mod load;
mod puzzles;
mod set;
mod shape;
mod sweep;

pub use self::graded::Graded;
pub use self::puzzles::Puzzles;
pub(crate) use self::puzzles::verify;
pub use self::set::Set;
pub use self::shape::Shape;
pub use self::sweep::Sweep;
