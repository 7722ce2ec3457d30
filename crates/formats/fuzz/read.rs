//! Any bytes are read without a panic or a hang, and the readers' invariants hold, on one thread and
//! on several.

#![no_main]

#[path = "../tests/formats/invariants.rs"]
mod invariants;
#[path = "../tests/formats/parallel.rs"]
mod parallel;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    invariants::check_invariants(bytes);
    parallel::check_parallel_reading(bytes);
});
