//! A list of puzzles of one shape.

use ninefold_core::{
    AnyPuzzle, Board, Generator, Geometry, Grid, Marks, Puzzle, Random, Recipe, Shuffle, solver_for,
};

use super::shape::Shape;
use crate::error::Error;

/// Puzzles of one kind, side by side as a solver takes them.
#[derive(Clone, Debug)]
pub enum Puzzles {
    /// Givens on 9x9.
    Grids(Vec<Grid>),
    /// Givens on another board, which must be the same for all.
    Boards(Vec<Board>),
    /// Pencil marks.
    Marks(Vec<Marks>),
}

/// Evaluates the same expression for whichever list `$puzzles` holds.
macro_rules! with_list {
    ($puzzles:expr, |$list:ident| $body:expr) => {
        match $puzzles {
            Puzzles::Grids($list) => $body,
            Puzzles::Boards($list) => $body,
            Puzzles::Marks($list) => $body,
        }
    };
}

impl Puzzles {
    pub(crate) fn none(shape: Shape) -> Puzzles {
        match shape {
            Shape::Grid => Puzzles::Grids(Vec::new()),
            Shape::Board(_) => Puzzles::Boards(Vec::new()),
            Shape::Marks => Puzzles::Marks(Vec::new()),
        }
    }

    /// The first `count` puzzles of a seed.
    pub(crate) fn generate(
        shape: Shape,
        recipe: Recipe,
        seed: u64,
        count: usize,
    ) -> Result<Puzzles, Error> {
        if let Shape::Board(geometry) = shape {
            let generator = Generator::with_geometry(geometry, recipe, seed)?;
            let made = generator.puzzles(&mut solver_for(), 0..count as u64)?;
            return Ok(Puzzles::Boards(made.iter().map(|made| made.puzzle).collect()));
        }
        let made = Generator::new(recipe, seed)?.puzzles(&mut solver_for(), 0..count as u64)?;
        let mut puzzles = Puzzles::none(shape);
        made.iter().for_each(|made| puzzles.push(&made.puzzle.into()));
        Ok(puzzles)
    }

    /// Adds a puzzle that this kind can hold.
    pub(crate) fn push(&mut self, puzzle: &AnyPuzzle) {
        with_list!(self, |list| list.push(Puzzle::from_any(puzzle).expect("it is of this kind")))
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        with_list!(self, |list| list.len())
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The puzzle at a place, from 0.
    ///
    /// # Panics
    /// If there are not so many.
    pub fn at(&self, index: usize) -> AnyPuzzle {
        with_list!(self, |list| list[index].into())
    }

    /// Each puzzle in turn.
    pub fn iter(&self) -> impl Iterator<Item = AnyPuzzle> {
        (0..self.len()).map(|index| self.at(index))
    }

    /// The shape of the first, and so of all.
    pub fn shape(&self) -> Shape {
        match self {
            Puzzles::Grids(_) => Shape::Grid,
            Puzzles::Boards(boards) => {
                Shape::Board(boards.first().map_or(Geometry::NINE, Board::geometry))
            }
            Puzzles::Marks(_) => Shape::Marks,
        }
    }

    /// Those at these places.
    pub(crate) fn select(&self, places: &[usize]) -> Puzzles {
        with_list!(self, |list| places.iter().map(|&index| list[index]).collect::<Vec<_>>().into())
    }

    /// A random equivalent of each, `copies` times over.
    pub(crate) fn shuffled(&self, copies: usize, random: &mut Random) -> Puzzles {
        with_list!(self, |list| {
            let originals = list.iter().cycle().take(list.len() * copies);
            originals.map(|puzzle| puzzle.shuffled(random)).collect::<Vec<_>>().into()
        })
    }

    /// Whether the givens of each clash.
    pub(crate) fn clashes(&self) -> Vec<bool> {
        with_list!(self, |list| list.iter().map(|puzzle| puzzle.clash().is_some()).collect())
    }

    /// Checks a word as the solution of one puzzle. `None` if it is no board of this size.
    pub(crate) fn verify(&self, index: usize, word: &str) -> Option<Result<(), String>> {
        let grid = || Grid::from_line(word.as_bytes().try_into().ok()?);
        Some(match self {
            Puzzles::Grids(grids) => verify(&grids[index], &grid()?),
            Puzzles::Marks(marks) => verify(&marks[index], &grid()?),
            Puzzles::Boards(boards) => {
                verify(&boards[index], &Board::from_text(boards[index].geometry(), word).ok()?)
            }
        })
    }

    /// A line for each, with `.` for a blank.
    pub(crate) fn to_text(&self) -> Vec<u8> {
        let mut text = Vec::new();
        for puzzle in self.iter() {
            text.extend(puzzle.to_string().as_bytes());
            text.push(b'\n');
        }
        text
    }
}

/// Checks a solution, and puts any mistake in words.
pub(crate) fn verify<P: Puzzle>(puzzle: &P, answer: &P::Solution) -> Result<(), String> {
    puzzle.verify(answer).map_err(|mistake| format!("in its answer, {mistake}"))
}

impl From<Vec<Grid>> for Puzzles {
    fn from(grids: Vec<Grid>) -> Puzzles {
        Puzzles::Grids(grids)
    }
}

impl From<Vec<Board>> for Puzzles {
    fn from(boards: Vec<Board>) -> Puzzles {
        Puzzles::Boards(boards)
    }
}

impl From<Vec<Marks>> for Puzzles {
    fn from(marks: Vec<Marks>) -> Puzzles {
        Puzzles::Marks(marks)
    }
}
