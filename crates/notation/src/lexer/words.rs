//! Splitting a line into words, and the spellings of a cell that are the same in every notation.

use std::ops::Range;

use crate::model::symbols::BLANKS;
use crate::model::text::decode_characters;

#[derive(Clone, Copy, PartialEq)]
enum ByteClass {
    Word,
    Separator,
    /// Its class depends on the bytes around it.
    Contextual,
}

const ASCII_SEPARATORS: &[u8] = b" \t\r\n\x0c\x1a|!:+,;\"'`[]{}()<>/\\=&$";

const BYTE_CLASSES: [ByteClass; 256] = {
    let (mut classes, mut byte) = ([ByteClass::Contextual; 256], 0);
    while byte < 128 {
        if !matches!(byte as u8, b'"' | b'\'' | b'<' | b'\\' | b'+' | b'#') {
            classes[byte] = ByteClass::Word;
        }
        byte += 1;
    }
    let mut index = 0;
    while index < ASCII_SEPARATORS.len() {
        let byte = ASCII_SEPARATORS[index] as usize;
        if matches!(classes[byte], ByteClass::Word) {
            classes[byte] = ByteClass::Separator;
        }
        index += 1;
    }
    classes
};

/// Whether `character` can separate cells: white space, a delimiter, a bracket, a quote or a frame.
#[inline]
pub fn is_separator(character: char) -> bool {
    match u8::try_from(character) {
        Ok(byte @ 0..128) => BYTE_CLASSES[usize::from(byte)] != ByteClass::Word && byte != b'#',
        _ => {
            matches!(character, '\u{2500}'..='\u{257f}')
                || character.is_whitespace()
                || "¦‖“”‘’，、。：；！？（）「」【】\u{feff}\u{200b}".contains(character)
        }
    }
}

/// Whether `character` is of a script in which a word can touch a number without a space.
fn is_unspaced_script(character: char) -> bool {
    matches!(character, '\u{0e00}'..='\u{11ff}' | '\u{3040}'..='\u{d7af}')
}

/// Calls `visit` with the range of each word of `line`. A quoted cell includes its quotes.
#[inline(always)]
pub(crate) fn split_words(line: &[u8], mut visit: impl FnMut(Range<usize>)) {
    let (mut start, mut word_end, mut run_end) = (0, usize::MAX, 0);
    while let Some(&byte) = line.get(start) {
        let class = BYTE_CLASSES[usize::from(byte)];
        if class == ByteClass::Separator {
            start += 1;
            continue;
        }
        let mut end = start;
        while line.get(end).is_some_and(|&byte| BYTE_CLASSES[usize::from(byte)] == ByteClass::Word)
        {
            end += 1;
        }
        if line
            .get(end)
            .is_some_and(|&next| BYTE_CLASSES[usize::from(next)] != ByteClass::Separator)
        {
            match find_word_end(line, start, word_end == start, &mut run_end) {
                Ok(found) => end = found,
                Err(separator_length) => {
                    start += separator_length;
                    continue;
                }
            }
        }
        if byte != b'.' || !is_full_stop(line, start..end) {
            visit(start..end);
        }
        (start, word_end) = (end, end);
    }
}

/// The end of the word at `start`, or as `Err` the length of the separator there. `run_end` is the
/// offset up to which `find_marked_run` has searched.
#[inline(never)]
fn find_word_end(
    line: &[u8],
    start: usize,
    follows_word: bool,
    run_end: &mut usize,
) -> Result<usize, usize> {
    if let Some(length) = measure_quoted_cell(&line[start..]).filter(|_| !follows_word) {
        return Ok(start + length);
    }
    let (mut end, mut is_unspaced_word) = (start, None);
    while let Some(&byte) = line.get(end) {
        let (character, length) = decode_first(&line[end..]);
        let ends_word = match byte {
            b'#' => end > start,
            b'+' if matches!(line[start..end], [.., b'0'..=b'9', b'e' | b'E']) => false,
            b'+' if end > start && start >= *run_end => {
                return Ok(find_marked_run(line, start, run_end).unwrap_or(end));
            }
            _ => is_separator(character),
        };
        let is_unspaced = is_unspaced_script(character);
        if ends_word && end == start {
            return Err(measure_markup(&line[start..]).unwrap_or(length));
        } else if ends_word || *is_unspaced_word.get_or_insert(is_unspaced) != is_unspaced {
            break;
        }
        end += length;
    }
    Ok(end)
}

#[inline]
fn decode_first(text: &[u8]) -> (char, usize) {
    match text[0] {
        byte @ 0..128 => (byte.into(), 1),
        _ => match decode_characters(&text[..text.len().min(4)]).next() {
            Some(character) if character != char::REPLACEMENT_CHARACTER => {
                (character, character.len_utf8())
            }
            _ => (char::REPLACEMENT_CHARACTER, 1),
        },
    }
}

/// HoDoKu writes `+` before each digit that the player placed. Returns the end of such a board.
fn find_marked_run(line: &[u8], start: usize, run_end: &mut usize) -> Option<usize> {
    let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'+');
    let run = &line[start..][..line[start..].iter().take_while(is_part).count()];
    *run_end = start + run.len();
    let cell_count = run.iter().filter(|&&byte| byte != b'+').count();
    let marks_digits = run.split(|&byte| byte == b'+').skip(1).all(|part| match part.first() {
        Some(first) => first.is_ascii_alphanumeric() && *first != b'0',
        None => false,
    });
    let is_board = cell_count >= 16 && cell_count.isqrt().pow(2) == cell_count;
    (is_board && marks_digits).then_some(*run_end)
}

/// The length of the HTML tag, the escape or the TeX command that `text` starts with.
fn measure_markup(text: &[u8]) -> Option<usize> {
    match text {
        [b'<', b'/' | b'a'..=b'z' | b'A'..=b'Z', ..] => {
            Some(text.iter().take(40).position(|&byte| byte == b'>')? + 1)
        }
        [b'\\', b'u', code @ ..] if code.get(..4)?.iter().all(u8::is_ascii_hexdigit) => Some(6),
        [b'\\', name @ ..] => {
            Some(1 + name.iter().take_while(|byte| byte.is_ascii_lowercase()).count())
        }
        _ => None,
    }
}

/// The length of the cell in quotes, such as `"5"`, `"12"` or `''`, that `text` starts with.
fn measure_quoted_cell(text: &[u8]) -> Option<usize> {
    let (&quote, rest) = text.split_first().filter(|(quote, _)| matches!(quote, b'"' | b'\''))?;
    let content = &rest[..rest.iter().take(3).position(|&byte| byte == quote)?];
    let is_cell = match content {
        [] => rest.len() > 1,
        [byte] => byte.is_ascii_alphanumeric() || *byte == b' ' || BLANKS.contains(byte),
        _ => parse_wide_scalar(content).is_some(),
    };
    let next = rest.get(content.len() + 1);
    let is_delimited = next.is_none_or(|&next| next != quote && is_separator(next.into()));
    (is_cell && is_delimited).then_some(content.len() + 2)
}

/// Whether a word is the dot that ends a sentence after a bracket, as in `[5, 3, _]).`.
fn is_full_stop(line: &[u8], word: Range<usize>) -> bool {
    word.len() == 1
        && matches!(line[..word.start], [.., b']' | b')' | b'}' | b'>' | b'`'])
        && line[word.end..].trim_ascii_start().first().is_none_or(u8::is_ascii_uppercase)
}

/// A word of several characters that spells one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Scalar {
    Blank,
    /// A number below 100.
    Number(u8),
}

/// Parses a cell as programs print it: `null`, `None`, `nan`, `-1`, `5.0` or `5.000e+00`.
#[inline]
pub(crate) fn parse_scalar(word: &[u8]) -> Option<Scalar> {
    let is_zero_fraction = |rest: &[u8]| {
        let exponent = &rest[rest.iter().take_while(|&&byte| byte == b'0').count()..];
        rest.len() < 30 && matches!(exponent, [] | [b'e' | b'E', b'+', b'0', b'0'])
    };
    let is_null = |name: &str| name.as_bytes().eq_ignore_ascii_case(word);
    match word {
        [b'-', b'1'] => Some(Scalar::Blank),
        [b'-', b'1', b'.', b'0', rest @ ..] if is_zero_fraction(rest) => Some(Scalar::Blank),
        [digit @ b'0'..=b'9', b'.', b'0', rest @ ..] if is_zero_fraction(rest) => {
            Some(Scalar::Number(digit - b'0'))
        }
        [b'n' | b'N', ..] if ["none", "null", "nan"].into_iter().any(is_null) => {
            Some(Scalar::Blank)
        }
        _ => None,
    }
}

/// Parses a spelling that is one cell only above 9x9: `12`, `07`, `12.0`, `1.2e+01` or `..`.
#[inline]
pub(crate) fn parse_wide_scalar(word: &[u8]) -> Option<Scalar> {
    let (tens, ones) = match *word {
        [first @ (b'.' | b'-' | b'_'), second] if first == second => return Some(Scalar::Blank),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9']
        | [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', b'0'] => (tens, ones),
        [tens @ b'1'..=b'9', b'.', ones @ b'0'..=b'9', ref zeros @ .., b'e', b'+', b'0', b'1']
            if zeros.iter().all(|&digit| digit == b'0') =>
        {
            (tens, ones)
        }
        _ => return None,
    };
    Some(Scalar::Number((tens - b'0') * 10 + ones - b'0'))
}

/// Parses a number of one or two digits with a dot after it, such as `4.` or `12.`.
pub(crate) fn parse_dotted_number(word: &[u8]) -> Option<u8> {
    match *word {
        [ones @ b'0'..=b'9', b'.'] => Some(ones - b'0'),
        [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.'] => Some((tens - b'0') * 10 + ones - b'0'),
        _ => None,
    }
}

/// The content of a word that is a quoted cell.
#[inline]
pub(crate) fn strip_quotes(word: &[u8]) -> Option<&[u8]> {
    match word {
        [b'"' | b'\'', content @ .., _] => Some(content),
        _ => None,
    }
}

/// The range of `word` without closing punctuation and Markdown emphasis, as in `**534**.`. A
/// character that also occurs inside the word is a blank, and is kept.
pub(crate) fn strip_punctuation(word: &[u8]) -> Range<usize> {
    let mut bare = 0..word.len();
    if let [rest @ .., last @ (b'.' | b'?')] = word
        && (!rest.contains(last) || rest.len() == 1)
    {
        bare.end -= 1;
    }
    for emphasis in [&b"**"[..], b"__", b"*", b"_"] {
        let inner =
            word[bare.clone()].strip_prefix(emphasis).and_then(|rest| rest.strip_suffix(emphasis));
        if inner.is_some_and(|inner| !inner.contains(&emphasis[0])) {
            return bare.start + emphasis.len()..bare.end - emphasis.len();
        }
    }
    bare
}

/// Estimates the number of cells in `text` when its notation is unknown. Words that are all
/// numbers count as one cell each. Otherwise each character counts, except in lower-case words.
pub fn count_cells(text: &[u8]) -> usize {
    let (mut word_count, mut character_count, mut are_scalars) = (0, 0, true);
    split_words(text, |span| {
        let word = &text[span];
        let is_scalar = word.len() == 1 || parse_scalar(word).or(parse_wide_scalar(word)).is_some();
        let is_prose = word.len() < 16 && word.iter().all(u8::is_ascii_alphabetic);
        if is_scalar || !is_prose || !word.iter().any(u8::is_ascii_lowercase) {
            (word_count, character_count) = (word_count + 1, character_count + word.len());
            are_scalars &= is_scalar || word.len() == 2;
        }
    });
    // Eight pairs are the box rows of a 4x4 board.
    let is_small_board = (word_count, character_count) == (8, 16);
    if are_scalars && !is_small_board { word_count } else { character_count }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn collect_words(line: &str) -> Vec<&str> {
        let mut words = Vec::new();
        split_words(line.as_bytes(), |span| words.push(&line[span]));
        words
    }

    #[test]
    fn separators_and_markup_end_words() {
        for (line, expected) in [
            ("[[5, None, \"3\"], 12.. | note]", &["5", "None", "\"3\"", "12..", "note"][..]),
            ("<td>5</td>│6\\hline 7\\u25028", &["5", "6", "7", "8"]),
            ("'', ' ', it's \"ab\"", &["''", "' '", "it", "s", "ab"]),
            ("[5, _]). Next", &["5", "_", "Next"]),
            ("1+2 5.0e+00 a#b", &["1", "2", "5.0e+00", "a", "#b"]),
            ("答案是1234。12é4", &["答案是", "1234", "12é4"]),
            (":+1..+4.4....4.4..1:", &["1..+4.4....4.4..1"]),
        ] {
            assert_eq!(collect_words(line), expected, "{line}");
        }
    }

    #[test]
    fn scalars_parse_only_when_they_are_whole_numbers() {
        assert_eq!(parse_scalar(b"5.000e+00"), Some(Scalar::Number(5)));
        assert_eq!(parse_scalar(b"NaN"), Some(Scalar::Blank));
        assert_eq!(parse_scalar(b"5.05"), None);
        assert_eq!(parse_wide_scalar(b"1.200e+01"), Some(Scalar::Number(12)));
        assert_eq!(parse_wide_scalar(b"1.250e+01"), None);
    }
}
