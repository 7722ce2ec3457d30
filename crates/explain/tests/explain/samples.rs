//! Puzzles to test on. All come from this project's generator.

use ninefold_core::{
    Cell, Count, Digit, Generator, Grid, Limits, Marks, Random, Recipe, solver, solver_for,
};
use ninefold_explain::{Candidates, Path, ProperPuzzle, Step, Technique};

/// A step, and the position before it.
#[derive(Clone)]
pub struct Moment {
    pub grid: Grid,
    pub candidates: Candidates,
    pub step: Step,
}

pub fn moments(mut path: Path) -> Vec<Moment> {
    let next =
        || Some(Moment { grid: *path.grid(), candidates: *path.candidates(), step: path.next()? });
    std::iter::from_fn(next).collect()
}

pub struct Fixture {
    pub puzzle: ProperPuzzle,
    pub rating: &'static str,
    pub technique: Technique,
}

impl Fixture {
    /// The first use of its technique at the puzzle's rating.
    pub fn hardest(&self) -> Moment {
        let is_hardest = |Moment { step, .. }: &Moment| {
            step.technique == self.technique
                && (step.is_trial() || step.rating.to_string() == self.rating)
        };
        moments(Path::new(&self.puzzle)).into_iter().find(is_hardest).expect(self.rating)
    }
}

/// A puzzle for each technique, and for each type of the techniques that have several.
pub fn fixtures() -> Vec<Fixture> {
    let lines = include_str!("fixtures.txt").lines().filter(|line| !line.starts_with('#'));
    let parse = |line: &'static str| {
        let fields: Vec<_> = line.split(' ').collect();
        let marks =
            fields[0].parse::<Grid>().map_or_else(|_| fields[0].parse().unwrap(), Marks::from);
        let puzzle = ProperPuzzle::new(&marks).unwrap();
        Fixture { puzzle, rating: fields[1], technique: fields[2].parse().unwrap() }
    };
    lines.map(parse).collect()
}

pub fn fixture(technique: Technique) -> Fixture {
    fixtures().into_iter().find(|fixture| fixture.technique == technique).unwrap()
}

pub fn minimal_puzzles(seed: u64, count: u64) -> Vec<ProperPuzzle> {
    let made = Generator::new(Recipe::MINIMAL, seed).unwrap().puzzles(&mut solver(), 0..count);
    made.unwrap().iter().map(|made| ProperPuzzle::new(&made.puzzle).unwrap()).collect()
}

/// Pencil marks that gain false candidates at random, for as long as they keep one solution. Hardly
/// any cell is given, and a rectangle may lack a candidate that no placed digit accounts for.
pub fn random_marks(solution: &Grid, random: &mut Random) -> ProperPuzzle {
    let all = Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit)));
    let mut wrong: Vec<_> =
        all.filter(|&(cell, digit)| solution.get(cell) != Some(digit)).collect();
    random.shuffle(&mut wrong);
    let (mut marks, mut solver) = (Marks::from(*solution), solver_for::<Marks>());
    for &(cell, digit) in &wrong[..200 + random.below(150)] {
        marks.set(cell, digit, true);
        let is_unique = solver.count(&marks, Limits::solutions(2)) == Count::Exactly(1);
        marks.set(cell, digit, is_unique);
    }
    ProperPuzzle::new(&marks).unwrap()
}
