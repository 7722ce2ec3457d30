//! Seeded grids of every kind.

use ninefold_core::{Cell, Digit, Generated, Generator, Grid, Random, Recipe};

pub fn generate(recipe: Recipe, seed: u64, count: u64) -> Vec<Generated> {
    Generator::new(recipe, seed).unwrap().puzzles(&mut ninefold_core::solver(), 0..count).unwrap()
}

pub fn minimal(seed: u64, count: u64) -> Vec<Grid> {
    generate(Recipe::MINIMAL, seed, count).iter().map(|made| made.puzzle).collect()
}

pub fn random_cell(random: &mut Random) -> Cell {
    Cell::new(random.below(81)).unwrap()
}

/// `grid` with random digits written until it has `clues` of them, clashing or not.
pub fn scattered(mut grid: Grid, clues: usize, may_clash: bool, random: &mut Random) -> Grid {
    while grid.clues() < clues {
        let mut next = grid;
        next.set(random_cell(random), Digit::new(random.below(9) as u8 + 1));
        if may_clash || next.clash().is_none() {
            grid = next;
        }
    }
    grid
}

pub fn thinned(mut grid: Grid, clues: usize, random: &mut Random) -> Grid {
    while grid.clues() > clues {
        grid.set(random_cell(random), None);
    }
    grid
}

/// Proper, loose, sparse, contradictory, clashing and full grids in turn.
pub fn of_every_kind(seed: u64, count: u64) -> Vec<Grid> {
    let mut random = Random::new(seed, u64::MAX);
    let grid = |(index, made): (usize, Generated)| {
        let (puzzle, solution, random) = (made.puzzle, made.solution.unwrap(), &mut random);
        match index % 8 {
            0 => puzzle,
            1 => thinned(puzzle, puzzle.clues() - 1, random),
            2 => thinned(solution, 30 + random.below(20), random),
            3 => scattered(Grid::EMPTY, random.below(27), false, random),
            4 => scattered(thinned(solution, 30, random), 32, false, random),
            5 => scattered(Grid::EMPTY, 2 + random.below(12), true, random),
            6 => thinned(solution, 81 - random.below(2), random),
            _ => scattered(thinned(solution, 80, random), 81, true, random),
        }
    };
    generate(Recipe::MINIMAL, seed, count).into_iter().enumerate().map(grid).collect()
}
