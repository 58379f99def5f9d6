//! Waits for descriptors.

use std::os::fd::{AsFd, BorrowedFd};
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};

/// Which descriptors became ready; none, if a signal or the timeout came first.
pub fn poll<const N: usize>(
    wanted: [(BorrowedFd, PollFlags); N],
    timeout: Option<Duration>,
) -> [bool; N] {
    let mut wanted = wanted.map(|(fd, events)| PollFd::from_borrowed_fd(fd, events));
    let timeout = timeout.and_then(|time| time.try_into().ok());
    let _ = rustix::event::poll(&mut wanted, timeout.as_ref());
    wanted.map(|entry| !entry.revents().is_empty())
}

/// Waits until a socket can be read. A blocking `read` would also work, but the kernel wakes it
/// needlessly whenever the other side reads what we sent.
pub fn until_readable(socket: impl AsFd) {
    poll([(socket.as_fd(), PollFlags::IN)], None);
}
