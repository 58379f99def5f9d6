//! The comment that stands beside a student's grade in the LMS.

use maud::html;

use crate::outcome::{Record, StudentView, Verdict};

/// The score's arithmetic, the main hint and the TA's comment, as HTML. With `only_ascii`, other
/// characters are written as references.
pub fn html(view: &StudentView, only_ascii: bool) -> String {
    let markup = html! {
        @for record in &view.submissions {
            p { (score(record)) }
            @if let Some(hint) = main_hint(record) {
                p { (hint) }
            }
            @if let Some(comment) = &record.comment {
                p {
                    @for (index, line) in comment.lines().enumerate() {
                        @if index > 0 { br; }
                        (line)
                    }
                }
            }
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
        "Score: {} of {}",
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
