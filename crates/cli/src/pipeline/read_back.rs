//! The flags without which an output would be read as other puzzles.

use std::collections::BTreeSet;

use ninefold_core::{Geometry, Puzzle};
use ninefold_formats::{Format, Puzzles, Records};

/// The properties of the written boards that their format does not record.
#[derive(Default)]
pub struct ReadBack {
    sides: BTreeSet<usize>,
    flags: BTreeSet<String>,
}

impl ReadBack {
    /// Notes that the puzzles of `records` are written in `format`.
    pub fn add_records(&mut self, records: &Records, format: Format) {
        let (notation, mut previous) = (records.notation(), None);
        match records.puzzles() {
            Puzzles::Boards(boards) => (boards.iter().map(Puzzle::geometry))
                .filter(|&geometry| previous.replace(geometry) != Some(geometry))
                .for_each(|geometry| self.add_geometry(geometry, format)),
            Puzzles::Grids([]) => return,
            _ => self.add_geometry(Geometry::NINE, format),
        }
        if !notation.symbols().are_detectable() && format != Format::Npy {
            self.flags.insert(format!("--symbols {}", notation.symbols()));
        }
    }

    /// Notes that a board of this `geometry` is written in `format`.
    pub fn add_geometry(&mut self, geometry: Geometry, format: Format) {
        self.sides.insert(geometry.side());
        if format != Format::Boxed && Geometry::with_side(geometry.side()).ok() != Some(geometry) {
            self.flags.insert(format!("--box {geometry}"));
        }
    }

    pub fn merge(&mut self, other: &ReadBack) {
        self.sides.extend(&other.sides);
        self.flags.extend(other.flags.iter().cloned());
    }

    /// The flags that a reader needs, if it needs any.
    pub fn format_flags(&self) -> Option<String> {
        let size = (self.sides.len() > 1).then_some("--size any");
        let flags: Vec<&str> = size.into_iter().chain(self.flags.iter().map(|it| &**it)).collect();
        (!flags.is_empty()).then(|| flags.join(" "))
    }
}
