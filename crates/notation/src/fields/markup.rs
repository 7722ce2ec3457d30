//! Replaces the Markdown and the JSON escapes of prompts and replies with white space.
//!
//! Every replacement has the length of the original, so each cell keeps its byte offset.

use memchr::{memchr, memchr_iter, memchr2_iter, memmem};

use crate::model::Notation;
use crate::model::text::find_line_end;

pub(super) fn strip_markup(text: &mut [u8], notation: &Notation) {
    for index in memchr2_iter(b'\\', b'\r', text).collect::<Vec<_>>() {
        match text[index..] {
            [b'\\', b'n', ..] => text[index..index + 2].copy_from_slice(b" \n"),
            [b'\r', next, ..] if next != b'\n' => text[index] = b'\n',
            _ => {}
        }
    }
    // In JSON that is stored as text, the last row of one string and the first of the next share a line.
    if text.starts_with(b"[{\"") || text.starts_with(b"{\"") {
        replace_all(text, b"\": \"", b'\n');
        replace_all(text, b"\":\"", b'\n');
    }
    join_wrapped_lists(text, notation);
    let has_stars = memchr(b'*', text).is_some();
    if has_stars {
        strip_block_emphasis(text, notation);
    }
    let mut start = 0;
    while start < text.len() {
        let end = find_line_end(text, start);
        let line = &mut text[std::mem::replace(&mut start, end + 1)..end];
        if line.len() > notation.cell_count() {
            split_at_row_labels(line, notation);
        }
        if has_stars {
            line.split_mut(|&byte| byte == b'\n').for_each(|row| strip_emphasis(row, notation));
        }
    }
    strip_ellipses(text, notation);
}

fn replace_all(text: &mut [u8], pattern: &[u8], filler: u8) {
    for start in memmem::find_iter(text, pattern).collect::<Vec<_>>() {
        text[start..start + pattern.len()].fill(filler);
    }
}

/// Joins the lines of a list of numbers whose lines are not rows, as NumPy and JSON printers wrap it.
fn join_wrapped_lists(text: &mut [u8], notation: &Notation) {
    let brackets: Vec<usize> = memchr2_iter(b'[', b']', text).collect();
    for &[open, close] in brackets.array_windows() {
        if (text[open], text[close]) != (b'[', b']') || memchr(b'\n', &text[open..close]).is_none()
        {
            continue;
        }
        let list = &mut text[open + 1..close];
        let is_number = |word: &[u8]| word.len() <= 2 && word.iter().all(u8::is_ascii_digit);
        let is_row = |line: &[u8]| {
            let numbers = line.split(|byte| b" ,".contains(byte)).filter(|word| !word.is_empty());
            numbers.count().abs_diff(notation.side()) <= 1
        };
        if list.split(|byte| b" ,\r\n".contains(byte)).all(is_number)
            && !list.split(|&byte| byte == b'\n').rev().skip(1).any(is_row)
        {
            list.iter_mut().filter(|byte| **byte == b'\n').for_each(|byte| *byte = b' ');
        }
    }
}

/// Splits `Row 1: 534678912, Row 2: ...` into lines. A label is any word with consecutive numbers.
fn split_at_row_labels(line: &mut [u8], notation: &Notation) {
    let is_letter = |byte: &&u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    // The offset and the word of each label in the current sequence, and the last number.
    let (mut starts, mut word, mut last_number) = (Vec::new(), 0..0, 0);
    let mut index = 0;
    while let Some(distance) = line[index..].iter().position(u8::is_ascii_digit) {
        let first = index + distance;
        index = first + line[first..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        let end = first - usize::from(matches!(line[..first], [.., b' ' | b'_']));
        let start = end - line[..end].iter().rev().take(16).take_while(is_letter).count();
        let is_label =
            index - first <= 2 && line[start..end].iter().any(|&it| !notation.is_cell(it));
        if !is_label
            || !matches!(line[..start], [] | [.., b' ' | b'"' | b'\'' | b'*' | b',' | b';'])
        {
            continue;
        }
        let number = line[first..index].iter().fold(0, |number, digit| number * 10 + digit - b'0');
        if number != last_number + 1 || !line[start..end].eq_ignore_ascii_case(&line[word]) {
            starts.clear();
        }
        (word, last_number) = (start..end, number);
        starts.push(start);
        if starts.len() == notation.side() {
            starts.drain(..).filter(|&start| start > 0).for_each(|start| line[start - 1] = b'\n');
        }
    }
}

/// Removes `**` before the first and after the last cell of a board that has no other star.
fn strip_block_emphasis(text: &mut [u8], notation: &Notation) {
    let stars: Vec<usize> = memchr_iter(b'*', text).collect();
    for &[first, open, close, last] in stars.array_windows() {
        let inner = &text[open + 1..close];
        let is_cell_or_stop = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'.';
        if (first + 1, close + 1) == (open, last)
            && inner.first().is_some_and(is_cell_or_stop)
            && inner.last().is_some_and(is_cell_or_stop)
            && inner.len() >= notation.cell_count()
        {
            [first, open, close, last].into_iter().for_each(|index| text[index] = b' ');
        }
    }
}

/// Removes the stars around a label, or in a row that has all its digits. Other stars are blanks.
fn strip_emphasis(line: &mut [u8], notation: &Notation) {
    let stars: Vec<usize> = memchr_iter(b'*', line).collect();
    if stars.len() < 2 {
        return;
    }
    let is_number = |word: &&[u8]| word.iter().all(|&byte| notation.is_digit(byte) || byte == b'0');
    let words = line.split(|byte| !byte.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let number_count = words.filter(is_number).filter(|word| *word != b"0").count();
    let digit_count = line.iter().filter(|&&byte| notation.is_digit(byte)).count();
    let is_full_row = |count| (notation.side()..=notation.side() + 1).contains(&count);
    if (is_full_row(digit_count) && notation.side() <= 9 || is_full_row(number_count))
        && line.array_windows().any(|&[star, next]| star == b'*' && next.is_ascii_alphanumeric())
        && !line.array_windows().any(|window| window == b" * ")
    {
        return stars.into_iter().for_each(|index| line[index] = b' ');
    }
    let pairs: Vec<usize> = memmem::find_iter(line, b"**").collect();
    for &[open, close] in pairs.as_chunks().0 {
        let is_letter = |&&byte: &&u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
        if line[open..close].iter().filter(is_letter).count() > 2 {
            line[open..open + 2].fill(b' ');
            line[close..close + 2].fill(b' ');
        }
    }
}

/// Removes three dots directly before or after a full board.
fn strip_ellipses(text: &mut [u8], notation: &Notation) {
    let length = notation.cell_count();
    let is_full_board = |run: Option<&[u8]>| {
        run.is_some_and(|run| {
            notation.is_digit(run[length - 1]) && run.iter().all(|&it| notation.is_digit(it))
        })
    };
    if memchr(b'.', text).is_none() {
        return;
    }
    for start in memmem::find_iter(text, b"...").collect::<Vec<_>>() {
        let before = start.checked_sub(length).map(|first| &text[first..start]);
        if is_full_board(before) || is_full_board(text.get(start + 3..start + 3 + length)) {
            text[start..start + 3].fill(b' ');
        }
    }
}
