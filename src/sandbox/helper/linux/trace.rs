//! Follows a program with ptrace. It stops once as it starts, and after that only when it crashes,
//! signals or asks for a large block: the moments that tell one failure from another.

use std::{mem, ptr};

use libc::pid_t;

use super::{Key, usage};
use crate::sandbox::helper::launch::address_space;
use crate::sandbox::run::{Ending, STACK_MB};
use crate::sandbox::wire::{Job, Kind};

/// Where the kernel's register set holds a call's first two arguments, and the stack pointer.
const REGISTERS: [usize; 3] = if cfg!(target_arch = "x86_64") {
    [14, 13, 19]
} else {
    [0, 1, 31]
};
const WORD: usize = size_of::<usize>();

type Registers = [usize; 34];

/// Why the seccomp filter stopped a program.
pub enum Reason {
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
pub struct Tracer {
    key: Key,
    pid: pid_t,
    /// Its first stack pointer. `None` until it has started.
    stack_top: Option<usize>,
    /// How far above that pointer the last program had its `AT_RANDOM` entry.
    random_entry: usize,
    pub stack_overflowed: bool,
}

impl Tracer {
    pub fn new(key: Key) -> Self {
        Self {
            key,
            pid: 0,
            stack_top: None,
            random_entry: 0,
            stack_overflowed: false,
        }
    }

    /// Forgets the last program.
    pub fn begin(&mut self) {
        (self.stack_top, self.stack_overflowed) = (None, false);
    }

    /// Lets a stopped program go on, unless it has passed a limit.
    pub fn resume(&mut self, pid: pid_t, status: i32, job: &Job) -> Option<Ending> {
        self.pid = pid;
        let mut registers = [0; 34];
        let size = self.transfer(
            libc::PTRACE_GETREGSET as _,
            &mut registers,
            size_of::<Registers>(),
        );
        let [first, second, stack_pointer] = REGISTERS.map(|index| registers[index]);
        let mut signal = 0;
        match (status >> 16, libc::WSTOPSIG(status)) {
            (0, libc::SIGTRAP) if self.stack_top.is_none() => self.on_start(stack_pointer),
            (0, delivered) => {
                signal = delivered;
                self.stack_overflowed |= signal == libc::SIGSEGV && self.is_overflow(stack_pointer);
            }
            (libc::PTRACE_EVENT_SECCOMP, _) => {
                let reason = self.fetch::<usize>(libc::PTRACE_GETEVENTMSG as _, 0);
                if reason == Some(Reason::Map as usize) {
                    let wanted = usage::mapped_bytes(pid).saturating_add(second as u64);
                    if job.kind == Kind::Program && wanted > address_space(job) {
                        return Some(Ending::MemoryLimit);
                    }
                } else if ![pid, -pid, 0].contains(&(first as pid_t)) {
                    // No signal and no thread has this number, so the call fails.
                    registers[REGISTERS[1]] = i32::MAX as usize;
                    if self.transfer(libc::PTRACE_SETREGSET as _, &mut registers, size) == 0 {
                        return Some(Ending::Signalled(libc::SIGKILL));
                    }
                }
            }
            _ => {}
        }
        self.request(libc::PTRACE_CONT as _, 0, signal as usize);
        None
    }

    fn on_start(&mut self, stack_pointer: usize) {
        self.stack_top = Some(stack_pointer);
        let options =
            libc::PTRACE_O_TRACESECCOMP | libc::PTRACE_O_TRACEEXEC | libc::PTRACE_O_EXITKILL;
        self.request(libc::PTRACE_SETOPTIONS as _, 0, options as usize);
        // The C library makes its stack canary and pointer guard of 16 random bytes from the
        // kernel, and leaves copies where uninitialised variables find them.
        if let Some(bytes) = self.find_random_bytes(stack_pointer) {
            for offset in [0, WORD] {
                self.request(
                    libc::PTRACE_POKEDATA as _,
                    bytes + offset,
                    0x9e37_79b9_7f4a_7c15_u64 as usize,
                );
            }
        }
    }

    /// A new stack holds a count, the arguments, a zero, the environment, a zero, and then pairs
    /// of a tag and a value. Only the count and the pairs hold small numbers.
    fn find_random_bytes(&mut self, stack_pointer: usize) -> Option<usize> {
        let word =
            |offset: usize| self.fetch::<usize>(libc::PTRACE_PEEKDATA as _, stack_pointer + offset);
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
    fn is_overflow(&self, stack_pointer: usize) -> bool {
        const MARGIN: u64 = 64 << 10;
        let (Some(top), Some(fault)) = (
            self.stack_top,
            self.fetch::<libc::siginfo_t>(libc::PTRACE_GETSIGINFO as _, 0),
        ) else {
            return false;
        };
        // SAFETY: the field is plain data, and a SIGSEGV's holds an address.
        let address = unsafe { fault.si_addr() } as usize;
        let depth = |address: usize| top.saturating_sub(address) as u64;
        let past_the_end = (STACK_MB << 20) - MARGIN..depth(stack_pointer) + MARGIN;
        past_the_end.contains(&depth(address)) && depth(stack_pointer) < 64 << 30
    }

    /// Reads or writes the registers. Returns their size, or 0 on failure.
    fn transfer(&self, request: usize, registers: &mut Registers, size: usize) -> usize {
        const GENERAL_REGISTERS: usize = 1;
        let mut area = libc::iovec {
            iov_base: registers.as_mut_ptr().cast(),
            iov_len: size,
        };
        let done = self.request(
            request,
            GENERAL_REGISTERS,
            (&raw mut area).expose_provenance(),
        );
        if done { area.iov_len } else { 0 }
    }

    /// A request that fills in a `T`, which must be plain data.
    fn fetch<T: Copy>(&self, request: usize, address: usize) -> Option<T> {
        // SAFETY: this module asks only for words and `siginfo_t`s, for which zeros are valid.
        let mut value: T = unsafe { mem::zeroed() };
        self.request(
            request,
            address,
            ptr::from_mut(&mut value).expose_provenance(),
        )
        .then_some(value)
    }

    fn request(&self, request: usize, address: usize, data: usize) -> bool {
        // SAFETY: where `data` is a pointer, this module's callers make it one of the right size.
        unsafe {
            self.key.call(
                libc::SYS_ptrace,
                [request, self.pid as usize, address, data],
            )
        }
        .is_ok()
    }
}
