//! A set of grids in little memory.

use std::hash::BuildHasher;

use hashbrown::hash_table::Entry;
use hashbrown::{DefaultHashBuilder, HashSet, HashTable};

use crate::board::{AnyPuzzle, Grid, Marks, Puzzle};

/// A set of grids at a few dozen bytes each. Grids are stored whole, so two different ones are never
/// taken for the same. To find equivalent puzzles, insert their [`canonical`](Grid::canonical) forms.
///
/// ```
/// let mut seen = ninefold_core::GridSet::default();
/// assert_eq!([(); 2].map(|()| seen.insert(&ninefold_core::Grid::EMPTY)), [true, false]);
/// ```
#[derive(Default)]
pub struct GridSet {
    /// Each row as a number of nine digits.
    grids: Vec<[u32; 9]>,
    /// Places in `grids`. The table's spare room and its copy while it grows are thus small.
    places: HashTable<usize>,
    hasher: DefaultHashBuilder,
    /// The cells of other kinds. No two sizes or kinds have as many bytes.
    others: HashSet<Box<[u8]>>,
}

impl GridSet {
    /// Adds a grid, and says whether it is new.
    pub fn insert(&mut self, grid: &Grid) -> bool {
        let GridSet { grids, places, hasher, .. } = self;
        let rows = nine!(|row| grid.0[row * 9..][..9]
            .iter()
            .fold(0, |number, &digit| number * 10 + u32::from(digit)));
        let entry = places.entry(
            hasher.hash_one(rows),
            |&place| grids[place] == rows,
            |&place| hasher.hash_one(grids[place]),
        );
        let Entry::Vacant(vacant) = entry else { return false };
        vacant.insert(grids.len());
        grids.push(rows);
        true
    }

    /// The same for any kind of puzzle. Boards with the same digits are alike, whatever their boxes.
    pub fn insert_any(&mut self, puzzle: &AnyPuzzle) -> bool {
        match puzzle {
            AnyPuzzle::Grid(grid) => self.insert(grid),
            AnyPuzzle::Marks(marks) if Marks::from(marks.decided()) == *marks => {
                self.insert(&marks.decided())
            }
            AnyPuzzle::Marks(marks) => {
                self.others.insert(marks.masks().map(u16::to_le_bytes).as_flattened().into())
            }
            AnyPuzzle::Board(board) => match board.to_grid() {
                Some(grid) => self.insert(&grid),
                None => self.others.insert(board.numbers().into()),
            },
        }
    }
}
