//! The list of solvers by name. Commands, benchmarks and tests all take theirs from here.
//!
//! A new solver goes in `stepwise/`, `simd/` or `general/`, and gets a listing here.

use std::{fmt, str::FromStr};

use crate::board::{Board, Grid, Marks, Puzzle};
use crate::curate::Minimize;
use crate::general::solutions::{as_learn_meets_them, smallest_first};
use crate::general::{AutoBoards, AutoMarks, Learn};
use crate::simd::auto::Auto;
use crate::simd::backend::{Backend, with_vectors};
use crate::simd::marked::Marked;
use crate::simd::sliced::Sliced;
use crate::simd::solo::{Ascending, Solo};
use crate::solve::{Progress, Solver};
use crate::stepwise::classic;
use crate::stepwise::dfs::{Dfs, Switches};
use crate::stepwise::dlx::{LargeDlx, NineDlx};
use crate::stepwise::walk::Walker;
use crate::support::{NameError, find_by_name};
use crate::symmetry::Shuffle;

#[derive(Debug)]
struct Listing {
    name: &'static str,
    summary: &'static str,
    build: Build<Grid>,
    for_marks: Option<Build<Marks>>,
    for_boards: Option<Build<Board>>,
}

type Solutions<P> = Box<dyn Iterator<Item = <P as Puzzle>::Solution> + Send>;
type Build<P> = fn(Backend, Switches) -> Box<dyn Solver<P>>;

impl Listing {
    fn find(name: &str) -> Result<&'static Listing, NameError> {
        find_by_name(CATALOG, |listing| listing.name, name)
    }
}

static CATALOG: &[Listing] = &[
    Listing {
        name: "auto",
        summary: "the default: solo or sliced, whichever is faster for the work in hand",
        build: |backend, _| with_vectors!(backend, |simd| Box::new(Auto::new(simd))),
        for_marks: Some(|backend, _| {
            with_vectors!(backend, |simd| Box::new(AutoMarks::new(simd, backend)))
        }),
        for_boards: Some(|backend, _| {
            with_vectors!(backend, |simd| Box::new(AutoBoards::new(simd, backend)))
        }),
    },
    Listing {
        name: "sliced",
        summary: "the batch engine: hundreds of searches at once, one to each bit of a vector",
        build: |backend, _| with_vectors!(backend, |simd| Box::new(Sliced::new(simd, None))),
        for_marks: Some(|backend, _| {
            with_vectors!(backend, |simd| Box::new(Marked(Sliced::new(simd, None))))
        }),
        for_boards: None,
    },
    Listing {
        name: "solo",
        summary: "the one-puzzle engine: all nine boxes at once, one to each lane of a vector",
        build: |backend, _| with_vectors!(backend, |simd| Box::new(Solo::new(simd))),
        for_marks: Some(|backend, _| {
            with_vectors!(backend, |simd| Box::new(Marked(Solo::new(simd))))
        }),
        for_boards: None,
    },
    Listing {
        name: "learn",
        summary: "conflict-driven: learns a clause from each dead end, and jumps back to its cause",
        build: |backend, _| Box::new(Learn::new(backend)),
        for_marks: Some(|backend, _| Box::new(Learn::new(backend))),
        for_boards: Some(|backend, _| Box::new(Learn::new(backend))),
    },
    Listing {
        name: "naive",
        summary: "reading order; scans the row and the column, then recounts all nine boxes",
        build: |_, _| Box::new(Walker::new(classic::Naive)),
        for_marks: None,
        for_boards: None,
    },
    Listing {
        name: "local",
        summary: "reading order; stops at the first repeat, and recounts only the changed box",
        build: |_, _| Box::new(Walker::new(classic::Local)),
        for_marks: None,
        for_boards: None,
    },
    Listing {
        name: "bitmask",
        summary: "reading order; keeps a mask of used digits for each row, column and box",
        build: |_, _| Box::new(Walker::new(classic::Bitmask)),
        for_marks: None,
        for_boards: None,
    },
    Listing {
        name: "stack",
        summary: "reading order without recursion; candidates wait on an explicit stack",
        build: |_, _| Box::new(Walker::new(classic::Stack::default())),
        for_marks: None,
        for_boards: None,
    },
    Listing {
        name: "dlx",
        summary: "exact cover by dancing links",
        build: |_, _| Box::new(Walker::new(NineDlx::new())),
        for_marks: Some(|_, _| Box::new(Walker::new(NineDlx::new()))),
        for_boards: Some(|_, _| Box::new(Walker::new(LargeDlx::new()))),
    },
    Listing {
        name: "dfs",
        summary: "composed from switches, as in dfs:cell=fewest,infer=hidden: cell=reading|fewest|places, \
                  digit=ascending|descending|least|random, infer=none|naked|hidden|locked, seed=N",
        build: |_, switches| Box::new(Walker::new(Dfs::new(switches))),
        for_marks: Some(|_, switches| Box::new(Walker::new(Dfs::new(switches)))),
        for_boards: Some(|_, switches| Box::new(Walker::new(Dfs::new(switches)))),
    },
];

/// The name of a built-in solver, with its switches if it is `dfs`. The default is `auto`.
///
/// ```
/// use ninefold_core::{Backend, Grid, SolveOptions, SolverName};
///
/// let mut solver = "dfs:cell=fewest".parse::<SolverName>()?.build(Backend::best());
/// assert!(solver.solve(&Grid::EMPTY, SolveOptions::default()).solution().is_some());
/// # Ok::<(), ninefold_core::NameError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct SolverName {
    listing: &'static Listing,
    switches: Switches,
}

impl SolverName {
    /// Every built-in solver.
    pub fn all() -> impl Iterator<Item = SolverName> {
        CATALOG.iter().map(|listing| SolverName { listing, switches: Switches::default() })
    }

    /// The solvers in a list with commas. A switch of `dfs` may have several values, which gives
    /// every combination: `dlx,dfs:cell=reading,fewest,infer=none,hidden` names five solvers.
    pub fn list(text: &str) -> Result<Vec<SolverName>, NameError> {
        let mut solvers = Vec::new();
        let mut words = text.split([',', '|', '/', '+']).map(str::trim).peekable();
        while let Some(word) = words.next() {
            let (name, first) = word.split_once(':').unwrap_or((word, ""));
            let listing = Listing::find(name)?;
            // Its switches run up to the next solver's name.
            let mut settings = Vec::from_iter((!first.is_empty()).then_some(first));
            while let Some(setting) = words.next_if(|word| {
                let can_follow = !settings.is_empty() || word.contains('=');
                can_follow && !word.contains(':') && Listing::find(word).is_err()
            }) {
                settings.push(setting);
            }
            if !settings.is_empty() && name != "dfs" {
                return Err(NameError(format!("{name} has no switches; only dfs has")));
            }
            let combinations = Switches::combinations(&settings)?;
            solvers
                .extend(combinations.into_iter().map(|switches| SolverName { listing, switches }));
        }
        Ok(solvers)
    }

    /// What the solver does, in a line.
    pub fn summary(self) -> &'static str {
        self.listing.summary
    }

    /// Makes the solver. Keep it for many calls: it holds its working memory.
    pub fn build(self, backend: Backend) -> Box<dyn Solver> {
        (self.listing.build)(backend, self.switches)
    }

    /// Makes the solver for a kind of puzzle, if it can take that kind.
    ///
    /// ```
    /// use ninefold_core::{Backend, Board, SolverName};
    ///
    /// let refusal = "naive".parse::<SolverName>()?.build_for::<Board>(Backend::best()).err();
    /// assert_eq!(
    ///     refusal.unwrap().to_string(),
    ///     "naive cannot take boards of other sizes than 9x9; these can: auto, learn, dlx, dfs",
    /// );
    /// # Ok::<(), ninefold_core::NameError>(())
    /// ```
    pub fn build_for<P: Solvable>(
        self,
        backend: Backend,
    ) -> Result<Box<dyn Solver<P>>, UnsuitedSolver> {
        P::builder(self).map(|build| build(backend, self.switches)).ok_or_else(|| UnsuitedSolver {
            solver: self.listing.name,
            kind: P::DESCRIPTION,
            able: SolverName::all()
                .filter(|name| name.takes::<P>())
                .map(|name| name.listing.name)
                .collect(),
        })
    }

    /// Whether the solver can take a kind of puzzle.
    pub fn takes<P: Solvable>(self) -> bool {
        P::builder(self).is_some()
    }
}

/// A solver cannot take a kind of puzzle. The message names those that can.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{solver} cannot take {kind}; these can: {}", able.join(", "))]
pub struct UnsuitedSolver {
    solver: &'static str,
    kind: &'static str,
    able: Vec<&'static str>,
}

/// A kind of puzzle that built-in solvers take: the one bound that generic code needs.
#[expect(private_bounds, reason = "the list of kinds is closed")]
pub trait Solvable: Minimize + Shuffle + Listed {}

impl<P: Minimize + Shuffle + Listed> Solvable for P {}

/// A kind's column in the catalogue.
pub(crate) trait Listed: Puzzle {
    const DESCRIPTION: &'static str;

    fn builder(name: SolverName) -> Option<Build<Self>>;

    fn solutions(&self, backend: Backend, progress: Progress) -> Solutions<Self> {
        if self.geometry().side() > 9 {
            return Box::new(as_learn_meets_them(*self, backend, progress));
        }
        Box::new(smallest_first(*self, auto(backend), progress))
    }
}

impl Listed for Grid {
    const DESCRIPTION: &'static str = "9x9 grids";

    fn builder(name: SolverName) -> Option<Build<Grid>> {
        Some(name.listing.build)
    }

    fn solutions(&self, backend: Backend, _: Progress) -> Solutions<Grid> {
        solutions(self, backend)
    }
}

impl Listed for Marks {
    const DESCRIPTION: &'static str = "pencil marks";

    fn builder(name: SolverName) -> Option<Build<Marks>> {
        name.listing.for_marks
    }
}

impl Listed for Board {
    const DESCRIPTION: &'static str = "boards of other sizes than 9x9";

    fn builder(name: SolverName) -> Option<Build<Board>> {
        name.listing.for_boards
    }
}

impl Default for SolverName {
    fn default() -> SolverName {
        SolverName { listing: &CATALOG[0], switches: Switches::default() }
    }
}

impl FromStr for SolverName {
    type Err = NameError;

    fn from_str(name: &str) -> Result<SolverName, NameError> {
        match SolverName::list(name)?[..] {
            [solver] => Ok(solver),
            _ => Err(NameError(format!("{name:?} names several solvers, and one is needed here"))),
        }
    }
}

impl fmt::Display for SolverName {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.listing.name, self.switches)
    }
}

/// The default solver, on the fastest back end.
pub fn solver() -> Box<dyn Solver> {
    SolverName::default().build(Backend::best())
}

/// The default solver for a kind of puzzle, on the fastest back end.
pub fn solver_for<P: Solvable>() -> Box<dyn Solver<P>> {
    auto(Backend::best())
}

fn auto<P: Listed>(backend: Backend) -> Box<dyn Solver<P>> {
    P::builder(SolverName::default()).expect("auto takes every kind")(backend, Switches::default())
}

/// Every solution of a puzzle, smallest first, found as they are asked for.
pub fn solutions(puzzle: &Grid, backend: Backend) -> Box<dyn Iterator<Item = Grid> + Send> {
    with_vectors!(backend, |simd| Box::new(Ascending::new(simd, puzzle, u64::MAX)))
}

/// [`solutions`] for any kind of puzzle. Above 9x9 they come in `learn`'s order, which is the same on
/// every machine. They end early if `progress` stops a long search for one of them.
///
/// ```
/// use ninefold_core::{Backend, Board, Progress, solutions_of};
///
/// let empty = Board::empty("2x2".parse()?);
/// assert_eq!(solutions_of(&empty, Backend::best(), Progress::default()).count(), 288);
/// # Ok::<(), ninefold_core::GeometryError>(())
/// ```
pub fn solutions_of<P: Solvable>(
    puzzle: &P,
    backend: Backend,
    progress: Progress,
) -> Box<dyn Iterator<Item = P::Solution> + Send> {
    puzzle.solutions(backend, progress)
}
