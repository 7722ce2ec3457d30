//! The wording of each kind of step.

use crate::samples::fixtures;

#[test]
fn each_fixture_has_its_sentence() {
    let sentences: Vec<_> =
        fixtures().iter().map(|fixture| fixture.hardest().step.to_string()).collect();
    let expected: Vec<_> = include_str!("sentences.txt").lines().collect();
    for (sentence, expected) in sentences.iter().zip(&expected) {
        assert_eq!(sentence, expected);
    }
    assert_eq!(sentences.len(), expected.len());
}
