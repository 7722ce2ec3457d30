//! `learn`, a conflict-driven search for every kind of puzzle. `docs/boards.md` describes it.

mod analyze;
mod clauses;
mod order;
mod state;
mod table;

use self::analyze::Analysis;
use self::clauses::Clause;
use self::order::Order;
use self::state::State;
use crate::board::Puzzle;
use crate::simd::Backend;
use crate::solve::{Counters, Found, Hooks, Limits, Progress, Solver, count_each, search_each};

/// Dead ends between restarts, for a 1 in Luby's sequence.
const RESTART_UNIT: u64 = 100;

/// Where [`Learn::advance`] stops.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Reached {
    Solution,
    End,
    /// The budget has run out, or the search was told to stop.
    Limit,
}

pub(crate) struct Learn {
    backend: Backend,
    state: State,
    order: Order,
    analysis: Analysis,
    /// No jump goes below this level. The levels up to it record which subtrees have had their
    /// solutions counted, so that no clause has to be kept for each solution.
    floor: u16,
    /// Whether the state is a solution that has been reported.
    is_at_solution: bool,
    restarts: u64,
    /// The count of dead ends at which to restart.
    next_restart: u64,
    counters: Counters,
    pub(super) progress: Progress,
}

impl Learn {
    pub(crate) fn new(backend: Backend) -> Learn {
        Learn {
            backend,
            state: State::default(),
            order: Order::default(),
            analysis: Analysis::default(),
            floor: 0,
            is_at_solution: false,
            restarts: 0,
            next_restart: 0,
            counters: Counters::default(),
            progress: Progress::default(),
        }
    }

    /// Starts on a puzzle whose givens do not clash.
    pub(crate) fn start<P: Puzzle>(&mut self, puzzle: &P) {
        self.state.load(puzzle);
        self.order.reset(&self.state);
        (self.floor, self.is_at_solution, self.counters) = (0, false, Counters::default());
        (self.restarts, self.next_restart) = (0, 0);
    }

    /// The solution that the search has just reached.
    pub(crate) fn solution<P: Puzzle>(&self, puzzle: &P) -> P::Solution {
        let mut solution = puzzle.decided();
        self.state.placements().for_each(|(cell, number)| solution.give(cell.into(), number));
        solution
    }

    /// Searches a puzzle whose givens do not clash.
    pub(super) fn run<P: Puzzle>(
        &mut self,
        puzzle: &P,
        limits: Limits,
    ) -> (Found<P::Solution>, Counters) {
        self.start(puzzle);
        let mut found = Found::default();
        while found.solutions < limits.solutions {
            match self.advance(limits.nodes) {
                Reached::Solution => found.add(|| self.solution(puzzle)),
                reached => {
                    found.gave_up = reached == Reached::Limit;
                    break;
                }
            }
        }
        (found, self.counters)
    }

    /// Goes on to the next solution. Each turn of the loop is a node: a guess, or the other branch
    /// that a dead end or a solution leads to.
    pub(crate) fn advance(&mut self, max_nodes: u64) -> Reached {
        loop {
            let (mut guess, mut conflict) = (None, None);
            if !std::mem::take(&mut self.is_at_solution) {
                conflict = self.state.propagate().err();
                if conflict.is_some() {
                    self.counters.backtracks += 1;
                } else {
                    self.restart_if_due();
                    guess = self.order.next(&self.state, self.backend);
                    if guess.is_none() {
                        self.is_at_solution = true;
                        return Reached::Solution;
                    }
                }
            }
            if guess.is_none() && self.state.level() == 0 {
                return Reached::End;
            }
            if !self.progress.allows_node(self.counters.nodes, max_nodes) {
                return Reached::Limit;
            }
            match (guess, conflict) {
                (Some(guess), _) => self.state.decide(guess),
                (_, Some(conflict)) if self.state.level() > self.floor => self.jump_back(conflict),
                _ => self.take_other_branch(),
            }
            self.counters.enter(self.state.level().into(), guess.is_some());
        }
    }

    /// Learns a clause from a dead end, and goes back to where that forces something.
    fn jump_back(&mut self, conflict: Clause) {
        let (level, glue) = self.analysis.learn(&self.state, conflict, &mut self.order);
        self.order.age();
        self.order.keep_if_best(&self.state);
        self.state.back_to(level.max(self.floor), &mut self.order.was_placed);
        let reason = self.state.clauses.learn(&self.analysis.clause, glue);
        self.state.assign(self.analysis.clause[0], reason);
    }

    /// All solutions under the last guess are counted, so its opposite holds from now on.
    fn take_other_branch(&mut self) {
        self.floor = self.state.level() - 1;
        let guess = self.state.trail[self.state.level_starts[usize::from(self.floor)]];
        self.state.back_to(self.floor, &mut self.order.was_placed);
        self.state.assign(guess.opposite(), Clause::NONE);
    }

    /// Takes back the guesses now and then, since the early ones knew least.
    fn restart_if_due(&mut self) {
        let is_full = self.state.clauses.is_full();
        if self.counters.backtracks < self.next_restart && !is_full {
            return;
        }
        self.restarts += 1;
        self.next_restart = self.counters.backtracks + RESTART_UNIT * luby(self.restarts);
        self.state.back_to(self.floor, &mut self.order.was_placed);
        if is_full {
            // Nothing at or below the floor is ever resolved, so it can do without its reason.
            for literal in &self.state.trail {
                self.state.reasons[literal.variable()] = Clause::NONE;
            }
            self.state.clauses.forget();
        }
    }
}

/// Term `index`, from 1, of Luby's sequence: 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 ...
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl<P: Puzzle> Solver<P> for Learn {
    fn search(&mut self, puzzle: &P, limits: Limits) -> Found<P::Solution> {
        self.run(puzzle, limits).0
    }

    fn hooks(&mut self) -> Option<&mut dyn Hooks<P>> {
        Some(self)
    }
}

impl<P: Puzzle> Hooks<P> for Learn {
    fn search_batch(&mut self, puzzles: &[P], limits: Limits, found: &mut [Found<P::Solution>]) {
        search_each(self, puzzles, limits, found);
    }

    fn watch(&mut self, progress: Progress) {
        self.progress = progress;
    }

    fn search_counted(
        &mut self,
        puzzles: &[P],
        limits: Limits,
    ) -> Option<Vec<(Found<P::Solution>, Counters)>> {
        Some(count_each(puzzles, |puzzle| self.run(puzzle, limits)))
    }
}
