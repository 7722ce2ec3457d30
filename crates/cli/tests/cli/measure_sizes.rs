//! `compare`, `trace` and `track` on other sizes than 9x9, and on pencil marks.

use ninefold_bench::Graded;
use ninefold_core::{Board, Generator, Grid, Marks, Puzzle, solver_for};
use serde_json::Value;

use crate::support::*;

const QUICK: &str = "--puzzles 3 --rounds 1 --max-nodes 5000 --mode unique";

#[test]
fn the_default_solvers_are_those_that_take_each_set() {
    let table =
        Sandbox::new().run(&format!("compare 4x4 25x25 easy {QUICK} --format csv")).exits(0);
    let solvers_on = |set: &str| {
        let rows = table.column("set").into_iter().zip(table.column("solver"));
        let mut solvers: Vec<String> = rows.filter(|row| row.0 == set).map(|row| row.1).collect();
        solvers.sort();
        solvers.join(" ")
    };
    assert_eq!(solvers_on("4x4"), "auto dfs:cell=fewest dfs:cell=fewest,infer=hidden dlx learn");
    assert_eq!(solvers_on("25x25"), solvers_on("4x4"));
    assert!(solvers_on("easy").contains("naive"));
    assert_eq!(table.column("problem").concat(), "");
}

#[test]
fn a_named_solver_that_cannot_take_a_set_names_those_that_can() {
    let refusal =
        "naive cannot take boards of other sizes than 9x9; these can: auto, learn, dlx, dfs";
    let sandbox = Sandbox::new();
    sandbox.run("compare 16x16 --solvers dlx,naive").exits(2).says(refusal);
    sandbox.run("compare 16x16 --baseline naive").exits(2).says(refusal);
    sandbox.run(&format!("compare 6x6 easy --solvers dlx,naive {QUICK}")).exits(0).shows(refusal);
    sandbox.run("trace 6x6 --solver naive").exits(2).says("dlx and dfs can");
}

#[test]
fn a_result_file_keeps_the_boxes_and_the_gate_minds_them() {
    let sandbox = Sandbox::new();
    sandbox.write("suite.toml", "solvers = ['auto,dlx']\nsets = ['6x6']\npuzzles = 5\nrounds = 1");
    sandbox.run("track record --suite suite.toml -o base.json").exits(0);
    sandbox.run("compare --from base.json --report r.html").shows("6x6 with 2x3 boxes, 5 puzzles");
    assert!(sandbox.read("r.html").contains("data-box=\"2x3\""));
    sandbox.run("track diff base.json base.json").exits(0);
    sandbox.write("turned.json", sandbox.read("base.json").replace("\"2x3\"", "\"3x2\""));
    sandbox.run("track diff base.json turned.json").exits(2).says("different puzzles");
}

#[test]
fn the_referee_obeys_the_budget_and_says_what_it_left_open() {
    let sandbox = Sandbox::new();
    sandbox
        .run("compare 25x25 --puzzles 4 --rounds 1 --max-nodes 1 --solvers learn --json r.json")
        .exits(0)
        .shows("The referee ran out of budget");
    let results: Value = serde_json::from_str(&sandbox.read("r.json")).unwrap();
    assert!(results["sets"][0]["solutions"].as_str().unwrap().contains('?'));
    sandbox.write("settled.json", sandbox.read("r.json").replace('?', "1"));
    sandbox.run("track diff r.json settled.json").exits(0);
}

#[cfg(unix)]
#[test]
fn a_program_is_told_the_size_and_the_boxes() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.sh", "echo $1 $2 > told; tee -a given | sed 's/.*/gave-up/'");
    let external = "--external 'mine=sh mine.sh {size} {box}'";
    sandbox
        .shell(&format!("ninefold compare 6x6 --puzzles 2 --rounds 1 --mode first {external}"))
        .exits(0);
    assert_eq!(sandbox.read("told"), "6 2x3\n");
    assert!(sandbox.read("given").starts_with(&lines(&puzzles("6x6", 2))));
}

#[test]
fn a_trace_of_another_size_ends_in_its_solution() {
    let sandbox = Sandbox::new();
    let steps =
        sandbox.run("trace 16x16 --solver dlx --format jsonl --report r.html").exits(0).objects();
    assert_eq!(steps.last().unwrap()["event"], "solution");
    let puzzle: Board = puzzles("16x16", 1)[0].parse().unwrap();
    let mut board = puzzle;
    for step in steps.iter().filter(|step| step["event"] == "place") {
        let (row, column) = step["cell"].as_str().unwrap()[1..].split_once('c').unwrap();
        let [row, column] = [row, column].map(|number| number.parse::<usize>().unwrap() - 1);
        board.give(16 * row + column, step["digit"].as_u64().unwrap() as u8);
    }
    assert_eq!(puzzle.verify(&board), Ok(()));
    assert!(sandbox.read("r.html").contains("data-box=\"4x4\""));
    sandbox.run("trace 4x4").exits(0).shows("solution");
}

/// Where a proof is too dear depends on the solver, so tuning it would change such a set.
#[test]
fn no_proof_was_too_dear_in_making_a_built_in_set() {
    for set in Graded::all().into_iter().filter(|set| set.geometry.side() > 9) {
        let generator = Generator::with_geometry(set.geometry, set.recipe, set.seed).unwrap();
        let made = generator.puzzles_noting(&mut solver_for(), 0..set.count as u64).unwrap();
        assert!(made.iter().all(|(_, is_cut_short)| !is_cut_short), "{}", set.name);
    }
}

/// The first puzzles of a set as pencil marks.
fn marks(set: &str, count: usize) -> String {
    let as_marks = |line: &String| Marks::from(line.parse::<Grid>().unwrap()).to_string();
    lines(&puzzles(set, count).iter().map(as_marks).collect::<Vec<_>>())
}

#[test]
fn pencil_marks_are_compared_and_drawn_but_not_traced() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", marks("expert", 3));
    let compared = sandbox.run(&format!("compare in.txt {QUICK} --shuffles 2 --report r.html"));
    let compared = compared.exits(0).shows("in.txt (pencil marks), 6 puzzles").shows("solo");
    assert!(!compared.out.contains("naive"));
    let page = sandbox.read("r.html");
    assert_eq!(page.split("data-puzzle=\"").nth(1).unwrap().find('"'), Some(729));
    sandbox.run("compare in.txt --solvers stack").exits(2).says("cannot take pencil marks");
    sandbox.run("trace in.txt").exits(2).says("trace cannot take pencil marks");
}

#[test]
fn a_set_of_mixed_sizes_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&[puzzles("4x4", 2), puzzles("16x16", 1)].concat()));
    sandbox
        .run("compare in.txt --size any")
        .exits(2)
        .says("in.txt:3: a set has one kind of board, and here 16x16 follows 4x4");
}

#[cfg(unix)]
#[test]
fn a_program_is_refereed_on_every_kind() {
    let sandbox = Sandbox::new();
    sandbox.write("marks.txt", marks("multiple", 3));
    // It has a great many solutions, and two solvers will not find the same one.
    sandbox.write("open.txt", format!("{:.<256}", "123456789ABCDEFG"));
    sandbox.shell("ninefold generate -n 3 --seed 1 --box 3x2 > tall.txt").exits(0);
    let answer = "ninefold track answer --solver learn --box $2 --limit $1";
    for set in ["marks.txt", "open.txt", "tall.txt --box 3x2", "25x25"] {
        let compare = format!(
            "ninefold compare {set} {QUICK} --external 'mine=sh mine.sh {{limit}} {{box}}'"
        );
        let right = sandbox.write("mine.sh", answer).shell(&compare).exits(0);
        assert!(!right.out.contains("unranked"), "{right:#?}");
        sandbox
            .write("mine.sh", format!("{answer} | sed 's/^\\(.\\)./\\1\\1/'"))
            .shell(&compare)
            .exits(1)
            .says("WRONG on puzzle");
        sandbox
            .write("mine.sh", format!("{answer} | cut -c 2-"))
            .shell(&compare)
            .exits(1)
            .says("its answer is not a board");
        sandbox
            .write("mine.sh", answer.replace("$1", "1"))
            .shell(&compare)
            .exits(1)
            .says("where there is more than one");
    }
}

#[cfg(unix)]
#[test]
fn a_suite_is_recorded_and_raced_on_the_sets_that_each_solver_takes() {
    let sandbox = Sandbox::new();
    sandbox.shell("ninefold generate -n 3 --seed 1 --box 3x2 > tall.txt").exits(0);
    sandbox.write(
        "suite.toml",
        "solvers = ['dlx']\nsets = ['tall.txt']\nbox = '3x2'\nmodes = ['unique']\nrounds = 1",
    );
    sandbox
        .run("track record --suite suite.toml")
        .exits(0)
        .shows("\"shape\":\"3x2\"")
        .shows("\"solutions\":\"111\"");
    sandbox.write("suite.toml", sandbox.read("suite.toml").replace("'dlx'", "'naive', 'dlx'"));
    sandbox.write("wrong.sh", "ninefold \"$@\" | sed 's/.*/none 0/'");
    let race = sandbox
        .shell("ninefold track race --suite suite.toml --base ninefold --head 'sh wrong.sh'");
    let race = race.exits(1).shows("dlx on tall.txt (unique): head was WRONG on puzzle 1");
    assert!(!race.out.contains("naive"));
}
