//! The four classic searches.
//!
//! All fill blanks in reading order and try digits from 1 up, so they visit the same nodes. They
//! differ only in what a step costs, which is the lesson: make none of them cleverer.

mod bitmask;
mod local;
mod naive;
mod scan;
mod stack;

pub(crate) use {bitmask::Bitmask, local::Local, naive::Naive, stack::Stack};
