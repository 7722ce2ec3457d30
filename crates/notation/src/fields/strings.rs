//! The puzzle or the answer in a single string.

use ninefold_core::{AnyPuzzle, Grid, Puzzle};

use super::parser::FieldParser;
use crate::lexer::{decode_grid, decode_puzzle};
use crate::model::{BoardOptions, Notation, RecordError, SizeError};
use crate::size::{TokenStatistics, detect_notation};

impl BoardOptions {
    /// Detects the notation of some `texts`, such as the first values of a column.
    ///
    /// ```
    /// let notation = ninefold_notation::BoardOptions::default().notation_of(&[b"1..4 .4.. ..4. 4..1"])?;
    /// assert_eq!(notation.to_string(), "4x4 with boxes of 2x2, in the symbols 1234");
    /// # Ok::<(), ninefold_notation::SizeError>(())
    /// ```
    pub fn notation_of(&self, texts: &[&[u8]]) -> Result<Notation, SizeError> {
        let first = texts.first().and_then(|first| decode_standard(first, &Notation::NINE));
        if self.geometry()?.is_none() && first.is_some_and(|first| first.clash().is_none()) {
            return Ok(Notation::NINE);
        }
        let mut statistics = TokenStatistics::default();
        texts.iter().for_each(|text| statistics.add_text(text));
        let parse = |notation: &Notation| {
            let mut parser = FieldParser::new(notation);
            texts.iter().map(|text| parser.clear().add_text(text).select_puzzle()).collect()
        };
        Ok(detect_notation(&statistics, self, &parse, true).notation?)
    }
}

/// The puzzle in `text`: on a line, drawn, in brackets, or within prose.
///
/// The puzzle is the board with blanks. A full board counts only if there is no other.
///
/// ```
/// use ninefold_core::Grid;
/// use ninefold_notation::{Notation, read_puzzle};
///
/// let prompt = format!("Solve this:\n5 3 _ _ 7 _ _ _ _\n{}Thanks!", "_ _ _ _ _ _ _ _ _\n".repeat(8));
/// let puzzle: Grid = read_puzzle(prompt.as_bytes(), &Notation::NINE)?;
/// assert_eq!(puzzle.to_string(), format!("53..7{}", ".".repeat(76)));
/// # Ok::<(), ninefold_notation::RecordError>(())
/// ```
#[inline(always)]
pub fn read_puzzle<P: Puzzle>(text: &[u8], notation: &Notation) -> Result<P, RecordError> {
    read_as(text, notation, || FieldParser::new(notation).add_text(text).select_puzzle())
}

/// The answer in `text`: its last full board, or with none, its last board. With the puzzle,
/// [`FieldParser::select_answer`] also skips boards that do not keep the givens.
#[inline(always)]
pub fn read_answer<P: Puzzle>(text: &[u8], notation: &Notation) -> Result<P, RecordError> {
    let parse = || FieldParser::new(&notation.without_marks()).add_reply(text).select_answer(None);
    read_as(text, notation, parse)
}

#[inline(always)]
fn read_as<P: Puzzle>(
    text: &[u8],
    notation: &Notation,
    parse: impl FnOnce() -> Result<AnyPuzzle, RecordError>,
) -> Result<P, RecordError> {
    match decode_standard(text, notation) {
        Some(grid) => P::from_any(&grid.into()),
        None => P::from_any(&decode_puzzle(text, notation).map_or_else(parse, Ok)?),
    }
    .ok_or(RecordError::OtherKind)
}

#[inline(always)]
fn decode_standard(text: &[u8], notation: &Notation) -> Option<Grid> {
    let mut grid = Grid::EMPTY;
    (notation.is_standard_nine() && decode_grid(text.try_into().ok()?, &mut grid)).then_some(grid)
}
