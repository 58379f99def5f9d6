//! One student's own work: a class of one, with nothing stored.

use super::evidence::{Depth, Evidence};
use super::record::{self, RecordContext};
use super::{Done, Pipeline, Watcher, command};
use crate::error::{Error, Result};
use crate::intake::Submission;
use crate::outcome::{Record, Status};
use crate::trial::Detail;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    pub is_quick: bool,
    pub detail: Detail,
    /// The command that checks this work again. `None` if its student is elsewhere.
    pub command: Option<&'a str>,
}

pub fn check(
    pipeline: &Pipeline<'_>,
    work: &[Submission],
    options: Options<'_>,
    watcher: Watcher<'_>,
) -> Result<Done<Record>> {
    let depth = Depth {
        inspects_passing: true,
        detail: options.detail,
        ..Depth::new(options.is_quick, &[])
    };
    let examine = |found: &Submission| {
        Ok(pipeline
            .examiner(found, depth, watcher)
            .examine(&found.work, None)?
            .0)
    };
    pipeline.each(
        work,
        watcher,
        examine,
        |found, evidence: Result<Evidence, &Error>| {
            let suite = pipeline.tools(found).suite;
            let evidence = evidence
                .unwrap_or_else(|failure| Evidence::not_run(Status::Error, &failure.to_string()));
            let command = match options.command {
                Some(command) => Some(command.to_owned()),
                None => command::for_student(pipeline.tools(found), &found.work),
            };
            Ok(record::record(
                suite,
                found,
                evidence,
                RecordContext {
                    command,
                    ..RecordContext::default()
                },
            ))
        },
    )
}
