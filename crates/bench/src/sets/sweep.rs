//! Series of sets along one axis, to show how the cost of a search grows.

use ninefold_core::{Board, Geometry, Puzzle, Random, Recipe};
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use super::puzzles::Puzzles;
use super::set::Set;
use crate::error::Error;

/// The clues of each set on 9x9. Another board gets the same shares of its cells.
const CLUES: [usize; 15] = [0, 4, 8, 12, 15, 18, 21, 24, 27, 30, 33, 36, 42, 50, 60];
const SIDES: [usize; 8] = [4, 6, 8, 9, 12, 16, 20, 25];
/// Near the share at which a large board is hardest.
const PERCENT_GIVEN: usize = 45;

/// What varies from one set to the next. Each puzzle is a random part of a random full grid, so it
/// has a solution, and may have many.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Sweep {
    /// From an empty board to a nearly full one.
    Clues,
    /// From 4x4 to 25x25, with 45% of the cells given.
    Size,
}

impl Sweep {
    /// The solvers that show its lesson, as a list for `SolverName::list`.
    pub fn solvers(self) -> &'static str {
        match self {
            Sweep::Clues => "bitmask,dfs:cell=fewest,dlx,dfs:cell=fewest,infer=hidden,learn",
            Sweep::Size => "dfs:cell=fewest,dlx,dfs:cell=fewest,infer=hidden,learn",
        }
    }

    /// A budget for one puzzle with which those solvers soon get through it.
    pub fn max_nodes(self, geometry: Geometry) -> u64 {
        if self == Sweep::Clues && geometry.side() <= 9 { 1_000_000 } else { 20_000 }
    }

    /// Its sets, of `puzzles` each or of as many as suit it. A sweep of clues is on `geometry`.
    pub fn sets(
        self,
        geometry: Geometry,
        puzzles: Option<usize>,
        seed: u64,
    ) -> Result<Vec<Set>, Error> {
        let is_small = self == Sweep::Clues && geometry.side() <= 9;
        let count = puzzles.unwrap_or(if is_small { 200 } else { 16 });
        match self {
            Sweep::Clues => {
                // The sets share their full grids and the order of digging, so the curves are smooth.
                let grids = full_grids(geometry, count, seed)?;
                let mut steps = Vec::from(CLUES.map(|clues| clues * geometry.cells() / 81));
                steps.dedup();
                let name = |clues| format!("{clues} clue{}", if clues == 1 { "" } else { "s" });
                Ok(steps
                    .into_iter()
                    .map(|clues| Set::new(name(clues), parts(&grids, clues, seed)))
                    .collect())
            }
            Sweep::Size => {
                let set = |side| {
                    let geometry =
                        Geometry::with_side(side).expect("these sides divide into boxes");
                    let clues = geometry.cells() * PERCENT_GIVEN / 100;
                    Ok(Set::new(
                        format!("{side}x{side}"),
                        parts(&full_grids(geometry, count, seed)?, clues, seed),
                    ))
                };
                SIDES.into_iter().map(set).collect()
            }
        }
    }
}

fn full_grids(geometry: Geometry, count: usize, seed: u64) -> Result<Puzzles, Error> {
    let recipe = Recipe::MINIMAL.with_clues(geometry.cells()..=geometry.cells());
    Puzzles::generate(geometry.into(), recipe, seed, count)
}

/// Each grid with all but so many of its cells blanked, at random.
fn parts(grids: &Puzzles, clues: usize, seed: u64) -> Puzzles {
    let mut parts = Puzzles::none(grids.shape());
    // The generator has used the seed's first streams.
    let mut random = Random::new(seed, u64::MAX);
    for mut board in grids.iter().filter_map(|grid| Board::from_any(&grid)) {
        let mut cells: Vec<usize> = (0..board.geometry().cells()).collect();
        random.shuffle(&mut cells);
        cells[clues..].iter().for_each(|&cell| board.give(cell, 0));
        parts.push(&board.into());
    }
    parts
}
