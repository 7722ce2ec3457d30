//! Which lines of a plain-text file are not records.

use crate::lines::is_comment;
use crate::model::Notation;
use crate::model::text::trim;

/// The lines of a file that are not records, other than its default comments.
#[derive(Clone, Debug, Default)]
pub struct TextPolicy {
    /// A header line, which occurs again where files were concatenated.
    pub header: Option<Vec<u8>>,
    /// A title such as `Puzzle 1`. A line that differs from it only in its digits is skipped.
    pub numbered_title: Option<Vec<u8>>,
    /// An additional prefix for comments.
    pub comment_prefix: Option<Vec<u8>>,
    /// Whether to read the `[State]` section of a saved game instead of `[Puzzle]`.
    pub reads_state: bool,
}

impl TextPolicy {
    /// Whether `line` repeats the header.
    pub fn is_header(&self, line: &[u8]) -> bool {
        self.header.as_ref().is_some_and(|header| header.eq_ignore_ascii_case(trim(line)))
    }

    /// Whether `line` starts with the comment prefix.
    #[inline]
    pub fn has_comment_prefix(&self, line: &[u8]) -> bool {
        self.comment_prefix.as_ref().is_some_and(|prefix| line.starts_with(prefix))
    }

    /// Whether `line` is a comment. Below a header, a quoted line is a field and never a comment.
    pub fn is_comment(&self, line: &[u8], notation: &Notation) -> bool {
        let is_quoted_field = self.header.is_some() && line.starts_with(b"\"");
        self.has_comment_prefix(line) || !is_quoted_field && is_comment(line, notation)
    }

    pub(super) fn is_numbered_title(&self, line: &[u8]) -> bool {
        let is_letter = |byte: &&u8| !byte.is_ascii_digit();
        let matches = |title: &Vec<u8>| {
            title.iter().filter(is_letter).eq(trim(line).iter().filter(is_letter))
        };
        self.numbered_title.as_ref().is_some_and(matches)
    }
}
