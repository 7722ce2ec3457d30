//! Following one link from every node of a graph, in all lanes at once.

use super::graph::{Graph, Links, Node, indices_where};
use crate::board::Candidate;

/// A bit for each assumption.
pub(super) type Lanes = u64;
pub(super) const LANES: usize = Lanes::BITS as usize;

/// The lanes that are set, ascending.
pub(super) fn each_lane(mut lanes: Lanes) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = lanes.lowest_one()? as usize;
        lanes &= lanes - 1;
        Some(lane)
    })
}

/// Makes each end of a strong link true where the other is false.
pub(super) fn follow_strong_links(
    graph: &Graph,
    links: Links,
    is_false: &[Lanes],
    is_true: &mut [Lanes],
) {
    for &[one, other] in graph.strong_links(links) {
        let (one, other) = (usize::from(one), usize::from(other));
        is_true[one] |= is_false[other];
        is_true[other] |= is_false[one];
    }
}

/// For each of some groups, the lanes in which it has at least one true member, and at least two.
/// Any byte is an index, which spares the bounds checks.
struct Tally {
    one: [Lanes; 256],
    two: [Lanes; 256],
}

impl Tally {
    const ZERO: Tally = Tally { one: [0; 256], two: [0; 256] };

    #[inline]
    fn count(&mut self, group: u8, lanes: Lanes) {
        let group = usize::from(group);
        self.two[group] |= self.one[group] & lanes;
        self.one[group] |= lanes;
    }

    #[inline]
    fn clear(&mut self, group: u8) {
        (self.one[usize::from(group)], self.two[usize::from(group)]) = (0, 0);
    }
}

/// The true members of every group. Between sweeps there are none.
pub(super) struct Tallies {
    in_cells: Tally,
    in_units: Tally,
    true_nodes: [u16; Candidate::COUNT],
}

impl Default for Tallies {
    fn default() -> Tallies {
        Tallies { in_cells: Tally::ZERO, in_units: Tally::ZERO, true_nodes: [0; Candidate::COUNT] }
    }
}

impl Tallies {
    /// Makes each node false where one of its groups has a true member other than itself.
    ///
    /// That takes no look at every pair of members. A node that is not true needs one true member
    /// in a group, and a node that is true needs two.
    pub(super) fn follow_weak_links(
        &mut self,
        graph: &Graph,
        links: Links,
        is_true: &[Lanes],
        is_false: &mut [Lanes],
    ) {
        let Tallies { in_cells, in_units, true_nodes } = self;
        let nodes = graph.nodes();
        let true_nodes = indices_where(is_true, |lanes| lanes != 0, true_nodes);
        let true_nodes = || true_nodes.iter().map(|&index| usize::from(index));

        for index in true_nodes() {
            let node = &nodes[index];
            node.unit_groups.iter().for_each(|&group| in_units.count(group, is_true[index]));
            if links == Links::All {
                in_cells.count(node.cell_group(), is_true[index]);
            }
        }

        let with_one = |node: &Node| in_any_group(node, &in_cells.one, &in_units.one);
        if links == Links::TwoDigitCells {
            // No other node can carry such a chain on.
            for &index in graph.strong_links(links).as_flattened() {
                is_false[usize::from(index)] = with_one(&nodes[usize::from(index)]);
            }
        } else {
            nodes.iter().zip(is_false.iter_mut()).for_each(|(node, lanes)| *lanes = with_one(node));
        }
        for index in true_nodes() {
            is_false[index] &=
                !is_true[index] | in_any_group(&nodes[index], &in_cells.two, &in_units.two);
        }

        for node in true_nodes().map(|index| &nodes[index]) {
            in_cells.clear(node.cell_group());
            node.unit_groups.iter().for_each(|&group| in_units.clear(group));
        }
    }
}

#[inline]
fn in_any_group(node: &Node, in_cells: &[Lanes; 256], in_units: &[Lanes; 256]) -> Lanes {
    let in_cell = in_cells[usize::from(node.cell_group())];
    node.unit_groups.iter().fold(in_cell, |any, &group| any | in_units[usize::from(group)])
}
