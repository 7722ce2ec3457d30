//! The search for each puzzle of a series.
//!
//! An attempt fills a grid and digs givens out of it. If the result has too many givens or is not
//! hard enough, the next attempts vary the closest puzzle so far, and so climb towards the recipe.

use std::ops::Range;

use super::recipe::{Difficulty, GenerateError, Kind, Recipe};
use super::{extreme, fill, hostile};
use crate::board::{AnyGrid, Board, CellSet, Geometry, Grid, numbers_in, unseen_digits};
use crate::curate::dig::{Dig, check_limits, dig_all, has_budget};
use crate::curate::pattern::Symmetry;
use crate::curate::rate::{self, Grade, UpToGrade};
use crate::curate::unavoidable::Unavoidable;
use crate::solve::{BATCH, Count, Solver};
use crate::support::Random;
use crate::symmetry::Shuffle;

/// Attempts at one puzzle, which take some seconds in all.
const MAX_ATTEMPTS: u32 = 200_000;
/// After this many attempts without getting closer, a climb starts afresh.
const PATIENCE: u32 = 1500;
/// Minimal puzzles with more givens than this are too rare to wait for.
const MOST_CLUES_WHEN_MINIMAL: usize = 26;

/// A puzzle, and the full grid that it was made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Generated<G = Grid> {
    /// The puzzle.
    pub puzzle: G,
    /// A solution of it, unless it is of the kind that has none.
    pub solution: Option<G>,
}

/// An endless series of puzzles.
///
/// ```
/// use ninefold_core::{Difficulty, Generator, Recipe, solver};
///
/// let recipe = Recipe::default().with_difficulty(Difficulty::Easy).with_clues(36..=36);
/// let made = Generator::new(recipe, 1)?.puzzles(&mut solver(), 0..10)?;
/// assert!(made.iter().all(|made| made.puzzle.clues() == 36));
/// # Ok::<(), ninefold_core::GenerateError>(())
/// ```
#[derive(Clone)]
pub struct Generator<G: AnyGrid = Grid> {
    empty: G,
    recipe: Recipe,
    seed: u64,
    orbits: Vec<CellSet<G>>,
    /// The numbers of givens that will do, ascending.
    clue_counts: Vec<usize>,
}

/// The search for one puzzle.
struct Climb<G: AnyGrid> {
    index: u64,
    random: Random,
    solution: G,
    /// Those of `solution`, once it is dug for a second time. Each dig borrows them.
    unavoidable: Option<Box<Unavoidable<G>>>,
    /// The puzzle that has come closest to the recipe, and how far off it is.
    closest: Option<(G, u64)>,
    attempts_without_gain: u32,
}

impl Generator {
    /// Refuses a recipe that no puzzle meets.
    pub fn new(recipe: Recipe, seed: u64) -> Result<Generator, GenerateError> {
        Generator::starting_from(Grid::EMPTY, recipe, seed)
    }
}

impl Generator<Board> {
    /// The same for any size. At 3x3 it makes the puzzles that [`new`](Generator::new) does.
    ///
    /// ```
    /// use ninefold_core::{Board, Generator, Geometry, Recipe, solver_for};
    ///
    /// let generator = Generator::with_geometry(Geometry::with_side(6)?, Recipe::default(), 1)?;
    /// let made = generator.puzzles(&mut solver_for::<Board>(), 0..10)?;
    /// assert_eq!(made[9].puzzle.numbers().len(), 36);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_geometry(
        geometry: Geometry,
        recipe: Recipe,
        seed: u64,
    ) -> Result<Self, GenerateError> {
        Generator::starting_from(Board::empty(geometry), recipe, seed)
    }
}

impl<G: AnyGrid + Shuffle> Generator<G> {
    fn starting_from(empty: G, recipe: Recipe, seed: u64) -> Result<Self, GenerateError> {
        let clue_counts = recipe.clue_counts(empty.geometry())?;
        Ok(Generator {
            orbits: recipe.symmetry.orbits(empty.geometry()),
            clue_counts,
            empty,
            recipe,
            seed,
        })
    }

    /// The puzzles with these indices. Up to 9x9, `solver` decides only how fast they come. Above,
    /// it also decides which proofs are too dear.
    pub fn puzzles(
        &self,
        solver: &mut dyn Solver<G>,
        indices: Range<u64>,
    ) -> Result<Vec<Generated<G>>, GenerateError> {
        Ok(self.puzzles_noting(solver, indices)?.into_iter().map(|(made, _)| made).collect())
    }

    /// [`puzzles`](Self::puzzles), each with whether its digging was cut short because a proof was
    /// too dear. Such a puzzle meets the recipe, but may have givens to spare.
    pub fn puzzles_noting(
        &self,
        solver: &mut dyn Solver<G>,
        indices: Range<u64>,
    ) -> Result<Vec<(Generated<G>, bool)>, GenerateError> {
        // Only 9x9 has an engine that gains from a batch.
        let largest = if self.is_nine() { BATCH / 2 } else { 1 };
        let mut puzzles = Vec::new();
        // One puzzle first, so that a hopeless recipe is found out at the cost of one.
        let mut size =
            if self.recipe.clues.is_some() || self.varies_solution() { 1 } else { largest };
        let mut start = indices.start;
        while start < indices.end {
            let end = indices.end.min(start.saturating_add(size as u64));
            puzzles.extend(self.batch(solver, start..end)?);
            // Symmetric extreme puzzles are slow and may fail at any index, so their batches grow
            // by steps, and a failure shows early.
            let next_size = if self.varies_solution() { 2 * size } else { BATCH };
            (start, size) = (end, next_size.min(largest));
        }
        Ok(puzzles)
    }

    fn batch(
        &self,
        solver: &mut dyn Solver<G>,
        indices: Range<u64>,
    ) -> Result<Vec<(Generated<G>, bool)>, GenerateError> {
        let start = |index| Climb {
            index,
            random: Random::new(self.seed, index),
            solution: self.empty,
            unavoidable: None,
            closest: None,
            attempts_without_gain: 0,
        };
        let mut climbs: Vec<Climb<G>> = indices.clone().map(start).collect();
        let mut done =
            vec![(Generated { puzzle: self.empty, solution: None }, false); climbs.len()];
        for _ in 0..self.max_attempts() {
            let mut digs: Vec<Dig<G>> =
                climbs.iter_mut().map(|climb| self.attempt(climb)).collect();
            self.dig(solver, &mut digs)?;
            for (climb, dig) in climbs.iter_mut().zip(&mut digs) {
                climb.unavoidable = dig.unavoidable.take();
            }
            let mut puzzles =
                self.convert_to_kind(solver, &mut climbs, &digs)?.into_iter().zip(&digs);
            climbs.retain_mut(|climb| match puzzles.next() {
                Some((Some(puzzle), dig)) if self.assess(solver, climb, &puzzle) => {
                    done[(climb.index - indices.start) as usize] =
                        (self.finish(climb, puzzle), dig.is_cut_short());
                    false
                }
                _ => true,
            });
            if climbs.is_empty() {
                return Ok(done);
            }
        }
        Err(GenerateError::TooRare {
            index: climbs[0].index,
            attempts: self.max_attempts(),
            advice: self.recipe.advice(self.empty.geometry()),
        })
    }

    fn is_nine(&self) -> bool {
        self.empty.geometry() == Geometry::NINE
    }

    fn dig(&self, solver: &mut dyn Solver<G>, digs: &mut [Dig<G>]) -> Result<(), GenerateError> {
        let limits = check_limits(self.empty.geometry());
        match self.recipe.difficulty.map(Difficulty::grade) {
            // On a large board, hardly any dig would end at a low grade by chance.
            Some(grade) if grade < Grade::Guessing && !self.is_nine() => {
                digs.iter_mut().for_each(|dig| dig.must_stay_naked = grade == Grade::NakedSingles);
                dig_all(&mut UpToGrade(grade), &self.orbits, digs, limits);
                Ok(())
            }
            _ => {
                dig_all(solver, &self.orbits, digs, limits);
                self.check_not_stopped(digs.iter().any(Dig::is_cut_short))
            }
        }
    }

    /// Where checks have no budget, one that gave up was stopped. Going on would change the series.
    fn check_not_stopped(&self, has_given_up: bool) -> Result<(), GenerateError> {
        if has_given_up && !has_budget(self.empty.geometry()) {
            Err(GenerateError::Stopped)
        } else {
            Ok(())
        }
    }

    /// Whether digging stops at a number of givens drawn from the range, and not at a minimal puzzle.
    fn stops_digging_early(&self) -> bool {
        let deciding_count = match self.recipe.difficulty {
            // Spare givens make a puzzle easier, so these have them only if they must.
            Some(Difficulty::Extreme) => self.clue_counts[0],
            _ => self.most_clues(),
        };
        self.recipe.wanted_clues(self.empty.geometry()).is_some()
            && (deciding_count > MOST_CLUES_WHEN_MINIMAL || !self.is_nine())
    }

    fn most_clues(&self) -> usize {
        self.clue_counts[self.clue_counts.len() - 1]
    }

    /// Whether the climb moves from one solution grid to the next. Within one grid, a symmetric
    /// puzzle has too few variations to climb to extreme.
    fn varies_solution(&self) -> bool {
        self.recipe.difficulty == Some(Difficulty::Extreme)
            && self.recipe.symmetry != Symmetry::None
    }

    fn max_attempts(&self) -> u32 {
        // Extreme puzzles whose givens come in pairs are within reach, but take some 30,000
        // attempts on average. A long run must not fail on its unluckiest one.
        let has_pairs = self.orbits.iter().all(|orbit| orbit.len() <= 2);
        let is_slow_but_sure = self.varies_solution() && has_pairs && self.recipe.clues.is_none();
        match self.empty.geometry().side() {
            _ if is_slow_but_sure => 10 * MAX_ATTEMPTS,
            ..=9 => MAX_ATTEMPTS,
            // An attempt costs more and more.
            10..=12 => MAX_ATTEMPTS / 20,
            13..=16 => MAX_ATTEMPTS / 400,
            _ => MAX_ATTEMPTS / 5000,
        }
    }

    /// A variation on the closest puzzle so far, or else a new grid to dig.
    fn attempt(&self, climb: &mut Climb<G>) -> Dig<G> {
        let random = &mut climb.random;
        let mut order: Vec<u16> = (0..self.orbits.len() as u16).collect();
        random.shuffle(&mut order);
        let count = self.clue_counts[random.below(self.clue_counts.len())];
        let min_clues = if self.stops_digging_early() { count } else { 0 };

        if let Some((closest, _)) = climb.closest.filter(|_| climb.attempts_without_gain < PATIENCE)
        {
            return match self.varies_solution() {
                false => self.vary_givens(climb, closest, order, min_clues),
                true => self.vary_solution(climb, closest, order, min_clues),
            };
        }
        (climb.solution, climb.closest, climb.attempts_without_gain) =
            (fill::full_grid(&self.empty, random), None, 0);
        let mut puzzle = climb.solution;
        if self.recipe.kind != Kind::Unique && self.recipe.clues.is_some() {
            // These kinds need not stay unique on the way, so their givens go without a check.
            for orbit in order.drain(..).map(|orbit| self.cells(orbit)) {
                if puzzle.clues() >= count + orbit.len() {
                    orbit.for_each(|cell| puzzle.give(cell, 0));
                }
            }
        }
        Dig::new(puzzle, &climb.solution, order, min_clues)
    }

    /// Puts a few orbits back into `puzzle`, and tries the old ones first when digging again.
    fn vary_givens(
        &self,
        climb: &mut Climb<G>,
        mut puzzle: G,
        order: Vec<u16>,
        min_clues: usize,
    ) -> Dig<G> {
        let (mut added, given) = self.blank_and_given(&puzzle, &order);
        added.truncate(2 + climb.random.below(3));
        for cell in added.iter().flat_map(|&orbit| self.cells(orbit)) {
            puzzle.give(cell, climb.solution.numbers()[cell]);
        }
        let mut dig = Dig::new(puzzle, &climb.solution, [added, given].concat(), min_clues);
        dig.unavoidable =
            climb.unavoidable.take().or_else(|| Some(Box::new(Unavoidable::new(climb.solution))));
        dig
    }

    /// Takes an orbit from `puzzle`, and digs from any solution of the rest. The givens that are
    /// left are tried last, so most of them stay.
    fn vary_solution(
        &self,
        climb: &mut Climb<G>,
        mut puzzle: G,
        mut order: Vec<u16>,
        min_clues: usize,
    ) -> Dig<G> {
        let (_, given) = self.blank_and_given(&puzzle, &order);
        self.cells(given[0]).for_each(|cell| puzzle.give(cell, 0));
        climb.solution = fill::random_solution(&puzzle, &mut climb.random, None)
            .expect("the closest puzzle has a solution");
        order.sort_by_key(|orbit| !given[1..].contains(orbit));
        Dig::new(climb.solution, &climb.solution, order, min_clues)
    }

    fn cells(&self, orbit: u16) -> CellSet<G> {
        self.orbits[usize::from(orbit)]
    }

    fn blank_and_given(&self, puzzle: &G, orbits: &[u16]) -> (Vec<u16>, Vec<u16>) {
        let blanks = CellSet::blanks(puzzle);
        orbits.iter().partition(|&&orbit| !(self.cells(orbit) & blanks).is_empty())
    }

    /// Takes a given from each dug puzzle for several solutions, or changes one for none. Gives
    /// `None` where that did not have the effect.
    fn convert_to_kind(
        &self,
        solver: &mut dyn Solver<G>,
        climbs: &mut [Climb<G>],
        digs: &[Dig<G>],
    ) -> Result<Vec<Option<G>>, GenerateError> {
        let wanted = match self.recipe.kind {
            Kind::Unique => return Ok(digs.iter().map(|dig| Some(dig.puzzle)).collect()),
            Kind::Multiple => Count::AtLeast(2),
            Kind::Unsolvable => Count::Exactly(0),
        };
        let convert = |(Climb { random, .. }, dig): (&mut Climb<G>, &Dig<G>)| {
            let mut puzzle = dig.puzzle;
            let Some(cell) = CellSet::givens(&puzzle).nth(random.below(puzzle.clues())) else {
                return puzzle;
            };
            if self.recipe.kind == Kind::Unsolvable {
                let others = unseen_digits(&puzzle, cell);
                let other = numbers_in(others).nth(random.below(others.count_ones() as usize));
                puzzle.give(cell, other.unwrap_or(puzzle.numbers()[cell]));
            } else if self.recipe.clues.is_none() {
                let orbit = self.orbits.iter().filter(|orbit| orbit.contains(cell));
                orbit.copied().flatten().for_each(|cell| puzzle.give(cell, 0));
            }
            puzzle
        };
        let puzzles: Vec<G> = climbs.iter_mut().zip(digs).map(convert).collect();
        let counts = solver.count_batch(&puzzles, check_limits(self.empty.geometry()));
        self.check_not_stopped(counts.contains(&Count::GaveUp))?;
        let if_as_wanted = |(puzzle, count)| (count == wanted).then_some(puzzle);
        Ok(puzzles.into_iter().zip(counts).map(if_as_wanted).collect())
    }

    /// Whether a puzzle will do. One that is as close as any so far is kept to build on.
    fn assess(&self, solver: &mut dyn Solver<G>, climb: &mut Climb<G>, puzzle: &G) -> bool {
        let clues = puzzle.clues();
        let extra_clues = clues.saturating_sub(self.most_clues()) as u64;
        let to_beat = climb.closest.map_or(u64::MAX, |(_, distance)| distance);
        let distance = match self.recipe.difficulty {
            _ if self.recipe.kind != Kind::Unique => 0,
            // A dig often comes back to the puzzle that it set out from.
            _ if climb.closest == Some((*puzzle, to_beat)) => to_beat,
            Some(Difficulty::Extreme) if extra_clues == 0 => {
                extreme::shortfall(solver, puzzle, to_beat)
            }
            // One given too many is as bad as any lack of difficulty.
            _ => extra_clues * extreme::MAX_SHORTFALL,
        };
        climb.attempts_without_gain =
            if distance < to_beat { 0 } else { climb.attempts_without_gain + 1 };
        if distance <= to_beat {
            climb.closest = (distance > 0).then_some((*puzzle, distance));
        }
        let has_grade = |difficulty: Difficulty| rate::grade(puzzle) == difficulty.grade();
        distance == 0
            && self.clue_counts.contains(&clues)
            && self.recipe.difficulty.is_none_or(has_grade)
    }

    fn finish(&self, climb: &mut Climb<G>, puzzle: G) -> Generated<G> {
        let mut grids = [puzzle, climb.solution];
        if self.recipe.hostile {
            // Moving the cells would break a symmetry.
            if self.recipe.symmetry == Symmetry::None {
                grids = hostile::with_sparse_top(grids, &mut climb.random);
            }
            grids = hostile::with_high_digits_first(grids);
        }
        Generated {
            puzzle: grids[0],
            solution: (self.recipe.kind != Kind::Unsolvable).then_some(grids[1]),
        }
    }
}
