//! `auto` for pencil marks. No one engine suits them all, so they take turns.

use super::learn::Learn;
use crate::board::{Marks, Puzzle};
use crate::simd::Backend;
use crate::simd::backend::Vectors;
use crate::simd::sliced::Sliced;
use crate::simd::solo::Solo;
use crate::solve::{Counters, Found, Hooks, Limits, Progress, Solver};

#[derive(Clone, Copy)]
enum Engine {
    Solo,
    Learn,
    Sliced,
}

/// Each engine with the nodes that it gets, and it starts afresh. Most puzzles, and nearly all sparse
/// ones, fall to `solo` at once. `learn` finds the small contradictions that can hold the others up
/// for ever. What is left is plain hard, and `sliced` goes through nodes a hundred times as fast.
const TURNS: [(Engine, u64); 5] = [
    (Engine::Solo, 2000),
    (Engine::Learn, 200),
    (Engine::Sliced, 1 << 27),
    (Engine::Learn, 1 << 20),
    (Engine::Sliced, u64::MAX),
];

pub(crate) struct AutoMarks<S: Vectors> {
    simd: S,
    backend: Backend,
    solo: Solo<S>,
    /// These two are made when first needed.
    learn: Option<Learn>,
    sliced: Option<Sliced<S>>,
}

impl<S: Vectors> AutoMarks<S> {
    pub(crate) fn new(simd: S, backend: Backend) -> Self {
        AutoMarks { simd, backend, solo: Solo::new(simd), learn: None, sliced: None }
    }

    /// The counters are those of all turns together, and are whole only if `is_counting`.
    fn run(&mut self, puzzle: &Marks, limits: Limits, is_counting: bool) -> (Found, Counters) {
        let progress = self.solo.progress.clone();
        let (mut found, mut spent, mut nodes_left) =
            (Found::NOTHING, Counters::default(), limits.nodes);
        for (engine, nodes) in TURNS {
            let limits = Limits { nodes: nodes.min(nodes_left), ..limits };
            let counters;
            (found, counters) = match engine {
                Engine::Solo => self.solo.search_from(&puzzle.by_box(), limits),
                Engine::Learn if puzzle.clash().is_some() => Default::default(),
                Engine::Learn => {
                    let learn = self.learn.get_or_insert_with(|| Learn::new(self.backend));
                    learn.progress = progress.clone();
                    learn.run(puzzle, limits)
                }
                // Counters rule out stealing, and one lane alone is far slower than `solo`.
                Engine::Sliced if is_counting => self.solo.search_from(&puzzle.by_box(), limits),
                Engine::Sliced => (self.search_in_lanes(puzzle, limits), Counters::default()),
            };
            (spent, nodes_left) = (spent.followed_by(counters), nodes_left - limits.nodes);
            if !found.gave_up || nodes_left == 0 || progress.should_stop(0) {
                break;
            }
        }
        (found, spent)
    }

    fn search_in_lanes(&mut self, puzzle: &Marks, limits: Limits) -> Found {
        let simd = self.simd;
        let sliced = self.sliced.get_or_insert_with(|| Sliced::new(simd, Some(Solo::new(simd))));
        sliced.progress = self.solo.progress.clone();
        let mut found = [Found::NOTHING];
        sliced.search_marks(&[*puzzle], limits, &mut found, &mut []);
        found[0]
    }
}

impl<S: Vectors> Solver<Marks> for AutoMarks<S> {
    fn search(&mut self, puzzle: &Marks, limits: Limits) -> Found {
        self.run(puzzle, limits, false).0
    }

    fn hooks(&mut self) -> Option<&mut dyn Hooks<Marks>> {
        Some(self)
    }
}

impl<S: Vectors> Hooks<Marks> for AutoMarks<S> {
    fn search_batch(&mut self, puzzles: &[Marks], limits: Limits, found: &mut [Found]) {
        for (puzzle, found) in puzzles.iter().zip(found) {
            *found = self.search(puzzle, limits);
        }
    }

    fn watch(&mut self, progress: Progress) {
        self.solo.progress = progress;
    }

    fn search_counted(
        &mut self,
        puzzles: &[Marks],
        limits: Limits,
    ) -> Option<Vec<(Found, Counters)>> {
        Some(puzzles.iter().map(|puzzle| self.run(puzzle, limits, true)).collect())
    }
}
