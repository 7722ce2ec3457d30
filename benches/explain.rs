//! Rating, explaining, and making puzzles to order.

#![allow(missing_docs, reason = "criterion's macros make public items")]

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use ninefold_core::{Recipe, Symmetry, solver};
use ninefold_explain::{Order, Path, ProperPuzzle, Rater, Target};

const PUZZLES: u64 = 100;
const RANGES: [&str; 5] = ["1.2-1.5", "1.7-2.5", "2.6-4.0", "4.2-6.2", "6.5-8.9"];

fn explain(criterion: &mut Criterion) {
    let (mut solver, mut rater) = (solver(), Rater::new());
    let recipe = Recipe::MINIMAL.with_symmetry(Symmetry::Rotate180);
    let mut group = criterion.benchmark_group("explain");
    group.sample_size(10).throughput(Throughput::Elements(PUZZLES));

    for range in RANGES {
        let order = Order::new(recipe.clone(), Target::Rating(range.parse().unwrap()), 1).unwrap();
        let made = order.puzzles(&mut solver, 0..PUZZLES).unwrap();
        let puzzles: Vec<_> =
            made.iter().map(|made| ProperPuzzle::new(&made.puzzle).unwrap()).collect();

        group.bench_function(format!("rate {range}"), |timer| {
            timer.iter(|| puzzles.iter().map(|puzzle| rater.rate(puzzle).rating).max())
        });
        group.bench_function(format!("sentences {range}"), |timer| {
            let steps = || puzzles.iter().flat_map(Path::new);
            timer.iter(|| steps().map(|step| step.to_string().len()).sum::<usize>())
        });
        group.bench_function(format!("make {range}"), |timer| {
            timer.iter(|| order.puzzles(&mut solver, 0..PUZZLES))
        });
    }
}

criterion_group!(benches, explain);
criterion_main!(benches);
