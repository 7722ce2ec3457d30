//! The puzzles that each solver found hardest, which are the ones to debug with.

use std::cmp::Reverse;

use super::standings::{Standing, Standings};
use crate::page::units::{counted, time};

/// A puzzle that is among the worst for some solvers.
pub(super) struct WorstPuzzle<'a> {
    /// Its place in the set, from 0.
    pub(super) index: usize,
    /// Those solvers, each with what the puzzle cost it.
    pub(super) costs: Vec<(&'a str, String)>,
}

impl Standing<'_> {
    /// Places in the set, worst first: by time where a puzzle has one of its own, and otherwise by
    /// nodes.
    pub(super) fn worst_puzzles(&self, most: usize) -> Vec<usize> {
        let mut worst: Vec<usize> = self.slowest().map(|time| time.index).collect();
        if worst.is_empty() {
            let nodes = &self.run.counters.nodes;
            worst.extend((0..nodes.len()).filter(|&index| nodes[index] > 0));
            worst.sort_by_key(|&index| Reverse(nodes[index]));
        }
        worst.truncate(most);
        worst
    }

    /// Such as `1.20 ms, 8000 nodes`.
    fn cost_of(&self, index: usize) -> String {
        let seconds = self.slowest().find(|time| time.index == index).map(|own| time(own.seconds));
        let nodes =
            self.run.counters.nodes.get(index).map(|&nodes| counted(nodes as usize, "node"));
        let gave_up = self.run.gave_up.contains(&index).then(|| "gave up".into());
        [seconds, nodes, gave_up].into_iter().flatten().collect::<Vec<String>>().join(", ")
    }
}

impl<'a> Standings<'a> {
    /// So many for each solver, and each puzzle once.
    pub(super) fn worst_puzzles(&self, each: usize) -> Vec<WorstPuzzle<'a>> {
        let mut all: Vec<WorstPuzzle> = Vec::new();
        for standing in &self.ranked {
            for index in standing.worst_puzzles(each) {
                let cost = (standing.name(), standing.cost_of(index));
                match all.iter_mut().find(|known| known.index == index) {
                    Some(known) => known.costs.push(cost),
                    None => all.push(WorstPuzzle { index, costs: vec![cost] }),
                }
            }
        }
        all
    }
}
