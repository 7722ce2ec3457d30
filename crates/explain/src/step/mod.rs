//! A step as a value, and as a sentence.

mod chain;
mod reason;
mod sentence;
#[cfg(feature = "serde")]
mod serial;
mod value;

pub use chain::{Chain, Fact, Link};
pub use reason::{Escape, Reason, Subset};
pub use value::Step;
