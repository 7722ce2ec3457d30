//! From a file or a pipe to bytes: opening, decompression and decoding. It knows nothing of Sudoku.

mod compression;
mod input;
mod shared;
mod stream;

pub use self::compression::Compression;
pub use self::input::Source;
pub(crate) use self::shared::SharedBytes;
pub(crate) use self::stream::ByteStream;
