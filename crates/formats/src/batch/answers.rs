//! The answers to a batch of puzzles, from one of their own columns or from a second input.

use std::ops::Range;
use std::sync::Arc;

use ninefold_core::{AnyGrid, AnyPuzzle, Grid};
use ninefold_notation::{FieldParser, RecordError};

use super::records::{Record, Records};
use crate::dialect::{Column, FieldReader, Role, Syntax, split_valid_columns};
use crate::error::ReadError;
use crate::fields::Field;
use crate::fields::json_tree::{is_chat, visit_leaves};
use crate::fields::samples::{collect_samples, is_outside_reply, split_value};
use crate::split::json::JsonValue;

/// Consecutive records of one batch.
pub(super) type BatchRange = (Arc<Records>, Range<usize>);

/// The records of a second input that answer a batch of puzzles, in the order of the puzzles.
#[derive(Default)]
pub struct Replies {
    pub(super) parts: Vec<BatchRange>,
}

/// The answers of a batch. Each record has one, or one for each sample if it has a list of replies.
pub struct Answers<G> {
    samples: Vec<Result<G, RecordError>>,
    /// For each record, the number of samples up to its end.
    ends: Vec<u32>,
}

impl<G> Answers<G> {
    /// The samples of each record, of which there is at least one.
    pub fn iter(&self) -> impl Iterator<Item = &[Result<G, RecordError>]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| {
            &self.samples[std::mem::replace(&mut start, end as usize)..end as usize]
        })
    }
}

impl Records {
    /// Each record's answer, from the column that holds answers. For a list of replies it is the last.
    pub fn answers<G: AnyGrid>(&self) -> Result<Vec<Result<G, RecordError>>, ReadError> {
        Ok(self.collect_answers(None)?.into_last_samples())
    }

    /// Each record's answers, from `replies` or else from the column that holds answers. Unless the
    /// caller named that column, an answer in any other is an error.
    #[inline(always)]
    pub fn collect_answers<G: AnyGrid>(
        &self,
        replies: Option<&Replies>,
    ) -> Result<Answers<G>, ReadError> {
        let (count, dialect) = (self.batch.len(), &self.plan.dialect);
        let mut answers =
            Answers { samples: Vec::with_capacity(count), ends: Vec::with_capacity(count) };
        let mut parser = FieldParser::new(&self.notation().without_marks());
        let mut puzzles = self.iter();
        for (batch, range) in replies.iter().flat_map(|replies| &replies.parts) {
            let (columns, mut reader) =
                (&batch.plan.dialect.columns, FieldReader::new(&batch.plan.dialect));
            for (reply, puzzle) in batch.iter_from(range.start).take(range.len()).zip(&mut puzzles)
            {
                answers.add_reply(reply, puzzle, &mut parser);
                if reply.source().len() > 2 * self.notation().cell_count()
                    && !columns.all.names.is_empty()
                {
                    reply.check_other_answers(
                        &columns.primary,
                        puzzle,
                        &mut reader,
                        &mut parser,
                    )?;
                }
            }
        }
        if replies.is_some() {
            puzzles.for_each(|_| answers.add_single(Err(RecordError::Missing)));
            return Ok(answers);
        }
        let (column, mut reader) =
            (dialect.columns.get_answer_column()?, FieldReader::new(dialect));
        for record in puzzles {
            let answer_length = answers.add_column(record, column, record, &mut parser);
            // The rest of the record must have room for its puzzle and for another board.
            if record.source().len() >= answer_length + 2 * self.notation().cell_count()
                && record.error().is_none()
            {
                record.check_other_answers(column, record, &mut reader, &mut parser)?;
            }
        }
        Ok(answers)
    }
}

impl<G: AnyGrid> Answers<G> {
    /// The last sample of each record.
    pub fn into_last_samples(self) -> Vec<Result<G, RecordError>> {
        self.ends.iter().map(|&end| self.samples[end as usize - 1].clone()).collect()
    }

    #[inline(always)]
    fn add_single(&mut self, answer: Result<G, RecordError>) {
        self.samples.push(answer);
        self.ends.push(self.samples.len() as u32);
    }

    /// Adds the answers of a `reply` from a second input.
    #[inline(always)]
    fn add_reply(&mut self, reply: Record, puzzle: Record, parser: &mut FieldParser) {
        match (reply.grid(), reply.unreadable_text()) {
            (Ok(grid), _) => self.add_single(convert(&(*grid).into())),
            _ if reply.is_reply() => {
                self.add_column(reply, &reply.plan().dialect.columns.primary, puzzle, parser);
            }
            // Where sizes are mixed, the puzzle decides how its answer is read.
            (_, Some(text)) if reply.notation().geometry() != puzzle.notation().geometry() => self
                .add_single(
                    parser.clear().add_reply(text).select_answer(None).and_then(|it| convert(&it)),
                ),
            _ => self
                .add_single(reply.puzzle().map_err(RecordError::clone).and_then(|it| convert(&it))),
        }
    }

    /// Adds the answers to `puzzle` that are in a `column` of `record`. Returns a lower bound of
    /// their length in bytes.
    #[inline(always)]
    fn add_column(
        &mut self,
        record: Record,
        column: &Column,
        puzzle: Record,
        parser: &mut FieldParser,
    ) -> usize {
        let (start, dialect, mut length) = (self.samples.len(), &record.plan().dialect, 0);
        let name = dialect.columns.all.names.get(column.index);
        let is_nested = matches!(dialect.syntax, Syntax::JsonLines | Syntax::JsonDocument)
            && match record.source() {
                [b'{', ..] => name.is_some_and(|name| name.len() < column.path.len()),
                source => JsonValue::parse(source).is_ok_and(is_chat) || column.path.contains('.'),
            };
        if is_nested {
            for values in collect_samples(&split_valid_columns(record.source()), &column.path) {
                self.add_sample(values.into_iter().map(Field::Json), dialect.role, puzzle, parser);
            }
        } else {
            record.visit_column(
                column,
                #[inline(always)]
                |value| {
                    length = value.source().len();
                    let mut grid = Grid::EMPTY;
                    if parser.notation().is_standard_nine() && value.decode_grid(&mut grid) {
                        self.samples.push(convert(&grid.into()));
                    } else if let Field::Json(list) = value
                        && list.is_array()
                    {
                        for values in split_value(list, &column.path, None, 0) {
                            self.add_sample(
                                values.into_iter().map(Field::Json),
                                dialect.role,
                                puzzle,
                                parser,
                            );
                        }
                    } else {
                        self.add_sample([value], dialect.role, puzzle, parser);
                    }
                },
            );
        }
        if self.samples.len() == start {
            self.add_sample([], dialect.role, puzzle, parser);
        }
        self.ends.push(self.samples.len() as u32);
        length
    }

    /// Adds the answer to `puzzle` in the `values` of one sample.
    fn add_sample<'a>(
        &mut self,
        values: impl IntoIterator<Item = Field<'a>>,
        role: Role,
        puzzle: Record,
        parser: &mut FieldParser,
    ) {
        parser.clear();
        values.into_iter().for_each(|value| add_value(parser, value));
        let answer = match role {
            Role::Entries => parser.select_entries(),
            _ => parser.select_answer(puzzle.puzzle().ok().as_ref()),
        };
        self.samples.push(answer.and_then(|answer| convert(&answer)));
    }
}

#[inline(always)]
fn convert<G: AnyGrid>(answer: &AnyPuzzle) -> Result<G, RecordError> {
    G::from_any(answer).ok_or(RecordError::OtherKind)
}

fn add_value(parser: &mut FieldParser, value: Field) {
    visit_leaves(value, "reply", &mut |path, _, leaf| {
        if !is_outside_reply(path) {
            leaf.add_to_parser(parser, true)
        }
    });
}
