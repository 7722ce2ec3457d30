//! Reading with any chunk size and thread count. The fuzzer uses this module too.

use std::sync::Mutex;
use std::thread;

use ninefold_core::Backend;
use ninefold_formats::{
    Conservation, LineCounts, ReadError, ReadOptions, Reader, RecordError, Records, Source,
};

/// The length to which a short input is repeated. The reader buffers the first 16 KiB for
/// detection, and claims reserve only ranges after its buffer.
pub const MIN_PARALLEL_LENGTH: usize = 40 << 10;

/// How an input is divided into chunks.
#[derive(Clone, Copy, Debug)]
pub enum Schedule {
    /// One thread calls `next_chunk`.
    Sequential { chunk_size: usize },
    /// Each thread calls `next_claim`, and reads and parses its claim without the reader.
    Parallel { chunk_size: usize, thread_count: usize },
}

impl Schedule {
    pub const DEFAULT: Schedule = Schedule::Sequential { chunk_size: 1 << 20 };
}

#[derive(Clone, Debug, PartialEq)]
pub struct ParsedRecord {
    pub line_number: u64,
    pub puzzle: Result<String, RecordError>,
    /// Its value in each of the requested columns.
    pub fields: Vec<Option<String>>,
}

#[derive(Debug, Default, PartialEq)]
pub struct ParsedInput {
    pub records: Vec<ParsedRecord>,
    pub line_counts: LineCounts,
    pub suspicious_quotes: Vec<u64>,
    /// The error that ended the input, or else a failure of the conservation check.
    pub error: Option<String>,
}

type ParsedChunk = Result<Vec<Records>, ReadError>;

fn parse_sequentially(mut reader: Reader, chunk_size: usize) -> Vec<ParsedChunk> {
    std::iter::from_fn(|| reader.next_chunk(chunk_size, Vec::new()).transpose())
        .map(|chunk| Ok(chunk?.parse(Backend::best())))
        .collect()
}

fn parse_in_parallel(reader: Reader, chunk_size: usize, thread_count: usize) -> Vec<ParsedChunk> {
    let (shared_reader, indexed_chunks) = (Mutex::new((reader, 0)), Mutex::new(Vec::new()));
    let take_claim = || {
        let (reader, claim_count) = &mut *shared_reader.lock().unwrap();
        *claim_count += 1_usize;
        Some((*claim_count, reader.next_claim(chunk_size, Vec::new()).transpose()?))
    };
    thread::scope(|scope| {
        for _ in 0..thread_count {
            scope.spawn(|| {
                while let Some((index, claim)) = take_claim() {
                    let chunk = claim.and_then(|claim| Ok(claim.read()?.parse(Backend::best())));
                    indexed_chunks.lock().unwrap().push((index, chunk));
                }
            });
        }
    });
    let mut indexed_chunks = indexed_chunks.into_inner().unwrap();
    indexed_chunks.sort_by_key(|&(index, _)| index);
    indexed_chunks.into_iter().map(|(_, chunk)| chunk).collect()
}

/// Reads all of `source` with the default options, including the fields in `columns`.
pub fn parse_input(source: Source, schedule: Schedule, columns: &[&str]) -> ParsedInput {
    let (mut input, mut conservation) = (ParsedInput::default(), Conservation::default());
    let read_chunks = || {
        let Some(reader) = Reader::new(source, &ReadOptions::default())? else { return Ok(()) };
        let chunks = match schedule {
            Schedule::Sequential { chunk_size } => parse_sequentially(reader, chunk_size),
            Schedule::Parallel { chunk_size, thread_count } => {
                parse_in_parallel(reader, chunk_size, thread_count)
            }
        };
        for chunk in chunks {
            for records in chunk? {
                conservation.add(records.conservation());
                input.suspicious_quotes.extend(records.suspicious_quotes());
                input.records.extend(records.iter().map(|record| ParsedRecord {
                    line_number: record.line(),
                    puzzle: record.puzzle().map(|puzzle| puzzle.to_string()).map_err(Clone::clone),
                    fields: columns.iter().map(|column| record.field(column)).collect(),
                }));
            }
        }
        input.line_counts = conservation.lines().clone();
        conservation.check(input.records.len() as u64)
    };
    input.error = { read_chunks }().err().map(|error| error.to_string());
    input
}

/// Describes the first difference between `actual` and `expected`, if there is one.
pub fn find_difference(actual: &ParsedInput, expected: &ParsedInput) -> Option<String> {
    let summarize = |input: &ParsedInput| {
        let ParsedInput { records, line_counts, suspicious_quotes, error } = input;
        format!("{} records, {line_counts:?}, {suspicious_quotes:?}, {error:?}", records.len())
    };
    match actual.records.iter().zip(&expected.records).find(|(left, right)| left != right) {
        Some((actual, expected)) => Some(format!("{actual:?}, expected {expected:?}")),
        None if actual == expected => None,
        None => Some(format!("{}, expected {}", summarize(actual), summarize(expected))),
    }
}

/// Repeats `bytes` until claims apply, and asserts that several threads read the same as one.
#[track_caller]
pub fn check_parallel_reading(bytes: &[u8]) {
    let repeated = bytes.repeat(MIN_PARALLEL_LENGTH.div_ceil(bytes.len().max(1)));
    let parse = |schedule| parse_input(Source::bytes("test", &repeated[..]), schedule, &[]);
    let (expected, text) = (parse(Schedule::DEFAULT), bytes.escape_ascii());
    let is_conserved = expected.error.as_ref().is_none_or(|it| !it.starts_with("internal error"));
    assert!(is_conserved, "{:?} for repeats of \"{text}\"", expected.error);
    // The first size depends on the input, so that the fuzzer varies the chunk boundaries.
    for chunk_size in [200 + bytes.len() % 509, 5003] {
        let schedule = Schedule::Parallel { chunk_size, thread_count: 3 };
        if let Some(difference) = find_difference(&parse(schedule), &expected) {
            panic!("{schedule:?}: {difference} for repeats of \"{text}\"");
        }
    }
}
