//! The techniques, with their names and their ratings.

use std::str::FromStr;

use ninefold_core::Named;

use super::rating::{Rating, RatingRange};

/// A way to make progress. It is [`Named`], and its values are in the order of their ratings.
///
/// ```
/// use ninefold_core::Named;
/// use ninefold_explain::Technique;
///
/// let technique: Technique = "x-wing".parse()?;
/// assert_eq!((technique.name(), technique.title()), ("x-wing", "X-wing"));
/// assert_eq!(technique.base_rating().to_string(), "3.2");
/// # Ok::<(), ninefold_explain::UnknownTechnique>(())
/// ```
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Technique {
    /// The last blank cell of a unit.
    LastCell,
    /// A digit has one place left in a box.
    HiddenSingleInBox,
    /// A digit has one place left in a row or a column.
    HiddenSingleInLine,
    /// Pointing that leads straight to a hidden single.
    DirectPointing,
    /// Claiming that leads straight to a hidden single. No path has it, since an easier step always
    /// places the same digit.
    DirectClaiming,
    /// A hidden pair that leads straight to a hidden single.
    DirectHiddenPair,
    /// A cell has one candidate left.
    NakedSingle,
    /// A hidden triple that leads straight to a hidden single.
    DirectHiddenTriple,
    /// In a box, a digit's places are all in one line.
    Pointing,
    /// In a line, a digit's places are all in one box.
    Claiming,
    /// Two cells of a unit have only two digits between them.
    NakedPair,
    /// In two lines, a digit's places are all in two crossing lines.
    XWing,
    /// Two digits have only two places in a unit.
    HiddenPair,
    /// Three cells of a unit have only three digits between them.
    NakedTriple,
    /// An X-wing of three lines.
    Swordfish,
    /// Three digits have only three places in a unit.
    HiddenTriple,
    /// A cell with `xy` sees one with `xz` and one with `yz`.
    XyWing,
    /// A cell with `xyz` sees one with `xz` and one with `yz`.
    XyzWing,
    /// Four cells must not be left with two digits that could be swapped.
    UniqueRectangle,
    /// The same with six cells or more.
    UniqueLoop,
    /// Four cells of a unit have only four digits between them.
    NakedQuad,
    /// An X-wing of four lines.
    Jellyfish,
    /// Four digits have only four places in a unit.
    HiddenQuad,
    /// The grid must not be left with two digits in each cell and two places for each digit.
    BivalueUniversalGrave,
    /// A candidate fits with no digit of a second cell.
    AlignedPairExclusion,
    /// A closed chain of one digit.
    XCycle,
    /// A closed chain of cells with two candidates.
    YCycle,
    /// A chain of one digit, of which one end or the other is true.
    XChain,
    /// A closed chain with both kinds of link.
    MixedCycle,
    /// A chain with any links, of which one end or the other is true.
    ForcingChain,
    /// A candidate fits with no digits of two other cells.
    AlignedTripleExclusion,
    /// A candidate leads to a contradiction among the places of its own digit.
    Nishio,
    /// Every digit of a cell leads by a chain to the same result.
    CellForcingChain,
    /// Every place of a digit in a unit leads by a chain to the same result.
    UnitForcingChain,
    /// Chains that build on their own earlier results reach a contradiction, or agree.
    DynamicForcingChain,
    /// No technique on the scale applies, so a digit is taken from the solution. Its rating is a
    /// lower bound.
    Trial,
}

impl Technique {
    /// What a sentence calls it.
    pub const fn title(self) -> &'static str {
        self.entry().0
    }

    /// Its rating before anything is added for the size of a pattern or the length of a chain.
    pub const fn base_rating(self) -> Rating {
        self.ratings().lowest()
    }

    /// Whether it holds only for a puzzle with one solution.
    pub const fn assumes_one_solution(self) -> bool {
        matches!(self, Self::UniqueRectangle | Self::UniqueLoop | Self::BivalueUniversalGrave)
    }

    /// Whether it places the single that a pattern leads to, and removes nothing for the pattern.
    pub(crate) const fn is_direct(self) -> bool {
        matches!(
            self,
            Self::DirectPointing
                | Self::DirectClaiming
                | Self::DirectHiddenPair
                | Self::DirectHiddenTriple
        )
    }

    /// Bounds on the ratings of its steps.
    pub(crate) const fn ratings(self) -> RatingRange {
        let (_, base, most_added) = self.entry();
        RatingRange::from_tenths(base, base + most_added)
    }

    /// Its title, and in tenths its base rating and the most that can be added.
    const fn entry(self) -> (&'static str, u8, u8) {
        /// The most that the length of a chain adds.
        const LENGTH: u8 = 20;
        match self {
            Self::LastCell => ("Last cell", 10, 0),
            Self::HiddenSingleInBox => ("Hidden single", 12, 0),
            Self::HiddenSingleInLine => ("Hidden single", 15, 0),
            Self::DirectPointing => ("Direct pointing", 17, 0),
            Self::DirectClaiming => ("Direct claiming", 19, 0),
            Self::DirectHiddenPair => ("Direct hidden pair", 20, 0),
            Self::NakedSingle => ("Naked single", 23, 0),
            Self::DirectHiddenTriple => ("Direct hidden triple", 25, 0),
            Self::Pointing => ("Pointing", 26, 0),
            Self::Claiming => ("Claiming", 28, 0),
            Self::NakedPair => ("Naked pair", 30, 0),
            Self::XWing => ("X-wing", 32, 0),
            Self::HiddenPair => ("Hidden pair", 34, 0),
            Self::NakedTriple => ("Naked triple", 36, 0),
            Self::Swordfish => ("Swordfish", 38, 0),
            Self::HiddenTriple => ("Hidden triple", 40, 0),
            Self::XyWing => ("XY-wing", 42, 0),
            Self::XyzWing => ("XYZ-wing", 44, 0),
            Self::UniqueRectangle => ("Unique rectangle", 45, 3),
            Self::UniqueLoop => ("Unique loop", 46, 7),
            Self::NakedQuad => ("Naked quad", 50, 0),
            Self::Jellyfish => ("Jellyfish", 52, 0),
            Self::HiddenQuad => ("Hidden quad", 54, 0),
            Self::BivalueUniversalGrave => ("Bivalue universal grave", 56, 5),
            Self::AlignedPairExclusion => ("Aligned pair exclusion", 62, 0),
            Self::XCycle => ("X-cycle", 65, LENGTH),
            Self::YCycle => ("Y-cycle", 65, LENGTH),
            Self::XChain => ("X-chain", 66, LENGTH),
            Self::MixedCycle => ("Mixed cycle", 70, LENGTH),
            Self::ForcingChain => ("Forcing chain", 70, LENGTH),
            Self::AlignedTripleExclusion => ("Aligned triple exclusion", 75, 0),
            Self::Nishio => ("Nishio", 75, LENGTH),
            Self::CellForcingChain => ("Cell forcing chain", 80, LENGTH),
            Self::UnitForcingChain => ("Unit forcing chain", 80, LENGTH),
            Self::DynamicForcingChain => ("Dynamic forcing chain", 85, LENGTH),
            Self::Trial => ("Trial", 90, 0),
        }
    }
}

/// Some text is not the name of a technique. The message lists the names.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not one of {names}", names = all_names())]
pub struct UnknownTechnique(String);

fn all_names() -> String {
    Technique::ALL.iter().map(|technique| technique.name()).collect::<Vec<_>>().join(", ")
}

impl FromStr for Technique {
    type Err = UnknownTechnique;

    fn from_str(name: &str) -> Result<Technique, UnknownTechnique> {
        let named = Technique::ALL.iter().find(|technique| technique.name() == name);
        named.copied().ok_or_else(|| UnknownTechnique(name.to_owned()))
    }
}
