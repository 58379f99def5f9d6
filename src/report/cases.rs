//! What `grader cases` and `grader export` say of a course.

use std::path::Path;

use super::terminal::{Layout, sections};
use super::wording::command_line;
use crate::course::{CaseCheck, Course, Suite, SuiteCase, config};
use crate::text::{count, excerpt, one_line};

/// How much of an input is listed: all of a puzzle's, and a few lines' worth of an exercise's.
const LISTED_BYTES: usize = 200;

/// Each group, with its cases and their inputs.
pub fn list(course: &Course, layout: &Layout) -> String {
    let row = |case: &SuiteCase| {
        let start = case
            .case
            .input()
            .trim_ascii_end()
            .iter()
            .take(2 * LISTED_BYTES);
        let line: Vec<u8> = start
            .map(|&byte| if byte == b'\n' { b' ' } else { byte })
            .collect();
        let command = command_line(&case.case.invocation().args).map(|it| it + "  ");
        let given = command.unwrap_or_default() + &excerpt(&line, 1, LISTED_BYTES);
        vec![case.name.clone(), given]
    };
    let mut parts = Vec::new();
    for suite in &course.suites {
        for (index, group) in suite.groups.iter().enumerate() {
            let cases = suite.cases.iter().filter(|case| case.group == index);
            let rows: Vec<_> = cases.map(row).collect();
            let mut heading = format!(
                "{} {} ({}): {} points, {}, {} ms each",
                suite.name(),
                group.name,
                suite.origin,
                group.points,
                count(rows.len(), "case"),
                group.limits.cpu_ms
            );
            heading.extend(group.needs.iter().map(|needs| format!(", needs {needs}")));
            heading.extend(group.hidden.then_some(", hidden"));
            parts.push(layout.wrap("", &one_line(&heading)) + &layout.table(&rows));
        }
    }
    sections(parts)
}

/// A row for each case: its search bound, the clumsy program's time beside the limit, its `.ans`.
pub fn checks(suite: &Suite, checks: &[CaseCheck<'_>], layout: &Layout) -> String {
    let header = ["case", "most positions", "clumsy/limit", "fair", ".ans"];
    let mut rows = vec![header.map(str::to_owned).to_vec()];
    for check in checks {
        let (positions, time) = match &check.effort {
            None => ("no search".to_owned(), "-".to_owned()),
            Some(effort) => {
                let over = if effort.capped { "over " } else { "" };
                (
                    format!("{over}{}", effort.positions),
                    format!("{over}{}", effort.cpu_ms),
                )
            }
        };
        let time = format!("{time}/{} ms", check.limit_ms);
        let fair = if check.is_fair() { "yes" } else { "UNFAIR" };
        let answer = match check.answer {
            None => "none",
            Some(Ok(())) => "right",
            Some(Err(_)) => "WRONG",
        };
        rows.push(
            [check.name, &positions, &time, fair, answer]
                .map(str::to_owned)
                .to_vec(),
        );
    }
    let (origin, cases) = (one_line(&suite.origin), count(checks.len(), "case"));
    format!(
        "{} ({origin}): {cases}\n{}",
        suite.name(),
        layout.table(&rows)
    )
}

/// A row for each case of an exercise, all of which its `solutions` have passed.
pub fn answers(suite: &Suite, solutions: usize, layout: &Layout) -> String {
    let mut rows = vec![["case", "input", "answer"].map(str::to_owned).to_vec()];
    rows.extend(suite.cases.iter().map(|case| {
        let [input, answer] = [case.case.input(), &case.answer].map(|it| count(it.len(), "byte"));
        vec![case.name.clone(), input, answer]
    }));
    let checked = match solutions {
        0 => {
            "Every case has an answer. There is no `solution` to check the answers with.".to_owned()
        }
        1 => "The solution passes every case.".to_owned(),
        _ => format!("All {solutions} solutions pass every case."),
    };
    let (origin, cases) = (one_line(&suite.origin), count(suite.cases.len(), "case"));
    format!(
        "{} ({origin}): {cases}\n{}{}",
        suite.name(),
        layout.table(&rows),
        layout.wrap("", &checked)
    )
}

/// Where a new course of so many `cases` lies, and how to grade with it.
pub fn written(folder: &Path, cases: usize) -> String {
    format!(
        "Wrote {}, and {} in {}.\nGrade with them by passing --config {}\n",
        shown(folder, config::FILE_NAME),
        count(cases, "case"),
        shown(folder, "cases"),
        typed(folder, config::FILE_NAME)
    )
}

/// Where the new exercise `name` lies, and how to go on.
pub fn exercise_written(folder: &Path, name: &str) -> String {
    let solution = format!("solutions/{name}.c");
    format!(
        "Wrote the exercise {name}, which asks for the median of a list. To set your own task, edit:\n  \
         [exercises.{name}] in {}\n  {}\n  {}\n  {}\n\
         Try it with: grader check {} -a {name} --config {}\n",
        shown(folder, config::FILE_NAME),
        shown(folder, &format!("cases/{name}/")),
        shown(folder, &solution),
        shown(folder, &format!("generators/{name}.c")),
        typed(folder, &solution),
        typed(folder, config::FILE_NAME)
    )
}

fn shown(folder: &Path, name: &str) -> String {
    one_line(&folder.join(name).display().to_string())
}

/// The path as one word of a command.
fn typed(folder: &Path, name: &str) -> String {
    let path = folder.join(name).display().to_string();
    let lead = if path.starts_with('-') { "./" } else { "" };
    one_line(&format!(
        "{lead}{}",
        shlex::try_quote(&path).unwrap_or_default()
    ))
}

/// What an export of `course` wrote, and what to do `next`.
pub fn exported(course: &Course, path: &Path, next: &str) -> String {
    let heading = format!(
        "Wrote {} (configuration: {})",
        path.display(),
        course.config.name()
    );
    let line = |suite: &Suite| {
        let (name, cases) = (suite.name(), count(suite.cases.len(), "case"));
        format!("  {name}: {cases}, {} points\n", suite.max_score())
    };
    let suites: String = course.suites.iter().map(line).collect();
    format!("{}\n{suites}{next}\n", one_line(&heading))
}
