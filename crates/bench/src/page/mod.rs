//! What every report is built from: text, tables, numbers with units, and HTML.

mod board;
mod html;
mod table;
mod text;
pub(crate) mod units;

pub use self::board::{board, board_script};
pub use self::html::document;
pub(crate) use self::table::Table;
pub use self::text::Style;
pub(crate) use self::text::TextPage;
