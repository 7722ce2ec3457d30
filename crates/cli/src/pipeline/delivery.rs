//! A chunk's answers, made ready for their turn to be written.

use std::fmt::Display;
use std::sync::Arc;

use ninefold_core::Status;
use ninefold_formats::{Conservation, Plan, Record, Records, Row, RowWriter};

use super::answer::{Answer, Behind, Failure};
use super::other_box;
use super::read_back::ReadBack;
use super::report::describe_quote;
use super::status::{RecordStatus, Tally};
use crate::pages::{Book, Entry};

pub const MESSAGES_PER_STATUS: u64 = 10;
/// Output that is held before a chunk has to wait for its turn to write.
const LARGEST_DELIVERY: usize = 4 << 20;

/// All that comes of one task.
#[derive(Default)]
pub struct Delivery {
    pub bytes: Vec<u8>,
    /// In place of bytes, if the output is a book.
    pub entries: Vec<Entry>,
    pub tally: Tally,
    pub conservation: Conservation,
    pub read_back: ReadBack,
    /// What to say of an input before anything is said of its records.
    pub notes: Vec<String>,
    pub messages: Vec<(RecordStatus, String)>,
    /// How many messages there were, shown or not.
    pub all_messages: Tally,
    pub has_failed: bool,
    /// How much of the whole job it was.
    pub progress: u64,
    /// Set on an input's last delivery.
    pub ends_input: Option<Arc<Plan>>,
    /// The input could not be read on from here.
    pub read_failure: Option<anyhow::Error>,
    /// The run cannot go on from here.
    pub fatal: Option<anyhow::Error>,
}

/// Adds a chunk's records to its delivery.
pub struct Packer<'a> {
    pub delivery: &'a mut Delivery,
    pub writer: RowWriter<'a>,
    /// Takes the delivery whenever it has grown large.
    pub send_early: &'a dyn Fn(Delivery),
    /// Whether a puzzle with several solutions fails the run.
    pub must_be_unique: bool,
    /// The names of the command's columns, if the output is a book.
    pub book_columns: Option<&'a [&'static str]>,
}

impl Packer<'_> {
    /// Adds every record: those with a puzzle by their `answers`, in order, and the others as malformed.
    #[inline(always)]
    pub fn add_records(&mut self, records: &Records, answers: &mut [impl Answer]) {
        let mut answers = answers.iter_mut();
        for record in records.iter() {
            match record.error() {
                None => self.add(record, answers.next().expect("each puzzle has an answer")),
                Some(error) => self.add_malformed(record, error.to_string()),
            }
        }
    }

    /// A puzzle that has failed is reported, and left out.
    #[cold]
    fn add_to_book(&mut self, record: Record, status: RecordStatus, has_failed: bool, row: &Row) {
        if let Some(puzzle) = row.new_puzzle().or(record.puzzle().ok()).filter(|_| !has_failed) {
            let columns = self.book_columns.unwrap_or_default().iter().zip(row.columns());
            let is_unique = status == Status::Unique.into();
            self.delivery.entries.push(Entry::new(puzzle, is_unique, columns, record.notation()));
            if Book::check_size(self.delivery.entries.len() as u64).is_err() {
                (self.send_early)(std::mem::take(self.delivery));
            }
        }
    }

    #[cold]
    #[inline(never)]
    fn add_malformed(&mut self, record: Record, why: String) {
        self.add(record, &mut Behind(&mut Failure { status: RecordStatus::Malformed, why }))
    }

    #[inline(always)]
    fn add(&mut self, record: Record, answer: &mut impl Answer) {
        let status = answer.status();
        let mut failure = answer.failure();
        self.delivery.tally.add(status);
        let is_unwanted = self.must_be_unique && status == Status::Multiple.into();
        if failure.is_some() || is_unwanted || status == Status::Unsolvable.into() {
            failure = self.delivery.add_trouble(record, status, failure);
        }
        let mut warning = None;
        answer.rows(
            record,
            #[inline(always)]
            |row| {
                if self.book_columns.is_some() {
                    return self.add_to_book(record, status, failure.is_some(), &row);
                }
                let bytes = &mut self.delivery.bytes;
                warning = self.writer.write(record, status.name(), failure.as_deref(), &row, bytes);
                if bytes.len() > LARGEST_DELIVERY {
                    (self.send_early)(std::mem::take(self.delivery));
                }
            },
        );
        if let Some(warning) = warning.filter(|_| status != RecordStatus::Malformed) {
            self.delivery.add_message(record, RecordStatus::Ok, warning);
        }
        if let Some(note) = answer.note() {
            self.delivery.add_message(record, status, note);
        }
    }
}

impl Delivery {
    /// Adds what the reader has counted and noticed in `records`.
    pub fn add_reader_counts(&mut self, records: &Records) {
        self.conservation.add(records.conservation());
        for line in records.suspicious_quotes() {
            self.push_message(RecordStatus::Ok, || {
                format!("{}: {}", records.plan().name(), describe_quote(*line))
            });
        }
    }

    /// Reports a record that has failed or has no solution, and gives the whole of why it failed.
    #[cold]
    fn add_trouble(
        &mut self,
        record: Record,
        status: RecordStatus,
        failure: Option<String>,
    ) -> Option<String> {
        let has_no_solution = [Status::Unsolvable.into(), Status::Invalid.into()].contains(&status);
        let hint = has_no_solution.then(|| other_box::hint(record)).flatten();
        let why = match (failure, hint) {
            (Some(why), Some(hint)) => format!("{why}; {hint}"),
            (Some(why), None) => why,
            (None, _) if status == Status::Multiple.into() => "more than one solution".into(),
            (None, hint) => {
                hint.inspect(|hint| self.add_message(record, status, hint));
                return None;
            }
        };
        self.has_failed = true;
        self.add_message(record, status, format_args!("{}: {why}", status.name()));
        Some(why)
    }

    #[cold]
    fn add_message(&mut self, record: Record, status: RecordStatus, message: impl Display) {
        self.push_message(status, || format!("{}: {message}", place(record)));
    }

    /// Only the first few messages with each status are formatted and shown.
    fn push_message(&mut self, status: RecordStatus, format_message: impl FnOnce() -> String) {
        if self.all_messages.add(status) <= MESSAGES_PER_STATUS {
            self.messages.push((status, format_message()));
        }
    }
}

/// A record's file and line.
pub fn place(record: Record) -> String {
    format!("{}:{}", record.plan().name(), record.line())
}
