//! The seccomp filters: which system calls a run may make. A refused call fails with an errno, so
//! a program that calls `system("cls")` goes on.

use std::collections::BTreeMap;
use std::env;
use std::error::Error;
use std::ffi::c_long;

use libc::*;
use seccompiler::SeccompCmpArgLen::{Dword, Qword};
use seccompiler::SeccompCmpOp::{Eq, Ge, MaskedEq, Ne};
use seccompiler::{
    BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition, SeccompFilter,
    SeccompRule,
};

use super::trace::StopReason;
use crate::sandbox::helper::HelperKind;
use crate::sandbox::protection::LANDLOCK_WITH_SIGNALS;
use crate::sandbox::ulimits;
use crate::sandbox::wire::Features;

/// Calls that affect only the process itself, or files that Landlock guards. The helper runs under
/// the same filter, and needs only these and the calls that it makes with its `HelperKey`.
#[rustfmt::skip]
const HARMLESS: &[c_long] = &[
    SYS_read, SYS_write, SYS_readv, SYS_writev, SYS_pread64, SYS_pwrite64, SYS_lseek, SYS_close,
    SYS_dup, SYS_dup3, SYS_pipe2, SYS_ppoll, SYS_pselect6, SYS_sendto, SYS_recvfrom, SYS_fsync,
    SYS_fdatasync, SYS_ftruncate,
    SYS_openat, SYS_fstat, SYS_newfstatat, SYS_statx, SYS_faccessat, SYS_faccessat2,
    SYS_readlinkat, SYS_getdents64, SYS_getcwd, SYS_chdir, SYS_fchdir, SYS_umask,
    SYS_unlinkat, SYS_renameat2,
    SYS_brk, SYS_mmap, SYS_mremap, SYS_munmap, SYS_mprotect, SYS_madvise, SYS_msync,
    SYS_rt_sigaction, SYS_rt_sigprocmask, SYS_rt_sigreturn, SYS_rt_sigsuspend, SYS_rt_sigpending,
    SYS_rt_sigtimedwait, SYS_sigaltstack, SYS_restart_syscall,
    SYS_clock_gettime, SYS_clock_getres, SYS_clock_nanosleep, SYS_gettimeofday, SYS_nanosleep,
    SYS_times, SYS_getitimer, SYS_setitimer, SYS_timer_create, SYS_timer_settime, SYS_timer_delete,
    SYS_getpid, SYS_getppid, SYS_gettid, SYS_getpgid, SYS_getuid, SYS_geteuid, SYS_getgid,
    SYS_getegid, SYS_getgroups, SYS_getrusage, SYS_uname, SYS_sysinfo, SYS_getrandom,
    SYS_sched_yield, SYS_sched_getaffinity, SYS_futex, SYS_set_tid_address, SYS_set_robust_list,
    SYS_rseq, SYS_execve, SYS_execveat, SYS_wait4, SYS_waitid, SYS_exit, SYS_exit_group,
    SYS_landlock_create_ruleset, SYS_landlock_add_rule, SYS_landlock_restrict_self,
];

/// The older forms of the calls in [`HARMLESS`], which only this processor has.
#[cfg(target_arch = "x86_64")]
#[rustfmt::skip]
const HARMLESS_OLD: &[c_long] = &[
    SYS_open, SYS_creat, SYS_stat, SYS_lstat, SYS_access, SYS_readlink,
    SYS_unlink, SYS_rename, SYS_renameat, SYS_dup2, SYS_pipe, SYS_poll, SYS_select, SYS_pause,
    SYS_alarm, SYS_time, SYS_getpgrp, SYS_getrlimit, SYS_setrlimit, SYS_arch_prctl,
];
/// `renameat`, `getrlimit` and `setrlimit`, which the `libc` crate does not name everywhere.
#[cfg(not(target_arch = "x86_64"))]
const HARMLESS_OLD: &[c_long] = &[38, 163, 164];

const SIGNALLING: [c_long; 3] = [SYS_kill, SYS_tkill, SYS_tgkill];

/// A request for this much memory pauses the program, so that the helper can allow or refuse it. A
/// lower value would pause, and so slow down, more programs.
const LARGE_BLOCK: u64 = 64 << 20;
/// Whenever glibc's `malloc` fails, it has first tried to map at least this much.
const REFUSED_BLOCK: u64 = 1 << 20;

/// A test of one argument.
type Test = (u8, SeccompCmpArgLen, SeccompCmpOp, u64);
/// A call matches if it passes all the tests of any one of its entries.
type SyscallRules = Vec<(c_long, Vec<Test>)>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Filters this process and all that it starts.
pub fn install(helper_kind: HelperKind, features: Features, key: u64) -> Result<()> {
    use SeccompAction::{Allow, Errno, Trace};
    if helper_kind == HelperKind::Tools {
        return apply(refused_to_tools(key), Errno(EPERM as u32), Allow);
    }
    // Until version 3, Landlock lets a file that may be read be emptied by opening it.
    if (1..3).contains(&features.landlock) {
        let emptying = |index| {
            vec![(
                index,
                Dword,
                MaskedEq((O_ACCMODE | O_TRUNC) as u64),
                O_TRUNC as u64,
            )]
        };
        let calls = vec![
            (SYS_openat, emptying(2)),
            #[cfg(target_arch = "x86_64")]
            (SYS_open, emptying(1)),
        ];
        apply(calls, Errno(EACCES as u32), Allow)?;
    }
    if features.tracing {
        // The filter cannot know a program's id, so the helper checks whom it signals.
        let signals = SIGNALLING.map(|call| (call, vec![(5, Qword, Ne, key)]));
        apply(signals.into(), Trace(StopReason::Signal as u32), Allow)?;
        let fresh_memory = (
            3,
            Dword,
            MaskedEq((MAP_ANONYMOUS | MAP_FIXED) as u64),
            MAP_ANONYMOUS as u64,
        );
        let size = if ulimits::cap_addresses() {
            REFUSED_BLOCK
        } else {
            LARGE_BLOCK
        };
        let mapping = (SYS_mmap, vec![(1, Qword, Ge, size), fresh_memory]);
        apply(vec![mapping], Trace(StopReason::Map as u32), Allow)?;
    }
    // ENOSYS makes the C library fall back from a newer call to an older one.
    apply(
        allowed_to_programs(features, key),
        Allow,
        Errno(ENOSYS as u32),
    )
}

fn allowed_to_programs(features: Features, key: u64) -> SyscallRules {
    let mut calls: SyscallRules = HARMLESS
        .iter()
        .chain(HARMLESS_OLD)
        .map(|&call| (call, vec![]))
        .collect();
    let mut allow_values = |call, index, values: &[u64]| {
        calls.extend(
            values
                .iter()
                .map(|&value| (call, vec![(index, Dword, Eq, value)])),
        );
    };
    allow_values(SYS_prlimit64, 0, &[0]);
    allow_values(
        SYS_prctl,
        0,
        &[PR_SET_PDEATHSIG, PR_GET_NAME, PR_GET_DUMPABLE].map(|value| value as u64),
    );
    allow_values(
        SYS_ioctl,
        1,
        &[TCGETS, TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX].map(|value| value as _),
    );
    allow_values(
        SYS_fcntl,
        1,
        &[F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL].map(|value| value as u64),
    );

    let keyed = |call, index| (call, vec![(index, Qword, Eq, key)]);
    calls.extend([
        keyed(SYS_clone, 2),
        keyed(SYS_setpgid, 5),
        keyed(SYS_ptrace, 5),
    ]);
    if features.tracing || features.landlock >= LANDLOCK_WITH_SIGNALS {
        calls.extend(SIGNALLING.map(|call| (call, vec![])));
    } else {
        calls.push(keyed(SYS_kill, 5));
    }
    calls
}

/// The filter for tools. A tool is the TA's choice and may be any wrapper, so it is denied only the
/// network, other processes' memory, and leaving its process group.
fn refused_to_tools(key: u64) -> SyscallRules {
    let never = [
        SYS_socket,
        SYS_io_uring_setup,
        SYS_ptrace,
        SYS_process_vm_readv,
        SYS_process_vm_writev,
        SYS_setsid,
    ];
    let mut calls: SyscallRules = never.map(|call| (call, vec![])).into();
    calls.push((SYS_setpgid, vec![(5, Qword, Ne, key)]));
    calls
}

fn apply(calls: SyscallRules, on_match: SeccompAction, otherwise: SeccompAction) -> Result<()> {
    let mut rules = BTreeMap::<_, Vec<_>>::new();
    for (call, tests) in calls {
        let entries = rules.entry(call as _).or_default();
        if !tests.is_empty() {
            let tests = tests
                .into_iter()
                .map(|(index, size, test, value)| SeccompCondition::new(index, size, test, value));
            entries.push(SeccompRule::new(
                tests.collect::<std::result::Result<_, _>>()?,
            )?);
        }
    }
    let filter = SeccompFilter::new(rules, otherwise, on_match, env::consts::ARCH.try_into()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
