//! The step from helper to program: a `clone` that shares the helper's memory, as `vfork` does,
//! and so copies no page tables. It relies on this:
//!
//! - The helper has one thread and no signal handler, and is suspended until the child execs or
//!   exits. So the child alone touches the memory, `errno` included.
//! - The child neither allocates, locks nor unwinds: all that it needs is in the [`Handover`].
//! - It has a stack of its own, and an overflow meets a guard page rather than the helper's heap.
//! - Its table of descriptors is a copy, so replacing 0 to 3 leaves the helper's alone.

use std::ffi::{c_int, c_long, c_void};
use std::os::fd::RawFd;
use std::{io, ptr};

use libc::pid_t;
use rustix::mm::{MapFlags, MprotectFlags, ProtFlags, mmap_anonymous, mprotect};
use rustix::process::{Pid, Signal, WaitOptions, set_parent_process_death_signal, waitpid};

use super::key::HelperKey;
use crate::sandbox::helper::checked;
use crate::sandbox::helper::launch::ExecPlan;

/// A program is started through this descriptor, so that its path never reaches its stack. The
/// helper closes all that it inherits and opens `child_events` first, which takes this number for
/// good. So it is never a pipe, a ruleset or the executable, which the child still needs.
const EXECUTABLE: RawFd = 3;
const STACK_BYTES: usize = 64 << 10;

/// The top of the stack that every child runs on until it execs. It is never unmapped.
pub struct ChildStack(*mut c_void);

impl ChildStack {
    pub fn new() -> io::Result<Self> {
        let guard = rustix::param::page_size();
        let (size, usable) = (guard + STACK_BYTES, ProtFlags::READ | ProtFlags::WRITE);
        // SAFETY: the mapping is new, and both the guard and the top lie within it.
        unsafe {
            let bottom = mmap_anonymous(ptr::null_mut(), size, usable, MapFlags::PRIVATE)?;
            mprotect(bottom, guard, MprotectFlags::empty())?;
            Ok(Self(bottom.byte_add(size)))
        }
    }
}

/// Shared with the child, while the helper is suspended.
pub struct Handover<'a> {
    pub plan: &'a ExecPlan<'a>,
    pub key: HelperKey,
    /// The open executable. A tool has none: it finds its parts by its path.
    pub program: Option<RawFd>,
    pub rules: Option<RawFd>,
    pub traced: bool,
    pub failure: Option<io::Error>,
}

/// The child, up to its exec.
extern "C" fn become_run(handover: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `Handover`, and does not run until we are done with it.
    let handover = unsafe { &mut *handover.cast::<Handover>() };
    handover.failure = handover.exec().err();
    127
}

impl Handover<'_> {
    pub fn spawn(mut self, stack: &mut ChildStack) -> io::Result<pid_t> {
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PARENT_SETTID | libc::SIGCHLD;
        let (key, none) = (self.key.0, ptr::null_mut::<c_void>());
        let this = (&raw mut self).cast();
        // SAFETY: see the top of this file. The key is where the kernel stores the child's id,
        // which is how the filter sees it.
        let pid =
            checked(unsafe { libc::clone(become_run, stack.0, flags, this, key, none, none) })?;
        let Some(cause) = self.failure else {
            return Ok(pid);
        };
        waitpid(Pid::from_raw(pid), WaitOptions::empty())?;
        Err(cause)
    }

    fn exec(&self) -> io::Result<c_long> {
        let (argv, environment) = (self.plan.argv.as_ptr(), self.plan.environment.as_ptr());
        // SAFETY: the strings and lists end in NUL, and the descriptors are open.
        unsafe {
            self.key.call(libc::SYS_setpgid, [0; 4])?;
            set_parent_process_death_signal(Some(Signal::KILL))?;
            if let Some(rules) = self.rules {
                checked(libc::syscall(libc::SYS_landlock_restrict_self, rules, 0))?;
            }
            self.plan.apply()?;
            if self.traced {
                self.key
                    .call(libc::SYS_ptrace, [libc::PTRACE_TRACEME as usize, 0, 0, 0])?;
            }
            let Some(program) = self.program else {
                return checked(
                    libc::execve(self.plan.executable.as_ptr(), argv, environment).into(),
                );
            };
            let exec = |flags| {
                checked(libc::dup3(program, EXECUTABLE, flags))?;
                checked(libc::syscall(
                    libc::SYS_execveat,
                    EXECUTABLE,
                    c"".as_ptr(),
                    argv,
                    environment,
                    libc::AT_EMPTY_PATH,
                ))
            };
            // A script's interpreter, or an emulator, needs the descriptor to stay open.
            exec(libc::O_CLOEXEC).or_else(|_| exec(0))
        }
    }
}
