//! Boards in typed arrays. Numbers become cells directly, and only strings go through the lexer.

use crate::lexer::tokenize_line;
use crate::lexer::words::Scalar;
use crate::lines::BoardResult;
use crate::model::board::{Cell, NULL_BLANK, ParsedBoard};
use crate::model::{Notation, RecordError, marks};
use crate::size::TokenStatistics;

/// One element of an array of cells.
#[derive(Clone, Copy, Debug)]
pub enum ArrayValue<'a> {
    /// A blank, such as `null`.
    Missing,
    /// A number. NaN and -1 are blanks.
    Number(f64),
    /// A string, such as `"5"` or `"."`.
    Text(&'a [u8]),
}

impl<'a> ArrayValue<'a> {
    /// A blank or a whole number below 100, or as `Err` a string. `None` for any other number.
    #[inline]
    fn to_scalar(self) -> Option<Result<Scalar, &'a [u8]>> {
        match self {
            ArrayValue::Text(text) => Some(Err(text)),
            ArrayValue::Number(number) if number < 100.0 && f64::from(number as u8) == number => {
                Some(Ok(Scalar::Number(number as u8)))
            }
            ArrayValue::Number(number) if number != -1.0 && !number.is_nan() => None,
            _ => Some(Ok(Scalar::Blank)),
        }
    }

    /// Its characters, for a message or for a number whose digits are separate cells.
    fn to_text(self) -> Vec<u8> {
        match self {
            ArrayValue::Missing => Vec::new(),
            ArrayValue::Number(number) => number.to_string().into(),
            ArrayValue::Text(text) => text.into(),
        }
    }
}

impl TokenStatistics {
    /// Adds an array of `values`, whose innermost lists have `list_lengths`.
    pub fn add_array(&mut self, mut values: &[ArrayValue], list_lengths: &[usize]) {
        for &length in list_lengths {
            let row = values.split_off(..length).unwrap_or_default();
            self.add_elements(&row.iter().map(|value| value.to_scalar()).collect::<Vec<_>>());
        }
    }
}

/// The boards in an array of `values`, whose innermost lists have `list_lengths`. It is `Err` if the
/// array does not resemble a board.
pub(super) fn parse_array(
    values: &[ArrayValue],
    list_lengths: &[usize],
    notation: &Notation,
) -> Result<Vec<BoardResult>, RecordError> {
    let (side, expected) = (notation.side(), notation.cell_count());
    let (mut cells, mut invalid) = (Vec::with_capacity(expected), Vec::new());
    for &value in values {
        let cell_value = match value.to_scalar() {
            Some(Ok(Scalar::Blank) | Err([] | [b' '])) => Some(NULL_BLANK),
            Some(Ok(Scalar::Number(number))) if number <= 9 || side > 9 => {
                let from_one = if number == 0 { b'0' } else { number.min(31) };
                notation.symbols.parse_number(number).or(Some(from_one))
            }
            Some(Err(&[symbol])) => notation.symbols.parse_symbol(symbol),
            _ => None,
        };
        match cell_value {
            Some(cell_value) => cells.push(Cell::new(0..0, cell_value)),
            None if append_long_value(value, values.len(), notation, &mut cells) => {}
            None => invalid.push(value),
        }
    }
    let found = cells.len() + invalid.len();
    let irregular = list_lengths.iter().find(|&&length| length > 1 && !length.is_multiple_of(side));
    let irregular = irregular.filter(|_| found == values.len());
    let is_board = invalid.len() <= (found / 16).max(1) && !matches!(irregular, Some(2 | 3));
    let other_side = found.isqrt();
    let is_other_size = found != expected && other_side.pow(2) == found && other_side >= 4;
    let error = match (invalid.first(), irregular) {
        _ if values.is_empty() => return Err(RecordError::Missing),
        _ if !is_board => return Err(RecordError::NoGrid),
        (Some(value), _) => RecordError::from_cell(&value.to_text()),
        _ if is_other_size && (list_lengths.len() == other_side || other_side > side) => {
            return Ok(vec![Err(RecordError::OtherSize { side: other_side, expected: side })]);
        }
        _ if !found.is_multiple_of(expected) => RecordError::from_length(found, expected),
        (None, Some(&found)) => RecordError::RowLength { found, side },
        (None, None) if found == expected => {
            return Ok(vec![ParsedBoard::new(cells, notation.geometry, notation)]);
        }
        (None, None) => {
            let build =
                |cells: &[Cell]| ParsedBoard::new(cells.into(), notation.geometry, notation);
            return Ok(cells.chunks(expected).map(build).collect());
        }
    };
    let has_digits = cells.iter().any(|cell| !cell.is_blank());
    if found >= notation.min_cell_count() && has_digits { Ok(vec![Err(error)]) } else { Err(error) }
}

/// Appends the cells of a `value` with several characters, in an array of `value_count` values. It
/// may be one cell, a list of candidates, or part of a row. Returns false if it is none of these.
#[cold]
fn append_long_value(
    value: ArrayValue,
    value_count: usize,
    notation: &Notation,
    cells: &mut Vec<Cell>,
) -> bool {
    let (text, mut tokens) = (value.to_text(), Vec::new());
    let line = tokenize_line(&text, 0, notation, &mut tokens);
    let is_string = matches!(value, ArrayValue::Text(_));
    match marks::parse_word(&text).as_deref() {
        _ if line.has_text => return false,
        _ if line.cell_count == 1 && is_string => cells.extend(line.collect_cells(line.tokens)),
        Some(&[(_, mask)]) if value_count == 81 && notation.has_marks => {
            cells.push(Cell::with_candidates(0..0, mask))
        }
        _ if value_count * line.cell_count == notation.cell_count() && !text.contains(&b'.')
            || is_string && value_count < notation.cell_count() =>
        {
            cells.extend(line.collect_cells(line.tokens))
        }
        _ => return false,
    }
    true
}
