use std::ops::{Range, RangeInclusive};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, bail, ensure};
use clap::Args;
use ninefold_core::{
    AnyGrid, Backend, Difficulty, Generator, Geometry, Grid, Kind, Named, Recipe, Solvable, Solver,
    SolverName, Status, Symmetry, parse_clues,
};
use ninefold_explain::{Order, RatingRange, Target, Technique};
use ninefold_formats::{AsValue, BoardOptions, Format, Notation, Row, Schema, Size, Value};

use crate::args::{Output, Seed, by_name, number};
use crate::exit::{Exit, say};
use crate::output::Destination;
use crate::pages::{Book, Entry};
use crate::pipeline::{Delivery, ReadBack, Report, Solvers, schedule};

/// Puzzles that one thread makes at a time, at most.
const LARGEST_TASK: usize = 4096;

/// Make puzzles from a seed
///
/// By default they are minimal and have one solution. Puzzle i depends only on the seed, the options
/// and i, so a longer run begins with the shorter one. Above 9x9, digging stops where a proof is too
/// dear. Such a puzzle has one solution, but may have givens to spare.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ninefold generate -n 1000 --seed 1\n  ninefold generate --difficulty hard --symmetry rotate180 --format boxed\n  ninefold generate --size 6 -n 100 -o small.jsonl\n  ninefold generate -n 60 --rating 2.6-4.0 --symmetry rotate180 -o book.html",
    mut_arg("format", |format| format.help("csv, tsv, jsonl and json carry the solution too [default: by -o's ending, else line]"))
)]
pub struct Generate {
    /// How many
    #[arg(short = 'n', long, value_name = "N", default_value = "1", value_parser = number)]
    count: u64,

    #[command(flatten)]
    seed: Seed,

    /// The side of the board, from 4 to 25 [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<Size>,

    /// The rows and columns of a box, such as 3x2 [default: the squarest with no more rows than columns]
    #[arg(long = "box", value_name = "RxC")]
    box_shape: Option<Geometry>,

    /// What it takes to solve them: naked singles for easy, hidden singles for medium, locked
    /// candidates for hard, guessing for expert, and much guessing for extreme. At 9x9 and without
    /// --clues, easy has 34 to 38 givens and medium 28 to 30
    #[arg(long, value_parser = by_name::<Difficulty>())]
    difficulty: Option<Difficulty>,

    /// Their rating on the scale of Sudoku Explainer, such as 2.6-4.4
    #[arg(long, value_name = "R[-R]", conflicts_with = "technique")]
    rating: Option<RatingRange>,

    /// The technique of their hardest step
    #[arg(long, value_name = "NAME", value_parser = by_name::<Technique>())]
    technique: Option<Technique>,

    /// The number of givens, such as 30 or 22-24. If it reaches 27, the puzzles spread
    /// over the range and need not be minimal
    #[arg(long, value_name = "N[-M]", value_parser = parse_clues)]
    clues: Option<RangeInclusive<usize>>,

    /// The symmetry of the pattern of givens
    #[arg(long, default_value = "none", value_parser = by_name::<Symmetry>())]
    symmetry: Symmetry,

    /// How many solutions they have. In unsolvable ones, no given is repeated in a row, column or box
    #[arg(long, default_value = "unique", value_parser = by_name::<Kind>())]
    kind: Kind,

    /// Shuffle and relabel each puzzle to make it slow for a search in reading order
    #[arg(long)]
    hostile: bool,

    #[command(flatten)]
    output: Output,
}

impl Generate {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        ensure!(self.size != Some(Size::Any), "--size needs a side here, such as 16");
        let board = BoardOptions { size: self.size, box_shape: self.box_shape, symbols: None };
        let geometry = board.geometry()?.unwrap_or(Geometry::NINE);
        let recipe = Recipe::MINIMAL.with_kind(self.kind).with_symmetry(self.symmetry);
        let recipe = recipe.with_clues(self.clues.clone()).with_difficulty(self.difficulty);
        let (recipe, seed) = (recipe.with_hostile(self.hostile), self.seed.get());
        match (geometry, self.rating.map(Target::Rating).or(self.technique.map(Target::Technique)))
        {
            (Geometry::NINE, Some(target)) => {
                self.make_to_order(&Order::new(recipe, target, seed)?, backend)
            }
            (Geometry::NINE, None) => self.make(&Generator::new(recipe, seed)?, geometry, backend),
            (_, None) => {
                self.make(&Generator::with_geometry(geometry, recipe, seed)?, geometry, backend)
            }
            (_, Some(_)) => {
                bail!("--rating and --technique are for 9x9; --difficulty takes any size")
            }
        }
    }

    fn status(&self) -> Status {
        match self.kind {
            Kind::Unique => Status::Unique,
            Kind::Multiple => Status::Multiple,
            Kind::Unsolvable => Status::Unsolvable,
        }
    }

    fn make<G: AnyGrid + Solvable + AsValue>(
        &self,
        generator: &Generator<G>,
        geometry: Geometry,
        backend: Backend,
    ) -> Result<Exit> {
        let columns = &["puzzle", "status", "solution", "cut_short"]
            [..if geometry.side() > 9 { 4 } else { 3 }];
        let (status, cut_short) = (self.status(), AtomicU64::new(0));
        let exit = self.write::<G>(geometry, columns, backend, &|solver, indices, write| {
            for (made, is_cut_short) in generator.puzzles_noting(solver, indices)? {
                if is_cut_short {
                    cut_short.fetch_add(1, Relaxed);
                }
                let values = [
                    made.puzzle.as_value(),
                    Value::Word(status.name()),
                    made.solution.as_ref().filter(|_| status == Status::Unique).into(),
                    Value::Literal(if is_cut_short { "true" } else { "false" }),
                ];
                write(&values[..columns.len()]);
            }
            Ok(())
        })?;
        if let cut_short @ 1.. = cut_short.into_inner() {
            let count = self.count;
            say(format_args!(
                "{cut_short} of {count} may have givens to spare: digging stopped where a proof was too dear"
            ));
        }
        Ok(exit)
    }

    fn make_to_order(&self, order: &Order, backend: Backend) -> Result<Exit> {
        let columns = ["puzzle", "status", "solution", "rating", "technique"];
        self.write::<Grid>(Geometry::NINE, &columns, backend, &|solver, indices, write| {
            for made in order.puzzles(solver, indices)? {
                write(&[
                    Value::Grid(&made.puzzle),
                    Value::Word(Status::Unique.name()),
                    Value::Grid(&made.solution),
                    Value::Literal(&made.rated.rating.to_string()),
                    made.rated
                        .technique
                        .map_or(Value::Nothing, |technique| Value::Word(technique.name())),
                ]);
            }
            Ok(())
        })
    }

    /// Shares the puzzles out among the threads, and writes them in order.
    fn write<G: Solvable>(
        &self,
        geometry: Geometry,
        columns: &[&'static str],
        backend: Backend,
        make: Maker<G>,
    ) -> Result<Exit> {
        let (count, status, output) = (self.count, self.status(), &self.output);
        let (format, compression) = output.encoding()?;
        let (format, is_book) = (format.unwrap_or(Format::Line), output.is_book());
        if is_book {
            Book::check_size(count)?;
        }
        let (schema, standard) =
            (Schema::without_input(format, columns), Notation::standard(geometry));
        let notation =
            if format == Format::Spaced { standard.with_long_numbers() } else { standard };
        let destination = Destination::open(output.output.as_deref(), &[])?;
        let mut report = Report::new(
            destination,
            format,
            compression,
            geometry.side(),
            Some(count),
            output.stats,
        )?;
        report.book = is_book.then(Book::default);
        let mut read_back = ReadBack::default();
        read_back.add_geometry(geometry, format);
        report.take(Delivery { bytes: schema.header(), read_back, ..Delivery::default() });
        let block_queue = report.block_queue();

        let solvers = Solvers {
            name: SolverName::default(),
            backend,
            progress: report.progress.for_searches(),
        };
        let make = |solver: &mut Box<dyn Solver<G>>, indices, delivery: &mut Delivery| {
            let mut writer = schema.writer(None, &notation);
            make(solver, indices, &mut |values| {
                delivery.tally.add(status.into());
                match is_book.then(|| values[0].puzzle()).flatten() {
                    Some(puzzle) => delivery.entries.push(Entry::new(
                        puzzle,
                        true,
                        columns.iter().zip(values),
                        &notation,
                    )),
                    None => writer.write_new(&Row::new(&values[..1], values), &mut delivery.bytes),
                }
            })
        };
        let mut made = 0;
        schedule::run(
            schedule::Sizes { largest: LARGEST_TASK, total: Some(count) },
            || solvers.build().expect("the default solver takes every kind"),
            |_, size| {
                let indices = made..count.min(made + size as u64);
                made = indices.end;
                Some(indices).filter(|indices| !indices.is_empty())
            },
            |solver, indices, _| {
                block_queue.compress_pending();
                let size = indices.end - indices.start;
                let mut delivery = Delivery { progress: size, ..Delivery::default() };
                delivery.fatal = make(solver, indices, &mut delivery).err();
                (delivery, size as usize)
            },
            |delivery| drop(report.take(delivery)),
        );
        Ok(report.finish()?.exit)
    }
}

/// Makes the puzzles with some indices, and gives the columns of each to a function that writes them.
type Maker<'a, G> =
    &'a (dyn Fn(&mut dyn Solver<G>, Range<u64>, &mut dyn FnMut(&[Value])) -> Result<()> + Sync);
