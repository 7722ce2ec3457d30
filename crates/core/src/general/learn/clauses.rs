//! Literals, and the store of clauses with their watches.

/// A candidate that the givens leave open.
pub(super) type Variable = u16;

/// The claim that a candidate is placed, or that it is removed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Literal(u16);

impl Literal {
    #[inline(always)]
    pub(super) fn new(variable: Variable, is_placed: bool) -> Literal {
        Literal(variable << 1 | u16::from(is_placed))
    }

    #[inline(always)]
    pub(super) fn variable(self) -> Variable {
        self.0 >> 1
    }

    #[inline(always)]
    pub(super) fn is_placed(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    pub(super) fn opposite(self) -> Literal {
        Literal(self.0 ^ 1)
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

/// A run of literals in the store, of which at least one holds in every solution.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Clause {
    pub(super) start: u32,
    pub(super) length: u16,
}

impl Clause {
    /// The reason of what was not inferred.
    pub(super) const NONE: Clause = Clause { start: 0, length: 0 };

    #[inline(always)]
    pub(super) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + usize::from(self.length)
    }
}

/// A clause to look at when one of its first two literals turns false.
#[derive(Clone, Copy)]
pub(super) struct Watch {
    start: u32,
    length: u16,
    /// Another of its literals. While that is true, the clause need not be fetched.
    pub(super) blocker: Literal,
}

impl Watch {
    #[inline(always)]
    pub(super) fn new(Clause { start, length }: Clause, blocker: Literal) -> Watch {
        Watch { start, length, blocker }
    }

    #[inline(always)]
    pub(super) fn clause(self) -> Clause {
        Clause { start: self.start, length: self.length }
    }
}

/// Learnt clauses kept at first, and so many more after each time that half are forgotten.
const FIRST_ROOM: usize = 1000;
const MORE_ROOM: usize = 100;
/// These two bound the memory of a search, however long it runs.
const MOST_CLAUSES: usize = 30_000;
const MOST_LITERALS: usize = 1 << 23;

#[derive(Default)]
pub(super) struct Clauses {
    /// The members of each group, and after them the learnt clauses.
    pub(super) literals: Vec<Literal>,
    /// By literal.
    pub(super) watches: Vec<Vec<Watch>>,
    /// Each with its glue: the number of levels that its literals were on. Fewer is better.
    learnt: Vec<(Clause, u16)>,
    /// How many learnt clauses may be kept for now.
    room: usize,
}

impl Clauses {
    pub(super) fn reset(&mut self, variables: usize) {
        self.clear_watches();
        self.watches.resize_with(2 * variables, Vec::new);
        self.literals.clear();
        self.learnt.clear();
        self.room = FIRST_ROOM;
    }

    fn clear_watches(&mut self) {
        for watches in &mut self.watches {
            watches.clear();
            watches.shrink_to(64);
        }
    }

    /// Stores a clause and watches its first two literals.
    pub(super) fn learn(&mut self, literals: &[Literal], glue: u16) -> Clause {
        let clause = Clause { start: self.literals.len() as u32, length: literals.len() as u16 };
        self.literals.extend_from_slice(literals);
        self.learnt.push((clause, glue));
        if let [first, second, ..] = *literals {
            self.watches[first.index()].push(Watch::new(clause, second));
            self.watches[second.index()].push(Watch::new(clause, first));
        }
        clause
    }

    pub(super) fn is_full(&self) -> bool {
        self.learnt.len() > self.room || self.literals.len() > MOST_LITERALS
    }

    /// Keeps the better half of the learnt clauses. They move, so none may be in use as a reason.
    pub(super) fn forget(&mut self) {
        let mut learnt = std::mem::take(&mut self.learnt);
        let old = self.literals.clone();
        self.literals.truncate(learnt.first().map_or(old.len(), |(first, _)| first.start as usize));
        self.clear_watches();
        learnt.sort_by_key(|&(clause, glue)| (glue, std::cmp::Reverse(clause.start)));
        for &(clause, glue) in &learnt[..learnt.len() / 2] {
            if self.literals.len() < MOST_LITERALS / 2 {
                self.learn(&old[clause.range()], glue);
            }
        }
        self.room = (self.room + MORE_ROOM).min(MOST_CLAUSES);
    }
}
