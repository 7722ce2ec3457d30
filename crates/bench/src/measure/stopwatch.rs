//! Times that leave out the waiting for a core, so that they hold on a busy machine.

use std::time::{Duration, Instant};

/// A thread's CPU time takes as long to read as an easy puzzle takes to solve. So laps are timed by
/// the clock, and held against the CPU time only this often. A wait for a core is longer than this,
/// so it is found at the end of the lap that it fell in.
const AUDIT_INTERVAL: Duration = Duration::from_micros(200);

/// Times one piece of work after another.
pub(super) struct Stopwatch {
    /// When the last lap ended.
    pub(super) now: Instant,
    /// The clock and the thread's CPU time when they were last read together. `None` to go by the
    /// clock alone.
    audit: Option<(Instant, Duration)>,
}

impl Stopwatch {
    pub(super) fn start(by_cpu_time: bool) -> Stopwatch {
        let cpu_time = by_cpu_time.then(thread_cpu_time).flatten();
        let now = Instant::now();
        Stopwatch { now, audit: cpu_time.map(|cpu_time| (now, cpu_time)) }
    }

    /// The time since the last lap ended.
    pub(super) fn lap(&mut self) -> Duration {
        let start = std::mem::replace(&mut self.now, Instant::now());
        let lap = self.now - start;
        let Some((audited, cpu_before)) = self.audit else { return lap };
        let passed = self.now - audited;
        if passed < AUDIT_INTERVAL {
            return lap;
        }
        *self = Stopwatch::start(true);
        let worked = self.audit.map_or(passed, |(_, cpu_time)| cpu_time.saturating_sub(cpu_before));
        lap.saturating_sub(passed.saturating_sub(worked))
    }
}

/// The cost of reading the clock.
pub(super) fn timer_cost() -> Duration {
    let thousand = |_| {
        let start = Instant::now();
        (0..1000).map(|_| start.elapsed()).max().unwrap_or_default()
    };
    (0..9).map(thousand).min().unwrap_or_default() / 1000
}

/// Whether this system can tell a thread's CPU time finely enough. Windows counts it in ticks of
/// 16 ms.
pub(super) const HAS_CPU_TIME: bool = cfg!(unix);

fn thread_cpu_time() -> Option<Duration> {
    cfg_select! {
        unix => rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().ok(),
        _ => None,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_lap_by_cpu_time_leaves_out_waiting() {
        const WAIT: Duration = Duration::from_millis(200);
        let mut watches = [true, false].map(Stopwatch::start);
        std::thread::sleep(WAIT);
        let [by_cpu_time, by_clock] = watches.each_mut().map(Stopwatch::lap);
        assert!(by_clock >= WAIT && by_cpu_time < WAIT / 2, "{by_cpu_time:?}");
    }
}
