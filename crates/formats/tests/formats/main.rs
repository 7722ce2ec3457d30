//! Reading and writing, through the public interface.

mod claims;
mod differential;
mod drawn;
mod fields;
mod invariants;
mod json;
mod layering;
mod metamorphic;
mod parallel;
mod properties;
mod sizes;
mod tables;

use std::sync::LazyLock;

use ninefold_core::{Generator, Recipe};
use ninefold_formats::{ReadOptions, Source};

use self::invariants::{check_invariants, read_in_chunks};

/// Puzzles and their solutions, as lines.
static MADE: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let made = Generator::new(Recipe::MINIMAL, 1)
        .unwrap()
        .puzzles(&mut ninefold_core::solver(), 0..3)
        .unwrap();
    made.iter().map(|made| (made.puzzle.to_string(), made.solution.unwrap().to_string())).collect()
});

/// Fills `{A}`, `{B}` and `{C}` in with puzzles, and `{a}`, `{b}` and `{c}` with their solutions.
fn fill(template: &str) -> String {
    MADE.iter().zip(["a", "b", "c"]).fold(
        template.into(),
        |text: String, ((puzzle, solution), name)| {
            text.replace(&format!("{{{}}}", name.to_uppercase()), puzzle)
                .replace(&format!("{{{name}}}"), solution)
        },
    )
}

/// Each record as its grid, or as `LINE: cause`. An error ends the list.
#[track_caller]
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    check_invariants(bytes.as_ref())
}

fn read_with(template: &str, options: ReadOptions) -> Vec<String> {
    read_in_chunks(Source::bytes("test", fill(template).as_bytes()), 99, &options).records
}

/// Checks that the records are exactly these, also with other line endings and encodings.
#[track_caller]
fn assert_reads(template: &str, expected: &[&str]) {
    let text = fill(template);
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let saved = [
        text.clone(),
        text.replace('\n', "\r\n"),
        format!("\u{feff}{text}"),
        text.trim_end_matches('\n').into(),
    ];
    for bytes in saved.map(String::into_bytes).into_iter().chain([utf16]) {
        let expected: Vec<String> = expected.iter().map(|record| fill(record)).collect();
        assert_eq!(read(&bytes), expected, "\n{}", String::from_utf8_lossy(&bytes));
    }
}

/// Fails with the number of `failures` and the shortest of them.
#[track_caller]
fn assert_no_failures(mut failures: Vec<String>) {
    let failure_count = failures.len();
    failures.sort_by_key(String::len);
    failures.truncate(12);
    assert!(failures.is_empty(), "{failure_count} cases failed:\n{}", failures.join("\n"));
}

const ALL: &[&str] = &["{A}", "{B}", "{C}"];
const NO_PUZZLE: &str = "error: no puzzle found: expected a board on each line, drawn grids, a table, JSON or OpenSudoku XML";
