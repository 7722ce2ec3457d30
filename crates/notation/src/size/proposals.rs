//! The notations that the statistics of a text support.

use std::cmp::Reverse;

use ninefold_core::{Geometry, GeometryError};

use super::statistics::{TokenStatistics, Votes};
use crate::lexer::is_standard_grid;
use crate::model::{BoardOptions, Notation};

/// With fewer cells of several digits, a text is probably a mistyped grid and not pencil marks.
const MIN_MARKED_CELLS: usize = 4;

/// A notation and its votes.
pub(super) struct Proposal {
    pub(super) notation: Notation,
    pub(super) votes: Votes,
}

impl Proposal {
    /// The proposal for `side`, with the box and the symbols of `options` where they fit that side.
    pub(super) fn new(
        side: usize,
        votes: Votes,
        options: &BoardOptions,
    ) -> Result<Proposal, GeometryError> {
        let box_shape = options.box_shape.filter(|shape| shape.side() == side);
        let symbols = options.symbols.clone().filter(|symbols| symbols.size() == side);
        let notation = Notation {
            geometry: box_shape.map_or(Geometry::with_side(side), Ok)?,
            are_symbols_explicit: symbols.is_some(),
            symbols: symbols.unwrap_or_else(|| votes.choose_symbols(side)),
            has_marks: false,
            has_long_numbers: side > 9 && votes.has_long_numbers(),
            is_box_explicit: box_shape.is_some(),
        };
        Ok(Proposal { notation, votes })
    }

    /// Whether the votes cover at least three quarters of one board.
    pub(super) fn covers_a_board(&self) -> bool {
        self.notation.has_marks || 4 * self.votes.cell_count() >= 3 * self.notation.cell_count()
    }
}

/// The notations that `statistics` supports, most probable first.
pub(super) fn propose_notations(
    statistics: &TokenStatistics,
    options: &BoardOptions,
) -> Vec<Proposal> {
    let nine_weight = statistics.votes_by_side.get(&9).map_or(0, Votes::weight);
    let mut proposals: Vec<Proposal> = (statistics.votes_by_side.iter())
        .filter(|(_, votes)| 2 * votes.weight() > nine_weight)
        .filter_map(|(&side, votes)| Proposal::new(side, votes.clone(), options).ok())
        .collect();
    // Sixteen cells are more probably a 4x4 board than one row of a 16x16 board.
    proposals.sort_by_key(|proposal| Reverse((proposal.votes.weight(), proposal.covers_a_board())));
    if statistics.marked_cell_count >= MIN_MARKED_CELLS {
        let votes = Votes::starting_at(statistics.first_marked_line);
        proposals.insert(0, Proposal { notation: Notation::NINE.with_marks(true), votes });
    }
    proposals
}

impl TokenStatistics {
    /// The most probable notation, for a line or field that may have its own size.
    pub fn choose_own_notation(&self, options: &BoardOptions) -> Option<Notation> {
        let Proposal { notation, votes } = propose_notations(self, options).into_iter().next()?;
        // One row is too little evidence for zero-based symbols.
        let is_one_row = votes.cell_count() == notation.side() && options.symbols.is_none();
        match is_one_row && notation.symbols.contains(b'0') {
            true => Some(Notation::standard(notation.geometry)),
            false => Some(notation),
        }
    }
}

/// The notation of one line or field that may have its own size. `None` if it has no cells.
pub fn find_own_notation(text: &[u8], options: &BoardOptions) -> Option<Notation> {
    match is_standard_grid(text) && options.symbols.is_none() && options.box_shape.is_none() {
        true => Some(Notation::NINE),
        false => TokenStatistics::from_text(text).choose_own_notation(options),
    }
}

/// The notation of a board whose rows show a side other than `expected_side`. Unlike a board on
/// one line, it cannot be a truncated larger board.
pub fn find_drawn_notation(statistics: &TokenStatistics, expected_side: usize) -> Option<Notation> {
    let best = propose_notations(statistics, &BoardOptions::default()).into_iter().next()?;
    (best.votes.are_drawn() && best.covers_a_board() && best.notation.side() != expected_side)
        .then_some(best.notation)
}

#[cfg(test)]
mod tests {
    use ninefold_core::Random;

    use super::*;
    use crate::model::Size;

    #[test]
    fn the_fast_path_to_a_lines_notation_agrees_with_the_statistics() {
        let options = BoardOptions { size: Some(Size::Any), ..Default::default() };
        let (mut random, mut fast_path_count) = (Random::new(1, 0), 0);
        for _ in 0..3000 {
            let (blank, givens) = (b".0_*x-"[random.below(6)], 1 + random.below(81));
            let is_row_of_marks = random.below(4) == 0;
            let line: [u8; 81] = std::array::from_fn(|cell| match random.below(81) < givens {
                true if is_row_of_marks => b'1' + cell as u8 % 9,
                true => b'1' + random.below(9) as u8,
                false => blank,
            });
            fast_path_count += usize::from(is_standard_grid(&line));
            let expected = TokenStatistics::from_text(&line).choose_own_notation(&options);
            assert_eq!(find_own_notation(&line, &options), expected, "{}", line.escape_ascii());
        }
        assert!(fast_path_count > 500);
    }
}
