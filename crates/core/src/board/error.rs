//! The error of a conversion from a number.

/// A number that is no digit, or no index of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{number} is not {expected}")]
pub struct RangeError {
    pub(super) number: usize,
    pub(super) expected: &'static str,
}
