//! One submission's report.

use super::case;
use super::findings::findings;
use super::layout::{BOLD, DIM, GOOD, Layout, sections};
use crate::outcome::{Named, Record, Setup, Status, StudentView, Verdict};
use crate::report::reading::Reading;
use crate::report::wording::{code, lateness_and_cost};
use crate::text;

/// The whole report. It opens with the score and the likeliest cause, and ends with the score and
/// what to do next.
pub fn submission(setup: &Setup, submission: &Record, layout: &Layout) -> String {
    sections([body(setup, submission, layout), ending(submission, layout)])
}

fn heading(setup: &Setup, submission: &Record, layout: &Layout) -> String {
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
    layout.wrap("", &layout.paint(BOLD, heading))
}

fn body(setup: &Setup, submission: &Record, layout: &Layout) -> String {
    let reading = Reading::with_cases(submission);
    // A check of a single case shows no score.
    let unless_whole = |text: String| if layout.whole { String::new() } else { text };
    let mut parts = vec![
        heading(setup, submission, layout) + &unless_whole(score_line(submission, layout)),
        findings(&reading.first, layout),
    ];
    for (index, failure) in reading.failures.iter().enumerate() {
        let show = if index == 0 {
            case::failure
        } else {
            case::mention
        };
        parts.push(show(failure, layout));
    }
    parts.push(findings(&reading.rest, layout));
    parts.push(unless_whole(score(submission, layout)));
    parts.push(self::setup(setup, submission, layout));
    sections(parts)
}

/// What stays on the screen.
fn ending(submission: &Record, layout: &Layout) -> String {
    if layout.whole {
        return String::new();
    }
    let next = Reading::of(submission).next_step();
    let next = next.map(|step| layout.wrap(&(layout.paint(BOLD, "Next:") + " "), &step));
    score_line(submission, layout) + &next.unwrap_or_default()
}

/// The arithmetic: points by group, marks, lateness, adjustments, total, the TA's comment.
pub fn score(submission: &Record, layout: &Layout) -> String {
    let groups = submission.groups.iter().map(|group| {
        vec![
            text::one_line(&group.name),
            format!("{:>5} / {}", group.score, group.max_score),
            group.arithmetic.clone(),
        ]
    });
    let marks = submission.marks.iter().map(|mark| {
        let (score, how) = match mark.score {
            Some(score) => (score.to_string(), "marked by hand"),
            None => ("-".to_owned(), "not yet marked"),
        };
        let points = format!("{score:>5} / {}", mark.max_score);
        vec![text::one_line(&mark.name), points, how.to_owned()]
    });
    let mut text = layout.table(&groups.chain(marks).collect::<Vec<Vec<String>>>());
    if let Some(late) = lateness_and_cost(submission) {
        text += &layout.wrap("  handed in ", &late);
    }
    if let Some(times) = &submission.details.scoring.times {
        text += &layout.wrap("  ", times);
    }
    for adjustment in &submission.adjustments {
        text += &layout.wrap(
            "  adjusted: ",
            &format!("{}: {}", adjustment.change, adjustment.reason),
        );
    }
    if let Some(arithmetic) = &submission.arithmetic {
        text += &layout.wrap("  total: ", arithmetic);
    }
    if let Some(comment) = &submission.comment {
        text += &layout.wrap("  comment: ", &code(comment.as_bytes()));
    }
    text
}

/// "Score: 96 / 100 (96 accepted, 4 wrong-answer)".
pub fn score_line(submission: &Record, layout: &Layout) -> String {
    let Some(score) = submission.score else {
        return layout.wrap("", "No score: this submission could not be graded.");
    };
    let style = if score == submission.max_score {
        GOOD.bold()
    } else {
        BOLD
    };
    let total = layout.paint(style, format!("Score: {score} / {}", submission.max_score));
    layout.wrap("", &format!("{total} ({})", tally(submission)))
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

/// The report of each of one student's submissions. All their scores stand at the end.
pub fn student(view: &StudentView, layout: &Layout) -> String {
    let (setup, all) = (&view.setup, &view.submissions);
    let named_ending = |one: &Record| match all.len() > 1 && !layout.whole {
        true => heading(setup, one, layout) + &ending(one, layout),
        false => ending(one, layout),
    };
    let bodies = all.iter().map(|one| body(setup, one, layout));
    sections(bodies.chain(all.iter().map(named_ending)))
}
