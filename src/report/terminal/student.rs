//! One submission's report.

use super::case;
use super::layout::{BAD, BOLD, DIM, DOUBT, GOOD, Layout, sections};
use crate::outcome::{Named, Place, Record, RuleResult, Setup, Severity, Status, Verdict};
use crate::text;

/// In brief, so many of the compiler's messages are shown.
const BRIEF_DIAGNOSTICS: usize = 4;

/// The whole report. It leads with the smallest failing case and ends with the score.
pub fn submission(setup: &Setup, submission: &Record, layout: &Layout) -> String {
    let title = setup
        .assignment(&submission.assignment)
        .map_or(&submission.assignment, |set| &set.title);
    let file = submission
        .file
        .as_ref()
        .map(|file| format!(" ({})", text::one_line(file)));
    let heading = format!(
        "{title}: {}{}",
        text::one_line(&submission.id),
        file.unwrap_or_default()
    );
    let mut parts = vec![layout.wrap("", &layout.paint(BOLD, heading))];
    for (index, failure) in submission.failures.iter().enumerate() {
        let show = if index == 0 {
            case::failure
        } else {
            case::mention
        };
        parts.push(show(submission, failure, layout));
    }
    parts.push(findings(submission, layout));
    // A single case has no score worth the name.
    if !layout.whole {
        parts.push(score(submission, layout));
    }
    parts.push(self::setup(setup, submission, layout));
    sections(parts)
}

/// All that is known of the code: why it did not run, hints, a crash, rules, warnings, notes.
pub fn findings(submission: &Record, layout: &Layout) -> String {
    let lead = |style, word: &str| format!("{} ", layout.paint(style, format!("{word}:")));
    let status = submission
        .message
        .iter()
        .map(|message| layout.wrap(&lead(BAD.bold(), submission.status.name()), message));
    let hints = submission.hints.iter().map(|hint| {
        layout.wrap(
            &lead(BOLD, "hint"),
            &format!("{} [{}]", hint.message, hint.name),
        )
    });
    let crash = submission.crash.iter().map(|crash| {
        layout.wrap(
            &lead(BAD, "bug"),
            &format!("{} (on {})", crash.message, crash.case),
        ) + &source_line(&crash.place, layout)
    });
    let notes = submission
        .notes
        .iter()
        .map(|note| layout.wrap(&lead(DIM, "note"), &text::visible(note.as_bytes())));
    sections([
        status.collect(),
        crash.chain(hints).collect(),
        diagnostics(submission, layout),
        rules(submission, layout),
        notes.collect(),
    ])
}

fn source_line(place: &Place, layout: &Layout) -> String {
    let (Some(file), Some(line)) = (&place.file, place.line) else {
        return String::new();
    };
    let source = place.source_line.as_deref().unwrap_or_default().trim();
    layout.clip(format!("    {}:{line} | {source}", text::one_line(file)).trim_end()) + "\n"
}

fn diagnostics(submission: &Record, layout: &Layout) -> String {
    let all = &submission.diagnostics;
    let most = if layout.whole {
        all.len()
    } else {
        BRIEF_DIAGNOSTICS
    };
    let mut text = String::new();
    for diagnostic in all.iter().take(most) {
        let word = match diagnostic.severity {
            Severity::Error => layout.paint(BAD, "compiler error:"),
            Severity::Warning => layout.paint(DOUBT, "compiler warning:"),
        };
        text += &layout.wrap(&format!("{word} "), &diagnostic.message);
        text += &source_line(&diagnostic.place, layout);
    }
    if all.len() > most {
        text += &layout.wrap(
            "",
            &format!("… and {} more from the compiler", all.len() - most),
        );
    }
    text
}

fn rules(submission: &Record, layout: &Layout) -> String {
    let mut text = String::new();
    for check in &submission.rules {
        let style = match check.result {
            RuleResult::Pass => GOOD,
            RuleResult::Fail => BAD,
            RuleResult::Review => DOUBT,
        };
        text += &layout.wrap(
            "rule ",
            &format!(
                "{}: {}, {}",
                check.name,
                layout.paint(style, check.result),
                check.message
            ),
        );
        if check.result != RuleResult::Pass {
            text += &source_line(&check.place, layout);
        }
    }
    text
}

/// The arithmetic: points by group, adjustments, penalties, total.
pub fn score(submission: &Record, layout: &Layout) -> String {
    let groups = submission.groups.iter().map(|group| {
        vec![
            text::one_line(&group.name),
            format!("{:>5} / {}", group.score, group.max_score),
            group.arithmetic.clone(),
        ]
    });
    let mut text = layout.table(&groups.collect::<Vec<Vec<String>>>());
    for adjustment in &submission.adjustments {
        text += &layout.wrap(
            "  adjusted: ",
            &format!("{}: {}", adjustment.change, adjustment.reason),
        );
    }
    if let Some(arithmetic) = &submission.arithmetic {
        text += &layout.wrap("  total: ", arithmetic);
    }
    let Some(score) = submission.score else {
        return text + &layout.wrap("", "No score: this submission could not be graded.");
    };
    let style = if score == submission.max_score {
        GOOD.bold()
    } else {
        BOLD
    };
    let total = layout.paint(style, format!("Score: {score} / {}", submission.max_score));
    text + &layout.wrap("", &format!("{total} ({})", tally(submission)))
}

/// "96 accepted, 4 wrong-answer", or the status if nothing ran.
pub fn tally(submission: &Record) -> String {
    if submission.status != Status::Graded {
        return submission.status.to_string();
    }
    let counts = Verdict::ALL.iter().filter_map(|&verdict| {
        let count = submission.count(verdict);
        (count > 0).then(|| format!("{count} {verdict}"))
    });
    counts.collect::<Vec<String>>().join(", ")
}

/// What `submission` was graded with.
pub fn setup(setup: &Setup, submission: &Record, layout: &Layout) -> String {
    footer(setup, |name| name == submission.assignment, layout)
}

/// The configuration, the cases and the compiler of the assignments that `is_shown`.
pub fn footer(setup: &Setup, is_shown: impl Fn(&str) -> bool, layout: &Layout) -> String {
    let shown = || {
        setup
            .assignments
            .iter()
            .filter(|assignment| is_shown(&assignment.name))
    };
    let fact = |title: &str, mut values: Vec<&str>| {
        values.dedup();
        (!values.is_empty()).then(|| format!("{title}: {}", values.join(", ")))
    };
    let facts = [
        fact("configuration", vec![&setup.config]),
        fact(
            "cases",
            shown()
                .map(|assignment| assignment.cases.as_str())
                .collect(),
        ),
        fact(
            "compiler",
            shown()
                .filter_map(|assignment| assignment.compiler_version.as_deref())
                .collect(),
        ),
    ];
    let facts: Vec<String> = facts.into_iter().flatten().collect();
    let text = layout.wrap("", &text::one_line(&facts.join("; ")));
    layout.paint(DIM, text.trim_end()) + "\n"
}

/// The report of each of one student's submissions.
pub fn student(view: &crate::outcome::StudentView, layout: &Layout) -> String {
    let each = view.submissions.iter();
    super::sections(each.map(|one| submission(&view.setup, one, layout)))
}
