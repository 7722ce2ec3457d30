use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_ninefold");

/// The example of a well-known contest problem, which has a great many solutions, and the smallest of them.
pub const LOOSE: &str =
    "1.34567.2.42197356...............................................................";
pub const LOOSE_SMALLEST: &str =
    "193456782842197356567238149214365897358719264679824513421683975735941628986572431";
pub const CLASHING: &str =
    "5.......5........................................................................";
pub const UNSOLVABLE: &str =
    "12345678.........9...............................................................";

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// The first puzzles of one of the project's sets.
pub fn puzzles(set: &str, count: usize) -> Vec<String> {
    let text = fs::read_to_string(root().join(format!("datasets/{set}.txt"))).unwrap();
    text.lines().take(count).map(String::from).collect()
}

pub fn lines(lines: &[impl AsRef<str>]) -> String {
    lines.iter().map(|line| format!("{}\n", line.as_ref())).collect()
}

/// A folder to run the binary in.
pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Sandbox {
        Sandbox(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Sandbox {
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The binary with these arguments, split at spaces, with `~` for a space within one.
    pub fn command(&self, arguments: &str) -> Command {
        self.program(BINARY, arguments.split_whitespace().map(|word| word.replace('~', " ")))
    }

    pub fn program(&self, program: &str, arguments: impl IntoIterator<Item = String>) -> Command {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, arguments: &str) -> Ran {
        finish(&mut self.command(arguments), b"")
    }

    /// Runs a script in which `ninefold` is the binary.
    #[cfg(unix)]
    pub fn shell(&self, script: &str) -> Ran {
        let path = format!(
            "{}:{}",
            Path::new(BINARY).parent().unwrap().display(),
            std::env::var("PATH").unwrap()
        );
        finish(self.program("sh", ["-c".into(), script.into()]).env("PATH", path), b"")
    }
}

pub fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child = command.spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // It may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let [out, err] = [output.stdout, output.stderr].map(String::from_utf8_lossy_owned);
    Ran { code: output.status.code().unwrap_or(-1), out, err }
}

/// Runs the binary on standard input.
pub fn pipe(arguments: &str, input: impl AsRef<[u8]>) -> Ran {
    finish(&mut Sandbox::new().command(arguments), input.as_ref())
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Ran {
        assert_eq!(self.code, code, "{self:#?}");
        self
    }

    #[track_caller]
    pub fn says(self, message: &str) -> Ran {
        assert!(self.err.contains(message), "no {message:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn shows(self, text: &str) -> Ran {
        assert!(self.out.contains(text), "no {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, expected: &str) -> Ran {
        assert_eq!(self.out, expected, "{}", self.err);
        self
    }

    /// One column of CSV output.
    #[track_caller]
    pub fn column(&self, name: &str) -> Vec<String> {
        let mut table = csv::Reader::from_reader(self.out.as_bytes());
        let column = table.headers().unwrap().iter().position(|header| header == name).expect(name);
        table.records().map(|row| row.unwrap()[column].into()).collect()
    }

    pub fn objects(&self) -> Vec<serde_json::Value> {
        self.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}

pub fn solution_of(puzzle: &str) -> String {
    pipe("solve", puzzle).exits(0).out.trim().into()
}
