//! The Landlock rules: what a run may read and write.

use std::io;
use std::os::fd::OwnedFd;
use std::ptr;

use landlock::{
    ABI, Access, AccessFs, AccessNet, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, path_beneath_rules,
};

use crate::sandbox::toolchain::{self, SYSTEM};
use crate::sandbox::wire::{Job, JobKind};

/// The newest version whose rights we use. On an older kernel, those that it knows apply.
const NEWEST: ABI = ABI::V6;

/// Only programs may read these: a compiler that is asked to include one would read for ever.
const FOR_PROGRAMS: &[&str] = &["/dev/zero", "/dev/random", "/dev/urandom"];
const FOR_TOOLS: &[&str] = &[
    "/etc/ld.so.conf",
    "/etc/ld.so.conf.d",
    "/etc/clang",
    "/etc/ccache.conf",
];

/// The version of Landlock that the kernel offers, or 0.
pub fn version() -> u32 {
    const ASK_VERSION: u32 = 1;
    // SAFETY: with this flag the call reads no memory.
    let version = unsafe {
        libc::syscall(
            libc::SYS_landlock_create_ruleset,
            ptr::null::<u8>(),
            0_usize,
            ASK_VERSION,
        )
    };
    version.try_into().unwrap_or(0)
}

/// A ruleset that the job's process can restrict itself with.
pub fn rules(job: &Job) -> io::Result<OwnedFd> {
    let rules: Option<OwnedFd> = build(job).map_err(io::Error::other)?.into();
    rules.ok_or_else(|| io::Error::other("Landlock refused the rules"))
}

fn build(job: &Job) -> Result<RulesetCreated, RulesetError> {
    let read = AccessFs::from_read(NEWEST);
    let special_files = AccessFs::MakeChar | AccessFs::MakeBlock | AccessFs::MakeSock;
    let extra = if job.kind == JobKind::Tool {
        FOR_TOOLS
    } else {
        FOR_PROGRAMS
    };
    let interpreter = toolchain::interpreter(job.executable.as_ref());
    // Paths that this machine lacks are skipped.
    Ruleset::default()
        .handle_access(AccessFs::from_all(NEWEST))?
        .handle_access(AccessNet::from_all(NEWEST))?
        .scope(Scope::from_all(NEWEST))?
        .create()?
        .add_rules(path_beneath_rules(SYSTEM.iter().chain(extra), read))?
        .add_rules(path_beneath_rules(
            job.readable.iter().chain([&job.executable]),
            read,
        ))?
        .add_rules(path_beneath_rules(interpreter, read))?
        .add_rules(path_beneath_rules(
            ["/dev/null"],
            AccessFs::ReadFile | AccessFs::WriteFile,
        ))?
        .add_rules(path_beneath_rules(
            [&job.folder],
            AccessFs::from_all(NEWEST) & !special_files,
        ))
}
