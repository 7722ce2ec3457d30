//! The machine that results come from.

use std::fmt;

use ninefold_core::Backend;
use serde::{Deserialize, Serialize};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

/// What decides times, apart from the solver.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Machine {
    /// The processor's name.
    pub cpu: String,
    /// Its logical cores.
    pub cores: usize,
    /// The system and architecture, such as `linux x86_64`.
    pub os: String,
    /// The vector instructions that the built-in solvers used.
    pub backend: String,
    /// The compiler that built them.
    pub compiler: String,
}

impl Machine {
    pub(crate) fn this(backend: Backend) -> Machine {
        let only_cpus = RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing());
        let system = System::new_with_specifics(only_cpus);
        // If `sysinfo` fails, `cpu` is empty and `cores` is 0. The measurements are still valid.
        let cpus = system.as_ref().map(System::cpus).unwrap_or_default();
        Machine {
            cpu: cpus.first().map_or("", |cpu| cpu.brand()).trim().into(),
            cores: cpus.len(),
            os: format!("{} {}", std::env::consts::OS, std::env::consts::ARCH),
            backend: backend.to_string(),
            compiler: env!("NINEFOLD_COMPILER").into(),
        }
    }
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, {} cores, {}, {}", self.cpu, self.cores, self.os, self.backend)
    }
}
