//! Random equivalents of any kind of puzzle.

use super::transform::Transform;
use crate::board::{AnyPuzzle, Board, Geometry, Grid, Marks, Puzzle, Storage};
use crate::support::Random;

/// A puzzle that can be turned into a random equivalent one.
///
/// ```
/// use ninefold_core::{Board, Puzzle, Random, Shuffle};
///
/// let puzzle: Board = "1... ..2. .3.. ...4".parse()?;
/// let solution: Board = "1243 3421 4312 2134".parse()?;
/// // The same random choices make the same change, so a solution can follow its puzzle.
/// let [puzzle, solution] = [puzzle, solution].map(|board| board.shuffled(&mut Random::new(1, 0)));
/// assert_eq!(puzzle.verify(&solution), Ok(()));
/// # Ok::<(), ninefold_core::BoardError>(())
/// ```
pub trait Shuffle: Puzzle {
    /// Relabels the digits, reorders bands, stacks and the lines within them, and, if the boxes are
    /// square, may transpose.
    fn shuffled(&self, random: &mut Random) -> Self;
}

impl Shuffle for Grid {
    #[inline]
    fn shuffled(&self, random: &mut Random) -> Grid {
        Transform::random(random).apply(self)
    }
}

impl Shuffle for Marks {
    fn shuffled(&self, random: &mut Random) -> Marks {
        Transform::random(random).apply_to_marks(self)
    }
}

impl Shuffle for Board {
    fn shuffled(&self, random: &mut Random) -> Board {
        if let Some(grid) = self.to_grid() {
            return grid.shuffled(random).into();
        }
        let geometry = self.geometry();
        let (side, box_rows, box_columns) =
            (geometry.side(), geometry.box_rows(), geometry.box_columns());
        let is_transposed = box_rows == box_columns && random.below(2) == 1;
        let (row_step, column_step) = if is_transposed { (1, side) } else { (side, 1) };
        let (rows, columns) =
            (shuffled_lines(side, box_rows, random), shuffled_lines(side, box_columns, random));
        let mut labels = table!(|number| number as u8; Geometry::MAX_SIDE + 1);
        random.shuffle(&mut labels[1..=side]);
        let mut shuffled = *self;
        for (numbers, row) in shuffled.numbers_mut().chunks_mut(side).zip(rows) {
            for (number, column) in numbers.iter_mut().zip(columns) {
                *number =
                    labels[usize::from(self.numbers()[row * row_step + column * column_step])];
            }
        }
        shuffled
    }
}

impl AnyPuzzle {
    /// [`Shuffle::shuffled`], for whichever kind it is.
    pub fn shuffled(&self, random: &mut Random) -> AnyPuzzle {
        match self {
            AnyPuzzle::Grid(grid) => grid.shuffled(random).into(),
            AnyPuzzle::Board(board) => board.shuffled(random).into(),
            AnyPuzzle::Marks(marks) => marks.shuffled(random).into(),
        }
    }
}

/// An order of the first `side` lines that keeps each run of `together` in one piece.
fn shuffled_lines(
    side: usize,
    together: usize,
    random: &mut Random,
) -> [usize; Geometry::MAX_SIDE] {
    let mut runs = table!(|run| run; Geometry::MAX_SIDE);
    random.shuffle(&mut runs[..side / together]);
    let mut lines = [0; Geometry::MAX_SIDE];
    for (lines, run) in lines[..side].chunks_mut(together).zip(runs) {
        lines.iter_mut().zip(run * together..).for_each(|(line, old)| *line = old);
        random.shuffle(lines);
    }
    lines
}
