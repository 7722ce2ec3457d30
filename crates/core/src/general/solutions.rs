//! A puzzle's solutions one by one, for boards and pencil marks.

use super::learn::{Learn, Reached};
use crate::board::{Puzzle, candidates, numbers_in};
use crate::simd::Backend;
use crate::solve::{Limits, Progress, Solver, search_batch};

/// The solutions, smallest first. A part of the puzzle is split, at its first open cell, only once
/// `solver` has shown that it has several, so the order never leads where there is none.
pub(crate) fn smallest_first<P: Puzzle>(
    puzzle: P,
    mut solver: Box<dyn Solver<P>>,
    progress: Progress,
) -> impl Iterator<Item = P::Solution> + Send {
    if let Some(hooks) = solver.hooks() {
        hooks.watch(progress);
    }
    let mut parts = vec![puzzle];
    let next = move || loop {
        let part = parts.pop()?;
        let mut found = [Default::default()];
        search_batch(&mut solver, &[part], Limits::solutions(2), &mut found);
        match found[0].solutions {
            _ if found[0].gave_up => parts.clear(),
            0 => {}
            1 => return Some(found[0].first),
            _ => {
                let cell = (0..).find(|&cell| !part.allowed(cell).is_power_of_two())?;
                let before = parts.len();
                for number in numbers_in(candidates(&part, cell)) {
                    parts.insert(before, part);
                    parts[before].give(cell, number);
                }
            }
        }
    };
    std::iter::from_fn(next)
}

/// The solutions in the order in which `learn` meets them.
pub(crate) fn as_learn_meets_them<P: Puzzle>(
    puzzle: P,
    backend: Backend,
    progress: Progress,
) -> impl Iterator<Item = P::Solution> + Send {
    let mut learn = Learn::new(backend);
    learn.progress = progress;
    let can_start = puzzle.clash().is_none();
    if can_start {
        learn.start(&puzzle);
    }
    let next = move || {
        (can_start && learn.advance(u64::MAX) == Reached::Solution).then(|| learn.solution(&puzzle))
    };
    std::iter::from_fn(next).fuse()
}
