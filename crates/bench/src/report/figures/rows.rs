//! The charts with a row for each solver: the ranking, and the spread of the puzzles' times.

use crate::chart::shapes::{Ink, bar, line, marker};
use crate::chart::{Figure, LEFT, RIGHT, Scale};
use crate::page::units::{self, time, trimmed};
use crate::report::standings::{Standing, Standings};

const ROW_HEIGHT: f64 = 35.0;
/// The ends of the scale, with room for the labels there.
const START: f64 = LEFT + 14.0;
const END: f64 = RIGHT - 18.0;

/// Speed against the baseline. `None` if no solver is ranked.
pub(in crate::report) fn ranking(standings: &Standings) -> Option<Figure> {
    let baseline = standings.of(&standings.baseline?.solver)?;
    let speeds = standings.ranked.iter().filter_map(|standing| Some(standing.speed?.estimate));
    let scale = Scale::across(speeds.chain([1.0]), START, END);
    let mut figure = Figure::new(&format!("Speed against {}", baseline.name()), &standings.title());
    let label = |speed| trimmed(&units::figure(speed)) + "x";
    for (standing, y) in
        rows(&mut figure, standings, &scale, label, |standing| standings.speed(standing))
    {
        let estimate = if standings.is_baseline(standing) {
            Some(1.0)
        } else {
            standing.speed.map(|speed| speed.estimate)
        };
        if let Some(estimate) = estimate {
            figure.draw(bar(
                scale.at(1.0),
                scale.at(estimate),
                y,
                Ink::Series(standing.series),
                standing.gave_up(),
            ));
        }
        if let Some(speed) = standing
            .speed
            .filter(|speed| speed.high.is_finite() && !standings.is_baseline(standing))
        {
            let (low, high) = (scale.at(speed.low), scale.at(speed.high));
            let whisker = [
                (low, y - 3.0),
                (low, y + 3.0),
                (low, y),
                (high, y),
                (high, y - 3.0),
                (high, y + 3.0),
            ];
            figure.draw(line(&whisker, Ink::Text, 1.2));
        }
    }
    figure.note("The axis is logarithmic, and a whisker is a 95% interval.");
    if standings.ranked.iter().any(Standing::gave_up) {
        figure.note("A solver that gave up is ranked last, with a hollow bar.");
    }
    Some(figure)
}

/// The time for one puzzle, from the quickest to the worst. `None` if no solver is ranked.
pub(in crate::report) fn distributions(standings: &Standings) -> Option<Figure> {
    standings.ranked.first()?;
    let times = |standing: &Standing| {
        standing.slowest().map(|time| time.seconds).chain([standing.mean]).collect::<Vec<_>>()
    };
    let scale = Scale::across(standings.ranked.iter().flat_map(times), START, END);
    let mut figure = Figure::new("Time for a puzzle", &standings.title());
    let caption = |standing: &Standing| match standing.time_at(0.5) {
        Some(median) => format!("median {median}"),
        None => format!("mean {}", time(standing.mean)),
    };
    for (standing, y) in
        rows(&mut figure, standings, &scale, |seconds| trimmed(&time(seconds)), caption)
    {
        let ink = Ink::Series(standing.series);
        let at =
            |share| scale.at(standing.time_at(share).map_or(standing.mean, |time| time.seconds));
        if let Some(worst) = standing.time_at(1.0) {
            figure.draw(line(&[(at(0.0), y), (at(0.99), y)], ink, 2.0));
            figure.draw(bar(at(0.25), at(0.75), y, ink, false));
            figure.draw(marker(
                (at(1.0), y),
                standing.series,
                worst.gave_up,
                &format!("worst {worst}"),
            ));
        }
        figure.draw(line(&[(at(0.5), y - 7.0), (at(0.5), y + 7.0)], Ink::Text, 2.0));
    }
    figure.note("The box is the middle half, the line ends at p99, and the point is the worst.");
    if standings.ranked.iter().any(|standing| standing.time_at(0.5).is_none()) {
        figure.note("A batch engine or a program has only a mean.");
    }
    Some(figure)
}

/// Draws the axis and each solver's caption, and gives the height at which its marks belong.
fn rows<'a>(
    figure: &mut Figure,
    standings: &'a Standings,
    scale: &Scale,
    label: impl Fn(f64) -> String,
    caption: impl Fn(&Standing) -> String,
) -> Vec<(&'a Standing<'a>, f64)> {
    figure.room(6.0);
    let (top, bottom) = figure.room(ROW_HEIGHT * standings.ranked.len() as f64);
    figure.axis_across(scale, (top, bottom), label);
    let row = |(index, standing): (usize, &'a Standing)| {
        let top = top + ROW_HEIGHT * index as f64;
        let figures = match standing.run.gave_up.len() {
            0 => caption(standing),
            puzzles => format!("gave up on {puzzles}, {}", caption(standing)),
        };
        figure.caption((LEFT, top + 9.0), standing.name(), &figures);
        (standing, top + 25.0)
    };
    standings.ranked.iter().enumerate().map(row).collect()
}
