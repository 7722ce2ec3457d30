//! The minimal-lexicographic form of a grid.
//!
//! The form is built a row at a time, keeping every way of transforming the grid that has given
//! the smallest rows so far. Columns that those rows cannot tell apart are left tied rather than
//! tried in each order, which is what keeps the number of ways small.
//!
//! ```text
//! a row of the grid      7 . .   . . .   . 4 2
//! cells sorted           . . 7   . . .   . 4 2    blanks first, within each stack
//! stacks sorted          . . .   . . 7   . 4 2
//! digits relabelled      . . .   . . 1   . 2 3    in the order that they appear
//! ```
//!
//! The blank columns of each stack stay tied, for a later row to put in order. The 4 and the 2 give
//! the same row in either order, but with other labels, so both ways are kept.

use super::transform::ORDERS;
use crate::board::Grid;

/// Stands for the label of a digit that has none yet, and is above all labels.
const UNLABELLED: u8 = 10;

/// A way of transforming the grid, as far as the rows placed so far decide it.
#[derive(Clone, Copy)]
struct PartialTransform {
    /// 0, or 9 if the grid is transposed: where its rows start among the lines.
    first_line: u8,
    used_rows: u16,
    /// By stack, the columns in their new order.
    columns: [[u8; 3]; 3],
    /// By stack, whether its first two and its last two columns may still change places.
    ties: [[bool; 2]; 3],
    /// This many leading stacks are all blank so far, and may still change places.
    blank_stacks: u8,
    /// By number in the grid, its number in the form.
    labels: [u8; 16],
    next_label: u8,
}

/// A cell of the row being placed. Its nibbles are its label, its number and its column, so it sorts
/// by label.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RowCell(u16);

impl RowCell {
    fn label(self) -> u8 {
        (self.0 >> 8) as u8
    }

    fn number(self) -> usize {
        usize::from(self.0 >> 4 & 15)
    }

    fn column(self) -> u8 {
        (self.0 & 15) as u8
    }
}

/// The ways that give the smallest next row, which has a label in each of its nine nibbles.
struct SmallestRow {
    row: u64,
    ways: Vec<PartialTransform>,
}

impl Grid {
    /// The smallest grid that a [`Transform`](crate::Transform) can make of this one. Two grids
    /// have the same form exactly when they are equivalent. Any grid will do, clashing or not.
    pub fn canonical(&self) -> Grid {
        // The rows and then the columns, which are the rows of the transposed grid.
        let lines: [[u8; 9]; 18] = std::array::from_fn(|line| match line {
            0..9 => nine!(|column| self.0[line * 9 + column]),
            _ => nine!(|row| self.0[row * 9 + line - 9]),
        });
        let mut ways = Vec::with_capacity(32);
        ways.extend([0, 9].map(PartialTransform::start));
        let mut best = SmallestRow { row: 0, ways: Vec::with_capacity(32) };
        let mut form = Grid::EMPTY;
        let mut rows = &mut form.0.as_chunks_mut::<9>().0[..];
        if self.clues() == 81 && self.clash().is_none() {
            ways = first_rows_of_solution(&lines);
            rows[0] = [1, 2, 3, 4, 5, 6, 7, 8, 9];
            rows = &mut rows[1..];
        }
        for numbers in rows {
            best.row = u64::MAX;
            for way in &ways {
                let rows = &lines[usize::from(way.first_line)..][..9];
                let mut untried = way.next_rows();
                while untried != 0 {
                    let row = untried.trailing_zeros() as usize;
                    untried &= untried - 1;
                    // Of equal rows in a band, one stands for all.
                    let is_twin =
                        |other: usize| untried >> other & 1 == 1 && rows[other] == rows[row];
                    if !(row + 1..row / 3 * 3 + 3).any(is_twin) {
                        PartialTransform { used_rows: way.used_rows | 1 << row, ..*way }
                            .place(&rows[row], &mut best);
                    }
                }
            }
            *numbers = nine!(|column| (best.row >> (32 - 4 * column) & 15) as u8);
            std::mem::swap(&mut ways, &mut best.ways);
        }
        form
    }
}

/// The ways of placing a solution's first row that are worth following.
///
/// Every row and every order of the columns gives 123456789, which makes 23,328 ways. But two of
/// the three digits that a second row has in one stack stand in one other stack of the first row,
/// so the second row can always begin with 45, and few ways allow that.
fn first_rows_of_solution(lines: &[[u8; 9]; 18]) -> Vec<PartialTransform> {
    let mut ways = Vec::new();
    let mut smallest = [u8::MAX; 9];
    for (line, first) in lines.iter().enumerate() {
        let mut column_of = [0; 16];
        (0..9).for_each(|column| column_of[usize::from(first[column])] = column);
        for second in [1, 2].map(|step| &lines[line / 3 * 3 + (line + step) % 3]) {
            let above = second.map(|number| column_of[usize::from(number)]);
            let orders_of = |stack: usize| ORDERS.map(|order| order.map(|place| stack * 3 + place));
            for left in
                (0..3).flat_map(orders_of).filter(|left| above[left[0]] / 3 == above[left[1]] / 3)
            {
                let (four, five) = (above[left[0]], above[left[1]]);
                let middle = [four, five, four / 3 * 9 + 3 - four - five];
                for right in orders_of(3 - left[0] / 3 - four / 3) {
                    let columns = [left, middle, right];
                    let mut labels = [0; 16];
                    nine!(|at| labels[usize::from(first[columns[at / 3][at % 3]])] = at as u8 + 1);
                    let row = nine!(|at| labels[usize::from(second[columns[at / 3][at % 3]])]);
                    if row < smallest {
                        smallest = row;
                        ways.clear();
                    }
                    if row == smallest {
                        ways.push(PartialTransform {
                            first_line: line as u8 / 9 * 9,
                            used_rows: 1 << (line % 9),
                            columns: columns.map(|stack| stack.map(|column| column as u8)),
                            ties: [[false; 2]; 3],
                            blank_stacks: 0,
                            labels,
                            next_label: 10,
                        });
                    }
                }
            }
        }
    }
    ways
}

impl PartialTransform {
    fn start(first_line: u8) -> PartialTransform {
        PartialTransform {
            first_line,
            used_rows: 0,
            columns: [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
            ties: [[true; 2]; 3],
            blank_stacks: 3,
            labels: table!(|number| if number == 0 { 0 } else { UNLABELLED }; 16),
            next_label: 1,
        }
    }

    /// The rest of the band that has been begun, or else the rows of the other bands.
    fn next_rows(&self) -> u16 {
        let unused = !self.used_rows & 0o777;
        let is_begun = |band: &u16| unused & band != 0 && self.used_rows & band != 0;
        [0o007, 0o070, 0o700].into_iter().find(is_begun).map_or(unused, |band| unused & band)
    }

    /// Offers `best` the smallest arrangements of a row.
    #[inline]
    fn place(&self, numbers: &[u8; 9], best: &mut SmallestRow) {
        let mut stacks = three!(|stack| {
            let cells = self.columns[stack].map(|column| {
                let number = numbers[usize::from(column)] % 16;
                RowCell(
                    u16::from(self.labels[usize::from(number)]) << 8
                        | u16::from(number << 4 | column),
                )
            });
            sort_tied(cells, self.ties[stack], |cell| cell.0)
        });
        let labels = |stack: &[RowCell; 3]| {
            stack.iter().fold(0, |key, cell| key << 4 | u16::from(cell.label()))
        };
        let stack_ties = [self.blank_stacks > 1, self.blank_stacks > 2];
        if stack_ties[0] {
            stacks = sort_tied(stacks, stack_ties, labels);
        }
        let at_least = stacks.as_flattened().iter().map(|cell| cell.label().min(self.next_label));
        if at_least.fold(0, |row, label| row << 4 | u64::from(label)) > best.row {
            return;
        }

        // Which new digit gets which label depends on their order, so each order is a way.
        let within = three!(|stack| {
            let [first, second, third] = stacks[stack];
            let is_new = [
                self.ties[stack][0] && first.label() == UNLABELLED,
                self.ties[stack][1] && second.label() == UNLABELLED,
            ];
            let differ = is_new[0] && first.number() != second.number()
                || is_new[1] && second.number() != third.number();
            orders(is_new.map(|is_new| is_new && differ))
        });
        let are_alike = |at: usize| {
            stack_ties[at]
                && labels(&stacks[at]) != 0
                && labels(&stacks[at]) == labels(&stacks[at + 1])
        };
        for across in orders([are_alike(0), are_alike(1)]) {
            for first in within[0] {
                for second in within[1] {
                    for third in within[2] {
                        let within = [first, second, third];
                        self.offer(
                            &across.map(|stack| within[stack].map(|place| stacks[stack][place])),
                            best,
                        );
                    }
                }
            }
        }
    }

    /// Labels a row in this order, and keeps the way unless `best` has a smaller row.
    #[inline]
    fn offer(&self, stacks: &[[RowCell; 3]; 3], best: &mut SmallestRow) {
        let mut way = *self;
        let mut row = 0;
        for cell in stacks.as_flattened() {
            let label = &mut way.labels[cell.number()];
            let is_new = *label == UNLABELLED;
            *label = (*label).min(way.next_label);
            way.next_label += u8::from(is_new);
            row = row << 4 | u64::from(*label);
        }
        if row > best.row {
            return;
        }
        if row < best.row {
            best.row = row;
            best.ways.clear();
        }
        way.columns = stacks.map(|stack| stack.map(RowCell::column));
        way.ties = three!(|stack| [0, 1].map(|at| self.ties[stack][at]
            && stacks[stack][at].number() == stacks[stack][at + 1].number()));
        way.blank_stacks = self.blank_stacks.min(((row << 28).leading_zeros() / 12) as u8);
        best.ways.push(way);
    }
}

/// Sorts three things, moving one past its neighbour only where they are tied.
#[inline(always)]
fn sort_tied<T: Copy>(mut items: [T; 3], ties: [bool; 2], key: impl Fn(&T) -> u16) -> [T; 3] {
    for at in [0, 1, 0] {
        let (left, right) = (items[at], items[at + 1]);
        let swaps = ties[at] & (key(&left) > key(&right));
        (items[at], items[at + 1]) =
            std::hint::select_unpredictable(swaps, (right, left), (left, right));
    }
    items
}

/// The orders of three things in which only tied neighbours change places.
fn orders(ties: [bool; 2]) -> &'static [[usize; 3]] {
    match ties {
        [false, false] => &ORDERS[..1],
        [true, false] => &ORDERS[..2],
        [false, true] => &[ORDERS[0], ORDERS[2]],
        [true, true] => &ORDERS,
    }
}
