//! Text from users, written so that it stays text.

/// Whether text is all letters, digits, dots and spaces, which no format has to escape.
#[inline(always)]
fn is_plain(text: &[u8]) -> bool {
    let is_special =
        |byte: u8| u8::from(!(byte.is_ascii_alphanumeric() | (byte == b'.') | (byte == b' ')));
    let find_special = |run: &[u8]| run.iter().fold(0, |found, &byte| found | is_special(byte));
    match text.last_chunk::<32>() {
        // Whole vectors, of which the last overlaps the one before.
        Some(last) => {
            text.as_chunks::<32>()
                .0
                .iter()
                .fold(find_special(last), |found, run| found | find_special(run))
                == 0
        }
        None => find_special(text) == 0,
    }
}

/// Writes a CSV field. Text that a spreadsheet would run as a formula gets an apostrophe first.
#[inline(always)]
pub fn write_csv_field(text: &[u8], output: &mut Vec<u8>) {
    if is_plain(text) {
        output.extend_from_slice(text)
    } else {
        write_escaped_csv_field(text, output)
    }
}

fn write_escaped_csv_field(text: &[u8], output: &mut Vec<u8>) {
    let guard: &[u8] = if resembles_formula(text) { b"'" } else { b"" };
    if !text.iter().any(|byte| b",\"\n\r;\t".contains(byte)) {
        output.extend_from_slice(guard);
        return output.extend_from_slice(text);
    }
    output.push(b'"');
    output.extend_from_slice(guard);
    let start = output.len();
    output.resize(start + 2 * text.len(), 0);
    let (_, _, written) = csv_core::quote(text, &mut output[start..], b'"', b'"', true);
    output.truncate(start + written);
    output.push(b'"');
}

/// Whether a spreadsheet could take a text for a formula.
fn resembles_formula(text: &[u8]) -> bool {
    if text.first().is_some_and(u8::is_ascii_alphanumeric) {
        return false;
    }
    let text = String::from_utf8_lossy(text);
    let mut characters = text.trim().chars();
    match (characters.next(), characters.as_str()) {
        _ if text.starts_with(['\t', '\r']) => true,
        (_, "") => false,
        (Some('=' | '@' | '＝' | '＠'), _) => true,
        (Some('+' | '＋'), rest) => !is_number(rest) && !is_phone_number(rest),
        (Some('-' | '－'), rest) => !is_number(rest),
        _ => false,
    }
}

/// Whether what follows a sign is a number in some format, such as `1,5`, `5 %`, `1e-3` or `inf`.
fn is_number(text: &str) -> bool {
    let is_part = |character: char| {
        character.is_numeric() || character.is_whitespace() || ".,'%$€£¥".contains(character)
    };
    text.replace(',', ".").parse::<f64>().is_ok() && !text.starts_with(['+', '-'])
        || text.chars().all(is_part)
}

fn is_phone_number(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_digit())
        && text.chars().all(|character| character.is_ascii_digit() || " -()".contains(character))
}

/// Writes a JSON string, and returns whether it could: text that is not UTF-8 becomes an array of
/// its bytes, so that nothing is altered.
#[inline(always)]
pub(super) fn write_json_text(text: &[u8], output: &mut Vec<u8>) -> bool {
    if is_plain(text) {
        output.push(b'"');
        output.extend_from_slice(text);
        output.push(b'"');
        return true;
    }
    let decoded = str::from_utf8(text);
    // Writing to memory cannot fail.
    let _ = match decoded {
        Ok(text) => serde_json::to_writer(output, text),
        Err(_) => serde_json::to_writer(output, text),
    };
    decoded.is_ok()
}

/// A member's name and its colon. Bytes that are not UTF-8 are escaped, as `\xe9`.
pub(super) fn format_json_key(name: &[u8]) -> Vec<u8> {
    let escaped = name
        .utf8_chunks()
        .flat_map(|chunk| chunk.valid().bytes().chain(chunk.invalid().escape_ascii()));
    let mut key = Vec::new();
    write_json_text(&escaped.collect::<Vec<_>>(), &mut key);
    key.push(b':');
    key
}
