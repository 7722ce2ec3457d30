//! RFC 4180 records, with any delimiter.
//!
//! A valid file splits exactly as the `csv` crate splits it. That crate reports no syntax error, so
//! one unclosed quote would absorb all records up to the next quote. Boundaries are therefore found
//! here: a record with an invalid quote is its first line, and splitting resumes on the next.

use std::borrow::Cow;
use std::fmt;
use std::ops::{ControlFlow, Range};

use memchr::{memchr, memchr_iter, memchr2, memchr3};

use super::lines::{self, count_line_endings, find_line_end, skip_line_ending};

/// The maximum length of a record whose quoted fields span lines, in bytes.
const MAX_RECORD_LENGTH: usize = 16 << 20;

/// The error for a record that is not valid.
pub(crate) const INVALID_QUOTE: &str =
    "a quoted field is not closed before a delimiter or a line ending, within the limit of 16 MiB";

/// The grammar of a delimited file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Delimited {
    /// A space stands for any run of spaces and tabs.
    pub(crate) delimiter: u8,
    pub(crate) has_quoting: bool,
    /// Quotes have no meaning in a line that starts with this.
    pub(crate) comment_prefix: Option<Vec<u8>>,
}

/// One record.
#[derive(Debug, PartialEq)]
pub(crate) struct RawRecord {
    /// Its bytes, without its line ending.
    pub(crate) span: Range<usize>,
    pub(crate) line_count: u64,
    pub(crate) has_quotes: bool,
    pub(crate) is_valid: bool,
}

/// An iterator over the complete records of a text.
pub(crate) struct Splitter<'a> {
    grammar: &'a Delimited,
    text: &'a [u8],
    is_eof: bool,
    /// The offset of the next record.
    pub(crate) offset: usize,
    /// The offset at which the last invalid record was still inside quotes. It was inside quotes at
    /// every line ending before that, so any other record that is too continues from there. This
    /// keeps the time linear in the length of the text.
    resume_offset: usize,
}

/// The result of searching for a closing quote.
enum Closing {
    /// The offset after it.
    Found(usize),
    Invalid,
    NeedMore,
}

impl Delimited {
    /// Splits `text`. Unless `is_eof`, it stops before a record whose end is not yet known.
    pub(crate) fn split<'a>(&'a self, text: &'a [u8], is_eof: bool) -> Splitter<'a> {
        Splitter { grammar: self, text, is_eof, offset: 0, resume_offset: 0 }
    }

    /// The offset after the last record that ends within `size` bytes, or else after the first.
    pub(crate) fn find_boundary(&self, text: &[u8], size: usize, is_eof: bool) -> usize {
        let line_boundary = lines::find_boundary(text, size, is_eof);
        if !self.has_quoting || memchr(b'"', &text[..line_boundary]).is_none() {
            return line_boundary;
        }
        let (mut splitter, mut boundary) = (self.split(text, is_eof), 0);
        while boundary < size
            && splitter.next().is_some()
            && (splitter.offset <= size || boundary == 0)
        {
            boundary = splitter.offset;
        }
        boundary
    }

    #[inline(always)]
    fn is_delimiter(&self, byte: u8) -> bool {
        byte == self.delimiter || self.delimiter == b' ' && byte == b'\t'
    }

    /// Calls `visit` with each field of `record`, quotes included, until it breaks. Unless
    /// `has_quotes`, every delimiter ends a field.
    #[inline(always)]
    pub(crate) fn visit_fields<'a, T>(
        &self,
        record: &'a [u8],
        has_quotes: bool,
        mut visit: impl FnMut(&'a [u8]) -> ControlFlow<T>,
    ) -> Option<T> {
        let (is_space, mut start) = (self.delimiter == b' ', 0);
        loop {
            let mut search_start = start;
            while has_quotes && record.get(search_start) == Some(&b'"') {
                let length = memchr(b'"', &record[search_start + 1..]);
                search_start = length.map_or(record.len(), |length| search_start + length + 2);
            }
            let rest = &record[search_start..];
            let length = match rest.first() {
                Some(&byte) if byte == self.delimiter => Some(0),
                _ if is_space => memchr2(b' ', b'\t', rest),
                _ => memchr(self.delimiter, rest),
            };
            let field = &record[start..length.map_or(record.len(), |length| search_start + length)];
            if !(is_space && field.is_empty())
                && let ControlFlow::Break(value) = visit(field)
            {
                return Some(value);
            }
            start = search_start + length? + 1;
        }
    }

    /// The field of `record` with this `index`, quotes included.
    #[inline(always)]
    pub(crate) fn get_field<'a>(
        &self,
        record: &'a [u8],
        has_quotes: bool,
        index: usize,
    ) -> Option<&'a [u8]> {
        let mut indices = 0..;
        self.visit_fields(
            record,
            has_quotes,
            #[inline(always)]
            |field| match indices.next() == Some(index) {
                true => ControlFlow::Break(field),
                false => ControlFlow::Continue(()),
            },
        )
    }

    /// As `get_field`, if that field has `length` bytes. In a record without quotes, the result may
    /// instead be several fields of that total length, since it is not searched for a delimiter.
    #[inline(always)]
    pub(crate) fn get_fixed_field<'a>(
        &self,
        record: &'a [u8],
        has_quotes: bool,
        index: usize,
        length: usize,
    ) -> Option<&'a [u8]> {
        if has_quotes || self.delimiter == b' ' {
            return self.get_field(record, has_quotes, index);
        }
        let mut rest = record;
        for _ in 0..index {
            rest = &rest[memchr(self.delimiter, rest)? + 1..];
        }
        rest.get(..length).filter(|_| rest.get(length).is_none_or(|&next| next == self.delimiter))
    }

    #[inline]
    pub(crate) fn count_fields(&self, record: &[u8], has_quotes: bool) -> usize {
        if !has_quotes && self.delimiter != b' ' {
            return memchr_iter(self.delimiter, record).count() + 1;
        }
        let mut count = 0;
        self.visit_fields::<()>(record, has_quotes, |_| {
            count += 1;
            ControlFlow::Continue(())
        });
        count
    }
}

/// The value of a `field` of a valid record. Unless `has_quotes`, a quote is an ordinary character.
#[inline(always)]
pub(crate) fn unquote(field: &[u8], has_quotes: bool) -> Cow<'_, [u8]> {
    if !has_quotes || !field.starts_with(b"\"") {
        return field.into();
    }
    let field = field.trim_ascii_end();
    let content = field.get(1..field.len() - 1).unwrap_or_default();
    if memchr(b'"', content).is_none() { content.into() } else { unescape(content).into() }
}

/// Replaces each doubled quote by one.
fn unescape(content: &[u8]) -> Vec<u8> {
    let (mut value, mut start) = (Vec::with_capacity(content.len()), 0);
    for quote in memchr_iter(b'"', content).step_by(2) {
        value.extend_from_slice(&content[start..=quote]);
        start = content.len().min(quote + 2);
    }
    value.extend_from_slice(&content[start..]);
    value
}

impl Splitter<'_> {
    /// Searches from `offset`, which is inside quotes, in the record at `self.offset`.
    #[inline]
    fn find_closing_quote(&mut self, mut offset: usize, spans_lines: &mut bool) -> Closing {
        let limit = self.text.len().min(self.offset + MAX_RECORD_LENGTH);
        loop {
            let rest = self.text.get(offset..limit).unwrap_or_default();
            let found =
                if *spans_lines { memchr(b'"', rest) } else { memchr3(b'"', b'\n', b'\r', rest) };
            let Some(quote) = found.map(|length| offset + length) else {
                if !self.is_eof && limit < self.offset + MAX_RECORD_LENGTH {
                    return Closing::NeedMore;
                }
                self.resume_offset = offset.max(limit);
                return Closing::Invalid;
            };
            if self.text[quote] != b'"' {
                (*spans_lines, offset) = (true, quote.max(self.resume_offset));
                continue;
            }
            // Spaces that pad the field are not an error.
            let is_padding = |byte: &&u8| **byte == b' ' && self.grammar.delimiter != b' ';
            let padding = self.text[quote + 1..].iter().take_while(is_padding).count();
            match self.text.get(quote + 1 + padding) {
                Some(b'"') if padding == 0 => offset = quote + 2,
                None if !self.is_eof => return Closing::NeedMore,
                None | Some(b'\n' | b'\r') => return Closing::Found(quote + 1),
                Some(&next) if self.grammar.is_delimiter(next) => return Closing::Found(quote + 1),
                Some(_) => {
                    if *spans_lines {
                        self.resume_offset = quote;
                    }
                    return Closing::Invalid;
                }
            }
        }
    }
}

impl Iterator for Splitter<'_> {
    type Item = RawRecord;

    #[inline(always)]
    fn next(&mut self) -> Option<RawRecord> {
        let (text, start, grammar) = (self.text, self.offset, self.grammar);
        let rest = text.get(start..).filter(|rest| !rest.is_empty())?;
        let is_comment = grammar.comment_prefix.as_ref().is_some_and(|it| rest.starts_with(it));
        let (mut end, mut has_quotes, mut spans_lines, mut is_valid) = (start, false, false, true);
        loop {
            if text.get(end) != Some(&b'"') {
                end = memchr3(b'"', b'\n', b'\r', &text[end..])
                    .map_or(text.len(), |length| end + length);
            }
            if text.get(end) != Some(&b'"') {
                break;
            } else if is_comment
                || !grammar.has_quoting
                || end > start && !grammar.is_delimiter(text[end - 1])
            {
                end += 1;
                continue;
            }
            match self.find_closing_quote(end + 1, &mut spans_lines) {
                Closing::Found(offset) => {
                    let is_delimited = text.get(offset) == Some(&grammar.delimiter);
                    (end, has_quotes) = (offset + usize::from(is_delimited), true);
                }
                Closing::NeedMore => return None,
                Closing::Invalid => {
                    (end, has_quotes, spans_lines, is_valid) =
                        (find_line_end(text, start), false, false, false);
                    break;
                }
            }
        }
        self.offset = skip_line_ending(text, end, self.is_eof)?;
        let line_count = 1 + if spans_lines { count_line_endings(&text[start..end]) } else { 0 };
        Some(RawRecord { span: start..end, line_count, has_quotes, is_valid })
    }
}

impl fmt::Display for Delimited {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.delimiter {
            b'\t' => f.write_str("tabs"),
            b' ' => f.write_str("spaces"),
            byte => write!(f, "{:?}", char::from(byte)),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    const COMMA: Delimited = Delimited { delimiter: b',', has_quoting: true, comment_prefix: None };

    fn collect_fields(text: &[u8], record: &RawRecord) -> Vec<Vec<u8>> {
        let mut fields = Vec::new();
        COMMA.visit_fields::<()>(&text[record.span.clone()], record.has_quotes, |field| {
            fields.push(unquote(field, record.has_quotes).into());
            ControlFlow::Continue(())
        });
        fields
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, cases: 20_000, ..ProptestConfig::default() })]

        #[test]
        fn valid_text_splits_as_in_the_csv_crate(text in "[a,\"\r\n]{0,14}") {
            let text = text.as_bytes();
            let records: Vec<RawRecord> = COMMA.split(text, true).collect();
            prop_assert_eq!(records.iter().map(|it| it.line_count).sum::<u64>(), lines::count_lines(text));
            if records.iter().all(|record| record.is_valid) {
                let reader = csv::ReaderBuilder::new().has_headers(false).flexible(true).from_reader(text);
                let expected = reader.into_byte_records().map(|row| row.unwrap().iter().map(Vec::from).collect::<Vec<_>>());
                let found = records.iter().filter(|it| !it.span.is_empty()).map(|it| collect_fields(text, it));
                prop_assert_eq!(found.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
            }
        }

        #[test]
        fn a_record_does_not_depend_on_the_records_before_it(text in "[a,\"\n ]{0,24}") {
            let text = text.as_bytes();
            for record in COMMA.split(text, true) {
                let alone = COMMA.split(&text[record.span.start..], true).next().unwrap();
                prop_assert_eq!((alone.span.len(), alone.is_valid), (record.span.len(), record.is_valid));
            }
        }
    }
}
