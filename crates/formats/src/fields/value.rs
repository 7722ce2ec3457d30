//! One field of a record, and the typed leaves in which boards are found.

use std::borrow::Cow;

use ninefold_core::Grid;
use ninefold_notation::{ArrayValue, FieldParser, TokenStatistics, count_cells, decode_grid};

use crate::split::json::{Element, FlatArray, JsonValue};

/// The maximum number of scalars in an array that is one board.
const MAX_CELLS: usize = 1024;
/// The maximum number of cells in an element that is a row, with its labels.
const MAX_ROW_CELLS: usize = 30;
/// The maximum number of strings that are the rows and the borders of one board.
const MAX_ROWS: usize = 55;

/// The value of a field.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Field<'a> {
    Text(&'a [u8]),
    Json(JsonValue<'a>),
}

impl<'a> Field<'a> {
    /// Its source text.
    pub(crate) fn source(self) -> &'a [u8] {
        match self {
            Field::Text(text) => text,
            Field::Json(value) => value.0.as_bytes(),
        }
    }

    /// Its value in a table.
    #[inline]
    pub(crate) fn to_plain(self) -> Cow<'a, [u8]> {
        match self {
            Field::Text(text) => text.into(),
            Field::Json(value) => to_bytes(value.to_plain()),
        }
    }

    /// The fast path for a standard 9x9 grid, as 81 characters or as arrays of one-digit numbers.
    #[inline(always)]
    pub(crate) fn decode_grid(self, grid: &mut Grid) -> bool {
        let cells = match (self, self.source()) {
            (Field::Text(_), cells) | (Field::Json(_), [b'"', cells @ .., _]) => cells,
            (_, source @ [b'[', ..]) => return decode_digit_array(source, grid),
            _ => return false,
        };
        // No closure, since it would not be inlined into the caller's instruction set.
        let Ok(cells) = cells.try_into() else { return false };
        decode_grid(cells, grid)
    }
}

/// Decodes the source of a valid array, if it is 81 one-digit numbers in whole rows.
fn decode_digit_array(source: &[u8], grid: &mut Grid) -> bool {
    let (mut cells, mut count, mut follows_digit) = ([0; 128], 0, false);
    for &byte in source {
        let is_digit = byte.is_ascii_digit();
        match byte {
            b' ' | b',' | b'\n' | b'\r' | b'\t' => {}
            b'[' | b']' if count % 9 == 0 => {}
            _ if is_digit && !follows_digit && count < 81 => {
                (cells[count], count) = (byte, count + 1)
            }
            _ => return false,
        }
        follows_digit = is_digit;
    }
    count == 81 && cells.first_chunk().is_some_and(|cells| decode_grid(cells, grid))
}

fn to_bytes(text: Cow<'_, str>) -> Cow<'_, [u8]> {
    match text {
        Cow::Borrowed(text) => text.as_bytes().into(),
        Cow::Owned(text) => text.into_bytes().into(),
    }
}

/// A value that has no named parts.
#[derive(Debug)]
pub(crate) enum Leaf<'a> {
    /// A string. It is empty for `null`.
    Text(Cow<'a, [u8]>),
    /// An array of strings that are the rows of one board, joined by line feeds.
    Rows(Vec<u8>),
    /// An array of cells, flat or in rows.
    Cells(FlatArray<'a>),
    /// A value that cannot be a board, such as a boolean or a fraction.
    Other,
}

impl<'a> Leaf<'a> {
    /// Classifies `value` by its type and shape. `None` for an object, or for a list of values.
    pub(crate) fn from_json(value: JsonValue<'a>) -> Option<Leaf<'a>> {
        Some(match value.0.as_bytes() {
            [b'{', ..] => return None,
            [b'[', ..] => return Leaf::from_array(value),
            [b'"', ..] | b"null" => Leaf::Text(to_bytes(value.to_plain())),
            // A board without blanks may have been stored as a number. A timestamp is not a board.
            digits if digits.iter().all(|byte| matches!(byte, b'0'..=b'4')) => {
                Leaf::Text(digits.into())
            }
            number if number.len() > 30 || number.contains(&b'+') => Leaf::Text(number.into()),
            _ => Leaf::Other,
        })
    }

    fn from_array(value: JsonValue<'a>) -> Option<Leaf<'a>> {
        if value.0[1..].trim_ascii_start().starts_with('{') {
            return None;
        }
        let Some(array) = value.flatten(MAX_CELLS) else {
            let has_only_numbers =
                memchr::memchr3(b'"', b'[', b'{', &value.0.as_bytes()[1..]).is_none();
            return has_only_numbers.then_some(Leaf::Other);
        };
        let texts =
            || array.elements.iter().map(|it| if let Element::Text(text) = it { text } else { "" });
        let max_length = texts().map(str::len).max().unwrap_or(0);
        let child_count = array.child_ends.len();
        if array.is_nested || max_length > 2 {
            let mut start = 0;
            let children = array
                .child_ends
                .iter()
                .map(|&end| &array.elements[std::mem::replace(&mut start, end)..end]);
            let (mut row_count, mut small_board_count) = (0, 0);
            for child in children {
                let cell_count: usize = child.iter().map(count_element_cells).sum();
                if cell_count > MAX_ROW_CELLS {
                    return None;
                }
                row_count += usize::from(cell_count >= 3);
                small_board_count += usize::from(cell_count == 16 && has_only_low_digits(child));
            }
            // A 4x4 board has as many cells as a row of a 16x16 one.
            if 2 * small_board_count > child_count {
                return None;
            } else if !array.is_nested && child_count <= MAX_ROWS {
                let are_rows = child_count >= 4 && 2 * row_count >= child_count;
                return are_rows.then(|| Leaf::Rows(texts().collect::<Vec<_>>().join("\n").into()));
            } else if max_length > 9 {
                return None;
            }
        }
        let has_boolean = array.elements.iter().any(|element| matches!(element, Element::Boolean));
        Some(if has_boolean { Leaf::Other } else { Leaf::Cells(array) })
    }

    /// Whether it lists cells of a board with this `side`, each as a row, a column and perhaps a digit.
    pub(crate) fn is_coordinate_list(&self, side: usize) -> bool {
        let Leaf::Cells(FlatArray { elements, list_lengths, .. }) = self else { return false };
        let is_index = |element: &Element| matches!(*element, Element::Number(it) if it.fract() == 0.0 && (0.0..=side as f64).contains(&it));
        list_lengths.len() >= side
            && list_lengths.iter().all(|length| matches!(length, 2 | 3))
            && elements.iter().all(is_index)
    }

    /// Adds its boards to `parser`. In a text that `is_reply`, only the marked answer counts.
    pub(crate) fn add_to_parser(&self, parser: &mut FieldParser, is_reply: bool) {
        match self {
            Leaf::Text(text) if is_reply => parser.add_reply(text),
            Leaf::Text(text) => parser.add_text(text),
            Leaf::Rows(text) => parser.add_text(text),
            Leaf::Cells(array) => parser.add_array(&to_values(array), &array.list_lengths),
            Leaf::Other => parser.add_other(),
        };
    }

    pub(crate) fn add_to_statistics(&self, statistics: &mut TokenStatistics) {
        match self {
            Leaf::Text(text) => statistics.add_text(text),
            Leaf::Rows(text) => statistics.add_text(text),
            Leaf::Cells(array) => statistics.add_array(&to_values(array), &array.list_lengths),
            Leaf::Other => {}
        }
    }
}

fn to_values<'a>(array: &'a FlatArray) -> Vec<ArrayValue<'a>> {
    let to_value = |element: &'a Element| match element {
        Element::Number(number) => ArrayValue::Number(*number),
        Element::Text(text) => ArrayValue::Text(text.as_bytes()),
        Element::Null | Element::Boolean => ArrayValue::Missing,
    };
    array.elements.iter().map(to_value).collect()
}

fn count_element_cells(element: &Element) -> usize {
    match element {
        Element::Text(text) if text.len() > 2 => count_cells(text.as_bytes()),
        _ => 1,
    }
}

/// Whether `elements` have a digit from 2 to 4, and no higher one.
fn has_only_low_digits(elements: &[Element]) -> bool {
    let to_digit = |byte: u8| match byte {
        b'x' | b'X' => 0,
        _ => char::from(byte).to_digit(36).unwrap_or(0),
    };
    let get_highest = |element: &Element| match element {
        Element::Number(number) => *number as u32,
        Element::Text(text) => text.bytes().map(to_digit).max().unwrap_or(0),
        Element::Null | Element::Boolean => 0,
    };
    matches!(elements.iter().map(get_highest).max(), Some(2..=4))
}
