//! A board from the rows of one grid: its labels, its padding, and the box that its frame shows.

use ninefold_core::Geometry;

use crate::lines::Row;
use crate::model::board::{Cell, EMPTY_FIELD, FRAMED_SPACE, ParsedBoard};
use crate::model::{Notation, RecordError};

/// The maximum number of label and padding columns before a grid.
const MAX_LEADING_COLUMNS: usize = 16;

/// Builds the board of `rows`, or returns the line number and the cause of its error.
pub(super) fn build_board(
    rows: &[Row],
    notation: &Notation,
) -> Result<Box<ParsedBoard>, (u64, RecordError)> {
    let (side, mut table) = (rows.len(), Vec::with_capacity(rows.len()));
    for row in rows {
        table.push(row.cells.as_deref().map_err(|error| (row.line_number, error.clone()))?);
    }
    let mut first_column = 0;
    if table.iter().any(|cells| cells.len() != side) {
        strip_letter_labels(rows, &mut table);
        first_column = find_first_column(&table).ok_or_else(|| {
            let count_equal = |length| table.iter().filter(|cells| cells.len() == length).count();
            let index = table.iter().position(|cells| count_equal(cells.len()) <= side / 2);
            let index = index.unwrap_or(0);
            (rows[index].line_number, RecordError::RowLength { found: table[index].len(), side })
        })?;
    }
    let mut cells = Vec::with_capacity(side * side);
    table.iter().for_each(|row| cells.extend_from_slice(&row[first_column..][..side]));
    check_framed_spaces(rows, &cells)?;
    let may_show_box = !notation.is_box_explicit && side != 9;
    let geometry = may_show_box.then(|| detect_box(rows, &cells[..side])).flatten();
    ParsedBoard::new(cells, geometry.unwrap_or(notation.geometry), notation)
        .map_err(|error| (rows[0].line_number, error))
}

/// In a grid that has another kind of blank, a space is a missing cell.
fn check_framed_spaces(rows: &[Row], cells: &[Cell]) -> Result<(), (u64, RecordError)> {
    let (side, is_space) = (rows.len(), |cell: &Cell| cell.value == FRAMED_SPACE);
    match cells.iter().position(is_space) {
        Some(index) if cells.iter().any(|cell| cell.is_blank() && !is_space(cell)) => {
            let row = &cells[index / side * side..][..side];
            let found = row.iter().filter(|cell| !is_space(cell)).count();
            Err((rows[index / side].line_number, RecordError::RowLength { found, side }))
        }
        _ => Ok(()),
    }
}

/// Above 9x9, the letters that label rows are also cells.
fn strip_letter_labels(rows: &[Row], table: &mut [&[Cell]]) {
    let has_label = |(row, letter): (&Row, u8)| {
        let first = row.text.iter().find(|byte| byte.is_ascii_alphanumeric());
        first.is_some_and(|first| first.to_ascii_uppercase() == letter)
    };
    if rows.iter().zip(b'A'..).all(has_label) {
        for (cells, row) in table.iter_mut().zip(rows).filter(|(cells, _)| cells.len() > rows.len())
        {
            let first = row.text.get(cells[0].span().start - row.offset);
            *cells = &cells[usize::from(first.is_some_and(u8::is_ascii_alphabetic))..];
        }
    }
}

/// The index of the board's first column, in rows that may have labels or padding on each side.
fn find_first_column(table: &[&[Cell]]) -> Option<usize> {
    let (side, width) = (table.len(), table.iter().map(|cells| cells.len()).max()?);
    let is_empty = |cell: &Cell| cell.value == EMPTY_FIELD;
    // Where empty fields are blanks, a row of another length may be shifted.
    let has_empty_blanks = |cells: &[Cell]| cells.iter().take(side).any(is_empty);
    let is_ragged = table.iter().any(|cells| cells.len() != width);
    if table.iter().any(|cells| cells.len() < side || is_ragged && has_empty_blanks(cells)) {
        return None;
    }
    let get_column = |index: usize| table.iter().map(move |cells| cells.get(index).copied());
    let is_padding = |index| get_column(index).all(|cell| cell.is_none_or(|cell| is_empty(&cell)));
    let counts_rows = |index| {
        let numbers =
            || get_column(index).map(|cell| cell.filter(|it| !is_empty(it)).map(Cell::number));
        numbers().eq((0..side as u8).map(Some)) || numbers().eq((1..=side as u8).map(Some))
    };
    let has_bullets = |index| {
        let is_all =
            |&bullet| get_column(index).all(|cell| cell.is_some_and(|it| it.value == bullet));
        b"-*".iter().any(is_all)
    };
    let fits = |first: &usize| {
        let mut outside = (0..*first).chain(first + side..width);
        outside.all(|index| is_padding(index) || counts_rows(index) || has_bullets(index))
            && table.iter().all(|cells| cells.len() >= first + side)
    };
    // The last column may count the rows by chance. A bullet that is no other cell is not a blank.
    let has_distinct_bullets = || {
        let mut others = table.iter().flat_map(|cells| &cells[1..]);
        has_bullets(0) && others.all(|cell| cell.value != table[0][0].value)
    };
    match (0..=(width - side).min(MAX_LEADING_COLUMNS)).filter(fits).collect::<Vec<_>>()[..] {
        [first] => Some(first),
        [0, 1] if counts_rows(0) || has_distinct_bullets() => Some(1),
        _ => None,
    }
}

/// The box shape that the separators in `first_row` and the lines between `rows` show. `None` if
/// they show none, or disagree.
fn detect_box(rows: &[Row], first_row: &[Cell]) -> Option<Geometry> {
    let (Row { text, offset, .. }, side) = (&rows[0], rows.len());
    // Numbers are padded to one width, so the length of a space is not significant.
    let get_separator = |[left, right]: &[Cell; 2]| {
        let gap =
            text.get(left.span().end - offset..right.span().start - offset).unwrap_or_default();
        (gap.is_empty(), gap.trim_ascii())
    };
    let separators: Vec<_> = first_row.array_windows().map(get_separator).collect();
    let line_gaps: Vec<_> =
        rows.array_windows().map(|[a, b]| b.line_number - a.line_number).collect();
    let (box_rows, box_columns) = match (find_period(&line_gaps), find_period(&separators)) {
        (Some(box_rows), Some(box_columns)) => (box_rows, box_columns),
        (Some(box_rows), None) => (box_rows, side / box_rows),
        (None, Some(box_columns)) => (side / box_columns, box_columns),
        (None, None) => return None,
    };
    Geometry::new(box_rows, box_columns).ok().filter(|shape| shape.side() == side)
}

/// `n`, if every `n`th gap differs from the first, and all others equal it.
fn find_period<T: PartialEq>(gaps: &[T]) -> Option<usize> {
    let period = 1 + gaps.iter().position(|gap| *gap != gaps[0])?;
    let is_regular =
        |(gap, number): (&T, usize)| (*gap != gaps[0]) == number.is_multiple_of(period);
    gaps.iter().zip(1..).all(is_regular).then_some(period)
}
