use std::io::{Read, Write};

use flate2::{Compression, write::GzEncoder};

use crate::support::*;

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

/// A folder with some puzzles, and an earlier output that must survive.
fn with_earlier_output() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", lines(&puzzles("easy", 4000))).write("out.txt", "precious");
    sandbox
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let sandbox = with_earlier_output();
    for arguments in
        ["solve in.txt in.txt in.txt", "generate --seed 1 -n 1000000000", "enumerate in.txt in.txt"]
    {
        let mut child = sandbox.command(arguments).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 82]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn a_file_that_cannot_be_read_is_named_and_the_others_are_still_solved() {
    let sandbox = with_earlier_output();
    std::fs::create_dir(sandbox.path("folder")).unwrap();
    sandbox.write(
        "junk",
        (0..5000_u32)
            .map(|count| (count.wrapping_mul(2_654_435_761) >> 13) as u8)
            .collect::<Vec<_>>(),
    );
    for (name, cause) in [
        ("missing", "missing: "),
        ("folder", "folder: this is a directory"),
        ("junk", "junk: this is a binary file"),
    ] {
        assert_eq!(
            sandbox
                .run(&format!("solve {name} in.txt {name}"))
                .exits(2)
                .says(cause)
                .out
                .lines()
                .count(),
            4000
        );
        sandbox
            .run(&format!("solve in.txt {name} -o out.txt"))
            .exits(2)
            .says("out.txt was not written");
        assert_eq!(sandbox.read("out.txt"), "precious");
    }
}

#[test]
fn gzip_is_read_whole_or_reported() {
    let sandbox = with_earlier_output();
    let member = gzip(&sandbox.read("in.txt"));
    let expected = sandbox.run("solve in.txt").out;
    sandbox
        .write("two.gz", member.repeat(2))
        .run("solve two.gz")
        .exits(0)
        .prints(&expected.repeat(2));
    let cut = sandbox
        .write("cut.gz", &member[..member.len() / 2])
        .run("solve cut.gz")
        .exits(2)
        .says("cut.gz: the gzip data is truncated or corrupt");
    assert!(cut.out.len() > 82 && expected.starts_with(&cut.out));
    sandbox.run("solve cut.gz -o out.txt").exits(2);
    assert_eq!(sandbox.read("out.txt"), "precious");
    pipe("solve", member).exits(0).prints(&expected);
}

#[test]
fn a_puzzle_cut_short_at_the_end_is_reported() {
    pipe("solve", format!("{LOOSE}\n{}", &LOOSE[..40]))
        .exits(1)
        .prints(&lines(&[LOOSE_SMALLEST, "malformed"]));
    let spaced = pipe("solve --format spaced", LOOSE).out;
    for length in 1..=160 {
        let cut = format!("{spaced}\n{spaced}{}", &spaced[..length]);
        let from_file = Sandbox::new().write("in.txt", &cut).run("count in.txt");
        for run in [pipe("count", &cut), from_file] {
            // The stump is a record of its own, or a part of the grid above, or cannot be placed.
            match run.out.as_str() {
                "1\n1\nmalformed\n" | "1\nmalformed\n" => run.exits(1),
                _ => run.exits(2).says("incomplete grid near line"),
            };
        }
    }
}

#[test]
fn output_may_not_name_an_input() {
    let sandbox = with_earlier_output();
    std::fs::hard_link(sandbox.path("in.txt"), sandbox.path("alias.txt")).unwrap();
    let before = sandbox.read("in.txt");
    for arguments in [
        "solve in.txt -o ./in.txt",
        "count in.txt -o alias.txt",
        "dedupe out.txt --against in.txt -o in.txt",
        "compare in.txt --json in.txt",
    ] {
        sandbox.run(arguments).exits(2).says("also an input");
    }
    #[cfg(unix)]
    for script in ["ninefold solve -o in.txt < in.txt", "ninefold solve in.txt >> in.txt"] {
        sandbox.shell(script).exits(2).says("also an input");
    }
    assert!(sandbox.read("in.txt") == before);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_reported() {
    let sandbox = with_earlier_output();
    sandbox
        .run("solve in.txt -o /dev/full")
        .exits(2)
        .says("cannot write to /dev/full: No space left");
    sandbox.shell("ninefold solve in.txt > /dev/full").exits(2).says("No space left");
    sandbox
        .shell("trap '' XFSZ; ulimit -f 8; ninefold solve in.txt -o out.txt")
        .exits(2)
        .says("cannot write to out.txt");
    assert_eq!((sandbox.read("out.txt"), sandbox.files().len()), ("precious".into(), 2));
}

#[cfg(unix)]
#[test]
fn an_interrupted_run_leaves_the_earlier_file_and_nothing_else() {
    let sandbox = with_earlier_output();
    let mut child = sandbox.command("solve -o out.txt").spawn().unwrap();
    // This is more than a pipe holds, so the run is well under way when it has been written.
    child.stdin.as_mut().unwrap().write_all(sandbox.read("in.txt").repeat(10).as_bytes()).unwrap();
    let _held_open = child.stdin.take();
    sandbox.shell(&format!("kill -INT {0}; kill -TERM {0} || true", child.id())).exits(0);
    assert!(!child.wait().unwrap().success());
    assert_eq!((sandbox.read("out.txt"), sandbox.files().len()), ("precious".into(), 2));
}

#[cfg(unix)]
#[test]
fn replacing_a_file_keeps_its_links_and_permissions_and_pipes_are_written_directly() {
    let sandbox = with_earlier_output();
    let script = "umask 022; chmod 600 out.txt; ln -s out.txt link; ninefold count in.txt -o link; ninefold count in.txt -o new
        ls -l link new out.txt | cut -c 1,5; wc -l < out.txt | tr -d ' '
        mkfifo fifo; ninefold count in.txt -o fifo & head -n 1 fifo; wait
        echo first > log; ninefold count in.txt -o /dev/stdout >> log; ninefold count in.txt -o /dev/fd/3 3>> log
        head -n 2 log; wc -l < log | tr -d ' '";
    sandbox.shell(script).exits(0).prints("lr\n-r\n--\n4000\n1\nfirst\n1\n8001\n");
}

#[cfg(target_os = "linux")]
#[test]
fn a_gigabyte_line_is_refused_within_a_small_memory_cap() {
    let sandbox = with_earlier_output();
    let endless = "head -c 1000000000 /dev/zero | tr '\\0' 1";
    sandbox
        .shell(&format!("ulimit -v 524288; {endless} | ninefold solve -j 2"))
        .exits(2)
        .says("line 1 is longer than the limit of 1 MiB");
    sandbox
        .shell(&format!(
            "ulimit -v 524288; (cat in.txt; {endless}) | ninefold solve -j 2 -o out.txt"
        ))
        .exits(2)
        .says("line 4001 is longer");
    sandbox
        .shell(&format!("ulimit -v 524288; (printf '[\"'; {endless}) | ninefold solve"))
        .exits(2)
        .says("limit of 256 MiB");
    assert_eq!(sandbox.read("out.txt"), "precious");
}

#[test]
fn a_closed_pipe_does_not_hide_a_failure() {
    let sandbox = with_earlier_output();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    finish(sandbox.command("verify in.txt in.txt").stdout(writer), b"").exits(1);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_owner_and_group_where_the_system_allows() {
    use std::os::unix::fs::{MetadataExt, chown};
    let sandbox = with_earlier_output();
    let owner = || sandbox.path("out.txt").metadata().map(|file| (file.uid(), file.gid())).unwrap();
    // Only root may give a file away. For anyone else, it stays their own.
    let _ = chown(sandbox.path("out.txt"), Some(4321), Some(8765));
    let before = owner();
    sandbox.run("count in.txt -o out.txt").exits(0);
    assert_eq!((owner(), sandbox.read("out.txt").len()), (before, 8000));
}
