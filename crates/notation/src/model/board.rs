//! Cells with their positions in a text, and the board that they form.

use std::borrow::Cow;
use std::ops::Range;

use ninefold_core::{AnyPuzzle, Board, Geometry, Grid, Marks, Puzzle};

use super::error::RecordError;
use super::notation::Notation;
use super::symbols::{MIN_BLANK, Symbols};

/// The value of a blank that is an empty field.
pub(crate) const EMPTY_FIELD: u8 = MIN_BLANK;
/// The value of a blank that is a space in a framed grid.
pub(crate) const FRAMED_SPACE: u8 = b's';
/// The value of a blank that is a word such as `null`, or a missing array element.
pub(crate) const NULL_BLANK: u8 = b'n';
/// The value of a pencil-mark cell with no candidate, or with several.
const UNDECIDED: u8 = b'u';

/// One cell, and the position of its text.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    start: u32,
    pub(crate) length: u8,
    /// A digit from 1, or the character that marks this kind of blank.
    pub(crate) value: u8,
    /// In pencil marks, the candidate mask.
    pub(crate) candidates: Option<u16>,
}

impl Cell {
    #[inline]
    pub(crate) fn new(span: Range<usize>, value: u8) -> Cell {
        Cell { start: span.start as u32, length: span.len() as u8, value, candidates: None }
    }

    pub(crate) fn with_candidates(span: Range<usize>, mask: u16) -> Cell {
        let value = if mask.is_power_of_two() { mask.ilog2() as u8 + 1 } else { UNDECIDED };
        Cell { candidates: Some(mask), ..Cell::new(span, value) }
    }

    pub(crate) fn span(self) -> Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }

    #[inline]
    pub(crate) fn is_blank(self) -> bool {
        self.value >= MIN_BLANK
    }

    /// Its digit, or 0 for a blank.
    #[inline]
    pub(crate) fn number(self) -> u8 {
        if self.is_blank() { 0 } else { self.value }
    }
}

/// A complete board, and the cells that it was parsed from.
#[derive(Debug)]
pub(crate) struct ParsedBoard {
    pub(crate) puzzle: AnyPuzzle,
    pub(crate) cells: Vec<Cell>,
}

impl ParsedBoard {
    /// Builds a board of `geometry`, which must have as many cells as `cells`.
    pub(crate) fn new(
        cells: Vec<Cell>,
        geometry: Geometry,
        notation: &Notation,
    ) -> Result<Box<ParsedBoard>, RecordError> {
        let side = geometry.side();
        let mut numbers = [0; Geometry::MAX_SIDE * Geometry::MAX_SIDE];
        let (mut has_zero, mut has_other_blank, mut has_marks) = (false, false, false);
        for (number, cell) in numbers.iter_mut().zip(&cells) {
            *number = cell.number();
            has_zero |= cell.value == b'0';
            has_other_blank |= cell.is_blank() & (cell.value != b'0');
            has_marks |= cell.value == UNDECIDED;
        }
        let numbers = &numbers[..cells.len()];
        let puzzle = if has_marks {
            let masks = std::array::from_fn(|index| match cells[index] {
                Cell { candidates: Some(mask), .. } => mask,
                cell if cell.is_blank() => Marks::ALL.masks()[index],
                cell => 1_u16 << cell.number() >> 1,
            });
            Marks::from_masks(masks)?.into()
        } else if has_zero
            && has_other_blank
            && !notation.are_symbols_explicit
            && !numbers.contains(&(side as u8))
        {
            return Err(RecordError::MayBeZeroBased {
                highest: Symbols::one_based(side).character(side as u8).into(),
                zero_based: Symbols::zero_based(side).to_string(),
            });
        } else if let Ok(numbers) = numbers.try_into() {
            Grid::from_numbers(numbers)?.into()
        } else {
            Board::from_numbers(geometry, numbers)?.into()
        };
        Ok(Box::new(ParsedBoard { puzzle, cells }))
    }

    pub(crate) fn has_blanks(&self) -> bool {
        has_blanks(&self.puzzle)
    }

    pub(crate) fn has_conflict(&self) -> bool {
        to_board(&self.puzzle).clash().is_some()
    }

    /// Whether it has every decided cell of `earlier`, as a later step of a solution does.
    pub(crate) fn extends(&self, earlier: &ParsedBoard) -> bool {
        let (before, after) = (get_numbers(&earlier.puzzle), get_numbers(&self.puzzle));
        before.iter().zip(after.iter()).all(|(&old, &new)| old == 0 || old == new)
    }

    /// The range of text from its first cell to its last. It is empty if the cells have no text.
    pub(crate) fn span(&self) -> Range<usize> {
        match (self.cells.first(), self.cells.last()) {
            (Some(first), Some(last)) => first.span().start..last.span().end,
            _ => 0..0,
        }
    }
}

/// The decided cells of `puzzle`, as a board.
pub(crate) fn to_board(puzzle: &AnyPuzzle) -> Board {
    match puzzle {
        AnyPuzzle::Grid(grid) => (*grid).into(),
        AnyPuzzle::Board(board) => *board,
        AnyPuzzle::Marks(marks) => marks.decided().into(),
    }
}

/// The digit in each decided cell of `puzzle`, and 0 in the others.
pub(crate) fn get_numbers(puzzle: &AnyPuzzle) -> Cow<'_, [u8]> {
    match puzzle {
        AnyPuzzle::Grid(grid) => grid.numbers().into(),
        AnyPuzzle::Board(board) => board.numbers().into(),
        AnyPuzzle::Marks(marks) => marks.decided().numbers().to_vec().into(),
    }
}

/// Whether some cell of `puzzle` is undecided.
pub fn has_blanks(puzzle: &AnyPuzzle) -> bool {
    get_numbers(puzzle).contains(&0)
}

/// Whether the givens of `board` have no conflict in at least one box shape.
pub(crate) fn has_valid_shape(board: &Board) -> bool {
    board.in_every_shape().any(|board| board.clash().is_none())
}

/// The number of givens of `puzzle` that `board` has in the same cell, and the number of givens.
pub fn count_kept_givens(puzzle: &AnyPuzzle, board: &AnyPuzzle) -> (usize, usize) {
    let (givens, numbers) = (get_numbers(puzzle), get_numbers(board));
    let pairs = givens.iter().zip(numbers.iter());
    let (kept, all) = pairs.fold((0, 0), |(kept, all): (u16, u16), (&given, &number)| {
        (kept + u16::from((given != 0) & (given == number)), all + u16::from(given != 0))
    });
    (kept.into(), all.into())
}
