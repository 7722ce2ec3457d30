//! A range of clues as text.

use std::ops::RangeInclusive;

/// Why some text is not a range of clues.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CluesError {
    /// It is neither a number nor two of them.
    #[error("expected a number of clues such as 30, or a range such as 30-32")]
    Malformed,
    /// The larger number comes first.
    #[error("the smaller number comes first")]
    Reversed,
}

/// Reads a number of clues, such as `30`, or a range. Every form of a range includes both its ends.
///
/// ```
/// for text in ["30-32", "30..32", "30..=32"] {
///     assert_eq!(ninefold_core::parse_clues(text), Ok(30..=32));
/// }
/// ```
pub fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, CluesError> {
    let ends = ["..=", "..", "-"].into_iter().find_map(|between| text.split_once(between));
    let (least, most) = ends.unwrap_or((text, text));
    match (least.parse(), most.parse()) {
        (Ok(least), Ok(most)) if least <= most => Ok(least..=most),
        (Ok(_), Ok(_)) => Err(CluesError::Reversed),
        _ => Err(CluesError::Malformed),
    }
}
