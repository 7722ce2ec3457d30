//! Symmetric patterns of givens.

use crate::board::{AnyGrid, CellSet, Geometry};

named! {
    /// A symmetry of the pattern of givens.
    pub enum Symmetry {
        /// Any pattern.
        None,
        /// A half turn.
        Rotate180,
        /// A quarter turn.
        Rotate90,
        /// Left and right are mirror images.
        Mirror,
        /// Top and bottom are mirror images.
        Flip,
        /// The two sides of the diagonal from the top left are mirror images.
        Diagonal,
        /// The two sides of the other diagonal are mirror images.
        Antidiagonal,
        /// All of these.
        Dihedral,
    }
}

impl Symmetry {
    /// The sets of cells that are given or blank together.
    pub(super) fn orbits<G: AnyGrid>(self, geometry: Geometry) -> Vec<CellSet<G>> {
        let (side, last) = (geometry.side(), geometry.side() - 1);
        let orbit = |cell: usize| {
            let (row, column) = (cell / side, cell % side);
            let images = [
                (row, column),
                (last - row, last - column),
                (column, last - row),
                (last - column, row),
                (row, last - column),
                (last - row, column),
                (column, row),
                (last - column, last - row),
            ];
            let used: &[usize] = match self {
                Symmetry::None => &[0],
                Symmetry::Rotate180 => &[0, 1],
                Symmetry::Rotate90 => &[0, 1, 2, 3],
                Symmetry::Mirror => &[0, 4],
                Symmetry::Flip => &[0, 5],
                Symmetry::Diagonal => &[0, 6],
                Symmetry::Antidiagonal => &[0, 7],
                Symmetry::Dihedral => &[0, 1, 2, 3, 4, 5, 6, 7],
            };
            let mut orbit = CellSet::default();
            used.iter().for_each(|&image| orbit.insert(images[image].0 * side + images[image].1));
            Some(orbit).filter(|orbit| orbit.first() == Some(cell))
        };
        (0..geometry.cells()).filter_map(orbit).collect()
    }
}
