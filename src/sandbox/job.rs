//! Describes each kind of run: its arguments, its environment and what it may read.

use std::env;
use std::ffi::OsString;
use std::path::Path;

use super::run::Limits;
use super::toolchain;
use super::wire::{Job, JobKind};

/// A program's whole environment. It names no path of ours, so the stack is laid out the same in
/// every run.
const ENVIRONMENT: [&str; 2] = ["PATH=/usr/local/bin:/usr/bin:/bin", "LC_ALL=C"];

/// What a toolchain may need from the user's environment to find its own parts.
const PASSED_TO_TOOLS: [&str; 4] = ["HOME", "LD_LIBRARY_PATH", "SDKROOT", "DEVELOPER_DIR"];

impl Job {
    /// A student's program. Its folder is that of the worker that takes it.
    pub fn program(kind: JobKind, executable: &Path, limits: &Limits) -> Self {
        let mut environment = Vec::from(ENVIRONMENT.map(OsString::from));
        let mut readable = Vec::new();
        if kind == JobKind::Sanitized {
            let asan = format!(
                "ASAN_OPTIONS=detect_leaks=0:symbolize=1:color=never:abort_on_error=0:\
                 max_allocation_size_mb={}",
                limits.memory_mb
            );
            let ubsan = "UBSAN_OPTIONS=print_stacktrace=1:symbolize=1:color=never";
            environment.extend([asan.into(), ubsan.into()]);
            // The sanitizers read the process's own memory map.
            readable.push("/proc".into());
        }
        Self {
            kind,
            executable: executable.into(),
            argv: vec!["./program".into()],
            environment,
            folder: OsString::new(),
            readable,
            limits: *limits,
        }
    }

    /// Whether both may read and write the same files.
    #[cfg(target_os = "linux")]
    pub fn has_access_of(&self, other: &Self) -> bool {
        (&self.folder, &self.readable) == (&other.folder, &other.readable)
    }

    /// Sets a variable of the environment, from `NAME=value`.
    pub fn set(&mut self, entry: &str) {
        let name = entry
            .split_inclusive('=')
            .next()
            .unwrap_or(entry)
            .as_bytes();
        self.environment
            .retain(|old| !old.as_encoded_bytes().starts_with(name));
        self.environment.push(entry.into());
    }

    /// A compiler or the like, at work in `folder`.
    pub fn tool(executable: &Path, arguments: &[String], folder: &Path, limits: &Limits) -> Self {
        let path = env::join_paths(toolchain::search_path()).unwrap_or_default();
        let fixed = [
            ("PATH", path),
            ("TMPDIR", folder.into()),
            ("LC_ALL", "C".into()),
            // Its cache lies outside the folder.
            ("CCACHE_DISABLE", "1".into()),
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
            environment: environment.collect(),
            folder: folder.into(),
            readable: toolchain::named_in(arguments).map(OsString::from).collect(),
            limits: *limits,
        }
    }
}
