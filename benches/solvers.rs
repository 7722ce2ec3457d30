//! Every solver on the generated sets.

#![allow(missing_docs, reason = "criterion's macros make public items")]

use std::time::Duration;

use criterion::{
    BenchmarkId, Criterion, SamplingMode, Throughput, criterion_group, criterion_main,
};
use ninefold_bench::Graded;
use ninefold_core::{
    Backend, Board, Grid, Marks, Puzzle, Solvable, SolveOptions, SolverName, minimize, solver_for,
};

const CLASSICS: &str = "naive,local,bitmask,stack";

fn puzzles<P: Puzzle>(set: &str, most: usize) -> Vec<P> {
    let set = Graded::named(set).unwrap().generate(Some(most)).unwrap();
    set.puzzles.iter().map(|puzzle| P::from_any(&puzzle).unwrap()).collect()
}

fn side_by_side<P: Solvable>(
    criterion: &mut Criterion,
    group: &str,
    solvers: &[SolverName],
    sets: &[(&str, usize)],
    options: SolveOptions,
) {
    let mut group = criterion.benchmark_group(group);
    group.sampling_mode(SamplingMode::Flat);
    for &(set, most) in sets {
        let puzzles: Vec<P> = puzzles(set, most);
        group.throughput(Throughput::Elements(puzzles.len() as u64));
        for name in solvers {
            let mut solver = name.build_for(Backend::best()).unwrap();
            group.bench_function(BenchmarkId::new(name.to_string(), set), |timer| {
                timer.iter(|| solver.solve_batch(&puzzles, options))
            });
        }
    }
}

/// The headline: the same nodes, at four prices.
fn classics(criterion: &mut Criterion) {
    let (classics, sets) = (SolverName::list(CLASSICS).unwrap(), [("easy", 500), ("medium", 30)]);
    side_by_side::<Grid>(
        criterion,
        "classics, first solution",
        &classics,
        &sets,
        SolveOptions::default().with_any(true),
    );
    side_by_side::<Grid>(
        criterion,
        "classics, uniqueness",
        &classics,
        &sets,
        SolveOptions::default(),
    );
}

fn the_rest(criterion: &mut Criterion) {
    // A search in reading order would not finish the harder sets.
    let is_quick = |name: &SolverName| {
        !name.build(Backend::best()).hooks().is_some_and(|hooks| hooks.meets_smallest_first())
    };
    let mut solvers: Vec<SolverName> = SolverName::all().filter(is_quick).collect();
    solvers.extend(SolverName::list("dfs:cell=fewest,infer=locked").unwrap());
    let sets = [
        ("easy", 4000),
        ("hard", 2000),
        ("expert", 2000),
        ("extreme", 10),
        ("multiple", 2000),
        ("unsolvable", 2000),
    ];
    side_by_side::<Grid>(criterion, "uniqueness", &solvers, &sets, SolveOptions::default());
    side_by_side::<Grid>(
        criterion,
        "switches",
        &SolverName::list("dfs:cell=reading,fewest,infer=none,naked").unwrap(),
        &[("medium", 200)],
        SolveOptions::default(),
    );
}

fn other_sizes(criterion: &mut Criterion) {
    let solvers = SolverName::list("auto,learn,dlx,dfs:cell=places,infer=locked").unwrap();
    let sets = [("4x4", 1000), ("6x6", 1000), ("16x16", 100), ("25x25", 10)];
    side_by_side::<Board>(criterion, "other sizes", &solvers, &sets, SolveOptions::default());
}

/// Minimal pencil marks, which rule out single candidates and give hardly any cell.
fn pencil_marks(criterion: &mut Criterion) {
    let minimal = minimize(&mut solver_for(), &puzzles::<Marks>("easy", 4), Some(1));
    let puzzles: Vec<Marks> = minimal.into_iter().map(Result::unwrap).collect();
    let mut group = criterion.benchmark_group("pencil marks");
    group.sampling_mode(SamplingMode::Flat).throughput(Throughput::Elements(puzzles.len() as u64));
    for name in SolverName::list("auto,sliced,solo,learn").unwrap() {
        let mut solver = name.build_for(Backend::best()).unwrap();
        group.bench_function(name.to_string(), |timer| {
            timer.iter(|| solver.solve_batch(&puzzles, SolveOptions::default()))
        });
    }
}

/// `auto` should have no cliff between its engines.
fn batch_sizes(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("batch size");
    let puzzles: Vec<Grid> = puzzles("expert", 2000);
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    let mut solver = ninefold_core::solver();
    for size in [1, 4, 16, 64, 65, 128, 256, 512, 2000] {
        group.bench_function(BenchmarkId::new("auto", size), |timer| {
            timer.iter(|| {
                puzzles
                    .chunks(size)
                    .map(|batch| solver.solve_batch(batch, SolveOptions::default()).len())
                    .sum::<usize>()
            });
        });
    }
}

fn back_ends(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("back end");
    let puzzles: Vec<Grid> = puzzles("expert", 2000);
    group.throughput(Throughput::Elements(puzzles.len() as u64));
    for backend in Backend::available() {
        let mut solver = SolverName::default().build(backend);
        group.bench_function(backend.name(), |timer| {
            timer.iter(|| solver.solve_batch(&puzzles, SolveOptions::default()))
        });
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(10).warm_up_time(Duration::from_millis(300)).measurement_time(Duration::from_secs(1));
    targets = classics, the_rest, other_sizes, pencil_marks, batch_sizes, back_ends
}
criterion_main!(benches);
