//! Has the stale submissions of an open class graded again, beside whatever else goes on.

use std::sync::{Arc, Mutex, PoisonError};
use std::thread::Scope;
use std::time::Duration;

use super::class::{ClassState, Key, OpenClass};
use crate::error::{self, Result};
use crate::outcome::Record;
use crate::pipeline::class::Purpose;
use crate::pipeline::{Event, Watcher};
use crate::score::Change;
use crate::text;

/// How long an answer waits for the new scores. One that runs no program takes a few milliseconds,
/// and the page follows any other by its progress.
const PATIENCE: Duration = Duration::from_millis(400);

/// How far grading one submission has come: the cases that are done, and the step after them.
#[derive(Default)]
pub struct Progress(Mutex<(usize, Option<&'static str>)>);

impl Progress {
    fn watch(&self, event: Event<'_>) {
        let mut progress = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        match event {
            Event::CaseFinished => *progress = (progress.0 + 1, None),
            Event::Doing(step) => progress.1 = Some(step),
            Event::CaseFailed(..) | Event::SubmissionFinished => {}
        }
    }

    pub fn words(&self) -> String {
        let (cases, step) = *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        step.map_or_else(
            || format!("{} done", text::count(cases, "case")),
            str::to_owned,
        )
    }
}

impl OpenClass<'_> {
    /// Starts to grade the submissions that are stale, and waits a moment for them.
    pub(super) fn catch_up<'scope>(&'scope self, scope: &'scope Scope<'scope, '_>) {
        let mut state = self.state();
        let mut stale = Vec::new();
        for (key, row) in &mut state.rows {
            if row.progress.is_none() && std::mem::take(&mut row.is_stale) {
                stale.push((key.clone(), row.progress.insert(Arc::default()).clone()));
            }
        }
        if stale.is_empty() {
            return;
        }
        // Those that may have to run a program come last, so that they hold up none of the others.
        stale.sort_by_key(|(key, _)| {
            let mut decisions = state.row(key).into_iter().flat_map(|row| &row.decisions);
            decisions.any(|it| {
                use Change::{Attempt, CpuMs, File, Source};
                matches!(
                    it.decision.change,
                    CpuMs(_) | File(_) | Source(_) | Attempt(_)
                )
            })
        });
        let started: Vec<Key> = stale.iter().map(|(key, _)| key.clone()).collect();
        scope.spawn(move || {
            let mut has_new_source = false;
            for (key, progress) in stale {
                let graded = error::catching_panics(|| self.grade(&key, &|it| progress.watch(it)));
                has_new_source |= self.note(&key, graded);
            }
            if has_new_source
                && let Err(error) = error::catching_panics(|| self.compare_classmates())
            {
                self.lock().problem = Some(error.to_string());
            }
        });
        let is_running =
            |state: &mut ClassState| started.iter().any(|it| state.rows[it].progress.is_some());
        drop(
            self.regraded
                .wait_timeout_while(state, PATIENCE, is_running),
        );
    }

    /// The whole record of `key`, and the number of the attempt that counts.
    fn grade(&self, key: &Key, watcher: Watcher<'_>) -> Result<Option<(Record, usize)>> {
        let (mut term, classmates) = {
            let state = self.lock();
            (state.term.only(&key.0), state.classmates.clone())
        };
        let mut rows = Vec::from_iter(self.row_of(&mut term, key)?);
        let run = self.run(Purpose::Grade, watcher);
        let (mut done, _) = run.regrade(&mut term, &mut rows, Some(classmates), |it| {
            Ok((it.record, it.row.counted().number))
        })?;
        Ok(done.results.pop())
    }

    /// Takes over what grading `key` came to. Returns whether another source counts now.
    fn note(&self, key: &Key, graded: Result<Option<(Record, usize)>>) -> bool {
        let mut state = self.lock();
        let source = |state: &ClassState| state.record(key).map(|it| it.source_digest.clone());
        let before = source(&state);
        let noted = graded.and_then(|graded| {
            let (record, number) = graded.unzip();
            state.rows.entry(key.clone()).or_default().record = record.map(Record::without_details);
            if let Some(number) = number.filter(|&it| it != state.attempt(key)) {
                state.term.row_mut(&key.0, &key.1).show(number);
                self.store.save_term(&state.term)?;
            }
            Ok(())
        });
        if let Err(error) = noted {
            state.problem = Some(error.to_string());
        }
        state.rows.entry(key.clone()).or_default().progress = None;
        self.regraded.notify_all();
        before != source(&state)
    }

    /// Looks for copies anew. Those for whom that changes something are stale.
    fn compare_classmates(&self) -> Result<()> {
        let mut term = self.lock().term.clone();
        let new = (self.run(Purpose::Grade, &|_| {})).classmates(&self.rows_of(&mut term)?);
        let mut state = self.lock();
        let old = std::mem::replace(&mut state.classmates, new.clone());
        for ((id, assignment), row) in &mut state.rows {
            row.is_stale |= !new.agrees(&old, id, assignment);
        }
        Ok(())
    }

    /// The record of `key` with all that its pages show. While it is being graded again, it is the last
    /// one, without the details.
    pub(super) fn whole_record(&self, key: &Key) -> Result<Option<Record>> {
        {
            let state = self.lock();
            if state.progress(key).is_some() || state.problem.is_some() {
                return Ok(state.record(key).cloned());
            }
        }
        Ok(self.grade(key, &|_| {})?.map(|(record, _)| record))
    }
}
