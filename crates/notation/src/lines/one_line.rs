//! Boards that are written on one line, valid or malformed.

use super::candidates::find_mark_runs;
use super::diagnose::{are_mostly_cells, diagnose, is_other_size, is_scientific_number};
use super::sheet::split_sheet_row;
use crate::lexer::{Token, TokenKind, TokenizedLine};
use crate::model::RecordError;
use crate::model::board::{Cell, EMPTY_FIELD, ParsedBoard};
use crate::size::{TokenStatistics, find_drawn_notation};

pub(crate) type BoardResult = Result<Box<ParsedBoard>, RecordError>;

/// The boards on `line`, in order.
pub(super) fn find_boards(line: &TokenizedLine) -> Vec<BoardResult> {
    let notation = line.notation;
    if is_scientific_number(line.text) {
        return vec![Err(diagnose(line.text, notation))];
    }
    let min_length = notation.min_cell_count().min(16);
    let mut boards = Vec::new();
    if line.cell_count >= min_length || line.max_token_length >= min_length.min(9) {
        boards = find_in_runs(line);
    }
    if boards.is_empty() && line.text.len() + 1 >= notation.min_cell_count() {
        let find_error = || diagnose_nested_lists(line).or_else(|| diagnose_separated_cells(line));
        boards.extend(parse_sheet_board(line).or_else(|| find_error().map(Err)));
    }
    boards
}

/// The boards in the runs of tokens that have equal widths.
fn find_in_runs(line: &TokenizedLine) -> Vec<BoardResult> {
    let (notation, cell_count) = (line.notation, line.notation.cell_count());
    let build = |cells: Vec<Cell>| ParsedBoard::new(cells, notation.geometry, notation);
    if line.tokens.len() >= 81 || line.max_token_length >= 81 {
        let mut marked = find_mark_runs(line);
        marked.retain(|run| run.len() == 81);
        if marked.iter().flatten().any(|cell| cell.length > 1) {
            return marked.into_iter().map(build).collect();
        }
    }
    let (mut boards, mut token_index) = (Vec::new(), 0);
    for run in line.tokens.chunk_by(|a, b| a.width() == b.width() && a.width() > 0) {
        let shortened = strip_full_stop(line, run, token_index);
        token_index += run.len();
        let run = strip_label(line, shortened.as_ref().map_or(run, std::slice::from_ref));
        let width = run[0].width();
        if run.len() * width >= cell_count
            && (run.len() * width).is_multiple_of(cell_count)
            && notation.is_token_width(width)
            && !is_rule(line, run)
        {
            match find_irregular_list(line, run) {
                None => {
                    let cells = line.collect_cells(run);
                    boards.extend(cells.chunks(cell_count).map(|cells| build(cells.into())))
                }
                Some(found @ 4..) => {
                    boards.push(Err(RecordError::RowLength { found, side: notation.side() }))
                }
                Some(_) => {}
            }
        } else if let Some(error) = diagnose_token(line, &run[0]) {
            // An unexpected separator splits one board into two tokens.
            if !matches!(boards.last(), Some(Err(_))) || 4 * run[0].span().len() > 3 * cell_count {
                boards.push(Err(error));
            }
        }
    }
    boards
}

/// The border of a small board may have exactly as many dashes as the board has cells.
fn is_rule(line: &TokenizedLine, run: &[Token]) -> bool {
    let is_dashes = |token: &Token| line.get_text(token).iter().all(|byte| b"-_*".contains(byte));
    line.notation.side() != 9 && run[0].width() > 1 && run.iter().all(is_dashes)
}

/// In a sentence, a `.` after all cells of a board is a full stop, even where blanks are dots too.
fn strip_full_stop(line: &TokenizedLine, run: &[Token], token_index: usize) -> Option<Token> {
    let [token] = run else { return None };
    let is_word = |token: &&Token| {
        line.get_text(token).iter().all(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii())
    };
    let count_words = || line.tokens[..token_index].iter().rev().take(8).filter(is_word).count();
    let span = token.span().start..token.span().end - 1;
    (token.width() == line.notation.cell_count() + 1
        && line.text[span.end] == b'.'
        && count_words() >= 2)
        .then(|| Token::new(span, TokenKind::Symbols))
}

/// Removes a leading number with a different separator than the cells have, as in `1: 5 3 0 ...`.
fn strip_label<'a>(line: &TokenizedLine, run: &'a [Token]) -> &'a [Token] {
    let [label, first, second, ..] = run else { return run };
    let has_own_separator = || {
        let cell_separators = line.get_separators(first, second);
        let is_own = |byte: &u8| b":=[({\t".contains(byte) && !cell_separators.contains(byte);
        line.get_separators(label, first).iter().any(is_own)
    };
    let has_extra_token =
        ((run.len() - 1) * label.width()).is_multiple_of(line.notation.cell_count());
    if has_extra_token && has_own_separator() { &run[1..] } else { run }
}

/// The length of the first bracketed list that is not a whole number of rows. Lists of two or three
/// numbers are coordinates.
fn find_irregular_list(line: &TokenizedLine, run: &[Token]) -> Option<usize> {
    let closes_list = |[before, after]: &[Token; 2]| {
        line.get_separators(before, after).iter().any(|byte| matches!(byte, b']' | b')' | b'}'))
    };
    let (width, mut start) = (run[0].width(), 0);
    let ends = (1..).zip(run.array_windows()).filter(|(_, pair)| closes_list(pair));
    let mut lengths = ends.map(|(end, _)| (end - std::mem::replace(&mut start, end)) * width);
    lengths.find(|&length| length != width && !length.is_multiple_of(line.notation.side()))
}

/// The error for a single token that is nearly a board.
fn diagnose_token(line: &TokenizedLine, token: &Token) -> Option<RecordError> {
    let (text, notation) = (line.get_text(token), line.notation);
    let resembles_board = || {
        let is_rule = !text.iter().any(|byte| byte.is_ascii_alphanumeric() || *byte == b'.');
        let characters = line.collect_characters(std::slice::from_ref(token));
        let is_malformed = characters.len() >= notation.min_cell_count()
            && are_mostly_cells(&characters, notation);
        !is_rule && (is_malformed || is_other_size(&characters, notation))
    };
    let is_long = text.len() >= notation.min_cell_count().min(16);
    (is_long && resembles_board() || is_scientific_number(text)).then(|| diagnose(text, notation))
}

/// The error for nested lists that are a board of another size.
fn diagnose_nested_lists(line: &TokenizedLine) -> Option<RecordError> {
    let expected = line.notation.side();
    (line.cell_count >= 16).then(|| memchr::memmem::find(line.text, b"[["))??;
    let side = find_drawn_notation(&TokenStatistics::from_text(line.text), expected)?.side();
    Some(RecordError::OtherSize { side, expected })
}

/// The error for many short tokens that are nearly a board, such as 80 numbers with commas.
fn diagnose_separated_cells(line: &TokenizedLine) -> Option<RecordError> {
    let notation = line.notation;
    if line.tokens.len() < 8 || 2 * line.cell_count < notation.min_cell_count() {
        return None;
    }
    let has_cells = |token: &Token| token.width() > 0;
    let first = line.tokens.iter().position(has_cells)?;
    let tokens = &line.tokens[first..=line.tokens.iter().rposition(has_cells)?];
    let regular = tokens.iter().filter(|token| notation.side().is_multiple_of(token.width()));
    if tokens.len() < 8 || regular.count() * 8 < tokens.len() * 7 {
        return None;
    }
    let characters = line.collect_characters(tokens);
    if characters.len() < notation.min_cell_count()
        || !are_mostly_cells(&characters, notation)
        || matches!(find_irregular_list(line, tokens), Some(2 | 3))
        || line.collect_cells(tokens).iter().all(|cell| cell.is_blank())
    {
        return None;
    }
    Some(match tokens.iter().find(|token| token.width() != 1) {
        Some(invalid) if tokens.len() >= notation.min_cell_count() => {
            RecordError::from_cell(line.get_text(invalid))
        }
        None if notation.side() > 9 => {
            RecordError::from_length(tokens.len(), notation.cell_count())
        }
        _ => diagnose(String::from_iter(characters).as_bytes(), notation),
    })
}

/// A spreadsheet row with one field for each cell of a board, some of them empty.
fn parse_sheet_board(line: &TokenizedLine) -> Option<BoardResult> {
    let (notation, expected) = (line.notation, line.notation.cell_count());
    let fields =
        split_sheet_row(line).filter(|fields| fields.len() >= notation.min_cell_count())?;
    let cells: Vec<Cell> = fields.iter().flatten().copied().collect();
    let is_padded_row =
        cells.iter().skip(notation.side() + 2).all(|cell| cell.value == EMPTY_FIELD);
    match fields.iter().find_map(|field| field.err()) {
        _ if is_padded_row && fields.len() != expected || cells.len() + 2 < fields.len() => None,
        Some(invalid) => Some(Err(RecordError::from_cell(invalid))),
        None if cells.len() == expected => {
            Some(ParsedBoard::new(cells, notation.geometry, notation))
        }
        None => Some(Err(RecordError::from_length(cells.len(), expected))),
    }
}
