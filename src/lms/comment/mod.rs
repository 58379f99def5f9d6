//! The comment that stands beside a student's grade in the LMS.

mod ours;

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use maud::html;

use crate::outcome::{Points, Record, StudentView, Verdict};

/// How our comment starts and ends, so that a later run can find it among a person's words.
const START: &str = "Score: ";
const END: &str = "(End of the grading report)";

/// `cell` with the `new` comment at its end, in place of any that we wrote before. `earlier` is the
/// cell as the last run left it.
pub fn renewed(cell: &[u8], new: &str, earlier: &str, max_score: Points) -> Vec<u8> {
    let persons = |cell: &str| ours::removed(cell, max_score, &[earlier, new]);
    let mut renewed = match str::from_utf8(cell) {
        Ok(cell) => persons(cell).into_bytes(),
        // As Latin-1, the bytes of any code page come back as they were.
        Err(_) => encode_latin1_lossy(&persons(&decode_latin1(cell))).into_owned(),
    };
    renewed.extend(new.bytes());
    renewed
}

/// The score's arithmetic, the main hint, the rubric items and the TA's comment, as HTML. With
/// `only_ascii`, other characters are written as references.
pub fn html(view: &StudentView, only_ascii: bool) -> String {
    // Only the first paragraph may start with `START`, since a later run finds the comment by it.
    let apart = |text: &str| text.replace(START, &START.replace(' ', "\u{A0}"));
    let markup = html! {
        @for record in &view.submissions {
            p { (score(record)) }
            @if let Some(hint) = main_hint(record) {
                p { (apart(&hint)) }
            }
            @for item in record.adjustments.iter().filter(|it| it.rubric.is_some()) {
                p { (item.change) ": " (apart(&item.reason)) }
            }
            @if let Some(comment) = &record.comment {
                p {
                    @for (index, line) in comment.lines().enumerate() {
                        @if index > 0 { br; }
                        (apart(line))
                    }
                }
            }
            p { (END) }
        }
    };
    let spelled = |character: char| match character {
        _ if character.is_control() => " ".to_owned(),
        _ if only_ascii && !character.is_ascii() => format!("&#{};", u32::from(character)),
        _ => character.to_string(),
    };
    markup.into_string().chars().map(spelled).collect()
}

fn score(record: &Record) -> String {
    let score = format!(
        "{START}{} of {}",
        record.score.unwrap_or_default(),
        record.max_score
    );
    match &record.arithmetic {
        Some(arithmetic) => format!("{score} ({arithmetic})"),
        None => score,
    }
}

/// The first hint, or else why the work was not run, or else the first case that lost points.
fn main_hint(record: &Record) -> Option<String> {
    let hint = record.hints.first().map(|hint| hint.message.clone());
    hint.or_else(|| record.message.clone()).or_else(|| {
        let failed = record
            .cases
            .iter()
            .filter(|it| it.judgement.verdict != Verdict::Accepted);
        let case = failed.min_by_key(|case| record.groups[case.group].hidden)?;
        Some(format!("Case {}: {}", case.name, case.judgement.message))
    })
}
