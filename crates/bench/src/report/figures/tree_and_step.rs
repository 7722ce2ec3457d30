//! The size of each solver's tree, against the cost of its step.

use std::f64::consts::TAU;

use crate::chart::shapes::{Ink, Point, dot, line, ring};
use crate::chart::{Figure, LEFT, Label, RIGHT, Scale};
use crate::page::units::{amount, time, trimmed};
use crate::report::standings::{Standing, Standings};

const HEIGHT: f64 = 240.0;
const RADIUS: f64 = 10.0;
const PLOT_LEFT: f64 = LEFT + 52.0;

/// `None` if there are not two solvers, or none has nodes.
pub(in crate::report) fn tree_and_step(standings: &Standings) -> Option<Figure> {
    let place = |standing: &Standing| standing.nodes.zip(standing.per_node());
    let places = || standings.ranked.iter().filter_map(place);
    standings.ranked.get(1).and(places().next())?;

    let mut figure = Figure::new("A smaller tree, or a cheaper step?", &standings.title());
    figure.room(4.0);
    let (top, bottom) = figure.room(HEIGHT);
    // The scales end short of the plot's edges, so that no ring reaches a label.
    let (left, right) = (PLOT_LEFT + RADIUS, RIGHT - 2.0 * RADIUS);
    let corners = ((left, top + RADIUS), (right, bottom - RADIUS));
    let across = Scale::across(places().map(|place| place.0), left, right);
    let up = Scale::up(places().map(|place| place.1), bottom - RADIUS, top + RADIUS);
    figure.axis_up(&up, (PLOT_LEFT, RIGHT), |seconds| trimmed(&time(seconds)));
    figure.axis_across(&across, (top, bottom), |nodes| trimmed(&amount(nodes)));
    figure.note("Time is nodes (across) times the cost of a node (up). Left is a smaller tree, and down is a cheaper step.");
    figure.room(4.0);

    let mut rings: Vec<(Point, &Standing, usize)> = Vec::new();
    let mut has_moved = false;
    for (standing, rank) in standings.ranked.iter().zip(1..) {
        let y = figure.room(2.0 * RADIUS + 2.0).0 + RADIUS;
        let Some((nodes, per_node)) = place(standing) else {
            let why =
                if standing.nodes.is_some() { "no tree: it only infers" } else { "gives no nodes" };
            figure.caption((LEFT + 2.0 * RADIUS + 6.0, y), standing.name(), why);
            continue;
        };
        let product = format!("{} nodes × {}", amount(nodes), time(per_node));
        let over = if standing.gave_up() { ">" } else { "" };
        figure.caption(
            (LEFT + 2.0 * RADIUS + 6.0, y),
            standing.name(),
            &format!("{over}{product}"),
        );

        let exact = (across.at(nodes), up.at(per_node));
        let free = nearest_free(exact, corners, rings.iter().map(|ring| ring.0));
        if free != exact {
            has_moved = true;
            figure.draw(line(&[exact, free], Ink::Series(standing.series), 1.5));
            figure.draw(dot(exact, Ink::Series(standing.series)));
        }
        rings.extend([free, (LEFT + RADIUS, y)].map(|centre| (centre, standing, rank)));
    }
    for (centre, standing, rank) in rings {
        figure.draw(ring(centre, RADIUS, Ink::Series(standing.series), standing.gave_up()));
        figure.draw(Label::new(&rank.to_string()).centred().at(centre));
    }
    if has_moved {
        figure.note("A ring that would hide another stands aside from its dot.");
    }
    Some(figure)
}

/// The place nearest to `wanted`, between two corners, where a ring touches none of the others.
fn nearest_free(
    wanted: Point,
    (low, high): (Point, Point),
    taken: impl Iterator<Item = Point> + Clone,
) -> Point {
    const DIRECTIONS: u32 = 16;
    let is_free = |&(x, y): &Point| {
        let is_inside =
            (low.0 - 0.5..=high.0 + 0.5).contains(&x) && (low.1 - 0.5..=high.1 + 0.5).contains(&y);
        is_inside
            && taken.clone().all(|other| (x - other.0).hypot(y - other.1) > 2.0 * RADIUS + 1.0)
    };
    // A move is long enough for its line to show.
    let distances = (0..100).map(|step| 2.6 * RADIUS + 4.0 * f64::from(step));
    let around = distances.flat_map(|distance| {
        (0..DIRECTIONS).map(move |direction| {
            let (sine, cosine) = (TAU * f64::from(direction) / f64::from(DIRECTIONS)).sin_cos();
            (wanted.0 + distance * cosine, wanted.1 + distance * sine)
        })
    });
    [wanted].into_iter().chain(around).find(is_free).unwrap_or(wanted)
}
