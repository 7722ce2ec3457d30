//! The boards in one value, such as a table field, a prompt or an array, and which of them is meant.

mod answer;
mod array;
mod markup;
mod mask;
mod parser;
mod rewrite;
mod strings;

pub use self::array::ArrayValue;
pub use self::mask::is_mask;
pub use self::parser::{FieldParser, FieldSummary};
pub use self::rewrite::{BoardChange, rewrite_boards};
pub use self::strings::{read_answer, read_puzzle};
