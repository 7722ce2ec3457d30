//! Fast paths for a text that is exactly one puzzle. Each gives the lexer's result or declines.

use ninefold_core::{AnyPuzzle, Board, Geometry, Grid, Marks};

use crate::model::{Notation, marks};

/// Decodes 81 characters in the standard symbols into `grid`. Returns false if one is not a cell,
/// or if 0 occurs with another kind of blank.
#[inline(always)]
pub fn decode_grid(cells: &[u8; 81], grid: &mut Grid) -> bool {
    grid.read_line(cells)
        && !(has_byte(cells, |byte| byte == b'0') && has_byte(cells, |byte| !byte.is_ascii_digit()))
}

#[inline(always)]
fn has_byte(cells: &[u8; 81], predicate: impl Fn(u8) -> bool) -> bool {
    let mut matches = 0;
    // Two overlapping slices, each a whole number of vectors.
    for slice in [&cells[..64], &cells[49..]] {
        for &byte in slice {
            matches |= u8::from(predicate(byte));
        }
    }
    matches != 0
}

/// Whether `text` can only be a 9x9 grid in the digits 1 to 9, whatever the size of other boards.
pub(crate) fn is_standard_grid(text: &[u8]) -> bool {
    let Ok(cells) = <&[u8; 81]>::try_from(text) else { return false };
    !has_byte(cells, |byte| !byte.is_ascii_digit() & (byte != b'.'))
        && has_byte(cells, |byte| byte == b'9')
        && decode_grid(cells, &mut { Grid::EMPTY })
        && !cells.as_chunks().0.iter().all(|cell| marks::parse_positional(cell).is_some())
}

/// Decodes `text` if it has one character for each cell, or for each candidate, and nothing else.
pub(crate) fn decode_puzzle(text: &[u8], notation: &Notation) -> Option<AnyPuzzle> {
    if text.len() == 729 && notation.side() == 9 {
        let mut masks = [0; 81];
        for (mask, cell) in masks.iter_mut().zip(text.as_chunks().0) {
            *mask = marks::parse_positional(cell)?;
        }
        return Marks::from_masks(masks).ok().map(AnyPuzzle::from);
    }
    // Among pencil marks, 81 characters may be one row of them.
    if notation.has_marks || text.len() != notation.cell_count() {
        return None;
    }
    if notation.is_standard_nine() {
        let mut grid = Grid::EMPTY;
        return decode_grid(text.try_into().ok()?, &mut grid).then(|| grid.into());
    }
    let mut numbers = [0; Geometry::MAX_SIDE * Geometry::MAX_SIDE];
    let (numbers, mut has_dot, mut has_zero) = (&mut numbers[..text.len()], false, false);
    for (number, &character) in numbers.iter_mut().zip(text) {
        let value = notation.symbols.parse_symbol(character).unwrap_or(u8::MAX);
        (has_dot, has_zero) = (has_dot | (value == b'.'), has_zero | (value == b'0'));
        // Any other blank stays out of range, so that the lexer decides.
        *number = if matches!(value, b'.' | b'0') { 0 } else { value };
    }
    let board = Board::from_numbers(notation.geometry, numbers).ok();
    board.filter(|_| !(has_dot && has_zero)).map(AnyPuzzle::from)
}
