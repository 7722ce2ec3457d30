//! The library's behaviour, held against independent oracles.

mod boards;
mod canon;
mod generate;
mod grid;
mod kinds;
mod names;
mod oracle;
#[cfg(feature = "rayon")]
mod parallel;
mod samples;
mod short_cuts;
mod solvers;
mod steps;
mod worst;
