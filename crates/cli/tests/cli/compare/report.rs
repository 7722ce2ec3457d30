//! What the reports say and draw, for made-up measurements.

use serde_json::{Value, json};

use crate::support::*;
use crate::track::FROZEN_RESULTS;

/// A solver that takes so many microseconds and nodes for each of three puzzles, in every round.
fn run(solver: &str, microseconds: f64, nodes: u64) -> Value {
    json!({
        "solver": solver, "set": "hard", "mode": "unique", "gave_up": [],
        "seconds": vec![3e-6 * microseconds; 3],
        "puzzle_ns": [1000, 3000, 2000],
        "counters": { "nodes": vec![nodes; 3], "guesses": [], "backtracks": [], "depth": [] },
    })
}

fn with(mut run: Value, key: &str, value: Value) -> Value {
    run[key] = value;
    run
}

/// A folder with these runs in `r.json`. Each set that they name has the same three puzzles.
fn results(runs: &[Value], sweep: Option<&str>) -> Sandbox {
    let mut results: Value = serde_json::from_str(FROZEN_RESULTS).unwrap();
    let mut sets: Vec<Value> = runs
        .iter()
        .map(|run| with(results["sets"][0].clone(), "name", run["set"].clone()))
        .collect();
    sets.dedup();
    (results["sets"], results["runs"], results["sweep"]) = (sets.into(), runs.into(), json!(sweep));
    let sandbox = Sandbox::new();
    sandbox.write("r.json", results.to_string());
    sandbox
}

fn report(sandbox: &Sandbox, name: &str) -> String {
    sandbox.run(&format!("compare --from r.json --report {name}")).exits(0);
    sandbox.read(name)
}

/// The sentences that the page opens with.
fn result(sandbox: &Sandbox) -> String {
    let page = report(sandbox, "r.html");
    let opening = page.split_once("</h1><p class=\"result\">").unwrap().1;
    opening.split_once("</p>").unwrap().0.into()
}

/// An attribute of each tag that starts with `opening`.
fn attributes<'a>(svg: &'a str, opening: &str, name: &str) -> Vec<&'a str> {
    let value =
        |tag: &'a str| tag.split_once(&format!(" {name}=\"")).unwrap().1.split('"').next().unwrap();
    svg.split(opening).skip(1).map(value).collect()
}

fn numbers(texts: Vec<&str>) -> Vec<f64> {
    texts.iter().map(|text| text.parse().unwrap()).collect()
}

#[test]
fn the_report_opens_with_who_won_by_how_much_and_why() {
    let with_checks = |mut run: Value, checks: u64| {
        run["counters"]["checks"] = vec![checks; 3].into();
        run
    };
    let noisy = with(run("b", 1.0, 1), "seconds", json!([2.7e-5, 3.6e-5, 3e-5]));
    let cases = [
        (
            vec![run("a", 100.0, 1000), run("b", 10.0, 50), run("c", 20.0, 50)],
            "b wins: it is 2.00x as fast as c, and 10.0x as fast as a. It beats a by a smaller tree: \
             50.0 nodes a puzzle against 1.00k, though at 200 ns a node against 100 ns.",
        ),
        (
            vec![with_checks(run("a", 10.0, 100), 300), with_checks(run("b", 40.0, 100), 2700)],
            "a wins: it is 4.00x as fast as b. It beats b by a cheaper step: the tree is the same, \
             and a node takes 3.00 checks against 27.0.",
        ),
        (
            vec![run("a", 40.0, 10), run("b", 10.0, 100)],
            "b wins: it is 4.00x as fast as a. It beats a by a cheaper step: 100 ns a node against \
             4.00 µs, though with 100 nodes a puzzle against 10.0.",
        ),
        (
            vec![with(run("a", 1.0, 1000), "gave_up", json!([1])), run("b", 10.0, 10)],
            "b wins: it is ahead of a, which gave up.",
        ),
        (vec![run("a", 10.0, 1), noisy], "a and b are too close to tell apart."),
        (
            vec![with(run("a", 1.0, 1), "gave_up", json!([0, 1, 2]))],
            "No solver finished a single puzzle.",
        ),
        (vec![run("a", 10.0, 1)], "a takes 10.0 µs for a puzzle."),
    ];
    for (runs, expected) in cases {
        let sandbox = results(&runs, None);
        assert_eq!(result(&sandbox), expected);
        sandbox.run("compare --from r.json").shows(expected);
    }
}

#[test]
fn order_speed_and_times_all_follow_one_measure() {
    // By the median round, `spiky` would be ahead of `steady`, and its mean above its worst time.
    let spiky = with(run("spiky", 1.0, 1), "seconds", json!([3e-5, 3e-5, 81e-5]));
    let sandbox = results(&[run("base", 100.0, 1), spiky, run("steady", 20.0, 1)], None);
    let table = sandbox.run("compare --from r.json --format csv");
    assert_eq!(table.column("solver"), ["steady", "spiky", "base"]);
    let column = |name: &str, unit: f64| -> Vec<f64> {
        table
            .column(name)
            .iter()
            .map(|text| (text.parse::<f64>().unwrap() / unit).round())
            .collect()
    };
    assert_eq!(column("speed", 0.01), [500.0, 333.0, 100.0]);
    assert_eq!(column("mean", 1e-6), [20.0, 30.0, 100.0]);
    assert_eq!(column("worst", 1e-6), [30.0, 45.0, 150.0]);
}

#[test]
fn the_main_figure_is_an_svg_file_with_bars_as_long_as_the_speeds() {
    let runs = [
        run("base", 100.0, 1),
        run("ten", 10.0, 1),
        run("<hundred\u{1}>", 1.0, 1),
        run("tenth", 1000.0, 1),
    ];
    let sandbox = results(&runs, None);
    let svg = report(&sandbox, "fig.SVG");
    assert!(
        svg.starts_with("<svg xmlns=\"http://www.w3.org/2000/svg\"")
            && svg.contains(">&lt;hundred &gt;<")
    );
    let [starts, widths] =
        ["x", "width"].map(|name| numbers(attributes(&svg, "<rect class=\"bar", name)));
    let (one, tenfold) = (starts[2], widths[1]);
    let is_near = |a: f64, b: f64| (a - b).abs() < 0.3;
    assert!(
        tenfold > 50.0 && is_near(widths[0], 2.0 * tenfold) && is_near(widths[3], tenfold),
        "{widths:?}"
    );
    assert!(
        starts[0] == one && starts[1] == one && is_near(starts[3], one - tenfold),
        "{starts:?}"
    );

    sandbox.run("compare --from r.json --report fig.png").exits(2).says("cannot write a .png");
    sandbox.run("trace easy --report fig.svg").exits(2).says("cannot write a .svg");
}

/// `old` takes 1, 10 and 100 µs on three sets and gives up on the last, and `new` always takes 5.
fn on_three_sets() -> Vec<Value> {
    let on_set = |(set, microseconds): (&str, f64)| {
        let gave_up = if set == "large" { json!([2]) } else { json!([]) };
        let old = with(run("old", microseconds, microseconds as u64), "gave_up", gave_up);
        [old, run("new", 5.0, 2)].map(|run| with(run, "set", set.into()))
    };
    [("small", 1.0), ("middle", 10.0), ("large", 100.0)].into_iter().flat_map(on_set).collect()
}

#[test]
fn several_sets_get_a_curve_for_each_solver_that_shows_where_it_gave_up() {
    let sandbox = results(&on_three_sets(), None);
    let svg = report(&sandbox, "fig.svg");
    let height =
        |place: &str| place.trim_end_matches(')').split_once(' ').unwrap().1.parse().unwrap();
    let heights: Vec<f64> =
        attributes(&svg, "<path class=\"point", "transform").into_iter().map(height).collect();
    let [one, ten, hundred, five, ..] = heights[..] else { panic!("{heights:?}") };
    assert!(one - ten > 50.0 && ((one - ten) - (ten - hundred)).abs() < 0.3, "{heights:?}");
    assert!(((one - five) / (one - ten) - 5_f64.log10()).abs() < 0.01, "{heights:?}");
    // Once among the times, and once among the nodes.
    assert_eq!(
        [svg.matches("point hollow").count(), svg.matches("class=\"band\"").count()],
        [2, 4]
    );
    assert!(
        result(&sandbox)
            .starts_with("new comes first in 2 of 3 comparisons, and old in 1. At best, on large")
    );
}

#[test]
fn a_sweep_names_no_winner_where_none_finishes_or_a_rival_cannot_run() {
    let on = |set: &str, run: Value| with(run, "set", json!(set));
    let giving_up = |run: Value| with(run, "gave_up", json!([0, 1, 2]));
    let runs = [
        on("small", run("narrow", 1.0, 1)),
        on("small", run("good", 2.0, 1)),
        on("small", run("bad", 3.0, 1)),
        on("middle", run("good", 2.0, 1)),
        on("middle", run("bad", 4.0, 1)),
        on("large", giving_up(run("good", 9.0, 1))),
        on("large", giving_up(run("bad", 5.0, 1))),
    ];
    let opening = result(&results(&runs, Some("size")));
    assert!(
        opening.starts_with("good leads the solvers that take every size. At middle it is 2.00x"),
        "{opening}"
    );
    assert!(opening.ends_with("From large on there is no winner."), "{opening}");
}

#[test]
fn a_sweep_says_where_the_lead_changes_or_the_time_peaks() {
    assert!(
        result(&results(&on_three_sets(), Some("size")))
            .starts_with("new overtakes old at middle. At large it is over 20.0x as fast as old")
    );
    let mut runs = on_three_sets();
    runs[2..].rotate_left(2);
    assert!(result(&results(&runs, Some("clues"))).starts_with(
        "The time peaks at large, where old takes over 100x as long as at small, and over 10.0x as long as at middle."
    ));
}

#[test]
fn a_sweep_makes_its_sets_from_its_seed_and_can_be_drawn_again() {
    let sandbox = Sandbox::new();
    let sets = |options: &str| -> Vec<Value> {
        let quick = "--puzzles 2 --rounds 1 --solvers learn --json r.json --report first.svg";
        let printed = sandbox.run(&format!("compare {options} {quick}")).exits(0).out;
        sandbox.run("compare --from r.json --report again.svg").prints(&printed);
        assert_eq!(sandbox.read("first.svg"), sandbox.read("again.svg"));
        serde_json::from_str::<Value>(&sandbox.read("r.json")).unwrap()["sets"]
            .as_array()
            .unwrap()
            .clone()
    };
    let cells_and_clues = |set: &Value| {
        assert!(!set["solutions"].as_str().unwrap().contains('0'));
        let puzzle = set["puzzles"][1].as_str().unwrap();
        (puzzle.len(), puzzle.replace('.', "").len())
    };
    let by_clues = sets("--sweep clues");
    assert!(
        by_clues.len() > 10
            && by_clues
                .iter()
                .all(|set| set["name"] == format!("{} clues", cells_and_clues(set).1))
    );
    assert!(by_clues == sets("--sweep clues") && by_clues != sets("--sweep clues --seed 1"));
    let by_size: Vec<_> = sets("--sweep size").iter().map(cells_and_clues).collect();
    assert_eq!([by_size[0], by_size[3], by_size[7]], [(16, 7), (81, 36), (625, 281)]);
    assert_eq!(
        sets("--sweep clues --box 3x2").iter().map(cells_and_clues).next_back(),
        Some((36, 26))
    );
    sandbox.run("compare --sweep size --size 16").exits(2).says("takes no --size");
    sandbox.run("compare easy --sweep size").exits(2).says("cannot be used with");
}

#[test]
fn every_format_names_the_worst_puzzles() {
    let mut in_batches = with(run("batch", 1.0, 0), "puzzle_ns", json!([]));
    in_batches["counters"]["nodes"] = json!([1, 2, 9]);
    let sandbox = results(&[run("timed", 10.0, 5), in_batches], None);
    let stored: Value = serde_json::from_str(FROZEN_RESULTS).unwrap();
    let [second, third] = [1, 2].map(|index| stored["sets"][0]["puzzles"][index].as_str().unwrap());
    for format in ["text", "markdown"] {
        sandbox
            .run(&format!("compare --from r.json --format {format}"))
            .shows(&format!("{second} is puzzle 2, for timed"))
            .shows(&format!("{third} is puzzle 3, for batch"));
    }
    let table = sandbox.run("compare --from r.json --format csv");
    assert_eq!(
        [table.column("worst_number"), table.column("worst_puzzle")],
        [["3", "2"], [third, second]]
    );
}

#[test]
fn the_scatter_keeps_equal_solvers_apart_and_accounts_for_those_without_nodes() {
    let mut runs: Vec<Value> =
        (0..8).map(|index| run(&format!("same{index}"), 10.0, 100)).collect();
    let mut program = run("program", 20.0, 0);
    program["counters"]["nodes"] = json!([]);
    runs.extend([run("infers", 1.0, 0), program]);
    let page = report(&results(&runs, None), "r.html");
    let [xs, ys] =
        ["cx", "cy"].map(|name| numbers(attributes(&page, "<circle class=\"ring\"", name)));
    assert_eq!(xs.len(), 2 * 8, "one in the plot and one in its key");
    for (a, b) in (0..xs.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        assert!((xs[a] - xs[b]).hypot(ys[a] - ys[b]) >= 20.0, "{xs:?} {ys:?}");
    }
    assert!(page.contains(">no tree: it only infers<") && page.contains(">gives no nodes<"));
}
