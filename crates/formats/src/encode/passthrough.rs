//! Copying a record's other fields into its row, so that none is lost.

use std::borrow::Cow;
use std::ops::Range;

use ninefold_notation::text::trim;
use ninefold_notation::{
    BoardChange, FieldParser, Notation, RecordError, has_blanks, rewrite_boards,
};

use super::escape::{format_json_key, write_csv_field, write_json_text};
use super::schema::{ColumnMapping, KeptColumn, Schema, SharedColumn};
use crate::batch::Record;
use crate::dialect::{Dialect, FieldName, FieldReader, Syntax, TableSyntax};
use crate::fields::json_tree::visit_leaves;
use crate::fields::names::is_status;
use crate::fields::{Field, Leaf};
use crate::parse::Puzzles;
use crate::split::json::JsonValue;

/// What precedes, in `error`, a field that has no column.
pub(super) const NO_COLUMN: &[u8] = b"no column for ";

/// A warning about a row that has been written without loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum RowWarning {
    #[error("a field is not UTF-8, and is written as an array of its bytes")]
    NotUtf8,
    #[error("{found} fields where the header has {expected}, so its other columns may be shifted")]
    Ragged { found: usize, expected: usize },
    #[error("a field has no column in the output, and is kept in \"error\"")]
    NoColumn,
}

/// Encodes the other fields of one record after another.
pub(super) struct PassthroughEncoder<'a> {
    reader: FieldReader<'a>,
    pub(super) fields: EncodedFields<'a>,
}

/// The other fields of the last record, ready to be written.
pub(super) struct EncodedFields<'a> {
    schema: &'a Schema,
    dialect: &'a Dialect,
    mappings: Vec<ColumnMapping>,
    parser: FieldParser,
    /// The escaped fields. In JSON they have their names and commas.
    pub(super) text: Vec<u8>,
    /// In a table, the range of that text for each of the schema's kept columns.
    pub(super) ranges: Vec<Option<Range<usize>>>,
    /// The fields that have no column, as they will appear in `error`.
    pub(super) unmapped: Vec<u8>,
    /// The value that an earlier command wrote in each shared column.
    shared: [Vec<u8>; 4],
    pub(super) warning: Option<RowWarning>,
}

impl<'a> PassthroughEncoder<'a> {
    pub(super) fn new(
        schema: &'a Schema,
        dialect: &'a Dialect,
        notation: &Notation,
    ) -> PassthroughEncoder<'a> {
        let fields = EncodedFields {
            schema,
            dialect,
            mappings: schema.map_columns(&dialect.columns),
            parser: FieldParser::new(notation),
            text: Vec::new(),
            ranges: vec![None; schema.kept_names.len()],
            unmapped: Vec::new(),
            shared: Default::default(),
            warning: None,
        };
        PassthroughEncoder { reader: FieldReader::new(dialect), fields }
    }

    /// As `encode`, but not inlined, since a change takes far longer than the call.
    #[inline(never)]
    pub(super) fn encode_changed(&mut self, record: Record, change: Option<BoardChange>) {
        self.encode(record, change)
    }

    #[inline(always)]
    pub(super) fn encode(&mut self, record: Record, change: Option<BoardChange>) {
        let (dialect, fields) = (self.fields.dialect, &mut self.fields);
        fields.clear();
        let (mut found, mut has_extra_fields) = (0, false);
        record.visit_fields(
            &mut self.reader,
            #[inline(always)]
            |name, value| {
                found += 1;
                has_extra_fields |= matches!(name, FieldName::Extra(_));
                fields.add(name, value, record, change);
            },
        );
        let Syntax::Table(table) = &dialect.syntax else { return };
        let expected = dialect.columns.all.names.len();
        if has_extra_fields {
            found = fields.merge_extra_fields(record, table, change);
        }
        let is_ragged = has_extra_fields || found < expected.min(table.field_count);
        if is_ragged && dialect.policy.header.is_some() && !table.is_free_text() {
            fields.warning = Some(RowWarning::Ragged { found, expected });
        }
    }
}

impl EncodedFields<'_> {
    #[inline(always)]
    fn clear(&mut self) {
        self.text.clear();
        self.ranges.fill(None);
        self.unmapped.clear();
        self.shared.iter_mut().for_each(Vec::clear);
        self.warning = None;
    }

    /// The value that an earlier command wrote in a `column` that a chain of commands shares.
    #[inline(always)]
    pub(super) fn get_earlier(&self, column: SharedColumn) -> Option<&[u8]> {
        Some(&self.shared[column as usize][..]).filter(|value| !value.is_empty())
    }

    /// In a table, extra fields come from unquoted delimiters. So they join the last column, unless
    /// that is the puzzle's. Returns the number of fields.
    #[cold]
    fn merge_extra_fields(
        &mut self,
        record: Record,
        table: &TableSyntax,
        change: Option<BoardChange>,
    ) -> usize {
        let mut values = table.split_values(record.source(), record.has_quotes());
        while values.pop_if(|value| trim(value).is_empty()).is_some() {}
        let (found, last) = (values.len(), self.mappings.len() - 1);
        if let ColumnMapping::Kept(_) = self.mappings[last] {
            let merged = values.split_off(last).join(&table.grammar.delimiter);
            self.clear();
            for (index, value) in
                values.iter().map(|value| &**value).chain([&merged[..]]).enumerate()
            {
                self.add(FieldName::Column(index), Field::Text(value), record, change);
            }
        }
        found
    }

    #[inline(always)]
    fn add(&mut self, name: FieldName, value: Field, record: Record, change: Option<BoardChange>) {
        let text = name.get_text(self.dialect);
        let FieldName::Column(index) = name else {
            return self.add_changed(None, text, value, change);
        };
        match self.mappings[index] {
            ColumnMapping::Puzzle => {
                if !self.is_only_puzzle(value, record) {
                    self.add_changed(None, text, value, change)
                }
            }
            ColumnMapping::Shared(column) => self.add_shared(column, text, value),
            ColumnMapping::Kept(_) if change.is_none() => {
                self.write_field(Some(index), text, value)
            }
            ColumnMapping::Kept(_) => self.add_changed(Some(index), text, value, change),
        }
    }

    fn add_changed(
        &mut self,
        index: Option<usize>,
        name: &[u8],
        value: Field,
        change: Option<BoardChange>,
    ) {
        // No shuffle changes a canonical form.
        match (change.filter(|_| !name.ends_with(b"canonical")), value) {
            (None, _) => self.write_field(index, name, value),
            (Some(change), Field::Text(text)) => {
                let changed = rewrite_boards(text, &mut self.parser, change);
                self.write_field(index, name, Field::Text(changed.as_deref().unwrap_or(text)))
            }
            (Some(change), Field::Json(json)) => {
                let changed = rewrite_json(json, &mut self.parser, change);
                self.write_field(index, name, Field::Json(JsonValue(&changed)))
            }
        }
    }

    /// Writes a field of the input's column with this `index`, or else with this `name`.
    #[inline(always)]
    fn write_field(&mut self, index: Option<usize>, name: &[u8], value: Field) {
        let column = index.and_then(|index| self.mappings[index].as_kept());
        if self.schema.format.is_json() {
            match column {
                Some(column) => self.text.extend_from_slice(&column.json_key),
                None => self.text.extend(format_json_key(&self.choose_extra_name(name))),
            }
            match value {
                Field::Json(json) => self.text.extend_from_slice(json.to_one_line().as_bytes()),
                Field::Text(text) if write_json_text(text, &mut self.text) => {}
                Field::Text(_) => self.warning = Some(RowWarning::NotUtf8),
            }
            return self.text.push(b',');
        }
        let find_by_name = || self.schema.kept_names.iter().position(|kept| kept == name);
        match column
            .map_or_else(find_by_name, |column| column.index)
            .filter(|&it| self.ranges[it].is_none())
        {
            Some(index) => {
                let start = self.text.len();
                write_csv_field(&value.to_plain(), &mut self.text);
                self.ranges[index] = Some(start..self.text.len());
            }
            None => self.add_unmapped(name, value),
        }
    }

    fn choose_extra_name(&self, name: &[u8]) -> Vec<u8> {
        let kept = || self.mappings.iter().filter_map(ColumnMapping::as_kept);
        let mut name = name.to_vec();
        while self.schema.is_reserved(&name)
            || kept().any(|column: &KeptColumn| column.name == name)
        {
            name.splice(0..0, *b"input_");
        }
        name
    }

    #[cold]
    fn add_unmapped(&mut self, name: &[u8], value: Field) {
        let value = value.to_plain();
        if !trim(&value).is_empty() {
            let separator: &[u8] = if self.unmapped.is_empty() { b"" } else { b"; " };
            self.unmapped.extend([separator, NO_COLUMN, name, b": ", &value].concat());
            self.warning = Some(RowWarning::NoColumn);
        }
    }

    /// A value that ninefold would not have written is the user's own, and is not overwritten.
    fn add_shared(&mut self, column: SharedColumn, name: &[u8], value: Field) {
        let text = value.to_plain();
        let is_own = match column {
            SharedColumn::Status => is_status(&text),
            SharedColumn::Line => {
                text.first() != Some(&b'0') && text.iter().all(u8::is_ascii_digit)
            }
            SharedColumn::File | SharedColumn::Error => true,
        };
        if is_own {
            self.shared[column as usize].extend_from_slice(&text)
        } else {
            self.add_unmapped(name, value)
        }
    }

    /// Whether the `puzzle` column will show all that `value` holds.
    #[inline(always)]
    fn is_only_puzzle(&mut self, value: Field, record: Record) -> bool {
        let numbers = match record.locate_puzzle() {
            Ok((Puzzles::Grids(grids), index)) => &grids[index].numbers()[..],
            Ok((Puzzles::Boards(boards), index)) => boards[index].numbers(),
            Ok((Puzzles::Marks(_), _)) => &[],
            Err(error) => return !matches!(error, RecordError::Shifted { .. }),
        };
        let cells = match (value, value.source()) {
            (Field::Json(_), [b'"', cells @ .., _]) | (_, cells) => cells,
        };
        // A digit where the puzzle has its first blank shows that this is another board.
        let first_blank = numbers.iter().position(|&number| number == 0);
        cells.len() == numbers.len()
            && !cells.is_empty()
            && first_blank.is_none_or(|it| matches!(cells[it], b'.' | b'0'))
            || self.holds_only_puzzle(value, record)
    }

    fn holds_only_puzzle(&mut self, value: Field, record: Record) -> bool {
        let Ok(own) = record.puzzle() else { return false };
        let mut leaf_count = 0;
        self.parser.clear();
        visit_leaves(value, "", &mut |_, _, leaf| {
            leaf_count += 1;
            leaf.add_to_parser(&mut self.parser, false)
        });
        let summary = self.parser.summarize();
        let is_own = summary
            .puzzle
            .as_deref()
            .map_or(summary.has_full_board && !has_blanks(&own), |it| *it == own);
        leaf_count == 1 && (summary.is_missing || is_own && !summary.has_other_text)
    }
}

/// The source of `value`, with the boards in all its leaves changed.
fn rewrite_json<'a>(
    value: JsonValue<'a>,
    parser: &mut FieldParser,
    change: BoardChange,
) -> Cow<'a, str> {
    let (mut rewritten, mut end) = (String::new(), 0);
    visit_leaves(Field::Json(value), "", &mut |_, field, leaf| {
        let source = field.source();
        let quote =
            |text: &[u8]| serde_json::Value::from(String::from_utf8_lossy(text)).to_string();
        let changed = match leaf {
            Leaf::Text(text) if source.starts_with(b"\"") => {
                rewrite_boards(text, parser, change).map(|it| quote(&it))
            }
            Leaf::Rows(rows) => rewrite_boards(rows, parser, change).map(|rows| {
                format!(
                    "[{}]",
                    rows.split(|&byte| byte == b'\n').map(quote).collect::<Vec<_>>().join(", ")
                )
            }),
            // An array keeps its spelling, so its cells are replaced within its source.
            _ => rewrite_boards(&field.to_plain(), parser, change).map(|it| {
                if source.starts_with(b"[") {
                    String::from_utf8_lossy(&it).into()
                } else {
                    quote(&it)
                }
            }),
        };
        if let Some(changed) = changed {
            let start = source.as_ptr().addr() - value.0.as_ptr().addr();
            rewritten.extend([&value.0[end..start], &changed]);
            end = start + source.len();
        }
    });
    if end == 0 { value.0.into() } else { (rewritten + &value.0[end..]).into() }
}
