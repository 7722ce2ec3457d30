//! Small sets, as a bit for each member.

use ninefold_core::{Cell, Digit};

/// Declares a set, given the bit of a member and the member at a bit. The latter must be `None`
/// past the last member, which is also what an empty set's count of trailing zeros comes to.
macro_rules! bit_set {
    (
        $(#[$attribute:meta])* $visibility:vis struct $name:ident($bits:ty) of $member:ty;
        bit_of: $bit_of:expr, member_at: $member_at:expr
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
        $visibility struct $name(pub(crate) $bits);

        #[allow(dead_code, reason = "a private set need not use every method")]
        impl $name {
            /// The set with no members.
            pub const EMPTY: Self = Self(0);

            /// The set of one member.
            #[inline]
            pub fn of(member: $member) -> Self {
                Self(1 << $bit_of(member))
            }

            /// Whether it has this member.
            #[inline]
            pub fn contains(self, member: $member) -> bool {
                self.0 >> $bit_of(member) & 1 != 0
            }

            /// Whether it has no members.
            #[inline]
            pub fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// How many members it has.
            #[inline]
            pub fn len(self) -> usize {
                self.0.count_ones() as usize
            }

            /// Whether it has two members or more.
            #[inline]
            pub fn has_several(self) -> bool {
                self.0 & self.0.wrapping_sub(1) != 0
            }

            /// Its lowest member.
            #[inline]
            pub fn first(self) -> Option<$member> {
                $member_at(self.0.trailing_zeros() as usize)
            }

            /// Its member, if it has exactly one.
            #[inline]
            pub fn only(self) -> Option<$member> {
                if self.has_several() { None } else { self.first() }
            }

            /// Its members, ascending.
            #[inline]
            pub fn iter(mut self) -> impl Iterator<Item = $member> + Clone {
                std::iter::from_fn(move || {
                    let first = self.first()?;
                    self.0 &= self.0 - 1;
                    Some(first)
                })
            }
        }

        bit_set!(@operator $name, BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
        bit_set!(@operator $name, BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
        bit_set!(@operator $name, BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
        bit_set!(@operator $name, Sub sub, SubAssign sub_assign, |a, b| a & !b);

        impl FromIterator<$member> for $name {
            #[inline]
            fn from_iter<I: IntoIterator<Item = $member>>(members: I) -> Self {
                members.into_iter().fold(Self::EMPTY, |set, member| set | Self::of(member))
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.debug_set().entries(self.iter()).finish()
            }
        }
    };
    (
        @operator $name:ident, $trait:ident $method:ident, $assign_trait:ident $assign:ident,
        |$a:ident, $b:ident| $result:expr
    ) => {
        impl std::ops::$trait for $name {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($result)
            }
        }

        impl std::ops::$assign_trait for $name {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = std::ops::$trait::$method(*self, other);
            }
        }
    };
}
pub(super) use bit_set;

bit_set! {
    /// A set of cells.
    pub struct Cells(u128) of Cell;
    bit_of: Cell::index, member_at: Cell::new
}

bit_set! {
    /// A set of digits.
    pub struct Digits(u16) of Digit;
    bit_of: digit_index, member_at: |bit| Digit::new(bit as u8 + 1)
}

bit_set! {
    /// A set of places, from 0 to 8, in a list of nine things such as the cells of a unit.
    pub(crate) struct Places(u16) of usize;
    bit_of: |place: usize| place, member_at: |bit| (bit < 9).then_some(bit)
}

impl Cells {
    /// All 81.
    pub const ALL: Cells = Cells((1 << 81) - 1);
}

impl Digits {
    /// All nine.
    pub const ALL: Digits = Digits(0x1ff);

    /// Their places in the list of all nine.
    pub(crate) fn places(self) -> Places {
        Places(self.0)
    }
}

impl Places {
    pub(crate) const ALL: Places = Places(0x1ff);

    /// The digits at these places in the list of all nine.
    pub(crate) fn digits(self) -> Digits {
        Digits(self.0)
    }

    /// [`len`](Self::len) by a table, since a portable build has no instruction for it.
    #[inline]
    pub(crate) fn count(self) -> usize {
        static COUNTS: [u8; 512] = lookup!([0; 512], |bits| (bits as u16).count_ones() as u8);
        COUNTS[usize::from(self.0) % 512].into()
    }
}

/// From 0 for the digit 1, to 8.
#[inline]
pub(crate) const fn digit_index(digit: Digit) -> usize {
    digit.get() as usize - 1
}
