use crate::support::*;

/// Enters a shell script in a comparison, beside `auto`.
fn enter(sandbox: &Sandbox, script: &str, more: &str) -> Ran {
    sandbox
        .write("mine.sh", script)
        .write("in.txt", lines(&[puzzles("easy", 1)[0].as_str(), LOOSE, UNSOLVABLE, CLASHING]));
    sandbox.shell(&format!(
        "ninefold compare in.txt --rounds 2 --external 'mine=sh mine.sh {{limit}}' {more}"
    ))
}

#[test]
fn a_program_is_ranked_with_its_start_up_apart_and_its_nodes() {
    let table =
        enter(&Sandbox::new(), "ninefold track answer --limit $1 | sed 's/$/ 7/'", "--format csv")
            .exits(0);
    let mine: Vec<usize> = (0..4).filter(|&row| table.column("solver")[row] == "mine").collect();
    assert_eq!(mine.len(), 2);
    assert!(
        mine.iter()
            .all(|&row| table.column("nodes")[row] == "7"
                && !table.column("startup")[row].is_empty())
    );
}

#[test]
fn a_program_may_use_files_and_without_a_count_is_ranked_for_first_solutions_only() {
    let script = "ninefold compare easy --puzzles 9 --rounds 1 --external 'plain=ninefold solve {input} -o {output}' --format csv";
    let table = Sandbox::new().shell(script).exits(0);
    assert_eq!(table.column("problem")[..3], ["", "", ""]);
    assert!(table.column("problem")[3].contains("gives no COUNT"));
}

#[test]
fn a_program_that_lies_crashes_or_floods_is_unranked() {
    for (script, verdict) in [
        ("cat", "in its answer, r1c"),
        ("sed 's/.*/none 0/'", "it found no solution, where there is one solution"),
        ("ninefold track answer --limit 1", "it found one solution, where there is more than one"),
        ("ninefold track answer | head -n 2", "it gave 2 lines for 4 puzzles"),
        ("echo oh no >&2; kill -KILL $$", "saying \"oh no\""),
        ("yes", "flooding"),
        ("yes >&2", "flooding"),
    ] {
        enter(&Sandbox::new(), script, "--mode unique")
            .exits(1)
            .shows("mine is unranked")
            .says(verdict);
    }
    Sandbox::new()
        .run("compare easy --puzzles 1 --rounds 1 --external gone=./no-such-program")
        .exits(1)
        .says("cannot be started");
}

/// Whether the process named in the file `pid` ends. The system may take a moment to end it.
fn ends(sandbox: &Sandbox) -> bool {
    sandbox.shell("for try in $(seq 200); do ps -o stat= -p $(cat pid) | grep -qv Z || exit 0; sleep 0.05; done; exit 1").code == 0
}

#[test]
fn no_process_is_left_behind() {
    let sandbox = Sandbox::new();
    enter(&sandbox, "sleep 600 & echo $! > pid; wait", "--mode first --timeout 1s")
        .exits(1)
        .says("stopped at the timeout");
    assert!(ends(&sandbox));
    enter(&sandbox, "sleep 600 & echo $! > pid; ninefold track answer", "--mode first").exits(0);
    assert!(ends(&sandbox));
}

#[test]
fn a_signal_leaves_no_process_and_no_file_behind() {
    for signal in ["INT", "TERM", "QUIT"] {
        let sandbox = Sandbox::new();
        sandbox.write("mine.sh", format!("sleep 600 & echo $! > pid; kill -{signal} $PPID; wait"));
        let compare = "ninefold compare easy --external 'mine=sh mine.sh {input} {output}'";
        sandbox
            .shell(&format!("mkdir tmp; TMPDIR=$PWD/tmp {compare}"))
            .exits(2)
            .says("interrupted");
        assert!(ends(&sandbox));
        sandbox.shell("ls -A tmp").exits(0).prints("");
    }
}

#[test]
fn a_run_under_nohup_outlives_a_hang_up() {
    let sandbox = Sandbox::new();
    sandbox.write("mine.sh", "kill -HUP $PPID; ninefold track answer");
    sandbox
        .shell("nohup ninefold compare easy --puzzles 5 --rounds 1 --external 'mine=sh mine.sh'")
        .exits(0);
}

#[test]
fn only_a_program_that_finds_second_solutions_is_ranked_for_uniqueness() {
    let problem = |command: &str, code: i32| {
        let options = "easy --puzzles 5 --rounds 1 --mode unique --format csv";
        let compare = format!("ninefold compare {options} --external 'mine={command}'");
        Sandbox::new().shell(&compare).exits(code).column("problem").concat()
    };
    assert_eq!(problem("ninefold track answer --limit 2", 0), "");
    assert!(problem("ninefold track answer --limit 1", 0).contains("its command has no {limit}"));
    assert!(problem("sed s/.*/gave-up/", 0).contains("it gave up in a test"));
    assert!(problem("env UNUSED={limit} ninefold track answer --limit 1", 1).contains("WRONG"));
}

#[test]
fn a_slow_program_is_told_how_far_it_got() {
    let stalls = "ninefold track answer | head -n 3; sleep 600";
    enter(&Sandbox::new(), stalls, "--mode first --timeout 2s")
        .exits(1)
        .says("after 3 of 4 puzzles");
    let writes_at_the_end =
        "cat > all; [ $(wc -l < all) -lt 4 ] || sleep 600; ninefold track answer all";
    enter(&Sandbox::new(), writes_at_the_end, "--mode first --timeout 5s")
        .exits(1)
        .says("the first 1 puzzle alone took");
}

#[test]
fn no_output_replaces_a_program() {
    let sandbox = Sandbox::new();
    let script = "#!/bin/sh\nninefold track answer\n";
    sandbox.write("mine", script).write("suite.toml", "sets = ['easy']\nexternal.mine = './mine'");
    for command in [
        "compare easy --external mine=./mine -o mine",
        "compare easy --external 'mine=sh mine' --json ./mine",
        "compare easy --external mine=mine --report mine",
        "track race --base 'ninefold solve' --head ./mine -o mine",
        "track record --suite suite.toml -o mine",
    ] {
        let ran = sandbox.shell(&format!("chmod +x mine; PATH=$PWD:$PATH ninefold {command}"));
        ran.exits(2).says("mine is also an input");
        assert_eq!(sandbox.read("mine"), script);
    }
}

#[test]
fn names_stay_text_in_every_report() {
    let sandbox = Sandbox::new();
    sandbox.write("<i>set.txt", lines(&[LOOSE]));
    let compare = "ninefold compare '<i>set.txt' --rounds 1 --external '@<script>|x=ninefold track answer' --json r.json --report r.html";
    sandbox.shell(&format!("{compare} --format markdown")).exits(0).shows("\\@\\<script\\>\\|x");
    sandbox.run("track history . --report h.html").exits(0);
    sandbox.run("compare --from r.json --report r.svg").exits(0);
    for page in ["r.html", "h.html", "r.svg"].map(|name| sandbox.read(name)) {
        // The page's own scripts come after all that it shows.
        let (shown, scripts) =
            page.split_at(page.find("<script>\"use strict\"").unwrap_or(page.len()));
        assert!(
            shown.contains("&lt;script&gt;")
                && !shown.contains("<script")
                && !scripts.contains("|x")
        );
        assert!(!page.contains("<i>set") && !page.replace("xmlns=\"http", "").contains("http"));
    }
    assert!(
        sandbox
            .run("compare --from r.json --format csv")
            .column("solver")
            .contains(&"'@<script>|x".into())
    );
}

#[test]
fn a_wrong_answer_fails_both_gates_and_a_broken_base_is_trouble() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "suite.toml",
        "sets = ['easy']\npuzzles = 20\nrounds = 1\n[external]\nmine = 'sh mine.sh'\n",
    );
    sandbox
        .write("mine.sh", "ninefold track answer")
        .shell("ninefold track record --suite suite.toml -o base.json")
        .exits(0);
    sandbox
        .write("mine.sh", "ninefold track answer | sed '7y/12/21/'")
        .shell("ninefold track record --suite suite.toml -o head.json")
        .exits(1);
    sandbox
        .run("track diff base.json head.json")
        .exits(1)
        .shows("mine on easy (first) was WRONG on puzzle 7");
    sandbox
        .shell("ninefold track race --base 'ninefold solve' --head 'sh mine.sh' easy")
        .exits(1)
        .shows("head was WRONG on puzzle 7");
    sandbox
        .shell("ninefold track race --base false --head 'ninefold solve' easy")
        .exits(2)
        .says("base FAILED");
}
