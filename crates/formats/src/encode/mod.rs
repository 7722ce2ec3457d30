//! From records and their answers to bytes.
//!
//! A [`Schema`] fixes the columns of a run. Its [`RowWriter`]s encode rows on any thread, and one
//! [`Sink`] takes the bytes in order.

mod blocks;
mod draw;
mod escape;
mod format;
mod passthrough;
mod row;
mod schema;
mod sink;
mod writer;

pub use self::blocks::BlockQueue;
pub use self::escape::write_csv_field;
pub use self::format::{Format, UnsupportedExtension};
pub use self::passthrough::RowWarning;
pub use self::row::{AsValue, Row, Value};
pub use self::schema::Schema;
pub use self::sink::Sink;
pub use self::writer::RowWriter;
