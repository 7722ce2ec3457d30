//! The symmetries of Sudoku: the changes that turn any puzzle into an equivalent one.

use crate::board::{Grid, Marks, numbers_in};
use crate::support::Random;

/// A relabelling of the digits, a reordering of bands, stacks, and the rows and columns within
/// them, and perhaps a transposition. There are 1,218,998,108,160 of these.
///
/// ```
/// use ninefold_core::{Grid, Random, Transform};
///
/// let grid: Grid = format!("123{}", ".".repeat(78)).parse()?;
/// let transform = Transform::random(&mut Random::new(1, 0));
/// let shuffled = transform.apply(&grid);
/// assert_eq!(shuffled.canonical(), grid.canonical());
/// assert_eq!(transform.inverse().apply(&shuffled), grid);
/// # Ok::<(), ninefold_core::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Transform {
    /// The new cell in row `r` and column `c` is the old one at the index `rows[r] + columns[c]`.
    rows: [u8; 9],
    columns: [u8; 9],
    /// By old number, the new one.
    numbers: [u8; 16],
}

impl Transform {
    /// One of them all, each as likely as any other.
    pub fn random(random: &mut Random) -> Transform {
        let (row_step, column_step) = if random.below(2) == 0 { (9, 1) } else { (1, 9) };
        let rows = shuffled_lines(random).map(|row| row * row_step);
        let columns = shuffled_lines(random).map(|column| column * column_step);
        let mut numbers = table!(|number| number as u8; 16);
        random.shuffle(&mut numbers[1..10]);
        Transform { rows, columns, numbers }
    }

    /// The transformed grid. A puzzle's solutions become those of the transformed puzzle.
    pub fn apply(&self, grid: &Grid) -> Grid {
        let mut result = Grid::EMPTY;
        for (numbers, row) in result.0.as_chunks_mut::<9>().0.iter_mut().zip(self.rows) {
            for (number, column) in numbers.iter_mut().zip(self.columns) {
                *number = self.numbers[usize::from(grid.0[usize::from(row + column)] % 16)];
            }
        }
        result
    }

    /// The transformed pencil marks, whose solutions are the transformed solutions.
    pub fn apply_to_marks(&self, marks: &Marks) -> Marks {
        Marks(std::array::from_fn(|cell| {
            let old = marks.0[usize::from(self.rows[cell / 9] + self.columns[cell % 9])];
            numbers_in(old.into()).map(|number| 1 << (self.numbers[usize::from(number)] - 1)).sum()
        }))
    }

    /// The transform that undoes this one.
    pub fn inverse(&self) -> Transform {
        let mut inverse = *self;
        // Offsets of old rows are multiples of nine. In a transposition, `columns` holds those.
        let is_transposed = self.columns.contains(&72);
        let (from_rows, from_columns, row_step, column_step) = match is_transposed {
            false => (self.rows, self.columns, 9, 1),
            true => (self.columns, self.rows, 1, 9),
        };
        for line in 0..9 {
            inverse.rows[usize::from(from_rows[line] / 9)] = line as u8 * row_step;
            inverse.columns[usize::from(from_columns[line])] = line as u8 * column_step;
            inverse.numbers[usize::from(self.numbers[line + 1])] = line as u8 + 1;
        }
        inverse
    }
}

/// The six orders of three things.
pub(crate) const ORDERS: [[usize; 3]; 6] =
    [[0, 1, 2], [1, 0, 2], [0, 2, 1], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

fn shuffled_lines(random: &mut Random) -> [u8; 9] {
    let choice = random.below(6 * 6 * 6 * 6);
    let [bands, within @ ..] = [1, 6, 36, 216].map(|place| ORDERS[choice / place % 6]);
    nine!(|line| (bands[line / 3] * 3 + within[line / 3][line % 3]) as u8)
}
