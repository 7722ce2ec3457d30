//! Running one heat.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use ninefold_core::{Backend, Random};

use super::heat::{Heat, RaceSettings};
use super::summary::{HeatResult, Timing};
use super::verdict::Verdict;
use crate::error::Error;
use crate::measure::{Attempt, Budget, Finished, InputFile, Referee, Settings};
use crate::page::units::{counted, time};
use crate::results::{Mode, Problem};
use crate::stats::{Ratio, median, telling_majority};

/// The set is repeated until a run takes about this long, and this many times as long as start-up.
const RUN_TIME: Duration = Duration::from_millis(40);
const STARTUPS_IN_A_RUN: u32 = 20;
const MOST_PUZZLES: usize = 400_000;
/// A stall of the machine is shorter than this, so it is never taken for a hang.
const LONGEST_STALL: Duration = Duration::from_secs(2);

/// Runs a heat to its verdict.
pub(super) fn run(
    heat: &Heat,
    settings: &RaceSettings,
    risk: f64,
    random: &mut Random,
) -> Result<HeatResult, Error> {
    let budget = Budget { max_nodes: Settings::default().max_nodes, time: settings.timeout };
    let referee = Referee::new(heat.set.clone(), budget, Backend::best())?;
    let (start, shape) = (Instant::now(), heat.set.puzzles.shape());
    // A head without `{limit}` may well find only first solutions.
    let only_base_takes_limit = heat.base.takes_limit() && !heat.head.takes_limit();
    let may_be_unique = heat.mode.map_or(!only_base_takes_limit, |mode| mode == Mode::Unique);
    let base_proves_uniqueness = may_be_unique
        && Referee::test_uniqueness_proof(&heat.base, shape, settings.timeout)?.is_none();
    let mode = heat.mode.unwrap_or(if base_proves_uniqueness { Mode::Unique } else { Mode::First });
    let mut runner = Runner {
        heat,
        settings,
        start,
        mode,
        base_proves_uniqueness,
        referee,
        input: InputFile::new(&heat.set.puzzles, 1)?,
        base_time: Duration::ZERO,
        base_gave_up: BTreeSet::new(),
        result: HeatResult::new(format!("{} ({mode})", heat.name)),
    };
    runner.result.verdict = match runner.race(risk, random) {
        Ok(verdict) | Err(EarlyEnd::Verdict(verdict)) => verdict,
        Err(EarlyEnd::Error(error)) => return Err(error),
    };
    Ok(runner.result)
}

enum EarlyEnd {
    Verdict(Verdict),
    Error(Error),
}

impl<E: Into<Error>> From<E> for EarlyEnd {
    fn from(error: E) -> EarlyEnd {
        EarlyEnd::Error(error.into())
    }
}

struct Runner<'a> {
    heat: &'a Heat,
    settings: &'a RaceSettings,
    start: Instant,
    mode: Mode,
    /// If so, head must too.
    base_proves_uniqueness: bool,
    referee: Referee,
    input: InputFile,
    /// Base's latest time.
    base_time: Duration,
    base_gave_up: BTreeSet<usize>,
    result: HeatResult,
}

/// A time of head's.
#[derive(Clone, Copy)]
struct HeadTime {
    time: Duration,
    /// If so, it would have taken longer.
    was_stopped: bool,
}

impl Runner<'_> {
    fn race(&mut self, risk: f64, random: &mut Random) -> Result<Verdict, EarlyEnd> {
        self.keep_what_base_finishes()?;
        self.repeat_set()?;
        let first_head_time = self.run_head_to_the_end()?.time;
        let verdict = self.run_pairs(first_head_time, risk, random)?;
        if verdict.passes()
            && self.base_proves_uniqueness
            && let Some(problem) = Referee::test_uniqueness_proof(
                &self.heat.head,
                self.heat.set.puzzles.shape(),
                self.hang_time(),
            )?
        {
            return Err(self.reject("head", problem));
        }
        Ok(verdict)
    }

    /// Leaves out the puzzles that base gives up on. How soon a program gives up says nothing of its
    /// speed, and head must not lose for the time that it takes to do more.
    fn keep_what_base_finishes(&mut self) -> Result<(), EarlyEnd> {
        self.run_base()?;
        let (set, given_up) = (&self.heat.set, std::mem::take(&mut self.base_gave_up));
        if given_up.is_empty() {
            return Ok(());
        }
        let of_all = format!("{} of {}", given_up.len(), counted(set.puzzles.len(), "puzzle"));
        self.result.note(format!("base gives up on {of_all}, which are left out"));
        let finished: Vec<usize> =
            (0..set.puzzles.len()).filter(|index| !given_up.contains(index)).collect();
        if finished.is_empty() {
            return Err(EarlyEnd::Verdict(Verdict::NotRaced));
        }
        self.referee = self.referee.select(&finished);
        self.input = InputFile::new(&self.referee.set.puzzles, 1)?;
        self.run_base()
    }

    /// Repeats the set until start-up is too small a part of base's time to hide a change.
    fn repeat_set(&mut self) -> Result<(), EarlyEnd> {
        let (base, no_puzzles) = (&self.heat.base, InputFile::new(&self.heat.set.puzzles, 0)?);
        // On a busy machine, any one start-up may have waited for a core.
        let mut startup = self.base_time;
        for _ in 0..5 {
            match self.referee.run(base, &no_puzzles, self.mode, startup * 2 + RUN_TIME)? {
                Attempt::Finished(run) => startup = startup.min(run.time),
                _ => startup = Duration::ZERO,
            }
            if startup * STARTUPS_IN_A_RUN <= RUN_TIME {
                break;
            }
        }
        let aim = (startup * STARTUPS_IN_A_RUN).min(self.settings.time / 60).max(RUN_TIME);
        while self.base_time < aim && self.input.puzzles * 2 <= MOST_PUZZLES {
            let growth = aim.div_duration_f64(self.base_time).ceil() as usize;
            let puzzles = &self.referee.set.puzzles;
            let wanted = self.input.puzzles.saturating_mul(growth.max(2)).min(MOST_PUZZLES);
            self.input = InputFile::new(puzzles, wanted / puzzles.len())?;
            self.run_base()?;
        }
        Ok(())
    }

    fn run_pairs(
        &mut self,
        first_head_time: Duration,
        risk: f64,
        random: &mut Random,
    ) -> Result<Verdict, EarlyEnd> {
        let (mut base_seconds, mut head_seconds, mut ratios) = (Vec::new(), Vec::new(), Vec::new());
        let mut head = HeadTime { time: first_head_time, was_stopped: false };
        let mut stopped_runs = 0;
        let (verdict, change) = loop {
            let pair_start = Instant::now();
            // In random order, drift and the gain of going second favour neither.
            let base_goes_first = random.below(2) == 0;
            for is_base in [base_goes_first, !base_goes_first] {
                match is_base {
                    true => self.run_base()?,
                    false => head = self.run_head_after(head)?,
                }
            }
            base_seconds.push(self.base_time.as_secs_f64());
            head_seconds.push(head.time.as_secs_f64());
            ratios.push(head.time.div_duration_f64(self.base_time));
            stopped_runs += usize::from(head.was_stopped);

            let change = Ratio::of_sequence(&ratios, risk);
            if let Some(verdict) = Verdict::settled(change, self.margin()) {
                break (verdict, change);
            }
            if self.start.elapsed() + pair_start.elapsed() > self.settings.time {
                break (Verdict::unsettled(change, self.margin()), change);
            }
        };

        let per_puzzle = |seconds: f64| seconds / self.input.puzzles as f64;
        let mut timing = Timing {
            base: per_puzzle(median(&base_seconds)),
            head: per_puzzle(median(&head_seconds)),
            change,
            pairs: ratios.len(),
            is_lower_bound: false,
        };
        // The median is then of stopped runs, and the first run knows better.
        if 2 * stopped_runs >= ratios.len() {
            timing.head = timing.head.max(per_puzzle(first_head_time.as_secs_f64()));
            timing.change =
                Ratio { estimate: timing.head / timing.base, high: f64::INFINITY, ..change };
        }
        self.result.timing = Some(timing);
        if verdict == Verdict::TooLittleEvidence {
            self.explain_want_of_evidence(ratios.len(), risk);
        }
        Ok(verdict)
    }

    fn explain_want_of_evidence(&mut self, pairs: usize, risk: f64) {
        let fewest = (1..).find(|&pairs| telling_majority(pairs, risk).is_some()).unwrap_or(0);
        let why = match pairs < fewest {
            true => {
                format!("a verdict takes at least {fewest} pairs of runs, and only {pairs} fitted")
            }
            false => format!("{pairs} pairs of runs neither show a slowdown nor rule one out"),
        };
        self.result.note(format!("{why}; give the race more time, or fewer puzzles"));
    }

    /// The threshold as a factor.
    fn margin(&self) -> f64 {
        1.0 + self.settings.threshold / 100.0
    }

    /// A run of head's that takes this long has lost its pair. Pairs this long still fit in the race.
    fn losing_time(&self) -> Duration {
        self.times_base(2.0).max(self.settings.time / 40)
    }

    /// A run of head's that takes this long loses the whole heat.
    fn hang_time(&self) -> Duration {
        self.times_base(10.0)
            .max(self.settings.time / 3)
            .max(LONGEST_STALL)
            .min(self.settings.timeout)
    }

    /// So many times what the threshold allows head.
    fn times_base(&self, factor: f64) -> Duration {
        let seconds = self.base_time.as_secs_f64() * self.margin() * factor;
        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
    }

    fn run_base(&mut self) -> Result<(), EarlyEnd> {
        let timeout = self.settings.timeout;
        // With no base there is no verdict, and head is not to blame for that.
        let trouble = match self.referee.run(&self.heat.base, &self.input, self.mode, timeout)? {
            Attempt::Finished(run) => {
                self.base_time = run.time;
                self.base_gave_up.extend(run.gave_up);
                return Ok(());
            }
            Attempt::Rejected(wrong @ Problem::Wrong(_)) => return Err(self.reject("base", wrong)),
            Attempt::Rejected(problem) => problem,
            Attempt::OutOfTime { answered } => Problem::Failed(format!(
                "it was stopped at the timeout of {}, with {answered} of {} answers written",
                humantime::format_duration(timeout),
                self.input.puzzles
            )),
        };
        Err(Error::Usage(format!("base {trouble}")).into())
    }

    /// Runs head. While it keeps losing, it is stopped as soon as it has lost again. Otherwise it
    /// runs to the end, so that a rare hang cannot hide among the pairs that it wins.
    fn run_head_after(&mut self, last: HeadTime) -> Result<HeadTime, EarlyEnd> {
        let limit = self.losing_time();
        let run = match last.was_stopped || last.time > limit {
            true => self.run_head(limit)?,
            false => Some(self.run_head_to_the_end()?),
        };
        Ok(HeadTime { was_stopped: run.is_none(), time: run.map_or(limit, |run| run.time) })
    }

    fn run_head_to_the_end(&mut self) -> Result<Finished, EarlyEnd> {
        let limit = self.hang_time();
        if let Some(run) = self.run_head(limit)? {
            return Ok(run);
        }
        let [base, head] = [self.base_time, limit].map(|time| time.as_secs_f64());
        self.result.note(format!(
            "head was stopped after {}, where base takes {}",
            time(head),
            time(base)
        ));
        let puzzles = self.input.puzzles as f64;
        self.result.timing = Some(Timing {
            base: base / puzzles,
            head: head / puzzles,
            change: Ratio { estimate: head / base, low: 0.0, high: f64::INFINITY },
            pairs: 1,
            is_lower_bound: true,
        });
        Err(EarlyEnd::Verdict(Verdict::Slower))
    }

    /// `None` if it ran out of time.
    fn run_head(&mut self, limit: Duration) -> Result<Option<Finished>, EarlyEnd> {
        let run = match self.referee.run(&self.heat.head, &self.input, self.mode, limit)? {
            Attempt::Finished(run) => run,
            Attempt::OutOfTime { .. } => return Ok(None),
            Attempt::Rejected(problem) => return Err(self.reject("head", problem)),
        };
        let puzzles = &self.referee.set.puzzles;
        let given_up: Vec<usize> = run.gave_up.difference(&self.base_gave_up).copied().collect();
        if given_up.is_empty() {
            return Ok(Some(run));
        }
        let of_all = format!("{} of {}", given_up.len(), counted(puzzles.len(), "puzzle"));
        let examples = given_up.iter().take(3).map(|&index| puzzles.at(index).to_string());
        self.result
            .notes
            .push((format!("head gives up on {of_all}, which base finishes"), examples.collect()));
        Err(EarlyEnd::Verdict(Verdict::GivesUp))
    }

    fn reject(&mut self, who: &str, problem: Problem) -> EarlyEnd {
        let (message, puzzle) = problem.without_puzzle();
        self.result.notes.push((format!("{who} {message}"), puzzle));
        EarlyEnd::Verdict(if let Problem::Wrong(_) = problem {
            Verdict::Wrong
        } else {
            Verdict::Failed
        })
    }
}
