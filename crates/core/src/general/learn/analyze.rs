//! From a dead end to a clause that rules it out for good.

use super::clauses::{Clause, Literal, Variable};
use super::order::Order;
use super::state::State;
use super::table::PerVariable;

/// How far to follow reasons in showing that a literal is implied by the others.
const MAX_DEPTH: u32 = 8;

#[derive(Clone, Copy, Default, PartialEq)]
enum Seen {
    #[default]
    No,
    /// It is in the clause, or follows from what is.
    Covered,
    /// It is known not to follow.
    Uncovered,
}

#[derive(Default)]
pub(super) struct Analysis {
    /// The learnt clause. Its first literal is the only one on the level of the dead end, and its
    /// second is on the highest of the other levels.
    pub(super) clause: Vec<Literal>,
    seen: PerVariable<Seen>,
    touched: Vec<Variable>,
    levels: Vec<u16>,
}

impl Analysis {
    /// Learns from a false clause, and gives the level to jump back to and the clause's glue.
    ///
    /// Say that r1c1 has lost all of 1, 2 and 3. Each loss is blamed on the placement that caused
    /// it, say r1c5=1, r2c1=2, and r1c7=3, so those three cannot hold together. If
    /// the last two are both on the current level, the later one is replaced by what forced it, and
    /// so on, until one alone is left there. Many losses share a placement, which keeps it short.
    pub(super) fn learn(
        &mut self,
        state: &State,
        conflict: Clause,
        order: &mut Order,
    ) -> (u16, u16) {
        self.clause.clear();
        self.clause.push(Literal::default());
        let (mut reason, mut unresolved) = (conflict, 0);
        let mut trail = state.trail.iter().rev();
        self.clause[0] = loop {
            for literal in &state.clauses.literals[reason.range()] {
                let cause = state.causes[literal.variable()];
                if cause != literal.variable() {
                    order.bump(literal.variable());
                }
                if self.seen[cause] == Seen::No && state.levels[cause] > 0 {
                    self.mark(cause, Seen::Covered);
                    order.bump(cause);
                    if state.levels[cause] == state.level() {
                        unresolved += 1;
                    } else {
                        self.clause.push(state.denial(cause));
                    }
                }
            }
            let latest = trail.find(|literal| self.seen[literal.variable()] == Seen::Covered);
            let latest = latest.expect("a dead end involves the current level");
            unresolved -= 1;
            if unresolved == 0 {
                break latest.opposite();
            }
            reason = state.reasons[latest.variable()];
        };
        self.shorten(state);
        self.touched.drain(..).for_each(|variable| self.seen[variable] = Seen::No);

        let level_of = |literal: &Literal| state.levels[literal.variable()];
        if let Some(highest) = (1..self.clause.len()).max_by_key(|&at| level_of(&self.clause[at])) {
            self.clause.swap(1, highest);
        }
        self.levels.clear();
        self.levels.extend(self.clause.iter().map(level_of));
        self.levels.sort_unstable();
        self.levels.dedup();
        (self.clause.get(1).map_or(0, level_of), self.levels.len() as u16)
    }

    #[inline(always)]
    fn mark(&mut self, variable: Variable, seen: Seen) {
        self.seen[variable] = seen;
        self.touched.push(variable);
    }

    /// Drops the literals that the others imply.
    fn shorten(&mut self, state: &State) {
        let mut clause = std::mem::take(&mut self.clause);
        let first = clause[0];
        clause.retain(|&literal| {
            literal == first || !self.follows(state, literal.variable(), MAX_DEPTH)
        });
        self.clause = clause;
    }

    /// Whether all that forced a variable's value is covered.
    fn follows(&mut self, state: &State, variable: Variable, depth: u32) -> bool {
        let reason = state.reasons[variable];
        reason != Clause::NONE
            && state.clauses.literals[reason.range()].iter().all(|literal| {
                let cause = state.causes[literal.variable()];
                if cause == variable || state.levels[cause] == 0 {
                    return true;
                }
                if self.seen[cause] == Seen::No && depth > 0 {
                    let follows = self.follows(state, cause, depth - 1);
                    self.mark(cause, if follows { Seen::Covered } else { Seen::Uncovered });
                }
                self.seen[cause] == Seen::Covered
            })
    }
}
