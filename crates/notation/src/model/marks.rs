//! The cells of pencil marks, each of which is a set of candidates.
//!
//! A cell is either *positional*, as in `1.3....8.`, or a *list*, as in `138`. Positional cells may
//! be concatenated, for a row or for the whole grid.

use std::ops::Range;

use super::symbols::BLANKS;

/// The cells of `word`, each as its range within `word` and its candidate mask.
pub(crate) fn parse_word(word: &[u8]) -> Option<Vec<(Range<usize>, u16)>> {
    let (cells, rest) = word.as_chunks::<9>();
    let spans = (0..).step_by(9).map(|start| start..start + 9);
    let parse_cells =
        || spans.zip(cells).map(|(span, cell)| Some((span, parse_positional(cell)?))).collect();
    rest.is_empty().then(parse_cells).flatten().or_else(|| parse_list(word).map(|cell| vec![cell]))
}

/// Whether `word` is nine positional cells that each have a candidate. Read as a grid, it would
/// have every 1 in the first column, and so on.
pub(crate) fn is_row(word: &[u8]) -> bool {
    let has_candidate = |cell| parse_positional(cell).is_some_and(|mask| mask != 0);
    word.len() == 81 && word.as_chunks().0.iter().all(has_candidate)
}

pub(crate) fn parse_positional(cell: &[u8; 9]) -> Option<u16> {
    let parse_bit = |(&character, index): (&u8, u8)| match character == b'1' + index {
        true => Some(1 << index),
        false => BLANKS.contains(&character).then_some(0),
    };
    cell.iter().zip(0..).map(parse_bit).sum()
}

/// Parses digits in ascending order. Some solvers write `u` or `*` before them, or `.` or `*` after.
fn parse_list(word: &[u8]) -> Option<(Range<usize>, u16)> {
    let start = usize::from(matches!(word, [b'u' | b'*', _, ..]));
    let end = word.len() - usize::from(matches!(word[start..], [_, .., b'.' | b'*']));
    let digits = &word[start..end];
    let is_list = digits.iter().all(|digit| matches!(digit, b'1'..=b'9'))
        && digits.is_sorted_by(|first, second| first < second);
    is_list.then(|| (start..end, digits.iter().map(|digit| 1 << (digit - b'1')).sum()))
}

/// Formats a candidate `mask` as a list, or as nine positions if `is_positional` or if it is empty.
pub fn format_candidates(mask: u16, is_positional: bool) -> Vec<u8> {
    let positions = (0..9).map(|index| if mask >> index & 1 == 1 { b'1' + index } else { b'.' });
    positions.filter(|&character| is_positional || mask == 0 || character != b'.').collect()
}
