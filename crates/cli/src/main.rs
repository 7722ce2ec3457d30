//! The `ninefold` command.

mod args;
mod commands;
mod exit;
mod measuring;
mod output;
mod pages;
mod pipeline;
mod signals;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};
use ninefold_core::Backend;

use crate::commands::Cli;

fn main() -> ExitCode {
    exit::on_panic();
    // Having seen one large block freed, glibc keeps smaller ones instead of returning them to the
    // system, and the buffers of each chunk then cost no page faults.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
    run().unwrap_or_else(|error| exit::with_error(&error)).into()
}

fn run() -> anyhow::Result<exit::Exit> {
    let backend = anyhow::Context::context(Backend::from_env(), "NINEFOLD_SIMD")?;
    let version = format!("{} ({backend})", env!("CARGO_PKG_VERSION"));
    let cli = Cli::from_arg_matches(&Cli::command().version(version).get_matches())?;
    cli.run(backend)
}
