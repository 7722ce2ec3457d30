//! Puzzles from Python's strings and arrays.

use std::ops::Range;

use ninefold_core::{AnyPuzzle, Board, Grid, Marks, Puzzle};
use ninefold_notation::{FieldParser, Notation, RecordError, read_answer, read_puzzle};
use numpy::PyReadonlyArray1;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyFloat, PyInt, PyTuple};

use crate::notation::width;

const KEEP_TEXT: &str = "; read the column as text, as with `pandas.read_csv(..., dtype=str)`";

/// An Arrow column in either layout, a tuple of strings, or the numbers of an array laid flat.
#[derive(FromPyObject)]
pub enum Input<'py> {
    Column((PyReadonlyArray1<'py, i64>, PyReadonlyArray1<'py, u8>)),
    Views((PyReadonlyArray1<'py, u8>, Vec<PyReadonlyArray1<'py, u8>>)),
    Strings(Bound<'py, PyTuple>),
    Uint8(PyReadonlyArray1<'py, u8>),
    Int64(PyReadonlyArray1<'py, i64>),
}

/// The same, in a form that any thread may read.
pub struct Rows<'a> {
    values: Values<'a>,
    pub notation: Notation,
}

enum Values<'a> {
    Column { starts: &'a [i64], text: &'a [u8] },
    Views { views: &'a [[u8; 16]], texts: Vec<&'a [u8]> },
    Strings(Vec<&'a str>),
    Uint8(&'a [u8]),
    Int64(&'a [i64]),
}

impl Input<'_> {
    pub fn rows(&self, notation: &Notation) -> PyResult<Rows<'_>> {
        let values = match self {
            Input::Column((starts, text)) => {
                Values::Column { starts: starts.as_slice()?, text: text.as_slice()? }
            }
            Input::Views((views, texts)) => Values::Views {
                views: views.as_slice()?.as_chunks().0,
                texts: texts.iter().map(|text| text.as_slice()).collect::<Result<_, _>>()?,
            },
            Input::Uint8(array) => Values::Uint8(array.as_slice()?),
            Input::Int64(array) => Values::Int64(array.as_slice()?),
            Input::Strings(tuple) => {
                let mut strings = Vec::with_capacity(tuple.len());
                for (row, item) in tuple.iter_borrowed().enumerate() {
                    strings.push(item.extract().map_err(|_| not_a_string(row, &item))?);
                }
                Values::Strings(strings)
            }
        };
        Ok(Rows { values, notation: notation.clone() })
    }
}

/// The string of an Arrow view, which holds up to 12 bytes itself, and otherwise says where they are.
#[inline(always)]
fn viewed<'a>(view: &'a [u8; 16], texts: &[&'a [u8]]) -> &'a [u8] {
    let [length, _, text, start] =
        std::array::from_fn(|field| u32::from_ne_bytes(view.as_chunks().0[field]) as usize);
    if length <= 12 { &view[4..][..length] } else { &texts[text][start..][..length] }
}

fn not_a_string(row: usize, item: &Bound<PyAny>) -> PyErr {
    let is_number = item.is_instance_of::<PyInt>() || item.is_instance_of::<PyFloat>();
    let advice = if is_number {
        format!(". A number has lost any leading zeros{KEEP_TEXT}")
    } else {
        String::new()
    };
    PyTypeError::new_err(format!("row {row}: expected a string, and got {item:?}{advice}"))
}

impl Rows<'_> {
    pub fn len(&self) -> usize {
        match &self.values {
            Values::Column { starts, .. } => starts.len().saturating_sub(1),
            Values::Views { views, .. } => views.len(),
            Values::Strings(rows) => rows.len(),
            Values::Uint8(numbers) => numbers.len() / width(&self.notation),
            Values::Int64(numbers) => numbers.len() / width(&self.notation),
        }
    }

    /// Whether grids go back as one buffer of lines.
    pub fn is_column(&self) -> bool {
        matches!(self.values, Values::Column { .. } | Values::Views { .. })
    }

    /// The puzzles in these rows, or an error that names the first that cannot be read.
    pub fn puzzles<P: Puzzle>(&self, rows: Range<usize>) -> PyResult<Vec<P>> {
        let mut puzzles = Vec::with_capacity(rows.len());
        for row in rows {
            puzzles.push(self.read(row, read_puzzle).map_err(|error| to_row_error(row, &error))?);
        }
        Ok(puzzles)
    }

    /// The player's grid in `row`. In a string with several boards, it is the last full one.
    pub fn read_entries(&self, row: usize) -> Result<Grid, RecordError> {
        self.read(row, read_answer)
    }

    /// The answer to `puzzle` in `row`. `parser` must have the notation of these rows.
    #[inline(always)]
    pub fn read_answer<P: Puzzle>(
        &self,
        row: usize,
        puzzle: &P,
        parser: &mut FieldParser,
    ) -> Result<P::Solution, RecordError> {
        let answer = self.read(row, |text, notation| {
            // Fast path: a text with one byte per cell has at most one board to select.
            if text.len() == notation.cell_count() {
                return read_answer(text, notation);
            }
            let answer = parser.clear().add_reply(text).select_answer(Some(&(*puzzle).into()))?;
            P::Solution::from_any(&answer).ok_or(RecordError::OtherKind)
        })?;
        Ok(puzzle.with_own_boxes(answer))
    }

    #[inline(always)]
    fn read<P: Puzzle>(
        &self,
        row: usize,
        read: impl FnOnce(&[u8], &Notation) -> Result<P, RecordError>,
    ) -> Result<P, RecordError> {
        let width = width(&self.notation);
        match &self.values {
            Values::Column { starts, text } => {
                read(&text[starts[row] as usize..starts[row + 1] as usize], &self.notation)
            }
            Values::Views { views, texts } => read(viewed(&views[row], texts), &self.notation),
            Values::Strings(rows) => read(rows[row].as_bytes(), &self.notation),
            Values::Uint8(numbers) => self.of_numbers(&numbers[row * width..][..width]),
            Values::Int64(numbers) => {
                // A number that is out of range must stay so.
                let (numbers, narrow) = (&numbers[row * width..][..width], |number: i64| {
                    number.cast_unsigned().min(255) as u8
                });
                match <[i64; 81]>::try_from(numbers) {
                    Ok(grid) if grid.iter().fold(0, |all, number| all | number) >> 8 == 0 => {
                        self.of_numbers(&grid.map(|number| number as u8))
                    }
                    _ => self.of_numbers(&numbers.iter().copied().map(narrow).collect::<Vec<_>>()),
                }
            }
        }
    }

    #[inline(always)]
    fn of_numbers<P: Puzzle>(&self, numbers: &[u8]) -> Result<P, RecordError> {
        match numbers.try_into() {
            Ok(numbers) => P::from_any(&Grid::from_numbers(numbers)?.into()),
            Err(_) => P::from_any(&self.of_other_kind(numbers)?),
        }
        .ok_or(RecordError::OtherKind)
    }

    fn of_other_kind(&self, numbers: &[u8]) -> Result<AnyPuzzle, RecordError> {
        if !self.notation.has_marks() {
            return Ok(Board::from_numbers(self.notation.geometry(), numbers)?.into());
        }
        let mask = |cell: usize| {
            (0..9).map(|digit| u16::from(numbers[9 * cell + digit] != 0) << digit).sum()
        };
        Ok(Marks::from_masks(std::array::from_fn(mask))?.into())
    }
}

/// The command's advice names its flags, so here it is given again in keywords.
#[cold]
fn to_row_error(row: usize, error: &RecordError) -> PyErr {
    let reason = match error {
        RecordError::LostZeros(_) | RecordError::Number(_) => format!("{error}{KEEP_TEXT}"),
        RecordError::OtherSize { side, expected } => format!(
            "{} cells, where a puzzle of {expected}x{expected} has {}; if its size is {side}x{side}, give size={side}. A call takes one size",
            side * side,
            expected * expected
        ),
        RecordError::PencilMarks | RecordError::OtherKind => {
            "pencil marks among puzzles that are not; a call takes one kind".into()
        }
        _ => error.to_string().replace("--symbols ", "symbols="),
    };
    PyValueError::new_err(format!("row {row}: {reason}"))
}
