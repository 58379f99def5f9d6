//! What a run is given, and what comes of it.

use serde::Serialize;

/// The bounds of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Limits {
    pub cpu_ms: u64,
    /// Catches only a program that waits; time spent queueing for a core does not count.
    pub wall_ms: u64,
    pub memory_mb: u64,
    pub output_kb: u64,
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    pub ending: Ending,
    /// At most the output limit.
    pub stdout: Vec<u8>,
    /// Only its start.
    pub stderr: Vec<u8>,
}

/// How a run ended. A limit wins over the signal that it caused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Killed by a fault on the end of its stack.
    StackOverflow,
    CpuLimit,
    WallLimit,
    MemoryLimit,
    OutputLimit,
}
