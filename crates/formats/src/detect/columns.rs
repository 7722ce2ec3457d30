//! Which column holds the puzzles, and which could hold answers.

use ninefold_core::{AnyPuzzle, Board, Puzzle};
use ninefold_notation::{FieldSummary, count_kept_givens, is_mask};

use super::request::Request;
use crate::dialect::{Column, ColumnSet, Columns, Role, format_names};
use crate::error::ReadError;
use crate::fields::json_tree::{WILDCARD, is_within};
use crate::fields::names::{
    is_answer_name, is_copy_name, is_entry_name, is_metadata_name, is_reference_name, is_status,
    is_strong_puzzle_name, mentions_answer, rank_puzzle_name,
};
use crate::fields::samples::is_outside_reply;

/// The number of records that are sampled if the first does not decide the columns.
pub(super) const SAMPLED_RECORDS: usize = 100;

/// What the sampled records hold in one leaf.
#[derive(Default)]
struct LeafStatistics {
    path: String,
    /// Each puzzle, with the index of its record.
    puzzles: Vec<(usize, Box<AnyPuzzle>)>,
    full_count: usize,
    malformed_count: usize,
    /// The number of values that are neither a board nor missing.
    other_count: usize,
    has_text_beside_boards: bool,
    /// Whether a value has letters, other than in `true` and `false`.
    has_words: bool,
    has_long_text: bool,
    has_sentence: bool,
    has_foreign_status: bool,
}

/// The evidence that a column holds the puzzles, from the strongest to the weakest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Puzzles,
    /// With so few blanks, they may be incomplete solutions.
    NearlyFullBoards,
    MalformedBoards,
    NameOnly,
    PuzzlesNamedAsAnswers,
    FullBoards,
    Answers,
}

impl LeafStatistics {
    fn count_boards(&self) -> usize {
        self.puzzles.len().max(self.full_count) + self.malformed_count
    }

    /// `max_boards` is the most boards in any leaf. A small share of that does not count.
    fn get_evidence(&self, max_boards: usize) -> Option<Evidence> {
        let has_puzzles =
            4 * self.puzzles.len() > max_boards || !self.puzzles.is_empty() && self.full_count == 0;
        let are_nearly_full = || self.puzzles.iter().all(|(_, puzzle)| is_nearly_full(puzzle));
        Some(match is_answer_name(&self.path) {
            true if has_puzzles && self.full_count == 0 && !are_nearly_full() => {
                Evidence::PuzzlesNamedAsAnswers
            }
            true => (self.count_boards() > 0).then_some(Evidence::Answers)?,
            false if has_puzzles && self.get_rank() == usize::MAX && are_nearly_full() => {
                Evidence::NearlyFullBoards
            }
            false if has_puzzles => Evidence::Puzzles,
            false if self.malformed_count > self.full_count => Evidence::MalformedBoards,
            false if self.full_count == 0 && is_strong_puzzle_name(&self.path) => {
                Evidence::NameOnly
            }
            false => (self.full_count > 0).then_some(Evidence::FullBoards)?,
        })
    }

    /// Among leaves with equal evidence, the lowest rank is chosen, and then the first leaf.
    fn get_rank(&self) -> usize {
        rank_puzzle_name(&self.path).unwrap_or(usize::MAX)
    }

    /// Whether it could hold answers to the puzzles in `primary`.
    fn could_hold_answers(&self, primary: Option<&LeafStatistics>) -> bool {
        let is_attempt = |(record, board): &(usize, Box<AnyPuzzle>)| {
            let puzzles = primary.iter().flat_map(|primary| &primary.puzzles);
            puzzles
                .filter(|(other, _)| other == record)
                .any(|(_, puzzle)| is_partial_answer(board, puzzle))
        };
        // A column named `response` may have only prose so far. One with `true` or `0.4` has no answers.
        let has_suitable_values =
            self.count_boards() > 0 || self.has_long_text || self.other_count == 0;
        self.full_count > 0
            || self.malformed_count > 0 && self.puzzles.is_empty() && self.get_rank() == usize::MAX
            || !is_copy_name(&self.path) && self.puzzles.iter().any(is_attempt)
            || is_answer_name(&self.path) && has_suitable_values
            || mentions_answer(&self.path)
                && (self.has_sentence || self.has_words && is_answer_name(&self.path))
    }
}

/// Whether `board` keeps most givens of `puzzle`, and has more filled cells.
pub(crate) fn is_partial_answer(board: &AnyPuzzle, puzzle: &AnyPuzzle) -> bool {
    let (kept, givens) = count_kept_givens(puzzle, board);
    2 * kept > givens && count_kept_givens(board, board).1 > givens
}

fn is_nearly_full(puzzle: &AnyPuzzle) -> bool {
    let count_blanks = |board: Board| board.geometry().cells() - board.clues();
    Board::from_any(puzzle).is_some_and(|board| count_blanks(board) < board.geometry().side())
}

/// Collects statistics on every leaf of the first records.
#[derive(Default)]
pub(super) struct ColumnSampler {
    pub(super) set: ColumnSet,
    /// One for each leaf of `set`.
    leaves: Vec<LeafStatistics>,
    pub(super) record_count: usize,
}

impl ColumnSampler {
    /// Adds a leaf at `path` in the column with this `index`, and returns the index of the leaf.
    pub(super) fn add_leaf(&mut self, index: usize, path: &str) -> usize {
        self.set.leaves.push(Column { index, path: path.into() });
        self.leaves.push(LeafStatistics { path: path.into(), ..LeafStatistics::default() });
        self.leaves.len() - 1
    }

    pub(super) fn add_value(
        &mut self,
        leaf_index: usize,
        record_index: usize,
        summary: FieldSummary,
        text: &[u8],
    ) {
        let leaf = &mut self.leaves[leaf_index];
        if summary.puzzle.as_deref().is_some_and(is_mask) {
            return leaf.other_count += 1;
        }
        leaf.full_count += usize::from(summary.has_full_board);
        leaf.malformed_count += usize::from(summary.has_malformed_board);
        leaf.other_count += usize::from(!summary.has_board() && !summary.is_missing);
        leaf.has_text_beside_boards |= summary.has_other_text;
        let is_boolean = text.eq_ignore_ascii_case(b"true") || text.eq_ignore_ascii_case(b"false");
        let has_words =
            !is_boolean && text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        leaf.has_words |= has_words;
        leaf.has_long_text |= has_words && text.len() > 10;
        let ends_sentence =
            [".", "!", "?", "。"].iter().any(|stop| text.trim_ascii().ends_with(stop.as_bytes()));
        leaf.has_sentence |= has_words && !summary.has_board() && text.len() > 10 && ends_sentence;
        leaf.has_foreign_status |= !is_status(text);
        leaf.puzzles.extend(summary.puzzle.map(|puzzle| (record_index, puzzle)));
    }

    pub(super) fn has_boards(&self) -> bool {
        self.leaves.iter().any(|leaf| leaf.count_boards() > 0)
    }

    /// Whether ninefold wrote the records, with `puzzle` and `status` as their first columns.
    fn is_own_output(&self) -> bool {
        matches!(&self.leaves[..], [puzzle, status, ..]
            if puzzle.path == "puzzle" && status.path == "status" && !status.has_foreign_status)
    }

    /// The evidence and the index of the best leaf for the puzzles that is not within `excluded`.
    fn find_best(&self, excluded: Option<&Column>) -> Option<(Evidence, usize)> {
        if self.is_own_output() && self.leaves[0].count_boards() > 0 {
            return Some((Evidence::Puzzles, 0));
        }
        let max_boards = self.leaves.iter().map(LeafStatistics::count_boards).max()?;
        let is_allowed =
            |leaf: &LeafStatistics| excluded.is_none_or(|it| !is_within(&leaf.path, &it.path));
        let ranked =
            self.leaves.iter().enumerate().filter(|(_, leaf)| is_allowed(leaf)).filter_map(
                |(index, leaf)| {
                    let is_rare =
                        4 * leaf.count_boards() <= max_boards && leaf.get_rank() == usize::MAX;
                    Some((leaf.get_evidence(max_boards)?, is_rare, leaf.get_rank(), index))
                },
            );
        ranked.min().map(|(evidence, .., index)| (evidence, index))
    }

    /// Whether more records could not change the choice: a column has puzzles, and no preferred one
    /// has been only empty or malformed so far. With `needs_sample`, only a full sample decides.
    pub(super) fn is_decided(&self, request: &Request, needs_sample: bool) -> bool {
        let is_unambiguous = || match self.find_best(None) {
            Some((Evidence::Puzzles, best)) => {
                self.leaves.iter().enumerate().all(|(index, leaf)| {
                    (leaf.get_rank(), index) >= (self.leaves[best].get_rank(), best)
                        || leaf.other_count + leaf.full_count > 0
                            && !is_strong_puzzle_name(&leaf.path)
                        || is_answer_name(&leaf.path)
                })
            }
            best => best.is_some() && self.leaves.len() == 1 && self.has_boards(),
        };
        let is_chosen = match &request.options.column {
            Some(name) => self.set.find(name).is_ok(),
            None => is_unambiguous(),
        };
        self.record_count >= SAMPLED_RECORDS && self.has_boards()
            || !needs_sample && request.role == Role::Puzzles && is_chosen
    }

    pub(super) fn choose_columns(self, request: &Request) -> Result<Columns, ReadError> {
        let find =
            |name: &Option<String>| name.as_ref().map(|name| self.set.find(name)).transpose();
        let (explicit, explicit_answers) =
            (find(&request.options.column)?, find(&request.options.solution_column)?);
        let best = || {
            self.find_best(explicit_answers.as_ref())
                .map(|(_, index)| self.set.leaves[index].clone())
        };
        let primary = (explicit.clone().or_else(best))
            .or_else(|| explicit_answers.clone().or(self.set.leaves.first().cloned()))
            .ok_or(ReadError::NoPuzzle)?;
        let chosen = self
            .set
            .leaves
            .iter()
            .position(|leaf| *leaf == primary)
            .map(|index| &self.leaves[index]);
        let mut columns = Columns {
            are_answers_explicit: explicit_answers.is_some(),
            answers: match explicit_answers {
                Some(column) => self.find_samples(column, &primary, chosen, request.role),
                None if request.role == Role::Entries => vec![self.find_entries()?],
                None => self.find_answers(&primary, chosen, request.role),
            },
            is_primary_explicit: explicit.is_some(),
            expects_blanks: chosen.is_some_and(|chosen| !chosen.puzzles.is_empty()),
            keeps_primary: primary.path != String::from_utf8_lossy(&self.set.names[primary.index])
                || chosen.is_none_or(|chosen| chosen.has_text_beside_boards),
            has_own_status: self.is_own_output(),
            primary,
            ..Columns::default()
        };
        if request.role != Role::Puzzles {
            (columns.primary, columns.is_primary_explicit) =
                (columns.get_answer_column()?.clone(), true);
        } else if let Some(chosen) = chosen.filter(|_| explicit.is_none()) {
            let is_alternative = |leaf: &&LeafStatistics| {
                !is_answer_name(&leaf.path)
                    && !is_copy_name(&leaf.path)
                    && leaf.puzzles.iter().any(|puzzle| !chosen.puzzles.contains(puzzle))
            };
            columns.alternatives =
                self.leaves.iter().filter(is_alternative).map(|it| it.path.clone()).collect();
        }
        Ok(Columns { all: self.set, ..columns })
    }

    /// The columns that could hold answers to the puzzles in `primary`.
    fn find_answers(
        &self,
        primary: &Column,
        puzzles: Option<&LeafStatistics>,
        role: Role,
    ) -> Vec<Column> {
        let collect = |predicate: &dyn Fn(&LeafStatistics) -> bool| {
            let mut columns: Vec<Column> = Vec::new();
            for (column, leaf) in self.set.leaves.iter().zip(&self.leaves) {
                if predicate(leaf)
                    && !(self.set.is_json()
                        && (is_outside_reply(&leaf.path) || self.is_null_parent(leaf)))
                    && (role != Role::Puzzles || !is_within(&column.path, &primary.path))
                {
                    let path = self.generalize_path(&column.path, &primary.path, role);
                    let column = Column { index: column.index, path };
                    columns.extend((!columns.contains(&column)).then_some(column));
                }
            }
            // A list that starts with a message is named by roles, and `*` selects those too.
            let all = columns.clone();
            let is_covered = |column: &Column, other: &Column| {
                other != column
                    && other.path.split('.').count() == column.path.split('.').count()
                    && is_within(&column.path, &other.path)
            };
            columns.retain(|column| !all.iter().any(|other| is_covered(column, other)));
            columns
        };
        let answers = collect(&|leaf| leaf.could_hold_answers(puzzles));
        // Beside a reference, unexplained prose could be replies that have no board.
        match &answers[..] {
            [only] if is_reference_name(&only.path) => collect(&|leaf| {
                leaf.could_hold_answers(puzzles)
                    || leaf.has_sentence && !is_metadata_name(&leaf.path)
            }),
            _ => answers,
        }
    }

    /// Whether `leaf` has only `null`, where other records or elements have an object or a list.
    fn is_null_parent(&self, leaf: &LeafStatistics) -> bool {
        let to_pattern = |step| if str::parse::<usize>(step).is_ok() { WILDCARD } else { step };
        let pattern = leaf.path.split('.').map(to_pattern).collect::<Vec<_>>().join(".");
        let is_child = |other: &LeafStatistics| {
            other.path.split('.').count() > leaf.path.split('.').count()
                && is_within(&other.path, &pattern)
        };
        leaf.count_boards() + leaf.other_count == 0 && self.leaves.iter().any(is_child)
    }

    /// The lists of samples below the `column` that the user has named, or else that column.
    fn find_samples(
        &self,
        column: Column,
        primary: &Column,
        puzzles: Option<&LeafStatistics>,
        role: Role,
    ) -> Vec<Column> {
        let mut below = self.find_answers(primary, puzzles, role);
        below.retain(|it| {
            it.path.strip_prefix(&column.path).is_some_and(|rest| rest.starts_with('.'))
        });
        let has_list = |it: &Column| it.path.split('.').any(|step| step == WILDCARD);
        if below.iter().any(has_list) { below } else { vec![column] }
    }

    /// `path` with `*` for each index into a list, except for the list that holds the `puzzle`.
    fn generalize_path(&self, path: &str, puzzle: &str, role: Role) -> String {
        let steps: Vec<&str> = path.split('.').collect();
        let generalize = |(index, step): (usize, &&'_ str)| {
            let is_sample = index > 0
                && step.parse::<usize>().is_ok()
                && (role != Role::Puzzles && path == puzzle
                    || !is_within(puzzle, &steps[..index].join(".")));
            if is_sample { WILDCARD } else { step }.to_owned()
        };
        let general = steps.iter().enumerate().map(generalize).collect::<Vec<_>>().join(".");
        general.trim_end_matches(".*").into()
    }

    /// The column with a player's grids: the one with such a name, or else the only one with boards
    /// that is not named as puzzles or solutions are.
    fn find_entries(&self) -> Result<Column, ReadError> {
        let predicates: [fn(&str) -> bool; 3] =
            [is_entry_name, |path| !is_answer_name(path) && !is_strong_puzzle_name(path), |_| true];
        let matches = predicates.map(|predicate| {
            let with_boards =
                self.set.leaves.iter().zip(&self.leaves).filter(|(_, it)| it.count_boards() > 0);
            with_boards
                .map(|(column, _)| column)
                .filter(|it| predicate(&it.path))
                .collect::<Vec<_>>()
        });
        match matches.iter().find(|columns| !columns.is_empty()).map(Vec::as_slice) {
            Some(&[only]) => Ok(only.clone()),
            _ => Err(ReadError::NoEntries(format_names(self.leaves.iter().map(|leaf| &leaf.path)))),
        }
    }
}
