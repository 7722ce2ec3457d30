//! A curve for each solver, from set to set.

use ninefold_core::{Board, Puzzle};

use crate::chart::shapes::{Ink, Point, band, cross, line, marker};
use crate::chart::{Figure, LEFT, Label, RIGHT, Scale, text_width};
use crate::page::units::trimmed;
use crate::report::across::{Across, Quantity};
use crate::report::standings::{Standing, Standings};
use crate::sets::Sweep;

const HEIGHT: f64 = 250.0;
const PLOT_LEFT: f64 = LEFT + 52.0;
const LONGEST_UPRIGHT_NAME: f64 = 110.0;

/// `None` if no solver has this quantity.
pub(in crate::report) fn curves(across: &Across, quantity: Quantity) -> Option<Figure> {
    // A logarithmic axis has no place for 0, so it ends at one node.
    let floor = if quantity == Quantity::Nodes { 1.0 } else { 0.0 };
    let values = |standing: &Standing| {
        let spread = quantity.spread(standing).into_iter().flat_map(<[f64; 2]>::from);
        quantity.mean(standing).into_iter().chain(spread).map(|value| value.max(floor))
    };
    let values: Vec<f64> =
        across.sets.iter().flat_map(|set| &set.ranked).flat_map(values).collect();
    values.first()?;

    let mut figure = Figure::new(quantity.title(), &across.subject());
    figure.room(14.0);
    let (top, bottom) = figure.room(HEIGHT);
    let up = Scale::up(values, bottom - 6.0, top);
    figure.axis_up(&up, (PLOT_LEFT, RIGHT), |value| {
        format!("{}{}", if value == floor { "≤" } else { "" }, trimmed(&quantity.write(value)))
    });
    let columns = columns(across);
    label_columns(&mut figure, &columns);
    if let Some(sweep) = across.sweep {
        let unit = if sweep == Sweep::Clues { "clues" } else { "side" };
        figure.draw(Label::soft(unit).ending().at((PLOT_LEFT - 5.0, bottom + 10.0)));
    }

    let plot =
        Plot { across, quantity, up, top, places: columns.iter().map(|column| column.0).collect() };
    let solvers = across.solvers.iter().copied().enumerate();
    let distinct = solvers.filter(|&(_, solver)| across.twin(solver, quantity).is_none());
    // Every band lies under every curve.
    distinct.clone().for_each(|(series, solver)| plot.draw_spread(&mut figure, series, solver));
    distinct.for_each(|(series, solver)| plot.draw_curve(&mut figure, series, solver));
    legend(&mut figure, across, quantity);
    Some(figure)
}

/// Each set's place across, and its label.
fn columns(across: &Across) -> Vec<(f64, String)> {
    let number = |Standings { set, .. }: &Standings| match across.sweep? {
        Sweep::Size => Some(set.shape.geometry().side()),
        Sweep::Clues => Some(Board::from_any(&set.shape.read(&set.puzzles[0])?)?.clues()),
    };
    let numbers: Option<Vec<usize>> = across.sets.iter().map(|set| number(set)).collect();
    match numbers.filter(|numbers| numbers.is_sorted_by(|a, b| a < b)) {
        Some(numbers) => {
            let (first, last) = (numbers[0], numbers[numbers.len() - 1]);
            let step = (RIGHT - PLOT_LEFT - 20.0) / (last - first) as f64;
            numbers
                .iter()
                .map(|number| {
                    (PLOT_LEFT + 10.0 + step * (number - first) as f64, number.to_string())
                })
                .collect()
        }
        None => {
            let step = (RIGHT - PLOT_LEFT) / across.sets.len() as f64;
            let column = |(index, standings): (usize, &&Standings)| {
                (PLOT_LEFT + step * (index as f64 + 0.5), standings.set.name.clone())
            };
            across.sets.iter().enumerate().map(column).collect()
        }
    }
}

/// Names that do not fit side by side stand upright, and any that still do not fit are left out.
fn label_columns(figure: &mut Figure, columns: &[(f64, String)]) {
    let widest = columns.iter().map(|column| text_width(&column.1)).fold(0.0, f64::max);
    let is_upright = widest > text_width("000").max(columns[1].0 - columns[0].0 - 4.0);
    let (top, _) =
        figure.room(if is_upright { widest.min(LONGEST_UPRIGHT_NAME) + 8.0 } else { 22.0 });
    let mut free_from = 0.0;
    for (x, text) in columns {
        let half = if is_upright { 8.0 } else { text_width(text) / 2.0 + 1.0 };
        if x - half >= free_from {
            free_from = x + half;
            figure.draw(match is_upright {
                true => Label::soft(text)
                    .within(LONGEST_UPRIGHT_NAME)
                    .upright()
                    .ending()
                    .at((*x, top + 4.0)),
                false => Label::soft(text).centred().at((*x, top + 10.0)),
            });
        }
    }
}

struct Plot<'a> {
    across: &'a Across<'a>,
    quantity: Quantity,
    up: Scale,
    top: f64,
    places: Vec<f64>,
}

impl<'a> Plot<'a> {
    fn sets(&self) -> impl Iterator<Item = (f64, &'a Standings<'a>)> {
        self.places.iter().copied().zip(self.across.sets.iter().copied())
    }

    /// What `value` gives for a solver at each place, in stretches that end where it gives nothing.
    fn stretches<T: Copy>(
        &self,
        solver: &str,
        value: impl Fn(&Standing) -> Option<T>,
    ) -> Vec<Vec<(f64, T)>> {
        let all: Vec<_> = self.sets().map(|(x, set)| Some((x, value(set.of(solver)?)?))).collect();
        let stretches = all.split(Option::is_none).filter(|stretch| !stretch.is_empty());
        stretches.map(|stretch| stretch.iter().flatten().copied().collect()).collect()
    }

    fn draw_spread(&self, figure: &mut Figure, series: usize, solver: &str) {
        for stretch in self.stretches(solver, |standing| self.quantity.spread(standing)) {
            let lower = stretch.iter().map(|&(x, (low, _))| (x, self.up.at(low)));
            let upper = stretch.iter().rev().map(|&(x, (_, high))| (x, self.up.at(high)));
            figure.draw(band(&lower.chain(upper).collect::<Vec<Point>>(), Ink::Series(series)));
        }
    }

    fn draw_curve(&self, figure: &mut Figure, series: usize, solver: &str) {
        for stretch in self.stretches(solver, |standing| self.quantity.mean(standing)) {
            let points: Vec<Point> =
                stretch.iter().map(|&(x, mean)| (x, self.up.at(mean))).collect();
            figure.draw(line(&points, Ink::Series(series), 2.0));
        }
        for (x, set) in self.sets() {
            if let Some(standing) = set.of(solver)
                && let Some(mean) = self.quantity.mean(standing)
            {
                let tip = format!("{solver}, {}: {}", set.set.name, self.quantity.write(mean));
                figure.draw(marker((x, self.up.at(mean)), series, standing.gave_up(), &tip));
            }
            if let Some(place) = set.unranked.iter().position(|run| run.solver == solver) {
                figure.draw(cross((x, self.top - 6.0 + 9.0 * place as f64), Ink::Series(series)));
            }
        }
    }
}

fn legend(figure: &mut Figure, across: &Across, quantity: Quantity) {
    let (mut x, mut y) = (RIGHT, 0.0);
    let mut asides = String::new();
    for (series, name) in across.solvers.iter().copied().enumerate() {
        if across.means(name, quantity).all(|mean| mean.is_none()) {
            asides += &format!(" There are no figures for {name}.");
            continue;
        }
        if across.twin(name, quantity).is_some() {
            continue;
        }
        let twins =
            across.solvers.iter().filter(|other| across.twin(other, quantity) == Some(name));
        let name = twins.fold(name.to_string(), |names, twin| format!("{names} = {twin}"));
        if x + 22.0 + text_width(&name) > RIGHT {
            (x, y) = (LEFT, figure.next_line());
        }
        figure.draw(line(&[(x, y), (x + 18.0, y)], Ink::Series(series), 2.0));
        figure.draw(marker((x + 9.0, y), series, false, ""));
        figure.draw(Label::new(&name).within(RIGHT - x - 22.0).at((x + 22.0, y)));
        x += 28.0 + text_width(&name);
    }
    let mut note =
        String::from("A point is the mean, and a band holds the middle 80% of the puzzles.");
    if across.sets.iter().flat_map(|set| &set.ranked).any(Standing::gave_up) {
        note += " At a hollow point the solver gave up on some, so the truth is higher.";
    }
    if across.sets.iter().any(|set| !set.unranked.is_empty()) {
        note += " A cross is a set on which it is unranked.";
    }
    figure.note(&(note + &asides));
}
