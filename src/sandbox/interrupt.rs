//! Makes sure that no helper and no scratch folder outlives the grader, however it ends.
//!
//! On Ctrl-C, `SIGTERM` or `SIGHUP` one thread takes the lock of [`Cleanup`], clears everything away
//! and ends the process, still holding the lock. Any other thread that then meets a dead helper
//! needs that lock before it can report anything, so a cut-off run never becomes a result.

use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::process::Child;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{io, mem, process, ptr, thread};

use signal_hook::iterator::Signals;

use super::scratch;
use crate::error::{Error, Result};

/// Everything that must be cleared away.
pub struct Cleanup {
    watching: bool,
    /// Called at the first `SIGINT` or `SIGTERM`, in place of ending.
    on_first: Option<Box<dyn FnOnce() + Send>>,
    roots: Vec<PathBuf>,
    helpers: Vec<(Child, Arc<UnixStream>)>,
}

static CLEANUP: Mutex<Cleanup> = Mutex::new(Cleanup {
    watching: false,
    on_first: None,
    roots: Vec::new(),
    helpers: Vec::new(),
});

/// Locks the list of what must be cleared away. Never returns once the grader has been interrupted.
pub fn cleanup() -> MutexGuard<'static, Cleanup> {
    CLEANUP.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Has the first Ctrl-C or `SIGTERM` call `action`, so that the grader can end in good order. A second
/// ends it at once.
pub fn on_first_interrupt(action: impl FnOnce() + Send + 'static) -> Result<()> {
    let mut cleanup = cleanup();
    cleanup.on_first = Some(Box::new(action));
    (cleanup.watch()).map_err(|cause| Error::Grader(format!("cannot listen for Ctrl-C: {cause}")))
}

impl Cleanup {
    /// Starts to listen for signals, unless it already does.
    pub fn watch(&mut self) -> io::Result<()> {
        if self.watching {
            return Ok(());
        }
        // A signal that is ignored, as under nohup, stays ignored.
        let wanted = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP];
        let mut signals = Signals::new(wanted.into_iter().filter(|&signal| !is_ignored(signal)))?;
        thread::Builder::new().spawn(move || {
            for signal in signals.forever() {
                let mut cleanup = cleanup();
                match cleanup.on_first.take_if(|_| signal != libc::SIGHUP) {
                    Some(on_first) => on_first(),
                    None => cleanup.die(signal),
                }
            }
        })?;
        self.watching = true;
        Ok(())
    }

    pub fn add_root(&mut self, root: &Path) {
        self.roots.push(root.to_owned());
    }

    pub fn remove_root(&mut self, root: &Path) {
        scratch::remove(root);
        self.roots.retain(|other| other != root);
    }

    pub fn add_helper(&mut self, helper: Child, socket: Arc<UnixStream>) {
        self.helpers.push((helper, socket));
    }

    /// Ends the helper at the other end of `socket`. It has no run in progress.
    pub fn remove_helper(&mut self, socket: &Arc<UnixStream>) {
        for (mut helper, _) in self
            .helpers
            .extract_if(.., |(_, other)| Arc::ptr_eq(socket, other))
        {
            let _ = helper.kill();
            let _ = helper.wait();
        }
    }

    fn die(&mut self, signal: i32) -> ! {
        // When its socket closes, a helper kills its run and exits.
        for (_, socket) in &self.helpers {
            let _ = socket.shutdown(Shutdown::Both);
        }
        for (helper, _) in &mut self.helpers {
            let _ = helper.wait();
        }
        self.roots.iter().for_each(|root| scratch::remove(root));
        let _ = signal_hook::low_level::emulate_default_handler(signal);
        process::exit(128 + signal)
    }
}

fn is_ignored(signal: i32) -> bool {
    // SAFETY: with no new action, this only fills in a plain struct.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        libc::sigaction(signal, ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}
