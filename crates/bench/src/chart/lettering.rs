//! Text in a chart. SVG neither wraps nor measures it, so widths are estimated, on the wide side.

use maud::{Html, html};

use super::shapes::{Ink, Point, round};

pub(super) const FONT_SIZE: f64 = 13.0;

/// How wide a text is at most, in a font such as Helvetica.
pub(crate) fn text_width(text: &str) -> f64 {
    let ems = |character| match character {
        ' ' | '.' | ',' | ':' | ';' | 'i' | 'j' | 'l' | '(' | ')' | '/' | 'f' | 't' | 'r' => 0.36,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '\u{2000}'.. => 1.05,
        'A'..='Z' | '&' | '\u{100}'.. => 0.8,
        _ => 0.59,
    };
    text.chars().map(ems).sum::<f64>() * FONT_SIZE
}

/// The words of a text, in lines no wider than `width`, unless one word is.
pub(super) fn wrap(text: &str, width: f64) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if text_width(&format!("{line} {word}")) <= width => {
                *line += &format!(" {word}")
            }
            _ => lines.push(word.into()),
        }
    }
    lines
}

/// One line of text.
pub(crate) struct Label {
    text: String,
    ink: Ink,
    anchor: &'static str,
    is_bold: bool,
    is_upright: bool,
}

impl Label {
    pub(crate) fn new(text: &str) -> Label {
        // XML has no way to write these.
        let text =
            text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
        Label { text, ink: Ink::Text, anchor: "start", is_bold: false, is_upright: false }
    }

    pub(crate) fn soft(text: &str) -> Label {
        Label { ink: Ink::Soft, ..Label::new(text) }
    }

    pub(crate) fn bold(self) -> Label {
        Label { is_bold: true, ..self }
    }

    pub(crate) fn centred(self) -> Label {
        Label { anchor: "middle", ..self }
    }

    /// Ends at its place, instead of starting there.
    pub(crate) fn ending(self) -> Label {
        Label { anchor: "end", ..self }
    }

    /// Reads upwards.
    pub(crate) fn upright(self) -> Label {
        Label { is_upright: true, ..self }
    }

    /// Drops the middle of a text that is too wide. Long names tend to differ at their ends.
    pub(crate) fn within(self, width: f64) -> Label {
        if text_width(&self.text) <= width {
            return self;
        }
        let characters: Vec<char> = self.text.chars().collect();
        let keeping = |kept: usize| {
            let (start, end) =
                (&characters[..kept / 3], &characters[characters.len() - (kept - kept / 3)..]);
            start.iter().chain(&['…']).chain(end).collect::<String>()
        };
        let shorter = (0..characters.len().min(200)).rev().map(keeping);
        Label {
            text: { shorter }.find(|text| text_width(text) <= width).unwrap_or_default(),
            ..self
        }
    }

    /// Draws it with the middle of its height at `y`.
    pub(crate) fn at(self, (x, y): Point) -> Html {
        let turn = self.is_upright.then(|| format!("rotate(-90 {} {})", round(x), round(y)));
        html! {
            text x=(round(x)) y=(round(y + 0.35 * FONT_SIZE)) fill=(self.ink) text-anchor=(self.anchor)
                font-weight=[self.is_bold.then_some("bold")] transform=[turn] { (self.text) }
        }
    }
}
