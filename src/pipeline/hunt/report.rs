//! What a hunt found, as text and as JSON.

use serde::Serialize;

use super::{Ending, Finding, Hunted};
use crate::outcome::{Judgement, SCHEMA, Setup};
use crate::report::terminal::{self, Layout};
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
    input: &'a str,
    #[serde(flatten)]
    judgement: &'a Judgement,
    saved: Option<String>,
}

impl<'a> Json<'a> {
    pub fn new(setup: &'a Setup, seed: u64, hunts: &'a [Hunted]) -> Self {
        let finding = |(hunted, finding): (&'a Hunted, &'a Finding)| JsonFinding {
            id: &hunted.id,
            assignment: hunted.assignment,
            input: &finding.failure.input,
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
        let summary = match (&hunted.finding, &hunted.message) {
            (Some(_), _) => format!("found a failing input; tried {tried}"),
            (None, Some(message)) => {
                format!("nothing could run: {message}\n`grader check` says more.")
            }
            (None, None) => format!("nothing found; tried {tried}"),
        };
        let mut parts = vec![layout.wrap("", &format!("{}: {summary}", title(hunted)))];
        if let Some(finding) = &hunted.finding {
            parts.push(terminal::explained(&finding.failure, layout));
            parts.push(saved(finding));
        }
        terminal::sections(parts)
    };
    terminal::sections(hunts.iter().map(one))
}

/// A class: those that pass the suite and are wrong all the same, and what became of the others.
pub fn class_text(hunts: &[Hunted], layout: &Layout) -> String {
    let listed = findings(hunts).map(|(hunted, finding)| {
        let failure = &finding.failure;
        let input = failure.input.lines().collect::<Vec<&str>>().join(" / ");
        layout.wrap(
            "",
            &format!("{}: {}", title(hunted), failure.judgement.label()),
        ) + &layout.wrap("  input: ", &input)
            + &layout.wrap("  ", &failure.judgement.message)
            + &saved(finding)
    });
    let row = |(ending, words): (Ending, &str)| {
        let count = hunts
            .iter()
            .filter(|hunted| hunted.ending == ending)
            .count();
        (count > 0 || ending == Ending::Found).then(|| vec![count.to_string(), words.to_owned()])
    };
    let rows = [
        (Ending::Found, "passed the suite, but wrong all the same"),
        (
            Ending::NothingFound,
            "passed the suite, and nothing was found",
        ),
        (Ending::FailsSuite, "failed the suite, so not hunted"),
        (Ending::CompileError, "did not compile"),
        (Ending::Missing, "had no C source"),
        (Ending::Error, "could not be hunted; see the warnings"),
    ];
    let rows: Vec<Vec<String>> = rows.into_iter().filter_map(row).collect();
    let total = format!(
        "{}; tried {} in all",
        text::count(hunts.len(), "submission"),
        text::count(tried(hunts), "input")
    );
    terminal::sections(listed.chain([layout.wrap("", &total) + &layout.table(&rows)]))
}

fn findings(hunts: &[Hunted]) -> impl Iterator<Item = (&Hunted, &Finding)> {
    hunts
        .iter()
        .filter_map(|hunted| Some((hunted, hunted.finding.as_ref()?)))
}

fn tried(hunts: &[Hunted]) -> usize {
    hunts.iter().map(|hunted| hunted.tried).sum()
}

fn title(hunted: &Hunted) -> String {
    format!("{} ({})", text::one_line(&hunted.id), hunted.assignment)
}

fn saved(finding: &Finding) -> String {
    let line = |path: &std::path::PathBuf| {
        format!("  saved as {}\n", text::one_line(&path.to_string_lossy()))
    };
    finding.saved.as_ref().map(line).unwrap_or_default()
}
