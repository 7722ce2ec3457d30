//! How an input is read, as `ninefold inspect` prints it.

use std::fmt;

use ninefold_notation::Notation;

use crate::dialect::{Container, Dialect, Syntax, format_names};
use crate::error::ReadError;
use crate::source::Compression;

/// How an input is read. It prints as `ninefold inspect` shows it.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(super) name: String,
    pub(super) compression: Option<Compression>,
    pub(crate) dialect: Dialect,
    pub(super) declared_count: Option<u64>,
    /// The line of a header in which no name is a conventional one.
    pub(super) uncertain_header: Option<u64>,
}

impl Plan {
    /// The input's name, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The format that holds the records.
    pub fn container(&self) -> Container {
        self.dialect.container()
    }

    /// The notation of its boards or, if they have mixed sizes, of the first.
    pub fn notation(&self) -> &Notation {
        &self.dialect.notation
    }

    /// Whether the sizes of its chunks add up to about the size of the file.
    pub fn is_read_as_stored(&self) -> bool {
        self.compression.is_none()
    }

    /// The number of puzzles that the first line declares.
    pub fn declared_count(&self) -> Option<u64> {
        self.declared_count
    }

    /// The column that boards are read from, if the input has columns.
    pub fn grid_column(&self) -> Option<&str> {
        let columns = &self.dialect.columns;
        (!columns.all.names.is_empty()).then_some(&columns.primary.path)
    }

    /// The one column that holds answers.
    pub fn answer_column(&self) -> Result<&str, ReadError> {
        Ok(&self.dialect.columns.get_answer_column()?.path)
    }

    /// The choices that the user should be told of. `flag` is the option that names this input's
    /// column, or `None` if the puzzles of all columns are read.
    pub fn notes(&self, flag: Option<&str>) -> Vec<String> {
        let columns = &self.dialect.columns;
        let header = self.uncertain_header.map(|line| format!("line {line} is taken for a header"));
        let column = flag.filter(|_| !columns.alternatives.is_empty()).map(|flag| {
            let (chosen, others) =
                (&columns.primary.path, format_names(columns.alternatives.iter()));
            format!("the puzzles are read from {chosen:?}, and not from {others}; {flag} chooses")
        });
        header.into_iter().chain(column).collect()
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Dialect { syntax, notation, columns, policy, board_options, .. } = &self.dialect;
        write!(f, "format:   {}", self.container())?;
        if let Syntax::Table(table) = syntax {
            let header = if policy.header.is_some() { "a header" } else { "no header" };
            write!(f, ", with {} between fields and {header}", table.grammar)?;
        }
        if let Some(compression) = self.compression {
            write!(f, ", compressed with {compression}")?;
        }
        let any_size = if board_options.allows_any_size() { "any size; the first is " } else { "" };
        writeln!(f, "\nboard:    {any_size}{notation}")?;
        if !columns.all.names.is_empty() {
            writeln!(f, "columns:  {}", format_names(columns.all.names.iter()))?;
            writeln!(f, "puzzles:  {:?}", columns.primary.path)?;
        }
        if !columns.answers.is_empty() {
            writeln!(f, "answers:  {}", format_names(columns.answers.iter().map(|it| &it.path)))?;
        }
        Ok(())
    }
}
