use crate::support::*;

#[test]
fn any_valid_completion_is_right_and_a_wrong_one_is_told_why() {
    let other = pipe("enumerate --limit 2", LOOSE).out.lines().nth(1).unwrap()[..81].to_owned();
    let with = |at: usize, cell: &str| {
        format!("{}{cell}{}", &LOOSE_SMALLEST[..at], &LOOSE_SMALLEST[at + 1..])
    };
    let answers = [
        LOOSE_SMALLEST.into(),
        other,
        with(0, "2"),
        with(1, "8"),
        with(80, "0"),
        with(80, ""),
        "unsolvable".into(),
    ];
    let expected = lines(&[
        "right",
        "right",
        "wrong: the given 1 at r1c1 was changed to 2",
        "wrong: 8 is in both r1c2 and r1c8",
        "wrong: r9c9 is left blank",
        "wrong: the answer is no grid: 80 cells, where a puzzle has 81",
        "wrong: the answer is no grid: the word \"unsolvable\" stands in place of a grid",
    ]);
    let sandbox = Sandbox::new();
    let rows =
        lines(&answers.each_ref().map(|answer| format!("{LOOSE},{LOOSE_SMALLEST},{answer}")));
    sandbox
        .write("both.csv", format!("question,answer,model\n{rows}"))
        .write("puzzles.txt", lines(&[LOOSE; 7]))
        .write("answers.txt", lines(&answers));
    for arguments in [
        "verify puzzles.txt answers.txt",
        "verify both.csv --solution-column model",
        "verify puzzles.txt both.csv --solution-column 3",
    ] {
        assert!(
            sandbox
                .run(arguments)
                .exits(1)
                .prints(&expected)
                .err
                .ends_with("2 of 7 right (28.57%)\n")
        );
    }
    sandbox
        .run("verify both.csv")
        .exits(2)
        .says("could be in \"answer\" or \"model\"; choose with --solution-column");
    sandbox
        .run("verify both.csv --solution-column answer")
        .exits(0)
        .says("checked the column \"answer\" of both.csv")
        .says("7 of 7 right (100.00%)");
    sandbox.run("verify puzzles.txt").exits(2).says("no column holds answers");
}

#[test]
fn answers_in_any_format_stay_in_step_with_their_puzzles() {
    let sandbox = Sandbox::new();
    let easy = lines(&puzzles("easy", 3000));
    sandbox.write("in.txt", format!("{UNSOLVABLE}\n{easy}{CLASHING}\n{easy}"));
    for format in ["line", "spaced", "boxed", "csv", "jsonl"] {
        sandbox.run(&format!("solve in.txt --format {format} -o answers")).exits(1);
        sandbox.run("verify in.txt answers -j 3").exits(1).says("6000 of 6002 right");
    }
}

#[test]
fn too_few_and_too_many_answers_get_no_score() {
    let sandbox = Sandbox::new();
    sandbox.write("one", lines(&[LOOSE_SMALLEST])).write("two", lines(&[LOOSE_SMALLEST; 2]));
    for (files, counts) in
        [("two one", "puzzles: 2, answers: 1"), ("one two", "puzzles: 1, answers: 2")]
    {
        let ran = sandbox.run(&format!("verify {files} -o verdicts")).exits(2).says(counts);
        assert!(!ran.err.contains('%') && sandbox.files() == ["one", "two"]);
    }
    sandbox.write("padded", lines(&[LOOSE_SMALLEST, "", ""]));
    sandbox.run("verify one padded").exits(0);
    sandbox.run("verify two padded").exits(1).says("1 of 2 right");
    sandbox.run("verify one two -o two").exits(2).says("also an input");
}

#[test]
fn replies_are_scored_by_puzzle_by_cell_and_by_group() {
    // It has nine blanks and one solution.
    let puzzle = LOOSE_SMALLEST.replace('1', ".");
    let record = |level: u8, puzzle: &str, reply: String| {
        serde_json::json!({ "level": level, "prompt": format!("Solve {puzzle} please"), "reply": reply }).to_string()
    };
    let replies = [
        record(10, &puzzle, format!("From {puzzle} I get\n```\n{LOOSE_SMALLEST}\n```")),
        record(10, &puzzle, format!("<answer>{}</answer>", LOOSE_SMALLEST.replacen('1', "2", 3))),
        record(2, &puzzle, "I give up.".into()),
        record(2, LOOSE, LOOSE_SMALLEST.into()),
    ];
    let ran = pipe("verify --by level", lines(&replies)).exits(1);
    let scores = lines(&[
        "checked the column \"reply\" of <stdin>",
        "level \"2\": 1 of 2 right (50.00%); 0 of 9 blank cells filled rightly (0.00%), in the 1 with just one solution",
        "level \"10\": 1 of 2 right (50.00%); 15 of 18 blank cells filled rightly (83.33%)",
        "15 of 27 blank cells filled rightly (55.55%), in the 3 with just one solution",
        "2 of 4 right (50.00%)",
    ]);
    assert!(ran.err.ends_with(&scores), "{}", ran.err);
    pipe("verify --by grade", lines(&replies)).exits(2).says("--by: no column is called \"grade\"");
}

#[test]
fn the_reference_is_never_scored_in_place_of_replies_that_show_no_board() {
    let row = |name: &str, reply: &str| {
        format!(
            "{{\"puzzle\":\"{LOOSE}\",\"solution\":\"{LOOSE_SMALLEST}\",\"{name}\":\"{reply}\"}}\n"
        )
    };
    let late_board = row("llama", "I cannot").repeat(150) + &row("llama", &"1".repeat(81));
    for replies in [
        row("response", "Sorry"),
        row("filtered_resps", "no idea"),
        row("generated_text", "No."),
        row("llama", &LOOSE_SMALLEST[..60]),
        late_board,
    ] {
        let ran = pipe("verify", &replies);
        assert!(!ran.exits(2).says("--solution-column").err.contains("100.00%"));
    }
    pipe("verify", row("source", "a forum post")).exits(0).says("1 of 1 right");
}
