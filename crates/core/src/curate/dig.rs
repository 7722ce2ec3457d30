//! Taking givens away for as long as the solution stays unique.
//!
//! That is a stream of uniqueness checks, each of which depends on the last. So many puzzles are dug
//! at once, and each round of their checks is one batch. Givens go an orbit at a time: a set of cells
//! that the symmetry ties together, which without a symmetry is one cell.

use super::glance::Glance;
use super::unavoidable::Unavoidable;
use crate::board::{AnyGrid, CellSet, Geometry};
use crate::simd::Backend;
use crate::solve::{Found, Limits, Solver, search_batch};

/// Nodes for one check on a board larger than 9x9, where a few would otherwise take hours.
const NODES_FOR_A_CHECK: u64 = 10_000;
/// A dig stops after so many checks have run out of nodes, since most of the rest would too.
const MOST_UNANSWERED: u8 = 8;

pub(super) fn has_budget(geometry: Geometry) -> bool {
    geometry.side() > 9
}

/// The limits of a uniqueness check.
pub(super) fn check_limits(geometry: Geometry) -> Limits {
    Limits::solutions(2).with_max_nodes(has_budget(geometry).then_some(NODES_FOR_A_CHECK))
}

/// One puzzle being dug.
pub(super) struct Dig<G: AnyGrid> {
    /// It has one solution, all along.
    pub(super) puzzle: G,
    /// The indices of the orbits that are yet to be tried, last first.
    untried: Vec<u16>,
    /// It keeps at least this many givens.
    min_clues: usize,
    /// Of the puzzle without the orbit that is in question, if one is.
    glance: Glance<G>,
    /// For one of many digs in the same full grid.
    pub(super) unavoidable: Option<Box<Unavoidable<G>>>,
    /// Whether naked singles alone must go on solving it, so that a hidden one cannot go unasked.
    pub(super) must_stay_naked: bool,
    /// Checks that ran out of nodes. Their orbits stay.
    unanswered: u8,
}

impl<G: AnyGrid> Dig<G> {
    pub(super) fn new(puzzle: G, solution: &G, untried: Vec<u16>, min_clues: usize) -> Self {
        Dig {
            glance: Glance::of(&puzzle, solution),
            puzzle,
            untried,
            min_clues,
            unavoidable: None,
            must_stay_naked: false,
            unanswered: 0,
        }
    }

    /// Whether it may have kept a given that it does not need.
    pub(super) fn is_cut_short(&self) -> bool {
        self.unanswered > 0
    }

    /// Settles what is plain, up to the first orbit that needs a search, and gives that.
    #[inline(always)]
    fn next_question(&mut self, orbits: &[CellSet<G>]) -> Option<CellSet<G>> {
        loop {
            let orbit = orbits[usize::from(self.untried.pop()?)];
            if self.min_clues > 0 && self.puzzle.clues() < self.min_clues + orbit.len() {
                continue;
            }
            orbit.for_each(|cell| self.glance.toggle(&self.puzzle, cell));
            let (mut are_forced, mut is_needed) = (true, false);
            let Dig { puzzle, glance, unavoidable, must_stay_naked, .. } = &*self;
            for cell in orbit.filter(|&cell| !glance.is_naked_single(puzzle, cell)) {
                let other_places = glance.other_places(puzzle, cell);
                if *must_stay_naked || !Glance::is_hidden_single(puzzle, cell, other_places) {
                    are_forced = false;
                    is_needed |= match unavoidable {
                        Some(known) => known.is_within(cell, glance.blanks),
                        None => glance.can_swap(puzzle, cell, other_places),
                    };
                }
            }
            if !are_forced && !is_needed {
                return Some(orbit);
            }
            self.settle(orbit, are_forced);
        }
    }

    /// Is done with the orbit in question, and takes it away if it `can_go`.
    #[inline(always)]
    fn settle(&mut self, orbit: CellSet<G>, can_go: bool) {
        for cell in orbit {
            if can_go {
                self.puzzle.give(cell, 0);
            } else {
                self.glance.toggle(&self.puzzle, cell);
            }
        }
    }
}

/// Digs each puzzle to the end.
pub(super) fn dig_all<G: AnyGrid>(
    solver: &mut dyn Solver<G>,
    orbits: &[CellSet<G>],
    digs: &mut [Dig<G>],
    limits: Limits,
) {
    let are_cells = orbits.iter().all(|orbit| orbit.len() == 1);
    let are_learning = digs.iter().any(|dig| dig.unavoidable.is_some());
    let limits = if are_learning { limits } else { limits.only_counting() };
    let mut digging: Vec<(&mut Dig<G>, CellSet<G>)> =
        digs.iter_mut().map(|dig| (dig, CellSet::default())).collect();
    let (mut questions, mut taken) = (Vec::with_capacity(digging.len()), Vec::new());
    let mut answers = vec![Found::default(); digging.len()];
    let backend = Backend::best();
    while !digging.is_empty() {
        questions.clear();
        taken.clear();
        digging.retain_mut(|(dig, in_question)| {
            // The wider back ends have better instructions for sets of bits too.
            let next = backend.vectorize(
                #[inline(always)]
                || dig.next_question(orbits),
            );
            let Some(orbit) = next else { return false };
            *in_question = orbit;
            let question = questions.push_mut(dig.puzzle);
            for cell in orbit {
                taken.push((question.cell(cell), G::digit(question.numbers()[cell])));
                question.give(cell, 0);
            }
            true
        });
        let answers = &mut answers[..questions.len()];
        // Any other solution differs in what was taken, so the known one need not be found again.
        let skips_known = are_cells
            && limits.nodes == u64::MAX
            && solver.hooks().is_some_and(|hooks| {
                hooks.search_without(&questions, &taken, Limits { solutions: 1, ..limits }, answers)
            });
        if !skips_known {
            search_batch(solver, &questions, limits, answers);
        }
        for ((dig, orbit), answer) in digging.iter_mut().zip(answers) {
            dig.settle(*orbit, answer.solutions == u64::from(!skips_known) && !answer.gave_up);
            if let Some(known) = &mut dig.unavoidable
                && skips_known
                && answer.solutions > 0
            {
                { *orbit }.for_each(|cell| known.learn(cell, &answer.first));
            }
            dig.unanswered += u8::from(answer.gave_up);
            if dig.unanswered == MOST_UNANSWERED {
                dig.untried.clear();
            }
        }
    }
}
