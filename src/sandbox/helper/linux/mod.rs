//! Confines runs on Linux: seccomp once for the helper and all that it starts, Landlock per run.

mod exec;
mod files;
mod filter;
mod key;
mod trace;
mod tracee;
mod usage;

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::fs::MetadataExt;
use std::path::Path;

use libc::pid_t;
use rustix::process::{Pid, WaitId, WaitIdOptions, getpid, set_child_subreaper, waitid};
use rustix::thread::{CapabilitySet, remove_capability_from_bounding_set, set_no_new_privs};

use super::launch::ExecPlan;
use super::{HelperKind, Sample, block_only, checked};
use crate::sandbox::run::Ending;
use crate::sandbox::wire::{Features, Job};
use exec::{ChildStack, Handover};
use key::HelperKey;
use trace::Tracer;
use tracee::Tracee;

/// The confinement of a helper and its runs.
pub struct Confinement {
    pub features: Features,
    helper_kind: HelperKind,
    key: HelperKey,
    tracer: Tracer,
    /// The Landlock rules of the last program. They are kept, because the next run is usually the
    /// same program on another case.
    last_rules: Option<CachedRuleset>,
    stack: ChildStack,
}

/// A Landlock ruleset, and what it was made for.
struct CachedRuleset {
    job: Job,
    /// The executable's device and inode. The ruleset holds on to the file, so these cannot pass
    /// to another meanwhile.
    file: Option<(u64, u64)>,
    ruleset: OwnedFd,
}

impl Confinement {
    /// Confines this process for good, as far as the kernel lets it.
    pub fn install(helper_kind: HelperKind) -> io::Result<Self> {
        let key = HelperKey(Box::leak(Box::new(0)));
        // Processes that a tool leaves behind become our children, so that we can reap them.
        let _ = set_child_subreaper(Some(getpid()));
        // With huge pages, one byte that is touched would count as 2 MB.
        let _ = rustix::thread::disable_transparent_huge_pages(true);
        // If the machine runs out of memory, the kernel should kill a run before anything else.
        let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
        let locked = set_no_new_privs(true).is_ok();
        // SAFETY: takes a plain value.
        let fixed_addresses = unsafe { libc::personality(libc::ADDR_NO_RANDOMIZE as _) } != -1;
        drop_capabilities();
        let mut features = Features {
            landlock: if locked { files::version() } else { 0 },
            seccomp: false,
            tracing: helper_kind == HelperKind::Programs && trace::is_allowed(),
            fixed_addresses,
        };
        let stack = ChildStack::new()?;
        features.seccomp = filter::install(helper_kind, features, key.0 as u64).is_ok();
        Ok(Self {
            features,
            helper_kind,
            key,
            tracer: Tracer::default(),
            last_rules: None,
            stack,
        })
    }

    pub fn spawn(&mut self, plan: &ExecPlan) -> io::Result<pid_t> {
        let program = match self.helper_kind {
            HelperKind::Programs => Some(File::open(&plan.job.executable)?),
            HelperKind::Tools => None,
        };
        let handover = Handover {
            plan,
            key: self.key,
            program: program.as_ref().map(File::as_raw_fd),
            rules: self.rules(plan.job, program.as_ref())?,
            traced: self.features.tracing,
            failure: None,
        };
        self.tracer.begin();
        handover
            .spawn(&mut self.stack)
            .map_err(|cause| match cause.kind() {
                io::ErrorKind::NotFound if Path::new(&plan.job.folder).exists() => {
                    io::Error::other("the interpreter or loader that it names is missing")
                }
                _ => cause,
            })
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
            _ => CachedRuleset {
                job: job.clone(),
                file,
                ruleset: files::rules(job)?,
            },
        };
        Ok(Some(self.last_rules.insert(rules).ruleset.as_raw_fd()))
    }

    pub fn run_may_fork(&self) -> bool {
        self.helper_kind == HelperKind::Tools || !self.features.seccomp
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
    pub fn resume(&mut self, pid: pid_t, status: i32, job: &Job) -> Option<Result<Ending, String>> {
        self.tracer
            .resume(Tracee { key: self.key, pid }, status, job)
    }

    /// What it means that the run died of `signal`.
    pub fn signalled(&self, signal: i32) -> Result<Ending, String> {
        match self.features.tracing {
            true => self.tracer.signalled(signal, self.features.seccomp),
            false => Ok(Ending::Signalled(signal)),
        }
    }

    /// A run shares our memory until its exec, so the kernel counts our peak as its own.
    pub fn inherited_peak_bytes(&self) -> u64 {
        usage::own_peak_bytes().unwrap_or(0)
    }

    pub fn usage(&self, pid: pid_t) -> Sample {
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
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    Pid::from_raw(child).is_some_and(|child| waitid(WaitId::Pid(child), options).is_ok())
}

/// Takes root's capabilities from every process that this one starts, except that of opening other
/// users' files: the submissions may belong to another user, and Landlock still decides what a run
/// opens. The helper keeps its own, because an exec that gains a capability switches address
/// randomisation back on.
fn drop_capabilities() {
    let all = (0..64).map(|bit| CapabilitySet::from_bits_retain(1 << bit));
    for capability in all.filter(|&it| it != CapabilitySet::DAC_OVERRIDE) {
        // It fails for a plain user, who has nothing to drop.
        let _ = remove_capability_from_bounding_set(capability);
    }
}
