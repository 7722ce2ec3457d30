//! Real races. The programs differ by so much that no machine's noise decides a verdict.

use crate::support::*;

const HONEST: &str = "ninefold track answer -j 1 --limit $1";

/// Races two shell scripts, which get the limit as `$1`.
fn race(base: &str, head: &str, options: &str) -> Ran {
    let sandbox = Sandbox::new();
    sandbox.write("base.sh", base).write("head.sh", head);
    let programs = "--base 'sh base.sh {limit}' --head 'sh head.sh {limit}'";
    sandbox.shell(&format!("ninefold track race {programs} easy --puzzles 100 {options}"))
}

#[test]
fn a_slower_head_fails_and_a_faster_one_passes() {
    let [quick, slow] = ["0.05", "0.4"].map(|seconds| format!("sleep {seconds}; {HONEST}"));
    let summary = race(&quick, &slow, "--format markdown").exits(1).out;
    assert!(summary.starts_with("## Verdict: slower. For easy (unique), head is "), "{summary}");
    race(&slow, &quick, "").exits(0).shows("Verdict: faster");
}

#[test]
fn a_head_that_hangs_fails_even_if_only_now_and_then() {
    let hangs_on_the_third_run =
        format!("echo >> runs; [ $(wc -l < runs) != 3 ] || sleep 600; {HONEST}");
    for head in ["sleep 600", &hangs_on_the_third_run] {
        race(HONEST, head, "--time 60s --timeout 3s")
            .exits(1)
            .shows("Verdict: slower")
            .shows("head was stopped after");
    }
}

#[test]
fn a_head_that_gives_up_fails() {
    race(HONEST, "sed 's/.*/gave-up/'", "").exits(1).shows("head gives up on 100 of 100 puzzles");
    race(HONEST, &format!("{HONEST} | sed '7s/.*/gave-up/'"), "")
        .exits(1)
        .shows("head gives up on 1 of 100 puzzles")
        .shows(&puzzles("easy", 7)[6])
        .shows("Verdict: gives up");
}

#[test]
fn only_the_puzzles_that_base_finishes_are_raced() {
    let first = &puzzles("easy", 1)[0];
    let giving_up = |seconds: &str| {
        format!(
            "cat > in; if grep -qF {first} in; then sleep {seconds}; {HONEST} in | sed '1s/.*/gave-up/'; else {HONEST} in; fi"
        )
    };
    let (slow_to_give_up, slow_to_solve) =
        (giving_up("2"), format!("sleep 0.4; {}", giving_up("0")));
    race(&format!("sleep 0.05; {slow_to_give_up}"), &slow_to_solve, "--time 60s")
        .exits(1)
        .shows("base gives up on 1 of 100 puzzles, which are left out")
        .shows("Verdict: slower");
    race("sed 's/.*/gave-up/'", HONEST, "").exits(2).shows("not raced");
}

#[test]
fn a_head_that_skips_the_proof_fails_on_proper_puzzles_too() {
    race(&format!("sleep 0.3; {HONEST}"), "ninefold track answer --limit 1", "")
        .exits(1)
        .shows("it found one solution, where there is more than one")
        .shows("Verdict: wrong");
}

#[test]
fn too_little_evidence_is_no_pass() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "suite.toml",
        "solvers = ['dlx', 'solo']\nsets = ['hard']\npuzzles = 50\nmodes = ['unique']\n",
    );
    sandbox
        .shell("ninefold track race --base ninefold --head ninefold --suite suite.toml --time 0 --format markdown")
        .exits(2)
        .shows("| dlx on hard (unique)")
        .shows("| solo on hard (unique)")
        .shows("a verdict takes at least 10 pairs of runs, and only 1 fitted")
        .shows("Verdict: too little evidence");
}
