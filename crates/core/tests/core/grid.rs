use ninefold_core::{Cell, Digit, Grid, GridError, Random};

use crate::samples;

#[test]
fn a_grid_prints_and_parses_back() {
    for grid in samples::of_every_kind(9, 64) {
        assert_eq!(grid.to_string().parse(), Ok(grid));
        assert_eq!(Grid::from_numbers(*grid.numbers()), Ok(grid));
    }
}

#[test]
fn every_byte_in_every_cell_is_a_digit_a_blank_or_refused() {
    for (cell, byte) in Cell::all().flat_map(|cell| (0..=u8::MAX).map(move |byte| (cell, byte))) {
        let mut line = [b'.'; 81];
        line[cell.index()] = byte;
        let expected = match byte {
            b'1'..=b'9' => Some(Digit::new(byte - b'0')),
            _ => b".0_*xX-".contains(&byte).then_some(None),
        };
        assert_eq!(Grid::from_line(&line).map(|grid| grid.get(cell)), expected);
    }
}

#[test]
fn errors_name_the_cause() {
    assert_eq!(".".repeat(80).parse::<Grid>(), Err(GridError::Length(80)));
    assert_eq!(".".repeat(82).parse::<Grid>(), Err(GridError::Length(82)));
    assert_eq!(
        "..........é".parse::<Grid>().unwrap_err().to_string(),
        "'é' at r2c2 is neither a digit nor a blank"
    );
    assert_eq!(
        Grid::from_numbers([10; 81]).unwrap_err().to_string(),
        "the number at r1c1 is not from 0 to 9"
    );
}

#[test]
fn any_change_to_a_solution_is_a_mistake() {
    let mut random = Random::new(10, 0);
    for made in samples::generate(Default::default(), 10, 300) {
        let (solution, cell) = (made.solution.unwrap(), samples::random_cell(&mut random));
        let mut answer = solution;
        answer.set(cell, Digit::new(random.below(10) as u8));
        assert_eq!(made.puzzle.verify(&answer).is_ok(), answer == solution);
    }
}

#[test]
fn conversions_go_both_ways_and_refuse_what_is_out_of_range() {
    for cell in Cell::all() {
        assert_eq!(Cell::from_row_column(cell.row(), cell.column()), Some(cell));
        assert_eq!(Cell::try_from(usize::from(cell)), Ok(cell));
    }
    assert_eq!([Cell::from_row_column(0, 9), Cell::from_row_column(9, 0)], [None; 2]);
    assert!(Digit::all().all(|digit| Digit::try_from(u8::from(digit)) == Ok(digit)));
    assert_eq!(Digit::try_from(10).unwrap_err().to_string(), "10 is not a digit from 1 to 9");
    let grid = samples::minimal(23, 1)[0];
    assert_eq!(Grid::try_from(<[u8; 81]>::from(grid)), Ok(grid));
}
