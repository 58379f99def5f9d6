//! GitHub Actions: annotations for the log, and Markdown for the step summary.
//!
//! The runner obeys any line of the log that looks like a command. So every line that we print
//! is one whole command of ours, and a student's text is only ever its escaped data.

use std::fmt::Write;
use std::path::Path;

use super::terminal::{self, Layout};
use crate::outcome::{Crash, Place, Record, Results, RuleResult, Severity, Status, Verdict};
use crate::text::{count, one_line};

const WIDTH: usize = 100;
/// GitHub shows this many annotations of each level for one step.
const SHOWN_OF_A_LEVEL: usize = 10;
/// The runner cuts a message after 4,096 characters.
const LONGEST_MESSAGE: usize = 4000;
/// A summary over 1 MiB is dropped whole. The rest is for a closing line.
const LONGEST_SUMMARY: usize = 1_000_000;

const ERROR: &str = "error";
const WARNING: &str = "warning";
const NOTICE: &str = "notice";

struct Annotation<'a> {
    level: &'static str,
    title: String,
    file: Option<&'a str>,
    line: Option<usize>,
    message: String,
}

/// The workflow commands. `root` is the submission's folder as typed, and empty for `.`.
pub fn annotations(results: &Results, root: &Path) -> String {
    // Dealt in turns, so that one submission cannot use up the annotations of another.
    let lists = results.submissions.iter().map(findings);
    let mut all: Vec<_> = lists
        .flat_map(|list| list.into_iter().enumerate())
        .collect();
    all.sort_by_key(|(turn, _)| *turn);
    let mut commands = String::new();
    for level in [ERROR, WARNING, NOTICE] {
        let of_level = all.iter().filter(|(_, it)| it.level == level);
        for (_, annotation) in of_level.take(SHOWN_OF_A_LEVEL) {
            commands += &annotation.command(root);
        }
    }
    commands
}

/// The annotations of one submission, the most useful first.
fn findings(submission: &Record) -> Vec<Annotation<'_>> {
    let mut list = Vec::new();
    let mut add = |level, title: &str, place: Option<_>, message: &str| {
        let place: Option<&Place> = place;
        let line = place.and_then(|it| it.line);
        let file = place.and_then(|it| it.file.as_deref().or(submission.file.as_deref()));
        list.push(Annotation {
            level,
            title: title.to_owned(),
            file,
            line,
            message: message.to_owned(),
        });
    };

    let (level, standing) = match submission.status {
        Status::Graded => (
            NOTICE,
            format!(
                "{} of {} accepted",
                submission.count(Verdict::Accepted),
                count(submission.cases.len(), "case")
            ),
        ),
        status => (
            ERROR,
            format!(
                "{status}: {}",
                submission.message.as_deref().unwrap_or_default()
            ),
        ),
    };
    let mut message = format!("{}: {standing}", headline(submission));
    message.extend(submission.arithmetic.iter().map(|sum| format!("\n{sum}")));
    add(level, &submission.assignment, None, &message);
    for rule in submission
        .rules
        .iter()
        .filter(|it| it.result != RuleResult::Pass)
    {
        let (level, cost) = match submission.penalty(rule.name) {
            Some(penalty) => (ERROR, format!("costs {}%", penalty.percent)),
            None => (WARNING, format!("{} at no cost", rule.result)),
        };
        add(
            level,
            &format!("Rule {} ({cost})", rule.name),
            Some(&rule.place),
            &rule.message,
        );
    }
    for hint in &submission.hints {
        let is_crash = |crash: &&Crash| hint.message.starts_with(&crash.message);
        let title = match (submission.crash.as_ref().filter(is_crash), &hint.case) {
            (Some(crash), _) => format!("While running {}", crash.case),
            (None, Some(case)) => format!("Hint {} (see {case})", hint.name),
            (None, None) => format!("Hint {}", hint.name),
        };
        let level = match hint.place.line {
            None => NOTICE,
            Some(_) if hint.aside || submission.is_faultless() => WARNING,
            Some(_) => ERROR,
        };
        add(level, &title, Some(&hint.place), &hint.message);
    }
    for diagnostic in &submission.diagnostics {
        let level = if diagnostic.severity == Severity::Error {
            ERROR
        } else {
            WARNING
        };
        add(
            level,
            &format!("Compiler {level}"),
            Some(&diagnostic.place),
            &diagnostic.message,
        );
    }
    for failure in &submission.details.failures {
        let text = terminal::failure(submission, failure, &Layout::plain(WIDTH));
        add(ERROR, &failure.case, None, text.trim());
    }
    for &line in submission.fix.iter().flat_map(|fix| &fix.lines) {
        list.push(Annotation {
            level: NOTICE,
            title: "Look here".to_owned(),
            file: submission.file.as_deref(),
            line: Some(line),
            message: format!(
                "Source line {line} is part of a small change that makes every case pass."
            ),
        });
    }
    list
}

impl Annotation<'_> {
    fn command(&self, root: &Path) -> String {
        let mut command = format!("::{} ", self.level);
        if let Some(file) = self.file {
            let path = root.join(file);
            let path = path.strip_prefix(".").unwrap_or(&path).to_string_lossy();
            let _ = write!(command, "file={},", property(&path));
            if let Some(line) = self.line {
                let _ = write!(command, "line={line},");
            }
        }
        let message = data(&cut(&self.message, LONGEST_MESSAGE));
        format!("{command}title={}::{message}\n", property(&self.title))
    }
}

fn data(text: &str) -> String {
    text.replace('%', "%25")
        .replace('\r', "%0D")
        .replace('\n', "%0A")
}

fn property(text: &str) -> String {
    data(&one_line(text))
        .replace(':', "%3A")
        .replace(',', "%2C")
}

fn cut(text: &str, bytes: usize) -> String {
    let end = text.floor_char_boundary(bytes);
    format!(
        "{}{}",
        &text[..end],
        if end < text.len() { "…" } else { "" }
    )
}

/// "70 / 100", or "no score".
fn headline(submission: &Record) -> String {
    let score = submission
        .score
        .map(|score| format!("{score} / {}", submission.max_score));
    score.unwrap_or_else(|| "no score".to_owned())
}

/// The step summary: for each submission its score, then the terminal's report as a code block,
/// in which Markdown means nothing.
pub fn summary(results: &Results) -> String {
    let missing = results.setup.missing_protections();
    let mut summary = missing.map_or_else(String::new, |it| format!("> Note: {it}.\n\n"));
    for (index, submission) in results.submissions.iter().enumerate() {
        let report = terminal::submission(&results.setup, submission, &Layout::plain(WIDTH));
        let report = cut(report.trim_end(), LONGEST_SUMMARY / 4);
        let backticks = report
            .split(|it| it != '`')
            .map(str::len)
            .max()
            .unwrap_or(0);
        let fence = "`".repeat(backticks.max(2) + 1);
        let sign = if submission.is_faultless() {
            "✅"
        } else {
            "❌"
        };
        let (name, score) = (&submission.assignment, headline(submission));
        let part = format!("## {sign} {name}: {score}\n\n{fence}text\n{report}\n{fence}\n\n");
        if summary.len() + part.len() > LONGEST_SUMMARY {
            let rest = count(results.submissions.len() - index, "more submission");
            return format!("{summary}A step summary has no room for {rest}.\n");
        }
        summary += &part;
    }
    summary
}
