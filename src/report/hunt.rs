//! What a hunt found, as text and as JSON.

use std::borrow::Cow;

use serde::Serialize;

use super::terminal::{self, Layout};
use crate::outcome::hunt::{Counterexample, HuntResult, Hunted};
use crate::outcome::{Judgement, SCHEMA, Setup};
use crate::text;

/// The document that `--format json` prints.
#[derive(Serialize)]
pub struct Json<'a> {
    schema: u32,
    config: &'a str,
    seed: u64,
    tried: usize,
    findings: Vec<JsonFinding<'a>>,
    submissions: &'a [Hunted],
}

#[derive(Serialize)]
struct JsonFinding<'a> {
    id: &'a str,
    assignment: &'a str,
    input: Cow<'a, str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    args: &'a [String],
    #[serde(flatten)]
    judgement: &'a Judgement,
    saved: Option<String>,
}

impl<'a> Json<'a> {
    pub fn new(setup: &'a Setup, seed: u64, hunts: &'a [Hunted]) -> Self {
        let finding = |(hunted, finding): (&'a Hunted, &'a Counterexample)| JsonFinding {
            id: &hunted.id,
            assignment: hunted.assignment,
            input: String::from_utf8_lossy(&finding.input),
            args: &finding.failure.args,
            judgement: &finding.failure.judgement,
            saved: finding
                .saved
                .as_ref()
                .map(|path| path.display().to_string()),
        };
        Self {
            schema: SCHEMA,
            config: &setup.config,
            seed,
            tried: tried(hunts),
            findings: findings(hunts).map(finding).collect(),
            submissions: hunts,
        }
    }
}

/// One student's hunts, each finding in full.
pub fn single_text(hunts: &[Hunted], layout: &Layout) -> String {
    let one = |hunted: &Hunted| {
        let tried = text::count(hunted.tried, "input");
        let summary = match (&hunted.counterexample, &hunted.message) {
            (Some(_), _) => format!("found a failing input; tried {tried}"),
            (None, Some(message)) => {
                format!("nothing could run: {message}\n`grader check` says more.")
            }
            (None, None) => format!("nothing found; tried {tried}"),
        };
        let mut parts = vec![layout.wrap("", &format!("{}: {summary}", title(hunted)))];
        if let Some(finding) = &hunted.counterexample {
            parts.push(terminal::explained(&finding.failure, layout));
            parts.push(saved(finding));
        }
        parts.push(terminal::hints(&hunted.hints, layout));
        terminal::sections(parts)
    };
    terminal::sections(hunts.iter().map(one))
}

/// A class: those that pass the suite and are wrong all the same, and what became of the others.
pub fn class_text(hunts: &[Hunted], layout: &Layout) -> String {
    let listed = findings(hunts).map(|(hunted, finding)| {
        let failure = &finding.failure;
        layout.wrap(
            "",
            &format!("{}: {}", title(hunted), failure.judgement.label()),
        ) + &terminal::input(failure, layout)
            + &layout.wrap("  ", &failure.judgement.message)
            + &saved(finding)
    });
    let inspected = hunts.iter().filter(|hunted| !hunted.hints.is_empty());
    let inspected = inspected.map(|hunted| {
        layout.wrap("", &format!("{}:", title(hunted))) + &terminal::hints(&hunted.hints, layout)
    });
    let row = |(ending, words): (HuntResult, &str)| {
        let count = hunts
            .iter()
            .filter(|hunted| hunted.result == ending)
            .count();
        (count > 0 || ending == HuntResult::Found)
            .then(|| vec![count.to_string(), words.to_owned()])
    };
    let rows = [
        (
            HuntResult::Found,
            "passed the suite, but wrong all the same",
        ),
        (
            HuntResult::NothingFound,
            "passed the suite, and nothing was found",
        ),
        (HuntResult::FailsSuite, "failed the suite, so not hunted"),
        (HuntResult::CompileError, "did not compile"),
        (HuntResult::Missing, "had no C source"),
        (HuntResult::Error, "could not be hunted; see the warnings"),
    ];
    let rows: Vec<Vec<String>> = rows.into_iter().filter_map(row).collect();
    let total = format!(
        "{}; tried {} in all",
        text::count(hunts.len(), "submission"),
        text::count(tried(hunts), "input")
    );
    terminal::sections(
        listed
            .chain(inspected)
            .chain([layout.wrap("", &total) + &layout.table(&rows)]),
    )
}

fn findings(hunts: &[Hunted]) -> impl Iterator<Item = (&Hunted, &Counterexample)> {
    hunts
        .iter()
        .filter_map(|hunted| Some((hunted, hunted.counterexample.as_ref()?)))
}

fn tried(hunts: &[Hunted]) -> usize {
    hunts.iter().map(|hunted| hunted.tried).sum()
}

fn title(hunted: &Hunted) -> String {
    format!("{} ({})", text::one_line(&hunted.id), hunted.assignment)
}

fn saved(finding: &Counterexample) -> String {
    let line = |path: &std::path::PathBuf| {
        format!("  saved as {}\n", text::one_line(&path.to_string_lossy()))
    };
    finding.saved.as_ref().map(line).unwrap_or_default()
}
