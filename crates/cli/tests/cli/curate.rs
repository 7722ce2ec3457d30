use ninefold_bench::Graded;
use sha2::{Digest, Sha256};

use crate::support::*;

fn digest(text: &str) -> String {
    base16ct::lower::encode_string(&Sha256::digest(text))
}

#[test]
fn the_manifest_remakes_every_data_set() {
    let manifest = std::fs::read_to_string(root().join("datasets/manifest.tsv")).unwrap();
    let rows: Vec<Vec<&str>> =
        manifest.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), Graded::all().len());
    for (row, built_in) in rows.iter().zip(Graded::all()) {
        assert_eq!([row[0], row[2]], [format!("{}.txt", built_in.name), built_in.options()]);
        assert_eq!(
            digest(&std::fs::read_to_string(root().join("datasets").join(row[0])).unwrap()),
            row[1],
            "{}",
            row[0]
        );
        assert_eq!(
            digest(&pipe(&format!("generate {}", row[2]), "").exits(0).out),
            row[1],
            "{}",
            row[0]
        );
    }
}

#[test]
fn a_picked_seed_is_printed_and_a_longer_run_begins_with_the_shorter() {
    let short = pipe("generate -n 3 -j 1", "").exits(0);
    let seed = short.err.trim().strip_prefix("using ").unwrap();
    assert_eq!(short.out.len(), 3 * 82);
    assert!(pipe(&format!("generate -n 700 -j 3 {seed}"), "").out.starts_with(&short.out));
}

#[test]
fn a_request_that_cannot_be_met_ends_with_a_message() {
    pipe("generate --seed 1 --clues 16", "").exits(2).says("at least 17 clues and at most 81");
    pipe("generate --seed 1 --clues 30-20", "").exits(2).says("smaller number comes first");
    pipe("generate --seed 1 -n 5000 --clues 80 --difficulty expert", "")
        .exits(2)
        .says("gave up on puzzle 1");
}

#[test]
fn rate_grades_each_set_as_it_was_generated() {
    for (set, grade) in [
        ("easy", "naked-singles"),
        ("medium", "hidden-singles"),
        ("hard", "locked-candidates"),
        ("expert", "guessing"),
    ] {
        let input = lines(&puzzles(set, 50));
        let rated = pipe("rate --format csv", &input).exits(0);
        assert_eq!(rated.column("grade"), [grade; 50]);
        assert_eq!(
            rated.column("clues"),
            input.lines().map(|line| line.replace('.', "").len().to_string()).collect::<Vec<_>>()
        );
        let reference =
            pipe("solve --solver dfs:cell=fewest,infer=locked --counters --format csv", &input);
        assert_eq!(rated.column("score"), reference.column("nodes"));
    }
    pipe("rate", lines(&[LOOSE, UNSOLVABLE, CLASHING]))
        .exits(1)
        .prints("multiple\nunsolvable\ninvalid\n");
}

#[test]
fn minimize_keeps_the_solution_and_the_other_columns() {
    let table =
        pipe("minimize --format csv", format!("id,puzzle\nx,{LOOSE_SMALLEST}\ny,{LOOSE}\n"))
            .exits(1);
    assert_eq!([table.column("id"), table.column("status")], [["x", "y"], ["unique", "multiple"]]);
    let minimal = &table.column("puzzle")[0];
    assert!(minimal.matches('.').count() > 45);
    pipe("solve --unique", minimal).exits(0).prints(&lines(&[LOOSE_SMALLEST]));
    pipe("minimize --seed 1", minimal).prints(&lines(&[minimal]));
}

#[test]
fn shuffle_is_seeded_and_keeps_the_class_and_the_solution_column() {
    let input = pipe("generate -n 3000 --seed 5 --format csv", "").out;
    let shuffled = pipe("shuffle --seed 1 --copies 2 -j 3 --format csv", &input).exits(0);
    pipe("verify", &shuffled.out).exits(0).says("6000 of 6000 right");
    let plain = pipe("shuffle --seed 1 --copies 2 -j 1", pipe("dedupe --exact", &input).out)
        .prints(&lines(&shuffled.column("puzzle")));
    assert_eq!(
        pipe("canon", &plain.out).out,
        pipe("canon", lines(&shuffled.column("original"))).out
    );
    assert_eq!(pipe("dedupe --exact", &plain.out).out, plain.out);
    // A seed's shuffles are a promise, on every machine and in every release.
    assert_eq!(
        digest(&plain.out),
        "4f246abe1dad3bffdd9ea4093ca24f899c4be931688b99d4e60e10f2c3fa08d0"
    );
}

#[test]
fn dedupe_keeps_the_first_of_each_class_and_drops_what_another_set_has() {
    let (sandbox, expert) = (Sandbox::new(), puzzles("expert", 2000));
    let disguised = pipe("shuffle --seed 2", lines(&expert)).out;
    sandbox
        .write("all.txt", lines(&expert))
        .write("disguised.txt", &disguised)
        .write("some.txt", &disguised[..82 * 1500]);
    sandbox
        .run("dedupe all.txt disguised.txt all.txt -j 3")
        .exits(0)
        .prints(&lines(&expert))
        .says("2000 ok, 4000 repeat");
    sandbox
        .run("dedupe --exact all.txt disguised.txt all.txt")
        .prints(&(lines(&expert) + &disguised));
    sandbox.run("dedupe all.txt --against some.txt").exits(0).prints(&lines(&expert[1500..]));
    sandbox.run("dedupe all.txt --against missing.txt").exits(2).prints("");
}

#[test]
fn a_leak_is_found_wherever_in_a_record_it_stands() {
    let [a, b, c, unseen] = &puzzles("hard", 4)[..] else { unreachable!() };
    let sandbox = Sandbox::new();
    sandbox.write("test.txt", lines(&[a, b, c, unseen])).write(
        "train.jsonl",
        format!("{{\"puzzle\":\"{a}\",\"prompt\":\"Solve {a} like {b}\",\"more\":[\"{c}\"]}}\n"),
    );
    sandbox.run("dedupe test.txt --against train.jsonl").exits(0).prints(&lines(&[unseen]));
    let in_one_column =
        sandbox.run("dedupe test.txt --against train.jsonl --against-column puzzle");
    in_one_column.exits(0).prints(&lines(&[b, c, unseen]));
}

#[test]
fn a_mask_follows_its_puzzle_and_outdated_columns_are_renamed() {
    let mask = |puzzle: &str| -> String {
        puzzle.chars().map(|cell| if cell == '.' { '0' } else { '1' }).collect()
    };
    let easy = &puzzles("easy", 1)[0];
    let table = format!("puzzle,clues,mask\n{easy},36,{}\n", mask(easy));
    for (command, names) in [("shuffle --seed 1", ",clues,mask"), ("minimize", ",input_clues,mask")]
    {
        let out = pipe(&format!("{command} --format csv"), &table).out;
        let (header, row) = out.trim_end().split_once('\n').unwrap();
        assert!(header.ends_with(names), "{header}");
        assert!(&row[..81] != easy && row.ends_with(&mask(&row[..81])), "{row}");
    }
}

#[test]
fn an_array_neither_hides_a_second_nor_turns_a_failure_into_a_puzzle() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&[LOOSE, CLASHING])).run("solve in.txt -o a.npy").exits(1);
    sandbox.run("solve a.npy").exits(1).prints(&lines(&[LOOSE_SMALLEST, "malformed"]));
    sandbox.write("two.npy", std::fs::read(sandbox.path("a.npy")).unwrap().repeat(2));
    sandbox.run("solve two.npy").exits(2).says("one array to a file");
}
