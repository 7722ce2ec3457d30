mod report;

use crate::support::*;

const QUICK: &str = "--puzzles 40 --rounds 2";

#[test]
fn every_report_can_be_remade_from_the_json() {
    let sandbox = Sandbox::new();
    let measured = sandbox.run(&format!("compare easy {QUICK} --solvers stack,dfs:cell=reading,fewest,auto --json r.json --report r.html"));
    let measured = measured
        .exits(0)
        .shows("easy, 40 puzzles, first solution")
        .shows("uniqueness proved")
        .shows("dfs:cell=fewest");
    sandbox.run("compare --from r.json --report again.html").exits(0).prints(&measured.out);
    assert_eq!(sandbox.read("r.html"), sandbox.read("again.html"));
    sandbox.run("compare --from r.json --format markdown --baseline auto").shows("baseline |");
    assert_eq!(
        sandbox.run("compare --from r.json --format csv").column("rank"),
        ["1", "2", "3", "4"].repeat(2)
    );

    let results: serde_json::Value = serde_json::from_str(&sandbox.read("r.json")).unwrap();
    assert_eq!(
        (&results["version"], results["runs"][0]["seconds"].as_array().unwrap().len()),
        (&1.into(), 2)
    );
    let [stack, dfs] = [0, 1].map(|run| &results["runs"][run]["counters"]);
    for counter in ["nodes", "guesses", "backtracks", "depth"] {
        assert!(stack[counter].is_array() && stack[counter] == dfs[counter], "{counter}");
    }
    assert!(stack["checks"].is_array() && stack["checks"] != dfs["checks"]);
    assert_eq!(results["sets"][0]["puzzles"], serde_json::json!(puzzles("easy", 40)));
}

#[test]
fn puzzles_given_up_stay_in_every_figure() {
    let sandbox = Sandbox::new();
    let arguments = format!(
        "compare hostile {QUICK} --mode first --solvers dlx,bitmask --max-nodes 2000 --json r.json --report r.html"
    );
    sandbox.run(&arguments).exits(0).shows("bitmask gave up on some puzzles").shows(">");
    let table = sandbox.run("compare --from r.json --format csv");
    assert_eq!(
        [table.column("solver"), table.column("gave_up")],
        [["dlx", "bitmask"], ["0", "40"]]
    );
    assert_eq!([&table.column("median")[1], &table.column("puzzles_per_second")[1]], ["inf", "0"]);
    assert!(sandbox.read("r.html").contains("gave up on 40"));
}

#[test]
fn shuffles_are_seeded_and_shared() {
    let sandbox = Sandbox::new();
    let nodes = |more: &str| {
        sandbox
            .run(&format!(
                "compare easy {QUICK} --mode first --solvers bitmask,stack --format csv {more}"
            ))
            .column("nodes")
    };
    let shuffled = nodes("--shuffles 2 --seed 1");
    assert_eq!((&shuffled[0], &shuffled), (&shuffled[1], &nodes("--shuffles 2 --seed 1")));
    assert!(shuffled != nodes("--shuffles 2 --seed 2") && shuffled != nodes(""));
}

#[test]
fn what_cannot_be_compared_is_refused_before_any_measuring() {
    let sandbox = Sandbox::new();
    sandbox.write("bad.txt", lines(&[LOOSE, "oops"]));
    // This solver leaves a file behind if it is ever run.
    let witness = format!("mine='{}' generate -o was-run", BINARY.replace('\\', "/"));
    let compare = |options: &str| {
        finish(
            sandbox.command(&format!("compare easy {options}")).args(["--external", &witness]),
            b"",
        )
    };
    for (options, message) in [
        ("bad.txt", "bad.txt:2: malformed"),
        ("--solvers dlx,dlx", "two solvers are called dlx"),
        ("--baseline nobody", "not among the solvers"),
        ("--report no/such/folder.html", "cannot write"),
        ("--shuffles 18446744073709551615", "pass the limit of 10,000,000 puzzles"),
    ] {
        compare(options).exits(2).says(message);
        assert_eq!(sandbox.files(), ["bad.txt"], "{options}");
    }
    compare(QUICK).exits(1);
    assert_eq!(sandbox.files(), ["bad.txt", "was-run"]);
}

#[test]
fn a_trace_begins_as_the_contest_problem_tells_it() {
    let told = [
        "1 place r1c2 8 guess",
        "2 place r1c8 9",
        "3 dead-end r2c1",
        "4 undo r1c8",
        "5 undo r1c2",
        "6 place r1c2 9",
    ];
    for solver in ["naive", "local", "bitmask", "stack", "dfs"] {
        pipe(&format!("trace --steps 6 --solver {solver}"), LOOSE)
            .exits(0)
            .prints(&lines(&told))
            .says("stopped after 6 steps");
    }
    let steps = pipe("trace --format jsonl", LOOSE).objects();
    assert_eq!(
        steps[0],
        serde_json::json!({ "puzzle": 1, "solver": "naive", "step": 1, "event": "place", "cell": "r1c2", "digit": 8, "unit": null, "guess": true })
    );
    assert_eq!(steps.last().unwrap()["event"], "solution");
    pipe("trace", UNSOLVABLE).exits(1).says("unsolvable");
    pipe("trace", CLASHING).exits(1).says("5 is in both");
    pipe("trace --solver sliced", LOOSE).exits(2).says("no steps to show");
}

#[test]
fn a_trace_takes_a_whole_file_and_names_each_puzzle() {
    let file = lines(&[LOOSE, CLASHING, UNSOLVABLE, &puzzles("easy", 1)[0]]);
    let traced =
        |which: &str| pipe(&format!("trace --solver dlx --format jsonl --puzzle {which}"), &file);
    let last_steps = |ran: Ran| -> Vec<String> {
        let steps = ran.objects();
        let ends =
            steps.chunk_by(|a, b| a["puzzle"] == b["puzzle"]).map(|steps| steps.last().unwrap());
        ends.map(|step| format!("{} {}", step["puzzle"], step["event"].as_str().unwrap())).collect()
    };
    let all = traced("all").exits(1).says("puzzle 2: invalid").says("puzzle 3: dlx: unsolvable");
    assert_eq!(last_steps(all), ["1 solution", "3 dead-end", "4 solution"]);
    assert_eq!(last_steps(traced("3-4")), ["3 dead-end", "4 solution"]);
    assert_eq!(last_steps(traced("4").exits(0)), ["4 solution"]);
    traced("5").exits(2).says("ends after puzzle 4");
    traced("3-2").exits(2).says("expected a number from 1");
    pipe("trace --puzzle 1-2 --steps 1", &file).shows("# puzzle 1, naive\n1 place");
    pipe("trace easy --puzzle all --report r.html", "").exits(2).says("at most 100 puzzles");
}

#[test]
fn a_dead_end_names_its_digit_and_its_unit() {
    // The 1 is barred from every blank of the first row.
    let puzzle = format!("{:.<81}", "234.........1...........1..");
    pipe("trace --solver dfs:infer=hidden", &puzzle).exits(1).prints("1 dead-end 1 in row 1\n");
    let step = &pipe("trace --solver dlx --format jsonl", &puzzle).objects()[0];
    assert_eq!((&step["digit"], &step["unit"]), (&1.into(), &"row 1".into()));
}

#[test]
fn two_outputs_are_never_one_file_however_they_are_spelled() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("folder")).unwrap();
    sandbox.write("old", "kept");
    for command in [
        "compare easy --json new --report ./new",
        "compare easy -o folder/../old --json old",
        "trace easy -o new --report folder/../new",
    ] {
        sandbox.run(command).exits(2).says("are the same file");
        assert_eq!(
            (sandbox.files(), sandbox.read("old")),
            (vec!["folder".into(), "old".into()], "kept".into())
        );
    }
}

#[test]
fn the_timeout_stops_a_built_in_solver_within_a_puzzle() {
    // The last row has no place for a 1, which a search in reading order would learn in some years.
    let endless = ".".repeat(54) + "...1....." + "......1.." + "234......";
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&[LOOSE, &endless]));
    sandbox
        .run(
            "compare in.txt --solvers naive --mode first --max-nodes 1000000000000000 --timeout 1s",
        )
        .exits(0)
        .shows("stopped at the timeout of 1s, after 1 of 2 puzzles");
}

#[test]
fn the_counts_in_the_tour_of_solvers_are_what_compare_gives() {
    let tour = std::fs::read_to_string(root().join("docs/solvers.md")).unwrap();
    let (mut header, mut rows_checked) = (Vec::new(), 0);
    for row in tour.lines().filter(|line| line.starts_with("| ")) {
        let cells: Vec<&str> = row.split('|').map(|cell| cell.trim().trim_matches('`')).collect();
        if !row.starts_with("| `") {
            header = cells;
        } else if header[1..3] == ["Solver", "Nodes"] {
            let set = if header[3] == "Backtracks" { "25x25" } else { "expert --puzzles 20" };
            let options = "--mode unique --rounds 1 --format csv";
            let table = pipe(&format!("compare {set} {options} --solvers {}", cells[1]), "");
            for (name, cell) in header.iter().zip(cells) {
                if let Ok(stated) = cell.replace(',', "").parse::<f64>() {
                    let counted: f64 = table.column(&name.to_lowercase())[0].parse().unwrap();
                    assert_eq!(stated, counted.round(), "{row}");
                }
            }
            rows_checked += 1;
        }
    }
    assert_eq!(rows_checked, 14);
}
