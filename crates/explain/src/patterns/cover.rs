//! The search that subsets and fish share: a few sets with few members between them.

use crate::board::Places;

/// Looks among nine sets for `count` whose union has at most `width` members.
///
/// ```text
/// sets    {1,7}  {1,4,7}  {2,4,9}  {4,7}  ...     count = width = 3
/// chosen    *       *                *            union = {1,4,7}
/// ```
///
/// With a unit's cells as the sets, that is a naked triple. With its digits' places it is a hidden
/// triple, and with one digit's places in each row it is a swordfish.
pub(super) struct Cover<'a> {
    pub(super) sets: &'a [Places; 9],
    /// Which of the sets may be chosen.
    pub(super) among: Places,
    pub(super) count: usize,
    pub(super) width: usize,
    /// What the union has before any set is chosen.
    pub(super) start: Places,
}

impl Cover<'_> {
    /// As many sets as they have members.
    pub(super) fn exact(sets: &[Places; 9], size: usize) -> Cover<'_> {
        Cover { sets, among: Places::ALL, count: size, width: size, start: Places::EMPTY }
    }

    /// The first choice of sets, with its union, that `accept` takes.
    #[inline]
    pub(super) fn find(&self, accept: &dyn Fn(Places, Places) -> bool) -> Option<(Places, Places)> {
        let mut narrow = Places::EMPTY;
        for (place, set) in self.sets.iter().enumerate() {
            narrow.0 |= u16::from((1..=self.width).contains(&set.count())) << place;
        }
        let eligible = narrow & self.among;
        if eligible.count() < self.count {
            return None;
        }
        self.extend(Places::EMPTY, self.start, eligible, accept)
    }

    fn extend(
        &self,
        chosen: Places,
        union: Places,
        mut left: Places,
        accept: &dyn Fn(Places, Places) -> bool,
    ) -> Option<(Places, Places)> {
        let missing = self.count - chosen.count();
        if missing == 0 {
            return accept(chosen, union).then_some((chosen, union));
        }
        while left.count() >= missing {
            let next = left.first()?;
            left -= Places::of(next);
            let wider = union | self.sets[next];
            if wider.count() <= self.width
                && let Some(found) = self.extend(chosen | Places::of(next), wider, left, accept)
            {
                return Some(found);
            }
        }
        None
    }
}

/// The union of the sets at these places.
#[inline]
pub(super) fn union_of(sets: &[Places; 9], places: Places) -> Places {
    places.iter().fold(Places::EMPTY, |union, place| union | sets[place])
}

/// Whether a set that is not chosen has a member of the union, and so has something to lose.
#[inline]
pub(super) fn has_victim(sets: &[Places; 9], chosen: Places, union: Places) -> bool {
    !(union_of(sets, Places::ALL - chosen) & union).is_empty()
}
