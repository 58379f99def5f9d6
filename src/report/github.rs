//! GitHub Actions: annotations for the log, and Markdown for the step summary.
//!
//! The runner obeys any line of the log that looks like a command. So every line that we print
//! is one whole command of ours, and a student's text is only ever its escaped data.

use std::path::Path;

use super::findings::{Finding, Kind, Tone};
use super::reading::Reading;
use super::terminal::{self, Layout};
use super::wording::{capitalised, standing};
use crate::outcome::{Place, Record, Results, Status};
use crate::text::{self, count, one_line};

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

/// A level, and the workflow command that shows it.
type Annotation = (&'static str, String);

/// The workflow commands. `root` is the submission's folder as typed, and empty for `.`.
pub fn annotations(results: &Results, root: &Path) -> String {
    // Every submission's first annotation, then every second one, and so on. That way one
    // submission cannot use up all that GitHub shows.
    let lists = results.submissions.iter().map(|it| of_submission(it, root));
    let mut all: Vec<_> = lists
        .flat_map(|list| list.into_iter().enumerate())
        .collect();
    all.sort_by_key(|(turn, _)| *turn);
    let mut commands = String::new();
    for level in [ERROR, WARNING, NOTICE] {
        let of_level = all.iter().filter(|(_, it)| it.0 == level);
        commands.extend(of_level.take(SHOWN_OF_A_LEVEL).map(|(_, it)| it.1.as_str()));
    }
    commands
}

/// The annotations of one submission, the most useful first.
fn of_submission(submission: &Record, root: &Path) -> Vec<Annotation> {
    let reading = Reading::of(submission);
    let mut all = vec![score(submission, &reading)];
    for finding in reading.findings() {
        let place = finding.places.first();
        all.extend(place.map(|place| at(submission, finding, place, root)));
    }
    for failure in &reading.failures {
        let text = terminal::failure(failure, &Layout::plain(WIDTH));
        all.push(annotation(ERROR, "", &failure.case, text.trim()));
    }
    all
}

fn score(submission: &Record, reading: &Reading<'_>) -> Annotation {
    let level = if submission.status == Status::Graded {
        NOTICE
    } else {
        ERROR
    };
    let mut message = format!("{}: {}", headline(submission), standing(submission));
    // A finding that has a place gets an annotation of its own.
    let unplaced = reading.first.iter().filter(|it| it.places.is_empty());
    let more = unplaced
        .map(Finding::text)
        .chain(submission.arithmetic.clone());
    message.extend(more.map(|line| format!("\n{line}")));
    annotation(level, "", &submission.assignment, &message)
}

/// `finding` on `place`. If that names no file, it is on the graded file.
fn at(submission: &Record, finding: &Finding, place: &Place, root: &Path) -> Annotation {
    let level = match (finding.kind, place.line) {
        (Kind::Fix, _) | (Kind::Cause | Kind::Aside, None) => NOTICE,
        _ if finding.tone == Tone::Bad => ERROR,
        _ => WARNING,
    };
    let mut position = String::new();
    if let Some(file) = place.file.as_ref().or(submission.file.as_ref()) {
        let path = root.join(file);
        let path = path.strip_prefix(".").unwrap_or(&path).to_string_lossy();
        position = format!("file={},", property(&path));
        position.extend(place.line.map(|line| format!("line={line},")));
    }
    let (mut title, mut message) = (capitalised(&finding.title), finding.text());
    title.extend(finding.tag.iter().map(|tag| format!(" ({tag})")));
    message.extend(
        finding
            .case
            .iter()
            .map(|case| format!("\nseen on the case {}", one_line(case))),
    );
    annotation(level, &position, &title, &message)
}

fn annotation(level: &'static str, position: &str, title: &str, message: &str) -> Annotation {
    let (title, message) = (property(title), data(&cut(message, LONGEST_MESSAGE)));
    (
        level,
        format!("::{level} {position}title={title}::{message}\n"),
    )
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
    let (start, mark) = text::cut(text.as_bytes(), bytes);
    String::from_utf8_lossy(start).into_owned() + mark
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
