//! Running someone else's program so that it cannot hang, flood or outlive the run.

use std::io;
use std::process::{Command, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, mpsc};
use std::time::{Duration, Instant};

use super::group::{Group, wait_for_exit};
use crate::error::Error;

/// How often a running program is looked at.
const POLL: Duration = Duration::from_millis(20);

// Signals go to the whole process, so what they stop belongs to the whole process too.
static IS_STOPPING: AtomicBool = AtomicBool::new(false);
static PERMITS: RwLock<()> = RwLock::new(());

/// Stops every outside program that is being measured, removes its files, and lets no other start.
/// Measurements of programs then end with [`Error::Interrupted`].
///
/// A program has a process group of its own, which Ctrl-C does not reach. So call this from the
/// thread that handles your signals, before you exit.
pub fn stop_programs() {
    IS_STOPPING.store(true, SeqCst);
    drop(PERMITS.write());
}

pub(super) enum End {
    Exited(ExitStatus, Duration),
    Unstartable(io::Error),
    OutOfTime,
    Flooded,
}

/// Leave to run a program. [`stop_programs`] waits until it is dropped.
pub(super) struct Permit {
    _held: RwLockReadGuard<'static, ()>,
}

impl Permit {
    pub(super) fn take() -> Result<Permit, Error> {
        let permit = Permit { _held: PERMITS.read().unwrap_or_else(PoisonError::into_inner) };
        if IS_STOPPING.load(SeqCst) { Err(Error::Interrupted) } else { Ok(permit) }
    }

    /// Runs `command` until it exits, floods or runs out of time, and then stops all that it started.
    pub(super) fn supervise(
        &self,
        command: &mut Command,
        time_limit: Duration,
        is_flooding: impl Fn() -> bool,
    ) -> Result<End, Error> {
        let start = Instant::now();
        let (mut child, group) = match Group::spawn(command) {
            Ok(started) => started,
            Err(error) => return Ok(End::Unstartable(error)),
        };
        let (sender, exit) = mpsc::channel();
        let exit_time = std::thread::scope(|scope| {
            // Polling would blur the time of the exit, so a thread waits for it.
            scope.spawn(|| sender.send(wait_for_exit(&mut child).map(|()| start.elapsed())));
            let _stops_on_leaving = group;
            loop {
                match exit.recv_timeout(POLL.min(time_limit.saturating_sub(start.elapsed()))) {
                    _ if IS_STOPPING.load(SeqCst) => return Err(Error::Interrupted),
                    _ if is_flooding() => return Ok(Err(End::Flooded)),
                    Ok(time) => return Ok(Ok(time?)),
                    Err(_) if start.elapsed() >= time_limit => return Ok(Err(End::OutOfTime)),
                    Err(_) => {}
                }
            }
        });
        let status = child.wait()?;
        Ok(exit_time?.map_or_else(|stopped| stopped, |time| End::Exited(status, time)))
    }
}
