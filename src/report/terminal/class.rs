//! A class: a line for each submission, and what needs the TA's eye.

use super::layout::{BAD, BOLD, DOUBT, GOOD, Layout, sections};
use super::student;
use crate::outcome::{AssignmentSetup, FlagName, Ignored, Record, Results, Setup};
use crate::report::mistakes;
use crate::report::order::by_name;
use crate::report::review_items::{self, Topic};
use crate::report::wording::lateness_and_cost;
use crate::text;

/// The most items of one topic, and the most ignored entries, that are listed after grading.
const BRIEF_ITEMS: usize = 10;
/// The most students or cases that one line names.
const BRIEF_NAMES: usize = 3;

pub fn class(results: &Results, layout: &Layout) -> String {
    let header = ["id", "assignment", " score", "result"]
        .map(|title| layout.paint(BOLD, title))
        .to_vec();
    let class = by_name(&results.submissions);
    let rows = class.iter().map(|submission| row(submission, layout));
    sections([
        layout.table(
            &[header]
                .into_iter()
                .chain(rows)
                .collect::<Vec<Vec<String>>>(),
        ),
        unpassed(results, layout),
        attention(&results.setup, &class, layout),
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
            .charged_penalties()
            .iter()
            .map(|penalty| format!("−{}% {}", penalty.percent, penalty.rule)),
    );
    remarks.extend(
        submission
            .adjustments
            .iter()
            .map(|adjustment| adjustment.change.clone()),
    );
    remarks.extend(lateness_and_cost(submission));
    remarks.extend((submission.is_scored_with_fix()).then(|| "scored with its fix".to_owned()));
    let flags = submission.staff.flags.iter().filter(|flag| !flag.settled);
    let flags = flags.filter(|flag| !Topic::Flag(flag.name).is_collective());
    remarks.extend(flags.map(|flag| layout.paint(DOUBT, flag.name)));
    vec![
        text::one_line(&submission.id),
        submission.assignment.clone(),
        score,
        remarks.join("; "),
    ]
}

/// A line for each assignment that has cases which nobody passes.
fn unpassed(results: &Results, layout: &Layout) -> String {
    let line = |assignment: &AssignmentSetup| {
        let class = results.submissions.iter();
        let class: Vec<&Record> = class
            .filter(|it| it.assignment == assignment.name)
            .collect();
        let cases = mistakes::passed_by_nobody(&class);
        (!cases.is_empty()).then(|| {
            let (count, name) = (text::count(cases.len(), "case"), &assignment.name);
            let names = text::list(cases, BRIEF_NAMES);
            layout.wrap("", &format!("Nobody passes {count} of {name}: {names}."))
        })
    };
    results.setup.assignments.iter().filter_map(line).collect()
}

fn attention(setup: &Setup, class: &[&Record], layout: &Layout) -> String {
    let (open, _) = review_items::of_class(setup, class);
    let mut text = String::new();
    for items in open.chunk_by(|one, next| one.topic() == next.topic()) {
        let topic = items[0].topic();
        let style = if topic == Topic::Error { BAD } else { DOUBT };
        let groups = review_items::merged(items);
        for group in groups.iter().take(BRIEF_ITEMS) {
            let item = group[0];
            let label = layout.paint(style, item.label());
            let evidence = text::visible(item.evidence().as_bytes());
            let ids = group.iter().map(|it| it.record.id.as_str());
            let (who, words) = if group.len() == 1 || topic == Topic::Flag(FlagName::Copy) {
                // The evidence of a copy names its other sides.
                (text::one_line(&item.record.id), evidence)
            } else {
                let words = format!("{evidence} ({})", text::list(ids, BRIEF_NAMES));
                (text::count(group.len(), "student"), words)
            };
            text += &layout.wrap(
                &format!("  {who} ({}): ", item.record.assignment),
                &format!("{label}: {words}"),
            );
        }
        if groups.len() > BRIEF_ITEMS {
            let more = groups.len() - BRIEF_ITEMS;
            text += &layout.wrap("  ", &format!("… and {more} more with `{}`", topic.name()));
        }
    }
    if text.is_empty() {
        return text;
    }
    let closing = "To decide, run `grader review FOLDER` on the result folder.";
    layout.paint(BOLD, "Needs your eye:") + "\n" + &text + &layout.wrap("  ", closing)
}

/// The entries that were not graded, each with its reason.
pub fn ignored(ignored: &[Ignored], layout: &Layout) -> String {
    if ignored.is_empty() {
        return String::new();
    }
    let most = layout.most(BRIEF_ITEMS);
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
