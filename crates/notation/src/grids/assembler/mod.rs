//! Grouping rows into grids, such that a missing or extra row never yields a grid that is not there.
//!
//! Rows are buffered until something shows where their grid ends.
//!
//! | Rows of 9x9 grids, with `/` for a gap | Result |
//! |---|---|
//! | `9/`, `3/3/3/`, `4/5/` | A grid. A gap within it is a band border or an extra empty line |
//! | `8/9/`, `3/2/3/3` | The first 8 are a malformed grid, and the next grid starts after them |
//! | `10/`, `3/4/3/` | A malformed grid |
//! | `27/`, `3/3/6/3/3` | Consecutive grids |
//! | `26/` | [`Misaligned`]: nothing shows which grid is short, so all may be shifted |

mod blank_rows;
mod emit;

use super::candidate::{Candidate, Misaligned};
use super::layout::{Gap, GridLayout};
use crate::lines::Row;
use crate::model::board::EMPTY_FIELD;
use crate::model::{LineCounts, Notation};

/// The number of consecutive grids that are buffered before [`State::Streaming`] starts.
const MAX_BUFFERED_GRIDS: usize = 5;
/// The same limit for [`Streaming::Never`], beyond which the rows are one malformed record.
const MAX_GRIDS_WITHOUT_STREAMING: usize = 1000;

/// When the assembler may enter [`State::Streaming`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Streaming {
    /// Never, so nothing is [`Misaligned`]. For a field, or a file with few drawn grids.
    Never,
    WhenBufferIsFull,
    /// At the last row of a grid, unless a heading or a border implies that a gap will follow.
    Immediately,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum State {
    /// Nothing marks the start of the buffered rows.
    #[default]
    Undelimited,
    /// A heading or a border precedes the buffered rows, so a gap or text should follow their grid.
    Delimited,
    /// Each `side` rows are emitted as a grid before its end is seen. Remaining rows at the end of
    /// the run are [`Misaligned`].
    Streaming,
}

/// All that decides how the next lines are read, when no row is buffered.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Context {
    state: State,
    layout: GridLayout,
    /// The gap since the last row.
    gap: Gap,
}

#[derive(Debug)]
pub(super) struct GridAssembler {
    pub(super) notation: Notation,
    streaming: Streaming,
    context: Context,
    rows: Vec<Row>,
    /// For each gap among `rows`, the number of rows before it.
    gap_positions: Vec<usize>,
    /// Rows of one blank, such as `-`, that came before any row showed which blanks are in use.
    unresolved_rows: Vec<Row>,
    /// A short grid that one line of text ended. That line may have replaced one of its rows.
    interrupted: Option<Candidate>,
    /// The line of the first grid with a conflict, among those that could be shifted.
    conflict_line: Option<u64>,
    pub(super) locates_conflicts: bool,
    pub(super) output: Vec<Candidate>,
    pub(super) counts: LineCounts,
}

impl GridAssembler {
    pub(super) fn new(streaming: Streaming, notation: &Notation) -> GridAssembler {
        GridAssembler {
            notation: notation.clone(),
            streaming,
            context: Context::default(),
            rows: Vec::new(),
            gap_positions: Vec::new(),
            unresolved_rows: Vec::new(),
            interrupted: None,
            conflict_line: None,
            locates_conflicts: true,
            output: Vec::new(),
            counts: LineCounts::default(),
        }
    }

    fn side(&self) -> usize {
        self.notation.side()
    }

    /// Its context, unless rows are buffered.
    pub(super) fn get_idle_context(&self) -> Option<Context> {
        let is_idle = self.rows.is_empty() && self.unresolved_rows.is_empty();
        (is_idle && self.interrupted.is_none()).then_some(self.context)
    }

    pub(super) fn reset_context(&mut self) {
        (self.context, self.conflict_line) = (Context::default(), None);
    }

    pub(super) fn is_within_grid(&self) -> bool {
        let count = self.rows.len();
        !count.is_multiple_of(self.side()) && (count < self.side() || !self.are_grids_delimited())
    }

    pub(super) fn is_directly_after_row(&self) -> bool {
        self.context.gap.is_empty()
            && (!self.rows.is_empty() || self.context.state == State::Streaming)
    }

    fn are_grids_delimited(&self) -> bool {
        self.context.layout.grid_gap.is_some() || self.context.state == State::Delimited
    }

    /// Whether a band could end after `row_count` rows, in some box shape.
    fn could_end_band(&self, row_count: usize) -> bool {
        let side = self.side();
        (2..side).any(|height| side.is_multiple_of(height) && row_count.is_multiple_of(height))
    }

    /// The number of rows in a band, if the first gaps divide one grid into equal bands.
    fn find_band_height(&self) -> Option<usize> {
        let (side, height) = (self.side(), *self.gap_positions.first()?);
        let positions =
            self.gap_positions.iter().copied().take(side / height - usize::from(height <= side));
        (height < side
            && side.is_multiple_of(height)
            && positions.eq((height..side).step_by(height)))
        .then_some(height)
    }

    pub(super) fn push_gap(&mut self, is_border: bool) -> Result<(), Misaligned> {
        self.resolve_blank_rows(None)?;
        let gap = &mut self.context.gap;
        let is_first_line = gap.is_empty();
        *(if is_border { &mut gap.borders } else { &mut gap.empty_lines }) += 1;
        if is_first_line { self.emit_at_gap() } else { Ok(()) }
    }

    /// Ends the current run of rows, at a line of text or at the end of the input.
    pub(super) fn close(&mut self) -> Result<(), Misaligned> {
        self.close_run()?;
        self.output.extend(self.interrupted.take());
        Ok(())
    }

    /// As `close`, but a short grid is kept, since the rows after the text may be its remainder.
    pub(super) fn push_text(&mut self) -> Result<(), Misaligned> {
        let (was_interrupted, output_count) = (self.interrupted.is_some(), self.output.len());
        self.close()?;
        if let [Candidate { board: Err(_), row_count, .. }] = self.output[output_count..]
            && (1..self.side()).contains(&row_count)
            && !was_interrupted
        {
            self.interrupted = self.output.pop();
        }
        Ok(())
    }

    fn close_run(&mut self) -> Result<(), Misaligned> {
        if !self.rows.is_empty() || !self.unresolved_rows.is_empty() {
            self.resolve_blank_rows(None)?;
            if self.context.gap.is_empty() {
                self.emit_at_gap()?;
            }
            let count = self.rows.len();
            let may_be_shifted = self.context.state == State::Streaming
                || self.context.layout.has_one_kind_of_gap() && self.has_only_whole_bands()
                || count > self.side() + 1 && !self.are_grids_delimited();
            match may_be_shifted && self.rows.iter().any(|row| !row.is_ambiguous()) {
                true => self.report_misaligned(count)?,
                false => self.emit_malformed(count)?,
            }
        }
        (self.context.state, self.context.gap) = (State::Delimited, Gap::default());
        self.conflict_line = None;
        Ok(())
    }

    pub(super) fn push_row(&mut self, row: Row) -> Result<(), Misaligned> {
        if self.starts_other_list(&row) {
            self.close()?;
        } else if self.repeats_column_labels(&row) {
            self.push_gap(false)?;
        }
        let Some(row) = self.filter_blank_row(row)? else { return Ok(()) };
        self.end_gap()?;
        self.rows.push(row);
        self.stream_grids()
    }

    /// Whether `row` has another label than the rows before it, as `Column 1` after `Row 9` does.
    fn starts_other_list(&self, row: &Row) -> bool {
        let ([.., second_last, last], Some(label)) = (&self.rows[..], row.get_label()) else {
            return false;
        };
        match last.get_label() {
            Some(previous) => previous != label && second_last.get_label() == Some(previous),
            None => self.rows.len() == self.side() && !self.rows[0].is_ambiguous(),
        }
    }

    /// Whether `row` repeats the column labels, directly after the puzzle that was under them.
    fn repeats_column_labels(&self, row: &Row) -> bool {
        self.rows.len() == self.side() + 1
            && self.context.gap.is_empty()
            && row.counts_from(1)
            && self.rows[0].counts_from(1)
            && self.rows[1..].iter().filter(|row| row.collect_blanks() != 0).count()
                > self.side() / 2
    }

    /// Records the gap that a new row has just ended.
    fn end_gap(&mut self) -> Result<(), Misaligned> {
        let gap = Gap { blank_rows: 0, ..std::mem::take(&mut self.context.gap) };
        if gap.is_empty() {
            return Ok(());
        }
        if !self.rows.is_empty() && self.is_grid_gap(gap) {
            self.emit_malformed(self.rows.len())?;
        }
        let Context { state, layout, .. } = &mut self.context;
        if self.rows.is_empty() {
            *state = if gap.borders > 0 { State::Delimited } else { *state };
            layout.grid_gap = layout.has_grid.then_some(gap);
        } else {
            self.gap_positions.push(self.rows.len());
            layout.band_gap = Some(gap);
        }
        Ok(())
    }

    /// Whether `gap` cannot be within a grid, so that it ends the incomplete one before it.
    fn is_grid_gap(&self, gap: Gap) -> bool {
        let GridLayout { band_gap, grid_gap, .. } = self.context.layout;
        let could_end_band = self.could_end_band(self.rows.len());
        // Where every row is followed by a gap, the bands may have gaps of another kind.
        let may_be_band_gap =
            self.gap_positions.first() == Some(&1) && could_end_band && grid_gap != Some(gap);
        let is_comparable =
            !self.gap_positions.is_empty() || grid_gap == Some(gap) && could_end_band;
        let differs = band_gap.is_some_and(|band_gap| band_gap != gap);
        self.context.state != State::Streaming
            && !self.rows[0].is_ambiguous()
            && (gap.borders > 1 || differs && is_comparable && !may_be_band_gap)
    }

    /// Emits grids before their end is seen, if the state or the buffer size requires it.
    fn stream_grids(&mut self) -> Result<(), Misaligned> {
        let (count, side) = (self.rows.len(), self.side());
        if count == side && self.context.state == State::Streaming {
            self.emit_grids(side);
        } else if count == side
            && self.streaming == Streaming::Immediately
            && self.is_certain_grid()
        {
            self.start_streaming();
        } else if count >= MAX_BUFFERED_GRIDS * side && self.streaming != Streaming::Never {
            if self.apply_spacer_rows(false)? {
                return Ok(());
            }
            let is_heading = |row: &Row| {
                // On a small board, `0 1 2 3` is a common row.
                let is_row = row.counts_from(1) || side < 8 && row.counts_from(0);
                row.is_ambiguous() && !is_row && row.get_uniform_blank().is_none()
            };
            // Source code may name a grid on its first row, but then it names the next one too.
            if is_heading(&self.rows[0]) && !is_heading(&self.rows[side]) {
                self.discard_row(0);
            }
            self.start_streaming();
        } else if count >= MAX_GRIDS_WITHOUT_STREAMING * side {
            self.report_misaligned(count)?;
        }
        Ok(())
    }

    /// Whether the `side` buffered rows are a grid, whatever follows them.
    fn is_certain_grid(&self) -> bool {
        (self.gap_positions.is_empty() || self.find_band_height().is_some())
            && self.context.state != State::Delimited
            && !self.rows[0].may_be_labels()
            && !self.context.layout.has_blank(EMPTY_FIELD)
    }

    fn start_streaming(&mut self) {
        if std::mem::replace(&mut self.context.state, State::Streaming) != State::Streaming {
            self.conflict_line = None;
        }
        self.emit_grids(self.rows.len() / self.side() * self.side());
    }

    /// Emits the rows before a gap, as far as their grouping is known.
    fn emit_at_gap(&mut self) -> Result<(), Misaligned> {
        let side = self.side();
        if self.context.state == State::Streaming {
            if self.rows.is_empty() {
                self.context.state = State::Undelimited;
            }
            let is_unexpected = !self.could_end_band(self.rows.len())
                && self.rows.iter().any(|row| !row.is_ambiguous())
                && self.context.layout.grid_gap.is_some();
            return if is_unexpected { self.report_misaligned(self.rows.len()) } else { Ok(()) };
        }
        if self.rows.len() > side && !self.apply_spacer_rows(true)? {
            self.discard_ambiguous_rows();
        }
        let count = self.rows.len();
        if self.emit_other_size() || count < side {
            return Ok(());
        }
        let last_gap = self.gap_positions.last().copied().unwrap_or(0);
        let is_delimited = self.are_grids_delimited();
        // The remainder of an interrupted grid may have the height of a band, before a whole grid.
        let starts_with_remainder = count - last_gap == side
            && (self.interrupted.as_ref())
                .is_some_and(|first| (side - 1..=side).contains(&(first.row_count + last_gap)));
        let is_banded = self.find_band_height().is_some_and(|height| {
            height > 1
                && !starts_with_remainder
                && self.gap_positions.iter().chain([&count]).all(|rows| rows % height == 0)
        });
        if count.is_multiple_of(side)
            && (count == side || self.gap_positions.is_empty() || !is_delimited || is_banded)
        {
            self.emit_grids(count);
        } else if is_banded {
            if self.streaming != Streaming::Never {
                self.start_streaming();
            }
        } else if last_gap > 0 && (count - last_gap == side || last_gap + count >= 2 * side) {
            self.emit_malformed(last_gap)?;
            self.emit_at_gap()?;
        } else if count == side + 1 || is_delimited {
            self.emit_malformed(count)?;
        }
        // Otherwise this may be an extra empty line among consecutive grids. The next gap decides.
        Ok(())
    }

    /// Whether the gaps divide the buffered rows into equal bands.
    fn has_only_whole_bands(&self) -> bool {
        let height = self.gap_positions.first().copied().unwrap_or(self.rows.len());
        let ends = self.gap_positions.iter().copied().chain([self.rows.len()]);
        height < self.side()
            && self.side().is_multiple_of(height)
            && ends.zip(1..).all(|(rows, bands)| rows == bands * height)
    }
}
