//! The findings about a submission's code, each by itself and in the words that all reports use.
//! [`super::reading`] merges them and puts them in order.

use super::wording::{SOURCE_WIDTH, code_excerpt, diff_lines, fix_checks, fix_sentence};
use crate::outcome::{
    Diagnostic, DiffLine, Fix, Hint, Named, Place, Record, RuleCheck, RuleResult, Severity, Verdict,
};
use crate::text;

/// One thing that a report says of the code.
pub struct Finding {
    pub kind: Kind,
    pub tone: Tone,
    /// "hint", "compiler error", "rule recursion".
    pub title: String,
    /// A hint's name, or what a broken rule costs.
    pub tag: Option<String>,
    pub message: String,
    /// What other findings say of the same cause, such as where its fix is.
    pub more: Vec<String>,
    /// Where to look, the most telling place first.
    pub places: Vec<Place>,
    /// A visible case that shows it.
    pub case: Option<String>,
    /// Empty unless it is a fix whose reader may see it.
    pub patch: Vec<DiffLine>,
}

/// In the order in which they are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    /// Why the cases did not run.
    NotRun,
    /// A hint that explains why points were lost.
    Cause,
    Fix,
    /// A hint about a real defect that did not make a case fail.
    Aside,
    Compiler,
    Rule,
    Note,
}

/// Whether something is good news, a warning or bad news.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Good,
    Mixed,
    Bad,
}

impl Tone {
    pub fn of_verdict(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Accepted => Self::Good,
            Verdict::Presentation => Self::Mixed,
            _ => Self::Bad,
        }
    }
}

/// The findings of `record`, with none merged.
pub fn each_apart(record: &Record) -> Vec<Finding> {
    let not_run = |why| Finding::new(Kind::NotRun, Tone::Bad, record.status.name(), why);
    let note = |note: &String| {
        let note = text::visible(note.as_bytes());
        Finding::new(Kind::Note, Tone::Mixed, "note", &note)
    };
    let hint = |it| Finding::of_hint(it, record.is_faultless());
    let mut all = Vec::from_iter(record.message.as_deref().map(not_run));
    all.extend(record.hints.iter().map(hint));
    all.extend(record.fix.iter().map(|it| Finding::of_fix(record, it)));
    all.extend(record.diagnostics.iter().map(Finding::of_diagnostic));
    all.extend(record.rules.iter().map(|it| Finding::of_rule(record, it)));
    all.extend(record.notes.iter().map(note));
    all.sort_by_key(|it| it.kind);
    all
}

impl Finding {
    pub fn new(kind: Kind, tone: Tone, title: &str, message: &str) -> Self {
        Self {
            kind,
            tone,
            title: title.to_owned(),
            tag: None,
            message: message.to_owned(),
            more: Vec::new(),
            places: Vec::new(),
            case: None,
            patch: Vec::new(),
        }
    }

    /// All that it says, with a line for each finding that went into it.
    pub fn text(&self) -> String {
        let more = self.more.iter().map(|it| format!("\n{it}"));
        self.message.clone() + &more.collect::<String>()
    }

    /// `is_faultless` says whether the program lost nothing.
    pub fn of_hint(hint: &Hint, is_faultless: bool) -> Self {
        let (kind, tone, title) = match (hint.aside, is_faultless) {
            (false, false) => (Kind::Cause, Tone::Bad, "hint"),
            (false, true) => (Kind::Cause, Tone::Mixed, "hint"),
            (true, false) => (Kind::Aside, Tone::Mixed, "also"),
            (true, true) => (Kind::Aside, Tone::Mixed, "warning"),
        };
        Self {
            tag: Some(hint.name.to_string()),
            places: vec![hint.place.clone()],
            case: hint.case.clone(),
            ..Self::new(kind, tone, title, &hint.message)
        }
    }

    fn of_fix(record: &Record, fix: &Fix) -> Self {
        let mut message = fix_sentence(record, fix);
        if fix.patch.is_some() {
            message += &format!(". {}", fix_checks(fix.checked_inputs));
        }
        let main = record.details.sources.first();
        let place = |&line: &usize| {
            let text = main.and_then(|it| {
                it.text
                    .split(|&byte| byte == b'\n')
                    .nth(line.saturating_sub(1))
            });
            Place {
                file: record.file.clone(),
                line: Some(line),
                source_line: text.map(|text| code_excerpt(text.trim_ascii(), SOURCE_WIDTH)),
            }
        };
        let mut lines = [&fix.shape.changed[..], &fix.shape.missing_after].concat();
        lines.iter_mut().for_each(|line| *line = (*line).max(1));
        lines.sort_unstable();
        lines.dedup();
        Self {
            places: lines.iter().map(place).collect(),
            patch: fix.patch.as_deref().map(diff_lines).unwrap_or_default(),
            ..Self::new(Kind::Fix, Tone::Bad, "fix", &message)
        }
    }

    fn of_diagnostic(diagnostic: &Diagnostic) -> Self {
        let (tone, title) = match diagnostic.severity {
            Severity::Error => (Tone::Bad, "compiler error"),
            Severity::Warning => (Tone::Mixed, "compiler warning"),
        };
        Self {
            places: vec![diagnostic.place.clone()],
            ..Self::new(Kind::Compiler, tone, title, &diagnostic.message)
        }
    }

    /// A broken rule is bad news only if it costs points.
    pub fn of_rule(record: &Record, rule: &RuleCheck) -> Self {
        let title = format!("rule {}", rule.name);
        let message = format!("{}, {}", rule.result, rule.message);
        let (tone, cost) = match record.penalty(rule.name) {
            _ if rule.result == RuleResult::Pass => {
                return Self::new(Kind::Rule, Tone::Good, &title, &message);
            }
            Some(penalty) => (Tone::Bad, format!("costs {}%", penalty.percent)),
            None => (Tone::Mixed, "costs nothing".to_owned()),
        };
        Self {
            tag: (!record.details.scoring.is_set_by_hand).then_some(cost),
            places: vec![rule.place.clone()],
            ..Self::new(Kind::Rule, tone, &title, &message)
        }
    }
}
