//! Digits, and masks of them: bit 0 of a mask stands for the digit 1.

use std::fmt;

use super::error::RangeError;

/// A digit from 1 to 9.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "u8", into = "u8")
)]
pub struct Digit(u8);

impl Digit {
    /// The digit `value`, if that is from 1 to 9.
    pub const fn new(value: u8) -> Option<Digit> {
        if matches!(value, 1..=9) { Some(Digit(value)) } else { None }
    }

    /// Every digit, ascending.
    pub fn all() -> impl DoubleEndedIterator<Item = Digit> + Clone {
        (1..10).map(Digit)
    }

    /// The value, from 1 to 9.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The inverse of [`index`](Self::index).
    pub(crate) const fn at(index: usize) -> Digit {
        debug_assert!(index < 9);
        Digit(index as u8 + 1)
    }

    /// The value less one, from 0 to 8.
    pub(crate) const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// The digit's bit in a mask of digits.
    pub(crate) const fn bit(self) -> u16 {
        1 << self.index()
    }

    /// The digits in a mask, ascending.
    pub(crate) fn each_in(mask: u16) -> Digits {
        Digits(mask & ALL_DIGITS)
    }
}

impl TryFrom<u8> for Digit {
    type Error = RangeError;

    fn try_from(number: u8) -> Result<Digit, RangeError> {
        Digit::new(number)
            .ok_or(RangeError { number: number.into(), expected: "a digit from 1 to 9" })
    }
}

impl From<Digit> for u8 {
    fn from(digit: Digit) -> u8 {
        digit.get()
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The mask of all nine digits.
pub(crate) const ALL_DIGITS: u16 = 0x1ff;

/// The digits in a mask.
#[derive(Clone)]
pub(crate) struct Digits(u16);

impl Iterator for Digits {
    type Item = Digit;

    fn next(&mut self) -> Option<Digit> {
        let digit = Digit(self.0.lowest_one()? as u8 + 1);
        self.0 &= self.0 - 1;
        Some(digit)
    }
}

impl DoubleEndedIterator for Digits {
    fn next_back(&mut self) -> Option<Digit> {
        let digit = Digit(self.0.highest_one()? as u8 + 1);
        self.0 ^= digit.bit();
        Some(digit)
    }
}
