//! Headings, tables and notes, for a terminal or for Markdown.

use comfy_table::{CellAlignment, presets};

use super::table::Table;

/// How a report is written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// Aligned columns.
    Text,
    /// For a pull request or a job summary.
    Markdown,
}

/// A report being written. Whatever is given to it stays text, and never becomes markup.
pub(crate) struct TextPage {
    style: Style,
    text: String,
}

impl TextPage {
    pub(crate) fn new(style: Style) -> TextPage {
        TextPage { style, text: String::new() }
    }

    /// A report with a verdict where its reader looks first: at the top of a pull request's
    /// summary, and at the bottom of a terminal.
    pub(crate) fn with_verdict(
        style: Style,
        verdict: &str,
        body: impl FnOnce(&mut Self),
    ) -> String {
        let mut page = TextPage::new(style);
        if style == Style::Markdown {
            page.line(format!("## {}\n", page.escape(verdict)));
        }
        body(&mut page);
        if style == Style::Text {
            page.paragraph(verdict);
        }
        page.finish()
    }

    pub(crate) fn heading(&mut self, heading: &str) {
        self.end_paragraph();
        match self.style {
            Style::Text => self.line(self.escape(heading)),
            Style::Markdown => self.line(format!("### {}\n", self.escape(heading))),
        }
    }

    /// A sentence directly under a heading.
    pub(crate) fn lead(&mut self, lead: &str) {
        self.line(self.escape(lead) + if self.style == Style::Markdown { "\n" } else { "" });
    }

    pub(crate) fn note(&mut self, note: &str) {
        self.line(format!("- {}", self.escape(note)));
    }

    /// A note with the puzzles that it is about, which Markdown folds away.
    pub(crate) fn note_with_puzzles(&mut self, note: &str, puzzles: &[String]) {
        self.note(note);
        let is_folded = self.style == Style::Markdown && !puzzles.is_empty();
        if is_folded {
            self.line("  <details><summary>Puzzles</summary>\n".into());
        }
        for puzzle in puzzles {
            self.line(format!("  - {}", self.escape(puzzle)));
        }
        if is_folded {
            self.line("\n  </details>".into());
        }
    }

    pub(crate) fn paragraph(&mut self, paragraph: &str) {
        self.end_paragraph();
        self.line(self.escape(paragraph));
    }

    pub(crate) fn table(&mut self, table: &Table) {
        if table.rows.is_empty() {
            return;
        }
        let mut drawn = comfy_table::Table::new();
        drawn.set_header(table.header.iter().map(|name| self.escape(name)));
        drawn.add_rows(table.rows.iter().map(|row| row.iter().map(|cell| self.escape(cell))));
        let (preset, padding, after) = match self.style {
            Style::Text => (presets::NOTHING, (2, 0), ""),
            Style::Markdown => (presets::ASCII_MARKDOWN, (1, 1), "\n"),
        };
        for (index, column) in drawn.load_style(preset).column_iter_mut().enumerate() {
            let alignment = if index == 0 { CellAlignment::Left } else { CellAlignment::Right };
            column.set_padding(padding).set_cell_alignment(alignment);
        }
        self.line(drawn.trim_fmt() + after);
    }

    pub(crate) fn finish(self) -> String {
        self.text
    }

    fn escape(&self, text: &str) -> String {
        let mut escaped = String::new();
        for character in text.chars() {
            if self.style == Style::Markdown && "\\`*_[]<>|&#~@!$".contains(character) {
                escaped.push('\\');
            }
            escaped.push(if character.is_control() { ' ' } else { character });
        }
        escaped
    }

    fn line(&mut self, line: String) {
        self.text += &line;
        self.text.push('\n');
    }

    fn end_paragraph(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }
}
