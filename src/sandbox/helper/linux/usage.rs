//! Measures running processes through `/proc`.

use std::time::Duration;
use std::{fs, mem};

use libc::pid_t;

use crate::sandbox::helper::Usage;

/// The fields of `/proc/PID/stat` that matter here.
struct Stat {
    mapped_bytes: u64,
    usage: Usage,
}

fn stat(pid: pid_t) -> Option<Stat> {
    let line = fs::read(format!("/proc/{pid}/stat")).ok()?;
    let line = String::from_utf8_lossy(&line);
    // The name before it may hold anything. Fields are numbered as in proc(5).
    let fields: Vec<&str> = line.rsplit_once(") ")?.1.split(' ').collect();
    let field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
    // SAFETY: these take plain values.
    let (page, hertz) = unsafe {
        (
            libc::sysconf(libc::_SC_PAGESIZE),
            libc::sysconf(libc::_SC_CLK_TCK),
        )
    };
    // Its own user and system time, and that of the children that it has reaped.
    let ticks = (14..=17).map(field).sum::<Option<u64>>()?;
    Some(Stat {
        mapped_bytes: field(23)?,
        usage: Usage {
            cpu: Duration::from_secs(ticks) / hertz as u32,
            resident_bytes: field(24)? * page as u64,
            processes: 1,
            asleep: matches!(fields[0], "S" | "T" | "Z"),
        },
    })
}

pub fn mapped_bytes(pid: pid_t) -> u64 {
    stat(pid).map_or(0, |stat| stat.mapped_bytes)
}

/// One process, with its CPU time to the nanosecond.
pub fn of_process(pid: pid_t) -> Usage {
    // Without /proc, all time that it does not compute counts as waiting.
    let mut usage = stat(pid).map_or(
        Usage {
            asleep: true,
            ..Usage::default()
        },
        |stat| stat.usage,
    );
    // SAFETY: both outputs are plain data.
    unsafe {
        let (mut clock, mut time) = mem::zeroed();
        if libc::clock_getcpuclockid(pid, &mut clock) == 0
            && libc::clock_gettime(clock, &mut time) == 0
        {
            usage.cpu = Duration::new(time.tv_sec as u64, time.tv_nsec as u32);
        }
    }
    usage
}

/// The sum over a process group, which is asleep only if all of it is.
pub fn of_group(group: pid_t) -> Usage {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let members = entries
        .filter_map(|entry| entry.file_name().to_str()?.parse().ok())
        // SAFETY: takes a plain value. It is far cheaper than reading every process's file.
        .filter(|&pid| unsafe { libc::getpgid(pid) } == group)
        .filter_map(stat);
    members.fold(
        Usage {
            asleep: true,
            ..Usage::default()
        },
        |sum, Stat { usage, .. }| Usage {
            cpu: sum.cpu + usage.cpu,
            resident_bytes: sum.resident_bytes + usage.resident_bytes,
            processes: sum.processes + 1,
            asleep: sum.asleep && usage.asleep,
        },
    )
}
