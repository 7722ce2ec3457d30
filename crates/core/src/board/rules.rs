//! The rules of the game, checked quickly on a 9x9 grid.

use super::cell::Cell;
use super::grid::Grid;
use super::mistake::{Clash, Mistake};
use super::puzzle::{first_clash, first_mistake};

impl Grid {
    /// The first clash in reading order, if there is one.
    pub fn clash(&self) -> Option<Clash> {
        if self.has_repeat() { first_clash(self) } else { None }
    }

    /// Checks that `answer` completes this puzzle. Any valid completion is right.
    pub fn verify(&self, answer: &Grid) -> Result<(), Mistake> {
        let fills_in = self.0.iter().zip(&answer.0).fold(true, |kept, (&given, &found)| {
            kept & (found != 0) & ((given == 0) | (given == found))
        });
        if fills_in && !answer.has_repeat() { Ok(()) } else { first_mistake(self, answer) }
    }

    /// Whether there is a clash, without a branch for each cell.
    fn has_repeat(&self) -> bool {
        const BITS: [u32; 256] =
            table!(|number| if matches!(number, 1..=9) { 1 << number } else { 0 }; 256);
        // The bits of a unit add up to their union only if they all differ. Each cell is in three
        // units, so without a repeat the unions add up to three times the sum over the cells.
        let (mut sum, mut unions) = (0, [0; 27]);
        nine!(|row| nine!(|column| {
            let (cell, bit) =
                (Cell::at(row * 9 + column), BITS[usize::from(self.0[row * 9 + column])]);
            sum += bit;
            three!(|kind| unions[9 * kind + [row, column, cell.box_index()][kind]] |= bit);
        }));
        unions.iter().sum::<u32>() != 3 * sum
    }
}
