//! What kind of puzzle a call's rows hold, and how its strings write them.

use ninefold_core::{AnyPuzzle, Board, Marks, Puzzle};
use ninefold_notation::{BoardOptions, Size};
use numpy::PyReadonlyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::value_error;

#[pyclass(frozen)]
pub struct Notation(pub ninefold_notation::Notation);

/// Runs `$work` with `$kind` as the type of a notation's puzzles.
macro_rules! by_kind {
    ($notation:expr, |$kind:ident| $work:expr) => {
        match ($notation.geometry().side(), $notation.has_marks()) {
            (9, false) => {
                type $kind = ninefold_core::Grid;
                $work
            }
            (9, true) => {
                type $kind = ninefold_core::Marks;
                $work
            }
            _ => {
                type $kind = ninefold_core::Board;
                $work
            }
        }
    };
}
pub(crate) use by_kind;

#[pymethods]
impl Notation {
    /// That of the first `strings` of a call, or else of an array, which may be one of `marks`.
    #[new]
    fn new(
        strings: Vec<String>,
        size: Option<usize>,
        box_shape: Option<&str>,
        symbols: Option<&str>,
        marks: bool,
    ) -> PyResult<Notation> {
        let options = BoardOptions {
            size: size.map(Size::Side),
            box_shape: box_shape.map(str::parse).transpose().map_err(value_error)?,
            symbols: symbols.map(str::parse).transpose().map_err(value_error)?,
        };
        let texts: Vec<&[u8]> = strings.iter().map(String::as_bytes).collect();
        let notation = options.notation_of(&texts).map_err(value_error)?;
        Ok(Notation(if marks { notation.with_marks(true) } else { notation }))
    }

    #[getter]
    fn side(&self) -> usize {
        self.0.geometry().side()
    }

    #[getter]
    fn has_marks(&self) -> bool {
        self.0.has_marks()
    }

    /// Each row of numbers as a line, or as `None` where it is not `present`.
    fn to_strings<'py>(
        &self,
        py: Python<'py>,
        rows: PyReadonlyArray1<u8>,
        are_marks: bool,
        present: Option<PyReadonlyArray1<bool>>,
    ) -> PyResult<Bound<'py, PyList>> {
        let present = present.as_ref().map(|present| present.as_slice()).transpose()?;
        let (notation, mut line) = (self.0.with_marks(are_marks), Vec::new());
        let string = |(row, numbers): (usize, &[u8])| {
            line.clear();
            line.extend_from_slice(numbers);
            spell(&mut line, &notation);
            present
                .is_none_or(|present| present[row])
                .then(|| PyString::from_bytes(py, &line).ok())?
        };
        PyList::new(py, rows.as_slice()?.chunks_exact(width(&notation)).enumerate().map(string))
    }
}

/// Turns whole rows of numbers into their characters.
pub fn spell(rows: &mut [u8], notation: &ninefold_notation::Notation) {
    if notation.has_marks() {
        for (place, digit) in rows.iter_mut().zip((b'1'..=b'9').cycle()) {
            *place = if *place == 0 { b'.' } else { digit };
        }
    } else if notation.symbols() == ninefold_notation::Notation::NINE.symbols() {
        // With no table to look in, this is vector code.
        rows.iter_mut().for_each(|cell| *cell = if *cell == 0 { b'.' } else { b'0' + *cell });
    } else {
        rows.iter_mut().for_each(|cell| *cell = notation.symbols().character(*cell));
    }
}

/// The numbers in an array's row: one for each cell or, in pencil marks, for each candidate.
pub fn width(notation: &ninefold_notation::Notation) -> usize {
    if notation.has_marks() { 729 } else { notation.geometry().cells() }
}

/// Writes a puzzle as such a row.
#[inline(always)]
pub fn store(puzzle: impl Puzzle, row: &mut [u8]) {
    match &puzzle.into() {
        AnyPuzzle::Grid(grid) => row.copy_from_slice(grid.numbers()),
        AnyPuzzle::Board(board) => row.copy_from_slice(Board::numbers(board)),
        AnyPuzzle::Marks(marks) => store_marks(marks, row),
    }
}

fn store_marks(marks: &Marks, row: &mut [u8]) {
    for (place, is_allowed) in row.iter_mut().enumerate() {
        *is_allowed = (marks.masks()[place / 9] >> (place % 9) & 1) as u8;
    }
}
