//! The check that reading has lost no line and no record. It runs in release builds too.

use ninefold_notation::LineCounts;

use crate::error::ReadError;

/// What has been read of one input, and what became of it.
#[derive(Clone, Debug, Default)]
pub struct Conservation {
    /// The lines that the parsers have classified.
    pub(super) lines: LineCounts,
    /// The lines that the reader has counted.
    pub(super) line_count: u64,
    pub(super) record_count: u64,
}

impl Conservation {
    /// The number of lines in each class.
    pub fn lines(&self) -> &LineCounts {
        &self.lines
    }

    /// Adds the counts of another part of the same input.
    pub fn add(&mut self, other: &Conservation) {
        self.lines.add(&other.lines);
        self.line_count += other.line_count;
        self.record_count += other.record_count;
    }

    /// Checks, at the end of an input, that each line is in exactly one class, and that
    /// `handled_count` equals the number of records.
    pub fn check(&self, handled_count: u64) -> Result<(), ReadError> {
        let pairs = [
            ("lines", self.line_count, self.lines.total()),
            ("records", self.record_count, handled_count),
        ];
        match pairs.into_iter().find(|(_, expected, found)| expected != found) {
            Some((unit, expected, found)) => Err(ReadError::Conservation { unit, expected, found }),
            None => Ok(()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lost_line_or_record_is_an_error() {
        let mut conservation =
            Conservation { line_count: 3, record_count: 2, ..Default::default() };
        conservation.lines.in_records = 2;
        let message = |result: Result<(), ReadError>| result.unwrap_err().to_string();
        assert!(message(conservation.check(2)).contains("3 lines were read, but 2"));
        conservation.lines.comments = 1;
        assert!(message(conservation.check(1)).contains("2 records were read, but 1"));
        assert!(conservation.check(2).is_ok());
    }
}
