//! The fields of a record in a dialect, which are split only when they are needed.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::ControlFlow;

use ninefold_notation::text::trim;

use super::columns::Column;
use super::{Dialect, Syntax, TableSyntax};
use crate::fields::groups::merge_groups;
use crate::fields::json_tree::{split_columns, visit_path};
use crate::fields::names::format_positional_name;
use crate::fields::{Field, opensudoku};
use crate::split::delimited::unquote;
use crate::split::json::Member;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum FieldName<'a> {
    /// The index of one of the dialect's columns.
    Column(usize),
    /// A name that the first records did not have.
    Extra(&'a [u8]),
}

impl<'a> FieldName<'a> {
    pub(crate) fn get_text(self, dialect: &'a Dialect) -> &'a [u8] {
        match self {
            FieldName::Column(index) => &dialect.columns.all.names[index],
            FieldName::Extra(name) => name,
        }
    }
}

impl TableSyntax {
    /// The values of a `record`. Each group of cell columns becomes one, with commas.
    pub(crate) fn split_values<'a>(
        &self,
        record: &'a [u8],
        has_quotes: bool,
    ) -> Vec<Cow<'a, [u8]>> {
        let mut values = Vec::with_capacity(self.field_count);
        self.grammar.visit_fields::<()>(record, has_quotes, |field| {
            values.push(unquote(field, has_quotes));
            ControlFlow::Continue(())
        });
        merge_groups(&mut values, &self.cell_groups, |group| group.join(&b',').into());
        values
    }
}

/// Reads the fields of one input's records. `has_quotes` is that of a table's `RawRecord`.
pub(crate) struct FieldReader<'a> {
    dialect: &'a Dialect,
    /// The index of each column by name, where records have named fields.
    indices: HashMap<&'a [u8], usize>,
}

impl<'a> FieldReader<'a> {
    pub(crate) fn new(dialect: &'a Dialect) -> FieldReader<'a> {
        FieldReader { dialect, indices: HashMap::new() }
    }

    /// Calls `visit` with every field of `record`. In an input without columns, `record` is the other
    /// text on a puzzle's line.
    #[inline(always)]
    pub(crate) fn visit_fields(
        &mut self,
        record: &[u8],
        has_quotes: bool,
        mut visit: impl FnMut(FieldName, Field),
    ) {
        let (dialect, mut index) = (self.dialect, 0);
        let mut visit_next = force_inline(
            #[inline(always)]
            |value: &[u8]| {
                if index < dialect.columns.all.names.len() {
                    visit(FieldName::Column(index), Field::Text(value));
                } else if !trim(value).is_empty() {
                    visit(
                        FieldName::Extra(format_positional_name(index.max(1)).as_bytes()),
                        Field::Text(value),
                    );
                }
                index += 1;
                ControlFlow::<()>::Continue(())
            },
        );
        match &dialect.syntax {
            Syntax::Table(table) if table.cell_groups.is_empty() => {
                table.grammar.visit_fields(
                    record,
                    has_quotes,
                    #[inline(always)]
                    |field| visit_next(&unquote(field, has_quotes)),
                );
            }
            Syntax::Table(table) => {
                table.split_values(record, has_quotes).iter().for_each(|it| _ = visit_next(it))
            }
            Syntax::JsonLines | Syntax::JsonDocument => {
                for (position, (name, value)) in split_valid_columns(record).iter().enumerate() {
                    visit(self.resolve_name(name, position), Field::Json(*value));
                }
            }
            Syntax::Xml => {
                let _ = opensudoku::visit_fields(record, |name, value| {
                    visit(self.resolve_name(name, 0), Field::Text(value))
                });
            }
            _ => _ = visit_next(record),
        }
    }

    /// Resolves the `name` of a field, which is usually that of the column at its `position`.
    fn resolve_name<'n>(&mut self, name: &'n str, position: usize) -> FieldName<'n> {
        let (names, name) = (&self.dialect.columns.all.names, name.as_bytes());
        if names.get(position).is_some_and(|expected| expected == name) {
            return FieldName::Column(position);
        } else if self.indices.is_empty() {
            self.indices = names.iter().map(Vec::as_slice).zip(0..).collect();
        }
        self.indices.get(name).map_or(FieldName::Extra(name), |&index| FieldName::Column(index))
    }

    /// Calls `visit` with each value of `column` in `record`. A dotted path may have several.
    #[inline(always)]
    pub(crate) fn visit_column(
        dialect: &Dialect,
        record: &[u8],
        has_quotes: bool,
        column: &Column,
        mut visit: impl FnMut(Field),
    ) {
        match &dialect.syntax {
            Syntax::Table(table) if table.cell_groups.is_empty() => {
                if let Some(field) = table.grammar.get_field(record, has_quotes, column.index) {
                    visit(Field::Text(&unquote(field, has_quotes)))
                }
            }
            Syntax::Table(table) => {
                let values = table.split_values(record, has_quotes);
                values.get(column.index).into_iter().for_each(|value| visit(Field::Text(value)))
            }
            Syntax::JsonLines | Syntax::JsonDocument => {
                let columns = split_valid_columns(record);
                visit_json_column(record, &columns, column, &mut |value| visit(value))
            }
            Syntax::Xml => {
                let _ = opensudoku::visit_fields(record, |name, value| {
                    (name == column.path).then(|| visit(Field::Text(value)));
                });
            }
            _ => visit(Field::Text(record)),
        }
    }
}

/// Calls `visit` with each value of `column` among the `columns` of a JSON `record`. A record that is
/// a single value is the value of any column.
#[inline]
pub(crate) fn visit_json_column<'a>(
    record: &[u8],
    columns: &[Member<'a>],
    column: &Column,
    visit: &mut dyn FnMut(Field<'a>),
) {
    match columns {
        [(_, value)] if value.0.len() == record.len() => visit(Field::Json(*value)),
        _ => visit_path(columns, &column.path, &mut |value| visit(Field::Json(value))),
    }
}

/// The columns of a JSON `record`, of which an invalid one has none.
pub(crate) fn split_valid_columns(record: &[u8]) -> Vec<Member<'_>> {
    let mut columns = Vec::with_capacity(8);
    split_columns(record, &mut columns).map(|()| columns).unwrap_or_default()
}

/// A closure can have `#[inline]` only where it is an argument.
#[inline(always)]
fn force_inline<F>(closure: F) -> F {
    closure
}
