//! The boards in a record's other fields: possible answers, more puzzles, and malformed boards.

use ninefold_core::{AnyPuzzle, Grid};
use ninefold_notation::{FieldParser, RecordError, has_blanks, is_mask};

use super::records::{Record, Records};
use crate::detect::is_partial_answer;
use crate::dialect::{Column, FieldName, FieldReader, Role};
use crate::error::ReadError;
use crate::fields::json_tree::{is_within, visit_leaves};
use crate::fields::names::is_copy_name;
use crate::fields::samples::is_outside_reply;
use crate::fields::{Field, Leaf};

impl Record<'_> {
    /// Calls `visit` with the path of each leaf that is long enough for a board, and is in no column
    /// of `skipped`.
    fn visit_long_leaves(
        self,
        reader: &mut FieldReader,
        skipped: &[&Column],
        mut visit: impl FnMut(&str, &Leaf),
    ) {
        let (dialect, min_length) = (&self.plan().dialect, self.notation().cell_count());
        self.visit_fields(reader, |name, value| {
            let text = name.get_text(dialect);
            let is_skipped = |column: &&Column| {
                name == FieldName::Column(column.index) && column.path.as_bytes() == text
            };
            if value.source().len() >= min_length && !skipped.iter().any(is_skipped) {
                visit_leaves(value, &String::from_utf8_lossy(text), &mut |path, source, leaf| {
                    let is_skipped = skipped.iter().any(|column| is_within(path, &column.path));
                    (source.source().len() >= min_length && !is_skipped).then(|| visit(path, leaf));
                });
            }
        });
    }

    /// Fails if the user has not named the column of `answers`, and another column has a full or
    /// partial answer to `puzzle`.
    pub(super) fn check_other_answers(
        self,
        answers: &Column,
        puzzle: Record,
        reader: &mut FieldReader,
        parser: &mut FieldParser,
    ) -> Result<(), ReadError> {
        let dialect = &self.plan().dialect;
        if dialect.columns.are_answers_explicit || dialect.role == Role::Entries {
            return Ok(());
        }
        let mut names = Vec::new();
        self.visit_long_leaves(reader, &[answers, &dialect.columns.primary], |path, leaf| {
            leaf.add_to_parser(parser.clear(), false);
            let is_answer = |board: &AnyPuzzle| {
                let is_partial =
                    || puzzle.puzzle().is_ok_and(|puzzle| is_partial_answer(board, &puzzle));
                !has_blanks(board) || !is_copy_name(path) && !is_mask(board) && is_partial()
            };
            if !is_outside_reply(path) && parser.iter_puzzles().any(is_answer) {
                names.push(format!("{path:?}"));
            }
        });
        match names.is_empty() {
            true => Ok(()),
            false => Err(ReadError::SeveralAnswers(
                [vec![format!("{:?}", answers.path)], names].concat(),
            )),
        }
    }
}

impl Records {
    /// The boards with blanks, in any field, that are not their records' own puzzles.
    pub fn other_puzzles(&self) -> Vec<AnyPuzzle> {
        let (mut reader, mut parser) =
            (FieldReader::new(&self.plan.dialect), FieldParser::new(self.notation()));
        let mut others = Vec::new();
        for record in self.iter() {
            record.visit_long_leaves(&mut reader, &[], |_, leaf| {
                leaf.add_to_parser(parser.clear(), false);
                others.extend(
                    parser
                        .iter_puzzles()
                        .filter(|it| has_blanks(it) && record.puzzle() != Ok(**it)),
                );
            });
        }
        others
    }

    /// For each record, the name of its first field with a malformed board, and the error.
    pub fn find_malformed_fields(&self) -> Vec<Option<(String, RecordError)>> {
        let (dialect, side) = (&self.plan.dialect, self.notation().side());
        let (mut reader, mut parser) =
            (FieldReader::new(dialect), FieldParser::new(self.notation()));
        let mut find_error = |value: Field| {
            let (text, mut error) = (value.source(), None);
            // An id or a timestamp may be as long as a 4x4 board.
            let is_number = text.len() <= 20 && text.iter().all(u8::is_ascii_digit);
            if text.len() < 8 || is_number || side == 9 && value.decode_grid(&mut { Grid::EMPTY }) {
                return None;
            }
            visit_leaves(value, "", &mut |_, _, leaf| {
                leaf.add_to_parser(parser.clear(), false);
                let summary = parser.summarize();
                if summary.has_malformed_board && !summary.has_other_size {
                    error = error.take().or(parser.select_puzzle().err());
                } else if leaf.is_coordinate_list(side) {
                    error.get_or_insert(RecordError::Coordinates);
                }
            });
            error
        };
        let check_record = |record: Record| {
            let (mut first, mut row_count) = (None, 0);
            record.visit_fields(&mut reader, |name, value| {
                let text = (value.source().len() <= side + 2).then(|| value.to_plain());
                let is_row = text.is_some_and(|text| {
                    text.len() == side && text.iter().all(u8::is_ascii_hexdigit)
                });
                row_count = if is_row { row_count + 1 } else { 0 };
                if let Some(error) =
                    find_error(value).or((row_count == side).then_some(RecordError::RowsInColumns))
                {
                    first.get_or_insert_with(|| {
                        (String::from_utf8_lossy(name.get_text(dialect)).into(), error)
                    });
                }
            });
            first
        };
        self.iter().map(check_record).collect()
    }
}
