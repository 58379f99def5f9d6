//! The only place that starts a process.
//!
//! The grader never forks a program itself. It hands each run to a helper: a second, small and
//! single-threaded copy of this binary, which confines itself once and then starts, watches and
//! reaps one run at a time. `docs/reference/sandbox.md` states what is promised.

#![allow(unsafe_code)]

mod executable;
mod folder;
mod helper;
mod interrupt;
mod job;
mod poll;
mod pool;
mod protection;
mod run;
mod scratch;
mod self_test;
#[cfg(all(test, target_os = "linux"))]
mod tests;
mod toolchain;
mod ulimits;
mod wire;
mod worker;

use std::collections::{BTreeSet, HashMap};
use std::path::{self, Path, PathBuf};
use std::process::ExitCode;
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};
use crate::outcome::Protection;
use executable::Executable;
use helper::HelperKind;
use interrupt::cleanup;
use pool::Pool;
use wire::{Features, Job};

pub use folder::{Files, files_in};
pub use interrupt::on_first_interrupt;
pub use run::{
    Ending, FOLDER_ENTRIES, FOLDER_MB, Invocation, KILLING, Limits, Run, RunOptions, STACK_MB,
};
pub use scratch::Scratch;
pub use toolchain::{find_tool, outside_the_system};

/// If this process was started as a sandbox helper, does that work and returns its exit code. Call
/// it before anything else.
pub fn serve_if_helper() -> Option<ExitCode> {
    (helper::serve_if_asked() || self_test::misbehave_if_asked()).then_some(ExitCode::SUCCESS)
}

/// A tool, and its first argument.
type ToolCall = (PathBuf, Option<String>);

/// Runs programs and tools within limits, for any number of threads at once. Dropping it removes
/// all that it made.
pub struct Sandbox {
    programs: Pool,
    tools: Pool,
    /// The installation of each tool run so far, by the tool and its first argument, which may be
    /// the compiler that a wrapper calls. A program may need the libraries there.
    toolchains: Mutex<HashMap<ToolCall, Vec<PathBuf>>>,
    /// The programs run so far.
    executables: Mutex<HashMap<PathBuf, Executable>>,
    features: Features,
    root: Scratch,
}

impl Sandbox {
    /// From here on Ctrl-C, `SIGTERM` and `SIGHUP` clear everything away before the grader dies.
    pub fn start() -> Result<Self> {
        let root = {
            let mut cleanup = cleanup();
            cleanup
                .watch()
                .map_err(|cause| Error::Grader(format!("cannot listen for Ctrl-C: {cause}")))?;
            let root = Scratch::root()?;
            cleanup.add_root(root.path());
            root
        };
        let programs = Pool::new(HelperKind::Programs);
        Ok(Self {
            features: programs.start_one(&root)?,
            programs,
            tools: Pool::new(HelperKind::Tools),
            toolchains: Mutex::default(),
            executables: Mutex::default(),
            root,
        })
    }

    /// Tries each protection for real, on a file, a listener and a process of the grader's own.
    pub fn examine(&self) -> Result<Vec<Protection>> {
        self_test::examine(self)
    }

    /// A private empty folder.
    pub fn scratch(&self) -> Result<Scratch> {
        let _not_interrupted = cleanup();
        Scratch::inside(self.root.path(), "job-")
    }

    /// Runs a student's program in a folder of its own.
    pub fn run(&self, program: &Path, given: &Invocation, limits: &Limits) -> Result<Run> {
        self.run_with(program, given, limits, RunOptions::default())
    }

    /// Runs a compiler in `folder`, which is all that it may write and, besides its own
    /// installation and the system, all that it may read. The limits cover its children too.
    pub fn run_tool(&self, argv: &[String], folder: &Path, limits: &Limits) -> Result<Run> {
        self.run_tool_on(argv, folder, &[], limits)
    }

    /// The same for a tool that reads `input`.
    pub fn run_tool_on(
        &self,
        argv: &[String],
        folder: &Path,
        input: &[u8],
        limits: &Limits,
    ) -> Result<Run> {
        let Some((name, arguments)) = argv.split_first() else {
            return Err(Error::Grader("cannot run an empty command".into()));
        };
        let tool = find_tool(name).ok_or_else(|| {
            Error::Grader(format!(
                "cannot run {name}: it is not installed, or not on PATH"
            ))
        })?;
        let folder = path::absolute(folder).map_err(scratch::unusable)?;
        let mut job = Job::tool(&tool, arguments, &folder, limits);
        let toolchain = lock(&self.toolchains)
            .entry((tool.clone(), arguments.first().cloned()))
            .or_insert_with(|| toolchain::needs(&tool, arguments))
            .clone();
        job.readable.extend(toolchain.into_iter().map(Into::into));
        let run = self
            .tools
            .run(job, 0, &Invocation::reading(input), &self.root)?;
        if run.ending != Ending::Exited(0) {
            self.root.ensure_room()?;
            if String::from_utf8_lossy(&run.stderr).contains(": Disk quota exceeded") {
                return Err(scratch::unusable("your disk quota is used up"));
            }
        }
        Ok(run)
    }

    /// Like [`Self::run`], for a build that looks into the program.
    pub fn run_with(
        &self,
        program: &Path,
        given: &Invocation,
        limits: &Limits,
        options: RunOptions<'_>,
    ) -> Result<Run> {
        if given.stdin.len() > wire::MAX_INPUT {
            let most = wire::MAX_INPUT >> 20;
            return Err(Error::Input(format!("a case may hold at most {most} MB")));
        }
        let program = path::absolute(program).map_err(|cause| Error::unreadable(program, cause))?;
        let executable = self.executable(&program)?;
        if executable.static_bytes > limits.reserved_bytes() {
            return Ok(Run {
                ending: Ending::MemoryLimit,
                ..Run::printing(Vec::new())
            });
        }
        let mut job = Job::program(&program, given, limits);
        let mut reserved = executable.static_bytes;
        if options.sanitized {
            job.admit_sanitizers();
        } else if executable.has_sanitizer {
            job.let_sanitizers_abort();
            reserved = u64::MAX;
        }
        job.environment
            .extend(options.environment.iter().map(Into::into));
        let toolchains: BTreeSet<_> = lock(&self.toolchains).values().flatten().cloned().collect();
        job.readable.extend(toolchains.into_iter().map(Into::into));
        self.programs.run(job, reserved, given, &self.root)
    }

    fn executable(&self, program: &Path) -> Result<Executable> {
        if let Some(&known) = lock(&self.executables).get(program) {
            return Ok(known);
        }
        let read = Executable::read(program)
            .map_err(|cause| Error::Grader(format!("cannot run {}: {cause}", program.display())))?;
        lock(&self.executables).insert(program.to_owned(), read);
        Ok(read)
    }
}

/// Locks `mutex` even after a panic in another thread, which cannot leave this data half changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Drop for Sandbox {
    fn drop(&mut self) {
        self.programs.end_idle_workers();
        self.tools.end_idle_workers();
        cleanup().remove_root(self.root.path());
    }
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
