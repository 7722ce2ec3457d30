//! The lines before the first record: titles, comments, a count and a header.

use ninefold_notation::text::{is_empty, split_lines, strip_padding};
use ninefold_notation::{Candidate, LineCounts, ScanMode, Scanner};

use super::request::{Preamble, Sample};
use crate::dialect::Role;

impl Sample<'_> {
    /// The preamble of the first `length` bytes, in which the lines at the offsets `headers` are headers.
    pub(super) fn create_preamble(self, length: usize, headers: &[Option<usize>]) -> Preamble {
        let mut counts = LineCounts::default();
        for (span, line_number) in split_lines(&self.text[..length]).zip(1..) {
            match &self.text[span.clone()] {
                _ if headers.contains(&Some(span.start)) => counts.headers += 1,
                line if is_empty(line) => counts.empty += 1,
                line if self.is_comment(line) => counts.comments += 1,
                _ => counts.add_skipped(line_number),
            }
        }
        Preamble { length, counts, ..Preamble::default() }
    }

    /// The offset and the value of the first line, if it is only the number of puzzles.
    pub(super) fn find_count_line(self) -> Option<(usize, u64)> {
        let (mut lines, side) = (self.iter_content_lines(), self.notation.side());
        let (start, line) = lines.next()?;
        // In a spreadsheet with empty blanks, a number that is alone in its row is a given.
        let is_sheet_row = |line: &[u8]| {
            let fields = || line.split(|byte| b",;\t".contains(byte));
            fields().count() == side && fields().any(|field| field.trim_ascii().is_empty())
        };
        let digits = strip_padding(line);
        let is_count = digits.len() < 8
            && digits.len() != side
            && !matches!(digits, [b'0', _, ..])
            && digits.iter().all(u8::is_ascii_digit)
            && !(is_sheet_row(line) && lines.next().is_none_or(|(_, next)| is_sheet_row(next)));
        Some((start, str::from_utf8(digits).ok().filter(|_| is_count)?.parse().ok()?))
    }

    /// Whether `line` is a puzzle, valid or malformed, or a placeholder for one.
    pub(super) fn resembles_record(self, line: &[u8]) -> bool {
        let (mut scanner, mut found) =
            (Scanner::new(ScanMode::Grids, self.notation), Vec::<Candidate>::new());
        let _ = scanner.scan(line, 1, &mut found).and_then(|()| scanner.finish(&mut found));
        // A number by itself is a truncated puzzle.
        let value = strip_padding(line);
        !found.is_empty() || !value.is_empty() && value.iter().all(u8::is_ascii_digit)
    }

    /// Whether it is only empty lines, or a count of 0. Among answers, an empty line is a record.
    pub(super) fn has_no_records(self) -> bool {
        let is_zero_count = || {
            self.iter_content_lines().count() == 1
                && self.find_count_line().is_some_and(|(_, count)| count == 0)
        };
        (self.text.is_empty() || self.request.role == Role::Puzzles)
            && (split_lines(self.text).all(|span| is_empty(&self.text[span])) || is_zero_count())
    }
}
