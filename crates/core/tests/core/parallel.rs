use std::assert_matches;
use std::ops::Range;
use std::sync::Mutex;

use ninefold_core::{
    Backend, Count, Grid, Limits, SolveOptions, Solver, SolverName, parallel, solutions,
};

use crate::samples;

#[test]
fn parallel_batches_give_what_one_thread_does() {
    let puzzles = samples::of_every_kind(2, 3000);
    let (options, limits) = (SolveOptions::default(), Limits::solutions(50));
    assert_eq!(
        parallel::solve(ninefold_core::solver, &puzzles, options),
        ninefold_core::solver().solve_batch(&puzzles, options)
    );
    assert_eq!(
        parallel::count(ninefold_core::solver, &puzzles, limits),
        ninefold_core::solver().count_batch(&puzzles, limits)
    );
}

#[test]
fn one_large_count_is_the_same_when_threads_share_it() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut random = ninefold_core::Random::new(3, 0);
    let mut exact = 0;
    for puzzle in
        samples::minimal(3, 12).into_iter().map(|puzzle| samples::thinned(puzzle, 19, &mut random))
    {
        let listed = solutions(&puzzle, Backend::best()).take(200_000).count() as u64;
        let expected =
            if listed < 200_000 { Count::Exactly(listed) } else { Count::AtLeast(listed) };
        for name in SolverName::list("auto,sliced").unwrap() {
            let build = || name.build(Backend::best());
            let counts =
                pool.install(|| parallel::count(build, &[puzzle], Limits::solutions(200_000)));
            assert_eq!(counts, [expected], "{name}");
        }
        exact += usize::from((5000..200_000).contains(&listed));
    }
    assert!(exact > 0, "no puzzle was large enough to share and small enough to finish");
}

#[test]
fn a_count_in_bulk_is_the_same_when_threads_share_it() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    let mut random = ninefold_core::Random::new(48, 0);
    let puzzle = samples::thinned(samples::minimal(48, 1)[0], 14, &mut random);
    let limits = Limits::solutions(u64::MAX);
    let whole = ninefold_core::solver().count(&puzzle, limits);
    assert_matches!(
        whole,
        Count::Exactly(20_000_000..),
        "too few solutions to split across threads"
    );
    assert_eq!(pool.install(|| parallel::count(ninefold_core::solver, &[puzzle], limits)), [whole]);
}

#[test]
fn shares_cover_the_rows_in_order_and_stop_at_the_first_error() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let started = Mutex::new(Vec::new());
    let work = |_: &mut dyn Solver, rows: Range<usize>| {
        started.lock().unwrap().push(rows.clone());
        if rows.start >= 20 { Err(rows.start) } else { Ok(()) }
    };
    let result = pool.install(|| {
        parallel::try_for_each_share(ninefold_core::solver, 1000, 10, |rows| rows, work)
    });
    assert_eq!(result, Err(20));
    assert_eq!(started.into_inner().unwrap(), [0..10, 10..20, 20..30]);
}

fn stopped_solver() -> Box<dyn Solver> {
    let mut solver = ninefold_core::solver();
    let stop = ninefold_core::Progress::new(|_| std::ops::ControlFlow::Break(()));
    solver.hooks().unwrap().watch(stop);
    solver
}

#[test]
fn a_count_whose_parts_are_stopped_gives_up() {
    let counts = parallel::count(stopped_solver, &[Grid::EMPTY], Limits::solutions(u64::MAX));
    assert_eq!(counts, [Count::GaveUp]);
}

#[test]
fn a_stopped_solver_never_changes_what_is_generated() {
    let generator = ninefold_core::Generator::new(ninefold_core::Recipe::default(), 1).unwrap();
    let made = generator.puzzles(&mut stopped_solver(), 0..5000);
    assert_eq!(made, Err(ninefold_core::GenerateError::Stopped));
}
