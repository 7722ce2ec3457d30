//! The columns of an input, and the role of each.

use std::borrow::Cow;

use crate::error::ReadError;
use crate::fields::json_tree::{split_columns, visit_path};

/// The maximum number of names in a message.
const MAX_LISTED_NAMES: usize = 20;

/// A column, or a part of one that holds JSON.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Column {
    /// Its index among the input's columns.
    pub(crate) index: usize,
    /// Its name, and then any dotted path into it.
    pub(crate) path: String,
}

/// The columns that the first records of an input have.
#[derive(Clone, Debug, Default)]
pub(crate) struct ColumnSet {
    /// Empty if the input has no columns.
    pub(crate) names: Vec<Vec<u8>>,
    /// Each leaf. In a table, those are the columns.
    pub(crate) leaves: Vec<Column>,
    /// The sources of the first JSON records, against which a path is checked.
    pub(crate) json_sample: Vec<Vec<u8>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Columns {
    pub(crate) all: ColumnSet,
    /// The column from which each record's board is read.
    pub(crate) primary: Column,
    pub(crate) is_primary_explicit: bool,
    /// Whether that column has boards with blanks.
    pub(crate) expects_blanks: bool,
    /// Whether that column has more than its boards, so that the output keeps it.
    pub(crate) keeps_primary: bool,
    /// The other columns that hold other puzzles.
    pub(crate) alternatives: Vec<String>,
    /// The columns that could hold answers.
    pub(crate) answers: Vec<Column>,
    pub(crate) are_answers_explicit: bool,
    /// Whether the `status` column has only values that ninefold writes.
    pub(crate) has_own_status: bool,
}

impl Columns {
    /// The one column that holds answers.
    pub(crate) fn get_answer_column(&self) -> Result<&Column, ReadError> {
        match &self.answers[..] {
            [] => Err(ReadError::NoAnswers),
            [only] => Ok(only),
            several => Err(ReadError::SeveralAnswers(
                several.iter().map(|it| format!("{:?}", it.path)).collect(),
            )),
        }
    }
}

impl ColumnSet {
    fn iter_names(&self) -> impl Iterator<Item = (usize, Cow<'_, str>)> {
        self.names.iter().map(|name| String::from_utf8_lossy(name)).enumerate()
    }

    /// The column with this `name` in any case, at this dotted path, or at this position from 1.
    pub(crate) fn find(&self, name: &str) -> Result<Column, ReadError> {
        let to_column = |(index, path): (usize, Cow<str>)| Column { index, path: path.into() };
        let find_name = || self.iter_names().find(|(_, other)| other == name).map(to_column);
        // A leaf, or an object or list that contains one.
        let find_prefix = |is_equal: fn(&str, &str) -> bool| {
            self.leaves.iter().find_map(|leaf| {
                let (prefix, rest) = leaf.path.split_at_checked(name.len())?;
                let is_match = is_equal(prefix, name)
                    && (rest.is_empty() || self.is_json() && rest.starts_with('.'));
                is_match.then(|| Column { index: leaf.index, path: prefix.into() })
            })
        };
        let find_position =
            || self.iter_names().nth(name.parse::<usize>().ok()?.checked_sub(1)?).map(to_column);
        (find_name().or_else(|| find_prefix(|a, b| a == b)))
            .or_else(|| self.find_in_sample(name))
            .or_else(|| find_prefix(str::eq_ignore_ascii_case))
            .or_else(find_position)
            .ok_or_else(|| self.report_missing(name))
    }

    pub(crate) fn is_json(&self) -> bool {
        !self.json_sample.is_empty()
    }

    /// The column for a `path` with indices, if some sampled record has a value there.
    fn find_in_sample(&self, path: &str) -> Option<Column> {
        let is_parent =
            |name: &str| path.strip_prefix(name).is_some_and(|rest| rest.starts_with('.'));
        let (index, _) = self.iter_names().find(|(_, name)| is_parent(name))?;
        let has_value = |record: &Vec<u8>| {
            let (mut columns, mut is_found) = (Vec::new(), false);
            let _ = split_columns(record, &mut columns);
            visit_path(&columns, path, &mut |_| is_found = true);
            is_found
        };
        self.json_sample.iter().any(has_value).then(|| Column { index, path: path.into() })
    }

    pub(crate) fn report_missing(&self, name: &str) -> ReadError {
        let paths = || self.leaves.iter().map(|leaf| leaf.path.as_str());
        let normalize = |text: &str| text.chars().take(200).collect::<String>().to_lowercase();
        let nearest =
            paths().min_by_key(|path| strsim::osa_distance(&normalize(path), &normalize(name)));
        let present = if self.leaves.is_empty() { "none".into() } else { format_names(paths()) };
        ReadError::NoColumn { name: name.into(), nearest: nearest.map(String::from), present }
    }
}

/// `names` in quotes. Only the first few of a long list are shown.
pub(crate) fn format_names(names: impl ExactSizeIterator<Item = impl AsRef<[u8]>>) -> String {
    let hidden_count = names.len().saturating_sub(MAX_LISTED_NAMES);
    let quoted = names
        .take(MAX_LISTED_NAMES)
        .map(|name| format!("{:?}", String::from_utf8_lossy(name.as_ref())));
    let suffix = if hidden_count > 0 { format!(" and {hidden_count} more") } else { String::new() };
    quoted.collect::<Vec<_>>().join(", ") + &suffix
}
