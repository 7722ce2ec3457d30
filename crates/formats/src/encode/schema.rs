//! The columns of a run's output, and where each column of an input goes among them.

use std::collections::{HashMap, HashSet};

use super::escape::{format_json_key, write_csv_field};
use super::format::Format;
use crate::batch::Plan;
use crate::dialect::Columns;

/// The format and the columns of a run's output.
///
/// A row has `puzzle` and `status`, the command's own columns, `file` if there are several, `line`
/// and `error`, and then the input's other columns.
#[derive(Debug)]
pub struct Schema {
    pub(super) format: Format,
    /// All but the input's columns.
    pub(super) own: Vec<&'static str>,
    stale: &'static [&'static str],
    pub(super) command_columns: usize,
    pub(super) has_file: bool,
    /// The names under which the first input's columns are written.
    pub(super) kept_names: Vec<Vec<u8>>,
}

/// What becomes of one column of an input.
pub(super) enum ColumnMapping {
    /// It is written as `puzzle`.
    Puzzle,
    /// An earlier ninefold command wrote it, and it goes on in the column of the same name.
    Shared(SharedColumn),
    Kept(KeptColumn),
}

impl ColumnMapping {
    #[inline(always)]
    pub(super) fn as_kept(&self) -> Option<&KeptColumn> {
        if let ColumnMapping::Kept(column) = self { Some(column) } else { None }
    }
}

/// A column that every command in a chain writes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum SharedColumn {
    Status,
    File,
    Line,
    Error,
}

pub(super) struct KeptColumn {
    pub(super) name: Vec<u8>,
    pub(super) json_key: Vec<u8>,
    /// Its index among the schema's kept columns. Those are the first input's, so it may have none.
    pub(super) index: Option<usize>,
}

impl Schema {
    /// For answers to records, with the command's own `columns`. An input's columns that the command
    /// makes `stale` get `input_` before their names.
    pub fn new(
        format: Format,
        columns: &[&'static str],
        stale: &'static [&'static str],
        first_input: Option<&Plan>,
        has_several_inputs: bool,
    ) -> Schema {
        let shares_file = first_input.is_some_and(|plan| {
            find_shared_columns(&plan.dialect.columns)
                .iter()
                .any(|(_, column)| *column == SharedColumn::File)
        });
        let has_file = has_several_inputs || shares_file;
        let file: &[&str] = if has_file { &["file"] } else { &[] };
        let own = [&["puzzle", "status"], columns, file, &["line", "error"]].concat();
        let mut schema = Schema {
            format,
            own,
            stale,
            command_columns: columns.len(),
            has_file,
            kept_names: Vec::new(),
        };
        let kept_name = |mapping| {
            if let ColumnMapping::Kept(column) = mapping { Some(column.name) } else { None }
        };
        schema.kept_names = first_input
            .iter()
            .flat_map(|plan| schema.map_columns(&plan.dialect.columns))
            .filter_map(kept_name)
            .collect();
        schema
    }

    /// For rows that come from no input, and have just these columns.
    pub fn without_input(format: Format, columns: &[&'static str]) -> Schema {
        Schema { own: columns.into(), ..Schema::new(format, columns, &[], None, false) }
    }

    /// The format being written.
    pub fn format(&self) -> Format {
        self.format
    }

    pub(super) fn delimiter(&self) -> u8 {
        if self.format == Format::Tsv { b'\t' } else { b',' }
    }

    /// The bytes before the first row.
    pub fn header(&self) -> Vec<u8> {
        let mut header = Vec::new();
        if matches!(self.format, Format::Csv | Format::Tsv) {
            for name in self
                .own
                .iter()
                .map(|name| name.as_bytes())
                .chain(self.kept_names.iter().map(Vec::as_slice))
            {
                write_csv_field(name, &mut header);
                header.push(self.delimiter());
            }
            header.pop();
            header.push(b'\n');
        }
        header
    }

    /// The mapping of each of an input's columns.
    pub(super) fn map_columns(&self, input: &Columns) -> Vec<ColumnMapping> {
        let shared = find_shared_columns(input);
        let indices: HashMap<&[u8], usize> =
            self.kept_names.iter().map(Vec::as_slice).zip(0..).collect();
        let mut allocator = NameAllocator::new(self, input);
        let mapping = |(index, name): (usize, &Vec<u8>)| match shared
            .iter()
            .find(|(position, _)| *position == index)
        {
            _ if index == input.primary.index && !input.keeps_primary => ColumnMapping::Puzzle,
            Some(&(_, column)) if column != SharedColumn::File || self.has_file => {
                ColumnMapping::Shared(column)
            }
            _ => {
                let name = allocator.allocate_name(name);
                ColumnMapping::Kept(KeptColumn {
                    index: indices.get(&name[..]).copied(),
                    json_key: format_json_key(&name),
                    name,
                })
            }
        };
        input.all.names.iter().enumerate().map(mapping).collect()
    }

    pub(super) fn is_reserved(&self, name: &[u8]) -> bool {
        self.own.iter().chain(self.stale).any(|own| own.as_bytes().eq_ignore_ascii_case(name))
    }
}

/// The columns that show by their names and order that ninefold wrote them.
fn find_shared_columns(input: &Columns) -> Vec<(usize, SharedColumn)> {
    let names: Vec<&[u8]> = input.all.names.iter().map(Vec::as_slice).collect();
    let line = names.windows(2).position(|pair| pair == [&b"line"[..], b"error"]);
    match (&names[..], line) {
        _ if !input.has_own_status => Vec::new(),
        ([b"puzzle", b"status", b"solution"], _) => vec![(1, SharedColumn::Status)],
        ([b"puzzle", b"status", ..], Some(line)) => {
            let file = (names[line - 1] == b"file").then_some((line - 1, SharedColumn::File));
            [(1, SharedColumn::Status), (line, SharedColumn::Line), (line + 1, SharedColumn::Error)]
                .into_iter()
                .chain(file)
                .collect()
        }
        _ => Vec::new(),
    }
}

/// Gives each kept column a name of its own.
struct NameAllocator<'a> {
    schema: &'a Schema,
    in_input: HashSet<&'a [u8]>,
    /// Each name that has been asked for, and how often.
    uses: HashMap<Vec<u8>, usize>,
}

impl<'a> NameAllocator<'a> {
    fn new(schema: &'a Schema, input: &'a Columns) -> NameAllocator<'a> {
        NameAllocator {
            schema,
            in_input: input.all.names.iter().map(Vec::as_slice).collect(),
            uses: HashMap::new(),
        }
    }

    /// A name that the command uses gets `input_` before it, and a repeated one `_2` and so on after it.
    fn allocate_name(&mut self, requested: &[u8]) -> Vec<u8> {
        let mut name = requested.to_vec();
        while self.schema.is_reserved(&name)
            || name != requested && self.in_input.contains(&name[..])
        {
            name.splice(0..0, *b"input_");
        }
        let uses = self.uses.entry(name.clone()).or_default();
        loop {
            *uses += 1;
            let numbered = if *uses == 1 {
                name.clone()
            } else {
                [&name, format!("_{uses}").as_bytes()].concat()
            };
            if *uses == 1 || !self.in_input.contains(&numbered[..]) {
                return numbered;
            }
        }
    }
}
