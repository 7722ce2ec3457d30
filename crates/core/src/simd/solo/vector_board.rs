//! One puzzle in nine vectors, and inference on it.
//!
//! There is a vector for each place in a box. Its lanes are the boxes, and a lane's bits are the
//! digits, so the rules within a box need no shuffle at all.
//!
//! ```text
//! lane   0  1  2  3 |  4  5  6  7 |  8  9 10 11 | 12 13 14 15
//! box    0  1  2  0 |  3  4  5  3 |  6  7  8  6 |  0  1  2  0
//! ```
//!
//! The spare lanes repeat real boxes and change as those do, so nothing has to be masked out.

use fearless_simd::{prelude::*, u8x32, u16x16, u64x4};

use crate::board::{ALL_DIGITS, Cell, Digit, Grid};
use crate::simd::bits::{any, others, several, support, triads_across, triads_down};

/// A mask of digits for each box.
pub(super) type Boxes<S> = u16x16<S>;

pub(super) const BOX_OF_LANE: [u16; 16] =
    table!(|lane| (lane / 4 % 3 * 3 + lane % 4 % 3) as u16; 16);

pub(super) const fn lane_of_box(box_index: usize) -> usize {
    box_index / 3 * 4 + box_index % 3
}

/// Byte indices that bring each lane the box so many steps to its right and below it.
const fn neighbours(right: usize, down: usize) -> [u8; 32] {
    table!(|byte| {
        let (row, column) = (byte / 8, byte / 2 % 4);
        let row = if down == 0 { row } else { (row + down) % 3 };
        let column = if right == 0 { column } else { (column + right) % 3 };
        (row * 8 + column * 2 + byte % 2) as u8
    }; 32)
}

/// Each box's triads, replaced by those of the box `STEP` to its right.
#[inline(always)]
pub(super) fn beside<S: Simd, const STEP: usize>(boxes: Boxes<S>) -> Boxes<S> {
    let indices = const { table!(|byte| neighbours(STEP, 0)[byte] % 16; 32) };
    boxes.swizzle_dyn_within_blocks(u8x32::simd_from(boxes.token(), indices))
}

/// Each box's triads, replaced by those of the box `STEP` below it.
#[inline(always)]
pub(super) fn below<S: Simd, const STEP: usize>(boxes: Boxes<S>) -> Boxes<S> {
    boxes.swizzle_dyn(u8x32::simd_from(boxes.token(), const { neighbours(0, STEP) }))
}

#[inline(always)]
pub(super) fn without_lowest<S: Simd>(digits: Boxes<S>) -> Boxes<S> {
    digits & (digits - 1)
}

/// The number at `place` of each box, in both bytes of the box's lane.
#[inline(always)]
fn numbers_at<S: Simd>(simd: S, grid: &Grid, place: usize) -> u8x32<S> {
    // The three cells that a band gives lie within eight bytes, three apart.
    const SPREAD: [u8; 32] = table!(|byte| (byte % 16 / 8 * 8 + byte / 2 % 4 % 3 * 3) as u8; 32);
    let skipped = usize::from(place % 3 == 2);
    let words = unrolled!([0 1 2 0] |band| {
        let start = Cell::in_box(band * 3, place).index() - skipped;
        u64::from_le_bytes(unrolled!([0 1 2 3 4 5 6 7] |byte| grid.0[start + byte]))
    });
    let spread = u8x32::simd_from(simd, SPREAD) + skipped as u8;
    u64x4::simd_from(simd, words).to_bytes().swizzle_dyn_within_blocks(spread)
}

/// A given's digit as a mask, and no digit for a blank.
#[inline(always)]
fn as_masks<S: Simd>(simd: S, numbers: u8x32<S>) -> Boxes<S> {
    const fn mask(number: usize) -> u16 {
        1 << number >> 1
    }
    let low = u8x32::simd_from(simd, const { table!(|entry| mask(entry % 16) as u8; 32) });
    let high = u8x32::simd_from(simd, const { table!(|entry| (mask(entry % 16) >> 8) as u8; 32) });
    (low.swizzle_dyn_within_blocks(numbers).bitcast::<Boxes<S>>() & 0x00ff)
        | (high.swizzle_dyn_within_blocks(numbers).bitcast::<Boxes<S>>() & 0xff00)
}

/// Where inference ends.
pub(super) enum BoardStatus {
    Dead,
    Solved,
    Stalled,
}

#[derive(Clone, Copy)]
pub(super) struct VectorBoard<S: Simd>(pub(super) [Boxes<S>; 9]);

impl<S: Simd> VectorBoard<S> {
    /// From the digits left in each cell, by box and then by place.
    #[inline(always)]
    pub(super) fn from_digits(simd: S, digits: &[[u16; 9]; 9]) -> Self {
        VectorBoard(nine!(|place| {
            let mut lanes = [0; 16];
            for lane in 0..16 {
                lanes[lane] = digits[usize::from(BOX_OF_LANE[lane])][place];
            }
            Boxes::simd_from(simd, lanes)
        }))
    }

    /// Gives each blank cell the digits that its box lacks.
    pub(super) fn from_grid(simd: S, grid: &Grid) -> Self {
        simd.vectorize(
            #[inline(always)]
            || {
                let givens = nine!(|place| as_masks(simd, numbers_at(simd, grid, place)));
                let lacking = !any(&givens) & ALL_DIGITS;
                VectorBoard(nine!(|place| givens[place].simd_eq(0).select(lacking, givens[place])))
            },
        )
    }

    pub(super) fn rule_out(&mut self, cell: Cell, digit: Digit) {
        let digits = &mut self.0[cell.place()];
        let simd = digits.token();
        simd.vectorize(
            #[inline(always)]
            || {
                let in_box = Boxes::simd_from(simd, BOX_OF_LANE).simd_eq(cell.box_index() as u16);
                *digits = in_box.select(*digits & !(1_u16 << (digit.get() - 1)), *digits);
            },
        );
    }

    /// Writes out the grid of a solved board.
    #[inline(always)]
    pub(super) fn write_solution(&self, grid: &mut Grid) {
        // The digit 3 is 0b100. Twice that, less one, is 0b111, which has three bits.
        let numbers = nine!(|place| ((self.0[place] + self.0[place]) - 1).count_ones());
        three!(|line| {
            let [left, middle, right] = three!(|step| numbers[3 * line + step]);
            let (pairs, right) = ((left | middle << 8).to_array(), right.to_array());
            nine!(|box_index| {
                let lane = lane_of_box(box_index);
                let triad = &mut grid.0[Cell::in_box(box_index, 3 * line).index()..][..3];
                triad[..2].copy_from_slice(&pairs[lane].to_le_bytes());
                triad[2] = right[lane] as u8;
            });
        });
    }

    /// Applies the rules until they have no more to give. A dive does without rule 4.
    #[inline(always)]
    pub(super) fn infer(&mut self, is_diving: bool) -> BoardStatus {
        let mut cells = self.0;
        let none = Boxes::splat(cells[0].token(), 0);
        let mut last_placed = none;
        let mut lines = [[!none; 3]; 2];
        loop {
            let Some(sweep) = sweep(&mut cells) else { return BoardStatus::Dead };
            let Sweep { has_choice, placed } = sweep;
            let newly_placed = placed ^ last_placed;
            last_placed = placed;
            if newly_placed.simd_ne(0).any_true() {
                continue;
            }
            if sweep.is_broken(&cells) {
                return BoardStatus::Dead;
            }
            self.0 = cells;
            if has_choice.simd_eq(0).all_true() {
                return BoardStatus::Solved;
            } else if is_diving {
                return BoardStatus::Stalled;
            }

            // Rule 4, only now that the cheaper rules are spent: a triad holds three digits, so the
            // other two hold six. If it can hold only {1, 2, 3}, those leave the other two; if they
            // can hold only {4, ..., 9}, those leave it.
            let mut is_broken = none.simd_ne(0);
            for (lines, triads) in
                lines.iter_mut().zip([triads_across(&cells), triads_down(&cells)])
            {
                let elsewhere = others(&triads);
                let possible = three!(|line| triads[line].count_ones());
                let outside = three!(|line| elsewhere[line].count_ones());
                let needed =
                    others(&three!(|line| possible[line].simd_eq(3).select(triads[line], none)));
                *lines = three!(|line| {
                    is_broken |= possible[line].simd_lt(3) | outside[line].simd_lt(6);
                    !(needed[line] | outside[line].simd_eq(6).select(elsewhere[line], none))
                });
            }
            if is_broken.any_true() {
                return BoardStatus::Dead;
            }
            cells = nine!(|place| cells[place] & lines[0][place / 3] & lines[1][place % 3]);
            if are_equal(&cells, &self.0) {
                return BoardStatus::Stalled;
            }
        }
    }

    /// Applies rules 1 to 3 until not one more candidate goes.
    #[inline(always)]
    pub(super) fn infer_as_reference(&mut self) -> BoardStatus {
        loop {
            let before = self.0;
            let Some(sweep) = sweep(&mut self.0) else { return BoardStatus::Dead };
            if !are_equal(&before, &self.0) {
                continue;
            }
            return if sweep.is_broken(&self.0) {
                BoardStatus::Dead
            } else if sweep.has_choice.simd_eq(0).all_true() {
                BoardStatus::Solved
            } else {
                BoardStatus::Stalled
            };
        }
    }
}

/// What one use of rules 1 to 3 has seen.
#[derive(Clone, Copy)]
struct Sweep<S: Simd> {
    /// The digits that had several places in their box.
    has_choice: Boxes<S>,
    /// The digits that had one place, or a cell to themselves.
    placed: Boxes<S>,
}

impl<S: Simd> Sweep<S> {
    /// Whether a digit is placed twice, or two that have one place share it.
    #[inline(always)]
    fn is_broken(&self, cells: &[Boxes<S>; 9]) -> bool {
        let singles = singles(cells);
        (several(&singles) | !self.has_choice & !any(&singles) & ALL_DIGITS).simd_ne(0).any_true()
    }
}

/// By place, the digit of each cell that has only one.
#[inline(always)]
pub(super) fn singles<S: Simd>(cells: &[Boxes<S>; 9]) -> [Boxes<S>; 9] {
    let none = Boxes::splat(cells[0].token(), 0);
    nine!(|place| without_lowest(cells[place]).simd_eq(0).select(cells[place], none))
}

#[inline(always)]
pub(super) fn are_equal<S: Simd>(a: &[Boxes<S>; 9], b: &[Boxes<S>; 9]) -> bool {
    any(&nine!(|place| a[place] ^ b[place])).simd_eq(0).all_true()
}

/// Applies rules 1 to 3 once. `None` on a plain contradiction.
#[inline(always)]
fn sweep<S: Simd>(cells: &mut [Boxes<S>; 9]) -> Option<Sweep<S>> {
    // Rule 1: keep a digit only in lines that the neighbouring boxes leave to it.
    let (across, down) = (triads_across(cells), triads_down(cells));
    let rows =
        support(&three!(|i| beside::<S, 1>(across[i])), &three!(|i| beside::<S, 2>(across[i])));
    let columns = support(&three!(|i| below::<S, 1>(down[i])), &three!(|i| below::<S, 2>(down[i])));
    *cells = nine!(|place| cells[place] & rows[place / 3] & columns[place % 3]);

    // Rule 2: a digit with one place in its box claims that cell. Rule 3: a cell with one digit
    // takes it from the rest of the box. Neither waits for the other, so the CPU overlaps them.
    let (anywhere, has_choice) = (any(cells), several(cells));
    let singles = singles(cells);
    let taken = any(&singles);
    *cells = nine!(|place| {
        let claims = cells[place] & !has_choice;
        claims.simd_eq(0).select((cells[place] & !taken) | singles[place], claims)
    });

    // Rule 5: a digit with no place, or a cell with no digit.
    let mut least = cells[0];
    nine!(|place| least = least.min(cells[place]));
    if (anywhere.simd_ne(ALL_DIGITS) | least.simd_eq(0)).any_true() {
        return None;
    }
    Some(Sweep { has_choice, placed: taken | !has_choice })
}
