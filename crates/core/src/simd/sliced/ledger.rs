//! The account of each puzzle in a batch, which several lanes may be working on.

use crate::board::Grid;
use crate::solve::{Counters, Found, Limits};

pub(super) struct Ledger<'a> {
    pub(super) limits: Limits,
    pub(super) found: &'a mut [Found],
    /// Empty unless counters were asked for.
    pub(super) counters: &'a mut [Counters],
    /// Nodes that each puzzle may still enter, plus one, so that 0 can mean that its search is over.
    allowance: Vec<u64>,
    /// Searches that stopped at the limit on solutions.
    pub(super) cut_short: usize,
}

impl<'a> Ledger<'a> {
    pub(super) fn new(
        limits: Limits,
        found: &'a mut [Found],
        counters: &'a mut [Counters],
    ) -> Self {
        let allowance = vec![limits.nodes.saturating_add(1); found.len()];
        Ledger { limits, found, counters, allowance, cut_short: 0 }
    }

    #[inline(always)]
    pub(super) fn is_counting(&self) -> bool {
        !self.counters.is_empty()
    }

    #[inline(always)]
    pub(super) fn is_searching(&self, puzzle: usize) -> bool {
        self.allowance[puzzle] > 0
    }

    /// Pays for a node, unless the puzzle's search is over.
    #[inline(always)]
    pub(super) fn pay_for_node(&mut self, puzzle: usize) -> bool {
        let allowance = &mut self.allowance[puzzle];
        if *allowance > 1 {
            *allowance -= 1;
            return true;
        }
        self.found[puzzle].gave_up |= *allowance == 1;
        *allowance = 0;
        false
    }

    pub(super) fn give_up(&mut self, puzzle: usize) {
        self.found[puzzle].gave_up |= self.is_searching(puzzle);
    }

    /// Whether each node must be paid for, or counted.
    #[inline(always)]
    pub(super) fn follows_nodes(&self) -> bool {
        self.limits.nodes != u64::MAX || self.is_counting()
    }

    /// What is left of a puzzle's limits.
    pub(super) fn remaining(&self, puzzle: usize) -> Limits {
        Limits {
            solutions: self.limits.solutions - self.found[puzzle].solutions,
            nodes: self.allowance[puzzle] - 1,
            ..self.limits
        }
    }

    /// Adds the solutions of one subtree, found at a cost of `nodes`. If they are the puzzle's
    /// first, and one is wanted, gives the place to write it.
    #[inline(always)]
    pub(super) fn credit(
        &mut self,
        puzzle: usize,
        solutions: u64,
        nodes: u64,
    ) -> Option<&mut Grid> {
        let found = &mut self.found[puzzle];
        let are_first = found.solutions == 0 && solutions > 0;
        found.solutions = self.limits.solutions.min(found.solutions + solutions);
        let is_over = found.solutions >= self.limits.solutions;
        self.cut_short += usize::from(is_over);
        self.allowance[puzzle] = if is_over { 0 } else { self.allowance[puzzle] - nodes };
        (are_first && self.limits.wants_solution).then_some(&mut found.first)
    }
}
