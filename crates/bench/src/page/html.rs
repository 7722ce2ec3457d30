//! What the HTML pages share.

use maud::{DOCTYPE, Html, html};

use super::table::Table;

/// A whole page, in one file that needs no network.
pub fn document(title: &str, body: Html) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (Html::from_already_escaped_const(include_str!("style.css"))) }
            }
            body { main { h1 { (title) } (body) } }
        }
    };
    page.into_string()
}

/// A column may be named for a user's solver, which must not pick a style.
fn class(column: &str) -> Option<&str> {
    ["commit", "date", "time", "nodes", "note", "machine"].contains(&column).then_some(column)
}

impl Table {
    pub(crate) fn to_html(&self) -> Html {
        html! { div.scroll { table {
            thead { tr { @for name in &self.header { th class=[class(name)] { (name) } } } }
            tbody { @for row in &self.rows {
                tr { @for (name, cell) in self.header.iter().zip(row) { td class=[class(name)] { (cell) } } }
            } }
        } } }
    }
}
