//! Judging answers. Comparisons and races both run their programs through the referee, so what
//! fails one fails the other.

use std::collections::BTreeSet;
use std::time::Duration;

use ninefold_core::{Backend, Kind, Recipe};

use super::claim::Claim;
use super::outside::{Answers, InputFile, Program, Reply};
use super::truth::{Budget, Truth};
use crate::error::Error;
use crate::results::{Mode, Problem};
use crate::sets::{Puzzles, Set, Shape};

/// A set, and the true number of solutions of each puzzle.
pub(crate) struct Referee {
    pub(crate) set: Set,
    pub(super) truths: Vec<Truth>,
}

/// How one run of a program went.
pub(crate) enum Attempt {
    Finished(Finished),
    /// It was stopped, having written this many answers.
    OutOfTime {
        answered: usize,
    },
    Rejected(Problem),
}

/// A run in which every answer was right, or said `gave-up`.
pub(crate) struct Finished {
    pub(crate) time: Duration,
    /// Places in the set.
    pub(crate) gave_up: BTreeSet<usize>,
    /// Empty unless the program gave NODES for every puzzle.
    pub(crate) nodes: Vec<u64>,
}

impl Referee {
    pub(crate) fn new(set: Set, budget: Budget, backend: Backend) -> Result<Referee, Error> {
        set.check()?;
        Ok(Referee { truths: Truth::of_each(&set.puzzles, budget, backend)?, set })
    }

    /// The referee of only the puzzles at these places.
    pub(crate) fn select(&self, places: &[usize]) -> Referee {
        Referee {
            set: Set::new(&self.set.name, self.set.puzzles.select(places)),
            truths: places.iter().map(|&index| self.truths[index]).collect(),
        }
    }

    /// Checks the answers to the set, or to several copies of it. Gives the puzzles given up.
    pub(super) fn check(&self, claims: &[Claim], mode: Mode) -> Result<BTreeSet<usize>, Problem> {
        const IN_WORDS: [&str; 3] = ["no solution", "one solution", "more than one solution"];
        let mut gave_up = BTreeSet::new();
        for (claim, (index, truth)) in claims.iter().zip(self.truths.iter().enumerate().cycle()) {
            let wrong = |why: &str| {
                Problem::Wrong(format!(
                    "puzzle {} ({}): {why}",
                    index + 1,
                    self.set.puzzles.at(index)
                ))
            };
            if let Some(mistake) = &claim.mistake {
                return Err(wrong(mistake));
            }
            let claimed = claim.solutions.min(mode.limit());
            let is_too_many = truth.is_settled && claimed > truth.solutions;
            let is_too_few = !claim.gave_up && claimed < truth.solutions.min(mode.limit());
            if is_too_many || is_too_few {
                let at_least = if truth.is_settled { "" } else { "at least " };
                let [claimed, truth] =
                    [claimed, truth.solutions].map(|count| IN_WORDS[count as usize]);
                return Err(wrong(&format!(
                    "it found {claimed}, where there is {at_least}{truth}"
                )));
            }
            gave_up.extend(claim.gave_up.then_some(index));
        }
        Ok(gave_up)
    }

    /// Runs a program on `input`, which holds copies of the set or the start of it, and checks every
    /// answer.
    pub(crate) fn run(
        &self,
        program: &Program,
        input: &InputFile,
        mode: Mode,
        time_limit: Duration,
    ) -> Result<Attempt, Error> {
        let (answers, time) = match program.run(input, mode, time_limit)? {
            Reply::Answered { output, time } => (Answers::parse(&output, &self.set.puzzles), time),
            Reply::OutOfTime { answered } => return Ok(Attempt::OutOfTime { answered }),
            Reply::Failure(why) => return Ok(Attempt::Rejected(Problem::Failed(why))),
        };
        let answered_mode = if answers.has_counts { mode } else { Mode::First };
        Ok(match self.check(&answers.claims, answered_mode) {
            Err(problem) => Attempt::Rejected(problem),
            Ok(_) if answered_mode != mode => Attempt::Rejected(Problem::Skipped(
                "it gives no COUNT, so it does not show that a solution is unique".into(),
            )),
            Ok(gave_up) => Attempt::Finished(Finished { time, gave_up, nodes: answers.nodes }),
        })
    }

    /// What is wrong with a program's proofs of uniqueness, if anything.
    ///
    /// On proper puzzles, a program that stops at the first solution and prints COUNT 1 is right,
    /// with half the work. So it is tried on a few easy puzzles that have several solutions.
    pub(crate) fn test_uniqueness_proof(
        program: &Program,
        shape: Shape,
        time_limit: Duration,
    ) -> Result<Option<Problem>, Error> {
        let clues = shape.geometry().cells() * 5 / 9;
        let recipe = Recipe::MINIMAL.with_kind(Kind::Multiple).with_clues(clues..=clues);
        let set = Set::new("", Puzzles::generate(shape, recipe, 0, 4)?);
        let input = InputFile::new(&set.puzzles, 1)?;
        let referee = Referee { set, truths: vec![Truth { solutions: 2, is_settled: true }; 4] };
        let test = "in a test with four puzzles that have several solutions";
        Ok(match referee.run(program, &input, Mode::Unique, time_limit)? {
            Attempt::Finished(run) if run.gave_up.is_empty() => None,
            Attempt::Finished(_) => Some(Problem::Skipped(format!("it gave up {test}"))),
            Attempt::OutOfTime { .. } => {
                Some(Problem::Failed(format!("it ran out of time {test}")))
            }
            Attempt::Rejected(Problem::Wrong(_)) if !program.takes_limit() => {
                Some(Problem::Skipped(format!(
                    "its command has no {{limit}}, and it did not find a second solution {test}"
                )))
            }
            Attempt::Rejected(Problem::Wrong(why)) => {
                Some(Problem::Wrong(format!("{why}, {test}")))
            }
            Attempt::Rejected(Problem::Failed(why)) => {
                Some(Problem::Failed(format!("{why}, {test}")))
            }
            Attempt::Rejected(skipped) => Some(skipped),
        })
    }
}
