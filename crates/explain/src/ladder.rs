//! The order in which techniques are tried, and the climb from a puzzle to its solution.

use crate::board::{Changes, Position};
use crate::chains::{Workspace, alternating, dynamic, forcing};
use crate::patterns::{
    exclusion, fish, grave, intersections, singles, subsets, unique_loops, wings,
};
use crate::scale::{Rating, Technique};
use crate::step::{Reason, Step};

/// A search. It is told what has changed since it last found nothing.
type Find = fn(&Position, Changes, &mut Workspace) -> Option<Step>;

/// Each search, with the easiest technique that it finds. A step comes from the first that has one.
const RUNGS: [(Technique, Find); 30] = [
    (Technique::LastCell, |at, _, _| singles::last_cell(at)),
    (Technique::HiddenSingleInBox, |at, _, _| singles::hidden_in_box(at)),
    (Technique::HiddenSingleInLine, |at, _, _| singles::hidden_in_line(at)),
    (Technique::DirectPointing, |at, new, _| intersections::direct_pointing(at, new.digits)),
    (Technique::DirectClaiming, |at, new, _| intersections::direct_claiming(at, new.digits)),
    (Technique::DirectHiddenPair, |at, new, _| subsets::direct_hidden(at, new.units, 2)),
    (Technique::NakedSingle, |at, _, _| singles::naked(at)),
    (Technique::DirectHiddenTriple, |at, new, _| subsets::direct_hidden(at, new.units, 3)),
    (Technique::Pointing, |at, new, _| intersections::pointing(at, new)),
    (Technique::Claiming, |at, new, _| intersections::claiming(at, new)),
    (Technique::NakedPair, |at, new, _| subsets::naked(at, new.units, 2)),
    (Technique::XWing, |at, new, _| fish::find(at, new.digits, 2)),
    (Technique::HiddenPair, |at, new, _| subsets::hidden(at, new.units, 2)),
    (Technique::NakedTriple, |at, new, _| subsets::naked(at, new.units, 3)),
    (Technique::Swordfish, |at, new, _| fish::find(at, new.digits, 3)),
    (Technique::HiddenTriple, |at, new, _| subsets::hidden(at, new.units, 3)),
    (Technique::XyWing, |at, _, _| wings::xy(at)),
    (Technique::XyzWing, |at, _, _| wings::xyz(at)),
    (Technique::UniqueRectangle, |at, _, _| unique_loops::find(at)),
    (Technique::NakedQuad, |at, new, _| subsets::naked(at, new.units, 4)),
    (Technique::Jellyfish, |at, new, _| fish::find(at, new.digits, 4)),
    (Technique::HiddenQuad, |at, new, _| subsets::hidden(at, new.units, 4)),
    (Technique::BivalueUniversalGrave, |at, _, _| grave::find(at)),
    (Technique::AlignedPairExclusion, |at, _, _| exclusion::aligned_pair(at)),
    (Technique::XCycle, |at, _, workspace| alternating::find(at, workspace)),
    (Technique::AlignedTripleExclusion, |at, _, _| exclusion::aligned_triple(at)),
    (Technique::Nishio, |at, new, workspace| dynamic::nishio(at, new.digits, workspace)),
    (Technique::CellForcingChain, |at, _, workspace| forcing::find(at, workspace)),
    (Technique::DynamicForcingChain, |at, _, workspace| dynamic::forcing_chain(at, workspace)),
    (Technique::Trial, |at, _, _| trial(at)),
];

/// A position, and what each rung has yet to search in it.
pub(crate) struct Climb {
    position: Position,
    unsearched: [Changes; RUNGS.len()],
    takes_direct_steps: bool,
}

impl Climb {
    pub(crate) fn new(position: Position) -> Climb {
        Climb { position, unsearched: [Changes::ALL; RUNGS.len()], takes_direct_steps: true }
    }

    pub(crate) fn position(&self) -> &Position {
        &self.position
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.position.blanks().is_empty()
    }

    /// A direct step is a short cut for a pattern and then a single. Without them, every step above
    /// a hidden triple is still taken in the same position.
    pub(crate) fn skip_direct_steps(&mut self) {
        self.takes_direct_steps = false;
    }

    /// Finds and takes the next step, with no rung whose steps are all rated above `cap`.
    pub(crate) fn step(&mut self, cap: Rating, workspace: &mut Workspace) -> Option<Step> {
        for (rung, (easiest, find)) in RUNGS.iter().enumerate() {
            if easiest.base_rating() > cap {
                break;
            }
            if easiest.is_direct() && !self.takes_direct_steps {
                continue;
            }
            if let Some(step) = find(&self.position, self.unsearched[rung], workspace) {
                self.take(&step);
                return Some(step);
            }
            self.unsearched[rung] = Changes::default();
        }
        None
    }

    fn take(&mut self, step: &Step) {
        match step.placement {
            Some(placement) => self.position.place(placement),
            None => step.removals.iter().for_each(|candidate| self.position.remove(candidate)),
        }
        let changes = self.position.take_changes();
        self.unsearched.iter_mut().for_each(|unsearched| unsearched.add(changes));
    }
}

/// Takes from the solution the digit of a cell with the fewest candidates.
fn trial(position: &Position) -> Option<Step> {
    let cell = position.blanks().iter().min_by_key(|&cell| position.digits_in(cell).len())?;
    Some(Step::placing(Technique::Trial, Reason::Trial, position.truth_in(cell)))
}
