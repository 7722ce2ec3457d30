//! What must hold for any bytes at all. The fuzzer checks the same.

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, Cursor, Read};

use ninefold_core::{AnyPuzzle, Backend, Grid, Named};
use ninefold_formats::{Format, ReadError, ReadOptions, Reader, Row, Schema, Sink, Source, Value};

/// What came of reading an input.
#[derive(Default, PartialEq)]
pub struct Reading {
    /// Each record as its grid, or as `LINE: cause`. An error ends the list.
    pub records: Vec<String>,
    pub lines: Vec<u64>,

    pub is_misaligned: bool,
    /// The lines of each kind, and the first that were skipped.
    pub kinds: ([u64; 5], Vec<u64>),
    /// Every record with its fields, in each format that has columns.
    pub tables: Vec<Vec<u8>>,
}

impl fmt::Debug for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let sizes: Vec<usize> = self.tables.iter().map(Vec::len).collect();
        write!(
            f,
            "lines {:?}, kinds {:?}, tables of {sizes:?}: {:?}",
            self.lines, self.kinds, self.records
        )
    }
}

pub fn read_in_chunks(source: Source, size: usize, options: &ReadOptions) -> Reading {
    let mut reading = Reading::default();
    let read = || {
        let Some(mut reader) = Reader::new(source, options)? else { return Ok(()) };
        let plan = reader.plan().clone();
        let formats = Format::ALL.iter().filter(|format| format.has_columns());
        let schemas: Vec<Schema> =
            formats.map(|&format| Schema::new(format, &[], &[], Some(&plan), false)).collect();
        let mut sinks = Vec::new();
        for schema in &schemas {
            sinks.push(Sink::new(Vec::new(), schema.format(), None, 9)?);
            sinks.last_mut().unwrap().write(&schema.header())?;
        }
        let mut counts = ninefold_formats::LineCounts::default();
        let mut runs = VecDeque::new();
        loop {
            if runs.is_empty() {
                let Some(claim) = reader.next_claim(size, Vec::new())? else { break };
                runs.extend(claim.read()?.parse(Backend::best()));
            }
            let records = runs.pop_front().expect("a chunk has at least one run");
            counts.add(records.line_counts());
            for record in records.iter() {
                let format_error = |error| format!("{}: {error}", record.line());
                reading
                    .records
                    .push(record.puzzle().map_or_else(format_error, |puzzle| puzzle.to_string()));
                reading.lines.push(record.line());
            }
            for (schema, sink) in schemas.iter().zip(&mut sinks) {
                let (mut writer, mut rows) =
                    (schema.writer(Some(&plan), records.notation()), Vec::new());
                for record in records.iter() {
                    let row = Row::new(&[Value::Nothing], &[]);
                    // Every board is looked for, and written back as it was.
                    let same = |board: &AnyPuzzle| *board;
                    let row = if record.error().is_none() {
                        row.changing(record.into(), &same)
                    } else {
                        row
                    };
                    writer.write(record, "ok", None, &row, &mut rows);
                }
                sink.write(&rows)?;
            }
        }
        let kinds =
            [counts.in_records, counts.headers, counts.comments, counts.empty, counts.skipped];
        reading.kinds = (kinds, counts.first_skipped);
        reading.tables = sinks.into_iter().map(Sink::finish).collect::<io::Result<_>>()?;
        Ok::<_, ReadError>(())
    };
    if let Err(error) = read() {
        reading.is_misaligned = matches!(error, ReadError::Misaligned(_));

        reading.records.push(format!("error: {error}"));
    }
    reading
}

/// A pipe that pauses after every so many bytes.
struct Trickle(Cursor<Vec<u8>>, usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = buffer.len().min(self.1);
        self.0.read(&mut buffer[..length])
    }
}

/// Reads `bytes` in several ways, checks that all agree and that no line vanishes, and gives the records.
#[track_caller]
pub fn check_invariants(bytes: &[u8]) -> Vec<String> {
    let (options, text) =
        (ReadOptions::default(), String::from_utf8_lossy(&bytes[..bytes.len().min(5000)]));
    let from_file = |size| read_in_chunks(Source::bytes("test", bytes), size, &options);
    let from_pipe = |pause| {
        read_in_chunks(
            Source::stream("test", Trickle(Cursor::new(bytes.into()), pause)),
            1 << 20,
            &options,
        )
    };

    // In the smallest chunks, no pattern is learnt, so this also holds the short cuts to the long way.
    let whole = from_file(1 << 20);
    for size in [1, 200] {
        assert_eq!(from_file(size), whole, "in chunks of {size}: {text:?}");
    }
    let piped = from_pipe(1 << 20);
    for pause in [1 + bytes.len() / 5000, 77] {
        assert_eq!(from_pipe(pause), piped, "with a pause after every {pause} bytes: {text:?}");
    }
    // A pipe's grids are answered at once, so it may fail where a file can look ahead.
    assert!(
        piped == whole || piped.is_misaligned,
        "{piped:?}\nfrom a pipe, and from a file\n{whole:?}\n{text:?}"
    );

    if let Some(text) = str::from_utf8(bytes).ok().filter(|_| !whole.tables.is_empty()) {
        let lines = text.replace("\r\n", "\n").replace('\r', "\n").lines().count() as u64;
        assert_eq!(whole.kinds.0.iter().sum::<u64>(), lines, "{:?} for {text:?}", whole.kinds);
    }
    for table in whole.tables.iter().filter(|table| table.len() < 1 << 19) {
        let again = read_in_chunks(Source::bytes("table", &table[..]), 1 << 20, &options);
        let sound = |reading: &Reading| -> Vec<Option<Grid>> {
            reading.records.iter().map(|record| record.parse().ok()).collect()
        };
        let (written, read_back) = (sound(&whole), sound(&again));
        let agree = |(written, read_back): (&Option<Grid>, &Option<Grid>)| {
            written.is_none() || written == read_back
        };
        let has_sound_record = written.iter().any(Option::is_some);
        assert!(
            !has_sound_record
                || written.len() == read_back.len() && written.iter().zip(&read_back).all(agree),
            "{}\nread back as {:?}",
            String::from_utf8_lossy(table),
            again.records
        );
    }
    whole.records
}
