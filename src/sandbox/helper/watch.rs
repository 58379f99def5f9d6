//! Watches a run until it ends or passes a limit, and leaves none of its processes behind.

use std::fs::File;
use std::io::{self, Read, Write};
use std::mem;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;

use super::capture::Capture;
use super::launch::{self, Child};
use super::meter::Meter;
use super::platform::Confinement;
use crate::sandbox::poll::poll;
use crate::sandbox::run::{Cost, Ending};
use crate::sandbox::wire::{Job, RunReport};

/// Output is left in its pipes this long, so that a quick run does not wake the helper for it. A
/// longer wait would hold up a program that fills its pipe.
const FIRST_READ_DELAY: Duration = Duration::from_millis(3);

/// A run that has ended, and been reaped.
struct ProcessExit {
    status: i32,
    usage: libc::rusage,
}

impl ProcessExit {
    fn add_to(&self, cost: &mut Cost) {
        let duration =
            |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        let peak_unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        cost.cpu += duration(self.usage.ru_utime) + duration(self.usage.ru_stime);
        cost.peak_bytes = cost.peak_bytes.max(self.usage.ru_maxrss as u64 * peak_unit);
    }
}

/// Why the watch is over.
enum Stop {
    Ended(ProcessExit),
    Cut(Result<Ending, String>),
}

/// An error means that the grader has gone.
pub fn to_its_end(
    mut child: Child,
    job: &Job,
    confinement: &mut Confinement,
    child_events: &File,
    grader: &mut impl Write,
) -> io::Result<RunReport> {
    let mut output = [Capture::stdout(job), Capture::stderr(job)];
    let mut meter = Meter::new(job);
    let stop = watch(
        &mut child,
        job,
        confinement,
        child_events,
        &mut meter,
        &mut output,
        grader,
    );
    let mut cost = Cost {
        waited: meter.slept,
        ..Cost::default()
    };
    if let Ok(Stop::Ended(exit)) = &stop {
        exit.add_to(&mut cost);
    }
    if !matches!(stop, Ok(Stop::Ended(_))) || confinement.run_may_fork() {
        confinement.kill_group(child.pid);
        while let Some(exit) = wait(-child.pid, 0) {
            exit.add_to(&mut cost);
        }
    }
    let stop = stop?;

    let [mut stdout, mut stderr] = output;
    stdout.drain(&child.stdout, grader)?;
    stderr.drain(&child.stderr, grader)?;
    stderr.finish(grader)?;
    let ending = match stop {
        _ if stdout.overflowed => Ok(Ending::OutputLimit),
        Stop::Cut(report) => report,
        Stop::Ended(exit) => ending(exit.status, &cost, job, confinement),
    };
    Ok(ending.map(|ending| (ending, cost)))
}

fn watch(
    child: &mut Child,
    job: &Job,
    confinement: &mut Confinement,
    mut child_events: &File,
    meter: &mut Meter,
    [stdout, stderr]: &mut [Capture; 2],
    grader: &mut impl Write,
) -> io::Result<Stop> {
    let listen_from = Instant::now() + FIRST_READ_DELAY;
    loop {
        let now = Instant::now();
        let (output_event, wake) = match now < listen_from {
            true => (PollFlags::empty(), listen_from.min(meter.due)),
            false => (PollFlags::IN, meter.due),
        };
        let socket = rustix::stdio::stdin();
        let input = match &child.unsent {
            Some((pipe, _)) => (pipe.as_fd(), PollFlags::OUT),
            None => (socket, PollFlags::empty()),
        };
        let [grader_gone, child_changed, printed, complained, hungry] = poll(
            [
                (socket, PollFlags::IN),
                (child_events.as_fd(), PollFlags::IN),
                (child.stdout.as_fd(), output_event),
                (child.stderr.as_fd(), output_event),
                input,
            ],
            Some(wake.saturating_duration_since(now)),
        );
        if grader_gone {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        if child_changed {
            let _ = child_events.read(&mut [0; 128]);
            if let Some(exit) = wait(child.pid, libc::WNOHANG) {
                if !libc::WIFSTOPPED(exit.status) {
                    return Ok(Stop::Ended(exit));
                }
                if let Some(ending) = confinement.resume(child.pid, exit.status, job) {
                    return Ok(Stop::Cut(ending));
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
            let mut usage = confinement.usage(child.pid);
            // Time spent waiting for us to fill or empty a pipe does not count as the program's
            // sleep.
            usage.asleep &= !hungry && !is_full(child);
            if let Some(report) = meter.record(usage) {
                return Ok(Stop::Cut(report));
            }
        }
    }
}

/// Whether output is waiting to be read.
fn is_full(child: &Child) -> bool {
    let pipes = [&child.stdout, &child.stderr].map(|pipe| (pipe.as_fd(), PollFlags::IN));
    poll(pipes, Some(Duration::ZERO)).contains(&true)
}

/// How a run that ended by itself did so. It may have passed a limit since it was last measured.
fn ending(
    status: i32,
    cost: &Cost,
    job: &Job,
    confinement: &Confinement,
) -> Result<Ending, String> {
    if cost.peak_bytes > job.limits.memory_bytes()
        && cost.peak_bytes > confinement.inherited_peak_bytes()
    {
        return Ok(Ending::MemoryLimit);
    }
    if cost.cpu > Duration::from_millis(job.limits.cpu_ms) {
        return Ok(Ending::CpuLimit);
    }
    match libc::WIFSIGNALED(status).then(|| libc::WTERMSIG(status)) {
        None => Ok(Ending::Exited(libc::WEXITSTATUS(status))),
        Some(libc::SIGXFSZ) => Ok(Ending::OutputLimit),
        Some(signal) => confinement.signalled(signal),
    }
}

/// `None` if there is no such child, or nothing to report of it yet.
fn wait(pid: libc::pid_t, options: i32) -> Option<ProcessExit> {
    loop {
        // SAFETY: both outputs are plain data that outlives the call.
        let (found, exit) = unsafe {
            let mut exit: ProcessExit = mem::zeroed();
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
