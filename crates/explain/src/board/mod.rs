//! Units, candidates, sets of them, and the position of a puzzle that is being solved.

/// An array computed at compile time. `$filler` is any value of the entries' type.
macro_rules! lookup {
    ([$filler:expr; $length:expr], |$index:ident| $entry:expr) => {{
        let (mut entries, mut $index) = ([$filler; $length], 0);
        while $index < entries.len() {
            entries[$index] = $entry;
            $index += 1;
        }
        entries
    }};
}

mod candidate;
mod position;
mod sets;
mod unit;

pub use candidate::{Candidate, Candidates, Group};
pub(crate) use position::{Changes, Position};
pub use sets::{Cells, Digits};
pub(crate) use sets::{Places, digit_index};
pub use unit::{Unit, UnitKind, Units};
pub(crate) use unit::{common_peers, peers};
