use serde_json::json;

use crate::support::*;

#[test]
fn a_data_set_goes_through_and_loses_nothing() {
    let input = format!("id,quiz,solution,note\n007,{LOOSE},mine,\"a, \"\"b\"\"\nc\"\n8,1.3,,é\n");
    let table = pipe("solve --format csv", &input).exits(1);
    assert!(table.out.starts_with("puzzle,status,solution,line,error,id,input_solution,note\n"));
    assert_eq!(table.column("puzzle"), [LOOSE, "1.3"]);
    assert_eq!(table.column("note"), ["a, \"b\"\nc", "é"]);
    assert_eq!(
        pipe("solve --format jsonl", &input).objects(),
        [
            json!({ "puzzle": LOOSE, "status": "multiple", "solution": LOOSE_SMALLEST, "line": 2, "error": null, "id": "007", "input_solution": "mine", "note": "a, \"b\"\nc" }),
            json!({ "puzzle": "1.3", "status": "malformed", "solution": null, "line": 4, "error": "3 cells, where a puzzle has 81", "id": "8", "input_solution": "", "note": "é" }),
        ]
    );
    let again = pipe("solve --format csv", pipe("solve --format csv", &table.out).out);
    assert_eq!(
        [again.column("note"), again.column("status")],
        [table.column("note"), table.column("status")]
    );
    assert_eq!(again.column("input_input_solution").len(), 2);
}

#[test]
fn json_values_keep_their_types_and_free_text_stays_whole() {
    let input = format!(
        "[{{\"id\": 1.50, \"puzzle\": \"{LOOSE}\",\n \"tags\": [1,\n 2], \"by\": \"a\\u00e9\"}}]"
    );
    pipe("solve --format jsonl", &input)
        .shows("\"id\":1.50,\"tags\":[1, 2],\"by\":\"a\\u00e9\"}\n");
    assert_eq!(pipe("solve --format csv", &input).column("by"), ["aé"]);
    let commented = pipe(
        "solve --format csv",
        format!("{LOOSE} short\n{LOOSE}\n").repeat(60) + LOOSE + " quite a long remark",
    );
    assert_eq!(commented.column("column2")[118..], ["short", "", "quite a long remark"]);
    let late = pipe("solve --format csv", format!("{LOOSE}\n{LOOSE} a remark\n"))
        .exits(0)
        .says(":2: a field has no column");
    assert_eq!(late.column("error"), ["", "no column for column2: a remark"]);
}

#[test]
fn what_a_spreadsheet_would_run_is_kept_as_text() {
    let notes = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =x", "-3.5", "+4", "a=b"];
    let input: String = notes.iter().map(|note| format!("{LOOSE},{note}\n")).collect();
    let table = pipe("solve --format csv", format!("puzzle,=name\n{input}=cmd(),x\n"));
    assert_eq!(
        table.column("'=name"),
        ["'=1+1", "'+A1", "'-2+3", "'@SUM(A1)", "' =x", "-3.5", "+4", "a=b", "x"]
    );
    assert_eq!(table.column("puzzle")[8], "'=cmd()");

    let notes = ["＝1+1", "-1-2", "+1+cmd", "-1,5", "-5%", "+44 20 7946 0958", "-inf", "-1e-3"];
    let input: String = notes.iter().map(|note| format!("{LOOSE};{note}\n")).collect();
    let written = pipe("solve --format csv", format!("puzzle;note\n{input}")).column("note");
    assert_eq!(written[..3], notes.map(|note| format!("'{note}"))[..3]);
    assert_eq!(written[3..], notes[3..]);
}

#[test]
fn bytes_that_are_not_utf8_pass_through_csv_and_are_reported_in_jsonl() {
    let sandbox = Sandbox::new();
    sandbox.write("in.csv", [format!("puzzle,by\n{LOOSE},Jos").as_bytes(), b"\xe9\n"].concat());
    sandbox.run("solve in.csv -o out.csv").exits(0);
    assert!(std::fs::read(sandbox.path("out.csv")).unwrap().ends_with(b",Jos\xe9\n"));
    assert_eq!(
        sandbox.run("solve in.csv --format jsonl").says("in.csv:2: a field is not UTF-8").objects()
            [0]["by"],
        json!(b"Jos\xe9")
    );
}

#[test]
fn several_files_are_matched_by_column_name_and_named_in_messages() {
    let sandbox = Sandbox::new();
    sandbox
        .write("a.csv", format!("id,puzzle,by\n1,{LOOSE},ann\n"))
        .write("b.tsv", format!("by\tquiz\nbo\t{CLASHING}\n"));
    let table = sandbox.run("solve a.csv b.tsv --format csv").exits(1).says("b.tsv:2: invalid");
    assert_eq!(
        [table.column("by"), table.column("id"), table.column("file")],
        [["ann", "bo"], ["1", ""], ["a.csv", "b.tsv"]]
    );
    let late = sandbox.run("solve b.tsv a.csv --format csv").says("a.csv:2: a field has no column");
    assert_eq!(late.column("error")[1], "no column for id: 1");
    assert_eq!(sandbox.run("solve b.tsv a.csv --format jsonl").objects()[1]["id"], "1");
}

#[test]
fn a_stray_or_missing_separator_is_reported_and_costs_no_data_wherever_it_is() {
    let good = format!("1,{LOOSE},x,fine\n").repeat(500);
    let ragged = format!("2,{LOOSE},x,hello,,world\n3,{LOOSE},short\n");
    let table =
        pipe("canon --format csv", format!("id,puzzle,tag,note\n{ragged}{good}{ragged}")).exits(0);
    let table = table
        .says(":2: 6 fields where the header has 4")
        .says(":504: 6 fields")
        .says(":505: 3 fields");
    let notes = table.column("note");
    assert_eq!(
        [&notes[..3], &notes[501..]],
        [["hello,,world", "", "fine"], ["fine", "hello,,world", ""]]
    );
}

#[test]
fn a_chain_of_commands_keeps_one_status_line_and_error() {
    let input =
        format!("A title\nstatus,quiz\nmine,{UNSOLVABLE}\nalso mine,123\nmine too,{LOOSE}\n");
    let solved = pipe("solve --format csv", input).exits(1).says("skipped 1 line of text: line 1");
    for format in ["csv", "tsv", "jsonl", "json"] {
        let chained = pipe(
            "dedupe --format csv",
            pipe(&format!("dedupe --format {format}"), &solved.out).out,
        );
        assert_eq!(
            chained.out.lines().next(),
            Some("puzzle,status,line,error,solution,input_status")
        );
        for column in ["status", "line", "error", "input_status"] {
            assert_eq!(chained.column(column), solved.column(column), "{format}");
        }
    }
    assert_eq!(solved.column("line"), ["3", "4", "5"]);
}

#[test]
fn a_command_that_changes_a_puzzle_changes_every_board_in_its_record() {
    let (puzzle, solution) = (LOOSE_SMALLEST.replace('1', "."), LOOSE_SMALLEST);
    let record = |puzzle: &str, solution: &str| {
        let rows: Vec<Vec<Option<u32>>> = puzzle
            .as_bytes()
            .chunks(9)
            .map(|row| row.iter().map(|&cell| char::from(cell).to_digit(10)).collect())
            .collect();
        let prompt = format!("Solve {} for me", puzzle.replace('.', "_"));
        json!({ "puzzle": puzzle, "prompt": prompt, "more": { "rows": rows, "full": format!("It is {solution}.") } })
    };
    for command in ["shuffle --seed 1", "minimize"] {
        let changed =
            &pipe(&format!("{command} --format jsonl"), record(&puzzle, solution).to_string())
                .exits(0)
                .objects()[0];
        let new_puzzle = changed["puzzle"].as_str().unwrap();
        let expected = record(new_puzzle, &solution_of(new_puzzle));
        assert_ne!(new_puzzle, puzzle);
        assert_eq!(
            [&changed["prompt"], &changed["more"]],
            [&expected["prompt"], &expected["more"]]
        );
    }
    pipe("shuffle --seed 1 --format csv", format!("{puzzle},{}", &solution[1..]))
        .exits(1)
        .says("cannot be shuffled to match");
}

#[test]
fn the_endings_of_a_name_choose_the_format_and_the_compression() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&puzzles("easy", 3000)));
    for (name, start) in [
        ("a.tsv", &b"puzzle\tstatus"[..]),
        ("a.ndjson", b"{"),
        ("a.json", b"[\n{"),
        ("a.npy", b"\x93NUMPY"),
        ("a.csv.gz", b"\x1f\x8b"),
        ("a.npy.zst", b"\x28\xb5"),
        ("a.json.xz", b"\xfd7z"),
        ("a.bz2", b"BZh"),
    ] {
        sandbox.run(&format!("dedupe --exact in.txt -o {name}")).exits(0);
        assert!(std::fs::read(sandbox.path(name)).unwrap().starts_with(start), "{name}");
        sandbox.run(&format!("dedupe --exact {name}")).exits(0).prints(&sandbox.read("in.txt"));
    }
    sandbox.run("solve in.txt -o a.xlsx").exits(2).says("a .xlsx file cannot be written");
    sandbox.run("count in.txt -o a.npy").exits(2).says("holds grids");
}

#[test]
fn the_plan_can_be_seen_and_overruled() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "in.csv",
        format!(
            "Mine\nstart,other,solution\n{LOOSE},{UNSOLVABLE},{LOOSE_SMALLEST}\n\n# note\n12,,\n"
        ),
    );
    sandbox.run("inspect in.csv").exits(1).prints(&lines(&[
        "file:     in.csv",
        "format:   csv, with ',' between fields and a header",
        "board:    9x9, in the symbols 123456789",
        "columns:  \"start\", \"other\", \"solution\"",
        "puzzles:  \"start\"",
        "answers:  \"solution\"",
        "output:   line, unless another format is chosen",
        "note:     the puzzles are read from \"start\", and not from \"other\"; --column chooses",
        "records:  2, of which 1 damaged",
        "damaged:  line 6: 2 cells, where a puzzle has 81",
        "lines:    6: 2 in records, 1 header, 1 comment, 1 empty, 1 skipped",
        "skipped:  1 line of text: line 1",
    ]));
    sandbox.run("count --limit 1 in.csv").prints("1+\nmalformed\n").says("--column chooses");
    sandbox.run("count --limit 1 in.csv --column other").prints("0\nmalformed\n");
    sandbox.write("one.txt", LOOSE);
    sandbox.run("dedupe one.txt --against in.csv").prints("");
    sandbox.run("dedupe one.txt --against in.csv --against-column other").prints(&lines(&[LOOSE]));

    let with_headings = format!("Easy\n{LOOSE}\nHard\n{UNSOLVABLE}\n");
    pipe("count --limit 1", &with_headings).exits(1).prints("1+\nmalformed\n0\n");
    pipe("count --limit 1 --input-format grids", &with_headings).exits(0).prints("1+\n0\n");
    let letters = |grid: &str| {
        grid.bytes()
            .map(|cell| char::from(if cell == b'.' { cell } else { cell - b'1' + b'A' }))
            .collect::<String>()
    };
    pipe(&format!("solve --symbols ABCDEFGHI {}", letters(LOOSE)), "")
        .exits(0)
        .prints(&lines(&[letters(LOOSE_SMALLEST)]));
}
