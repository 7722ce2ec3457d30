//! `sliced`, the batch engine. Each of the 729 candidates has a register-wide plane, and bit *i*
//! of every plane belongs to the search in lane *i*. `docs/engine.md` describes it.

mod candidates;
mod choose;
mod guess;
mod lanes;
mod ledger;
mod nibbles;
mod pace;
mod packed;
mod pass;
mod plane;
mod round;
mod score;
mod slot_stack;
mod split;

use std::ops::Range;

pub(super) use self::lanes::solo_allowance;
use self::lanes::{Lanes, WaitingPuzzle};
use self::ledger::Ledger;
use self::nibbles::Nibbles;
use self::pace::{Gait, Pace};
use self::packed::{Flag, Packed};
use self::pass::{Children, LaneBoards};
use self::plane::{EachLane, count_lanes, first_lanes, has_lane, lanes, no_lanes};
use self::round::LaneStatus;
use crate::board::{Cell, Digit, Grid, Marks};
use crate::simd::backend::Vectors;
use crate::simd::solo::Solo;
use crate::solve::{Counters, Found, Hooks, Limits, Progress, Solver, count_together};

/// The first stage runs on while more than one lane in this many is advancing.
const ADVANCING_SHARE: usize = 8;

/// Passes for which the one-puzzle engine is left alone, after it has handed a search back.
const PASSES_BETWEEN_HAND_OVERS: u32 = 16;

/// A report takes each lane's pass for one node, which spares the lanes a count of their own.
const PASSES_BETWEEN_REPORTS: u64 = 128;

/// Stealing and hasty guesses may waste nodes, which would use up a budget smaller than this.
const BUDGET_FOR_GAMBLES: u64 = 100_000;

/// A search in reading order that needs more nodes than this has probably strayed where
/// there is no solution.
const READING_ORDER_BUDGET: u64 = 256;

/// The order in which a search takes the cells.
#[derive(Clone, Copy, PartialEq)]
enum Order {
    Best,
    /// The first solution is then the smallest.
    Reading,
}

pub(crate) struct Sliced<S: Vectors> {
    boards: Box<LaneBoards<S>>,
    nibbles: Box<Nibbles<S>>,
    lanes: Lanes<S>,
    pace: Pace,
    /// Finishes the last few searches, for which a pass would be mostly empty lanes.
    solo: Option<Solo<S>>,
    /// In all batches so far, so that a stream of short ones reports its progress too.
    passes: u64,
    pub(crate) progress: Progress,
}

impl<S: Vectors> Sliced<S> {
    const LANES: usize = lanes::<S>();
    /// A pass costs about as much as this many nodes of the one-puzzle engine.
    pub(crate) const FEW: usize = 32 + Self::LANES / 16;

    pub(crate) fn new(simd: S, solo: Option<Solo<S>>) -> Self {
        Sliced {
            boards: LaneBoards::new(simd),
            nibbles: Nibbles::new(simd),
            lanes: Lanes::new(simd),
            pace: Pace::default(),
            solo,
            passes: 0,
            progress: Progress::default(),
        }
    }

    /// `ruled_out` is empty, or has a candidate for each puzzle.
    fn run(
        &mut self,
        puzzles: &[Grid],
        ruled_out: &[(Cell, Digit)],
        order: Order,
        mut ledger: Ledger,
    ) {
        self.boards.simd.vectorize(
            #[inline(always)]
            || {
                for (index, puzzles) in puzzles.chunks(Self::LANES).enumerate() {
                    let first = index * Self::LANES;
                    self.nibbles.load(puzzles, &mut self.boards);
                    self.boards.current.rule_out(ruled_out.get(first..).unwrap_or_default());
                    self.first_stage(first..first + puzzles.len(), &mut ledger);
                }
            },
        );
        self.run_passes(order, &mut ledger);
    }

    /// Pencil marks are packed states already, so they skip the first stage. `counters` is empty
    /// unless they are wanted.
    pub(crate) fn search_marks(
        &mut self,
        puzzles: &[Marks],
        limits: Limits,
        found: &mut [Found],
        counters: &mut [Counters],
    ) {
        // Hard pencil marks are deep everywhere, so a suspect would only spoil their guesses.
        self.boards.may_suspect = no_lanes(self.boards.simd);
        found.fill(Found::NOTHING);
        for (puzzle, marks) in puzzles.iter().enumerate() {
            *self.lanes.waiting.push() = WaitingPuzzle { state: Packed::of(marks), puzzle };
        }
        self.run_passes(Order::Best, &mut Ledger::new(limits, found, counters));
    }

    #[inline(never)]
    fn run_passes(&mut self, order: Order, ledger: &mut Ledger) {
        self.boards.simd.vectorize(
            #[inline(always)]
            || self.second_stage(order, ledger),
        );
    }

    /// Inference alone, on these puzzles of the batch, which are loaded in the first lanes.
    #[inline(always)]
    fn first_stage(&mut self, puzzles: Range<usize>, ledger: &mut Ledger) {
        let (simd, boards) = (self.boards.simd, &mut *self.boards);
        let first = puzzles.start;
        let loaded = first_lanes(simd, puzzles.len());
        let mut status = LaneStatus::before_rounds(loaded);
        boards.inference.run(&mut boards.current, &mut status, false);
        // A puzzle's counters must not depend on the other lanes, so they get no extra rounds.
        while !ledger.is_counting()
            && count_lanes::<S>(&status.advancing()) > Self::LANES / ADVANCING_SHARE
        {
            boards.inference.run_on(&mut boards.current, &mut status);
        }

        let (found, solved) = (&mut ledger.found[puzzles], status.solved());
        for (lane, found) in found.iter_mut().enumerate() {
            (found.solutions, found.gave_up) = (has_lane::<S>(&solved, lane).into(), false);
        }
        if ledger.limits.wants_solution && count_lanes::<S>(&solved) > 0 {
            self.nibbles.encode(boards);
            for lane in EachLane::<S>::of(solved) {
                self.nibbles.solution(simd, lane, &mut found[lane].first);
            }
        }
        if ledger.is_counting() {
            for lane in EachLane::<S>::of(loaded & !status.alive) {
                ledger.counters[first + lane].backtracks += 1;
            }
        }
        if count_lanes::<S>(&status.unfinished()) > 0 {
            *boards.current.flag(Flag::Advancing) = loaded;
            boards.current.transpose(simd);
            for lane in EachLane::<S>::of(status.unfinished()) {
                let waiting = self.lanes.waiting.push();
                waiting.puzzle = first + lane;
                boards.current.get(lane, &mut waiting.state);
            }
        }
    }

    /// Runs passes until the puzzles that inference could not finish are all searched.
    #[inline(always)]
    fn second_stage(&mut self, order: Order, ledger: &mut Ledger) {
        let fixed_gait = match order {
            Order::Reading => Some(Gait::Reading),
            Order::Best => (ledger.is_counting() || ledger.limits.nodes < BUDGET_FOR_GAMBLES)
                .then_some(Gait::Patient),
        };
        let mut passes_to_wait = 0_u32;
        self.lanes.ended = 0;
        loop {
            self.lanes.refill(&mut self.boards);
            if self.lanes.busy_count() == 0 {
                return;
            }
            passes_to_wait = passes_to_wait.saturating_sub(1);
            let are_few = self.lanes.busy_count() <= Self::FEW && passes_to_wait == 0;
            let solo = self.solo.as_mut().filter(|_| are_few && !ledger.is_counting());
            if fixed_gait.is_none() && solo.is_none() {
                self.lanes.steal(&mut self.boards, ledger);
            }
            self.boards.admit(self.lanes.arriving);
            if let Some(solo) = solo {
                match order {
                    Order::Best => self.lanes.hand_over(&mut self.boards, ledger, solo),
                    Order::Reading => self.lanes.abandon(ledger),
                }
                passes_to_wait = PASSES_BETWEEN_HAND_OVERS;
            }
            if self.lanes.busy_count() == 0 {
                return;
            }
            self.passes += 1;
            if self.passes.is_multiple_of(PASSES_BETWEEN_REPORTS)
                && self
                    .progress
                    .should_stop(PASSES_BETWEEN_REPORTS * self.lanes.busy_count() as u64)
            {
                return self.lanes.give_up(ledger);
            }
            self.pass(fixed_gait.unwrap_or(self.pace.gait()), ledger);
        }
    }

    #[inline(always)]
    fn pass(&mut self, gait: Gait, ledger: &mut Ledger) {
        if ledger.follows_nodes() {
            self.lanes.pay(&mut self.boards, gait, ledger);
        }
        let children = self.boards.pass(self.lanes.busy, gait);
        if matches!(gait, Gait::Twin | Gait::Dive) {
            let Children { first, second, with_second } = &children;
            let count = count_lanes::<S>;
            self.pace.note(
                count(with_second),
                count(&(self.lanes.busy & !first.alive)) + count(&(*with_second & !second.alive)),
                count(&first.solved()) + count(&second.solved()),
            );
        }
        self.lanes.serve(&mut self.boards, &children, ledger);
    }
}

impl<S: Vectors> Solver for Sliced<S> {
    fn search(&mut self, puzzle: &Grid, limits: Limits) -> Found {
        let mut found = [Found::NOTHING];
        self.search_batch(&[*puzzle], limits, &mut found);
        found[0]
    }

    fn hooks(&mut self) -> Option<&mut dyn Hooks> {
        Some(self)
    }
}

impl<S: Vectors> Hooks for Sliced<S> {
    fn search_batch(&mut self, puzzles: &[Grid], limits: Limits, found: &mut [Found]) {
        self.run(puzzles, &[], Order::Best, Ledger::new(limits, found, &mut []));
    }

    fn works_in_batches(&self) -> bool {
        true
    }

    fn try_smallest(&mut self, puzzles: &[Grid], max_nodes: u64) -> Vec<Option<Grid>> {
        let limits = Limits::solutions(1).with_max_nodes(Some(max_nodes.min(READING_ORDER_BUDGET)));
        let mut found = vec![Found::NOTHING; puzzles.len()];
        self.run(puzzles, &[], Order::Reading, Ledger::new(limits, &mut found, &mut []));
        found.iter().map(|found| (found.solutions > 0).then_some(found.first)).collect()
    }

    fn search_without(
        &mut self,
        puzzles: &[Grid],
        ruled_out: &[(Cell, Digit)],
        limits: Limits,
        found: &mut [Found],
    ) -> bool {
        self.run(puzzles, ruled_out, Order::Best, Ledger::new(limits, found, &mut []));
        true
    }

    fn watch(&mut self, progress: Progress) {
        self.progress = progress;
    }

    fn search_counted(
        &mut self,
        puzzles: &[Grid],
        limits: Limits,
    ) -> Option<Vec<(Found, Counters)>> {
        Some(count_together(puzzles.len(), |found, counters| {
            self.run(puzzles, &[], Order::Best, Ledger::new(limits, found, counters))
        }))
    }
}
