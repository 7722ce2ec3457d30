//! Formats that their first bytes identify.

use crate::dialect::Container;
use crate::error::ReadError;
use crate::split::npy;

/// Formats that are not read: the offset and the bytes of a signature, and advice.
const UNSUPPORTED: [(usize, &[u8], &str); 9] = [
    (
        0,
        b"PK\x03\x04",
        "a zip archive, a NumPy .npz or a workbook; pipe one member in with `unzip -p FILE MEMBER`, or save the sheet as CSV",
    ),
    (257, b"ustar", "a tar archive; pipe one member in with `tar -xOf FILE MEMBER`"),
    (0, b"\x04\x22\x4d\x18", "lz4 data; pipe it in with `lz4 -dc FILE`"),
    (0, b"\xd0\xcf\x11\xe0", "a workbook; save the sheet as CSV"),
    (
        0,
        b"PAR1",
        "a Parquet table; in Python, `pandas.read_parquet(FILE).to_json(\"out.jsonl\", orient=\"records\", lines=True)` converts it",
    ),
    (
        0,
        b"ARROW1",
        "an Arrow table; in Python, `pandas.read_feather(FILE).to_json(\"out.jsonl\", orient=\"records\", lines=True)` converts it",
    ),
    (0, b"%PDF", "a PDF; `pdftotext -layout FILE -` may extract its text"),
    (0, b"\x89PNG", "an image, and only text is read"),
    (0, b"\xff\xd8\xff", "an image, and only text is read"),
];

/// The container that the signature of `bytes` shows. It is an error if that is not supported, or
/// if the `requested` container is NumPy and the signature is not.
pub(super) fn detect_signature(
    bytes: &[u8],
    requested: Option<Container>,
) -> Result<Option<Container>, ReadError> {
    // A tar header has zeros before its signature, which text does not.
    let has_signature = |(offset, signature, _): &&(usize, &[u8], &str)| {
        bytes.get(*offset..).is_some_and(|rest| rest.starts_with(signature))
            && (*offset == 0 || bytes[offset - 1] == 0)
    };
    match UNSUPPORTED.iter().find(has_signature) {
        Some((_, _, description)) => Err(ReadError::UnsupportedFormat(description)),
        None if bytes.starts_with(npy::MAGIC) => Ok(Some(Container::Npy)),
        None if requested == Some(Container::Npy) => {
            Err(ReadError::UnsupportedFormat("not a NumPy array"))
        }
        None => Ok(None),
    }
}

pub(super) fn is_xml(first_line: &[u8]) -> bool {
    [&b"<?xml"[..], b"<opensudoku", b"<!--"].iter().any(|start| first_line.starts_with(start))
}

/// Whether `bytes` start with more control characters than a typo would add.
pub(crate) fn is_binary(bytes: &[u8]) -> bool {
    let start = &bytes[..bytes.len().min(512)];
    let is_control = |byte: &&u8| **byte < 32 && !b"\t\n\r\x0c\x1a\x1b".contains(byte);
    start.iter().filter(is_control).count() > 1 + start.len() / 64
}
