//! Making and curating puzzles.

#![allow(missing_docs, reason = "criterion's macros make public items")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold_core::{Generator, Geometry, Grid, Recipe, minimize, rate, solver_for};

const PUZZLES: u64 = 2000;

fn curation(criterion: &mut Criterion) {
    let (generator, mut solver) =
        (Generator::new(Recipe::MINIMAL, 1).unwrap(), ninefold_core::solver());
    let made = generator.puzzles(&mut solver, 0..PUZZLES).unwrap();
    let (puzzles, solutions): (Vec<Grid>, Vec<Grid>) =
        made.iter().map(|made| (made.puzzle, made.solution.unwrap())).unzip();

    let mut group = criterion.benchmark_group("curation");
    group.sample_size(10).throughput(Throughput::Elements(PUZZLES));
    group.bench_function("generate", |timer| {
        timer.iter(|| generator.puzzles(&mut solver, 0..PUZZLES))
    });
    group
        .bench_function("minimize", |timer| timer.iter(|| minimize(&mut solver, &solutions, None)));
    group.bench_function("rate", |timer| timer.iter(|| rate(&mut solver, &puzzles)));
    group.bench_function("canon of puzzles", |timer| {
        timer.iter(|| puzzles.iter().map(Grid::canonical).max())
    });
    group.bench_function("canon of solutions", |timer| {
        timer.iter(|| solutions.iter().map(Grid::canonical).max())
    });
}

fn other_sizes(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("generate");
    for (side, puzzles) in [(4, PUZZLES), (6, PUZZLES), (16, 10)] {
        let geometry = Geometry::with_side(side).unwrap();
        let generator = Generator::with_geometry(geometry, Recipe::MINIMAL, 1).unwrap();
        let mut solver = solver_for();
        group.sample_size(10).throughput(Throughput::Elements(puzzles));
        group.bench_function(format!("{side}x{side}"), |timer| {
            timer.iter(|| generator.puzzles(&mut solver, 0..puzzles))
        });
    }
}

criterion_group!(benches, curation, other_sizes);
criterion_main!(benches);
