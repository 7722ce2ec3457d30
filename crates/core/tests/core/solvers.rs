use std::sync::LazyLock;

use ninefold_core::{
    Backend, Count, Found, Geometry, Grid, Limits, Outcome, SolveOptions, Solver, SolverName,
    Status, solutions,
};

use crate::oracle::{Oracle, are_peers};
use crate::samples;

const LIMIT: u64 = 12;

struct Case {
    puzzle: Grid,
    status: Status,
    smallest: Option<Grid>,
    count: u64,
}

static CASES: LazyLock<Vec<Case>> = LazyLock::new(|| {
    let judge = |puzzle: Grid| {
        let mut oracle = Oracle::new(&puzzle);
        let (smallest, count, numbers) = (oracle.smallest(), oracle.count(LIMIT), puzzle.numbers());
        let clashes = (0..81).any(|a| {
            numbers[a] > 0
                && (0..a).any(|b| are_peers(Geometry::NINE, a, b) && numbers[a] == numbers[b])
        });
        let status = if clashes {
            Status::Invalid
        } else {
            [Status::Unsolvable, Status::Unique, Status::Multiple][count.min(2) as usize]
        };
        Case { puzzle, status, smallest, count }
    };
    samples::of_every_kind(1, 240).into_iter().chain([Grid::EMPTY]).map(judge).collect()
});

/// Holds a solver against the oracle on a batch, and says how many searches it finished.
fn check(solver: &mut dyn Solver, cases: &[&Case], max_nodes: Option<u64>, who: &str) -> usize {
    let puzzles: Vec<Grid> = cases.iter().map(|case| case.puzzle).collect();
    let outcomes = solver.solve_batch(&puzzles, SolveOptions::default().with_max_nodes(max_nodes));
    let anys = solver
        .solve_batch(&puzzles, SolveOptions::default().with_any(true).with_max_nodes(max_nodes));
    let counts = solver.count_batch(&puzzles, Limits::solutions(LIMIT).with_max_nodes(max_nodes));
    assert_eq!([outcomes.len(), anys.len(), counts.len()], [cases.len(); 3]);
    let mut finished = 0;
    for (index, case) in cases.iter().enumerate() {
        let (outcome, any, count) = (outcomes[index], anys[index], counts[index]);
        if max_nodes.is_some()
            && [outcome.status(), any.status(), count.status()].contains(&Status::GaveUp)
        {
            continue;
        }
        finished += 1;
        let context = format!("{who} on {}", case.puzzle);
        assert_eq!(
            (outcome.status(), outcome.solution()),
            (case.status, case.smallest.as_ref()),
            "{context}"
        );
        match any {
            Outcome::Solved(solution) => {
                assert_eq!(case.puzzle.verify(&solution), Ok(()), "{context}")
            }
            _ => assert_eq!((any.status(), case.count), (case.status, 0), "{context}"),
        }
        match count {
            Count::Invalid(_) => assert_eq!(case.status, Status::Invalid, "{context}"),
            _ => assert_eq!(
                count,
                if case.count == LIMIT {
                    Count::AtLeast(LIMIT)
                } else {
                    Count::Exactly(case.count)
                },
                "{context}"
            ),
        }
    }
    finished
}

fn engines() -> impl Iterator<Item = (String, Box<dyn Solver>)> {
    let on = |backend: Backend| {
        ["auto", "sliced", "solo"].map(|name| {
            (format!("{name} on {backend}"), name.parse::<SolverName>().unwrap().build(backend))
        })
    };
    Backend::available().flat_map(on)
}

#[test]
fn the_cases_are_of_every_status() {
    for status in [Status::Unique, Status::Multiple, Status::Unsolvable, Status::Invalid] {
        assert!(CASES.iter().filter(|case| case.status == status).count() >= 20, "{status:?}");
    }
}

/// How many cases may exhaust a solver's budget: none, unless it goes in reading order with little
/// or no inference, which some sparse grids defeat.
fn may_give_up(solver: &str) -> usize {
    match solver {
        "naive" | "local" | "bitmask" | "stack" | "dfs" | "dfs:digit=least"
        | "dfs:digit=random" => 33,
        "dfs:digit=descending" => 35,
        "dfs:digit=random,infer=naked" => 1,
        _ => 0,
    }
}

#[test]
fn every_solver_agrees_with_the_oracle() {
    let cases: Vec<&Case> = CASES.iter().collect();
    let switches = "dfs:cell=reading,fewest,places,digit=ascending,descending,least,random,infer=none,naked,hidden,locked";
    for name in SolverName::all().chain(SolverName::list(switches).unwrap()) {
        let who = name.to_string();
        let finished = check(&mut *name.build(Backend::best()), &cases, Some(50_000), &who);
        let unfinished = cases.len() - finished;
        assert!(unfinished <= may_give_up(&who), "{who} gave up on {unfinished}");
    }
}

#[test]
fn the_engines_agree_with_the_oracle_at_every_batch_size() {
    for (who, mut solver) in engines() {
        for size in [
            0, 1, 2, 15, 16, 17, 31, 32, 33, 63, 64, 65, 127, 128, 129, 255, 256, 257, 511, 512,
            513, 1025,
        ] {
            let cases: Vec<&Case> = CASES.iter().cycle().skip(size).take(size).collect();
            assert_eq!(check(&mut *solver, &cases, None, &who), size);
        }
    }
}

#[test]
fn single_calls_agree_with_the_oracle() {
    for (who, mut solver) in engines() {
        for case in CASES.iter() {
            let outcome = solver.solve(&case.puzzle, SolveOptions::default());
            assert_eq!(
                (outcome.status(), outcome.solution()),
                (case.status, case.smallest.as_ref()),
                "{who}"
            );
            assert_eq!(
                solver.count(&case.puzzle, Limits::solutions(2)).status(),
                case.status,
                "{who}"
            );
        }
    }
}

#[test]
fn a_solver_with_only_search_gets_the_smallest_solution_and_the_clash_check() {
    struct Minimal(Box<dyn Solver>);
    impl Solver for Minimal {
        fn search(&mut self, puzzle: &Grid, limits: Limits) -> Found {
            assert_eq!(puzzle.clash(), None);
            self.0.search(puzzle, limits)
        }
    }
    let mut solver = Minimal(
        "dfs:cell=places,digit=descending,infer=locked"
            .parse::<SolverName>()
            .unwrap()
            .build(Backend::best()),
    );
    assert_eq!(
        check(&mut solver, &CASES.iter().collect::<Vec<_>>(), None, "a user's solver"),
        CASES.len()
    );
}

#[test]
fn solutions_come_smallest_first_and_all_of_them() {
    for (case, backend) in
        CASES.iter().zip(Backend::available().collect::<Vec<_>>().into_iter().cycle())
    {
        let listed: Vec<Grid> = solutions(&case.puzzle, backend).take(LIMIT as usize).collect();
        assert_eq!((listed.len() as u64, listed.first()), (case.count, case.smallest.as_ref()));
        assert!(
            listed.is_sorted_by(|a, b| a < b)
                && listed.iter().all(|solution| case.puzzle.verify(solution).is_ok())
        );
    }
}

#[test]
fn a_spent_budget_is_never_taken_for_an_answer() {
    let puzzles = samples::minimal(4, 600);
    for name in SolverName::all() {
        let outcomes = name
            .build(Backend::best())
            .solve_batch(&puzzles, SolveOptions::default().with_max_nodes(Some(1)));
        assert!(outcomes.contains(&Outcome::GaveUp), "{name}");
        assert!(
            outcomes.iter().all(|outcome| matches!(outcome, Outcome::GaveUp | Outcome::Unique(_))),
            "{name}"
        );
    }
}

#[test]
fn counters_depend_on_neither_back_end_nor_neighbours() {
    let puzzles = samples::of_every_kind(5, 700);
    let limits = Limits::solutions(2).with_max_nodes(Some(40));
    for name in SolverName::list("auto,sliced,solo,dlx,dfs:cell=fewest,digit=random").unwrap() {
        let all =
            name.build(Backend::best()).hooks().unwrap().search_counted(&puzzles, limits).unwrap();
        assert!(
            all.iter().any(|(found, counters)| found.gave_up && counters.nodes == 40),
            "{name}"
        );
        for backend in Backend::available() {
            let mut solver = name.build(backend);
            let in_pieces: Vec<_> = puzzles
                .chunks(97)
                .flat_map(|piece| solver.hooks().unwrap().search_counted(piece, limits).unwrap())
                .collect();
            assert_eq!(in_pieces, all, "{name} on {backend}");
        }
    }
}

#[test]
fn a_whole_search_meets_a_dead_end_or_a_solution_for_each_guess_and_one_more() {
    let puzzles = samples::minimal(6, 30);
    for name in SolverName::all() {
        for (found, counters) in name
            .build(Backend::best())
            .hooks()
            .unwrap()
            .search_counted(&puzzles, Limits::solutions(2))
            .unwrap()
        {
            // `learn` jumps back over guesses whose other branch it never enters. For it, each dead
            // end or solution but the last leads to one node that is no guess.
            let is_learn = name.to_string() == "learn";
            let turns = if is_learn { counters.nodes - counters.guesses } else { counters.guesses };
            assert_eq!(counters.backtracks + found.solutions, turns + 1, "{name}");
            assert!(
                counters.depth <= counters.nodes && counters.guesses <= counters.nodes,
                "{name}"
            );
        }
    }
}

#[test]
fn stealing_under_a_budget_finishes_what_fits_and_gives_up_on_the_rest() {
    // So few puzzles leave most lanes free to steal, and this budget is the least that allows it.
    const BUDGET: u64 = 100_000;
    let unlimited = Limits::solutions(10 * BUDGET);
    let mut random = ninefold_core::Random::new(27, 0);
    let thin = |(puzzle, clues)| samples::thinned(puzzle, clues, &mut random);
    let puzzles: Vec<Grid> = samples::minimal(27, 12)
        .into_iter()
        .zip([21, 20, 16].into_iter().cycle())
        .map(thin)
        .collect();
    let solo = "solo".parse::<SolverName>().unwrap();
    let truth = solo.build(Backend::best()).count_batch(&puzzles, unlimited);
    for (who, mut solver) in engines() {
        let counts = solver.count_batch(&puzzles, unlimited.with_max_nodes(Some(BUDGET)));
        let (mut fitting, mut too_large) = (0, 0);
        for (&count, &truth) in counts.iter().zip(&truth) {
            match truth {
                Count::Exactly(solutions) if solutions < BUDGET / 10 => {
                    assert_eq!(count, truth, "{who}");
                    fitting += usize::from(solutions > 500);
                }
                // Each solution takes a node of its own.
                Count::Exactly(solutions) | Count::AtLeast(solutions) if solutions > BUDGET => {
                    assert_eq!(count, Count::GaveUp, "{who}");
                    too_large += 1;
                }
                _ => assert!(count == truth || count == Count::GaveUp, "{who}"),
            }
        }
        assert!(fitting > 0 && too_large > 0, "{fitting} fit and {too_large} do not");
    }
}
