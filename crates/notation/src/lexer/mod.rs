//! The one lexer for cells. Lines, fields, drawn grids and size detection all use it.
//!
//! `words` splits a line at separators, whatever the notation. `tokens` gives each word its meaning
//! in a notation. So `[[5, None, "3"], 12.. | note]` has the words `5`, `None`, `"3"`, `12..` and
//! `note`. The first three are one cell each, the next is four cells, and the last is text.

mod fast_path;
pub(crate) mod framed;
mod tokens;
pub(crate) mod words;

pub use self::fast_path::decode_grid;
pub(crate) use self::fast_path::{decode_puzzle, is_standard_grid};
pub(crate) use self::tokens::{Token, TokenKind, TokenizedLine, tokenize_line};
pub use self::words::{count_cells, is_separator};
