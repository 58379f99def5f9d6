//! GitHub Actions: annotations for the log, and Markdown for the step summary.
//!
//! The runner obeys any line of the log that looks like a command. So every line that we print
//! is one whole command of ours, and a student's text is only ever its escaped data.

use std::fmt::Write;
use std::path::Path;

use super::findings::{Findings, in_reading_order, not_passed};
use super::terminal::{self, Layout};
use crate::outcome::{Hint, Named, Place, Record, Results, Status, Verdict};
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
    // Every submission's first annotation, then every second one, and so on. That way one
    // submission cannot use up all that GitHub shows.
    let lists = results.submissions.iter().map(of_submission);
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
fn of_submission(submission: &Record) -> Vec<Annotation<'_>> {
    let at = |place, level, title, message: &str| {
        Annotation::at(submission, place, level, title, message)
    };
    let (mut rules, mut others) = (Vec::new(), Vec::new());
    for findings in in_reading_order(submission) {
        match findings {
            Findings::Rules(checks) => rules.extend(not_passed(checks).map(|rule| {
                let (level, cost) = match submission.penalty(rule.name) {
                    Some(penalty) => (ERROR, format!("costs {}%", penalty.percent)),
                    None => (WARNING, format!("{} at no cost", rule.result)),
                };
                let title = format!("Rule {} ({cost})", rule.name);
                at(&rule.place, level, title, &rule.message)
            })),
            Findings::Causes(hints) | Findings::Asides(hints) => {
                others.extend(hints.into_iter().map(|it| hint(submission, it)));
            }
            Findings::Fix(fix) => {
                others.extend(fix.lines.iter().map(|&it| fix_line(submission, it)))
            }
            Findings::Compiler(all) => others.extend(all.iter().map(|it| {
                let level = it.severity.name();
                at(&it.place, level, format!("Compiler {level}"), &it.message)
            })),
            Findings::NotRun(_) | Findings::Notes(_) => {}
        }
    }
    let failures = submission.details.failures.iter().map(|failure| {
        let text = terminal::failure(failure, &Layout::plain(WIDTH));
        Annotation::without_place(ERROR, &failure.case, text.trim())
    });
    // GitHub shows only the first few, and a penalty must be among them.
    let first = std::iter::once(score(submission)).chain(rules);
    first.chain(others).chain(failures).collect()
}

fn score(submission: &Record) -> Annotation<'_> {
    let (level, result) = match submission.status {
        Status::Graded => {
            let accepted = submission.count(Verdict::Accepted);
            let cases = count(submission.cases.len(), "case");
            (NOTICE, format!("{accepted} of {cases} accepted"))
        }
        status => {
            let why = submission.message.as_deref().unwrap_or_default();
            (ERROR, format!("{status}: {why}"))
        }
    };
    let mut message = format!("{}: {result}", headline(submission));
    message.extend(submission.arithmetic.iter().map(|sum| format!("\n{sum}")));
    Annotation::without_place(level, &submission.assignment, &message)
}

fn hint<'a>(submission: &'a Record, hint: &'a Hint) -> Annotation<'a> {
    let crash = submission.crash.as_ref();
    let title = match (crash.filter(|it| it.is_described_by(hint)), &hint.case) {
        (Some(crash), _) => format!("While running {}", crash.case),
        (None, Some(case)) => format!("Hint {} (see {case})", hint.name),
        (None, None) => format!("Hint {}", hint.name),
    };
    let level = match hint.place.line {
        None => NOTICE,
        Some(_) if hint.aside || submission.is_faultless() => WARNING,
        Some(_) => ERROR,
    };
    Annotation::at(submission, &hint.place, level, title, &hint.message)
}

fn fix_line(submission: &Record, line: usize) -> Annotation<'_> {
    let message =
        format!("Source line {line} is part of a small change that makes every case pass.");
    Annotation {
        file: submission.file.as_deref(),
        line: Some(line),
        ..Annotation::without_place(NOTICE, "Look here", &message)
    }
}

impl<'a> Annotation<'a> {
    fn without_place(level: &'static str, title: &str, message: &str) -> Self {
        Self {
            level,
            title: title.to_owned(),
            file: None,
            line: None,
            message: message.to_owned(),
        }
    }

    /// An annotation on `place`. If that names no file, it is on the graded file.
    fn at(
        submission: &'a Record,
        place: &'a Place,
        level: &'static str,
        title: String,
        message: &str,
    ) -> Self {
        Self {
            file: place.file.as_deref().or(submission.file.as_deref()),
            line: place.line,
            ..Self::without_place(level, &title, message)
        }
    }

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
