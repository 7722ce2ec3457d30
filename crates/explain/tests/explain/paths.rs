//! Whole paths, from grids, pencil marks and players' entries.

use ninefold_core::{Cell, Digit, Grid, Marks, Outcome, Random, Status};
use ninefold_explain::{Path, ProperPuzzle, Rated, Rater, Review, Technique};

use crate::proof::check;
use crate::samples::{fixture, fixtures, minimal_puzzles, moments, random_marks};

/// Checks every step against the solution and against its own reason, and gives their techniques.
fn check_path(path: Path, solution: &Grid) -> (Rated, Vec<Technique>) {
    let (mut grid, mut rated, mut techniques) = (*path.grid(), Rated::default(), Vec::new());
    for moment in moments(path) {
        let step = &moment.step;
        assert_eq!(moment.grid, grid);
        assert!(step.removals.iter().all(|it| solution.get(it.cell) != Some(it.digit)), "{step}");
        if let Some(placed) = step.placement {
            assert_eq!(solution.get(placed.cell), Some(placed.digit), "{step}");
            grid.set(placed.cell, Some(placed.digit));
        }
        check(&moment);
        rated.include(step);
        techniques.push(step.technique);
    }
    assert_eq!(&grid, solution);
    (rated, techniques)
}

/// Also checks that the rater agrees with each path.
fn check_puzzles(puzzles: impl Iterator<Item = ProperPuzzle>) -> Vec<Technique> {
    let mut rater = Rater::new();
    let check_one = |puzzle: ProperPuzzle| {
        let (rated, techniques) = check_path(Path::new(&puzzle), puzzle.solution());
        assert_eq!(rater.rate(&puzzle), rated, "{puzzle:?}");
        techniques
    };
    puzzles.flat_map(check_one).collect()
}

#[test]
fn no_step_on_a_grid_is_wrong() {
    check_puzzles(
        minimal_puzzles(1, 3000).into_iter().chain(fixtures().iter().map(|it| it.puzzle)),
    );
}

#[test]
fn no_step_on_pencil_marks_is_wrong() {
    let mut random = Random::new(2, 0);
    let puzzles =
        minimal_puzzles(2, 100).into_iter().map(|it| random_marks(it.solution(), &mut random));
    let used = check_puzzles(puzzles);
    for technique in
        [Technique::UniqueRectangle, Technique::ForcingChain, Technique::DynamicForcingChain]
    {
        assert!(used.contains(&technique), "{technique}");
    }
}

#[test]
fn no_step_from_a_players_entries_is_wrong() {
    let (mut random, mut used) = (Random::new(3, 0), Vec::new());
    for puzzle in minimal_puzzles(3, 1500) {
        let mut entries = Grid::EMPTY;
        for _ in 0..4 {
            let cell = Cell::new(random.below(81)).unwrap();
            let guess = Digit::new(random.below(9) as u8 + 1);
            entries
                .set(cell, if random.below(2) == 0 { guess } else { puzzle.solution().get(cell) });
        }
        let review = Review::new(&puzzle, &entries);
        for (cell, digit) in entries.givens() {
            let is_fault = review.faults.iter().any(|fault| fault.cell == cell);
            assert_eq!(is_fault, puzzle.solution().get(cell) != Some(digit));
            let expected = if is_fault { puzzle.givens().get(cell) } else { Some(digit) };
            assert_eq!(review.path.grid().get(cell), expected);
        }
        used.extend(check_path(review.path, puzzle.solution()).1);
    }
    assert!(
        used.contains(&Technique::UniqueRectangle)
            && used.contains(&Technique::BivalueUniversalGrave)
    );
}

#[test]
fn a_changed_given_is_told_from_a_wrong_entry() {
    let puzzle = fixture(Technique::XWing).puzzle;
    let (cell, given) = puzzle.givens().givens().next().unwrap();
    let found = Digit::new(given.get() % 9 + 1).unwrap();
    let mut entries = puzzle.givens();
    entries.set(cell, Some(found));
    let faults: Vec<_> =
        Review::new(&puzzle, &entries).faults.iter().map(|it| it.to_string()).collect();
    assert_eq!(faults, [format!("the given {given} at {cell} was changed to {found}")]);
}

#[test]
fn a_grid_and_its_marks_have_one_path() {
    let puzzle = fixture(Technique::ForcingChain).puzzle;
    let as_marks = ProperPuzzle::new(&Marks::from(puzzle.givens())).unwrap();
    assert!(Path::new(&puzzle).eq(Path::new(&as_marks)));
}

#[test]
fn beyond_the_scale_the_rating_is_a_lower_bound() {
    let puzzle = fixture(Technique::Trial).puzzle;
    let rated = Rater::new().rate(&puzzle);
    let before_trial =
        Path::new(&puzzle).take_while(|step| !step.is_trial()).map(|step| step.rating);
    assert!(rated.is_beyond_scale());
    assert_eq!(Some(rated.rating), before_trial.chain([Technique::Trial.base_rating()]).max());
}

#[test]
fn a_full_grid_has_no_steps() {
    let full = ProperPuzzle::new(fixture(Technique::XWing).puzzle.solution()).unwrap();
    assert_eq!(Path::new(&full).next(), None);
    let rated = Rater::new().rate(&full);
    assert_eq!((rated.rating.tenths(), rated.technique), (0, None));
}

#[test]
fn an_improper_puzzle_gets_its_status() {
    let status = |start: &str| {
        ProperPuzzle::new(&format!("{start:.<81}").parse::<Grid>().unwrap()).unwrap_err().status()
    };
    assert_eq!(status("1"), Status::Multiple);
    assert_eq!(status("11"), Status::Invalid);
    assert_eq!(status(".234567891"), Status::Unsolvable);
    assert_eq!(ProperPuzzle::new(&Marks::ALL).unwrap_err().status(), Status::Multiple);

    // A solution that is not proved to be the only one will not do.
    let puzzle = fixture(Technique::XWing).puzzle;
    let unproved = Outcome::Solved(*puzzle.solution());
    assert_eq!(ProperPuzzle::from_outcome(puzzle.givens(), unproved), Err(unproved));
}

#[test]
#[should_panic(expected = "another puzzle")]
fn the_outcome_of_another_puzzle_is_refused() {
    let (puzzle, other) = (fixture(Technique::XWing).puzzle, fixture(Technique::Nishio).puzzle);
    assert!(puzzle.givens().verify(other.solution()).is_err());
    let _ = ProperPuzzle::from_outcome(puzzle.givens(), Outcome::Unique(*other.solution()));
}
