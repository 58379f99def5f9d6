//! The workers of one role: started when first needed, and one more whenever all are busy.

use std::fs;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;

use super::helper::Role;
use super::interrupt::cleanup;
use super::run::{Ending, FOLDER_ENTRIES, FOLDER_MB, Run};
use super::scratch::{self, Scratch};
use super::wire::{Features, Job};
use super::worker::Worker;
use crate::error::{Error, Result};

/// The workers that have no run in progress.
pub struct Pool {
    role: Role,
    idle: Mutex<Vec<Worker>>,
}

impl Pool {
    pub fn new(role: Role) -> Self {
        Self {
            role,
            idle: Mutex::default(),
        }
    }

    /// Starts a worker now, to learn what the kernel grants it.
    pub fn start_one(&self, root: &Scratch) -> Result<Features> {
        let (worker, features) = Worker::start(self.role, root.path())?;
        self.idle().push(worker);
        Ok(features)
    }

    /// Ends the idle workers.
    pub fn dismiss(&self) {
        self.idle().clear();
    }

    /// Runs a job, and once more if someone else may have ended it: a user, or the kernel when
    /// the machine is out of memory.
    pub fn run(&self, mut job: Job, input: &[u8], root: &Scratch) -> Result<Run> {
        let killed =
            [libc::SIGKILL, libc::SIGTERM, libc::SIGINT, libc::SIGHUP].map(Ending::Signalled);
        let mut run = self.attempt(&mut job, input, root);
        if run
            .as_ref()
            .is_ok_and(|run| run.as_ref().is_none_or(|run| killed.contains(&run.ending)))
        {
            run = self.attempt(&mut job, input, root);
        }
        let _not_interrupted = cleanup();
        run?.ok_or_else(|| {
            Error::Grader(
                "the sandbox's process was killed twice. If the machine is short of memory, try \
                 a lower --jobs"
                    .into(),
            )
        })
    }

    /// `None` if the helper was lost.
    fn attempt(&self, job: &mut Job, input: &[u8], root: &Scratch) -> Result<Option<Run>> {
        let mut worker = self.take(root)?;
        if self.role == Role::Programs {
            job.folder = worker.folder.path().into();
        }
        let Ok(answer) = worker.run(job, input) else {
            // Whatever killed this helper may have killed the idle ones too.
            self.dismiss();
            return Ok(None);
        };
        let mut run = answer.map_err(|cause| {
            Error::Grader(format!("cannot run {}: {cause}", job.executable.display()))
        })?;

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
        self.idle().push(worker);
        Ok(Some(run))
    }

    fn take(&self, root: &Scratch) -> Result<Worker> {
        let mut idle = self.idle();
        let thread = thread::current().id();
        let familiar = idle.iter().rposition(|worker| worker.served == thread);
        if let Some(worker) = familiar
            .map(|index| idle.remove(index))
            .or_else(|| idle.pop())
        {
            return Ok(worker);
        }
        drop(idle);
        Ok(Worker::start(self.role, root.path())?.0)
    }

    fn idle(&self) -> MutexGuard<'_, Vec<Worker>> {
        self.idle.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
