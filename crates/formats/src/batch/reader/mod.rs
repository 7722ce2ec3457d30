//! Cutting an input into chunks of whole records.

mod buffer;
mod claim;

use std::collections::VecDeque;
use std::sync::Arc;

use ninefold_core::{AnyPuzzle, Backend, Grid};
use ninefold_notation::{Candidate, Notation, RecordSink, Scanner, is_one_line_board};

use self::buffer::InputBuffer;
pub use self::claim::Claim;
use self::claim::ClaimChain;
use super::chunk::{Body, Chunk};
use super::conservation::Conservation;
use super::plan::Plan;
use super::prefix::read_prefix;
use super::records::Records;
use crate::detect::{Detection, Request};
use crate::dialect::{ReadOptions, Role, Syntax};
use crate::error::ReadError;
use crate::fields::Framer;
use crate::parse::BatchBuilder;
use crate::source::{ByteStream, Source};
use crate::split::MAX_LINE_LENGTH;
use crate::split::lines::{count_lines, replace_bare_returns};

/// The size of a chunk, in bytes, if the caller does not choose one.
const DEFAULT_CHUNK_SIZE: usize = 256 << 10;
/// The maximum number of boards of another size in a chunk. Each takes the memory of a 25x25 board.
const MAX_CHUNK_BOARDS: usize = 512;

/// Reads one input. Iterate over it for one record at a time.
///
/// ```
/// use ninefold_formats::{ReadOptions, Reader, Source};
///
/// let text = format!("id,quiz\n7,{}\n", ".".repeat(81));
/// let reader = Reader::new(Source::bytes("example", text.as_bytes()), &ReadOptions::default())?;
/// for record in reader.into_iter().flatten() {
///     let record = record?;
///     assert_eq!((record.line(), record.field("id").as_deref()), (2, Some("7")));
/// }
/// # Ok::<(), ninefold_formats::ReadError>(())
/// ```
pub struct Reader {
    plan: Arc<Plan>,
    input: InputBuffer,
    /// The number of the next line.
    line_number: u64,
    /// The lines that no chunk has reported yet.
    unreported: Conservation,
    /// Set while claims are outstanding. `input` and `line_number` are then out of date.
    claims: Option<ClaimChain>,
    framer: Option<Framer>,
    /// For plain text, in which a record may span lines.
    scanner: Option<Scanner>,
    has_records: bool,
    is_done: bool,
    /// An error that is reported after the records before it.
    error: Option<ReadError>,
    /// For iteration: the batches that have been parsed, and the counts of all so far.
    parsed: VecDeque<Records>,
    total: Conservation,
}

impl Reader {
    /// Reads as much as it takes to make a plan. Returns `None` for an input without records.
    pub fn new(source: Source, options: &ReadOptions) -> Result<Option<Reader>, ReadError> {
        Reader::open(source, options, Role::Puzzles, None)
    }

    /// The same for an input in any `role`, and in `notation` if that is known.
    pub(super) fn open(
        source: Source,
        options: &ReadOptions,
        role: Role,
        notation: Option<&Notation>,
    ) -> Result<Option<Reader>, ReadError> {
        options.board.geometry()?;
        let name = source.name.to_lowercase();
        let has_table_extension =
            name.split('.').skip(1).any(|extension| matches!(extension, "csv" | "tsv"));
        let request = Request { options, role, notation, has_table_extension };
        let copy = source.try_clone();
        let Some(mut reader) = Reader::start(source, &request)? else { return Ok(None) };
        let can_be_misaligned =
            matches!(reader.plan.dialect.syntax, Syntax::Grids(_) | Syntax::Numbers);
        if let Some(source) = copy.filter(|_| can_be_misaligned) {
            let request = Request { notation: Some(reader.plan.notation()), ..request };
            let check = |locates_conflicts| match source
                .try_clone()
                .map(|it| Reader::start(it, &request))
            {
                Some(Ok(Some(reader))) => reader.check_alignment(locates_conflicts),
                _ => Ok(()),
            };
            // Locating the first shifted grid takes longer, so it is done only after a failure.
            check(false).or_else(|error| check(true).and(Err(error)))?;
            reader.scanner.iter_mut().for_each(|scanner| scanner.set_locates_conflicts(false));
        }
        Ok(Some(reader))
    }

    fn start(source: Source, request: &Request) -> Result<Option<Reader>, ReadError> {
        let (name, mut buffer) = (source.name.clone(), Vec::new());
        let mut stream = ByteStream::open(source)?;
        let Some(Detection { dialect, preamble, framer }) =
            read_prefix(&mut stream, &mut buffer, request)?
        else {
            return Ok(None);
        };
        let (compression, scanner) = (stream.compression, dialect.create_scanner(stream.may_block));
        let mut input = InputBuffer::new(stream, buffer, preamble.length);
        if let Syntax::Npy(layout, _) = &dialect.syntax {
            input.prepare_array(layout)?;
        }
        let (declared_count, uncertain_header) =
            (preamble.declared_count, preamble.uncertain_header);
        let line_count = preamble.counts.total();
        Ok(Some(Reader {
            plan: Arc::new(Plan { name, compression, dialect, declared_count, uncertain_header }),
            input,
            line_number: 1 + line_count,
            unreported: Conservation { lines: preamble.counts, line_count, record_count: 0 },
            claims: None,
            framer,
            scanner,
            has_records: false,
            is_done: false,
            error: None,
            parsed: VecDeque::new(),
            total: Conservation::default(),
        }))
    }

    /// Scans a whole file of drawn grids, so that one with shifted grids gets no answer at all.
    fn check_alignment(mut self, locates_conflicts: bool) -> Result<(), ReadError> {
        self.scanner
            .iter_mut()
            .for_each(|scanner| scanner.set_locates_conflicts(locates_conflicts));
        let mut text = Vec::new();
        // Any other error occurs again, after the records before it.
        while let Ok(is_last) =
            self.input.fill(&mut text, DEFAULT_CHUNK_SIZE, &self.plan.dialect, self.line_number)
        {
            self.scan(&mut text, is_last, &mut NullSink)?;
            self.line_number += count_lines(&text);
            if is_last {
                break;
            }
        }
        Ok(())
    }

    /// How the input is read.
    pub fn plan(&self) -> &Arc<Plan> {
        &self.plan
    }

    /// The next chunk, of about `size` bytes, in the memory of `buffer`.
    pub fn next_chunk(&mut self, size: usize, buffer: Vec<u8>) -> Result<Option<Chunk>, ReadError> {
        if self.is_done {
            return self.error.take().map_or(Ok(None), Err);
        }
        self.resume_after_claims().inspect_err(|_| self.is_done = true)?;
        let (size, first_line) = (self.limit_size(size), self.line_number);
        let (body, is_last) = match self.framer.is_some() {
            true => self.read_frames(size, buffer),
            false => self.read_text(size, buffer),
        };
        self.unreported.line_count += self.line_number - first_line;
        self.is_done = is_last || self.error.is_some();
        Ok(Some(Chunk {
            first_line,
            is_last: is_last && self.error.is_none(),
            ..self.create_chunk(body)
        }))
    }

    fn limit_size(&self, size: usize) -> usize {
        match self.plan.notation() {
            notation if notation.side() == 9 => size.clamp(1, MAX_LINE_LENGTH),
            notation => size.clamp(1, MAX_CHUNK_BOARDS * (notation.cell_count() + 1)),
        }
    }

    fn create_chunk(&mut self, body: Body) -> Chunk {
        let (plan, conservation) = (self.plan.clone(), std::mem::take(&mut self.unreported));
        Chunk { plan, body, first_line: self.line_number, conservation, is_last: false }
    }

    /// Whether the next chunk, which ends with `text`, can be parsed without any other.
    fn is_independent(&self, text: &[u8], is_last: bool) -> bool {
        self.scanner.as_ref().is_none_or(|scanner| {
            let text =
                text.strip_suffix(b"\n").map_or(text, |it| it.strip_suffix(b"\r").unwrap_or(it));
            let last_line = &text[memchr::memrchr2(b'\n', b'\r', text).map_or(0, |end| end + 1)..];
            let dialect = &self.plan.dialect;
            matches!(dialect.syntax, Syntax::Lines)
                && scanner.is_stateless()
                && (is_last
                    || is_one_line_board(last_line, &dialect.notation)
                        && !dialect.policy.has_comment_prefix(last_line))
        })
    }

    fn read_frames(&mut self, size: usize, buffer: Vec<u8>) -> (Body, bool) {
        let Some(framer) = &mut self.framer else {
            unreachable!("the caller has checked for a framer")
        };
        while framer.frames.records.is_empty() && !self.input.is_consumed() && self.error.is_none()
        {
            self.error = self.input.frame_next(framer, size).err();
        }
        // The records that were framed before an error are all in its chunk.
        let frames =
            framer.frames.take(if self.error.is_some() { usize::MAX } else { size }, buffer);
        let is_last = framer.frames.records.is_empty() && self.input.is_consumed();
        if is_last {
            self.line_number = framer.line_number + u64::from(!self.input.ends_with_line_ending);
            self.unreported.lines.in_records = self.line_number - 1;
        }
        (Body::Frames(frames), is_last)
    }

    fn read_text(&mut self, size: usize, mut text: Vec<u8>) -> (Body, bool) {
        // A failed read ends the text, so that buffered grids are still emitted.
        let is_last = self
            .input
            .fill(&mut text, size, &self.plan.dialect, self.line_number)
            .unwrap_or_else(|error| {
                self.error = Some(error);
                text.clear();
                true
            });
        let line_count = match self.plan.dialect.syntax {
            Syntax::Npy(_, record_size) => (text.len() / record_size) as u64,
            _ => count_lines(&text),
        };
        let body = if self.is_independent(&text, is_last) {
            self.has_records = true;
            Body::Text(text)
        } else {
            let mut builder = BatchBuilder::new(self.plan.notation(), text.len());
            let result = self.scan(&mut text, is_last, &mut builder);
            builder.counts = self.scanner.as_mut().map(Scanner::take_counts).unwrap_or_default();
            self.has_records |= !builder.is_empty();
            let no_puzzle = (is_last && !self.has_records).then_some(ReadError::NoPuzzle);
            self.error = self.error.take().or(result.err()).or(no_puzzle);
            Body::Parsed(text, builder.into())
        };
        self.line_number += line_count;
        (body, is_last)
    }

    fn scan(
        &mut self,
        text: &mut [u8],
        is_last: bool,
        sink: &mut impl RecordSink,
    ) -> Result<(), ReadError> {
        let Some(scanner) = &mut self.scanner else { return Ok(()) };
        Backend::best().vectorize(
            #[inline(always)]
            || {
                replace_bare_returns(text);
                scanner.scan(text, self.line_number, sink)
            },
        )?;
        is_last.then(|| scanner.finish(sink)).transpose()?;
        Ok(())
    }

    /// Reads the rest of the input on this thread, one batch of records at a time.
    pub fn into_records(mut self) -> impl Iterator<Item = Result<Records, ReadError>> {
        std::iter::from_fn(move || self.next_records())
    }

    pub(super) fn next_records(&mut self) -> Option<Result<Records, ReadError>> {
        if self.parsed.is_empty() {
            let chunk = match self.next_chunk(DEFAULT_CHUNK_SIZE, Vec::new()).transpose()? {
                Ok(chunk) => chunk,
                Err(error) => return Some(Err(error)),
            };
            let is_last = chunk.is_last;
            self.parsed = chunk.parse(Backend::best()).into();
            self.parsed.iter().for_each(|records| self.total.add(&records.conservation));
            // A caller that has taken claims has also taken their counts.
            if is_last && self.total.line_count + 1 == self.line_number {
                self.error = self.total.check(self.total.record_count).err();
            }
        }
        self.parsed.pop_front().map(Ok)
    }
}

/// Discards every record.
struct NullSink;

impl RecordSink for NullSink {
    fn push_candidate(&mut self, _: Candidate, _: &Notation) {}

    fn push_puzzle(&mut self, _: u64, _: AnyPuzzle, _: &Notation) {}

    #[inline(always)]
    fn push_grids(&mut self, _: u64, _: u64, mut decode: impl FnMut(&mut Grid) -> bool) -> u64 {
        let mut count = 0;
        while decode(&mut { Grid::EMPTY }) {
            count += 1;
        }
        count
    }
}
