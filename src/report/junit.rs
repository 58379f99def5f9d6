//! JUnit XML: a suite for each submission, and a test for each case and each source rule.
//!
//! A test fails exactly where `check` finds fault, so a broken rule that costs nothing passes.

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::findings::{Finding, Tone};
use super::terminal::{self, Layout};
use crate::outcome::{CaseResult, Named, Record, Results, RuleCheck, Setup, Status, Verdict};
use crate::text::{one_line, visible};

const WIDTH: usize = 100;

/// The XML document.
pub fn render(results: &Results) -> String {
    let mut report = Report::new("grader");
    let suites = results.submissions.iter();
    report.add_test_suites(suites.map(|submission| suite(&results.setup, submission)));
    let xml = report.to_string().expect("writing to memory cannot fail");
    // These are the same text to an XML reader, and no command to a GitHub log.
    xml.replace("::", ":&#58;").replace("##[", "#&#35;[")
}

/// XML has no way to write most control characters, so they are shown as escapes.
fn xml(text: &str) -> String {
    visible(text.as_bytes())
}

fn suite(setup: &Setup, submission: &Record) -> TestSuite {
    let name = format!("{}.{}", one_line(&submission.id), submission.assignment);
    let whole = xml(&terminal::submission(
        setup,
        submission,
        &Layout::plain(WIDTH),
    ));
    let mut suite = TestSuite::new(&name);
    suite.add_property(("status", submission.status.name()));
    if let Some(score) = submission.score {
        suite.add_property(("score", score.to_string().as_str()));
    }
    suite.add_property(("max_score", submission.max_score.to_string().as_str()));
    if let Some(arithmetic) = &submission.arithmetic {
        suite.add_property(("arithmetic", one_line(arithmetic).as_str()));
    }
    suite.add_property(("config", one_line(&setup.config).as_str()));

    if let Some(missing) = setup.missing_protections() {
        suite.set_system_err(missing);
    }

    let not_run = (submission.status != Status::Graded).then(|| not_run(submission, &whole));
    let rules = submission.rules.iter().map(|check| rule(submission, check));
    let cases = submission
        .cases
        .iter()
        .map(|result| case(submission, result));
    for mut test in not_run.into_iter().chain(rules).chain(cases) {
        test.set_classname(&name);
        suite.add_test_case(test);
    }
    suite.set_system_out(whole);
    suite
}

fn failed(kind: NonSuccessKind, name: &str, message: &str, details: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status
        .set_type(name)
        .set_message(xml(message))
        .set_description(xml(details));
    status
}

/// The only test of a submission whose cases did not run.
fn not_run(submission: &Record, details: &str) -> TestCase {
    let status = submission.status;
    let (name, kind) = match status {
        Status::Error => ("grading", NonSuccessKind::Error),
        _ => ("compile", NonSuccessKind::Failure),
    };
    let message = submission.message.as_deref().unwrap_or(status.name());
    TestCase::new(name, failed(kind, status.name(), message, details))
}

fn rule(submission: &Record, check: &RuleCheck) -> TestCase {
    let finding = Finding::of_rule(submission, check);
    let details = terminal::finding(&finding, &Layout::plain(WIDTH));
    let status = match finding.tone {
        Tone::Bad => failed(
            NonSuccessKind::Failure,
            check.name.name(),
            &check.message,
            &details,
        ),
        _ => TestCaseStatus::success(),
    };
    let mut test = TestCase::new(format!("rule/{}", check.name), status);
    if finding.tone == Tone::Mixed {
        test.set_system_out(xml(&details));
    }
    test
}

fn case(submission: &Record, result: &CaseResult) -> TestCase {
    let judgement = &result.judgement;
    let status = if judgement.verdict == Verdict::Accepted {
        TestCaseStatus::success()
    } else {
        let mut details = match submission
            .details
            .failures
            .iter()
            .find(|it| it.case == result.name)
        {
            Some(failure) => terminal::failure(failure, &Layout::plain(WIDTH)),
            None => format!("{}: {}", judgement.label(), judgement.message),
        };
        let hints = submission.hints.iter();
        for hint in hints.filter(|hint| hint.case.as_ref() == Some(&result.name)) {
            details += "\n";
            details += &terminal::finding(&Finding::of_hint(hint, false), &Layout::plain(WIDTH));
        }
        failed(
            NonSuccessKind::Failure,
            judgement.verdict.name(),
            &judgement.message,
            &details,
        )
    };
    TestCase::new(one_line(&result.name), status)
}
