//! What is left to do once the folder's files are up to date.

use serde::Serialize;

use super::{OpenClass, queues};
use crate::error::{Error, Result};
use crate::outcome::{FlagName, Record};
use crate::pipeline::class::Graded;
use crate::report::review_items::{self, Topic};
use crate::store::{self, Store};
use crate::text;

#[derive(Serialize)]
pub struct Finished {
    /// In the order in which they have to go up.
    pub uploads: Vec<Upload>,
    /// Whose score is not in them, by the reason.
    pub left_out: Vec<LeftOut>,
    /// The items that are still open.
    pub undecided: Vec<Undecided>,
    /// Our own failures, each of which has left a submission without its score.
    pub failed: Vec<String>,
    pub warnings: Vec<String>,
}

#[derive(Serialize)]
pub struct Upload {
    file: String,
    /// Those that it holds scores or reports of.
    assignments: Vec<String>,
    /// A whole sentence, with the file's path.
    pub instruction: String,
}

#[derive(Serialize)]
pub struct LeftOut {
    pub why: &'static str,
    pub who: Vec<String>,
}

#[derive(Serialize)]
pub struct Undecided {
    pub who: String,
    page: String,
    pub what: String,
}

fn who(record: &Record) -> String {
    format!("{} ({})", text::one_line(&record.id), record.assignment)
}

const REASONS: [&str; 3] = [
    "No score yet",
    "A mark is lacking",
    "A new attempt has set decisions or marks aside",
];

fn why_left_out(record: &Record) -> Option<&'static str> {
    match record.held_by() {
        _ if record.score.is_none() => Some(REASONS[0]),
        Some(FlagName::Unmarked) => Some(REASONS[1]),
        held => held.and(Some(REASONS[2])),
    }
}

impl Finished {
    pub fn new(graded: &Graded, store: &Store) -> Self {
        let grades = text::one_line(&store.path(store::GRADES).display().to_string());
        let without_gradebook = (!graded.delivered.has_gradebook).then(|| {
            let remedy = "`grader grade --gradebook` fills in an export of your LMS";
            (
                store::GRADES.to_owned(),
                format!("The scores are in {grades}; {remedy}."),
            )
        });
        let steps = without_gradebook
            .into_iter()
            .chain(graded.delivered.steps(store.root()));
        let uploads = steps.map(|(file, instruction)| Upload {
            assignments: graded.delivered.assignments(&file),
            file,
            instruction,
        });
        let (setup, class) = (&graded.results.setup, &graded.results.submissions);
        let left_out = REASONS.map(|why| {
            let those = class.iter().filter(|it| why_left_out(it) == Some(why));
            LeftOut {
                why,
                who: those.map(who).collect(),
            }
        });
        // Whoever lacks a mark is named as left out already.
        let items = class.iter().flat_map(|it| review_items::of(setup, it));
        let items = items.filter(|it| it.topic() != Topic::Flag(FlagName::Unmarked));
        let warnings = graded.results.warnings.iter();
        Self {
            uploads: uploads.collect(),
            left_out: left_out
                .into_iter()
                .filter(|it| !it.who.is_empty())
                .collect(),
            undecided: (items.filter(|it| !it.settled))
                .map(|it| Undecided {
                    who: who(it.record),
                    page: queues::page_of(it.record).to_owned(),
                    what: it.words(),
                })
                .collect(),
            failed: graded.failures.iter().map(Error::to_string).collect(),
            warnings: warnings
                .filter(|it| !graded.results.put_away.contains(it))
                .cloned()
                .collect(),
        }
    }
}

/// Calls `finish`, unless something is unsettled in `class`. No edit is made meanwhile.
pub fn when_ready(
    class: &OpenClass<'_>,
    finish: &dyn Fn() -> Result<Finished>,
) -> Result<Finished> {
    let state = class.state();
    state.check_usable()?;
    match &state.running()[..] {
        [] => finish(),
        running => Err(Error::Input(format!(
            "Still being graded: {}. Finish when that is done",
            text::list(running.iter().copied(), 5)
        ))),
    }
}
