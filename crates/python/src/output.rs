//! Results as NumPy arrays, filled on all cores.

use std::ops::Range;
use std::slice::ChunksExactMut;

use ninefold_core::{Solvable, Solver, parallel};
use ninefold_notation::Notation;
use numpy::{PyArray1, PyArrayMethods};
use pyo3::prelude::*;

use crate::input::Rows;
use crate::notation::spell;
use crate::pool::{self, Context};

/// Rows that one thread takes at a time, at most.
pub const LARGEST_SHARE: usize = 4096;
/// So few rows take less time than waking other threads.
const FEW_ROWS: usize = 8;

/// One thread's share of the results: for each row a grid or not, and a few numbers.
pub struct Share<'a, const N: usize> {
    pub rows: Range<usize>,
    /// Empty if the function gives no grids.
    pub grids: ChunksExactMut<'a, u8>,
    pub numbers: &'a mut [[i64; N]],
}

/// All rows' grids and all rows' numbers, each laid flat.
pub type Arrays<'py> = (Bound<'py, PyArray1<u8>>, Bound<'py, PyArray1<i64>>);

/// The size and shape of a function's work.
pub struct Job {
    pub rows: usize,
    /// The numbers in each grid that it gives, or 0 for none.
    pub width: usize,
    /// The notation of the grids, if they are to be characters and not numbers.
    pub spelling: Option<Notation>,
    pub largest_share: usize,
    /// Whether it is so quick that it can run on the caller's thread, deaf to Ctrl-C.
    pub is_brief: bool,
}

impl Job {
    pub fn on(rows: &Rows, width: usize) -> Job {
        // One large board, or one grid of pencil marks, can take minutes.
        let is_quick = rows.notation.geometry().side() <= 9 && !rows.notation.has_marks();
        let largest_share = if is_quick { LARGEST_SHARE } else { 64 };
        let spelling = rows.is_column().then(|| rows.notation.with_marks(width == 729));
        Job {
            spelling,
            rows: rows.len(),
            width,
            largest_share,
            is_brief: is_quick && rows.len() <= FEW_ROWS,
        }
    }

    /// For making so many boards.
    pub fn making(rows: usize, width: usize, largest_share: usize) -> Job {
        Job { rows, width, spelling: None, largest_share, is_brief: false }
    }

    /// Has `work` fill new arrays, share by share. Of several errors, the first row's is raised.
    pub fn run<'py, P: Solvable, const N: usize>(
        self,
        py: Python<'py>,
        work: impl Fn(&Context, &mut dyn Solver<P>, Share<N>) -> PyResult<()> + Sync,
    ) -> PyResult<Arrays<'py>> {
        // NumPy raises MemoryError where the Rust binding would panic.
        let zeros = |per_row: usize, kind: &str| {
            py.import("numpy")?.call_method1("zeros", (self.rows.saturating_mul(per_row), kind))
        };
        let grid_array = zeros(self.width, "uint8")?.cast_into::<PyArray1<u8>>()?;
        let number_array = zeros(N, "int64")?.cast_into::<PyArray1<i64>>()?;
        let (mut grids, mut numbers) = (grid_array.readwrite(), number_array.readwrite());
        let (mut grids, mut numbers) =
            (grids.as_slice_mut()?, numbers.as_slice_mut()?.as_chunks_mut().0);
        let mut next_share = |rows: Range<usize>| {
            let grids = grids.split_off_mut(..rows.len() * self.width).unwrap_or_default();
            (grids, numbers.split_off_mut(..rows.len()).unwrap_or_default(), rows)
        };
        let work = |context: &Context,
                    solver: &mut dyn Solver<P>,
                    (cells, numbers, rows): (&mut [u8], &mut [[i64; N]], _)| {
            let grids = cells.chunks_exact_mut(self.width.max(1));
            work(context, solver, Share { rows, grids, numbers })?;
            self.spelling.iter().for_each(|notation| spell(cells, notation));
            Ok(())
        };
        pool::run(py, self.is_brief, |context| {
            if self.is_brief {
                return work(context, &mut context.solver(), next_share(0..self.rows));
            }
            parallel::try_for_each_share(
                || context.solver(),
                self.rows,
                self.largest_share,
                next_share,
                |solver, share| {
                    context.check();
                    work(context, solver, share)
                },
            )
        })?;
        Ok((grid_array, number_array))
    }
}
