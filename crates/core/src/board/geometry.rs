//! The shape of a board, as a value: its side, its boxes and its units.

use std::{fmt, str::FromStr, sync::OnceLock};

/// The shape of a board, which that of its boxes decides. It prints and parses as `3x4`.
///
/// ```
/// use ninefold_core::Geometry;
///
/// let geometry = Geometry::with_side(12)?;
/// assert_eq!(geometry, "3x4".parse()?);
/// assert_eq!(geometry.unit(24), [0, 1, 2, 3, 12, 13, 14, 15, 24, 25, 26, 27]);
/// assert!(Geometry::with_side(7).is_err());
/// # Ok::<(), ninefold_core::GeometryError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Geometry {
    box_rows: u8,
    box_columns: u8,
}

/// Why there is no such board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GeometryError {
    /// The side is too small or too large.
    #[error("a board has a side of 4 to 25, and not {0}")]
    Side(usize),
    /// The side is a prime number.
    #[error("a side of {0} does not divide into boxes")]
    Prime(usize),
    /// The box would be a single row or column.
    #[error("a box has at least two rows and two columns")]
    ThinBox,
    /// The text is not the two sides of a box with an `x` between them.
    #[error(
        "expected the rows and columns of a box of up to 25 cells, such as 3x3 for a 9x9 board"
    )]
    Malformed,
}

impl Geometry {
    /// The usual 9x9.
    pub const NINE: Geometry = Geometry { box_rows: 3, box_columns: 3 };
    /// The side of the largest board.
    pub const MAX_SIDE: usize = 25;
    pub(crate) const MAX_CELLS: usize = Geometry::MAX_SIDE * Geometry::MAX_SIDE;
    pub(super) const SMALLEST: Geometry = Geometry { box_rows: 2, box_columns: 2 };

    /// The board whose boxes have so many rows and columns.
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Geometry, GeometryError> {
        match box_rows.saturating_mul(box_columns) {
            _ if box_rows < 2 || box_columns < 2 => Err(GeometryError::ThinBox),
            side if side > Geometry::MAX_SIDE => Err(GeometryError::Side(side)),
            _ => Ok(Geometry { box_rows: box_rows as u8, box_columns: box_columns as u8 }),
        }
    }

    /// The board of this side with the squarest boxes that have no more rows than columns.
    pub fn with_side(side: usize) -> Result<Geometry, GeometryError> {
        if !(4..=Geometry::MAX_SIDE).contains(&side) {
            return Err(GeometryError::Side(side));
        }
        let rows = (2..=side.isqrt()).rfind(|&rows| side.is_multiple_of(rows));
        rows.map_or(Err(GeometryError::Prime(side)), |rows| Geometry::new(rows, side / rows))
    }

    /// Every geometry, by the rows of its box and then by the columns.
    pub fn all() -> impl Iterator<Item = Geometry> {
        (2..=12).flat_map(|rows| (2..=12).flat_map(move |columns| Geometry::new(rows, columns)))
    }

    /// The rows in a box.
    #[inline]
    pub const fn box_rows(self) -> usize {
        self.box_rows as usize
    }

    /// The columns in a box.
    #[inline]
    pub const fn box_columns(self) -> usize {
        self.box_columns as usize
    }

    /// The number of rows, of columns, of boxes and of digits.
    #[inline]
    pub const fn side(self) -> usize {
        self.box_rows() * self.box_columns()
    }

    /// The number of cells.
    #[inline]
    pub const fn cells(self) -> usize {
        self.side() * self.side()
    }

    /// The indices of the cells in a unit. The rows come first, then the columns, then the boxes.
    ///
    /// # Panics
    /// If `unit` is not below three times the side.
    #[inline]
    pub fn unit(self, unit: usize) -> &'static [u16] {
        &self.units().cells[unit * self.side()..][..self.side()]
    }

    /// For each cell, the numbers of its row, its column and its box among the units.
    #[inline]
    pub fn units_by_cell(self) -> &'static [[u8; 3]] {
        &self.units().by_cell
    }

    /// The mask of every digit.
    #[inline]
    pub(crate) const fn all_digits(self) -> u32 {
        (1 << self.side()) - 1
    }

    #[inline]
    fn units(self) -> &'static Units {
        static UNITS: PerGeometry<Units> = PerGeometry::new();
        UNITS.get(self, Units::of)
    }
}

/// A table for each geometry, made when it is first needed.
pub(crate) struct PerGeometry<T>([[OnceLock<T>; 13]; 13]);

impl<T> PerGeometry<T> {
    pub(crate) const fn new() -> Self {
        PerGeometry([const { [const { OnceLock::new() }; 13] }; 13])
    }

    #[inline]
    pub(crate) fn get(&self, geometry: Geometry, make: fn(Geometry) -> T) -> &T {
        self.0[geometry.box_rows()][geometry.box_columns()].get_or_init(|| make(geometry))
    }
}

struct Units {
    /// The cells of each unit in turn.
    cells: Vec<u16>,
    by_cell: Vec<[u8; 3]>,
}

impl Units {
    fn of(geometry: Geometry) -> Units {
        let (side, rows, columns) = (geometry.side(), geometry.box_rows(), geometry.box_columns());
        let units_of = |cell: usize| {
            let (row, column) = (cell / side, cell % side);
            [row, side + column, 2 * side + row / rows * rows + column / columns].map(|u| u as u8)
        };
        let by_cell = Vec::from_fn(geometry.cells(), units_of);
        let mut cells = vec![Vec::new(); 3 * side];
        for (cell, units) in by_cell.iter().enumerate() {
            units.iter().for_each(|&unit| cells[usize::from(unit)].push(cell as u16));
        }
        Units { cells: cells.concat(), by_cell }
    }
}

impl FromStr for Geometry {
    type Err = GeometryError;

    fn from_str(text: &str) -> Result<Geometry, GeometryError> {
        let (rows, columns) = text.split_once(['x', 'X']).ok_or(GeometryError::Malformed)?;
        let number = |text: &str| text.parse().map_err(|_| GeometryError::Malformed);
        Geometry::new(number(rows)?, number(columns)?).map_err(|error| match error {
            GeometryError::Side(_) => GeometryError::Malformed,
            other => other,
        })
    }
}

impl fmt::Display for Geometry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.box_rows, self.box_columns)
    }
}
