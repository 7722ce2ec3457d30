//! A second file, with the answers or a player's entries for the puzzles.

use std::path::Path;

use anyhow::{Context, Result};
use ninefold_formats::{
    AnswerKind, AnswerReader, Pairing, Plan, ReadOptions, Records, Replies, Source, open_argument,
};

/// An [`AnswerReader`] whose errors name its file.
pub struct AnswerFile {
    pub name: String,
    reader: AnswerReader,
}

impl AnswerFile {
    pub fn open(
        path: &Path,
        solution_column: Option<String>,
        puzzle_options: &ReadOptions,
        kind: AnswerKind,
        pairing: Pairing,
    ) -> Result<AnswerFile> {
        let options = ReadOptions {
            solution_column,
            column: None,
            container: None,
            ..puzzle_options.clone()
        };
        let name = Source::name_of(path);
        let source = open_argument(path, &options).with_context(|| name.clone())?;
        Ok(AnswerFile { reader: AnswerReader::new(source, options, kind, pairing), name })
    }

    pub fn describe(&self) -> String {
        let source = match self.reader.plan().and_then(Plan::grid_column) {
            Some(column) => format!("the column {column:?} of {}", self.name),
            None => format!("the answers in {}", self.name),
        };
        match self.reader.key_column() {
            Some(key) => format!("{source}, joined on {key:?}"),
            None => source,
        }
    }

    /// The replies to the next batch of `puzzles`.
    pub fn take(&mut self, puzzles: &Records) -> Result<Replies> {
        self.reader.take(puzzles).with_context(|| self.name.clone())
    }

    /// Reads to the end, and returns the number of answers.
    pub fn finish(&mut self, puzzle_count: u64) -> Result<u64> {
        self.reader.finish(puzzle_count).with_context(|| self.name.clone())
    }
}
