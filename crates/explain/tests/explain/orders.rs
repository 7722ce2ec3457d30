//! Puzzles made to order.

use std::assert_matches;

use ninefold_core::{Backend, Cell, GenerateError, Kind, Recipe, SolverName, Symmetry, solver};
use ninefold_explain::{Order, OrderError, ProperPuzzle, Rater, Target, Technique};

fn rated(range: &str) -> Target {
    Target::Rating(range.parse().unwrap())
}

#[test]
fn puzzles_meet_the_target_and_the_recipe() {
    let recipe = Recipe::MINIMAL.with_symmetry(Symmetry::Rotate180).with_clues(28..=30);
    for range in ["1.2-1.5", "1.7-2.5", "2.6-4.0", "4.2-6.2", "6.5-8.9"] {
        let order = Order::new(recipe.clone(), rated(range), 1).unwrap();
        for made in order.puzzles(&mut solver(), 0..20).unwrap() {
            let puzzle = ProperPuzzle::new(&made.puzzle).unwrap();
            assert_eq!(
                (puzzle.solution(), Rater::new().rate(&puzzle)),
                (&made.solution, made.rated)
            );
            assert!((&range[..3]..=&range[4..]).contains(&&*made.rated.to_string()));
            assert!((28..=30).contains(&made.puzzle.clues()));
            let pattern = || Cell::all().map(|cell| made.puzzle.get(cell).is_some());
            assert!(pattern().eq(pattern().rev()));
        }
    }
}

#[test]
fn the_hardest_step_is_the_technique() {
    for technique in
        [Technique::NakedSingle, Technique::XWing, Technique::UniqueLoop, Technique::Nishio]
    {
        let order = Order::new(Recipe::MINIMAL, Target::Technique(technique), 2).unwrap();
        for made in order.puzzles(&mut solver(), 0..3).unwrap() {
            assert_eq!(
                Rater::new().rate(&ProperPuzzle::new(&made.puzzle).unwrap()).technique,
                Some(technique)
            );
        }
    }
}

#[test]
fn a_series_depends_only_on_its_seed() {
    let order = |seed| Order::new(Recipe::MINIMAL, rated("2.6-4.4"), seed).unwrap();
    let whole = order(3).puzzles(&mut solver(), 0..12).unwrap();
    let mut other_solver = "dlx".parse::<SolverName>().unwrap().build(Backend::best());
    let parts = [0..5, 5..6, 6..12].map(|part| order(3).puzzles(&mut other_solver, part).unwrap());
    assert_eq!(parts.concat(), whole);
    assert_ne!(order(4).puzzles(&mut solver(), 0..1).unwrap()[0], whole[0]);
    // A seed's puzzles must be the same on every machine, and in every release.
    assert_eq!(
        whole[11].puzzle.to_string(),
        "..1.........3...75.6..458..3....1....9.8....6.2.6.....8.....7.9.1.....3.6.57...1."
    );
}

#[test]
fn what_cannot_be_made_is_refused() {
    let refusal = |recipe, target| Order::new(recipe, target, 1).err().unwrap();
    for target in [
        rated("1.3-1.4"),
        rated("1.9"),
        rated("11-12"),
        Target::Technique(Technique::DirectClaiming),
    ] {
        assert_eq!(refusal(Recipe::MINIMAL, target), OrderError::Impossible(target));
    }
    assert_eq!(
        refusal(Recipe::MINIMAL.with_kind(Kind::Multiple), rated("2")),
        OrderError::NotUnique
    );
    let too_few = refusal(Recipe::MINIMAL.with_clues(5..=6), rated("2"));
    assert_matches!(too_few, OrderError::Recipe(GenerateError::Clues { .. }));
}

#[test]
fn what_is_too_rare_says_so() {
    let order =
        Order::new(Recipe::MINIMAL.with_clues(78..=78), Target::Technique(Technique::Jellyfish), 1);
    assert_eq!(
        order.unwrap().puzzles(&mut solver(), 4..9).unwrap_err().to_string(),
        "gave up on puzzle 5 after 131072 attempts: puzzles whose hardest step is jellyfish are too \
         rare, so try another number of clues"
    );
}
