//! What a command says about one puzzle.

use ninefold_core::{Count, Position, Status};
use ninefold_formats::{Record, Row, Value};

use super::status::RecordStatus;

/// A command's answer for one puzzle. The pipeline counts it, reports it and writes it.
pub trait Answer {
    fn status(&self) -> RecordStatus;

    /// Why it fails the run, if it does.
    fn failure(&self) -> Option<String> {
        None
    }

    /// Gives `write` its rows. Most answers have one.
    fn rows(&mut self, record: Record, write: impl FnMut(Row));

    /// What else the user should hear of, once its rows are written.
    fn note(&mut self) -> Option<String> {
        None
    }
}

/// An [`Answer`] behind a pointer, so that one loop can write those of every command and kind.
pub trait AnyAnswer {
    fn verdict(&self) -> RecordStatus;
    fn why(&self) -> Option<String>;
    fn each_row(&mut self, record: Record, write: &mut dyn FnMut(Row));
    fn remark(&mut self) -> Option<String>;
}

impl<A: Answer> AnyAnswer for A {
    fn verdict(&self) -> RecordStatus {
        self.status()
    }

    fn why(&self) -> Option<String> {
        self.failure()
    }

    fn each_row(&mut self, record: Record, write: &mut dyn FnMut(Row)) {
        self.rows(record, write)
    }

    fn remark(&mut self) -> Option<String> {
        self.note()
    }
}

pub struct Behind<'a>(pub &'a mut dyn AnyAnswer);

impl Answer for Behind<'_> {
    fn status(&self) -> RecordStatus {
        self.0.verdict()
    }

    fn failure(&self) -> Option<String> {
        self.0.why()
    }

    fn rows(&mut self, record: Record, mut write: impl FnMut(Row)) {
        self.0.each_row(record, &mut write)
    }

    fn note(&mut self) -> Option<String> {
        self.0.remark()
    }
}

/// A puzzle that gets its status in place of an answer.
pub struct Failure {
    pub status: RecordStatus,
    pub why: String,
}

impl Failure {
    /// For a puzzle that does not have the one solution that a command needs.
    #[cold]
    pub fn of_count(count: Count<impl Position>) -> Failure {
        let why = match count {
            Count::Invalid(clash) => clash.to_string(),
            Count::Exactly(0) => "the givens do not clash, but they have no solution".into(),
            Count::GaveUp => "the search needs more than --max-nodes".into(),
            _ => "this needs a puzzle with one solution".into(),
        };
        Failure { status: Status::into(count.status()), why }
    }
}

impl Answer for Failure {
    fn status(&self) -> RecordStatus {
        self.status
    }

    fn failure(&self) -> Option<String> {
        Some(self.why.clone())
    }

    fn rows(&mut self, _: Record, mut write: impl FnMut(Row)) {
        write(Row::new(&[Value::Word(self.status.name())], &[]))
    }
}

impl<A: Answer> Answer for Result<A, Failure> {
    #[inline(always)]
    fn status(&self) -> RecordStatus {
        self.as_ref().map_or_else(Failure::status, A::status)
    }

    #[inline(always)]
    fn failure(&self) -> Option<String> {
        self.as_ref().map_or_else(Failure::failure, A::failure)
    }

    #[inline(always)]
    fn rows(&mut self, record: Record, write: impl FnMut(Row)) {
        match self {
            Ok(answer) => answer.rows(record, write),
            Err(failure) => failure.rows(record, write),
        }
    }

    #[inline(always)]
    fn note(&mut self) -> Option<String> {
        self.as_mut().ok()?.note()
    }
}

/// A record that is counted, and has no row.
impl Answer for RecordStatus {
    fn status(&self) -> RecordStatus {
        *self
    }

    fn rows(&mut self, _: Record, _: impl FnMut(Row)) {}
}
