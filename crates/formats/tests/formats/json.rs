use serde_json::{Value, json};

use crate::{ALL, MADE, NO_PUZZLE, assert_reads};

fn rows(index: usize, cell: fn(char) -> Value) -> Value {
    MADE[index]
        .0
        .as_bytes()
        .chunks(9)
        .map(|row| row.iter().map(|&byte| cell(byte.into())).collect::<Value>())
        .collect()
}

fn number(cell: char) -> Value {
    cell.to_digit(10).unwrap_or(0).into()
}

#[test]
fn puzzles_are_found_in_every_usual_shape() {
    let [text, nullable] =
        [rows(1, |cell| cell.to_string().into()), rows(2, |cell| cell.to_digit(10).into())];
    let flat: Value = MADE[0].0.chars().map(number).collect();
    for document in [
        json!(["{A}", "{B}", "{C}"]),
        json!([rows(0, number), text, nullable]),
        json!([flat, "{B}", nullable]),
        json!([{ "answer": "{a}", "board": "{A}" }, { "board": text }, { "board": "{C}", "tags": [1, 2] }]),
        json!({ "title": "set", "tags": ["x"], "data": [{ "q": "{A}" }, { "q": "{B}" }, { "q": "{C}" }] }),
        json!({ "puzzles": ["{A}", "{B}", "{C}"], "solutions": ["{a}", "{b}", "{c}"] }),
        json!({ "puzzles": ["{A}"], "rest": ["{B}", "{C}"] }),
        json!([["{A}", "{a}"], ["{B}", "{b}"], ["{C}", "{c}"]]),
        json!({ "columns": ["id", "puzzle"], "data": [[1, "{A}"], [2, "{B}"], [3, "{C}"]] }),
        json!([["{A}", "{B}"], ["{C}"]]),
        json!({ "batches": [[rows(0, number), text], [nullable]] }),
        json!({ "a": "{A}", "b": "{B}", "c": "{C}" }),
        json!({ "daily": "{A}", "others": [{ "level": 1, "set": ["{B}"] }, { "level": 2, "set": ["{C}"] }] }),
        json!({ "id": { "0": 5, "1": 6, "2": 7 }, "quiz": { "0": "{A}", "1": "{B}", "2": "{C}" } }),
        json!({ "x": { "problem": "Solve {A} now" }, "y": { "problem": "{B}" }, "z": { "problem": "{C}" } }),
    ] {
        assert_reads(&format!("{document}\n"), ALL);
        assert_reads(&format!("{document:#}\n"), ALL);
        assert_reads(&format!("```json\n{document:#}\n```\n"), ALL);
    }
    assert_reads(&format!("{:#}", rows(0, number)), &["{A}"]);
    assert_reads(&format!("{}\n{text}\n\n{nullable}\n", rows(0, number)), ALL);
    assert_reads("{\"id\":1,\"puzzle\":\"{A}\"}\n{\"puzzle\":\"{B}\"}\n\"{C}\"\n", ALL);
    assert_reads("[]\n", &[]);
}

#[test]
fn a_damaged_record_spoils_only_itself() {
    assert_reads(
        "{\"puzzle\":\"{A}\n{\"puzzle\":\"{B}\"}\n{\"solution\":\"{c}\"}\n",
        &[
            "1: invalid JSON at column 92: EOF while parsing a string",
            "{B}",
            "3: the value is empty or missing",
        ],
    );
    assert_reads(
        "[\n\"{A}\",\n\"12\",\nnull,\n\"{C}\"\n]",
        &["{A}", "3: 2 cells, where a puzzle has 81", "4: the value is empty or missing", "{C}"],
    );
    for (document, expected) in [
        (json!([null, "{B}", "{C}"]), ["1: the value is empty or missing", "{B}", "{C}"]),
        (
            json!({ "p1": "{A}", "p2": null, "p3": "{C}" }),
            ["{A}", "1: the value is empty or missing", "{C}"],
        ),
        (
            json!([["{A}", "{a}"], ["", "{b}"], ["{C}", "{c}"]]),
            ["{A}", "1: the value is empty or missing", "{C}"],
        ),
    ] {
        assert_reads(&document.to_string(), &expected);
    }
    assert_reads(
        "[\"{A}\",\"{a}\"]\n[null,\"{b}\"]\n",
        &["{A}", "2: the value is empty or missing"],
    );
    assert_reads("null\n{\"puzzle\":\"{B}\"}\n", &["1: the value is empty or missing", "{B}"]);
    let (mut short, mut large) = (rows(0, number), rows(1, number));
    short[3].as_array_mut().unwrap().pop();
    large[0][0] = 10.into();
    assert_reads(
        &json!([short, large, rows(2, number)]).to_string(),
        &["1: 80 cells, where a puzzle has 81", "1: \"10\" is neither a digit nor a blank", "{C}"],
    );
}

#[test]
fn a_broken_document_is_refused_with_its_place() {
    assert_reads(
        "[\n\"{A}\",\n\"{B}\"",
        &["error: invalid JSON on line 3: EOF while parsing a list"],
    );
    assert_reads("{\"name\": \"nothing\"}\n", &[NO_PUZZLE]);
}

#[test]
fn opensudoku_games_are_read() {
    let start =
        "<?xml version=\"1.0\"?>\n<opensudoku>\n<name>A &amp; B</name>\n<game data='{A}'/>\n";
    assert_reads(
        &format!(
            "{start}<!-- <game data='{{C}}'/> -->\n<game note=\"x\" data=\"12\"></game>\n</opensudoku>\n"
        ),
        &["{A}", "6: 2 cells, where a puzzle has 81"],
    );
    assert_eq!(
        crate::read(crate::fill(start)),
        ["error: invalid XML on line 5: it ends with elements still open"]
    );
}

#[test]
fn a_line_is_one_record_and_its_puzzle_may_lie_deep_within_it() {
    let chat = |system: bool, puzzle: &str, solution: &str| {
        let mut messages = vec![json!({ "role": "user", "content": format!("Solve:\n{puzzle}") })];
        messages.extend(system.then(|| json!({ "role": "system", "content": "Be brief." })));
        messages.reverse();
        messages.push(json!({ "role": "assistant", "content": solution }));
        json!({ "messages": messages, "steps": [[0, 1], [2, 3]] }).to_string() + "\n"
    };
    let text = chat(false, "{A}", "{a}") + &chat(true, "{B}", "{b}") + &chat(false, "{C}", "{c}");
    assert_reads(&text, ALL);
    for column in ["messages.assistant", "messages.-1.content"] {
        let options =
            ninefold_formats::ReadOptions { column: Some(column.into()), ..Default::default() };
        assert_eq!(crate::read_with(&text, options), ["{a}", "{b}", "{c}"].map(crate::fill));
    }
}

#[test]
fn a_saved_game_gives_its_givens_and_not_the_players_digits() {
    let cell = |(given, solved): (char, char)| format!("{solved}|0|{}|", u8::from(given == '.'));
    let cells: String = MADE[0].0.chars().zip(MADE[0].1.chars()).map(cell).collect();
    assert_reads(
        &format!("<opensudoku>\n<game data=\"version: 2&#10;{cells}\"/></opensudoku>"),
        &["{A}"],
    );
}

#[test]
fn a_written_row_with_no_puzzle_stays_one_record() {
    let rows = "[\n{\"puzzle\":\"{A}\",\"status\":\"ok\"},\n\
                {\"puzzle\":\"\",\"status\":\"malformed\",\"kept\":[\"{B}\",\"{C}\"]}\n]\n";
    assert_reads(rows, &["{A}", "3: the value is empty or missing"]);
}
