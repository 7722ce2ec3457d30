//! Sets of cells, as a bit for each.

use std::ops::{BitAnd, BitOr, BitXor, Sub};

use super::grid::Grid;
use super::puzzle::AnyGrid;

/// A set of the cells of a `G`, which iterates over their indices in reading order.
#[derive(Clone, Copy)]
pub(crate) struct CellSet<G: AnyGrid = Grid>(G::Words);

impl<G: AnyGrid> CellSet<G> {
    #[inline]
    pub(crate) fn unit(grid: &G, unit: usize) -> Self {
        CellSet(grid.unit_words(unit))
    }

    /// The cells that share a unit with `cell`, itself included.
    #[inline]
    pub(crate) fn peers(grid: &G, cell: usize) -> Self {
        CellSet(grid.peer_words(cell))
    }

    /// The indices of the `values` that pass a test.
    #[inline(always)]
    pub(crate) fn from_fn<T: Copy>(values: &[T], test: impl Fn(T) -> bool) -> Self {
        let mut set = Self::default();
        for (word, values) in set.0.as_mut().iter_mut().zip(values.chunks(128)) {
            let mut passed = [0; 128];
            passed
                .iter_mut()
                .zip(values)
                .for_each(|(passed, &value)| *passed = u8::from(test(value)));
            // The product gathers the lowest bit of each byte in its top byte.
            let eights = passed.as_chunks().0[..values.len().div_ceil(8)].iter();
            let bytes = eights
                .map(|&eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56);
            *word = bytes.rev().fold(0, |cells, byte| cells << 8 | u128::from(byte));
        }
        set
    }

    pub(crate) fn blanks(grid: &G) -> Self {
        CellSet::from_fn(grid.numbers(), |number| number == 0)
    }

    pub(crate) fn givens(grid: &G) -> Self {
        CellSet::from_fn(grid.numbers(), |number| number != 0)
    }

    pub(crate) fn contains(&self, cell: usize) -> bool {
        self.0.as_ref()[cell / 128] >> (cell % 128) & 1 == 1
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.as_ref().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.0.as_ref().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub(crate) fn first(mut self) -> Option<usize> {
        self.next()
    }

    #[inline]
    pub(crate) fn insert(&mut self, cell: usize) {
        *self.word(cell) |= 1 << (cell % 128);
    }

    #[inline]
    pub(crate) fn remove(&mut self, cell: usize) {
        *self.word(cell) &= !(1 << (cell % 128));
    }

    #[inline]
    pub(crate) fn toggle(&mut self, cell: usize) {
        *self.word(cell) ^= 1 << (cell % 128);
    }

    #[inline(always)]
    fn word(&mut self, cell: usize) -> &mut u128 {
        let words = self.0.as_mut();
        // With one word, the remainder shows the compiler that there is nothing to look up.
        &mut words[cell / 128 % words.len()]
    }

    #[inline(always)]
    fn combine(mut self, other: Self, combine: impl Fn(u128, u128) -> u128) -> Self {
        for (word, &other) in self.0.as_mut().iter_mut().zip(other.0.as_ref()) {
            *word = combine(*word, other);
        }
        self
    }
}

/// The cells that each digit has in a full grid.
pub(crate) struct DigitCells<G: AnyGrid>(G::WordsByDigit);

impl<G: AnyGrid> DigitCells<G> {
    pub(crate) fn of(full: &G) -> Self {
        let mut by_digit = full.words_by_digit();
        for (word, numbers) in full.numbers().chunks(128).enumerate() {
            let mut bit = 1;
            for &number in numbers {
                by_digit.as_mut()[usize::from(number - 1)].as_mut()[word] |= bit;
                bit <<= 1;
            }
        }
        DigitCells(by_digit)
    }

    #[inline(always)]
    pub(crate) fn with(&self, number: u8) -> CellSet<G> {
        CellSet(self.0.as_ref()[usize::from(number - 1)])
    }
}

impl<G: AnyGrid> Default for CellSet<G> {
    fn default() -> Self {
        CellSet(G::Words::default())
    }
}

impl<G: AnyGrid> Iterator for CellSet<G> {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let (index, word) = self.0.as_mut().iter_mut().enumerate().find(|(_, word)| **word != 0)?;
        let first = index * 128 + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(first)
    }
}

impl<G: AnyGrid> BitAnd for CellSet<G> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |a, b| a & b)
    }
}

impl<G: AnyGrid> BitOr for CellSet<G> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |a, b| a | b)
    }
}

impl<G: AnyGrid> BitXor for CellSet<G> {
    type Output = Self;

    #[inline]
    fn bitxor(self, other: Self) -> Self {
        self.combine(other, |a, b| a ^ b)
    }
}

impl<G: AnyGrid> Sub for CellSet<G> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |a, b| a & !b)
    }
}
