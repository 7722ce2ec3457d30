//! `dlx`: exact cover by Knuth's dancing links.
//!
//! The items to cover are each cell, and each digit in each row, column and box: 324 on 9x9. A
//! candidate is an option that covers four. Only the candidates that the givens allow enter the matrix.

use super::walk::{Branches, DepthFirst, Flow, Observer, Walk};
use crate::board::{AnyGrid, CellSet, Geometry, Puzzle, UsedDigits, numbers_in};

/// Room for every candidate of a 9x9 puzzle.
pub(crate) type NineDlx = Dlx<4096>;
/// Room for those of any board.
pub(crate) type LargeDlx = Dlx<65536>;

#[derive(Clone, Copy, Default)]
struct Node {
    up: u16,
    down: u16,
    item: u16,
    /// In an item's head, the number of its options.
    size: u16,
}

/// `NODES` is a power of two, so that a remainder stands in for a bounds check.
pub(crate) struct Dlx<const NODES: usize> {
    /// The first nodes head their item's list. After them each option has four in a row.
    nodes: Box<[Node; NODES]>,
    /// The previous and the next uncovered item.
    beside: [(u16, u16); 4096],
    /// The head of the list of uncovered items, which comes after the last item.
    root: u16,
}

impl<P: Puzzle, const NODES: usize> DepthFirst<P> for Dlx<NODES> {
    fn walk<O: Observer<P::Cell>>(&mut self, puzzle: &P, walk: &mut Walk<O, P::Solution>) -> Flow {
        self.build(puzzle);
        self.explore(&mut puzzle.decided(), walk)
    }

    fn meets_smallest_first(&self) -> bool {
        false
    }
}

#[inline]
fn items_of<G: AnyGrid>(grid: &G, cell: usize, number: u8) -> [u16; 4] {
    let geometry = grid.geometry();
    let in_unit = |unit| geometry.cells() + unit * geometry.side() + usize::from(number - 1);
    let [row, column, in_box] = grid.units_of(cell).map(in_unit);
    [cell, row, column, in_box].map(|item| item as u16)
}

/// The placements that would cover an item.
fn options_of(item: u16, geometry: Geometry) -> Branches {
    let (item, side) = (usize::from(item), geometry.side());
    match item.checked_sub(geometry.cells()) {
        None => Branches::InCell(item),
        Some(place) => Branches::InUnit { unit: place / side, number: (place % side) as u8 + 1 },
    }
}

/// The other three nodes of a node's option, which starts at a multiple of four.
fn siblings(node: u16) -> [u16; 3] {
    [node ^ 1, node ^ 2, node ^ 3]
}

impl<const NODES: usize> Dlx<NODES> {
    pub(crate) fn new() -> Self {
        let Ok(nodes) = vec![Node::default(); NODES].try_into() else {
            unreachable!("there are NODES")
        };
        Dlx { nodes, beside: [(0, 0); 4096], root: 0 }
    }

    #[inline(always)]
    fn beside(&mut self, item: u16) -> &mut (u16, u16) {
        &mut self.beside[usize::from(item) % 4096]
    }

    #[inline(always)]
    fn node(&mut self, index: u16) -> &mut Node {
        &mut self.nodes[usize::from(index) % NODES]
    }

    fn build<P: Puzzle>(&mut self, puzzle: &P) {
        let (grid, root) = (puzzle.decided(), 4 * puzzle.geometry().cells() as u16);
        for item in 0..root {
            *self.node(item) = Node { up: item, down: item, item, size: 0 };
        }
        for item in 0..root {
            *self.beside(item) = (item.wrapping_sub(1), item + 1);
        }
        (self.root, self.beside(0).0) = (root, root);
        *self.beside(root) = (root - 1, 0);
        for cell in CellSet::givens(&grid) {
            items_of(&grid, cell, grid.numbers()[cell])
                .into_iter()
                .for_each(|item| self.unlist(item));
        }
        let (used, mut next) = (UsedDigits::of(&grid), root);
        for cell in CellSet::blanks(&grid) {
            let digits = puzzle.allowed(cell) & used.candidates(&grid, cell);
            for item in numbers_in(digits).flat_map(|number| items_of(&grid, cell, number)) {
                *self.node(next) = Node { up: self.node(item).up, down: item, item, size: 0 };
                self.relink(next);
                next += 1;
            }
        }
    }

    fn explore<G: AnyGrid, O: Observer<G::Cell>>(
        &mut self,
        grid: &mut G,
        walk: &mut Walk<O, G>,
    ) -> Flow {
        let Some(item) = self.smallest_item(walk) else {
            return walk.solution(grid);
        };
        self.cover(item, walk);
        let mut option = self.node(item).down;
        while option != item {
            let (cell, number) = self.candidate(option, grid.geometry());
            let next = self.node(option).down;
            walk.place(grid.cell(cell), G::digit(number), || next != item)?;
            grid.numbers_mut()[cell] = number;
            let others = siblings(option).map(|node| self.node(node).item);
            others.into_iter().for_each(|other| self.cover(other, walk));
            self.explore(grid, walk)?;
            others.into_iter().rev().for_each(|other| self.uncover(other));
            walk.undo(grid.cell(cell));
            option = next;
        }
        self.uncover(item);
        walk.exhausted(|| options_of(item, grid.geometry()).dead_end(grid))
    }

    /// The first uncovered item with the fewest options. The scan ends at an item with just one,
    /// since a forced step costs little even if a later item has none.
    fn smallest_item<G: AnyGrid>(
        &mut self,
        walk: &mut Walk<impl Observer<G::Cell>, G>,
    ) -> Option<u16> {
        let (mut best, mut fewest) = (None, u16::MAX);
        let mut item = self.beside(self.root).1;
        while item != self.root && fewest > 1 {
            if walk.read(self.node(item).size) < fewest {
                (best, fewest) = (Some(item), self.node(item).size);
            }
            item = self.beside(item).1;
        }
        best
    }

    /// The cell and digit of a node's option, read from its first two items.
    #[inline(always)]
    fn candidate(&mut self, node: u16, geometry: Geometry) -> (usize, u8) {
        let (cell, in_row) = (self.node(node & !3).item, self.node(node & !3 | 1).item);
        (cell.into(), (in_row % geometry.side() as u16) as u8 + 1)
    }

    /// Takes an item off the list, and its options out of all other items.
    fn cover<G: AnyGrid>(&mut self, item: u16, walk: &mut Walk<impl Observer<G::Cell>, G>) {
        self.unlist(item);
        let mut option = self.node(item).down;
        while option != item {
            for node in siblings(option) {
                let Node { up, down, item, .. } = walk.read(*self.node(node));
                self.node(up).down = down;
                self.node(down).up = up;
                self.node(item).size -= 1;
            }
            option = self.node(option).down;
        }
    }

    fn uncover(&mut self, item: u16) {
        let mut option = self.node(item).up;
        while option != item {
            siblings(option).into_iter().for_each(|node| self.relink(node));
            option = self.node(option).up;
        }
        let (previous, next) = *self.beside(item);
        self.beside(previous).1 = item;
        self.beside(next).0 = item;
    }

    fn unlist(&mut self, item: u16) {
        let (previous, next) = *self.beside(item);
        self.beside(previous).1 = next;
        self.beside(next).0 = previous;
    }

    /// Puts a node between the neighbours that it remembers.
    #[inline(always)]
    fn relink(&mut self, node: u16) {
        let Node { up, down, item, .. } = *self.node(node);
        self.node(up).down = node;
        self.node(down).up = node;
        self.node(item).size += 1;
    }
}
