//! Follows a program with ptrace. It stops once as it starts, and after that only when it crashes,
//! signals or asks for a large block: the moments that tell one failure from another.

use super::tracee::Tracee;
use super::usage;
use crate::sandbox::helper::launch::address_space;
use crate::sandbox::run::{Ending, STACK_MB};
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
    pub stack_overflowed: bool,
}

impl Tracer {
    /// Forgets the last program.
    pub fn begin(&mut self) {
        (self.stack_top, self.stack_overflowed) = (None, false);
    }

    /// Lets a stopped program go on, unless it has passed a limit.
    pub fn resume(&mut self, tracee: Tracee, status: i32, job: &Job) -> Option<Ending> {
        let (pid, mut registers) = (tracee.pid, tracee.registers()?);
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
                if tracee.stop_reason() == Some(StopReason::Map as usize) {
                    let wanted =
                        usage::mapped_bytes(pid).saturating_add(*registers.argument(1) as u64);
                    if job.kind == JobKind::Program && wanted > address_space(job) {
                        return Some(Ending::MemoryLimit);
                    }
                } else if ![pid, -pid, 0].contains(&(*registers.argument(0) as i32)) {
                    // No signal and no thread has this number, so the call fails.
                    *registers.argument(1) = i32::MAX as usize;
                    if !tracee.set_registers(&mut registers) {
                        return Some(Ending::Signalled(libc::SIGKILL));
                    }
                }
            }
            _ => {}
        }
        tracee.resume(signal);
        None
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
