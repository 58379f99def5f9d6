//! Failures that are not the student's. A student's fault is a verdict, never one of these.

use std::any::Any;
use std::fmt::Display;
use std::path::Path;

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
    pub fn bug(cause: &(dyn Any + Send)) -> Self {
        let owned = cause.downcast_ref::<String>().map(String::as_str);
        let cause = owned
            .or(cause.downcast_ref::<&str>().copied())
            .unwrap_or("no details");
        Self::Grader(format!(
            "the grader hit a bug of its own ({cause}); please report it, with the command that you ran"
        ))
    }

    /// A mistake on one line of a file that the user wrote.
    pub fn at_line(file: impl Display, line: usize, cause: impl Display) -> Self {
        Self::Input(format!("{file}, line {line}: {cause}"))
    }
}
