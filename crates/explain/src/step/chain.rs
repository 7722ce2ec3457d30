//! Chains of inference.

use std::{fmt, ops::Not};

use crate::board::{Candidate, Group};

/// That a candidate is true, or that it is false. It prints as `r1c2 is 5` or `r1c2 is not 5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fact {
    /// What it is about.
    pub candidate: Candidate,
    /// Whether the cell holds the digit.
    pub is_true: bool,
}

impl Fact {
    pub(crate) const COUNT: usize = 2 * Candidate::COUNT;

    /// That a cell holds a digit. `!` makes the opposite.
    pub const fn holds(candidate: Candidate) -> Fact {
        Fact { candidate, is_true: true }
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        2 * self.candidate.index() + usize::from(self.is_true)
    }
}

impl Not for Fact {
    type Output = Fact;

    fn not(self) -> Fact {
        Fact { is_true: !self.is_true, ..self }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verb = if self.is_true { "is" } else { "is not" };
        write!(f, "{} {verb} {}", self.candidate.cell, self.candidate.digit)
    }
}

/// One inference within a group, which has exactly one true candidate.
///
/// A true candidate makes any other false. A candidate is true once all the others are false, and
/// then has a link from each of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    /// The cause.
    pub from: Fact,
    /// The effect.
    pub to: Fact,
    /// The group that both are in.
    pub within: Group,
}

/// An assumption, and what follows from it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chain {
    /// What is supposed.
    pub assumption: Fact,
    /// Each starts from the assumption or from an earlier link's effect. Links to the same effect
    /// are next to one another.
    pub links: Vec<Link>,
}

impl Chain {
    /// The last thing that follows.
    pub fn conclusion(&self) -> Fact {
        self.links.last().map_or(self.assumption, |link| link.to)
    }

    /// The assumption, and then each effect.
    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        let effects = self.links.chunk_by(|a, b| a.to == b.to).map(|links| links[0].to);
        [self.assumption].into_iter().chain(effects)
    }

    /// A chain without branches, read backwards: if its conclusion fails, so does its assumption.
    pub(crate) fn reversed(&self) -> Chain {
        let reverse = |link: &Link| Link { from: !link.to, to: !link.from, within: link.within };
        Chain {
            assumption: !self.conclusion(),
            links: self.links.iter().rev().map(reverse).collect(),
        }
    }
}
