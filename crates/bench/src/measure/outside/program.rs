//! A command line, and one run of it on a file of puzzles.

use std::fs::{self, File};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use ninefold_core::Geometry;
use tempfile::TempDir;

use super::answers::answer_lines;
use super::process::{End, Permit};
use crate::error::Error;
use crate::page::units::counted;
use crate::results::Mode;
use crate::sets::Puzzles;

/// Output past this, and so much for each puzzle, is a flood.
const SPARE_OUTPUT: u64 = 16 << 20;
const OUTPUT_PER_PUZZLE: u64 = 1024;

/// A command line, which is split as a shell would and run without one.
///
/// ```
/// let program: ninefold_bench::Program = "python3 'my solver.py' --limit {limit}".parse()?;
/// let entrant = ninefold_bench::Entrant::program("mine", program);
/// # Ok::<(), ninefold_bench::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    words: Vec<String>,
    /// Where it runs. Empty for the working folder.
    folder: PathBuf,
}

impl std::str::FromStr for Program {
    type Err = Error;

    fn from_str(command: &str) -> Result<Program, Error> {
        let words = shlex::split(command).filter(|words| !words.is_empty()).ok_or_else(|| {
            Error::Usage(format!("the command {command:?} is empty, or has an open quote"))
        })?;
        Ok(Program { words, folder: PathBuf::new() })
    }
}

/// Puzzles in a file that has no name, so that no way of dying leaves it behind.
pub(crate) struct InputFile {
    file: File,
    geometry: Geometry,
    pub(crate) puzzles: usize,
}

impl InputFile {
    pub(crate) fn new(puzzles: &Puzzles, copies: usize) -> io::Result<InputFile> {
        let (mut file, text) = (tempfile::tempfile()?, puzzles.to_text());
        (0..copies).try_for_each(|_| file.write_all(&text))?;
        Ok(InputFile {
            file,
            geometry: puzzles.shape().geometry(),
            puzzles: puzzles.len() * copies,
        })
    }
}

/// What came of running a program, before anyone has checked its answers.
pub(crate) enum Reply {
    /// Its output has a line for each puzzle.
    Answered {
        output: String,
        time: Duration,
    },
    OutOfTime {
        answered: usize,
    },
    Failure(String),
}

impl Program {
    /// The files that the command names: the program itself, and arguments such as its script.
    pub fn files(&self) -> Vec<PathBuf> {
        // A script may stand within a word, as in `sh -c 'python3 mine.py'` or `--jar=mine.jar`.
        let parts = self.words.iter().flat_map(|word| word.split([' ', '=']).chain([&**word]));
        let named = parts.map(|part| self.folder.join(part));
        named.chain(which::which(&self.words[0])).filter(|path| path.is_file()).collect()
    }

    pub(crate) fn with_words<'a>(&self, more: impl Iterator<Item = &'a str>) -> Program {
        let mut longer = self.clone();
        longer.words.extend(more.map(String::from));
        longer
    }

    /// The same command, to be run in `folder`.
    pub(crate) fn in_folder(self, folder: &Path) -> Program {
        Program { folder: folder.into(), ..self }
    }

    /// Whether it can be told to stop at the first solution.
    pub(crate) fn takes_limit(&self) -> bool {
        self.mentions("{limit}")
    }

    fn mentions(&self, placeholder: &str) -> bool {
        self.words.iter().any(|word| word.contains(placeholder))
    }

    /// Runs it once.
    pub(crate) fn run(
        &self,
        input: &InputFile,
        mode: Mode,
        time_limit: Duration,
    ) -> Result<Reply, Error> {
        // Taken first and so dropped last, which makes `stop_programs` wait for the folder to go.
        let permit = Permit::take()?;
        let needs_folder = self.mentions("{input}") || self.mentions("{output}");
        let folder = needs_folder.then(|| TempDir::with_prefix("ninefold-")).transpose()?;
        let [input_path, output_path] = ["input.txt", "output.txt"]
            .map(|name| folder.as_ref().map(|folder| folder.path().join(name)).unwrap_or_default());
        let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);

        let mut command = self.command(mode, input.geometry, &input_path, &output_path)?;
        command.stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
        (&input.file).rewind()?;
        if self.mentions("{input}") {
            io::copy(&mut &input.file, &mut File::create(&input_path)?)?;
            command.stdin(Stdio::null());
        } else {
            command.stdin(input.file.try_clone()?);
        }

        let most_output = SPARE_OUTPUT + OUTPUT_PER_PUZZLE * input.puzzles as u64;
        let is_flooding = || {
            let files = [stdout.metadata(), stderr.metadata(), output_path.metadata()];
            files.iter().flatten().any(|file| file.len() > most_output)
        };
        let end = permit.supervise(&mut command, time_limit, is_flooding)?;
        let output = || match self.mentions("{output}") {
            true => Ok(String::from_utf8_lossy_owned(fs::read(&output_path).unwrap_or_default())),
            false => read_all(&stdout),
        };
        Ok(match end {
            End::Unstartable(error) => {
                Reply::Failure(format!("{} cannot be started: {error}", self.words[0]))
            }
            End::Flooded => Reply::Failure("it was stopped for flooding its output".into()),
            End::OutOfTime => Reply::OutOfTime { answered: output()?.matches('\n').count() },
            End::Exited(status, time) => {
                let output = output()?;
                let answered = answer_lines(&output).count();
                // A solver may well exit with 1 for an unsolvable puzzle, if it answers them all.
                if answered == input.puzzles && matches!(status.code(), Some(0 | 1)) {
                    Reply::Answered { output, time }
                } else if status.success() {
                    let lines = counted(answered, "line");
                    Reply::Failure(format!(
                        "it gave {lines} for {}",
                        counted(input.puzzles, "puzzle")
                    ))
                } else {
                    Reply::Failure(format!(
                        "it crashed ({status}){}",
                        last_words(&read_all(&stderr)?)
                    ))
                }
            }
        })
    }

    fn command(
        &self,
        mode: Mode,
        geometry: Geometry,
        input: &Path,
        output: &Path,
    ) -> io::Result<Command> {
        let mut words = self.words.iter().map(|word| {
            word.replace("{limit}", &mode.limit().to_string())
                .replace("{size}", &geometry.side().to_string())
                .replace("{box}", &geometry.to_string())
                .replace("{input}", &input.to_string_lossy())
                .replace("{output}", &output.to_string_lossy())
        });
        let folder = std::path::absolute(self.folder.join("."))?;
        let program = PathBuf::from(words.next().unwrap_or_default());
        let is_bare_name = program.components().count() == 1;
        let mut command = Command::new(if is_bare_name { program } else { folder.join(program) });
        command.args(words).current_dir(folder);
        Ok(command)
    }
}

fn read_all(mut file: &File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy_owned(bytes))
}

fn last_words(stderr: &str) -> String {
    match stderr.trim_end().lines().last() {
        Some(line) => format!(", saying {:?}", line.chars().take(200).collect::<String>()),
        None => String::new(),
    }
}
