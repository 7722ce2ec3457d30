use ninefold_core::Backend;
use serde_json::Value;

use crate::support::*;

/// Files as the first release wrote and read them. Never change them: they must always open.
pub const FROZEN_RESULTS: &str = include_str!("frozen/results-1.json");
const FROZEN_SUITE: &str = include_str!("frozen/suite-1.toml");

fn record(sandbox: &Sandbox, name: &str, suite: &str) {
    sandbox.write("suite.toml", format!("rounds = 1\npuzzles = 60\n{suite}"));
    sandbox.run(&format!("track record --suite suite.toml -o {name}")).exits(0);
}

#[test]
fn the_exact_gate_passes_on_any_back_end() {
    let sandbox = Sandbox::new();
    record(
        &sandbox,
        "base.json",
        "solvers = ['auto,sliced,solo']\nsets = ['expert', 'multiple']\nmax_nodes = 6",
    );
    for backend in Backend::available() {
        finish(
            sandbox
                .command("track record --suite suite.toml -o head.json -j 3")
                .env("NINEFOLD_SIMD", backend.name()),
            b"",
        )
        .exits(0);
        let diff = sandbox.run("track diff base.json head.json").exits(0).shows("No regression");
        assert_eq!(diff.out.matches("same").count(), 3 * 2 * 2 * 4);
    }
}

#[test]
fn a_worse_branching_rule_is_caught_and_its_puzzles_named() {
    let sandbox = Sandbox::new();
    for (name, solver) in
        [("good.json", "dfs:cell=fewest,infer=hidden"), ("bad.json", "dfs:infer=hidden")]
    {
        record(
            &sandbox,
            name,
            &format!("solvers = ['{solver}']\nsets = ['expert']\nmodes = ['unique']"),
        );
        sandbox.write(name, sandbox.read(name).replace(solver, "mine"));
    }
    let diff = sandbox
        .run("track diff good.json bad.json")
        .exits(1)
        .shows("mine on expert (unique): nodes rose from");
    assert!(puzzles("expert", 60).iter().any(|puzzle| diff.out.contains(puzzle)));
    sandbox.run("track diff good.json bad.json --threshold 1000%").exits(0);
    sandbox.run("track diff bad.json good.json").exits(0);
}

#[test]
fn a_dearer_step_is_caught_unless_the_baseline_has_no_checks() {
    let sandbox = Sandbox::new();
    for solver in ["local", "naive"] {
        record(
            &sandbox,
            solver,
            &format!("solvers = ['{solver}']\nsets = ['easy']\nmodes = ['first']"),
        );
        sandbox.write(solver, sandbox.read(solver).replace(solver, "mine"));
    }
    sandbox.run("track diff local naive").exits(1).shows("checks rose from");
    sandbox.write("old", sandbox.read("local").replace("\"checks\"", "\"unknown\""));
    sandbox.run("track diff old naive").exits(0);
}

#[test]
fn unlike_results_are_refused_and_changed_entries_listed() {
    let sandbox = Sandbox::new();
    record(&sandbox, "base.json", "solvers = ['dlx', 'solo']\nsets = ['easy']");
    for (suite, code, expected) in [
        (
            "solvers = ['dlx']\nsets = ['easy']\nmax_nodes = 99",
            2,
            "max_nodes is 3000000 in one and 99 in the other",
        ),
        ("solvers = ['dlx']\nsets = ['hard']", 2, "in common"),
        (
            "solvers = ['dlx', 'auto']\nsets = ['easy']",
            0,
            "added: auto on easy (first)\n- added: auto on easy (unique)\n- removed: solo",
        ),
    ] {
        record(&sandbox, "head.json", suite);
        let diff = sandbox.run("track diff base.json head.json").exits(code);
        assert!((diff.out + &diff.err).contains(expected), "{suite}");
    }
    sandbox.write("easy", LOOSE);
    record(&sandbox, "head.json", "solvers = ['dlx']\nsets = ['easy']");
    sandbox
        .run("track diff base.json head.json")
        .exits(2)
        .says("the set easy has different puzzles");
    sandbox
        .write("suite.toml", "solver = ['dlx']")
        .run("track record --suite suite.toml")
        .exits(2)
        .says("unknown field `solver`");
}

#[test]
fn files_of_the_first_release_still_open() {
    let sandbox = Sandbox::new();
    sandbox.write("old.json", FROZEN_RESULTS).write("suite.toml", FROZEN_SUITE);
    let table = sandbox.run("compare --from old.json --format csv --report r.html").exits(1);
    assert_eq!(table.column("solver"), ["dlx", "mine", "bitmask", "liar"]);
    assert_eq!(table.column("gave_up"), ["0", "0", "3", ""]);
    assert!(
        table.column("problem")[3].starts_with("was WRONG")
            && !table.column("startup")[1].is_empty()
    );

    sandbox.write(
        "suite.toml",
        FROZEN_SUITE
            .replace("liar =", "# liar =")
            .replace("\"ninefold ", &format!("\"'{}' ", BINARY.replace('\\', "/"))),
    );
    sandbox.run("track record --suite suite.toml -o new.json").exits(0);
    sandbox.run("track diff old.json new.json").exits(0).shows("removed: liar").shows("same");
}

#[test]
fn a_damaged_or_newer_file_gets_a_clear_message() {
    let sandbox = Sandbox::new();
    for (text, message) in [
        (FROZEN_RESULTS[..900].into(), "damaged"),
        ("{}".into(), "not a ninefold result file"),
        (FROZEN_RESULTS.replace("\"gave_up\":[]", "\"gave_up\":[99]"), "do not fit its set"),
        (FROZEN_RESULTS.replace("\"version\":1", "\"version\":2"), "a newer ninefold is needed"),
    ] {
        sandbox
            .write("r.json", text)
            .run("track diff r.json r.json")
            .exits(2)
            .says("r.json: ")
            .says(message);
    }
}

#[test]
fn exports_have_the_shape_that_each_tool_documents() {
    let sandbox = Sandbox::new();
    record(&sandbox, "r.json", "solvers = ['dlx']\nsets = ['hard']\nmodes = ['first']");
    let export = |to: &str| {
        serde_json::from_str::<Value>(
            &sandbox.run(&format!("track export r.json --to {to}")).exits(0).out,
        )
        .unwrap()
    };
    let (action, bencher) = (export("github-action-benchmark"), export("bencher"));
    assert_eq!(
        [&action[0]["name"], &action[0]["unit"], &action[1]["unit"]],
        ["dlx/hard/first time", "ns/puzzle", "nodes/puzzle"]
    );
    let measures = &bencher["dlx/hard/first"];
    assert!(
        action[0]["value"].is_f64()
            && action[0]["range"].is_string()
            && measures["latency"]["lower_value"].is_f64()
    );
    assert_eq!(
        [&measures["latency"]["value"], &measures["nodes"]["value"]],
        [&action[0]["value"], &action[1]["value"]]
    );
    assert_eq!(&export("bencher-v1")["dlx/hard/first"][0]["measures"], measures);
    sandbox.run("track export r.json --to markdown").shows("### hard, 60 puzzles");
}

#[test]
fn a_summary_for_a_pull_request_opens_with_the_verdict_and_folds_the_puzzles() {
    let sandbox = Sandbox::new();
    record(&sandbox, "base.json", "solvers = ['dlx']\nsets = ['hard']\nmodes = ['first']");
    let mut head: Value = serde_json::from_str(&sandbox.read("base.json")).unwrap();
    for nodes in head["runs"][0]["counters"]["nodes"].as_array_mut().unwrap() {
        *nodes = (nodes.as_u64().unwrap() * 113).into();
    }
    sandbox.write("head.json", head.to_string());
    let summary = sandbox.run("track diff base.json head.json --format markdown").exits(1);
    let summary = summary.shows("113x more").out;
    assert!(summary.starts_with("## 1 regression\n"), "{summary}");
    let (before, rest) = summary.split_once("<details>").unwrap();
    let (folded, after) = rest.split_once("</details>").unwrap();
    let named =
        |text: &str| puzzles("hard", 60).iter().filter(|puzzle| text.contains(*puzzle)).count();
    assert_eq!([before, folded, after].map(named), [0, 3, 0]);
}

#[test]
fn a_verdict_survives_a_closed_pipe() {
    let sandbox = Sandbox::new();
    sandbox.write("r.json", FROZEN_RESULTS);
    for command in
        ["track diff r.json r.json", "track export r.json --to markdown", "compare --from r.json"]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        finish(sandbox.command(command).stdout(writer), b"").exits(1);
    }
}

#[test]
fn counters_are_compared_on_the_puzzles_that_both_finished() {
    let sandbox = Sandbox::new();
    for (name, gave_up, nodes) in [
        ("base.json", vec![0], [9000, 10, 10]),
        ("quits-sooner.json", vec![0], [1, 500, 500]),
        ("finishes.json", vec![], [90_000, 10, 10]),
    ] {
        let mut results: Value = serde_json::from_str(FROZEN_RESULTS).unwrap();
        results["runs"].as_array_mut().unwrap().truncate(1);
        results["runs"][0]["gave_up"] = gave_up.into();
        results["runs"][0]["counters"]["nodes"] = nodes.into();
        sandbox.write(name, results.to_string());
    }
    sandbox
        .run("track diff base.json quits-sooner.json")
        .exits(1)
        .shows("nodes rose from 20 to 1000");
    sandbox.run("track diff base.json finishes.json -o summary.md").exits(0);
    assert!(sandbox.read("summary.md").starts_with("## No regression"));
    sandbox
        .run("track diff base.json finishes.json -o summary.json")
        .exits(2)
        .says("cannot write a .json");
}
