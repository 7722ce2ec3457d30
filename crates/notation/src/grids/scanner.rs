//! The driver that classifies each line of a text, and passes it to an assembler.

use ninefold_core::Grid;

use super::assembler::{Context, GridAssembler, Streaming};
use super::candidate::{Candidate, Misaligned, RecordSink};
use super::numbers::NumberAssembler;
use super::policy::TextPolicy;
use super::template::GridTemplate;
use crate::lexer::{Token, decode_grid, decode_puzzle, is_separator, tokenize_line};
use crate::lines::{BoardResult, LineKind, classify_line, diagnose};
use crate::model::text::{decode_characters, find_line_end, split_lines, strip_return, trim};
use crate::model::{BoardOptions, LineCounts, Notation, RecordError};
use crate::size::find_own_notation;

/// The maximum length of the text of a malformed board that is not the first on its line.
const MAX_REPEATED_TEXT: usize = 1024;

/// The kind of text that is scanned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ScanMode {
    /// One value, such as a prompt. It has no comments.
    Field,
    /// A file with a puzzle on each line, so that a line of other text is a malformed record.
    Lines,
    /// A file of drawn grids, among which other text is skipped.
    Grids,
    /// The same, from a writer that may wait for each answer before it sends more.
    InteractiveGrids,
    /// A file of numbers, one for each cell, with line breaks anywhere.
    Numbers,
}

/// The position within the sections of a saved game.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Section {
    /// No `[Puzzle]` heading has occurred.
    None,
    Selected,
    Other,
}

/// The end of a valid drawn grid. The text between two such ends may be a template.
struct GridEnd {
    offset: usize,
    line_number: u64,
    context: Context,
    counts: LineCounts,
}

/// Finds the records in plain text, which it takes in pieces of whole lines.
#[derive(Debug)]
pub struct Scanner {
    mode: ScanMode,
    policy: TextPolicy,
    /// If each board may have its own size: the options, and the notation of lines without cells.
    any_size: Option<(BoardOptions, Notation)>,
    tokens: Vec<Token>,
    grids: GridAssembler,
    numbers: NumberAssembler,
    section: Section,
    has_numbered_grids: bool,
    is_stateless: bool,
    /// The template of the last grids, and the context in which it applies.
    template: Option<(GridTemplate, Context)>,
}

impl Scanner {
    /// A scanner for boards in `notation`.
    pub fn new(mode: ScanMode, notation: &Notation) -> Scanner {
        let streaming = match mode {
            ScanMode::InteractiveGrids => Streaming::Immediately,
            ScanMode::Grids => Streaming::WhenBufferIsFull,
            _ => Streaming::Never,
        };
        Scanner {
            mode,
            policy: TextPolicy::default(),
            any_size: None,
            tokens: Vec::new(),
            grids: GridAssembler::new(streaming, notation),
            numbers: NumberAssembler::default(),
            section: Section::None,
            has_numbered_grids: false,
            is_stateless: mode != ScanMode::Numbers,
            template: None,
        }
    }

    /// The same scanner with this `policy`. Each board has its own size if `options` allows that.
    pub fn with_policy(mut self, policy: &TextPolicy, options: &BoardOptions) -> Scanner {
        let allows_any_size = options.allows_any_size() && self.mode != ScanMode::Numbers;
        self.any_size = allows_any_size.then(|| (options.clone(), self.notation().clone()));
        Scanner { policy: policy.clone(), ..self }
    }

    /// Sets whether [`Misaligned`] names the first grid with a conflict, which costs time.
    pub fn set_locates_conflicts(&mut self, locates_conflicts: bool) {
        self.grids.locates_conflicts = locates_conflicts;
    }

    pub(crate) fn notation(&self) -> &Notation {
        &self.grids.notation
    }

    /// Whether the next line will be read as a new scanner would read it.
    pub fn is_stateless(&self) -> bool {
        self.is_stateless
    }

    /// The lines that have been classified since the last call.
    pub fn take_counts(&mut self) -> LineCounts {
        std::mem::take(&mut self.grids.counts)
    }

    /// Scans whole lines, the first of which has `line_number`.
    #[inline(always)]
    pub fn scan(
        &mut self,
        text: &[u8],
        mut line_number: u64,
        sink: &mut impl RecordSink,
    ) -> Result<(), Misaligned> {
        let has_fast_paths = self.notation().is_standard_nine()
            && self.any_size.is_none()
            && self.policy.comment_prefix.as_ref().is_none_or(|prefix| !Grid::is_cell(prefix[0]));
        let (mut start, mut last_end) = (0, None);
        while start < text.len() {
            if has_fast_paths {
                let (length, line_count) = self.scan_fast(&text[start..], line_number, sink);
                if length > 0 {
                    (start, line_number, last_end) =
                        (start + length, line_number + line_count, None);
                    continue;
                }
            }
            let end = find_line_end(text, start);
            let line = strip_return(&text[start..end]);
            let result = self.scan_line(line, start, line_number, sink);
            (start, line_number) = (text.len().min(end + 1), line_number + 1);
            if has_fast_paths && !self.grids.output.is_empty() {
                last_end = self.update_template(&text[..start], line_number, last_end);
            }
            self.flush(sink);
            result?;
        }
        Ok(())
    }

    /// Ends the text.
    pub fn finish(&mut self, sink: &mut impl RecordSink) -> Result<(), Misaligned> {
        let result = self.grids.close().and_then(|()| self.numbers.finish());
        self.flush(sink);
        result
    }

    /// Scans a whole field, and appends its candidates, with the positions of their cells.
    pub(crate) fn scan_field(&mut self, text: &[u8], candidates: &mut Vec<Candidate>) {
        self.grids.reset_context();
        (self.section, self.has_numbered_grids) = (Section::None, false);
        // An assembler that never streams reports misaligned rows as a malformed candidate.
        for (span, line_number) in split_lines(text).zip(1..) {
            let _ = self.push_line(strip_return(&text[span.clone()]), span.start, line_number);
        }
        let _ = self.grids.close();
        candidates.append(&mut self.grids.output);
    }

    /// Decodes the plain lines or the template matches at the start of `text`. Returns their
    /// length in bytes and in lines.
    #[inline(always)]
    fn scan_fast(
        &mut self,
        text: &[u8],
        line_number: u64,
        sink: &mut impl RecordSink,
    ) -> (usize, u64) {
        let mut rest = text;
        if self.is_stateless {
            let count = sink.push_grids(
                line_number,
                1,
                #[inline(always)]
                |grid| match rest.split_first_chunk() {
                    Some((cells, [b'\n', next @ ..] | [b'\r', b'\n', next @ ..])) => {
                        decode_grid(cells, grid).then(|| rest = next).is_some()
                    }
                    _ => false,
                },
            );
            self.grids.counts.in_records += count;
            return (text.len() - rest.len(), count);
        }
        let Some((template, context)) = &self.template else { return (0, 0) };
        // The first skipped lines are listed by number, which the template does not do.
        let lists_skipped = self.grids.counts.first_skipped.len() < LineCounts::MAX_LISTED_LINES;
        if self.get_idle_context() != Some(*context) || template.counts.skipped > 0 && lists_skipped
        {
            return (0, 0);
        }
        let (line_step, declines_conflicts) =
            (template.counts.total(), self.grids.is_locating_conflict());
        let count = sink.push_grids(
            line_number + template.first_row,
            line_step,
            #[inline(always)]
            |grid| {
                let is_match =
                    template.decode(rest, grid) && !(declines_conflicts && grid.clash().is_some());
                is_match.then(|| rest = &rest[template.len()..]).is_some()
            },
        );
        self.grids.counts.add_repeated(&template.counts, count);
        (text.len() - rest.len(), count * line_step)
    }

    fn get_idle_context(&self) -> Option<Context> {
        self.grids.get_idle_context().filter(|_| self.section == Section::None)
    }

    /// Makes a template of the text since `last_end`, if a valid grid ends `text` in the same context.
    fn update_template(
        &mut self,
        text: &[u8],
        line_number: u64,
        last_end: Option<GridEnd>,
    ) -> Option<GridEnd> {
        let [candidate @ Candidate { board: Ok(board), row_count: 9, .. }] = &self.grids.output[..]
        else {
            return None;
        };
        let (context, counts) = (self.get_idle_context()?, self.grids.counts.clone());
        if let Some(last) = last_end.filter(|last| last.context == context) {
            let (first_row, added) =
                (candidate.line_number - last.line_number, counts.subtract(&last.counts));
            let is_complete = added.total() == line_number - last.line_number;
            let template = GridTemplate::new(text, last.offset, board, first_row, added);
            self.template = template.filter(|_| is_complete).map(|template| (template, context));
        }
        Some(GridEnd { offset: text.len(), line_number, context, counts })
    }

    fn flush(&mut self, sink: &mut impl RecordSink) {
        let GridAssembler { output, notation, .. } = &mut self.grids;
        for candidate in output.drain(..) {
            let is_partial_grid = ![0, notation.side()].contains(&candidate.row_count)
                && !matches!(candidate.board, Ok(_) | Err(RecordError::OtherSize { .. }));
            if self.mode != ScanMode::Lines || !is_partial_grid {
                sink.push_candidate(candidate, notation);
                continue;
            }
            // Among puzzles on lines, short lines that form no grid are each a truncated puzzle.
            for (text, line) in
                candidate.text.split(|&byte| byte == b'\n').zip(candidate.line_number..)
            {
                let error = Err(diagnose(text, notation));
                sink.push_candidate(Candidate::on_one_line(line, error, text.into()), notation);
            }
        }
    }

    /// Scans one line of a file.
    #[inline(never)]
    fn scan_line(
        &mut self,
        line: &[u8],
        offset: usize,
        line_number: u64,
        sink: &mut impl RecordSink,
    ) -> Result<(), Misaligned> {
        if let Some(notation) = self.find_new_notation(line) {
            self.grids.close()?;
            self.flush(sink);
            self.grids.reset_context();
            self.grids.notation = notation;
        }
        let was_stateless = std::mem::replace(&mut self.is_stateless, false);
        if self.policy.is_comment(line, self.notation()) {
            self.grids.counts.comments += 1;
            self.grids.push_gap(false)
        } else if self.policy.is_header(line) {
            self.grids.counts.headers += 1;
            self.grids.close()
        } else if let Some(puzzle) =
            was_stateless.then(|| decode_puzzle(line, self.notation())).flatten()
        {
            (self.is_stateless, self.grids.counts.in_records) =
                (true, self.grids.counts.in_records + 1);
            sink.push_puzzle(line_number, puzzle, self.notation());
            Ok(())
        } else {
            self.push_line(line, offset, line_number)
        }
    }

    /// Where each board has its own size, the notation of a `line` that starts another.
    fn find_new_notation(&self, line: &[u8]) -> Option<Notation> {
        let (options, default) = self.any_size.as_ref()?;
        let has_cells = line.iter().any(|byte| byte.is_ascii_alphanumeric() || *byte == b'.');
        if self.grids.is_within_grid() || !has_cells {
            return None;
        }
        let notation = find_own_notation(line, options).unwrap_or_else(|| default.clone());
        (notation != *self.notation()).then_some(notation)
    }

    fn push_line(
        &mut self,
        text: &[u8],
        offset: usize,
        line_number: u64,
    ) -> Result<(), Misaligned> {
        if self.skips_section_line(text) {
            self.grids.counts.in_records += 1;
            return self.grids.close();
        }
        let (grids, is_lines) = (&mut self.grids, self.mode == ScanMode::Lines);
        let line = tokenize_line(text, offset, &grids.notation, &mut self.tokens);
        if self.mode == ScanMode::Numbers {
            self.numbers.push_line(&line, line_number, &mut grids.output, &mut grids.counts);
            return Ok(());
        }
        let boards = match classify_line(&line, line_number) {
            LineKind::Boards(boards) => boards,
            LineKind::Empty if self.policy.header.is_some() && text == b"\"\"" => {
                vec![Err(RecordError::Missing)]
            }
            LineKind::Empty => {
                grids.counts.empty += 1;
                return grids.push_gap(false);
            }
            LineKind::Border => {
                match is_lines && !grids.is_within_grid() {
                    true => grids.counts.add_skipped(line_number),
                    false => grids.counts.in_records += 1,
                }
                return grids.push_gap(true);
            }
            LineKind::Row(row) => return grids.push_row(row),
            LineKind::LongRow(row) | LineKind::Numbers(row)
                if !is_lines && grids.is_within_grid() =>
            {
                return grids.push_row(row);
            }
            LineKind::Numbers(row) if !is_lines => {
                // A number directly after a row is a truncated row, unless grids are numbered. The
                // number of the first grid is read as a count, so numbering shows at the second.
                let is_second = matches!(trim(text), b"2" | b"2." | b"2:" | b"2)");
                self.has_numbered_grids |=
                    !grids.is_directly_after_row() || is_second && self.mode != ScanMode::Field;
                if !self.has_numbered_grids {
                    return grids.push_row(row);
                }
                grids.counts.add_skipped(line_number);
                return grids.push_text();
            }
            LineKind::Text if !is_lines || self.policy.is_numbered_title(text) => {
                grids.counts.add_skipped(line_number);
                return grids.push_text();
            }
            _ => vec![Err(diagnose(text, &grids.notation))],
        };
        self.push_boards(boards, text, offset, line_number)
    }

    /// Whether `line` is a section heading of a saved game, or is in a section that is not read.
    fn skips_section_line(&mut self, line: &[u8]) -> bool {
        let name = trim(line).strip_prefix(b"[").and_then(|rest| rest.strip_suffix(b"]"));
        let name = name.filter(|name| name.len() > 1 && name.iter().all(u8::is_ascii_alphabetic));
        let Some(name) = name.filter(|_| self.mode != ScanMode::Lines) else {
            return self.section == Section::Other;
        };
        if self.section != Section::None || name.eq_ignore_ascii_case(b"puzzle") {
            let selected: &[u8] = if self.policy.reads_state { b"state" } else { b"puzzle" };
            let is_selected = name.eq_ignore_ascii_case(selected);
            self.section = if is_selected { Section::Selected } else { Section::Other };
        }
        self.section != Section::None
    }

    fn push_boards(
        &mut self,
        mut boards: Vec<BoardResult>,
        line: &[u8],
        offset: usize,
        line_number: u64,
    ) -> Result<(), Misaligned> {
        self.grids.close()?;
        self.grids.reset_context();
        self.grids.counts.in_records += 1;
        self.is_stateless = true;
        let mut other_text = Vec::new();
        if self.mode != ScanMode::Field {
            // A solution beside its puzzle is part of that record.
            boards.dedup_by(|next, previous| match (previous, next) {
                (Ok(puzzle), Ok(next)) => {
                    puzzle.has_blanks()
                        && !next.has_blanks()
                        && next.extends(puzzle)
                        && !next.has_conflict()
                }
                (Err(_), Ok(next)) => !next.has_blanks(),
                (_, Err(_)) => false,
            });
            let mut start = 0;
            for span in boards.iter().flatten().map(|board| board.span()) {
                other_text.extend(line[start..span.start - offset].iter().chain(b" "));
                start = span.end - offset;
            }
            other_text.extend(&line[start..]);
            if decode_characters(&other_text).all(|it| is_separator(it) || it == '.') {
                other_text.clear();
            }
        }
        for (index, board) in boards.into_iter().enumerate() {
            let text = match board {
                Ok(_) => trim(&std::mem::take(&mut other_text)).into(),
                // A long line with many malformed boards is copied only once.
                Err(_) if index > 0 && line.len() > MAX_REPEATED_TEXT => {
                    line[..MAX_REPEATED_TEXT].into()
                }
                Err(_) => line.into(),
            };
            self.grids.output.push(Candidate::on_one_line(line_number, board, text));
        }
        Ok(())
    }
}
