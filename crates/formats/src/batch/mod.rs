//! Reading an input: its plan, its chunks, and the batches of records that they parse to.

mod answer_reader;
mod answers;
mod chunk;
mod conservation;
mod other_fields;
mod owned;
mod plan;
mod prefix;
mod reader;
mod records;

pub use self::answer_reader::{AnswerKind, AnswerReader, Pairing};
pub use self::answers::{Answers, Replies};
pub use self::chunk::Chunk;
pub use self::conservation::Conservation;
pub use self::owned::{OwnedRecord, RecordIter, open_argument, read};
pub use self::plan::Plan;
pub use self::reader::{Claim, Reader};
pub use self::records::{Record, Records};
