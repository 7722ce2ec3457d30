//! Masks: boards of 0 and 1 that mark the givens or the blanks of a puzzle.

use ninefold_core::{AnyPuzzle, Puzzle};

use crate::model::board::{get_numbers, to_board};

/// Whether `puzzle` has only ones, and more of them than a valid puzzle can have.
pub fn is_mask(puzzle: &AnyPuzzle) -> bool {
    let (numbers, side) = (get_numbers(puzzle), puzzle.geometry().side());
    // A 4x4 puzzle may have only four givens.
    let min_ones = if side == 4 { 4 } else { side + 1 };
    !matches!(puzzle, AnyPuzzle::Marks(_))
        && numbers.iter().all(|&number| number <= 1)
        && numbers.iter().filter(|&&number| number == 1).count() >= min_ones
}

fn build_mask(puzzle: &AnyPuzzle, marks_givens: bool) -> AnyPuzzle {
    let mut mask = to_board(puzzle);
    for cell in 0..mask.geometry().cells() {
        mask.give(cell, u8::from((mask.numbers()[cell] != 0) == marks_givens));
    }
    mask.into()
}

/// The new value of `mask` when its puzzle changes from `old` to `new`. `transformed` is the mask
/// after the change that other boards get, which may have relabelled its ones.
pub(super) fn update_mask(
    mask: &AnyPuzzle,
    transformed: &AnyPuzzle,
    old: &AnyPuzzle,
    new: &AnyPuzzle,
) -> AnyPuzzle {
    match [true, false].into_iter().find(|&marks_givens| build_mask(old, marks_givens) == *mask) {
        Some(marks_givens) => build_mask(new, marks_givens),
        None => build_mask(transformed, true),
    }
}
