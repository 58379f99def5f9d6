//! Measures running processes through `/proc`.

use std::time::Duration;
use std::{fs, mem};

use libc::pid_t;
use rustix::param::{clock_ticks_per_second, page_size};

use crate::sandbox::helper::Sample;

/// What a process has used. One that has ended counts as asleep, unless it `leads` the run.
fn stat(pid: pid_t, leads: bool) -> Option<Sample> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let line = String::from_utf8_lossy(&line);
    // The name before them may hold anything. Fields are numbered as in proc(5).
    let fields: Vec<&str> = line.rsplit_once(") ")?.1.split(' ').collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    let (page, hertz) = (page_size(), clock_ticks_per_second());
    let reaped_children = Duration::from_secs(field(16)? + field(17)?) / hertz as u32;
    Some(Sample {
        cpu: cpu_time(pid) + reaped_children,
        resident_bytes: field(24)? * page as u64,
        reserved_bytes: field(23)?,
        processes: 1,
        asleep: matches!(fields[0], "S" | "T") || fields[0] == "Z" && !leads,
    })
}

/// The CPU time of a process to the nanosecond; `/proc` has only hundredths of a second.
fn cpu_time(pid: pid_t) -> Duration {
    // SAFETY: both outputs are plain data.
    let time = unsafe {
        let (mut clock, mut time) = mem::zeroed();
        if libc::clock_getcpuclockid(pid, &mut clock) == 0 {
            libc::clock_gettime(clock, &mut time);
        }
        time
    };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

/// The most memory that this process has held, and a little for what the kernel has yet to count.
pub fn own_peak_bytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let kb = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some((kb.parse::<u64>().ok()? + 1024) << 10)
}

pub fn of_process(pid: pid_t) -> Sample {
    // Without /proc, all the time that it does not compute counts as waiting.
    let unseen = || Sample {
        cpu: cpu_time(pid),
        ..Sample::NONE
    };
    stat(pid, true).unwrap_or_else(unseen)
}

pub fn of_group(group: pid_t) -> Sample {
    // The leader comes first, so a child that it reaps meanwhile is not counted twice.
    let leader = of_process(group);
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        // SAFETY: takes a plain value. It is far cheaper than reading every process's file.
        // rustix's version cannot be used, because it does not accept the group 0 of a kernel
        // thread.
        .filter(|&pid| pid != group && unsafe { libc::getpgid(pid) } == group)
        .filter_map(|pid| stat(pid, false))
        .fold(leader, Sample::plus)
}
