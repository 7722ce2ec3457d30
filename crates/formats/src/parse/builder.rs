//! Batches of records, stored by column.
//!
//! The puzzles of a batch are one slice, ready for a batch solver. Consecutive plain lines, array
//! rows or identically drawn grids share one [`Segment`], so nothing is stored for each of them but
//! its 81 cells.

use std::ops::Range;

use ninefold_core::{AnyPuzzle, Board, Grid, Marks};
use ninefold_notation::{Candidate, LineCounts, Notation, RecordError, RecordSink};

/// The puzzles of a batch, which are all of one kind.
#[derive(Clone, Copy, Debug)]
pub enum Puzzles<'a> {
    /// 9x9 givens.
    Grids(&'a [Grid]),
    /// Givens on boards of one other size.
    Boards(&'a [Board]),
    /// Pencil marks.
    Marks(&'a [Marks]),
}

/// The location of a record's fields.
#[derive(Clone, Copy, Default)]
pub(crate) struct Span {
    start: u32,
    end: u32,
    /// Whether it is in the batch's own text, instead of the chunk's.
    is_in_batch: bool,
    pub(crate) has_quotes: bool,
}

impl Span {
    #[inline(always)]
    pub(super) fn in_text(range: Range<usize>, has_quotes: bool) -> Span {
        Span { start: range.start as u32, end: range.end as u32, is_in_batch: false, has_quotes }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Slot {
    /// An index among the batch's puzzles.
    Puzzle(u32),
    /// An index among the batch's errors.
    Error(u32),
    /// A reply, which is parsed once its puzzle is known.
    Reply,
}

/// Consecutive records. If there are several, they have consecutive puzzles and no other fields.
pub(crate) struct Segment {
    /// The number of records up to its end.
    pub(crate) end: u32,
    pub(crate) count: u32,
    pub(crate) first_line: u64,
    pub(crate) line_step: u32,
    pub(crate) span: Span,
    pub(crate) slot: Slot,
}

/// Records in one notation.
pub(crate) struct RecordBatch {
    pub(crate) notation: Notation,
    pub(crate) segments: Vec<Segment>,
    /// Only the one of these three that fits the notation is used.
    pub(crate) grids: Vec<Grid>,
    boards: Vec<Board>,
    marks: Vec<Marks>,
    /// Each error, with the text that could not be read.
    pub(crate) errors: Vec<(RecordError, Vec<u8>)>,
    /// The sources that are not in the chunk's text.
    text: Vec<u8>,
}

impl RecordBatch {
    fn new(notation: &Notation) -> RecordBatch {
        RecordBatch {
            notation: notation.clone(),
            segments: Vec::new(),
            grids: Vec::new(),
            boards: Vec::new(),
            marks: Vec::new(),
            errors: Vec::new(),
            text: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.segments.last().map_or(0, |last| last.end as usize)
    }

    #[inline(always)]
    pub(crate) fn puzzles(&self) -> Puzzles<'_> {
        match (self.notation.side(), self.notation.has_marks()) {
            (9, false) => Puzzles::Grids(&self.grids),
            (9, true) => Puzzles::Marks(&self.marks),
            _ => Puzzles::Boards(&self.boards),
        }
    }

    pub(crate) fn get_puzzle(&self, index: usize) -> AnyPuzzle {
        match self.puzzles() {
            Puzzles::Grids(grids) => grids[index].into(),
            Puzzles::Boards(boards) => boards[index].into(),
            Puzzles::Marks(marks) => marks[index].into(),
        }
    }

    /// The bytes at `span`, given the text of the batch's chunk.
    #[inline]
    pub(crate) fn get_source<'a>(&'a self, span: Span, chunk_text: &'a [u8]) -> &'a [u8] {
        &(if span.is_in_batch { &self.text } else { chunk_text })
            [span.start as usize..span.end as usize]
    }

    #[inline(always)]
    fn push_segment(
        &mut self,
        first_line: u64,
        count: u32,
        line_step: u32,
        span: Span,
        slot: Slot,
    ) {
        let end = self.len() as u32 + count;
        self.segments.push(Segment { end, count, first_line, line_step, span, slot });
    }
}

/// Collects the records of a chunk. A new batch starts wherever the notation changes.
pub(crate) struct BatchBuilder {
    finished: Vec<RecordBatch>,
    current: RecordBatch,
    pub(crate) counts: LineCounts,
    /// The lines on which a quoted field starts that contains what looks like other rows.
    pub(crate) suspicious_quotes: Vec<u64>,
    /// The source of the next record, if it differs from the bytes in the chunk.
    pub(super) replacement: Option<Vec<u8>>,
}

impl BatchBuilder {
    /// A builder with capacity for about `byte_count` bytes of puzzles on lines.
    pub(crate) fn new(notation: &Notation, byte_count: usize) -> BatchBuilder {
        let mut current = RecordBatch::new(notation);
        current.grids.reserve(if notation.is_standard_nine() { byte_count / 81 + 2 } else { 0 });
        let (finished, suspicious_quotes) = (Vec::new(), Vec::new());
        BatchBuilder {
            finished,
            current,
            counts: LineCounts::default(),
            suspicious_quotes,
            replacement: None,
        }
    }

    /// The batches, of which there is at least one.
    pub(crate) fn into_batches(mut self) -> Vec<RecordBatch> {
        self.finished.push(self.current);
        self.finished
    }

    /// The results of the first `count` records that are not empty.
    pub(crate) fn collect_puzzles(self, count: usize) -> Vec<Result<AnyPuzzle, RecordError>> {
        let batches = self.into_batches();
        let segments =
            batches.iter().flat_map(|batch| batch.segments.iter().map(move |it| (batch, it)));
        let puzzles = segments.flat_map(|(batch, segment)| {
            (0..segment.count).map(|offset| match segment.slot {
                Slot::Puzzle(first) => Ok(batch.get_puzzle((first + offset) as usize)),
                Slot::Error(index) => Err(batch.errors[index as usize].0.clone()),
                Slot::Reply => Err(RecordError::NoGrid),
            })
        });
        puzzles.filter(|it| *it != Err(RecordError::Missing)).take(count).collect()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.finished.is_empty() && self.current.segments.is_empty()
    }

    #[inline(never)]
    fn set_notation(&mut self, notation: &Notation) {
        if *notation != self.current.notation {
            let previous = std::mem::replace(&mut self.current, RecordBatch::new(notation));
            self.finished.extend((previous.len() > 0).then_some(previous));
        }
    }

    #[inline(always)]
    fn resolve_span(&mut self, span: Span) -> Span {
        let Some(source) = self.replacement.take() else { return span };
        let start = self.current.text.len();
        self.current.text.extend(source);
        Span { is_in_batch: true, ..Span::in_text(start..self.current.text.len(), false) }
    }

    /// Adds a record, if `decode` writes a standard 9x9 grid in place and returns true.
    #[inline(always)]
    pub(super) fn push_grid(
        &mut self,
        line_number: u64,
        span: Span,
        decode: impl FnOnce(&mut Grid) -> bool,
    ) -> bool {
        if !self.current.notation.is_standard_nine() {
            return false;
        }
        let index = self.current.grids.len();
        let is_decoded = decode(self.current.grids.push_mut(Grid::EMPTY));
        if is_decoded {
            let span = self.resolve_span(span);
            self.current.push_segment(line_number, 1, 1, span, Slot::Puzzle(index as u32));
        } else {
            self.current.grids.pop();
        }
        is_decoded
    }

    /// Adds a record in `notation`. An error comes with the text that could not be read.
    pub(super) fn push(
        &mut self,
        line_number: u64,
        span: Span,
        puzzle: Result<&AnyPuzzle, (RecordError, Vec<u8>)>,
        notation: &Notation,
    ) {
        fn append<T>(values: &mut Vec<T>, value: T) -> u32 {
            values.push(value);
            values.len() as u32 - 1
        }
        // Grids and pencil marks may be in one text, since neither can be mistaken for the other.
        let has_marks = puzzle
            .as_ref()
            .map_or(self.current.notation.has_marks(), |it| matches!(it, AnyPuzzle::Marks(_)));
        match has_marks == notation.has_marks() {
            true => self.set_notation(notation),
            false => self.set_notation(&notation.with_marks(has_marks)),
        }
        let (span, batch) = (self.resolve_span(span), &mut self.current);
        let slot = match puzzle {
            Ok(AnyPuzzle::Grid(grid)) => Slot::Puzzle(append(&mut batch.grids, *grid)),
            Ok(AnyPuzzle::Board(board)) => Slot::Puzzle(append(&mut batch.boards, *board)),
            Ok(AnyPuzzle::Marks(marks)) => Slot::Puzzle(append(&mut batch.marks, *marks)),
            Err(error) => Slot::Error(append(&mut batch.errors, error)),
        };
        batch.push_segment(line_number, 1, 1, span, slot);
    }

    pub(super) fn push_error(
        &mut self,
        line_number: u64,
        span: Span,
        error: RecordError,
        text: &[u8],
    ) {
        let span = self.resolve_span(span);
        self.current.errors.push((error, text.into()));
        let slot = Slot::Error(self.current.errors.len() as u32 - 1);
        self.current.push_segment(line_number, 1, 1, span, slot);
    }

    /// Adds a record whose `text` cannot be split into fields.
    pub(super) fn push_syntax_error(&mut self, line_number: u64, cause: String, text: &[u8]) {
        self.push_error(line_number, Span::default(), RecordError::Syntax(cause), text);
    }

    pub(super) fn push_reply(&mut self, line_number: u64, span: Span) {
        let span = self.resolve_span(span);
        self.current.push_segment(line_number, 1, 1, span, Slot::Reply);
    }
}

impl RecordSink for BatchBuilder {
    fn push_candidate(&mut self, mut candidate: Candidate, notation: &Notation) {
        let text = std::mem::take(&mut candidate.text);
        let puzzle = match candidate.puzzle() {
            Ok(puzzle) => {
                self.replacement = Some(text);
                Ok(puzzle)
            }
            Err(error) => Err((error.clone(), text)),
        };
        self.push(candidate.line_number, Span::default(), puzzle, notation);
    }

    fn push_puzzle(&mut self, line_number: u64, puzzle: AnyPuzzle, notation: &Notation) {
        self.push(line_number, Span::default(), Ok(&puzzle), notation);
    }

    #[inline(always)]
    fn push_grids(
        &mut self,
        line_number: u64,
        line_step: u64,
        mut decode: impl FnMut(&mut Grid) -> bool,
    ) -> u64 {
        let batch = &mut self.current;
        if !batch.notation.is_standard_nine() {
            return 0;
        }
        let first = batch.grids.len();
        while decode(batch.grids.push_mut(Grid::EMPTY)) {}
        batch.grids.pop();
        let count = (batch.grids.len() - first) as u32;
        if count > 0 {
            batch.push_segment(
                line_number,
                count,
                line_step as u32,
                Span::default(),
                Slot::Puzzle(first as u32),
            );
        }
        count.into()
    }
}
