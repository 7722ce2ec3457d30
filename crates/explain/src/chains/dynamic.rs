//! Nishio and dynamic forcing chains, which build on their own earlier results.

use super::Workspace;
use super::trace::{Scope, Trace};
use crate::board::{Candidate, Digits, Group, Position};
use crate::scale::Technique;
use crate::step::{Fact, Reason, Step};

/// The shortest contradiction within one digit.
pub(crate) fn nishio(
    position: &Position,
    digits: Digits,
    workspace: &mut Workspace,
) -> Option<Step> {
    let trace = &mut traces(&mut workspace.traces, 1)[0];
    let mut search = Search::new(position, Technique::Nishio);
    for candidate in position.false_candidates(digits) {
        trace.follow(position, candidate, Scope::OneDigit);
        search.consider_contradiction(trace);
    }
    search.easiest
}

/// The shortest contradiction, or agreement among all the candidates of a group.
pub(crate) fn forcing_chain(position: &Position, workspace: &mut Workspace) -> Option<Step> {
    let graph = &mut workspace.graph;
    graph.rebuild(position);
    let traces = traces(&mut workspace.traces, graph.nodes().len());
    let mut search = Search::new(position, Technique::DynamicForcingChain);
    for (node, trace) in graph.nodes().iter().zip(traces.iter_mut()) {
        trace.follow(position, node.candidate, Scope::AllDigits);
        search.consider_contradiction(trace);
    }
    let mut cases = Vec::new();
    for group in Group::all() {
        cases.clear();
        cases.extend(position.members(group).map(|member| &traces[graph.number(member)]));
        search.consider_cases(group, &cases);
    }
    search.easiest
}

fn traces(pool: &mut Vec<Trace>, count: usize) -> &mut [Trace] {
    pool.resize_with(count.max(pool.len()), Trace::default);
    &mut pool[..count]
}

struct Search<'a> {
    position: &'a Position,
    technique: Technique,
    easiest: Option<Step>,
    fewest_nodes: usize,
}

impl Search<'_> {
    fn new(position: &Position, technique: Technique) -> Search<'_> {
        Search { position, technique, easiest: None, fewest_nodes: usize::MAX }
    }

    fn consider_contradiction(&mut self, trace: &Trace) {
        let Some(clash) = trace.contradiction() else { return };
        let ends = [!Fact::holds(clash), Fact::holds(clash)];
        if let Some(nodes) = self.nodes_if_fewer(ends.iter().map(|&end| (trace, end))) {
            let chain = trace.chain_to(self.position, &ends);
            self.keep(!chain.assumption, Reason::Contradiction(chain), nodes);
        }
    }

    /// `cases` has a trace for each candidate of the group.
    fn consider_cases(&mut self, group: Group, cases: &[&Trace]) {
        let Some(shortest) = cases.iter().min_by_key(|trace| trace.facts().len()) else { return };
        let is_own = |candidate: Candidate| group.candidates().contains(&candidate);
        for &fact in shortest.facts() {
            if cases.iter().all(|trace| trace.depth(fact) > 0)
                && !is_own(fact.candidate)
                && let Some(nodes) = self.nodes_if_fewer(cases.iter().map(|&trace| (trace, fact)))
            {
                let chains =
                    cases.iter().map(|trace| trace.chain_to(self.position, &[fact])).collect();
                self.keep(fact, Reason::Cases { group, chains }, nodes);
            }
        }
    }

    /// The nodes of the chains to these ends, if they are the fewest yet. As on the scale, a node
    /// that two chains share counts twice.
    fn nodes_if_fewer<'t>(
        &self,
        ends: impl Iterator<Item = (&'t Trace, Fact)> + Clone,
    ) -> Option<usize> {
        if ends.clone().map(|(trace, end)| trace.depth(end)).sum::<usize>() >= self.fewest_nodes {
            return None;
        }
        let nodes = ends.map(|(trace, end)| trace.nodes(self.position, end)).sum();
        (nodes < self.fewest_nodes).then_some(nodes)
    }

    fn keep(&mut self, proved: Fact, reason: Reason, nodes: usize) {
        let rating = self.technique.base_rating().plus_length(nodes);
        self.easiest = Some(Step::proving(self.technique, reason, proved).rated(rating));
        self.fewest_nodes = nodes;
    }
}
