//! The values that the other modules share.

pub(crate) mod board;
mod counts;
mod error;
pub(crate) mod marks;
mod notation;
mod options;
pub(crate) mod symbols;
pub mod text;

pub use self::board::{count_kept_givens, has_blanks};
pub use self::counts::LineCounts;
pub use self::error::{MALFORMED, RecordError};
pub use self::marks::format_candidates;
pub use self::notation::Notation;
pub use self::options::{BoardOptions, Size, SizeError};
pub use self::symbols::{Symbols, SymbolsError};
