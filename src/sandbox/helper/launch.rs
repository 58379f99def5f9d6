//! Starts one run: its pipes, its limits and the step from helper to program.

use std::ffi::{CString, OsStr, OsString, c_char};
use std::io::{self, PipeReader, PipeWriter, Write};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::ffi::OsStrExt;
use std::ptr;

use rustix::process::{Resource, Rlimit, chdir, getrlimit, setrlimit};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use super::block_only;
use super::platform::Confinement;
use crate::sandbox::run::{OPEN_FILES, STACK_MB, TOOL_FILE_MB};
use crate::sandbox::wire::{Job, JobKind};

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
pub struct ExecPlan<'a> {
    pub job: &'a Job,
    pub executable: CString,
    pub argv: CStrings,
    pub environment: CStrings,
    folder: CString,
    streams: [BorrowedFd<'a>; 3],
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

pub fn start<'a>(
    job: &Job,
    input: &'a [u8],
    confinement: &mut Confinement,
) -> io::Result<Child<'a>> {
    let (their_stdin, stdin) = io::pipe()?;
    let (stdout, their_stdout) = io::pipe()?;
    let (stderr, their_stderr) = io::pipe()?;
    for ours in [stdin.as_fd(), stdout.as_fd(), stderr.as_fd()] {
        rustix::io::ioctl_fionbio(ours, true)?;
    }
    let unsent = feed(stdin, input);
    let pid = confinement.spawn(&ExecPlan {
        job,
        executable: c_string(&job.executable)?,
        argv: CStrings::new(&job.argv)?,
        environment: CStrings::new(&job.environment)?,
        folder: c_string(&job.folder)?,
        streams: [
            their_stdin.as_fd(),
            their_stdout.as_fd(),
            their_stderr.as_fd(),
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

impl ExecPlan<'_> {
    /// Gives the calling process the run's streams, folder and limits. Allocates nothing.
    pub fn apply(&self) -> io::Result<()> {
        let [stdin, stdout, stderr] = self.streams;
        dup2_stdin(stdin)?;
        dup2_stdout(stdout)?;
        dup2_stderr(stderr)?;
        chdir(self.folder.as_c_str())?;
        // SAFETY: takes plain values.
        unsafe { libc::signal(libc::SIGPIPE, libc::SIG_DFL) };
        block_only(&[]);
        let limits = &self.job.limits;
        // The helper enforces time and resident memory. The kernel's limits below are a fallback,
        // in case the helper is slow or dead. The kernel counts CPU time in whole ticks, which on a
        // busy machine run ahead of the exact time, and its kill would look like one from outside,
        // so its limit is set higher than ours.
        set_limit(Resource::Cpu, 4 * limits.cpu_ms / 1000 + 2);
        if self.job.kind == JobKind::Tool {
            set_limit(Resource::Data, limits.memory_bytes().saturating_mul(2));
            set_limit(Resource::Fsize, TOOL_FILE_MB << 20);
            return Ok(());
        }
        set_limit(Resource::Stack, STACK_MB << 20);
        set_limit(Resource::Fsize, self.job.room.bytes + 1);
        set_limit(Resource::Nofile, OPEN_FILES);
        // This forbids new processes even without seccomp, though not for root.
        set_limit(Resource::Nproc, 0);
        Ok(())
    }
}

/// Sets a limit that cannot be raised again. If a stricter one is in force it stays;
/// `ulimits::check` has made sure that it is high enough.
pub fn set_limit(resource: Resource, value: u64) {
    let both = |value| Rlimit {
        current: value,
        maximum: value,
    };
    if setrlimit(resource, both(Some(value))).is_err() {
        let _ = setrlimit(resource, both(getrlimit(resource).maximum));
    }
}
