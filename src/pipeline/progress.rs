//! What the pipeline tells of itself while it works.

use crate::outcome::Judgement;

/// Is called from any worker.
pub type Watcher<'a> = &'a (dyn Fn(Event<'_>) + Sync);

pub enum Event<'a> {
    CaseFinished,
    /// A visible case, by its name.
    CaseFailed(&'a str, &'a Judgement),
    /// The cases are done, and this goes on: "looking for a fix".
    Doing(&'static str),
    SubmissionFinished,
}
