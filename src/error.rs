//! Failures that are not the student's. A student's fault is a verdict, never one of these.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use crate::outcome::StudentView;

/// Why a command could not finish. The text names the file and the cause, and the remedy if
/// there is one.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The call, the configuration or an input file is wrong: exit status 2.
    #[error("{0}")]
    Input(String),
    /// The grader could not do its job: exit status 3.
    #[error("{0}")]
    Grader(String),
}

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The text of an error whose `cause` may give away a hidden case or a program of the course's.
/// Students get only the `summary`.
pub fn with_staff_part(summary: impl Display, cause: impl Display) -> String {
    format!("{summary}{}{cause}", StudentView::STAFF_PART)
}

impl Error {
    /// A file that the user named cannot be read.
    pub fn unreadable(path: &Path, cause: impl Display) -> Self {
        Self::Input(format!("cannot read {}: {cause}", path.display()))
    }

    /// A file that we produce cannot be written.
    pub fn unwritable(path: &Path, cause: impl Display) -> Self {
        Self::Grader(format!(
            "cannot write {}: {cause}. Free some space or choose a place that you may write to, \
             then run the same command again",
            path.display()
        ))
    }

    /// A panic of ours that was caught.
    fn bug(cause: &(dyn Any + Send)) -> Self {
        let message = panic_message(cause);
        let places = PANIC_PLACES.lock().unwrap_or_else(PoisonError::into_inner);
        let cause = match places.get(message) {
            Some(place) => format!("{message}, at {place}"),
            None => message.to_owned(),
        };
        Self::Grader(format!(
            "the grader hit a bug of its own ({cause}); please report it, with the command that you ran"
        ))
    }

    /// A mistake on one line of a file that the user wrote.
    pub fn at_line(file: impl Display, line: usize, cause: impl Display) -> Self {
        Self::Input(format!("{file}, line {line}: {cause}"))
    }
}

/// Where each panic arose, by its message. The thread that catches one may not be the one that
/// raised it.
static PANIC_PLACES: Mutex<BTreeMap<String, String>> = Mutex::new(BTreeMap::new());

/// Notes the place of each panic from here on, and prints nothing of it.
pub fn note_panics() {
    panic::set_hook(Box::new(|panic| {
        if let Some(place) = panic.location() {
            let mut places = PANIC_PLACES.lock().unwrap_or_else(PoisonError::into_inner);
            let place = format!("{}:{}", place.file(), place.line());
            places.insert(panic_message(panic.payload()).to_owned(), place);
        }
    }));
}

/// Does `work`. A panic in it becomes an error.
pub fn catching_panics<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|cause| Err(Error::bug(&*cause)))
}

fn panic_message(cause: &(dyn Any + Send)) -> &str {
    let owned = cause.downcast_ref::<String>().map(String::as_str);
    owned
        .or(cause.downcast_ref::<&str>().copied())
        .unwrap_or("no details")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_on_another_thread_is_an_error_that_gives_its_place() {
        let usual = panic::take_hook();
        note_panics();
        let (work, line) = (|| rayon::join(|| (), || panic!("out of turn")).1, line!());
        let caught: Result<()> = catching_panics(work);
        panic::set_hook(usual);
        let told = caught.unwrap_err().to_string();
        assert!(
            told.contains(&format!("out of turn, at src/error.rs:{line}")),
            "{told}"
        );
    }
}
