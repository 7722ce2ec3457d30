//! Tests of the public interface.

mod orders;
mod paths;
mod proof;
mod samples;
mod scale;
mod sentences;
mod techniques;
