//! What is placed and removed so far, why, and what follows from it.
//!
//! A **group** is the candidates of a cell, or those of a digit in a unit, and exactly one of them
//! is placed. Each group is a mask of its members that are left, and not a set of clauses.

use super::clauses::{Clause, Clauses, Literal, Variable, Watch};
use super::table::{PerGroup, PerVariable, Table};
use crate::board::{CellSet, Geometry, Puzzle, Storage, UsedDigits, numbers_in};

/// The mask of a group that has its placement. It has two bits that no member has, so it never
/// looks like a group with one member left.
const CLOSED: u32 = 3 << 30;

const REMOVED: u8 = 0;
const PLACED: u8 = 1;
pub(super) const OPEN: u8 = 2;

/// A variable's four groups, of which the first is its cell's, and its bit in each.
#[derive(Clone, Copy, Default)]
struct Membership {
    groups: [u16; 4],
    bits: [u32; 4],
}

#[derive(Default)]
pub(super) struct State {
    /// The cell and the number of each variable.
    pub(super) candidates: Vec<(u16, u8)>,
    memberships: PerVariable<Membership>,
    members: PerGroup<Clause>,
    /// The members that each group has left.
    left: PerGroup<u32>,
    groups: usize,
    pub(super) clauses: Clauses,

    pub(super) values: PerVariable<u8>,
    /// What to blame for a variable's value: the placement that removed it, or else itself. Levels
    /// and reasons are kept only for those that are their own cause.
    pub(super) causes: PerVariable<Variable>,
    pub(super) levels: PerVariable<u16>,
    pub(super) reasons: PerVariable<Clause>,

    /// The literals that hold, in the order in which they came to.
    pub(super) trail: Vec<Literal>,
    /// How many of them have been shown to the learnt clauses.
    shown: usize,
    /// Where each level above 0 starts on the trail.
    pub(super) level_starts: Vec<usize>,
    /// `left` as it was before each level, since copying it back is quicker than undoing it.
    saved: Vec<u32>,
    /// Groups that are down to one member or none, from `next_narrow` to `narrow_count`.
    narrow: Table<u16, 8192>,
    next_narrow: u16,
    narrow_count: u16,
}

impl State {
    /// Starts on a puzzle whose givens do not clash.
    pub(super) fn load<P: Puzzle>(&mut self, puzzle: &P) {
        let (geometry, decided) = (puzzle.geometry(), puzzle.decided());
        let used = UsedDigits::of(&decided);
        // The groups of digits in units come first, numbered without gaps.
        let mut group_of = [[0; Geometry::MAX_SIDE + 1]; 3 * Geometry::MAX_SIDE];
        let mut groups = 0;
        for (unit, group_of) in group_of[..3 * geometry.side()].iter_mut().enumerate() {
            for number in numbers_in(used.missing(&decided, unit)) {
                (group_of[usize::from(number)], self.members[groups].length) = (groups, 0);
                groups += 1;
            }
        }
        self.candidates.clear();
        for cell in CellSet::blanks(&decided) {
            let units = decided.units_of(cell);
            self.members[groups].length = 0;
            let digits = puzzle.allowed(cell) & used.candidates(&decided, cell);
            for number in numbers_in(digits) {
                let [row, column, in_box] = units.map(|unit| group_of[unit][usize::from(number)]);
                self.add_variable(cell as u16, number, [groups, row, column, in_box]);
            }
            groups += 1;
        }
        self.start(groups);
    }

    fn add_variable(&mut self, cell: u16, number: u8, groups: [u16; 4]) {
        let bits = groups.map(|group| {
            self.members[group].length += 1;
            1 << (self.members[group].length - 1)
        });
        self.memberships[self.candidates.len() as u16] = Membership { groups, bits };
        self.candidates.push((cell, number));
    }

    /// Lists the members of each group, and opens every variable.
    fn start(&mut self, groups: u16) {
        let variables = self.candidates.len();
        (self.groups, self.shown, self.next_narrow, self.narrow_count) = (groups.into(), 0, 0, 0);
        let mut start = 0;
        for group in 0..groups {
            let length = self.members[group].length;
            self.members[group].start = start;
            start += u32::from(length);
            self.set_left(group, (1 << length) - 1);
        }
        self.clauses.reset(variables);
        self.clauses.literals.resize(4 * variables, Literal::default());
        for variable in 0..variables as u16 {
            let Membership { groups, bits } = self.memberships[variable];
            for (group, bit) in groups.into_iter().zip(bits) {
                let slot = self.members[group].start + bit.trailing_zeros();
                self.clauses.literals[slot as usize] = Literal::new(variable, true);
            }
        }
        self.values.0[..variables].fill(OPEN);
        // The choice of a variable reads whole blocks.
        self.values.0[variables..variables.next_multiple_of(64)].fill(REMOVED);
        self.trail.clear();
        self.level_starts.clear();
        self.saved.clear();
    }

    #[inline(always)]
    pub(super) fn level(&self) -> u16 {
        self.level_starts.len() as u16
    }

    /// The literal of a variable that is false now.
    #[inline(always)]
    pub(super) fn denial(&self, variable: Variable) -> Literal {
        Literal::new(variable, self.values[variable] == REMOVED)
    }

    pub(super) fn placements(&self) -> impl Iterator<Item = (u16, u8)> {
        let candidates = self.candidates.iter().zip(self.values.0.iter());
        candidates.filter(|&(_, &value)| value == PLACED).map(|(&candidate, _)| candidate)
    }

    /// Opens a level with a guess.
    pub(super) fn decide(&mut self, literal: Literal) {
        self.level_starts.push(self.trail.len());
        self.saved.extend_from_slice(&self.left.0[..self.groups]);
        self.assign(literal, Clause::NONE);
    }

    /// Takes back every level above `level`, and notes in `was_placed` what they held.
    pub(super) fn back_to(&mut self, level: u16, was_placed: &mut PerVariable<bool>) {
        let level = usize::from(level);
        let Some(&start) = self.level_starts.get(level) else { return };
        for literal in self.trail.drain(start..) {
            self.values[literal.variable()] = OPEN;
            was_placed[literal.variable()] = literal.is_placed();
        }
        self.left.0[..self.groups]
            .copy_from_slice(&self.saved[level * self.groups..][..self.groups]);
        self.saved.truncate(level * self.groups);
        self.level_starts.truncate(level);
        (self.shown, self.next_narrow, self.narrow_count) = (start, 0, 0);
    }

    /// Makes an open literal true. A placement removes its rivals at once.
    #[inline]
    pub(super) fn assign(&mut self, literal: Literal, reason: Clause) {
        let variable = literal.variable();
        (self.levels[variable], self.reasons[variable]) = (self.level(), reason);
        if !literal.is_placed() {
            return self.remove(variable, variable);
        }
        (self.values[variable], self.causes[variable]) = (PLACED, variable);
        self.trail.push(literal);
        let Membership { groups, bits } = self.memberships[variable];
        for (group, bit) in groups.into_iter().zip(bits) {
            let mut rivals = std::mem::replace(&mut self.left[group], CLOSED) & !bit;
            while rivals != 0 {
                self.remove(self.first_member(group, rivals), variable);
                rivals &= rivals - 1;
            }
        }
    }

    #[inline(always)]
    fn first_member(&self, group: u16, mask: u32) -> Variable {
        self.clauses.literals[(self.members[group].start + mask.trailing_zeros()) as usize]
            .variable()
    }

    #[inline(always)]
    fn remove(&mut self, variable: Variable, cause: Variable) {
        (self.values[variable], self.causes[variable]) = (REMOVED, cause);
        self.trail.push(Literal::new(variable, false));
        let Membership { groups, bits } = self.memberships[variable];
        for (group, bit) in groups.into_iter().zip(bits) {
            self.set_left(group, self.left[group] & !bit);
        }
    }

    #[inline(always)]
    fn set_left(&mut self, group: u16, left: u32) {
        self.left[group] = left;
        // Written always and counted only if narrow, because a branch here cannot be predicted.
        self.narrow[self.narrow_count] = group;
        self.narrow_count += u16::from(left & left.wrapping_sub(1) == 0);
    }

    /// Infers all that follows, or gives a clause that has turned out false.
    pub(super) fn propagate(&mut self) -> Result<(), Clause> {
        loop {
            while self.next_narrow < self.narrow_count {
                let group = self.narrow[self.next_narrow];
                self.next_narrow += 1;
                match self.left[group] {
                    0 => return Err(self.members[group]),
                    CLOSED => {}
                    last => self.assign(
                        Literal::new(self.first_member(group, last), true),
                        self.members[group],
                    ),
                }
            }
            (self.next_narrow, self.narrow_count) = (0, 0);
            while self.narrow_count == 0 {
                let Some(literal) = self.trail.get(self.shown) else { return Ok(()) };
                self.shown += 1;
                if !self.clauses.watches[literal.opposite().index()].is_empty() {
                    self.visit_watches(literal.opposite())?;
                }
            }
        }
    }

    /// Finds each clause that watches a literal which has turned false another literal to watch.
    /// A clause that has none left forces its other watched literal.
    fn visit_watches(&mut self, falsified: Literal) -> Result<(), Clause> {
        let mut watches = std::mem::take(&mut self.clauses.watches[falsified.index()]);
        let (mut index, mut result) = (0, Ok(()));
        while let Some(&watch) = watches.get(index) {
            let is_true =
                |literal: Literal| self.values[literal.variable()] == u8::from(literal.is_placed());
            index += 1;
            if is_true(watch.blocker) {
                continue;
            }
            let clause = watch.clause();
            let [first, second, rest @ ..] = &mut self.clauses.literals[clause.range()] else {
                unreachable!("a watched clause has two literals")
            };
            let other = if *first == falsified { *second } else { *first };
            watches[index - 1].blocker = other;
            if is_true(other) {
                continue;
            }
            if let Some(spare) = rest.iter_mut().find(|literal| !is_true(literal.opposite())) {
                (*first, *second, *spare) = (other, *spare, falsified);
                self.clauses.watches[second.index()].push(Watch::new(clause, other));
                index -= 1;
                watches.swap_remove(index);
            } else if is_true(other.opposite()) {
                result = Err(clause);
                break;
            } else {
                self.assign(other, clause);
            }
        }
        self.clauses.watches[falsified.index()] = watches;
        result
    }
}
