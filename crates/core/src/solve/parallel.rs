//! Batches on every thread of the current `rayon` pool.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;

use super::options::{Limits, SolveOptions};
use super::outcome::{Count, Outcome};
use super::solver::{BATCH, Solver};
use crate::board::{Puzzle, candidates, numbers_in};

/// Solves puzzles on all threads, each with its own solver from `build`.
///
/// ```
/// use ninefold_core::{Grid, SolveOptions, parallel, solver};
///
/// assert_eq!(parallel::solve(solver, &[Grid::EMPTY; 50], SolveOptions::default()).len(), 50);
/// ```
pub fn solve<P: Puzzle>(
    build: impl Fn() -> Box<dyn Solver<P>> + Sync,
    puzzles: &[P],
    options: SolveOptions,
) -> Vec<Outcome<P::Solution>> {
    map_shares(&build, puzzles, Outcome::GaveUp, |solver, share| solver.solve_batch(share, options))
}

/// Counts the solutions of puzzles on all threads, each with its own solver from `build`.
pub fn count<P: Puzzle>(
    build: impl Fn() -> Box<dyn Solver<P>> + Sync,
    puzzles: &[P],
    limits: Limits,
) -> Vec<Count<P::Cell>> {
    map_shares(&build, puzzles, Count::GaveUp, |solver, share| {
        count_batch(solver, &build, share, limits)
    })
}

/// Splits the rows `0..rows` into shares of at most `largest_share`, and works them on all threads,
/// each with its own solver from `build`.
///
/// `cut` is called for each share in order, and gives what `work` needs for it: typically the next
/// part of each output slice. An error stops the shares after it from starting, and that of the
/// first failing share is returned. So to stop early, as for Ctrl-C, have `work` return one.
///
/// ```
/// use ninefold_core::{Grid, parallel, solver};
///
/// let (puzzles, mut clues) = ([Grid::EMPTY; 100], [81; 100]);
/// let mut rest = &mut clues[..];
/// parallel::try_for_each_share(
///     solver,
///     puzzles.len(),
///     4096,
///     |rows| (rest.split_off_mut(..rows.len()).unwrap(), &puzzles[rows]),
///     |_solver, (clues, puzzles)| {
///         clues.iter_mut().zip(puzzles).for_each(|(clues, puzzle)| *clues = puzzle.clues());
///         Ok::<(), ()>(())
///     },
/// )?;
/// assert_eq!(clues, [0; 100]);
/// # Ok::<(), ()>(())
/// ```
pub fn try_for_each_share<P: Puzzle, Share: Send, E: Send>(
    build: impl Fn() -> Box<dyn Solver<P>> + Sync,
    rows: usize,
    largest_share: usize,
    mut cut: impl FnMut(Range<usize>) -> Share,
    work: impl Fn(&mut dyn Solver<P>, Share) -> Result<(), E> + Sync,
) -> Result<(), E> {
    // A few shares for each thread, so that one hard share does not leave the others idle.
    let size = rows.div_ceil(4 * rayon::current_num_threads()).min(largest_share).max(1);
    let shares: Vec<Share> =
        (0..rows).step_by(size).map(|start| cut(start..rows.min(start + size))).collect();
    let results =
        shares.into_par_iter().map_init(&build, |solver, share| work(&mut **solver, share));
    results.find_first(Result::is_err).unwrap_or(Ok(()))
}

/// The results of `work` on each share, in the order of the puzzles.
fn map_shares<P: Puzzle, T: Copy + Send>(
    build: impl Fn() -> Box<dyn Solver<P>> + Sync,
    puzzles: &[P],
    placeholder: T,
    work: impl Fn(&mut dyn Solver<P>, &[P]) -> Vec<T> + Sync,
) -> Vec<T> {
    // Even filling this takes as long as solving easy puzzles, so the threads share it.
    let mut results: Vec<T> = rayon::iter::repeat_n(placeholder, puzzles.len()).collect();
    let mut rest = &mut results[..];
    let cut =
        |rows: Range<usize>| (rest.split_off_mut(..rows.len()).unwrap_or_default(), &puzzles[rows]);
    let Ok(()) =
        try_for_each_share(build, puzzles.len(), BATCH, cut, |solver, (results, share)| {
            results.copy_from_slice(&work(solver, share));
            Ok::<(), !>(())
        });
    results
}

/// Solutions that take about as long to count as it takes to share out the work.
const WORTH_SHARING: u64 = 4096;
/// Solutions that take about a second, which is as long as other threads should wait for a part.
const LARGEST_PART: u64 = 1 << 24;
/// Both are so many times larger for a solver that counts in bulk.
const BULK_SCALE: u64 = 1 << 12;

/// Counts as [`Solver::count_batch`] does, but when a few puzzles have very many solutions, idle
/// threads help with them. That work is done by solvers from `build`, so those need any
/// [`Progress`](crate::Progress) too.
pub fn count_batch<P: Puzzle>(
    solver: &mut dyn Solver<P>,
    build: &(impl Fn() -> Box<dyn Solver<P>> + Sync),
    puzzles: &[P],
    limits: Limits,
) -> Vec<Count<P::Cell>> {
    let is_budgeted = limits.nodes != u64::MAX;
    let scale =
        if solver.hooks().is_some_and(|hooks| hooks.counts_in_bulk()) { BULK_SCALE } else { 1 };
    if is_budgeted || limits.solutions < 16 * WORTH_SHARING * scale || puzzles.len() > 64 {
        return solver.count_batch(puzzles, limits);
    }
    let mut counts = solver.count_batch(puzzles, Limits::solutions(WORTH_SHARING * scale));
    for (puzzle, count) in puzzles.iter().zip(&mut counts) {
        if let Count::AtLeast(_) = count {
            *count = match rayon::current_num_threads() {
                1 if limits.solutions <= LARGEST_PART * scale => solver.count(puzzle, limits),
                _ => count_in_parts(build, puzzle, limits.solutions, scale),
            };
        }
    }
    counts
}

/// Counts one puzzle as many parts. A part is counted only up to a thread's share of the limit, or
/// every thread might count all the way to it; parts that have more are split again.
fn count_in_parts<P: Puzzle>(
    build: &(impl Fn() -> Box<dyn Solver<P>> + Sync),
    puzzle: &P,
    limit: u64,
    scale: u64,
) -> Count<P::Cell> {
    let threads = rayon::current_num_threads();
    let part_limits = Limits::solutions(
        limit.div_ceil(2 * threads as u64).clamp(WORTH_SHARING * scale, LARGEST_PART * scale),
    );
    let mut finished = 0;
    let mut parts = vec![*puzzle];
    while !parts.is_empty() {
        parts = split(&parts, 16 * threads);
        let (exact, seen) = (AtomicU64::new(finished), AtomicU64::new(finished));
        let has_given_up = AtomicBool::new(false);
        let count_part = |solver: &mut Box<dyn Solver<P>>, part: &P| {
            if seen.load(Relaxed) >= limit || has_given_up.load(Relaxed) {
                return None;
            }
            let count = solver.count(part, part_limits);
            has_given_up.fetch_or(count == Count::GaveUp, Relaxed);
            if let Count::Exactly(count) = count {
                exact.fetch_add(count, Relaxed);
            }
            if let Count::Exactly(count) | Count::AtLeast(count) = count {
                seen.fetch_add(count, Relaxed);
            }
            matches!(count, Count::AtLeast(_)).then_some(*part)
        };
        parts = parts.par_iter().with_max_len(1).map_init(build, count_part).flatten().collect();
        if seen.into_inner() >= limit {
            return Count::AtLeast(limit);
        } else if has_given_up.into_inner() {
            return Count::GaveUp;
        }
        finished = exact.into_inner();
    }
    Count::Exactly(finished)
}

/// Smaller parts with the same solutions between them, `wanted` or more if possible.
fn split<P: Puzzle>(parts: &[P], wanted: usize) -> Vec<P> {
    let mut parts: Vec<P> = parts.iter().flat_map(children).collect();
    while parts.len() < wanted && parts.iter().any(|part| open_cells(part).next().is_some()) {
        parts = parts.iter().flat_map(children).collect();
    }
    parts
}

fn open_cells<P: Puzzle>(part: &P) -> impl Iterator<Item = usize> {
    (0..part.geometry().cells()).filter(|&cell| !part.allowed(cell).is_power_of_two())
}

/// One part for each candidate of the cell that has the fewest. A full grid stays as it is.
fn children<P: Puzzle>(part: &P) -> Vec<P> {
    let Some(cell) = open_cells(part).min_by_key(|&cell| candidates(part, cell).count_ones())
    else {
        return vec![*part];
    };
    let with = |number| {
        let mut child = *part;
        child.give(cell, number);
        child
    };
    numbers_in(candidates(part, cell)).map(with).collect()
}
