//! What one line holds, without regard to its neighbours.

mod candidates;
mod classify;
mod diagnose;
mod one_line;
mod row;
mod sheet;

pub(crate) use self::classify::{LineKind, classify_line};
pub use self::classify::{is_comment, is_one_line_board};
pub use self::diagnose::diagnose;
pub(crate) use self::one_line::BoardResult;
pub(crate) use self::row::{BlankSet, Row};
