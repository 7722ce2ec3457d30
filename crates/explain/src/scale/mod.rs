//! The techniques, and the scale on which they are rated.

mod rating;
mod technique;

pub use rating::{Rating, RatingError, RatingRange};
pub use technique::{Technique, UnknownTechnique};
