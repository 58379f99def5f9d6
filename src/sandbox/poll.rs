//! Waits for descriptors.

use std::os::fd::RawFd;
use std::time::Duration;

/// Which descriptors became ready; none, if a signal or the timeout came first. A negative
/// descriptor is skipped.
pub fn poll<const N: usize>(wanted: [(RawFd, i16); N], timeout: Option<Duration>) -> [bool; N] {
    let mut wanted = wanted.map(|(fd, events)| libc::pollfd {
        fd,
        events,
        revents: 0,
    });
    let milliseconds = timeout.map_or(-1, |time| time.as_micros().div_ceil(1000) as i32);
    // SAFETY: the array holds N entries.
    unsafe { libc::poll(wanted.as_mut_ptr(), N as _, milliseconds) };
    wanted.map(|entry| entry.revents != 0)
}

/// Waits until a socket can be read. Waiting in `read` would do, but costs a needless wake-up
/// whenever the other side takes in what we sent.
pub fn until_readable(socket: RawFd) {
    poll([(socket, libc::POLLIN)], None);
}
