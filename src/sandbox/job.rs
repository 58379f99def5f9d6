//! Describes each kind of run: its arguments, its environment and what it may read.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use super::folder::Room;
use super::run::{Invocation, Limits, TOOL_FILE_MB};
use super::toolchain;
use super::wire::{Job, JobKind};

/// A program's whole environment. It names no path of ours, so the stack is laid out the same in
/// every run.
const ENVIRONMENT: [&str; 2] = ["PATH=/usr/local/bin:/usr/bin:/bin", "LC_ALL=C"];

/// Signals are left to the kernel, so that a crash reads as it does without a sanitizer.
const GRADED_SANITIZER: &str = "abort_on_error=1:detect_leaks=0:symbolize=0:color=never:\
    print_legend=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:allocator_may_return_null=1:\
    malloc_context_size=0:quarantine_size_mb=8";

/// What a toolchain may need from the user's environment to find its own parts.
const PASSED_TO_TOOLS: [&str; 4] = ["HOME", "LD_LIBRARY_PATH", "SDKROOT", "DEVELOPER_DIR"];

impl Job {
    /// A student's program. Its folder is that of the worker that takes it.
    pub fn program(executable: &Path, invocation: &Invocation, limits: &Limits) -> Self {
        let args = invocation.args.iter().map(OsString::from);
        Self {
            kind: JobKind::Program,
            executable: executable.into(),
            argv: ["./program".into()].into_iter().chain(args).collect(),
            room: Room::beside(&invocation.files),
            environment: ENVIRONMENT.map(OsString::from).into(),
            folder: OsString::new(),
            readable: Vec::new(),
            limits: *limits,
        }
    }

    /// For a course whose compile command has sanitizers. Such a build is graded like any other: an
    /// error that they find counts as a crash, and a leak is ignored. The memory limit is raised by
    /// what they need for themselves.
    pub fn let_sanitizers_abort(&mut self) {
        self.admit_sanitizers();
        for tool in ["ASAN", "UBSAN", "LSAN", "MSAN", "TSAN"] {
            self.environment
                .push(format!("{tool}_OPTIONS={GRADED_SANITIZER}").into());
        }
        let memory = &mut self.limits.memory_mb;
        *memory = memory.saturating_add(*memory / 2 + 32);
    }

    pub fn admit_sanitizers(&mut self) {
        self.kind = JobKind::Sanitized;
        // They read the process's own memory map.
        self.readable.push("/proc".into());
    }

    /// Whether the two jobs may read and write the same files.
    #[cfg(target_os = "linux")]
    pub fn has_access_of(&self, other: &Self) -> bool {
        (&self.folder, &self.readable) == (&other.folder, &other.readable)
    }

    /// A compiler or the like, at work in `folder`.
    pub fn tool(executable: &Path, arguments: &[String], folder: &Path, limits: &Limits) -> Self {
        let path = env::join_paths(toolchain::search_path()).unwrap_or_default();
        let fixed = [
            ("PATH", path),
            ("TMPDIR", folder.into()),
            ("LC_ALL", "C".into()),
            // ccache would write outside the folder, which is not allowed.
            ("CCACHE_DISABLE", "1".into()),
            // A heap in large pages saves a compile many of its page faults.
            (
                "GLIBC_TUNABLES",
                "glibc.malloc.hugetlb=1:glibc.malloc.top_pad=4194304".into(),
            ),
        ];
        let passed = PASSED_TO_TOOLS
            .into_iter()
            .filter_map(|name| Some((name, env::var_os(name)?)));
        let environment = fixed
            .into_iter()
            .chain(passed)
            .map(|(name, value)| OsString::from_iter([name.into(), "=".into(), value]));
        let mut argv = vec![executable.into()];
        argv.extend(arguments.iter().map(OsString::from));
        Self {
            kind: JobKind::Tool,
            executable: executable.into(),
            argv,
            room: Room {
                bytes: (4 * TOOL_FILE_MB) << 20,
                entries: u64::MAX,
            },
            environment: environment.collect(),
            folder: folder.into(),
            readable: toolchain::named_in(arguments)
                .into_iter()
                .map(Into::into)
                .collect(),
            limits: *limits,
        }
    }
}
