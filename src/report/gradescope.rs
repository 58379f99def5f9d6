//! Gradescope's `results.json`: the score, and a test for each group.
//!
//! Students see `output` and the visible tests at once. So while any group is hidden, no figure
//! that depends on it may stand there.

use serde::Serialize;

use super::reading::Reading;
use super::terminal::{self, Layout};
use crate::outcome::{Failure, GroupScore, Points, Record, Setup, StudentView, Verdict};
use crate::text::{count, one_line};

const WIDTH: usize = 90;
/// How many of a group's failing cases get a line.
const LISTED_CASES: usize = 10;

const NOT_GRADED: &str = "This submission could not be graded, and has no score yet, whatever \
    number is shown. If the cause lies in the files that you handed in, mend it and submit again. \
    Otherwise, please tell the course staff.";

#[derive(Serialize)]
struct ResultsFile {
    /// Left out when we could not grade, since a zero would pass for a grade.
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<Points>,
    output: String,
    /// Unless it says `text`, the output is read as HTML, and `<stdio.h>` vanishes.
    output_format: &'static str,
    test_output_format: &'static str,
    test_name_format: &'static str,
    visibility: &'static str,
    stdout_visibility: &'static str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tests: Vec<TestResult>,
}

#[derive(Serialize)]
struct TestResult {
    name: String,
    score: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<Points>,
    status: &'static str,
    visibility: &'static str,
    output: String,
}

/// The JSON document. Several assignments add up to one score.
pub fn render(results: &StudentView) -> String {
    let submissions = &results.submissions;
    let scores = submissions.iter().map(|it| it.score.map(|score| score.0));
    let score = scores.sum::<Option<i64>>().map(Points);
    let (mut outputs, mut tests) = (Vec::new(), Vec::new());
    for submission in submissions {
        outputs.push(output(&results.setup, submission));
        // Without a score of its own, Gradescope would add the tests up.
        if score.is_some() {
            tests.extend(group_tests(submission, submissions.len() > 1));
        }
    }
    // A result must have a score, or one on each of its tests.
    if score.is_none() {
        tests.push(TestResult {
            name: "Not graded".to_owned(),
            score: Points(0),
            max_score: None,
            status: "failed",
            visibility: "visible",
            output: NOT_GRADED.to_owned(),
        });
    }
    let document = ResultsFile {
        score,
        output: paragraphs(outputs),
        output_format: "text",
        test_output_format: "text",
        test_name_format: "text",
        visibility: "visible",
        stdout_visibility: "hidden",
        tests,
    };
    serde_json::to_string_pretty(&document).expect("the document has string keys") + "\n"
}

fn paragraphs(parts: impl IntoIterator<Item = String>) -> String {
    let parts = parts
        .into_iter()
        .map(|part| part.trim_matches('\n').to_owned());
    parts
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("\n\n")
}

/// Whether the points of `group` would reveal anything about a hidden group.
fn is_withheld(submission: &Record, group: &GroupScore) -> bool {
    let is_needed = |other: &GroupScore| group.needs.as_ref() == Some(&other.name);
    group.hidden
        || submission
            .groups
            .iter()
            .any(|other| other.hidden && is_needed(other))
}

fn output(setup: &Setup, submission: &Record) -> String {
    let layout = Layout::plain(WIDTH);
    let mut parts = match submission.score {
        None => vec![layout.wrap("", NOT_GRADED), findings(submission, &layout)],
        Some(_) if submission.groups.iter().any(|group| group.hidden) => {
            before_publishing(submission, &layout)
        }
        Some(_) => vec![
            terminal::score_line(submission, &layout),
            findings(submission, &layout),
            terminal::score(submission, &layout),
        ],
    };
    for (index, group) in submission.groups.iter().enumerate() {
        if !group.hidden && is_withheld(submission, group) {
            parts.push(failing_cases(submission, index));
        }
    }
    parts.push(terminal::setup(setup, submission, &layout));
    parts.extend(setup.missing_protections());
    paragraphs(parts)
}

/// The cause first. The cases that show it stand in the tests below.
fn findings(submission: &Record, layout: &Layout) -> String {
    let Reading { first, rest, .. } = Reading::of(submission);
    paragraphs([first, rest].map(|part| terminal::findings(&part, layout)))
}

/// What stands in for the score and the findings while some groups are hidden.
fn before_publishing(submission: &Record, layout: &Layout) -> Vec<String> {
    let mut words =
        "Some groups are hidden. You will see them, and your score, when the grades are published."
            .to_owned();
    if let Some(days @ 1..) = submission.days_late {
        words += &format!(" This submission is {} late.", count(days as usize, "day"));
    }
    // Where every visible case passes, a fix would tell that a hidden one fails.
    let passes = !submission.cases.is_empty() && submission.details.failures.is_empty();
    let fix = submission.fix.clone().filter(|_| !passes);
    let findings = findings(
        &Record {
            fix,
            ..submission.clone()
        },
        layout,
    );
    vec![layout.wrap("", &words), findings]
}

fn group_tests(submission: &Record, names_assignment: bool) -> Vec<TestResult> {
    let test = |(index, group): (usize, &GroupScore)| {
        let mut name = one_line(&group.name);
        if names_assignment {
            name = format!("{}: {name}", submission.assignment);
        }
        let mut parts = vec![format!("{} = {}", group.arithmetic, group.score)];
        if group.hidden {
            let layout = Layout::plain(WIDTH);
            parts.push(
                terminal::score(submission, &layout) + &terminal::score_line(submission, &layout),
            );
        }
        parts.push(failing_cases(submission, index));
        let is_passed = group.accepted == group.cases && group.score == group.max_score;
        TestResult {
            name,
            score: group.score,
            max_score: Some(group.max_score),
            status: if is_passed { "passed" } else { "failed" },
            visibility: if is_withheld(submission, group) {
                "after_published"
            } else {
                "visible"
            },
            output: paragraphs(parts),
        }
    };
    submission.groups.iter().enumerate().map(test).collect()
}

/// The ways in which the cases of a group fail, in full, and then a line for each case.
fn failing_cases(submission: &Record, group: usize) -> String {
    let cases = submission.cases.iter().filter(|case| case.group == group);
    let failing: Vec<_> = cases
        .filter(|case| case.judgement.verdict != Verdict::Accepted)
        .collect();
    let concerns_group = |failure: &&Failure| {
        failing
            .iter()
            .any(|case| failure.case == case.name || failure.others.contains(&case.name))
    };
    let failures = Reading::of(submission).failures.into_iter();
    let failures = failures.filter(concerns_group);
    let explained = failures.map(|failure| terminal::failure(failure, &Layout::plain(WIDTH)));

    let mut list = String::new();
    for case in failing.iter().take(LISTED_CASES) {
        let judgement = &case.judgement;
        list += &format!(
            "{}: {}: {}\n",
            one_line(&case.name),
            judgement.label(),
            judgement.message
        );
    }
    if failing.len() > LISTED_CASES {
        list += &format!("and {}", count(failing.len() - LISTED_CASES, "more case"));
    }
    paragraphs(explained.chain([list]))
}
