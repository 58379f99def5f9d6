//! What a run is given, and what comes of it.

use serde::{Deserialize, Serialize};

/// Every run's stack, whatever the shell's `ulimit` says. It is the usual size on Linux and macOS.
pub const STACK_MB: u64 = 8;
/// The most that a program may keep in its folder.
pub const FOLDER_MB: u64 = 8;
pub const FOLDER_ENTRIES: u64 = 256;

/// The bounds of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    pub cpu_ms: u64,
    /// Catches only a program that waits; time spent queueing for a core does not count.
    pub wall_ms: u64,
    pub memory_mb: u64,
    pub output_kb: u64,
}

impl Limits {
    pub(super) fn memory_bytes(&self) -> u64 {
        self.memory_mb.saturating_mul(1 << 20)
    }

    pub(super) fn output_bytes(&self) -> u64 {
        self.output_kb.saturating_mul(1 << 10)
    }
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    pub ending: Ending,
    /// At most the output limit.
    pub stdout: Vec<u8>,
    /// Its start and, of a program, its end too.
    pub stderr: Vec<u8>,
}

/// How a run ended. A limit wins over the signal that it caused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Killed by a fault on the end of its stack.
    StackOverflow,
    CpuLimit,
    WallLimit,
    MemoryLimit,
    /// Printed too much, or wrote too much to files.
    OutputLimit,
}
