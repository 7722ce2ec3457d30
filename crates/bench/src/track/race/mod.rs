//! The timed gate: two programs in interleaved pairs on one machine, until the evidence is in.

mod heat;
mod runner;
mod summary;
mod verdict;

use ninefold_core::Random;

pub use self::heat::{Heat, RaceSettings};
pub use self::summary::Race;
pub use self::verdict::Verdict;
use crate::error::Error;

/// Runs each heat to its verdict. `progress` is told which is being run.
pub fn race(
    heats: &[Heat],
    settings: &RaceSettings,
    mut progress: impl FnMut(&str),
) -> Result<Race, Error> {
    if heats.is_empty() {
        return Err(Error::Usage(
            "there is nothing to race: a suite needs built-in solvers that take its sets".into(),
        ));
    }
    let risk = verdict::RISK / heats.len() as f64;
    let mut random = Random::new(settings.seed, 0);
    let run = |heat: &Heat| {
        progress(&heat.name);
        runner::run(heat, settings, risk, &mut random)
    };
    Ok(Race {
        threshold: settings.threshold,
        heats: heats.iter().map(run).collect::<Result<_, _>>()?,
    })
}
