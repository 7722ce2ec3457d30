//! `generate`, `rate`, `shuffle`, `canon` and `dedupe`.

use ninefold_core::{
    AnyGrid, AnyPuzzle, Generator, Geometry, Grid, GridSet, Puzzle, Random, Recipe, Shuffle,
    Solvable, Status, parse_clues,
};
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;

use crate::input::{Input, Rows};
use crate::notation::{Notation, by_kind, store, width};
use crate::output::{Arrays, Job, LARGEST_SHARE};
use crate::value_error;

type Grids<'py> = Bound<'py, PyArray1<u8>>;

/// For each row its status, its clues, its grade or -1, and its score.
#[pyfunction]
pub fn rate<'py>(
    py: Python<'py>,
    puzzles: Input<'py>,
    notation: &Notation,
) -> PyResult<Arrays<'py>> {
    let rows = puzzles.rows(&notation.0)?;
    let mut job = Job::on(&rows, 0);
    job.largest_share /= 4;
    by_kind!(notation.0, |P| job.run::<P, 4>(py, |_, solver, share| {
        let puzzles = rows.puzzles(share.rows)?;
        for (row, rating) in ninefold_core::rate(solver, &puzzles).into_iter().enumerate() {
            let (status, grade, score) = match rating {
                Ok(rating) => (Status::Unique, rating.grade as i64, rating.score),
                Err(count) => (count.status(), -1, 0),
            };
            share.numbers[row] = [status as i64, puzzles[row].clues() as i64, grade, score as i64];
        }
        Ok(())
    }))
}

/// Each puzzle as `change` makes it, which is also told its row.
fn map<'py, P: Solvable>(
    py: Python<'py>,
    rows: &Rows,
    change: impl Fn(usize, &P) -> P + Sync,
) -> PyResult<Grids<'py>> {
    let (grids, _) = Job::on(rows, width(&rows.notation)).run::<P, 1>(py, |_, _, share| {
        for ((row, puzzle), grid) in
            share.rows.clone().zip(rows.puzzles(share.rows)?).zip(share.grids)
        {
            store(change(row, &puzzle), grid);
        }
        Ok(())
    })?;
    Ok(grids)
}

#[pyfunction]
pub fn shuffle<'py>(
    py: Python<'py>,
    puzzles: Input<'py>,
    notation: &Notation,
    seed: u64,
) -> PyResult<Grids<'py>> {
    let rows = puzzles.rows(&notation.0)?;
    by_kind!(notation.0, |P| map(py, &rows, |row, puzzle: &P| puzzle
        .shuffled(&mut Random::new(seed, row as u64))))
}

fn canonical_forms<'py>(py: Python<'py>, rows: &Rows) -> PyResult<Grids<'py>> {
    if width(&rows.notation) != 81 {
        return Err(value_error(format_args!(
            "only 9x9 grids have a canonical form, and this is {}; dedupe(exact=True) and shuffle take any board",
            rows.notation
        )));
    }
    map(py, rows, |_, puzzle: &Grid| puzzle.canonical())
}

#[pyfunction]
pub fn canon<'py>(
    py: Python<'py>,
    puzzles: Input<'py>,
    notation: &Notation,
) -> PyResult<Grids<'py>> {
    canonical_forms(py, &puzzles.rows(&notation.0)?)
}

/// For each puzzle, whether it is the first of its kind, and none like it is in `against`.
#[pyfunction]
pub fn dedupe<'py>(
    py: Python<'py>,
    puzzles: (Input<'py>, PyRef<Notation>),
    against: (Input<'py>, PyRef<Notation>),
    exact: bool,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let mut seen = GridSet::default();
    let mut add = |(input, notation): &(Input, PyRef<Notation>)| -> PyResult<Vec<bool>> {
        let rows = input.rows(&notation.0)?;
        if exact {
            return py.detach(|| by_kind!(rows.notation, |P| add_each::<P>(&rows, &mut seen)));
        }
        let forms = canonical_forms(py, &rows)?.readonly();
        let forms = forms.as_slice()?.as_chunks().0;
        let is_new = |form: &[u8; 81]| {
            let form = if rows.is_column() {
                Grid::from_line(form)
            } else {
                Grid::from_numbers(*form).ok()
            };
            form.is_some_and(|form| seen.insert(&form))
        };
        Ok(py.detach(|| forms.iter().map(is_new).collect()))
    };
    add(&against).map_err(|error| {
        PyErr::from_type(error.get_type(py), format!("against: {}", error.value(py)))
    })?;
    Ok(PyArray1::from_vec(py, add(&puzzles)?))
}

fn add_each<P: Puzzle>(rows: &Rows, seen: &mut GridSet) -> PyResult<Vec<bool>> {
    let mut are_new = Vec::with_capacity(rows.len());
    for start in (0..rows.len()).step_by(LARGEST_SHARE) {
        let puzzles = rows.puzzles::<P>(start..rows.len().min(start + LARGEST_SHARE))?;
        are_new.extend(
            puzzles.into_iter().map(|puzzle| seen.insert_any(&Into::<AnyPuzzle>::into(puzzle))),
        );
    }
    Ok(are_new)
}

/// A recipe as Python gives it.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Wishes {
    kind: String,
    symmetry: String,
    clues: Option<String>,
    difficulty: Option<String>,
}

impl Wishes {
    pub fn recipe(&self) -> PyResult<Recipe> {
        Ok(Recipe::MINIMAL
            .with_kind(self.kind.parse().map_err(value_error)?)
            .with_symmetry(self.symmetry.parse().map_err(value_error)?)
            .with_clues(self.clues.as_deref().map(parse_clues).transpose().map_err(value_error)?)
            .with_difficulty(
                self.difficulty.as_deref().map(str::parse).transpose().map_err(value_error)?,
            ))
    }
}

/// The puzzles, and for each whether its digging was cut short.
#[pyfunction]
pub fn generate<'py>(
    py: Python<'py>,
    count: usize,
    seed: u64,
    notation: &Notation,
    wishes: Wishes,
) -> PyResult<Arrays<'py>> {
    let (recipe, geometry) = (wishes.recipe()?, notation.0.geometry());
    let job = Job::making(count, geometry.cells(), LARGEST_SHARE);
    match geometry {
        Geometry::NINE => make(py, job, Generator::new(recipe, seed).map_err(value_error)?),
        _ => make(py, job, Generator::with_geometry(geometry, recipe, seed).map_err(value_error)?),
    }
}

fn make<G: AnyGrid + Solvable>(py: Python, job: Job, generator: Generator<G>) -> PyResult<Arrays> {
    job.run::<G, 1>(py, |_, solver, share| {
        let indices = share.rows.start as u64..share.rows.end as u64;
        let made = generator.puzzles_noting(solver, indices).map_err(value_error)?;
        for (((made, is_cut_short), grid), numbers) in
            made.into_iter().zip(share.grids).zip(share.numbers)
        {
            store(made.puzzle, grid);
            *numbers = [is_cut_short.into()];
        }
        Ok(())
    })
}
