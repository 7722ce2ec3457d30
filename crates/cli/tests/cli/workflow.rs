//! The workflow in `docs/track.md`, run as GitHub would run it for a pull request.

use crate::support::*;

/// The workflow's shell steps. The first installs ninefold, and `scripts/check-packages` tests it.
fn steps() -> Vec<String> {
    let page = std::fs::read_to_string(root().join("docs/track.md")).unwrap();
    let workflow = page.split("```yaml").nth(1).unwrap().split("```").next().unwrap();
    let script = |step: &str| {
        let lines = step.lines().take_while(|line| line.starts_with("          "));
        lines.map(|line| format!("{}\n", line.trim_start())).collect()
    };
    workflow.split("run: |\n").skip(2).map(script).collect()
}

/// Runs the steps on a pull request that makes the solver this script, in a clone of depth 1 of its
/// merge ref. Gives each step's exit code, and the job's summary.
fn pull_request(head: &str) -> (Vec<i32>, String) {
    let sandbox = Sandbox::new();
    sandbox
        .write("base.sh", "#!/bin/sh\nsleep 0.25; ninefold track answer -j 1 --limit $1")
        .write("head.sh", format!("#!/bin/sh\n{head}"));
    let set_up = r#"set -e
        export GIT_CONFIG_GLOBAL=$PWD/gitconfig
        git config --global user.name test && git config --global user.email test@example.com
        git init -q -b main upstream && cd upstream
        printf 'mine: mine.sh\n\tinstall mine.sh mine\n' > Makefile
        printf 'sets = ["hard"]\npuzzles = 50\nrounds = 1\nexternal.mine = "./mine {limit}"\n' > suite.toml
        cp ../base.sh mine.sh && make -s
        ninefold track record --suite suite.toml -o baseline.json && rm mine
        git add . && git commit -qm base
        git checkout -qb change && cp ../head.sh mine.sh && git commit -qam head
        git checkout -q --detach main && git merge -q --no-ff -m merge change
        git update-ref refs/pull/1/merge HEAD && git checkout -q main && git branch -qD change
        git init -q ../checkout && cd ../checkout && git remote add origin "file://$PWD/../upstream"
        git fetch -q --depth=1 origin +refs/pull/1/merge:refs/remotes/pull/1/merge
        git checkout -q refs/remotes/pull/1/merge && mkdir ../temp"#;
    sandbox.shell(set_up).exits(0);
    let run = |step: String| {
        let github =
            "export RUNNER_TEMP=$PWD/temp GITHUB_STEP_SUMMARY=$PWD/summary.md; cd checkout";
        let script =
            format!("{github}; GITHUB_SHA=$(git rev-parse HEAD) bash -eo pipefail ../step.sh");
        sandbox.write("step.sh", step).shell(&script).code
    };
    (steps().into_iter().map(run).collect(), sandbox.read("summary.md"))
}

#[test]
fn a_better_solver_passes_both_gates() {
    let (codes, summary) = pull_request("ninefold track answer -j 1 --limit $1");
    assert_eq!(codes, [0, 0, 0], "{summary}");
    assert!(
        summary.starts_with("## No regression") && summary.contains("## Verdict: faster"),
        "{summary}"
    );
}

#[test]
fn a_wrong_solver_fails_both_gates_and_the_summary_says_why() {
    let (codes, summary) = pull_request("ninefold track answer --limit $1 | sed '7y/12/21/'");
    assert_eq!(codes, [0, 1, 1], "{summary}");
    assert!(
        summary.starts_with("## 2 regressions\n\n- mine on hard (first) was WRONG on puzzle 7"),
        "{summary}"
    );
    assert!(summary.contains("## Verdict: wrong"), "{summary}");
}
