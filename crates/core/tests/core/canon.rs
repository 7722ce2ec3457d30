use ninefold_core::{Grid, GridSet, Random, Transform};

use crate::samples;

/// The smallest relabelled grid over all 3,359,232 ways of moving the cells.
fn brute_force(grid: &Grid) -> Grid {
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
    let order = |choice: usize| -> [usize; 9] {
        std::array::from_fn(|line| {
            orders[choice % 6][line / 3] * 3
                + orders[choice / 6_usize.pow(1 + line as u32 / 3) % 6][line % 3]
        })
    };
    let lines: Vec<[usize; 9]> = (0..1296).map(order).collect();
    let mut best = [u8::MAX; 81];
    for (row_step, column_step) in [(9, 1), (1, 9)] {
        for (rows, columns) in
            lines.iter().flat_map(|rows| lines.iter().map(move |columns| (rows, columns)))
        {
            let (mut labels, mut used, mut is_smaller) = ([0; 10], 0, false);
            for (cell, best) in best.iter_mut().enumerate() {
                let number = usize::from(
                    grid.numbers()[rows[cell / 9] * row_step + columns[cell % 9] * column_step],
                );
                if number > 0 && labels[number] == 0 {
                    used += 1;
                    labels[number] = used;
                }
                if !is_smaller && labels[number] > *best {
                    break;
                }
                is_smaller |= labels[number] < *best;
                *best = labels[number];
            }
        }
    }
    Grid::from_numbers(best).unwrap()
}

/// Grids of every kind, and some with many symmetries of their own.
fn awkward_grids(seed: u64, count: u64) -> Vec<Grid> {
    let formula = |number: fn(usize) -> usize| {
        Grid::from_numbers(std::array::from_fn(|cell| number(cell) as u8)).unwrap()
    };
    let cyclic = formula(|cell| (cell / 9 * 3 + cell / 27 + cell) % 9 + 1);
    let mut random = Random::new(seed, 0);
    let mut grids = samples::of_every_kind(seed, count);
    grids.extend([
        cyclic,
        samples::thinned(cyclic, 79, &mut random),
        samples::thinned(cyclic, 40, &mut random),
    ]);
    grids.extend([
        formula(|_| 7),
        formula(|cell| cell % 9 + 1),
        formula(|cell| cell % 2),
        formula(|cell| cell * cell % 7 % 3),
    ]);
    grids.push(samples::scattered(Grid::EMPTY, 60, true, &mut random));
    grids
}

#[test]
fn the_form_is_the_smallest_of_the_whole_group() {
    let solutions =
        samples::generate(Default::default(), 11, 3).into_iter().filter_map(|made| made.solution);
    for grid in awkward_grids(11, 16).into_iter().chain(solutions) {
        assert_eq!(grid.canonical(), brute_force(&grid), "{grid}");
    }
}

#[test]
fn no_shuffle_changes_the_form() {
    let mut random = Random::new(12, 0);
    for grid in awkward_grids(12, 2000).into_iter().chain([Grid::EMPTY]) {
        let form = grid.canonical();
        assert_eq!(Transform::random(&mut random).apply(&grid).canonical(), form, "{grid}");
        assert_eq!((form.canonical(), form.clues()), (form, grid.clues()));
    }
}

#[test]
fn a_set_tells_apart_grids_that_differ_in_one_cell() {
    let mut set = GridSet::default();
    let single = |candidate: usize| {
        Grid::from_numbers(std::array::from_fn(|cell| {
            if cell == candidate / 9 { (candidate % 9) as u8 + 1 } else { 0 }
        }))
        .unwrap()
    };
    assert!((0..729).all(|candidate| set.insert(&single(candidate))));
    assert!((0..729).all(|candidate| !set.insert(&single(candidate))));
}

#[test]
fn an_inverse_undoes_its_transform() {
    let mut random = Random::new(24, 0);
    for grid in samples::of_every_kind(24, 200) {
        let transform = Transform::random(&mut random);
        assert_eq!(transform.inverse().apply(&transform.apply(&grid)), grid);
        assert_eq!(transform.inverse().inverse(), transform);
    }
}
