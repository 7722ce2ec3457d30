//! Runs of pencil-mark cells on a line.

use std::ops::Range;

use crate::lexer::{Token, TokenizedLine, is_separator};
use crate::model::board::Cell;
use crate::model::marks;

/// The runs of pencil marks on `line`. Among standard 9x9 grids, only a row or a whole board counts.
pub(super) fn find_mark_runs(line: &TokenizedLine) -> Vec<Vec<Cell>> {
    let may_be_row =
        (9..=11).contains(&line.tokens.len()) && line.max_token_length > 1 && line.cell_count >= 4;
    let is_expected = line.notation.has_marks
        || line.notation.is_standard_nine() && (may_be_row || line.max_token_length >= 729);
    if !is_expected {
        return Vec::new();
    }
    let by_token: Vec<Vec<Cell>> =
        line.tokens.iter().map(|token| parse_token(line, token)).collect();
    let runs = by_token.chunk_by(|a, b| a.len() == b.len()).map(<[_]>::concat);
    runs.filter(|run| run.iter().any(|cell| cell.candidates.is_some())).collect()
}

fn parse_token(line: &TokenizedLine, token: &Token) -> Vec<Cell> {
    // The lexer may have removed stars or a dot that are positions of a cell.
    let is_position = |byte: &&u8| byte.is_ascii() && !is_separator(char::from(**byte));
    let Range { start, end } = token.span();
    let start = start - line.text[..start].iter().rev().take(3).take_while(is_position).count();
    let end = end + line.text[end..].iter().take(3).take_while(is_position).count();
    let offset = line.offset + start;
    let to_cell = |(span, mask): (Range<usize>, u16)| {
        Cell::with_candidates(offset + span.start..offset + span.end, mask)
    };
    match marks::parse_word(&line.text[start..end]) {
        Some(cells) => cells.into_iter().map(to_cell).collect(),
        None if token.width() == 1 => line.collect_cells(std::slice::from_ref(token)),
        None => Vec::new(),
    }
}
