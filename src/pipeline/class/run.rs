//! Makes the record of a row, from the evidence for its attempts and the TA's decisions.

use std::collections::HashMap;

use super::Request;
use super::attempts::{self, Earned};
use super::rows::{ClassRow, ReadyAttempt};
use crate::error::{Error, Result};
use crate::outcome::{FlagName, Points, Record, StaffOnly, Status};
use crate::pipeline::classmates::Classmates;
use crate::pipeline::evidence::{Depth, Evidence};
use crate::pipeline::record::{self, RecordContext};
use crate::pipeline::{Pipeline, Watcher, command};
use crate::score::{Change, Decision};
use crate::store::marks;
use crate::store::{self, Saved, Store, Term};

/// What every submission of a run shares.
pub struct ClassRun<'a> {
    pub pipeline: &'a Pipeline<'a>,
    pub store: &'a Store,
    pub term: &'a Term,
    pub request: &'a Request<'a>,
    pub watcher: Watcher<'a>,
}

/// What the attempts of a row earn, or our own failure to find that out. Empty for a single attempt.
pub type Compared = Result<Vec<Earned>, String>;

/// Lets the best attempt of `row` count, where it is to.
fn choose_attempt(row: &mut ClassRow, earned: Compared) -> Result<Compared> {
    if let (true, Ok(earned @ [_, ..])) = (row.takes_best, earned.as_deref()) {
        row.counting = attempts::best(earned);
    }
    let trouble = row.counted().trouble.clone();
    trouble.map_or(Ok(earned), |trouble| Err(Error::Input(trouble)))
}

/// Tells of one of `rows` the number of its upload, if it shares that with a group.
pub fn shared_uploads(rows: &[ClassRow]) -> impl Fn(&ClassRow) -> Option<u64> + Sync {
    let mut members: HashMap<(&str, u64), usize> = HashMap::new();
    for row in rows {
        if let Some(upload) = row.counted().upload {
            *members.entry((row.assignment, upload)).or_default() += 1;
        }
    }
    move |row| {
        row.counted()
            .upload
            .filter(|&it| members[&(row.assignment, it)] > 1)
    }
}

/// What stands in for the evidence that we have failed to get.
pub fn our_failure(failure: &Error, staff: &mut StaffOnly) -> Evidence {
    let advice = "The failure is the grader's own, and is not saved; the same command tries again.";
    staff.advice.push(advice.to_owned());
    staff.details.is_own_failure = true;
    Evidence::not_run(Status::Error, &failure.to_string())
}

impl ClassRun<'_> {
    /// Scores every attempt of the rows that have several, and lets the best count where it is to.
    pub fn compare_attempts(&self, rows: &mut [ClassRow]) -> Result<Vec<Compared>> {
        let several: Vec<&ClassRow> = rows.iter().filter(|row| row.attempts.len() > 1).collect();
        let done = self.pipeline.each(
            &several,
            self.watcher,
            |row| self.earn_all(row),
            |_, earned| Ok(earned.map_err(Error::to_string)),
        )?;
        let mut compared = done.results.into_iter();
        let choose = |row: &mut ClassRow| {
            let earned = (row.attempts.len() > 1).then(|| compared.next()).flatten();
            choose_attempt(row, earned.unwrap_or(Ok(Vec::new())))
        };
        rows.iter_mut().map(choose).collect()
    }

    /// The same for one row, on this thread.
    pub fn compare(&self, row: &mut ClassRow) -> Result<Compared> {
        let earned = match row.attempts.len() {
            1 => Ok(Vec::new()),
            _ => self.earn_all(row).map_err(|it| it.to_string()),
        };
        choose_attempt(row, earned)
    }

    fn earn_all(&self, row: &ClassRow) -> Result<Vec<Earned>> {
        row.attempts.iter().map(|it| self.earned(it)).collect()
    }

    pub fn classmates<'r>(&'r self, rows: &'r [ClassRow]) -> Classmates<'r> {
        let shared_upload = shared_uploads(rows);
        let class = rows.iter().map(|row| {
            (
                (row.assignment, row.id.as_str()),
                row.counted().own_source(),
                shared_upload(row),
            )
        });
        Classmates::new(class, |name| self.pipeline.starter(name))
    }

    /// The whole record of `row`, on this thread. `staff` is what its classmates show.
    pub fn record_of(&self, row: &ClassRow, compared: &Compared, mut staff: StaffOnly) -> Record {
        let earned = compared.clone().map_err(Error::Grader);
        let evidence =
            earned.and_then(|_| self.evidence(row.counted(), self.request.is_quick, false));
        let evidence = evidence.map_or_else(|failure| our_failure(&failure, &mut staff), |it| it.0);
        self.whole_record(
            row,
            compared.as_deref().unwrap_or_default(),
            evidence,
            staff,
        )
    }

    /// The score of `attempt`, if the saved evidence tells it.
    pub fn saved_score(&self, attempt: &ReadyAttempt) -> Option<Option<Points>> {
        let (found, decisions) = (&attempt.submission, attempt.decisions());
        let examiner = self
            .pipeline
            .examiner(found, Depth::new(true, &decisions), self.watcher);
        let saved = match examiner.key(&found.work) {
            Some(key) => {
                let saved = self
                    .store
                    .evidence(&found.id, found.assignment, attempt.number)?;
                Some(
                    Some(saved)
                        .filter(|it| it.key == key && !examiner.lacks_fix(&it.evidence))?
                        .evidence,
                )
            }
            None => None,
        };
        let (evidence, _) = examiner.examine(&found.work, saved).ok()?;
        let marked = &attempt.applied.marked;
        Some(
            self.record(attempt, evidence, &decisions, marked, StaffOnly::default())
                .score,
        )
    }

    /// The evidence for `attempt`, and whether it goes on from what was saved.
    pub(super) fn evidence(
        &self,
        attempt: &ReadyAttempt,
        is_quick: bool,
        is_fresh: bool,
    ) -> Result<(Evidence, bool)> {
        let found = &attempt.submission;
        let examiner = self.pipeline.examiner(
            found,
            Depth::new(is_quick, &attempt.decisions()),
            self.watcher,
        );
        let key = examiner.key(&found.work);
        let saved = (!is_fresh)
            .then(|| {
                self.store
                    .evidence(&found.id, found.assignment, attempt.number)
            })
            .flatten();
        let saved = saved.filter(|saved| Some(&saved.key) == key.as_ref());
        let is_reused = saved.is_some();
        let (evidence, has_grown) =
            examiner.examine(&found.work, saved.map(|saved| saved.evidence))?;
        if let Some(key) = key.filter(|_| has_grown) {
            let saved = Saved {
                key,
                evidence: &evidence,
            };
            self.store
                .save_evidence(&found.id, found.assignment, attempt.number, &saved)?;
        }
        Ok((evidence, is_reused))
    }

    pub(super) fn record(
        &self,
        attempt: &ReadyAttempt,
        evidence: Evidence,
        decisions: &[Decision],
        marked: &marks::Entry,
        staff: StaffOnly,
    ) -> Record {
        let found = &attempt.submission;
        let suite = self.pipeline.tools(found).suite;
        if let Some(frozen) = &attempt.frozen {
            let mut record = frozen.with_case_groups();
            let own_flags = std::mem::replace(&mut record.staff, staff)
                .flags
                .into_iter();
            record
                .staff
                .flags
                .extend(own_flags.filter(|flag| flag.name != FlagName::Copy));
            return record;
        }
        let context = RecordContext {
            decisions,
            marked: Some(marked),
            report: Some(store::student_page(&found.id, found.assignment)),
            command: command::for_student(self.pipeline.tools(found), &found.work),
            staff,
        };
        record::record(suite, found, evidence, context)
    }

    fn earned(&self, attempt: &ReadyAttempt) -> Result<Earned> {
        let (decisions, marked) = (attempt.decisions(), &attempt.applied.marked);
        let score = |evidence, decisions: &[Decision], marked: &marks::Entry| {
            self.record(attempt, evidence, decisions, marked, StaffOnly::default())
                .score
        };
        let (evidence, is_reused) = self.evidence(attempt, true, self.request.is_fresh)?;
        let whole = score(evidence, &decisions, marked);
        let unmarked = marks::Entry {
            days_late: marked.days_late,
            ..marks::Entry::default()
        };
        let may_deduct = |it: &&Decision| {
            matches!(
                it.change,
                Change::Confirm(_)
                    | Change::Points(_)
                    | Change::Rubric { .. }
                    | Change::Percent(_)
                    | Change::Score(_)
            )
        };
        let lenient: Vec<Decision> = decisions
            .iter()
            .filter(|it| !may_deduct(it))
            .cloned()
            .collect();
        let mut merit = whole;
        if !marked.marks.is_empty() || lenient.len() < decisions.len() {
            let without_marks = |decisions| -> Result<_> {
                Ok(score(
                    self.evidence(attempt, true, false)?.0,
                    decisions,
                    &unmarked,
                ))
            };
            merit = without_marks(&decisions)?.max(without_marks(&lenient)?);
        }
        Ok(Earned {
            score: whole,
            merit,
            is_reused,
        })
    }

    /// The record of the attempt that counts, with all that the row's other attempts add to it.
    pub(super) fn whole_record(
        &self,
        row: &ClassRow,
        earned: &[Earned],
        evidence: Evidence,
        mut staff: StaffOnly,
    ) -> Record {
        let counted = row.counted();
        attempts::compare(row, earned, self.term, &mut staff);
        staff.attempts = attempts::summaries(row, earned, self.term);
        if !counted.submission.file_choices.is_empty() {
            let stored = &row.stored(self.term).attempts[row.counting];
            staff.details.candidates = stored.candidates(&self.store.files());
        }
        let mut record = self.record(
            counted,
            evidence,
            &counted.decisions(),
            &counted.applied.marked,
            staff,
        );
        record.staff.attempts[row.counting].score = record.score;
        record.notes.splice(..0, row.note(self.term));
        if let (Some(_), Some(own), Some(copy)) = (
            &counted.replaced,
            counted.own_source(),
            counted.submission.work.source(),
        ) {
            (record.details.sources, record.details.correction) =
                (record::texts(own), Some(own.diff(copy)));
        }
        record
    }
}
