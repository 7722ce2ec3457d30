//! Rows as bytes.

use core::fmt::NumBuffer;

use ninefold_notation::{BoardChange, MALFORMED, Notation};

use super::draw;
use super::escape::{format_json_key, write_csv_field, write_json_text};
use super::format::Format;
use super::passthrough::{EncodedFields, NO_COLUMN, PassthroughEncoder, RowWarning};
use super::row::{Row, Value};
use super::schema::{Schema, SharedColumn};
use crate::batch::{Plan, Record};

/// Writes rows by a [`Schema`].
///
/// ```
/// use ninefold_core::Grid;
/// use ninefold_formats::{Format, Notation, Row, Schema, Value};
///
/// let schema = Schema::without_input(Format::Csv, &["puzzle", "clues"]);
/// let mut out = schema.header();
/// let values = [Value::Grid(&Grid::EMPTY), Value::Number(0)];
/// schema.writer(None, &Notation::NINE).write_new(&Row::new(&values[..1], &values), &mut out);
/// assert_eq!(out, format!("puzzle,clues\n{},0\n", Grid::EMPTY).as_bytes());
/// ```
pub struct RowWriter<'a> {
    columns: OwnColumns<'a>,
    passthrough: Option<PassthroughEncoder<'a>>,
}

/// Writes the values of the schema's own columns.
struct OwnColumns<'a> {
    schema: &'a Schema,
    notation: &'a Notation,
    json_keys: Vec<Vec<u8>>,
    /// How many of this row's have been written, and whether all their text could be written as text.
    written: usize,
    is_all_text: bool,
}

impl Schema {
    /// A writer for the records of one input, or for rows that come from none. Boards are
    /// written in `notation`.
    pub fn writer<'a>(&'a self, input: Option<&'a Plan>, notation: &'a Notation) -> RowWriter<'a> {
        let names = self.own.iter().filter(|_| self.format.is_json());
        RowWriter {
            columns: OwnColumns {
                schema: self,
                notation,
                json_keys: names.map(|name| format_json_key(name.as_bytes())).collect(),
                written: 0,
                is_all_text: true,
            },
            passthrough: input
                .filter(|_| self.format.has_columns())
                .map(|plan| PassthroughEncoder::new(self, &plan.dialect, notation)),
        }
    }
}

impl RowWriter<'_> {
    /// Writes a row that comes from no input.
    pub fn write_new(&mut self, row: &Row, out: &mut Vec<u8>) {
        if !self.columns.schema.format.has_columns() {
            return self.columns.write_plain(row.plain, out);
        }
        row.columns.iter().for_each(|&value| self.columns.write(value, out));
        self.columns.end_row(out);
    }

    /// Writes a row for a record, with its status, why it failed if it did, and its other fields.
    #[inline(always)]
    pub fn write(
        &mut self,
        record: Record,
        status: &str,
        error: Option<&str>,
        row: &Row,
        out: &mut Vec<u8>,
    ) -> Option<RowWarning> {
        let Some(passthrough) = &mut self.passthrough else {
            self.columns.write_plain(row.plain, out);
            return None;
        };
        match row.change {
            None => passthrough.encode(record, None),
            Some(apply) => {
                let (old, new) = (record.puzzle().ok(), row.new_puzzle());
                let change = old.as_ref().zip(new.as_ref()).map(|(old, new)| BoardChange {
                    old,
                    new,
                    apply,
                });
                passthrough.encode_changed(record, change)
            }
        }
        self.columns.write_with_fields(record, status, error, row, &passthrough.fields, out)
    }
}

impl OwnColumns<'_> {
    /// Writes a row in a format without columns. Values after a drawn grid become its heading.
    #[inline(always)]
    fn write_plain(&self, values: &[Value], out: &mut Vec<u8>) {
        match (self.schema.format, values) {
            (Format::Line, [Value::Grid(grid)]) => {
                draw::write_grid_line(grid, self.notation, out);
                out.push(b'\n');
            }
            (Format::Line, _) => self.write_words(values, out),
            (Format::Npy, [Value::Grid(grid), ..]) => out.extend_from_slice(grid.numbers()),
            (Format::Npy, [Value::Board(board), ..]) => out.extend_from_slice(board.numbers()),
            (Format::Npy, _) => out.resize(out.len() + self.notation.cell_count(), 0),
            (
                format,
                [puzzle @ (Value::Grid(_) | Value::Board(_) | Value::Marks(_)), notes @ ..],
            ) => {
                if !notes.is_empty() {
                    out.extend_from_slice(b"# ");
                    self.write_words(notes, out);
                }
                match format {
                    Format::Spaced => draw::write_spaced(*puzzle, self.notation, out),
                    _ => draw::write_boxed(*puzzle, self.notation, out),
                }
            }
            _ => self.write_words(values, out),
        }
    }

    fn write_words(&self, values: &[Value], out: &mut Vec<u8>) {
        for (index, &value) in values.iter().enumerate() {
            out.extend((index > 0).then_some(b' '));
            self.write_bare(value, out);
        }
        out.push(b'\n');
    }

    #[inline(always)]
    fn write_with_fields(
        &mut self,
        record: Record,
        status: &str,
        error: Option<&str>,
        row: &Row,
        fields: &EncodedFields,
        out: &mut Vec<u8>,
    ) -> Option<RowWarning> {
        match row.puzzle.unwrap_or(record.into()) {
            Value::Nothing => {
                self.write(Value::Text(record.unreadable_text().unwrap_or_default()), out)
            }
            puzzle => self.write(puzzle, out),
        }
        // A step that has learnt nothing new leaves an earlier step's status and error as they were.
        let is_still_current = |earlier: &&[u8]| {
            status == if *earlier == MALFORMED.as_bytes() { MALFORMED } else { "ok" }
        };
        let earlier_status = fields.get_earlier(SharedColumn::Status).filter(is_still_current);
        self.write(earlier_status.map_or(Value::Word(status), Value::Text), out);
        for index in 0..self.schema.command_columns {
            self.write(row.columns.get(index).copied().unwrap_or(Value::Nothing), out);
        }
        if self.schema.has_file {
            self.write(
                Value::Text(
                    fields
                        .get_earlier(SharedColumn::File)
                        .unwrap_or(record.plan().name().as_bytes()),
                ),
                out,
            );
        }
        let earlier_line =
            fields.get_earlier(SharedColumn::Line).and_then(|line| str::from_utf8(line).ok());
        self.write(earlier_line.map_or(Value::Number(record.line()), Value::Literal), out);
        match (error, fields.get_earlier(SharedColumn::Error)) {
            (None, None) if fields.unmapped.is_empty() => self.write(Value::Nothing, out),
            (_, earlier) => {
                let error = join_errors(
                    error,
                    earlier.unwrap_or_default(),
                    earlier_status.is_some(),
                    fields,
                );
                self.write(
                    if error.is_empty() { Value::Nothing } else { Value::Text(&error) },
                    out,
                );
            }
        }

        if self.schema.format.is_json() {
            out.extend_from_slice(&fields.text);
        } else {
            for range in &fields.ranges {
                out.extend_from_slice(&fields.text[range.clone().unwrap_or_default()]);
                out.push(self.schema.delimiter());
            }
        }
        self.end_row(out);
        if std::mem::replace(&mut self.is_all_text, true) {
            fields.warning
        } else {
            Some(RowWarning::NotUtf8)
        }
    }

    /// Writes the next value, and what comes between it and another.
    #[inline(always)]
    fn write(&mut self, value: Value, out: &mut Vec<u8>) {
        if self.schema.format.is_json() {
            if self.written == 0 {
                // The sink turns a document's first comma into its opening bracket.
                out.extend_from_slice(if self.schema.format == Format::Json {
                    b",\n{"
                } else {
                    b"{"
                });
            }
            out.extend_from_slice(self.json_keys.get(self.written).map_or(b"\"\":", Vec::as_slice));
            match value {
                Value::Nothing => out.extend_from_slice(b"null"),
                Value::Text(text) => self.is_all_text &= write_json_text(text, out),
                Value::Number(_) | Value::Literal(_) | Value::Json(_) => {
                    self.write_bare(value, out)
                }
                Value::Grid(_)
                | Value::Board(_)
                | Value::Marks(_)
                | Value::Word(_)
                | Value::AtLeast(_) => {
                    out.push(b'"');
                    self.write_bare(value, out);
                    out.push(b'"');
                }
            }
        } else if let Value::Text(text) = value {
            write_csv_field(text, out);
        } else if let Value::Json(json) = value {
            write_csv_field(json.as_bytes(), out);
        } else {
            self.write_bare(value, out);
        }
        out.push(self.schema.delimiter());
        self.written += 1;
    }

    #[inline(always)]
    fn write_bare(&self, value: Value, out: &mut Vec<u8>) {
        match value {
            Value::Nothing => {}
            Value::Grid(grid) => draw::write_grid_line(grid, self.notation, out),
            Value::Board(board) => draw::write_line(board.numbers(), self.notation, out),
            Value::Marks(marks) => draw::write_marks_line(marks, out),
            Value::Text(text) => out.extend_from_slice(text),
            Value::Number(number) | Value::AtLeast(number) => {
                out.extend_from_slice(number.format_into(&mut NumBuffer::new()).as_bytes());
                if let Value::AtLeast(_) = value {
                    out.push(b'+');
                }
            }
            Value::Word(text) | Value::Literal(text) | Value::Json(text) => {
                out.extend_from_slice(text.as_bytes())
            }
        }
    }

    /// Takes back the last delimiter, and ends the row.
    #[inline(always)]
    fn end_row(&mut self, out: &mut Vec<u8>) {
        out.pop();
        match self.schema.format {
            Format::Jsonl => out.extend_from_slice(b"}\n"),
            Format::Json => out.push(b'}'),
            _ => out.push(b'\n'),
        }
        self.written = 0;
    }
}

/// The text for `error`. An earlier error is dropped with the status that it explains, except for the
/// fields kept in it. After a status of success, all of it is the user's.
fn join_errors(
    new: Option<&str>,
    earlier: &[u8],
    keeps_earlier: bool,
    fields: &EncodedFields,
) -> Vec<u8> {
    let unmapped = &fields.unmapped[..];
    let earlier_unmapped = match fields.get_earlier(SharedColumn::Status) {
        Some(b"ok" | b"unique" | b"solved" | b"right") => earlier,
        _ => memchr::memmem::find(earlier, NO_COLUMN).map_or(&[][..], |start| &earlier[start..]),
    };
    let parts = match keeps_earlier && !earlier.is_empty() {
        true => [earlier, &[], unmapped],
        false => [new.unwrap_or_default().as_bytes(), earlier_unmapped, unmapped],
    };
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(&b"; "[..])
}
