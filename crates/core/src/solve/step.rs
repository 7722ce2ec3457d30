//! The steps that a trace is made of.

use std::fmt;

use crate::board::{Cell, Geometry, Position, Square};

/// One step of a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Step<C: Position = Cell> {
    /// A digit is placed by trial. This is a node.
    Place {
        /// Where.
        cell: C,
        /// What.
        digit: C::Digit,
        /// Whether another branch is still untried here.
        is_guess: bool,
    },
    /// A digit is placed because inference forces it.
    Infer {
        /// Where.
        cell: C,
        /// What.
        digit: C::Digit,
    },
    /// The search cannot go on.
    DeadEnd(DeadEnd<C>),
    /// The last placement by trial is taken back, with all that was inferred from it.
    Undo(C),
    /// The grid is full.
    Solution,
}

/// Why a search cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeadEnd<C: Position = Cell> {
    /// No digit is left for this cell.
    NoDigit(C),
    /// No place is left for a digit in a row, column or box.
    NoPlace {
        /// What.
        digit: C::Digit,
        /// Where.
        unit: Unit,
    },
}

/// A row, a column or a box, counted from 0 in reading order. It prints from 1, as `row 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Unit {
    Row(u8),
    Column(u8),
    Box(u8),
}

impl Unit {
    /// The unit that [`Geometry::unit`] knows by this index.
    pub(crate) fn at(index: usize, geometry: Geometry) -> Unit {
        [Unit::Row, Unit::Column, Unit::Box][index / geometry.side()](
            (index % geometry.side()) as u8,
        )
    }

    /// The index by which [`Geometry::unit`] knows it.
    pub fn index(self, geometry: Geometry) -> usize {
        match self {
            Unit::Row(row) => usize::from(row),
            Unit::Column(column) => geometry.side() + usize::from(column),
            Unit::Box(number) => 2 * geometry.side() + usize::from(number),
        }
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (name, number) = match *self {
            Unit::Row(row) => ("row", row),
            Unit::Column(column) => ("column", column),
            Unit::Box(number) => ("box", number),
        };
        write!(f, "{name} {}", usize::from(number) + 1)
    }
}

impl<C: Position> Step<C> {
    /// The name of its kind, such as `place` or `dead-end`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The cell that it is about.
    pub fn cell(self) -> Option<C> {
        match self {
            Step::Place { cell, .. }
            | Step::Infer { cell, .. }
            | Step::Undo(cell)
            | Step::DeadEnd(DeadEnd::NoDigit(cell)) => Some(cell),
            Step::DeadEnd(DeadEnd::NoPlace { .. }) | Step::Solution => None,
        }
    }

    /// The digit that it writes.
    pub fn digit(self) -> Option<C::Digit> {
        match self {
            Step::Place { digit, .. } | Step::Infer { digit, .. } => Some(digit),
            _ => None,
        }
    }

    /// The same step on a board of any size.
    pub fn on_board(self) -> Step<Square> {
        let square = |cell: C| {
            let (row, column) = cell.row_and_column();
            Square { row: row as u8, column: column as u8 }
        };
        match self {
            Step::Place { cell, digit, is_guess } => {
                Step::Place { cell: square(cell), digit: digit.into(), is_guess }
            }
            Step::Infer { cell, digit } => Step::Infer { cell: square(cell), digit: digit.into() },
            Step::DeadEnd(DeadEnd::NoDigit(cell)) => Step::DeadEnd(DeadEnd::NoDigit(square(cell))),
            Step::DeadEnd(DeadEnd::NoPlace { digit, unit }) => {
                Step::DeadEnd(DeadEnd::NoPlace { digit: digit.into(), unit })
            }
            Step::Undo(cell) => Step::Undo(square(cell)),
            Step::Solution => Step::Solution,
        }
    }
}

/// Prints as `place r1c2 8 guess`, `dead-end r2c1`, `dead-end 5 in row 3` and so on.
impl<C: Position> fmt::Display for Step<C> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())?;
        self.cell().map_or(Ok(()), |cell| write!(f, " {cell}"))?;
        self.digit().map_or(Ok(()), |digit| write!(f, " {digit}"))?;
        match self {
            Step::Place { is_guess: true, .. } => f.write_str(" guess"),
            Step::DeadEnd(DeadEnd::NoPlace { digit, unit }) => write!(f, " {digit} in {unit}"),
            _ => Ok(()),
        }
    }
}
