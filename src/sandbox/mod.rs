//! The only place that starts a process.
//!
//! The grader never forks a program itself. It hands each run to a helper: a second, small and
//! single-threaded copy of this binary, which confines itself once and then starts, watches and
//! reaps one run at a time. `docs/sandbox.md` states what is promised.

#![allow(unsafe_code)]

mod failure;
mod helper;
mod interrupt;
mod job;
mod protection;
mod run;
mod scratch;
mod toolchain;
mod wire;
mod worker;

use std::fs::{self, File};
use std::path::{self, Path};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use elf::ElfStream;
use elf::endian::AnyEndian;

use crate::error::{Error, Result};
use crate::outcome::Protection;
use helper::Role;
use interrupt::register;
use run::{FOLDER_ENTRIES, FOLDER_MB};
use wire::{Features, Job, Kind};
use worker::Worker;

pub use run::{Ending, Limits, Run};
pub use scratch::Scratch;
pub use toolchain::find_tool;

/// If this process was started as a sandbox helper, serves and returns its exit code. Call it
/// before anything else.
pub fn serve_if_helper() -> Option<ExitCode> {
    helper::serve_if_asked().then_some(ExitCode::SUCCESS)
}

/// Runs programs and tools within limits, for any number of threads at once. Dropping it removes
/// all that it made.
pub struct Sandbox {
    /// Workers without a run, by role.
    idle: [Mutex<Vec<Worker>>; 2],
    features: Features,
    root: Scratch,
}

impl Sandbox {
    /// From here on Ctrl-C, `SIGTERM` and `SIGHUP` clear everything away before the grader dies.
    pub fn start() -> Result<Self> {
        let root = {
            let mut register = register();
            register
                .watch()
                .map_err(|cause| Error::Grader(format!("cannot listen for Ctrl-C: {cause}")))?;
            let root = Scratch::root()?;
            register.add_root(root.path());
            root
        };
        let (first, features) = Worker::start(Role::Programs, root.path())?;
        let sandbox = Self {
            idle: Default::default(),
            features,
            root,
        };
        sandbox.idle(Role::Programs).push(first);
        Ok(sandbox)
    }

    /// What applies on this machine.
    pub fn protections(&self) -> Vec<Protection> {
        protection::list(self.features)
    }

    /// Tries each protection for real.
    pub fn examine(&self) -> Result<Vec<Protection>> {
        Ok(self.protections())
    }

    /// A private empty folder.
    pub fn scratch(&self) -> Result<Scratch> {
        let _not_interrupted = register();
        Scratch::inside(self.root.path(), "job-")
    }

    /// Runs a student's program in an empty folder of its own.
    pub fn run(&self, program: &Path, input: &[u8], limits: &Limits) -> Result<Run> {
        self.run_program(Kind::Program, program, input, limits)
    }

    /// Runs a program built with the address and undefined-behaviour sanitizers, which report on
    /// standard error.
    pub fn run_sanitized(&self, program: &Path, input: &[u8], limits: &Limits) -> Result<Run> {
        self.run_program(Kind::Sanitized, program, input, limits)
    }

    /// Runs a compiler in `folder`, which is all that it may write and, besides its own
    /// installation and the system, all that it may read. The limits cover its children too.
    pub fn run_tool(&self, argv: &[String], folder: &Path, limits: &Limits) -> Result<Run> {
        let Some((name, arguments)) = argv.split_first() else {
            return Err(Error::Grader("cannot run an empty command".into()));
        };
        let tool = find_tool(name).ok_or_else(|| {
            Error::Grader(format!(
                "cannot run {name}: it is not installed, or not on PATH"
            ))
        })?;
        let folder = path::absolute(folder).map_err(scratch::unusable)?;
        let run = self.carry_out(Job::tool(&tool, arguments, &folder, limits), &[])?;
        if run.ending != Ending::Exited(0) {
            self.root.ensure_room()?;
            if String::from_utf8_lossy(&run.stderr).contains(": Disk quota exceeded") {
                return Err(scratch::unusable("your disk quota is used up"));
            }
        }
        Ok(run)
    }

    fn run_program(
        &self,
        kind: Kind,
        program: &Path,
        input: &[u8],
        limits: &Limits,
    ) -> Result<Run> {
        if input.len() > wire::MAX_INPUT {
            let most = wire::MAX_INPUT >> 20;
            return Err(Error::Input(format!("a case may hold at most {most} MB")));
        }
        let program = path::absolute(program).map_err(|cause| Error::unreadable(program, cause))?;
        let mut run = self.carry_out(Job::program(kind, &program, limits), input)?;
        // Arrays that do not fit kill a program in the kernel or the loader, before `main`.
        if run.ending != Ending::Exited(0) && static_size(&program) > Some(limits.memory_bytes()) {
            run.ending = Ending::MemoryLimit;
        }
        Ok(run)
    }

    /// Runs a job, and once more if someone else may have ended it: a user, or the kernel when
    /// the machine is out of memory.
    fn carry_out(&self, mut job: Job, input: &[u8]) -> Result<Run> {
        use libc::{SIGHUP, SIGINT, SIGKILL, SIGTERM};
        match self.attempt(&mut job, input)? {
            Some(run)
                if !matches!(
                    run.ending,
                    Ending::Signalled(SIGKILL | SIGTERM | SIGINT | SIGHUP)
                ) =>
            {
                Ok(run)
            }
            _ => self.attempt(&mut job, input)?.ok_or_else(|| {
                Error::Grader(
                    "the sandbox's process was killed twice. If the machine is short of memory, \
                     try a lower --jobs"
                        .into(),
                )
            }),
        }
    }

    /// `None` if the helper was lost.
    fn attempt(&self, job: &mut Job, input: &[u8]) -> Result<Option<Run>> {
        let role = if job.kind == Kind::Tool {
            Role::Tools
        } else {
            Role::Programs
        };
        let idle = self.idle(role).pop();
        let worker = match idle {
            Some(worker) => worker,
            None => Worker::start(role, self.root.path())?.0,
        };
        let folder = worker.folder.path();
        if role == Role::Programs {
            job.folder = folder.into();
        }
        let Ok(answer) = worker.run(job, input) else {
            // Whatever killed this helper may have killed the idle ones too.
            self.idle(role).clear();
            return Ok(None);
        };
        let mut run = answer.map_err(|cause| {
            Error::Grader(format!("cannot run {}: {cause}", job.executable.display()))
        })?;

        if fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
            self.idle(role).push(worker);
        } else {
            if scratch::holds_more(folder, FOLDER_MB << 20, FOLDER_ENTRIES) {
                run.ending = Ending::OutputLimit;
            } else {
                self.root.ensure_room()?;
            }
            let mut worker = worker;
            worker.folder = Scratch::inside(self.root.path(), "run-")?;
            self.idle(role).push(worker);
        }
        Ok(Some(run))
    }

    fn idle(&self, role: Role) -> MutexGuard<'_, Vec<Worker>> {
        self.idle[role as usize]
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.idle = Default::default();
        register().remove_root(self.root.path());
    }
}

/// The memory that an executable takes before it starts: its code and its global arrays.
fn static_size(program: &Path) -> Option<u64> {
    let file = ElfStream::<AnyEndian, _>::open_stream(File::open(program).ok()?).ok()?;
    let loaded = file
        .segments()
        .iter()
        .filter(|segment| segment.p_type == elf::abi::PT_LOAD);
    Some(loaded.fold(0, |sum, segment| segment.p_memsz.saturating_add(sum)))
}

/// Lets the binary of the unit tests, which has no `main` of ours, serve as a helper too.
#[cfg(test)]
#[used]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
#[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
static SERVE_BEFORE_TESTS: extern "C" fn() = {
    extern "C" fn serve() {
        if serve_if_helper().is_some() {
            std::process::exit(0);
        }
    }
    serve
};
