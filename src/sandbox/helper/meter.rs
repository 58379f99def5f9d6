//! Measures a run from time to time, and holds it to its limits.

use std::path::Path;
use std::time::{Duration, Instant};

use super::Sample;
use crate::sandbox::run::Ending;
use crate::sandbox::wire::{Job, JobKind};

/// How often a run is measured. A shorter tick stops a run closer to its limit, and costs more CPU
/// time. Most runs end before the first tick.
const PROGRAM_TICK: Duration = Duration::from_millis(5);
const TOOL_TICK: Duration = Duration::from_millis(100);
/// The most processes of one run. It is more than any compiler starts.
const MOST_PROCESSES: usize = 64;

/// A run's clocks. Its wall clock runs only while it computes or sleeps, so a busy machine cannot
/// use it up.
pub struct Meter<'a> {
    job: &'a Job,
    tick: Duration,
    started: Instant,
    measured: Instant,
    /// When to measure next.
    pub due: Instant,
    last: Sample,
    pub slept: Duration,
}

impl<'a> Meter<'a> {
    pub fn new(job: &'a Job) -> Self {
        let tick = if job.kind == JobKind::Tool {
            TOOL_TICK
        } else {
            PROGRAM_TICK
        };
        let now = Instant::now();
        let due = now + tick.min(Duration::from_millis(job.limits.cpu_ms));
        Self {
            job,
            tick,
            started: now,
            measured: now,
            due,
            last: Sample {
                asleep: false,
                ..Sample::NONE
            },
            slept: Duration::ZERO,
        }
    }

    /// The limit that the run has passed, if any.
    pub fn record(&mut self, usage: Sample) -> Option<Result<Ending, String>> {
        let now = Instant::now();
        if usage.asleep {
            let idle =
                (now - self.measured).saturating_sub(usage.cpu.saturating_sub(self.last.cpu));
            // Unless it slept throughout, a long gap may have been spent queueing for a core.
            let throughout = self.last.asleep && self.last.cpu == usage.cpu;
            self.slept += if throughout {
                idle
            } else {
                idle.min(self.tick)
            };
        }
        (self.measured, self.last) = (now, usage);

        let limits = &self.job.limits;
        let cpu_limit = Duration::from_millis(limits.cpu_ms);
        let wall_limit = Duration::from_millis(limits.wall_ms);
        self.due = now + self.tick.min(cpu_limit.saturating_sub(usage.cpu));
        // A sanitizer reserves terabytes for its own use.
        let reserves_too_much =
            self.job.kind == JobKind::Program && usage.reserved_bytes > limits.reserved_bytes();
        if usage.resident_bytes > limits.memory_bytes()
            || reserves_too_much
            || usage.processes > MOST_PROCESSES
        {
            Some(Ok(Ending::MemoryLimit))
        } else if self.job.room.is_exceeded_by(Path::new(&self.job.folder)) {
            Some(Ok(Ending::OutputLimit))
        } else if usage.cpu > cpu_limit {
            Some(Ok(Ending::CpuLimit))
        } else if usage.asleep && self.slept + usage.cpu > wall_limit {
            Some(Ok(Ending::WallLimit))
        } else if (now - self.started).saturating_sub(Duration::from_secs(600)) / 100
            > wall_limit.max(cpu_limit)
        {
            Some(Err(
                "the machine gave it almost no time to run. Try again when it is less busy".into(),
            ))
        } else {
            None
        }
    }
}
