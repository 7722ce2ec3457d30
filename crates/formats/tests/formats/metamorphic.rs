//! Transformations of an input that must not change the result of any record.

use std::sync::LazyLock;

use ninefold_core::{Board, Difficulty, Generator, Geometry, Random, Recipe, solver_for};
use ninefold_formats::{RecordError, Source};

use crate::parallel::{
    MIN_PARALLEL_LENGTH, ParsedInput, Schedule, check_parallel_reading, find_difference,
    parse_input,
};
use crate::{assert_no_failures, fill};

/// A puzzle at 4x4, 9x9 and 16x16.
static PUZZLES: LazyLock<[String; 3]> = LazyLock::new(|| {
    [4, 9, 16].map(|side| {
        let recipe = Recipe::default().with_difficulty(Difficulty::Easy);
        let generator = Generator::with_geometry(Geometry::with_side(side).unwrap(), recipe, 1);
        generator.unwrap().puzzles(&mut solver_for::<Board>(), 0..1).unwrap()[0].puzzle.to_string()
    })
});

#[derive(Clone, Copy, Debug, PartialEq)]
enum Variant {
    Valid,
    MissingCell,
    ExtraCell,
    InvalidCell,
    Empty,
    /// The record is not valid in its container.
    SyntaxError,
}

/// In `record`, `{}` stands for the puzzle and `{rows}` for its rows on separate lines.
struct Layout {
    header: &'static str,
    record: &'static str,
    separator: &'static str,
    footer: &'static str,
    /// A record with a syntax error, if the container recovers from one.
    invalid_record: Option<&'static str>,
    /// Whether an empty puzzle is a record, and not an empty line.
    allows_empty: bool,
}

const PLAIN: Layout = Layout {
    header: "",
    record: "{}\n",
    separator: "",
    footer: "",
    invalid_record: None,
    allows_empty: false,
};
const TABLE: Layout = Layout { allows_empty: true, ..PLAIN };

const LAYOUTS: [Layout; 10] = [
    PLAIN,
    Layout { record: "{rows}\n", ..PLAIN },
    Layout { record: "a7,{},easy\n", ..TABLE },
    Layout {
        header: "id,puzzle,note\n",
        record: "a7,{},easy\n",
        invalid_record: Some("a7,{},\"open\"x\n"),
        ..TABLE
    },
    Layout { header: "note\tpuzzle\n", record: "# Title\t{}\n", ..TABLE },
    Layout { header: "puzzle;note\n", record: "\"{}\";\"a;\n\n\"\"b\"\"\"\n", ..TABLE },
    Layout { header: "id,puzzle\n", record: "a7,\"{rows}\"\n", ..TABLE },
    Layout {
        record: "{\"id\":\"a7\",\"puzzle\":\"{}\"}\n",
        invalid_record: Some("{\"id\":\"a7\",\"puzzle\":\"{}\n"),
        ..TABLE
    },
    Layout {
        header: "[\n",
        record: "{\"puzzle\":\"{}\"}",
        separator: ",\n",
        footer: "\n]\n",
        ..TABLE
    },
    Layout {
        header: "<opensudoku>\n",
        record: "<game data='{}'/>\n",
        footer: "</opensudoku>\n",
        ..TABLE
    },
];

impl Layout {
    fn list_variants(&self) -> Vec<Variant> {
        let mut variants =
            vec![Variant::Valid, Variant::MissingCell, Variant::ExtraCell, Variant::InvalidCell];
        variants.extend(self.allows_empty.then_some(Variant::Empty));
        variants.extend(self.invalid_record.map(|_| Variant::SyntaxError));
        variants
    }

    fn format_record(&self, puzzle: &str, variant: Variant) -> String {
        let side = puzzle.len().isqrt();
        let mut rows: Vec<String> =
            (0..side).map(|row| puzzle[row * side..][..side].into()).collect();
        match variant {
            Variant::Valid | Variant::SyntaxError => {}
            Variant::MissingCell => rows[1].truncate(side - 1),
            Variant::ExtraCell => rows[1].push('1'),
            Variant::InvalidCell => rows[1].replace_range(1..2, "z"),
            Variant::Empty => rows.clear(),
        }
        let template = self.invalid_record.filter(|_| variant == Variant::SyntaxError);
        let lines: String = rows.iter().map(|row| format!("{row}\n")).collect();
        template.unwrap_or(self.record).replace("{}", &rows.concat()).replace("{rows}", &lines)
    }

    fn format_input(&self, puzzle: &str, variants: &[Variant]) -> String {
        let records: Vec<_> = variants.iter().map(|&it| self.format_record(puzzle, it)).collect();
        [self.header, &records.join(self.separator), self.footer].concat()
    }
}

fn parse_bytes(bytes: impl AsRef<[u8]>, schedule: Schedule, columns: &[&str]) -> ParsedInput {
    parse_input(Source::bytes("test", bytes.as_ref()), schedule, columns)
}

/// The result of each record, or the error that ended the input.
fn parse_puzzles(text: &str) -> Result<Vec<Result<String, RecordError>>, String> {
    let input = parse_bytes(text, Schedule::DEFAULT, &[]);
    input.error.map_or(Ok(input.records.into_iter().map(|record| record.puzzle).collect()), Err)
}

#[test]
fn validity_is_independent_of_board_size() {
    let mut failures = Vec::new();
    for (layout, puzzle) in
        LAYOUTS.iter().flat_map(|it| PUZZLES.iter().map(move |puzzle| (it, puzzle)))
    {
        for variant in layout.list_variants() {
            let variants = [Variant::Valid, variant, Variant::Valid];
            let text = layout.format_input(puzzle, &variants);
            let actual = parse_puzzles(&text);
            let expected = variants.map(|variant| (variant == Variant::Valid).then_some(puzzle));
            if !actual.as_ref().is_ok_and(|it| it.iter().map(|it| it.as_ref().ok()).eq(expected)) {
                failures.push(format!("{text:?}: {actual:?}, expected {variants:?}"));
            }
        }
    }
    assert_no_failures(failures);
}

#[test]
fn text_in_place_of_a_row_invalidates_only_its_grid() {
    let mut failures = Vec::new();
    for puzzle in &*PUZZLES {
        let grid = LAYOUTS[1].format_record(puzzle, Variant::Valid);
        for row_index in 0..puzzle.len().isqrt() {
            let mut rows: Vec<&str> = grid.lines().collect();
            rows[row_index] = "unknown row";
            let text = format!("{grid}{}\n\n{grid}", rows.join("\n"));
            let (actual, expected) = (parse_puzzles(&text), [Some(puzzle), None, Some(puzzle)]);
            if !actual.as_ref().is_ok_and(|it| it.iter().map(|it| it.as_ref().ok()).eq(expected)) {
                failures.push(format!("{text:?}: {actual:?}"));
            }
        }
    }
    assert_no_failures(failures);
}

#[test]
fn empty_values_do_not_affect_the_detected_size() {
    for puzzle in &*PUZZLES {
        for [first, second, third] in [["1", "2", "3"], ["10007", "10008", "10009"], ["# T"; 3]] {
            let text = format!("id,puzzle\n{first},\n{second},\n{third},{puzzle}\n");
            let missing = Err(RecordError::Missing);
            let expected = vec![missing.clone(), missing, Ok(puzzle.clone())];
            assert_eq!(parse_puzzles(&text), Ok(expected), "{text:?}");
        }
    }
    let expected = vec![Err(RecordError::Missing); 2];
    assert_eq!(parse_puzzles("note\tpuzzle\n# T\t\n# T\t\n"), Ok(expected));
}

/// Compares each pair of variants, before, around and after a valid record, with the same variants
/// between two valid records.
#[track_caller]
fn check_positions(puzzle: &str) {
    let mut failures = Vec::new();
    for layout in &LAYOUTS {
        let (variants, mut mismatches) = (layout.list_variants(), Vec::new());
        let parse_reference = |variant| {
            let text = layout.format_input(puzzle, &[Variant::Valid, variant, Variant::Valid]);
            parse_puzzles(&text).ok().and_then(|results| results.into_iter().nth(1))
        };
        let references: Vec<_> = variants.iter().copied().map(parse_reference).collect();
        for pair_index in 0..variants.len().pow(2) {
            let (first, second) = (pair_index / variants.len(), pair_index % variants.len());
            for indices in [[first, second, 0], [first, 0, second], [0, first, second]] {
                let text = layout.format_input(puzzle, &indices.map(|index| variants[index]));
                let expected: Option<Vec<_>> =
                    indices.iter().map(|&it| references[it].clone()).collect();
                let actual = parse_puzzles(&text);
                if expected.is_none() || actual.as_ref().ok() != expected.as_ref() {
                    mismatches.push(format!("{text:?}: {actual:?}, expected {expected:?}"));
                }
            }
        }
        let mismatch_count = mismatches.len();
        let shortest = mismatches.into_iter().min_by_key(String::len);
        failures
            .extend(shortest.map(|it| format!("{mismatch_count} in this layout, such as {it}")));
    }
    assert_no_failures(failures);
}

#[test]
fn results_are_independent_of_position_and_neighbours_at_4x4() {
    check_positions(&PUZZLES[0]);
}

#[test]
fn results_are_independent_of_position_and_neighbours_at_9x9() {
    check_positions(&PUZZLES[1]);
}

#[test]
fn results_are_independent_of_position_and_neighbours_at_16x16() {
    check_positions(&PUZZLES[2]);
}

#[test]
fn results_are_independent_of_chunk_size_and_thread_count() {
    let (mut failures, mut random) = (Vec::new(), Random::new(1, 0));
    for (layout, puzzle) in
        LAYOUTS.iter().flat_map(|it| PUZZLES.iter().map(move |puzzle| (it, puzzle)))
    {
        let choices = layout.list_variants();
        let record_count = MIN_PARALLEL_LENGTH / layout.format_record(puzzle, Variant::Valid).len();
        let choose_variant = |index| match index > 0 && random.below(4) == 0 {
            true => choices[random.below(choices.len())],
            false => Variant::Valid,
        };
        let variants: Vec<_> = (0..record_count).map(choose_variant).collect();
        let text = layout.format_input(puzzle, &variants);
        let expected = parse_bytes(&text, Schedule::DEFAULT, &["id", "note"]);
        let context = format!("{:?} with {} cells", layout.record, puzzle.len());
        if expected.error.is_some() || expected.records.len() != record_count {
            let (actual_count, error) = (expected.records.len(), &expected.error);
            failures
                .push(format!("{context}: {actual_count} of {record_count} records, {error:?}"));
        }
        for schedule in [
            Schedule::Sequential { chunk_size: 1 },
            Schedule::Sequential { chunk_size: 777 },
            Schedule::Parallel { chunk_size: 601, thread_count: 4 },
            Schedule::Parallel { chunk_size: 5003, thread_count: 2 },
        ] {
            let difference =
                find_difference(&parse_bytes(&text, schedule, &["id", "note"]), &expected);
            failures.extend(difference.map(|it| format!("{context}, {schedule:?}: {it}")));
        }
    }
    assert_no_failures(failures);
}

#[test]
fn corrupted_inputs_parse_identically_in_parallel() {
    const INSERTIONS: [&str; 10] =
        ["\"", "\"\n", ",\"", "\n", "\r", "\r\n", ",", "\n# note\n", "{", "7"];
    for (seed, layout) in (0..).zip(&LAYOUTS) {
        for case_index in 0..4 {
            let mut random = Random::new(seed, case_index);
            let mut text = layout.format_input(&PUZZLES[1], &[Variant::Valid; 5]);
            for _ in 0..=random.below(3) {
                text.insert_str(
                    random.below(text.len()),
                    INSERTIONS[random.below(INSERTIONS.len())],
                );
            }
            check_parallel_reading(text.as_bytes());
        }
    }
}

/// `text` in UTF-8 without and with a BOM, and in UTF-16 with a BOM in each byte order.
fn encode_text(text: &str) -> [(&'static str, Vec<u8>); 4] {
    let with_bom = format!("\u{feff}{text}");
    [
        ("UTF-8", text.into()),
        ("UTF-16LE", with_bom.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", with_bom.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("UTF-8 with BOM", with_bom.into()),
    ]
}

#[test]
fn results_are_independent_of_encoding_and_line_endings() {
    let mut failures = Vec::new();
    for (layout, puzzle) in
        LAYOUTS.iter().flat_map(|it| PUZZLES.iter().map(move |puzzle| (it, puzzle)))
    {
        let clean_text = layout.format_input(puzzle, &layout.list_variants());
        let expected = parse_bytes(&clean_text, Schedule::DEFAULT, &["id"]);
        for text in [clean_text.replace('\n', "\r\n"), clean_text] {
            failures.extend(encode_text(&text).into_iter().find_map(|(encoding, bytes)| {
                let actual = parse_bytes(bytes, Schedule::DEFAULT, &["id"]);
                Some(format!("{text:?} in {encoding}: {}", find_difference(&actual, &expected)?))
            }));
        }
    }
    assert_no_failures(failures);
}

#[test]
fn spreadsheet_exports_parse_as_the_clean_table() {
    const COLUMNS: [&str; 3] = ["id", "puzzle", "note"];
    let mut failures = Vec::new();
    for (delimiter, puzzle) in
        [",", ";", "\t"].into_iter().flat_map(|it| PUZZLES.iter().map(move |puzzle| (it, puzzle)))
    {
        let quoted_note = format!("\"a{delimiter}\n\"\"b\"\"\"");
        let rows = [
            COLUMNS,
            ["1", puzzle, "Rätsel"],
            ["#2", puzzle, &quoted_note],
            ["3", &puzzle[1..], "short"],
            ["", "", ""],
            ["5", puzzle, ""],
        ];
        let format_rows = |end: &str| rows.map(|row| row.join(delimiter) + end).concat();
        let clean_input = parse_bytes(format_rows("\n"), Schedule::DEFAULT, &COLUMNS);
        assert_eq!((clean_input.records.len(), &clean_input.error), (5, &None), "{rows:?}");
        for options in 0..12 {
            let (has_sep_line, line_ending) = (options % 2 == 1, ["\n", "\r\n"][options / 2 % 2]);
            let sep_line = format!("sep={delimiter}{line_ending}").repeat(has_sep_line.into());
            let text = sep_line + &format_rows(&(delimiter.repeat(options / 4) + line_ending));
            let mut expected = clean_input.records.clone();
            for record in &mut expected {
                record.line_number += u64::from(has_sep_line);
            }
            failures.extend(encode_text(&text).into_iter().find_map(|(encoding, bytes)| {
                let actual = parse_bytes(bytes, Schedule::DEFAULT, &COLUMNS);
                (actual.error.is_some() || actual.records != expected)
                    .then(|| format!("{text:?} in {encoding}: {actual:?}, expected {expected:?}"))
            }));
        }
    }
    assert_no_failures(failures);
}

#[test]
fn spreadsheet_exports_without_a_header_parse_as_plain_lines() {
    let expected = parse_puzzles(&fill("{A}\n{B}\n{C}\n"));
    for delimiter in [",", ";", "\t"] {
        for sep_line in [String::new(), format!("sep={delimiter}\r\n")] {
            for trailing_count in 0..3 {
                let end = delimiter.repeat(trailing_count) + "\r\n";
                let text = fill(&format!("\u{feff}{sep_line}{{A}}{end}{{B}}{end}{{C}}{end}"));
                assert_eq!(parse_puzzles(&text), expected, "{text:?}");
            }
        }
    }
}
