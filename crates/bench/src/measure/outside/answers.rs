//! Reading what a program wrote.

use ninefold_core::{Named, Status};

use crate::measure::claim::Claim;
use crate::sets::Puzzles;

/// What a program said about each puzzle.
pub(crate) struct Answers {
    pub(crate) claims: Vec<Claim>,
    /// Whether every solution came with a COUNT.
    pub(crate) has_counts: bool,
    /// Empty unless every puzzle that was not given up has NODES.
    pub(crate) nodes: Vec<u64>,
}

/// The lines that hold an answer.
pub(super) fn answer_lines(output: &str) -> impl Iterator<Item = &str> {
    output.lines().filter(|line| !line.trim_ascii().is_empty())
}

impl Answers {
    /// Reads the answers to `puzzles`, or to several copies of them.
    pub(crate) fn parse(output: &str, puzzles: &Puzzles) -> Answers {
        let mut answers = Answers { claims: Vec::new(), has_counts: true, nodes: Vec::new() };
        for (line, index) in answer_lines(output).zip((0..puzzles.len()).cycle()) {
            let mut words = line.split_ascii_whitespace();
            let answer = words.next().unwrap_or_default();
            let verified = puzzles.verify(index, answer);
            let mut numbers = words.map_while(|word| word.trim_end_matches('+').parse().ok());
            let count = numbers.next();
            answers.has_counts &= count.is_some() || verified.is_none();
            let gave_up = answer == Status::GaveUp.name();
            answers.nodes.extend(numbers.next().or(gave_up.then_some(0)));
            let solutions = count.unwrap_or(verified.is_some().into());
            let mistake = match verified {
                _ if solutions == 0 => None,
                Some(verified) => verified.err(),
                None => Some(format!(
                    "it counts a solution, but its answer is not a board of {} symbols",
                    puzzles.shape().geometry().cells()
                )),
            };
            answers.claims.push(Claim { solutions, gave_up, mistake });
        }
        if answers.nodes.len() < answers.claims.len() {
            answers.nodes.clear();
        }
        answers
    }
}
