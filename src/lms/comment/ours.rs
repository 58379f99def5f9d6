//! Tells our own comment from what a person wrote in the same cell.
//!
//! Moodle's export strips the tags and runs the paragraphs together, so only the words can tell.

use super::{END, START};
use crate::outcome::Points;

/// `cell` without our comments.
///
/// Earlier releases wrote no closing line. For such a comment, this removes the score if it is out
/// of `max_score`, and then each following paragraph that is also in one of the `known` comments.
pub fn removed(cell: &str, max_score: Points, known: &[&str]) -> String {
    let mut kept = String::new();
    let mut rest = cell;
    while let Some((before, after)) = rest.split_once(END) {
        let start = before.rfind(START).unwrap_or(before.len());
        kept += before[..start].trim_end_matches("<p>");
        rest = after.strip_prefix("</p>").unwrap_or(after);
    }
    if cell.contains(END) {
        return (kept + rest).trim_ascii().to_owned();
    }
    let known: Vec<String> = known.iter().flat_map(|it| paragraphs(it)).collect();
    while let Some(start) = rest.find(START) {
        let (before, from_score) = rest.split_at(start);
        let after = after_known(from_score, &known).or_else(|| after_score(from_score, max_score));
        let Some(mut after) = after else {
            kept += &rest[..start + START.len()];
            rest = &from_score[START.len()..];
            continue;
        };
        while let Some(further) = after_known(after, &known) {
            after = further;
        }
        kept += before.trim_end_matches("<p>");
        rest = after.strip_prefix("</p>").unwrap_or(after);
    }
    (kept + rest).trim_ascii().to_owned()
}

/// The paragraphs of the last comment of ours in `html`, in each form that an export gives them.
fn paragraphs(html: &str) -> Vec<String> {
    let ours = html
        .rfind(&format!("<p>{START}"))
        .map_or("", |at| &html[at..]);
    let forms = |paragraph: &str| {
        let stripped = paragraph.replace("<br>", "");
        let references = [
            ("&lt;", "<"),
            ("&gt;", ">"),
            ("&quot;", "\""),
            ("&amp;", "&"),
        ];
        let decode = |text: String, (reference, character)| text.replace(reference, character);
        let decoded = references.into_iter().fold(stripped.clone(), decode);
        [paragraph.to_owned(), stripped, decoded]
    };
    let paragraphs = ours.split("</p>").filter_map(|it| it.strip_prefix("<p>"));
    paragraphs
        .filter(|it| !it.is_empty())
        .flat_map(forms)
        .collect()
}

/// What follows the longest of `known` with which `text` starts.
fn after_known<'a>(text: &'a str, known: &[String]) -> Option<&'a str> {
    let text = text.trim_start_matches("</p>").trim_start();
    let text = text.trim_start_matches("<p>");
    let rests = known.iter().filter_map(|it| text.strip_prefix(it.as_str()));
    rests.min_by_key(|rest| rest.len())
}

/// What follows `Score: 80 of 100 (the arithmetic)`, unless that starts a person's sentence.
fn after_score(text: &str, max_score: Points) -> Option<&str> {
    let is_numeric = |it: char| it.is_ascii_digit() || it == '.';
    let rest = text.strip_prefix(START)?.trim_start_matches(is_numeric);
    let rest = rest.strip_prefix(&format!(" of {max_score}"))?;
    if let Some(arithmetic) = rest.strip_prefix(" (") {
        let mut depth = 1;
        let end = arithmetic.find(|it| {
            depth += i32::from(it == '(') - i32::from(it == ')');
            depth == 0
        })?;
        return Some(&arithmetic[end + 1..]);
    }
    // Older versions of Moodle put three spaces for the end of a paragraph.
    let goes_on = rest.starts_with(|it| is_numeric(it) || " ,;:".contains(it));
    (!goes_on || rest.starts_with("  ")).then_some(rest)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn persons(cell: &str) -> String {
        let known = "Hi<p>Score: 70 of 110</p><p>Use &lt;a&gt;<br>well</p>";
        removed(cell, Points(10_000), &[known])
    }

    #[test]
    fn our_comment_goes_with_or_without_its_tags() {
        for cell in [
            format!("See me.<p>Score: 8 of 10</p><p>A hint</p><p>{END}</p> Soon."),
            format!("See me.Score: 8 of 10 (9 - 1)A hint{END} Soon."),
            "See me.Score: 70 of 110Use <a>well Soon.".to_owned(),
            "See me.<p>Score: 70 of 110</p><p>Use &lt;a&gt;<br>well</p> Soon.".to_owned(),
            "See me.Score: 5 of 100 ((9 + 1) / 2)Score: 7.5 of 100   Use <a>well Soon.".to_owned(),
        ] {
            assert_eq!(persons(&cell), "See me. Soon.", "{cell}");
        }
    }

    #[test]
    fn a_score_that_a_person_wrote_stays() {
        for own in [
            "Score: 5 of 10",
            "Score: 90 of 100 after the appeal",
            "Score: 90 of 1000",
            "Score: good",
        ] {
            assert_eq!(persons(own), own);
            assert_eq!(persons(&format!("{own}Score: 1 of 100{END}")), own);
        }
    }
}
