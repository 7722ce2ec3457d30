//! Sudoku as a SAT problem. It shares no code with the solvers under test.

use batsat::{BasicSolver, Lit, SolverInterface, lbool};
use ninefold_core::{Geometry, Puzzle};

pub struct Oracle<P> {
    puzzle: P,
    sat: BasicSolver,
    /// By cell, then by digit.
    holds: Vec<Vec<Lit>>,
}

/// A cell's row, column and box.
fn units(geometry: Geometry, cell: usize) -> [usize; 3] {
    let (side, row, column) = (geometry.side(), cell / geometry.side(), cell % geometry.side());
    let corner =
        (row - row % geometry.box_rows()) * side + column - column % geometry.box_columns();
    [row, column, corner]
}

pub fn are_peers(geometry: Geometry, a: usize, b: usize) -> bool {
    a != b && units(geometry, a).into_iter().zip(units(geometry, b)).any(|(a, b)| a == b)
}

impl<P: Puzzle> Oracle<P> {
    pub fn new(puzzle: &P) -> Self {
        let (geometry, mut sat) = (puzzle.geometry(), BasicSolver::default());
        let (side, cells) = (geometry.side(), geometry.cells());
        let holds: Vec<Vec<Lit>> = (0..cells)
            .map(|_| (0..side).map(|_| Lit::new(sat.new_var_default(), true)).collect())
            .collect();
        for (cell, digit) in (0..cells * side).map(|candidate| (candidate / side, candidate % side))
        {
            if puzzle.allowed(cell) >> digit & 1 == 0 {
                sat.add_clause_reuse(&mut vec![!holds[cell][digit]]);
            }
        }
        let mut exactly_one = |mut group: Vec<Lit>| {
            group.retain(|&member| sat.value_lvl_0(member) != lbool::FALSE);
            for (index, &member) in group.iter().enumerate() {
                for &other in &group[..index] {
                    sat.add_clause_reuse(&mut vec![!member, !other]);
                }
            }
            sat.add_clause_reuse(&mut group);
        };
        holds.iter().cloned().for_each(&mut exactly_one);
        for kind in 0..3 {
            let mut in_order: Vec<usize> = (0..cells).collect();
            in_order.sort_by_key(|&cell| units(geometry, cell)[kind]);
            for unit in in_order.chunks(side) {
                (0..side).for_each(|digit| {
                    exactly_one(unit.iter().map(|&cell| holds[cell][digit]).collect())
                });
            }
        }
        Oracle { puzzle: *puzzle, sat, holds }
    }

    fn is_satisfiable(&mut self, assumed: &[Lit]) -> bool {
        self.sat.solve_limited(assumed) == lbool::TRUE
    }

    pub fn smallest(&mut self) -> Option<P::Solution> {
        let (mut settled, mut solution) = (Vec::new(), self.puzzle.decided());
        for (cell, digits) in self.holds.clone().into_iter().enumerate() {
            let digit = (0..digits.len())
                .find(|&digit| self.is_satisfiable(&[&settled[..], &[digits[digit]]].concat()))?;
            settled.push(digits[digit]);
            solution.give(cell, digit as u8 + 1);
        }
        Some(solution)
    }

    pub fn count(mut self, limit: u64) -> u64 {
        let mut count = 0;
        while count < limit && self.is_satisfiable(&[]) {
            count += 1;
            let placed = self
                .holds
                .iter()
                .flatten()
                .filter(|&&candidate| self.sat.value_lit(candidate) == lbool::TRUE);
            let mut not_this_again = placed.map(|&candidate| !candidate).collect();
            self.sat.add_clause_reuse(&mut not_this_again);
        }
        count
    }
}
