//! Cell and unit forcing chains: each candidate of a group leads to the same victim being false.
//!
//! A static chain can be read backwards, so that is the same as the victim, if true, making all
//! the group's candidates false. The search goes that way, from the false candidates only.

use super::Workspace;
use super::graph::{Graph, Links};
use super::sweep::{LANES, Lanes, each_lane};
use super::wave::Wave;
use crate::board::{Candidate, Digits, Group, Position};
use crate::scale::Technique;
use crate::step::{Reason, Step};

/// The step with the fewest nodes in all its chains.
pub(crate) fn find(position: &Position, workspace: &mut Workspace) -> Option<Step> {
    let Workspace { graph, wave, .. } = workspace;
    graph.rebuild(position);
    let victims: Vec<_> = position.false_candidates(Digits::ALL).collect();
    // A group of two would have made an alternating chain.
    let groups: Vec<_> = Group::all().filter(|&group| position.size_of(group) > 2).collect();

    let (mut easiest, mut fewest_nodes) = (None, usize::MAX);
    for victims in victims.chunks(LANES) {
        wave.start(graph, victims, true);
        while wave.advance(graph, Links::All) {}
        for &group in &groups {
            let numbers = position.members(group).map(|member| graph.number(member));
            let emptied =
                numbers.clone().fold(Lanes::MAX, |lanes, node| lanes & wave.found_false()[node]);
            for lane in each_lane(emptied) {
                let nodes = numbers.clone().map(|node| wave.depth_of_false(node, lane) + 1).sum();
                if nodes < fewest_nodes {
                    let step = step(position, graph, wave, group, lane);
                    let rating = step.rating.plus_length(nodes);
                    (easiest, fewest_nodes) = (Some(step.rated(rating)), nodes);
                }
            }
        }
    }
    easiest
}

/// Turns round the chains by which a lane empties a group.
fn step(position: &Position, graph: &Graph, wave: &Wave, group: Group, lane: usize) -> Step {
    let chain_from = |member: Candidate| {
        let depth = wave.depth_of_false(graph.number(member), lane);
        wave.chain_to(position, graph, Links::All, member, depth, lane).reversed()
    };
    let chains: Vec<_> = position.members(group).map(chain_from).collect();
    let technique = match group.unit() {
        None => Technique::CellForcingChain,
        Some(_) => Technique::UnitForcingChain,
    };
    let conclusion = chains[0].conclusion();
    Step::proving(technique, Reason::Cases { group, chains }, conclusion)
}
