//! One timed pass over a set, by a solver within this process.

use std::time::{Duration, Instant};

use ninefold_core::Limits;

use super::searches::Searches;
use super::stopwatch::Stopwatch;

/// Puzzles that a batch solver is handed at a time.
const BATCH: usize = 4096;
/// Nodes that show how fast a solver goes, and take any solver well under a second.
const NODES_TO_LEARN_PACE: u64 = 50_000;
/// Nodes that bring a solver's code and tables back into the caches.
const NODES_TO_WARM_CACHES: u64 = 200;

/// The work of a pass.
pub(super) struct Pass<'a> {
    /// Whether each puzzle's givens clash. Found once, so that no solver's time includes the check.
    pub(super) clashes: &'a [bool],
    pub(super) limits: Limits,
    pub(super) timer_cost: Duration,
    pub(super) timeout: Duration,
}

/// A pass ran out of time after this many puzzles.
pub(super) struct OutOfTime(pub(super) usize);

impl Pass<'_> {
    /// Searches every puzzle, and gives the whole time. Each puzzle's own time, if it has one, is
    /// added to `times`.
    ///
    /// A warm-up is stopped even within a puzzle. Later passes repeat its work, so they need not be.
    pub(super) fn run(
        &self,
        searches: &mut dyn Searches,
        is_warm_up: bool,
        by_cpu_time: bool,
        times: &mut [Duration],
    ) -> Result<Duration, OutOfTime> {
        // After another solver's turn, the first puzzle would otherwise seem the hardest.
        let last = self.clashes.len() - 1;
        let few_nodes = NODES_TO_WARM_CACHES.min(self.limits.max_nodes());
        searches.search_batch(last..last + 1, self.limits.with_max_nodes(Some(few_nodes)));

        let deadline = Instant::now().checked_add(self.timeout);
        searches.stop_at(deadline.filter(|_| is_warm_up));
        let watch = Stopwatch::start(by_cpu_time);
        let total = match searches.works_in_batches() {
            true => self.run_batches(searches, watch, deadline),
            false => self.run_one_by_one(searches, watch, deadline, is_warm_up, times),
        };
        searches.stop_at(None);
        total
    }

    fn run_one_by_one(
        &self,
        searches: &mut dyn Searches,
        mut watch: Stopwatch,
        deadline: Option<Instant>,
        is_warm_up: bool,
        times: &mut [Duration],
    ) -> Result<Duration, OutOfTime> {
        let mut total = Duration::ZERO;
        for (index, &clashes) in self.clashes.iter().enumerate() {
            match deadline {
                _ if clashes => {}
                Some(deadline) if is_warm_up => self.search_until(deadline, searches, index)?,
                _ => _ = searches.search(index, self.limits),
            };
            let took = watch.lap().saturating_sub(self.timer_cost);
            times[index] += took;
            total += took;
            if deadline.is_some_and(|deadline| watch.now > deadline) {
                return Err(OutOfTime(index));
            }
        }
        Ok(total)
    }

    fn run_batches(
        &self,
        searches: &mut dyn Searches,
        mut watch: Stopwatch,
        deadline: Option<Instant>,
    ) -> Result<Duration, OutOfTime> {
        let (size, mut total) = (self.clashes.len(), Duration::ZERO);
        for first in (0..size).step_by(BATCH) {
            searches.search_batch(first..size.min(first + BATCH), self.limits);
            total += watch.lap();
            if deadline.is_some_and(|deadline| watch.now > deadline) {
                return Err(OutOfTime(first));
            }
        }
        Ok(total)
    }

    /// Searches a puzzle, unless that would pass the deadline.
    ///
    /// Not every solver reports its progress, but all obey a node budget. So a short search shows
    /// the solver's pace, and a second gets as many nodes as fit in the time that is left.
    fn search_until(
        &self,
        deadline: Instant,
        searches: &mut dyn Searches,
        index: usize,
    ) -> Result<(), OutOfTime> {
        let mut nodes = NODES_TO_LEARN_PACE;
        loop {
            nodes = nodes.min(self.limits.max_nodes());
            let start = Instant::now();
            let is_finished = searches.search(index, self.limits.with_max_nodes(Some(nodes)));
            if is_finished || nodes == self.limits.max_nodes() {
                return Ok(());
            }
            let time_left = deadline.saturating_duration_since(Instant::now());
            let nodes_that_fit =
                (nodes as f64 * time_left.div_duration_f64(start.elapsed())) as u64;
            if nodes_that_fit <= nodes {
                return Err(OutOfTime(index));
            }
            nodes = nodes_that_fit;
        }
    }
}
