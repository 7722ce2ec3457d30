//! A line as a spreadsheet row, in which an empty field is a blank.

use crate::lexer::TokenizedLine;
use crate::model::board::{Cell, EMPTY_FIELD};

/// Each field of `line` as a cell, or as its text if it is not one.
///
/// Returns `None` unless there are at least as many fields as a row has cells, and one is empty.
pub(super) fn split_sheet_row<'a>(line: &TokenizedLine<'a>) -> Option<Vec<Result<Cell, &'a [u8]>>> {
    let side = line.notation.side();
    let count_bytes =
        |predicate: &dyn Fn(u8) -> bool| line.text.iter().filter(|&&byte| predicate(byte)).count();
    memchr::memchr3(b',', b';', b'\t', line.text).or_else(|| memchr::memchr(b'|', line.text))?;
    let delimiter = *b",;\t|".iter().find(|&&it| count_bytes(&|byte| byte == it) >= side - 1)?;
    // Brackets indicate source code, in which a trailing comma does not add a cell.
    if line.text.iter().any(|byte| matches!(byte, b'[' | b']' | b'{' | b'}' | b'(' | b')')) {
        return None;
    }
    let (mut fields, mut start, mut tokens) = (Vec::with_capacity(side + 2), 0, line.tokens);
    for field in line.text.split(|&byte| byte == delimiter) {
        let end = start + field.len();
        let count = tokens.iter().take_while(|token| token.span().start < end).count();
        fields.push(match &tokens[..count] {
            [] => Ok(Cell::new(line.offset + start..line.offset + start, EMPTY_FIELD)),
            [token] => line.get_cell(token).ok_or(field.trim_ascii()),
            _ => Err(field.trim_ascii()),
        });
        (start, tokens) = (end + 1, &tokens[count..]);
    }
    let is_empty = |field: &Result<Cell, _>| field.is_ok_and(|cell| cell.value == EMPTY_FIELD);
    let has_outer_bars =
        delimiter == b'|' && is_empty(&fields[0]) && fields.last().is_some_and(is_empty);
    if has_outer_bars && fields.len() > side + 1 {
        fields.pop();
        let _ = fields.remove(0);
    }
    fields.iter().any(is_empty).then_some(fields)
}
