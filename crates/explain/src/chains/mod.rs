//! The techniques that follow chains of inference.
//!
//! A link of a **static** chain holds in the position as it stands. It is **weak** where a true
//! candidate makes another of its group false, and **strong** where a group has two candidates, so
//! that a false one makes the other true. A [`wave`] follows such chains from 64 assumptions at
//! once.
//!
//! A **dynamic** chain also uses the groups that its own earlier links have thinned out. A
//! [`trace`] follows those.

pub(crate) mod alternating;
pub(crate) mod dynamic;
pub(crate) mod forcing;
mod graph;
mod sweep;
mod trace;
mod wave;

/// Memory that the searches keep from one step to the next.
#[derive(Default)]
pub(crate) struct Workspace {
    graph: graph::Graph,
    wave: wave::Wave,
    traces: Vec<trace::Trace>,
}
