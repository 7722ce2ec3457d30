//! HTML for people who solve puzzles: a book to print, and a walk through a solution.

mod book;
mod walk;

pub use self::book::{Book, Entry};
pub use self::walk::{Walk, walk_page};
