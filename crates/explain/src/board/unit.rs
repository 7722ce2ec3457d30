//! Rows, columns and boxes, and which cells see one another.

use std::fmt;

use ninefold_core::Cell;

use super::sets::{Cells, Places, bit_set};

/// What a [`Unit`] is.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::IntoStaticStr,
    strum::VariantArray,
)]
#[strum(serialize_all = "kebab-case")]
pub enum UnitKind {
    /// Three rows by three columns.
    Box,
    /// A line across.
    Row,
    /// A line down.
    Column,
}

/// A box, a row or a column. It prints as `box 1` to `column 9`.
///
/// ```
/// use ninefold_core::Cell;
/// use ninefold_explain::{Unit, UnitKind};
///
/// let unit = Unit::around(Cell::from_row_column(4, 1).unwrap(), UnitKind::Box);
/// assert_eq!(unit.to_string(), "box 4");
/// assert_eq!(unit.cells().first().unwrap().to_string(), "r4c1");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Unit(u8);

bit_set! {
    /// A set of units: boxes first, then rows, then columns.
    pub struct Units(u32) of Unit;
    bit_of: Unit::index, member_at: |bit| (bit < 27).then_some(Unit(bit as u8))
}

impl Unit {
    /// The unit of a kind that a cell is in.
    #[inline]
    pub const fn around(cell: Cell, kind: UnitKind) -> Unit {
        let number = match kind {
            UnitKind::Box => cell.box_index(),
            UnitKind::Row => cell.row(),
            UnitKind::Column => cell.column(),
        };
        Unit::of_kind(kind, number)
    }

    /// Whether it is a box, a row or a column.
    #[inline]
    pub const fn kind(self) -> UnitKind {
        [UnitKind::Box, UnitKind::Row, UnitKind::Column][self.index() / 9]
    }

    /// Which of its kind it is, from 0. Boxes count in reading order.
    #[inline]
    pub const fn number(self) -> usize {
        self.index() % 9
    }

    /// Its nine cells.
    #[inline]
    pub fn cells(self) -> Cells {
        UNIT_CELLS[self.index()]
    }

    pub(crate) const fn of_kind(kind: UnitKind, number: usize) -> Unit {
        Unit::at(kind as usize * 9 + number)
    }

    pub(crate) const fn at(index: usize) -> Unit {
        Unit(index as u8)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }

    /// The cell at a place, which counts in reading order.
    #[inline]
    pub(crate) const fn cell(self, place: usize) -> Cell {
        static CELLS: [[Cell; 9]; 27] = lookup!([[ANY_CELL; 9]; 27], |unit| {
            lookup!([ANY_CELL; 9], |place| {
                let number = unit % 9;
                let (row, column) = match Unit::at(unit).kind() {
                    UnitKind::Box => (number / 3 * 3 + place / 3, number % 3 * 3 + place % 3),
                    UnitKind::Row => (number, place),
                    UnitKind::Column => (place, number),
                };
                Cell::from_row_column(row, column).unwrap()
            })
        });
        CELLS[self.index()][place]
    }

    /// The inverse of [`cell`](Self::cell).
    pub(crate) const fn place_of(self, cell: Cell) -> usize {
        match self.kind() {
            UnitKind::Box => cell.row() % 3 * 3 + cell.column() % 3,
            UnitKind::Row => cell.column(),
            UnitKind::Column => cell.row(),
        }
    }

    pub(crate) fn cells_at(self, places: Places) -> Cells {
        places.iter().map(|place| self.cell(place)).collect()
    }

    pub(crate) fn places_of(self, cells: Cells) -> Places {
        (cells & self.cells()).iter().map(|cell| self.place_of(cell)).collect()
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.kind(), self.number() + 1)
    }
}

impl Units {
    /// All 27.
    pub const ALL: Units = Units((1 << 27) - 1);
    pub(crate) const BOXES: Units = Units(0x1ff);
    pub(crate) const LINES: Units = Units(Units::ALL.0 - Units::BOXES.0);

    /// The box, the row and the column of a cell.
    #[inline]
    pub const fn around(cell: Cell) -> Units {
        static AROUND: [Units; 81] = lookup!([Units::EMPTY; 81], |index| {
            let cell = Cell::new(index).unwrap();
            Units(1 << cell.box_index() | 1 << (9 + cell.row()) | 1 << (18 + cell.column()))
        });
        AROUND[cell.index()]
    }

    /// The units that have all of these cells.
    pub fn shared_by(cells: Cells) -> Units {
        cells.iter().fold(Units::ALL, |units, cell| units & Units::around(cell))
    }

    /// The cells of all these units.
    pub fn cells(self) -> Cells {
        self.iter().fold(Cells::EMPTY, |cells, unit| cells | unit.cells())
    }

    /// The units of a kind that have these numbers.
    pub(crate) fn of_kind(kind: UnitKind, numbers: Places) -> Units {
        Units(u32::from(numbers.0) << Unit::of_kind(kind, 0).index())
    }
}

const ANY_CELL: Cell = Cell::new(0).unwrap();

static UNIT_CELLS: [Cells; 27] = lookup!([Cells::EMPTY; 27], |unit| {
    let (mut bits, mut place) = (0, 0);
    while place < 9 {
        bits |= 1 << Unit::at(unit).cell(place).index();
        place += 1;
    }
    Cells(bits)
});

/// The 20 other cells that share a unit with `cell`. They are said to see it.
#[inline]
pub(crate) fn peers(cell: Cell) -> Cells {
    static PEERS: [Cells; 81] = lookup!([Cells::EMPTY; 81], |index| {
        let cell = Cell::new(index).unwrap();
        let lines = UNIT_CELLS[9 + cell.row()].0 | UNIT_CELLS[18 + cell.column()].0;
        Cells((lines | UNIT_CELLS[cell.box_index()].0) & !(1 << index))
    });
    PEERS[cell.index()]
}

/// The cells that see all of `cells`.
#[inline]
pub(crate) fn common_peers(cells: Cells) -> Cells {
    cells.iter().fold(Cells::ALL, |common, cell| common & peers(cell))
}
