//! The chunks of several inputs, one input after another.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result};
use ninefold_formats::{Claim, Plan, ReadOptions, Reader, Source, open_argument};

/// Opens one input. `None` if it has no content.
pub fn open(path: &Path, options: &ReadOptions) -> Result<Option<Reader>> {
    let source = open_argument(path, options).map_err(Into::into);
    source.and_then(|source| Reader::new(source, options)).with_context(|| Source::name_of(path))
}

pub struct Feed<'a> {
    paths: std::slice::Iter<'a, PathBuf>,
    options: &'a ReadOptions,
    reader: Option<Reader>,
    has_given_chunk: bool,
    /// Inputs that could not be opened, and are yet to be reported.
    failures: VecDeque<anyhow::Error>,
}

/// The claim to a chunk, and its input's plan.
pub struct Portion {
    pub claim: Claim,
    pub plan: Arc<Plan>,
    pub is_first: bool,
}

impl<'a> Feed<'a> {
    pub fn new(paths: &'a [PathBuf], options: &'a ReadOptions) -> Feed<'a> {
        Feed {
            paths: paths.iter(),
            options,
            reader: None,
            has_given_chunk: false,
            failures: VecDeque::new(),
        }
    }

    /// The plan of the input that the next chunk comes from.
    pub fn plan(&mut self) -> Option<Arc<Plan>> {
        while self.reader.is_none() {
            match open(self.paths.next()?, self.options) {
                Ok(reader) => (self.reader, self.has_given_chunk) = (reader, false),
                Err(failure) => self.failures.push_back(failure),
            }
        }
        self.reader.as_ref().map(|reader| reader.plan().clone())
    }

    pub fn has_failures(&self) -> bool {
        !self.failures.is_empty()
    }

    /// The next chunk, or the failure of an input. The inputs after it are still read.
    pub fn next(&mut self, size: usize, buffer: &mut Vec<u8>) -> Option<Result<Portion>> {
        loop {
            let plan = self.plan();
            if let Some(failure) = self.failures.pop_front() {
                return Some(Err(failure));
            }
            let (plan, is_first) = (plan?, !std::mem::replace(&mut self.has_given_chunk, true));
            match self.reader.as_mut()?.next_claim(size, std::mem::take(buffer)) {
                Ok(Some(claim)) => return Some(Ok(Portion { claim, plan, is_first })),
                Ok(None) => self.reader = None,
                Err(failure) => {
                    return Some(Err(anyhow::Error::new(failure).context(plan.name().to_owned())));
                }
            }
        }
    }
}
