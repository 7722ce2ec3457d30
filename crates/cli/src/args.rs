//! Flags that several commands share, so that each means the same everywhere.

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{NonEmptyStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::{Args, ValueEnum};
use ninefold_core::{Geometry, Named, SolverName};
use ninefold_formats::{
    BoardOptions, Compression, Container, Format, Pairing, ReadOptions, Size, Symbols,
};

#[derive(Args)]
pub struct Input {
    /// Puzzle files, or puzzles; none, or -, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    #[command(flatten)]
    pub reading: Reading,
}

impl Input {
    pub fn paths(&self) -> Vec<PathBuf> {
        if self.files.is_empty() { vec!["-".into()] } else { self.files.clone() }
    }
}

/// Flags that overrule what would be recognised.
#[derive(Args, Clone)]
pub struct Reading {
    /// The column with the puzzles: a name, a position from 1, or a dotted path into JSON [default: recognised]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    column: Option<String>,

    /// What holds the records; `ninefold inspect` shows what is recognised
    #[arg(long, value_name = "FORMAT", value_parser = by_name::<Container>(), help_heading = "Input")]
    input_format: Option<Container>,

    /// Lines that start with this are comments, even in a table
    #[arg(long, value_name = "PREFIX", value_parser = NonEmptyStringValueParser::new(), help_heading = "Input")]
    comment: Option<String>,

    /// The side of the boards, from 4 to 25, or `any` to take each as it comes [default: recognised
    /// once for each file]
    #[arg(long, value_name = "N", help_heading = "Input")]
    size: Option<Size>,

    /// The rows and columns of a box, such as 3x2 [default: as a frame shows, else the squarest
    /// with no more rows than columns]
    #[arg(long = "box", value_name = "RxC", help_heading = "Input")]
    box_shape: Option<Geometry>,

    /// The characters for the digits, from the lowest, such as 012345678 or ABCD [default: recognised]
    #[arg(long, value_name = "CHARACTERS", help_heading = "Input")]
    symbols: Option<Symbols>,
}

impl Reading {
    pub fn options(&self) -> ReadOptions {
        let Reading { column, input_format, comment, size, box_shape, symbols } = self.clone();
        let board = BoardOptions { size, box_shape, symbols };
        ReadOptions {
            column,
            container: input_format,
            comment_prefix: comment,
            board,
            ..ReadOptions::default()
        }
    }
}

/// Flags that pair the records of a second file with the puzzles.
#[derive(Args)]
pub struct Join {
    /// Join the two files on this column [default: custom_id or id, if both have it]
    #[arg(long, value_name = "COLUMN", requires = "second_file")]
    key: Option<String>,

    /// Pair the two files record for record, even if both have an id
    #[arg(long, requires = "second_file", conflicts_with = "key")]
    by_position: bool,
}

impl Join {
    pub fn to_pairing(&self) -> Pairing {
        match &self.key {
            Some(column) => Pairing::Key(column.clone()),
            None if self.by_position => Pairing::Position,
            None => Pairing::Automatic,
        }
    }
}

#[derive(Args, Default)]
#[command(next_help_heading = "Output")]
pub struct Output {
    /// Write to this file, which is replaced only by complete output. Endings such as .csv, .jsonl and
    /// .csv.gz choose the format and compression. With .html, puzzles become a book to print
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,

    /// csv, tsv, jsonl and json keep the input's other columns [default: by -o's ending, else like the input]
    #[arg(long, value_parser = by_name::<Format>())]
    format: Option<Format>,

    /// Print totals and puzzles a second
    #[arg(long)]
    pub stats: bool,
}

impl Output {
    /// The format, if the flags decide it, and the compression.
    pub fn encoding(&self) -> anyhow::Result<(Option<Format>, Option<Compression>)> {
        if self.is_book() {
            return Ok((Some(Format::Line), None));
        }
        let (by_name, compression) =
            self.output.as_deref().map(Format::from_name).transpose()?.unwrap_or_default();
        Ok((self.format.or(by_name), compression))
    }

    /// Whether the puzzles are to be laid out for printing.
    pub fn is_book(&self) -> bool {
        let ending = self.output.as_deref().and_then(Path::extension).unwrap_or_default();
        self.format.is_none()
            && ["html", "htm"].iter().any(|html| ending.eq_ignore_ascii_case(html))
    }

    pub fn is_asked_for(&self) -> bool {
        self.output.is_some() || self.format.is_some()
    }

    pub fn has_columns(&self) -> bool {
        self.encoding().is_ok_and(|(format, _)| format.is_some_and(Format::has_columns))
    }
}

#[derive(Args)]
pub struct Search {
    /// The solver; `ninefold solvers` lists them
    #[arg(long, value_name = "NAME", default_value_t)]
    pub solver: SolverName,

    /// Give up on a puzzle whose search needs more nodes than this
    #[arg(long, value_name = "N", value_parser = number)]
    pub max_nodes: Option<u64>,
}

/// A whole number, which may have `_` or `,` between its digits.
pub fn number(text: &str) -> Result<u64, std::num::ParseIntError> {
    text.replace(['_', ','], "").parse()
}

pub fn positive(text: &str) -> Result<u64, String> {
    match number(text) {
        Ok(0) => Err("it must be at least 1".into()),
        number => number.map_err(|error| error.to_string()),
    }
}

/// Parses a value by its name, and lists the names in the help.
pub fn by_name<T>() -> impl TypedValueParser<Value = T>
where
    T: Named + FromStr<Err: std::error::Error + Send + Sync> + Send + Sync,
{
    PossibleValuesParser::new(T::ALL.iter().map(|value| value.name())).try_map(|name| name.parse())
}

/// Whether the extension of `path` names a data format, a document format or a compression.
pub fn implies_format(path: &Path) -> bool {
    Format::from_name(path) != Ok((None, None))
}

/// The format of a report: the one `chosen` by a flag, else the one that the ending of `output`
/// names, else the default. An ending that promises some other format is refused.
pub fn report_format<F: ValueEnum + Default>(
    chosen: Option<F>,
    output: Option<&Path>,
) -> anyhow::Result<F> {
    let ending =
        output.and_then(|path| path.extension()?.to_str()).unwrap_or_default().to_lowercase();
    let format = chosen.or_else(|| F::from_str(&ending, true).ok());
    anyhow::ensure!(
        format.is_some() || !output.is_some_and(implies_format),
        "-o cannot write a .{ending} file here; --help lists the formats and the other outputs"
    );
    Ok(format.unwrap_or_default())
}

#[derive(Args)]
pub struct Seed {
    /// The same seed gives the same puzzles on every machine [default: one is picked and printed]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

impl Seed {
    pub fn get(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = RandomState::new().hash_one(()) >> 24;
            crate::exit::say(format_args!("using --seed {seed}"));
            seed
        })
    }
}

/// Seconds, or a time with its unit, such as `500ms` or `2m`.
pub fn duration(text: &str) -> anyhow::Result<Duration> {
    Ok(match text.parse() {
        Ok(seconds) => Duration::try_from_secs_f64(seconds)?,
        Err(_) => humantime::parse_duration(text)?,
    })
}

pub fn percent(text: &str) -> anyhow::Result<f64> {
    let percent = text.trim_end_matches('%').parse()?;
    anyhow::ensure!((0.0..1e9).contains(&percent), "it must be 0 or more");
    Ok(percent)
}
