//! What became of the records.

use std::fmt;

use ninefold_core::{Named, Status};
use ninefold_formats::MALFORMED;

/// The word in a record's `status` column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RecordStatus {
    /// What a search found.
    Solving(Status),
    Malformed,
    /// Of a command that does not find out how many solutions there are.
    Ok,
    Right,
    Wrong,
    /// Left out as a repeat.
    Repeat,
}

impl From<Status> for RecordStatus {
    fn from(status: Status) -> RecordStatus {
        RecordStatus::Solving(status)
    }
}

const STATUSES: usize = Status::ALL.len() + 5;

impl RecordStatus {
    fn all() -> impl Iterator<Item = RecordStatus> {
        let statuses = Status::ALL.iter().copied().map(RecordStatus::Solving);
        [RecordStatus::Ok, RecordStatus::Right, RecordStatus::Wrong, RecordStatus::Repeat]
            .into_iter()
            .chain(statuses)
            .chain([RecordStatus::Malformed])
    }

    #[inline(always)]
    fn index(self) -> usize {
        match self {
            RecordStatus::Malformed => 0,
            RecordStatus::Ok => 1,
            RecordStatus::Right => 2,
            RecordStatus::Wrong => 3,
            RecordStatus::Repeat => 4,
            RecordStatus::Solving(status) => 5 + status as usize,
        }
    }

    #[inline(always)]
    pub fn name(self) -> &'static str {
        match self {
            RecordStatus::Solving(status) => status.name(),
            RecordStatus::Malformed => MALFORMED,
            RecordStatus::Ok => "ok",
            RecordStatus::Right => "right",
            RecordStatus::Wrong => "wrong",
            RecordStatus::Repeat => "repeat",
        }
    }
}

/// A count for each status.
#[derive(Clone, Copy, Default)]
pub struct Tally([u64; STATUSES]);

impl Tally {
    /// Counts one more, and returns the new count.
    #[inline(always)]
    pub fn add(&mut self, status: RecordStatus) -> u64 {
        self.0[status.index()] += 1;
        self.0[status.index()]
    }

    pub fn merge(&mut self, other: &Tally) {
        self.0.iter_mut().zip(other.0).for_each(|(count, more)| *count += more);
    }

    pub fn of(&self, status: impl Into<RecordStatus>) -> u64 {
        self.0[status.into().index()]
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    pub fn has_surprises(&self) -> bool {
        self.total() > self.of(Status::Unique) + self.of(Status::Solved) + self.of(RecordStatus::Ok)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let counts = RecordStatus::all()
            .filter(|&status| self.of(status) > 0)
            .map(|status| format!("{} {}", self.of(status), status.name()));
        let noun = if self.total() == 1 { "puzzle" } else { "puzzles" };
        write!(f, "{} {noun}", self.total())?;
        if self.total() > 0 {
            write!(f, ": {}", counts.collect::<Vec<_>>().join(", "))?;
        }
        Ok(())
    }
}
