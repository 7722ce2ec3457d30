//! Pencil marks, and their text form of 729 characters.

use std::{fmt, str::FromStr};

use super::cell::Cell;
use super::digit::{ALL_DIGITS, Digit};
use super::grid::Grid;

/// A 9x9 puzzle that says which digits each cell may hold. Its solutions are [`Grid`]s.
///
/// Its text has nine characters for each cell, and place *d* holds *d* or a blank.
///
/// ```
/// use ninefold_core::{Cell, Digit, Marks, SolveOptions, solver_for};
///
/// let mut marks = Marks::ALL;
/// marks.set(Cell::try_from(0)?, Digit::try_from(1)?, false);
/// assert!(marks.to_string().starts_with(".23456789123456789"));
/// let outcome = solver_for::<Marks>().solve(&marks, SolveOptions::default());
/// assert!(outcome.solution().unwrap().to_string().starts_with("213456789"));
/// # Ok::<(), ninefold_core::RangeError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "String", into = "String")
)]
pub struct Marks(pub(crate) [u16; 81]);

/// Why some text or masks are not pencil marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MarksError {
    /// The text has this many characters.
    #[error("{0} characters, where pencil marks have 729")]
    Length(usize),
    /// A character is neither the digit of its place nor a blank.
    #[error("{found:?} at {cell} stands where only {digit} or a blank can")]
    Character {
        /// In which cell.
        cell: Cell,
        /// The digit of its place.
        digit: Digit,
        /// The character.
        found: char,
    },
    /// A mask has a bit above the ninth.
    #[error("the mask at {0} has more than nine digits")]
    Mask(Cell),
}

impl Marks {
    /// Every digit in every cell.
    pub const ALL: Marks = Marks([ALL_DIGITS; 81]);

    /// From a mask for each cell in reading order, in which bit 0 stands for the digit 1.
    pub fn from_masks(masks: [u16; 81]) -> Result<Marks, MarksError> {
        match masks.iter().position(|&mask| mask > ALL_DIGITS) {
            Some(index) => Err(MarksError::Mask(Cell::at(index))),
            None => Ok(Marks(masks)),
        }
    }

    /// Those masks.
    pub const fn masks(&self) -> &[u16; 81] {
        &self.0
    }

    /// Whether a cell may hold a digit.
    pub fn allows(&self, cell: Cell, digit: Digit) -> bool {
        self.0[cell.index()] & digit.bit() != 0
    }

    /// Allows a digit in a cell, or rules it out.
    pub fn set(&mut self, cell: Cell, digit: Digit, is_allowed: bool) {
        let mask = &mut self.0[cell.index()];
        *mask = if is_allowed { *mask | digit.bit() } else { *mask & !digit.bit() };
    }

    /// The masks by box and then by place, as the engines take them.
    pub(crate) fn by_box(&self) -> [[u16; 9]; 9] {
        nine!(|box_index| nine!(|place| self.0[Cell::in_box(box_index, place).index()]))
    }
}

/// The cell and the digit of each character of the text.
fn places() -> impl Iterator<Item = (Cell, Digit)> {
    Cell::all().flat_map(|cell| Digit::all().map(move |digit| (cell, digit)))
}

/// A given has its one digit, and a blank has all nine.
impl From<Grid> for Marks {
    fn from(grid: Grid) -> Marks {
        Marks(grid.0.map(|number| Digit::new(number).map_or(ALL_DIGITS, Digit::bit)))
    }
}

impl FromStr for Marks {
    type Err = MarksError;

    /// Reads 729 characters, with any of `.0_*xX-` for a blank. White space is ignored.
    fn from_str(text: &str) -> Result<Marks, MarksError> {
        let characters = || text.chars().filter(|character| !character.is_whitespace());
        let length = characters().count();
        if length != 729 {
            return Err(MarksError::Length(length));
        }
        let mut marks = Marks::ALL;
        for ((cell, digit), found) in places().zip(characters()) {
            if ".0-_*xX".contains(found) {
                marks.set(cell, digit, false);
            } else if found != char::from(b'0' + digit.get()) {
                return Err(MarksError::Character { cell, digit, found });
            }
        }
        Ok(marks)
    }
}

impl TryFrom<String> for Marks {
    type Error = MarksError;

    fn try_from(text: String) -> Result<Marks, MarksError> {
        text.parse()
    }
}

impl From<Marks> for String {
    fn from(marks: Marks) -> String {
        marks.to_string()
    }
}

impl fmt::Display for Marks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let symbol = |(cell, digit): (Cell, Digit)| match self.allows(cell, digit) {
            true => char::from(b'0' + digit.get()),
            false => '.',
        };
        f.pad(&places().map(symbol).collect::<String>())
    }
}

impl fmt::Debug for Marks {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Marks({self})")
    }
}
