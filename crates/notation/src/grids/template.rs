//! The fast path for drawn 9x9 grids. It gives the assembler's result or declines.

use ninefold_core::Grid;

use crate::model::LineCounts;
use crate::model::board::ParsedBoard;
use crate::model::text::split_lines;

/// The maximum number of digits that may vary in a heading. Nine could be a row.
const MAX_HEADING_DIGITS: usize = 7;
/// The number of bytes that are compared at once.
const BLOCK_SIZE: usize = 32;
/// A power of two that is above the length of most drawn grids.
const WINDOW_SIZE: usize = 1024;

/// The text of one grid, with everything between it and the previous grid. A file draws most of its
/// grids alike, so the next one is compared with this, and its cells are read by offset.
#[derive(Debug)]
pub(crate) struct GridTemplate {
    /// Each byte must be from `lowest` to `lowest + range`, or equal `alternative`.
    lowest: Vec<u8>,
    range: Vec<u8>,
    alternative: Vec<u8>,
    cell_offsets: [u16; 81],
    /// The blank, if a row that consists of it could also be a border.
    border_blank: Option<u8>,
    /// The number of lines before the first row.
    pub(super) first_row: u64,
    pub(super) counts: LineCounts,
}

impl GridTemplate {
    /// The template of `text[start..]`, in which `board` was found, if each cell is one character.
    pub(crate) fn new(
        text: &[u8],
        start: usize,
        board: &ParsedBoard,
        first_row: u64,
        counts: LineCounts,
    ) -> Option<GridTemplate> {
        let blank = board.cells.iter().find(|cell| cell.is_blank()).map_or(b'1', |cell| cell.value);
        let (text, mut cell_offsets) = (&text[start..], [0; 81]);
        let (mut lowest, mut range, mut alternative) =
            (text.to_vec(), vec![0; text.len()], text.to_vec());
        for (offset, cell) in cell_offsets.iter_mut().zip(&board.cells) {
            if cell.length != 1 || cell.is_blank() && cell.value != blank {
                return None;
            }
            let index = cell.span().start.checked_sub(start)?;
            (lowest[index], range[index], alternative[index]) = (b'1', 8, blank);
            *offset = index.try_into().ok()?;
        }
        // Whether a blank is punctuation depends on the same character next to it.
        let touches_blank = |&offset: &u16| {
            let neighbours = [usize::from(offset).saturating_sub(1), usize::from(offset) + 1];
            neighbours
                .iter()
                .any(|&index| range.get(index) == Some(&0) && b".?*_-".contains(&text[index]))
        };
        if blank != b'0' && cell_offsets.iter().any(touches_blank) || !text.ends_with(b"\n") {
            return None;
        }
        // The number in a heading such as `Grid 07` varies.
        for span in split_lines(text).take(first_row as usize) {
            let digits: Vec<usize> =
                span.clone().filter(|&index| text[index].is_ascii_digit()).collect();
            let is_heading =
                text[span].iter().take_while(|byte| byte.is_ascii_alphabetic()).count() > 2;
            for &index in digits.iter().filter(|_| is_heading && digits.len() <= MAX_HEADING_DIGITS)
            {
                (lowest[index], range[index]) = (b'0', 9);
            }
        }
        let border_blank = Some(blank).filter(|blank| b"-_*".contains(blank));
        Some(GridTemplate {
            lowest,
            range,
            alternative,
            cell_offsets,
            border_blank,
            first_row,
            counts,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.lowest.len()
    }

    /// Decodes the grid that `text` starts with into `grid`. Returns false if it is drawn otherwise.
    #[inline(always)]
    pub(crate) fn decode(&self, text: &[u8], grid: &mut Grid) -> bool {
        if text.len() < self.len() {
            return false;
        }
        // The last block overlaps the one before it, so that all are whole vectors.
        let mut mismatches = [0; BLOCK_SIZE];
        for block in 0..self.len().div_ceil(BLOCK_SIZE) {
            let start = (block * BLOCK_SIZE).min(self.len() - BLOCK_SIZE);
            let span = start..start + BLOCK_SIZE;
            let (bytes, lowest) = (&text[span.clone()], &self.lowest[span.clone()]);
            let (range, alternative) = (&self.range[span.clone()], &self.alternative[span]);
            for index in 0..BLOCK_SIZE {
                let is_outside = bytes[index].wrapping_sub(lowest[index]) > range[index];
                mismatches[index] |= u8::from(is_outside & (bytes[index] != alternative[index]));
            }
        }
        let mut cells = [0; 81];
        let pairs = cells.iter_mut().zip(&self.cell_offsets);
        match text.first_chunk::<WINDOW_SIZE>().filter(|_| self.len() <= WINDOW_SIZE) {
            // The window needs no bounds check for each cell.
            Some(window) => {
                pairs.for_each(|(cell, &it)| *cell = window[usize::from(it) % WINDOW_SIZE])
            }
            None => pairs.for_each(|(cell, &it)| *cell = text[usize::from(it)]),
        }
        // A first row that counts up, from 0 or from 1, may be column labels.
        let may_be_labels = matches!(&cells[1..5], b"1234" | b"2345");
        let is_border = |row: &[u8; 9]| self.border_blank.is_some_and(|blank| *row == [blank; 9]);
        let has_border = self.border_blank.is_some() && cells.as_chunks().0.iter().any(is_border);
        mismatches == [0; BLOCK_SIZE] && !may_be_labels && !has_border && grid.read_line(&cells)
    }
}
