//! Watching a long search, and stopping it.

use std::ops::ControlFlow;
use std::sync::Arc;

/// A function that a long search calls every few thousand nodes, on its own thread, with the nodes
/// since its last call. If it breaks, the search ends as if its budget had run out. It must then
/// go on breaking for as long as it wants searches stopped, since a solver may try another engine.
///
/// ```
/// use std::ops::ControlFlow;
/// use ninefold_core::{Board, Count, Limits, Progress, solver_for};
///
/// let mut solver = solver_for::<Board>();
/// solver.hooks().unwrap().watch(Progress::new(|_nodes| ControlFlow::Break(())));
/// let count = solver.count(&Board::empty("5x5".parse()?), Limits::solutions(u64::MAX));
/// assert_eq!(count, Count::GaveUp);
/// # Ok::<(), ninefold_core::GeometryError>(())
/// ```
#[derive(Clone, Default)]
pub struct Progress(Option<Arc<dyn Fn(u64) -> ControlFlow<()> + Send + Sync>>);

impl Progress {
    /// Nodes between calls.
    pub(crate) const INTERVAL: u64 = 4096;

    /// Wraps the function. The default has none, and never stops a search.
    pub fn new(report: impl Fn(u64) -> ControlFlow<()> + Send + Sync + 'static) -> Progress {
        Progress(Some(Arc::new(report)))
    }

    /// Reports so many more nodes, and says whether to stop.
    #[cold]
    pub fn should_stop(&self, nodes: u64) -> bool {
        self.0.as_ref().is_some_and(|report| report(nodes).is_break())
    }

    /// Whether a search that has entered `nodes` of its `max_nodes` may enter another.
    #[inline(always)]
    pub(crate) fn allows_node(&self, nodes: u64, max_nodes: u64) -> bool {
        let is_due = (nodes + 1).is_multiple_of(Progress::INTERVAL);
        nodes < max_nodes && !(is_due && self.should_stop(Progress::INTERVAL))
    }
}
