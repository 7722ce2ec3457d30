//! Joins, samples and summaries in `verify`.

use serde_json::{Value, json};

use crate::support::*;

fn format_jsonl(records: impl IntoIterator<Item = Value>) -> String {
    records.into_iter().map(|record| format!("{record}\n")).collect()
}

/// Three puzzles in `puzzles.jsonl` with these `key` names, and the replies with `reply_keys`.
fn create_keyed_files(key: &str, reply_keys: &[usize]) -> Sandbox {
    let (sandbox, puzzles) = (Sandbox::new(), puzzles("easy", 4));
    let to_reply = |&index: &usize| json!({key: index, "reply": solution_of(&puzzles[index])});
    let to_puzzle = |index: usize| json!({key: index, "puzzle": puzzles[index]});
    sandbox.write("puzzles.jsonl", format_jsonl((0..3).map(to_puzzle)));
    sandbox.write("replies.jsonl", format_jsonl(reply_keys.iter().map(to_reply)));
    sandbox
}

#[test]
fn two_files_are_joined_on_their_key() {
    let command = "verify puzzles.jsonl replies.jsonl";
    let sandbox = create_keyed_files("id", &[2, 0, 1]);
    sandbox.run(command).exits(0).says("joined on \"id\"").says("3 of 3 right");
    sandbox.run(&format!("{command} --by-position")).exits(1).says("0 of 3 right");
    let sandbox = create_keyed_files("request", &[2, 0, 1]);
    sandbox.run(&format!("{command} --key request")).exits(0).says("3 of 3 right");
    sandbox.run(&format!("{command} --key reqest")).exits(2).says("\"request\"");
}

#[test]
fn a_missing_repeated_or_extra_key_gives_no_score() {
    for (reply_keys, cause) in [
        (&[0, 2][..], "has no answer with the key \"1\""),
        (&[0, 1, 2, 1], "repeats the key \"1\""),
        (&[3, 0, 1, 2], "has the key \"3\", which no puzzle has"),
    ] {
        let ran = create_keyed_files("id", reply_keys).run("verify puzzles.jsonl replies.jsonl");
        assert!(!ran.exits(2).says(cause).err.contains(" right"));
    }
}

#[test]
fn each_sample_is_scored_and_summarized() {
    let (sandbox, puzzles) = (Sandbox::new(), puzzles("easy", 3));
    let records = puzzles.iter().zip([2, 1, 0]).map(|(puzzle, right_count)| {
        let get_reply =
            |index| if index < right_count { solution_of(puzzle) } else { "No.".into() };
        json!({"puzzle": puzzle, "replies": [get_reply(0), get_reply(1)], "level": right_count / 2})
    });
    sandbox.write("run.jsonl", format_jsonl(records));
    (sandbox.run("verify run.jsonl --solution-column replies --by level --summary summary.json"))
        .exits(1)
        .shows("right\nwrong: 1 of 2 samples right; sample 2: the answer has no grid in it\n")
        .says("pass@1 50.00%, pass@2 66.66%\n3 of 6 right (50.00%)\n");
    let summary: Value = serde_json::from_str(&sandbox.read("summary.json")).unwrap();
    assert_eq!([&summary["puzzles"], &summary["samples"], &summary["k"]], [3, 6, 2]);
    // The Wilson interval for 2 successes in 3 trials.
    let expected = json!({"share": 0.666667, "interval": [0.20766, 0.938508]});
    assert_eq!(summary["pass_at_k"], expected);
    assert_eq!(summary["groups"][0]["value"], "0");
    assert_eq!(summary["groups"][0]["pass_at_1"]["share"], 0.25);
}

#[test]
fn a_summary_replaces_no_other_file() {
    let sandbox = create_keyed_files("id", &[0, 1, 2]);
    sandbox.write("replies.json", sandbox.read("replies.jsonl"));
    for (flags, cause) in [
        ("--summary replies.json", "is also an input"),
        ("--summary out.json -o out.json", "are the same file"),
        ("--summary out.csv", "cannot write a .csv file"),
    ] {
        sandbox.run(&format!("verify puzzles.jsonl replies.json {flags}")).exits(2).says(cause);
    }
    assert_eq!(sandbox.files(), ["puzzles.jsonl", "replies.json", "replies.jsonl"]);
}

#[test]
fn the_tagged_answer_counts_at_every_size() {
    for size in [4, 9, 16] {
        let puzzles = pipe(&format!("generate --size {size} --seed 1 -n 2"), "").exits(0).out;
        let [puzzle, other] = [0, 1].map(|index| puzzles.lines().nth(index).unwrap());
        let (right, wrong) = (solution_of(puzzle), solution_of(other));
        for (reply, code) in [
            (format!("<answer>{right}</answer> and not {wrong}"), 0),
            (format!("\\boxed{{{wrong}}} and not {right}"), 1),
            (format!("<think>{right}</think> I give up."), 1),
        ] {
            let record = json!({"puzzle": puzzle, "reply": reply});
            pipe("verify", format_jsonl([record])).exits(code);
        }
    }
}

#[test]
fn a_run_that_a_closed_pipe_ends_does_not_succeed() {
    let (sandbox, puzzle) = (Sandbox::new(), &puzzles("easy", 1)[0]);
    let row = format!("{puzzle},{}\n", solution_of(puzzle));
    sandbox.write("run.csv", format!("puzzle,reply\n{}", row.repeat(30_000)));
    let mut child = sandbox.command("verify run.csv").spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn nested_replies_are_split_into_their_samples() {
    let puzzles = puzzles("easy", 2);
    let (right, wrong) = (solution_of(&puzzles[0]), solution_of(&puzzles[1]));
    let message = |role: &str, text: &str| json!({"role": role, "content": text});
    let text_block = |text: &str| json!({"type": "text", "text": text});
    let choice =
        |text: &str| json!({"message": message("assistant", text), "finish_reason": "stop"});
    let thought = |text: &str| json!({"text": text, "thought": true});
    let candidate = |parts: Value| json!({"content": {"parts": parts}});
    for (response, expected) in [
        (json!([{"text": right}, {"error": "timeout"}]), "1 of 2"),
        (json!([{"text": right}, null]), "1 of 2"),
        (json!([{"type": "sample", "text": right}, {"type": "sample", "text": "No."}]), "1 of 2"),
        (json!([message("assistant", &wrong), message("assistant", &right)]), "1 of 2"),
        (json!({"choices": [choice(&wrong), choice(&right)]}), "1 of 2"),
        (
            json!([
                message("assistant", "No."),
                message("user", "Try."),
                message("assistant", &right)
            ]),
            "1 of 1",
        ),
        (json!({"content": [text_block("Here:"), text_block(&right)]}), "1 of 1"),
        (
            json!({"content": [{"type": "thinking", "thinking": right}, text_block(&wrong)]}),
            "0 of 1",
        ),
        (json!({"candidates": [candidate(json!([thought("Hm."), {"text": right}]))]}), "1 of 1"),
        (json!({"candidates": [candidate(json!([thought(&right), {"text": wrong}]))]}), "0 of 1"),
        (
            json!({"output": [{"type": "reasoning", "summary": []}, {"type": "message", "content": [text_block(&right)]}]}),
            "1 of 1",
        ),
        (json!(format!("<thinking>{right}</thinking> I give up.")), "0 of 1"),
        (json!(format!("<answer format=\"line\">{wrong}</answer> {right}")), "0 of 1"),
    ] {
        let input = format_jsonl([json!({"puzzle": puzzles[0], "response": response})]);
        for arguments in ["verify", "verify --solution-column response"] {
            let ran = pipe(arguments, &input);
            let score = ran.err.lines().last().unwrap();
            assert!(score.starts_with(&format!("{expected} right")), "{input} {arguments} {ran:?}");
        }
    }
}

#[test]
fn batch_files_are_joined_on_custom_id() {
    let sandbox = create_keyed_files("custom_id", &[2, 0, 1]);
    sandbox.run("verify puzzles.jsonl replies.jsonl").exits(0).says("3 of 3 right");
}

#[test]
fn a_map_of_answers_is_joined_on_its_keys() {
    let (sandbox, puzzles) = (create_keyed_files("id", &[]), puzzles("easy", 3));
    let members =
        [2, 0, 1].map(|index| format!("\"{index}\": \"{}\"", solution_of(&puzzles[index])));
    sandbox.write("replies.json", format!("{{{}}}", members.join(", ")));
    sandbox.run("verify puzzles.jsonl replies.json").exits(0).says("3 of 3 right");
}

#[cfg(unix)]
#[test]
fn a_summary_is_written_beside_a_named_pipe() {
    let sandbox = create_keyed_files("id", &[0, 1, 2]);
    let command = "ninefold verify puzzles.jsonl replies.jsonl -o pipe --summary summary.json";
    let script = format!("mkfifo pipe; {command} & cat pipe; exec 3<>pipe; wait $!");
    sandbox.shell(&script).exits(0).prints("right\nright\nright\n");
    assert!(sandbox.read("summary.json").contains("\"right_samples\": 3"));
}
