//! The grader's handle on one helper process.

use std::env;
use std::io::{self, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::thread::{self, ThreadId};

use super::Files;
use super::helper::{HelperKind, KIND_VARIABLE, ROOT_VARIABLE};
use super::interrupt::cleanup;
use super::poll::until_readable;
use super::run::Run;
use super::scratch::Scratch;
use super::wire::{self, Features, Job};
use crate::error::{Error, Result};

pub const FEWER_JOBS: &str = "If the machine or `ulimit` leaves too little memory, or too few processes or open files, try a lower --jobs";

/// A helper, and the folder in which its programs run.
pub struct Worker {
    socket: Arc<UnixStream>,
    /// What the helper was last told to run.
    job: Option<Job>,
    pub folder: Scratch,
    /// The thread that last used this worker. It is likely to run the same program again, for which
    /// the helper is already set up.
    pub last_thread: ThreadId,
}

impl Worker {
    pub fn start(helper_kind: HelperKind, root: &Path) -> Result<(Self, Features)> {
        let folder = Scratch::inside(root, "run-")?;
        let started = spawn(helper_kind, root).and_then(|socket| {
            let worker = Self {
                socket,
                job: None,
                folder,
                last_thread: thread::current().id(),
            };
            let mut features = Vec::new();
            wire::receive(&mut &*worker.socket, &mut features)?;
            Ok((worker, serde_json::from_slice(&features)?))
        });
        started.map_err(|cause| {
            Error::Grader(format!(
                "cannot start a process for the sandbox: {cause}. {FEWER_JOBS}"
            ))
        })
    }

    /// The outer error means that the helper is lost; the inner one is its reason for not running
    /// the job.
    pub fn run(&mut self, job: &Job, input: &[u8]) -> io::Result<Result<Run, String>> {
        let mut socket = &*self.socket;
        let mut frame = Vec::new();
        if self.job.as_ref() != Some(job) {
            wire::send_value(&mut frame, wire::JOB, self.job.insert(job.clone()))?;
        }
        wire::send(&mut frame, wire::INPUT, input)?;
        socket.write_all(&frame)?;
        until_readable(socket);

        let mut socket = BufReader::new(socket);
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        loop {
            match wire::receive(&mut socket, &mut frame)? {
                wire::STDOUT => stdout.extend_from_slice(&frame),
                wire::STDERR => stderr.extend_from_slice(&frame),
                _ => break,
            }
        }
        let report: wire::RunReport = serde_json::from_slice(&frame)?;
        Ok(report.map(|(ending, cost)| Run {
            cost,
            ending,
            stdout,
            stderr,
            files: Files::new(),
        }))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        cleanup().remove_helper(&self.socket);
    }
}

fn spawn(helper_kind: HelperKind, root: &Path) -> io::Result<Arc<UnixStream>> {
    let mut cleanup = cleanup();
    let (ours, theirs) = UnixStream::pair()?;
    let helper = Command::new(own_executable()?)
        .arg0("grader-sandbox")
        .env(KIND_VARIABLE, helper_kind.name())
        .env(ROOT_VARIABLE, root)
        // In a process group of its own, so that only the grader gets Ctrl-C.
        .process_group(0)
        .stdin(OwnedFd::from(theirs))
        .stdout(Stdio::null())
        .spawn()?;
    let socket = Arc::new(ours);
    cleanup.add_helper(helper, Arc::clone(&socket));
    Ok(socket)
}

/// The script that starts a grader which is shipped with its own loader.
pub fn launcher() -> Option<PathBuf> {
    env::var_os("GRADER_LAUNCHER").map(PathBuf::from)
}

/// A path that starts the running binary, even if it has been replaced on disk meanwhile.
pub fn own_executable() -> io::Result<PathBuf> {
    let running = || Some(PathBuf::from("/proc/self/exe")).filter(|link| link.exists());
    launcher()
        .or_else(running)
        .map_or_else(env::current_exe, Ok)
}
