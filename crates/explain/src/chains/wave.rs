//! A breadth-first search for static chains, from 64 assumptions at once.
//!
//! Each assumption has a **lane**: one bit in a word that every candidate has. Layer *n* says, for
//! each candidate, in which lanes it is first reached after *n* links. Layers are true and false by
//! turns.
//!
//! ```text
//!                             a    b    c    d      strong links: a=b, c=d
//! layer 0, false             01   00   10   00      lane 0 supposes not a, lane 1 not c
//! layer 1, true, by strong   00   01   00   10
//! layer 2, false, by weak    00   00   01   00      b and c share a group
//! layer 3, true, by strong   00   00   00   01      so if not a, then d
//! ```

use super::graph::{Graph, Links};
use super::sweep::{Lanes, Tallies, each_lane, follow_strong_links};
use crate::board::{Candidate, Group, Position};
use crate::step::{Chain, Fact, Link};

#[derive(Default)]
pub(super) struct Wave {
    /// The layers, end to end, each with a word for every node.
    layers: Vec<Lanes>,
    /// The union of the false layers, and that of the true ones.
    reached: [Vec<Lanes>; 2],
    tallies: Box<Tallies>,
    width: usize,
    depth: usize,
    starts_true: bool,
}

impl Wave {
    /// Supposes in lane *n* that the *n*th candidate is true, or that it is false.
    pub(super) fn start(&mut self, graph: &Graph, candidates: &[Candidate], are_true: bool) {
        (self.width, self.depth, self.starts_true) = (graph.nodes().len(), 0, are_true);
        self.layers.clear();
        self.layers.resize(self.width, 0);
        for reached in &mut self.reached {
            reached.clone_from(&self.layers);
        }
        for (lane, &candidate) in candidates.iter().enumerate() {
            self.layers[graph.number(candidate)] |= 1 << lane;
        }
        self.reached[usize::from(are_true)].clone_from(&self.layers);
    }

    /// Follows one more link, and says whether that reached anything new.
    pub(super) fn advance(&mut self, graph: &Graph, links: Links) -> bool {
        self.depth += 1;
        let is_true = self.is_true_at(self.depth);
        self.layers.resize((self.depth + 1) * self.width, 0);
        let (last, next) = self.layers[(self.depth - 1) * self.width..].split_at_mut(self.width);
        if is_true {
            follow_strong_links(graph, links, last, next);
        } else {
            self.tallies.follow_weak_links(graph, links, last, next);
        }
        let mut any_new = 0;
        for (lanes, reached) in next.iter_mut().zip(&mut self.reached[usize::from(is_true)]) {
            *lanes &= !*reached;
            *reached |= *lanes;
            any_new |= *lanes;
        }
        any_new != 0
    }

    /// For each node, the lanes whose start it conflicts with.
    pub(super) fn rivals_of_starts(&mut self, graph: &Graph) -> Vec<Lanes> {
        let mut rivals = vec![0; self.width];
        self.tallies.follow_weak_links(graph, Links::All, &self.layers[..self.width], &mut rivals);
        rivals
    }

    /// How many links have been followed.
    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    #[inline]
    fn layer(&self, depth: usize) -> &[Lanes] {
        &self.layers[depth * self.width..][..self.width]
    }

    /// Visits each node of the last layer, in each of the lanes that are `wanted` for that node.
    #[inline]
    pub(super) fn for_each_reached(
        &self,
        graph: &Graph,
        wanted: &[Lanes],
        mut visit: impl FnMut(Candidate, usize),
    ) {
        let hits =
            self.layer(self.depth).iter().zip(wanted).map(|(reached, wanted)| reached & wanted);
        // There are often none, which vector code sees quickly.
        if hits.clone().fold(0, |any, lanes| any | lanes) == 0 {
            return;
        }
        for (index, lanes) in hits.enumerate().filter(|&(_, lanes)| lanes != 0) {
            each_lane(lanes).for_each(|lane| visit(graph.nodes()[index].candidate, lane));
        }
    }

    /// For each node, the lanes in which it has been found false.
    pub(super) fn found_false(&self) -> &[Lanes] {
        &self.reached[0]
    }

    /// After how many links a lane finds a node false.
    #[inline]
    pub(super) fn depth_of_false(&self, node: usize, lane: usize) -> usize {
        let mut false_depths = (usize::from(self.starts_true)..).step_by(2);
        false_depths
            .find(|&depth| self.layer(depth)[node] >> lane & 1 == 1)
            .expect("the node was found false")
    }

    /// The chain by which a lane reaches `end` at this depth.
    pub(super) fn chain_to(
        &self,
        position: &Position,
        graph: &Graph,
        links: Links,
        end: Candidate,
        depth: usize,
        lane: usize,
    ) -> Chain {
        let mut to = Fact { candidate: end, is_true: self.is_true_at(depth) };
        let mut chain = Vec::with_capacity(depth + 1);
        for earlier in (0..depth).rev().map(|depth| self.layer(depth)) {
            let link_within = |&(within, _): &(Group, _)| {
                let is_pair = position.size_of(within) == 2;
                if !links.allow(within, to.is_true) || (to.is_true && !is_pair) {
                    return None;
                }
                let candidate = position.members(within).find(|&member| {
                    member != to.candidate && earlier[graph.number(member)] >> lane & 1 == 1
                })?;
                Some(Link { from: Fact { candidate, is_true: !to.is_true }, to, within })
            };
            let link = to.candidate.memberships().iter().find_map(link_within);
            let link = link.expect("each layer follows from the one before");
            chain.push(link);
            to = link.from;
        }
        chain.reverse();
        Chain { assumption: to, links: chain }
    }

    fn is_true_at(&self, depth: usize) -> bool {
        self.starts_true == depth.is_multiple_of(2)
    }
}
