//! Lines, bars and markers, and their colours.

use std::fmt;

use maud::{Html, html};

pub(crate) type Point = (f64, f64);

/// A colour. These are plain attributes for a light ground, which every program that reads SVG
/// understands. A page swaps the first four for its own.
#[derive(Clone, Copy)]
pub(crate) enum Ink {
    Text,
    Soft,
    Rule,
    Paper,
    Fault,
    /// The colour of one solver, or one machine. Each shows on a dark ground too.
    Series(usize),
}

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        const SERIES: [&str; 11] = [
            "#2f7ed8", "#d9730d", "#1a9c63", "#d64561", "#9467d6", "#12a0b0", "#a8843a", "#cf5fb4",
            "#7f9a1f", "#6a74e8", "#7b8794",
        ];
        f.write_str(match *self {
            Ink::Text => "#1b2130",
            Ink::Soft => "#5d6679",
            Ink::Rule => "#e2e5ec",
            Ink::Paper => "#ffffff",
            Ink::Fault => "#e0392f",
            Ink::Series(index) => SERIES[index % SERIES.len()],
        })
    }
}

pub(super) fn round(place: f64) -> f64 {
    (place * 10.0).round() / 10.0
}

fn list(points: &[Point]) -> String {
    points.iter().map(|&(x, y)| format!("{},{}", round(x), round(y))).collect::<Vec<_>>().join(" ")
}

pub(crate) fn line(points: &[Point], ink: Ink, width: f64) -> Html {
    html! { polyline points=(list(points)) fill="none" stroke=(ink) stroke-width=(width) stroke-linejoin="round" {} }
}

pub(crate) fn dashed_line(points: &[Point], ink: Ink) -> Html {
    html! { g stroke-dasharray="4 3" { (line(points, ink, 1.0)) } }
}

/// A faint area.
pub(crate) fn band(outline: &[Point], ink: Ink) -> Html {
    html! { polygon.band points=(list(outline)) fill=(ink) fill-opacity="0.14" {} }
}

/// A bar between two places across, with its middle at `y`.
pub(crate) fn bar(from: f64, to: f64, y: f64, ink: Ink, is_hollow: bool) -> Html {
    let fill = if is_hollow { Ink::Paper } else { ink };
    html! {
        rect.bar.hollow[is_hollow] x=(round(from.min(to))) y=(round(y - 5.0)) width=(round((to - from).abs().max(1.0)))
            height="10" fill=(fill) stroke=(ink) stroke-width="1.5" {}
    }
}

/// A point of a series. The shapes differ too, for print without colour.
pub(crate) fn marker((x, y): Point, series: usize, is_hollow: bool, tip: &str) -> Html {
    const SHAPES: [&str; 5] = [
        "M-3.5,0a3.5,3.5 0 1,0 7,0a3.5,3.5 0 1,0 -7,0",
        "M-3,-3h6v6h-6z",
        "M0,-4.3 4,3 -4,3z",
        "M0,-4.3 4.3,0 0,4.3 -4.3,0z",
        "M0,4.3 4,-3 -4,-3z",
    ];
    let ink = Ink::Series(series);
    html! {
        path.point.hollow[is_hollow] transform={ "translate(" (round(x)) " " (round(y)) ")" } d=(SHAPES[series % SHAPES.len()])
            fill=(if is_hollow { Ink::Paper } else { ink }) stroke=(ink) stroke-width="1.5" {
            @if !tip.is_empty() { title { (tip.replace(char::is_control, " ")) } }
        }
    }
}

pub(crate) fn dot((x, y): Point, ink: Ink) -> Html {
    html! { circle cx=(round(x)) cy=(round(y)) r="2.5" fill=(ink) {} }
}

/// A ring to hold a number.
pub(crate) fn ring((x, y): Point, radius: f64, ink: Ink, is_dashed: bool) -> Html {
    html! {
        circle.ring cx=(round(x)) cy=(round(y)) r=(radius - 1.0) fill=(Ink::Paper) stroke=(ink) stroke-width="2"
            stroke-dasharray=[is_dashed.then_some("3 2")] {}
    }
}

/// Stands where there is no figure.
pub(crate) fn cross((x, y): Point, ink: Ink) -> Html {
    html! { path.cross d={ "M" (round(x)) "," (round(y)) "m-3.5,-3.5l7,7m0,-7l-7,7" } stroke=(ink) stroke-width="2" {} }
}
