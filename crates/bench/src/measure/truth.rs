//! How many solutions each puzzle really has.

use std::time::{Duration, Instant};

use ninefold_core::{Backend, Limits};

use super::searches::Solvers;
use crate::error::Error;
use crate::results::UNSETTLED;
use crate::sets::Puzzles;

/// Off 9x9 grids, the second opinion is a slow solver's. It is heard where it is quick.
const NODES_FOR_A_SECOND_OPINION: u64 = 20_000;

/// What is known of a puzzle's solutions.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Truth {
    /// 0, 1, or 2 for two or more.
    pub(super) solutions: u64,
    /// If not, the search ran out of budget, and there may be more.
    pub(super) is_settled: bool,
}

/// What may be spent on a set that is not of 9x9 grids, where one puzzle can take hours.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// For each puzzle.
    pub(crate) max_nodes: u64,
    /// For the set.
    pub(crate) time: Duration,
}

impl Truth {
    /// The engines are themselves on trial, so two solvers are asked, and a third settles any
    /// dispute.
    pub(super) fn of_each(
        puzzles: &Puzzles,
        budget: Budget,
        backend: Backend,
    ) -> Result<Vec<Truth>, Error> {
        let is_grid = puzzles.shape().is_grid();
        let deadline = Instant::now().checked_add(budget.time).filter(|_| !is_grid);
        let [first, second, third] = match is_grid {
            true => ["sliced", "solo", "dlx"].map(|name| (name, None)),
            false => [
                ("auto", Some(budget.max_nodes)),
                ("dlx", Some(budget.max_nodes.min(NODES_FOR_A_SECOND_OPINION))),
                ("dfs:cell=places,infer=locked", Some(budget.max_nodes)),
            ],
        };
        let ask = |(name, max_nodes): (&str, Option<u64>), puzzles: &Puzzles| {
            let mut solvers = Solvers::built_in(name.parse()?, backend);
            let mut searches = solvers.on(puzzles).map_err(Error::Usage)?;
            searches.stop_at(deadline);
            searches.search_batch(0..puzzles.len(), Limits::solutions(2).with_max_nodes(max_nodes));
            let truths = searches.claims().into_iter().map(|claim| Truth {
                solutions: claim.solutions.min(2),
                is_settled: !claim.gave_up || claim.solutions >= 2,
            });
            Ok::<Vec<Truth>, Error>(truths.collect())
        };
        let mut truths = ask(first, puzzles)?;
        for (index, opinion) in ask(second, puzzles)?.into_iter().enumerate() {
            if opinion.is_settled && opinion != truths[index] {
                truths[index] = ask(third, &puzzles.select(&[index]))?[0];
            }
        }
        Ok(truths)
    }

    /// Its character in a result file.
    pub(super) fn symbol(self) -> char {
        if self.is_settled { char::from(b'0' + self.solutions as u8) } else { UNSETTLED }
    }
}
