//! The dialect of a text that is neither JSON nor XML. Its first valid board decides.

use std::cmp::Reverse;

use ninefold_notation::text::{find_line_end, split_lines, strip_padding, trim};
use ninefold_notation::{Candidate, Notation, RecordError, ScanMode, Scanner};

use super::request::{Decision, Sample};
use super::signature::is_binary;
use super::table::{DELIMITERS, TableSample};
use crate::dialect::{ColumnSet, Container, GridStyle, Role, Syntax};
use crate::error::ReadError;
use crate::fields::names::is_known_name;

pub(super) fn detect_layout(sample: Sample) -> Result<Decision, ReadError> {
    let detector = TextDetector::new(sample);
    match sample.request.options.container {
        None => detector.detect(),
        Some(Container::Csv | Container::Tsv) => detector.detect_any_table(),
        Some(container) => detector.detect_plain_text(container),
    }
}

/// A board in the prefix, read as plain text.
struct TextBoard {
    line_number: u64,
    row_count: usize,
    is_valid: bool,
    /// Whether it is a complete square of another size.
    is_other_size: bool,
    /// Whether it is large enough to show that the text is meant to hold puzzles.
    is_substantial: bool,
}

struct TextDetector<'a> {
    sample: Sample<'a>,
    boards: Vec<TextBoard>,
}

impl<'a> TextDetector<'a> {
    fn new(sample: Sample<'a>) -> TextDetector<'a> {
        let dialect = sample.request.create_dialect(Syntax::Lines, sample.notation);
        let mut scanner = Scanner::new(ScanMode::Grids, sample.notation)
            .with_policy(&dialect.policy, &Default::default());
        let mut candidates = Vec::<Candidate>::new();
        let result = scanner
            .scan(sample.text, 1, &mut candidates)
            .and_then(|()| scanner.finish(&mut candidates));
        let summarize = |candidate: &Candidate| TextBoard {
            line_number: candidate.line_number,
            row_count: candidate.row_count,
            is_valid: candidate.puzzle().is_ok(),
            is_other_size: candidate.row_count > 1
                && matches!(candidate.puzzle(), Err(RecordError::OtherSize { .. })),
            is_substantial: candidate.row_count > 1
                || candidate.text.len() >= 7
                || candidate.puzzle() == Err(&RecordError::Missing),
        };
        let mut boards: Vec<TextBoard> = candidates.iter().map(summarize).collect();
        // The reader reports misaligned rows. Here they only show that the text has rows.
        boards.extend(result.err().map(|misaligned| TextBoard {
            line_number: misaligned.line_number,
            row_count: sample.notation.side(),
            is_valid: false,
            is_other_size: false,
            is_substantial: true,
        }));
        TextDetector { sample, boards }
    }

    fn find_line_start(&self, line_number: u64) -> usize {
        split_lines(self.sample.text).nth(line_number as usize - 1).map_or(0, |span| span.start)
    }

    fn has_valid_board(&self) -> bool {
        self.boards.iter().any(|board| board.is_valid)
    }

    fn has_answers(&self) -> bool {
        self.sample.request.role != Role::Puzzles
    }

    fn sample_tables(&self) -> Vec<TableSample<'a>> {
        let text = self.sample.text;
        // Where numbers have decimal commas, fields have semicolons.
        let has_decimal_commas = !self.has_valid_board()
            && memchr::memmem::find(text, b"E+").is_some()
            && text.contains(&b';');
        let is_possible = |delimiter: &u8| match (self.sample.request.options.container, *delimiter)
        {
            (Some(Container::Tsv), _) => *delimiter == b'\t',
            (_, b',') => !has_decimal_commas,
            _ => text.contains(delimiter),
        };
        DELIMITERS
            .into_iter()
            .filter(is_possible)
            .map(|it| TableSample::new(self.sample, it))
            .collect()
    }

    /// The best of the `tables` that have a board, and the offset of its first board.
    fn choose_table(
        tables: Vec<TableSample<'a>>,
        allows_malformed: bool,
    ) -> Option<(usize, TableSample<'a>)> {
        let with_boards = tables
            .into_iter()
            .filter_map(|table| Some((table.find_first_board(allows_malformed)?, table)));
        with_boards.min_by_key(|(offset, table)| {
            let fit = table.get_fit();
            // A tab also counts as a space, so a header with tabs would fit either.
            let is_second_choice = fit.has_known_header && table.delimiter() == b' ';
            (Reverse(fit.has_known_header), is_second_choice, *offset, Reverse(fit))
        })
    }

    fn detect(&self) -> Result<Decision, ReadError> {
        let first_valid = self.boards.iter().find(|board| board.is_valid);
        let plain_offset =
            first_valid.map_or(usize::MAX, |board| self.find_line_start(board.line_number));
        let tables = self.sample_tables();
        let may_be_incomplete = |table: &TableSample| {
            table.incomplete_offset.is_some_and(|offset| offset <= plain_offset)
                && table.find_first_board(false).is_none()
        };
        // A tab also counts as a space, so spaces match the first line of an incomplete TSV record.
        let is_conclusive = |table: &TableSample| {
            table.delimiter() != b' '
                && table.get_fit().has_known_header
                && table.find_first_board(false).is_some()
        };
        if tables.iter().any(may_be_incomplete) && !tables.iter().any(is_conclusive) {
            return Ok(Decision::NeedMore);
        }
        let names_column = self.sample.request.get_named_column().is_some();
        let is_table = |(offset, table): &(usize, TableSample)| {
            let fit = table.get_fit();
            (*offset <= plain_offset || fit.has_known_header && fit.is_rectangular)
                && (!self.has_answers() || names_column || table.is_certain())
        };
        if let Some((_, table)) = TextDetector::choose_table(tables, false).filter(is_table) {
            return table.into_decision();
        }
        let mut leading = self.boards.iter().take_while(|board| !board.is_valid);
        let starts_with_grid =
            leading.any(|board| board.row_count + 2 >= self.sample.notation.side());
        match first_valid {
            Some(TextBoard { row_count: 0, .. }) if names_column => self.detect_any_table(),
            Some(TextBoard { row_count: 0, .. }) if !starts_with_grid => {
                self.detect_plain_text(Container::Lines)
            }
            Some(_) => self.detect_plain_text(Container::Grids),
            None => self.detect_without_valid_board(),
        }
    }

    fn detect_without_valid_board(&self) -> Result<Decision, ReadError> {
        let prefix = self.sample.prefix;
        if self.has_wrapped_numbers() {
            return self.detect_plain_text(Container::Numbers);
        } else if !prefix.is_final {
            return Ok(Decision::NeedMore);
        } else if is_binary(prefix.bytes) {
            return Err(ReadError::Binary);
        }
        let with_malformed =
            TextDetector::choose_table(self.sample_tables(), true).map(|(_, table)| table);
        let with_header = || {
            let tables = self.sample_tables().into_iter().filter(TableSample::has_known_header);
            tables.min_by_key(|table| Reverse(table.get_fit()))
        };
        let table = with_malformed
            .filter(|table| !self.has_answers() || table.is_certain())
            .or_else(with_header);
        match (table, self.boards.iter().find(|board| board.is_substantial)) {
            (Some(table), _) if !table.has_records() => Ok(Decision::Empty),
            (Some(table), _) if table.is_certain() || table.find_first_board(true).is_some() => {
                table.into_decision()
            }
            (_, Some(TextBoard { row_count: 2.., .. })) => self.detect_plain_text(Container::Grids),
            (_, Some(_)) if prefix.is_eof => self.detect_plain_text(Container::Lines),
            _ if self.has_answers() => self.detect_plain_text(Container::Lines),
            _ if prefix.is_eof => Err(ReadError::NoPuzzle),
            // Boards may still follow so much text, and this container takes them in any form.
            _ => self.detect_plain_text(Container::Grids),
        }
    }

    /// Whether its lines are numbers with spaces, and mostly not as many as a row or a board has.
    fn has_wrapped_numbers(&self) -> bool {
        let (notation, prefix) = (self.sample.notation, self.sample.prefix);
        let lengths: Vec<Option<usize>> =
            self.sample.iter_content_lines().map(|(_, it)| count_numbers(it, notation)).collect();
        let (side, cell_count) = (notation.side(), notation.cell_count());
        let total: usize = lengths.iter().flatten().sum();
        let irregular_count =
            lengths.iter().flatten().filter(|&&it| it != side && it != cell_count).count();
        let is_mostly_irregular = lengths.len() >= 3 && 2 * irregular_count > lengths.len();
        let has_whole_boards = prefix.is_eof
            && total % cell_count <= 1
            && lengths.len() > 1
            && 2 * irregular_count >= lengths.len();
        // With one number on each line, only the total distinguishes a count from a cell.
        let may_start_with_count = lengths.starts_with(&[Some(1), Some(1)]) && !prefix.is_final;
        // A printed data frame has labels on top, and one before each row.
        let has_labels = lengths.starts_with(&[Some(side), Some(side + 1), Some(side + 1)]);
        total >= cell_count
            && (is_mostly_irregular || has_whole_boards)
            && !may_start_with_count
            && !has_labels
            && !self.boards.first().is_some_and(|board| board.is_other_size)
    }

    /// The table that the user has requested, by its container or by a column.
    fn detect_any_table(&self) -> Result<Decision, ReadError> {
        let has_boards = |table: &TableSample| table.find_first_board(true).is_some();
        let best = self
            .sample_tables()
            .into_iter()
            .min_by_key(|table| Reverse((has_boards(table), table.get_fit())));
        let is_early = |table: &TableSample| {
            !has_boards(table) && (self.boards.is_empty() || table.incomplete_offset.is_some())
        };
        best.filter(|table| self.sample.prefix.is_final || !is_early(table))
            .map_or(Ok(Decision::NeedMore), TableSample::into_decision)
    }

    fn detect_plain_text(&self, container: Container) -> Result<Decision, ReadError> {
        let Sample { text, notation, request, prefix } = self.sample;
        if let Some(name) = request.get_named_column() {
            return Err(ColumnSet::default().report_missing(name));
        } else if request.options.container.is_some()
            && !prefix.is_final
            && !self.has_valid_board()
            && !self.has_wrapped_numbers()
        {
            return Ok(Decision::NeedMore);
        }
        let mut dialect = request.create_dialect(Syntax::Lines, notation);
        let (mut count, mut header, mut start) = (self.sample.find_count_line(), None, 0);
        match container {
            Container::Grids => dialect.syntax = Syntax::Grids(self.detect_grid_style()),
            Container::Numbers => {
                let lengths = self
                    .sample
                    .iter_content_lines()
                    .filter_map(|(_, line)| count_numbers(line, notation));
                let lengths: Vec<usize> = lengths.collect();
                let has_extra_number =
                    prefix.is_eof && lengths.iter().sum::<usize>() % notation.cell_count() == 1;
                count = count.filter(|&(_, count)| {
                    count > notation.side() as u64
                        || !lengths.starts_with(&[1, 1])
                        || has_extra_number
                });
                dialect.syntax = Syntax::Numbers;
            }
            _ => {
                let lines = || {
                    self.sample
                        .iter_content_lines()
                        .filter(|(offset, _)| count.is_none_or(|it| it.0 != *offset))
                };
                start = lines()
                    .find(|(_, line)| self.sample.resembles_record(line))
                    .map_or(text.len(), |(offset, _)| offset);
                // Prose is an answer, so only the first line of a file of answers can be a header.
                let above = lines()
                    .take_while(|(offset, _)| *offset < start)
                    .take(if self.has_answers() { 1 } else { usize::MAX });
                let above: Vec<(usize, &[u8])> = above.collect();
                header = above
                    .iter()
                    .rfind(|(_, it)| {
                        is_known_name(strip_padding(it)) || is_cell_header(it, notation)
                    })
                    .copied();
                let title = above
                    .last()
                    .filter(|&&title| Some(title) != header)
                    .map(|(_, title)| trim(title));
                dialect.policy.numbered_title =
                    title.filter(|it| it.iter().any(u8::is_ascii_digit)).map(Vec::from);
                dialect.policy.header = header
                    .filter(|(_, it)| !is_cell_header(it, notation))
                    .map(|(_, it)| trim(it).into());
                match header {
                    Some((offset, _)) => start = find_line_end(text, offset) + 1,
                    None if self.has_answers() => (start, count) = (0, None),
                    None => {}
                }
            }
        }
        start = start
            .max(count.map_or(0, |(offset, _)| find_line_end(text, offset) + 1))
            .min(text.len());
        let mut preamble =
            self.sample.create_preamble(start, &[header.map(|it| it.0), count.map(|it| it.0)]);
        // Files of other sizes often start with the side of the board, or of its box.
        let is_side = |count: u64| {
            notation.side() != 9 && [count, count * count].contains(&(notation.side() as u64))
        };
        preamble.declared_count = count.map(|(_, count)| count).filter(|&count| !is_side(count));
        Ok(Decision::ready(dialect, preamble))
    }

    fn detect_grid_style(&self) -> GridStyle {
        let drawn = || self.boards.iter().filter(|board| board.row_count > 0);
        let Some(first) = drawn().find(|board| board.is_valid).or(drawn().next()) else {
            return GridStyle::OneLine;
        };
        let (text, start) = (self.sample.text, self.find_line_start(first.line_number));
        match count_numbers(&text[start..find_line_end(text, start)], self.sample.notation) {
            Some(_) => GridStyle::Spaced,
            None => GridStyle::Other,
        }
    }
}

/// Whether `line` has one field for each cell.
fn is_cell_header(line: &[u8], notation: &Notation) -> bool {
    DELIMITERS.iter().any(|delimiter| {
        trim(line).split(|byte| byte == delimiter).count() == notation.cell_count()
    })
}

/// The number of cells on a `line` that has only numbers and spaces.
fn count_numbers(line: &[u8], notation: &Notation) -> Option<usize> {
    let words = || trim(line).split(u8::is_ascii_whitespace).filter(|word| !word.is_empty());
    // With a tab between each two cells it is a spreadsheet row, whose blanks are empty.
    let is_sheet_row = line.iter().filter(|&&byte| byte == b'\t').count() + 1 == notation.side();
    let max_digits = if notation.side() > 9 { 2 } else { 1 };
    let is_number = |word: &[u8]| word.len() <= max_digits && word.iter().all(u8::is_ascii_digit);
    Some(words().count()).filter(|&count| count > 0 && !is_sheet_row && words().all(is_number))
}
