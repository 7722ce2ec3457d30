//! One solver's steps on one puzzle.

use std::fmt;

use ninefold_core::{AnyPuzzle, Backend, Solvable, SolverName, Square, Step};

use crate::error::Error;
use crate::page::units::counted;

/// The search for a first solution, as far as it was followed.
///
/// ```
/// use ninefold_bench::{Ending, Trace};
/// use ninefold_core::Board;
///
/// let puzzle: Board = "1... ..2. .3.. ...4".parse().unwrap();
/// let trace = Trace::record("dlx".parse()?, &puzzle.into(), 5)?;
/// assert_eq!(trace.ending, Ending::CutOff(5));
/// # Ok::<(), ninefold_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// Who searched.
    pub solver: SolverName,
    /// What it did.
    pub steps: Vec<Step<Square>>,
    /// Why there are no more steps.
    pub ending: Ending,
}

/// How a trace ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The last step is a solution.
    Solved,
    /// Every branch was tried.
    NoSolution,
    /// The search goes on after so many steps.
    CutOff(usize),
}

impl Trace {
    /// Follows a solver that places one digit at a time, for at most `max_steps` steps.
    pub fn record(
        solver: SolverName,
        puzzle: &AnyPuzzle,
        max_steps: usize,
    ) -> Result<Trace, Error> {
        // One more shows whether the search goes on.
        let wanted = max_steps.saturating_add(1);
        let mut steps = match puzzle {
            AnyPuzzle::Grid(grid) => steps_of(solver, grid, wanted)?,
            AnyPuzzle::Board(board) => steps_of(solver, board, wanted)?,
            AnyPuzzle::Marks(_) => {
                return Err(Error::Usage(
                    "trace cannot take pencil marks; compare and solve --counters count their nodes".into(),
                ));
            }
        };
        let ending = match steps.last() {
            _ if steps.len() > max_steps => Ending::CutOff(max_steps),
            Some(Step::Solution) => Ending::Solved,
            _ => Ending::NoSolution,
        };
        steps.truncate(max_steps);
        Ok(Trace { solver, steps, ending })
    }
}

fn steps_of<P: Solvable>(
    name: SolverName,
    puzzle: &P,
    max_steps: usize,
) -> Result<Vec<Step<Square>>, Error> {
    let mut solver = name.build_for::<P>(Backend::best()).map_err(|_| {
        Error::Usage(format!(
            "{name} cannot take boards of other sizes than 9x9; dlx and dfs can be traced on any"
        ))
    })?;
    let steps = solver.hooks().and_then(|hooks| hooks.trace(puzzle, max_steps)).ok_or_else(|| {
        Error::Usage(format!("{name} settles many cells at once, so it has no steps to show; try dfs:cell=fewest,infer=locked"))
    })?;
    Ok(steps.into_iter().map(Step::on_board).collect())
}

impl fmt::Display for Ending {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Ending::Solved => f.write_str("Solved"),
            Ending::NoSolution => f.write_str("No solution"),
            Ending::CutOff(steps) => write!(f, "Cut off after {}", counted(steps, "step")),
        }
    }
}
