use std::assert_matches;

use ninefold_core::{
    Backend, Cell, Difficulty, GenerateError, Generated, Generator, Grade, Grid, Kind, Limits,
    Named, Random, Recipe, SolverName, Symmetry, Transform, minimize, rate,
};

use crate::oracle::Oracle;
use crate::samples::{generate, minimal};

fn count(puzzle: &Grid) -> u64 {
    Oracle::new(puzzle).count(2)
}

fn assert_minimal(puzzle: &Grid) {
    assert_eq!(count(puzzle), 1, "{puzzle}");
    for (cell, _) in puzzle.givens() {
        let mut fewer = *puzzle;
        fewer.set(cell, None);
        assert_eq!(count(&fewer), 2, "{puzzle} does not need {cell}");
    }
}

#[test]
fn puzzles_are_minimal_by_default() {
    minimal(13, 20).iter().for_each(assert_minimal);
}

#[test]
fn a_puzzle_depends_only_on_seed_recipe_and_index() {
    let recipes = [
        Recipe::MINIMAL,
        Recipe::MINIMAL.with_clues(22..=22),
        Recipe::MINIMAL.with_kind(Kind::Unsolvable).with_symmetry(Symmetry::Rotate180),
    ];
    for recipe in recipes {
        let (all, generator) =
            (generate(recipe.clone(), 14, 100), Generator::new(recipe.clone(), 14).unwrap());
        let solvers = Backend::available().map(|backend| SolverName::default().build(backend));
        for mut solver in
            solvers.chain(["dlx".parse::<SolverName>().unwrap().build(Backend::best())])
        {
            assert_eq!(generator.puzzles(&mut *solver, 93..97).unwrap(), all[93..97]);
        }
        assert!(generate(recipe, 15, 100).iter().all(|other| !all.contains(other)));
    }
}

#[test]
fn each_kind_has_its_number_of_solutions_and_the_clues_asked_for() {
    for (kind, solutions) in [(Kind::Unique, 1), (Kind::Multiple, 2), (Kind::Unsolvable, 0)] {
        for clues in [None, Some(21..=22), Some(27..=27), Some(40..=50)] {
            for made in generate(Recipe::MINIMAL.with_kind(kind).with_clues(clues.clone()), 16, 8) {
                assert_eq!((count(&made.puzzle), made.puzzle.clash()), (solutions, None));
                assert!(clues.clone().is_none_or(|clues| clues.contains(&made.puzzle.clues())));
                assert_eq!(
                    made.solution.map(|solution| made.puzzle.verify(&solution)),
                    (solutions > 0).then_some(Ok(()))
                );
            }
        }
    }
}

#[test]
fn patterns_have_their_symmetry() {
    type Image = fn(usize, usize) -> (usize, usize);
    let (turn, mirror): (Image, Image) =
        (|row, column| (column, 8 - row), |row, column| (row, 8 - column));
    let images: [(Symmetry, Image); 8] = [
        (Symmetry::Rotate180, |row, column| (8 - row, 8 - column)),
        (Symmetry::Rotate90, turn),
        (Symmetry::Mirror, mirror),
        (Symmetry::Flip, |row, column| (8 - row, column)),
        (Symmetry::Diagonal, |row, column| (column, row)),
        (Symmetry::Antidiagonal, |row, column| (8 - column, 8 - row)),
        (Symmetry::Dihedral, turn),
        (Symmetry::Dihedral, mirror),
    ];
    for (symmetry, image) in images {
        for puzzle in
            generate(Recipe::MINIMAL.with_symmetry(symmetry), 17, 5).iter().map(|made| made.puzzle)
        {
            let images = puzzle.givens().map(|(cell, _)| image(cell.row(), cell.column()));
            assert!(
                { images }.all(|(row, column)| puzzle
                    .get(Cell::new(row * 9 + column).unwrap())
                    .is_some()),
                "{symmetry}"
            );
            assert_eq!(count(&puzzle), 1);
        }
    }
}

#[test]
fn a_difficulty_gives_its_grade_under_any_shuffle() {
    let mut random = Random::new(18, 0);
    for &difficulty in Difficulty::ALL {
        let made = generate(Recipe::MINIMAL.with_difficulty(difficulty), 18, 4);
        let shuffled: Vec<Grid> = made
            .iter()
            .cycle()
            .take(100)
            .map(|made| Transform::random(&mut random).apply(&made.puzzle))
            .collect();
        let ratings: Vec<_> =
            rate(&mut ninefold_core::solver(), &shuffled).into_iter().map(Result::unwrap).collect();
        assert!(ratings.iter().all(|rating| rating.grade == difficulty.grade()
            && (rating.score > 0) == (rating.grade == Grade::Guessing)));
        let mean = ratings.iter().map(|rating| rating.score).sum::<u64>() / 100;
        assert_eq!(
            mean >= 36,
            difficulty == Difficulty::Extreme,
            "{difficulty} has a mean score of {mean}"
        );
    }
}

#[test]
fn recipes_that_cannot_be_met_are_refused() {
    let refusal = |recipe| Generator::new(recipe, 0).err();
    assert_matches!(
        refusal(Recipe::MINIMAL.with_clues(16..=16)),
        Some(GenerateError::Clues { .. })
    );
    let quarter_turn = Recipe::MINIMAL.with_clues(30..=31).with_symmetry(Symmetry::Rotate90);
    assert_eq!(refusal(quarter_turn), Some(GenerateError::Pattern(Symmetry::Rotate90)));
    let graded = Recipe::MINIMAL.with_kind(Kind::Multiple).with_difficulty(Difficulty::Easy);
    assert_eq!(refusal(graded), Some(GenerateError::Ungraded));
}

#[test]
fn minimizing_keeps_the_solution_and_leaves_nothing_to_remove() {
    let full: Vec<Grid> =
        generate(Recipe::MINIMAL, 19, 5).iter().filter_map(|made| made.solution).collect();
    for seed in [None, Some(1)] {
        for (full, puzzle) in full.iter().zip(minimize(&mut ninefold_core::solver(), &full, seed)) {
            assert_minimal(&puzzle.unwrap());
            assert_eq!(puzzle.unwrap().verify(full), Ok(()));
        }
    }
}

#[test]
fn hostile_puzzles_are_the_same_ones_at_many_times_the_nodes() {
    let [plain, hostile] =
        [false, true].map(|hostile| generate(Recipe::MINIMAL.with_hostile(hostile), 21, 20));
    let nodes = |made: &[Generated]| {
        let puzzles: Vec<Grid> = made.iter().map(|made| made.puzzle).collect();
        let mut solver = "bitmask".parse::<SolverName>().unwrap().build(Backend::best());
        solver
            .hooks()
            .unwrap()
            .search_counted(&puzzles, Limits::solutions(1))
            .unwrap()
            .iter()
            .map(|(_, counters)| counters.nodes)
            .sum::<u64>()
    };
    assert!(nodes(&hostile) > 5 * nodes(&plain));
    for (plain, hostile) in plain.iter().zip(&hostile) {
        assert_eq!(hostile.puzzle.canonical(), plain.puzzle.canonical());
        assert_eq!(hostile.puzzle.verify(&hostile.solution.unwrap()), Ok(()));
    }
}

#[test]
fn a_wide_range_of_clues_is_spread_over() {
    let made = generate(Recipe::MINIMAL.with_clues(26..=40), 25, 1500);
    for clues in 26..=40 {
        let share = made.iter().filter(|made| made.puzzle.clues() == clues).count();
        assert!((60..140).contains(&share), "{share} of 1500 have {clues} clues");
    }
}

#[test]
fn easy_and_medium_have_the_clues_of_their_built_in_sets() {
    for (difficulty, clues) in [(Difficulty::Easy, 34..=38), (Difficulty::Medium, 28..=30)] {
        for &symmetry in Symmetry::ALL {
            let recipe = Recipe::MINIMAL.with_difficulty(difficulty).with_symmetry(symmetry);
            assert_eq!(
                generate(recipe.clone(), 26, 5),
                generate(recipe.with_clues(clues.clone()), 26, 5)
            );
        }
    }
}

#[test]
fn an_extreme_puzzle_can_be_symmetric() {
    let recipe =
        Recipe::MINIMAL.with_difficulty(Difficulty::Extreme).with_symmetry(Symmetry::Rotate180);
    let Generated { puzzle, solution } = generate(recipe, 1, 1)[0];
    assert!(rate(&mut ninefold_core::solver(), &[puzzle])[0].unwrap().score >= 48);
    assert_eq!(puzzle.verify(&solution.unwrap()), Ok(()));
    let is_given = puzzle.numbers().map(|number| number > 0);
    assert!(is_given.iter().eq(is_given.iter().rev()));
}

#[test]
fn advice_on_a_rare_recipe_names_only_what_was_asked_for() {
    let recipe = Recipe::MINIMAL.with_difficulty(Difficulty::Hard).with_clues(81..=81);
    let error =
        Generator::new(recipe, 0).unwrap().puzzles(&mut ninefold_core::solver(), 0..9).unwrap_err();
    assert_eq!(
        error.to_string(),
        "gave up on puzzle 1 after 200000 attempts: such puzzles are too rare, so try a wider \
         range of clues, or a difficulty other than hard"
    );
}
