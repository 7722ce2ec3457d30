//! Tables that the `csv` crate and `serde_json` wrote. Every row and every field must be read back.

use csv::{QuoteStyle, Terminator, WriterBuilder};
use ninefold_core::Random;
use ninefold_formats::{RecordError, Source};
use serde_json::Value;

use crate::parallel::{MIN_PARALLEL_LENGTH, Schedule, parse_input};
use crate::{assert_no_failures, fill};

const CASE_COUNT: u64 = 300;
const QUOTE_STYLES: [QuoteStyle; 3] =
    [QuoteStyle::Necessary, QuoteStyle::Always, QuoteStyle::NonNumeric];

/// The text in the other columns is a concatenation of these.
#[rustfmt::skip]
const FRAGMENTS: &[&str] = &[
    "# Title", "#", "#7", "// remark", "```", "```json\n", "\n```\n", "end", "sep=;", "---", "[Puzzle]",
    "\"", "\"\"", "\"quoted\"", "'", "5\" tall", "\\", "\\n", "\",\"",
    "\n", "\n\n", "\r\n", "\r", "\n# heading\n", "\n,,\n", "\n\t\n",
    ",", ";", "\t", "|", ":", " ", "  ", "a, b, c", "| x | y |",
    "Rätsel", "数独", "🙂", "…", "\u{a0}", "\u{2028}", "\u{feff}", "\u{1b}[0m",
    "word", "Solve this puzzle.", "unsolvable", "null", "NaN", "/* x */", "=1+1", "7", "-1", "4.3E+78",
    "{", "}", "[", "]", "{\"a\": 1}", "<answer>", "<?xml", "1 2 3 4 5 6 7 8 9", "\n9,{C},easy\n",
];

struct Table {
    columns: Vec<&'static str>,
    rows: Vec<Vec<String>>,
}

fn choose_item<T: Copy>(items: &[T], random: &mut Random) -> T {
    items[random.below(items.len())]
}

/// A table with at least one puzzle. One case in 100 is long enough for claims.
fn generate_table(random: &mut Random, case_index: u64) -> Table {
    let mut columns = vec!["id", "note", "source", "text"];
    random.shuffle(&mut columns);
    columns.truncate(1 + random.below(4));
    columns.insert(random.below(columns.len() + 1), "puzzle");
    let puzzles = ["{A}", "{B}", "{C}"].map(fill);
    let fragments: Vec<String> =
        FRAGMENTS.iter().map(|it| it.replace("{C}", &puzzles[2])).collect();
    let row_count =
        if case_index % 100 == 99 { MIN_PARALLEL_LENGTH / 81 } else { 1 + random.below(5) };
    let populated_index = random.below(row_count);
    let generate_row = |row_index| {
        let is_empty = row_index != populated_index && random.below(8) == 0;
        let generate_field = |&column: &&str| match column {
            _ if is_empty => String::new(),
            "puzzle" => puzzles[random.below(3)].clone(),
            _ => (0..random.below(4)).map(|_| &*fragments[random.below(fragments.len())]).collect(),
        };
        columns.iter().map(generate_field).collect()
    };
    let rows = (0..row_count).map(generate_row).collect();
    Table { columns, rows }
}

/// Describes the first difference between `table` and the records in `text`, if there is one.
fn compare_table(table: &Table, file_name: &str, text: &str) -> Option<String> {
    let puzzle_index = table.columns.iter().position(|&column| column == "puzzle").unwrap();
    let mut schedules = vec![Schedule::DEFAULT, Schedule::Sequential { chunk_size: 1 }];
    if table.rows.len() > 100 {
        schedules.push(Schedule::Parallel { chunk_size: 1000, thread_count: 3 });
    }
    schedules.into_iter().find_map(|schedule| {
        let input =
            parse_input(Source::bytes(file_name, text.as_bytes()), schedule, &table.columns);
        let difference = if input.error.is_some() || input.records.len() != table.rows.len() {
            let (record_count, row_count) = (input.records.len(), table.rows.len());
            format!("{record_count} records from {row_count} rows, error {:?}", input.error)
        } else {
            let (record, row) = input.records.iter().zip(&table.rows).find(|(record, row)| {
                let puzzle = Some(row[puzzle_index].clone()).filter(|puzzle| !puzzle.is_empty());
                record.puzzle != puzzle.ok_or(RecordError::Missing)
                    || !record.fields.iter().map(Option::as_ref).eq(row.iter().map(Some))
            })?;
            format!("{record:?}, expected {row:?}")
        };
        Some(format!("{text:?} in {file_name:?}, {schedule:?}: {difference}"))
    })
}

/// Checks seeded tables, each under `file_name` and under a name with no extension.
#[track_caller]
fn check_tables(seed: u64, file_name: &str, write_table: impl Fn(&Table, &mut Random) -> String) {
    let check_case = |case_index| {
        let mut random = Random::new(seed, case_index);
        let table = generate_table(&mut random, case_index);
        let text = write_table(&table, &mut random);
        [file_name, "<stdin>"].into_iter().find_map(|name| compare_table(&table, name, &text))
    };
    assert_no_failures((0..CASE_COUNT).filter_map(check_case).collect());
}

fn write_delimited(
    table: &Table,
    delimiter: u8,
    quote_style: QuoteStyle,
    random: &mut Random,
) -> String {
    let mut writer = WriterBuilder::new()
        .delimiter(delimiter)
        .quote_style(quote_style)
        .terminator(choose_item(&[Terminator::Any(b'\n'), Terminator::CRLF], random))
        .from_writer(Vec::new());
    writer.write_record(&table.columns).unwrap();
    for row in &table.rows {
        writer.write_record(row).unwrap();
    }
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn convert_to_objects(table: &Table) -> impl Iterator<Item = Value> {
    table.rows.iter().map(|row| table.columns.iter().copied().zip(row.clone()).collect())
}

#[test]
fn comma_separated_tables_round_trip() {
    check_tables(1, "test.csv", |table, random| {
        write_delimited(table, b',', choose_item(&QUOTE_STYLES, random), random)
    });
}

#[test]
fn tab_separated_tables_round_trip() {
    check_tables(2, "test.tsv", |table, random| {
        write_delimited(table, b'\t', choose_item(&QUOTE_STYLES, random), random)
    });
}

#[test]
fn semicolon_separated_tables_round_trip() {
    check_tables(3, "test.csv", |table, random| {
        write_delimited(table, b';', choose_item(&QUOTE_STYLES, random), random)
    });
}

#[test]
fn json_lines_round_trip() {
    check_tables(4, "test.jsonl", |table, _| {
        convert_to_objects(table).map(|object| object.to_string() + "\n").collect()
    });
}

#[test]
fn compact_json_arrays_round_trip() {
    check_tables(5, "test.json", |table, _| {
        Value::from_iter(convert_to_objects(table)).to_string()
    });
}

#[test]
fn pretty_json_arrays_round_trip() {
    check_tables(6, "test.json", |table, _| {
        serde_json::to_string_pretty(&Value::from_iter(convert_to_objects(table))).unwrap()
    });
}

/// Detection may decide after any line, so the first record has the most influence on it.
#[test]
fn every_pair_of_fields_round_trips_in_the_first_record() {
    const FIELDS: [&str; 9] =
        ["", "a", "a b", "a\nb", "a b\nc", " a\nb", "a,b;c\nd", "# a\n\nb", "\"a\" b"];
    let (mut failures, mut random) = (Vec::new(), Random::new(7, 0));
    for (first, second) in FIELDS.iter().flat_map(|first| FIELDS.map(|second| (*first, second))) {
        for puzzle_index in 0..3 {
            let mut table = Table {
                columns: vec!["note", "text"],
                rows: vec![vec![first.into(), second.into()], vec!["x".into(), "y".into()]],
            };
            table.columns.insert(puzzle_index, "puzzle");
            table.rows.iter_mut().for_each(|row| row.insert(puzzle_index, fill("{A}")));
            for delimiter in *b",\t;" {
                let text = write_delimited(&table, delimiter, QuoteStyle::Necessary, &mut random);
                failures.extend(compare_table(&table, "<stdin>", &text));
            }
        }
    }
    assert_no_failures(failures);
}
