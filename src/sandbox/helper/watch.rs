//! Watches a run until it ends or passes a limit, and leaves none of its processes behind.

use std::io::{self, Read, Write};
use std::mem;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::time::{Duration, Instant};

use super::capture::Capture;
use super::launch::{self, Child, TOOL_FILE_MB};
use super::platform::Guard;
use super::{LINE, Usage};
use crate::sandbox::run::{Ending, FOLDER_ENTRIES, FOLDER_MB};
use crate::sandbox::scratch::holds_more;
use crate::sandbox::wire::{Job, Kind, Report};

/// How often a run is measured. Most end before the first time.
const PROGRAM_TICK: Duration = Duration::from_millis(10);
const TOOL_TICK: Duration = Duration::from_millis(100);
/// More than any compiler starts.
const TOOL_PROCESSES: usize = 64;

/// A run that has ended, and been reaped.
struct Exit {
    status: i32,
    usage: libc::rusage,
}

/// Why the watch is over.
enum Stop {
    Ended(Exit),
    Cut(Report),
}

/// An error means that the grader has gone.
pub fn to_its_end(
    mut child: Child,
    job: &Job,
    guard: &mut Guard,
    child_events: &UnixStream,
    grader: &mut impl Write,
) -> io::Result<Report> {
    let mut output = [Capture::stdout(job), Capture::stderr(job)];
    let stop = watch(&mut child, job, guard, child_events, &mut output, grader);
    let ended = matches!(stop, Ok(Stop::Ended(_)));
    if !ended || guard.run_may_fork() {
        guard.kill_group(child.pid);
        while wait(-child.pid, 0).is_some() {}
    }
    let stop = stop?;

    let [mut stdout, mut stderr] = output;
    stdout.drain(&child.stdout, grader)?;
    stderr.drain(&child.stderr, grader)?;
    stderr.finish(grader)?;
    Ok(match stop {
        _ if stdout.overflowed => Ok(Ending::OutputLimit),
        Stop::Cut(report) => report,
        Stop::Ended(exit) => Ok(ending(&exit, job, guard)),
    })
}

fn watch(
    child: &mut Child,
    job: &Job,
    guard: &mut Guard,
    mut child_events: &UnixStream,
    [stdout, stderr]: &mut [Capture; 2],
    grader: &mut impl Write,
) -> io::Result<Stop> {
    let mut meter = Meter::new(job);
    loop {
        let stdin = child
            .unsent
            .as_ref()
            .map_or(-1, |(pipe, _)| pipe.as_raw_fd());
        let [grader_gone, child_changed, printed, complained, hungry] = poll(
            [
                (LINE, libc::POLLIN),
                (child_events.as_raw_fd(), libc::POLLIN),
                (child.stdout.as_raw_fd(), libc::POLLIN),
                (child.stderr.as_raw_fd(), libc::POLLIN),
                (stdin, libc::POLLOUT),
            ],
            meter.due.saturating_duration_since(Instant::now()),
        );
        if grader_gone {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if child_changed {
            let _ = child_events.read(&mut [0; 64]);
            if let Some(exit) = wait(child.pid, libc::WNOHANG) {
                if !libc::WIFSTOPPED(exit.status) {
                    return Ok(Stop::Ended(exit));
                }
                if let Some(ending) = guard.resume(child.pid, exit.status, job) {
                    return Ok(Stop::Cut(Ok(ending)));
                }
            }
        }
        if printed {
            stdout.drain(&child.stdout, grader)?;
            if stdout.overflowed {
                return Ok(Stop::Cut(Ok(Ending::OutputLimit)));
            }
        }
        if complained {
            stderr.drain(&child.stderr, grader)?;
        }
        if hungry {
            child.unsent = child
                .unsent
                .take()
                .and_then(|(pipe, rest)| launch::feed(pipe, rest));
        }
        if Instant::now() >= meter.due {
            let mut usage = guard.usage(child.pid, job.kind);
            // Waiting for us to serve a pipe is not the program's choice.
            usage.asleep &= !hungry && !is_full(child);
            if let Some(report) = meter.record(usage) {
                return Ok(Stop::Cut(report));
            }
        }
    }
}

/// Whether output is waiting to be read.
fn is_full(child: &Child) -> bool {
    let pipes = [&child.stdout, &child.stderr].map(|pipe| (pipe.as_raw_fd(), libc::POLLIN));
    poll(pipes, Duration::ZERO).contains(&true)
}

/// Holds a run to its limits. Its wall clock runs only while it computes or sleeps, so a busy
/// machine cannot use it up.
struct Meter<'a> {
    job: &'a Job,
    tick: Duration,
    started: Instant,
    measured: Instant,
    due: Instant,
    last: Usage,
    slept: Duration,
}

impl<'a> Meter<'a> {
    fn new(job: &'a Job) -> Self {
        let tick = if job.kind == Kind::Tool {
            TOOL_TICK
        } else {
            PROGRAM_TICK
        };
        let now = Instant::now();
        let due = now + tick.min(Duration::from_millis(job.limits.cpu_ms));
        Self {
            job,
            tick,
            started: now,
            measured: now,
            due,
            last: Usage::default(),
            slept: Duration::ZERO,
        }
    }

    /// The limit that the run has passed, if any.
    fn record(&mut self, usage: Usage) -> Option<Report> {
        let now = Instant::now();
        if usage.asleep {
            let idle =
                (now - self.measured).saturating_sub(usage.cpu.saturating_sub(self.last.cpu));
            // Unless it slept throughout, a long gap may have been spent queueing for a core.
            let throughout = self.last.asleep && self.last.cpu == usage.cpu;
            self.slept += if throughout {
                idle
            } else {
                idle.min(self.tick)
            };
        }
        (self.measured, self.last) = (now, usage);

        let limits = &self.job.limits;
        let cpu_limit = Duration::from_millis(limits.cpu_ms);
        let wall_limit = Duration::from_millis(limits.wall_ms);
        self.due = now + self.tick.min(cpu_limit.saturating_sub(usage.cpu));
        let (bytes, entries) = match self.job.kind {
            Kind::Tool => ((4 * TOOL_FILE_MB) << 20, u64::MAX),
            _ => (FOLDER_MB << 20, FOLDER_ENTRIES),
        };
        if usage.resident_bytes > limits.memory_bytes() || usage.processes > TOOL_PROCESSES {
            Some(Ok(Ending::MemoryLimit))
        } else if holds_more(Path::new(&self.job.folder), bytes, entries) {
            Some(Ok(Ending::OutputLimit))
        } else if usage.cpu > cpu_limit {
            Some(Ok(Ending::CpuLimit))
        } else if usage.asleep && self.slept + usage.cpu > wall_limit {
            Some(Ok(Ending::WallLimit))
        } else if (now - self.started).saturating_sub(Duration::from_secs(600)) / 100
            > wall_limit.max(cpu_limit)
        {
            Some(Err(
                "the machine gave it almost no time to run. Try again when it is less busy".into(),
            ))
        } else {
            None
        }
    }
}

/// How a run that ended by itself did so. It may have passed a limit since it was last measured.
fn ending(Exit { status, usage }: &Exit, job: &Job, guard: &Guard) -> Ending {
    let duration =
        |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
    let peak_unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
    let signal = libc::WIFSIGNALED(*status).then(|| libc::WTERMSIG(*status));
    if usage.ru_maxrss as u64 * peak_unit > job.limits.memory_bytes() {
        return Ending::MemoryLimit;
    }
    if duration(usage.ru_utime) + duration(usage.ru_stime)
        > Duration::from_millis(job.limits.cpu_ms)
    {
        return Ending::CpuLimit;
    }
    match signal {
        None => Ending::Exited(libc::WEXITSTATUS(*status)),
        Some(libc::SIGXFSZ) => Ending::OutputLimit,
        Some(libc::SIGSEGV) if guard.stack_overflowed() => Ending::StackOverflow,
        Some(signal) => Ending::Signalled(signal),
    }
}

/// `None` if there is no such child, or nothing to report of it yet.
fn wait(pid: libc::pid_t, options: i32) -> Option<Exit> {
    loop {
        // SAFETY: both outputs are plain data that outlives the call.
        let (found, exit) = unsafe {
            let mut exit: Exit = mem::zeroed();
            (
                libc::wait4(pid, &mut exit.status, options, &mut exit.usage),
                exit,
            )
        };
        if found != -1 || io::Error::last_os_error().kind() != io::ErrorKind::Interrupted {
            return (found > 0).then_some(exit);
        }
    }
}

/// Which descriptors became ready. A negative one never does.
fn poll<const N: usize>(wanted: [(RawFd, i16); N], timeout: Duration) -> [bool; N] {
    let mut wanted = wanted.map(|(fd, events)| libc::pollfd {
        fd,
        events,
        revents: 0,
    });
    let milliseconds = timeout.as_micros().div_ceil(1000) as i32;
    // SAFETY: the array holds N entries.
    unsafe { libc::poll(wanted.as_mut_ptr(), N as _, milliseconds) };
    wanted.map(|entry| entry.revents != 0)
}
