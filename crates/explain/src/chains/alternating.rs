//! Chains and cycles whose links are strong and weak by turns.
//!
//! ```text
//! not a => b => not c => d      so a or d is true, and a victim that conflicts with both is not
//! ```
//!
//! If `d` also conflicts with `a`, the chain closes into a cycle, and each weak link has such
//! victims.
//!
//! One end of every such chain is in the solution, and a chain can be read from either end. So it
//! is enough to suppose of each cell that it does not hold its true digit.

use super::Workspace;
use super::graph::{Graph, Links};
use super::sweep::{LANES, Lanes};
use super::wave::Wave;
use crate::board::{Candidate, Candidates, Cells, Group, Position, Units, peers};
use crate::scale::{Rating, Technique};
use crate::step::{Chain, Link, Reason, Step};

/// A choice of links, what its cycles are called, and what its open chains are.
type Kind = (Links, Technique, Option<Technique>);

/// An open chain of cells with two digits counts as one with any links.
const KINDS: [Kind; 3] = [
    (Links::OneDigit, Technique::XCycle, Some(Technique::XChain)),
    (Links::TwoDigitCells, Technique::YCycle, None),
    (Links::All, Technique::MixedCycle, Some(Technique::ForcingChain)),
];

/// The step with the lowest rating, and of those the one with the fewest nodes.
pub(crate) fn find(position: &Position, workspace: &mut Workspace) -> Option<Step> {
    let Workspace { graph, wave, .. } = workspace;
    graph.rebuild(position);
    let mut truths = Vec::with_capacity(81);
    truths.extend(position.blanks().iter().map(|cell| position.truth_in(cell)));
    let mut easiest = None;
    for starts in truths.chunks(LANES) {
        wave.start(graph, starts, false);
        let rivals = wave.rivals_of_starts(graph);
        let mut search = Search { position, graph, starts, easiest: &mut easiest };
        KINDS.into_iter().for_each(|kind| search.spread(wave, &rivals, kind));
    }
    easiest.map(|(step, _)| step)
}

struct Search<'a> {
    position: &'a Position,
    graph: &'a Graph,
    /// The candidate that each lane supposes false.
    starts: &'a [Candidate],
    /// With its number of nodes.
    easiest: &'a mut Option<(Step, usize)>,
}

impl Search<'_> {
    /// Follows links for as long as an easier step could turn up. A rival of the start that comes
    /// out true closes a cycle, and one that comes out false is a victim.
    fn spread(&mut self, wave: &mut Wave, rivals: &[Lanes], (links, cycle, open): Kind) {
        let graph = self.graph;
        wave.start(graph, self.starts, false);
        while self.rating_if_easier(cycle, wave.depth() + 2).is_some() && wave.advance(graph, links)
        {
            // After one link, the only true rival is at that link's other end.
            if wave.depth() > 1 {
                wave.for_each_reached(graph, rivals, |end, lane| {
                    self.consider_cycle(wave, links, cycle, end, lane)
                });
            }
            if !wave.advance(graph, links) {
                return;
            }
            if let Some(open) = open {
                wave.for_each_reached(graph, rivals, |victim, lane| {
                    self.consider_chain(wave, links, open, victim, lane)
                });
            }
        }
    }

    /// Takes a cycle only where its last link has a victim. Another lane finds it otherwise.
    fn consider_cycle(
        &mut self,
        wave: &Wave,
        links: Links,
        technique: Technique,
        end: Candidate,
        lane: usize,
    ) {
        let depth = wave.depth();
        let start = self.starts[lane];
        if start.digit != end.digit {
            return;
        }
        let shared_units = Units::around(start.cell) & Units::around(end.cell);
        let mut groups = shared_units.iter().map(|unit| Group::of_unit(unit, end.digit));
        let Some(within) = groups.find(|&group| self.position.size_of(group) > 2) else { return };
        let Some(rating) = self.rating_if_easier(technique, depth + 1) else { return };
        let mut chain = wave.chain_to(self.position, self.graph, links, end, depth, lane);
        chain.links.push(Link { from: chain.conclusion(), to: chain.assumption, within });
        let removals = victims_of_cycle(self.position, &chain);
        if !removals.is_empty() {
            let step = Step::removing(technique, Reason::Cycle(chain), removals);
            *self.easiest = Some((step.rated(rating), depth + 1));
        }
    }

    fn consider_chain(
        &mut self,
        wave: &Wave,
        links: Links,
        technique: Technique,
        victim: Candidate,
        lane: usize,
    ) {
        let depth = wave.depth();
        // The scale counts the victim too, once as true and once as false.
        let nodes = depth + 2;
        let Some(rating) = self.rating_if_easier(technique, nodes) else { return };
        let mut chain = wave.chain_to(self.position, self.graph, links, victim, depth, lane);
        chain.links.pop();
        let [start, end] = [chain.assumption, chain.conclusion()]
            .map(|fact| rivals(self.position, fact.candidate));
        let removals = start.iter().filter(|&rival| end.contains(rival)).collect();
        let step = Step::removing(technique, Reason::Chain(chain), removals);
        *self.easiest = Some((step.rated(rating), nodes));
    }

    fn rating_if_easier(&self, technique: Technique, nodes: usize) -> Option<Rating> {
        let rating = technique.base_rating().plus_length(nodes);
        let is_easier =
            |(step, its_nodes): &(Step, usize)| (rating, nodes) < (step.rating, *its_nodes);
        self.easiest.as_ref().is_none_or(is_easier).then_some(rating)
    }
}

/// The candidates that conflict with this one.
fn rivals(position: &Position, Candidate { cell, digit }: Candidate) -> Candidates {
    let mut rivals: Candidates =
        position.members(Group::of_cell(cell)).filter(|rival| rival.digit != digit).collect();
    rivals.insert(digit, position.cells_of(digit) & peers(cell));
    rivals
}

/// What sees both ends of a link between two cells. As on the scale, the cycle's own cells lose
/// nothing.
fn victims_of_cycle(position: &Position, cycle: &Chain) -> Candidates {
    let own: Cells = cycle.facts().map(|fact| fact.candidate.cell).collect();
    let mut victims = Candidates::EMPTY;
    for link in cycle.links.iter().filter(|link| link.within.unit().is_some()) {
        let (from, to) = (link.from.candidate, link.to.candidate);
        let seeing_both = peers(from.cell) & peers(to.cell);
        victims.insert(to.digit, (position.cells_of(to.digit) & seeing_both) - own);
    }
    victims
}
