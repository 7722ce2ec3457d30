//! What code for any size keeps differently for 9x9, where sizes and tables are known in advance.

use super::any_size::Board;
use super::cell::{Cell, UNITS};
use super::geometry::{Geometry, PerGeometry};
use super::grid::Grid;

/// The private side of [`AnyGrid`](super::AnyGrid).
pub trait Storage: Copy + 'static {
    /// Stands where there is no solution.
    const NONE: Self;
    /// A bit for each cell.
    type Words: Copy + Default + Send + Sync + AsRef<[u128]> + AsMut<[u128]>;
    /// A set of cells for each digit.
    type WordsByDigit: AsRef<[Self::Words]> + AsMut<[Self::Words]>;
    /// A bit for each digit.
    type Mask: Copy + Into<u32>;
    /// A mask for each cell, and perhaps some spare ones.
    type CellMasks: Clone + AsRef<[Self::Mask]> + AsMut<[Self::Mask]>;
    /// A mask for each unit.
    type UnitMasks: Copy + AsRef<[Self::Mask]> + AsMut<[Self::Mask]>;
    /// All empty.
    const UNIT_MASKS: Self::UnitMasks;

    /// What is written must be from 0 to the side.
    fn numbers_mut(&mut self) -> &mut [u8];
    /// The inverse of `into`.
    fn mask(digits: u32) -> Self::Mask;
    /// All empty.
    fn cell_masks(&self) -> Self::CellMasks;
    /// All empty.
    fn words_by_digit(&self) -> Self::WordsByDigit;
    /// [`Geometry::unit`].
    fn unit(&self, unit: usize) -> &'static [u16];
    /// A cell's row, column and box.
    fn units_of(&self, cell: usize) -> [usize; 3];
    /// The cells of a unit.
    fn unit_words(&self, unit: usize) -> Self::Words;

    /// The cells that share a unit with `cell`, itself included.
    fn peer_words(&self, cell: usize) -> Self::Words;

    /// Takes `digits` from those cells.
    #[inline]
    fn strike(&self, masks: &mut Self::CellMasks, cell: usize, digits: u32) {
        for &peer in self.units_of(cell).iter().flat_map(|&unit| self.unit(unit)) {
            let mask = &mut masks.as_mut()[usize::from(peer)];
            *mask = Self::mask((*mask).into() & !digits);
        }
    }
}

const NINE_UNITS: [u128; 27] = table!(|unit| {
    let mut cells = 0;
    nine!(|place| cells |= 1 << UNITS[unit][place].index());
    cells
}; 27);

static NINE_PEERS: [u128; 81] = table!(|index| {
    let cell = Cell::at(index);
    NINE_UNITS[cell.row()] | NINE_UNITS[9 + cell.column()] | NINE_UNITS[18 + cell.box_index()]
});

impl Storage for Grid {
    const NONE: Grid = Grid::EMPTY;
    type Words = [u128; 1];
    type WordsByDigit = [[u128; 1]; 9];
    type Mask = u16;
    /// Padded to whole vectors, so that the compiler need not treat the last cell apart.
    type CellMasks = [u16; 88];
    type UnitMasks = [u16; 27];
    const UNIT_MASKS: [u16; 27] = [0; 27];

    #[inline(always)]
    fn numbers_mut(&mut self) -> &mut [u8] {
        &mut self.0
    }

    #[inline(always)]
    fn mask(digits: u32) -> u16 {
        digits as u16
    }

    #[inline(always)]
    fn cell_masks(&self) -> [u16; 88] {
        [0; 88]
    }

    #[inline(always)]
    fn words_by_digit(&self) -> Self::WordsByDigit {
        [[0]; 9]
    }

    #[inline(always)]
    fn unit(&self, unit: usize) -> &'static [u16] {
        static INDICES: [[u16; 9]; 27] =
            table!(|unit| nine!(|place| UNITS[unit][place].index() as u16); 27);
        &INDICES[unit]
    }

    #[inline(always)]
    fn units_of(&self, cell: usize) -> [usize; 3] {
        Cell::at(cell).units()
    }

    #[inline(always)]
    fn unit_words(&self, unit: usize) -> [u128; 1] {
        [NINE_UNITS[unit]]
    }

    #[inline(always)]
    fn peer_words(&self, cell: usize) -> [u128; 1] {
        [NINE_PEERS[cell]]
    }

    /// The whole grid in a few vectors is quicker than 27 cells one by one.
    #[inline(always)]
    fn strike(&self, masks: &mut [u16; 88], cell: usize, digits: u32) {
        static IS_PEER: [[u16; 88]; 81] =
            table!(|cell| table!(|other| (NINE_PEERS[cell] >> other & 1) as u16 * u16::MAX; 88));
        for (mask, is_peer) in masks.iter_mut().zip(&IS_PEER[cell]) {
            *mask &= !(is_peer & digits as u16);
        }
    }
}

impl Storage for Board {
    const NONE: Board = Board::empty(Geometry::SMALLEST);
    type Words = [u128; Geometry::MAX_CELLS.div_ceil(128)];
    type WordsByDigit = Vec<Self::Words>;
    type Mask = u32;
    /// On the heap, since a recursive search keeps a copy for each of up to 625 levels.
    type CellMasks = Vec<u32>;
    type UnitMasks = [u32; 3 * Geometry::MAX_SIDE];
    const UNIT_MASKS: Self::UnitMasks = [0; 3 * Geometry::MAX_SIDE];

    #[inline]
    fn numbers_mut(&mut self) -> &mut [u8] {
        &mut self.numbers[..self.geometry.cells()]
    }

    #[inline]
    fn mask(digits: u32) -> u32 {
        digits
    }

    fn cell_masks(&self) -> Vec<u32> {
        vec![0; self.geometry.cells()]
    }

    fn words_by_digit(&self) -> Self::WordsByDigit {
        vec![Self::Words::default(); self.geometry.side()]
    }

    #[inline]
    fn unit(&self, unit: usize) -> &'static [u16] {
        self.geometry.unit(unit)
    }

    #[inline]
    fn units_of(&self, cell: usize) -> [usize; 3] {
        self.geometry.units_by_cell()[cell].map(usize::from)
    }

    #[inline]
    fn unit_words(&self, unit: usize) -> Self::Words {
        static WORDS: PerGeometry<Vec<<Board as Storage>::Words>> = PerGeometry::new();
        WORDS.get(self.geometry, |geometry| {
            let mut words = vec![Self::Words::default(); 3 * geometry.side()];
            for (cell, units) in geometry.units_by_cell().iter().enumerate() {
                units
                    .iter()
                    .for_each(|&unit| words[usize::from(unit)][cell / 128] |= 1 << (cell % 128));
            }
            words
        })[unit]
    }

    #[inline]
    fn peer_words(&self, cell: usize) -> Self::Words {
        let [row, column, in_box] = self.units_of(cell).map(|unit| self.unit_words(unit));
        std::array::from_fn(|word| row[word] | column[word] | in_box[word])
    }
}
