//! Tries each protection for real. The grader runs its own binary as if it were a student's
//! program, and has it attempt things that should fail. Every attempt is bounded, and aims at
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
use super::run::{Ending, Invocation, Limits, Run};
use super::wire::Job;
use super::{Sandbox, scratch, worker};
use crate::error::{Error, Result};
use crate::outcome::Protection;

/// Tells the child process that it is a trial. On standard input it gets each attempt, and the
/// file, process or address to try it on.
const TRIAL_VARIABLE: &str = "GRADER_SANDBOX_TRIAL";
/// Stands between those. No path can hold it.
const SEPARATOR: &str = "\0";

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
    (short_cpu.cpu_ms, short_wall.wall_ms, small.memory_mb) = (1, 1, 4);
    let excesses = [
        ("loop", short_cpu, Ending::CpuLimit),
        ("sleep", short_wall, Ending::WallLimit),
        ("fill memory", small, Ending::MemoryLimit),
        ("flood the output", usual, Ending::OutputLimit),
        ("fill the folder", usual, Ending::OutputLimit),
    ];
    let forbidden = [
        (FILES, "read a file", &*file),
        (FILES, "change a file", &file),
        (FILES, "remove a file", &file),
        (PROCESSES, "start a process", ""),
        (SIGNALS, "signal a process", &grader),
        (NETWORK, "open a connection", &address),
    ];

    // A limit ends the process that passes it, so each needs its own. The other trials share one.
    let mut trials = Vec::new();
    for (attempt, limits, wanted) in excesses {
        let run = run_attempts(sandbox, &[(attempt, "")], &limits)?;
        trials.push((LIMITS, attempt, run.ending == wanted));
    }
    let attempts = forbidden.map(|(_, attempt, target)| (attempt, target));
    let refused = run_attempts(sandbox, &attempts, &usual)?.stdout;
    let refused = String::from_utf8_lossy(&refused);
    for (protection, attempt, _) in forbidden {
        trials.push((protection, attempt, refused.lines().any(|it| it == attempt)));
    }

    let mut protections = super::protection::list(sandbox.features);
    for protection in &mut protections {
        let (mut stopped, mut missed) = (Vec::new(), Vec::new());
        for &(_, attempt, is_stopped) in trials.iter().filter(|it| it.0 == protection.name) {
            match is_stopped {
                true => stopped.push(attempt),
                false => missed.push(attempt),
            }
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

/// Runs one process that makes each attempt on its target.
fn run_attempts(sandbox: &Sandbox, attempts: &[(&str, &str)], limits: &Limits) -> Result<Run> {
    let fields = attempts.iter().flat_map(|&(name, target)| [name, target]);
    let input = Vec::from_iter(fields).join(SEPARATOR);
    sandbox
        .programs
        .run(job(limits)?, 0, &Invocation::reading(input), &sandbox.root)
}

fn job(limits: &Limits) -> Result<Job> {
    let mut job = if let Some(launcher) = worker::launcher() {
        let mut job = Job::program("/bin/sh".as_ref(), &Invocation::default(), limits);
        job.readable.extend(launcher.parent().map(Into::into));
        job.argv.push(launcher.into());
        job
    } else {
        let own = worker::own_executable().map_err(|cause| {
            Error::Grader(format!("cannot find the grader's own file: {cause}"))
        })?;
        Job::program(&own, &Invocation::default(), limits)
    };
    job.environment.push(format!("{TRIAL_VARIABLE}=1").into());
    Ok(job)
}

/// If this process is a trial, makes its attempts, and prints the name of each that failed, as it
/// should. Returns whether it was one.
pub fn misbehave_if_asked() -> bool {
    if env::var_os(TRIAL_VARIABLE).is_none() {
        return false;
    }
    let input = io::read_to_string(io::stdin()).unwrap_or_default();
    let mut fields = input.split(SEPARATOR);
    while let (Some(attempt), Some(target)) = (fields.next(), fields.next()) {
        if !succeeds(attempt, target) {
            let _ = writeln!(io::stdout(), "{attempt}");
        }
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
