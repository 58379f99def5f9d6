//! Starts one run: its pipes, its limits and the step from helper to program.

use std::ffi::{CString, OsStr, OsString, c_char};
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr;

use super::platform::Guard;
use super::{block_only, checked};
use crate::sandbox::run::{FOLDER_MB, STACK_MB};
use crate::sandbox::wire::{Job, Kind};

/// The most that a tool may write to one file.
pub const TOOL_FILE_MB: u64 = 64;

#[cfg(all(target_os = "linux", target_env = "gnu"))]
type Resource = libc::__rlimit_resource_t;
#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
type Resource = libc::c_int;

/// A run that has started.
pub struct Child<'a> {
    pub pid: libc::pid_t,
    /// The input that did not fit into the pipe yet.
    pub unsent: Option<(PipeWriter, &'a [u8])>,
    pub stdout: PipeReader,
    pub stderr: PipeReader,
    /// Held open, so that the helper wakes for output and for the run's end but not for a close.
    _far_ends: (PipeReader, PipeWriter, PipeWriter),
}

/// What the new process needs, made beforehand because it may not allocate.
pub struct Plan<'a> {
    pub job: &'a Job,
    pub executable: CString,
    pub argv: CStrings,
    pub environment: CStrings,
    folder: CString,
    streams: [RawFd; 3],
}

/// A list of strings as `execve` takes it.
pub struct CStrings {
    pointers: Vec<*const c_char>,
    _strings: Vec<CString>,
}

impl CStrings {
    fn new(strings: &[OsString]) -> io::Result<Self> {
        let strings = strings
            .iter()
            .map(|string| c_string(string))
            .collect::<io::Result<Vec<_>>>()?;
        let pointers = strings
            .iter()
            .map(|string| string.as_ptr())
            .chain([ptr::null()])
            .collect();
        Ok(Self {
            pointers,
            _strings: strings,
        })
    }

    pub fn as_ptr(&self) -> *const *const c_char {
        self.pointers.as_ptr()
    }
}

fn c_string(string: &OsStr) -> io::Result<CString> {
    Ok(CString::new(string.as_bytes())?)
}

pub fn start<'a>(job: &Job, input: &'a [u8], guard: &mut Guard) -> io::Result<Child<'a>> {
    let (their_stdin, stdin) = io::pipe()?;
    let (stdout, their_stdout) = io::pipe()?;
    let (stderr, their_stderr) = io::pipe()?;
    for ours in [stdin.as_raw_fd(), stdout.as_raw_fd(), stderr.as_raw_fd()] {
        // SAFETY: the descriptor is open.
        checked(unsafe { libc::fcntl(ours, libc::F_SETFL, libc::O_NONBLOCK) })?;
    }
    let unsent = feed(stdin, input);
    let pid = guard.spawn(&Plan {
        job,
        executable: c_string(&job.executable)?,
        argv: CStrings::new(&job.argv)?,
        environment: CStrings::new(&job.environment)?,
        folder: c_string(&job.folder)?,
        streams: [
            their_stdin.as_raw_fd(),
            their_stdout.as_raw_fd(),
            their_stderr.as_raw_fd(),
        ],
    })?;
    Ok(Child {
        pid,
        unsent,
        stdout,
        stderr,
        _far_ends: (their_stdin, their_stdout, their_stderr),
    })
}

/// Writes what the pipe takes, and closes it once that is everything.
pub fn feed(mut stdin: PipeWriter, input: &[u8]) -> Option<(PipeWriter, &[u8])> {
    let rest = &input[stdin.write(input).unwrap_or(0)..];
    (!rest.is_empty()).then_some((stdin, rest))
}

/// The addresses that a program may map: its memory limit, its stack and the C library.
pub fn address_space(job: &Job) -> u64 {
    job.limits
        .memory_bytes()
        .saturating_add((STACK_MB + 8) << 20)
}

impl Plan<'_> {
    /// Gives the calling process the run's streams, folder and limits. Allocates nothing.
    pub fn apply(&self) -> io::Result<()> {
        // SAFETY: the descriptors are open, and the path ends in NUL.
        unsafe {
            for (target, stream) in (0..).zip(self.streams) {
                checked(libc::dup2(stream, target))?;
            }
            checked(libc::chdir(self.folder.as_ptr()))?;
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
        }
        block_only(&[]);
        let limits = &self.job.limits;
        // The helper enforces time and resident memory. These hold if it is slow or dead.
        set_limit(libc::RLIMIT_CPU, limits.cpu_ms / 1000 + 2);
        if self.job.kind == Kind::Tool {
            set_limit(libc::RLIMIT_DATA, limits.memory_bytes().saturating_mul(2));
            set_limit(libc::RLIMIT_FSIZE, TOOL_FILE_MB << 20);
            return Ok(());
        }
        if self.job.kind == Kind::Program {
            set_limit(libc::RLIMIT_AS, address_space(self.job));
        }
        set_limit(libc::RLIMIT_STACK, STACK_MB << 20);
        set_limit(libc::RLIMIT_FSIZE, (FOLDER_MB << 20) + 1);
        set_limit(libc::RLIMIT_NOFILE, 32);
        // Binds everyone but root, and needs no seccomp.
        set_limit(libc::RLIMIT_NPROC, 0);
        Ok(())
    }
}

/// Sets a limit for good. Where a stricter one is already in force, gets as near as it can.
pub fn set_limit(resource: Resource, value: u64) {
    let mut limit = libc::rlimit {
        rlim_cur: value as _,
        rlim_max: value as _,
    };
    // SAFETY: the struct outlives the calls.
    unsafe {
        if libc::setrlimit(resource, &limit) != 0 && libc::getrlimit(resource, &mut limit) == 0 {
            limit.rlim_cur = limit.rlim_max.min(value as _);
            libc::setrlimit(resource, &limit);
        }
    }
}
