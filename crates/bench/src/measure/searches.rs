//! One solver at work on one set. This is all of the measuring that is compiled for each kind of
//! puzzle, so keep it small.

use std::ops::{ControlFlow, Range};
use std::time::Instant;

use ninefold_core::{
    Backend, Board, Counters, Found, Grid, Limits, Marks, Progress, Puzzle, Solvable, Solver,
    SolverName, search_batch,
};

use super::claim::Claim;
use crate::sets::{Puzzles, verify};

/// A solver for one kind of puzzle, or why there is none.
type SolverFor<P> = Result<Box<dyn Solver<P>>, String>;

/// One solver, in its form for each kind of puzzle.
pub(super) struct Solvers {
    pub(super) grids: SolverFor<Grid>,
    pub(super) boards: SolverFor<Board>,
    pub(super) marks: SolverFor<Marks>,
    /// If not, it may work on other threads, or wait, and this thread's CPU time would miss that.
    pub(super) is_built_in: bool,
}

impl Solvers {
    pub(super) fn built_in(name: SolverName, backend: Backend) -> Solvers {
        fn build<P: Solvable>(name: SolverName, backend: Backend) -> SolverFor<P> {
            name.build_for(backend).map_err(|unsuited| unsuited.to_string())
        }
        Solvers {
            grids: build(name, backend),
            boards: build(name, backend),
            marks: build(name, backend),
            is_built_in: true,
        }
    }

    pub(super) fn none(why: &str) -> Solvers {
        Solvers {
            grids: Err(why.into()),
            boards: Err(why.into()),
            marks: Err(why.into()),
            is_built_in: false,
        }
    }

    /// Why it cannot take these puzzles, if it cannot.
    pub(super) fn refusal(&self, puzzles: &Puzzles) -> Option<&String> {
        match puzzles {
            Puzzles::Grids(_) => self.grids.as_ref().err(),
            Puzzles::Boards(_) => self.boards.as_ref().err(),
            Puzzles::Marks(_) => self.marks.as_ref().err(),
        }
    }

    /// Sets it to work on these puzzles, or gives its refusal.
    pub(super) fn on<'a>(
        &'a mut self,
        puzzles: &'a Puzzles,
    ) -> Result<Box<dyn Searches + 'a>, String> {
        match puzzles {
            Puzzles::Grids(grids) => Workbench::boxed(&mut self.grids, grids),
            Puzzles::Boards(boards) => Workbench::boxed(&mut self.boards, boards),
            Puzzles::Marks(marks) => Workbench::boxed(&mut self.marks, marks),
        }
    }
}

/// Searches puzzles by their places in a set, and keeps what it last found for each.
pub(super) trait Searches {
    /// Whether puzzles are searched together, so that one of them has no time of its own.
    fn works_in_batches(&mut self) -> bool;

    /// Has a solver that reports its progress give up once the deadline is past.
    fn stop_at(&mut self, deadline: Option<Instant>);

    /// Searches a puzzle whose givens do not clash, and says whether that was finished.
    fn search(&mut self, index: usize, limits: Limits) -> bool;

    fn search_batch(&mut self, places: Range<usize>, limits: Limits);

    /// Searches every puzzle and counts the work, if the solver can.
    fn search_counted(&mut self, limits: Limits) -> Option<Vec<Counters>>;

    fn claims(&self) -> Vec<Claim>;
}

struct Workbench<'a, P: Puzzle> {
    solver: &'a mut dyn Solver<P>,
    puzzles: &'a [P],
    found: Vec<Found<P::Solution>>,
}

impl<'a, P: Puzzle> Workbench<'a, P> {
    fn boxed(
        solver: &'a mut SolverFor<P>,
        puzzles: &'a [P],
    ) -> Result<Box<dyn Searches + 'a>, String> {
        let solver = solver.as_deref_mut().map_err(|why| why.clone())?;
        Ok(Box::new(Workbench { solver, puzzles, found: vec![Found::default(); puzzles.len()] }))
    }
}

impl<P: Puzzle> Searches for Workbench<'_, P> {
    fn works_in_batches(&mut self) -> bool {
        self.solver.hooks().is_some_and(|hooks| hooks.works_in_batches())
    }

    fn stop_at(&mut self, deadline: Option<Instant>) {
        if let Some(hooks) = self.solver.hooks() {
            hooks.watch(deadline.map(stopping_at).unwrap_or_default());
        }
    }

    fn search(&mut self, index: usize, limits: Limits) -> bool {
        self.found[index] = self.solver.search(&self.puzzles[index], limits);
        !self.found[index].gave_up
    }

    fn search_batch(&mut self, places: Range<usize>, limits: Limits) {
        search_batch(self.solver, &self.puzzles[places.clone()], limits, &mut self.found[places]);
    }

    fn search_counted(&mut self, limits: Limits) -> Option<Vec<Counters>> {
        let counters;
        (self.found, counters) =
            self.solver.hooks()?.search_counted(self.puzzles, limits)?.into_iter().unzip();
        Some(counters)
    }

    fn claims(&self) -> Vec<Claim> {
        let claim = |(puzzle, found): (&P, &Found<P::Solution>)| Claim {
            solutions: found.solutions,
            gave_up: found.gave_up,
            mistake: (found.solutions > 0).then(|| verify(puzzle, &found.first).err()).flatten(),
        };
        self.puzzles.iter().zip(&self.found).map(claim).collect()
    }
}

fn stopping_at(deadline: Instant) -> Progress {
    Progress::new(move |_| match Instant::now() > deadline {
        true => ControlFlow::Break(()),
        false => ControlFlow::Continue(()),
    })
}
