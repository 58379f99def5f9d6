//! The helper process: takes jobs from the grader one at a time, until its socket closes.

mod capture;
mod launch;
mod meter;
#[cfg_attr(target_os = "linux", path = "linux/mod.rs")]
#[cfg_attr(not(target_os = "linux"), path = "macos.rs")]
mod platform;
mod watch;

use std::io::{self, BufReader, BufWriter, Write};
use std::os::fd::RawFd;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::Duration;
use std::{env, fs, mem, ptr};

use rustix::fs::Mode;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit, umask};

use super::poll::until_readable;
use super::run::STACK_MB;
use super::scratch;
use super::ulimits::ULIMITS;
use super::wire::{self, Job};
use launch::set_limit;
use platform::Confinement;

/// Set in a helper's environment: its [`HelperKind`], and the folder to remove if the grader dies.
pub const KIND_VARIABLE: &str = "GRADER_SANDBOX_ROLE";
pub const ROOT_VARIABLE: &str = "GRADER_SANDBOX_ROOT";

/// What a helper runs. Tools may do more than programs, and a helper cannot undo its confinement,
/// so each helper runs only one of the two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HelperKind {
    Programs,
    Tools,
}

impl HelperKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Programs => "programs",
            Self::Tools => "tools",
        }
    }
}

/// What a run has used so far.
#[derive(Clone, Copy)]
struct Sample {
    cpu: Duration,
    resident_bytes: u64,
    /// The addresses that it has mapped, where the system tells.
    reserved_bytes: u64,
    processes: usize,
    /// Whether it sleeps or waits for input. Waiting for a core or for the disk does not count.
    asleep: bool,
}

impl Sample {
    const NONE: Self = Self {
        cpu: Duration::ZERO,
        resident_bytes: 0,
        reserved_bytes: 0,
        processes: 0,
        asleep: true,
    };

    /// The sum for two processes of one run. The run is asleep only if both are.
    fn plus(self, other: Self) -> Self {
        Self {
            cpu: self.cpu + other.cpu,
            resident_bytes: self.resident_bytes + other.resident_bytes,
            reserved_bytes: self.reserved_bytes + other.reserved_bytes,
            processes: self.processes + other.processes,
            asleep: self.asleep && other.asleep,
        }
    }
}

/// If this process is a helper, runs jobs until the grader is gone. Returns whether it was one.
pub fn serve_if_asked() -> bool {
    let asked = env::var(KIND_VARIABLE).unwrap_or_default();
    let helper_kind = [HelperKind::Programs, HelperKind::Tools]
        .into_iter()
        .find(|helper_kind| helper_kind.name() == asked);
    let (Some(helper_kind), Some(root)) = (helper_kind, env::var_os(ROOT_VARIABLE)) else {
        return false;
    };
    // The grader kills a helper that it no longer needs. So if the socket closes, the grader is
    // dead or dying, and this helper must remove its temporary files.
    let Err(cause) = serve(helper_kind);
    use io::ErrorKind::{BrokenPipe, ConnectionReset, UnexpectedEof};
    if matches!(cause.kind(), BrokenPipe | ConnectionReset | UnexpectedEof) {
        scratch::remove(Path::new(&root));
    } else {
        let _ = writeln!(io::stderr(), "grader: the sandbox failed: {cause}");
    }
    true
}

fn serve(helper_kind: HelperKind) -> io::Result<std::convert::Infallible> {
    forget_inheritance();
    // SAFETY: a helper's standard input is the socket to the grader, and nothing else owns it.
    let socket = UnixStream::from(unsafe { rustix::stdio::take_stdin() });
    let child_events = platform::child_events()?;

    // Once confined, a helper may be unable to map large blocks. Untouched pages cost nothing.
    let mut frame = Vec::with_capacity(wire::MAX_INPUT);
    let mut from_grader = BufReader::new(&socket);
    let mut to_grader = BufWriter::with_capacity(32 << 10, &socket);
    let mut confinement = Confinement::install(helper_kind)?;
    wire::send_value(&mut to_grader, wire::READY, &confinement.features)?;
    let mut current = None;
    loop {
        to_grader.flush()?;
        if from_grader.buffer().is_empty() {
            until_readable(&socket);
        }
        if wire::receive(&mut from_grader, &mut frame)? == wire::JOB {
            current = Some(serde_json::from_slice(&frame)?);
            continue;
        }
        let job: &Job = current.as_ref().ok_or(io::ErrorKind::InvalidData)?;
        let report: wire::RunReport = match launch::start(job, &frame, &mut confinement) {
            Ok(child) => {
                watch::to_its_end(child, job, &mut confinement, &child_events, &mut to_grader)?
            }
            Err(cause) => Err(cause.to_string()),
        };
        wire::send_value(&mut to_grader, wire::REPORT, &report)?;
    }
}

/// Drops all that the user's shell passed down, so that runs are the same from any shell.
fn forget_inheritance() {
    let open = fs::read_dir("/dev/fd").into_iter().flatten().flatten();
    let open: Vec<RawFd> = open
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        .collect();
    // SAFETY: the process has one thread and owns no descriptor yet; the rest takes plain values.
    unsafe {
        for descriptor in open.into_iter().filter(|&descriptor| descriptor > 2) {
            libc::close(descriptor);
        }
        for signal in 1..32 {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::signal(libc::SIGPIPE, libc::SIG_IGN);
    }
    block_only(&[]);
    umask(Mode::RWXG | Mode::RWXO);
    for resource in ULIMITS.map(|it| it.0).into_iter().chain([Resource::Nproc]) {
        let maximum = getrlimit(resource).maximum;
        let wanted = (resource == Resource::Stack).then_some(STACK_MB << 20);
        let current = wanted.into_iter().chain(maximum).min();
        // macOS refuses an unlimited number of open files, which is set below.
        let _ = setrlimit(resource, Rlimit { current, maximum });
    }
    // The limit on core dumps is one byte, because at zero Linux still hands them to a crash
    // reporter.
    set_limit(Resource::Core, cfg!(target_os = "linux").into());
    set_limit(Resource::Nofile, 256);
}

/// Blocks these signals and no others, and returns them as a set.
fn block_only(signals: &[i32]) -> libc::sigset_t {
    // SAFETY: the set is plain data that outlives the calls.
    unsafe {
        let mut set = mem::zeroed();
        libc::sigemptyset(&mut set);
        for &signal in signals {
            libc::sigaddset(&mut set, signal);
        }
        libc::sigprocmask(libc::SIG_SETMASK, &set, ptr::null_mut());
        set
    }
}

/// Turns a C function's -1 into the error that it stands for.
fn checked<T: PartialEq + From<i8>>(result: T) -> io::Result<T> {
    if result == T::from(-1) {
        return Err(io::Error::last_os_error());
    }
    Ok(result)
}
