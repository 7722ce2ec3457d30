//! Rows between vertical bars, in which the position of a word decides its cell.

use std::ops::Range;

use super::words::split_words;
use crate::model::text::decode_characters;

/// The maximum length of a framed row, in bytes.
const MAX_ROW_LENGTH: usize = 400;

fn is_bar(character: char) -> bool {
    matches!(character, '|' | '!' | '│' | '┃' | '║')
}

/// Splits a row such as `| 3   |   1 |` into the range of each cell. A blank has an empty range.
///
/// Returns `None` unless the boxes have equal widths, each word is aligned with a cell, and some
/// cell is blank. Without `side`, only a space before and after each cell is recognised.
pub(crate) fn split_framed_row(line: &[u8], side: Option<usize>) -> Option<Vec<Range<usize>>> {
    memchr::memchr3(b'|', b'!', 0xe2, line).filter(|_| line.len() <= MAX_ROW_LENGTH)?;
    let text = str::from_utf8(line).ok()?;
    // The byte offset and the display column of each bar.
    let bars: Vec<(usize, usize)> = (text.char_indices().zip(0..))
        .filter(|((_, character), _)| is_bar(*character))
        .map(|((offset, _), column)| (offset, column))
        .collect();
    let box_width = bars.get(1)?.1 - bars[0].1 - 1;
    let may_separate_cells = side == Some(bars.len() + 1) && box_width < 5;
    if may_separate_cells
        || bars.array_windows().any(|[left, right]| right.1 - left.1 != box_width + 1)
    {
        return None;
    }
    let mut words = Vec::new();
    split_words(line, |span| words.push(span));
    let is_inside = |word: &Range<usize>| (bars[0].0..bars[bars.len() - 1].0).contains(&word.start);
    // A row without outer bars has one more box on each side.
    let split_with = |outer_boxes: usize| {
        let box_count = bars.len() - 1 + 2 * outer_boxes;
        let box_columns = side.map_or(box_width / 2, |side| side / box_count);
        let is_valid_shape = box_count >= 2
            && box_columns >= 2
            && side.map_or(box_width % 2 == 1, |side| side == box_count * box_columns);
        let (pitch, padding) = is_valid_shape.then(|| measure_pitch(box_width, box_columns))??;
        // Columns are shifted by one box, so that the first box starts at 1 in both layouts.
        let shift = (outer_boxes * (box_width + 1)).checked_signed_diff(bars[0].1)?;
        let mut cells = vec![None; box_count * box_columns];
        let mut alignment = None;
        for word in words.iter().filter(|word| outer_boxes > 0 || is_inside(word)) {
            // In a compact box, each character of a word is a cell.
            for end in (if pitch == 1 { word.start + 1 } else { word.end })..=word.end {
                let column = decode_characters(&line[..end]).count() - 1;
                let column = column.checked_add_signed(shift)?.checked_sub(1)?;
                let offset = (column % (box_width + 1)).checked_sub(padding)?;
                let remainder = *alignment.get_or_insert(offset % pitch);
                if remainder != offset % pitch || pitch == 2 && remainder == 1 && box_width % 2 == 1
                {
                    return None;
                }
                let index = column / (box_width + 1) * box_columns + offset / pitch;
                let start = if pitch == 1 { end - 1 } else { word.start };
                cells.get_mut(index)?.replace(start..end).is_none().then_some(())?;
            }
        }
        cells.contains(&None).then_some(())?;
        // A blank is at the position that its digit would have, if the line is long enough.
        let locate = |index: usize| {
            let (box_index, cell) = (index / box_columns, index % box_columns);
            let column = 1 + box_index * (box_width + 1) + padding + cell * pitch;
            let column = (column + alignment.unwrap_or(pitch / 3)).saturating_add_signed(-shift);
            let offset = text.char_indices().nth(column).map_or(line.len(), |(offset, _)| offset);
            offset..offset
        };
        Some((0..).zip(cells).map(|(index, cell)| cell.unwrap_or_else(|| locate(index))).collect())
    };
    split_with(0).or_else(|| side.and_then(|_| split_with(1)))
}

/// The distance between two cells, and the padding before the first, in a box of `box_width`.
fn measure_pitch(box_width: usize, box_columns: usize) -> Option<(usize, usize)> {
    match (box_width / box_columns, box_width % box_columns) {
        (pitch @ 1.., 0) => Some((pitch, 0)),
        (pitch @ 2.., 1) => Some((pitch, 1)),
        (pitch @ 1.., remainder) if remainder + 1 == box_columns => Some((pitch + 1, 0)),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn format_row(line: &str, side: usize) -> Option<String> {
        let cells = split_framed_row(line.as_bytes(), Some(side))?;
        let format = |span: Range<usize>| if span.is_empty() { "." } else { &line[span] };
        Some(cells.into_iter().map(format).collect())
    }

    #[test]
    fn position_decides_the_cell() {
        for (line, side, expected) in [
            ("|     1 |     6 | 2 3   |", 9, "..1..623."),
            ("│     1 │     6 │ 2 3   │", 9, "..1..623."),
            ("A |  1|  6|23 |", 9, "..1..623."),
            ("    1 |     6 | 2", 9, "..1..62.."),
            ("| 3   |   1 |", 4, "3..1"),
            ("| 12     3    |             |  1          |          16 |", 16, "12.3.....1......16"),
        ] {
            assert_eq!(format_row(line, side).as_deref(), Some(expected), "{line}");
        }
    }

    #[test]
    fn misaligned_and_full_rows_are_not_split() {
        for line in ["| 1 | 6 | 2 3 |", "|  1    |     6 | 2 3   |", "| 1 2 3 | 4 5 6 | 7 8 9 |"] {
            assert_eq!(format_row(line, 9), None, "{line}");
        }
    }
}
