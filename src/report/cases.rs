//! What `grader cases` and `grader export` say of a course.

use std::path::Path;

use super::terminal::{Layout, sections};
use crate::course::{CaseCheck, Course, Suite, SuiteCase, config};
use crate::text::{count, one_line};

/// Each group, with its cases and their inputs.
pub fn list(course: &Course, layout: &Layout) -> String {
    let row = |case: &SuiteCase| {
        let input = case.case.input_text().trim_end().replace('\n', " ");
        vec![case.name.clone(), input]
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

/// Where a new course of so many `cases` lies, and how to grade with it.
pub fn written(folder: &Path, cases: usize) -> String {
    let shown = |name| folder.join(name).display().to_string();
    let (config, cases) = (shown(config::FILE_NAME), count(cases, "case"));
    let lead = if config.starts_with('-') { "./" } else { "" };
    let word = format!("{lead}{}", shlex::try_quote(&config).unwrap_or_default());
    format!(
        "Wrote {}, and {cases} in {}.\nGrade with them by passing --config {}\n",
        one_line(&config),
        one_line(&shown("cases")),
        one_line(&word)
    )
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
