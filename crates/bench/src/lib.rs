//! Compares Sudoku solvers fairly, and gates builds on their performance.
//!
//! ```
//! use ninefold_bench::{Entrant, Graded, Settings, Style, compare};
//! use ninefold_core::{Backend, SolverName};
//!
//! let solvers = SolverName::list("bitmask,dlx")?.into_iter();
//! let mut entrants: Vec<_> = solvers.map(|name| Entrant::built_in(name, Backend::best())).collect();
//! let sets = [Graded::all()[0].generate(Some(100))?];
//! let settings = Settings { rounds: Some(3), ..Settings::default() };
//! let results = compare(&mut entrants, &sets, &settings, |_| {})?;
//! assert!(results.faults().is_empty());
//! println!("{}", results.to_tables(Style::Text, None)?);
//! # Ok::<(), ninefold_bench::Error>(())
//! ```
//!
//! [`Results`] has the measurements as values. The example `own_solver` enters a solver of your own.

mod chart;
mod error;
mod measure;
pub mod page;
mod replay;
mod report;
mod results;
mod sets;
mod stats;
mod track;

pub use error::Error;
pub use measure::{Entrant, Program, Settings, compare, stop_programs};
pub use page::Style;
pub use replay::{Ending, Trace, TracedPuzzle, trace_page};
pub use results::{CounterLists, Machine, MeasuredSet, Mode, Problem, Results, Run};
pub use sets::{Graded, Puzzles, Set, Shape, Sweep};
pub use track::{Diff, Heat, Race, RaceSettings, Suite, Verdict, diff, history_page, race};
