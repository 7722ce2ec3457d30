//! `dfs`: a depth-first search composed from switches.
//!
//! Ratings and generated puzzles are defined on this search. Make it quicker if you can, but a
//! change to the nodes that it visits changes them.

mod candidate_grid;
mod switches;

pub(crate) use self::candidate_grid::CandidateGrid;
use self::candidate_grid::{Contradiction, Witness};
pub(crate) use self::switches::{CellOrder, DigitOrder, Inference, Switches};
use crate::board::{AnyGrid, Geometry, Puzzle, numbers_in};
use crate::stepwise::walk::{Branches, DepthFirst, Flow, Observer, Walk};
use crate::support::Random;

pub(crate) struct Dfs {
    switches: Switches,
    random: Random,
}

impl<P: Puzzle> DepthFirst<P> for Dfs {
    fn walk<O: Observer<P::Cell>>(&mut self, puzzle: &P, walk: &mut Walk<O, P::Solution>) -> Flow {
        if self.switches.digit == DigitOrder::Random {
            // Afresh, so that a puzzle's search does not depend on the puzzles before it.
            self.random = Random::new(self.switches.seed, 0);
        }
        self.explore(&mut CandidateGrid::new(puzzle), walk)
    }

    fn meets_smallest_first(&self) -> bool {
        (self.switches.cell, self.switches.digit) == (CellOrder::Reading, DigitOrder::Ascending)
    }
}

impl Dfs {
    pub(crate) fn new(switches: Switches) -> Dfs {
        Dfs { switches, random: Random::new(switches.seed, 0) }
    }

    fn explore<G: AnyGrid, O: Observer<G::Cell>>(
        &mut self,
        board: &mut CandidateGrid<G>,
        walk: &mut Walk<O, G>,
    ) -> Flow {
        if let Err(Contradiction(branches)) = board.infer(self.switches.infer, walk) {
            return walk.exhausted(|| branches.dead_end(&board.grid));
        }
        let Some(first_blank) = board.blanks.first() else {
            return walk.solution(&board.grid);
        };
        let branches = match self.switches.cell {
            CellOrder::Reading => Branches::InCell(first_blank),
            CellOrder::Fewest => Branches::InCell(self.fewest_candidates(board, first_blank, walk)),
            CellOrder::Places => {
                Branches::fewest(board, self.fewest_candidates(board, first_blank, walk), walk)
            }
        };
        let mut placements = [[0; 2]; Geometry::MAX_SIDE];
        let placements = branches.list(board, &mut placements, walk);
        match self.switches.digit {
            DigitOrder::Ascending => {}
            DigitOrder::Descending => placements.reverse(),
            DigitOrder::Least => {
                walk.check(placements.len() * 3 * board.grid.geometry().side());
                placements
                    .sort_by_key(|&[cell, number]| board.peers_with(cell.into(), number as u8))
            }
            DigitOrder::Random => self.random.shuffle(placements),
        }
        for (index, &[cell, number]) in placements.iter().enumerate() {
            let (cell, number) = (usize::from(cell), number as u8);
            let is_last = index + 1 == placements.len();
            let position = board.grid.cell(cell);
            walk.place(position, G::digit(number), || !is_last)?;
            // The last branch needs no copy, since nothing comes back to this board.
            if is_last {
                board.place(cell, number, walk);
                self.explore(board, walk)?;
            } else {
                let mut copy = board.clone();
                copy.place(cell, number, walk);
                self.explore(&mut copy, walk)?;
            }
            walk.undo(position);
        }
        walk.exhausted(|| branches.dead_end(&board.grid))
    }

    /// The first cell with the fewest candidates. The scan ends at a cell with one candidate, or
    /// with two if inference has already filled the cells with one.
    #[inline]
    fn fewest_candidates<G: AnyGrid>(
        &self,
        board: &CandidateGrid<G>,
        first_blank: usize,
        witness: &mut impl Witness<G>,
    ) -> usize {
        const SIZES: [u8; 512] = table!(|digits| digits.count_ones() as u8; 512);
        let few_enough = if self.switches.infer == Inference::None { 1 } else { 2 };
        let (mut best, mut fewest) = (first_blank, u8::MAX);
        for cell in board.blanks {
            witness.checked(1);
            let digits = board.candidates(cell);
            let size = if board.grid.geometry().side() <= 9 {
                SIZES[digits as usize % 512]
            } else {
                digits.count_ones() as u8
            };
            if size <= few_enough {
                return cell;
            }
            if size < fewest {
                (best, fewest) = (cell, size);
            }
        }
        best
    }
}

impl Branches {
    /// The digits of `cell`, or the places of the first digit that has the fewest in a unit, if
    /// those are fewer.
    fn fewest<G: AnyGrid>(
        board: &CandidateGrid<G>,
        cell: usize,
        witness: &mut impl Witness<G>,
    ) -> Branches {
        let (mut best, mut fewest) =
            (Branches::InCell(cell), board.candidates(cell).count_ones() as usize);
        for unit in board.units() {
            if fewest <= 1 {
                break;
            }
            witness.checked(board.grid.geometry().side());
            // The digits with at least one place, two, three and four.
            let at_least = board.in_unit(unit).fold([0; 4], |[one, two, three, four], digits| {
                [
                    one | digits,
                    two | (one & digits),
                    three | (two & digits),
                    four | (three & digits),
                ]
            });
            let enough = at_least.get(fewest - 1).copied().unwrap_or(0);
            for number in numbers_in(board.missing(unit) & !enough) {
                witness.checked(board.grid.geometry().side());
                let count = board.places(unit, number).count();
                if count < fewest {
                    (best, fewest) = (Branches::InUnit { unit, number }, count);
                }
            }
        }
        best
    }

    /// Writes each as a cell and a number in `slots`, and gives those that it has used.
    #[inline(always)]
    fn list<'a, G: AnyGrid>(
        self,
        board: &CandidateGrid<G>,
        slots: &'a mut [[u16; 2]],
        witness: &mut impl Witness<G>,
    ) -> &'a mut [[u16; 2]] {
        let mut count = 0;
        let mut add = |cell: usize, number: u8| {
            slots[count] = [cell as u16, number.into()];
            count += 1;
        };
        match self {
            Branches::InCell(cell) => {
                witness.checked(1);
                numbers_in(board.candidates(cell)).for_each(|number| add(cell, number))
            }
            Branches::InUnit { unit, number } => {
                witness.checked(board.grid.geometry().side());
                board.places(unit, number).for_each(|cell| add(cell, number))
            }
        }
        &mut slots[..count]
    }
}
