//! A batch of records, and one record in it.

use std::sync::Arc;

use ninefold_core::{AnyPuzzle, Grid};
use ninefold_notation::{LineCounts, Notation, RecordError};

use super::conservation::Conservation;
use super::plan::Plan;
use crate::dialect::{Column, FieldName, FieldReader};
use crate::error::ReadError;
use crate::fields::Field;
use crate::parse::{Puzzles, RecordBatch, Segment, Slot};

/// A batch of records in one notation. Their puzzles are one slice, ready for a batch solver.
pub struct Records {
    pub(super) plan: Arc<Plan>,
    /// The text of the chunk, which its other batches share.
    pub(super) text: Arc<Vec<u8>>,
    pub(super) batch: RecordBatch,
    pub(super) conservation: Conservation,
    pub(super) suspicious_quotes: Vec<u64>,
}

impl Records {
    /// How their input is read.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The notation of their boards. It is the plan's, unless the input has mixed sizes.
    #[inline]
    pub fn notation(&self) -> &Notation {
        &self.batch.notation
    }

    /// The puzzles of the records that have one.
    #[inline]
    pub fn puzzles(&self) -> Puzzles<'_> {
        self.batch.puzzles()
    }

    /// Those puzzles if they are 9x9 grids, and otherwise none.
    pub fn grids(&self) -> &[Grid] {
        &self.batch.grids
    }

    /// Every record, in order.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Record<'_>> {
        self.iter_from(0)
    }

    /// The records from this `index` on.
    #[inline]
    pub(super) fn iter_from(&self, index: usize) -> impl ExactSizeIterator<Item = Record<'_>> {
        let segments = &self.batch.segments;
        let mut rest =
            &segments[segments.partition_point(|segment| segment.end as usize <= index)..];
        (index as u32..self.batch.len() as u32).map(
            #[inline(always)]
            move |index| {
                rest = &rest[usize::from(index == rest[0].end)..];
                Record {
                    records: self,
                    segment: &rest[0],
                    offset: index + rest[0].count - rest[0].end,
                }
            },
        )
    }

    /// The lines that have been classified. Over a whole input, these add up to its lines.
    pub fn line_counts(&self) -> &LineCounts {
        &self.conservation.lines
    }

    /// Its share of the counts that show that nothing was lost.
    pub fn conservation(&self) -> &Conservation {
        &self.conservation
    }

    /// The lines on which a valid quoted field starts that contains what looks like other rows. Two
    /// unbalanced quotes have that effect.
    pub fn suspicious_quotes(&self) -> &[u64] {
        &self.suspicious_quotes
    }

    /// Each record's value in a column, which is given by its name, position or dotted path.
    pub fn column(&self, name: &str) -> Result<Vec<String>, ReadError> {
        let column = self.plan.dialect.columns.all.find(name)?;
        Ok(self.iter().map(|record| record.get_text(&column)).collect())
    }

    /// Returns the memory of the text, for [`Reader::next_chunk`](crate::Reader::next_chunk).
    pub fn into_buffer(self) -> Vec<u8> {
        Arc::into_inner(self.text).unwrap_or_default()
    }
}

/// One record of an input, valid or malformed.
#[derive(Clone, Copy)]
pub struct Record<'a> {
    records: &'a Records,
    segment: &'a Segment,
    /// Its index within the segment.
    offset: u32,
}

impl<'a> Record<'a> {
    /// How its input is read.
    pub fn plan(self) -> &'a Plan {
        &self.records.plan
    }

    /// The notation of its boards.
    pub fn notation(self) -> &'a Notation {
        self.records.notation()
    }

    /// The line on which it starts, or for a grid with a malformed row, the line of that row.
    #[inline]
    pub fn line(self) -> u64 {
        self.segment.first_line + u64::from(self.offset) * u64::from(self.segment.line_step)
    }

    /// The puzzles of its batch and its index among them, or why it has no puzzle.
    #[inline(always)]
    pub(crate) fn locate_puzzle(self) -> Result<(Puzzles<'a>, usize), &'a RecordError> {
        match self.segment.slot {
            Slot::Puzzle(first) => Ok((self.records.puzzles(), (first + self.offset) as usize)),
            Slot::Error(index) => Err(&self.records.batch.errors[index as usize].0),
            Slot::Reply => Err(&RecordError::NoGrid),
        }
    }

    pub(super) fn is_reply(self) -> bool {
        matches!(self.segment.slot, Slot::Reply)
    }

    /// Why it has no puzzle, if it has none.
    #[inline(always)]
    pub fn error(self) -> Option<&'a RecordError> {
        self.locate_puzzle().err()
    }

    /// Its puzzle of any kind, or why it has none.
    pub fn puzzle(self) -> Result<AnyPuzzle, &'a RecordError> {
        Ok(self.records.batch.get_puzzle(self.locate_puzzle()?.1))
    }

    /// Its 9x9 grid, or why it has none.
    #[inline]
    pub fn grid(self) -> Result<&'a Grid, &'a RecordError> {
        match self.locate_puzzle()? {
            (Puzzles::Grids(grids), index) => Ok(&grids[index]),
            _ => Err(&RecordError::OtherKind),
        }
    }

    /// The text that could not be read as a puzzle, if it has none.
    pub fn unreadable_text(self) -> Option<&'a [u8]> {
        let Slot::Error(index) = self.segment.slot else { return None };
        Some(&self.records.batch.errors[index as usize].1)
    }

    /// Its value in a column, which is given by its name, position or dotted path.
    pub fn field(self, name: &str) -> Option<String> {
        Some(self.get_text(&self.plan().dialect.columns.all.find(name).ok()?))
    }

    /// Its value in `column`. Several values are joined by line feeds.
    pub(super) fn get_text(self, column: &Column) -> String {
        let mut values = Vec::new();
        self.visit_column(column, |value| {
            values.push(String::from_utf8_lossy(&value.to_plain()).into_owned())
        });
        if values.len() == 1 { values.remove(0) } else { values.join("\n") }
    }

    /// Its fields as they are in the input or, if that has no columns, the other text on its line.
    #[inline]
    pub(crate) fn source(self) -> &'a [u8] {
        self.records.batch.get_source(self.segment.span, &self.records.text)
    }

    /// Whether a quote in its source delimits a field of a table.
    pub(crate) fn has_quotes(self) -> bool {
        self.segment.span.has_quotes
    }

    #[inline(always)]
    pub(super) fn visit_column(self, column: &Column, visit: impl FnMut(Field)) {
        FieldReader::visit_column(
            &self.plan().dialect,
            self.source(),
            self.has_quotes(),
            column,
            visit,
        )
    }

    #[inline(always)]
    pub(crate) fn visit_fields(
        self,
        reader: &mut FieldReader,
        visit: impl FnMut(FieldName, Field),
    ) {
        reader.visit_fields(self.source(), self.has_quotes(), visit)
    }
}
