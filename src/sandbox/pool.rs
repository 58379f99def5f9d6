//! The workers of one role: started when first needed, and one more whenever all are busy.

use std::fs;
use std::sync::{Mutex, OnceLock};
use std::thread;

use super::helper::Role;
use super::interrupt::cleanup;
use super::run::{Ending, FOLDER_ENTRIES, FOLDER_MB, KILLING, Run};
use super::scratch::{self, Scratch};
use super::wire::{Features, Job};
use super::worker::{FEWER_JOBS, Worker};
use super::{lock, ulimits};
use crate::error::{Error, Result};

/// The workers that have no run in progress.
pub struct Pool {
    role: Role,
    idle: Mutex<Vec<Worker>>,
    /// What the kernel granted the first of them.
    features: OnceLock<Features>,
}

impl Pool {
    pub fn new(role: Role) -> Self {
        Self {
            role,
            idle: Mutex::default(),
            features: OnceLock::new(),
        }
    }

    /// Starts a worker now, to learn what the kernel grants it.
    pub fn start_one(&self, root: &Scratch) -> Result<Features> {
        let (worker, features) = self.start(root)?;
        lock(&self.idle).push(worker);
        Ok(features)
    }

    /// Ends the idle workers.
    pub fn dismiss(&self) {
        lock(&self.idle).clear();
    }

    /// Runs a job that reserves `reserved` bytes at its start, and once more if someone else may
    /// have ended it: a user, or the kernel when the machine is out of memory.
    pub fn run(&self, mut job: Job, reserved: u64, input: &[u8], root: &Scratch) -> Result<Run> {
        let name = match self.role {
            Role::Programs => "the program".to_owned(),
            Role::Tools => job.executable.display().to_string(),
        };
        let cannot_run = |cause| Error::Grader(format!("cannot run {name}: {cause}"));
        ulimits::check(&job, reserved).map_err(cannot_run)?;
        let mut run = self.attempt(&mut job, input, root)?;
        let is_killed =
            |run: &Run| matches!(run.ending, Ending::Signalled(it) if KILLING.contains(&it));
        if run.as_ref().ok().is_none_or(is_killed) {
            run = self.attempt(&mut job, input, root)?;
        }
        let _not_interrupted = cleanup();
        run.map_err(cannot_run)
    }

    /// The inner error is worth another attempt.
    fn attempt(&self, job: &mut Job, input: &[u8], root: &Scratch) -> Result<Result<Run, String>> {
        let mut worker = self.take(root)?;
        if self.role == Role::Programs {
            job.folder = worker.folder.path().into();
        }
        let Ok(answer) = worker.run(job, input) else {
            // Whatever killed this helper may have killed the idle ones too.
            self.dismiss();
            return Ok(Err(format!(
                "the sandbox's process was killed twice. {FEWER_JOBS}"
            )));
        };
        let Ok(mut run) = answer else {
            return Ok(answer);
        };

        let folder = worker.folder.path();
        if !fs::read_dir(folder).is_ok_and(|mut entries| entries.next().is_none()) {
            if scratch::holds_more(folder, FOLDER_MB << 20, FOLDER_ENTRIES) {
                run.ending = Ending::OutputLimit;
            } else {
                // It may have failed because its files did not fit.
                root.ensure_room()?;
            }
            worker.folder = Scratch::inside(root.path(), "run-")?;
        }
        worker.served = thread::current().id();
        lock(&self.idle).push(worker);
        Ok(Ok(run))
    }

    fn take(&self, root: &Scratch) -> Result<Worker> {
        let mut idle = lock(&self.idle);
        let thread = thread::current().id();
        let familiar = idle.iter().rposition(|worker| worker.served == thread);
        if let Some(worker) = familiar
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
        let (worker, features) = Worker::start(self.role, root.path())?;
        if *self.features.get_or_init(|| features) != features {
            return Err(Error::Grader(format!(
                "a process of the sandbox could not confine itself like the first. {FEWER_JOBS}"
            )));
        }
        Ok((worker, features))
    }
}
