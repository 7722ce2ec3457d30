//! One row of a drawn grid.

use super::candidates::find_mark_runs;
use super::diagnose::{are_mostly_cells, is_cell};
use super::sheet::split_sheet_row;
use crate::lexer::framed::split_framed_row;
use crate::lexer::{Token, TokenKind, TokenizedLine};
use crate::model::RecordError;
use crate::model::board::{Cell, EMPTY_FIELD, FRAMED_SPACE};

/// A set of blank values, with one bit for each.
pub(crate) type BlankSet = u128;

/// A line that is a row, valid or malformed.
#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) line_number: u64,
    pub(crate) text: Vec<u8>,
    /// The offset of the line in the whole text.
    pub(crate) offset: usize,
    side: usize,
    /// At least `side` cells. Only the whole grid shows which of them are labels or padding.
    pub(crate) cells: Result<Vec<Cell>, RecordError>,
    /// If the line also has text, the range of the letters at the start of its first word.
    label: Option<std::ops::Range<usize>>,
}

impl Row {
    pub(super) fn new(
        line: &TokenizedLine,
        line_number: u64,
        cells: Result<Vec<Cell>, RecordError>,
    ) -> Row {
        let (text, offset, side) = (line.text.into(), line.offset, line.notation.side());
        Row { line_number, text, offset, side, cells, label: None }
    }

    /// Parses a row of pencil marks. A row with one digit in each cell is left to `parse`.
    pub(super) fn parse_marks(line: &TokenizedLine, line_number: u64) -> Option<Row> {
        let runs = find_mark_runs(line);
        let count_long = |run: &[Cell]| run.iter().filter(|cell| cell.length > 1).count();
        if !line.notation.has_marks {
            // Among standard grids it must be unambiguous: nine lists, and no blank.
            let is_unambiguous = |run: &Vec<Cell>| {
                run.len() == 9
                    && run.iter().all(|cell| cell.candidates.is_some())
                    && count_long(run) > 1
                    && run.iter().any(|cell| cell.length < 9)
            };
            let run = runs.into_iter().find(is_unambiguous)?;
            return Some(Row::new(line, line_number, Ok(run)));
        }
        let has_prefix = |cell: &Cell| line.text[..cell.span().start - line.offset].ends_with(b"u");
        let is_row = |run: &&Vec<Cell>| {
            (9..=11).contains(&run.len()) && (count_long(run) > 0 || run.iter().any(has_prefix))
        };
        let all = runs.concat();
        let cells = match runs.iter().find(is_row) {
            Some(run) => Ok(run.clone()),
            None if !(6..=12).contains(&all.len()) || count_long(&all) == 0 => return None,
            None => Err(RecordError::RowLength { found: all.len(), side: 9 }),
        };
        Some(Row::new(line, line_number, cells))
    }

    /// Parses a complete row, or a spreadsheet row with one invalid field.
    pub(super) fn parse(line: &TokenizedLine, line_number: u64) -> Option<Row> {
        if let Some(cells) = parse_framed_row(line).map(Ok).or_else(|| parse_sheet_row(line)) {
            return Some(Row::new(line, line_number, cells));
        }
        let cells = line.collect_cells(find_row_tokens(line)?);
        let is_letter = |byte: &&u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        let label = line.tokens.iter().find(|token| token.width() == 0).map(|token| {
            let start = token.span().start;
            start..start + line.get_text(token).iter().take_while(is_letter).count()
        });
        Some(Row { label, ..Row::new(line, line_number, Ok(cells)) })
    }

    /// Parses a line that has the length of a row, and a character that is not a cell.
    pub(super) fn parse_with_typo(line: &TokenizedLine, line_number: u64) -> Option<Row> {
        let side = line.notation.side();
        let tokens = &line.tokens[..line.tokens.len().min(side + 2)];
        let min_length = |token: &Token| token.span().len().div_ceil(4);
        if tokens.iter().map(min_length).sum::<usize>() > side + 1 {
            return None;
        }
        let characters = line.collect_characters(tokens);
        let invalid = characters.iter().find(|&&character| !is_cell(character, line.notation))?;
        let is_row = (side..=side + 1).contains(&characters.len())
            && (are_mostly_cells(&characters, line.notation) || characters == vec![*invalid; side]);
        let error = is_row.then(|| RecordError::InvalidCell(invalid.to_string()))?;
        Some(Row::new(line, line_number, Err(error)))
    }

    /// Its cells, of which a malformed row has none.
    fn get_cells(&self) -> &[Cell] {
        self.cells.as_deref().unwrap_or_default()
    }

    /// The number of cells on its line.
    pub(crate) fn count_cells(&self) -> usize {
        match &self.cells {
            Err(RecordError::RowLength { found, .. }) => *found,
            _ => self.get_cells().len(),
        }
    }

    /// The kinds of blank that it has. An empty field after the last cell is padding.
    pub(crate) fn collect_blanks(&self) -> BlankSet {
        let blanks = self.get_cells().iter().take(self.side).filter(|cell| cell.is_blank());
        blanks.fold(0, |set, cell| set | 1 << cell.value)
    }

    /// The value of its cells, if they are all one blank that could also be a border or padding.
    pub(crate) fn get_uniform_blank(&self) -> Option<u8> {
        let value = self.get_cells().first()?.value;
        (matches!(value, b'-' | b'_' | b'*' | EMPTY_FIELD | FRAMED_SPACE)
            && self.get_cells().iter().all(|cell| cell.value == value))
        .then_some(value)
    }

    /// Whether its cells count up from `first`, as column labels do.
    pub(crate) fn counts_from(&self, first: u8) -> bool {
        let filled = self.get_cells().iter().filter(|cell| cell.value != EMPTY_FIELD);
        filled.map(|cell| cell.number()).eq(first..first + self.side as u8)
    }

    pub(crate) fn may_be_labels(&self) -> bool {
        self.counts_from(0) || self.counts_from(1)
    }

    /// The word that labels it, such as `Row`, in any language. A single letter is no such word.
    pub(crate) fn get_label(&self) -> Option<&[u8]> {
        self.label.clone().filter(|label| label.len() > 1).map(|label| &self.text[label])
    }

    /// Whether it may be something other than a row. It then counts only if its grid needs it.
    pub(crate) fn is_ambiguous(&self) -> bool {
        self.label.is_some() || self.may_be_labels() || self.get_uniform_blank().is_some()
    }
}

/// Parses a framed row in which a space is a blank.
fn parse_framed_row(line: &TokenizedLine) -> Option<Vec<Cell>> {
    let side = line.notation.side();
    // With labels, a row with a blank may still have `side` cells or one more.
    let has_wide_gap = || line.text.array_windows().any(|window| window == b"   ");
    if line.tokens.len() > side + 1 || line.cell_count >= side && !has_wide_gap() {
        return None;
    }
    let to_cell = |span: std::ops::Range<usize>| {
        let shifted = line.offset + span.start..line.offset + span.end;
        match line.text[span.clone()] {
            [] => Some(Cell::new(shifted, FRAMED_SPACE)),
            [symbol] => Some(Cell::new(shifted, line.notation.symbols.parse_symbol(symbol)?)),
            _ => line.get_cell(line.tokens.iter().find(|token| token.span() == span)?),
        }
    };
    let cells: Vec<Cell> =
        split_framed_row(line.text, Some(side))?.into_iter().map(to_cell).collect::<Option<_>>()?;
    // Beside another kind of blank, a space is a missing cell.
    cells.iter().all(|cell| !cell.is_blank() || cell.value == FRAMED_SPACE).then_some(cells)
}

fn parse_sheet_row(line: &TokenizedLine) -> Option<Result<Vec<Cell>, RecordError>> {
    let (fields, side) = (split_sheet_row(line)?, line.notation.side());
    let cells: Vec<Cell> = fields.iter().flatten().copied().collect();
    let mut invalid = fields.iter().filter_map(|field| field.err());
    // A title that is padded to the width of the sheet.
    let is_title = || {
        cells.iter().all(|cell| cell.value == EMPTY_FIELD)
            && fields[0].is_err_and(|first| cells.len() < side || first.len() > 5)
    };
    match (invalid.next(), invalid.next()) {
        (None, _) => Some(Ok(cells)),
        (_, Some(_)) => None,
        _ if is_title() => None,
        _ if fields[0].is_err() && cells.len() >= side => Some(Ok(cells)),
        (Some(text), _) => (text.len() < 9).then(|| Err(RecordError::from_cell(text))),
    }
}

/// The one run of tokens that is a row: tokens of equal width, with at most a label on each side.
fn find_row_tokens<'a>(line: &TokenizedLine<'a>) -> Option<&'a [Token]> {
    let side = line.notation.side();
    if line.cell_count < side {
        return None;
    }
    let is_regular = |tokens: &[Token]| {
        let width = tokens.first().map_or(0, Token::width);
        width * tokens.len() == side && tokens.iter().all(|token| token.width() == width)
    };
    let is_row = |run: &&[Token]| match run {
        _ if is_regular(run) => true,
        [left, rest @ ..] if left.width() == 1 && is_regular(rest) => true,
        [left, inner @ .., right] => left.width() == 1 && right.width() == 1 && is_regular(inner),
        _ => false,
    };
    let mut rows = line.tokens.chunk_by(|a, b| a.width() > 0 && b.width() > 0).filter(is_row);
    let row = rows.next().filter(|_| rows.next().is_none())?;
    // The letters of a larger board are among its cells, but a label is only at an end.
    let inner = line.tokens.get(2..line.tokens.len() - 1).unwrap_or_default();
    let is_letter = |token: &Token| token.kind == TokenKind::Text && token.span().len() == 1;
    (!line.has_text || line.max_token_length >= 3 || !inner.iter().any(is_letter)).then_some(row)
}
