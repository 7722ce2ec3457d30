//! Choosing a notation, such that a malformed 9x9 grid is never read as a board of another size.
//!
//! The text is parsed in each proposed notation. One is chosen over 9x9 if it has an unambiguous
//! board, and accounts for more of the text.

use std::collections::HashSet;

use ninefold_core::{
    AnyPuzzle, Board, Count, Geometry, GeometryError, Grid, Limits, Marks, Puzzle, solver_for,
};

use super::proposals::{Proposal, propose_notations};
use super::statistics::TokenStatistics;
use crate::model::board::has_valid_shape;
use crate::model::{BoardOptions, Notation, RecordError};

/// The maximum number of notations other than 9x9 in which a text is parsed.
const MAX_TRIALS: usize = 3;
/// The maximum length of a line that could be a truncated or an extended 9x9 grid.
const MAX_FRAGMENT_LENGTH: usize = 2 * 81;
/// The node limit for proving that a board on one line has a unique solution.
const MAX_NODES: u64 = 10_000;

/// The result of [`detect_notation`].
#[derive(Debug)]
pub struct NotationDetection {
    /// The notation, or an error if the boards have an unsupported side.
    pub notation: Result<Notation, GeometryError>,
    /// Whether more of the text could not change it.
    pub is_certain: bool,
}

/// Detects the notation of the text that `statistics` describes.
///
/// `parse` returns the result of each record in a given notation.
/// Unless `is_final`, the caller can supply more text, and no time is spent on an uncertain result.
pub fn detect_notation(
    statistics: &TokenStatistics,
    options: &BoardOptions,
    parse: &dyn Fn(&Notation) -> Vec<Result<AnyPuzzle, RecordError>>,
    is_final: bool,
) -> NotationDetection {
    let get_votes = |side| statistics.votes_by_side.get(&side).cloned().unwrap_or_default();
    let run_trial = |proposal: Proposal| {
        let mut records = parse(&proposal.notation);
        // An empty value is no evidence of a size.
        records.retain(|record| *record != Err(RecordError::Missing));
        let boards: Vec<AnyPuzzle> = records.iter().flatten().copied().collect();
        Trial { proposal, malformed_count: records.len() - boards.len(), boards }
    };
    let choose_nine = |is_certain| NotationDetection { notation: Ok(Notation::NINE), is_certain };
    let given_side = options.geometry().ok().flatten().map(Geometry::side);
    if let Some(side) = given_side.filter(|&side| side != 9 || options.symbols.is_some()) {
        let proposal = Proposal::new(side, get_votes(side), options);
        return NotationDetection {
            notation: proposal.map(|proposal| run_trial(proposal).to_notation()),
            is_certain: options.symbols.is_some() || get_votes(side).determine_symbols(side),
        };
    }
    let mut proposals = propose_notations(statistics, options);
    proposals.retain(|proposal| given_side.is_none() || proposal.notation.side() == 9);
    let side_error = find_unsupported_side(statistics).filter(|_| given_side.is_none());
    if side_error.is_none() && proposals.iter().all(|other| other.notation.is_standard_nine()) {
        return choose_nine(!statistics.ends_in_marks);
    }
    let can_be_certain = |proposal: &Proposal| {
        proposal.covers_a_board() && (proposal.notation.side() >= 9 || options.allows_any_size())
    };
    if !is_final && !proposals.iter().any(can_be_certain) {
        return choose_nine(false);
    }

    let nine = run_trial(Proposal { notation: Notation::NINE, votes: get_votes(9) });
    let has_marks = proposals.iter().any(|proposal| proposal.notation.has_marks);
    let others: Vec<Trial> = (proposals.into_iter())
        .filter(|proposal| !proposal.notation.is_standard_nine() && proposal.covers_a_board())
        .take(MAX_TRIALS)
        .map(run_trial)
        .collect();
    let best = match options.allows_any_size() {
        true => (others.iter().chain([&nine]).filter(|trial| !trial.boards.is_empty()))
            .min_by_key(|trial| trial.proposal.votes.first_line),
        false => (others.iter().filter(|trial| trial.is_better_than(&nine, statistics)))
            .max_by_key(|trial| trial.count_cells()),
    };
    if let Some(best) = best {
        let (side, votes) = (best.proposal.notation.side(), &best.proposal.votes);
        // A small board may be the start of a 9x9 grid, which only later records can show.
        let is_certain =
            side == 9 || side > 9 && votes.determine_symbols(side) || options.allows_any_size();
        return NotationDetection { notation: Ok(best.to_notation()), is_certain };
    }
    let has_valid_grid = nine.count_valid_cells() > 0;
    let notation = match (side_error, others.first()) {
        _ if has_valid_grid => Ok(Notation::NINE),
        (Some(error), _) => Err(error),
        // An error message is more precise in the board's own notation.
        (_, Some(first)) if first.is_malformed_other_size() && nine.boards.is_empty() => {
            Ok(first.to_notation())
        }
        _ => Ok(Notation::NINE),
    };
    let is_certain = has_valid_grid && !has_marks && !statistics.ends_in_marks;
    NotationDetection { notation, is_certain }
}

/// The error for a text that consists mostly of boards such as 7x7 or 36x36.
fn find_unsupported_side(statistics: &TokenStatistics) -> Option<GeometryError> {
    let (&side, votes) = statistics.votes_by_side.iter().max_by_key(|(_, votes)| votes.weight())?;
    // Digits may be wrapped to any width, so the symbols must fit the side too.
    let is_board = votes.weight() >= side * side && (side < 9 || votes.has_high_digits());
    // Some ids in a column look like rows, but they are a small part of the text.
    let is_most_of_text = 8 * votes.weight() >= statistics.byte_count;
    Geometry::with_side(side).err().filter(|_| is_board && is_most_of_text)
}

/// The result of parsing a text in one notation.
struct Trial {
    proposal: Proposal,
    boards: Vec<AnyPuzzle>,
    malformed_count: usize,
}

impl Trial {
    /// The proposed notation, with the box shape that the first board's frame shows.
    fn to_notation(&self) -> Notation {
        let notation = &self.proposal.notation;
        let geometry = self.boards.first().map_or(notation.geometry, AnyPuzzle::geometry);
        Notation { geometry, ..notation.clone() }
    }

    fn count_cells(&self) -> usize {
        let count = |puzzle: &AnyPuzzle| match puzzle {
            AnyPuzzle::Marks(_) => 729,
            other => other.geometry().cells(),
        };
        self.boards.iter().map(count).sum()
    }

    /// The number of cells in the boards that have no conflict.
    fn count_valid_cells(&self) -> usize {
        let boards = self.boards.iter().filter_map(Board::from_any);
        boards.filter(has_valid_shape).map(|board| board.geometry().cells()).sum()
    }

    fn is_better_than(&self, nine: &Trial, statistics: &TokenStatistics) -> bool {
        let Proposal { notation, votes } = &self.proposal;
        let is_unambiguous = |puzzle: &AnyPuzzle| match puzzle {
            AnyPuzzle::Marks(marks) => *marks != Marks::ALL,
            AnyPuzzle::Board(board) => is_unambiguous(board, votes.are_drawn()),
            AnyPuzzle::Grid(grid) => !notation.has_marks && grid.clash().is_none(),
        };
        // A malformed record is evidence of 9x9 only if it has a digit above the side.
        let fragment_count =
            self.malformed_count.min(statistics.count_runs_exceeding(notation.side()));
        let covers_more = match (notation.side(), nine.count_valid_cells()) {
            (..9, nine_cells) => nine_cells == 0 && self.boards.len() >= fragment_count,
            (_, 0) => true,
            (_, nine_cells) if notation.has_marks => self.count_cells() >= nine_cells,
            (_, nine_cells) => self.count_valid_cells() > nine_cells,
        };
        covers_more && (self.boards.iter().any(is_unambiguous) || self.is_all_valid())
    }

    /// Whether it has several boards and all are valid. Truncated 9x9 grids often have conflicts.
    fn is_all_valid(&self) -> bool {
        let is_valid = |puzzle: &AnyPuzzle| match puzzle {
            AnyPuzzle::Board(board) => {
                board.clues() + 1 >= board.geometry().side() && has_valid_shape(board)
            }
            _ => false,
        };
        self.malformed_count == 0
            && self.boards.iter().collect::<HashSet<_>>().len() >= 3
            && self.boards.iter().all(is_valid)
    }

    /// Whether it has only malformed boards, and these cannot be malformed 9x9 grids.
    fn is_malformed_other_size(&self) -> bool {
        let Proposal { notation, votes } = &self.proposal;
        let differs_from_nine = match notation.side() {
            ..8 => votes.are_drawn(),
            8..=10 => notation.has_marks,
            _ => votes.has_high_digits(),
        };
        self.boards.is_empty() && self.malformed_count > 0 && differs_from_nine
    }
}

/// Whether `board` cannot be a fragment of a 9x9 grid.
fn is_unambiguous(board: &Board, is_drawn: bool) -> bool {
    let side = board.geometry().side();
    let high_digit_count = board.numbers().iter().filter(|&&number| number > 9).count();
    // At least half of the expected share, which one row of labels does not reach.
    let has_high_digits = 2 * high_digit_count * side > board.clues() * side.saturating_sub(9);
    let is_unique = |board: Board| {
        let limits = Limits::solutions(2).with_max_nodes(Some(MAX_NODES));
        solver_for::<Board>().count(&board, limits) == Count::Exactly(1)
    };
    match side {
        11.. if has_high_digits => true,
        ..8 if is_drawn => true,
        _ if is_drawn || !could_be_grid_fragment(board) => has_valid_shape(board),
        _ => board.in_every_shape().any(is_unique),
    }
}

/// Whether the cells of `board` are also a conflict-free start or end of a 9x9 grid.
fn could_be_grid_fragment(board: &Board) -> bool {
    let numbers = board.numbers();
    let length = numbers.len().min(81);
    let (mut as_start, mut as_end) = ([0; 81], [0; 81]);
    as_start[..length].copy_from_slice(&numbers[..length]);
    as_end[81 - length..].copy_from_slice(&numbers[numbers.len() - length..]);
    let is_valid = |numbers| Grid::from_numbers(numbers).is_ok_and(|grid| grid.clash().is_none());
    numbers.len() <= MAX_FRAGMENT_LENGTH && (is_valid(as_start) || is_valid(as_end))
}
