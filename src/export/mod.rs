//! What another service needs to run the grader: the program, the course and a script or two.

pub mod course;
pub mod exercise;
pub mod generated;
pub mod github;
pub mod gradescope;
mod linking;
mod program;

use std::path::Path;

use crate::assignment::Kind;
use crate::course::{Course, Role};
use crate::text;

/// What the TA should know before `course` goes to another machine.
pub fn warnings(course: &Course) -> Vec<String> {
    let mut warnings = Vec::new();
    for suite in &course.suites {
        let name = suite.name();
        for word in &suite.settings.compile {
            let path = ["-I", "-L"].iter().find_map(|flag| word.strip_prefix(flag));
            if Path::new(path.unwrap_or(word)).is_absolute() {
                warnings.push(format!(
                    "the compile line of {name} holds `{word}`, which is not exported; \
                     it must exist where the grader runs"
                ));
            }
        }
        for program in suite.settings.programs(name) {
            if program.role == Role::Checker && program.is_ready_to_run() {
                warnings.push(format!(
                    "the checker {} is exported as it is, with the modules beside it but without \
                     its interpreter or any library; it must be able to run where the grader does",
                    program.path.display()
                ));
            }
        }
        warnings.extend(
            suite
                .assignment
                .as_exercise()
                .and_then(|_| suite.unfair_cases()),
        );
        let public = suite.public_hidden_cases();
        if !public.is_empty() {
            warnings.push(format!(
                "students can read {} of {name}, as a visible case or one that is built into \
                 every grader: {}. `grader cases generate --hidden` makes secret ones, where the \
                 assignment has any",
                text::count(public.len(), "hidden case"),
                text::list(public, 5)
            ));
        }
    }
    warnings
}

/// Takes out of `course` the programs that checking one submission does not need. The cases keep the
/// answers that a solution gave, and the time that it needed. Returns a sentence on each score that this changes.
pub fn keep_only_checkers(course: &mut Course) -> Vec<String> {
    let mut changes = Vec::new();
    for suite in &mut course.suites {
        suite.write_down_needed_time();
        let (name, settings) = (suite.name(), &mut suite.settings);
        settings.starter = None;
        if let Kind::Exercise(keys) = &mut settings.kind {
            if !keys.solutions.is_empty() && settings.fix_fee.take().is_some() {
                changes.push(format!(
                    "no `fix_fee` is applied to {name} there, since a fix is checked against the \
                     solution, which is not exported. Only `grader grade` gives points for a fix"
                ));
            }
            keys.solutions.clear();
            keys.generator = None;
        }
    }
    changes
}

/// Takes out of `course` the marks that a TA gives by hand, and returns a sentence on each.
pub fn drop_marks(course: &mut Course) -> Vec<String> {
    let mut changes = Vec::new();
    for suite in &mut course.suites {
        for (mark, points) in std::mem::take(&mut suite.settings.marks) {
            changes.push(format!(
                "the mark `{mark}` of {} is given by hand, so it is left out, with its {points} points",
                suite.name()
            ));
        }
    }
    changes
}
