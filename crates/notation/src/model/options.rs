//! Options that override the detection of a notation.

use std::str::FromStr;

use ninefold_core::{Geometry, GeometryError};

use super::symbols::Symbols;

/// What the caller knows about a text's boards. Each field that is `None` is detected.
#[derive(Clone, Debug, Default)]
pub struct BoardOptions {
    /// Their size.
    pub size: Option<Size>,
    /// The shape of their boxes.
    pub box_shape: Option<Geometry>,
    /// The characters for their digits.
    pub symbols: Option<Symbols>,
}

/// The size of a text's boards. It parses from `16`, `16x16` or `any`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    /// All boards have this side.
    Side(usize),
    /// Each board has its own size, so a truncated board may be read as a smaller one.
    Any,
}

/// Why the options describe no valid board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SizeError {
    #[error(transparent)]
    Geometry(#[from] GeometryError),
    #[error("expected the side of a board, such as 16")]
    Malformed,
    #[error("the size, the box and the symbols must agree, but these give sides of {0} and {1}")]
    Disagreement(usize, usize),
}

impl FromStr for Size {
    type Err = SizeError;

    fn from_str(text: &str) -> Result<Size, SizeError> {
        let side = match text.split_once(['x', 'X']) {
            _ if text == "any" => return Ok(Size::Any),
            Some((rows, columns)) if rows == columns => rows,
            _ => text,
        };
        let geometry = Geometry::with_side(side.parse().map_err(|_| SizeError::Malformed)?)?;
        Ok(Size::Side(geometry.side()))
    }
}

impl BoardOptions {
    /// The geometry of every board, if the options determine it.
    pub fn geometry(&self) -> Result<Option<Geometry>, SizeError> {
        let size = match self.size {
            Some(Size::Any) => return Ok(None),
            Some(Size::Side(side)) => Some(side),
            None => None,
        };
        let others = [self.box_shape.map(Geometry::side), self.symbols.as_ref().map(Symbols::size)];
        let mut sides = size.into_iter().chain(others.into_iter().flatten());
        let Some(side) = sides.next() else { return Ok(None) };
        match sides.find(|&other| other != side) {
            Some(other) => Err(SizeError::Disagreement(side, other)),
            None => Ok(Some(self.box_shape.map_or(Geometry::with_side(side), Ok)?)),
        }
    }

    /// Whether each board may have its own size.
    pub fn allows_any_size(&self) -> bool {
        self.size == Some(Size::Any)
    }
}
