//! A hint for a board that has no solution only because its boxes were taken wrongly.

use ninefold_core::{AnyPuzzle, Board, Puzzle, SolveOptions, solver_for};
use ninefold_formats::Record;

/// A hint is not worth a long search.
const MOST_NODES: u64 = 20_000;

/// Names a shape of box in which the record's board has a solution, if there is one.
#[cold]
pub fn hint(record: Record) -> Option<String> {
    let Ok(AnyPuzzle::Board(board)) = record.puzzle() else { return None };
    let options = SolveOptions::default().with_any(true).with_max_nodes(Some(MOST_NODES));
    let is_solvable = |other: &Board| {
        *other != board
            && other.clash().is_none()
            && solver_for::<Board>().solve(other, options).solution().is_some()
    };
    let shape = board.in_every_shape().find(is_solvable)?.geometry();
    Some(format!(
        "its boxes were taken as {}, and with --box {shape} it has a solution",
        board.geometry()
    ))
}
