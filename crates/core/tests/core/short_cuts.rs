//! Each fast path, held against a solver that does not have it.

use std::collections::BTreeSet;

use ninefold_core::{
    Backend, Count, Difficulty, Generator, Grid, Limits, Random, Recipe, SolveOptions, Solver,
    SolverName, Symmetry, minimize, rate,
};

use crate::samples;

fn named(name: &str) -> Box<dyn Solver> {
    name.parse::<SolverName>().unwrap().build(Backend::best())
}

fn autos() -> impl Iterator<Item = (Backend, Box<dyn Solver>)> {
    Backend::available().map(|backend| (backend, SolverName::default().build(backend)))
}

/// `solo` with none of its hooks.
struct Plain(Box<dyn Solver>);

impl Solver for Plain {
    fn search(&mut self, puzzle: &Grid, limits: Limits) -> ninefold_core::Found {
        let found = self.0.search(puzzle, limits);
        assert!(found.solutions == 0 || found.first.clues() == 81, "even a count shows a solution");
        found
    }
}

fn plain() -> Plain {
    Plain(named("solo"))
}

#[test]
fn counting_by_bands_agrees_with_visiting_every_solution() {
    let mut random = Random::new(40, 0);
    let thin = |(puzzle, clues)| samples::thinned(puzzle, clues, &mut random);
    let mut puzzles: Vec<Grid> =
        samples::minimal(40, 40).into_iter().zip((17..21).cycle()).map(thin).collect();
    // An empty band or stack has too many plans, so these are split first.
    for (index, made) in samples::generate(Recipe::MINIMAL, 41, 8).into_iter().enumerate() {
        let mut numbers = *made.solution.unwrap().numbers();
        (0..27).for_each(|cell| numbers[[cell, cell / 3 * 9 + cell % 3][index % 2]] = 0);
        puzzles.push(samples::thinned(Grid::from_numbers(numbers).unwrap(), 24, &mut random));
    }
    puzzles.extend(samples::of_every_kind(42, 8));
    let limits = Limits::solutions(400_000);
    let visited = named("sliced").count_batch(&puzzles, limits);
    let is_large = |count: &&Count| matches!(count, Count::Exactly(10_000..));
    assert!(visited[..40].iter().filter(is_large).count() >= 10);
    assert!(visited[40..48].iter().any(|count| is_large(&count)));
    assert!(visited.contains(&Count::AtLeast(400_000)));
    for (backend, mut auto) in autos() {
        assert_eq!(auto.count_batch(&puzzles, limits), visited, "{backend}");
    }
}

#[test]
fn a_count_by_bands_stops_exactly_at_its_limit() {
    let puzzle = samples::thinned(samples::minimal(43, 1)[0], 17, &mut Random::new(43, 0));
    let Count::Exactly(all @ 50_000..) =
        named("sliced").count(&puzzle, Limits::solutions(u64::MAX))
    else {
        panic!("too few solutions for a count by bands")
    };
    let count = |limit| ninefold_core::solver().count(&puzzle, Limits::solutions(limit));
    assert_eq!(
        [all - 1, all, all + 1].map(count),
        [Count::AtLeast(all - 1), Count::AtLeast(all), Count::Exactly(all)]
    );
}

#[test]
fn grades_and_scores_are_those_of_the_reference_search() {
    let mut puzzles = samples::minimal(44, 3000);
    let extreme = samples::generate(Recipe::default().with_difficulty(Difficulty::Extreme), 44, 2);
    let mut random = Random::new(44, 0);
    for made in extreme.iter().cycle().take(200) {
        puzzles.push(ninefold_core::Transform::random(&mut random).apply(&made.puzzle));
    }
    puzzles.extend(samples::of_every_kind(44, 80));
    let by_definition = rate(&mut plain(), &puzzles);
    assert!(by_definition.iter().flatten().any(|rating| rating.score > 48));
    let grades: BTreeSet<_> = by_definition.iter().flatten().map(|rating| rating.grade).collect();
    assert_eq!(grades.len(), 4);
    for (backend, mut auto) in autos() {
        assert_eq!(rate(&mut auto, &puzzles), by_definition, "{backend}");
        assert_eq!(rate(&mut auto, &puzzles[3000..3010]), by_definition[3000..3010], "{backend}");
    }
}

#[test]
fn digging_gives_the_same_puzzles_with_and_without_short_cuts() {
    let recipes = [
        (Recipe::MINIMAL, 700),
        (Recipe::MINIMAL, 5),
        (Recipe::default().with_symmetry(Symmetry::Rotate180), 100),
        (Recipe::default().with_clues(21..=21), 70),
        (Recipe::default().with_difficulty(Difficulty::Extreme), 1),
    ];
    for (recipe, count) in recipes {
        let generator = Generator::new(recipe, 45).unwrap();
        let expected = generator.puzzles(&mut plain(), 0..count).unwrap();
        let full: Vec<Grid> = expected.iter().map(|made| made.solution.unwrap()).collect();
        let minimal = minimize(&mut plain(), &full, Some(45));
        for (backend, mut auto) in autos() {
            assert_eq!(generator.puzzles(&mut auto, 0..count).unwrap(), expected, "{backend}");
            assert_eq!(minimize(&mut auto, &full, Some(45)), minimal, "{backend}");
        }
    }
}

#[test]
fn diving_changes_no_answer() {
    // Enough sparse grids to start a dive, with every other kind among them and after them.
    let mut random = Random::new(46, 0);
    let mut puzzles = samples::of_every_kind(46, 400);
    for other in samples::of_every_kind(47, 300) {
        puzzles.extend(
            (12..22).map(|clues| samples::scattered(Grid::EMPTY, clues, false, &mut random)),
        );
        puzzles.push(other);
    }
    let (limits, options) = (Limits::solutions(3), SolveOptions::default());
    let counts = plain().count_batch(&puzzles, limits);
    let outcomes = named("solo").solve_batch(&puzzles, options);
    for (backend, mut auto) in autos() {
        assert_eq!(auto.count_batch(&puzzles, limits), counts, "{backend}");
        assert_eq!(auto.solve_batch(&puzzles, options), outcomes, "{backend}");
        let one_by_one: Vec<Count> =
            puzzles.iter().map(|puzzle| auto.count(puzzle, limits)).collect();
        assert_eq!(one_by_one, counts, "{backend}");
    }
}
