//! A result folder that is held open for review: its records, and the TA's files as they were last
//! read. It writes no page or table.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use super::catch_up::Progress;
use crate::course::Course;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::outcome::{Ignored, Record, Results, SCHEMA, Setup};
use crate::pipeline::class::{self, ClassRow, ClassRun, Prepared, Purpose, Request};
use crate::pipeline::{Classmates, Pipeline, Watcher};
use crate::report::natural_key;
use crate::store::adjustments::{self, Adjustments, AdjustmentsFile};
use crate::store::marks::Sheets;
use crate::store::{self, Applied, Questions, Store, Term};

/// A submission by its id and its assignment.
pub type Key = (String, String);

pub struct OpenClass<'a> {
    request: &'a Request<'a>,
    pub(super) store: &'a Store,
    pub(super) course: &'a Course,
    pipeline: Pipeline<'a>,
    state: Mutex<ClassState>,
    /// Tells of each submission that has been graded again.
    pub(super) regraded: Condvar,
}

/// The class as the TA's files last made it.
pub struct ClassState {
    pub(super) term: Term,
    pub(super) adjustments: Adjustments,
    /// The TA's files as they were when they were last read.
    versions: Vec<FileVersion>,
    /// Why those files cannot be used. Until that is mended, all else here is from before.
    pub(super) problem: Option<String>,
    pub(super) rows: BTreeMap<Key, OpenRow>,
    pub(super) classmates: Arc<Classmates>,
    ignored: Vec<Ignored>,
    warnings: Vec<String>,
}

#[derive(Default)]
pub(super) struct OpenRow {
    /// Without its details. `None` for a submission that is not in the class, such as a dropped one.
    pub record: Option<Record>,
    /// Whether something that the record depends on has changed since its grading began.
    pub is_stale: bool,
    /// While it is being graded again.
    pub progress: Option<Arc<Progress>>,
}

/// A file's inode, length and time of change.
type FileVersion = (u64, u64, Option<SystemTime>);

impl<'a> OpenClass<'a> {
    /// Makes the records of a class that was `prepared` with no download. Where the folder's evidence
    /// still holds, no program runs.
    pub fn new(
        prepared: &'a mut Prepared,
        request: &'a Request<'a>,
        store: &'a Store,
        watcher: Watcher<'_>,
    ) -> Result<Self> {
        let (course, mut rows) = (&prepared.course, std::mem::take(&mut prepared.rows));
        let (pipeline, mut term) = (
            class::start(course, &rows)?,
            std::mem::take(&mut prepared.term),
        );
        store.save_all(&mut term, &mut prepared.adjustments, &mut prepared.sheets)?;
        prepared.warnings.extend(pipeline.warnings());
        let (versions, purpose) = (file_versions(store), Purpose::Grade);
        let run = ClassRun {
            pipeline: &pipeline,
            course,
            store,
            request,
            watcher,
            purpose,
        };
        let (done, classmates) = run.regrade(&mut term, &mut rows, None, |it| {
            Ok(it.record.without_details())
        })?;
        let mut open = BTreeMap::new();
        for (row, record) in rows.iter().zip(done.results) {
            term.row_mut(&row.id, row.assignment)
                .show(row.counted().number);
            let (key, record) = ((row.id.clone(), row.assignment.to_owned()), Some(record));
            open.insert(
                key,
                OpenRow {
                    record,
                    ..OpenRow::default()
                },
            );
        }
        let state = ClassState {
            adjustments: prepared.adjustments.content.clone(),
            ignored: class::ignored(&rows, &term),
            warnings: prepared.warnings.clone(),
            problem: None,
            rows: open,
            term,
            versions,
            classmates,
        };
        store.save_term(&state.term)?;
        Ok(Self {
            request,
            store,
            course,
            pipeline,
            state: Mutex::new(state),
            regraded: Condvar::new(),
        })
    }

    pub(super) fn setup(&self) -> &Setup {
        &self.pipeline.setup
    }

    /// The class, with any edit by hand taken up. No edit is made here while this is held.
    pub(super) fn state(&self) -> MutexGuard<'_, ClassState> {
        let mut state = self.lock();
        let versions = file_versions(self.store);
        if versions != state.versions {
            state.versions = versions;
            let read = AdjustmentsFile::read(self.store.root());
            let taken = read.and_then(|file| self.take(&mut state, file));
            state.problem = taken.err().map(|it| it.to_string());
        }
        state
    }

    pub(super) fn lock(&self) -> MutexGuard<'_, ClassState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes `file` and the marks on the disk those of the class, and saves what is new in them.
    pub(super) fn take(&self, state: &mut ClassState, mut file: AdjustmentsFile) -> Result<()> {
        let (mut term, mut questions) = (state.term.clone(), Questions::default());
        term.bind(&mut file, &mut questions)?;
        class::check_entries(&term, self.course)?;
        let mut sheets = Sheets::read(self.store.root(), &mut term, &mut questions)?;
        questions.check()?;
        sheets.save(self.store)?;
        file.save(self.store)?;
        // A file that is chosen for one of a student's assignments may be taken from another.
        for ((id, new), old) in term.students.iter().zip(state.term.students.values()) {
            if !(new.rows.values().zip(old.rows.values())).all(|(new, old)| new.is_judged_as(old)) {
                for name in new.rows.keys() {
                    let row = state.rows.entry((id.clone(), name.clone())).or_default();
                    row.is_stale = true;
                }
            }
        }
        (state.term, state.adjustments) = (term, file.content);
        Ok(())
    }

    /// The rows of `term` that are in the class.
    pub(super) fn rows_of(&self, term: &mut Term) -> Result<Vec<ClassRow>> {
        class::rows_of(term, self.course, self.request, &self.store.files())
    }

    /// The row of `key` in `term`, which needs to hold only that student.
    pub(super) fn row_of(&self, term: &mut Term, key: &Key) -> Result<Option<ClassRow>> {
        Ok(self
            .rows_of(term)?
            .into_iter()
            .find(|it| it.assignment == key.1))
    }

    pub(super) fn run<'r>(&'r self, purpose: Purpose, watcher: Watcher<'r>) -> ClassRun<'r> {
        let Self {
            pipeline,
            course,
            store,
            request,
            ..
        } = self;
        ClassRun {
            pipeline,
            course,
            store,
            request,
            watcher,
            purpose,
        }
    }

    /// The whole class, as its page shows it.
    pub(super) fn results(&self) -> Results {
        let state = self.state();
        let submissions: Vec<Record> = state
            .rows
            .values()
            .filter_map(|it| it.record.clone())
            .collect();
        Results {
            schema: SCHEMA,
            setup: self.setup().clone(),
            warnings: [state.warnings.clone(), class::warnings_of(&submissions)].concat(),
            ignored: state.ignored.clone(),
            put_away: state.adjustments.put_away.clone(),
            submissions,
        }
    }
}

impl ClassState {
    pub(super) fn check_usable(&self) -> Result<()> {
        (self.problem.clone()).map_or(Ok(()), |problem| Err(Error::Input(problem)))
    }

    /// One assignment after the other, each by name.
    pub(super) fn records(&self) -> Vec<&Record> {
        let mut records: Vec<&Record> = self.rows.values().flat_map(|it| &it.record).collect();
        records.sort_by_cached_key(|it| (it.assignment.clone(), natural_key(&it.id)));
        records
    }

    pub(super) fn record(&self, key: &Key) -> Option<&Record> {
        self.rows.get(key)?.record.as_ref()
    }

    /// What the folder remembers of a submission.
    pub(super) fn row(&self, (id, assignment): &Key) -> Option<&store::Row> {
        self.term.row(id, assignment)
    }

    /// The number of the attempt that the pages show.
    pub(super) fn attempt(&self, key: &Key) -> usize {
        self.row(key).map_or(0, |row| row.shown.number)
    }

    /// The decisions and marks that hold for that attempt.
    pub(super) fn applied(&self, key: &Key) -> Applied {
        let applied = self.row(key).map(|row| row.applied(row.shown.number));
        applied.unwrap_or_default()
    }

    /// Changes with every decision about a submission, so that one made in ignorance of another shows.
    pub(super) fn version(&self, key: &Key) -> String {
        let decisions = self.row(key).into_iter().flat_map(|row| &row.decisions);
        let digest = decisions.fold(Digest::default(), |digest, it| {
            digest.value(&(&it.decision.change, &it.decision.reason, it.for_attempt))
        });
        digest.hex()[..16].to_owned()
    }

    /// How far grading a submission again has come, while its record is not up to date.
    pub(super) fn progress(&self, key: &Key) -> Option<String> {
        let row = self.rows.get(key)?;
        let running = row.progress.as_ref().map(|it| it.words());
        running.or_else(|| row.is_stale.then(|| "starting".to_owned()))
    }

    /// The ids of the submissions that are being graded again.
    pub(super) fn running(&self) -> Vec<&str> {
        let running = self.rows.iter().filter(|it| it.1.progress.is_some());
        running.map(|((id, _), _)| id.as_str()).collect()
    }
}

/// Those of `adjustments.toml` and of the files of marks.
fn file_versions(store: &Store) -> Vec<FileVersion> {
    let entries = fs::read_dir(store.root()).into_iter().flatten().flatten();
    let is_read = |name: String| {
        name == adjustments::FILE_NAME
            || name.eq_ignore_ascii_case(store::MARKS)
            || store::is_further_sheet(&name)
    };
    let files = entries.filter(|it| it.file_name().into_string().is_ok_and(is_read));
    let files = files.filter_map(|it| fs::metadata(it.path()).ok());
    let mut versions: Vec<FileVersion> = files
        .map(|it| (it.ino(), it.len(), it.modified().ok()))
        .collect();
    versions.sort();
    versions
}
