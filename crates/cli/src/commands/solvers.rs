use anyhow::Result;
use clap::Args;
use ninefold_core::SolverName;

use crate::exit::Exit;
use crate::output::print;

/// List the solvers
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold solvers")]
pub struct Solvers;

impl Solvers {
    pub fn run(self) -> Result<Exit> {
        let line = |solver: SolverName| format!("{:8} {}\n", solver.to_string(), solver.summary());
        print(&SolverName::all().map(line).collect::<String>())?;
        Ok(Exit::Success)
    }
}
