//! A second input, whose records are paired with puzzles by a key or by position.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use ninefold_notation::Notation;
use ninefold_notation::text::trim;

use super::answers::{BatchRange, Replies};
use super::owned::OwnedRecord;
use super::plan::Plan;
use super::reader::Reader;
use super::records::{Record, Records};
use crate::dialect::{Column, ReadOptions, Role, Syntax};
use crate::error::ReadError;
use crate::source::Source;

/// The columns on which two inputs are joined by default. Batch APIs return the caller's key as
/// `custom_id`, beside an `id` of their own.
const DEFAULT_KEYS: [&str; 2] = ["custom_id", "id"];

/// What a second input holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AnswerKind {
    /// Proposed solutions, which may be within prose.
    Replies,
    /// A player's partly filled grids.
    Entries,
}

/// How the records of a second input are paired with puzzles.
#[derive(Clone, Debug, PartialEq)]
pub enum Pairing {
    /// By `custom_id` or `id` if both inputs have that column, and otherwise by position.
    Automatic,
    /// By this column, which both inputs must have.
    Key(String),
    /// The nth record answers the nth puzzle.
    Position,
}

/// The state of a join. Memory grows with the number of keys, since each must be unique.
struct Join {
    puzzle_key: Column,
    answer_key: Column,
    /// Each key among the answers so far, with its record until a puzzle takes it.
    answers: HashMap<String, Option<OwnedRecord>>,
}

/// Reads the answers to another input's puzzles.
pub struct AnswerReader {
    /// The source and its options, until the first puzzles show their notation.
    unopened: Option<(Source, ReadOptions, Role, Pairing)>,
    reader: Option<Reader>,
    plan: Option<Arc<Plan>>,
    join: Option<Join>,
    /// The batch that is being used, and the index of its next record.
    batch: Option<(Arc<Records>, usize)>,
    answer_count: u64,
    /// The number of answers at the end that are empty lines.
    trailing_empty_count: u64,
}

impl AnswerReader {
    /// A reader for `source`. Nothing is read before the first call of [`take`](Self::take).
    pub fn new(
        source: Source,
        options: ReadOptions,
        kind: AnswerKind,
        pairing: Pairing,
    ) -> AnswerReader {
        let role = if kind == AnswerKind::Entries { Role::Entries } else { Role::Answers };
        AnswerReader {
            unopened: Some((source, options, role, pairing)),
            reader: None,
            plan: None,
            join: None,
            batch: None,
            answer_count: 0,
            trailing_empty_count: 0,
        }
    }

    /// How it is read, once that is known.
    pub fn plan(&self) -> Option<&Plan> {
        self.plan.as_deref()
    }

    /// The column on which the inputs are joined, if they are.
    pub fn key_column(&self) -> Option<&str> {
        self.join.as_ref().map(|join| &*join.answer_key.path)
    }

    fn open(&mut self, puzzles: Option<&Records>) -> Result<(), ReadError> {
        let Some((source, options, role, pairing)) = self.unopened.take() else { return Ok(()) };
        let notation = puzzles.map(|puzzles| puzzles.notation().without_marks());
        self.reader =
            Reader::open(source, &options, role, Some(&notation.unwrap_or(Notation::NINE)))?;
        self.plan = self.reader.as_ref().map(|reader| reader.plan().clone());
        let (Some(answers), Some(puzzles)) = (&self.plan, puzzles) else { return Ok(()) };
        let find_keys = |puzzle_name: &str, answer_name: &str| {
            let puzzle_key = puzzles.plan().dialect.columns.all.find(puzzle_name);
            let answer_key = answers.dialect.columns.all.find(answer_name);
            Ok::<_, ReadError>(Join {
                puzzle_key: puzzle_key?,
                answer_key: answer_key?,
                answers: HashMap::new(),
            })
        };
        self.join = match pairing {
            Pairing::Automatic => {
                // The keys of a JSON map of answers are in its column `key`.
                let is_document = matches!(answers.dialect.syntax, Syntax::JsonDocument);
                let join_map = || find_keys("id", "key").ok().filter(|_| is_document);
                DEFAULT_KEYS
                    .into_iter()
                    .find_map(|name| find_keys(name, name).ok())
                    .or_else(join_map)
            }
            Pairing::Key(name) => Some(find_keys(&name, &name)?),
            Pairing::Position => None,
        };
        Ok(())
    }

    /// Up to `max_count` further records, which are all in one batch.
    fn read_records(&mut self, max_count: usize) -> Result<Option<BatchRange>, ReadError> {
        while self.batch.as_ref().is_none_or(|(batch, index)| *index == batch.batch.len()) {
            let Some(batch) = self.reader.as_mut().and_then(Reader::next_records) else {
                return Ok(None);
            };
            self.batch = Some((Arc::new(batch?), 0));
        }
        let Some((batch, index)) = &mut self.batch else { return Ok(None) };
        let range = *index..batch.batch.len().min(*index + max_count);
        (*index, self.answer_count) = (range.end, self.answer_count + range.len() as u64);
        if matches!(batch.plan.dialect.syntax, Syntax::Lines) {
            let is_empty = |record: Record| record.is_reply() && trim(record.source()).is_empty();
            let is_empty_at = |&index: &usize| batch.iter_from(index).next().is_some_and(is_empty);
            let count = range.clone().rev().take_while(is_empty_at).count();
            self.trailing_empty_count =
                count as u64 + if count == range.len() { self.trailing_empty_count } else { 0 };
        }
        Ok(Some((batch.clone(), range)))
    }

    /// The replies to the next batch of `puzzles`. By position, there are fewer if the input ends.
    pub fn take(&mut self, puzzles: &Records) -> Result<Replies, ReadError> {
        self.open(Some(puzzles))?;
        let (mut replies, mut missing_count) = (Replies::default(), puzzles.batch.len());
        if self.join.is_some() {
            for puzzle in puzzles.iter() {
                let OwnedRecord { batch, index } = self.take_by_key(puzzle)?;
                match replies.parts.last_mut() {
                    Some((last, range)) if Arc::ptr_eq(last, &batch) && range.end == index => {
                        range.end += 1
                    }
                    _ => replies.parts.push((batch, index..index + 1)),
                }
            }
            return Ok(replies);
        }
        while missing_count > 0
            && let Some(part) = self.read_records(missing_count)?
        {
            missing_count -= replies.parts.push_mut(part).1.len();
        }
        Ok(replies)
    }

    fn take_by_key(&mut self, puzzle: Record) -> Result<OwnedRecord, ReadError> {
        let key =
            self.join.as_ref().map(|join| puzzle.get_text(&join.puzzle_key)).unwrap_or_default();
        loop {
            let cause = match self
                .join
                .as_mut()
                .and_then(|join| join.answers.get_mut(&key))
                .map(Option::take)
            {
                Some(Some(answer)) => return Ok(answer),
                _ if key.is_empty() => "has no key",
                Some(None) => "repeats the key",
                None if self.index_next_answer()? => continue,
                None => "has no answer with the key",
            };
            let key = if key.is_empty() { key } else { format!(" {key:?}") };
            return Err(self.report_key(format!(
                "the puzzle at {}:{} {cause}{key}",
                puzzle.plan().name,
                puzzle.line()
            )));
        }
    }

    /// Reads one more answer into the join, and returns whether there was one.
    fn index_next_answer(&mut self) -> Result<bool, ReadError> {
        let (Some((batch, range)), Some(join)) = (self.read_records(1)?, &mut self.join) else {
            return Ok(false);
        };
        let answer = OwnedRecord { batch, index: range.start };
        let (key, line) = (answer.as_record().get_text(&join.answer_key), answer.line());
        let cause = if key.is_empty() {
            format!("the answer on line {line} has no key")
        } else {
            match join.answers.entry(key) {
                Entry::Occupied(entry) => {
                    format!("the answer on line {line} repeats the key {:?}", entry.key())
                }
                Entry::Vacant(entry) => {
                    entry.insert(Some(answer));
                    return Ok(true);
                }
            }
        };
        Err(self.report_key(cause))
    }

    fn report_key(&self, cause: String) -> ReadError {
        ReadError::Key { column: self.key_column().unwrap_or_default().into(), cause }
    }

    /// Reads to the end, and returns the number of answers. Empty lines after the answer to the last
    /// of `puzzle_count` puzzles are not answers. In a join, an answer without a puzzle is an error.
    pub fn finish(&mut self, puzzle_count: u64) -> Result<u64, ReadError> {
        self.open(None)?;
        if self.join.is_some() {
            while self.index_next_answer()? {}
        }
        let unused = self
            .join
            .iter()
            .flat_map(|join| &join.answers)
            .filter_map(|(key, it)| Some((it.as_ref()?.line(), key)));
        if let Some((line, key)) = unused.min() {
            return Err(self.report_key(format!(
                "the answer on line {line} has the key {key:?}, which no puzzle has"
            )));
        }
        while self.read_records(usize::MAX / 2)?.is_some() {}
        Ok((self.answer_count - self.trailing_empty_count).max(puzzle_count.min(self.answer_count)))
    }
}
