//! The end of the pipeline: output, messages, progress and totals, all in input order.

use std::time::Instant;

use anyhow::{Context, Result};
use indicatif::HumanCount;
use ninefold_formats::{BlockQueue, Compression, Conservation, Format, LineCounts, Plan, Sink};

use super::delivery::{Delivery, MESSAGES_PER_STATUS};
use super::progress::Bar;
use super::read_back::ReadBack;
use super::status::Tally;
use crate::exit::{self, Exit, say};
use crate::output::Destination;
use crate::pages::Book;

pub struct Report {
    sink: Sink<Destination>,
    /// If the output is a book, which is written at the end.
    pub book: Option<Book>,
    destination_name: String,
    is_all_or_nothing: bool,
    start: Instant,
    pub exit: Exit,
    /// The exit status of a run without failures whose output pipe is closed early.
    pub closed_pipe_exit: Exit,
    pub tally: Tally,
    shows_stats: bool,
    /// The records before the current input, and that input's lines so far.
    earlier_records: u64,
    conservation: Conservation,
    /// `None` if no reader will see the output.
    read_back: Option<ReadBack>,
    all_messages: Tally,
    shown_messages: Tally,
    pub progress: Bar,
}

/// How a run went.
pub struct Totals {
    pub tally: Tally,
    pub exit: Exit,
    shows_tally: bool,
}

impl Totals {
    /// Ends with the count of each status, unless all went as expected.
    pub fn conclude(self) -> Exit {
        if self.shows_tally || self.tally.has_surprises() {
            say(self.tally);
        }
        self.exit
    }
}

impl Report {
    /// `side` is that of the boards, and `whole` is the sum of all deliveries' progress, if that is known.
    pub fn new(
        destination: Destination,
        format: Format,
        compression: Option<Compression>,
        side: usize,
        whole: Option<u64>,
        shows_stats: bool,
    ) -> Result<Report> {
        let progress = Bar::new(whole, destination.is_terminal());
        Ok(Report {
            read_back: (!destination.is_terminal()).then(ReadBack::default),
            destination_name: destination.name.clone(),
            is_all_or_nothing: destination.is_all_or_nothing(),
            sink: Sink::new(destination, format, compression, side)?,
            book: None,
            start: Instant::now(),
            exit: Exit::Success,
            closed_pipe_exit: Exit::Success,
            tally: Tally::default(),
            shows_stats,
            earlier_records: 0,
            conservation: Conservation::default(),
            all_messages: Tally::default(),
            shown_messages: Tally::default(),
            progress,
        })
    }

    /// The output's blocks that wait for a worker to compress them.
    pub fn block_queue(&self) -> BlockQueue {
        self.sink.block_queue()
    }

    /// Takes the next delivery, and gives its memory back.
    pub fn take(&mut self, delivery: Delivery) -> Vec<u8> {
        self.exit = self.exit.max(Exit::failure_if(delivery.has_failed));
        self.tally.merge(&delivery.tally);
        self.progress.advance(delivery.progress, self.tally.total());
        delivery.notes.into_iter().for_each(|note| self.progress.say(note));
        let written = self
            .sink
            .write(&delivery.bytes)
            .with_context(|| format!("cannot write to {}", self.destination_name));
        let bound = self.book.as_mut().map_or(Ok(()), |book| book.add(delivery.entries));
        if let Some(error) = written.and(bound).err().or(delivery.fatal) {
            self.progress.hide();
            if exit::is_closed_pipe(&error) {
                exit::now(if self.exit == Exit::Success {
                    self.closed_pipe_exit
                } else {
                    self.exit
                })
            } else {
                exit::with_error(&error)
            }
        }
        self.conservation.add(&delivery.conservation);
        self.read_back.iter_mut().for_each(|read_back| read_back.merge(&delivery.read_back));
        self.all_messages.merge(&delivery.all_messages);
        for (status, message) in delivery.messages {
            if self.shown_messages.of(status) < MESSAGES_PER_STATUS {
                self.shown_messages.add(status);
                self.progress.say(message);
            }
        }
        if delivery.ends_input.is_some() || delivery.read_failure.is_some() {
            self.end_input(delivery.ends_input.as_deref());
        }
        if let Some(failure) = delivery.read_failure {
            self.exit = Exit::Trouble;
            self.progress.say(format!("ninefold: {failure:#}"));
        }
        delivery.bytes
    }

    /// `plan` is `None` if the input could not be read to its end.
    fn end_input(&mut self, plan: Option<&Plan>) {
        let records =
            self.tally.total() - std::mem::replace(&mut self.earlier_records, self.tally.total());
        let conservation = std::mem::take(&mut self.conservation);
        let Some(plan) = plan else { return };
        if let Err(error) = conservation.check(records) {
            self.exit = Exit::Trouble;
            self.progress.say(format!("ninefold: {}: {error}", plan.name()));
        }
        let lines = conservation.lines();
        if lines.skipped > 0 {
            self.progress.say(format!("{}: skipped {}", plan.name(), describe_skipped(lines)));
        }
        if let Some(declared) = plan.declared_count().filter(|&declared| declared != records) {
            self.progress.say(format!("{}: warning: the first line gives a count of {declared}, and the file has {records}", plan.name()));
        }
    }

    /// Puts the output in place, unless the run has met trouble.
    pub fn finish(mut self) -> Result<Totals> {
        self.progress.hide();
        let hidden = self.all_messages.total() - self.shown_messages.total();
        if hidden > 0 {
            say(format_args!(
                "... and {hidden} more messages like these; --format csv lists every record"
            ));
        }
        let name = self.destination_name;
        if self.exit == Exit::Trouble && self.is_all_or_nothing {
            say(format_args!("ninefold: {name} was not written, since it would be incomplete"));
        } else {
            if let Some(flags) =
                self.read_back.filter(|_| self.book.is_none()).and_then(|it| it.format_flags())
            {
                say(format_args!("note: to read {name} back, give {flags}"));
            }
            let book = self.book.map(|book| book.to_html()).unwrap_or_default();
            let finished = self.sink.write(book.as_bytes()).and_then(|()| self.sink.finish());
            match finished.with_context(|| format!("cannot write to {name}")) {
                Err(error) if exit::is_closed_pipe(&error) => {}
                destination => destination?.complete()?,
            }
        }
        if self.shows_stats {
            let (puzzles, seconds) = (self.tally.total(), self.start.elapsed().as_secs_f64());
            let rate = HumanCount((puzzles as f64 / seconds) as u64);
            say(format_args!(
                "{} puzzles in {seconds:.3} s, {rate} puzzles a second",
                HumanCount(puzzles)
            ));
        }
        Ok(Totals { tally: self.tally, exit: self.exit, shows_tally: self.shows_stats })
    }
}

/// The note for a quoted field that starts on `line` and contains what looks like other rows.
pub fn describe_quote(line: u64) -> String {
    format!(
        "the quote on line {line} opens a field that contains other rows; if they are records, remove or double the quote"
    )
}

/// Such as `7 lines of text: 1, 2, 12, 22, 32 and more`.
pub fn describe_skipped(lines: &LineCounts) -> String {
    let numbers: Vec<String> = lines.first_skipped.iter().map(u64::to_string).collect();
    match lines.skipped {
        1 => format!("1 line of text: line {}", numbers.concat()),
        all if all > numbers.len() as u64 => {
            format!("{all} lines of text: lines {} and more", numbers.join(", "))
        }
        all => format!("{all} lines of text: lines {}", numbers.join(", ")),
    }
}
