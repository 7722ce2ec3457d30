//! Boards of every shape, and pencil marks, held against the oracle.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use ninefold_core::{
    AnyGrid, Backend, Board, Count, Generator, Geometry, Grid, Limits, Marks, Outcome, Progress,
    Puzzle, Random, Recipe, Shuffle, Solvable, SolveOptions, SolverName, Status, solutions_of,
    solver_for,
};

use crate::oracle::{Oracle, are_peers};
use crate::samples;

const LIMIT: u64 = 6;
const STATUSES: [Status; 4] =
    [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid];

/// A random equivalent of the full board whose rows are shifts of one another.
fn full_board(geometry: Geometry, random: &mut Random) -> Board {
    let (side, rows) = (geometry.side(), geometry.box_rows());
    let number = |cell: usize| {
        let row = cell / side;
        ((row % rows * geometry.box_columns() + row / rows + cell) % side + 1) as u8
    };
    let numbers: Vec<u8> = Vec::from_fn(geometry.cells(), number);
    Board::from_numbers(geometry, &numbers).unwrap().shuffled(random)
}

/// A board that has lost some givens, and half the time has a blank filled at random.
fn random_board(geometry: Geometry, random: &mut Random) -> Board {
    let mut board = full_board(geometry, random);
    let percent_blank =
        if geometry.side() > 16 { 25 + random.below(22) } else { 35 + random.below(30) };
    let blanks: Vec<usize> =
        (0..geometry.cells()).filter(|_| random.below(100) < percent_blank).collect();
    blanks.iter().for_each(|&cell| board.give(cell, 0));
    // Several tries make it likely that the digit does not clash.
    for _ in 0..[0, 0, 1, 60][random.below(4)] * blanks.len().min(1) {
        let (cell, mut changed) = (blanks[random.below(blanks.len())], board);
        changed.give(cell, 1 + random.below(geometry.side()) as u8);
        if changed.clash().is_none() || random.below(20) == 0 {
            return changed;
        }
    }
    board
}

fn random_marks(random: &mut Random) -> Marks {
    let solution = Marks::from(full_board(Geometry::NINE, random).to_grid().unwrap());
    let percent_kept = 25 + random.below(40);
    let mut masks = solution.masks().map(|mask| {
        (0..9).fold(mask, |mask, digit| mask | u16::from(random.below(100) < percent_kept) << digit)
    });
    for _ in 0..[0, 0, 1, 6][random.below(4)] {
        masks[random.below(81)] = 1 << random.below(9);
    }
    Marks::from_masks(masks).unwrap()
}

/// Holds every solver that takes the puzzle against the oracle, and gives its status.
fn check<P: Solvable>(puzzle: &P) -> Status {
    let (geometry, decided) = (puzzle.geometry(), puzzle.decided());
    let numbers = decided.numbers();
    let clashes = (0..numbers.len()).any(|a| {
        numbers[a] > 0 && (0..a).any(|b| numbers[a] == numbers[b] && are_peers(geometry, a, b))
    });
    let mut oracle = Oracle::new(puzzle);
    let smallest = (geometry.side() <= 9).then(|| oracle.smallest());
    let count = oracle.count(LIMIT);
    let status = if clashes { Status::Invalid } else { STATUSES[[2, 0, 1][count.min(2) as usize]] };

    let names = "auto,learn,solo,sliced,dlx,dfs:cell=places,digit=least,infer=locked,dfs:cell=fewest,infer=hidden";
    for name in SolverName::list(names).unwrap().into_iter().filter(|name| name.takes::<P>()) {
        let on = |backend: Backend| {
            let context = format!("{name} on {backend} with {puzzle:?}");
            let mut solver = name.build_for::<P>(backend).unwrap();
            let outcome = solver.solve(puzzle, SolveOptions::default());
            assert_eq!(outcome.status(), status, "{context}");
            assert!(
                outcome.solution().is_none_or(|solution| puzzle.verify(solution).is_ok()),
                "{context}"
            );
            assert!(
                smallest.is_none_or(|smallest| smallest.as_ref() == outcome.solution()),
                "{context}"
            );
            match solver.count(puzzle, Limits::solutions(LIMIT)) {
                Count::Exactly(found) | Count::AtLeast(found) => {
                    assert_eq!(found, count, "{context}")
                }
                other => assert_eq!(other.status(), Status::Invalid, "{context}"),
            }
            (
                outcome,
                solver.hooks().unwrap().search_counted(&[*puzzle], Limits::solutions(2)).unwrap(),
            )
        };
        let results: Vec<_> = Backend::available().map(on).collect();
        assert!(results.iter().all(|result| *result == results[0]), "{name} with {puzzle:?}");
    }

    let mut listed: Vec<_> =
        solutions_of(puzzle, Backend::best(), Progress::default()).take(LIMIT as usize).collect();
    assert!(listed.iter().all(|solution| puzzle.verify(solution).is_ok()));
    assert!(
        smallest.is_none_or(|smallest| listed.is_sorted() && listed.first() == smallest.as_ref())
    );
    listed.sort();
    listed.dedup();
    assert_eq!(listed.len() as u64, count, "{puzzle:?}");
    status
}

fn assert_of_every_status(statuses: &[Status]) {
    for status in STATUSES {
        assert!(statuses.iter().filter(|&&other| other == status).count() >= 5, "{status}");
    }
}

#[test]
fn boards_of_every_shape_agree_with_the_oracle() {
    let (mut random, mut statuses) = (Random::new(1, 0), Vec::new());
    for geometry in Geometry::all() {
        for _ in 0..if geometry.side() > 16 { 2 } else { 10 } {
            statuses.push(check(&random_board(geometry, &mut random)));
        }
    }
    assert_of_every_status(&statuses);
}

#[test]
fn pencil_marks_agree_with_the_oracle() {
    let mut random = Random::new(2, 0);
    assert_of_every_status(
        &(0..150).map(|_| check(&random_marks(&mut random))).collect::<Vec<_>>(),
    );
}

#[test]
fn a_cell_without_marks_has_no_solution() {
    let mut masks = *Marks::ALL.masks();
    masks[40] = 0;
    assert_eq!(check(&Marks::from_masks(masks).unwrap()), Status::Unsolvable);
}

/// Such counts take `auto` through its other engines, and `learn` through forgetting clauses.
#[test]
fn long_counts_agree() {
    let mut random = Random::new(3, 0);
    let mut longest = 0;
    for puzzle in samples::minimal(3, 4) {
        let puzzle = samples::thinned(puzzle, 20, &mut random);
        let limits = Limits::solutions(200_000);
        let truth = ninefold_core::solver().count(&puzzle, limits);
        assert_eq!(solver_for::<Marks>().count(&puzzle.into(), limits), truth);
        let mut learn = "learn".parse::<SolverName>().unwrap().build(Backend::best());
        let (found, counters) =
            learn.hooks().unwrap().search_counted(&[puzzle], limits).unwrap()[0];
        assert_eq!(found.count(&puzzle, limits), truth);
        longest = longest.max(counters.backtracks);
    }
    assert!(longest > 2000, "{longest}");
}

#[test]
fn auto_hands_a_hard_board_to_learn() {
    let recipe = Recipe::MINIMAL;
    let generator = Generator::with_geometry("4x4".parse().unwrap(), recipe, 4).unwrap();
    let mut solver = solver_for::<Board>();
    let mut most_dead_ends = 0;
    for made in generator.puzzles(&mut solver, 0..12).unwrap() {
        let (found, counters) =
            solver.hooks().unwrap().search_counted(&[made.puzzle], Limits::solutions(2)).unwrap()
                [0];
        assert_eq!((found.solutions, Some(found.first), found.gave_up), (1, made.solution, false));
        most_dead_ends = most_dead_ends.max(counters.backtracks);
    }
    assert!(most_dead_ends > 1000, "{most_dead_ends}");
}

fn assert_can_be_stopped<P: Solvable>(empty: P) {
    for name in SolverName::all().filter(|name| name.takes::<P>()) {
        let mut solver = name.build_for::<P>(Backend::best()).unwrap();
        let budget = SolveOptions::default().with_max_nodes(Some(3));
        assert_eq!(solver.solve(&empty, budget), Outcome::GaveUp, "{name}");

        let nodes = Arc::new(AtomicU64::new(0));
        let reported = Arc::clone(&nodes);
        solver.hooks().unwrap().watch(Progress::new(move |more| {
            let total = reported.fetch_add(more, Relaxed) + more;
            if total > 10_000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        }));
        assert_eq!(solver.count(&empty, Limits::solutions(u64::MAX)), Count::GaveUp, "{name}");
        assert!((10_000..100_000).contains(&nodes.load(Relaxed)), "{name}");
    }
}

#[test]
fn an_endless_search_obeys_its_budget_reports_progress_and_stops() {
    assert_can_be_stopped(Grid::EMPTY);
    assert_can_be_stopped(Marks::ALL);
    assert_can_be_stopped(Board::empty("4x4".parse().unwrap()));
    assert_can_be_stopped(Board::empty("5x5".parse().unwrap()));
}

#[test]
fn a_grid_takes_the_same_steps_as_a_board_and_as_marks() {
    fn steps<P: Solvable>(name: SolverName, puzzle: P) -> Vec<String> {
        let mut solver = name.build_for::<P>(Backend::best()).unwrap();
        solver
            .hooks()
            .unwrap()
            .trace(&puzzle, 500)
            .unwrap()
            .iter()
            .map(|step| step.to_string())
            .collect()
    }
    for name in SolverName::list("dlx,dfs:cell=fewest,places,infer=none,locked").unwrap() {
        for puzzle in samples::minimal(5, 5) {
            assert_eq!(steps(name, Board::from(puzzle)), steps(name, puzzle));
            assert_eq!(steps(name, Marks::from(puzzle)), steps(name, puzzle));
        }
    }
}
