//! Opens a result folder of format 1, which held only the output of its last run.
//!
//! Each row of `results.json`, and each that was dropped to `earlier/N/`, becomes an attempt. Its
//! source comes from `sources/`; the first release wrote none, so its rows keep their records.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use serde::Deserialize;
use walkdir::WalkDir;

use super::adjustments::{Adjust, AdjustmentsFile};
use super::attempt::{Attempt, KeptWork};
use super::files::Files;
use super::folder::{self, read_json};
use super::names::{self, PRIVATE, RESULTS};
use super::setup::{LastCourse, Location};
use super::term::{Remembered, RememberedEntry, Row, Term};
use crate::course::config::BUILT_IN;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::intake::{self, KeptFile, Work};
use crate::lms::times::{HandedIn, LmsStatus};
use crate::outcome::{AssignmentSetup, FlagName, Record, SCHEMA, Status};
use crate::score::{Change, Decision};

#[derive(Deserialize)]
struct Results {
    config: String,
    assignments: Vec<AssignmentSetup>,
    submissions: Vec<Record>,
}

#[derive(Deserialize)]
struct Ledger {
    /// The assignments that each id has ever had a row for.
    rows: BTreeMap<String, BTreeSet<String>>,
    /// For each id, the assignment of each entry that names none, by the entry's digest.
    made_for: BTreeMap<String, BTreeMap<String, String>>,
}

/// Fills the empty `term` with the rows in `root`, if there are any.
pub(super) fn import(term: &mut Term, root: &Path, files: &Files) -> Result<()> {
    let path = root.join(RESULTS);
    if let Some(schema) = folder::schema(root).filter(|&it| it > SCHEMA) {
        return Err(Error::Input(format!(
            "{} was written by a newer grader (schema {schema}); use that one, or another folder",
            path.display()
        )));
    }
    let entries = AdjustmentsFile::read(root)?.content.entries;
    let earlier = (1..).map(|number| root.join("earlier").join(number.to_string()));
    let earlier: Vec<_> = earlier.take_while(|it| it.is_dir()).collect();
    for folder in [root.to_owned()].iter().chain(earlier.iter().rev()) {
        let Some(results) = read_json::<Results>(&folder.join(RESULTS)) else {
            continue;
        };
        let is_last_run = folder == root;
        for setup in &results.assignments {
            if is_last_run || !term.courses.contains_key(&setup.name) {
                term.courses
                    .insert(setup.name.clone(), course(&results, setup, root));
            }
        }
        for record in results.submissions {
            if record.staff.attempts.len() > 1 {
                return Err(Error::Input(format!(
                    "{} has lost its folder {PRIVATE}, which holds the attempts. \
                     Copy that back in, or grade into a new folder",
                    root.display()
                )));
            }
            let row = term.row_mut(&record.id, &record.assignment);
            if row.attempts.is_empty() {
                add(row, record, folder, &entries, files)?;
                row.shown.is_listed = is_last_run;
                row.remembered = Some(Box::new(Remembered {
                    is_in_class: is_last_run,
                    ..Remembered::default()
                }));
            }
        }
    }
    remember_entries(term, root, &entries);
    Ok(())
}

fn course(results: &Results, setup: &AssignmentSetup, root: &Path) -> LastCourse {
    // The paths are as they were typed, most likely here or beside the result folder.
    let location = |typed: &str| {
        let beside = root.parent().unwrap_or(root).join(typed);
        let is_here = Path::new(typed).exists() || !beside.exists();
        Location::of(if is_here { Path::new(typed) } else { &beside }, root)
    };
    let own_cases = Path::new(&results.config)
        .with_file_name("cases")
        .join(&setup.name);
    let is_loose = setup.cases != BUILT_IN
        && (results.config == BUILT_IN || Path::new(&setup.cases) != own_cases);
    let rows = results
        .submissions
        .iter()
        .filter(|it| it.assignment == setup.name);
    LastCourse {
        config: (results.config != BUILT_IN).then(|| location(&results.config)),
        cases: is_loose.then(|| location(&setup.cases)),
        marks: rows
            .flat_map(|it| &it.marks)
            .map(|it| (it.name.clone(), it.max_score))
            .collect(),
        ..LastCourse::default()
    }
}

/// Makes `record`, of the run in `folder`, the first attempt of `row`.
fn add(
    row: &mut Row,
    record: Record,
    folder: &Path,
    entries: &[Adjust],
    files: &Files,
) -> Result<()> {
    let changes = entries.iter().filter(|it| {
        it.id == record.id
            && it
                .assignment
                .as_ref()
                .is_none_or(|it| *it == record.assignment)
    });
    let changes: Vec<&Change> = changes.map(|it| &it.decision.change).collect();
    let extension = changes.iter().map(|it| {
        if let Change::ExtraDays(days) = it {
            *days
        } else {
            0
        }
    });
    let work = work(&record, folder);
    if let Some(Work::Source(source)) = &work {
        let is_tas =
            |it: &&Change| matches!(it, Change::Source(path) if path.starts_with("sources"));
        if !changes.iter().any(is_tas) {
            row.will_write(source);
        }
    }
    (row.shown.score, row.lms_id) = (record.score, record.lms_id.clone());
    let unknown =
        HandedIn::Unknown("an earlier release did not keep when it was handed in".to_owned());
    row.attempts.push(Attempt {
        standing: LmsStatus {
            late: record.late && record.days_late.is_none_or(|days| days == 0),
            draft: record
                .staff
                .flags
                .iter()
                .any(|it| it.name == FlagName::Draft),
            handed_in: record.days_late.map_or(unknown, |days| {
                HandedIn::Days(days + extension.sum::<u32>())
            }),
            row_time: None,
        },
        work: work.map_or(Ok(KeptWork::Unknown), |work| KeptWork::of(&work, files))?,
        file_choices: record.staff.file_choices.clone(),
        imported: Some(Box::new(record)),
        ..Attempt::new(1, "the download of an earlier release")
    });
    row.show(1);
    Ok(())
}

/// What was graded for `record`. `None` if `sources/` lacks it, or has been edited.
fn work(record: &Record, folder: &Path) -> Option<Work> {
    let message = record.message.clone().unwrap_or_default();
    let Some(digest) = &record.source_digest else {
        return Some(match (record.status, record.file.clone()) {
            (Status::CompileError, Some(file)) => Work::NotC { file, message },
            (Status::Missing, _) => Work::Missing(message),
            _ => Work::Error(message),
        });
    };
    let (main, folder) = (
        record.file.as_ref()?,
        folder.join(names::sources(&record.id, &record.assignment)),
    );
    let paths = WalkDir::new(&folder)
        .into_iter()
        .flatten()
        .filter(|it| it.file_type().is_file());
    let paths: Vec<String> = paths
        .filter_map(|it| Some(it.path().strip_prefix(&folder).ok()?.to_str()?.to_owned()))
        .collect();
    // `sources/` leaves out the folders that all files lie in.
    let above = paths
        .iter()
        .filter(|it| intake::names_path(it, main))
        .filter_map(|it| main.strip_suffix(it.as_str()));
    let above = above.min_by_key(|it| it.len())?;
    let whole: Vec<String> = paths.iter().map(|it| format!("{above}{it}")).collect();
    let kept = paths.iter().zip(&whole).map(|(path, whole)| KeptFile {
        path: whole,
        origin: whole,
        content: folder.join(path),
    });
    let Work::Source(mut source) = intake::chosen_file(main, &kept.collect::<Vec<_>>())
        .ok()?
        .work
    else {
        return None;
    };
    // A file that was named for its student had no name to hold against the `file-name` rule.
    let is_for_student = |name: &String| {
        name.to_lowercase()
            .starts_with(&format!("{}.", record.id.to_lowercase()))
    };
    source.name.take_if(|name| is_for_student(name));
    (source.digest() == *digest).then_some(Work::Source(source))
}

/// Notes the assignment of each of `entries`, as far as the folder tells it.
fn remember_entries(term: &mut Term, root: &Path, entries: &[Adjust]) {
    let ledger: Option<Ledger> = read_json(&root.join(PRIVATE).join("ledger.json"));
    for (id, assignments) in ledger.iter().flat_map(|it| &it.rows) {
        assignments
            .iter()
            .for_each(|name| _ = term.row_mut(id, name));
    }
    for entry in entries {
        // The first release kept no ledger, and tells what it has graded by its evidence.
        let evidenced = fs::read_dir(root.join(PRIVATE).join("evidence"))
            .into_iter()
            .flatten()
            .flatten();
        let start = format!("{}.", names::stem(&entry.id));
        for file in evidenced
            .filter(|_| ledger.is_none())
            .filter_map(|it| it.file_name().into_string().ok())
        {
            if let Some(name) = file
                .strip_prefix(&start)
                .and_then(|it| it.strip_suffix(".json"))
                .filter(|it| !it.contains('.'))
            {
                term.row_mut(&entry.id, name).shown.is_listed = true;
            }
        }
        let shown = entry.decision.shown();
        let digest = Digest::default()
            .bytes(shown.change)
            .bytes(shown.reason)
            .hex();
        let made_for = ledger
            .as_ref()
            .and_then(|it| it.made_for.get(&entry.id)?.get(&digest));
        let Some(student) = term.students.get_mut(&entry.id) else {
            continue;
        };
        let mut listed = student
            .rows
            .iter()
            .filter(|(_, row)| row.shown.is_listed)
            .map(|(name, _)| name.clone());
        let only = listed.next().filter(|_| listed.next().is_none());
        let name = entry.assignment.clone().or(made_for.cloned()).or(only);
        if let Some(row) = name.and_then(|name| student.rows.get_mut(&name)) {
            let Decision {
                change, reason, at, ..
            } = entry.decision.clone();
            let known = RememberedEntry {
                change,
                reason,
                at,
                number: 1,
                latest: 1,
            };
            row.remembered.get_or_insert_default().decisions.push(known);
        }
    }
}
