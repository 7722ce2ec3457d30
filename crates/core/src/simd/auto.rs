//! `auto`: the fastest engine for the work in hand.

use super::backend::Vectors;
use super::bands;
use super::sliced::{Sliced, solo_allowance};
use super::solo::Solo;
use crate::board::{Cell, Digit, Grid};
use crate::solve::{Counters, Found, Hooks, Limits, Progress, Solver};

/// Visiting this many solutions takes about as long as setting up a count by bands.
const WORTH_VISITING: u64 = 8192;

pub(crate) struct Auto<S: Vectors> {
    simd: S,
    solo: Solo<S>,
    /// Made when first needed, since a single easy puzzle takes less time than making it.
    sliced: Option<Sliced<S>>,
    progress: Progress,
}

impl<S: Vectors> Auto<S> {
    pub(crate) fn new(simd: S) -> Self {
        Auto { simd, solo: Solo::diving(simd), sliced: None, progress: Progress::default() }
    }

    fn sliced(&mut self) -> &mut Sliced<S> {
        self.sliced.get_or_insert_with(|| {
            let mut sliced = Sliced::new(self.simd, Some(Solo::new(self.simd)));
            sliced.progress = self.progress.clone();
            sliced
        })
    }

    fn is_small(puzzles: &[Grid]) -> bool {
        // New puzzles have further to go than the last few of a batch, and so need more passes.
        puzzles.len() <= Sliced::<S>::FEW * 3 / 2
    }

    fn visit_solutions(&mut self, puzzles: &[Grid], limits: Limits, found: &mut [Found]) {
        // A small batch stays on `solo`, until one of its searches proves large.
        let mut done = 0;
        while Self::is_small(puzzles) && done < puzzles.len() {
            let allowed =
                Limits { nodes: limits.nodes.min(solo_allowance(puzzles.len() - done)), ..limits };
            found[done] = self.solo.search(&puzzles[done], allowed);
            if found[done].gave_up && allowed != limits {
                break;
            }
            done += 1;
        }
        if done < puzzles.len() {
            self.sliced().search_batch(&puzzles[done..], limits, &mut found[done..]);
        }
    }
}

impl<S: Vectors> Solver for Auto<S> {
    fn search(&mut self, puzzle: &Grid, limits: Limits) -> Found {
        let mut found = [Found::NOTHING];
        self.search_batch(std::slice::from_ref(puzzle), limits, &mut found);
        found[0]
    }

    fn hooks(&mut self) -> Option<&mut dyn Hooks> {
        Some(self)
    }
}

impl<S: Vectors> Hooks for Auto<S> {
    fn search_batch(&mut self, puzzles: &[Grid], limits: Limits, found: &mut [Found]) {
        // A budget is in nodes, which a count by bands has not.
        if limits.solutions < 4 * WORTH_VISITING || limits.nodes != u64::MAX {
            return self.visit_solutions(puzzles, limits, found);
        }
        self.visit_solutions(puzzles, Limits { solutions: WORTH_VISITING, ..limits }, found);
        for (puzzle, found) in puzzles.iter().zip(found) {
            if found.solutions >= WORTH_VISITING {
                match bands::count(self.simd, puzzle, limits.solutions, &self.progress) {
                    Some(solutions) => found.solutions = solutions,
                    None => found.gave_up = true,
                }
            }
        }
    }

    fn search_without(
        &mut self,
        puzzles: &[Grid],
        ruled_out: &[(Cell, Digit)],
        limits: Limits,
        found: &mut [Found],
    ) -> bool {
        if Self::is_small(puzzles) {
            self.solo.search_without(puzzles, ruled_out, limits, found)
        } else {
            self.sliced().search_without(puzzles, ruled_out, limits, found)
        }
    }

    fn counts_in_bulk(&self) -> bool {
        true
    }

    fn singles_solve(&mut self, puzzle: &Grid, with_hidden: bool) -> Option<bool> {
        self.solo.singles_solve(puzzle, with_hidden)
    }

    fn reference_nodes(&mut self, puzzle: &Grid, max_nodes: u64) -> Option<u64> {
        self.solo.reference_nodes(puzzle, max_nodes)
    }

    fn works_in_batches(&self) -> bool {
        true
    }

    fn try_smallest(&mut self, puzzles: &[Grid], max_nodes: u64) -> Vec<Option<Grid>> {
        let mut smallest = if Self::is_small(puzzles) {
            vec![None; puzzles.len()]
        } else {
            self.sliced().try_smallest(puzzles, max_nodes)
        };
        for (puzzle, smallest) in puzzles.iter().zip(&mut smallest) {
            *smallest = smallest.or_else(|| self.solo.smallest(puzzle, max_nodes));
        }
        smallest
    }

    fn watch(&mut self, progress: Progress) {
        self.sliced.iter_mut().for_each(|sliced| sliced.progress = progress.clone());
        self.progress = progress;
    }

    fn search_counted(
        &mut self,
        puzzles: &[Grid],
        limits: Limits,
    ) -> Option<Vec<(Found, Counters)>> {
        self.sliced().search_counted(puzzles, limits)
    }
}
