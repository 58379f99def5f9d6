//! Confines runs on Linux: seccomp once for the helper and all that it starts, Landlock per run.

mod files;
mod filter;
mod trace;
mod usage;

use std::ffi::{c_int, c_long, c_void};
use std::fs::File;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::{io, ptr};

use libc::pid_t;

use super::launch::Plan;
use super::{Role, Usage, block_only, checked};
use crate::sandbox::run::Ending;
use crate::sandbox::wire::{Features, Job};
use trace::Tracer;

/// A program is started through this descriptor, so that its path never reaches its stack.
const EXECUTABLE: RawFd = 3;

/// What sets the helper's system calls apart from a program's, under the filter that they share:
/// a randomised address in the helper, passed in an argument that the call leaves unused.
#[derive(Clone, Copy)]
struct Key(*mut pid_t);

impl Key {
    /// A system call that only the helper may make.
    ///
    /// # Safety
    /// The arguments must suit the call.
    unsafe fn call(self, number: c_long, [a, b, c, d]: [usize; 4]) -> io::Result<c_long> {
        // SAFETY: left to the caller.
        checked(unsafe { libc::syscall(number, a, b, c, d, 0_usize, self.0) })
    }
}

/// The confinement of a helper and its runs.
pub struct Guard {
    pub features: Features,
    role: Role,
    key: Key,
    tracer: Tracer,
    /// The last program's rules: most runs repeat it on another case.
    last_rules: Option<Rules>,
    /// What a new process runs on until it execs.
    stack: Vec<u128>,
}

/// A Landlock ruleset, and what it was made for.
struct Rules {
    job: Job,
    /// The executable's device and inode. The ruleset holds on to the file, so these cannot pass
    /// to another meanwhile.
    file: Option<(u64, u64)>,
    ruleset: OwnedFd,
}

/// Shared with the new process, while the helper is suspended.
struct Handover<'a> {
    plan: &'a Plan<'a>,
    key: Key,
    /// The open executable. A tool has none: it finds its parts by its path.
    program: Option<RawFd>,
    rules: Option<RawFd>,
    traced: bool,
    failure: Option<io::Error>,
}

impl Guard {
    /// Confines this process for good, as far as the kernel lets it.
    pub fn install(role: Role) -> Self {
        let key = Key(Box::leak(Box::new(0)));
        // SAFETY: these take plain values.
        let (locked, fixed_addresses) = unsafe {
            // A tool's orphans become ours to reap.
            libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1_usize);
            (
                libc::prctl(
                    libc::PR_SET_NO_NEW_PRIVS,
                    1_usize,
                    0_usize,
                    0_usize,
                    0_usize,
                ) == 0,
                libc::personality(libc::ADDR_NO_RANDOMIZE as _) != -1,
            )
        };
        drop_capabilities();
        let mut features = Features {
            landlock: if locked { files::version() } else { 0 },
            seccomp: false,
            tracing: role == Role::Programs && trace::is_allowed(),
            fixed_addresses,
        };
        let stack = vec![0; 4 << 10];
        features.seccomp = filter::install(role, features, key.0 as u64).is_ok();
        Self {
            features,
            role,
            key,
            tracer: Tracer::new(key),
            last_rules: None,
            stack,
        }
    }

    pub fn spawn(&mut self, plan: &Plan) -> io::Result<pid_t> {
        let program = match self.role {
            Role::Programs => Some(File::open(&plan.job.executable)?),
            Role::Tools => None,
        };
        let mut handover = Handover {
            plan,
            key: self.key,
            program: program.as_ref().map(File::as_raw_fd),
            rules: self.rules(plan.job, program.as_ref())?,
            traced: self.features.tracing,
            failure: None,
        };
        self.tracer.begin();
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::CLONE_PARENT_SETTID | libc::SIGCHLD;
        let top = self.stack.as_mut_ptr_range().end;
        // SAFETY: the child has a stack of its own, and we are suspended until it execs or exits.
        // The key is where the kernel stores the child's id, which is how the filter sees it.
        let pid = checked(unsafe {
            let none = ptr::null_mut::<c_void>();
            libc::clone(
                become_run,
                top.cast(),
                flags,
                (&raw mut handover).cast(),
                self.key.0,
                none,
                none,
            )
        })?;
        match handover.failure {
            None => Ok(pid),
            Some(cause) => {
                // SAFETY: the child is ours, and the status is not wanted.
                unsafe { libc::waitpid(pid, ptr::null_mut(), 0) };
                if cause.kind() == io::ErrorKind::NotFound && Path::new(&plan.job.folder).exists() {
                    return Err(io::Error::other(
                        "the interpreter or loader that it names is missing",
                    ));
                }
                Err(cause)
            }
        }
    }

    fn rules(&mut self, job: &Job, program: Option<&File>) -> io::Result<Option<RawFd>> {
        if self.features.landlock == 0 {
            return Ok(None);
        }
        let file = program.map(File::metadata).transpose()?;
        let file = file.map(|file| (file.dev(), file.ino()));
        let rules = match self.last_rules.take() {
            Some(last) if file.is_some() && last.file == file && last.job.has_access_of(job) => {
                last
            }
            _ => Rules {
                job: job.clone(),
                file,
                ruleset: files::rules(job)?,
            },
        };
        Ok(Some(self.last_rules.insert(rules).ruleset.as_raw_fd()))
    }

    pub fn run_may_fork(&self) -> bool {
        self.role == Role::Tools || !self.features.seccomp
    }

    pub fn kill_group(&self, pid: pid_t) {
        // Without seccomp the leader can leave its group. Until it is reaped, its id is its own.
        let targets = if is_unreaped(pid) {
            &[-pid, pid][..]
        } else {
            &[-pid]
        };
        for &target in targets {
            // SAFETY: takes plain values.
            let _ = unsafe {
                self.key.call(
                    libc::SYS_kill,
                    [target as usize, libc::SIGKILL as usize, 0, 0],
                )
            };
        }
    }

    /// Lets a traced program that has stopped go on, unless it has passed a limit.
    pub fn resume(&mut self, pid: pid_t, status: i32, job: &Job) -> Option<Ending> {
        self.tracer.resume(pid, status, job)
    }

    pub fn stack_overflowed(&self) -> bool {
        self.tracer.stack_overflowed
    }

    pub fn usage(&self, pid: pid_t) -> Usage {
        match self.run_may_fork() {
            true => usage::of_group(pid),
            false => usage::of_process(pid),
        }
    }
}

/// Becomes readable when a child stops or ends.
pub fn child_events() -> io::Result<File> {
    let signals = block_only(&[libc::SIGCHLD]);
    // SAFETY: the set outlives the call, and the new descriptor is ours alone.
    unsafe {
        Ok(File::from_raw_fd(checked(libc::signalfd(
            -1,
            &signals,
            libc::SFD_CLOEXEC,
        ))?))
    }
}

fn is_unreaped(child: pid_t) -> bool {
    let options = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
    // SAFETY: the output is plain data.
    unsafe { libc::waitid(libc::P_PID, child as _, &mut std::mem::zeroed(), options) == 0 }
}

/// The new process, up to its exec. It shares the helper's memory, so it may not allocate.
extern "C" fn become_run(handover: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its `Handover`, and does not run until we are done with it.
    let handover = unsafe { &mut *handover.cast::<Handover>() };
    handover.failure = handover.exec().err();
    127
}

impl Handover<'_> {
    fn exec(&self) -> io::Result<c_long> {
        let (argv, environment) = (self.plan.argv.as_ptr(), self.plan.environment.as_ptr());
        // SAFETY: the strings and lists end in NUL, and the descriptors are open.
        unsafe {
            self.key.call(libc::SYS_setpgid, [0; 4])?;
            libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL as usize);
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

/// Takes root's powers from all that this process starts, but for that of opening other users'
/// files: the class may be theirs, and Landlock decides what a run opens. The helper keeps its
/// own, because an exec that would gain any switches address randomisation back on.
fn drop_capabilities() {
    const DAC_OVERRIDE: usize = 1;
    for capability in (0..64).filter(|&capability| capability != DAC_OVERRIDE) {
        // SAFETY: takes plain values. It fails for a plain user, who has nothing to drop.
        unsafe { libc::prctl(libc::PR_CAPBSET_DROP, capability, 0_usize, 0_usize, 0_usize) };
    }
}
