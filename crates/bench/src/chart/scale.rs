//! From values to places in a chart.

/// A logarithmic scale.
pub(crate) struct Scale {
    /// The logarithms of the values at its ends, and their places.
    logs: (f64, f64),
    places: (f64, f64),
    /// Values to label, ascending.
    pub(crate) ticks: Vec<f64>,
}

impl Scale {
    /// A scale from left to right that holds all of `values`.
    pub(crate) fn across(values: impl IntoIterator<Item = f64>, left: f64, right: f64) -> Scale {
        Scale::between_round_values(range(values), (left, right), 7)
    }

    /// The same from bottom to top, where labels can stand closer.
    pub(crate) fn up(values: impl IntoIterator<Item = f64>, bottom: f64, top: f64) -> Scale {
        Scale::between_round_values(range(values), (bottom, top), 10)
    }

    fn between_round_values(
        (least, most): (f64, f64),
        places: (f64, f64),
        most_ticks: usize,
    ) -> Scale {
        // 1, 2, 5, 10 and so on if they fit, and otherwise every power of ten, or every second...
        let ticks_with = |step: i32| {
            let factors: &[f64] = if step == 0 { &[1.0, 2.0, 5.0] } else { &[1.0] };
            let powers = (-320..=308).filter(|power| power % step.max(1) == 0);
            let all: Vec<f64> = powers
                .flat_map(|power| factors.iter().map(move |factor| factor * 10_f64.powi(power)))
                .collect();
            let first = all.partition_point(|&tick| tick <= least).clamp(1, all.len() - 1) - 1;
            let last = all.partition_point(|&tick| tick < most).clamp(first + 1, all.len() - 1);
            all[first..=last].to_vec()
        };
        let ticks = (0..300).map(ticks_with).find(|ticks| ticks.len() <= most_ticks);
        let ticks = ticks.unwrap_or(vec![least, most]);
        Scale { logs: (ticks[0].log10(), ticks[ticks.len() - 1].log10()), places, ticks }
    }

    /// A scale with a little room beyond `values`, and ticks at the least and the greatest.
    pub(crate) fn close_around(values: impl IntoIterator<Item = f64>, places: (f64, f64)) -> Scale {
        let (least, most) = range(values);
        let ticks = if most > least * 1.1 { vec![least, most] } else { vec![least] };
        Scale { logs: (least.log10() - 0.05, most.log10() + 0.05), places, ticks }
    }

    /// Where a value lies. One beyond the scale lies at its end.
    pub(crate) fn at(&self, value: f64) -> f64 {
        let share = ((value.log10() - self.logs.0) / (self.logs.1 - self.logs.0)).clamp(0.0, 1.0);
        self.places.0 + share * (self.places.1 - self.places.0)
    }
}

/// The least and the greatest of the values that have a logarithm.
fn range(values: impl IntoIterator<Item = f64>) -> (f64, f64) {
    let values = values.into_iter().filter(|value| value.log10().is_finite());
    let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    ends.unwrap_or((1.0, 1.0))
}
