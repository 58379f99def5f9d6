//! A class: a line for each submission, and what needs the TA's eye.

use super::layout::{BAD, BOLD, DOUBT, GOOD, Layout, sections};
use super::student;
use crate::outcome::{Ignored, Record, Results, RuleResult, Status};
use crate::text;

/// So many ignored entries are listed after grading.
const BRIEF_IGNORED: usize = 10;

pub fn class(results: &Results, layout: &Layout) -> String {
    let header = ["id", "assignment", " score", "result"]
        .map(|title| layout.paint(BOLD, title))
        .to_vec();
    let rows = results
        .submissions
        .iter()
        .map(|submission| row(submission, layout));
    sections([
        layout.table(
            &[header]
                .into_iter()
                .chain(rows)
                .collect::<Vec<Vec<String>>>(),
        ),
        attention(results, layout),
        ignored(&results.ignored, layout),
        student::footer(&results.setup, |_| true, layout),
    ])
}

fn row(submission: &Record, layout: &Layout) -> Vec<String> {
    let score = match submission.score {
        Some(score) if score == submission.max_score => layout.paint(GOOD, format!("{score:>6}")),
        Some(score) => format!("{score:>6}"),
        None => layout.paint(BAD, "  none"),
    };
    let mut remarks = vec![student::tally(submission)];
    remarks.extend(
        submission
            .penalties
            .iter()
            .map(|penalty| format!("−{}% {}", penalty.percent, penalty.rule)),
    );
    remarks.extend(
        submission
            .adjustments
            .iter()
            .map(|adjustment| adjustment.change.clone()),
    );
    remarks.extend(submission.late.then(|| "late".to_owned()));
    vec![
        text::one_line(&submission.id),
        submission.assignment.clone(),
        score,
        remarks.join("; "),
    ]
}

fn attention(results: &Results, layout: &Layout) -> String {
    let mut text = String::new();
    for submission in &results.submissions {
        let error = submission
            .message
            .iter()
            .filter(|_| submission.status == Status::Error);
        let doubts = submission
            .rules
            .iter()
            .filter(|check| check.result == RuleResult::Review);
        let remarks = error
            .map(|message| format!("{}: {message}", layout.paint(BAD, "error")))
            .chain(doubts.map(|check| {
                format!(
                    "{} {}: {}",
                    layout.paint(DOUBT, "review"),
                    check.name,
                    check.message
                )
            }));
        for remark in remarks {
            text += &layout.wrap(
                "  ",
                &format!(
                    "{} ({}): {remark}",
                    text::one_line(&submission.id),
                    submission.assignment
                ),
            );
        }
    }
    if text.is_empty() {
        text
    } else {
        layout.paint(BOLD, "Needs your eye:") + "\n" + &text
    }
}

/// The entries that were not graded, each with its reason.
pub fn ignored(ignored: &[Ignored], layout: &Layout) -> String {
    if ignored.is_empty() {
        return String::new();
    }
    let most = if layout.whole {
        ignored.len()
    } else {
        BRIEF_IGNORED
    };
    let line = |entry: &Ignored| {
        layout.wrap(
            "  ",
            &text::one_line(&format!("{}: {}", entry.path, entry.reason)),
        )
    };
    let mut text = layout.paint(BOLD, "Ignored:")
        + "\n"
        + &ignored.iter().take(most).map(line).collect::<String>();
    if ignored.len() > most {
        text += &layout.wrap(
            "  ",
            &format!(
                "… and {} more; results.json and --dry-run list them all",
                ignored.len() - most
            ),
        );
    }
    text
}
