//! The hard limits that the user's shell has passed down. If one is below what a run is promised,
//! the program could fail through no fault of its own, so such a run is refused.

use std::sync::LazyLock;

use rustix::process::{Resource, getrlimit};

use super::run::{OPEN_FILES, STACK_MB, TOOL_FILE_MB};
use super::wire::{Job, JobKind};

/// Each with its flag of `ulimit`, and the size of the unit that bash counts it in.
pub const ULIMITS: [(Resource, char, u64); 6] = [
    (Resource::As, 'v', 1024),
    (Resource::Data, 'd', 1024),
    (Resource::Stack, 's', 1024),
    (Resource::Fsize, 'f', 1024),
    (Resource::Cpu, 't', 1),
    (Resource::Nofile, 'n', 1),
];

static HARD: LazyLock<[u64; 6]> =
    LazyLock::new(|| ULIMITS.map(|(resource, ..)| getrlimit(resource).maximum.unwrap_or(u64::MAX)));

/// Whether the shell's limits could refuse a program memory that the sandbox would allow.
#[cfg(target_os = "linux")]
pub fn cap_addresses() -> bool {
    HARD[..2].iter().any(|&hard| hard < u64::MAX)
}

/// Fails unless `job` can have all that it is promised, and reserve `reserved` bytes.
pub fn check(job: &Job, reserved: u64) -> Result<(), String> {
    // A compiler's libraries are far larger than a program's.
    let (libraries_mb, file, open_files) = match job.kind {
        JobKind::Tool => (256, TOOL_FILE_MB << 20, 2 * OPEN_FILES),
        _ => (8, job.room.bytes + 1, OPEN_FILES),
    };
    let addresses = job.limits.memory_bytes().max(reserved);
    let addresses = addresses.saturating_add((STACK_MB + libraries_mb) << 20);
    let seconds = job.limits.cpu_ms / 1000 + 1;
    let needs = [
        addresses,
        addresses,
        STACK_MB << 20,
        file,
        seconds,
        open_files,
    ];
    for ((&hard, need), (_, flag, unit)) in HARD.iter().zip(needs).zip(ULIMITS) {
        if hard < need {
            let need = match need {
                u64::MAX => "unlimited, for the sanitizer that it is built with".to_owned(),
                _ => need.div_ceil(unit).to_string(),
            };
            return Err(format!(
                "this shell has a hard `ulimit -{flag} {}`, and the run needs {need}. Grade from a \
                 shell without that limit",
                hard / unit
            ));
        }
    }
    Ok(())
}
