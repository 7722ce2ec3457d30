//! The characters that represent digits and blanks.
//!
//! The *value* of a cell is its digit, from 1, or for a blank the character that marks it.

use std::fmt;
use std::str::FromStr;

use ninefold_core::Geometry;

pub(crate) const BLANKS: &[u8] = b".0_*xX-?";
/// The lowest value of a blank.
pub(crate) const MIN_BLANK: u8 = b' ';
/// The value of a number that is too high for any board.
const OUT_OF_RANGE: u8 = MIN_BLANK - 1;
const FROM_ZERO: &[u8; 26] = b"0123456789ABCDEFGHIJKLMNOP";
const LETTERS: &[u8; 25] = b"ABCDEFGHIJKLMNOPQRSTUVWXY";

/// The characters for a board's digits, from the lowest. Their count is the board's side.
///
/// ```
/// let symbols: ninefold_notation::Symbols = "0123456789ABCDEF".parse()?;
/// assert_eq!(symbols.size(), 16);
/// # Ok::<(), ninefold_notation::SymbolsError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    /// The character for each number, where 0 is the blank.
    characters: [u8; 32],
    size: u8,
    /// The cell value of each byte, or 0 if the byte is not a cell.
    values: [u8; 256],
    /// The number that represents the lowest digit, unless the symbols are not numeric.
    base: Option<u8>,
}

/// Why a string is not a list of symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected a different letter or digit for each digit of a board, such as 012345678, ABCD or 0123456789ABCDEF"
)]
pub struct SymbolsError;

impl Symbols {
    const fn new(digits: &[u8]) -> Symbols {
        let (mut values, mut characters, mut index) = ([0; 256], [b'.'; 32], 0);
        while index < BLANKS.len() {
            values[BLANKS[index] as usize] = BLANKS[index];
            index += 1;
        }
        let size = digits.len();
        let base = match digits[0] {
            b'0' if digits.eq_ignore_ascii_case(FROM_ZERO.split_at(size).0) => Some(0),
            b'1' if digits.eq_ignore_ascii_case(FROM_ZERO.split_at(size + 1).0.split_at(1).1) => {
                Some(1)
            }
            _ => None,
        };
        // On a 4x4 board, a 7 is an invalid cell. It must not be skipped as a label.
        index = 1;
        while base.is_some() && size < 9 && index <= 9 {
            values[FROM_ZERO[index] as usize] = OUT_OF_RANGE;
            index += 1;
        }
        index = 0;
        while index < size {
            values[digits[index].to_ascii_lowercase() as usize] = index as u8 + 1;
            values[digits[index].to_ascii_uppercase() as usize] = index as u8 + 1;
            characters[index + 1] = digits[index];
            index += 1;
        }
        Symbols { characters, size: size as u8, values, base }
    }

    /// `1-9` and then `A-P`.
    pub(crate) const fn one_based(size: usize) -> Symbols {
        Symbols::new(FROM_ZERO.split_at(size + 1).0.split_at(1).1)
    }

    /// `0-9` and then `A-O`.
    pub(crate) fn zero_based(size: usize) -> Symbols {
        Symbols::new(&FROM_ZERO[..size])
    }

    /// `A-Y`.
    pub(crate) fn letters(size: usize) -> Symbols {
        Symbols::new(&LETTERS[..size])
    }

    pub(crate) fn to_lowercase(&self) -> Symbols {
        Symbols::new(&self.digits().to_ascii_lowercase())
    }

    fn digits(&self) -> &[u8] {
        &self.characters[1..=self.size()]
    }

    /// The number of cells along a side of the board.
    #[inline]
    pub fn size(&self) -> usize {
        self.size.into()
    }

    /// Whether they are `1-9` and then `A-P`, so that 0 is a blank.
    #[inline]
    pub fn are_one_based(&self) -> bool {
        self.base == Some(1)
    }

    /// Whether [`detect_notation`](crate::detect_notation) can choose these symbols by itself.
    pub fn are_detectable(&self) -> bool {
        self.are_one_based()
            || self.base == Some(0) && self.size() > 9
            || self.digits().eq_ignore_ascii_case(&LETTERS[..self.size()])
    }

    /// The cell value of `character`. A digit may be too high for the board.
    #[inline]
    pub(crate) fn parse_symbol(&self, character: u8) -> Option<u8> {
        Some(self.values[usize::from(character)]).filter(|&value| value != 0)
    }

    /// The cell value of a `number` below 100, unless the symbols are not numeric.
    #[inline]
    pub(crate) fn parse_number(&self, number: u8) -> Option<u8> {
        Some(match number + 1 - self.base? {
            0 => b'0',
            digit => digit.min(OUT_OF_RANGE),
        })
    }

    /// Whether `character` is one of the symbols, in the same case.
    pub(crate) fn contains(&self, character: u8) -> bool {
        self.digits().contains(&character)
    }

    /// The character for `number`, with `.` for 0.
    #[inline]
    pub fn character(&self, number: u8) -> u8 {
        self.characters[usize::from(number % 32)]
    }

    /// The number that represents `digit`, unless the symbols are not numeric.
    pub(crate) fn to_number(&self, digit: u8) -> Option<u8> {
        (digit + self.base?).checked_sub(1)
    }
}

impl FromStr for Symbols {
    type Err = SymbolsError;

    fn from_str(text: &str) -> Result<Symbols, SymbolsError> {
        Geometry::with_side(text.len()).map_err(|_| SymbolsError)?;
        let symbols = Symbols::new(text.as_bytes());
        let is_valid = |(digit, character): (u8, u8)| {
            character.is_ascii_alphanumeric() && symbols.parse_symbol(character) == Some(digit)
        };
        if (1..).zip(text.bytes()).all(is_valid) { Ok(symbols) } else { Err(SymbolsError) }
    }
}

impl fmt::Display for Symbols {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&String::from_utf8_lossy(self.digits()))
    }
}
