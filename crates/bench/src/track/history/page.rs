//! The history as a page: what changed, and then each series as a chart and a table.

use maud::{Html, html};

use super::changes::{Change, comparable_times};
use super::series::{Point, Series, commit, date};
use super::steps::LASTING_RUNS;
use crate::chart::shapes::{Ink, cross, dashed_line, line, marker};
use crate::chart::{Figure, LEFT, Label, RIGHT, Scale, figure_script};
use crate::page::units::{counted, time};
use crate::page::{Table, document};
use crate::results::Results;

/// `changes` has a list for each series.
pub(super) fn write(in_order: &[&Results], series: &[Series], changes: &[Vec<Change>]) -> String {
    let all = || series.iter().zip(changes).enumerate();
    let (changed, steady): (Vec<_>, Vec<_>) =
        all().partition(|(_, (_, changes))| !changes.is_empty());
    let mut news: Vec<(usize, &Change)> = all()
        .flat_map(|(index, (_, changes))| changes.iter().map(move |change| (index, change)))
        .collect();
    news.sort_by_key(|(_, change)| (std::cmp::Reverse(change.place), change.kind));
    let mut times = series.iter().flat_map(comparable_times);
    let has_enough_times = times.any(|(_, points)| points.len() >= 2 * LASTING_RUNS - 1);

    let body = html! {
        @if let (Some(first), Some(last)) = (in_order.first(), in_order.last()) {
            p.lead {
                (counted(in_order.len(), "run")) ", from " code { (commit(first)) } " on " (date(first))
                " to " code { (commit(last)) } " on " (date(last)) " UTC."
            }
        }
        section #changes {
            h2 { @if news.is_empty() { "No change found" } @else { "What changed, newest first" } }
            @for at_one_commit in news.chunk_by(|(_, a), (_, b)| a.place == b.place) {
                @let results = in_order[at_one_commit[0].1.place];
                h3 { code { (commit(results)) } " " small { (date(results)) } }
                ul.changes { @for (index, change) in at_one_commit {
                    li class=(change.kind) { a href={ "#series-" (index) } { (series[*index].title) } ": " (change.text) }
                } }
            }
            @if !has_enough_times {
                p.caution { "No machine has enough runs yet to show a step in time." }
            }
            p.hint {
                "A step in time is a change of over 10% that stands clear of the noise and lasts for "
                (LASTING_RUNS) " runs on one machine, so the newest runs may hold one that is not yet shown. "
                "Nodes are exact: every change is shown, unless it is undone within two runs."
            }
        }
        @if !changed.is_empty() { section {
            h2 { "Where it changed" }
            (legend())
            div.charts { @for (index, (series, changes)) in &changed { (entry(*index, series, changes)) } }
        } }
        @if !steady.is_empty() { section { details {
            summary { (steady.len()) " with no change" }
            (legend())
            div.charts { @for (index, (series, _)) in &steady { (entry(*index, series, &[])) } }
        } } }
        (figure_script())
    };
    document("Performance history", body)
}

fn legend() -> Html {
    html! { p.hint {
        "Each machine has its colour. A dashed line is a change, "
        "a hollow point gave up on some puzzles, and a cross has no figures."
    } }
}

fn entry(index: usize, series: &Series, changes: &[Change]) -> Html {
    html! { div id={ "series-" (index) } {
        (chart(series, changes).to_html())
        details { summary { "Its " (counted(series.points.len(), "run")) } (runs(series, changes).to_html()) }
    } }
}

fn chart(series: &Series, changes: &[Change]) -> Figure {
    const PLOT_LEFT: f64 = LEFT + 58.0;
    let mut figure = Figure::new(&series.title, "Time for a puzzle, run by run");
    figure.room(8.0);
    let (top, bottom) = figure.room(110.0);
    let times = || series.points.iter().filter_map(Point::seconds);
    let up = Scale::close_around(times(), (bottom - 4.0, top));
    if times().next().is_some() {
        figure.axis_up(&up, (PLOT_LEFT, RIGHT), time);
    }
    let (first, last) = (&series.points[0], &series.points[series.points.len() - 1]);
    let step = (RIGHT - PLOT_LEFT) / (last.place - first.place + 1) as f64;
    let across = |place: usize| PLOT_LEFT + step * ((place - first.place) as f64 + 0.5);
    for x in changes.iter().map(|change| across(change.place)) {
        figure.draw(dashed_line(&[(x, top), (x, bottom)], Ink::Soft));
    }

    let lines = comparable_times(series);
    let mut machines: Vec<&String> = lines.keys().map(|(machine, _)| machine).collect();
    machines.dedup();
    for ((machine, gave_up), points) in &lines {
        let colour = machines.partition_point(|known| *known < machine);
        let timed = || points.iter().filter_map(|point| Some((point, point.seconds()?)));
        let corners: Vec<_> =
            timed().map(|(point, seconds)| (across(point.place), up.at(seconds))).collect();
        figure.draw(line(&corners, Ink::Series(colour), 2.0));
        for ((point, seconds), corner) in timed().zip(corners) {
            let tip = format!("{}: {}", commit(point.results), time(seconds));
            figure.draw(marker(corner, colour, !gave_up.is_empty(), &tip));
        }
    }
    for point in series.points.iter().filter(|point| point.seconds().is_none()) {
        figure.draw(cross((across(point.place), top), Ink::Fault));
    }
    let y = figure.next_line();
    let end = |point: &Point| Label::soft(commit(point.results)).within((RIGHT - PLOT_LEFT) / 2.1);
    figure.draw(end(first).at((PLOT_LEFT, y)));
    figure.draw(end(last).ending().at((RIGHT, y)));
    figure
}

/// A row for each run, newest first.
fn runs(series: &Series, changes: &[Change]) -> Table {
    let machine = |point: &Point| point.results.machine.to_string();
    let has_one_machine =
        series.points.iter().all(|point| machine(point) == machine(&series.points[0]));
    let row = |point: &Point| {
        let change = changes
            .iter()
            .filter(|change| change.place == point.place)
            .min_by_key(|change| change.kind);
        vec![
            commit(point.results).into(),
            date(point.results),
            point.seconds().map(time).unwrap_or_default(),
            point.nodes().map(|nodes| nodes.to_string()).unwrap_or_default(),
            point.failure().or(change.map(|change| change.kind.to_string())).unwrap_or_default(),
            if has_one_machine { String::new() } else { machine(point) },
        ]
    };
    let header = ["commit", "date", "time", "nodes", "note", "machine"];
    Table::new(&header, series.points.iter().rev().map(row).collect())
}
