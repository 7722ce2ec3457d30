//! Which variable to guess at next, and which way.

use super::clauses::{Literal, Variable};
use super::state::{OPEN, State};
use super::table::PerVariable;
use crate::simd::Backend;

/// How much more each dead end counts than the one before.
const GROWTH: f32 = 1.05;
/// Activities are scaled down before they can overflow.
const LARGEST_BUMP: f32 = 1e20;

#[derive(Default)]
pub(super) struct Order {
    /// How often and how lately each variable has had a part in a dead end. It is never 0. Sums and
    /// products of floats are the same on every machine, and so the search is too.
    activities: PerVariable<f32>,
    /// How each variable last stood.
    pub(super) was_placed: PerVariable<bool>,
    /// The values on the longest trail so far that had no contradiction. Guesses steer back to it,
    /// which about halves the dead ends before a first solution of a 25x25 board.
    best: PerVariable<Option<bool>>,
    best_length: usize,
    bump: f32,
    variables: usize,
}

impl Order {
    pub(super) fn reset(&mut self, state: &State) {
        (self.variables, self.bump) = (state.candidates.len(), 1.0);
        // Until there are dead ends to go by, the cells with the fewest candidates come first.
        let mut activities = self.activities.0.iter_mut();
        for cell in state.candidates.chunk_by(|a, b| a.0 == b.0) {
            activities
                .by_ref()
                .take(cell.len())
                .for_each(|activity| *activity = 1.0 / cell.len() as f32);
        }
        self.was_placed.0[..self.variables].fill(true);
        self.best.0[..self.variables].fill(None);
        self.best_length = 0;
    }

    #[inline(always)]
    pub(super) fn bump(&mut self, variable: Variable) {
        self.activities[variable] += self.bump;
    }

    /// At a dead end, keeps the levels below it if they are the longest trail so far.
    pub(super) fn keep_if_best(&mut self, state: &State) {
        let length = state.level_starts.last().copied().unwrap_or(0);
        if length > self.best_length {
            self.best_length = length;
            for literal in &state.trail[..length] {
                self.best[literal.variable()] = Some(literal.is_placed());
            }
        }
    }

    /// Makes later dead ends count for more than earlier ones.
    pub(super) fn age(&mut self) {
        self.bump *= GROWTH;
        if self.bump > LARGEST_BUMP {
            for activity in &mut self.activities.0[..self.variables] {
                *activity = (*activity / LARGEST_BUMP).max(1.0 / LARGEST_BUMP);
            }
            self.bump /= LARGEST_BUMP;
        }
    }

    /// The most active open variable. A scan in vectors costs less than keeping a heap would.
    pub(super) fn next(&self, state: &State, backend: Backend) -> Option<Literal> {
        let activities = self.activities.0.as_chunks::<64>().0;
        let blocks = activities.iter().zip(state.values.0.as_chunks::<64>().0);
        // Positive floats are ordered as their bits are.
        let key = |activity: f32, value: u8| activity.to_bits() as i32 & -i32::from(value == OPEN);
        let (mut best, mut start) = (0, 0);
        backend.vectorize(
            #[inline(always)]
            || {
                for (block, (activities, values)) in
                    blocks.take(self.variables.div_ceil(64)).enumerate()
                {
                    let mut most = 0;
                    for index in 0..64 {
                        most = most.max(key(activities[index], values[index]));
                    }
                    if most > best {
                        (best, start) = (most, 64 * block as u16);
                    }
                }
            },
        );
        let variable = (start..start + 64).find(|&variable| {
            best > 0 && key(self.activities[variable], state.values[variable]) == best
        })?;
        Some(Literal::new(variable, self.best[variable].unwrap_or(self.was_placed[variable])))
    }
}
