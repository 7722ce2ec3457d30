//! An outside solver with a fault of your choice, for `scripts/check-gate` to try the gates on.
//!
//! usage: faulty_solver LIMIT FAULT
//!
//! FAULT is `none`, `hang`, `wrong`, `no-proof`, `give-up=N` for one puzzle in N, or `slow=FACTOR`.

use std::error::Error;
use std::io::{self, BufWriter, Write};
use std::{env, thread};

use cpu_time::ProcessTime;
use ninefold_core::{Backend, Grid, Limits, SolverName};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, limit, fault] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: faulty_solver LIMIT FAULT".into());
    };
    let (fault, amount) = fault.split_once('=').unwrap_or((fault, "1"));
    let limits = Limits::solutions(if fault == "no-proof" { 1 } else { limit.parse()? });
    let mut solver = "dlx".parse::<SolverName>()?.build(Backend::best());

    let mut out = BufWriter::new(io::stdout().lock());
    for (index, line) in io::stdin().lines().enumerate() {
        let puzzle: Grid = line?.parse()?;
        let found = solver.search(&puzzle, limits);
        match fault {
            "give-up" if index % amount.parse::<usize>()? == 0 => writeln!(out, "gave-up")?,
            "wrong" if index == 6 => writeln!(out, "{puzzle} 1")?,
            "hang" => loop {
                thread::park();
            },
            _ => writeln!(out, "{} {}", found.first, found.solutions)?,
        }
    }
    out.flush()?;

    // By the CPU's time and not the clock's, so that a busy machine delays it as it would real work.
    if fault == "slow" {
        let end = ProcessTime::now().as_duration().mul_f64(amount.parse()?);
        while ProcessTime::now().as_duration() < end {}
    }
    Ok(())
}
