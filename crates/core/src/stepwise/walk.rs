//! What the solvers that place one digit at a time have in common.
//!
//! Each is written once, and tells a [`Walk`] what it does. The walk enforces the limits, and
//! shows the steps to an observer. With no observer, that compiles to nothing.

use std::ops::ControlFlow;

use crate::board::{AnyGrid, Cell, Grid, Position, Puzzle};
use crate::solve::{
    Counters, DeadEnd, Found, Hooks, Limits, Progress, Solver, Step, Unit, count_each, search_each,
};

/// `Break` once a limit has ended the search.
pub(crate) type Flow = ControlFlow<()>;

/// Placements of which every solution has exactly one. A search is at a dead end when none is left.
#[derive(Clone, Copy)]
pub(crate) enum Branches {
    /// The digits of a cell.
    InCell(usize),
    /// The places of a number in a unit.
    InUnit { unit: usize, number: u8 },
}

impl Branches {
    pub(super) fn dead_end<G: AnyGrid>(self, grid: &G) -> DeadEnd<G::Cell> {
        match self {
            Branches::InCell(cell) => DeadEnd::NoDigit(grid.cell(cell)),
            Branches::InUnit { unit, number } => {
                DeadEnd::NoPlace { digit: G::digit(number), unit: Unit::at(unit, grid.geometry()) }
            }
        }
    }
}

/// A solver that places one digit at a time.
pub(crate) trait DepthFirst<P: Puzzle = Grid>: Send {
    /// Searches a puzzle whose givens do not clash.
    fn walk<O: Observer<P::Cell>>(&mut self, puzzle: &P, walk: &mut Walk<O, P::Solution>) -> Flow;

    /// Whether the first solution that it meets is always the smallest.
    fn meets_smallest_first(&self) -> bool;
}

/// Sees each step of a walk: to record it, to count it, or as `()` to ignore it.
pub(crate) trait Observer<C: Position = Cell> {
    /// Whether steps are worth working out.
    const WATCHING: bool = true;

    fn see(&mut self, step: Step<C>);

    /// So many cells or masks were read to test candidates.
    #[inline(always)]
    fn see_checks(&mut self, _checks: usize) {}

    /// Whether the search may as well stop.
    #[inline(always)]
    fn has_seen_enough(&self) -> bool {
        false
    }
}

impl<C: Position> Observer<C> for () {
    const WATCHING: bool = false;

    fn see(&mut self, _: Step<C>) {}
}

struct Recording<C: Position> {
    steps: Vec<Step<C>>,
    max_steps: usize,
}

impl<C: Position> Observer<C> for Recording<C> {
    fn see(&mut self, step: Step<C>) {
        if !self.has_seen_enough() {
            self.steps.push(step);
        }
    }

    fn has_seen_enough(&self) -> bool {
        self.steps.len() >= self.max_steps
    }
}

#[derive(Default)]
struct Counting {
    counters: Counters,
    depth: u64,
    checks: u64,
}

impl<C: Position> Observer<C> for Counting {
    fn see(&mut self, step: Step<C>) {
        match step {
            Step::Place { is_guess, .. } => {
                self.depth += 1;
                self.counters.enter(self.depth, is_guess);
            }
            Step::DeadEnd(_) => self.counters.backtracks += 1,
            Step::Undo(_) => self.depth -= 1,
            Step::Infer { .. } | Step::Solution => {}
        }
    }

    #[inline(always)]
    fn see_checks(&mut self, checks: usize) {
        self.checks += checks as u64;
    }
}

/// One search in progress.
pub(crate) struct Walk<O, G = Grid> {
    max_solutions: u64,
    /// Nodes until the next report of progress, and nodes in the budget after those.
    nodes_left: u64,
    nodes_in_reserve: u64,
    progress: Progress,
    found: Found<G>,
    observer: O,
    /// Whether the last step was an undo.
    is_retreating: bool,
}

impl<O: Observer<G::Cell>, G: AnyGrid> Walk<O, G> {
    fn run<P: Puzzle<Solution = G, Cell = G::Cell>>(
        walker: &mut Walker<impl DepthFirst<P>>,
        puzzle: &P,
        limits: Limits,
        observer: O,
    ) -> Self {
        let mut walk = Walk {
            max_solutions: limits.solutions,
            nodes_left: limits.nodes.min(Progress::INTERVAL),
            nodes_in_reserve: limits.nodes.saturating_sub(Progress::INTERVAL),
            progress: walker.progress.clone(),
            found: Found::default(),
            observer,
            is_retreating: false,
        };
        let _ = walker.search.walk(puzzle, &mut walk);
        walk
    }

    #[inline(always)]
    fn show(&mut self, step: impl FnOnce() -> Step<G::Cell>) {
        if O::WATCHING {
            let step = step();
            self.is_retreating = matches!(step, Step::Undo(_));
            self.observer.see(step);
        }
    }

    /// Reports progress, and says whether the search may go on.
    #[cold]
    #[inline(never)]
    fn draw_on_reserve(&mut self) -> bool {
        self.nodes_left = self.nodes_in_reserve.min(Progress::INTERVAL);
        self.nodes_in_reserve -= self.nodes_left;
        self.nodes_left > 0 && !self.progress.should_stop(Progress::INTERVAL)
    }

    /// Enters a node. `is_guess` is worked out only for an observer.
    #[inline(always)]
    pub(crate) fn place(
        &mut self,
        cell: G::Cell,
        digit: <G::Cell as Position>::Digit,
        is_guess: impl FnOnce() -> bool,
    ) -> Flow {
        if self.observer.has_seen_enough() || self.nodes_left == 0 && !self.draw_on_reserve() {
            self.found.gave_up = true;
            return Flow::Break(());
        }
        self.nodes_left -= 1;
        self.show(|| Step::Place { cell, digit, is_guess: is_guess() });
        Flow::Continue(())
    }

    /// Counts so many cells or masks as read to test candidates.
    #[inline(always)]
    pub(crate) fn check(&mut self, count: usize) {
        self.observer.see_checks(count);
    }

    /// Counts one cell or mask as read, and hands it back.
    #[inline(always)]
    pub(crate) fn read<T>(&mut self, value: T) -> T {
        self.check(1);
        value
    }

    #[inline(always)]
    pub(crate) fn infer(&mut self, cell: G::Cell, digit: <G::Cell as Position>::Digit) {
        self.show(|| Step::Infer { cell, digit });
    }

    #[inline(always)]
    pub(crate) fn undo(&mut self, cell: G::Cell) {
        self.show(|| Step::Undo(cell));
    }

    /// Nothing is left to try here. That is a dead end if nothing could be tried at all.
    #[inline(always)]
    pub(crate) fn exhausted(&mut self, why: impl FnOnce() -> DeadEnd<G::Cell>) -> Flow {
        if !self.is_retreating {
            self.show(|| Step::DeadEnd(why()));
        }
        Flow::Continue(())
    }

    #[inline(always)]
    pub(crate) fn solution(&mut self, grid: &G) -> Flow {
        self.show(|| Step::Solution);
        self.found.add(|| *grid);
        if self.found.solutions < self.max_solutions { Flow::Continue(()) } else { Flow::Break(()) }
    }
}

/// Gives a depth-first search the whole solver interface.
pub(crate) struct Walker<D> {
    search: D,
    progress: Progress,
}

impl<D> Walker<D> {
    pub(crate) fn new(search: D) -> Self {
        Walker { search, progress: Progress::default() }
    }

    pub(crate) fn count_work<P: Puzzle>(
        &mut self,
        puzzle: &P,
        limits: Limits,
    ) -> (Found<P::Solution>, Counters)
    where
        D: DepthFirst<P>,
    {
        let walk = Walk::run(self, puzzle, limits, Counting::default());
        let Counting { counters, checks, .. } = walk.observer;
        (walk.found, Counters { checks: Some(checks), ..counters })
    }
}

impl<P: Puzzle, D: DepthFirst<P>> Solver<P> for Walker<D> {
    fn search(&mut self, puzzle: &P, limits: Limits) -> Found<P::Solution> {
        Walk::run(self, puzzle, limits, ()).found
    }

    fn hooks(&mut self) -> Option<&mut dyn Hooks<P>> {
        Some(self)
    }
}

impl<P: Puzzle, D: DepthFirst<P>> Hooks<P> for Walker<D> {
    fn search_batch(&mut self, puzzles: &[P], limits: Limits, found: &mut [Found<P::Solution>]) {
        search_each(self, puzzles, limits, found);
    }

    fn meets_smallest_first(&self) -> bool {
        self.search.meets_smallest_first()
    }

    fn search_counted(
        &mut self,
        puzzles: &[P],
        limits: Limits,
    ) -> Option<Vec<(Found<P::Solution>, Counters)>> {
        Some(count_each(puzzles, |puzzle| self.count_work(puzzle, limits)))
    }

    fn watch(&mut self, progress: Progress) {
        self.progress = progress;
    }

    fn trace(&mut self, puzzle: &P, max_steps: usize) -> Option<Vec<Step<P::Cell>>> {
        if puzzle.clash().is_some() {
            return Some(Vec::new());
        }
        let recording = Recording { steps: Vec::new(), max_steps };
        Some(Walk::run(self, puzzle, Limits::solutions(1), recording).observer.steps)
    }
}
