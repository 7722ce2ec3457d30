//! Conventional column names. They only break ties between columns, and never select a board.

use ninefold_core::{Named, Status};
use ninefold_notation::MALFORMED;

/// In order of preference.
const PUZZLE_NAMES: [&str; 15] = [
    "puzzle", "quiz", "quizze", "question", "problem", "sudoku", "given", "clue", "grid", "board",
    "input", "mission", "prompt", "user", "human",
];
/// The number of `PUZZLE_NAMES` that identify a column even if it shows no board.
const STRONG_PUZZLE_NAME_COUNT: usize = 5;
const ANSWER_NAMES: [&str; 18] = [
    "solution",
    "answer",
    "solved",
    "target",
    "response",
    "reply",
    "replie",
    "completion",
    "prediction",
    "pred",
    "output",
    "generation",
    "assistant",
    "gpt",
    "resp",
    "guess",
    "attempt",
    "submission",
];
const REFERENCE_NAMES: [&str; 8] =
    ["solution", "target", "gold", "ideal", "reference", "truth", "expected", "label"];
const METADATA_NAMES: [&str; 12] = [
    "note",
    "comment",
    "remark",
    "description",
    "title",
    "name",
    "source",
    "error",
    "system",
    "developer",
    "instruction",
    "step",
];
const ENTRY_NAMES: [&str; 8] =
    ["entry", "entrie", "player", "mine", "state", "current", "attempt", "guess"];
/// The names of the answer in the responses of model APIs.
const API_SUFFIXES: [&str; 3] = ["generated_text", "message.content", "assistant.content"];

/// The index of `word` in `names`, in any case and in singular or plural.
fn find_word(word: &str, names: &[&str]) -> Option<usize> {
    let word = word.trim_ascii();
    let singular = word.strip_suffix(['s', 'S']).unwrap_or(word);
    names
        .iter()
        .position(|name| name.eq_ignore_ascii_case(word) || name.eq_ignore_ascii_case(singular))
}

fn has_word(path: &str, names: &[&str]) -> bool {
    path.split(['.', '_', '-', ' ']).any(|word| find_word(word, names).is_some())
}

/// The best preference of any step of a dotted `path` as a name for puzzles. Lower is better.
pub(crate) fn rank_puzzle_name(path: &str) -> Option<usize> {
    path.split('.').filter_map(|step| find_word(step, &PUZZLE_NAMES)).min()
}

pub(crate) fn is_puzzle_name(path: &str) -> bool {
    rank_puzzle_name(path).is_some()
}

pub(crate) fn is_strong_puzzle_name(path: &str) -> bool {
    rank_puzzle_name(path).is_some_and(|rank| rank < STRONG_PUZZLE_NAME_COUNT)
}

/// Whether `path` or one of its steps names an answer, as `solutions` and `response.body` do.
pub(crate) fn is_answer_name(path: &str) -> bool {
    path == "content"
        || API_SUFFIXES.iter().any(|suffix| path.ends_with(suffix))
        || path.split('.').any(|step| {
            step.rsplit(['_', '-', ' '])
                .next()
                .and_then(|last| find_word(last, &ANSWER_NAMES))
                .is_some()
        })
}

/// Whether the last step of `path` that is not an index has an answer's name as one of its words.
pub(crate) fn mentions_answer(path: &str) -> bool {
    let path =
        path.trim_end_matches(|character: char| character == '.' || character.is_ascii_digit());
    path == "content"
        || API_SUFFIXES.iter().any(|suffix| path.ends_with(suffix))
        || path.rsplit('.').next().is_some_and(|step| has_word(step, &ANSWER_NAMES))
}

/// Whether `path` names the correct solution, as opposed to an attempt at it.
pub(crate) fn is_reference_name(path: &str) -> bool {
    has_word(path, &REFERENCE_NAMES)
}

/// Whether `path` names text that describes or poses a puzzle.
pub(crate) fn is_metadata_name(path: &str) -> bool {
    has_word(path, &METADATA_NAMES) || has_word(path, &PUZZLE_NAMES)
}

/// Whether `path` names a player's grid.
pub(crate) fn is_entry_name(path: &str) -> bool {
    path.split('.').any(|step| find_word(step, &ENTRY_NAMES).is_some())
}

/// Whether `path` names a copy of the puzzle that ninefold writes.
pub(crate) fn is_copy_name(path: &str) -> bool {
    path.ends_with("original") || path.ends_with("canonical")
}

/// Whether `name` identifies a row as a header.
pub(crate) fn is_known_name(name: &[u8]) -> bool {
    let names = [&PUZZLE_NAMES[..], &ENTRY_NAMES, &ANSWER_NAMES];
    str::from_utf8(name)
        .is_ok_and(|name| names.iter().any(|names| find_word(name, names).is_some()))
}

/// The name of the unnamed column with this `index`.
pub(crate) fn format_positional_name(index: usize) -> String {
    format!("column{}", index + 1)
}

/// Whether `value` is one that ninefold writes in its `status` column.
pub(crate) fn is_status(value: &[u8]) -> bool {
    let mut statuses =
        Status::ALL.iter().map(|it| it.name()).chain([MALFORMED, "ok", "right", "wrong"]);
    statuses.any(|status| status.as_bytes() == value)
}
