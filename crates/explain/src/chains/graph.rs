//! A position's candidates and strong links, numbered densely so that a wave can sweep them.

use crate::board::{Candidate, Group, Position};

/// Which links a chain may use.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Links {
    /// Those between places of one digit.
    OneDigit,
    /// Strong links within cells, and weak links between cells.
    TwoDigitCells,
    All,
}

impl Links {
    /// Whether a link may run within this group.
    pub(super) fn allow(self, group: Group, is_strong: bool) -> bool {
        match self {
            Links::OneDigit => group.cell().is_none(),
            Links::TwoDigitCells => group.cell().is_some() == is_strong,
            Links::All => true,
        }
    }
}

/// A candidate, with its groups at hand as bytes.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub(super) candidate: Candidate,
    /// Those of its digit in its three units, numbered from 0 to 242.
    pub(super) unit_groups: [u8; 3],
}

impl Node {
    #[inline]
    fn new(candidate: Candidate) -> Node {
        let number = |membership: usize| (candidate.memberships()[membership].0.index() - 81) as u8;
        Node { candidate, unit_groups: [number(1), number(2), number(3)] }
    }

    #[inline]
    pub(super) fn cell_group(&self) -> u8 {
        self.candidate.cell.index() as u8
    }
}

#[derive(Default)]
pub(super) struct Graph {
    nodes: Vec<Node>,
    /// For each candidate that is left, its index among the nodes.
    numbers: Vec<u16>,
    /// The ends of each strong link. Those within cells come first.
    strong_links: Vec<[u16; 2]>,
    links_within_cells: usize,
}

impl Graph {
    pub(super) fn rebuild(&mut self, position: &Position) {
        self.nodes.clear();
        self.numbers.resize(Candidate::COUNT, 0);
        for cell in position.blanks().iter() {
            for candidate in position.members(Group::of_cell(cell)) {
                self.numbers[candidate.index()] = self.nodes.len() as u16;
                self.nodes.push(Node::new(candidate));
            }
        }

        let mut buffer = [0; Group::COUNT];
        let pairs = indices_where(position.by_group(), |places| places.count() == 2, &mut buffer);
        self.links_within_cells =
            pairs.partition_point(|&pair| Group::at(pair.into()).cell().is_some());
        self.strong_links.clear();
        self.strong_links.extend(pairs.iter().map(|&pair| {
            let group = Group::at(pair.into());
            let places = position.by_group()[group.index()].0;
            let number_at = |place: u32| self.numbers[group.member(place as usize).index()];
            [number_at(places.trailing_zeros()), number_at(places.ilog2())]
        }));
    }

    pub(super) fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// A candidate's index among the nodes.
    #[inline]
    pub(super) fn number(&self, candidate: Candidate) -> usize {
        self.numbers[candidate.index()].into()
    }

    pub(super) fn strong_links(&self, links: Links) -> &[[u16; 2]] {
        let (within_cells, within_units) = self.strong_links.split_at(self.links_within_cells);
        match links {
            Links::OneDigit => within_units,
            Links::TwoDigitCells => within_cells,
            Links::All => &self.strong_links,
        }
    }
}

/// The indices of the items that pass a test. Each index is written and only some are kept, since
/// a branch would be a coin toss.
#[inline]
pub(super) fn indices_where<'a, T: Copy>(
    items: &[T],
    test: impl Fn(T) -> bool,
    buffer: &'a mut [u16],
) -> &'a [u16] {
    let mut count = 0;
    for (index, &item) in items.iter().enumerate() {
        buffer[count] = index as u16;
        count += usize::from(test(item));
    }
    &buffer[..count]
}
