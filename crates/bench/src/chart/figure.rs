//! A chart with its title, axes and notes, laid out from the top down.

use maud::{Html, html};

use super::lettering::{FONT_SIZE, Label, text_width, wrap};
use super::scale::Scale;
use super::shapes::{Ink, line};

/// Narrow enough to be read on a phone, where it shrinks by a fifth.
const WIDTH: f64 = 420.0;
pub(crate) const LEFT: f64 = 4.0;
pub(crate) const RIGHT: f64 = WIDTH - 4.0;
const LINE_HEIGHT: f64 = 18.0;

/// A chart that explains itself, so that it can be taken out of its page.
pub(crate) struct Figure {
    title: String,
    drawing: String,
    height: f64,
}

impl Figure {
    /// A figure with a title, and below it a line about what was measured.
    pub(crate) fn new(title: &str, subject: &str) -> Figure {
        let title = title.replace(char::is_control, " ");
        let mut figure = Figure { title: title.clone(), drawing: String::new(), height: 2.0 };
        figure.write(&title, |line| Label::new(line).bold());
        figure.note(subject);
        figure
    }

    pub(crate) fn draw(&mut self, shape: Html) {
        self.drawing += &shape.into_string();
    }

    /// Makes room below all that is there, and gives its top and bottom.
    pub(crate) fn room(&mut self, height: f64) -> (f64, f64) {
        self.height += height;
        (self.height - height, self.height)
    }

    /// Makes room for a line of text, and gives its middle.
    pub(crate) fn next_line(&mut self) -> f64 {
        self.room(LINE_HEIGHT).0 + LINE_HEIGHT / 2.0
    }

    pub(crate) fn note(&mut self, text: &str) {
        self.write(text, Label::soft);
    }

    fn write(&mut self, text: &str, style: fn(&str) -> Label) {
        for line in wrap(text, RIGHT - LEFT) {
            let y = self.next_line();
            self.draw(style(&line).within(RIGHT - LEFT).at((LEFT, y)));
        }
    }

    /// A line with a name from `x` on, and its figures at the right.
    pub(crate) fn caption(&mut self, (x, y): (f64, f64), name: &str, figures: &str) {
        self.draw(Label::new(name).within(RIGHT - x - text_width(figures) - 6.0).at((x, y)));
        self.draw(Label::soft(figures).ending().at((RIGHT, y)));
    }

    /// Rules from `top` to `bottom` at the ticks of a scale across, and a line of their labels.
    pub(crate) fn axis_across(
        &mut self,
        scale: &Scale,
        (top, bottom): (f64, f64),
        label: impl Fn(f64) -> String,
    ) {
        self.room(3.0);
        let y = self.next_line();
        for &tick in &scale.ticks {
            let (x, text) = (scale.at(tick), label(tick));
            self.draw(line(&[(x, top), (x, bottom)], Ink::Rule, 1.0));
            let half = text_width(&text) / 2.0;
            self.draw(Label::soft(&text).centred().at((x.max(half).min(WIDTH - half), y)));
        }
    }

    /// Rules from `left` to `right` at the ticks of a scale upwards, with their labels at the left.
    pub(crate) fn axis_up(
        &mut self,
        scale: &Scale,
        (left, right): (f64, f64),
        label: impl Fn(f64) -> String,
    ) {
        for &tick in &scale.ticks {
            let y = scale.at(tick);
            self.draw(line(&[(left, y), (right, y)], Ink::Rule, 1.0));
            self.draw(Label::soft(&label(tick)).ending().at((left - 5.0, y)));
        }
    }

    /// The figure in a page, with a button that saves it. The page needs [`figure_script`].
    pub(crate) fn to_html(&self) -> Html {
        html! { figure {
            (svg(None, &self.title, (WIDTH, self.height + 4.0), Html::from_already_escaped(self.drawing.clone())))
            button.save { "Save as SVG" }
        } }
    }
}

/// An SVG file of these figures, two to a row.
pub(crate) fn sheet(figures: &[Figure]) -> String {
    const MARGIN: f64 = 12.0;
    let (mut placed, mut top) = (Vec::new(), MARGIN);
    for row in figures.chunks(2) {
        placed.extend(
            row.iter().zip([MARGIN, WIDTH + 3.0 * MARGIN]).map(|(figure, x)| (figure, x, top)),
        );
        top += row.iter().map(|figure| figure.height).fold(0.0, f64::max) + MARGIN;
    }
    let drawing = html! { @for (figure, x, y) in placed {
        g transform={ "translate(" (x) " " (y) ")" } { (Html::from_already_escaped(figure.drawing.clone())) }
    } };
    let size = ((WIDTH + 2.0 * MARGIN) * figures.len().min(2) as f64, top);
    let title = figures.first().map_or("", |figure| &figure.title);
    svg(Some("http://www.w3.org/2000/svg"), title, size, drawing).into_string() + "\n"
}

fn svg(namespace: Option<&str>, title: &str, (width, height): (f64, f64), drawing: Html) -> Html {
    html! {
        svg xmlns=[namespace] width=(width) height=(height.ceil()) viewBox={ "0 0 " (width) " " (height.ceil()) }
            role="img" aria-label=(title) font-family="Helvetica, Arial, sans-serif" font-size=(FONT_SIZE) {
            rect width="100%" height="100%" fill=(Ink::Paper) {}
            (drawing)
        }
    }
}

/// Gives the figures before it the page's colours, and makes their buttons work.
pub(crate) fn figure_script() -> Html {
    let themed =
        [(Ink::Text, "ink"), (Ink::Soft, "soft"), (Ink::Rule, "rule"), (Ink::Paper, "card")];
    let rule = |(ink, name): (Ink, &str)| {
        ["fill", "stroke"]
            .map(|part| format!("svg [{part}='{ink}'] {{ {part}: var(--{name}); }}\n"))
            .concat()
    };
    html! {
        style { (Html::from_already_escaped(themed.map(rule).concat())) }
        script { (Html::from_already_escaped_const(include_str!("save.js"))) }
    }
}
