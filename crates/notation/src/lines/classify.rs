//! The kind of a line.

use super::diagnose::diagnose;
use super::one_line::{BoardResult, find_boards};
use super::row::Row;
use crate::lexer::{Token, TokenizedLine, tokenize_line};
use crate::model::text::{is_empty, is_missing_value, parse_status, strip_padding};
use crate::model::{Notation, RecordError};

pub(crate) enum LineKind {
    Empty,
    /// A horizontal rule, or only brackets.
    Border,
    /// Boards that are each entirely on this line.
    Boards(Vec<BoardResult>),
    Row(Row),
    /// More cells than a row, but too few for a board. Within a grid it is a malformed row.
    LongRow(Row),
    /// One or two numbers. Within a grid it is a truncated row, and elsewhere a heading.
    Numbers(Row),
    Text,
}

pub(crate) fn classify_line(line: &TokenizedLine, line_number: u64) -> LineKind {
    if line.text.is_empty() {
        return LineKind::Empty;
    } else if let Some(row) = Row::parse_marks(line, line_number) {
        return LineKind::Row(row);
    } else if is_column_header(line) {
        return LineKind::Text;
    }
    let boards = find_boards(line);
    if !boards.is_empty() {
        return LineKind::Boards(boards);
    } else if line.tokens.len() <= 3
        && (parse_status(line.text).is_some() || is_missing_value(line.text))
    {
        return LineKind::Boards(vec![Err(diagnose(line.text, line.notation))]);
    }
    match Row::parse(line, line_number) {
        Some(row) if row.get_uniform_blank().is_some() && line.text.contains(&b'+') => {
            return LineKind::Border;
        }
        Some(row) => return LineKind::Row(row),
        None if is_empty(line.text) => return LineKind::Empty,
        None if is_border(line) => return LineKind::Border,
        None if line.has_text => {
            return Row::parse_with_typo(line, line_number).map_or(LineKind::Text, LineKind::Row);
        }
        None => {}
    }
    let (found, side) = (line.cell_count, line.notation.side());
    let to_row = |error| Row::new(line, line_number, Err(error));
    let wrong_length = RecordError::RowLength { found, side };
    match found {
        _ if is_date(strip_padding(line.text)) => LineKind::Text,
        _ if is_numeric_heading(line) => LineKind::Numbers(to_row(wrong_length)),
        _ if found == side => LineKind::Row(to_row(RecordError::Uneven)),
        _ if found < side + 3 => LineKind::Row(to_row(wrong_length)),
        _ => LineKind::LongRow(to_row(wrong_length)),
    }
}

/// Whether a line of plain text is a comment: it starts with `#` or `//`, is a Markdown fence, or is
/// the `end` of a programming contest's input. A record with an id such as `#7` is not a comment.
pub fn is_comment(line: &[u8], notation: &Notation) -> bool {
    match strip_padding(line) {
        value @ [b'#', rest @ ..] => {
            let first_field = value.split(|byte| b",;\t ".contains(byte)).next();
            let has_hash_blanks = value.len() == notation.cell_count()
                && value.iter().all(|&byte| byte == b'#' || notation.is_digit(byte))
                && value.iter().any(u8::is_ascii_digit);
            !(first_field.is_some_and(is_missing_value)
                || has_hash_blanks
                || has_id(rest, notation))
        }
        [b'`', b'`', b'`', language @ ..] => {
            language.len() < 20 && !language.iter().any(u8::is_ascii_digit)
        }
        value => value.starts_with(b"//") || value.eq_ignore_ascii_case(b"end"),
    }
}

/// Whether `text`, which follows a `#`, is an id and then a delimiter or a board.
fn has_id(text: &[u8], notation: &Notation) -> bool {
    let length = text.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let (id, rest) = text.split_at(length);
    let is_numbered_field =
        || id.iter().all(u8::is_ascii_digit) && matches!(rest, [b',' | b';' | b'\t', ..]);
    let has_board = || !find_boards(&tokenize_line(rest, 0, notation, &mut Vec::new())).is_empty();
    length < 20 && id.iter().any(u8::is_ascii_digit) && (is_numbered_field() || has_board())
}

/// Whether `line` has a valid board, after which a [`Scanner`](crate::Scanner) has no state.
pub fn is_one_line_board(line: &[u8], notation: &Notation) -> bool {
    let kind =
        classify_line(&tokenize_line(line.trim_ascii_end(), 0, notation, &mut Vec::new()), 0);
    matches!(kind, LineKind::Boards(boards) if boards.iter().any(Result::is_ok))
        && !is_comment(line, notation)
}

/// Whether `line` is `C1 C2 C3` and so on. Above 9x9 those are also cells.
fn is_column_header(line: &TokenizedLine) -> bool {
    let side = line.notation.side();
    let is_name = |(token, number): (&Token, usize)| match line.get_text(token) {
        [b'c' | b'C', digits @ ..] => digits == number.to_string().as_bytes(),
        _ => false,
    };
    side > 9
        && (side..=side + 1).contains(&line.tokens.len())
        && line.tokens[line.tokens.len() - side..].iter().zip(1..).all(is_name)
}

fn is_border(line: &TokenizedLine) -> bool {
    let bytes = || line.tokens.iter().flat_map(|token| line.get_text(token));
    let is_rule = || {
        line.text.array_windows().any(|[a, b]| a == b && b"-_*~=#".contains(a))
            || line.text.contains(&b'-') && bytes().count() > line.notation.side() + 1
    };
    line.tokens.is_empty() || bytes().all(|byte| b"-_*~.#^".contains(byte)) && is_rule()
}

/// Whether `line` is a number such as `7` or `12.`, the size `9x9` or `9 9`, or the box `3 3`.
fn is_numeric_heading(line: &TokenizedLine) -> bool {
    let parse = |token: &Token| -> Option<usize> {
        let text = line.get_text(token);
        let digits = text.strip_suffix(b".").unwrap_or(text);
        let is_number = (1..7).contains(&digits.len()) && matches!(digits[0], b'1'..=b'9');
        str::from_utf8(digits).ok().filter(|_| is_number)?.parse().ok()
    };
    let side = line.notation.side();
    match line.tokens {
        [token] => {
            parse(token).is_some() || line.get_text(token) == format!("{side}x{side}").as_bytes()
        }
        [rows, columns] => parse(rows).zip(parse(columns)).is_some_and(|(rows, columns)| {
            (rows, columns) == (side, side) || rows > 1 && columns > 1 && rows * columns == side
        }),
        _ => false,
    }
}

/// Whether `line` starts with a date, such as `2027-01-02`, `12.03.2024` or `1/2/24`.
fn is_date(line: &[u8]) -> bool {
    let date = line.split(|&byte| byte == b' ').next().unwrap_or_default();
    b"-./".iter().any(|separator| {
        let count_digits =
            |part: &[u8]| part.len() * usize::from(part.iter().all(u8::is_ascii_digit));
        let lengths: Vec<usize> = date.split(|byte| byte == separator).map(count_digits).collect();
        matches!(lengths[..], [4, 2, 2] | [2, 2, 4])
            || *separator == b'/' && matches!(lengths[..], [1..=2, 1..=2, 2 | 4])
    })
}
