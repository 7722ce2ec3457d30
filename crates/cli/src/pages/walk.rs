//! A page that steps through solutions, with the candidates and each step's pattern drawn.

use maud::{Html, html};
use ninefold_bench::page::{board, board_script, document};
use ninefold_core::{Cell, Grid};
use ninefold_explain::Explanation;
use serde_json::json;

/// One puzzle of the page.
pub struct Walk {
    /// Its file and line.
    pub place: String,
    pub givens: Grid,
    pub explanation: Explanation,
}

pub fn walk_page(walks: &[Walk]) -> String {
    let keys = [("tone-focus", "the pattern"), ("tone-cause", "its units")];
    let marks = [
        ("tone-focus", "used, or taken as true"),
        ("tone-cause", "taken as false"),
        ("tone-fault", "removed"),
        ("placed", "placed"),
    ];
    let body = html! {
        div.controls {
            select #puzzle aria-label="Puzzle" hidden[walks.len() == 1] {
                @for walk in walks { option { (walk.place) } }
            }
            button #back { "Back" } button #forward { "Next" } button #hardest { "Hardest step" }
            input #slider type="range" min="0" value="0" aria-label="Step";
            output #position {}
        }
        @for walk in walks { (section(walk)) }
        ul.key {
            @for (class, meaning) in keys { li { span class={ "cell " (class) } {} (meaning) } }
            @for (class, meaning) in marks { li.marks { span class=(class) { "5" } (meaning) } }
        }
        p.hint { "The arrow keys step. An arrow on the board leads from a fact of a chain to one that follows from it." }
        (board_script())
        style { (Html::from_already_escaped_const(include_str!("walk.css"))) }
        script { (Html::from_already_escaped_const(include_str!("walk.js"))) }
    };
    document("Step by step", body)
}

fn section(Walk { givens, explanation, .. }: &Walk) -> Html {
    let Explanation { faults, grid, candidates, steps, rated, .. } = explanation;
    let digits_in = |cell| candidates.digits_in(cell).iter().map(u8::from).collect();
    let candidates: Vec<Vec<u8>> = Cell::all().map(digits_in).collect();
    let start = json!({ "digits": grid.numbers()[..], "candidates": candidates });
    html! { section.walk hidden data-start=(start) data-steps=(json!(steps)) {
        div.drawing { (board(&(*givens).into())) svg viewBox="0 0 27 27" aria-hidden="true" {} }
        div.words {
            @if let Some((rated, technique)) = rated.and_then(|rated| Some((rated, rated.technique?))) {
                p.lead { "Rated " (rated) ", for " (technique) }
            }
            @for fault in faults { p.mistake { "Mistake: " (fault) } }
            p.sentence aria-live="polite" {}
            ol { @for step in steps { li { button { (step.technique) " " small { (step.rating) } } } } }
        }
    } }
}
