//! The comment that stands beside a student's grade in the LMS.

use encoding_rs::mem::{decode_latin1, encode_latin1_lossy};
use maud::html;

use crate::outcome::{Record, StudentView};
use crate::report::cause_in_brief;

/// How our comment starts and ends, so that a later run can find it among a person's words.
pub const START: &str = "Score: ";
const END: &str = "(End of the grading report)";

/// A cell of the column of comments: what a person wrote there, and then our comment.
pub struct Comment {
    pub cell: Vec<u8>,
    pub is_only_ours: bool,
}

impl Comment {
    /// The `old` cell with the comment on `view` at its end, in place of any that we wrote before.
    pub fn new(old: &[u8], view: &StudentView, only_ascii: bool) -> Self {
        // As Latin-1, the bytes of any encoding come back as they were.
        let persons = without_ours(&decode_latin1(old));
        Self {
            cell: [
                &encode_latin1_lossy(&persons),
                html(view, only_ascii).as_bytes(),
            ]
            .concat(),
            is_only_ours: persons.is_empty(),
        }
    }
}

/// `cell` without all that runs from `START` to `END`. Moodle's export strips the tags and runs the
/// paragraphs together, so only these words can tell.
fn without_ours(cell: &str) -> String {
    let (mut kept, mut rest) = (String::new(), cell);
    while let Some((before, after)) = rest.split_once(END) {
        let start = before.rfind(START).unwrap_or(before.len());
        kept += before[..start].trim_end_matches("<p>");
        rest = after.strip_prefix("</p>").unwrap_or(after);
    }
    (kept + rest).trim_ascii().to_owned()
}

/// The score's arithmetic, the likeliest cause, the rubric items and the TA's comment, as HTML. With
/// `only_ascii`, other characters are written as references.
fn html(view: &StudentView, only_ascii: bool) -> String {
    // Only the first paragraph may start with `START`, since a later run finds the comment by it.
    let apart = |text: &str| text.replace(START, &START.replace(' ', "\u{A0}"));
    let markup = html! {
        @for record in &view.submissions {
            p { (score(record)) }
            @if let Some(cause) = cause_in_brief(record) {
                p { (apart(&cause)) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_comment_with_our_closing_line_is_ours() {
        let own = "Score: 60 of 100 (agreed in the lab)";
        for ours in [
            String::new(),
            format!("<p>Score: 8 of 10</p><p>A hint</p><p>{END}</p>"),
            format!("Score: 8 of 10 (9 - 1)A hint{END}"),
        ] {
            assert_eq!(
                without_ours(&format!("{own}{ours} {own}")),
                format!("{own} {own}")
            );
        }
    }
}
