//! Follows a program with ptrace. It stops once as it starts, and after that only when it crashes,
//! signals or asks for a large block: the moments that tell one failure from another.

use super::tracee::{Registers, Tracee};
use super::usage;
use crate::sandbox::run::{Ending, KILLING, STACK_MB};
use crate::sandbox::ulimits;
use crate::sandbox::wire::{Job, JobKind};

const WORD: usize = size_of::<usize>();

/// Why the seccomp filter stopped a program.
pub enum StopReason {
    Signal = 1,
    Map = 2,
}

/// Whether this process may trace its children. It may not under a debugger, or a strict Yama.
pub fn is_allowed() -> bool {
    if !cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
        return false;
    }
    // SAFETY: the process has one thread, and the child makes one call and exits.
    unsafe {
        let pid = libc::fork();
        if pid == 0 {
            libc::_exit(libc::ptrace(libc::PTRACE_TRACEME, 0, 0_usize, 0_usize) as i32);
        }
        let mut status = 1;
        pid > 0 && libc::waitpid(pid, &mut status, 0) == pid && status == 0
    }
}

/// What is known of the program being traced.
#[derive(Default)]
pub struct Tracer {
    /// Its first stack pointer. `None` until it has started.
    stack_top: Option<usize>,
    /// How far above that pointer the last program had its `AT_RANDOM` entry.
    random_entry: usize,
    stack_overflowed: bool,
    signalled_itself: bool,
}

impl Tracer {
    /// Forgets the last program.
    pub fn begin(&mut self) {
        (self.stack_top, self.stack_overflowed, self.signalled_itself) = (None, false, false);
    }

    /// Lets a stopped program go on, unless it has passed a limit.
    pub fn resume(
        &mut self,
        tracee: Tracee,
        status: i32,
        job: &Job,
    ) -> Option<Result<Ending, String>> {
        let mut registers = tracee.registers()?;
        let stack_pointer = registers.stack_pointer();
        let mut signal = 0;
        match (status >> 16, libc::WSTOPSIG(status)) {
            (0, libc::SIGTRAP) if self.stack_top.is_none() => self.on_start(tracee, stack_pointer),
            (0, delivered) => {
                signal = delivered;
                self.stack_overflowed |=
                    signal == libc::SIGSEGV && self.is_overflow(tracee, stack_pointer);
            }
            (libc::PTRACE_EVENT_SECCOMP, _) => {
                let is_mapping = tracee.stop_reason()? == StopReason::Map as usize;
                if !is_mapping {
                    self.on_signal(tracee.pid, &mut registers);
                } else if job.kind == JobKind::Program
                    && let Some(ending) = on_mapping(tracee.pid, &mut registers, job)
                {
                    return Some(ending);
                }
                if !tracee.set_registers(&mut registers) {
                    return Some(Err("the sandbox lost track of it".into()));
                }
            }
            _ => {}
        }
        tracee.resume(signal);
        None
    }

    /// What it means that the program died of `signal`. Only with `seccomp` do we see it send one.
    pub fn signalled(&self, signal: i32, seccomp: bool) -> Result<Ending, String> {
        let advice = "The machine or its container may be short of memory: try a lower --jobs";
        match signal {
            libc::SIGSEGV if self.stack_overflowed => Ok(Ending::StackOverflow),
            libc::SIGSEGV if self.stack_top.is_none() => {
                Err("this machine has too little memory to load it".into())
            }
            _ if seccomp && !self.signalled_itself && KILLING.contains(&signal) => {
                Err(format!("something else killed it, twice. {advice}"))
            }
            _ => Ok(Ending::Signalled(signal)),
        }
    }

    fn on_signal(&mut self, pid: i32, registers: &mut Registers) {
        if [pid, -pid, 0].contains(&(*registers.argument(0) as i32)) {
            self.signalled_itself = true;
        } else {
            // No signal and no thread has this number, so the call fails.
            *registers.argument(1) = i32::MAX as usize;
        }
    }

    fn on_start(&mut self, tracee: Tracee, stack_pointer: usize) {
        self.stack_top = Some(stack_pointer);
        let options =
            libc::PTRACE_O_TRACESECCOMP | libc::PTRACE_O_TRACEEXEC | libc::PTRACE_O_EXITKILL;
        tracee.set_options(options);
        // The C library makes its stack canary and pointer guard of 16 random bytes from the
        // kernel, and leaves copies where uninitialised variables find them.
        if let Some(bytes) = self.find_random_bytes(tracee, stack_pointer) {
            for offset in [0, WORD] {
                tracee.poke(bytes + offset, 0x9e37_79b9_7f4a_7c15_u64 as usize);
            }
        }
    }

    /// A new stack holds a count, the arguments, a zero, the environment, a zero, and then pairs
    /// of a tag and a value. Only the count and the pairs hold small numbers.
    fn find_random_bytes(&mut self, tracee: Tracee, stack_pointer: usize) -> Option<usize> {
        let word = |offset: usize| tracee.peek(stack_pointer + offset);
        let offsets = [self.random_entry]
            .into_iter()
            .chain((WORD..128 * WORD).step_by(WORD));
        let (entry, address) = offsets
            .filter(|&offset| word(offset) == Some(libc::AT_RANDOM as usize))
            .find_map(|offset| {
                Some((
                    offset,
                    word(offset + WORD).filter(|&value| value > stack_pointer)?,
                ))
            })?;
        self.random_entry = entry;
        Some(address)
    }

    /// Whether the fault lies in the current frame, past the stack's end. An overrun can leave
    /// any rubbish in the stack pointer, so it must also be plausibly near.
    fn is_overflow(&self, tracee: Tracee, stack_pointer: usize) -> bool {
        const MARGIN: u64 = 64 << 10;
        let (Some(top), Some(address)) = (self.stack_top, tracee.fault_address()) else {
            return false;
        };
        let depth = |address: usize| top.saturating_sub(address) as u64;
        let past_the_end = (STACK_MB << 20) - MARGIN..depth(stack_pointer) + MARGIN;
        past_the_end.contains(&depth(address)) && depth(stack_pointer) < 64 << 30
    }
}

/// Allows or refuses a request for a large block, so that the answer is the same on every machine.
fn on_mapping(pid: i32, registers: &mut Registers, job: &Job) -> Option<Result<Ending, String>> {
    let wanted = usage::of_process(pid)
        .reserved_bytes
        .saturating_add(*registers.argument(1) as u64);
    if wanted > job.limits.reserved_bytes() {
        return Some(Ok(Ending::MemoryLimit));
    }
    // Without this flag, the kernel refuses a block that is larger than the machine's memory.
    *registers.argument(3) |= libc::MAP_NORESERVE as usize;
    ulimits::check(job, wanted).err().map(Err)
}
