//! Output files and messages: they keep every value, and they read back.

use crate::support::*;

#[test]
fn a_note_names_the_flag_that_reads_an_output_back() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --box 3x2 --seed 1 -o six.txt").exits(0).says("give --box 3x2");
    sandbox.run("shuffle --box 3x2 --seed 1 six.txt -o six.csv").exits(0).says("give --box 3x2");
    sandbox.run("count --box 3x2 six.csv").exits(0).prints("1\n");
    assert_eq!(sandbox.run("generate --box 3x2 --seed 1 --format boxed").exits(0).err, "");
    sandbox.run("generate --size 4 --seed 1 -o four.txt").exits(0);
    sandbox.write("nine.txt", lines(&puzzles("easy", 1)));
    sandbox.run("solve four.txt nine.txt -o both.txt").exits(0).says("give --size any");
}

#[test]
fn a_directory_or_an_unsupported_extension_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&puzzles("easy", 1)));
    for name in ["out.tgz", "out.csv.lz4", "out.tex", "out.epub", "out/", "."] {
        sandbox.run(&format!("solve in.txt -o {name}")).exits(2).says("cannot");
        sandbox.run(&format!("explain in.txt --report {name}")).exits(2).says("cannot");
    }
    assert_eq!(sandbox.files(), ["in.txt"]);
}

#[test]
fn compressed_bytes_do_not_depend_on_the_thread_count() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&puzzles("easy", 100)).repeat(200));
    let expected = sandbox.run("solve in.txt").exits(0).out;
    for extension in ["gz", "zst"] {
        let [first, second] = [1, 3].map(|thread_count| {
            let name = format!("{thread_count}.txt.{extension}");
            sandbox.run(&format!("solve in.txt -j {thread_count} -o {name}")).exits(0);
            assert!(sandbox.run(&format!("solve {name}")).exits(0).out == expected);
            std::fs::read(sandbox.path(&name)).unwrap()
        });
        assert!(first == second, "{extension}");
    }
}

#[test]
fn control_characters_are_escaped_in_messages() {
    let table = format!("puzzle,\u{1b}[2J\n{},x\n", puzzles("easy", 1)[0]);
    for arguments in ["solve --column missing", "inspect", "solve \u{1b}[2J.txt"] {
        let ran = pipe(arguments, &table);
        let text = ran.out + &ran.err;
        assert!(!text.contains('\u{1b}') && text.contains("[2J"), "{text:?}");
    }
}

#[test]
fn an_error_column_keeps_the_values_of_the_user() {
    let table = format!("puzzle,status,line,error\n{},ok,77,mine\n", puzzles("easy", 1)[0]);
    assert_eq!(pipe("count --format csv", table).exits(0).column("error"), ["mine"]);
}

#[test]
fn shuffle_leaves_no_stale_value_under_its_name() {
    let puzzle = &puzzles("easy", 1)[0];
    let table = pipe("shuffle --seed 1 --format csv", format!("puzzle,nodes\n{puzzle},7\n"));
    assert_eq!(table.exits(0).column("input_nodes"), ["7"]);
    let cells: Vec<[usize; 2]> = (0..20).map(|index| [index / 9, index % 9]).collect();
    let record = serde_json::json!({"puzzle": puzzle, "cells": cells});
    pipe("shuffle --seed 1 --format jsonl", format!("{record}\n")).exits(1).says("coordinates");
}

#[test]
fn only_the_comment_flag_removes_a_row_from_a_table() {
    let table = format!("id,puzzle\n1,{0}\n# 2,{0}\n", puzzles("easy", 1)[0]);
    pipe("count", &table).exits(0).prints("1\n1\n");
    pipe("count --comment #", &table).exits(0).prints("1\n");
}

#[test]
fn the_keys_of_a_map_of_records_are_kept() {
    let puzzles = puzzles("easy", 2);
    let map = serde_json::json!({"a17": {"puzzle": puzzles[0]}, "b18": {"puzzle": puzzles[1]}});
    assert_eq!(pipe("count --format csv", map.to_string()).exits(0).column("key"), ["a17", "b18"]);
}

#[test]
fn quoted_fields_of_a_space_delimited_table_are_kept() {
    let table = format!("id note puzzle\n1 \"a b\" {0}\n2 \"c\nd\" {0}\n", puzzles("easy", 1)[0]);
    assert_eq!(pipe("count --format csv", table).exits(0).column("note"), ["a b", "c\nd"]);
}
