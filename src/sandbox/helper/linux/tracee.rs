//! The ptrace requests that we make of a stopped program, each with the buffer that it needs.

use std::mem;

use libc::pid_t;

use super::key::HelperKey;

/// Where the kernel's register set holds a call's first four arguments, and the stack pointer.
const REGISTER_INDEXES: ([usize; 4], usize) = if cfg!(target_arch = "x86_64") {
    ([14, 13, 12, 7], 19)
} else {
    ([0, 1, 2, 3], 31)
};

/// A child that has stopped for us. A request fails only if it was killed meanwhile.
#[derive(Clone, Copy)]
pub struct Tracee {
    pub key: HelperKey,
    pub pid: pid_t,
}

pub struct Registers {
    words: [usize; 34],
    /// How many bytes of `words` this processor uses.
    size: usize,
}

impl Registers {
    pub fn argument(&mut self, index: usize) -> &mut usize {
        &mut self.words[REGISTER_INDEXES.0[index]]
    }

    pub fn stack_pointer(&self) -> usize {
        self.words[REGISTER_INDEXES.1]
    }
}

impl Tracee {
    pub fn registers(self) -> Option<Registers> {
        let words = [0; _];
        let mut registers = Registers {
            words,
            size: size_of_val(&words),
        };
        self.transfer(false, &mut registers).then_some(registers)
    }

    pub fn set_registers(self, registers: &mut Registers) -> bool {
        self.transfer(true, registers)
    }

    fn transfer(self, to_tracee: bool, registers: &mut Registers) -> bool {
        const GENERAL_REGISTERS: usize = 1;
        let request = if to_tracee {
            libc::PTRACE_SETREGSET
        } else {
            libc::PTRACE_GETREGSET
        };
        let mut area = libc::iovec {
            iov_base: registers.words.as_mut_ptr().cast(),
            iov_len: registers.size,
        };
        // SAFETY: the kernel stays within the area, whose length is at most that of the words.
        let done = unsafe { self.request(request as _, GENERAL_REGISTERS, address_of(&mut area)) };
        registers.size = area.iov_len;
        done
    }

    /// The word at an address of the program's.
    pub fn peek(self, address: usize) -> Option<usize> {
        let mut word = 0_usize;
        // SAFETY: the request fills in one word.
        unsafe { self.request(libc::PTRACE_PEEKDATA as _, address, address_of(&mut word)) }
            .then_some(word)
    }

    pub fn poke(self, address: usize, word: usize) {
        // SAFETY: no memory of ours is involved.
        unsafe { self.request(libc::PTRACE_POKEDATA as _, address, word) };
    }

    /// The number with which the seccomp filter stopped it.
    pub fn stop_reason(self) -> Option<usize> {
        let mut word = 0_usize;
        // SAFETY: the request fills in one word.
        unsafe { self.request(libc::PTRACE_GETEVENTMSG as _, 0, address_of(&mut word)) }
            .then_some(word)
    }

    /// The address behind the `SIGSEGV` that stopped it.
    pub fn fault_address(self) -> Option<usize> {
        // SAFETY: the request fills in one `siginfo_t`, which is plain data in all its forms.
        unsafe {
            let mut fault: libc::siginfo_t = mem::zeroed();
            let done = self.request(libc::PTRACE_GETSIGINFO as _, 0, address_of(&mut fault));
            done.then(|| fault.si_addr() as usize)
        }
    }

    pub fn set_options(self, options: i32) {
        // SAFETY: no memory of ours is involved.
        unsafe { self.request(libc::PTRACE_SETOPTIONS as _, 0, options as usize) };
    }

    /// Lets it go on, and delivers `signal` unless that is 0.
    pub fn resume(self, signal: i32) {
        // SAFETY: no memory of ours is involved.
        unsafe { self.request(libc::PTRACE_CONT as _, 0, signal as usize) };
    }

    /// # Safety
    /// If `request` reads or writes through `data`, that must be the address of what it expects.
    unsafe fn request(self, request: usize, address: usize, data: usize) -> bool {
        let arguments = [request, self.pid as usize, address, data];
        // SAFETY: left to the caller.
        unsafe { self.key.call(libc::SYS_ptrace, arguments) }.is_ok()
    }
}

fn address_of<T>(place: &mut T) -> usize {
    std::ptr::from_mut(place).expose_provenance()
}
