//! A result folder that is held open for review. It grades a submission again whenever the TA's files
//! say something new about it, and writes no page or table.

mod edits;
mod regrade;

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

pub use edits::{Proposal, Refusal, Withdrawal};
use regrade::Run;

use super::rows::ClassRow;
use super::run::ClassRun;
use super::{Prepared, Request, ignored, prepare, warnings};
use crate::course::Course;
use crate::digest::Digest;
use crate::error::{Error, Result};
use crate::outcome::{Ignored, Record, Results, SCHEMA, Setup, StaffOnly};
use crate::pipeline::{Pipeline, Watcher};
use crate::report::natural_key;
use crate::score::Change;
use crate::store::adjustments::{self, Adjustments, AdjustmentsFile};
use crate::store::marks::Sheets;
use crate::store::{self, Applied, Questions, Store, Term};

/// A submission by its id and its assignment.
pub type Key = (String, String);

pub struct OpenClass<'a> {
    request: &'a Request<'a>,
    store: &'a Store,
    course: &'a Course,
    pipeline: Pipeline<'a>,
    state: Mutex<ClassState>,
    /// Tells of each submission that has been graded again.
    regraded: Condvar,
}

/// The class as the TA's files last made it.
pub struct ClassState {
    term: Term,
    pub adjustments: Adjustments,
    /// The TA's files as they were when they were last read.
    versions: Vec<FileVersion>,
    /// Why those files cannot be used. Until that is mended, all else here is from before.
    pub problem: Option<String>,
    graded: BTreeMap<Key, OpenRow>,
    /// What comparing with the class has found for each submission.
    from_classmates: BTreeMap<Key, StaffOnly>,
    ignored: Vec<Ignored>,
    warnings: Vec<String>,
}

struct OpenRow {
    /// Without its details. `None` once the TA has chosen its only file for another assignment.
    record: Option<Record>,
    /// The decisions and marks that the record was made with.
    graded_with: String,
    run: Option<Arc<Run>>,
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
        store.save_all(
            &mut prepared.term,
            &mut prepared.adjustments,
            &mut prepared.sheets,
        )?;
        let versions = file_versions(store);
        let (mut term, mut rows) = (
            std::mem::take(&mut prepared.term),
            std::mem::take(&mut prepared.rows),
        );
        let course = &prepared.course;
        let submissions = rows
            .iter()
            .flat_map(|row| &row.attempts)
            .map(|it| &it.submission);
        let pipeline = Pipeline::start(course, &submissions.collect::<Vec<_>>())?;
        let run = ClassRun {
            pipeline: &pipeline,
            store,
            term: &term,
            request,
            watcher,
        };
        let compared = run.compare_attempts(&mut rows)?;
        let from_classmates = regrade::from_classmates(&run, &rows);
        let class: Vec<_> = rows.iter().zip(&compared).collect();
        let record = |&(row, compared): &(&ClassRow, _)| {
            let staff = from_classmates[&(row.id.clone(), row.assignment.to_owned())].clone();
            Ok(run.record_of(row, compared, staff).without_details())
        };
        let records = pipeline.each(&class, watcher, record, |_, it| {
            it.map_err(|it| Error::Grader(it.to_string()))
        })?;

        regrade::note_shown(&mut term, &rows);
        store.save_term(&term)?;
        let mut records: BTreeMap<Key, Record> = records
            .results
            .into_iter()
            .map(|it| ((it.id.clone(), it.assignment.clone()), it))
            .collect();
        let keys = term
            .rows()
            .filter(|it| !it.2.attempts.is_empty())
            .map(|(id, assignment, _)| (id.to_owned(), assignment.to_owned()));
        let graded = keys.map(|key| {
            let (record, graded_with) = (records.remove(&key), decided(&term, &key));
            (
                key,
                OpenRow {
                    record,
                    graded_with,
                    run: None,
                },
            )
        });
        let graded = graded.collect();
        let state = ClassState {
            adjustments: prepared.adjustments.content.clone(),
            ignored: ignored(&rows, &term),
            warnings: prepared
                .warnings
                .iter()
                .cloned()
                .chain(pipeline.warning())
                .collect(),
            problem: None,
            term,
            versions,
            graded,
            from_classmates,
        };
        Ok(Self {
            request,
            store,
            course,
            pipeline,
            state: Mutex::new(state),
            regraded: Condvar::new(),
        })
    }

    pub fn setup(&self) -> &Setup {
        &self.pipeline.setup
    }

    /// The class, with any edit by hand taken up. No edit is made here while this is held.
    pub fn state(&self) -> MutexGuard<'_, ClassState> {
        let mut state = self.lock();
        let versions = file_versions(self.store);
        if versions != state.versions {
            state.versions = versions;
            let read = AdjustmentsFile::read(self.store.root());
            let taken = read.and_then(|file| self.take(&mut state, file, &[]));
            state.problem = taken.err().map(|it| it.to_string());
        }
        state
    }

    fn lock(&self) -> MutexGuard<'_, ClassState> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes `file` and the marks on the disk those of the class, and saves what is new in them,
    /// if the submissions of `keys` can be graded with them.
    fn take(&self, state: &mut ClassState, mut file: AdjustmentsFile, keys: &[&Key]) -> Result<()> {
        let (mut term, mut questions) = (state.term.clone(), Questions::default());
        term.bind(&mut file, &mut questions)?;
        prepare::check_entries(&term, self.course)?;
        let mut sheets = Sheets::read(self.store.root(), &mut term, &mut questions)?;
        questions.check()?;
        for (id, _) in keys {
            self.rows_of(&mut term.only(id))?;
        }
        sheets.save(self.store)?;
        file.save(self.store)?;
        (state.term, state.adjustments) = (term, file.content);
        Ok(())
    }

    /// The whole class, as its page shows it.
    pub fn results(&self) -> Results {
        let state = self.state();
        let submissions: Vec<Record> = state
            .graded
            .values()
            .filter_map(|it| it.record.clone())
            .collect();
        Results {
            schema: SCHEMA,
            setup: self.setup().clone(),
            warnings: [state.warnings.clone(), warnings::of_records(&submissions)].concat(),
            ignored: state.ignored.clone(),
            put_away: state.adjustments.put_away.clone(),
            submissions,
        }
    }
}

impl ClassState {
    /// One assignment after the other, each by name.
    pub fn records(&self) -> Vec<&Record> {
        let mut records: Vec<&Record> = self.graded.values().flat_map(|it| &it.record).collect();
        records.sort_by_cached_key(|it| (it.assignment.clone(), natural_key(&it.id)));
        records
    }

    pub fn record(&self, key: &Key) -> Option<&Record> {
        self.graded.get(key)?.record.as_ref()
    }

    /// What the folder remembers of a submission.
    pub fn row(&self, (id, assignment): &Key) -> Option<&store::Row> {
        self.term.row(id, assignment)
    }

    /// The decisions and marks that hold for the attempt that counts.
    pub fn applied(&self, key: &Key) -> Applied {
        let applied = |row: &store::Row| row.applied(row.shown.number);
        self.row(key).map(applied).unwrap_or_default()
    }

    /// Changes with every decision about a submission, so that one made in ignorance of another shows.
    pub fn version(&self, key: &Key) -> String {
        let decisions = self.row(key).into_iter().flat_map(|row| &row.decisions);
        let digest = decisions.fold(Digest::default(), |digest, it| {
            digest.value(&(&it.decision.change, it.for_attempt))
        });
        digest.hex()[..16].to_owned()
    }

    /// How far grading a submission again has come, while its record is not up to date.
    pub fn progress(&self, key: &Key) -> Option<String> {
        let row = self.graded.get(key)?;
        let waits = || (row.graded_with != decided(&self.term, key)).then(|| "starting".to_owned());
        row.run.as_ref().map(|it| it.progress()).or_else(waits)
    }

    /// The ids of the submissions that are being graded again.
    pub fn running(&self) -> Vec<&str> {
        let running = self.graded.iter().filter(|it| it.1.run.is_some());
        running.map(|((id, _), _)| id.as_str()).collect()
    }
}

/// All that the TA has decided and typed for a submission, as a text to compare. A file that is chosen
/// for another of the student's assignments may be taken from this one.
fn decided(term: &Term, (id, assignment): &Key) -> String {
    let mut text = String::new();
    for (name, row) in term.students.get(id).into_iter().flat_map(|it| &it.rows) {
        let is_own = name == assignment;
        for entry in row
            .decisions
            .iter()
            .filter(|it| is_own || matches!(it.decision.change, Change::File(_)))
        {
            text += &format!("{:?}", (name, &entry.decision, entry.for_attempt));
        }
        text.extend(is_own.then(|| format!("{:?}", (&row.marked, row.is_dropped))));
    }
    text
}

/// Those of `adjustments.toml` and of the files of marks.
fn file_versions(store: &Store) -> Vec<FileVersion> {
    let entries = fs::read_dir(store.root()).into_iter().flatten().flatten();
    let is_read =
        |name: String| name == adjustments::FILE_NAME || name.to_lowercase().starts_with("marks");
    let files = entries.filter(|it| it.file_name().into_string().is_ok_and(is_read));
    let files = files.filter_map(|it| fs::metadata(it.path()).ok());
    let mut versions: Vec<FileVersion> = files
        .map(|it| (it.ino(), it.len(), it.modified().ok()))
        .collect();
    versions.sort();
    versions
}
