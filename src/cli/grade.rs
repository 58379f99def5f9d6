//! `grader grade`: a class, from its download to its result folder.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::format::Format;
use super::options::{CourseArgs, Subject};
use super::{Exit, console, dry_run, start_pipeline};
use crate::course::{Course, Suite};
use crate::error::{Error, Result};
use crate::intake;
use crate::lms::gradebook::Gradebook;
use crate::outcome::{Record, Results, SCHEMA, Status};
use crate::pipeline::{self, Evidence, Pipeline};
use crate::report::terminal;
use crate::store::{self, Adjustments, Store};
use crate::text;
use crate::trial::Detail;

#[derive(clap::Args)]
pub struct Args {
    /// The class: a folder, a zip or a tar.gz, as the LMS gave it
    path: PathBuf,
    /// The result folder; run again with the same one to regrade or to go on
    #[arg(short, long, value_name = "DIR", required_unless_present = "dry_run")]
    output: Option<PathBuf>,
    #[command(flatten)]
    course: CourseArgs,
    /// Fill in this LMS export, and write it to DIR/gradebook.csv
    #[arg(long, value_name = "FILE")]
    gradebook: Option<PathBuf>,
    /// The gradebook's column to fill, if it has several; once for each assignment
    #[arg(long, value_name = "[ASSIGNMENT=]TITLE", requires = "gradebook")]
    column: Vec<String>,
    /// Show who was found and which file would be graded; run and write nothing
    #[arg(long)]
    dry_run: bool,
    /// Reuse nothing from an earlier run
    #[arg(long)]
    fresh: bool,
    /// What goes to standard output
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

pub fn run(args: &Args) -> Result<Exit> {
    if args.format == Format::Gradescope {
        return Err(Error::Input(
            "--format gradescope is for one submission; use it with `grader check`".to_owned(),
        ));
    }
    let config = args.course.config(Subject::Class(&args.path))?;
    let class = intake::class(
        &args.path,
        &args.course.search(&config.wanted()),
        args.output.as_deref(),
    )?;
    class
        .warnings
        .iter()
        .for_each(|warning| console::warn(warning));
    let course = args.course.course_for(config, &class.submissions)?;
    for suite in &course.suites {
        suite
            .unfair_cases()?
            .inspect(|warning| console::warn(warning));
    }
    let assignments: Vec<&str> = course.suites.iter().map(Suite::name).collect();
    let gradebook = args
        .gradebook
        .as_deref()
        .map(|path| Gradebook::open(path, &args.column, &assignments))
        .transpose()?;
    let Some(output) = args.output.as_deref().filter(|_| !args.dry_run) else {
        return dry_run::print(&class, args.format == Format::Json);
    };

    let pipeline = start_pipeline(&course, &class.submissions)?;
    let store = Store::open(output)?;
    let adjustments = store.adjustments(&course, &class.submissions)?;
    let job = Job {
        args,
        course: &course,
        pipeline,
        store,
        adjustments,
        reused: AtomicUsize::new(0),
        failures: Mutex::default(),
    };
    let progress = console::progress("Grading", class.submissions.len());
    let submissions = pipeline::in_turn(&class.submissions, |found| {
        job.grade(found).inspect(|_| progress.inc(1))
    });
    progress.finish_and_clear();

    let results = Results {
        schema: SCHEMA,
        setup: job.pipeline.setup.clone(),
        submissions: submissions?,
        ignored: class.ignored,
        warnings: class.warnings,
    };
    job.finish(&results, class.layout, gradebook.as_ref())
}

/// One run over a class.
struct Job<'a> {
    args: &'a Args,
    course: &'a Course,
    pipeline: Pipeline<'a>,
    store: Store,
    adjustments: Adjustments,
    reused: AtomicUsize,
    /// Our own failures. Each makes one submission `error`, and the run goes on.
    failures: Mutex<Vec<Error>>,
}

impl Job<'_> {
    /// Fails only if the result cannot be saved.
    fn grade(&self, found: &intake::Submission) -> Result<Record> {
        let suite = self.pipeline.lane(found).suite;
        let mut submission = pipeline::record(
            suite,
            found,
            self.evidence(found)?,
            self.adjustments.of(found),
        );
        // For the student's own folder, where they have the source and the course's files.
        let config = self
            .course
            .config
            .path
            .as_ref()
            .and_then(|path| path.file_name())
            .map(Path::new);
        let file = submission.file.as_deref().unwrap_or(".");
        let needs_flag = file.rsplit('/').next() != Some(&suite.settings.source);
        submission.command =
            self.args
                .course
                .check_command(file, needs_flag.then_some(suite.name()), config);
        self.store
            .save_page(&self.pipeline.setup, &mut submission)?;
        Ok(submission)
    }

    fn evidence(&self, found: &intake::Submission) -> Result<Evidence> {
        let key = self.pipeline.evidence_key(found);
        let saved = key
            .as_ref()
            .filter(|_| !self.args.fresh)
            .and_then(|key| self.store.evidence(found, key));
        let evidence = match saved {
            Some(mut saved) => {
                self.reused.fetch_add(1, Ordering::Relaxed);
                match self.pipeline.check_new_rules(found, &mut saved) {
                    Ok(false) => return Ok(saved),
                    checked => checked.map(|_| saved),
                }
            }
            None => self.pipeline.examine(found, Detail::Brief),
        };
        match (evidence, key) {
            (Ok(evidence), Some(key)) => self
                .store
                .save_evidence(found, key, &evidence)
                .map(|()| evidence),
            (Ok(evidence), None) => Ok(evidence),
            (Err(error), _) => {
                let evidence = Evidence::not_run(Status::Error, &error.to_string());
                self.failures
                    .lock()
                    .expect("nothing panics under this lock")
                    .push(error);
                Ok(evidence)
            }
        }
    }

    /// Writes the class's files, and tells the TA what happened.
    fn finish(
        self,
        results: &Results,
        layout: &str,
        gradebook: Option<&Gradebook>,
    ) -> Result<Exit> {
        let changes = self.store.finish(results)?;
        let shown = |file: &str| text::one_line(&self.store.path(file).display().to_string());
        let mut summary = format!(
            "Graded {} from {layout}",
            text::count(results.submissions.len(), "submission")
        );
        summary += &match self.reused.load(Ordering::Relaxed) {
            0 => ".\n".to_owned(),
            reused => format!("; {reused} reused from an earlier run.\n"),
        };
        summary += &match changes.as_deref() {
            None => String::new(),
            Some([]) => "No score changed.\n".to_owned(),
            Some(changes) => format!("Changed scores:\n  {}\n", changes.join("\n  ")),
        };
        summary += &format!(
            "Open {}; the scores are in {}.\n",
            shown(store::INDEX),
            shown(store::GRADES)
        );

        let mut warnings = Vec::new();
        if let Some(gradebook) = gradebook {
            let filled = gradebook.fill(&results.submissions)?;
            self.store.save_gradebook(&filled.bytes)?;
            summary += &format!(
                "Upload {}: {} filled in.\n",
                shown(store::GRADEBOOK),
                text::count(filled.filled, "score")
            );
            warnings = filled.warnings;
        } else if self.store.path(store::GRADEBOOK).exists() {
            warnings.push(format!(
                "{} is from an earlier run; pass --gradebook to bring it up to date",
                shown(store::GRADEBOOK)
            ));
        }
        warnings.extend(newer_compiler_warning(results));

        self.args.format.print(results, Path::new(""), || {
            terminal::class(results, &console::layout()) + "\n" + &summary
        })?;
        if self.args.format != Format::Text {
            console::tell(&summary);
        }
        warnings.iter().for_each(|warning| console::warn(warning));
        let failures = self
            .failures
            .into_inner()
            .expect("nothing panics under this lock");
        match failures.first() {
            None => Ok(Exit::Success),
            Some(first) => Err(Error::Grader(format!(
                "{} could not be graded, through no fault of the student; the same command tries \
                 again. The first cause: {first}",
                text::count(failures.len(), "submission")
            ))),
        }
    }
}

/// Tells the TA of the students who got zero only because this compiler is stricter than older ones.
fn newer_compiler_warning(results: &Results) -> Option<String> {
    let hit = results.submissions.iter().filter_map(|submission| {
        let hint = submission
            .hints
            .iter()
            .find(|hint| hint.name == "newer-compiler")?;
        Some((submission.id.as_str(), &hint.message))
    });
    let (ids, messages): (Vec<&str>, Vec<&String>) = hit.unzip();
    Some(format!(
        "{} did not compile: {}",
        text::list(ids, 10),
        messages.first()?
    ))
}
