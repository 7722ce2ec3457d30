//! Notes the compiler's version, which result files record.

use std::{env, process::Command};

fn main() {
    let version =
        Command::new(env::var_os("RUSTC").unwrap_or("rustc".into())).arg("--version").output();
    let version =
        version.map_or("unknown".into(), |output| String::from_utf8_lossy_owned(output.stdout));
    println!("cargo::rustc-env=NINEFOLD_COMPILER={}", version.trim());
    println!("cargo::rerun-if-changed=build.rs");
}
