//! The smallest solution, from any solver.
//!
//! A search in reading order meets it first, but can wander for hours in a subtree with no
//! solution. So keep a known solution, and for each cell in turn ask the solver's own search
//! whether a smaller digit there has one too.

use super::search::Found;
use crate::board::{AnyGrid, Puzzle, candidates, numbers_in};

/// Fills each gap in `smallest`, starting from the `known` solution of that puzzle. `search` looks
/// for one solution of each grid, and where it gives up the gap stays.
pub(super) fn fill_in<P: Puzzle>(
    puzzles: &[P],
    known: &[P::Solution],
    smallest: &mut [Option<P::Solution>],
    mut search: impl FnMut(&[P], &mut [Found<P::Solution>]),
) {
    let mut descents: Vec<Descent<P>> = (0..puzzles.len())
        .filter(|&index| smallest[index].is_none())
        .map(|index| Descent {
            index,
            settled: puzzles[index],
            best: known[index],
            cell: 0,
            refuted: 0,
        })
        .collect();

    while !descents.is_empty() {
        let mut questions = Vec::with_capacity(descents.len());
        descents.retain_mut(|descent| {
            let question = descent.next_question();
            questions.extend(question);
            smallest[descent.index] = question.is_none().then_some(descent.best);
            question.is_some()
        });
        let mut answers = vec![Found::default(); questions.len()];
        search(&questions, &mut answers);
        let mut answers = answers.iter();
        descents.retain_mut(|descent| answers.next().is_some_and(|answer| descent.learn(answer)));
    }
}

/// One puzzle on its way down to the smallest solution.
struct Descent<P: Puzzle> {
    index: usize,
    /// The givens, and the leading cells that are known to be as small as they can be.
    settled: P,
    best: P::Solution,
    /// The first cell that is not settled.
    cell: usize,
    /// Digits already tried in that cell.
    refuted: u32,
}

impl<P: Puzzle> Descent<P> {
    /// A grid whose every solution is smaller than `best`, or `None` once `best` is the smallest.
    fn next_question(&mut self) -> Option<P> {
        loop {
            let &held = self.best.numbers().get(self.cell)?;
            let is_open = !self.settled.allowed(self.cell).is_power_of_two();
            let untried =
                if is_open { candidates(&self.settled, self.cell) & !self.refuted } else { 0 };
            if let Some(smaller) = numbers_in(untried).next().filter(|&number| number < held) {
                self.refuted |= 1 << (smaller - 1);
                let mut question = self.settled;
                question.give(self.cell, smaller);
                return Some(question);
            }
            self.settled.give(self.cell, held);
            (self.cell, self.refuted) = (self.cell + 1, 0);
        }
    }

    /// Takes in the answer to the last question, and says whether to go on.
    fn learn(&mut self, answer: &Found<P::Solution>) -> bool {
        if answer.solutions > 0 {
            self.best = answer.first;
        }
        answer.solutions > 0 || !answer.gave_up
    }
}
