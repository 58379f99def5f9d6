//! A class, from what intake found to its result folder.

mod delivery;
mod kept;
mod warnings;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use super::evidence::{Depth, Evidence};
use super::record::{self, Context};
use super::roster::Roster;
use super::{Pipeline, Watcher, command};
use crate::course::Course;
use crate::error::{Error, Result};
use crate::intake::{self, Class, Source, Submission, Work};
use crate::lms::feedback::Packed;
use crate::lms::gradebook::Gradebook;
use crate::lms::marks::MarkSheet;
use crate::outcome::{Record, Results, SCHEMA, Setup, Status, StudentView};
use crate::report::html;
use crate::score::Change;
use crate::store::{self, Decisions, Earlier, Saved, Scores, Store};

/// One run over a class.
pub struct Job<'a> {
    pub course: &'a Course,
    pub class: Class,
    pub folder: &'a Path,
    pub earlier: Earlier,
    pub decisions: Decisions,
    pub gradebook: Option<Gradebook>,
    pub options: Options,
}

#[derive(Clone, Copy)]
pub struct Options {
    pub is_quick: bool,
    /// Reuses no evidence.
    pub is_fresh: bool,
    /// Keeps the rows of the folder that this run does not hold.
    pub adds: bool,
    pub gives_feedback: bool,
}

/// What a run over a class came to.
pub struct Graded {
    pub results: Results,
    /// How many of its warnings were given before the first submission.
    pub warned: usize,
    /// How many submissions ran no case again.
    pub reused: usize,
    /// The scores that changed, if there was an earlier run.
    pub changes: Option<Vec<String>>,
    /// How many cells of the gradebook took a score, if there is one.
    pub filled: Option<usize>,
    /// What the feedback zip holds, if one was written.
    pub returned: Option<Packed>,
    pub failures: Vec<Error>,
}

/// What every submission of a run shares.
struct Desk<'a> {
    pipeline: &'a Pipeline<'a>,
    store: &'a Store,
    decisions: &'a Decisions,
    marks: &'a MarkSheet,
    roster: &'a Roster<'a>,
    /// Whether each assignment runs programs as the built-in course does.
    runs_as_built_in: HashMap<&'static str, bool>,
    options: Options,
    reused: AtomicUsize,
}

/// Grades the class and writes its folder. `warn` hears of what is amiss before the long work.
pub fn grade(job: Job<'_>, watcher: Watcher<'_>, warn: &dyn Fn(&str)) -> Result<Graded> {
    let Job {
        course,
        mut class,
        earlier,
        decisions,
        options,
        ..
    } = job;
    let mut warnings = [early_warnings(course, &class)?, decisions.warnings.clone()].concat();
    let handed_in = correct(&mut class.submissions, &decisions)?;
    let pipeline = Pipeline::start(course, &class.submissions)?;
    warnings.extend(pipeline.warning());
    let store = Store::open(job.folder)?;
    let marks = delivery::marks(&store, course, &decisions, &class.submissions, &earlier)?;
    warnings.extend_from_slice(marks.warnings());
    let before = Scores::of(&earlier.submissions);
    let others = kept::sort_out(&store, earlier, &class.submissions, options.adds)?;
    store.save_ledger(&decisions)?;
    warnings.iter().for_each(|warning| warn(warning));
    let warned = warnings.len();

    let kept_sources: Vec<Option<Source>> = others
        .kept
        .iter()
        .map(|row| store.saved_source(row))
        .collect();
    let new = class
        .submissions
        .iter()
        .zip(&handed_in)
        .map(|(found, own)| {
            (
                (found.assignment, found.id.as_str()),
                source_of(own.as_ref().unwrap_or(&found.work)),
            )
        });
    let old = others
        .kept
        .iter()
        .zip(&kept_sources)
        .map(|(row, source)| ((row.assignment.as_str(), row.id.as_str()), source.as_ref()));
    let runs_as_built_in = course
        .suites
        .iter()
        .map(|suite| Ok((suite.name(), suite.runs_as_built_in()?)));
    let desk = Desk {
        pipeline: &pipeline,
        store: &store,
        decisions: &decisions,
        marks: &marks,
        roster: &Roster::new(new.chain(old)),
        runs_as_built_in: runs_as_built_in.collect::<Result<_>>()?,
        options,
        reused: AtomicUsize::new(0),
    };
    let done = pipeline.each(
        &class.submissions,
        watcher,
        |found| desk.examine(found, watcher),
        |found, examined| desk.conclude(found, examined),
    )?;

    let mut results = Results {
        schema: SCHEMA,
        setup: pipeline.setup.clone(),
        submissions: done.results,
        ignored: class.ignored,
        warnings: Vec::new(),
    };
    warnings.extend(
        warnings::of(&results.submissions)
            .into_iter()
            .chain(others.warning.clone()),
    );
    let returned = delivery::feedback(
        &desk,
        &class.submissions,
        &results.submissions,
        &mut warnings,
    )?;
    warnings.extend(kept::stale_warning(&desk, &others.kept));
    kept::add_to(&mut results, &desk, &others)?;
    warnings.extend(warnings::of_absent(&decisions, &results));
    let filled = delivery::gradebook(&desk, job.gradebook.as_ref(), &results, &mut warnings)?;
    results.warnings = warnings;
    store.finish(&results, &others.dropped)?;
    Ok(Graded {
        changes: before.changes(&Scores::of(&results.submissions)),
        results,
        warned,
        reused: desk.reused.into_inner(),
        filled,
        returned,
        failures: done.failures,
    })
}

/// What is amiss with a class or its cases.
pub fn early_warnings(course: &Course, class: &Class) -> Result<Vec<String>> {
    let unfair = course
        .suites
        .iter()
        .filter_map(|suite| suite.unfair_cases().transpose());
    class
        .warnings
        .iter()
        .cloned()
        .map(Ok)
        .chain(unfair)
        .collect()
}

/// Puts the TA's corrected copies in place, and gives for each submission the work that one replaced.
fn correct(class: &mut [Submission], decisions: &Decisions) -> Result<Vec<Option<Work>>> {
    let correct = |found: &mut Submission| {
        let copy: Option<&PathBuf> = decisions
            .of(&found.id, found.assignment)
            .iter()
            .rev()
            .find_map(|decision| match &decision.change {
                Change::Source(path) => Some(path),
                _ => None,
            });
        let copy = copy
            .map(|path| intake::corrected_copy(path, &found.work))
            .transpose()?;
        Ok(copy.map(|copy| std::mem::replace(&mut found.work, Work::Source(copy))))
    };
    class.iter_mut().map(correct).collect()
}

fn source_of(work: &Work) -> Option<&Source> {
    match work {
        Work::Source(source) => Some(source),
        _ => None,
    }
}

impl Desk<'_> {
    /// The evidence for `found`, with its key if it has grown beyond what is saved.
    fn examine(
        &self,
        found: &Submission,
        watcher: Watcher<'_>,
    ) -> Result<(Evidence, Option<String>)> {
        let decisions = self.decisions.of(&found.id, found.assignment);
        let depth = Depth::new(self.options.is_quick, decisions);
        let examiner = self.pipeline.examiner(found, depth, watcher);
        let key = examiner.key(&found.work);
        let saved = self.store.evidence(&found.id, found.assignment);
        let saved =
            saved.filter(|saved| !self.options.is_fresh && Some(&saved.key) == key.as_ref());
        self.reused
            .fetch_add(usize::from(saved.is_some()), Ordering::Relaxed);
        let (evidence, has_grown) =
            examiner.examine(&found.work, saved.map(|saved| saved.evidence))?;
        Ok((evidence, key.filter(|_| has_grown)))
    }

    /// Saves all of one submission, and gives what the class's files need of it.
    fn conclude(
        &self,
        found: &Submission,
        examined: Result<(Evidence, Option<String>), &Error>,
    ) -> Result<Record> {
        let (id, assignment) = (found.id.as_str(), found.assignment);
        let mut staff = self.roster.staff((assignment, id));
        let evidence = match examined {
            Ok((evidence, None)) => evidence,
            Ok((evidence, Some(key))) => {
                self.store.save_evidence(
                    id,
                    assignment,
                    &Saved {
                        key,
                        evidence: &evidence,
                    },
                )?;
                evidence
            }
            Err(failure) => {
                staff.advice.push("The failure is the grader's own, and is not saved; the same command tries again.".to_owned());
                Evidence::not_run(Status::Error, &failure.to_string())
            }
        };
        let (suite, page) = (
            self.pipeline.tools(found).suite,
            store::student_page(id, assignment),
        );
        let context = Context {
            decisions: self.decisions.of(id, assignment),
            marked: self.marks.of(id, assignment),
            report: Some(page.clone()),
            command: command::for_student(suite, self.runs_as_built_in[assignment], &found.work),
            staff,
        };
        let record = record::record(suite, found, evidence, context);
        self.store
            .save(&page, html::student_page(&self.view(&record)).as_bytes())?;
        self.store.save_sources(&record, source_of(&found.work))?;
        self.save_staff_page(&self.pipeline.setup, record)
    }

    fn view(&self, record: &Record) -> StudentView {
        StudentView::new(&self.pipeline.setup, std::slice::from_ref(record), false)
    }

    /// Writes the staff page, and gives `record` without what only its pages need.
    fn save_staff_page(&self, setup: &Setup, record: Record) -> Result<Record> {
        let [previous, next] = self.roster.neighbours((&record.assignment, &record.id));
        let page = html::staff_page(setup, &record, previous, next);
        self.store.save(
            &store::staff_page(&record.id, &record.assignment),
            page.as_bytes(),
        )?;
        Ok(record.without_details())
    }

    /// `record` with the details that the folder has saved for it.
    fn with_details(&self, mut record: Record) -> Record {
        if let Some(source) = self.store.saved_source(&record) {
            record.sources = record::texts(&source);
        }
        let saved = self
            .store
            .evidence::<Evidence>(&record.id, &record.assignment);
        if let Some(Saved { evidence, .. }) = saved.filter(|_| record.status == Status::Graded) {
            record.failures = evidence.runs.clues.failures;
            record.staff.hidden_failures = evidence.runs.hidden_failures;
        }
        record
    }
}
