//! One step down in every lane: a guess, and inference on its two children.

use super::candidates::CandidatePlanes;
use super::choose::{choose_best, choose_first, choose_quickly};
use super::guess::{CellPlanes, equals};
use super::pace::Gait;
use super::packed::Flag;
use super::plane::{Plane, no_lanes};
use super::round::{Inference, LaneStatus};
use super::split::Split;
use crate::simd::backend::Vectors;
use crate::simd::bits::any;
use crate::simd::suspect::SUSPECT_DEPTH;

/// Two boards for each lane, and what a pass needs beside them.
pub(super) struct LaneBoards<S: Vectors> {
    pub(super) simd: S,
    /// The nodes that the lanes are at. They stay in planes from pass to pass.
    pub(super) current: CandidatePlanes<S>,
    /// In a pass, the second children. Between passes it is transposed, and carries boards out of
    /// the lanes and into them.
    pub(super) spare: CandidatePlanes<S>,
    pub(super) inference: Inference<S>,
    /// It belongs to the lane and not to its board, so it outlasts a pop.
    suspect: CellPlanes<Plane<S>>,
    /// The lanes that keep a suspect: all, unless the engine is for pencil marks.
    pub(super) may_suspect: Plane<S>,
}

/// How the two children of each lane stand after a pass.
pub(super) struct Children<S: Vectors> {
    pub(super) first: LaneStatus<S>,
    pub(super) second: LaneStatus<S>,
    /// The lanes that have a second child, dead or alive.
    pub(super) with_second: Plane<S>,
}

impl<S: Vectors> LaneBoards<S> {
    pub(super) fn new(simd: S) -> Box<Self> {
        let all = !no_lanes(simd);
        Box::new(LaneBoards {
            simd,
            current: CandidatePlanes::new(simd),
            spare: CandidatePlanes::new(simd),
            inference: Inference::new(simd),
            suspect: CellPlanes::of_all(all),
            may_suspect: all,
        })
    }

    /// Moves these lanes to the boards that were put in `spare`.
    #[inline(always)]
    pub(super) fn admit(&mut self, lanes: Plane<S>) {
        self.current.take_in(self.simd, lanes, &mut self.spare);
    }

    /// The lanes that will guess in the next pass. The others only go on with inference.
    #[inline(always)]
    pub(super) fn ready_to_guess(&mut self, gait: Gait) -> Plane<S> {
        let entered = !*self.current.flag(Flag::NotEntered);
        if gait == Gait::Patient { entered & !*self.current.flag(Flag::Advancing) } else { entered }
    }

    /// Afterwards `current` has an unfinished child of each lane that has one. `spare` is
    /// transposed, and has the other child if that is unfinished or solved.
    #[inline(always)]
    pub(super) fn pass(&mut self, busy: Plane<S>, gait: Gait) -> Children<S> {
        let (simd, none) = (self.simd, no_lanes(self.simd));
        let guessing = busy & self.ready_to_guess(gait);
        self.guess(guessing, gait);
        let eager = if gait == Gait::Patient { none } else { guessing };
        let split = Split::at_guess(simd, &self.current, guessing, eager);
        let with_second = split.with_second_child();
        let LaneBoards { current, spare, inference, .. } = self;

        let mut second = LaneStatus::before_rounds(with_second);
        if gait == Gait::Twin {
            split.write_second_children(current, spare, Some(inference));
            inference.run(spare, &mut second, true);
        } else {
            split.write_second_children(current, spare, None);
        }
        *spare.flag(Flag::Advancing) = second.advancing();
        *spare.flag(Flag::NotEntered) = if gait == Gait::Twin { none } else { with_second };

        let mut first = LaneStatus::before_rounds(busy);
        split.enter_first_children(current, inference);
        inference.run(current, &mut first, matches!(gait, Gait::Twin | Gait::Patient));
        *current.flag(Flag::Advancing) = first.advancing();
        *current.flag(Flag::NotEntered) = none;

        // One dead twin is usual, and no cause for suspicion.
        self.note_dead_ends(if gait == Gait::Twin {
            !(first.alive | second.alive)
        } else {
            !first.alive
        });
        let moving_on = !first.unfinished() & second.unfinished();
        self.current.send_out(simd, moving_on | first.solved(), &mut self.spare);
        Children { first, second, with_second }
    }

    /// Adds a guess to the paths of these lanes.
    #[inline(always)]
    fn guess(&mut self, lanes: Plane<S>, gait: Gait) {
        let simd = self.simd;
        let mut open = [[no_lanes(simd); 9]; 9];
        let guess = match gait {
            Gait::Reading => {
                return self.current.add_guess(lanes, &choose_first(simd, &self.current));
            }
            Gait::Dive => choose_quickly(simd, &self.current, &mut open),
            Gait::Twin | Gait::Patient => choose_best(simd, &self.current, &mut open),
        };

        let is_root = !self.current.with_depth(simd, 1);
        self.suspect = self.suspect.except(is_root, &CellPlanes::of_all(!no_lanes(simd)));
        let places = nine!(|place| equals(&self.suspect.place, place));
        let mut has_open_suspect = no_lanes(simd);
        nine!(|box_index| {
            let in_box = any(&nine!(|place| places[place] & open[box_index][place]));
            has_open_suspect |= in_box & equals(&self.suspect.box_index, box_index);
        });
        self.current.add_guess(lanes, &guess.except(has_open_suspect, &self.suspect));
    }

    #[inline(always)]
    fn note_dead_ends(&mut self, lanes: Plane<S>) {
        let is_deep = self.current.with_depth(self.simd, SUSPECT_DEPTH);
        self.suspect =
            self.suspect.except(lanes & is_deep & self.may_suspect, &self.current.guess());
    }
}
