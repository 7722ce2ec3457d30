//! The second stage: a depth-first search in each lane, served one by one between passes.

use super::ledger::Ledger;
use super::pace::Gait;
use super::packed::{Flag, Packed};
use super::pass::{Children, LaneBoards};
use super::plane::{
    EachLane, Plane, clear_lane, count_lanes, flip_lane, has_lane, lanes, no_lanes,
};
use super::slot_stack::SlotStack;
use crate::simd::backend::Vectors;
use crate::simd::solo::Solo;

/// The nodes that the one-puzzle engine may spend on one of so many searches. Past that, there is
/// enough work to fill the lanes by stealing.
pub(crate) fn solo_allowance(searches: usize) -> u64 {
    (1024 / searches.max(1) as u64).max(96)
}

/// A puzzle that inference could not finish, as inference left it.
#[derive(Clone, Copy, Default)]
pub(super) struct WaitingPuzzle {
    pub(super) state: Packed,
    pub(super) puzzle: usize,
}

/// A search that has seldom turned back may well be about to end in solutions, and then all that
/// was stolen from it is wasted.
const RETREATS_BEFORE_STEALING: u64 = 2;

/// Once the one-puzzle engine has found this many searches too large, the rest stay in their lanes.
const MOST_HANDED_BACK: usize = 3;

#[derive(Default)]
struct Lane {
    puzzle: usize,
    /// How often it has popped its stack for this puzzle.
    retreats: u64,
    /// The children that this lane has yet to search.
    stack: SlotStack<Packed>,
}

impl Lane {
    /// Searches `state` and all of the stack, if that fits in `allowance` nodes. If not, `state`
    /// is left as the node to go on from.
    fn finish<S: Vectors>(
        &mut self,
        state: &mut Packed,
        ledger: &mut Ledger,
        solo: &mut Solo<S>,
        mut allowance: u64,
    ) -> bool {
        while ledger.is_searching(self.puzzle)
            && (!state.has(Flag::NotEntered) || ledger.pay_for_node(self.puzzle))
        {
            let mut limits = ledger.remaining(self.puzzle);
            limits.nodes = limits.nodes.min(allowance);
            let (found, counters) = solo.search_from(
                &nine!(|box_index| nine!(|place| state.digits(box_index, place))),
                limits,
            );
            if found.gave_up {
                self.retreats = RETREATS_BEFORE_STEALING;
                return false;
            }
            if let Some(first) = ledger.credit(self.puzzle, found.solutions, counters.nodes) {
                *first = found.first;
            }
            allowance -= counters.nodes;
            match self.stack.pop() {
                Some(next) => *state = *next,
                None => break,
            }
        }
        self.stack.clear();
        true
    }
}

pub(super) struct Lanes<S: Vectors> {
    lanes: Vec<Lane>,
    /// The lanes that hold a search.
    pub(super) busy: Plane<S>,
    /// Those whose next board, if they get one, is in the spare planes.
    pub(super) arriving: Plane<S>,
    pub(super) waiting: SlotStack<WaitingPuzzle>,
    /// Searches that lanes have ended in this batch.
    pub(super) ended: usize,
}

impl<S: Vectors> Lanes<S> {
    pub(super) fn new(simd: S) -> Self {
        let lanes = (0..lanes::<S>()).map(|_| Lane::default()).collect();
        let none = no_lanes(simd);
        Lanes { lanes, busy: none, arriving: none, waiting: SlotStack::default(), ended: 0 }
    }

    #[inline(always)]
    pub(super) fn busy_count(&self) -> usize {
        count_lanes::<S>(&self.busy)
    }

    /// Before a pass: pays for the nodes that it will enter, and ends the searches that cannot.
    #[inline(always)]
    pub(super) fn pay(&mut self, boards: &mut LaneBoards<S>, gait: Gait, ledger: &mut Ledger) {
        let guessing = boards.ready_to_guess(gait);
        let entering = guessing | *boards.current.flag(Flag::NotEntered);
        for index in EachLane::<S>::of(self.busy & entering) {
            let (puzzle, is_guess) = (self.lanes[index].puzzle, has_lane::<S>(&guessing, index));
            let has_twins = is_guess && gait == Gait::Twin;
            if !ledger.pay_for_node(puzzle) || has_twins && !ledger.pay_for_node(puzzle) {
                self.end(index);
            } else if let Some(counters) = ledger.counters.get_mut(puzzle) {
                counters.enter(boards.current.depth(index) + u64::from(is_guess), is_guess);
            }
        }
    }

    /// After a pass: a lane reports its solved children, pushes the second of two unfinished ones,
    /// and pops its stack if it has none.
    #[inline(always)]
    pub(super) fn serve(
        &mut self,
        boards: &mut LaneBoards<S>,
        Children { first, second, .. }: &Children<S>,
        ledger: &mut Ledger,
    ) {
        if ledger.is_counting() {
            for index in EachLane::<S>::of(self.busy & !first.alive) {
                ledger.counters[self.lanes[index].puzzle].backtracks += 1;
            }
        }
        let (mut going_on, both_solved) =
            (first.unfinished() | second.unfinished(), first.solved() & second.solved());
        for index in EachLane::<S>::of(first.solved() | second.solved()) {
            let puzzle = self.lanes[index].puzzle;
            let solutions = 1 + u64::from(has_lane::<S>(&both_solved, index));
            if ledger.is_searching(puzzle)
                && let Some(grid) = ledger.credit(puzzle, solutions, 0)
            {
                let mut solved = Packed::default();
                boards.spare.get(index, &mut solved);
                solved.write_solution(boards.simd, grid);
            }
            if !ledger.is_searching(puzzle) {
                clear_lane::<S>(&mut going_on, index);
            }
        }

        let lanes = &mut self.lanes[..lanes::<S>()];
        for index in EachLane::<S>::of(first.unfinished() & second.unfinished()) {
            boards.spare.get(index, lanes[index].stack.push());
        }
        self.arriving = self.busy & !going_on;
        for index in EachLane::<S>::of(self.arriving) {
            let Lane { puzzle, stack, retreats } = &mut self.lanes[index];
            *retreats += 1;
            match stack.pop() {
                Some(child) if ledger.is_searching(*puzzle) => boards.spare.put(index, child),
                _ => self.end(index),
            }
        }
    }

    #[inline(always)]
    fn end(&mut self, index: usize) {
        self.lanes[index].stack.clear();
        flip_lane::<S>(&mut self.busy, index);
        self.ended += 1;
    }

    /// Ends every search, in a lane or waiting, as if its budget had run out.
    #[cold]
    pub(super) fn give_up(&mut self, ledger: &mut Ledger) {
        for index in EachLane::<S>::of(self.busy) {
            ledger.give_up(self.lanes[index].puzzle);
            self.end(index);
        }
        while let Some(waiting) = self.waiting.pop() {
            ledger.give_up(waiting.puzzle);
        }
    }

    /// Gives free lanes the puzzles that are waiting.
    #[inline(always)]
    pub(super) fn refill(&mut self, boards: &mut LaneBoards<S>) {
        self.arriving |= !self.busy;
        for index in EachLane::<S>::of(!self.busy) {
            let Some(WaitingPuzzle { state, puzzle }) = self.waiting.pop() else { break };
            boards.spare.put(index, state);
            (self.lanes[index].puzzle, self.lanes[index].retreats) = (*puzzle, 0);
            flip_lane::<S>(&mut self.busy, index);
        }
    }

    /// Gives each free lane the oldest entry of another lane's stack, which is its largest.
    #[inline(always)]
    pub(super) fn steal(&mut self, boards: &mut LaneBoards<S>, ledger: &mut Ledger) {
        // Where nearly all searches go to the end, nothing that is stolen is wasted.
        let fewest_retreats =
            if self.ended > 64 + 8 * ledger.cut_short { 0 } else { RETREATS_BEFORE_STEALING };
        let mut victims = EachLane::<S>::of(self.busy);
        for thief in EachLane::<S>::of(!self.busy) {
            let lanes = &mut self.lanes;
            let Some(victim) = victims.find(|&victim| {
                let Lane { puzzle, stack, retreats } = &lanes[victim];
                *retreats >= fewest_retreats && !stack.is_empty() && ledger.is_searching(*puzzle)
            }) else {
                break;
            };
            boards.spare.put(thief, &lanes[victim].stack.take_oldest());
            (lanes[thief].puzzle, lanes[thief].retreats) =
                (lanes[victim].puzzle, RETREATS_BEFORE_STEALING);
            flip_lane::<S>(&mut self.busy, thief);
        }
    }

    /// Has the one-puzzle engine finish the lanes, until a few of them prove too large for it.
    #[inline(never)]
    pub(super) fn hand_over(
        &mut self,
        boards: &mut LaneBoards<S>,
        ledger: &mut Ledger,
        solo: &mut Solo<S>,
    ) {
        let mut handed_back = 0;
        boards.current.transpose(boards.simd);
        for index in EachLane::<S>::of(self.busy) {
            let allowance = solo_allowance(self.busy_count());
            let mut state = Packed::default();
            boards.current.get(index, &mut state);
            if self.lanes[index].finish(&mut state, ledger, solo, allowance) {
                flip_lane::<S>(&mut self.busy, index);
            } else {
                boards.current.put(index, &state);
                handed_back += 1;
            }
            if handed_back == MOST_HANDED_BACK {
                break;
            }
        }
        if handed_back > 0 {
            boards.current.transpose(boards.simd);
        }
    }

    /// Ends every search as given up.
    pub(super) fn abandon(&mut self, ledger: &mut Ledger) {
        for index in EachLane::<S>::of(self.busy) {
            ledger.found[self.lanes[index].puzzle].gave_up = true;
            self.end(index);
        }
    }
}
