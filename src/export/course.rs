//! A fresh course for a TA: its `grader.toml` and its cases.

use crate::assignment::{Assignment, Draft, Kind};
use crate::course::{Config, Course, CourseFile, Suite, config};
use crate::error::{Error, Result};
use crate::outcome::Points;

/// What the name of a group's hidden twin starts with.
pub(super) const HIDDEN: &str = "hidden-";

const HIDDEN_HEADING: &str = "\
# The built-in groups are visible, and each shares its points with a hidden twin. Keep this folder
# from students. `grader init` writes a file that explains every other key.
schema = 1
";

/// The files of a course, and what its TA should know of it.
pub struct Fresh {
    pub files: Vec<CourseFile>,
    pub notes: Vec<String>,
}

impl Fresh {
    pub(super) fn new(config: &str, mut files: Vec<CourseFile>) -> Self {
        files.push(CourseFile::config(config.to_owned()));
        Self {
            files,
            notes: Vec::new(),
        }
    }

    pub fn built_in() -> Result<Self> {
        let cases = built_in(Config::built_in(), &Kind::PUZZLES)?
            .suites
            .iter()
            .flat_map(Suite::files)
            .collect();
        Ok(Self::new(config::DEFAULTS, cases))
    }

    /// The default configuration with the handouts of `course`, and the cases that `seed` gives.
    pub fn generated(course: &Config, puzzles: &[&'static str], seed: u64) -> Result<Self> {
        let (mut config, mut files) = (config::DEFAULTS.to_owned(), Vec::new());
        for suite in built_in(course, puzzles)?.suites {
            let heading = format!("\n[{}]\n", suite.name());
            config = config.replacen(&heading, &(heading.clone() + &handout_keys(&suite)), 1);
            files.extend(case_files(
                suite.name(),
                &*suite.assignment,
                "",
                suite.assignment.generate(seed)?,
            )?);
        }
        Ok(Self::new(&config, files))
    }

    /// The built-in groups, each beside a hidden one with other cases and half of the points.
    pub fn with_hidden_groups(
        course: &Config,
        puzzles: &[&'static str],
        seed: u64,
    ) -> Result<Self> {
        let (mut config, mut files, mut notes) =
            (HIDDEN_HEADING.to_owned(), Vec::new(), Vec::new());
        for suite in built_in(course, puzzles)?.suites {
            let keys = handout_keys(&suite);
            if !keys.is_empty() {
                config += &format!("\n[{}]\n{keys}", suite.name());
            }
            files.extend(suite.files());
            let known: Vec<_> = suite.cases.iter().map(|it| it.case.input_text()).collect();
            let known: Vec<&str> = known.iter().map(|it| &**it).collect();
            let drafts = suite.assignment.generate_unseen(seed, &known)?;
            if drafts.is_empty() {
                notes.push(format!(
                    "{} has no hidden groups, since its built-in cases are all the inputs there are of those sizes",
                    suite.name()
                ));
            } else {
                config += &twin_groups(&suite);
                files.extend(case_files(
                    suite.name(),
                    &*suite.assignment,
                    HIDDEN,
                    drafts,
                )?);
            }
        }
        Ok(Self {
            notes,
            ..Self::new(&config, files)
        })
    }

    pub fn cases(&self) -> usize {
        self.files
            .iter()
            .filter(|it| it.path.ends_with(".in"))
            .count()
    }
}

fn built_in(course: &Config, puzzles: &[&'static str]) -> Result<Course> {
    Course::load(course.handouts_alone()?, puzzles, None)
}

/// The lines of a puzzle's table that say how its handout differs from the built-in one.
fn handout_keys(suite: &Suite) -> String {
    let keys = toml::Table::try_from(&suite.settings.kind).expect("a kind is a plain table");
    let line = |(key, value)| format!("{key} = {value}\n");
    keys.into_iter().map(line).collect()
}

/// The tables of each group and of its hidden twin.
fn twin_groups(suite: &Suite) -> String {
    let (mut tables, assignment) = (String::new(), suite.name());
    for group in &suite.groups {
        let (name, half) = (&group.name, Points(group.points.0 / 2));
        let rest = Points(group.points.0 - half.0);
        tables += &format!(
            "\n[{assignment}.groups.{name}]\npoints = {rest}\n\
             \n[{assignment}.groups.{HIDDEN}{name}]\npoints = {half}\nhidden = true\n"
        );
        tables.extend(
            group
                .needs
                .iter()
                .map(|needs| format!("needs = \"{HIDDEN}{needs}\"\n")),
        );
    }
    tables
}

/// The files of `drafts`, with `prefix` before the name of each group.
pub(super) fn case_files(
    assignment_name: &str,
    assignment: &dyn Assignment,
    prefix: &str,
    drafts: Vec<Draft>,
) -> Result<Vec<CourseFile>> {
    let mut files = Vec::new();
    for draft in drafts {
        let name = format!("{prefix}{}/{}", draft.group, draft.name);
        let case = assignment.read_case(&draft.input).map_err(|bad| {
            Error::Grader(format!(
                "the generated case {name} is unusable: {}",
                bad.cause
            ))
        })?;
        files.extend(CourseFile::case(
            assignment_name,
            &name,
            case.input(),
            &case.answer()?,
        ));
    }
    Ok(files)
}
