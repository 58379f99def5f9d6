//! Starts and measures runs on macOS, where only the limits apply.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;
use std::{mem, ptr};

use libc::pid_t;

use super::launch::ExecPlan;
use super::{HelperKind, Sample, checked};
use crate::sandbox::run::Ending;
use crate::sandbox::wire::{Features, Job};

/// The counterpart of Linux's, with nothing to confine a run by.
pub struct Confinement {
    pub features: Features,
}

#[repr(C)]
#[derive(Default)]
struct Timebase {
    numerator: u32,
    denominator: u32,
}

unsafe extern "C" {
    fn mach_timebase_info(timebase: *mut Timebase) -> i32;
}

/// Becomes readable when a child ends.
pub fn child_events() -> io::Result<File> {
    let (events, notifier) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(libc::SIGCHLD, notifier)?;
    Ok(OwnedFd::from(events).into())
}

impl Confinement {
    pub fn install(_: HelperKind) -> io::Result<Self> {
        let features = Features::default();
        Ok(Self { features })
    }

    pub fn spawn(&mut self, plan: &ExecPlan) -> io::Result<pid_t> {
        // A successful exec closes the pipe; a failure writes its number there.
        let (mut failure, notifier) = io::pipe()?;
        // SAFETY: the helper has one thread, and the child only sets itself up and execs or exits.
        let pid = unsafe {
            let pid = checked(libc::fork())?;
            if pid == 0 {
                libc::setpgid(0, 0);
                if plan.apply().is_ok() {
                    libc::execve(
                        plan.executable.as_ptr(),
                        plan.argv.as_ptr(),
                        plan.environment.as_ptr(),
                    );
                }
                let number = io::Error::last_os_error()
                    .raw_os_error()
                    .unwrap_or(libc::EINVAL);
                libc::write(notifier.as_raw_fd(), (&raw const number).cast(), 4);
                libc::_exit(127);
            }
            pid
        };
        drop(notifier);
        let mut number = [0; 4];
        if failure.read_exact(&mut number).is_err() {
            return Ok(pid);
        }
        // SAFETY: the child is ours, and the status is not wanted.
        unsafe { libc::waitpid(pid, ptr::null_mut(), 0) };
        Err(io::Error::from_raw_os_error(i32::from_ne_bytes(number)))
    }

    pub fn run_may_fork(&self) -> bool {
        true
    }

    pub fn kill_group(&self, pid: pid_t) {
        // SAFETY: the group is the run's own.
        unsafe { libc::killpg(pid, libc::SIGKILL) };
    }

    /// Runs are not traced here, so they never stop for us.
    pub fn resume(&mut self, _: pid_t, _: i32, _: &Job) -> Option<Result<Ending, String>> {
        None
    }

    pub fn signalled(&self, signal: i32) -> Result<Ending, String> {
        Ok(Ending::Signalled(signal))
    }

    /// An exec starts the count afresh here.
    pub fn inherited_peak_bytes(&self) -> u64 {
        0
    }

    pub fn usage(&self, group: pid_t) -> Sample {
        let mut members: [pid_t; 128] = [0; 128];
        let mut timebase = Timebase::default();
        // SAFETY: each output is as large as the call is told.
        unsafe {
            mach_timebase_info(&mut timebase);
            libc::proc_listpgrppids(
                group,
                members.as_mut_ptr().cast(),
                size_of_val(&members) as _,
            );
        }
        let mut usage = Sample::NONE;
        for pid in members.into_iter().filter(|&pid| pid > 0) {
            // SAFETY: as above; the struct is plain data.
            let task = unsafe {
                let mut task: libc::proc_taskinfo = mem::zeroed();
                let size = size_of_val(&task) as _;
                libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
                task
            };
            let ticks = task.pti_total_user + task.pti_total_system;
            usage = usage.plus(Sample {
                cpu: Duration::from_nanos(ticks) * timebase.numerator / timebase.denominator.max(1),
                resident_bytes: task.pti_resident_size,
                reserved_bytes: 0,
                processes: 1,
                asleep: task.pti_numrunning == 0,
            });
        }
        usage
    }
}
