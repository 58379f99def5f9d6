//! The rows of a class, each attempt with the work that is graded and the decisions that hold for it.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::Path;

use super::Request;
use crate::course::{Counting, Course};
use crate::error::{Error, Result};
use crate::intake::{self, Source, Submission, Work};
use crate::lms::feedback::Address;
use crate::outcome::{Ignored, Record};
use crate::score::{Change, Decision};
use crate::store::{self, Applied, Files, Term};
use crate::text;

/// One student's work for one assignment.
pub struct ClassRow {
    pub id: String,
    pub assignment: &'static str,
    pub is_in_download: bool,
    /// From the oldest. Never empty.
    pub attempts: Vec<ReadyAttempt>,
    /// The place of the attempt that counts. Until the best is found, it is the last one shown.
    pub counting: usize,
    pub takes_best: bool,
}

/// An attempt, ready to be graded as the one that counts.
pub struct ReadyAttempt {
    pub number: usize,
    /// With the TA's choice of file, or their corrected copy.
    pub submission: Submission,
    /// The student's own work, where a corrected copy is graded.
    pub replaced: Option<Work>,
    pub applied: Applied,
    /// Stands in for work whose source the folder never had.
    pub frozen: Option<Box<Record>>,
    /// Canvas's number for the upload, which the members of a group share.
    pub upload: Option<u64>,
    /// Where its graded files lie in the download.
    used: Vec<String>,
    /// Why an entry cannot be followed. That matters only if this attempt counts.
    pub trouble: Option<String>,
}

impl ClassRow {
    pub fn counted(&self) -> &ReadyAttempt {
        &self.attempts[self.counting]
    }

    /// Whether only comparing its attempts tells which one counts.
    pub fn has_rivals(&self) -> bool {
        self.takes_best && self.attempts.len() > 1
    }

    /// Tells a student with several attempts which one counts.
    pub fn note(&self, term: &Term) -> Option<String> {
        let (count, number) = (self.attempts.len(), self.counted().number);
        let time = self.stored(term).attempts[self.counting].handed_in_at();
        let time = time.map_or_else(String::new, |time| format!(", that of {time}"));
        (count > 1).then(|| match self.counting + 1 == count {
            true => format!("of {count} attempts the latest counts{time}"),
            false => format!("of {count} attempts an earlier one counts: attempt {number}{time}"),
        })
    }

    pub fn stored<'t>(&self, term: &'t Term) -> &'t store::Row {
        term.row(&self.id, self.assignment)
            .expect("the row was made from this term")
    }
}

impl ReadyAttempt {
    pub fn decisions(&self) -> Vec<Decision> {
        self.applied
            .decisions
            .iter()
            .map(|it| it.decision.clone())
            .collect()
    }

    pub fn own_source(&self) -> Option<&Source> {
        self.replaced
            .as_ref()
            .unwrap_or(&self.submission.work)
            .source()
    }

    /// What `sources/` holds: the student's code, which only the TA's copy has where none was found.
    pub fn listed_source(&self) -> Option<&Source> {
        self.own_source().or(self.submission.work.source())
    }

    /// Follows the last `file` and the last `source` among the decisions.
    fn follow(&mut self, attempt: &store::Attempt, root: &Path, files: &Files) -> Result<()> {
        let latest_first = || self.applied.decisions.iter().rev();
        let file = latest_first().find_map(|it| {
            if let Change::File(file) = &it.decision.change {
                Some((file, it))
            } else {
                None
            }
        });
        if let Some((file, entry)) = file {
            let chosen = attempt.choose(file, &mut self.submission, files);
            self.used = chosen.map_err(|cause| {
                entry.error(format!("file = \"{}\" {cause}", text::one_line(file)))
            })?;
        }
        if let Some(path) = latest_first().find_map(|it| {
            if let Change::Source(path) = &it.decision.change {
                Some(path)
            } else {
                None
            }
        }) {
            let copy = intake::corrected_copy(&root.join(path), &self.submission.work)?;
            self.replaced = Some(std::mem::replace(
                &mut self.submission.work,
                Work::Source(copy),
            ));
            self.frozen = None;
        }
        Ok(())
    }

    fn has_chosen_file(&self) -> bool {
        self.applied
            .decisions
            .iter()
            .any(|it| matches!(it.decision.change, Change::File(_)))
    }
}

/// The rows that `request` grades.
pub fn of(
    term: &mut Term,
    course: &Course,
    request: &Request<'_>,
    files: &Files,
) -> Result<Vec<ClassRow>> {
    let mut rows = Vec::new();
    for (id, assignment, row) in term.rows_mut().filter(|(.., row)| row.is_graded()) {
        let Some(suite) = course.suites.iter().find(|it| it.name() == assignment) else {
            continue;
        };
        // A report for work that came outside the LMS goes back the way of the student's other work.
        let return_to = row
            .attempts
            .iter()
            .rev()
            .find_map(|it| it.return_to.clone());
        let candidate = |attempt: &store::Attempt| {
            let mut candidate = ReadyAttempt {
                number: attempt.number,
                submission: attempt.submission(id, suite.name(), row.lms_id.as_deref(), files),
                replaced: None,
                applied: row.applied(attempt.number),
                frozen: attempt.frozen().cloned().map(Box::new),
                upload: attempt
                    .stamp
                    .filter(|_| matches!(attempt.return_to, Some(Address::CanvasFile(_)))),
                used: attempt.used.clone(),
                trouble: None,
            };
            candidate.submission.return_to = attempt.return_to.clone().or(return_to.clone());
            candidate.trouble = candidate
                .follow(attempt, request.folder, files)
                .err()
                .map(|it| it.to_string());
            candidate
        };
        let attempts: Vec<ReadyAttempt> = row.attempts.iter().map(candidate).collect();
        let takes_best = suite.settings.attempts == Counting::Best && row.named().is_none();
        let counting = row
            .named()
            .or(row.place(row.shown.number).filter(|_| takes_best));
        let counting = counting.unwrap_or(attempts.len() - 1);
        if let Some(trouble) = &attempts[counting].trouble {
            return Err(Error::Input(trouble.clone()));
        }
        attempts
            .iter()
            .filter_map(ReadyAttempt::listed_source)
            .for_each(|it| row.will_write(it));
        let is_in_download = row.news.is_some();
        rows.push(ClassRow {
            id: id.to_owned(),
            assignment: suite.name(),
            is_in_download,
            attempts,
            counting,
            takes_best,
        });
    }
    drop_settled_doubts(&mut rows);
    Ok(rows)
}

/// A file whose name tells no assignment makes a row for each. Once the TA has chosen it for one,
/// the others go.
fn drop_settled_doubts(rows: &mut Vec<ClassRow>) {
    let chosen = rows.iter().filter(|row| row.counted().has_chosen_file());
    let chosen = chosen.filter_map(|row| {
        Some((
            row.id.clone(),
            row.counted().own_source()?.main.path.clone(),
        ))
    });
    let chosen: HashSet<(String, String)> = chosen.collect();
    rows.retain(|row| match &row.counted().submission.file_choices[..] {
        [file] if row.attempts.iter().all(|it| it.own_source().is_none()) => {
            !chosen.contains(&(row.id.clone(), file.clone()))
        }
        _ => true,
    });
}

/// The entries of the class's downloads that are not graded, each once.
pub fn ignored(rows: &[ClassRow], term: &Term) -> Vec<Ignored> {
    let mut reasons: BTreeMap<&str, String> = BTreeMap::new();
    for row in rows {
        let attempts = row.stored(term).attempts.iter().enumerate();
        // Only an LMS that tells attempts apart puts several into one download.
        for (_, attempt) in
            attempts.filter(|(place, it)| *place != row.counting && it.stamp.is_some())
        {
            let time = attempt
                .handed_in_at()
                .map_or_else(String::new, |time| format!(", of {time}"));
            let reason = format!(
                "attempt {}{time}; attempt {} counts",
                attempt.number,
                row.counted().number
            );
            reasons.extend(
                attempt
                    .entries
                    .iter()
                    .map(|it| (it.path.as_str(), reason.clone())),
            );
        }
    }
    let counted = rows
        .iter()
        .flat_map(|row| &row.stored(term).attempts[row.counting].entries);
    let entries = counted.chain(term.downloads.values().flat_map(|it| &it.ignored));
    reasons.extend(entries.map(|it| (it.path.as_str(), it.reason.clone())));
    let used: BTreeSet<&str> = rows
        .iter()
        .flat_map(|row| &row.counted().used)
        .map(String::as_str)
        .collect();
    let unused = reasons.into_iter().filter(|(path, _)| !used.contains(path));
    unused
        .map(|(path, reason)| Ignored {
            path: path.to_owned(),
            reason,
        })
        .collect()
}
