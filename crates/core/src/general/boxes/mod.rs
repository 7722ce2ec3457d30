//! The mask search: `solo`'s layout, for any board with a side of up to 16.
//!
//! There is a vector for each place in a box. Its lanes are the boxes, and a lane's bits are the
//! digits, so a 16x16 board is sixteen 256-bit vectors.

/// Runs `$body` for each place of a box, with its row and column there.
macro_rules! each_place {
    ($shape:expr, |$place:ident, $row:ident, $column:ident| $body:expr) => {
        for $row in 0..$shape.rows.count {
            for $column in 0..$shape.columns.count {
                let $place = ($row * $shape.columns.count + $column) % 16;
                $body;
            }
        }
    };
}

mod choose;
mod infer;
mod shape;

use fearless_simd::prelude::*;

use self::choose::{Blame, choose, is_lane};
use self::infer::{Cells, Inferred, infer};
use self::shape::{Boxes, Shape};
use crate::board::{Board, PerGeometry, Storage};
use crate::solve::{Counters, Found, Limits, Progress};

pub(super) struct MaskSearch<S: Simd> {
    simd: S,
    /// The children yet to be searched, each with its depth.
    stack: Vec<(Cells<S>, u64)>,
    pub(super) progress: Progress,
}

impl<S: Simd> MaskSearch<S> {
    pub(super) const MAX_SIDE: usize = 16;

    pub(super) fn new(simd: S) -> Self {
        MaskSearch { simd, stack: Vec::new(), progress: Progress::default() }
    }

    /// Searches any board that fits, clashing or not, into `found`. It gives up early once it has
    /// met `patience` dead ends more than solutions.
    pub(super) fn search(
        &mut self,
        puzzle: &Board,
        limits: Limits,
        patience: u64,
        found: &mut Found<Board>,
    ) -> Counters {
        static SHAPES: PerGeometry<Shape> = PerGeometry::new();
        macro_rules! explore {
            ($shape:expr) => {
                self.simd.vectorize(
                    #[inline(always)]
                    || self.explore($shape, puzzle, limits, patience, found),
                )
            };
        }
        // The usual shapes get a copy of their own, in which every loop is unrolled.
        match (puzzle.geometry().box_rows(), puzzle.geometry().box_columns()) {
            (2, 2) => explore!(&const { Shape::new(2, 2) }),
            (2, 3) => explore!(&const { Shape::new(2, 3) }),
            (4, 4) => explore!(&const { Shape::new(4, 4) }),
            _ => explore!(SHAPES.get(puzzle.geometry(), Shape::of)),
        }
    }

    #[inline(always)]
    fn explore(
        &mut self,
        shape: &Shape,
        puzzle: &Board,
        limits: Limits,
        patience: u64,
        found: &mut Found<Board>,
    ) -> Counters {
        let mut cells = load(self.simd, puzzle, shape);
        let (mut counters, mut blame) = (Counters::default(), Blame::new(self.simd));
        let mut depth = 0;
        (found.solutions, found.gave_up, found.first) = (0, false, *puzzle);
        self.stack.clear();
        loop {
            let inferred = infer(&mut cells, shape);
            match inferred {
                Inferred::Stalled => {
                    let guess = choose(&cells, &blame, shape);
                    depth += 1;
                    let digits = cells[guess.place];
                    let (in_box, rest) =
                        (is_lane(self.simd, guess.box_index), digits & (digits - 1));
                    cells[guess.place] = in_box.select(rest, digits);
                    self.stack.push((cells, depth));
                    cells[guess.place] = in_box.select(digits ^ rest, digits);
                }
                Inferred::Dead(boxes) => {
                    counters.backtracks += 1;
                    blame.add(boxes);
                }
                Inferred::Solved => {
                    if found.solutions == 0 {
                        write_solution(&cells, shape, &mut found.first);
                    }
                    found.solutions += 1;
                }
            }
            let is_guess = matches!(inferred, Inferred::Stalled);
            if !is_guess {
                match self.stack.pop() {
                    Some(next) if found.solutions < limits.solutions => (cells, depth) = next,
                    _ => return counters,
                }
            }
            let is_lost = counters.backtracks.saturating_sub(found.solutions) > patience;
            if is_lost || !self.progress.allows_node(counters.nodes, limits.nodes) {
                found.gave_up = true;
                return counters;
            }
            counters.enter(depth, is_guess);
        }
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, puzzle: &Board, shape: &Shape) -> Cells<S> {
    const ALLOWED: [u16; 32] =
        table!(|number| if number == 0 { u16::MAX } else { (1_u32 << (number - 1)) as u16 }; 32);
    let numbers = &puzzle.numbers()[..shape.side() * shape.side()];
    let mut cells = [Boxes::splat(simd, 0); 16];
    each_place!(shape, |place, _row, _column| {
        let mut lanes = [0; 16];
        for (box_index, lane) in lanes[..shape.side()].iter_mut().enumerate() {
            *lane = ALLOWED[usize::from(numbers[shape.cell(box_index, place)] % 32)];
        }
        cells[place] = Boxes::simd_from(simd, lanes) & Boxes::simd_from(simd, shape.all_digits);
    });
    cells
}

#[inline(always)]
fn write_solution<S: Simd>(cells: &Cells<S>, shape: &Shape, board: &mut Board) {
    let numbers = &mut board.numbers_mut()[..shape.side() * shape.side()];
    each_place!(shape, |place, _row, _column| {
        for (box_index, digit) in cells[place].as_slice()[..shape.side()].iter().enumerate() {
            numbers[shape.cell(box_index, place)] = digit.trailing_zeros() as u8 + 1;
        }
    });
}
