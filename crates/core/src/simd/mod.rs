//! The fast engines, written once for all vector instruction sets. `docs/engine.md` describes them.

pub(crate) mod auto;
pub(crate) mod backend;
mod bands;
pub(crate) mod bits;
pub(crate) mod marked;
pub(crate) mod sliced;
pub(crate) mod solo;
mod suspect;

pub use backend::{Backend, BackendError};
