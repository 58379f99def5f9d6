//! The workflow for a submission repo, with the folder that it reads.

use std::collections::BTreeMap;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use walkdir::{DirEntry, WalkDir};

use super::program;
use crate::atomic;
use crate::c::lex;
use crate::course::{Config, Course, CourseFile, NamedProgram, Role, Suite};
use crate::error::{Error, Result};
use crate::intake::{self, Source};
use crate::outcome::Points;
use crate::text::{self, one_line};

/// The two things that the export writes, below the repo's root.
const WORKFLOW: &str = ".github/workflows/grader.yml";
const FOLDER: &str = ".github/grader";
/// The course's settings, from the root of an exported repo.
pub const CONFIG: &str = ".github/grader/grader.toml";
/// What tells students how to use them.
pub const README: &str = ".github/grader/README.md";

/// Where the job gets the grader from.
pub enum Binary<'a> {
    /// The repo, into which this file, or else the running program, is copied.
    Copied(Option<&'a Path>),
    /// A download, which must have this SHA-256 digest.
    Downloaded { url: &'a str, sha256: &'a str },
}

/// The root of the exported repo that the current folder lies in, as a path from that folder.
pub fn repo_here() -> Option<PathBuf> {
    let depth = std::env::current_dir().ok()?.components().count();
    let mut roots = (0..depth).map(|up| std::iter::repeat_n("..", up).collect::<PathBuf>());
    roots.find(|root| root.join(CONFIG).is_file())
}

/// The assignment that the repo at `root` was exported for, if it was only one.
pub fn exported_assignment(root: &Path) -> Option<String> {
    let readme = fs::read_to_string(root.join(README)).ok()?;
    let (_, rest) = readme.split_once(" --assignment ")?;
    rest.split_whitespace().next().map(str::to_owned)
}

/// A warning for each secret of `course` that lies in `repo` itself, where students will see it.
pub fn exposed_secrets(course: &Course, repo: &Path) -> Vec<String> {
    let is_inside = |path: &Path| {
        let places = (path.canonicalize(), repo.canonicalize());
        matches!(places, (Ok(path), Ok(repo)) if path.starts_with(&repo))
    };
    let mut warnings = Vec::new();
    for suite in &course.suites {
        if suite.groups.iter().any(|group| group.hidden) && is_inside(Path::new(&suite.origin)) {
            warnings.push(format!(
                "{} holds hidden cases, and lies inside the repo; do not commit it",
                suite.origin
            ));
        }
        for program in secret_programs(&course.config, suite.name()).filter(|it| is_inside(it.path))
        {
            warnings.push(format!(
                "{} is not for students, and lies inside the repo; do not commit it",
                program.path.display()
            ));
        }
    }
    warnings
}

fn secret_programs<'a>(config: &'a Config, name: &str) -> impl Iterator<Item = NamedProgram<'a>> {
    let programs = config.settings(name).programs(name).into_iter();
    programs.filter(|it| matches!(it.role, Role::Solution | Role::Generator))
}

/// A sentence on each checker, since students can read it. It is an error if one would bring with it
/// a file of any solution or generator of the course.
pub fn shown_checkers(course: &Course) -> Result<Vec<String>> {
    let (mut notes, config) = (Vec::new(), &course.config);
    for suite in &course.suites {
        let programs = suite.settings.programs(suite.name());
        let Some(checker) = programs.iter().find(|it| it.role == Role::Checker) else {
            continue;
        };
        let (shown, path) = (checker.files()?, checker.path.display());
        let is_shown = |file: &CourseFile| {
            let text = text::clean(&file.bytes);
            !text.is_empty() && shown.iter().any(|it| text::clean(&it.bytes) == text)
        };
        for secret in config
            .all_names()
            .flat_map(|it| secret_programs(config, it))
        {
            // A later week's program may not be written yet.
            if let Some(file) = secret.files().into_iter().flatten().find(is_shown) {
                return Err(Error::Input(format!(
                    "the checker {path} holds or includes {}, which students must not get, as it is \
                     part of a solution or a generator. Move what the checker needs into its own \
                     source, and let it read the answer's file",
                    secret.original(&file).display()
                )));
            }
        }
        let others = shown.iter().skip(1).map(|it| checker.original(it));
        let others: String = others.map(|it| format!(" and {}", it.display())).collect();
        notes.push(format!(
            "students can read the checker {path}{others}, so it should not show how to solve {}",
            suite.name()
        ));
    }
    Ok(notes)
}

/// A sentence on the `files` of each exercise, since students can read them. It is an error if one
/// holds or includes any solution of the course.
pub fn shown_files(course: &Course) -> Result<Vec<String>> {
    let config = &course.config;
    let programs = config
        .all_names()
        .flat_map(|it| secret_programs(config, it));
    // A later week's solution may not be written yet.
    let solutions: Vec<(&Path, Source)> = (programs.filter(|it| it.role == Role::Solution))
        .filter_map(|it| Some((it.path, intake::course_source(it.path).ok()?)))
        .collect();
    let mut notes = Vec::new();
    for suite in &course.suites {
        let code = suite.assignment.course_code();
        for (path, file) in suite.settings.kind.files().iter().zip(&code.files) {
            let holds = |solution: &Source| {
                let code = |text| lex::tokens(text).map(|it| it.text).collect::<Vec<_>>();
                let secret = code(&solution.main.text);
                !secret.is_empty()
                    && code(&file.text)
                        .windows(secret.len())
                        .any(|it| it == secret)
            };
            if let Some((solution, _)) = solutions.iter().find(|it| holds(&it.1)) {
                return Err(Error::Input(format!(
                    "{} in `files` holds the solution {}, which students must not get. Take it out \
                     of `files`, or use `grader export gradescope`",
                    path.display(),
                    solution.display()
                )));
            }
        }
        if !code.files.is_empty() {
            let names = text::list(code.files.iter().map(|it| it.path.as_str()), usize::MAX);
            let name = suite.name();
            notes.push(format!(
                "students can read the `files` of {name}, so they should not show how to solve it: {names}"
            ));
        }
    }
    Ok(notes)
}

/// Takes the hidden groups out of `course`, since a student can read their repo. Returns a
/// sentence on each change.
pub fn drop_hidden_groups(course: &mut Course) -> Result<Vec<String>> {
    let mut changes = Vec::new();
    for suite in &mut course.suites {
        while let Some(index) = suite.groups.iter().position(|group| group.hidden) {
            changes.extend(drop_group(suite, index));
        }
        if suite.max_score() == Points(0) {
            return Err(Error::Input(format!(
                "every group of {} that has points is hidden, so a workflow has nothing to check",
                suite.name()
            )));
        }
    }
    Ok(changes)
}

fn drop_group(suite: &mut Suite, index: usize) -> Vec<String> {
    let hidden = suite.groups.remove(index);
    suite.cases.retain(|case| case.group != index);
    for case in &mut suite.cases {
        case.group -= usize::from(case.group > index);
    }
    let (assignment, name) = (suite.name(), one_line(&hidden.name));
    let points = hidden.points;
    let mut changes = vec![format!(
        "the hidden group `{name}` of {assignment} is left out, with its {points} points"
    )];
    for group in &mut suite.groups {
        if group.needs.take_if(|needs| *needs == hidden.name).is_some() && !group.hidden {
            let group = one_line(&group.name);
            changes.push(format!(
                "the workflow scores `{group}` without `{name}`, which it needs"
            ));
        }
    }
    changes
}

/// Writes the workflow and its folder into `repo`. An earlier export that differs is replaced
/// only if `force` is set, and then whole, so that no case that is now hidden stays behind.
pub fn write(course: &Course, binary: &Binary<'_>, repo: &Path, force: bool) -> Result<()> {
    let mut files: Vec<CourseFile> = course.files()?;
    if let Binary::Copied(path) = binary {
        files.extend(program::files(*path)?);
    }
    files.push(CourseFile::plain("README.md", readme(course, binary)));
    // The repo's own rules must neither leave a file out nor change its line ends.
    files.push(CourseFile::plain(".gitignore", "!*\n"));
    files.push(CourseFile::plain(
        ".gitattributes",
        "* -text linguist-generated\n",
    ));
    let folder = repo.join(FOLDER);
    let place = |file: CourseFile| (folder.join(&file.path), file);
    let mut files: BTreeMap<PathBuf, CourseFile> = files.into_iter().map(place).collect();
    files.insert(
        repo.join(WORKFLOW),
        CourseFile::plain(WORKFLOW, workflow(course, binary)),
    );

    let ours = [repo.join(WORKFLOW), folder];
    if force {
        for path in &ours {
            remove(path).map_err(|cause| Error::unwritable(path, cause))?;
        }
    } else if let Some(path) = ours.iter().find_map(|root| first_difference(root, &files)) {
        return Err(Error::Input(format!(
            "{} is already there, and is not what this export holds; \
             add --force to replace {WORKFLOW} and all of {FOLDER}/",
            path.display()
        )));
    }
    for (path, file) in &files {
        atomic::write(path, &file.bytes)?;
        if file.is_executable {
            fs::set_permissions(path, fs::Permissions::from_mode(file.mode()))
                .map_err(|cause| Error::unwritable(path, cause))?;
        }
    }
    Ok(())
}

/// The first file or link at or below `root` that is not one of `files`, byte for byte.
fn first_difference(root: &Path, files: &BTreeMap<PathBuf, CourseFile>) -> Option<PathBuf> {
    let differs = |entry: &DirEntry| {
        let is_same =
            |file: &CourseFile| fs::read(entry.path()).is_ok_and(|bytes| bytes == file.bytes);
        let kind = entry.file_type();
        !(kind.is_dir() || kind.is_file() && files.get(entry.path()).is_some_and(is_same))
    };
    let entries = WalkDir::new(root)
        .follow_root_links(false)
        .sort_by_file_name();
    entries
        .into_iter()
        .flatten()
        .find(differs)
        .map(DirEntry::into_path)
}

/// Removes whatever is at `path`, and follows no link.
fn remove(path: &Path) -> io::Result<()> {
    match path.symlink_metadata() {
        Ok(found) if found.is_dir() => fs::remove_dir_all(path),
        Ok(_) => fs::remove_file(path),
        Err(_) => Ok(()),
    }
}

fn workflow(course: &Course, binary: &Binary<'_>) -> String {
    let (mut get, grader) = match binary {
        // A commit made on Windows or in the browser loses the executable bit.
        Binary::Copied(_) => (
            vec![format!("chmod -R +x {FOLDER}/bin")],
            format!("{FOLDER}/bin/grader"),
        ),
        Binary::Downloaded { url, sha256 } => {
            let grader = r#""$RUNNER_TEMP/grader""#;
            let get = vec![
                format!(
                    "curl --fail --silent --show-error --location --globoff --retry 3 --output {grader} '{url}'"
                ),
                format!(r#"echo "{sha256}  $RUNNER_TEMP/grader" | sha256sum --check"#),
                format!("chmod +x {grader}"),
            ];
            (get, grader.to_owned())
        }
    };
    get.extend(allow_checkers(course));
    let check = format!("{grader} {} --format github", check_arguments(course));
    include_str!("templates/workflow.yml")
        .replace("@CHECK@", &check)
        .replace("@GET@", &get.join("\n          "))
}

/// The command that gives back the executable bit to the checkers that need it.
fn allow_checkers(course: &Course) -> Option<String> {
    let mut programs = course
        .suites
        .iter()
        .flat_map(|it| it.settings.programs(it.name()));
    programs
        .any(|it| it.is_ready_to_run())
        .then(|| format!("chmod -R +x {FOLDER}/checkers"))
}

/// What follows the grader's name in the command that checks the repo.
fn check_arguments(course: &Course) -> String {
    match course.suites.as_slice() {
        [suite] => format!("check . --config {CONFIG} --assignment {}", suite.name()),
        _ => format!("check . --config {CONFIG}"),
    }
}

fn readme(course: &Course, binary: &Binary<'_>) -> String {
    let get = match binary {
        Binary::Copied(_) => {
            format!("chmod -R +x {FOLDER}/bin\nexport PATH=\"$PWD/{FOLDER}/bin:$PATH\"")
        }
        Binary::Downloaded { url, sha256 } => format!(
            "bin=$HOME/.local/bin\n\
             curl --fail --location --globoff --create-dirs --output \"$bin/grader\" '{url}' &&\n  \
             echo \"{sha256}  $bin/grader\" | sha256sum --check && chmod +x \"$bin/grader\"\n\
             export PATH=\"$bin:$PATH\""
        ),
    };
    include_str!("templates/README.md")
        .replace(
            "@ALLOW@",
            &allow_checkers(course).map_or_else(String::new, |it| it + "\n"),
        )
        .replace("@CHECK@", &check_arguments(course))
        .replace("@GET@", &get)
}
