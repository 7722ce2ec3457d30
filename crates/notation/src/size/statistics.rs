//! Counts of the cells in a text whose notation is not yet known.
//!
//! Each run of cells votes for every side of which it could be a row or a whole board. So
//! `7,1..4.4....4.4..1` gives 16 cells to 4x4, as a board, and 16 to 16x16, as a row. The votes only
//! select the few notations that are worth parsing.

use std::collections::BTreeMap;

use crate::lexer::framed::split_framed_row;
use crate::lexer::words::{
    Scalar, parse_dotted_number, parse_scalar, parse_wide_scalar, split_words, strip_punctuation,
    strip_quotes,
};
use crate::model::symbols::BLANKS;
use crate::model::text::{split_lines, strip_return};
use crate::model::{Symbols, marks};

/// The sides that are counted. Those that no board has are counted so that an error can name them.
const SIDES: std::ops::RangeInclusive<usize> = 4..=100;

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Blank,
    Number(u8),
    /// Its position in the alphabet, from 1, and whether it is lower case.
    Letter(u8, bool),
}

impl Symbol {
    fn from_character(character: u8) -> Option<Symbol> {
        match character {
            b'0'..=b'9' => Some(Symbol::Number(character - b'0')),
            _ if BLANKS.contains(&character) => Some(Symbol::Blank),
            b'a'..=b'z' | b'A'..=b'Z' => Some(Symbol::Letter(character % 32, character >= b'a')),
            _ => None,
        }
    }

    /// The symbol of a `word` that spells one cell.
    fn from_word(word: &[u8]) -> Option<Symbol> {
        let scalar = match strip_quotes(word).unwrap_or(word) {
            [] | [b' '] => Scalar::Blank,
            [character] => return Symbol::from_character(*character),
            word => (parse_wide_scalar(word).or(parse_scalar(word)))
                .or(parse_dotted_number(word).map(Scalar::Number))?,
        };
        Some(if let Scalar::Number(number) = scalar {
            Symbol::Number(number)
        } else {
            Symbol::Blank
        })
    }

    /// Its digit in the symbols `1-9A-Z`.
    fn to_digit(self) -> usize {
        match self {
            Symbol::Blank => 0,
            Symbol::Number(number) => number.into(),
            Symbol::Letter(position, _) => 9 + usize::from(position),
        }
    }
}

/// The votes for one side.
#[derive(Clone, Debug, Default)]
pub(super) struct Votes {
    /// The number of cells in rows, in rows with labels, and in boards on one line.
    in_rows: usize,
    in_labelled_rows: usize,
    on_one_line: usize,
    pub(super) first_line: usize,
    /// The number of those cells with each kind of symbol.
    zeros: usize,
    digits: usize,
    long_numbers: usize,
    letters: usize,
    lowercase_letters: usize,
    /// The highest one-based digit, which zero-based symbols do not have.
    highest_digits: usize,
}

impl Votes {
    pub(super) fn starting_at(first_line: usize) -> Votes {
        Votes { first_line, ..Votes::default() }
    }

    pub(super) fn cell_count(&self) -> usize {
        self.in_rows + self.in_labelled_rows + self.on_one_line
    }

    /// Every row is also a shorter row with a label, so labelled rows have a lower weight.
    pub(super) fn weight(&self) -> usize {
        self.in_rows + self.in_labelled_rows / 4 + self.on_one_line
    }

    pub(super) fn are_drawn(&self) -> bool {
        self.in_rows + self.in_labelled_rows > self.on_one_line
    }

    pub(super) fn has_high_digits(&self) -> bool {
        self.long_numbers + self.letters > 0
    }

    pub(super) fn has_long_numbers(&self) -> bool {
        self.long_numbers > self.letters
    }

    fn has_only_letters(&self) -> bool {
        self.letters > 10 * (self.digits + self.long_numbers)
    }

    pub(super) fn choose_symbols(&self, side: usize) -> Symbols {
        // Blanks are far more frequent than any one digit.
        let is_zero_a_digit =
            self.zeros > self.highest_digits && self.zeros * side <= self.cell_count();
        let symbols = if self.has_only_letters() {
            Symbols::letters(side)
        } else if side > 9 && is_zero_a_digit {
            Symbols::zero_based(side)
        } else {
            Symbols::one_based(side)
        };
        if 2 * self.lowercase_letters > self.letters { symbols.to_lowercase() } else { symbols }
    }

    /// Whether the votes determine the symbols. A 16x16 board with no 0 and no G has either base.
    pub(super) fn determine_symbols(&self, side: usize) -> bool {
        self.has_only_letters()
            || self.zeros + self.highest_digits > 0
            || side <= 9 && self.digits > 0
    }

    fn add_symbols(&mut self, symbols: &[Symbol], side: usize) {
        for &symbol in symbols {
            match symbol {
                Symbol::Blank => {}
                Symbol::Number(0) => self.zeros += 1,
                Symbol::Number(1..=9) => self.digits += 1,
                Symbol::Number(_) => self.long_numbers += 1,
                Symbol::Letter(_, is_lowercase) => {
                    self.letters += 1;
                    self.lowercase_letters += usize::from(is_lowercase);
                }
            }
            self.highest_digits += usize::from(symbol.to_digit() == side);
        }
    }
}

/// Whether at least 15 in 16 of `symbols` are valid on a board of this `side`.
fn fits_side(symbols: &[Symbol], side: usize) -> bool {
    let is_rare = |is_invalid: &dyn Fn(&&Symbol) -> bool| {
        symbols.iter().filter(is_invalid).count() <= symbols.len() / 16
    };
    is_rare(&|symbol| symbol.to_digit() > side)
        || is_rare(&|symbol| match **symbol {
            Symbol::Blank | Symbol::Number(0) => false,
            Symbol::Number(_) => true,
            Symbol::Letter(position, _) => usize::from(position) > side,
        })
}

fn collect_words(text: &[u8]) -> Vec<&[u8]> {
    let mut words = Vec::new();
    split_words(text, |span| words.push(&text[span]));
    words
}

/// Evidence for the size of the boards in some texts and arrays.
#[derive(Debug, Default)]
pub struct TokenStatistics {
    pub(super) votes_by_side: BTreeMap<usize, Votes>,
    /// The number of pencil-mark cells with several candidates, and the line of the first.
    pub(super) marked_cell_count: usize,
    pub(super) first_marked_line: usize,
    /// Whether the last line could be a row of pencil marks, however few candidates it has.
    pub(super) ends_in_marks: bool,
    pub(super) byte_count: usize,
    /// For each digit up to 9, the number of runs of cells in which it is the highest.
    run_counts_by_max_digit: [usize; 10],
    line: usize,
}

impl TokenStatistics {
    /// The statistics of one text.
    pub fn from_text(text: &[u8]) -> TokenStatistics {
        let mut statistics = TokenStatistics::default();
        statistics.add_text(text);
        statistics
    }

    /// Adds each line of `text`. An escaped `\n` also ends a line.
    pub fn add_text(&mut self, text: &[u8]) {
        self.byte_count += text.len();
        let mut start = 0;
        for end in memchr::memmem::find_iter(text, b"\\n").chain([text.len()]) {
            let part = &text[std::mem::replace(&mut start, end + 2)..end];
            split_lines(part).for_each(|span| self.add_line(strip_return(&part[span])));
        }
    }

    /// Adds one row of an array, or a whole flat array. An element is `None` if it is not a cell.
    pub(crate) fn add_elements(&mut self, elements: &[Option<Result<Scalar, &[u8]>>]) {
        let to_symbol = |element: &Option<Result<Scalar, &[u8]>>| match (*element)? {
            Ok(Scalar::Blank) => Some(Symbol::Blank),
            Ok(Scalar::Number(number)) => Some(Symbol::Number(number)),
            Err(word) => Symbol::from_word(word),
        };
        (self.line, self.byte_count) = (self.line + 1, self.byte_count + elements.len());
        self.add_separated(&elements.iter().map(to_symbol).collect::<Vec<_>>());
    }

    /// The number of runs of cells with a digit that is valid at 9x9, but exceeds `side`.
    pub(super) fn count_runs_exceeding(&self, side: usize) -> usize {
        self.run_counts_by_max_digit.iter().skip(side + 1).sum()
    }

    fn add_line(&mut self, line: &[u8]) {
        self.line += 1;
        self.add_framed_row(line);
        if !self.add_sheet_row(line) {
            self.add_marks(line);
            line.split(|byte| matches!(byte, b']' | b'}')).for_each(|part| self.add_words(part));
        }
    }

    /// Adds `line` if it is a framed row with spaces for blanks, such as `| 3   |   1 |`.
    fn add_framed_row(&mut self, line: &[u8]) {
        let Some(row) = split_framed_row(line, None) else { return };
        // A Markdown table pads each of its cells to the width of a box of two.
        let may_be_padded_cells = row.iter().skip(1).step_by(2).all(|span| span.is_empty());
        let symbols: Option<Vec<_>> =
            row.into_iter().map(|span| Symbol::from_word(&line[span])).collect();
        if let Some(symbols) = symbols.filter(|symbols| !may_be_padded_cells || symbols.len() <= 6)
        {
            self.add_run(&symbols, false);
        }
    }

    /// Adds `line` if it is a spreadsheet row with empty fields for blanks.
    fn add_sheet_row(&mut self, line: &[u8]) -> bool {
        let parse_row = |delimiter: &u8| {
            let fields = || line.split(|byte| byte == delimiter).map(<[u8]>::trim_ascii);
            let symbols: Vec<Symbol> = fields().map(Symbol::from_word).collect::<Option<_>>()?;
            (symbols.len() >= 4 && fields().any(<[u8]>::is_empty)).then_some(symbols)
        };
        let row = b",;\t|".iter().filter(|delimiter| line.contains(delimiter)).find_map(parse_row);
        row.inspect(|symbols| self.add_run(symbols, true)).is_some()
    }

    fn add_words(&mut self, text: &[u8]) {
        let words = collect_words(text);
        self.add_separated(&words.iter().map(|word| Symbol::from_word(word)).collect::<Vec<_>>());
        let parse_words = |words: &[&[u8]]| -> Vec<Symbol> {
            let characters = || words.concat().into_iter().filter(|&byte| byte != b'+');
            let is_rule = characters().all(|byte| byte == b'-');
            let is_float = words[0].len() > 8 && Symbol::from_word(words[0]).is_some();
            let symbols: Option<_> = characters().map(Symbol::from_character).collect();
            symbols.filter(|_| !is_rule && !is_float).unwrap_or_default()
        };
        for run in words.chunk_by(|a, b| a.len() == b.len()).filter(|run| run[0].len() > 1) {
            for &word in run {
                let bare = &word[strip_punctuation(word)];
                let is_square = |text: &[u8]| text.len().isqrt().pow(2) == text.len();
                let word = if is_square(bare) && !is_square(word) { bare } else { word };
                if word.len() >= *SIDES.start() {
                    self.add_run(&parse_words(&[word]), false);
                }
            }
            if run.len() > 1 {
                self.add_run(&parse_words(run), false);
            }
        }
    }

    /// Adds each run of `symbols` that has no `None`.
    fn add_separated(&mut self, symbols: &[Option<Symbol>]) {
        for run in symbols.split(Option::is_none).filter(|run| run.len() >= 4) {
            self.add_run(&run.iter().flatten().copied().collect::<Vec<_>>(), true);
        }
    }

    fn add_marks(&mut self, line: &[u8]) {
        let words = collect_words(line);
        self.ends_in_marks = words.iter().any(|word| marks::is_row(word));
        if words.len() < 9 && words.iter().all(|word| word.len() < 27) {
            return;
        }
        let parse = |word: &&[u8]| marks::parse_word(strip_quotes(word).unwrap_or(word));
        let cells_by_word: Vec<_> = words.iter().map(parse).collect();
        let get_width = |cells: &Option<Vec<_>>| cells.as_ref().map(Vec::len);
        let marked_count = (cells_by_word.chunk_by(|a, b| get_width(a) == get_width(b)))
            .map(|run| run.iter().flatten().flatten().map(|(_, mask)| *mask).collect::<Vec<u16>>())
            .filter(|masks| masks.len() == 9 || masks.len() >= 79)
            .flatten()
            .filter(|mask| mask.count_ones() > 1)
            .count();
        // One typo invalidates a whole positional word, but not the cells before and after it.
        let is_malformed_board = |word: &&&[u8]| {
            let (cells, _) = word.as_chunks();
            let masks = cells.iter().filter_map(marks::parse_positional);
            cells.len() >= 70 && masks.filter(|mask| mask.count_ones() > 1).count() >= 4
        };
        if self.marked_cell_count == 0 {
            self.first_marked_line = self.line;
        }
        self.marked_cell_count +=
            marked_count + 4 * words.iter().filter(is_malformed_board).count();
    }

    /// If the symbols `are_separated`, the first or the last may be a label or an id.
    fn add_run(&mut self, symbols: &[Symbol], are_separated: bool) {
        let length = symbols.len();
        let digits = symbols.iter().map(|symbol| symbol.to_digit()).filter(|&digit| digit <= 9);
        self.run_counts_by_max_digit[digits.max().unwrap_or(0)] += 1;
        self.add_vote(length, symbols, |votes| &mut votes.in_rows);
        for label_count in [1, 2].into_iter().filter(|&count| are_separated && length > count) {
            let row = &symbols[1..][..length - label_count];
            self.add_vote(row.len(), row, |votes| &mut votes.in_labelled_rows);
        }
        // A table may have a column for each cell of the puzzle, and of its solution too.
        for board_count in 1..=1 + usize::from(are_separated) {
            let side = ((length + 3) / board_count).isqrt();
            let (expected, tolerance) = (board_count * side * side, if side > 10 { 3 } else { 0 });
            if length.abs_diff(expected) <= tolerance || are_separated && length == expected + 1 {
                let cells = &symbols[length.saturating_sub(expected)..];
                self.add_vote(side, cells, |votes| &mut votes.on_one_line);
            }
        }
    }

    fn add_vote(&mut self, side: usize, symbols: &[Symbol], counter: fn(&mut Votes) -> &mut usize) {
        if SIDES.contains(&side) && fits_side(symbols, side) {
            let votes = self.votes_by_side.entry(side).or_insert(Votes::starting_at(self.line));
            *counter(votes) += symbols.len();
            votes.add_symbols(symbols, side);
        }
    }
}
