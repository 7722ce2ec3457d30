//! The elements of an XML document that have one name, and their attributes.

use std::borrow::Cow;
use std::ops::Range;

use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use super::{DocumentError, MAX_VALUE_LENGTH};

/// The position within the open elements of a document.
#[derive(Clone, Debug, Default)]
pub(crate) struct XmlSplitter {
    open_elements: Vec<String>,
}

impl XmlSplitter {
    /// Calls `visit` with the range of each complete start tag in `text` that has this `name`.
    /// Returns the number of bytes that were consumed.
    pub(crate) fn split(
        &mut self,
        text: &[u8],
        is_eof: bool,
        name: &str,
        mut visit: impl FnMut(Range<usize>),
    ) -> Result<usize, DocumentError> {
        // Text and characters may be cut anywhere, but no entity or character contains `>`.
        let end = if is_eof {
            text.len()
        } else {
            memchr::memrchr(b'>', text).map_or(0, |last| last + 1)
        };
        let xml = str::from_utf8(&text[..end]).map_err(|error| DocumentError::Syntax {
            offset: error.valid_up_to(),
            cause: "the text is not in its declared encoding".into(),
        })?;
        let mut reader = Reader::from_str(xml);
        // A tag may have been opened in an earlier piece of the document.
        reader.config_mut().check_end_names = false;
        reader.config_mut().allow_unmatched_ends = true;
        loop {
            let offset = reader.buffer_position() as usize;
            let fail = |cause: String| Err(DocumentError::Syntax { offset, cause });
            match reader.read_event() {
                Ok(Event::Eof) if is_eof && !self.open_elements.is_empty() => {
                    return fail("it ends with elements still open".into());
                }
                Ok(Event::Eof) | Err(quick_xml::Error::Syntax(_)) if !is_eof => {
                    let is_too_large = text.len() - offset > MAX_VALUE_LENGTH;
                    return if is_too_large { Err(DocumentError::TooLarge) } else { Ok(offset) };
                }
                Ok(Event::Eof) => return Ok(offset),
                Err(error) => return fail(error.to_string()),
                Ok(Event::End(tag)) => {
                    let found = tag.name().into_inner();
                    if self.open_elements.pop().is_none_or(|expected| expected != found) {
                        return fail(format!("unexpected closing tag {found:?}"));
                    }
                }
                Ok(ref event @ (Event::Start(ref tag) | Event::Empty(ref tag))) => {
                    if let Event::Start(_) = event {
                        self.open_elements.push(tag.name().into_inner().into());
                    }
                    if tag.name().into_inner() == name {
                        visit(offset..reader.buffer_position() as usize);
                    }
                }
                Ok(_) => {}
            }
        }
    }
}

/// Calls `visit` with the name and the value of each attribute of a start `tag`.
pub(crate) fn visit_attributes(
    tag: &[u8],
    mut visit: impl FnMut(&str, Cow<str>),
) -> quick_xml::Result<()> {
    let tag = String::from_utf8_lossy(tag);
    let content = tag.trim_start_matches('<').trim_end_matches('>').trim_end_matches('/');
    let name_length = content.bytes().take_while(|byte| !byte.is_ascii_whitespace()).count();
    for attribute in quick_xml::events::attributes::Attributes::new(content, name_length) {
        let attribute = attribute?;
        visit(attribute.key.into_inner(), attribute.normalized_value(XmlVersion::Implicit1_0)?);
    }
    Ok(())
}
