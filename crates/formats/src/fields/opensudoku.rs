//! OpenSudoku's XML, in which each `game` element is a record.

use crate::split::xml::visit_attributes;

pub(crate) const RECORD_ELEMENT: &str = "game";

/// Calls `visit` with each attribute of a `game` tag. The one with the cells is named `puzzle`.
pub(crate) fn visit_fields(
    tag: &[u8],
    mut visit: impl FnMut(&str, &[u8]),
) -> quick_xml::Result<()> {
    visit_attributes(tag, |name, value| match name {
        "data" | "cells_data" => {
            visit("puzzle", extract_givens(&value).as_deref().unwrap_or(&value).as_bytes())
        }
        _ => visit(name, value.as_bytes()),
    })
}

/// The givens of a saved game: `version: N`, then `value|notes|editable|` for each cell.
fn extract_givens(data: &str) -> Option<String> {
    let (_, cells) = data.strip_prefix("version: ")?.split_once(char::is_whitespace)?;
    let fields: Vec<&str> = cells.trim().trim_end_matches('|').split('|').collect();
    let per_cell =
        Some(fields.len() / 81).filter(|&count| count >= 2 && count * 81 == fields.len())?;
    Some(
        fields
            .chunks(per_cell)
            .map(|cell| if cell[per_cell - 1] == "0" { cell[0] } else { "0" })
            .collect(),
    )
}
