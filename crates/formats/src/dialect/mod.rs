//! How an input is read, as an immutable value. Detection produces it, and the parsers follow it.

mod columns;
mod options;
mod record;

use std::ops::Range;

use ninefold_notation::{BoardOptions, Notation, ScanMode, Scanner, TextPolicy};

pub(crate) use self::columns::{Column, ColumnSet, Columns, format_names};
pub(crate) use self::options::Role;
pub use self::options::{Container, ReadOptions};
pub(crate) use self::record::{FieldName, FieldReader, split_valid_columns, visit_json_column};
use crate::split::delimited::Delimited;
use crate::split::lines;
use crate::split::npy::ArrayLayout;

#[derive(Clone, Debug)]
pub(crate) struct Dialect {
    pub(crate) syntax: Syntax,
    pub(crate) notation: Notation,
    pub(crate) columns: Columns,
    pub(crate) policy: TextPolicy,
    /// What the user has specified about the boards.
    pub(crate) board_options: BoardOptions,
    pub(crate) role: Role,
}

#[derive(Clone, Debug)]
pub(crate) enum Syntax {
    Lines,
    Grids(GridStyle),
    Numbers,
    Table(TableSyntax),
    JsonLines,
    JsonDocument,
    Xml,
    /// An array, and the size of one record in bytes.
    Npy(ArrayLayout, usize),
}

/// How the first grid of an input is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GridStyle {
    OneLine,
    /// Rows of numbers with spaces, as in programming contests.
    Spaced,
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct TableSyntax {
    pub(crate) grammar: Delimited,
    /// The number of fields in a row, where each group of cell columns counts once.
    pub(crate) field_count: usize,
    /// The runs of columns that are one board each.
    pub(crate) cell_groups: Vec<Range<usize>>,
}

impl TableSyntax {
    /// Whether it is plain text that happens to have a puzzle in one column. Its lines have no fixed
    /// number of words, so that number does not distinguish a record from a comment.
    pub(crate) fn is_free_text(&self) -> bool {
        !self.grammar.has_quoting
    }
}

impl Dialect {
    pub(crate) fn container(&self) -> Container {
        match &self.syntax {
            Syntax::Lines => Container::Lines,
            Syntax::Grids(_) => Container::Grids,
            Syntax::Numbers => Container::Numbers,
            Syntax::Table(table) if table.grammar.delimiter == b'\t' => Container::Tsv,
            Syntax::Table(_) => Container::Csv,
            Syntax::JsonLines => Container::Jsonl,
            Syntax::JsonDocument => Container::Json,
            Syntax::Xml => Container::Xml,
            Syntax::Npy(..) => Container::Npy,
        }
    }

    /// Whether all its boards are standard 9x9 grids, as far as a fast path needs to know.
    #[inline]
    pub(crate) fn has_fast_paths(&self) -> bool {
        self.notation.is_standard_nine() && !self.board_options.allows_any_size()
    }

    /// A scanner for its text, if that is plain text in which a record may span lines.
    pub(crate) fn create_scanner(&self, is_interactive: bool) -> Option<Scanner> {
        let mode = match self.syntax {
            Syntax::Lines if self.role == Role::Puzzles => ScanMode::Lines,
            Syntax::Grids(_) if is_interactive => ScanMode::InteractiveGrids,
            Syntax::Grids(_) => ScanMode::Grids,
            Syntax::Numbers => ScanMode::Numbers,
            _ => return None,
        };
        Some(Scanner::new(mode, &self.notation).with_policy(&self.policy, &self.board_options))
    }

    /// The offset after the last record of `text` that ends within `size` bytes, or else after the
    /// first. It is 0 if no record is complete.
    pub(crate) fn find_boundary(&self, text: &[u8], size: usize, is_eof: bool) -> usize {
        match &self.syntax {
            Syntax::Table(table) => table.grammar.find_boundary(text, size, is_eof),
            Syntax::Npy(_, record_size) => {
                text.len().min(size.max(*record_size)) / record_size * record_size
            }
            _ => lines::find_boundary(text, size, is_eof),
        }
    }
}
