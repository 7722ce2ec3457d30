//! Results as JSON.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use serde_json::ser::{Formatter, Serializer};

use super::{Results, Run};
use crate::error::Error;

pub(super) const FORMAT: &str = "ninefold-results";
pub(super) const VERSION: u64 = 1;

impl Results {
    /// Reads a result file of this release or any earlier one.
    pub fn from_json(text: &str) -> Result<Results, Error> {
        #[derive(Deserialize)]
        struct Label {
            format: String,
            version: u64,
        }
        let text = text.trim_start_matches('\u{feff}');
        let damaged = |error: serde_json::Error| Error::Damaged(error.to_string());
        let label: Label = serde_json::from_str(text).map_err(damaged)?;
        if label.format != FORMAT {
            return Err(Error::Damaged(format!("its format is {:?}", label.format)));
        }
        if label.version > VERSION {
            return Err(Error::Newer(label.version));
        }
        let results: Results = serde_json::from_str(text).map_err(damaged)?;
        if let Some(run) = results.runs.iter().find(|run| !results.fits_its_set(run)) {
            let title = run.title();
            return Err(Error::Damaged(format!("the figures for {title} do not fit its set")));
        }
        Ok(results)
    }

    fn fits_its_set(&self, run: &Run) -> bool {
        let Some(set) = self.sets.iter().find(|set| set.name == run.set) else { return false };
        let size = set.puzzles.len();
        let mut lists = run.counters.lists().into_iter().chain([&run.puzzle_ns[..]]);
        let has_times = !run.seconds.is_empty() && run.seconds.iter().all(|&seconds| seconds > 0.0);
        (size > 0 && set.solutions.len() == size)
            && lists.all(|list| list.is_empty() || list.len() == size)
            && run.gave_up.is_sorted_by(|a, b| a < b)
            && run.gave_up.iter().all(|&index| index < size)
            && (run.problem.is_some() || has_times)
    }

    /// The result file, with a line for each set and each run so that it diffs well.
    pub fn to_json(&self) -> String {
        let mut text = Vec::new();
        let mut serializer = Serializer::with_formatter(&mut text, OuterListsOnLines::default());
        self.serialize(&mut serializer).expect("results are plain data, written to memory");
        String::from_utf8_lossy_owned(text) + "\n"
    }
}

/// Compact JSON, but for a line break before each element of a list that is in no other list.
#[derive(Default)]
struct OuterListsOnLines {
    open_lists: usize,
}

impl Formatter for OuterListsOnLines {
    fn begin_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open_lists += 1;
        out.write_all(b"[")
    }

    fn end_array<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        self.open_lists -= 1;
        out.write_all(b"]")
    }

    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b"," })?;
        out.write_all(if self.open_lists == 1 { b"\n" } else { b"" })
    }
}
