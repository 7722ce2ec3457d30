//! How a text separates its grids and their bands.

use crate::lines::{BlankSet, Row};
use crate::model::board::EMPTY_FIELD;

/// Consecutive lines between two rows that are empty or are borders.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Gap {
    pub(super) empty_lines: usize,
    pub(super) borders: usize,
    /// How many of those lines could also have been a row of blanks.
    pub(super) blank_rows: usize,
}

impl Gap {
    pub(super) fn is_empty(self) -> bool {
        self.empty_lines + self.borders == 0
    }
}

/// The layout of the grids so far. It is inferred while reading, and not from a prefix, because the
/// first grid in a pipe is answered before any gap has arrived.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct GridLayout {
    /// The kinds of blank that rows with a given have used.
    pub(super) blanks: BlankSet,
    pub(super) has_grid: bool,
    /// The last gap between two grids, and the last gap within one.
    pub(super) grid_gap: Option<Gap>,
    pub(super) band_gap: Option<Gap>,
    /// The number of empty rows between the grids of a spreadsheet whose blanks are empty too.
    pub(super) spacer_rows: usize,
}

impl GridLayout {
    pub(super) fn has_blank(&self, value: u8) -> bool {
        self.blanks & 1 << value != 0
    }

    /// Whether grids and bands have the same gap, so that a missing band shifts all later grids.
    pub(super) fn has_one_kind_of_gap(&self) -> bool {
        self.band_gap.is_some() && self.band_gap == self.grid_gap
    }
}

/// The numbers of empty spreadsheet rows above the first grid and between two grids, if such rows
/// follow every grid in `rows`. Unless `is_complete`, the last grid may be partial.
pub(super) fn find_spacer_rows(
    rows: &[Row],
    side: usize,
    is_complete: bool,
) -> Option<(usize, usize)> {
    let is_empty = |row: &Row| row.get_uniform_blank() == Some(EMPTY_FIELD);
    let fits = |&(above, between): &(usize, usize)| {
        let is_spaced_grid = |grid: &[Row]| {
            (grid.len() >= side || !is_complete) && grid.iter().skip(side).all(is_empty)
        };
        rows.len() > above + side + between
            && rows[..above].iter().all(is_empty)
            && rows[above..].chunks(side + between).all(is_spaced_grid)
    };
    (0..4).flat_map(|above| (1..4).map(move |between| (above, between))).find(fits)
}
