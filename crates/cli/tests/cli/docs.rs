//! The examples in the README, the docs and the help.

use std::fs;

use crate::support::*;

/// Whether `text` is `pattern`, in which `...` alone on a line stands for any lines.
fn fits(pattern: &[&str], text: &[&str]) -> bool {
    match pattern.split_first() {
        None => text.is_empty(),
        Some((&"...", rest)) => (0..=text.len()).any(|skipped| fits(rest, &text[skipped..])),
        Some((line, rest)) => text.first() == Some(line) && fits(rest, &text[1..]),
    }
}

/// Runs each `$` line in the `console` blocks of each page, in a folder that has `datasets`.
#[test]
fn every_console_example_prints_what_it_shows() {
    let docs = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut examples = 0;
    for page in docs
        .chain([root().join("README.md")])
        .filter(|path| path.extension().is_some_and(|ending| ending == "md"))
    {
        let (text, sandbox) = (fs::read_to_string(&page).unwrap(), Sandbox::new());
        std::os::unix::fs::symlink(root().join("datasets"), sandbox.path("datasets")).unwrap();
        let blocks = text.split("```console").skip(1).map(|rest| rest.split("```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let mut lines = example.lines();
            let (command, expected) = (lines.next().unwrap(), lines.collect::<Vec<_>>());
            let ran = sandbox.shell(&format!("exec 2>&1; {command}"));
            assert!(
                fits(&expected, &ran.out.lines().collect::<Vec<_>>()),
                "{}: {command}\n{}",
                page.display(),
                ran.out
            );
            assert!(
                ran.code == 0 || ran.code == 1 && !expected.contains(&"..."),
                "{}: {command}\n{}",
                page.display(),
                ran.out
            );
            examples += 1;
        }
    }
    assert!(examples > 20);
}

#[test]
fn every_command_has_an_example_in_its_help_and_a_place_in_the_manual() {
    let sandbox = Sandbox::new();
    let commands = |parent: &str| -> Vec<String> {
        let help = sandbox.run(&format!("{parent} --help")).out;
        let listed =
            help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
        let names = listed
            .filter(|line| !line.starts_with("   "))
            .filter_map(|line| line.split_whitespace().next());
        names
            .filter(|name| *name != "help")
            .map(|name| format!("{parent} {name}").trim().into())
            .collect()
    };
    let (all, manual) = ([commands(""), commands("track")].concat(), sandbox.run("man").out);
    assert!(all.len() > 15);
    for command in all {
        sandbox
            .run(&format!("{command} -h"))
            .exits(0)
            .shows("Example")
            .shows(&format!("ninefold {command}"));
        assert!(
            manual.contains(&format!(".SH NINEFOLD {}\n", command.to_uppercase())),
            "{command}"
        );
    }
    assert!(!manual.contains("(1)"), "it points to other pages, and there are none");
    let suite = manual.split(".nf\n").find(|part| part.contains("max_nodes = ")).unwrap();
    assert!(suite.find("max_nodes = ") < suite.find(".fi\n"), "the suite's lines would be joined");
    sandbox.run("completions bash").exits(0).shows("--max-nodes");
}
