//! The input and the output of detection.

use ninefold_notation::text::{is_empty, split_lines};
use ninefold_notation::{LineCounts, Notation, TextPolicy, is_comment};

use crate::dialect::{Columns, Container, Dialect, ReadOptions, Role, Syntax};
use crate::fields::Framer;

/// The first bytes of an input. Unless it is a document, they are whole lines.
#[derive(Clone, Copy)]
pub(crate) struct Prefix<'a> {
    pub(crate) bytes: &'a [u8],
    /// Whether they are all of the input.
    pub(crate) is_eof: bool,
    /// Whether no longer prefix will be offered.
    pub(crate) is_final: bool,
}

/// What the caller knows about an input.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a> {
    pub(crate) options: &'a ReadOptions,
    pub(crate) role: Role,
    /// The notation, if it is that of another input's puzzles.
    pub(crate) notation: Option<&'a Notation>,
    /// Whether its name has the extension `.csv` or `.tsv`.
    pub(crate) has_table_extension: bool,
}

pub(crate) enum Decision {
    NeedMore,
    /// The input has no records, and that is not an error.
    Empty,
    /// The input is not divided into lines.
    Document(Container),
    Ready(Box<Detection>),
}

pub(crate) struct Detection {
    pub(crate) dialect: Dialect,
    pub(crate) preamble: Preamble,
    /// For a JSON or XML document, the framer that has consumed the preamble.
    pub(crate) framer: Option<Framer>,
}

/// What precedes the first record.
#[derive(Default)]
pub(crate) struct Preamble {
    /// Its length in bytes.
    pub(crate) length: usize,
    pub(crate) counts: LineCounts,
    /// The number of puzzles that its first line declares.
    pub(crate) declared_count: Option<u64>,
    /// The line of a header in which no name is a conventional one.
    pub(crate) uncertain_header: Option<u64>,
}

impl Request<'_> {
    /// A dialect without columns or a header.
    pub(super) fn create_dialect(&self, syntax: Syntax, notation: &Notation) -> Dialect {
        let prefix = self.options.comment_prefix.as_deref().filter(|prefix| !prefix.is_empty());
        let (comment_prefix, reads_state) = (prefix.map(Vec::from), self.role == Role::Entries);
        Dialect {
            syntax,
            notation: notation.clone(),
            columns: Columns::default(),
            policy: TextPolicy { comment_prefix, reads_state, ..TextPolicy::default() },
            board_options: self.options.board.clone(),
            role: self.role,
        }
    }

    /// The column that the user has named, if any.
    pub(super) fn get_named_column(&self) -> Option<&str> {
        self.options.column.as_deref().or(self.options.solution_column.as_deref())
    }
}

/// A prefix of text, and the notation in which it is being read.
#[derive(Clone, Copy)]
pub(super) struct Sample<'a> {
    pub(super) prefix: Prefix<'a>,
    /// The prefix with an LF for each CR that ends a line by itself.
    pub(super) text: &'a [u8],
    pub(super) notation: &'a Notation,
    pub(super) request: &'a Request<'a>,
}

impl<'a> Sample<'a> {
    pub(super) fn has_comment_prefix(self, line: &[u8]) -> bool {
        let prefix = self.request.options.comment_prefix.as_ref();
        prefix.is_some_and(|prefix| !prefix.is_empty() && line.starts_with(prefix.as_bytes()))
    }

    pub(super) fn is_comment(self, line: &[u8]) -> bool {
        self.has_comment_prefix(line) || is_comment(line, self.notation)
    }

    /// The offset and the text of each line that is neither empty nor a comment.
    pub(super) fn iter_content_lines(self) -> impl Iterator<Item = (usize, &'a [u8])> {
        let lines = split_lines(self.text).map(move |span| (span.start, &self.text[span]));
        lines.filter(move |(_, line)| !is_empty(line) && !self.is_comment(line))
    }
}

impl Decision {
    pub(super) fn ready(dialect: Dialect, preamble: Preamble) -> Decision {
        Decision::Ready(Box::new(Detection { dialect, preamble, framer: None }))
    }
}
