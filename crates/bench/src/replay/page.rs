//! A page that replays searches side by side.

use maud::{Html, html};
use ninefold_core::{AnyPuzzle, DeadEnd, Geometry, Square, Step};
use serde_json::{Value, json};

use super::trace::{Ending, Trace};
use crate::page::{board, board_script, document};

/// Steps a second.
const SPEEDS: [u32; 5] = [2, 12, 60, 500, 5000];
const USUAL_SPEED: u32 = 12;

/// A puzzle, and some searches of it.
#[derive(Clone, Debug)]
pub struct TracedPuzzle {
    /// Its place in its file, from 1.
    pub number: usize,
    /// The puzzle.
    pub puzzle: AnyPuzzle,
    /// One for each solver.
    pub traces: Vec<Trace>,
}

/// One HTML file that replays the searches of each puzzle, a puzzle at a time.
pub fn trace_page(puzzles: &[TracedPuzzle]) -> String {
    let body = html! {
        (legend())
        div.controls {
            select #puzzle aria-label="Puzzle" hidden[puzzles.len() == 1] {
                @for traced in puzzles { option { "Puzzle " (traced.number) } }
            }
            button #back { "Back" } button #play { "Play" } button #forward { "Step" }
            select #speed aria-label="Speed" { @for speed in SPEEDS {
                option value=(speed) selected[speed == USUAL_SPEED] { (speed) " steps/s" }
            } }
            input #slider type="range" min="0" value="0" list="ends" aria-label="Step";
            datalist #ends {}
            output #position {}
        }
        @for TracedPuzzle { puzzle, traces, .. } in puzzles {
            div.replays hidden style={ "--side:" (puzzle.geometry().side()) } {
                @for trace in traces { (replay(puzzle, trace)) }
            }
        }
        p.hint {
            "Space plays and pauses, and the arrow keys step. Each search's end has a tick on the slider. "
            "A node is a digit placed by trial: a guess, or the last choice left."
        }
        style { (Html::from_already_escaped_const(include_str!("replay.css"))) }
        (board_script())
        script { (Html::from_already_escaped_const(include_str!("replay.js"))) }
    };
    document("Search replay", body)
}

fn legend() -> Html {
    let keys = [
        ("given", "given"),
        ("guess", "guess"),
        ("place", "last choice left"),
        ("infer", "inferred"),
        ("tone-focus", "just placed"),
        ("tone-cause", "just undone"),
        ("tone-fault", "dead end"),
    ];
    html! { ul.key { @for (class, meaning) in keys {
        li { span class={ "cell " (class) } { @if !class.starts_with("tone") { "5" } } (meaning) }
    } } }
}

fn replay(puzzle: &AnyPuzzle, trace: &Trace) -> Html {
    let steps: Value = trace.steps.iter().map(|&step| encode(step, puzzle.geometry())).collect();
    let ending = match trace.ending {
        Ending::Solved => "solved",
        Ending::NoSolution => "no-solution",
        Ending::CutOff(_) => "cut-off",
    };
    html! { section.replay data-steps=(steps) {
        h2 { (trace.solver) }
        (board(puzzle))
        div.status {
            p class={ "ending " (ending) } hidden { (trace.ending) }
            p.event {}
            p.totals {}
        }
    } }
}

/// A step's kind, its cell or else its unit, and its digit.
fn encode(step: Step<Square>, geometry: Geometry) -> Value {
    let index = |cell: Square| usize::from(cell.row) * geometry.side() + usize::from(cell.column);
    match step {
        Step::Place { cell, digit, is_guess: true } => json!(["guess", index(cell), digit]),
        Step::DeadEnd(DeadEnd::NoPlace { digit, unit }) => {
            json!(["no-place", unit.index(geometry), digit])
        }
        _ => json!([step.name(), step.cell().map(index), step.digit()]),
    }
}
