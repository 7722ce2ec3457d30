//! What rests on the human techniques: `explain`, their ratings, and puzzles to order.

use std::ops::Range;
use std::sync::Mutex;

use ninefold_core::{Grid, Marks, Named, Outcome, Puzzle, Solvable, SolveOptions, Solver, Status};
use ninefold_explain::{Explanation, Order, ProperPuzzle, Rated, Rater, Target, Technique};
use pyo3::prelude::*;

use crate::curating::Wishes;
use crate::input::{Input, Rows};
use crate::notation::{Notation, store};
use crate::output::{Arrays, Job};
use crate::value_error;

/// A puzzle takes up to milliseconds, and Ctrl-C is noticed between shares.
const LARGEST_SHARE: usize = 128;

type Work<'a> = &'a (dyn Fn(&mut Rater, usize, &ProperPuzzle) -> PyResult<Option<Rated>> + Sync);

/// Gives `work` each row's puzzle that has one solution, and keeps what it says of the rating.
/// For each row: its status, its rating in tenths or -1, and its technique or -1.
fn rate_each<'py>(py: Python<'py>, rows: &Rows, work: Work) -> PyResult<Arrays<'py>> {
    fn proper<P: Solvable<Solution = Grid> + Into<Marks>>(
        solver: &mut dyn Solver<P>,
        rows: &Rows,
        range: Range<usize>,
    ) -> PyResult<Vec<Result<ProperPuzzle, Outcome>>> {
        let puzzles: Vec<P> = rows.puzzles(range)?;
        let outcomes = solver.solve_batch(&puzzles, SolveOptions::default());
        Ok(puzzles
            .into_iter()
            .zip(outcomes)
            .map(|(puzzle, outcome)| ProperPuzzle::from_outcome(puzzle, outcome))
            .collect())
    }
    if rows.notation.geometry() != Grid::EMPTY.geometry() {
        return Err(value_error(format_args!(
            "human techniques are for 9x9 grids and pencil marks, and this is {}",
            rows.notation
        )));
    }
    Job { largest_share: LARGEST_SHARE, ..Job::on(rows, 0) }.run::<Grid, 3>(
        py,
        |context, solver, share| {
            let puzzles = match rows.notation.has_marks() {
                true => proper::<Marks>(&mut context.solver(), rows, share.rows.clone())?,
                false => proper(solver, rows, share.rows.clone())?,
            };
            let mut rater = Rater::new();
            for ((row, puzzle), numbers) in share.rows.zip(puzzles).zip(share.numbers) {
                let (status, rated) = match puzzle {
                    Ok(puzzle) => (Status::Unique, work(&mut rater, row, &puzzle)?),
                    Err(outcome) => (outcome.status(), None),
                };
                let technique = Technique::ALL.iter().position(|&technique| {
                    rated.is_some_and(|rated| rated.technique == Some(technique))
                });
                *numbers = [
                    status as i64,
                    rated.map_or(-1, |rated| rated.rating.tenths().into()),
                    technique.map_or(-1, |place| place as i64),
                ];
            }
            Ok(())
        },
    )
}

#[pyfunction]
pub fn rate_human<'py>(
    py: Python<'py>,
    puzzles: Input<'py>,
    notation: &Notation,
) -> PyResult<Arrays<'py>> {
    rate_each(py, &puzzles.rows(&notation.0)?, &|rater, _, puzzle| Ok(Some(rater.rate(puzzle))))
}

/// A row, its wrong entries, and its steps as JSON.
type Told = (usize, Vec<String>, String);

#[pyfunction]
pub fn explain<'py>(
    py: Python<'py>,
    puzzles: Input<'py>,
    notation: &Notation,
    entries: Option<Input<'py>>,
    steps: Option<usize>,
) -> PyResult<(Arrays<'py>, Vec<Told>)> {
    let rows = puzzles.rows(&notation.0)?;
    let entries =
        entries.as_ref().map(|entries| entries.rows(&notation.0.without_marks())).transpose()?;
    if let Some(entries) = entries.as_ref().filter(|entries| entries.len() != rows.len()) {
        return Err(value_error(format_args!(
            "the numbers differ (puzzles: {}, player's grids: {})",
            rows.len(),
            entries.len()
        )));
    }
    let told = Mutex::new(Vec::new());
    let arrays = rate_each(py, &rows, &|_, row, puzzle| {
        let entered = entries.as_ref().map(|entries| entries.read_entries(row)).transpose();
        let entered =
            entered.map_err(|error| value_error(format_args!("entries {row}: {error}")))?;
        let explanation = Explanation::new(puzzle, entered.as_ref(), steps.unwrap_or(usize::MAX));
        let faults = explanation.faults.iter().map(ToString::to_string).collect();
        let steps = serde_json::to_string(&explanation.steps).map_err(value_error)?;
        told.lock().map_err(value_error)?.push((row, faults, steps));
        Ok(explanation.rated)
    })?;
    Ok((arrays, told.into_inner().map_err(value_error)?))
}

/// Puzzles with a `rating`, or else with a `technique`.
#[pyfunction]
pub fn make_to_order<'py>(
    py: Python<'py>,
    count: usize,
    seed: u64,
    wishes: Wishes,
    rating: Option<&str>,
    technique: &str,
) -> PyResult<Arrays<'py>> {
    let target = match rating {
        Some(range) => Target::Rating(range.parse().map_err(value_error)?),
        None => Target::Technique(technique.parse().map_err(value_error)?),
    };
    let order = Order::new(wishes.recipe()?, target, seed).map_err(value_error)?;
    Job::making(count, 81, LARGEST_SHARE).run::<Grid, 1>(py, |_, solver, share| {
        let indices = share.rows.start as u64..share.rows.end as u64;
        let made = order.puzzles(solver, indices).map_err(value_error)?;
        made.iter().zip(share.grids).for_each(|(made, grid)| store(made.puzzle, grid));
        Ok(())
    })
}
