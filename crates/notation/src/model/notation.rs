//! The size, symbols and kind of the boards in a text.

use std::fmt;

use ninefold_core::Geometry;

use super::symbols::{MIN_BLANK, Symbols};

/// How a text writes its boards: their geometry, their symbols, and whether they are pencil marks.
///
/// [`BoardOptions::notation_of`](crate::BoardOptions::notation_of) detects it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    pub(crate) geometry: Geometry,
    pub(crate) symbols: Symbols,
    pub(crate) has_marks: bool,
    /// Whether drawn grids have numbers such as 12 instead of letters.
    pub(crate) has_long_numbers: bool,
    /// Whether the user gave the box shape, so that a frame does not override it.
    pub(crate) is_box_explicit: bool,
    /// Whether the user gave the symbols, so that the meaning of 0 is not ambiguous.
    pub(crate) are_symbols_explicit: bool,
}

impl Notation {
    /// 9x9 grids in the digits 1 to 9.
    pub const NINE: Notation = Notation::standard(Geometry::NINE);

    /// Givens in the symbols `1-9` and then `A-P`.
    pub const fn standard(geometry: Geometry) -> Notation {
        Notation {
            geometry,
            symbols: Symbols::one_based(geometry.side()),
            has_marks: false,
            has_long_numbers: false,
            is_box_explicit: false,
            are_symbols_explicit: false,
        }
    }

    /// The same notation, with numbers such as 12 instead of letters in drawn grids.
    pub fn with_long_numbers(self) -> Notation {
        Notation { has_long_numbers: true, ..self }
    }

    /// The notation of the solutions to its puzzles.
    pub fn without_marks(&self) -> Notation {
        self.with_marks(false)
    }

    /// The same notation, for pencil marks or for givens. Only 9x9 has pencil marks.
    pub fn with_marks(&self, has_marks: bool) -> Notation {
        Notation { has_marks: has_marks && self.side() == 9, ..self.clone() }
    }

    /// The geometry of its boards, unless a board's frame shows another.
    #[inline]
    pub fn geometry(&self) -> Geometry {
        self.geometry
    }

    /// The characters for the digits.
    #[inline]
    pub fn symbols(&self) -> &Symbols {
        &self.symbols
    }

    /// Whether its puzzles are pencil marks.
    #[inline]
    pub fn has_marks(&self) -> bool {
        self.has_marks
    }

    /// The number of cells in a row.
    #[inline]
    pub fn side(&self) -> usize {
        self.symbols.size()
    }

    /// The number of cells in a board.
    #[inline]
    pub fn cell_count(&self) -> usize {
        self.side() * self.side()
    }

    /// Whether it is 9x9 givens in the digits 1 to 9, which have fast paths.
    #[inline]
    pub fn is_standard_nine(&self) -> bool {
        self.side() == 9 && self.symbols.are_one_based() && !self.has_marks
    }

    /// The number that drawn grids show for `digit`, if they have long numbers.
    pub fn to_long_number(&self, digit: u8) -> Option<u8> {
        self.symbols.to_number(digit).filter(|_| self.has_long_numbers && digit > 0)
    }

    #[inline]
    pub(crate) fn is_cell(&self, character: u8) -> bool {
        self.symbols.parse_symbol(character).is_some()
    }

    /// Whether `character` is a digit, even one that is too high for the board.
    pub(crate) fn is_digit(&self, character: u8) -> bool {
        self.symbols.parse_symbol(character).is_some_and(|value| value < MIN_BLANK)
    }

    /// Whether a token of `width` cells can be part of a board: a cell, a box row, a row, a band or all.
    pub(crate) fn is_token_width(&self, width: usize) -> bool {
        match width {
            0 => false,
            1 => true,
            _ if width <= self.side() => self.side().is_multiple_of(width),
            _ => width.is_multiple_of(self.side()) && self.cell_count().is_multiple_of(width),
        }
    }

    /// The minimum number of cells in a malformed board. Fewer are probably an id or a date.
    pub(crate) fn min_cell_count(&self) -> usize {
        (self.cell_count() / 2).max(13)
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0}x{0}", self.side())?;
        if self.side() != 9 {
            write!(f, " with boxes of {}", self.geometry)?;
        }
        match (self.to_long_number(1), self.has_marks) {
            (_, true) => write!(f, " pencil marks"),
            (Some(lowest), _) => write!(f, ", in numbers from {lowest}"),
            (None, _) => write!(f, ", in the symbols {}", self.symbols),
        }
    }
}
