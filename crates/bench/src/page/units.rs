//! Numbers as people read them.

/// Three significant figures.
pub(crate) fn figure(value: f64) -> String {
    let decimals = match value.abs() {
        0.0 => 0,
        size => (2.0 - (size * 1.0005).log10().floor()).clamp(0.0, 6.0) as usize,
    };
    format!("{value:.decimals$}")
}

fn scaled(value: f64, units: &[(f64, &str)]) -> String {
    let (size, unit) = units.iter().rfind(|(size, _)| value * 1.0005 >= *size).unwrap_or(&units[0]);
    format!("{}{unit}", figure(value / size))
}

pub(crate) fn time(seconds: f64) -> String {
    scaled(seconds, &[(1e-9, " ns"), (1e-6, " µs"), (1e-3, " ms"), (1.0, " s")])
}

pub(crate) fn amount(value: f64) -> String {
    scaled(value, &[(1.0, ""), (1e3, "k"), (1e6, "M"), (1e9, "G")])
}

/// A figure without the zeros that a round one does not need: `1.00 ms` becomes `1 ms`.
pub(crate) fn trimmed(figure: &str) -> String {
    let unit =
        figure.trim_start_matches(|character: char| character.is_ascii_digit() || character == '.');
    let number = &figure[..figure.len() - unit.len()];
    format!("{}{unit}", number.parse::<f64>().map_or(number.into(), |number| number.to_string()))
}

/// A new time over an old one, such as `4.2% slower` or `113x faster`.
pub(crate) fn change_in_time(ratio: f64) -> String {
    if ratio >= 1.0 { change(ratio, "slower") } else { change(1.0 / ratio, "faster") }
}

/// A new count over an old one, such as `4.2% more` or `113x fewer`.
pub(crate) fn change_in_count(ratio: f64) -> String {
    change(ratio, if ratio >= 1.0 { "more" } else { "fewer" })
}

/// Percentages are hard to read past a doubling, so larger changes are factors.
fn change(ratio: f64, direction: &str) -> String {
    let factor = ratio.max(1.0 / ratio);
    let percent = (ratio - 1.0).abs() * 100.0;
    if factor >= 2.0 {
        format!("{}x {direction}", figure(factor))
    } else if percent >= 0.05 {
        format!("{percent:.1}% {direction}")
    } else {
        format!("under 0.1% {direction}")
    }
}

/// A count with its noun, such as `1 puzzle` or `3 puzzles`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
