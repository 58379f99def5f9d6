//! Makes the record of a row, from the evidence for its attempts and the TA's decisions.

use super::Request;
use super::attempts::{self, Earned};
use super::rows::{ClassRow, ReadyAttempt};
use crate::course::Course;
use crate::error::{Error, Result};
use crate::outcome::{FlagName, Record, StaffOnly};
use crate::pipeline::evidence::{Depth, Evidence};
use crate::pipeline::record::{self, RecordContext};
use crate::pipeline::{Pipeline, Watcher, command};
use crate::score::{Change, Decision};
use crate::store::marks;
use crate::store::{self, Saved, Store, Term};

/// What every submission of a run shares.
pub struct ClassRun<'a> {
    pub pipeline: &'a Pipeline<'a>,
    pub course: &'a Course,
    pub store: &'a Store,
    pub request: &'a Request<'a>,
    pub watcher: Watcher<'a>,
    pub purpose: Purpose,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Grade,
    /// To tell what a decision would give. No evidence is saved, and unless it `may_run`, a
    /// submission whose evidence is lacking counts as a failure of ours.
    Try {
        may_run: bool,
        is_quick: bool,
    },
}

impl ClassRun<'_> {
    /// The evidence for `attempt`, and whether it goes on from what was saved.
    pub(super) fn evidence(
        &self,
        attempt: &ReadyAttempt,
        is_quick: bool,
        is_fresh: bool,
    ) -> Result<(Evidence, bool)> {
        let found = &attempt.submission;
        let is_quick = is_quick || matches!(self.purpose, Purpose::Try { is_quick: true, .. });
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
        let is_lacking =
            key.is_some() && (saved.as_ref()).is_none_or(|it| examiner.lacks_fix(&it.evidence));
        if is_lacking && matches!(self.purpose, Purpose::Try { may_run: false, .. }) {
            return Err(Error::Grader("the program has to run".to_owned()));
        }
        let (evidence, has_grown) =
            examiner.examine(&found.work, saved.map(|saved| saved.evidence))?;
        if let Some(key) = key.filter(|_| has_grown && self.purpose == Purpose::Grade) {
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

    pub(super) fn earned(&self, attempt: &ReadyAttempt) -> Result<Earned> {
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
        term: &Term,
        row: &ClassRow,
        earned: &[Earned],
        evidence: Evidence,
        mut staff: StaffOnly,
    ) -> Record {
        let counted = row.counted();
        attempts::compare(row, earned, term, &mut staff);
        staff.attempts = attempts::summaries(row, earned, term);
        if !counted.submission.file_choices.is_empty() {
            let stored = &row.stored(term).attempts[row.counting];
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
        record.notes.splice(..0, row.note(term));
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
