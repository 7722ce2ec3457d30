//! Collecting the boards of one field, and selecting its puzzle.

use ninefold_core::{AnyPuzzle, Grid, Puzzle};

use super::array::{ArrayValue, parse_array};
use super::markup::strip_markup;
use crate::grids::{Candidate, GridTemplate, RecordSink, ScanMode, Scanner};
use crate::lexer::{decode_puzzle, is_separator, tokenize_line};
use crate::lines::diagnose;
use crate::model::board::{ParsedBoard, to_board};
use crate::model::text::{decode_characters, is_missing_value, trim};
use crate::model::{LineCounts, Notation, RecordError};

/// A text shorter than this has no board, not even a malformed one.
const MIN_TEXT_LENGTH: usize = 8;

/// Finds the boards in the texts and arrays of one field. Reusing it saves allocations.
#[derive(Debug)]
pub struct FieldParser {
    scanner: Scanner,
    pub(super) candidates: Vec<Candidate>,
    /// The last text that was scanned, without its markup.
    text: Vec<u8>,
    /// Why the last value has no board, unless it was a text.
    value_error: Option<RecordError>,
    /// Whether some text has letters or digits outside its first board.
    has_other_text: bool,
    /// The last text with one drawn 9x9 grid, and whether it has other words. The prompts of a file
    /// usually differ only in their cells.
    template: Option<(GridTemplate, bool)>,
    /// The length of the last text with one drawn grid. A template is made when a length repeats.
    drawn_length: usize,
}

/// What a field holds, as far as the choice of a column depends on it.
#[derive(Clone, Debug, Default)]
pub struct FieldSummary {
    /// Its first board with blanks. It is boxed because a wide table has very many fields.
    pub puzzle: Option<Box<AnyPuzzle>>,
    /// Whether it has a board without blanks.
    pub has_full_board: bool,
    /// Whether it has a malformed board.
    pub has_malformed_board: bool,
    /// Whether it has a board of another size.
    pub has_other_size: bool,
    /// Whether it is empty, or is a placeholder for a missing value.
    pub is_missing: bool,
    /// Whether it has words or other boards beside its first board.
    pub has_other_text: bool,
}

impl FieldSummary {
    /// Whether it has a board that can be read.
    pub fn has_valid_board(&self) -> bool {
        self.puzzle.is_some() || self.has_full_board
    }

    /// Whether it has a valid or a malformed board.
    pub fn has_board(&self) -> bool {
        self.has_valid_board() || self.has_malformed_board
    }
}

impl FieldParser {
    /// A parser for boards in `notation`.
    pub fn new(notation: &Notation) -> FieldParser {
        FieldParser {
            scanner: Scanner::new(ScanMode::Field, notation),
            candidates: Vec::new(),
            text: Vec::new(),
            value_error: None,
            has_other_text: false,
            template: None,
            drawn_length: 0,
        }
    }

    /// The notation of its boards.
    pub fn notation(&self) -> &Notation {
        self.scanner.notation()
    }

    /// Starts a new field.
    pub fn clear(&mut self) -> &mut FieldParser {
        self.candidates.clear();
        self.text.clear();
        (self.value_error, self.has_other_text) = (None, false);
        self
    }

    /// Adds the boards in `text`: on a line, drawn, in brackets, or within prose.
    pub fn add_text(&mut self, text: &[u8]) -> &mut FieldParser {
        match decode_puzzle(text, self.notation()).or_else(|| self.decode_by_template(text)) {
            Some(puzzle) => self.candidates.push_puzzle(1, puzzle, self.scanner.notation()),
            None => {
                let is_first = self.candidates.is_empty() && !self.has_other_text;
                self.scan_text(text);
                if is_first {
                    self.update_template(text);
                }
            }
        }
        self
    }

    /// The fast path for a `text` that matches the template. It gives the scanner's result or declines.
    fn decode_by_template(&mut self, text: &[u8]) -> Option<AnyPuzzle> {
        let (template, has_other_text) =
            self.template.as_ref().filter(|it| it.0.len() == text.len() + 1)?;
        let mut grid = Grid::EMPTY;
        // A row of blanks may be a spacer, and one that counts up may be labels.
        let is_ambiguous =
            |row: &[u8; 9]| *row == [0; 9] || matches!(row[1..5], [1, 2, 3, 4] | [2, 3, 4, 5]);
        let is_match = template.decode(&[text, b"\n"].concat(), &mut grid)
            && !grid.numbers().as_chunks().0.iter().any(is_ambiguous);
        self.has_other_text |= is_match && *has_other_text;
        is_match.then(|| grid.into())
    }

    /// Makes a template of the `text` that was just scanned, if it has no markup and one plain grid.
    fn update_template(&mut self, text: &[u8]) {
        if let [Candidate { board: Ok(board), row_count: 9, .. }] = &self.candidates[..]
            && std::mem::replace(&mut self.drawn_length, text.len()) == text.len()
            && self.notation().is_standard_nine()
            && self.text == text
            && board.cells.iter().all(|cell| !cell.is_blank() || b".0".contains(&cell.value))
            && !text.contains(&b'*')
        {
            let template =
                GridTemplate::new(&[text, b"\n"].concat(), 0, board, 0, LineCounts::default());
            self.template = template.map(|template| (template, self.has_other_text));
        }
    }

    /// As `add_text`, but without a fast path, so that every cell has its position.
    pub(super) fn scan_text(&mut self, text: &[u8]) {
        self.value_error = None;
        self.text.clear();
        self.text.extend_from_slice(text);
        if text.len() < MIN_TEXT_LENGTH {
            return;
        }
        strip_markup(&mut self.text, self.scanner.notation());
        let start = self.candidates.len();
        self.scanner.scan_field(&self.text, &mut self.candidates);
        match self.candidates[start..].iter().find_map(|candidate| candidate.board.as_ref().ok()) {
            Some(board) => {
                let (before, after) = (&text[..board.span().start], &text[board.span().end..]);
                let has_word = |text: &[u8]| {
                    text.iter().any(u8::is_ascii_alphanumeric)
                        || decode_characters(text)
                            .any(|it| it.is_alphanumeric() && !is_separator(it))
                };
                self.has_other_text |= has_word(before) || has_word(after);
            }
            None => self.parse_wrapped_board(start),
        }
    }

    /// Replaces the candidates from `start` on, if the text is one board with arbitrary line breaks.
    fn parse_wrapped_board(&mut self, start: usize) {
        let (notation, mut tokens) = (self.scanner.notation(), Vec::new());
        let side = notation.side();
        let is_malformed_grid = |candidate: &Candidate| match candidate.board {
            Err(RecordError::RowLength { found, .. }) if found.abs_diff(side) == 1 => true,
            _ => candidate.row_count + 2 >= side && candidate.row_count != side,
        };
        let candidates = &self.candidates[start..];
        if notation.has_marks
            || candidates.is_empty()
            || !trim(&self.text).contains(&b'\n')
            || candidates.iter().any(is_malformed_grid)
        {
            return;
        }
        let line = tokenize_line(&self.text, 0, notation, &mut tokens);
        if line.cell_count == notation.cell_count() && !line.has_text {
            let board =
                ParsedBoard::new(line.collect_cells(line.tokens), notation.geometry, notation);
            self.candidates.truncate(start);
            self.candidates.push(Candidate::on_one_line(1, board, Vec::new()));
        }
    }

    /// Adds the board in an array of `values`, whose innermost lists have `list_lengths`.
    pub fn add_array(&mut self, values: &[ArrayValue], list_lengths: &[usize]) -> &mut FieldParser {
        let mut result = parse_array(values, list_lengths, self.notation());
        // Lists of candidates may occur among standard grids.
        if values.len() == 81 && result.is_err() && self.notation().is_standard_nine() {
            result = parse_array(values, list_lengths, &self.notation().with_marks(true));
        }
        match result {
            Ok(boards) => {
                let to_candidate = |board| Candidate::on_one_line(1, board, Vec::new());
                self.candidates.extend(boards.into_iter().map(to_candidate))
            }
            Err(error) => self.value_error = Some(error),
        }
        self
    }

    /// Adds a value of a type that cannot be a board.
    pub fn add_other(&mut self) -> &mut FieldParser {
        self.value_error = Some(RecordError::NoGrid);
        self
    }

    /// The valid boards, in order.
    pub(super) fn iter_boards(&self) -> impl DoubleEndedIterator<Item = &ParsedBoard> {
        self.candidates.iter().filter_map(|candidate| candidate.board.as_deref().ok())
    }

    /// The puzzle of each valid board, in order.
    pub fn iter_puzzles(&self) -> impl Iterator<Item = &AnyPuzzle> {
        self.iter_boards().map(|board| &board.puzzle)
    }

    /// The candidates that are large enough to be a board, and not an example of a row.
    pub(super) fn iter_substantial(&self) -> impl DoubleEndedIterator<Item = &Candidate> {
        self.candidates.iter().filter(|candidate| match (&candidate.board, candidate.row_count) {
            (Ok(_), _) | (Err(RecordError::Number(_) | RecordError::OtherSize { .. }), 0) => true,
            (Err(_), 0) => !(1..self.notation().min_cell_count()).contains(&candidate.text.len()),
            (Err(_), row_count) => 2 * row_count > self.notation().side(),
        })
    }

    /// The error for a field without a board.
    pub(super) fn diagnose_absence(&self) -> RecordError {
        self.value_error.clone().unwrap_or_else(|| diagnose(&self.text, self.notation()))
    }

    /// The puzzle, which is the board with blanks. A full board counts only if there is no other.
    pub fn select_puzzle(&self) -> Result<AnyPuzzle, RecordError> {
        // A malformed board may be the puzzle, and a valid one beside it only an example.
        if let Some(error) = self.iter_substantial().find_map(|candidate| candidate.puzzle().err())
        {
            return Err(error.clone());
        } else if let [Candidate { board: Ok(board), .. }] = &self.candidates[..] {
            return Ok(board.puzzle);
        }
        let is_puzzle = |board: &ParsedBoard| {
            let has_clues =
                matches!(board.puzzle, AnyPuzzle::Marks(_)) || to_board(&board.puzzle).clues() > 0;
            board.has_blanks() && has_clues
        };
        let has_puzzle = self.iter_boards().any(is_puzzle);
        let mut boards = self.iter_boards().filter(|board| !has_puzzle || is_puzzle(board));
        let first = boards.next().ok_or_else(|| self.diagnose_absence())?;
        // Later boards that only add digits to the first are steps of its solution.
        let is_step = |board: &ParsedBoard| match first.puzzle {
            AnyPuzzle::Marks(_) => board.puzzle == first.puzzle,
            _ => board.extends(first),
        };
        if boards.all(is_step) { Ok(first.puzzle) } else { Err(RecordError::SeveralPuzzles) }
    }

    /// What the field holds.
    pub fn summarize(&self) -> FieldSummary {
        let is_other_size = |it: &Candidate| matches!(it.board, Err(RecordError::OtherSize { .. }));
        let is_missing = match &self.value_error {
            Some(error) => *error == RecordError::Missing,
            None => trim(&self.text).is_empty() || is_missing_value(&self.text),
        };
        FieldSummary {
            puzzle: self.iter_boards().find(|it| it.has_blanks()).map(|board| board.puzzle.into()),
            has_full_board: self.iter_boards().any(|board| !board.has_blanks()),
            has_malformed_board: self.iter_substantial().any(|candidate| candidate.board.is_err()),
            has_other_size: self.candidates.iter().any(is_other_size),
            is_missing: is_missing && self.iter_substantial().next().is_none(),
            has_other_text: self.has_other_text || self.iter_boards().nth(1).is_some(),
        }
    }
}

#[cfg(test)]
mod tests {
    use ninefold_core::Random;

    use super::*;

    #[test]
    fn a_template_gives_the_result_of_the_scanner() {
        let mut random = Random::new(1, 0);
        for (before, separator, after, blank) in [
            ("Solve this:\n\n", " ", "\n\nReply with the grid.", '.'),
            ("Puzzle: ", "", "", '.'),
            ("1 2 3 4 5 6 7 8 9\n", " ", ".", '0'),
            ("", ",", "\n0 is a blank", '0'),
        ] {
            let (mut reused, mut match_count) = (FieldParser::new(&Notation::NINE), 0);
            for index in 0..2000 {
                let mut get_cell = |_| match random.below([18, 10, 60][index % 3]) {
                    digit @ 1..=9 => digit.to_string(),
                    _ => blank.to_string(),
                };
                let rows = [(); 9].map(|()| [(); 9].map(&mut get_cell).join(separator));
                let text = format!("{before}{}{after}", rows.join("\n"));
                match_count += usize::from(reused.decode_by_template(text.as_bytes()).is_some());
                let parse = |parser: &mut FieldParser| {
                    parser.clear().add_text(text.as_bytes());
                    (parser.select_puzzle(), parser.summarize().has_other_text)
                };
                let expected = parse(&mut FieldParser::new(&Notation::NINE));
                assert_eq!(parse(&mut reused), expected, "{text}");
            }
            assert!(match_count > 500, "{before:?}: {match_count}");
        }
    }
}
