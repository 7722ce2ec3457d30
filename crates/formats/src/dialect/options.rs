//! Options that override detection.

use ninefold_notation::BoardOptions;
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

/// How to read an input. The defaults suit any file. More fields may be added, so end a literal
/// with `..ReadOptions::default()`.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// The container, instead of the one that would be detected.
    pub container: Option<Container>,
    /// The column with the puzzles: a name, a position from 1, or a dotted path into JSON.
    pub column: Option<String>,
    /// The column with the answers, in the same form.
    pub solution_column: Option<String>,
    /// A prefix that makes a line a comment, even in a table.
    pub comment_prefix: Option<String>,
    /// The size, box and symbols of its boards.
    pub board: BoardOptions,
    /// Whether to sample 100 records before returning any, to find columns that the first record
    /// lacks or leaves empty.
    pub samples_columns: bool,
}

/// What an input's records hold.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    Puzzles,
    /// Replies to the puzzles of another input. Prose and empty lines are records too.
    Answers,
    /// A player's grids for the puzzles of another input.
    Entries,
}

/// The format that holds an input's records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Container {
    /// A puzzle on each line.
    Lines,
    /// Grids drawn in rows, among any other text.
    Grids,
    /// Numbers, one for each cell, with line breaks anywhere.
    Numbers,
    /// A table with commas, semicolons, bars, colons or spaces between its fields.
    Csv,
    /// A table with tabs.
    Tsv,
    /// A JSON value on each line.
    Jsonl,
    /// One JSON document.
    Json,
    /// OpenSudoku's XML.
    Xml,
    /// A NumPy array.
    Npy,
}
