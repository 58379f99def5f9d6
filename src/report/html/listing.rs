//! The whole source, numbered and highlighted, with a remark under each line that has a finding.

use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, html};

use super::highlight::Highlighter;
use super::parts::{self, BytesLeft, line_anchor};
use crate::outcome::{Record, SourceText};
use crate::report::findings::Tone;
use crate::report::reading::Reading;
use crate::report::wording::{code_excerpt, diff_lines};
use crate::text::{count, excerpt, one_line};

/// The most files of a submission that are listed.
const LISTED_FILES: usize = 12;
/// The bytes of a line that are shown when the page has no room for all of it.
const CUT_WIDTH: usize = 160;
/// The bytes of a remark that are shown. All of it stands higher on the page.
const REMARK_WIDTH: usize = 300;

/// The remarks on one file, by line.
type RemarksByLine = BTreeMap<usize, Vec<Markup>>;

/// The files of `record`. On the staff page, the submissions that it may be a copy of stand beside
/// them.
pub fn section(record: &Record, mut left: BytesLeft) -> Markup {
    let twins = &record.staff.details.twins;
    let own_share = if twins.is_empty() { 100 } else { 50 };
    let own = left.share(own_share, |mut left| {
        html! {
            @for (index, file) in record.details.sources.iter().enumerate().take(LISTED_FILES) {
                // Line numbers refer to the corrected copy, so they do not fit the student's own
                // file.
                @let remarks = if record.details.correction.is_some() { RemarksByLine::new() } else { remarks(record, file) };
                @let remarks = if index == 0 { with_rubric_items(record, remarks) } else { remarks };
                @let is_open = index == 0 || !remarks.is_empty();
                @let anchor = |line| line_anchor(record, index, line);
                (left.share(90, |left| {
                    card(&file.path, is_open, lines(&file.text, &remarks, &anchor, left))
                }))
            }
            @if record.details.sources.len() > LISTED_FILES {
                p.note { (count(record.details.sources.len() - LISTED_FILES, "more file")) " not listed." }
            }
            @if let Some(diff) = record.details.correction.as_ref().filter(|it| !it.is_empty()) {
                h3 { "Graded with these changes by the staff" }
                (parts::diff(&diff_lines(diff)))
            }
        }
    });
    let twin = |index: usize, (id, file): &(String, SourceText)| {
        let left = BytesLeft(left.0 / twins.len());
        let lines = lines(&file.text, &RemarksByLine::new(), &|_| String::new(), left);
        card(&format!("{id}: {}", file.path), index == 0, lines)
    };
    html! {
        @if !record.details.sources.is_empty() {
            section.sources.pair[!twins.is_empty()] {
                h2 { "The source" @if !twins.is_empty() { ", beside its twin" } }
                div { (own) }
                @if !twins.is_empty() {
                    div.twins { @for (index, it) in twins.iter().enumerate() { (twin(index, it)) } }
                }
            }
        }
    }
}

/// The files among which the TA has to choose, side by side.
pub fn candidates(record: &Record, left: BytesLeft) -> Markup {
    let files = &record.staff.details.candidates;
    let listed = &files[..files.len().min(LISTED_FILES)];
    html! {
        @if !files.is_empty() {
            section.candidates.pair[files.len() > 1] {
                h2 { "The files to choose from" }
                @for file in listed {
                    @let left = BytesLeft(left.0 / listed.len());
                    div { (card(&file.path, true, lines(&file.text, &RemarksByLine::new(), &|_| String::new(), left))) }
                }
                @if files.len() > listed.len() {
                    p.note { (count(files.len() - listed.len(), "more file")) " not listed." }
                }
            }
        }
    }
}

fn card(title: &str, is_open: bool, lines: Markup) -> Markup {
    html! { details.card open[is_open] { summary { b { (one_line(title)) } } (lines) } }
}

/// `remarks` on the student's own main file, with the rubric items that are pinned to its lines.
fn with_rubric_items(record: &Record, mut remarks: RemarksByLine) -> RemarksByLine {
    for it in &record.adjustments {
        if let Some(line) = it.line {
            let remark = remark(Tone::Mixed, &it.change, &it.reason);
            remarks.entry(line as usize).or_default().push(remark);
        }
    }
    remarks
}

fn remarks(record: &Record, file: &SourceText) -> RemarksByLine {
    let mut remarks = RemarksByLine::new();
    for it in Reading::of(record).findings() {
        for (index, place) in it.places.iter().enumerate() {
            let Some(line) = place
                .line
                .filter(|_| place.file.as_ref() == Some(&file.path))
            else {
                continue;
            };
            // A finding is worded once, on its first line.
            let words = if index == 0 {
                &it.message
            } else {
                "this line has a part in it"
            };
            remarks
                .entry(line)
                .or_default()
                .push(remark(it.tone, &it.title, words));
        }
    }
    remarks
}

fn remark(tone: Tone, title: &str, message: &str) -> Markup {
    html! { p.(tone.class()) { (title) ": " (excerpt(message.as_bytes(), 2, REMARK_WIDTH)) } }
}

/// The lines of a file, highlighted if that fits in the bytes left. Otherwise they are plain, and
/// once the bytes run out only the lines with a remark are shown.
fn lines(
    text: &[u8],
    remarks: &RemarksByLine,
    anchor: &dyn Fn(usize) -> String,
    left: BytesLeft,
) -> Markup {
    let text = text.strip_suffix(b"\n").unwrap_or(text);
    let render = |mut highlighter: Highlighter| {
        let (mut left, mut items, mut cut) = (BytesLeft(left.0), String::new(), 0);
        let (mut start, mut last_shown) = (0, 0);
        for (number, line) in (1..).zip(text.split(|&byte| byte == b'\n')) {
            let range = start..start + line.len();
            start = range.end + 1;
            let remarks = remarks.get(&number);
            let item = |code: Markup| {
                html! {
                    li id=[remarks.map(|_| anchor(number))]
                        value=[(number > last_shown + 1).then_some(number)] {
                        (code) @for remark in remarks.into_iter().flatten() { (remark) }
                    }
                }
            };
            let fits = line.len() < left.0;
            let whole = fits.then(|| left.take(item(highlighter.line(range))));
            let shown = whole.flatten().or_else(|| {
                cut += 1;
                let start = || item(html! { (code_excerpt(line, CUT_WIDTH)) });
                let start = (remarks.is_some() || left.0 > 16 * CUT_WIDTH).then(start);
                left.0 = start
                    .as_ref()
                    .map_or(0, |it| left.0.saturating_sub(it.0.len()));
                start
            });
            if let Some(shown) = shown {
                items += &shown.0;
                last_shown = number;
            }
        }
        (items, cut)
    };
    let highlighted = (text.len() < left.0).then(|| render(Highlighter::new(text)));
    let (items, cut) = highlighted
        .filter(|(_, cut)| *cut == 0)
        .unwrap_or_else(|| render(Highlighter::plain(text)));
    html! {
        ol.lines.listing { (PreEscaped(items)) }
        @if cut > 0 {
            p.note { (count(cut, "line")) " cut short or left out, to keep this page small." }
        }
    }
}
