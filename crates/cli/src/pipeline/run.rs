//! One run of a command over its inputs.

use std::path::PathBuf;
use std::sync::Mutex;

use anyhow::{Context, Result, ensure};
use ninefold_core::{Backend, Board, Grid, Marks, Solver, SolverName};
use ninefold_formats::{Format, Puzzles, ReadOptions, Records, Schema};

use super::answer::Behind;
use super::delivery::{Delivery, Packer};
use super::feed::{Feed, Portion};
use super::job::{Batch, Job, Kind, Solvers};
use super::report::{Report, Totals};
use super::schedule::{self, Sizes, lock};
use super::turns::{Turn, Turns};
use crate::args::{Input, Output};
use crate::exit::Exit;
use crate::output::Destination;
use crate::pages::Book;

/// 8192 plain lines. The last passes of a batch have idle lanes, so smaller chunks are slower.
const LARGEST_CHUNK: usize = 8192 * 82;

/// A command's inputs and output. A [`Job`] gives the answers.
pub struct Pipeline<'a> {
    inputs: Vec<PathBuf>,
    pub options: ReadOptions,
    /// The flag that names the inputs' column, unless the puzzles of all columns are read.
    column_flag: Option<&'static str>,
    /// Other files that the command reads, which `-o` must not name either.
    also_read: Vec<PathBuf>,
    /// The command's own columns, for the formats that have columns.
    columns: &'a [&'static str],
    /// Columns of an input that no longer hold for the puzzles that are written.
    pub stale_columns: &'static [&'static str],
    pub gives: Gives,
    /// Whether `-o` may name a book.
    pub can_make_book: bool,
    /// Whether a puzzle with several solutions fails the run.
    pub must_be_unique: bool,
    /// The exit status of a run without failures whose output pipe is closed early.
    pub closed_pipe_exit: Exit,
    /// The solver that each thread keeps for the job.
    solver: SolverName,
    /// `None` if the run is only for its messages and its state.
    output: Option<&'a Output>,
    backend: Backend,
}

/// What a command's answers are, since an array can hold only some.
#[derive(Clone, Copy, PartialEq)]
pub enum Gives {
    Solutions,
    Puzzles,
    Words,
}

/// What each thread keeps from chunk to chunk. A solver is made when its kind of puzzle first comes.
#[derive(Default)]
struct Worker {
    for_grids: Option<Box<dyn Solver<Grid>>>,
    for_boards: Option<Box<dyn Solver<Board>>>,
    for_marks: Option<Box<dyn Solver<Marks>>>,
    buffer: Vec<u8>,
}

impl<'a> Pipeline<'a> {
    pub fn new(
        input: &Input,
        output: &'a Output,
        columns: &'a [&'static str],
        backend: Backend,
    ) -> Self {
        let options =
            ReadOptions { samples_columns: output.has_columns(), ..input.reading.options() };
        Pipeline {
            inputs: input.paths(),
            options,
            column_flag: Some("--column"),
            stale_columns: &[],
            also_read: Vec::new(),
            columns,
            gives: Gives::Solutions,
            can_make_book: false,
            must_be_unique: false,
            closed_pipe_exit: Exit::Success,
            solver: SolverName::default(),
            output: Some(output),
            backend,
        }
    }

    /// A run over other files that writes nothing.
    pub fn over_others(&self, column: Option<String>) -> Pipeline<'a> {
        let options = ReadOptions {
            column,
            container: None,
            solution_column: None,
            samples_columns: true,
            ..self.options.clone()
        };
        Pipeline {
            inputs: self.also_read.clone(),
            options,
            column_flag: None,
            also_read: Vec::new(),
            output: None,
            ..*self
        }
    }

    pub fn without_output(self) -> Self {
        Pipeline { output: None, ..self }
    }

    pub fn with_solver(self, solver: SolverName) -> Self {
        Pipeline { solver, ..self }
    }

    pub fn also_reading(self, also_read: Vec<PathBuf>) -> Result<Self> {
        let is_stdin = |path: &&PathBuf| {
            ["-", "/dev/stdin", "/dev/fd/0"].iter().any(|name| path.as_os_str() == *name)
        };
        let uses = self.inputs.iter().chain(&also_read).filter(is_stdin).count();
        ensure!(uses <= 1, "standard input can be read only once; save one of the two in a file");
        Ok(Pipeline { also_read, ..self })
    }

    pub fn run(self, job: &impl Job<State = ()>) -> Result<Totals> {
        self.run_in_turns(&mut Turns::new(()), job)?.finish()
    }

    /// Runs a job that takes turns, in input order, with some state. The output is not yet in place.
    pub fn run_in_turns<J: Job>(self, turns: &mut Turns<J::State>, job: &J) -> Result<Report> {
        self.run_steps(turns, &|worker, step, turn| match step.records.puzzles() {
            Puzzles::Grids(grids) if J::IS_QUICK => {
                let batch = step.batch(grids, &mut worker.for_grids)?;
                let mut answers = job.answer(batch, turn)?;
                step.solvers.backend.vectorize(
                    #[inline(always)]
                    || { step.packer }.add_records(step.records, &mut answers),
                );
                Ok(())
            }
            Puzzles::Grids(grids) => step.run(job, grids, &mut worker.for_grids, turn),
            Puzzles::Boards(boards) => step.run(job, boards, &mut worker.for_boards, turn),
            Puzzles::Marks(marks) => step.run(job, marks, &mut worker.for_marks, turn),
        })
    }

    fn run_steps<T: Send>(self, turns: &mut Turns<T>, take_step: TakeStep<T>) -> Result<Report> {
        let mut feed = Feed::new(&self.inputs, &self.options);
        let (schema, mut report, total, side) = self.open_output(&mut feed)?;
        let book_columns = report.book.as_ref().map(|_| self.columns);
        let progress = report.progress.for_searches();
        let solvers = &Solvers { name: self.solver, backend: self.backend, progress };
        let block_queue = report.block_queue();
        let writes_boards =
            self.output.is_some() && (self.gives != Gives::Words || schema.format().has_columns());
        // Output buffers that have been written, and are worth using again.
        let spare_buffers = Mutex::new(Vec::<Vec<u8>>::new());

        let work = |worker: &mut Worker,
                    task: Result<(Portion, Turn<T>)>,
                    send_early: &dyn Fn(Delivery)| {
            block_queue.compress_pending();
            let (Portion { claim, plan, is_first }, turn) = match task {
                Ok(task) => task,
                Err(failure) => {
                    return (Delivery { read_failure: Some(failure), ..Delivery::default() }, 0);
                }
            };
            let chunk = match claim.read().with_context(|| plan.name().to_owned()) {
                Ok(chunk) => chunk,
                Err(error) => return (Delivery { fatal: Some(error), ..Delivery::default() }, 0),
            };
            let (size, is_last) = (chunk.size(), chunk.is_last());
            let mut delivery = Delivery {
                bytes: lock(&spare_buffers).pop().unwrap_or_default(),
                ..Delivery::default()
            };
            if is_first {
                let notes = plan.notes(self.column_flag).into_iter();
                delivery.notes = notes.map(|note| format!("{}: {note}", plan.name())).collect();
            }
            let runs = chunk.parse(self.backend);
            for (turn, records) in turn.split(runs.len()).into_iter().zip(runs) {
                let writer = schema.writer(Some(&plan), records.notation());
                let must_be_unique = self.must_be_unique;
                let packer = Packer {
                    delivery: &mut delivery,
                    writer,
                    send_early,
                    must_be_unique,
                    book_columns,
                };
                let taken = (self.check_array(schema.format(), side, &records)).and_then(|()| {
                    take_step(worker, Step { records: &records, solvers, packer }, turn)
                });
                if let Err(error) = taken {
                    delivery.fatal = Some(error);
                    break;
                }
                delivery.add_reader_counts(&records);
                if writes_boards {
                    delivery.read_back.add_records(&records, schema.format());
                }
                worker.buffer = records.into_buffer();
            }
            delivery.progress = size as u64;
            delivery.ends_input = is_last.then_some(plan);
            (delivery, size)
        };
        schedule::run(
            Sizes { largest: LARGEST_CHUNK, total },
            Worker::default,
            |worker, size| {
                Some(feed.next(size, &mut worker.buffer)?.map(|portion| (portion, turns.next())))
            },
            work,
            |delivery| {
                let mut bytes = report.take(delivery);
                bytes.clear();
                lock(&spare_buffers).push(bytes);
            },
        );
        Ok(report)
    }

    /// An array holds boards of one `side`, and no pencil marks.
    fn check_array(&self, format: Format, side: usize, records: &Records) -> Result<()> {
        let (name, notation) = (records.plan().name(), records.notation());
        if format == Format::Npy {
            let found = notation.geometry().side();
            ensure!(
                found == side,
                "{name}: a .npy file holds boards of one size, and these are {side}x{side} and {found}x{found}; try .csv"
            );
            let has_marks = notation.has_marks() && self.gives == Gives::Puzzles;
            ensure!(!has_marks, "{name}: a .npy file cannot hold pencil marks; try .csv");
        }
        Ok(())
    }

    /// Gives the output's schema, its report with the header written, the inputs' size if known, and the
    /// side of the first one's boards.
    fn open_output(&self, feed: &mut Feed) -> Result<(Schema, Report, Option<u64>, usize)> {
        let (format, compression) =
            self.output.map(Output::encoding).transpose()?.unwrap_or_default();
        ensure!(
            self.gives != Gives::Words || format != Some(Format::Npy),
            "a .npy file holds grids, and this command gives none; try .csv"
        );
        let is_book = self.output.is_some_and(Output::is_book);
        ensure!(
            !is_book || self.can_make_book || self.gives == Gives::Puzzles,
            "-o cannot write a .html file here; generate, solve, rate, shuffle, minimize and dedupe make a book of one"
        );
        let destination = match self.output {
            Some(output) => Destination::open(
                output.output.as_deref(),
                &[&self.inputs[..], &self.also_read].concat(),
            )?,
            None => Destination::nowhere(),
        };
        let first = feed.plan();
        let format = format.or(first.as_deref().map(Format::like)).unwrap_or(Format::Line);
        let schema = Schema::new(
            format,
            self.columns,
            self.stale_columns,
            first.as_deref(),
            self.inputs.len() > 1,
        );

        let size_of = |path: &PathBuf| {
            path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len())
        };
        let is_unpacked = first.as_ref().is_some_and(|plan| plan.is_read_as_stored());
        let total = self.inputs.iter().map(size_of).sum::<Option<u64>>().filter(|_| is_unpacked);
        let shows_stats = self.output.is_some_and(|output| output.stats);
        let side = first.as_ref().map_or(9, |plan| plan.notation().geometry().side());
        let mut report = Report::new(destination, format, compression, side, total, shows_stats)?;
        report.closed_pipe_exit = self.closed_pipe_exit;
        report.book = is_book.then(Book::default);
        if first.is_some() || !feed.has_failures() {
            report.take(Delivery { bytes: schema.header(), ..Delivery::default() });
        }
        Ok((schema, report, total, side))
    }
}

/// A job behind a pointer, so that all else is compiled just once.
type TakeStep<'a, T> = &'a (dyn Fn(&mut Worker, Step, Turn<T>) -> Result<()> + Sync);

/// One run of records on its way to a delivery.
struct Step<'a> {
    records: &'a Records,
    solvers: &'a Solvers,
    packer: Packer<'a>,
}

impl<'a> Step<'a> {
    fn batch<P: Kind>(
        &self,
        puzzles: &'a [P],
        kept: &'a mut Option<Box<dyn Solver<P>>>,
    ) -> Result<Batch<'a, P>> {
        let solver = match kept {
            Some(solver) => solver,
            None => kept.insert(
                self.solvers.build().with_context(|| self.records.plan().name().to_owned())?,
            ),
        };
        Ok(Batch { records: self.records, puzzles, solver: &mut **solver, solvers: self.solvers })
    }

    fn run<J: Job, P: Kind>(
        self,
        job: &J,
        puzzles: &'a [P],
        solver: &'a mut Option<Box<dyn Solver<P>>>,
        turn: Turn<J::State>,
    ) -> Result<()> {
        let mut answers = job.answer(self.batch(puzzles, solver)?, turn)?;
        self.pack(answers.iter_mut().map(|answer| Behind(answer)).collect());
        Ok(())
    }

    fn pack(mut self, mut answers: Vec<Behind>) {
        self.solvers.backend.vectorize(
            #[inline(always)]
            || self.packer.add_records(self.records, &mut answers),
        )
    }
}
