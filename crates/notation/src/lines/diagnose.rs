//! Why a text is not a board. The result is used for messages.

use ninefold_core::{Board, BoardError, Cell, Geometry, GridError, Marks, Puzzle, Square};

use crate::lexer::is_separator;
use crate::model::board::has_valid_shape;
use crate::model::symbols::BLANKS;
use crate::model::text::{decode_characters, is_missing_value, parse_status, trim};
use crate::model::{Notation, RecordError};

/// The error for a `text` that should have been one board.
pub fn diagnose(text: &[u8], notation: &Notation) -> RecordError {
    let text = trim(text);
    if text.is_empty() || is_missing_value(text) {
        return RecordError::Missing;
    } else if let Some(status) = parse_status(text) {
        return RecordError::StatusWord(status);
    } else if is_scientific_number(text) {
        return RecordError::Number(String::from_utf8_lossy(text).into());
    }
    let cells: Vec<char> = decode_characters(text).filter(|&cell| !is_separator(cell)).collect();
    let resembles_marks = notation.has_marks && cells.len() > 2 * 81
        || notation.side() == 9 && cells.len().abs_diff(729) < 9;
    if resembles_marks && let Err(error) = String::from_iter(&cells).parse::<Marks>() {
        return error.into();
    } else if let Some(error) = diagnose_other_size(&cells, notation) {
        return error;
    }
    let may_lack_zeros = notation.side() == 9
        && (60..81).contains(&text.len())
        && text.iter().all(u8::is_ascii_digit)
        && text[0] != b'0'
        && text.contains(&b'0');
    match cells.iter().position(|&cell| !is_cell(cell, notation)) {
        Some(_) if !are_mostly_cells(&cells, notation) => RecordError::NoGrid,
        Some(index) => diagnose_character(index, cells[index], notation),
        None if cells.len() == notation.cell_count() => RecordError::Uneven,
        None if may_lack_zeros => RecordError::LostZeros(cells.len()),
        None => RecordError::from_length(cells.len(), notation.cell_count()),
    }
}

pub(super) fn is_cell(character: char, notation: &Notation) -> bool {
    u8::try_from(character).is_ok_and(|byte| notation.is_cell(byte))
}

fn diagnose_character(index: usize, found: char, notation: &Notation) -> RecordError {
    let (row, column) = ((index / notation.side()) as u8, (index % notation.side()) as u8);
    match Cell::all().nth(index) {
        _ if index >= notation.cell_count() => RecordError::InvalidCell(found.into()),
        Some(cell) if notation.side() == 9 => GridError::Character { cell, found }.into(),
        _ => BoardError::Character { cell: Square { row, column }, found }.into(),
    }
}

/// Whether `characters` are cells, except for a few typos or for one unsupported kind of blank.
pub(super) fn are_mostly_cells(characters: &[char], notation: &Notation) -> bool {
    let invalid = || characters.iter().filter(|&&character| !is_cell(character, notation));
    let is_digit =
        |&character: &char| u8::try_from(character).is_ok_and(|it| notation.is_digit(it));
    let invalid_count = invalid().count();
    invalid_count == 0
        || characters.len() >= notation.side().min(5)
            && invalid_count <= (characters.len() / 16).max(1)
        || characters.iter().any(is_digit) && invalid().min() == invalid().max()
}

/// The error for `cells` that are a puzzle of another size or kind than that of `notation`.
fn diagnose_other_size(cells: &[char], notation: &Notation) -> Option<RecordError> {
    let (side, expected) = (cells.len().isqrt(), notation.side());
    if cells.len() == 729 && String::from_iter(cells).parse::<Marks>().is_ok() {
        return (expected != 9).then_some(RecordError::PencilMarks);
    }
    Geometry::with_side(side)
        .ok()
        .filter(|shape| shape.cells() == cells.len() && side != expected)?;
    let is_blank = |cell: &char| u8::try_from(*cell).is_ok_and(|cell| BLANKS.contains(&cell));
    let is_valid = |cell: &char| is_blank(cell) || cell.is_digit(side as u32 + 1);
    // A hash has such digits too, but few blanks.
    let has_blanks = side <= 9 || cells.iter().filter(|cell| is_blank(cell)).count() > 2 * side;
    (cells.iter().all(is_valid) && has_blanks).then_some(RecordError::OtherSize { side, expected })
}

/// Whether `cells` are a puzzle of another size, and not an id or a hash of that length.
pub(super) fn is_other_size(cells: &[char], notation: &Notation) -> bool {
    let is_puzzle = |board: Board| {
        let is_number = cells.iter().all(char::is_ascii_digit);
        let min_givens = if is_number { 4 } else { 1 };
        (min_givens..cells.len()).contains(&board.clues())
            && (!is_number || has_valid_shape(&board))
    };
    diagnose_other_size(cells, notation).is_some()
        && (cells.len() >= 81 || String::from_iter(cells).parse().is_ok_and(is_puzzle))
}

/// Whether `text` is a number such as `4.3002E+78`, with a decimal point or comma.
pub(super) fn is_scientific_number(text: &[u8]) -> bool {
    let parse = || String::from_utf8_lossy(text).replace(',', ".").parse::<f64>();
    text.len() < 32
        && matches!(text, [.., b'+', _, _])
        && parse().is_ok_and(|number| (1e40..1e82).contains(&number))
}
