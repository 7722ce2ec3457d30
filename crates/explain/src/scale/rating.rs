//! Ratings and ranges of them.

use std::{fmt, str::FromStr};

/// How hard a step or a puzzle is, in tenths.
///
/// ```
/// use ninefold_explain::Rating;
///
/// let rating: Rating = "4.2".parse()?;
/// assert_eq!((rating.tenths(), rating.to_string()), (42, "4.2".to_owned()));
/// assert!(rating < "5".parse()?);
/// # Ok::<(), ninefold_explain::RatingError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(u8);

/// Why some text is not a rating, or not a range of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RatingError {
    /// It is not a number up to 25.5 with at most one decimal.
    #[error("expected a rating with at most one decimal, such as 4.2")]
    Malformed,
    /// The higher rating comes first.
    #[error("in a range of ratings, the lower one comes first")]
    Reversed,
}

impl Rating {
    /// Above the rating of any step.
    pub const MAX: Rating = Rating(u8::MAX);

    /// 4.2 from 42.
    pub const fn from_tenths(tenths: u8) -> Rating {
        Rating(tenths)
    }

    /// 42 from 4.2.
    pub const fn tenths(self) -> u8 {
        self.0
    }

    pub(crate) const fn plus_tenths(self, tenths: usize) -> Rating {
        Rating(self.0 + tenths as u8)
    }

    /// Adds a tenth for each of 4, 6, 8, 12, 16, 24 and so on that a chain's nodes, less two,
    /// exceed.
    pub(crate) fn plus_length(self, nodes: usize) -> Rating {
        const THRESHOLDS: [usize; 20] = [
            4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536, 2048,
            3072,
        ];
        self.plus_tenths(THRESHOLDS.iter().take_while(|&threshold| nodes > threshold + 2).count())
    }
}

impl From<Rating> for f64 {
    fn from(rating: Rating) -> f64 {
        f64::from(rating.0) / 10.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

impl FromStr for Rating {
    type Err = RatingError;

    fn from_str(text: &str) -> Result<Rating, RatingError> {
        let (whole, tenth) = text.split_once('.').unwrap_or((text, "0"));
        let digits = format!("{whole}{tenth}");
        if whole.is_empty() || tenth.len() != 1 || !digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            return Err(RatingError::Malformed);
        }
        digits.parse().map(Rating).map_err(|_| RatingError::Malformed)
    }
}

/// The ratings from one to another, both included.
///
/// ```
/// use ninefold_explain::{Rating, RatingRange};
///
/// let range: RatingRange = "2.6-4.4".parse()?;
/// assert!(range.contains(Rating::from_tenths(44)));
/// assert_eq!("4.2".parse(), "4.2..=4.2".parse::<RatingRange>());
/// # Ok::<(), ninefold_explain::RatingError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RatingRange {
    lowest: Rating,
    highest: Rating,
}

impl RatingRange {
    /// Refuses ends that are the wrong way round.
    pub fn new(lowest: Rating, highest: Rating) -> Result<RatingRange, RatingError> {
        if lowest <= highest {
            Ok(RatingRange { lowest, highest })
        } else {
            Err(RatingError::Reversed)
        }
    }

    pub(super) const fn from_tenths(lowest: u8, highest: u8) -> RatingRange {
        RatingRange { lowest: Rating(lowest), highest: Rating(highest) }
    }

    /// Its lower end.
    pub const fn lowest(self) -> Rating {
        self.lowest
    }

    /// Its upper end.
    pub const fn highest(self) -> Rating {
        self.highest
    }

    /// Whether a rating is in it.
    pub fn contains(self, rating: Rating) -> bool {
        (self.lowest..=self.highest).contains(&rating)
    }

    pub(crate) fn overlaps(self, other: RatingRange) -> bool {
        self.lowest <= other.highest && other.lowest <= self.highest
    }
}

impl fmt::Display for RatingRange {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.lowest == self.highest {
            true => self.lowest.fmt(f),
            false => f.pad(&format!("{}-{}", self.lowest, self.highest)),
        }
    }
}

impl FromStr for RatingRange {
    type Err = RatingError;

    /// Reads one rating, or two with `-`, `..` or `..=` between them.
    fn from_str(text: &str) -> Result<RatingRange, RatingError> {
        let ends = ["..=", "..", "-"].into_iter().find_map(|between| text.split_once(between));
        let (lowest, highest) = ends.unwrap_or((text, text));
        RatingRange::new(lowest.parse()?, highest.parse()?)
    }
}
