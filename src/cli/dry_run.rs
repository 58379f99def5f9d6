//! `grader grade --dry-run`: who was found, and which file would be graded.

use serde::Serialize;

use super::{Exit, console};
use crate::error::Result;
use crate::intake::{Submission, Work};
use crate::outcome::{Ignored, SCHEMA, Status};
use crate::pipeline::class::{self, Prepared};
use crate::report::terminal::{self, Layout};
use crate::text;

#[derive(Serialize)]
struct Plan<'a> {
    schema: u32,
    layout: &'a str,
    submissions: Vec<Row<'a>>,
    ignored: &'a [Ignored],
}

#[derive(Serialize)]
struct Row<'a> {
    id: &'a str,
    assignment: &'a str,
    lms_id: Option<&'a str>,
    late: bool,
    draft: bool,
    file: Option<&'a str>,
    /// Set if the submission cannot be run, as is `message`.
    status: Option<Status>,
    message: Option<&'a str>,
    notes: Vec<String>,
    advice: &'a [String],
}

pub fn print(class: &Prepared, as_json: bool) -> Result<Exit> {
    let rows = class
        .rows
        .iter()
        .filter(|row| row.is_in_download || class.layout.is_none());
    let plan = Plan {
        schema: SCHEMA,
        layout: class.layout.unwrap_or("the result folder"),
        submissions: rows
            .map(|row| Row::of(&row.counted().submission, row.note(&class.term)))
            .collect(),
        ignored: &class::ignored(&class.rows, &class.term),
    };
    if as_json {
        console::print_json(&plan)?;
    } else {
        let layout = Layout {
            whole: true,
            ..console::layout()
        };
        let found = format!(
            "Found {} in {}:\n",
            text::count(plan.submissions.len(), "submission"),
            plan.layout
        );
        let rows: Vec<Vec<String>> = plan.submissions.iter().map(Row::cells).collect();
        console::print(&terminal::sections([
            found + &layout.table(&rows),
            terminal::ignored(plan.ignored, &layout),
        ]))?;
    }
    Ok(Exit::Success)
}

impl<'a> Row<'a> {
    fn of(found: &'a Submission, note: Option<String>) -> Self {
        let (file, trouble) = match &found.work {
            Work::Source(source) => (Some(source.main.path.as_str()), None),
            Work::Executable(path) => (path.to_str(), None),
            Work::NotC { file, message } => {
                (Some(file.as_str()), Some((Status::CompileError, message)))
            }
            Work::Missing(message) => (None, Some((Status::Missing, message))),
            Work::Error(message) => (None, Some((Status::Error, message))),
        };
        Self {
            id: &found.id,
            assignment: found.assignment,
            lms_id: found.lms_id.as_deref(),
            late: found.standing.late,
            draft: found.standing.draft,
            file,
            status: trouble.map(|(status, _)| status),
            message: trouble.map(|(_, message)| message.as_str()),
            notes: note.into_iter().chain(found.notes.clone()).collect(),
            advice: &found.advice,
        }
    }

    fn cells(&self) -> Vec<String> {
        let mut remarks: Vec<String> = self.file.iter().map(|&file| file.to_owned()).collect();
        remarks.extend(
            self.status
                .zip(self.message)
                .map(|(status, message)| format!("{status}: {message}")),
        );
        remarks.extend(self.late.then(|| "late".to_owned()));
        remarks.extend(self.draft.then(|| "draft".to_owned()));
        remarks.extend_from_slice(&self.notes);
        remarks.extend_from_slice(self.advice);
        vec![
            text::one_line(self.id),
            self.assignment.to_owned(),
            text::one_line(&remarks.join("; ")),
        ]
    }
}
