//! Everything that singles make of one assumption, with the cause of each fact.

use crate::board::{Candidate, Group, Places, Position};
use crate::step::{Chain, Fact, Link};

/// Which groups a trace draws on.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    /// Only the units, so that it stays within one digit.
    OneDigit,
    AllDigits,
}

impl Scope {
    #[inline]
    fn memberships(self, candidate: Candidate) -> &'static [(Group, Places)] {
        match self {
            Scope::OneDigit => &candidate.memberships()[1..],
            Scope::AllDigits => candidate.memberships(),
        }
    }
}

/// How a fact was reached.
#[derive(Clone, Copy)]
struct Origin {
    /// The facts on one way from the assumption to it, both included. It is 0 if there is none.
    depth: u16,
    within: Group,
    /// The candidate whose turn it was.
    cause: Candidate,
}

const UNREACHED: Origin = Origin { depth: 0, within: Group::at(0), cause: Candidate::at(0) };

pub(super) struct Trace {
    /// In the order in which they were reached, from the assumption on.
    facts: Vec<Fact>,
    origins: Box<[Origin; Fact::COUNT]>,
    contradiction: Option<Candidate>,
}

impl Default for Trace {
    fn default() -> Trace {
        Trace {
            facts: Vec::new(),
            origins: Box::new([UNREACHED; Fact::COUNT]),
            contradiction: None,
        }
    }
}

impl Trace {
    /// Supposes a candidate true, and goes breadth first until nothing follows or something
    /// clashes.
    pub(super) fn follow(&mut self, position: &Position, assumed: Candidate, scope: Scope) {
        for fact in self.facts.drain(..) {
            self.origins[fact.index()] = UNREACHED;
        }
        self.contradiction = None;
        let mut left = *position.by_group();
        self.make_true(assumed, Origin { depth: 1, ..UNREACHED }, &left, scope);

        let mut turn = 0;
        while let Some(&fact) = self.facts.get(turn) {
            turn += 1;
            if fact.is_true {
                continue;
            }
            for &(within, place) in scope.memberships(fact.candidate) {
                left[within.index()] -= place;
                let Some(last) = left[within.index()].only() else { continue };
                let last = within.member(last);
                if self.depth(Fact::holds(last)) > 0 {
                    continue;
                }
                let depth = self.origins[fact.index()].depth + 1;
                let origin = Origin { depth, within, cause: fact.candidate };
                if self.depth(!Fact::holds(last)) > 0 {
                    self.record(Fact::holds(last), origin);
                    self.contradiction = Some(last);
                    return;
                }
                self.make_true(last, origin, &left, scope);
            }
        }
    }

    #[inline]
    fn make_true(
        &mut self,
        cause: Candidate,
        origin: Origin,
        left: &[Places; Group::COUNT],
        scope: Scope,
    ) {
        self.record(Fact::holds(cause), origin);
        for &(within, place) in scope.memberships(cause) {
            for rival in (left[within.index()] - place).iter() {
                let fact = !Fact::holds(within.member(rival));
                if self.depth(fact) == 0 {
                    self.record(fact, Origin { depth: origin.depth + 1, within, cause });
                }
            }
        }
    }

    #[inline]
    fn record(&mut self, fact: Fact, origin: Origin) {
        self.origins[fact.index()] = origin;
        self.facts.push(fact);
    }

    pub(super) fn facts(&self) -> &[Fact] {
        &self.facts
    }

    /// The candidate that came out both false and true.
    pub(super) fn contradiction(&self) -> Option<Candidate> {
        self.contradiction
    }

    /// A lower bound on [`nodes`](Self::nodes) that costs nothing, or 0 if the fact was not
    /// reached.
    #[inline]
    pub(super) fn depth(&self, fact: Fact) -> usize {
        self.origins[fact.index()].depth.into()
    }

    /// How many facts it takes to reach this one, which counts too.
    pub(super) fn nodes(&self, position: &Position, fact: Fact) -> usize {
        let mut nodes = 0;
        self.visit(position, fact, &mut [false; Fact::COUNT], &mut |_| nodes += 1);
        nodes
    }

    /// The links that it takes to reach these facts.
    pub(super) fn chain_to(&self, position: &Position, ends: &[Fact]) -> Chain {
        let (mut links, mut is_visited) = (Vec::new(), [false; Fact::COUNT]);
        for &end in ends {
            self.visit(position, end, &mut is_visited, &mut |to| {
                let within = self.origins[to.index()].within;
                links.extend(self.causes(position, to).map(|from| Link { from, to, within }));
            });
        }
        Chain { assumption: self.facts[0], links }
    }

    /// Calls `each` once for a fact and for all that it rests on, causes first.
    fn visit(
        &self,
        position: &Position,
        fact: Fact,
        is_visited: &mut [bool; Fact::COUNT],
        each: &mut dyn FnMut(Fact),
    ) {
        if !std::mem::replace(&mut is_visited[fact.index()], true) {
            self.causes(position, fact)
                .for_each(|cause| self.visit(position, cause, is_visited, each));
            each(fact);
        }
    }

    /// A false fact has one cause. A true one needs all the rest of its group to be false.
    #[inline]
    fn causes(&self, position: &Position, fact: Fact) -> impl Iterator<Item = Fact> {
        let Origin { depth, within, cause } = self.origins[fact.index()];
        let is_cause = move |&member: &Candidate| match fact.is_true {
            true => depth > 1 && member != fact.candidate,
            false => member == cause,
        };
        position
            .members(within)
            .filter(is_cause)
            .map(move |candidate| Fact { candidate, is_true: !fact.is_true })
    }
}
