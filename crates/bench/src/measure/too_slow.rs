//! What to tell the user about a solver that ran out of time.

use std::time::{Duration, Instant};

use humantime::format_duration;

use super::outside::{InputFile, Program};
use super::referee::{Attempt, Referee};
use crate::error::Error;
use crate::page::units::{counted, time};
use crate::results::Mode;

/// How far a solver got through `puzzles` puzzles, and how many would fit.
pub(super) fn describe(finished: usize, puzzles: usize, timeout: Duration) -> String {
    let timeout = format_duration(timeout);
    let stopped = format!("it was stopped at the timeout of {timeout}");
    match finished {
        0 => format!("{stopped}, before it had finished a puzzle"),
        _ if finished >= puzzles => {
            format!("{stopped}: it had answered every puzzle, but not exited")
        }
        _ => format!(
            "{stopped}, after {finished} of {puzzles} puzzles; try the first {}, or a longer timeout",
            finished.div_ceil(2)
        ),
    }
}

/// The same for a program. One that shows no answers may only be holding them in a buffer, so it is
/// tried on the first 1, 4, 16... puzzles, for a fifth of the timeout.
pub(super) fn describe_program(
    program: &Program,
    answered: usize,
    referee: &Referee,
    mode: Mode,
    timeout: Duration,
) -> Result<String, Error> {
    let puzzles = &referee.set.puzzles;
    if answered > 0 {
        return Ok(describe(answered, puzzles.len(), timeout));
    }
    let start = Instant::now();
    let mut found_out = format!(
        "it did not finish the first puzzle alone in {}",
        time(timeout.as_secs_f64() / 5.0)
    );
    for size in (0..).map(|step| 4_usize.pow(step)).take_while(|&size| size <= puzzles.len()) {
        let time_left = (timeout / 5).saturating_sub(start.elapsed());
        let input = InputFile::new(&puzzles.select(&Vec::from_iter(0..size)), 1)?;
        let Attempt::Finished(run) = referee.run(program, &input, mode, time_left)? else { break };
        found_out = format!(
            "the first {} alone took {}, so try fewer puzzles or a longer timeout",
            counted(size, "puzzle"),
            time(run.time.as_secs_f64())
        );
    }
    let timeout = format_duration(timeout);
    Ok(format!("it was stopped at the timeout of {timeout} with no answer written; {found_out}"))
}
