//! The real binary, as a user meets it.

mod boards;
mod compare;
mod curate;
#[cfg(unix)]
mod docs;
mod explain;
#[cfg(unix)]
mod external;
mod faults;
mod history;
mod measure_sizes;
#[cfg(unix)]
mod race;
mod scoring;
mod solve;
mod support;
mod tables;
mod track;
mod verify;
#[cfg(unix)]
mod workflow;
mod writing;
