//! What `watcher.h` reports of one run.

use std::collections::BTreeMap;

/// The functions that recursed, by an address that is the same in every run of one build.
pub type RecursiveFunctions = BTreeMap<i64, Recursion>;

/// How one function recursed in one run.
#[derive(Clone, Copy, Debug, Default)]
pub struct Recursion {
    /// The most calls of it that were open at once.
    pub depth: i64,
    /// How many times it was called from outside and then recursed.
    pub starts: i64,
    /// The calls, of any function, that were made while it was running.
    pub inside: i64,
    /// The calls that were made while it was not running.
    pub outside: i64,
    /// Whether it ever went down again after coming back, as backtracking does.
    pub branches: bool,
}

/// `None` if the run ended without a report.
pub fn read(stderr: &[u8]) -> Option<RecursiveFunctions> {
    let stderr = String::from_utf8_lossy(stderr);
    let (_, report) = stderr.rsplit_once("\ngrader-calls\n")?;
    let function = |line: &str| {
        let numbers: Option<Vec<i64>> = line.split(' ').map(|it| it.parse().ok()).collect();
        let [address, depth, starts, inside, outside, branches] = numbers?.try_into().ok()?;
        let recursion = Recursion {
            depth,
            starts,
            inside,
            outside,
            branches: branches != 0,
        };
        Some((address, recursion))
    };
    report.lines().map(function).collect()
}
