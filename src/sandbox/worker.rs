//! The grader's handle on one helper process.

use std::env;
use std::io::{self, BufReader, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;

use super::helper::{ROLE_VARIABLE, ROOT_VARIABLE, Role};
use super::interrupt::register;
use super::run::Run;
use super::scratch::Scratch;
use super::wire::{self, Features, Job};
use crate::error::{Error, Result};

/// A helper, and the folder in which its programs run.
pub struct Worker {
    line: Arc<UnixStream>,
    pub folder: Scratch,
}

impl Worker {
    pub fn start(role: Role, root: &Path) -> Result<(Self, Features)> {
        let folder = Scratch::inside(root, "run-")?;
        let started = spawn(role, root).and_then(|line| {
            let worker = Self { line, folder };
            let features = wire::receive_value(&mut &*worker.line, wire::READY)?;
            Ok((worker, features))
        });
        started.map_err(|cause| {
            Error::Grader(format!(
                "cannot start a process for the sandbox: {cause}. If the machine is short of \
                 memory, processes or open files, try a lower --jobs"
            ))
        })
    }

    /// The outer error means that the helper is lost; the inner one is its reason for not running
    /// the job.
    pub fn run(&self, job: &Job, input: &[u8]) -> io::Result<Result<Run, String>> {
        let mut line = &*self.line;
        let mut frame = Vec::new();
        wire::send_value(&mut frame, wire::JOB, job)?;
        wire::send(&mut frame, wire::INPUT, input)?;
        line.write_all(&frame)?;

        let mut line = BufReader::new(line);
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        loop {
            match wire::receive(&mut line, &mut frame)? {
                wire::STDOUT => stdout.extend_from_slice(&frame),
                wire::STDERR => stderr.extend_from_slice(&frame),
                _ => break,
            }
        }
        let report: wire::Report = serde_json::from_slice(&frame)?;
        Ok(report.map(|ending| Run {
            ending,
            stdout,
            stderr,
        }))
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        register().remove_helper(&self.line);
    }
}

fn spawn(role: Role, root: &Path) -> io::Result<Arc<UnixStream>> {
    let mut register = register();
    let (ours, theirs) = UnixStream::pair()?;
    let helper = Command::new(own_executable()?)
        .arg0("grader-sandbox")
        .env(ROLE_VARIABLE, role.name())
        .env(ROOT_VARIABLE, root)
        .current_dir("/")
        .stdin(OwnedFd::from(theirs))
        .stdout(Stdio::null())
        .spawn()?;
    let line = Arc::new(ours);
    register.add_helper(helper, Arc::clone(&line));
    Ok(line)
}

/// This very binary, even if it has been replaced on disk since it started. One that is shipped
/// with its own loader is started by a script, which names itself in `GRADER_LAUNCHER`.
pub fn own_executable() -> io::Result<PathBuf> {
    if let Some(launcher) = env::var_os("GRADER_LAUNCHER") {
        return Ok(launcher.into());
    }
    let running = Path::new("/proc/self/exe");
    if running.exists() {
        return Ok(running.to_owned());
    }
    env::current_exe()
}
