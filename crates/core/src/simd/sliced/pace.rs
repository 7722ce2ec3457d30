//! How the lanes go down: with care, or in haste.

/// What a pass does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Gait {
    /// Every lane guesses, and both children get inference. Where the whole tree must be searched,
    /// that takes two nodes for the price of one guess and one trip through the stacks.
    Twin,
    /// Every lane guesses at its first pair, and only the first child gets inference, without rule 4.
    /// That pays on grids with many solutions, where nearly any guess is right and the way down is
    /// all the work. It is ruinous on hard puzzles.
    Dive,
    /// A dive that takes the cells in reading order, and so meets the smallest solution first.
    Reading,
    /// A lane guesses only once inference has stalled, and enters no node before its turn. It is
    /// slower, but no node is wasted, so it serves for counters and small budgets.
    Patient,
}

/// A verdict rests on this many guesses, which is a few passes.
const GUESSES_FOR_A_VERDICT: usize = 1024;

/// Chooses between twins and a dive, by how the last few passes went.
#[derive(Default)]
pub(super) struct Pace {
    is_diving: bool,
    guesses: usize,
    dead_ends: usize,
    solutions: usize,
}

impl Pace {
    #[inline(always)]
    pub(super) fn gait(&self) -> Gait {
        if self.is_diving { Gait::Dive } else { Gait::Twin }
    }

    /// Takes in what a pass has met.
    pub(super) fn note(&mut self, guesses: usize, dead_ends: usize, solutions: usize) {
        self.guesses += guesses;
        self.dead_ends += dead_ends;
        self.solutions += solutions;
        if self.guesses < GUESSES_FOR_A_VERDICT {
            return;
        }
        let ends = self.dead_ends + self.solutions;
        let is_diving = if self.is_diving {
            3 * ends < 2 * self.guesses
        } else {
            // A whole tree has an end for each guess. The top of any tree has none, and no solution.
            5 * ends < 3 * self.guesses && self.dead_ends < 2 * self.solutions
        };
        *self = Pace { is_diving, ..Pace::default() };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_long_ways_down_to_solutions_start_a_dive_and_dead_ends_end_it() {
        let mut pace = Pace::default();
        let verdicts = [
            ("hard puzzles", [2000, 2000, 30], false),
            ("the first guesses of a batch", [2000, 0, 0], false),
            ("a large count", [2000, 50, 1950], false),
            ("sparse grids", [2000, 50, 300], true),
            ("sparse grids, guessed in haste", [2000, 500, 200], true),
            ("hard puzzles again", [2000, 1900, 10], false),
        ];
        for (what, [guesses, dead_ends, solutions], is_diving) in verdicts {
            pace.note(guesses, dead_ends, solutions);
            assert_eq!(pace.gait() == Gait::Dive, is_diving, "{what}");
        }
    }
}
