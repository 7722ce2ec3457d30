//! A solver that takes part in a comparison.

use ninefold_core::{Backend, Board, Marks, Solver, SolverName};

use super::outside::Program;
use super::searches::Solvers;
use crate::sets::Set;

/// A solver with a name.
pub struct Entrant {
    pub(super) name: String,
    pub(super) kind: EntrantKind,
    pub(super) is_optional: bool,
}

pub(super) enum EntrantKind {
    InProcess(Solvers),
    Outside(Program),
}

impl Entrant {
    /// Your own solver for 9x9 grids.
    pub fn new(name: impl Into<String>, solver: impl Solver + 'static) -> Entrant {
        let others = Solvers::none("it takes only 9x9 grids");
        Entrant::in_process(name.into(), Solvers { grids: Ok(Box::new(solver)), ..others })
    }

    /// Your own solver for boards of other sizes.
    pub fn for_boards(name: impl Into<String>, solver: impl Solver<Board> + 'static) -> Entrant {
        let others = Solvers::none("it takes only boards of other sizes than 9x9");
        Entrant::in_process(name.into(), Solvers { boards: Ok(Box::new(solver)), ..others })
    }

    /// Your own solver for pencil marks.
    pub fn for_marks(name: impl Into<String>, solver: impl Solver<Marks> + 'static) -> Entrant {
        let others = Solvers::none("it takes only pencil marks");
        Entrant::in_process(name.into(), Solvers { marks: Ok(Box::new(solver)), ..others })
    }

    /// One of ninefold's.
    pub fn built_in(name: SolverName, backend: Backend) -> Entrant {
        Entrant::in_process(name.to_string(), Solvers::built_in(name, backend))
    }

    fn in_process(name: String, solvers: Solvers) -> Entrant {
        Entrant { name, kind: EntrantKind::InProcess(solvers), is_optional: false }
    }

    /// Any program.
    pub fn program(name: impl Into<String>, program: Program) -> Entrant {
        Entrant { name: name.into(), kind: EntrantKind::Outside(program), is_optional: false }
    }

    /// Leaves it out, without a word, of the sets that it cannot take. Otherwise it is listed there
    /// as unranked, and it is an error if it can take no set at all.
    pub fn optional(self) -> Entrant {
        Entrant { is_optional: true, ..self }
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Why it cannot take a set, if it cannot. A program is handed any.
    pub fn refusal(&self, set: &Set) -> Option<&str> {
        match &self.kind {
            EntrantKind::InProcess(solvers) => solvers.refusal(&set.puzzles).map(String::as_str),
            EntrantKind::Outside(_) => None,
        }
    }
}
