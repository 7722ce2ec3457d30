//! The charts of a comparison.

mod curves;
mod rows;
mod tree_and_step;

pub(super) use self::curves::curves;
pub(super) use self::rows::{distributions, ranking};
pub(super) use self::tree_and_step::tree_and_step;
use super::across::{Across, Quantity};
use super::standings::Standings;
use crate::chart::{Figure, sheet};
use crate::error::Error;
use crate::results::Results;

impl Results {
    /// The main chart as an SVG file: time and nodes across the sets, or with one set the ranking.
    pub fn to_svg(&self, baseline: Option<&str>) -> Result<String, Error> {
        let all = Standings::all(self, baseline)?;
        let mut figures: Vec<Figure> = Vec::new();
        for across in Across::all(self, &all) {
            figures.extend(
                Quantity::BOTH.into_iter().filter_map(|quantity| curves(&across, quantity)),
            );
        }
        if figures.is_empty() {
            figures.extend(all.iter().filter_map(ranking));
        }
        if figures.is_empty() {
            figures.push(Figure::new("Ranking", "No solver could be ranked."));
        }
        Ok(sheet(&figures))
    }
}
