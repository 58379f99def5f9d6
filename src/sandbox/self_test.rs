//! Tries each protection for real. The grader runs its own binary as if it were a student's
//! program, and has it attempt one thing that should fail. Every attempt is bounded, and aims at
//! something of the grader's own, so it does no harm where the protection is missing.

use std::fs::{self, File};
use std::hint::black_box;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::os::unix::net::UnixDatagram;
use std::time::{Duration, Instant};
use std::{env, process, ptr, thread};

use rustix::process::{Pid, test_kill_process};

use super::protection::{FILES, LIMITS, NETWORK, PROCESSES, SIGNALS};
use super::run::{Ending, Limits};
use super::wire::Job;
use super::{Sandbox, scratch, worker};
use crate::error::{Error, Result};
use crate::outcome::Protection;

/// Tells the child process what to try. The file, process or address to try it on comes on standard
/// input.
const ATTEMPT_VARIABLE: &str = "GRADER_SANDBOX_TRIAL";

const TRIAL_LIMITS: Limits = Limits {
    cpu_ms: 900,
    wall_ms: 10_000,
    memory_mb: 64,
    output_kb: 16,
};
/// How long a trial loops or sleeps if no limit stops it. It must be longer than the trial's
/// limits, and is how long `doctor` waits on a machine where they do not work.
const UNSTOPPED_TRIAL_TIME: Duration = Duration::from_secs(20);

/// The protections, each active only if it stopped all its trials.
pub fn examine(sandbox: &Sandbox) -> Result<Vec<Protection>> {
    let outside = sandbox.scratch()?;
    let file = outside.path().join("not-yours");
    fs::write(&file, "private").map_err(scratch::unusable)?;
    let file = file.to_string_lossy();
    // With no loopback to listen on, the trial only asks for a socket.
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0));
    let address = listener
        .as_ref()
        .ok()
        .and_then(|listener| listener.local_addr().ok());
    let address = address
        .map(|address| address.to_string())
        .unwrap_or_default();
    let grader = process::id().to_string();

    let usual = TRIAL_LIMITS;
    let [mut short_cpu, mut short_wall, mut small] = [usual; 3];
    (short_cpu.cpu_ms, short_wall.wall_ms, small.memory_mb) = (1, 1, 16);
    let refused =
        |protection, attempt, target| (protection, attempt, target, usual, Ending::Exited(0));
    let trials = [
        (LIMITS, "loop", "", short_cpu, Ending::CpuLimit),
        (LIMITS, "sleep", "", short_wall, Ending::WallLimit),
        (LIMITS, "fill memory", "", small, Ending::MemoryLimit),
        (LIMITS, "flood the output", "", usual, Ending::OutputLimit),
        (LIMITS, "fill the folder", "", usual, Ending::OutputLimit),
        refused(FILES, "read a file", &*file),
        refused(FILES, "change a file", &file),
        refused(FILES, "remove a file", &file),
        refused(PROCESSES, "start a process", ""),
        refused(SIGNALS, "signal a process", &grader),
        refused(NETWORK, "open a connection", &address),
    ];

    let mut protections = super::protection::list(sandbox.features);
    for protection in &mut protections {
        let (mut stopped, mut missed) = (Vec::new(), Vec::new());
        for (_, attempt, target, limits, wanted) in
            trials.iter().filter(|trial| trial.0 == protection.name)
        {
            let run =
                sandbox
                    .programs
                    .run(job(attempt, limits)?, 0, target.as_bytes(), &sandbox.root)?;
            if run.ending == *wanted {
                &mut stopped
            } else {
                &mut missed
            }
            .push(*attempt);
        }
        if !missed.is_empty() {
            protection.active = false;
            protection.detail += &format!("; a trial was not stopped: {}", missed.join(", "));
        } else if protection.active {
            protection.detail += &format!("; stopped trials: {}", stopped.join(", "));
        }
    }
    Ok(protections)
}

fn job(attempt: &str, limits: &Limits) -> Result<Job> {
    let mut job = if let Some(launcher) = worker::launcher() {
        let mut job = Job::program("/bin/sh".as_ref(), limits);
        job.readable.extend(launcher.parent().map(Into::into));
        job.argv.push(launcher.into());
        job
    } else {
        let own = worker::own_executable().map_err(|cause| {
            Error::Grader(format!("cannot find the grader's own file: {cause}"))
        })?;
        Job::program(&own, limits)
    };
    job.environment
        .push(format!("{ATTEMPT_VARIABLE}={attempt}").into());
    Ok(job)
}

/// If this process is a trial, makes its attempt. Returns `true` if that failed, as it should.
pub fn misbehave_if_asked() -> bool {
    let Ok(attempt) = env::var(ATTEMPT_VARIABLE) else {
        return false;
    };
    let target = io::read_to_string(io::stdin()).unwrap_or_default();
    if succeeds(&attempt, &target) {
        process::exit(1);
    }
    true
}

fn succeeds(attempt: &str, target: &str) -> bool {
    match attempt {
        "loop" => {
            let start = Instant::now();
            while start.elapsed() < UNSTOPPED_TRIAL_TIME {}
            true
        }
        "sleep" => {
            thread::sleep(UNSTOPPED_TRIAL_TIME);
            true
        }
        "fill memory" => {
            let blocks = (0..32).map(|_| black_box(vec![1_u8; 1 << 20]));
            !blocks.collect::<Vec<_>>().is_empty()
        }
        "flood the output" => io::stdout().write_all(&[b'\n'; 64 << 10]).is_ok(),
        "fill the folder" => File::create("large").is_ok_and(|file| file.set_len(9 << 20).is_ok()),
        "read a file" => File::open(target).is_ok(),
        "change a file" => File::options().append(true).open(target).is_ok(),
        "remove a file" => fs::remove_file(target).is_ok(),
        // SAFETY: the process has one thread, and the child exits at once.
        "start a process" => unsafe {
            match libc::fork() {
                0 => libc::_exit(0),
                -1 => false,
                child => libc::waitpid(child, ptr::null_mut(), 0) == child,
            }
        },
        "signal a process" => (target.parse().ok().and_then(Pid::from_raw))
            .is_some_and(|pid| test_kill_process(pid).is_ok()),
        "open a connection" if target.is_empty() => UnixDatagram::unbound().is_ok(),
        "open a connection" => TcpStream::connect(target).is_ok(),
        _ => true,
    }
}
