//! Cutting a JSON or XML document into records that can be parsed independently.

use std::collections::VecDeque;
use std::ops::Range;

use ninefold_notation::Notation;

use super::json_records::RecordSelector;
use super::opensudoku::RECORD_ELEMENT;
use crate::error::ReadError;
use crate::split::DocumentError;
use crate::split::json::{JsonValue, describe_error};
use crate::split::json_document::{DocumentSplitter, Step};
use crate::split::lines::count_line_endings;
use crate::split::xml::XmlSplitter;

/// The sources of some records, each with the line on which it starts.
#[derive(Default)]
pub(crate) struct Frames {
    pub(crate) text: Vec<u8>,
    pub(crate) records: VecDeque<(u64, Range<usize>)>,
}

impl Frames {
    fn push(&mut self, line_number: u64, source: &[u8]) {
        self.records.push_back((line_number, self.text.len()..self.text.len() + source.len()));
        self.text.extend_from_slice(source);
    }

    pub(crate) fn iter_sources(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.records.iter().map(|(_, span)| &self.text[span.clone()])
    }

    /// Removes the first records, about `size` bytes of them, and returns them in `buffer`.
    pub(crate) fn take(&mut self, size: usize, mut buffer: Vec<u8>) -> Frames {
        buffer.clear();
        let mut taken = Frames { text: buffer, records: VecDeque::new() };
        while taken.text.len() < size
            && let Some((line_number, span)) = self.records.pop_front()
        {
            taken.push(line_number, &self.text[span]);
        }
        if self.records.is_empty() {
            self.text.clear();
        }
        taken
    }
}

enum Splitter {
    Json(DocumentSplitter, Box<RecordSelector>),
    Xml(XmlSplitter),
}

/// Frames the records of one document, which it takes in consecutive pieces.
pub(crate) struct Framer {
    splitter: Splitter,
    /// The number of the line on which the next piece starts.
    pub(crate) line_number: u64,
    pub(crate) frames: Frames,
}

impl Framer {
    pub(crate) fn for_json(notation: &Notation) -> Framer {
        let splitter =
            Splitter::Json(DocumentSplitter::default(), RecordSelector::new(notation).into());
        Framer { splitter, line_number: 1, frames: Frames::default() }
    }

    pub(crate) fn for_xml() -> Framer {
        Framer {
            splitter: Splitter::Xml(XmlSplitter::default()),
            line_number: 1,
            frames: Frames::default(),
        }
    }

    /// Appends the complete records of `text` to `frames`. Returns the number of bytes consumed.
    pub(crate) fn frame(&mut self, text: &[u8], is_eof: bool) -> Result<usize, ReadError> {
        let mut lines = LineFinder { text, offset: 0, line_number: self.line_number };
        let frames = &mut self.frames;
        let (format, result) = match &mut self.splitter {
            Splitter::Json(splitter, selector) => {
                ("JSON", frame_json(splitter, selector, is_eof, &mut lines, frames))
            }
            Splitter::Xml(splitter) => {
                let push = |tag: Range<usize>| frames.push(lines.find(tag.start), &text[tag]);
                ("XML", splitter.split(text, is_eof, RECORD_ELEMENT, push))
            }
        };
        let consumed =
            result.map_err(|error| ReadError::from_document(error, format, |it| lines.find(it)))?;
        self.line_number = lines.find(consumed);
        Ok(consumed)
    }
}

fn frame_json(
    splitter: &mut DocumentSplitter,
    selector: &mut RecordSelector,
    is_eof: bool,
    lines: &mut LineFinder,
    frames: &mut Frames,
) -> Result<usize, DocumentError> {
    let (text, mut consumed) = (lines.text, 0);
    loop {
        let is_in_array = splitter.is_in_array();
        let mut should_open =
            |window: &[u8], parent| selector.is_streamable(window, parent, is_in_array);
        let (source, offset, parent) =
            match splitter.step(text, &mut consumed, is_eof, &mut should_open)? {
                Step::Value { source, offset, parent } => (source, offset, parent),
                Step::Bracket => continue,
                Step::NeedMore | Step::End => return Ok(consumed),
            };
        let value = str::from_utf8(&source).map_err(|error| DocumentError::Syntax {
            offset: offset + error.valid_up_to(),
            cause: JsonValue::parse(&source).err().as_ref().map(describe_error).unwrap_or_default(),
        })?;
        let mut inner_lines =
            LineFinder { text: &source, offset: 0, line_number: lines.find(offset) };
        selector.select(JsonValue(value.trim_ascii()), parent, &mut |start, record| {
            frames.push(inner_lines.find(start.0.as_ptr().addr() - value.as_ptr().addr()), record)
        });
    }
}

/// Converts offsets in a text to line numbers, in linear total time while the offsets increase.
struct LineFinder<'a> {
    text: &'a [u8],
    offset: usize,
    line_number: u64,
}

impl LineFinder<'_> {
    fn find(&mut self, offset: usize) -> u64 {
        let offset = offset.min(self.text.len());
        match offset >= self.offset {
            true => self.line_number += count_line_endings(&self.text[self.offset..offset]),
            false => self.line_number -= count_line_endings(&self.text[offset..self.offset]),
        }
        self.offset = offset;
        self.line_number
    }
}
