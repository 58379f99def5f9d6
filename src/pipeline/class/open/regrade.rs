//! Grades single students of an open class again, beside whatever else goes on.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::Scope;
use std::time::Duration;

use super::{Key, OpenClass, decided};
use crate::error::{self, Result};
use crate::outcome::{Record, StaffOnly};
use crate::pipeline::class::rows::{self, ClassRow};
use crate::pipeline::class::run::ClassRun;
use crate::pipeline::{Event, Watcher};
use crate::store::Term;
use crate::text;

/// How long an answer waits for the new scores. One that runs no program takes a few milliseconds,
/// and the page follows any other by its progress.
const PATIENCE: Duration = Duration::from_millis(400);

/// How far grading one student has come: the cases that are done, and the step after them.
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
        let shown = &mut term.row_mut(&row.id, row.assignment).shown;
        (shown.serial, shown.attempts) = (row.counted().serial, row.attempts.len());
    }
}

impl<'a> OpenClass<'a> {
    /// Starts to grade the students of whom the TA's files say something new, and waits a moment for
    /// them.
    pub fn catch_up<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let mut guard = self.state();
        let state = &mut *guard;
        let mut stale = Vec::new();
        for (id, student) in &mut state.students {
            if student.run.is_none() && student.graded_with != decided(&state.term, id) {
                stale.push((id.clone(), student.run.insert(Arc::default()).clone()));
            }
        }
        if stale.is_empty() {
            return;
        }
        let started = stale.clone();
        scope.spawn(move || {
            let mut has_new_source = false;
            for (id, run) in stale {
                has_new_source |= self.regrade(&id, &run);
            }
            if has_new_source
                && let Err(error) = error::catching_panics(|| self.compare_classmates())
            {
                self.lock().problem = Some(error.to_string());
            }
        });
        let is_running = |state: &mut super::ClassState| {
            started.iter().any(|it| state.students[&it.0].run.is_some())
        };
        drop(
            self.regraded
                .wait_timeout_while(guard, PATIENCE, is_running),
        );
    }

    /// Makes the records of one student anew. Returns whether another source of theirs counts now.
    fn regrade(&self, id: &str, run: &Run) -> bool {
        let graded_with = decided(&self.lock().term, id);
        let graded = error::catching_panics(|| self.grade_student(id, &|event| run.watch(event)));
        let mut guard = self.lock();
        let state = &mut *guard;
        let student = state
            .students
            .get_mut(id)
            .expect("no student leaves an open class");
        let sources = |records: &[Record]| -> Vec<_> {
            records.iter().map(|it| it.source_digest.clone()).collect()
        };
        let before = sources(&student.records);
        (student.graded_with, student.run) = (graded_with, None);
        match graded {
            Ok((rows, records)) => {
                note_shown(&mut state.term, &rows);
                student.records = records.into_iter().map(Record::without_details).collect();
            }
            Err(error) => state.problem = Some(error.to_string()),
        }
        self.regraded.notify_all();
        before != sources(&student.records)
    }

    fn grade_student(
        &self,
        id: &str,
        watcher: Watcher<'_>,
    ) -> Result<(Vec<ClassRow>, Vec<Record>)> {
        let (mut term, marks) = {
            let state = self.lock();
            (state.term.only(id), state.marks.clone())
        };
        let mut rows = rows::of(
            &mut term,
            self.course,
            &marks,
            self.request,
            &self.store.files(),
        )?;
        let run = self.run(&term, watcher);
        let mut records = Vec::new();
        for row in &mut rows {
            let compared = run.compare(row)?;
            let staff = self
                .lock()
                .from_classmates
                .get(&(id.to_owned(), row.assignment.to_owned()))
                .cloned();
            records.push(run.record_of(row, &compared, staff.unwrap_or_default()));
        }
        Ok((rows, records))
    }

    /// Looks for copies anew, and has those graded again for whom that changes something.
    fn compare_classmates(&self) -> Result<()> {
        let (mut term, marks) = {
            let state = self.lock();
            (state.term.clone(), state.marks.clone())
        };
        let rows = rows::of(
            &mut term,
            self.course,
            &marks,
            self.request,
            &self.store.files(),
        )?;
        let found = from_classmates(&self.run(&term, &|_| {}), &rows);
        let mut guard = self.lock();
        let state = &mut *guard;
        for (key, staff) in found {
            let before = state.from_classmates.insert(key.clone(), staff.clone());
            if let Some(student) = state
                .students
                .get_mut(&key.0)
                .filter(|_| serde_json::json!(before) != serde_json::json!(staff))
            {
                student.graded_with.clear();
            }
        }
        Ok(())
    }

    /// The record of `key` with all that its pages show. While it is being graded again, it is the last
    /// one, without the details.
    pub fn whole_record(&self, key: &Key) -> Result<Option<Record>> {
        {
            let state = self.lock();
            if state.progress(&key.0).is_some() || state.problem.is_some() {
                return Ok(state.record(key).cloned());
            }
        }
        let (_, records) = self.grade_student(&key.0, &|_| {})?;
        Ok(records.into_iter().find(|it| it.assignment == key.1))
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
