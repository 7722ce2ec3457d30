//! Where results go, such that `-o` never costs the user a file.

mod destination;
mod draft;

pub use self::destination::{Destination, print};
