//! The engines for any size, and the choice among engines for boards and for pencil marks.
//! `docs/boards.md` describes them.

mod auto_boards;
mod auto_marks;
mod boxes;
mod learn;
pub(crate) mod solutions;

pub(crate) use {auto_boards::AutoBoards, auto_marks::AutoMarks, learn::Learn};
