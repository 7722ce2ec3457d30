//! What a command does with a batch of puzzles of any kind.

use anyhow::Result;
use ninefold_core::{
    Backend, Count, Found, Limits, Progress, Solvable, Solver, SolverName, UnsuitedSolver,
    search_batch,
};
use ninefold_formats::{AsValue, Records};

use super::answer::Answer;
use super::turns::Turn;

/// A kind of puzzle that can be read, solved and written, as all three can.
pub trait Kind: Solvable<Solution: AsValue> + AsValue {}

impl<P: Solvable<Solution: AsValue> + AsValue> Kind for P {}

/// A function from a batch to an answer for each of its puzzles.
pub trait Job: Sync {
    /// What passes from batch to batch, in the order of the input.
    type State: Send;
    /// Whether an easy grid takes only nanoseconds, so that writing its answer is worth a loop of
    /// its own. Each such loop makes the build slower.
    const IS_QUICK: bool = false;

    fn answer<P: Kind>(&self, batch: Batch<P>, turn: Turn<Self::State>)
    -> Result<Vec<impl Answer>>;
}

pub struct Batch<'a, P: Kind> {
    pub records: &'a Records,
    /// Those of the records that have one.
    pub puzzles: &'a [P],
    pub solver: &'a mut dyn Solver<P>,
    pub solvers: &'a Solvers,
}

impl<'a, P: Kind> Batch<'a, P> {
    /// Each puzzle's count within the limits, and the first solution that was met if it has any.
    pub fn search(
        &mut self,
        limits: Limits,
    ) -> impl Iterator<Item = (Count<P::Cell>, P::Solution)> + use<'a, P> {
        let mut found = vec![Found::default(); self.puzzles.len()];
        search_batch(self.solver, self.puzzles, limits, &mut found);
        let searches = found.into_iter().zip(self.puzzles);
        searches.map(move |(found, puzzle)| (found.count(puzzle, limits), found.first))
    }
}

/// Makes the run's solvers.
pub struct Solvers {
    pub name: SolverName,
    pub backend: Backend,
    pub progress: Progress,
}

impl Solvers {
    pub fn build<P: Solvable>(&self) -> Result<Box<dyn Solver<P>>, UnsuitedSolver> {
        let mut solver = self.name.build_for::<P>(self.backend)?;
        if let Some(hooks) = solver.hooks() {
            hooks.watch(self.progress.clone());
        }
        Ok(solver)
    }
}
