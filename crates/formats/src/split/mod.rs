//! From bytes to records and fields, by the grammar of each container alone.
//!
//! Nothing here knows Sudoku, so the content of a field never decides where a record ends.

pub(crate) mod delimited;
pub(crate) mod json;
pub(crate) mod json_document;
pub(crate) mod lines;
pub(crate) mod npy;
pub(crate) mod xml;

/// The maximum length of a line, in bytes.
pub(crate) const MAX_LINE_LENGTH: usize = 1 << 20;
/// The maximum length of a value that must be buffered whole, in bytes.
pub(crate) const MAX_VALUE_LENGTH: usize = 256 << 20;

/// Why a JSON or XML document cannot be split any further.
#[derive(Debug)]
pub(crate) enum DocumentError {
    /// One value is longer than [`MAX_VALUE_LENGTH`].
    TooLarge,
    Syntax {
        offset: usize,
        cause: String,
    },
}
