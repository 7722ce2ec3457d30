//! Every command on other sizes, and on pencil marks.

use ninefold_core::{Board, Grid, Marks};
use serde_json::json;

use crate::support::{Sandbox, lines, pipe, puzzles, solution_of};

fn generated(arguments: &str) -> String {
    pipe(&format!("generate --seed 1 {arguments}"), "").exits(0).out
}

/// Pencil marks that say what a puzzle's givens do, and that one more cell is not its lowest wrong digit.
fn marks_of(puzzle: &str) -> String {
    let mut masks = *Marks::from(puzzle.parse::<Grid>().unwrap()).masks();
    let solution: Grid = solution_of(puzzle).parse().unwrap();
    for (mask, number) in masks.iter_mut().zip(solution.numbers()) {
        if !mask.is_power_of_two() {
            *mask &= !(1 << (number % 9));
        }
    }
    Marks::from_masks(masks).unwrap().to_string()
}

#[test]
fn what_is_generated_reads_back_from_every_format_and_has_its_solution() {
    for size in ["--size 4", "--size 6", "--box 4x3", "--size 16", "--size 25 --difficulty easy"] {
        let table = pipe(&format!("generate --seed 1 -n 3 {size} --format csv"), "").exits(0);
        let solutions = lines(&table.column("solution"));
        for format in ["line", "spaced", "boxed", "csv", "tsv", "jsonl", "json", "npy"] {
            let sandbox = Sandbox::new();
            sandbox
                .run(&format!("generate --seed 1 -n 3 {size} --format {format} -o made"))
                .exits(0);
            // Only a frame shows a box that is not the usual one.
            let shape = if size.starts_with("--box") && format != "boxed" { size } else { "" };
            sandbox
                .run(&format!("solve made --unique --format line {shape}"))
                .exits(0)
                .prints(&solutions);
        }
    }
}

#[test]
fn answers_are_in_the_symbols_and_the_layout_of_the_input() {
    pipe("solve", "1... ..2. .3.. ...4").prints("1243342143122134\n");
    pipe("solve", "a...\n..b.\n.c..\n...d\n")
        .shows("| a b | d c |\n| c d | b a |\n+-----+-----+\n");
    pipe("solve", "1 0 0 0\n0 0 2 0\n0 3 0 0\n0 0 0 4\n")
        .prints("1 2 4 3\n3 4 2 1\n4 3 1 2\n2 1 3 4\n");

    let puzzle = generated("--size 16");
    let solution = pipe("solve", &puzzle).exits(0).out;
    let in_hex = |text: &str| -> String {
        let lower = |digit: u32| char::from_digit(digit - 1, 16).unwrap();
        text.chars().map(|symbol| symbol.to_digit(17).map_or(symbol, lower)).collect()
    };
    pipe("solve", in_hex(&puzzle)).exits(0).prints(&in_hex(&solution));
    let numbers = pipe("solve", generated("--size 16 --format spaced")).exits(0).out;
    let numbers: Vec<u8> =
        numbers.split_whitespace().map(|number| number.parse().unwrap()).collect();
    assert_eq!(numbers, solution.parse::<Board>().unwrap().numbers());
}

#[test]
fn count_and_enumerate_take_small_boards() {
    pipe("count --size 4", ".".repeat(16)).exits(0).prints("288\n");
    pipe("count", ".".repeat(16)).exits(1).says("give --size 4");
    let listed =
        pipe("enumerate --size 4 --format csv", ".".repeat(16)).exits(0).column("solution");
    assert!(listed.len() == 288 && listed.is_sorted_by(|a, b| a < b), "{listed:?}");
}

#[test]
fn a_puzzle_that_works_in_other_boxes_says_so() {
    let puzzle = generated("--box 4x3 --clues 90");
    pipe("solve", &puzzle).exits(1).says("with --box 4x3 it has a solution");
    pipe("solve --box 4x3 --unique", &puzzle).exits(0);
    pipe("solve --size 4 --box 3x2", &puzzle).exits(2).says("sides of 4 and 6");
    pipe("solve --size 36", "").exits(2).says("a side of 4 to 25");
}

#[test]
fn shuffle_and_minimize_keep_a_record_whole() {
    let puzzle = &puzzles("easy", 1)[0];
    let of_marks = format!("puzzle,solution\n{},{}\n", marks_of(puzzle), solution_of(puzzle));
    let tables = ["--size 6 --clues 24", "--size 12 --clues 90"]
        .map(|size| generated(&format!("-n 3 --format csv {size}")));
    for table in tables.iter().chain([&of_marks]) {
        let before = pipe("rate --format csv", table).exits(0);
        for command in ["shuffle --seed 1", "minimize"] {
            let changed = pipe(&format!("{command} --format csv"), table).exits(0);
            assert_ne!(changed.column("puzzle"), before.column("puzzle"));
            pipe("solve --unique", &changed.out)
                .exits(0)
                .prints(&lines(&changed.column("solution")));
            pipe("verify", &changed.out).exits(0).says("(100.00%)");
        }
    }
}

#[test]
fn verify_scores_each_kind() {
    let reply = |grid: &str| {
        format!(
            "{{\"prompt\":\"1 . . .\\n. . 2 .\\n. 3 . .\\n. . . 4\",\"reply\":\"So:\\n{grid}\"}}\n"
        )
    };
    let replies = reply("1 2 4 3\\n3 4 2 1\\n4 3 1 2\\n2 1 3 4")
        + &reply("1 2 4 3\\n3 4 2 1\\n4 3 1 2\\n2 1 4 4");
    pipe("verify", replies)
        .exits(1)
        .prints("right\nwrong: 4 is in both r1c3 and r4c3\n")
        .says("23 of 24 blank cells");

    let puzzle = &puzzles("easy", 1)[0];
    let sandbox = Sandbox::new();
    let mixed =
        [generated("--size 16"), generated("--size 4"), lines(&[marks_of(puzzle), puzzle.clone()])];
    sandbox.write("mixed.txt", mixed.concat());
    sandbox.run("solve mixed.txt --size any -o answers.txt").exits(0);
    sandbox.run("verify mixed.txt answers.txt --size any").exits(0).says("4 of 4 right");
    sandbox.run("solve mixed.txt --size any -o answers.npy").exits(2).says("boards of one size");
}

#[test]
fn what_cannot_take_a_board_names_what_can() {
    let (board, marks) = (generated("--size 6"), marks_of(&puzzles("easy", 1)[0]) + "\n");
    for puzzle in [board, marks] {
        pipe("canon", &puzzle).exits(2).says("`dedupe --exact` and `shuffle` take any board");
        pipe("dedupe", &puzzle).exits(2).says("--exact takes any board");
        pipe("dedupe --exact", puzzle.repeat(2)).exits(0).prints(&puzzle);
        pipe("solve --solver naive", &puzzle).exits(2).says("these can: auto");
        for solver in ["learn", "dlx", "dfs:cell=fewest"] {
            pipe(&format!("solve --solver {solver}"), &puzzle)
                .exits(0)
                .prints(&pipe("solve", &puzzle).out);
        }
    }
}

#[test]
fn a_large_board_obeys_the_budget_and_says_where_digging_stopped() {
    let made = pipe("generate --size 25 --seed 1 --format csv", "")
        .exits(0)
        .says("1 of 1 may have givens to spare");
    assert_eq!(made.column("cut_short"), ["true"]);
    pipe("solve --max-nodes 10", &made.out).exits(1).prints("gave-up\n");
}

#[test]
fn shuffle_changes_masks_and_leaves_numbers_that_only_look_like_small_boards() {
    let mask_of = |puzzle: &str| Vec::from_iter(puzzle.chars().map(|cell| cell != '.'));
    let puzzle = "1.....2..3.....4";
    let numbers = Vec::from_iter(mask_of(puzzle).into_iter().map(u8::from));
    let record = json!({ "puzzle": puzzle, "id": "4111111111111111", "time": 1700000000123456_u64, "flags": mask_of(puzzle), "numbers": numbers });
    let shuffled =
        pipe("shuffle --seed 1 --format jsonl", record.to_string()).exits(0).objects().remove(0);
    let mask = mask_of(shuffled["puzzle"].as_str().unwrap());
    assert_ne!(mask, mask_of(puzzle));
    assert_eq!((&shuffled["id"], &shuffled["time"]), (&record["id"], &record["time"]));
    assert_eq!(shuffled["flags"], json!(mask));
    assert_eq!(shuffled["numbers"], json!(Vec::from_iter(mask.into_iter().map(u8::from))));
}

#[test]
fn an_array_answers_puzzles_in_any_symbols() {
    let sandbox = Sandbox::new();
    sandbox
        .write("letters.txt", "A.....B..C.....D\n")
        .run("solve letters.txt -o answers.npy")
        .exits(0);
    sandbox.run("verify letters.txt answers.npy").exits(0).prints("right\n");
}

#[test]
fn the_largest_boards_can_be_easy() {
    let made = pipe("generate --size 25 --difficulty easy -n 5 --seed 4242", "").exits(0);
    assert_eq!(pipe("rate --format csv", made.out).column("grade"), ["naked-singles"; 5]);
}
