//! The meaning of each word of a line in a notation.

use std::ops::Range;

use super::words::{
    Scalar, parse_dotted_number, parse_scalar, parse_wide_scalar, split_words, strip_punctuation,
    strip_quotes,
};
use crate::model::Notation;
use crate::model::board::{Cell, NULL_BLANK};
use crate::model::text::decode_characters;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    start: u32,
    end: u32,
    width: u32,
    pub(crate) kind: TokenKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum TokenKind {
    /// Each character is a cell, except for a `+` before a digit.
    Symbols,
    /// The whole token is one cell with this value, as `5`, `5.0`, `"5"` and `null` are.
    Cell(u8),
    Text,
}

impl Token {
    #[inline(always)]
    pub(crate) fn new(span: Range<usize>, kind: TokenKind) -> Token {
        let width = match kind {
            TokenKind::Symbols => span.len() as u32,
            TokenKind::Cell(_) => 1,
            TokenKind::Text => 0,
        };
        Token { start: span.start as u32, end: span.end as u32, width, kind }
    }

    /// Its range within the line.
    #[inline]
    pub(crate) fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// Its number of cells.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.width as usize
    }
}

/// A line and its tokens.
pub(crate) struct TokenizedLine<'a> {
    pub(crate) text: &'a [u8],
    /// The offset of the line in the whole text.
    pub(crate) offset: usize,
    pub(crate) tokens: &'a [Token],
    pub(crate) notation: &'a Notation,
    /// The number of cells in all tokens.
    pub(crate) cell_count: usize,
    /// The length of the longest token, in bytes.
    pub(crate) max_token_length: usize,
    pub(crate) has_text: bool,
}

/// Tokenizes `text`, which starts at `offset` of the whole text. `tokens` is the buffer to use.
pub(crate) fn tokenize_line<'a>(
    text: &'a [u8],
    offset: usize,
    notation: &'a Notation,
    tokens: &'a mut Vec<Token>,
) -> TokenizedLine<'a> {
    tokens.clear();
    split_words(
        text,
        #[inline(always)]
        |span| match text[span.clone()] {
            [symbol] => {
                let value = notation.symbols.parse_symbol(symbol);
                tokens.push(Token::new(span, value.map_or(TokenKind::Text, TokenKind::Cell)))
            }
            _ => tokens.extend(classify_word(text, span, notation)),
        },
    );
    if notation.side() != 9 {
        resolve_dotted_numbers(text, tokens, notation);
    }
    let (mut cell_count, mut max_token_length, mut has_text) = (0, 0, false);
    for token in tokens.iter() {
        cell_count += token.width();
        max_token_length = max_token_length.max(token.span().len());
        has_text |= token.width == 0;
    }
    TokenizedLine { text, offset, tokens, notation, cell_count, max_token_length, has_text }
}

/// Classifies a word of several characters. Returns `None` for a horizontal rule.
fn classify_word(line: &[u8], span: Range<usize>, notation: &Notation) -> Option<Token> {
    let word = &line[span.clone()];
    let are_cells = |text: &[u8]| text.iter().all(|&byte| notation.is_cell(byte));
    let parse_wide = |text| parse_wide_scalar(text).filter(|_| notation.side() > 9);
    let resolve = |scalar| match scalar {
        Scalar::Blank => Some(NULL_BLANK),
        Scalar::Number(number) => notation.symbols.parse_number(number),
    };
    if let Some(content) = strip_quotes(word) {
        let value = match content {
            [] | [b' '] => Some(NULL_BLANK),
            [symbol] => notation.symbols.parse_symbol(*symbol),
            _ => parse_wide(content).and_then(resolve),
        };
        return match value {
            Some(value) => Some(Token::new(span, TokenKind::Cell(value))),
            None => classify_word(line, span.start + 1..span.end - 1, notation),
        };
    }
    if let Some(value) = parse_wide(word).or_else(|| parse_scalar(word)).and_then(resolve) {
        return Some(Token::new(span, TokenKind::Cell(value)));
    }
    let is_all_cells = are_cells(word);
    if is_all_cells && is_prose_word(word, notation) {
        return Some(Token::new(span, TokenKind::Text));
    } else if is_all_cells && notation.is_token_width(word.len()) {
        return Some(Token::new(span, TokenKind::Symbols));
    } else if word.len() > 3 && word.iter().all(|&byte| byte == b'-') {
        return None;
    }
    if matches!(word, [.., b'.' | b'?' | b'*' | b'_']) {
        let bare = strip_punctuation(word);
        if are_cells(&word[bare.clone()]) && notation.is_token_width(bare.len()) {
            let span = span.start + bare.start..span.start + bare.end;
            return Some(Token::new(span, TokenKind::Symbols));
        }
    }
    if word.len() > notation.cell_count() && !is_all_cells {
        let symbols = || word.iter().filter(|&&byte| byte != b'+');
        if symbols().all(|&byte| notation.is_cell(byte)) {
            let width = symbols().count() as u32;
            return Some(Token { width, ..Token::new(span, TokenKind::Symbols) });
        }
    }
    Some(Token::new(span, if is_all_cells { TokenKind::Symbols } else { TokenKind::Text }))
}

/// Where digits are letters, words such as `Face` consist of digits too. Their case identifies them.
fn is_prose_word(word: &[u8], notation: &Notation) -> bool {
    let is_in_other_case =
        |&letter: &u8| notation.is_digit(letter) && !notation.symbols.contains(letter);
    word.len() < notation.side()
        && word.iter().all(u8::is_ascii_alphabetic)
        && word.iter().any(is_in_other_case)
}

/// `4.` is a digit and a blank where a box is two cells wide. It is one number in a row of such
/// numbers, as NumPy prints floats, as the label of a row, and at the end of a sentence.
fn resolve_dotted_numbers(line: &[u8], tokens: &mut [Token], notation: &Notation) {
    let parse = |token: &Token| {
        // The token may already have lost its dot as punctuation.
        let Range { start, end } = token.span();
        let word = &line[start..end + usize::from(line.get(end) == Some(&b'.'))];
        notation.symbols.parse_number(parse_dotted_number(word)?)
    };
    let (side, count) = (notation.side(), tokens.len());
    let dotted_count = tokens.iter().filter(|token| parse(token).is_some()).count();
    if dotted_count == 0 {
        return;
    }
    let labels_row = tokens[1..].iter().map(Token::width).sum::<usize>() == side;
    for index in 0..count {
        let Some(value) = parse(&tokens[index]) else { continue };
        let preceding = &tokens[index.saturating_sub(side - 1)..index];
        let ends_row = preceding.len() == side - 1 && preceding.iter().all(|cell| cell.width == 1);
        if dotted_count >= side || index == 0 && labels_row || ends_row {
            let span = tokens[index].span();
            let has_stop = dotted_count < side && line[span.end - 1] == b'.';
            let span = span.start..span.end - usize::from(has_stop);
            tokens[index] = Token::new(span, TokenKind::Cell(value));
        }
    }
}

impl<'a> TokenizedLine<'a> {
    /// The cells of some of its `tokens`.
    pub(crate) fn collect_cells(&self, tokens: &[Token]) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(tokens.iter().map(Token::width).sum());
        for token in tokens {
            let (span, offset) = (token.span(), self.offset);
            match token.kind {
                TokenKind::Cell(value) => {
                    cells.push(Cell::new(offset + span.start..offset + span.end, value))
                }
                TokenKind::Symbols => cells.extend(span.filter_map(|index| {
                    let value = self.notation.symbols.parse_symbol(self.text[index])?;
                    Some(Cell::new(offset + index..offset + index + 1, value))
                })),
                TokenKind::Text => {}
            }
        }
        cells
    }

    /// The cell of a `token` that has exactly one.
    #[inline]
    pub(crate) fn get_cell(&self, token: &Token) -> Option<Cell> {
        let value = match (token.kind, self.get_text(token)) {
            (TokenKind::Cell(value), _) => value,
            (TokenKind::Symbols, &[symbol]) => self.notation.symbols.parse_symbol(symbol)?,
            _ => return None,
        };
        Some(Cell::new(self.offset + token.span().start..self.offset + token.span().end, value))
    }

    #[inline]
    pub(crate) fn get_text(&self, token: &Token) -> &'a [u8] {
        &self.text[token.span()]
    }

    /// The separators between two of its tokens.
    pub(crate) fn get_separators(&self, before: &Token, after: &Token) -> &'a [u8] {
        &self.text[before.span().end..after.span().start]
    }

    /// The characters of `tokens`, with one for each token that spells a single cell.
    pub(crate) fn collect_characters(&self, tokens: &[Token]) -> Vec<char> {
        let mut characters = Vec::new();
        for token in tokens {
            match (token.kind, self.get_text(token)) {
                (TokenKind::Cell(_), [_, _, ..]) => characters.push('.'),
                (_, text) => characters.extend(decode_characters(text)),
            }
        }
        characters
    }
}
