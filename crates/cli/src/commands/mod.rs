//! The commands, a file for each.

mod canon;
mod compare;
mod count;
mod dedupe;
mod enumerate;
mod explain;
mod generate;
mod inspect;
mod manual;
mod minimize;
mod rate;
mod shuffle;
mod solve;
mod solvers;
mod trace;
mod track;
mod verify;

use std::num::NonZero;

use anyhow::Result;
use clap::{Parser, Subcommand};
use ninefold_core::Backend;

use crate::exit::Exit;

/// Solve, check, explain and generate Sudoku in bulk, compare solvers, and track their speed.
#[derive(Parser)]
#[command(
    name = "ninefold",
    max_term_width = 100,
    after_help = "\
Example:
  ninefold solve puzzles.txt -o solutions.txt

Exit codes:
  0  all is well
  1  some puzzle, answer or solver failed
  2  wrong usage, a failed read or write, or no verdict

NINEFOLD_SIMD=avx512|avx2|neon|portable forces a back end."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Threads to use [default: all cores]
    #[arg(short = 'j', long, global = true, value_name = "N")]
    threads: Option<NonZero<u16>>,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Solve),
    Count(count::CountSolutions),
    Enumerate(enumerate::Enumerate),
    Verify(verify::Verify),
    Explain(explain::Explain),
    Generate(generate::Generate),
    Rate(rate::Rate),
    Minimize(minimize::Minimize),
    Shuffle(shuffle::Shuffle),
    Canon(canon::Canon),
    Dedupe(dedupe::Dedupe),
    Inspect(inspect::Inspect),
    Solvers(solvers::Solvers),
    Compare(compare::Compare),
    Trace(trace::Trace),
    #[command(subcommand)]
    Track(track::Track),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Cli {
    pub fn run(self, backend: Backend) -> Result<Exit> {
        // Without the flag, the pool starts only when some work proves long enough to need it.
        if let Some(threads) = self.threads {
            rayon::ThreadPoolBuilder::new()
                .num_threads(threads.get().into())
                .use_current_thread()
                .build_global()?;
        }
        match self.command {
            Command::Solve(command) => command.run(backend),
            Command::Count(command) => command.run(backend),
            Command::Enumerate(command) => command.run(backend),
            Command::Verify(command) => command.run(backend),
            Command::Explain(command) => command.run(backend),
            Command::Generate(command) => command.run(backend),
            Command::Rate(command) => command.run(backend),
            Command::Minimize(command) => command.run(backend),
            Command::Shuffle(command) => command.run(backend),
            Command::Canon(command) => command.run(backend),
            Command::Dedupe(command) => command.run(backend),
            Command::Inspect(command) => command.run(),
            Command::Solvers(command) => command.run(),
            Command::Compare(command) => command.run(backend),
            Command::Trace(command) => command.run(),
            Command::Track(command) => command.run(backend),
            Command::Completions(command) => command.run(),
            Command::Man(command) => command.run(),
        }
    }
}
