//! Grades single submissions of an open class again, beside whatever else goes on.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::Scope;
use std::time::Duration;

use serde_json::json;

use super::{Key, OpenClass, decided};
use crate::error::{self, Result};
use crate::outcome::{Record, StaffOnly};
use crate::pipeline::class::rows::{self, ClassRow};
use crate::pipeline::class::run::ClassRun;
use crate::pipeline::{Event, Watcher};
use crate::score::Change;
use crate::store::Term;
use crate::text;

/// How long an answer waits for the new scores. One that runs no program takes a few milliseconds,
/// and the page follows any other by its progress.
const PATIENCE: Duration = Duration::from_millis(400);

/// How far grading one submission has come: the cases that are done, and the step after them.
#[derive(Default)]
pub struct Run(Mutex<(usize, Option<&'static str>)>);

impl Run {
    fn watch(&self, event: Event<'_>) {
        let mut progress = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::CaseFinished => *progress = (progress.0 + 1, None),
            Event::Doing(step) => progress.1 = Some(step),
            Event::CaseFailed(..) | Event::SubmissionFinished => {}
        }
    }

    pub fn progress(&self) -> String {
        let (cases, step) = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        step.map_or_else(
            || format!("{} done", text::count(cases, "case")),
            str::to_owned,
        )
    }
}

pub fn from_classmates(run: &ClassRun<'_>, rows: &[ClassRow]) -> BTreeMap<Key, StaffOnly> {
    let classmates = run.classmates(rows);
    let of_row = |row: &ClassRow| {
        (
            (row.id.clone(), row.assignment.to_owned()),
            classmates.staff((row.assignment, &row.id)),
        )
    };
    rows.iter().map(of_row).collect()
}

/// Notes which attempts the TA now sees, as their next decisions are about those.
pub fn note_shown(term: &mut Term, rows: &[ClassRow]) {
    for row in rows {
        term.row_mut(&row.id, row.assignment)
            .show(row.counted().number);
    }
}

impl<'a> OpenClass<'a> {
    /// Starts to grade the submissions of which the TA's files say something new, and waits a moment for
    /// them.
    pub fn catch_up<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let mut guard = self.state();
        let state = &mut *guard;
        let mut stale = Vec::new();
        for (key, row) in &mut state.graded {
            if row.run.is_none() && row.graded_with != decided(&state.term, key) {
                stale.push((key.clone(), row.run.insert(Arc::default()).clone()));
            }
        }
        // Those that may have to run a program come last, so that they hold up none of the others.
        let may_run = |change: &Change| {
            matches!(
                change,
                Change::CpuMs(_) | Change::File(_) | Change::Source(_) | Change::Attempt(_)
            )
        };
        stale.sort_by_key(|(key, _)| {
            state
                .row(key)
                .is_some_and(|row| row.decisions.iter().any(|it| may_run(&it.decision.change)))
        });
        if stale.is_empty() {
            return;
        }
        let started = stale.clone();
        scope.spawn(move || {
            let mut has_new_source = false;
            for (key, run) in stale {
                has_new_source |= self.regrade(&key, &run);
            }
            if has_new_source
                && let Err(error) = error::catching_panics(|| self.compare_classmates())
            {
                self.lock().problem = Some(error.to_string());
            }
        });
        let is_running = |state: &mut super::ClassState| {
            started.iter().any(|it| state.graded[&it.0].run.is_some())
        };
        drop(
            self.regraded
                .wait_timeout_while(guard, PATIENCE, is_running),
        );
    }

    /// Makes the record of one submission anew. Returns whether another source counts now.
    fn regrade(&self, key: &Key, run: &Run) -> bool {
        let graded_with = decided(&self.lock().term, key);
        let graded = error::catching_panics(|| self.grade_row(key, &|event| run.watch(event)));
        let mut guard = self.lock();
        let state = &mut *guard;
        let own = state
            .graded
            .get_mut(key)
            .expect("no submission leaves an open class");
        let source = |record: &Option<Record>| record.as_ref().map(|it| it.source_digest.clone());
        let before = source(&own.record);
        (own.graded_with, own.run) = (graded_with, None);
        match graded {
            Ok(graded) => {
                let (row, record) = graded.unzip();
                let shown = |term: &Term| term.row(&key.0, &key.1).map(|it| it.shown.number);
                let before = shown(&state.term);
                note_shown(&mut state.term, row.as_slice());
                if shown(&state.term) != before {
                    state.problem = self
                        .store
                        .save_term(&state.term)
                        .err()
                        .map(|it| it.to_string());
                }
                own.record = record.map(Record::without_details);
            }
            Err(error) => state.problem = Some(error.to_string()),
        }
        self.regraded.notify_all();
        before != source(&own.record)
    }

    fn grade_row(&self, key: &Key, watcher: Watcher<'_>) -> Result<Option<(ClassRow, Record)>> {
        let (mut term, staff) = {
            let state = self.lock();
            let staff = state.from_classmates.get(key).cloned();
            (state.term.only(&key.0), staff.unwrap_or_default())
        };
        let rows = rows::of(&mut term, self.course, self.request, &self.store.files())?;
        let Some(mut row) = rows.into_iter().find(|it| it.assignment == key.1) else {
            return Ok(None);
        };
        let run = self.run(&term, watcher);
        let compared = run.compare(&mut row)?;
        let record = run.record_of(&row, &compared, staff);
        Ok(Some((row, record)))
    }

    /// Looks for copies anew, and has those graded again for whom that changes something.
    fn compare_classmates(&self) -> Result<()> {
        let mut term = self.lock().term.clone();
        let rows = rows::of(&mut term, self.course, self.request, &self.store.files())?;
        let found = from_classmates(&self.run(&term, &|_| {}), &rows);
        let mut guard = self.lock();
        let state = &mut *guard;
        for (key, staff) in found {
            let before = state.from_classmates.insert(key.clone(), staff.clone());
            if json!(before) != json!(staff)
                && let Some(row) = state.graded.get_mut(&key)
            {
                row.graded_with += "and other classmates";
            }
        }
        Ok(())
    }

    /// The record of `key` with all that its pages show. While it is being graded again, it is the last
    /// one, without the details.
    pub fn whole_record(&self, key: &Key) -> Result<Option<Record>> {
        {
            let state = self.lock();
            if state.progress(key).is_some() || state.problem.is_some() {
                return Ok(state.record(key).cloned());
            }
        }
        Ok(self.grade_row(key, &|_| {})?.map(|(_, record)| record))
    }

    pub(super) fn run<'r>(&'r self, term: &'r Term, watcher: Watcher<'r>) -> ClassRun<'r> {
        ClassRun {
            pipeline: &self.pipeline,
            store: self.store,
            term,
            request: self.request,
            watcher,
        }
    }
}
