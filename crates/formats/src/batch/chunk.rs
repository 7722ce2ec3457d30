//! A piece of an input that can be parsed on any thread.

use std::sync::Arc;

use ninefold_core::Backend;

use super::conservation::Conservation;
use super::plan::Plan;
use super::records::Records;
use crate::fields::Frames;
use crate::parse::{BatchBuilder, RecordBatch, parse_frames, parse_text};

/// Whole records that have not been parsed. A chunk does not depend on any other.
#[must_use = "its records are in no other chunk"]
pub struct Chunk {
    pub(super) plan: Arc<Plan>,
    pub(super) body: Body,
    pub(super) first_line: u64,
    /// Its lines, and any earlier lines that no chunk has reported.
    pub(super) conservation: Conservation,
    pub(super) is_last: bool,
}

pub(super) enum Body {
    Text(Vec<u8>),
    /// The records of a document.
    Frames(Frames),
    /// Drawn grids depend on the lines before them, so the reader has parsed this text itself.
    Parsed(Vec<u8>, Box<BatchBuilder>),
}

impl Chunk {
    /// The number of bytes.
    pub fn size(&self) -> usize {
        match &self.body {
            Body::Text(text) | Body::Frames(Frames { text, .. }) | Body::Parsed(text, _) => {
                text.len()
            }
        }
    }

    /// Whether this is the last chunk of its input.
    pub fn is_last(&self) -> bool {
        self.is_last
    }

    /// Parses the records, with the vector instructions of `backend`. They are one batch, unless the
    /// input has mixed sizes.
    pub fn parse(self, backend: Backend) -> Vec<Records> {
        let Chunk { plan, body, first_line, mut conservation, .. } = self;
        let (mut builder, text) = backend.vectorize(
            #[inline(always)]
            || match body {
                Body::Text(mut text) => (parse_text(&mut text, first_line, &plan.dialect), text),
                Body::Frames(frames) => (parse_frames(&frames, &plan.dialect), frames.text),
                Body::Parsed(text, builder) => (*builder, text),
            },
        );
        conservation.lines.add(&builder.counts);
        let (text, mut suspicious_quotes) =
            (Arc::new(text), std::mem::take(&mut builder.suspicious_quotes));
        let to_records = |batch: RecordBatch| Records {
            conservation: Conservation {
                record_count: batch.len() as u64,
                ..std::mem::take(&mut conservation)
            },
            suspicious_quotes: std::mem::take(&mut suspicious_quotes),
            plan: plan.clone(),
            text: text.clone(),
            batch,
        };
        builder.into_batches().into_iter().map(to_records).collect()
    }
}
