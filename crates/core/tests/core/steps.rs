use ninefold_core::{
    Backend, Cell, Counters, DeadEnd, Digit, Geometry, Grid, Limits, SolverName, Step,
};

use crate::samples;

fn solvers(list: &str) -> impl Iterator<Item = Box<dyn ninefold_core::Solver>> {
    SolverName::list(list).unwrap().into_iter().map(|name| name.build(Backend::best()))
}

#[test]
fn the_classics_visit_the_same_nodes_on_every_puzzle() {
    let puzzles = samples::of_every_kind(7, 160);
    for solutions in [1, 2] {
        let limits = Limits::solutions(solutions).with_max_nodes(Some(100_000));
        let tree = |(found, counters): (_, Counters)| (found, counters.to_array());
        let all: Vec<Vec<_>> = solvers("naive,local,bitmask,stack,dfs")
            .map(|mut solver| solver.hooks().unwrap().search_counted(&puzzles, limits).unwrap())
            .map(|counted| counted.into_iter().map(tree).collect())
            .collect();
        assert!(all.iter().all(|counted| *counted == all[0]));
    }
}

#[test]
fn replaying_a_trace_gives_the_solution() {
    for puzzle in samples::minimal(8, 10) {
        for mut solver in solvers("bitmask,stack,dlx,dfs:cell=places,infer=none,locked") {
            let (mut grid, mut earlier): (Grid, Vec<Grid>) = (puzzle, Vec::new());
            let steps = solver.hooks().unwrap().trace(&puzzle, usize::MAX).unwrap();
            for step in &steps {
                match *step {
                    Step::Place { cell, digit, .. } | Step::Infer { cell, digit } => {
                        earlier.extend(matches!(step, Step::Place { .. }).then_some(grid));
                        assert_eq!(grid.get(cell), None);
                        grid.set(cell, Some(digit));
                    }
                    Step::Undo(_) => grid = earlier.pop().unwrap(),
                    Step::DeadEnd(_) | Step::Solution => {}
                }
            }
            assert_eq!((steps.last(), puzzle.verify(&grid)), (Some(&Step::Solution), Ok(())));
        }
    }
}

#[test]
fn checks_are_the_cells_and_masks_that_each_search_reads() {
    // Only r1c2 is blank, and it takes the 2.
    let puzzle: Grid =
        "1.3456789456789123789123456214365897365897214897214365531642978642978531978531642"
            .parse()
            .unwrap();
    let checks = |name| {
        let mut solver = solvers(name).next().unwrap();
        solver.hooks().unwrap().search_counted(&[puzzle], Limits::solutions(1)).unwrap()[0].1.checks
    };
    // The 1 is in the row's first cell and the column's fourth. The 2 is in neither.
    assert_eq!(checks("naive"), Some((1 + 4) + (9 + 9 + 81)));
    assert_eq!(checks("local"), Some(1 + (9 + 9 + 9)));
    assert_eq!(checks("stack"), Some(27));
    assert_eq!(checks("bitmask"), Some(3));
    // The cell's mask, or with inference every cell's, and then the three units that lose the 2.
    assert_eq!(checks("dfs"), Some(1 + 27));
    assert_eq!(checks("dfs:infer=naked"), Some(81 + 27));
    // The size of the cell's item, and the three other links of its one option.
    assert_eq!(checks("dlx"), Some(1 + 3));
    assert_eq!([checks("auto"), checks("solo"), checks("learn")], [None; 3]);
}

#[test]
fn a_dead_end_names_a_cell_with_no_digit_or_a_digit_with_no_place() {
    let geometry = Geometry::NINE;
    for mut solver in solvers("dlx,dfs:cell=places,dfs:infer=hidden") {
        let mut kinds_of_unit = [0; 3];
        for puzzle in samples::minimal(9, 2000) {
            let (mut grid, mut earlier) = (puzzle, Vec::new());
            for step in solver.hooks().unwrap().trace(&puzzle, usize::MAX).unwrap() {
                let fits = |cell, digit| {
                    let mut filled = grid;
                    filled.set(cell, Some(digit));
                    grid.get(cell).is_none() && filled.clash().is_none()
                };
                match step {
                    Step::DeadEnd(DeadEnd::NoDigit(cell)) => {
                        assert!(grid.get(cell).is_none() && !Digit::all().any(|d| fits(cell, d)));
                    }
                    Step::DeadEnd(DeadEnd::NoPlace { digit, unit }) => {
                        kinds_of_unit[unit.index(geometry) / 9] += 1;
                        for &index in geometry.unit(unit.index(geometry)) {
                            let cell = Cell::new(index.into()).unwrap();
                            assert!(grid.get(cell) != Some(digit) && !fits(cell, digit), "{step}");
                        }
                    }
                    Step::Place { cell, digit, .. } => {
                        earlier.push(grid);
                        grid.set(cell, Some(digit));
                    }
                    Step::Infer { cell, digit } => grid.set(cell, Some(digit)),
                    Step::Undo(_) => grid = earlier.pop().unwrap(),
                    Step::Solution => {}
                }
            }
        }
        assert!(!kinds_of_unit.contains(&0), "{kinds_of_unit:?}");
    }
}

#[test]
fn a_list_of_values_expands_to_the_matrix() {
    let names = |list| {
        SolverName::list(list)
            .map(|names| names.iter().map(ToString::to_string).collect::<Vec<_>>().join(" "))
    };
    assert_eq!(
        names("dlx,dfs:cell=reading,fewest,infer=none,hidden,auto").unwrap(),
        "dlx dfs dfs:cell=fewest dfs:infer=hidden dfs:cell=fewest,infer=hidden auto"
    );
    assert_eq!(
        names("dfs:infer=naked,dfs:digit=random,seed=4").unwrap(),
        "dfs:infer=naked dfs:digit=random,seed=4"
    );
    for wrong in [
        "",
        "fast",
        "dlx:cell=fewest",
        "dfs:cell=most",
        "dfs:speed=high",
        "dfs:fewest",
        "dfs:cell=fewest,fast",
    ] {
        assert!(names(wrong).is_err(), "{wrong}");
    }
}

/// The first step of `dlx` on a grid that has only these leading cells.
fn first_dlx_step(start: &str) -> String {
    let puzzle: Grid = format!("{start:.<81}").parse().unwrap();
    let mut dlx = solvers("dlx").next().unwrap();
    dlx.hooks().unwrap().trace(&puzzle, 1).unwrap()[0].to_string()
}

#[test]
fn dlx_takes_the_first_of_the_items_with_fewest_options() {
    // All 324 items have nine options.
    assert_eq!(first_dlx_step(""), "place r1c1 1 guess");
    // Two cells and two digits of the first row have two options each. Cells come first.
    assert_eq!(first_dlx_step("98765.4.3"), "place r1c6 1 guess");
    // The cell with two options beats the earlier ones, which have more.
    assert_eq!(first_dlx_step(".........98765.4.3"), "place r2c6 1 guess");
    // Every cell has several options, and the 1 has a single place in the first row.
    assert_eq!(first_dlx_step("23..........1...........1.."), "place r1c3 1");
}
