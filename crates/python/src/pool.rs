//! Work on all cores, without the GIL, that Ctrl-C can stop.

use std::ops::ControlFlow;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::time::Duration;

use ninefold_core::{
    Backend, Found, Hooks, Limits, Position, Progress, Puzzle, Solvable, Solver, SolverName,
    search_batch,
};
use pyo3::exceptions::{PyOSError, PyValueError};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often Python is asked whether a signal has come.
const POLL: Duration = Duration::from_millis(50);

/// What the work needs, and its way to learn of Ctrl-C.
#[derive(Clone)]
pub struct Context {
    backend: Backend,
    is_cancelled: Arc<AtomicBool>,
}

impl Context {
    /// Unwinds, without a message, out of work that has been cancelled.
    pub fn check(&self) {
        if self.is_cancelled.load(Relaxed) {
            panic::resume_unwind(Box::new(()));
        }
    }

    /// The default solver, which calls [`check`](Self::check) before each batch and during long searches.
    pub fn solver<P: Solvable>(&self) -> Box<dyn Solver<P>> {
        let mut solver = SolverName::default()
            .build_for(self.backend)
            .expect("the default solver takes every kind");
        let context = self.clone();
        let check = move |_| {
            context.check();
            ControlFlow::Continue(())
        };
        if let Some(hooks) = solver.hooks() {
            hooks.watch(Progress::new(check));
        }
        let counts_in_bulk = solver.hooks().is_some_and(|hooks| hooks.counts_in_bulk());
        Box::new(Cancellable { solver, context: self.clone(), counts_in_bulk })
    }
}

struct Cancellable<P: Puzzle> {
    solver: Box<dyn Solver<P>>,
    context: Context,
    counts_in_bulk: bool,
}

impl<P: Puzzle> Solver<P> for Cancellable<P> {
    fn search(&mut self, puzzle: &P, limits: Limits) -> Found<P::Solution> {
        self.solver.search(puzzle, limits)
    }

    fn hooks(&mut self) -> Option<&mut dyn Hooks<P>> {
        Some(self)
    }
}

impl<P: Puzzle> Hooks<P> for Cancellable<P> {
    fn search_batch(&mut self, puzzles: &[P], limits: Limits, found: &mut [Found<P::Solution>]) {
        self.context.check();
        search_batch(&mut self.solver, puzzles, limits, found);
    }

    fn search_without(
        &mut self,
        puzzles: &[P],
        ruled_out: &[(P::Cell, <P::Cell as Position>::Digit)],
        limits: Limits,
        found: &mut [Found<P::Solution>],
    ) -> bool {
        self.context.check();
        self.solver
            .hooks()
            .is_some_and(|hooks| hooks.search_without(puzzles, ruled_out, limits, found))
    }

    fn singles_solve(&mut self, puzzle: &P, with_hidden: bool) -> Option<bool> {
        self.solver.hooks()?.singles_solve(puzzle, with_hidden)
    }

    fn reference_nodes(&mut self, puzzle: &P, max_nodes: u64) -> Option<u64> {
        self.solver.hooks()?.reference_nodes(puzzle, max_nodes)
    }

    fn counts_in_bulk(&self) -> bool {
        self.counts_in_bulk
    }

    fn try_smallest(&mut self, puzzles: &[P], max_nodes: u64) -> Vec<Option<P::Solution>> {
        self.solver.hooks().map_or_else(
            || vec![None; puzzles.len()],
            |hooks| hooks.try_smallest(puzzles, max_nodes),
        )
    }
}

/// Threads do not survive a fork, so each process makes a pool of its own.
fn pool(_holding_the_gil: Python) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let mut current = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = current.filter(|(process, _)| *process == std::process::id()) {
        return Ok(pool);
    }
    let pool =
        ThreadPoolBuilder::new().build().map_err(|error| PyOSError::new_err(error.to_string()))?;
    Ok(current.insert((std::process::id(), Box::leak(Box::new(pool)))).1)
}

/// Runs `work` on the pool, or on this thread if it `is_brief` and makes no use of one.
pub fn run<R: Send>(
    py: Python,
    is_brief: bool,
    work: impl FnOnce(&Context) -> PyResult<R> + Send,
) -> PyResult<R> {
    let backend = Backend::from_env()
        .map_err(|error| PyValueError::new_err(format!("NINEFOLD_SIMD: {error}")))?;
    let context = &Context { backend, is_cancelled: Arc::default() };
    if is_brief {
        return py.detach(|| work(context));
    }
    let pool = pool(py)?;
    py.detach(|| {
        let (sender, done) = mpsc::channel();
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| {
                drop(sender.send(panic::catch_unwind(AssertUnwindSafe(|| work(context)))))
            });
            loop {
                if let Ok(result) = done.recv_timeout(POLL) {
                    return result.unwrap_or_else(|panic| panic::resume_unwind(panic));
                }
                Python::attach(|py| py.check_signals())
                    .inspect_err(|_| context.is_cancelled.store(true, Relaxed))?;
            }
        })
    })
}
