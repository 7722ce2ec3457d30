//! Changing the boards in a text, while keeping its formatting and its symbols.

use ninefold_core::{AnyPuzzle, Marks, Puzzle};

use super::mask::{is_mask, update_mask};
use super::parser::FieldParser;
use crate::lexer::decode_puzzle;
use crate::model::board::{
    Cell, FRAMED_SPACE, ParsedBoard, count_kept_givens, get_numbers, has_blanks, has_valid_shape,
    to_board,
};
use crate::model::{Notation, Symbols, format_candidates};

/// A change to a record's puzzle, which its other boards must follow.
#[derive(Clone, Copy)]
pub struct BoardChange<'a> {
    /// The puzzle before the change.
    pub old: &'a AnyPuzzle,
    /// The puzzle after the change.
    pub new: &'a AnyPuzzle,
    /// Applies the change to another board.
    pub apply: &'a dyn Fn(&AnyPuzzle) -> AnyPuzzle,
}

impl BoardChange<'_> {
    /// The new value of a `board` in another field.
    fn transform(self, board: &AnyPuzzle, is_drawn: bool) -> AnyPuzzle {
        if is_mask(board) {
            update_mask(board, &(self.apply)(board), self.old, self.new)
        } else if is_drawn || board.geometry().side() == 9 || self.is_certain_board(board) {
            (self.apply)(board)
        } else {
            *board
        }
    }

    /// Whether `board` has at least three quarters of the old puzzle's givens.
    fn keeps_givens(self, board: &AnyPuzzle) -> bool {
        let (kept, givens) = count_kept_givens(self.old, board);
        4 * kept >= 3 * givens
    }

    /// At sizes other than 9x9, an id or a list of numbers may have the length of a board by chance.
    fn is_certain_board(self, board: &AnyPuzzle) -> bool {
        let (givens, numbers) = (get_numbers(self.old), get_numbers(board));
        let is_complement = givens.iter().zip(numbers.iter()).all(|(a, b)| (*a == 0) != (*b == 0));
        self.keeps_givens(board)
            || is_complement
            || board.geometry().side() > 4 && has_valid_shape(&to_board(board))
    }
}

/// `text` with each of its boards changed. `None` if no board changes.
///
/// A field may have other symbols than the puzzle, as a zero-based solution does. They are used if
/// a board keeps the givens in them, and none does in the notation of `parser`.
pub fn rewrite_boards(
    text: &[u8],
    parser: &mut FieldParser,
    change: BoardChange,
) -> Option<Vec<u8>> {
    if text.len() < parser.notation().cell_count() - 1 {
        return None;
    } else if let Some(changed) = rewrite_boolean_mask(text, parser.notation(), change) {
        return Some(changed);
    }
    let decoded =
        decode_puzzle(text, parser.notation()).filter(|it| !matches!(it, AnyPuzzle::Marks(_)));
    if let Some(board) = decoded.filter(|board| change.keeps_givens(board)) {
        let notation = parser.notation();
        let blank = memchr::memchr(0, &get_numbers(&board)).map_or(b'.', |index| text[index]);
        let format = |&number| if number == 0 { blank } else { notation.symbols.character(number) };
        let changed = Some(change.transform(&board, false)).filter(|changed| *changed != board)?;
        return Some(match changed {
            AnyPuzzle::Grid(grid) if notation.is_standard_nine() && blank == b'.' => {
                grid.to_line().into()
            }
            _ => get_numbers(&changed).iter().map(format).collect(),
        });
    }
    parser.clear().scan_text(text);
    let mut other = None;
    if !parser.iter_puzzles().any(|board| change.keeps_givens(board) || is_mask(board)) {
        other = parse_in_other_symbols(text, parser.notation(), change);
    }
    let parser = other.as_ref().unwrap_or(parser);
    let (mut rewritten, mut end) = (Vec::with_capacity(text.len()), 0);
    for board in parser.iter_boards() {
        let is_drawn = text[board.span()].iter().any(|byte| b"\n\\]".contains(byte));
        let changed = change.transform(&board.puzzle, is_drawn);
        if changed == board.puzzle {
            continue;
        }
        let is_positional =
            board.cells.iter().all(|cell| cell.length == 9 && cell.candidates.is_some());
        let cells = match Marks::from_any(&changed) {
            Some(marks) if matches!(changed, AnyPuzzle::Marks(_)) || is_positional => {
                marks.masks().iter().map(|&mask| format_candidates(mask, is_positional)).collect()
            }
            _ => format_cells(&changed, board, text, parser.notation()),
        };
        let has_spaces = board.cells.iter().any(|cell| cell.value == FRAMED_SPACE);
        for (cell, new_text) in board.cells.iter().zip(cells) {
            let mut span = cell.span();
            if has_spaces {
                // Position decides the cell, so each one keeps its last column.
                span.end += usize::from(span.is_empty() && text.get(span.end) == Some(&b' '));
                span.start = span.start.min(span.end.saturating_sub(new_text.len())).max(end);
            }
            let padding = if has_spaces { span.len().saturating_sub(new_text.len()) } else { 0 };
            rewritten.extend(&text[end..span.start]);
            rewritten.extend(std::iter::repeat_n(b' ', padding).chain(new_text));
            end = span.end;
        }
    }
    (end > 0).then(|| [&rewritten, &text[end..]].concat())
}

/// Parses `text` in the first standard set of symbols in which a board of it keeps the givens.
fn parse_in_other_symbols(
    text: &[u8],
    notation: &Notation,
    change: BoardChange,
) -> Option<FieldParser> {
    let side = notation.side();
    let parse = |symbols: Symbols| {
        let mut parser = FieldParser::new(&Notation {
            symbols,
            are_symbols_explicit: true,
            ..notation.without_marks()
        });
        parser.scan_text(text);
        let is_related = |board: &AnyPuzzle| {
            change.keeps_givens(board) && (side > 4 || !has_blanks(board) || board == change.old)
        };
        let has_related_board = parser.iter_puzzles().any(is_related);
        has_related_board.then_some(parser)
    };
    let alternatives =
        [Symbols::one_based(side), Symbols::zero_based(side), Symbols::letters(side)];
    alternatives.into_iter().filter(|symbols| *symbols != notation.symbols).find_map(parse)
}

/// The same for a mask that is a list of `true` and `false`, or of `True` and `False`.
fn rewrite_boolean_mask(text: &[u8], notation: &Notation, change: BoardChange) -> Option<Vec<u8>> {
    let is_list = text.len() > 4 * notation.cell_count() && text.starts_with(b"[");
    let text = is_list.then(|| str::from_utf8(text))?.ok()?;
    let [one, zero] = if text.contains("True") { ["True", "False"] } else { ["true", "false"] };
    let is_boolean = !text.contains(char::is_numeric) && text.contains(one);
    let numbers = is_boolean.then(|| text.replace(one, "1").replace(zero, "0"))?;
    let mut parser = FieldParser::new(&Notation::standard(notation.geometry));
    let changed = rewrite_boards(numbers.as_bytes(), &mut parser, change)?;
    Some(String::from_utf8_lossy(&changed).replace('1', one).replace('0', zero).into())
}

/// The text of each cell of `changed`, in the style that `original` has in `text`.
fn format_cells(
    changed: &AnyPuzzle,
    original: &ParsedBoard,
    text: &[u8],
    notation: &Notation,
) -> Vec<Vec<u8>> {
    let find_text = |predicate: &dyn Fn(&&Cell) -> bool| {
        original.cells.iter().find(predicate).map(|cell| &text[cell.span()])
    };
    let blank = find_text(&|cell| cell.is_blank()).unwrap_or(b".");
    let example = find_text(&|cell| (1..=9).contains(&cell.value)).unwrap_or(b"1");
    let is_numeric = |cell: &&Cell| text[cell.span()].iter().any(u8::is_ascii_digit);
    let has_long_numbers = find_text(&|cell| cell.number() > 10 && is_numeric(cell)).is_some();
    let format_digit = |digit: u8| {
        if let Some(existing) = find_text(&|cell| cell.number() == digit) {
            return existing.to_vec();
        }
        // In a cell such as `"5"` or `5.0`, the digit is the first run of letters and digits.
        let start = example.iter().position(u8::is_ascii_alphanumeric).unwrap_or(0);
        let length = example[start..].iter().take_while(|it| it.is_ascii_alphanumeric()).count();
        let number = notation.symbols.to_number(digit).filter(|_| has_long_numbers);
        let symbol = match number.or(notation.to_long_number(digit)) {
            Some(number) => number.to_string().into_bytes(),
            None => vec![notation.symbols.character(digit)],
        };
        [&example[..start], &symbol, &example[start + length..]].concat()
    };
    let by_number: Vec<Vec<u8>> =
        [blank.to_vec()].into_iter().chain((1..=notation.side() as u8).map(format_digit)).collect();
    get_numbers(changed).iter().map(|&number| by_number[usize::from(number)].clone()).collect()
}
