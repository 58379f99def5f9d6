//! The key that lets the helper make the calls which its programs may not.

use std::ffi::c_long;
use std::io;

use crate::sandbox::helper::checked;

/// Lets the seccomp filter tell the helper's system calls from a program's, since both run under
/// the same filter. It is a randomised address in the helper, passed in an argument that the call
/// does not use.
#[derive(Clone, Copy)]
pub struct HelperKey(pub *mut libc::pid_t);

impl HelperKey {
    /// A system call that only the helper may make.
    ///
    /// # Safety
    /// The arguments must suit the call.
    pub unsafe fn call(self, number: c_long, [a, b, c, d]: [usize; 4]) -> io::Result<c_long> {
        // SAFETY: left to the caller.
        checked(unsafe { libc::syscall(number, a, b, c, d, 0_usize, self.0) })
    }
}
