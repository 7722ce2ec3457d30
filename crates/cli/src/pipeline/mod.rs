//! The one way from files to results: bytes, records, answers, bytes.

mod answer;
mod answer_file;
mod delivery;
mod feed;
mod job;
mod other_box;
mod progress;
mod proper;
mod read_back;
mod report;
mod run;
pub mod schedule;
mod status;
mod turns;

pub use self::answer::{Answer, Failure};
pub use self::answer_file::AnswerFile;
pub use self::delivery::{Delivery, place};
pub use self::feed::open;
pub use self::job::{Batch, Job, Kind, Solvers};
pub use self::read_back::ReadBack;
pub use self::report::{Report, describe_quote, describe_skipped};
pub use self::run::{Gives, Pipeline};
pub use self::status::RecordStatus;
pub use self::turns::{Turn, Turns};
