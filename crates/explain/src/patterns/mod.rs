//! The techniques that look for a fixed pattern, with a file for each family.
//!
//! Each may count on the easier ones having found nothing.

mod cover;
mod deadly;
pub(crate) mod exclusion;
pub(crate) mod fish;
pub(crate) mod grave;
pub(crate) mod intersections;
pub(crate) mod singles;
pub(crate) mod subsets;
pub(crate) mod unique_loops;
pub(crate) mod wings;
