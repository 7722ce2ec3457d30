//! The costliest grids that random search and hill-climbing have found. The example `worst_cases`
//! looks for more.

use ninefold_core::{Backend, Grid, Outcome, Random, SolveOptions, SolverName, Transform};

const WORST: &str = include_str!("worst.txt");

#[test]
fn no_grid_needs_many_nodes() {
    let worst: Vec<Grid> = WORST.lines().map(|line| line.parse().unwrap()).collect();
    let mut random = Random::new(20, 0);
    let shuffled = worst
        .iter()
        .cycle()
        .take(20 * worst.len())
        .map(|grid| Transform::random(&mut random).apply(grid));
    let grids: Vec<Grid> = worst.iter().copied().chain(shuffled).collect();
    for name in SolverName::list("auto,sliced,solo").unwrap() {
        let outcomes = name
            .build(Backend::best())
            .solve_batch(&grids, SolveOptions::default().with_max_nodes(Some(50_000)));
        assert_eq!(outcomes.iter().position(|outcome| *outcome == Outcome::GaveUp), None, "{name}");
    }
}
