//! A bar that appears once a run on a terminal proves long.

use std::io::IsTerminal;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressStyle};
use ninefold_core::Progress;

use super::schedule::lock;
use crate::exit::say;

/// A run shorter than this shows no bar, and a search shorter than this no nodes.
const LONG: Duration = Duration::from_secs(1);

/// The run's one bar, which the report and every thread's searches share.
#[derive(Clone)]
pub struct Bar(Option<Arc<Mutex<State>>>);

struct State {
    start: Instant,
    done: u64,
    whole: Option<u64>,
    puzzles: u64,
    /// When answers last came, and the nodes that have been searched since.
    last_answer: Instant,
    nodes: u64,
    /// Answers on the terminal show progress by themselves, so then only a long search gets a bar.
    are_answers_seen: bool,
    shown: Option<ProgressBar>,
}

impl Bar {
    /// `whole` is the sum of all the progress to come, if that is known.
    pub fn new(whole: Option<u64>, are_answers_seen: bool) -> Bar {
        let start = Instant::now();
        let state = State {
            start,
            done: 0,
            whole,
            puzzles: 0,
            last_answer: start,
            nodes: 0,
            are_answers_seen,
            shown: None,
        };
        Bar(std::io::stderr().is_terminal().then(|| Arc::new(state.into())))
    }

    /// Runs `write`, whose output the bar must not be mixed with.
    pub fn suspend<R>(&self, write: impl FnOnce() -> R) -> R {
        match self.0.as_deref().map(lock).as_ref().and_then(|state| state.shown.as_ref()) {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn say(&self, message: String) {
        self.suspend(|| say(message))
    }

    /// Notes that answers are about to be written.
    pub fn advance(&self, more: u64, puzzles: u64) {
        let Some(mut state) = self.0.as_deref().map(lock) else { return };
        (state.puzzles, state.last_answer, state.nodes) = (puzzles, Instant::now(), 0);
        state.done += more;
        if state.are_answers_seen {
            state.hide();
        } else if state.start.elapsed() > LONG {
            state.show(format!("{} puzzles", HumanCount(puzzles)));
        }
    }

    /// What a solver reports to, so that one long search is seen to go on.
    pub fn for_searches(&self) -> Progress {
        let Some(state) = self.0.clone() else { return Progress::default() };
        Progress::new(move |nodes| {
            let mut state = lock(&state);
            state.nodes += nodes;
            if state.last_answer.elapsed() > LONG {
                let (puzzles, nodes) = (HumanCount(state.puzzles), HumanCount(state.nodes));
                state.show(format!("{puzzles} puzzles, and {nodes} nodes of a long search"));
            }
            ControlFlow::Continue(())
        })
    }

    pub fn hide(&self) {
        self.0.iter().for_each(|state| lock(state).hide());
    }
}

impl State {
    fn show(&mut self, message: String) {
        let bar = self.shown.get_or_insert_with(|| {
            let (bar, template) = match self.whole.filter(|_| self.puzzles > 0) {
                Some(whole) => (ProgressBar::new(whole), "{wide_bar} {percent}% {msg}, {eta} left"),
                None => (ProgressBar::new_spinner(), "{spinner} {msg} in {elapsed}"),
            };
            let style =
                ProgressStyle::with_template(template).unwrap_or(ProgressStyle::default_bar());
            bar.with_style(style).with_elapsed(self.start.elapsed())
        });
        bar.set_message(message);
        bar.set_position(self.done);
    }

    fn hide(&mut self) {
        self.shown.take().inspect(|bar| bar.finish_and_clear());
    }
}
