//! The formats that are written, and how one is chosen.

use std::path::Path;

use strum::{Display, EnumString, IntoStaticStr, VariantArray};

use crate::batch::Plan;
use crate::dialect::{GridStyle, Syntax};
use crate::source::Compression;

/// A way to write results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum Format {
    /// A character for each cell, on one line.
    Line,
    /// A line of numbers for each row.
    Spaced,
    /// A framed grid.
    Boxed,
    /// A table with a header, which keeps the input's other columns.
    Csv,
    /// The same, with tabs.
    Tsv,
    /// An object a line, which keeps them too.
    Jsonl,
    /// One list of those objects.
    Json,
    /// A NumPy array of `uint8` with the shape (n, side, side). A record with no grid is all zeros.
    Npy,
}

/// A file's name promises a format that is not written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a .{0} file cannot be written; end the name in .csv, .tsv, .jsonl, .json, .npy or .txt, and convert that"
)]
pub struct UnsupportedExtension(String);

/// The extensions of formats and codecs that are not written as rows.
const UNSUPPORTED_EXTENSIONS: &str = "parquet feather arrow avro orc xlsx xls ods pdf png jpg jpeg gif webp svg \
    html htm doc docx odt rtf tex epub zip tar tgz tbz tbz2 txz 7z rar lz4 lzma lz br sz npz pkl pickle pt h5 hdf5 \
    sqlite db xml opensudoku yaml yml toml";

impl Format {
    /// Whether it writes every column, or only a record's main value.
    #[inline]
    pub fn has_columns(self) -> bool {
        matches!(self, Format::Csv | Format::Tsv | Format::Jsonl | Format::Json)
    }

    #[inline]
    pub(super) fn is_json(self) -> bool {
        matches!(self, Format::Jsonl | Format::Json)
    }

    /// The format that is most like an input.
    pub fn like(input: &Plan) -> Format {
        match input.dialect.syntax {
            Syntax::Numbers | Syntax::Grids(GridStyle::Spaced) => Format::Spaced,
            Syntax::Grids(GridStyle::Other) => Format::Boxed,
            _ => Format::Line,
        }
    }

    /// What the extensions of a name such as `out.csv.gz` ask for.
    pub fn from_name(
        path: &Path,
    ) -> Result<(Option<Format>, Option<Compression>), UnsupportedExtension> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let mut extensions =
            name.split('.').skip(1).collect::<Vec<_>>().into_iter().rev().peekable();
        let compression =
            extensions.peek().and_then(|extension| Compression::from_extension(extension));
        let format = match extensions.nth(usize::from(compression.is_some())) {
            Some("ndjson") => Some(Format::Jsonl),
            Some(extension @ ("csv" | "tsv" | "jsonl" | "json" | "npy")) => extension.parse().ok(),
            Some(extension) if UNSUPPORTED_EXTENSIONS.split(' ').any(|it| it == extension) => {
                return Err(UnsupportedExtension(extension.into()));
            }
            _ => None,
        };
        Ok((format, compression))
    }
}
