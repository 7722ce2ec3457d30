//! Arrays that the inner loops can index without a check.

use std::ops::{Index, IndexMut};

/// `N` is a power of two that no index reaches, so a remainder stands in for a bounds check.
pub(super) struct Table<T, const N: usize>(pub(super) Box<[T; N]>);

impl<T: Clone + Default, const N: usize> Default for Table<T, N> {
    fn default() -> Self {
        let Ok(entries) = vec![T::default(); N].try_into() else { unreachable!("there are N") };
        Table(entries)
    }
}

impl<T, const N: usize> Index<u16> for Table<T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: u16) -> &T {
        &self.0[usize::from(index) % N]
    }
}

impl<T, const N: usize> IndexMut<u16> for Table<T, N> {
    #[inline(always)]
    fn index_mut(&mut self, index: u16) -> &mut T {
        &mut self.0[usize::from(index) % N]
    }
}

/// An entry for each variable, of which there are at most 25 x 25 x 25.
pub(super) type PerVariable<T> = Table<T, 16384>;
/// An entry for each group, of which there are at most 4 x 25 x 25.
pub(super) type PerGroup<T> = Table<T, 4096>;
