//! A stack whose slots are written in place.
//!
//! A `Vec` would have each state assembled elsewhere in narrow pieces and then copied in wide ones,
//! and the processor stalls on that: it cost a quarter of all the time.

#[derive(Default)]
pub(super) struct SlotStack<T> {
    /// Those from `len` on are stale.
    slots: Vec<T>,
    len: usize,
}

impl<T: Copy + Default> SlotStack<T> {
    /// The new top, to be written over.
    #[inline(always)]
    pub(super) fn push(&mut self) -> &mut T {
        if self.len == self.slots.len() {
            self.grow();
        }
        self.len += 1;
        &mut self.slots[self.len - 1]
    }

    #[cold]
    fn grow(&mut self) {
        self.slots.resize((2 * self.len).max(8), T::default());
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<&T> {
        self.len = self.len.checked_sub(1)?;
        self.slots.get(self.len)
    }

    #[inline(always)]
    pub(super) fn take_oldest(&mut self) -> T {
        let oldest = self.slots[0];
        self.slots.copy_within(1..self.len, 0);
        self.len -= 1;
        oldest
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.len == 0
    }

    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.len = 0;
    }
}
