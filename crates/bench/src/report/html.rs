//! The report of a comparison, as a page.

use maud::{Html, html};

use super::across::{Across, Quantity};
use super::cautions::Caution;
use super::figures::{curves, distributions, ranking, tree_and_step};
use super::standings::Standings;
use super::summary::overall_summary;
use crate::chart::{Figure, figure_script};
use crate::error::Error;
use crate::page::{board, board_script, document};
use crate::results::Results;
use crate::sets::Shape;

/// For each solver.
const WORST_PUZZLES: usize = 3;

const TERMS: [(&str, &str); 6] = [
    (
        "Node",
        "One branch that a search enters, such as a digit placed by trial. A digit that is inferred is no node. The nodes together are the search's tree.",
    ),
    (
        "Step",
        "The work for one node. Checks, the cells or masks that a solver reads to test candidates, count it exactly.",
    ),
    (
        "Baseline",
        "The solver that speeds are measured against, so its own is 1x. It is the first, unless --baseline names another.",
    ),
    (
        "95% interval",
        "The range, in brackets, that the true speed lies in 19 times out of 20, judging by how the rounds differ.",
    ),
    ("Median, p99", "The times within which half of the puzzles, and 99 in 100, were finished."),
    (
        "Counters",
        "Nodes, guesses, backtracks and checks are means for a puzzle, and depth is the greatest. They are the same on every machine.",
    ),
];

impl Results {
    /// One HTML file, with the result and charts for each set and mode, and across the sets.
    pub fn to_html(&self, baseline: Option<&str>) -> Result<String, Error> {
        let all = Standings::all(self, baseline)?;
        let sweep = self.sweeps(&all).into_iter().next();
        let body = html! {
            p.result { (sweep.as_ref().map_or_else(|| overall_summary(&all), Across::summary)) }
            (cautions(&all))
            @if all.len() > 1 && sweep.is_none() {
                nav { @for (index, standings) in all.iter().enumerate() {
                    a href={ "#table-" (index) } { (standings.set.name) " " small { (standings.mode) } }
                } }
            }
            @for across in Across::all(self, &all) { (across_sets(&across)) }
            @for (index, standings) in all.iter().enumerate() {
                @if sweep.is_some() {
                    details.set { summary { (standings.title()) } section { (one_set(standings, true)) } }
                } @else {
                    section id={ "table-" (index) } { h2 { (standings.title()) } (one_set(standings, all.len() > 1)) }
                }
            }
            section {
                h2 { "What the words mean" }
                dl { @for (term, meaning) in TERMS { dt { (term) } dd { (meaning) } } }
            }
            footer { p {
                (self.created.get(..10).unwrap_or_default()) "; "
                @if let Some(commit) = self.short_commit() { code { (commit) } "; " }
                (self.conditions())
            } }
            (figure_script())
            (board_script())
            script { (Html::from_already_escaped_const(include_str!("copy.js"))) }
        };
        Ok(document("Solver comparison", body))
    }
}

/// One line that names every kind of warning, and unfolds to the whole of each.
fn cautions(all: &[Standings]) -> Html {
    let cautions: Vec<(&Standings, Caution)> = all
        .iter()
        .flat_map(|table| table.cautions().into_iter().map(move |caution| (table, caution)))
        .collect();
    let mut labels: Vec<&str> = Vec::new();
    for (_, Caution { label, .. }) in &cautions {
        if !labels.contains(&label.as_str()) {
            labels.push(label);
        }
    }
    html! { @if !cautions.is_empty() { details.caution {
        summary { "Warnings: " (labels.join("; ")) }
        ul { @for (table, caution) in &cautions {
            li { @if all.len() > 1 { b { (table.set.name) " (" (table.mode) "): " } } (caution.text) }
        } }
    } } }
}

fn charts(figures: impl IntoIterator<Item = Option<Figure>>) -> Html {
    html! { div.charts { @for figure in figures.into_iter().flatten() { (figure.to_html()) } } }
}

fn across_sets(across: &Across) -> Html {
    html! { section {
        h2 { (across.subject()) }
        (charts(Quantity::BOTH.map(|quantity| curves(across, quantity))))
        @for quantity in Quantity::BOTH {
            details { summary { (quantity.title()) ", as a table" } (across.table(quantity).to_html()) }
        }
    } }
}

fn one_set(standings: &Standings, with_summary: bool) -> Html {
    html! {
        @if with_summary { p { (standings.summary()) } }
        (charts([ranking(standings), distributions(standings), tree_and_step(standings)]))
        details { summary { "All figures" } (standings.table().to_html()) }
        (worst_puzzles(standings))
    }
}

fn worst_puzzles(standings: &Standings) -> Html {
    let (set, puzzles) = (standings.set, standings.worst_puzzles(WORST_PUZZLES));
    html! { @if !puzzles.is_empty() { details {
        summary { "Each solver's worst puzzles" }
        div.worst-puzzles.large[set.shape.geometry().side() > 9 || set.shape == Shape::Marks] {
            @for worst in puzzles { div.worst {
                h3 { "Puzzle " (worst.index + 1) button.copy { "Copy" } }
                @if let Some(puzzle) = set.shape.read(&set.puzzles[worst.index]) { (board(&puzzle)) }
                ul { @for (solver, cost) in worst.costs { li { b { (solver) } " " (cost) } } }
                code { (set.puzzles[worst.index]) }
            } }
        }
    } } }
}
