//! Leaving no process and no file behind when a signal ends the run.

use std::io;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

static RUNS_PROGRAMS: AtomicBool = AtomicBool::new(false);

/// From now on, a signal stops any outside program before the run ends.
pub fn stop_programs_on_signal() -> io::Result<()> {
    RUNS_PROGRAMS.store(true, SeqCst);
    clean_up_on_signal()
}

/// From now on, a signal removes unfinished output before the run ends.
#[cfg(unix)]
pub fn clean_up_on_signal() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};

    static IS_WATCHING: AtomicBool = AtomicBool::new(false);
    if IS_WATCHING.swap(true, SeqCst) {
        return Ok(());
    }
    // A handler would undo `nohup`, which has the hang-up ignored. Only Linux tells whether it is.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    let ignored = mask.and_then(|mask| u64::from_str_radix(mask.trim(), 16).ok());
    let is_heeded = |signal: &i32| ignored.is_some_and(|ignored| ignored & 1 << (signal - 1) == 0);
    let heeded = [SIGHUP, SIGXFSZ].into_iter().filter(is_heeded);
    let mut signals =
        signal_hook::iterator::Signals::new([SIGINT, SIGTERM, SIGQUIT].into_iter().chain(heeded))?;
    std::thread::spawn(move || {
        let signal = signals.forever().next().unwrap_or(SIGTERM);
        if RUNS_PROGRAMS.load(SeqCst) {
            ninefold_bench::stop_programs();
            crate::exit::with_error(&ninefold_bench::Error::Interrupted.into());
        }
        let _no_new_files = crate::exit::remove_files();
        signal_hook::low_level::emulate_default_handler(signal)
    });
    Ok(())
}

/// Windows itself stops the programs when ninefold ends.
#[cfg(windows)]
pub fn clean_up_on_signal() -> io::Result<()> {
    // It fails only if it has been done before.
    let _ = ctrlc::set_handler(|| {
        ninefold_bench::stop_programs();
        crate::exit::with_error(&ninefold_bench::Error::Interrupted.into())
    });
    Ok(())
}
