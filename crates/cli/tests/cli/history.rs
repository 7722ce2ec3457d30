//! The history page, on made-up runs.

use serde_json::{Value, json};

use crate::support::*;
use crate::track::FROZEN_RESULTS;

/// A run of `dlx` on three puzzles.
fn run(microseconds: f64) -> Value {
    let mut results: Value = serde_json::from_str(FROZEN_RESULTS).unwrap();
    results["runs"].as_array_mut().unwrap().truncate(1);
    results["runs"][0]["seconds"] = json!([3e-6 * microseconds]);
    results["runs"][0]["counters"]["nodes"] = json!([10, 10, 10]);
    results
}

fn with(mut results: Value, pointer: &str, value: Value) -> Value {
    let (parent, key) = pointer.rsplit_once('/').unwrap();
    results.pointer_mut(parent).unwrap()[key] = value;
    results
}

/// The page for these runs, which get the commits `c0`, `c1` and so on, a day apart.
fn page(runs: impl IntoIterator<Item = Value>) -> String {
    let sandbox = Sandbox::new();
    for (day, mut results) in runs.into_iter().enumerate() {
        results["created"] = format!("2027-01-{:02}T00:00:00Z", day + 1).into();
        results["commit"] = format!("c{day}").into();
        sandbox.write(&format!("{}.json", 99 - day), results.to_string());
    }
    sandbox.run("track history . --report h.html").exits(0);
    sandbox.read("h.html")
}

/// What the page opens with, as `commit kind: text`, oldest first.
fn changes(page: &str) -> Vec<String> {
    let between = |text: &str, from: &str, to: &str| -> String {
        text.split_once(from).unwrap().1.split_once(to).unwrap().0.into()
    };
    let (opening, mut changes) = (between(page, "<section", "</section>"), Vec::new());
    for at_commit in opening.split("<h3>").skip(1) {
        let commit = between(at_commit, "<code>", "</code>");
        for item in at_commit.split("<li").skip(1) {
            let (kind, text) = (between(item, "\"", "\""), between(item, "</a>: ", "</li>"));
            changes.insert(0, format!("{commit} {kind}: {text}"));
        }
    }
    changes
}

#[test]
fn a_lasting_step_is_shown_once_and_a_spike_is_not() {
    let times = [12.6, 12.4, 12.7, 40.0, 12.6, 12.5, 12.6, 31.9, 32.2, 31.5];
    let page = page(times.map(run));
    assert_eq!(changes(&page), ["c7 worse: time went from 12.6 µs to 31.9 µs, 2.53x slower"]);
    let cells = ["c3", "2027-01-04 00:00", "40.0 µs", "30"];
    let cells = ["commit", "date", "time", "nodes"].into_iter().zip(cells);
    let row: String =
        cells.map(|(name, cell)| format!("<td class=\"{name}\">{cell}</td>")).collect();
    assert!(page.contains(&row), "{page}");
}

#[test]
fn a_few_noisy_runs_show_nothing() {
    assert!(page([10.0, 14.0, 19.0].map(run)).contains("No change found"));
}

#[test]
fn giving_up_and_running_out_of_time_are_failures_and_not_gains() {
    let gives_up = || with(run(1.0), "/runs/0/gave_up", json!([0, 2]));
    let timed_out =
        with(run(1.0), "/runs/0/problem", json!({ "kind": "skipped", "why": "too slow" }));
    let page = page([
        run(9.0),
        run(9.0),
        run(9.0),
        gives_up(),
        gives_up(),
        gives_up(),
        timed_out,
        run(9.0),
    ]);
    let expected = [
        "c3 failure: gave up on 2 of 3 puzzles (3 runs)",
        "c6 failure: was not measured: too slow (1 run)",
        "c7 better: now finishes every puzzle",
    ];
    assert_eq!(changes(&page), expected);
    assert_eq!(
        [page.matches("point hollow").count(), page.matches("class=\"cross\"").count()],
        [3, 1]
    );
}

#[test]
fn nodes_are_followed_across_machines_and_times_are_not() {
    let runs =
        [30, 30, 99, 30, 30, 60, 60, 60, 60, 60].into_iter().enumerate().map(|(day, nodes)| {
            let (cpu, microseconds) =
                if (3..8).contains(&day) { ("Slow", 50.0) } else { ("Quick", 5.0) };
            let results = with(run(microseconds), "/machine/cpu", cpu.into());
            with(results, "/runs/0/counters/nodes", json!([nodes, 0, 0]))
        });
    assert_eq!(changes(&page(runs)), ["c5 worse: nodes went from 30 to 60, 2.00x more"]);
}

#[test]
fn a_change_in_nodes_is_shown_once_whatever_is_given_up() {
    let runs = [(10, vec![]), (10, vec![0]), (30, vec![0]), (30, vec![]), (30, vec![])].map(
        |(nodes, gave_up)| {
            let results = with(run(1.0), "/runs/0/gave_up", json!(gave_up));
            with(results, "/runs/0/counters/nodes", json!([nodes, nodes, nodes]))
        },
    );
    let of_nodes: Vec<_> =
        changes(&page(runs)).into_iter().filter(|change| change.contains("nodes")).collect();
    assert_eq!(
        of_nodes,
        [
            "c2 worse: nodes went from 20 to 60, 3.00x more, on the puzzles that it finished both times"
        ]
    );
}
