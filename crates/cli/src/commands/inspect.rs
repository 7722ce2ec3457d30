use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, Result};
use clap::Args;
use ninefold_formats::{Conservation, Format, LineCounts, ReadOptions, Source};

use crate::args::Input;
use crate::exit::{Exit, escape_controls, say};
use crate::output::print;
use crate::pipeline::{describe_quote, describe_skipped, open};

/// Damaged records that are named for each file.
const NAMED_RECORDS: usize = 5;

/// Show how a file is read, and what becomes of each of its lines
///
/// Nothing is solved. It exits with 1 if a record is damaged.
#[derive(Args)]
#[command(after_help = "Example:\n  ninefold inspect puzzles.csv")]
pub struct Inspect {
    #[command(flatten)]
    input: Input,
}

impl Inspect {
    pub fn run(self) -> Result<Exit> {
        let options = ReadOptions { samples_columns: true, ..self.input.reading.options() };
        let mut exit = Exit::Success;
        for (index, path) in self.input.paths().iter().enumerate() {
            let mut text = if index > 0 { "\n".into() } else { String::new() };
            let inspected = inspect(path, &options, &mut text);
            print(&escape_controls(&text))?;
            exit = exit.max(inspected.unwrap_or_else(|error| {
                say(format_args!("ninefold: {error:#}"));
                Exit::Trouble
            }));
        }
        Ok(exit)
    }
}

fn inspect(path: &Path, options: &ReadOptions, text: &mut String) -> Result<Exit> {
    let Some(reader) = open(path, options)? else {
        writeln!(text, "file:     {}\nrecords:  0", Source::name_of(path))?;
        return Ok(Exit::Success);
    };
    let plan = reader.plan().clone();
    write!(text, "file:     {}\n{plan}", plan.name())?;
    writeln!(text, "output:   {}, unless another format is chosen", Format::like(&plan))?;
    for note in plan.notes(Some("--column")) {
        writeln!(text, "note:     {note}")?;
    }

    let (mut records, mut damaged, mut named, mut conservation) =
        (0, 0, Vec::new(), Conservation::default());
    let mut quote_lines = Vec::new();
    for run in reader.into_records() {
        let run = run.with_context(|| plan.name().to_owned())?;
        records += run.iter().len();
        damaged += run.iter().filter(|record| record.error().is_some()).count();
        conservation.add(run.conservation());
        quote_lines.extend(run.suspicious_quotes().iter().take(NAMED_RECORDS - quote_lines.len()));
        let errors = run
            .iter()
            .filter_map(|record| Some(format!("line {}: {}", record.line(), record.error()?)));
        named.extend(errors.take(NAMED_RECORDS - named.len()));
    }
    conservation.check(records as u64).with_context(|| plan.name().to_owned())?;
    let lines = conservation.lines();
    quote_lines
        .into_iter()
        .try_for_each(|line| writeln!(text, "note:     {}", describe_quote(line)))?;
    writeln!(text, "records:  {records}, of which {damaged} damaged")?;
    named.iter().try_for_each(|error| writeln!(text, "damaged:  {error}"))?;
    let LineCounts { in_records, headers, comments, empty, skipped, .. } = *lines;
    let kinds = format!(
        "{in_records} in records, {headers} header, {comments} comment, {empty} empty, {skipped} skipped"
    );
    writeln!(text, "lines:    {}: {kinds}", lines.total())?;
    if skipped > 0 {
        writeln!(text, "skipped:  {}", describe_skipped(lines))?;
    }
    Ok(Exit::failure_if(damaged > 0))
}
