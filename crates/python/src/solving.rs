//! `solve`, `count` and `verify`.

use std::sync::Mutex;

use ninefold_core::{AnyGrid, Count, Limits, Outcome, Puzzle, SolveOptions, parallel};
use ninefold_notation::{FieldParser, RecordError};
use pyo3::prelude::*;

use crate::input::Input;
use crate::notation::{Notation, by_kind, store};
use crate::output::{Arrays, Job};
use crate::value_error;

/// Above 9x9, the node budget for finding the solution that cells are scored against. It equals
/// that of `ninefold verify`, so that both score the same puzzles.
const LARGE_BOARD_MAX_NODES: u64 = 20_000;

/// Solutions, and for each row its status.
#[pyfunction]
pub fn solve<'py>(
    py: Python<'py>,
    puzzles: Input<'py>,
    notation: &Notation,
    any: bool,
    max_nodes: Option<u64>,
) -> PyResult<Arrays<'py>> {
    let rows = puzzles.rows(&notation.0)?;
    let options = SolveOptions::default().with_any(any).with_max_nodes(max_nodes);
    let job = Job::on(&rows, notation.0.geometry().cells());
    by_kind!(notation.0, |P| job.run::<P, 1>(py, |_, solver, share| {
        let outcomes = solver.solve_batch(&rows.puzzles(share.rows)?, options);
        for ((outcome, grid), numbers) in outcomes.iter().zip(share.grids).zip(share.numbers) {
            outcome.solution().inspect(|solution| store(**solution, grid));
            *numbers = [outcome.status() as i64];
        }
        Ok(())
    }))
}

/// For each row its status and its count.
#[pyfunction]
pub fn count<'py>(
    py: Python<'py>,
    puzzles: Input<'py>,
    notation: &Notation,
    limit: u64,
    max_nodes: Option<u64>,
) -> PyResult<Arrays<'py>> {
    let rows = puzzles.rows(&notation.0)?;
    let limits = Limits::solutions(limit).with_max_nodes(max_nodes);
    // Ctrl-C is noticed between shares, so none may hold too many solutions.
    let mut job = Job::on(&rows, 0);
    job.largest_share =
        ((1 << 26) / limits.max_solutions()).clamp(1, job.largest_share as u64) as usize;
    job.is_brief &= limit <= 1000;
    by_kind!(notation.0, |P| job.run::<P, 2>(py, |context, solver, share| {
        let puzzles = rows.puzzles(share.rows)?;
        let counts = parallel::count_batch(solver, &|| context.solver(), &puzzles, limits);
        for (numbers, count) in share.numbers.iter_mut().zip(counts) {
            let solutions = match count {
                Count::Exactly(solutions) | Count::AtLeast(solutions) => solutions,
                Count::Invalid(_) | Count::GaveUp => 0,
            };
            *numbers = [count.status() as i64, solutions as i64];
        }
        Ok(())
    }))
}

/// The index of each row whose answer is wrong, and the reason.
type WrongRows = Vec<(usize, String)>;

/// For each row its blank count and its correctly filled count, and the rows with wrong answers.
///
/// Both counts are 0 unless `counts_cells` is true and the puzzle has a unique solution.
#[pyfunction]
pub fn verify<'py>(
    py: Python<'py>,
    puzzles: Input<'py>,
    notation: &Notation,
    answers: Input<'py>,
    counts_cells: bool,
) -> PyResult<(Arrays<'py>, WrongRows)> {
    let (puzzles, answers) =
        (puzzles.rows(&notation.0)?, answers.rows(&notation.0.without_marks())?);
    if puzzles.len() != answers.len() {
        return Err(value_error(format_args!(
            "{} puzzles and {} answers",
            puzzles.len(),
            answers.len()
        )));
    }
    let max_nodes = (notation.0.side() > 9).then_some(LARGE_BOARD_MAX_NODES);
    let options = SolveOptions::default().with_max_nodes(max_nodes);
    let wrong_rows = Mutex::new(Vec::new());
    let job = Job::on(&puzzles, 0);
    let arrays = by_kind!(notation.0, |P| job.run::<P, 2>(py, |_, solver, share| {
        let batch = puzzles.puzzles::<P>(share.rows.clone())?;
        let outcomes = if counts_cells { solver.solve_batch(&batch, options) } else { Vec::new() };
        let mut parser = FieldParser::new(&answers.notation);
        for (index, (row, puzzle)) in share.rows.zip(&batch).enumerate() {
            let answer = answers.read_answer(row, puzzle, &mut parser);
            if let Some(Outcome::Unique(solution)) = outcomes.get(index) {
                share.numbers[index] =
                    count_cells(&puzzle.decided(), solution, answer.as_ref().ok());
            }
            let reason = match answer {
                Ok(answer) => puzzle.verify(&answer).err().map(|mistake| mistake.to_string()),
                // A conversion to a number lost the digits, so the answer cannot be scored.
                Err(error @ RecordError::Number(_)) => {
                    return Err(value_error(format_args!("answer {row}: {error}")));
                }
                Err(error) => Some(format!("the answer is no grid: {error}")),
            };
            if let Some(reason) = reason {
                wrong_rows.lock().map_err(value_error)?.push((row, reason));
            }
        }
        Ok(())
    }))?;
    Ok((arrays, wrong_rows.into_inner().map_err(value_error)?))
}

/// The number of blanks in `givens`, and the number of those in which `answer` equals `solution`.
fn count_cells<G: AnyGrid>(givens: &G, solution: &G, answer: Option<&G>) -> [i64; 2] {
    let cells =
        givens.numbers().iter().zip(solution.numbers()).zip(answer.unwrap_or(givens).numbers());
    cells.fold([0, 0], |[blank_count, correct_count], ((&given, expected), actual)| {
        let is_blank = given == 0;
        [
            blank_count + i64::from(is_blank),
            correct_count + i64::from(is_blank & (expected == actual)),
        ]
    })
}
