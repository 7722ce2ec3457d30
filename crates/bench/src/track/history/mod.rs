//! Trends over commits, from many result files.

mod changes;
mod page;
mod series;
mod steps;

use crate::results::Results;

/// One HTML file that says what changed and at which commit, and charts each solver, set and mode.
pub fn history_page(all: &[Results]) -> String {
    let mut in_order: Vec<&Results> = all.iter().collect();
    in_order.sort_by_key(|results| humantime::parse_rfc3339_weak(&results.created).ok());
    let series = series::gather(&in_order);
    page::write(&in_order, &series, &changes::find(&series, all.len()))
}
