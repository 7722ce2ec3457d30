//! Counting and inference with and, or and xor, on every bit of a vector at once.
//!
//! Each bit is a problem of its own: in `sliced` it is a lane, and in `solo` a digit.

use std::ops::{BitAnd, BitOr, BitXor, Not};

/// An integer or a vector of them.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
}

impl<T> Bits for T where
    T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>
{
}

#[inline(always)]
pub(crate) fn select<T: Bits>(mask: T, if_set: T, if_clear: T) -> T {
    if_clear ^ (mask & (if_set ^ if_clear))
}

/// Where at least two of the three are set.
#[inline(always)]
pub(crate) fn majority<T: Bits>(a: T, b: T, c: T) -> T {
    (a & b) | (c & (a | b))
}

/// The union of each row of a box, whose cells are in reading order.
#[inline(always)]
pub(crate) fn triads_across<T: Bits>(cells: &[T; 9]) -> [T; 3] {
    three!(|row| cells[3 * row] | cells[3 * row + 1] | cells[3 * row + 2])
}

/// The union of each column of a box.
#[inline(always)]
pub(crate) fn triads_down<T: Bits>(cells: &[T; 9]) -> [T; 3] {
    three!(|column| cells[column] | cells[column + 3] | cells[column + 6])
}

/// For each triad, the union of the other two.
#[inline(always)]
pub(crate) fn others<T: Bits>(triads: &[T; 3]) -> [T; 3] {
    three!(|line| triads[(line + 1) % 3] | triads[(line + 2) % 3])
}

/// Rule 1: a digit may stay in a line of a box only if the two boxes beside it, with triads `a`
/// and `b`, can hold it in the other two lines.
///
/// ```text
///           a  b  result
/// line 0    1  1    0     a and b would have to share line 1
/// line 1    1  1    0     they would have to share line 0
/// line 2    0  0    1     one takes line 0 and the other line 1
/// ```
#[inline(always)]
pub(crate) fn support<T: Bits>(a: &[T; 3], b: &[T; 3]) -> [T; 3] {
    three!(|line| {
        let (next, last) = ((line + 1) % 3, (line + 2) % 3);
        (a[next] & b[last]) | (a[last] & b[next])
    })
}

/// Where at least one of the nine is set.
#[inline(always)]
pub(crate) fn any<T: Bits>(nine: &[T; 9]) -> T {
    let [a, b, c] = triads_across(nine);
    a | b | c
}

/// Where at least two of the nine are set.
#[inline(always)]
pub(crate) fn several<T: Bits>(nine: &[T; 9]) -> T {
    let [a, b, c] = triads_across(nine);
    let within = three!(|i| majority(nine[3 * i], nine[3 * i + 1], nine[3 * i + 2]));
    within[0] | within[1] | within[2] | majority(a, b, c)
}

/// The sum and carry of three bits.
#[inline(always)]
fn add<T: Bits>(a: T, b: T, c: T) -> (T, T) {
    (a ^ b ^ c, (a & b) | (c & (a ^ b)))
}

/// How many of nine are set: `odd`, plus two for each of `twos`.
///
/// Each three are added to a sum and a carry, and then the three sums are. So `110 100 111` gives
/// the sums 0, 1, 1 and the carries 1, 0, 1; the sums give `odd` 0 and a carry of 1; in all, six.
pub(crate) struct BitCount<T> {
    odd: T,
    twos: [T; 4],
}

impl<T: Bits> BitCount<T> {
    #[inline(always)]
    pub(crate) fn of(nine: &[T; 9]) -> BitCount<T> {
        let [a, b, c] = three!(|i| add(nine[3 * i], nine[3 * i + 1], nine[3 * i + 2]));
        let (odd, carry) = add(a.0, b.0, c.0);
        BitCount { odd, twos: [a.1, b.1, c.1, carry] }
    }

    #[inline(always)]
    pub(crate) fn at_least_2(&self) -> T {
        let [a, b, c, d] = self.twos;
        a | b | c | d
    }

    #[inline(always)]
    pub(crate) fn at_least_3(&self) -> T {
        self.at_least_4() | (self.at_least_2() & self.odd)
    }

    #[inline(always)]
    pub(crate) fn at_least_4(&self) -> T {
        let [a, b, c, d] = self.twos;
        majority(a, b, c) | ((a | b | c) & d)
    }
}
