//! How hard a puzzle is. Ratings are defined on `dfs`, so tuning an engine changes none.

use crate::board::{AnyGrid, Puzzle};
use crate::solve::{Count, Found, Limits, Solver, Status};
use crate::stepwise::dfs::{CandidateGrid, CellOrder, Dfs, Inference, Switches};
use crate::stepwise::walk::Walker;

named! {
    /// The weakest inference that solves a puzzle without guessing. No shuffle changes it.
    #[derive(PartialOrd, Ord)]
    pub enum Grade {
        /// Cells with one candidate.
        NakedSingles,
        /// Those, and digits with one place in a row, column or box.
        HiddenSingles,
        /// Those, and digits that are confined to where a box and a line meet.
        LockedCandidates,
        /// None of them does.
        Guessing,
    }
}

/// The difficulty of a puzzle with one solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Rating {
    /// The number of givens or, in pencil marks, of candidates that are ruled out.
    pub clues: usize,
    /// The inference that it needs.
    pub grade: Grade,
    /// The nodes that `dfs:cell=fewest,infer=locked` takes to prove its solution unique. It is 0
    /// unless the grade is [`Grade::Guessing`], and at most [`Rating::MAX_SCORE`].
    pub score: u64,
}

impl Rating {
    /// The search stops here, which only large boards and pencil marks come near.
    pub const MAX_SCORE: u64 = 1_000_000;
}

/// Rates each puzzle that has one solution, and gives the count, up to 2, of each that has not.
///
/// ```
/// use ninefold_core::{Count, Grid, rate, solver};
///
/// assert_eq!(rate(&mut solver(), &[Grid::EMPTY]), [Err(Count::AtLeast(2))]);
/// ```
pub fn rate<P: Puzzle>(
    solver: &mut dyn Solver<P>,
    puzzles: &[P],
) -> Vec<Result<Rating, Count<P::Cell>>> {
    let counts = solver.count_batch(puzzles, Limits::solutions(2));
    let rate = |(puzzle, count): (&P, Count<P::Cell>)| {
        if count.status() != Status::Unique {
            return Err(count);
        }
        let (grade, score) = grade_and_score(solver, puzzle);
        Ok(Rating { clues: puzzle.clues(), grade, score })
    };
    puzzles.iter().zip(counts).map(rate).collect()
}

/// The puzzle must have one solution.
fn grade_and_score<P: Puzzle>(solver: &mut dyn Solver<P>, puzzle: &P) -> (Grade, u64) {
    let mut singles_solve = |with_hidden| solver.hooks()?.singles_solve(puzzle, with_hidden);
    let short_cut = singles_solve(true);
    if short_cut == Some(true) {
        let are_naked = singles_solve(false) == Some(true);
        return (if are_naked { Grade::NakedSingles } else { Grade::HiddenSingles }, 0);
    }
    match score(solver, puzzle) {
        0 if short_cut.is_some() => (Grade::LockedCandidates, 0),
        0 => (grade(puzzle), 0),
        score => (Grade::Guessing, score),
    }
}

pub(crate) fn grade(puzzle: &impl Puzzle) -> Grade {
    let mut board = CandidateGrid::new(puzzle);
    let levels = [
        (Inference::Naked, Grade::NakedSingles),
        (Inference::Hidden, Grade::HiddenSingles),
        (Inference::Locked, Grade::LockedCandidates),
    ];
    let solves = |&(level, _): &(Inference, Grade)| {
        board.infer(level, &mut ()).is_ok() && board.blanks.is_empty()
    };
    levels.into_iter().find(solves).map_or(Grade::Guessing, |(_, grade)| grade)
}

/// The puzzle must have one solution. `solver` decides only how fast the score comes.
pub(crate) fn score<P: Puzzle>(solver: &mut dyn Solver<P>, puzzle: &P) -> u64 {
    let short_cut =
        solver.hooks().and_then(|hooks| hooks.reference_nodes(puzzle, Rating::MAX_SCORE));
    short_cut.unwrap_or_else(|| score_by_definition(puzzle))
}

fn score_by_definition(puzzle: &impl Puzzle) -> u64 {
    let reference =
        Switches { cell: CellOrder::Fewest, infer: Inference::Locked, ..Switches::default() };
    let limits = Limits::solutions(2).with_max_nodes(Some(Rating::MAX_SCORE));
    Walker::new(Dfs::new(reference)).count_work(puzzle, limits).1.nodes
}

/// Stands in for a solver in a dig, and calls a puzzle unique only if it has at most this grade.
pub(super) struct UpToGrade(pub(super) Grade);

impl<G: AnyGrid> Solver<G> for UpToGrade {
    fn search(&mut self, puzzle: &G, _: Limits) -> Found<G> {
        Found { solutions: if grade(puzzle) <= self.0 { 1 } else { 2 }, ..Found::default() }
    }
}
