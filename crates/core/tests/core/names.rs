//! Values as text: names, ranges of clues and serde.

use std::fmt::{Debug, Display};
use std::str::FromStr;

use ninefold_core::{
    CluesError, Difficulty, Grade, Kind, NameError, Named, Status, Symmetry, parse_clues,
};

fn assert_names<T>(expected: &str)
where
    T: Named + Debug + Display + PartialEq + FromStr<Err = NameError>,
{
    let names: Vec<&str> = T::ALL.iter().map(|value| value.name()).collect();
    assert_eq!(names.join(", "), expected);
    for &value in T::ALL {
        assert_eq!(format!("{value:20}"), format!("{:20}", value.name()));
        assert_eq!(value.name().parse(), Ok(value));
    }
    let error = "other".parse::<T>().unwrap_err();
    assert_eq!(error.to_string(), format!("\"other\" is not one of {expected}"));
}

#[test]
fn names_print_parse_and_are_listed_in_errors() {
    assert_names::<Status>("unique, multiple, solved, unsolvable, invalid, gave-up");
    assert_names::<Grade>("naked-singles, hidden-singles, locked-candidates, guessing");
    assert_names::<Difficulty>("easy, medium, hard, expert, extreme");
    assert_names::<Kind>("unique, multiple, unsolvable");
    assert_names::<Symmetry>(
        "none, rotate180, rotate90, mirror, flip, diagonal, antidiagonal, dihedral",
    );
}

#[test]
fn a_range_of_clues_has_one_or_two_numbers_in_order() {
    assert_eq!(parse_clues("30"), Ok(30..=30));
    assert_eq!(parse_clues("32-30"), Err(CluesError::Reversed));
    for text in ["", "30-", "-30", "30..", "many", "30-31-32"] {
        assert_eq!(parse_clues(text), Err(CluesError::Malformed), "{text}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_stores_grids_as_lines_and_statuses_as_names() {
    use ninefold_core::{Cell, Digit, Grid, Outcome};
    use serde_json::{from_value, json, to_value};

    let grid = crate::samples::minimal(22, 1)[0];
    let value = (Outcome::Unique(grid), Status::GaveUp, Symmetry::Rotate180);
    let stored = json!([{ "unique": grid.to_string() }, "gave-up", "rotate180"]);
    assert_eq!(to_value(value).unwrap(), stored);
    assert_eq!(from_value::<(Outcome, Status, Symmetry)>(stored).unwrap(), value);
    assert!(from_value::<Grid>(json!("123")).is_err());
    assert!(from_value::<Digit>(json!(0)).is_err());
    assert!(from_value::<Cell>(json!(81)).is_err());
}
