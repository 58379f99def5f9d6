//! What is known of the code.

use super::diff::diff_lines;
use super::layout::{BOLD, DIM, Layout, colour, sections};
use crate::outcome::{Hint, Place};
use crate::report::findings::{Finding, Kind};
use crate::report::wording::swapped_character;
use crate::text;

/// The most compiler messages in a brief report.
const BRIEF_DIAGNOSTICS: usize = 4;

/// `all`, with an empty line between two kinds.
pub fn findings(all: &[Finding], layout: &Layout) -> String {
    let of_one_kind = |all: &[Finding]| {
        let most = match all[0].kind {
            Kind::Compiler => layout.most(BRIEF_DIAGNOSTICS),
            _ => all.len(),
        };
        let mut text: String = all
            .iter()
            .take(most)
            .map(|it| finding(it, layout))
            .collect();
        if all.len() > most {
            text += &layout.wrap(
                "",
                &format!("… and {} more from the compiler", all.len() - most),
            );
        }
        text
    };
    sections(
        all.chunk_by(|one, next| one.kind == next.kind)
            .map(of_one_kind),
    )
}

/// The hints on a program that passes its cases.
pub fn hints(hints: &[Hint], layout: &Layout) -> String {
    let each = |it| finding(&Finding::of_hint(it, true), layout);
    hints.iter().map(each).collect()
}

/// One finding, with its source lines, its patch and its case.
pub fn finding(finding: &Finding, layout: &Layout) -> String {
    let style = match finding.kind {
        Kind::Cause | Kind::Fix => BOLD,
        Kind::Note => DIM,
        _ => colour(finding.tone),
    };
    let title = layout.paint(style, format!("{}:", finding.title)) + " ";
    let tag = finding.tag.as_ref().map(|tag| format!(" [{tag}]"));
    let mut text = layout.wrap(
        &title,
        &(finding.message.clone() + &tag.unwrap_or_default()),
    );
    text.extend(finding.more.iter().map(|it| layout.wrap("  ", it)));
    let places = finding.places.iter();
    text.extend(places.filter_map(|it| source_line(it, layout)));
    if !finding.patch.is_empty() {
        let (patch, whole) = (
            &finding.patch,
            Layout {
                whole: true,
                ..*layout
            },
        );
        text += &diff_lines(patch, |index| swapped_character(patch, index), &whole);
    }
    if let Some(case) = &finding.case {
        text += &layout.wrap("    seen on the case ", &text::one_line(case));
    }
    text
}

fn source_line(place: &Place, layout: &Layout) -> Option<String> {
    let (file, line) = (text::one_line(place.file.as_ref()?), place.line?);
    let source = place.source_line.as_deref().unwrap_or_default().trim();
    Some(layout.clip(format!("    {file}:{line} | {source}").trim_end()) + "\n")
}
