//! The workers of one kind: started when first needed, and one more whenever all are busy.

use std::fs;
use std::sync::{Mutex, OnceLock};
use std::thread;

use super::helper::HelperKind;
use super::interrupt::cleanup;
use super::run::{Ending, Invocation, KILLING, Run};
use super::scratch::Scratch;
use super::wire::{Features, Job};
use super::worker::{FEWER_JOBS, Worker};
use super::{folder, lock, ulimits};
use crate::error::{Error, Result};

/// The workers that have no run in progress.
pub struct Pool {
    helper_kind: HelperKind,
    idle: Mutex<Vec<Worker>>,
    /// The kernel features that the first worker could use.
    features: OnceLock<Features>,
}

impl Pool {
    pub fn new(helper_kind: HelperKind) -> Self {
        Self {
            helper_kind,
            idle: Mutex::default(),
            features: OnceLock::new(),
        }
    }

    /// Starts a worker now, to learn which kernel features it can use.
    pub fn start_one(&self, root: &Scratch) -> Result<Features> {
        let (worker, features) = self.start(root)?;
        lock(&self.idle).push(worker);
        Ok(features)
    }

    /// Ends the idle workers.
    pub fn end_idle_workers(&self) {
        lock(&self.idle).clear();
    }

    /// Runs a job that reserves `reserved` bytes at its start. It is run once more if it may have
    /// been killed from outside: by a user, or by the kernel when the machine is out of memory.
    pub fn run(
        &self,
        mut job: Job,
        reserved: u64,
        given: &Invocation,
        root: &Scratch,
    ) -> Result<Run> {
        let name = match self.helper_kind {
            HelperKind::Programs => "the program".to_owned(),
            HelperKind::Tools => job.executable.display().to_string(),
        };
        let cannot_run = |cause| Error::Grader(format!("cannot run {name}: {cause}"));
        ulimits::check(&job, reserved).map_err(cannot_run)?;
        let mut run = self.run_once(&mut job, given, root)?;
        let is_killed =
            |run: &Run| matches!(run.ending, Ending::Signalled(it) if KILLING.contains(&it));
        if run.as_ref().ok().is_none_or(is_killed) {
            run = self.run_once(&mut job, given, root)?;
        }
        let _not_interrupted = cleanup();
        run.map_err(cannot_run)
    }

    /// Runs the job once. After the inner error, a second try may succeed.
    fn run_once(
        &self,
        job: &mut Job,
        given: &Invocation,
        root: &Scratch,
    ) -> Result<Result<Run, String>> {
        let mut worker = self.take(root)?;
        if self.helper_kind == HelperKind::Programs {
            job.folder = worker.folder.path().into();
            folder::fill(worker.folder.path(), &given.files)?;
        }
        let Ok(answer) = worker.run(job, &given.stdin) else {
            // Whatever killed this helper may have killed the idle ones too.
            self.end_idle_workers();
            return Ok(Err(format!(
                "the sandbox's process was killed twice. {FEWER_JOBS}"
            )));
        };
        let Ok(mut run) = answer else {
            return Ok(answer);
        };

        let folder = worker.folder.path();
        if !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
            if job.room.is_exceeded_by(folder) {
                run.ending = Ending::OutputLimit;
            } else {
                // It may have failed because its files did not fit.
                root.ensure_room()?;
                run.files = folder::files_in(folder);
            }
            worker.folder = Scratch::inside(root.path(), "run-")?;
        }
        worker.last_thread = thread::current().id();
        lock(&self.idle).push(worker);
        Ok(Ok(run))
    }

    fn take(&self, root: &Scratch) -> Result<Worker> {
        let mut idle = lock(&self.idle);
        let thread = thread::current().id();
        let last_used_here = idle.iter().rposition(|worker| worker.last_thread == thread);
        if let Some(worker) = last_used_here
            .map(|index| idle.remove(index))
            .or_else(|| idle.pop())
        {
            return Ok(worker);
        }
        drop(idle);
        Ok(self.start(root)?.0)
    }

    /// A result records the first worker's protections, so every other must have the same.
    fn start(&self, root: &Scratch) -> Result<(Worker, Features)> {
        let (worker, features) = Worker::start(self.helper_kind, root.path())?;
        if *self.features.get_or_init(|| features) != features {
            return Err(Error::Grader(format!(
                "a process of the sandbox could not confine itself like the first. {FEWER_JOBS}"
            )));
        }
        Ok((worker, features))
    }
}
