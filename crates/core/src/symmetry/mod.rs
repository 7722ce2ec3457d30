//! Equivalent grids: making them, and recognising them.

mod canon;
mod grid_set;
mod shuffle;
mod transform;

pub use shuffle::Shuffle;
pub use {grid_set::GridSet, transform::Transform};
