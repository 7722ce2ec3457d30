//! Each technique, on a puzzle that cannot do without it.

use std::collections::HashSet;
use std::mem::discriminant;

use ninefold_core::Named;
use ninefold_explain::{Rater, Rating, Reason, Technique};

use crate::proof::{check, follows, premises};
use crate::samples::{fixture, fixtures};

#[test]
fn every_technique_and_type_has_a_fixture() {
    let fixtures = fixtures();
    let has_none = |&&technique: &&Technique| fixtures.iter().all(|it| it.technique != technique);
    // No path has this one, so it is tested beside its code.
    assert_eq!(
        Technique::ALL.iter().filter(has_none).collect::<Vec<_>>(),
        [&Technique::DirectClaiming]
    );

    let types = fixtures.iter().filter_map(|fixture| match fixture.hardest().step.reason {
        Reason::Deadly { escape, .. } => Some((fixture.technique, discriminant(&escape))),
        _ => None,
    });
    // Five each for rectangles and loops, and four for graves.
    assert_eq!(types.collect::<HashSet<_>>().len(), 14);
}

#[test]
fn each_technique_is_needed() {
    let mut rater = Rater::new();
    for fixture in fixtures() {
        let rated = rater.rate(&fixture.puzzle);
        assert_eq!(
            (&*rated.to_string(), rated.technique),
            (fixture.rating, Some(fixture.technique))
        );
        assert_eq!(rater.rate_up_to(&fixture.puzzle, rated.rating), Some(rated));
        let just_below = Rating::from_tenths(rated.rating.tenths() - 1);
        assert_eq!(rater.rate_up_to(&fixture.puzzle, just_below), None, "{}", fixture.technique);
    }
}

#[test]
fn each_reason_holds_and_needs_all_its_premises() {
    for fixture in fixtures().iter().filter(|fixture| fixture.technique != Technique::Trial) {
        let moment = fixture.hardest();
        check(&moment);
        let premises = premises(&moment);
        for dropped in 0..premises.len() {
            let fewer = [&premises[..dropped], &premises[dropped + 1..]].concat();
            assert!(!follows(&moment.step, &fewer), "{:?} in {}", premises[dropped], moment.step);
        }
    }
}

#[test]
fn a_step_names_the_cells_and_digits_of_its_premises() {
    for moment in fixtures().iter().map(|fixture| fixture.hardest()) {
        let (step, cells, digits) = (&moment.step, moment.step.cells(), moment.step.digits());
        assert!(!cells.is_empty() && !digits.is_empty(), "{step}");
        for premise in premises(&moment) {
            let is_drawn = |cell| cells.contains(cell) || step.units().cells().contains(cell);
            assert!(premise.iter().all(|it| is_drawn(it.cell)), "{step}");
        }
    }
    let x_wing = fixture(Technique::XWing).hardest().step;
    assert_eq!((x_wing.cells().len(), x_wing.units().len(), x_wing.digits().len()), (4, 4, 1));
}
