//! Measuring solvers side by side, in rounds.

use std::ops::RangeInclusive;
use std::time::Duration;

use ninefold_core::{Backend, Limits, Named, Random};

use super::entrant::{Entrant, EntrantKind};
use super::in_process::{OutOfTime, Pass};
use super::outside::{InputFile, Program, Reply};
use super::referee::{Attempt, Referee};
use super::searches::Solvers;
use super::stopwatch::{HAS_CPU_TIME, timer_cost};
use super::too_slow;
use super::truth::Budget;
use crate::error::Error;
use crate::results::{
    CounterLists, Machine, MeasuredSet, Mode, Problem, RecordedSettings, Results, Run,
};
use crate::sets::Set;
use crate::stats::{Ratio, median};

/// A pass shorter than this is repeated within its round.
const SHORTEST_ROUND: Duration = Duration::from_millis(5);
/// Without a set number of rounds, each set and mode gets as many as fit in `TIME_FOR_ROUNDS`.
/// That is measured time, so a busy machine gets as many as an idle one.
const ROUNDS: RangeInclusive<usize> = 3..=20;
const TIME_FOR_ROUNDS: Duration = Duration::from_millis(1500);
/// One stray round among three widens an interval a lot. So while one spans more than this factor,
/// there may be so many rounds, within so much time.
const WIDEST_INTERVAL: f64 = 1.25;
const ROUNDS_WHILE_UNCLEAR: usize = 7;
const TIME_WHILE_UNCLEAR: Duration = Duration::from_secs(15);

/// How to measure. More fields may come, so end a literal with `..Settings::default()`.
#[derive(Clone, Debug)]
pub struct Settings {
    /// What the solvers are asked.
    pub modes: Vec<Mode>,
    /// The budget for one puzzle. It cannot be imposed on a program.
    pub max_nodes: u64,
    /// The budget for one pass over a set.
    pub timeout: Duration,
    /// Timed passes of each solver. By default, from 3 for slow ones to 20.
    pub rounds: Option<usize>,
    /// If not 0, each puzzle is replaced by this many random equivalent ones.
    pub shuffles: usize,
    /// For the shuffles, and for the order within each round.
    pub seed: u64,
    /// The back end that the built-in entrants were made with.
    pub backend: Backend,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            modes: Mode::ALL.into(),
            max_nodes: 3_000_000,
            timeout: Duration::from_secs(30),
            rounds: None,
            shuffles: 0,
            seed: 0,
            backend: Backend::best(),
        }
    }
}

/// Measures every entrant on every set, on this thread. `progress` is told what is being measured.
pub fn compare(
    entrants: &mut [Entrant],
    sets: &[Set],
    settings: &Settings,
    mut progress: impl FnMut(&str),
) -> Result<Results, Error> {
    check_names("solvers", &entrants.iter().map(Entrant::name).collect::<Vec<_>>())?;
    check_names("sets", &sets.iter().map(|set| &*set.name).collect::<Vec<_>>())?;
    entrants.iter().try_for_each(|entrant| check_suited(entrant, sets))?;
    let &Settings { max_nodes, timeout, shuffles, seed, backend, .. } = settings;
    let referee_for = |set: &Set| {
        progress(&format!("counting the solutions in {}", set.name));
        Referee::new(set.shuffled(shuffles, seed)?, Budget { max_nodes, time: timeout }, backend)
    };
    let referees: Vec<Referee> = sets.iter().map(referee_for).collect::<Result<_, _>>()?;

    let timer_cost = timer_cost();
    let recorded = RecordedSettings { seed, shuffles, max_nodes, counter_threshold: 0.0 };
    let mut results =
        Results::new(recorded, Machine::this(backend), timer_cost.as_secs_f64() * 1e9);
    for referee in &referees {
        let (set, puzzles) = (&referee.set, &referee.set.puzzles);
        let clashes = puzzles.clashes();
        let takes_part =
            |entrant: &&mut Entrant| !entrant.is_optional || entrant.refusal(set).is_none();
        let mut entrants: Vec<&mut Entrant> = entrants.iter_mut().filter(takes_part).collect();
        for &mode in Mode::ALL.iter().filter(|mode| settings.modes.contains(mode)) {
            let limits = Limits::solutions(mode.limit()).with_max_nodes(Some(max_nodes));
            let pass = Pass { clashes: &clashes, limits, timer_cost, timeout };
            let contest = Contest { referee, pass, mode };
            results.runs.extend(contest.hold(&mut entrants, settings, &mut progress)?);
        }
        results.sets.push(MeasuredSet {
            name: set.name.clone(),
            shape: puzzles.shape(),
            digest: set.digest(),
            puzzles: puzzles.iter().map(|puzzle| puzzle.to_string()).collect(),
            solutions: referee.truths.iter().map(|truth| truth.symbol()).collect(),
        });
    }
    Ok(results)
}

fn check_names(what: &str, names: &[&str]) -> Result<(), Error> {
    match (1..names.len()).find(|&index| names[..index].contains(&names[index])) {
        Some(index) => Err(Error::Usage(format!("two {what} are called {}", names[index]))),
        None if names.is_empty() => Err(Error::Usage(format!("there are no {what} to measure"))),
        None => Ok(()),
    }
}

/// Refuses an entrant that was asked for and can take none of the sets.
fn check_suited(entrant: &Entrant, sets: &[Set]) -> Result<(), Error> {
    let refusals: Option<Vec<&str>> = sets.iter().map(|set| entrant.refusal(set)).collect();
    match refusals.filter(|_| !entrant.is_optional) {
        Some(refusals) => {
            Err(Error::Usage(format!("{} on {}: {}", entrant.name, sets[0].name, refusals[0])))
        }
        None => Ok(()),
    }
}

/// All entrants on one set in one mode.
struct Contest<'a> {
    referee: &'a Referee,
    pass: Pass<'a>,
    mode: Mode,
}

/// One entrant's figures so far.
struct Scorecard {
    run: Run,
    passes_per_round: u32,
    /// The time of all its passes.
    spent: Duration,
    /// For each round, each puzzle's time.
    puzzle_ns: Vec<Vec<f64>>,
}

impl Contest<'_> {
    fn hold(
        &self,
        entrants: &mut [&mut Entrant],
        settings: &Settings,
        progress: &mut dyn FnMut(&str),
    ) -> Result<Vec<Run>, Error> {
        let new_card = |entrant: &&mut Entrant| Scorecard {
            run: Run::new(&entrant.name, &self.referee.set.name, self.mode),
            passes_per_round: 1,
            spent: Duration::ZERO,
            puzzle_ns: Vec::new(),
        };
        let mut cards: Vec<Scorecard> = entrants.iter().map(new_card).collect();
        let mut order: Vec<usize> = (0..entrants.len()).collect();
        let mut random = Random::new(settings.seed, 1);
        for round in 0.. {
            if round > settings.rounds.unwrap_or_else(|| rounds_wanted(&cards)).max(1) {
                break;
            }
            let is_warm_up = round == 0;
            random.shuffle(&mut order);
            for &index in &order {
                let card = &mut cards[index];
                if card.run.problem.is_some() {
                    continue;
                }
                progress(&card.run.title());
                card.run.problem = match &mut entrants[index].kind {
                    EntrantKind::InProcess(solvers) => {
                        self.time_solver(solvers, is_warm_up, card).err()
                    }
                    EntrantKind::Outside(program) => {
                        self.time_program(program, is_warm_up, card)?
                    }
                };
            }
        }
        Ok(cards.into_iter().map(Scorecard::finish).collect())
    }

    fn time_solver(
        &self,
        solvers: &mut Solvers,
        is_warm_up: bool,
        card: &mut Scorecard,
    ) -> Result<(), Problem> {
        let puzzles = &self.referee.set.puzzles;
        let by_cpu_time = HAS_CPU_TIME && solvers.is_built_in;
        let mut searches = solvers.on(puzzles).map_err(Problem::Skipped)?;
        let (size, mut times) = (puzzles.len(), vec![Duration::ZERO; puzzles.len()]);
        let total: Duration = (0..card.passes_per_round)
            .map(|_| self.pass.run(&mut *searches, is_warm_up, by_cpu_time, &mut times))
            .sum::<Result<_, _>>()
            .map_err(|OutOfTime(finished)| {
                Problem::Skipped(too_slow::describe(finished, size, self.pass.timeout))
            })?;
        (card.spent, card.run.is_cpu_time) = (card.spent + total, by_cpu_time);
        let mut gave_up = self.referee.check(&searches.claims(), self.mode)?;
        if is_warm_up {
            let passes = SHORTEST_ROUND.div_duration_f64(total).ceil();
            card.passes_per_round = passes.clamp(1.0, 1e4) as u32;
            if let Some(counters) = searches.search_counted(self.pass.limits) {
                gave_up = self.referee.check(&searches.claims(), self.mode)?;
                card.run.counters = CounterLists::of(&counters);
            }
            card.run.gave_up = gave_up.into_iter().collect();
            return Ok(());
        }
        let passes = f64::from(card.passes_per_round);
        card.run.seconds.push(total.as_secs_f64().max(1e-9) / passes);
        if !searches.works_in_batches() {
            card.puzzle_ns.push(times.iter().map(|time| time.as_nanos() as f64 / passes).collect());
        }
        Ok(())
    }

    fn time_program(
        &self,
        program: &Program,
        is_warm_up: bool,
        Scorecard { run, spent, .. }: &mut Scorecard,
    ) -> Result<Option<Problem>, Error> {
        let (mode, timeout) = (self.mode, self.pass.timeout);
        let puzzles = &self.referee.set.puzzles;
        let input = InputFile::new(puzzles, 1)?;
        let mut finished = match self.referee.run(program, &input, mode, timeout)? {
            Attempt::Finished(finished) => finished,
            Attempt::Rejected(problem) => return Ok(Some(problem)),
            Attempt::OutOfTime { answered } => {
                let why =
                    too_slow::describe_program(program, answered, self.referee, mode, timeout)?;
                return Ok(Some(Problem::Failed(why)));
            }
        };
        *spent += finished.time;
        // A program may give up by the clock, so on other puzzles in each round.
        finished.gave_up.extend(&run.gave_up);
        run.gave_up = finished.gave_up.into_iter().collect();
        if is_warm_up {
            run.counters.nodes = finished.nodes;
            return match mode {
                Mode::First => Ok(None),
                Mode::Unique => Referee::test_uniqueness_proof(program, puzzles.shape(), timeout),
            };
        }
        // A program that cannot take empty input keeps its start-up in its time.
        let has_taken_empty_input = run.startup_seconds.len() == run.seconds.len();
        run.seconds.push(finished.time.as_secs_f64());
        let patience = finished.time * 2 + Duration::from_secs(1);
        if has_taken_empty_input
            && let Reply::Answered { time, .. } =
                program.run(&InputFile::new(puzzles, 0)?, mode, patience)?
        {
            *spent += time;
            run.startup_seconds.push(time.as_secs_f64());
        }
        Ok(None)
    }
}

/// How many rounds there should be, going by those so far.
fn rounds_wanted(cards: &[Scorecard]) -> usize {
    let sound = || cards.iter().map(|card| &card.run).filter(|run| run.problem.is_none());
    let is_wide = |(first, other): (&Run, &Run)| {
        let speed = Ratio::of_pairs(&first.seconds, &other.seconds);
        speed.high > speed.low * WIDEST_INTERVAL
    };
    let is_unclear = sound().take(1).cycle().zip(sound().skip(1)).any(is_wide);
    match cards.iter().map(|card| card.spent).sum::<Duration>() {
        spent if spent < TIME_FOR_ROUNDS => *ROUNDS.end(),
        spent if spent < TIME_WHILE_UNCLEAR && is_unclear => ROUNDS_WHILE_UNCLEAR,
        _ => *ROUNDS.start(),
    }
}

impl Scorecard {
    fn finish(self) -> Run {
        let Scorecard { mut run, puzzle_ns: rounds, .. } = self;
        let of_puzzle = |index: usize| {
            median(&rounds.iter().map(|round| round[index]).collect::<Vec<_>>()).round() as u64
        };
        run.puzzle_ns = (0..rounds.first().map_or(0, Vec::len)).map(of_puzzle).collect();
        let startup = run.startup().unwrap_or(0.0);
        // What is left when start-up is nearly all of a run is only noise, so a tenth always stays.
        run.seconds.iter_mut().for_each(|seconds| *seconds -= startup.min(0.9 * *seconds));
        run
    }
}
