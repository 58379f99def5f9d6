//! What a run is given, and what comes of it.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Files;

/// Every run's stack, whatever the shell's `ulimit` says. It is the usual size on Linux and macOS.
pub const STACK_MB: u64 = 8;
/// The most that a program may keep in its folder, if it is given no files.
pub const FOLDER_MB: u64 = 8;
pub const FOLDER_ENTRIES: u64 = 256;
/// How many files a program may have open.
pub const OPEN_FILES: u64 = 32;
/// The most that a tool may write to one file.
pub const TOOL_FILE_MB: u64 = 64;
/// The most address space that a program may reserve. Only memory that is touched counts towards
/// its limit, but a request this large comes from a wrongly computed size.
const RESERVED_GB: u64 = 64;

/// The signals with which a user or the kernel ends a process.
pub const KILLING: [i32; 4] = [libc::SIGKILL, libc::SIGTERM, libc::SIGINT, libc::SIGHUP];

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

    /// The most addresses that a program may reserve.
    pub(super) fn reserved_bytes(&self) -> u64 {
        self.memory_bytes().saturating_mul(2).max(RESERVED_GB << 30)
    }

    pub fn output_bytes(&self) -> u64 {
        self.output_kb.saturating_mul(1 << 10)
    }
}

/// What a program is given.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Invocation {
    /// Those after the program's name.
    pub args: Vec<String>,
    pub stdin: Vec<u8>,
    /// What lies in its folder when it starts.
    pub files: Arc<Files>,
}

impl Invocation {
    /// Standard input alone.
    pub fn reading(stdin: impl Into<Vec<u8>>) -> Self {
        Self::default().with_stdin(stdin)
    }

    /// The same arguments and files, with another standard input.
    pub fn with_stdin(&self, stdin: impl Into<Vec<u8>>) -> Self {
        Self {
            args: self.args.clone(),
            stdin: stdin.into(),
            files: self.files.clone(),
        }
    }

    /// The size of all its parts.
    pub fn bytes(&self) -> usize {
        let args = self.args.iter().map(|it| it.len() + 1);
        self.stdin.len() + args.chain(self.files.values().map(Vec::len)).sum::<usize>()
    }
}

/// A finished run.
#[derive(Debug)]
pub struct Run {
    pub ending: Ending,
    /// At most the output limit.
    pub stdout: Vec<u8>,
    /// The start of standard error and, for a student's program, its end too.
    pub stderr: Vec<u8>,
    /// What a program left in its folder.
    pub files: Files,
    pub cost: Cost,
}

/// What a run used. These are measurements, which vary a little from run to run.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Cost {
    pub cpu: Duration,
    /// Asleep of its own accord, not queueing for a core. Sampled, so a short nap may be missed.
    pub waited: Duration,
    /// The most memory that it had touched, its code and the C library's included.
    pub peak_bytes: u64,
}

/// How a run for diagnosis differs from a graded one.
#[derive(Clone, Copy, Debug, Default)]
pub struct RunOptions<'a> {
    /// Built with the sanitizers, which are to report in full on standard error.
    pub sanitized: bool,
    /// More variables, as `NAME=value`, such as the options of the sanitizers.
    pub environment: &'a [String],
}

/// How a run ended. A limit wins over the signal that it caused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(i32),
    Signalled(i32),
    /// Crashed because its stack was full.
    StackOverflow,
    CpuLimit,
    WallLimit,
    MemoryLimit,
    /// Printed too much, or wrote too much to files.
    OutputLimit,
}

impl Run {
    /// As if a program had printed `stdout` and returned 0.
    pub fn printing(stdout: Vec<u8>) -> Self {
        Self {
            ending: Ending::Exited(0),
            stdout,
            stderr: Vec::new(),
            files: Files::new(),
            cost: Cost::default(),
        }
    }
}
