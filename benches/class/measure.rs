//! Clocks and gauges. They read `/proc`, so the benchmark needs Linux.

use std::process::Command;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{fmt, fs, thread};

/// Seconds on the clock, and seconds of CPU time over all processes.
#[derive(Clone, Copy)]
pub struct Cost {
    pub wall: f64,
    pub cpu: f64,
}

impl Cost {
    pub fn of<T>(work: impl FnOnce() -> T) -> (Self, T) {
        let (start, cpu) = (Instant::now(), cpu_seconds());
        let result = work();
        let wall = start.elapsed().as_secs_f64();
        (
            Self {
                wall,
                cpu: cpu_seconds() - cpu,
            },
            result,
        )
    }

    pub fn median(costs: &[Self]) -> Self {
        Self {
            wall: median(costs.iter().map(|cost| cost.wall)),
            cpu: median(costs.iter().map(|cost| cost.cpu)),
        }
    }
}

impl fmt::Display for Cost {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{:7.2} s {:7.2} CPU-s", self.wall, self.cpu)
    }
}

pub fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The user and system time of this process and of all that it has waited for.
fn cpu_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let fields = stat.rsplit_once(") ").unwrap().1.split(' ');
    let ticks = fields
        .skip(11)
        .take(4)
        .map(|field| field.parse::<f64>().unwrap());
    ticks.sum::<f64>() / 100.0
}

/// Runs a command, which must succeed, and returns the most memory that its own process held.
pub fn peak_memory_mb(command: &mut Command) -> f64 {
    let mut child = command.spawn().unwrap();
    let status = format!("/proc/{}/status", child.id());
    let (running, ended) = mpsc::channel::<()>();
    let gauge = thread::spawn(move || {
        let mut peak = 0.0;
        // The kernel keeps the high-water mark, so only the last 10 ms can be missed.
        while ended.recv_timeout(Duration::from_millis(10)) == Err(RecvTimeoutError::Timeout) {
            peak = high_water_kb(&status).unwrap_or(peak);
        }
        peak / 1024.0
    });
    assert!(child.wait().unwrap().success(), "{command:?} failed");
    drop(running);
    gauge.join().unwrap()
}

fn high_water_kb(status: &str) -> Option<f64> {
    let status = fs::read_to_string(status).ok()?;
    status
        .split_once("VmHWM:")?
        .1
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
