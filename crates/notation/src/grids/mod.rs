//! From a sequence of lines to candidate records.

mod assembler;
mod build;
mod candidate;
mod layout;
mod numbers;
mod policy;
mod scanner;
mod template;

pub use self::candidate::{Candidate, Misaligned, RecordSink};
pub use self::policy::TextPolicy;
pub use self::scanner::{ScanMode, Scanner};
pub(crate) use self::template::GridTemplate;
