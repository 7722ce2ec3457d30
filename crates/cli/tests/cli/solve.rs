use std::io::{BufRead, BufReader, Write};

use ninefold_core::{Backend, SolverName};

use crate::support::*;

fn spaced(grid: &str) -> String {
    let cell = |(cell, count): (char, usize)| {
        format!(
            "{}{}",
            if cell == '.' { '0' } else { cell },
            if count % 9 == 0 { '\n' } else { ' ' }
        )
    };
    grid.chars().zip(1..).map(cell).collect()
}

#[test]
fn every_solver_answers_the_contest_problem_byte_for_byte() {
    let easy = &puzzles("easy", 1)[0];
    let input = [LOOSE, easy, UNSOLVABLE, LOOSE].map(spaced).concat();
    let expected = [
        spaced(LOOSE_SMALLEST),
        spaced(&solution_of(easy)),
        "unsolvable\n".into(),
        spaced(LOOSE_SMALLEST),
    ]
    .concat();
    for solver in SolverName::all() {
        pipe(&format!("solve --solver {solver}"), spaced(LOOSE))
            .exits(0)
            .prints(&spaced(LOOSE_SMALLEST));
        pipe(&format!("solve --solver {solver}"), &input).exits(1).prints(&expected);
    }
}

#[test]
fn each_status_has_its_output_its_message_and_its_exit_code() {
    let easy = &puzzles("easy", 1)[0];
    assert_eq!(pipe("solve", easy).exits(0).err, "");
    pipe("solve", LOOSE).exits(0).says("1 puzzle: 1 multiple");
    pipe("solve --unique", LOOSE).exits(1).prints(&lines(&[LOOSE_SMALLEST]));
    assert_eq!(pipe("solve --any --format csv", LOOSE).exits(0).column("status"), ["solved"]);
    pipe("solve --max-nodes 3", LOOSE).exits(1).prints("gave-up\n");
    let all = pipe("solve", lines(&[UNSOLVABLE, CLASHING, &easy[1..], LOOSE])).exits(1);
    let all = all.prints(&lines(&["unsolvable", "invalid", "malformed", LOOSE_SMALLEST]));
    let all = all
        .says("<stdin>:2: invalid: 5 is in both r1c1 and r1c9")
        .says("<stdin>:3: malformed: 80 cells");
    assert!(all.err.ends_with("4 puzzles: 1 multiple, 1 unsolvable, 1 invalid, 1 malformed\n"));
    assert_eq!(pipe("solve", "").exits(0).prints("").err, "");
    pipe("solve", "no puzzle here\n").exits(2).prints("").says("no puzzle found");
    pipe("solve --solver quick", "").exits(2).says("is not one of auto");
}

#[test]
fn count_prints_a_number_up_to_its_limit() {
    let easy = &puzzles("easy", 1)[0];
    pipe("count --limit 1000", lines(&[easy.as_str(), UNSOLVABLE, LOOSE]))
        .exits(0)
        .prints("1\n0\n1000+\n");
    pipe("count", LOOSE).exits(0).prints("1000000+\n");
    pipe("count --limit 1", easy).exits(0).prints("1+\n");
    pipe("count --max-nodes 5", lines(&[CLASHING, LOOSE, "?"]))
        .exits(1)
        .prints("invalid\ngave-up\nmalformed\n");
    pipe("count --limit 0", easy).exits(2);
}

#[test]
fn the_bytes_are_the_same_for_every_back_end_thread_count_and_source() {
    let sets = ["easy", "expert", "multiple", "unsolvable"].map(|set| puzzles(set, 2000));
    let input: String =
        (0..8000).map(|index| format!("{}\n", sets[index % 4][index / 4])).collect();
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", &input);
    let expected = pipe("solve --solver dlx", &input).out;
    assert_eq!(expected.lines().count(), 8000);
    for backend in Backend::available() {
        for arguments in ["solve -j 1 in.txt", "solve -j 5 in.txt", "solve -j 2"] {
            assert!(
                finish(
                    sandbox.command(arguments).env("NINEFOLD_SIMD", backend.name()),
                    input.as_bytes()
                )
                .out == expected
            );
        }
        finish(sandbox.command("--version").env("NINEFOLD_SIMD", backend.name()), b"")
            .shows(backend.name());
    }
    let lacking = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    finish(sandbox.command("solve").env("NINEFOLD_SIMD", lacking), b"").exits(2).says("cannot run");
}

#[test]
fn the_output_format_follows_the_flag_then_the_name_then_the_input() {
    let boxed = pipe("solve --format boxed", LOOSE).shows("| 1 9 3 | 4 5 6 | 7 8 2 |\n").out;
    pipe("solve", &boxed).prints(&boxed);
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", spaced(LOOSE));
    for (arguments, name, start) in [
        ("", "a.csv", "puzzle,"),
        ("", "a.jsonl", "{"),
        ("", "a.txt", "1 9 3"),
        ("--format line", "a.csv", "193"),
    ] {
        sandbox.run(&format!("solve in.txt -o {name} {arguments}")).exits(0).prints("");
        assert!(sandbox.read(name).starts_with(start));
    }
}

#[test]
fn a_puzzle_is_answered_while_the_pipe_stays_open() {
    let boxed = pipe("shuffle --seed 1 --format boxed", LOOSE).out;
    for text in [
        lines(&[LOOSE]),
        spaced(LOOSE),
        boxed,
        format!("{{\"puzzle\":\"{LOOSE}\"}}\n"),
        format!("7,{LOOSE},\"a\"\n"),
    ] {
        let sandbox = Sandbox::new();
        let mut child = sandbox.command("count --limit 2").spawn().unwrap();
        let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
        for _ in 0..3 {
            // As if typed: a line at a time.
            text.split_inclusive('\n')
                .for_each(|line| child.stdin.as_mut().unwrap().write_all(line.as_bytes()).unwrap());
            assert_eq!(answers.next().unwrap().unwrap(), "2+");
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn messages_are_capped_and_the_rest_counted() {
    let ran = pipe("solve", lines(&[LOOSE]) + &"junk\n".repeat(100_000) + CLASHING).exits(1);
    assert_eq!((ran.out.lines().count(), ran.err.lines().count()), (100_002, 13));
    ran.says("<stdin>:100002: invalid").says("and 99990 more");
}

#[test]
fn a_wrong_count_on_the_first_line_gets_a_warning() {
    let easy = lines(&puzzles("easy", 2));
    assert_eq!(pipe("solve", format!("2\n{easy}")).exits(0).err, "");
    pipe("solve", format!("3\n{easy}")).exits(0).says("a count of 3, and the file has 2");
}

#[test]
fn stats_give_totals_and_a_rate() {
    pipe("solve --stats", lines(&puzzles("easy", 5)))
        .exits(0)
        .says("puzzles a second")
        .says("5 puzzles: 5 unique");
}

#[test]
fn counters_go_in_columns() {
    let ran = pipe("solve --any --solver bitmask --counters --format jsonl", LOOSE).exits(0);
    let steps = pipe("trace", LOOSE).out;
    let count = |word: &str| steps.matches(word).count();
    assert_eq!(
        ["nodes", "guesses", "backtracks"].map(|name| ran.objects()[0][name].clone()),
        [count("place"), count("guess"), count("dead-end")]
    );
    assert_eq!(ran.objects()[0]["depth"], LOOSE.matches('.').count());
    pipe("solve --counters --format jsonl", format!("55{}", ".".repeat(79)))
        .exits(1)
        .shows(r#""nodes":null"#);
    pipe("solve --counters", LOOSE).exits(2).says("needs --format csv");
}

#[test]
fn enumerate_lists_solutions_in_order_with_their_puzzles_place() {
    let easy = &puzzles("easy", 1)[0];
    let ran = pipe("enumerate --limit 60000 -j 3", lines(&[LOOSE, UNSOLVABLE, easy]))
        .exits(1)
        .says("more than the 60000");
    let listed: Vec<&str> = ran.out.lines().collect();
    assert_eq!(listed[0], format!("{LOOSE_SMALLEST} <stdin>:1"));
    assert!(listed[..60_000].is_sorted_by(|a, b| a < b));
    assert_eq!(listed[60_000..], ["unsolvable".into(), format!("{} <stdin>:3", solution_of(easy))]);

    let table =
        pipe("enumerate --limit 2 --format csv", format!("id,puzzle\nx,{LOOSE}\ny,{easy}\n"))
            .exits(0);
    assert_eq!([table.column("id"), table.column("number")], [["x", "x", "y"], ["1", "2", "1"]]);
    pipe("verify", table.out).exits(0).says("3 of 3 right");
}
