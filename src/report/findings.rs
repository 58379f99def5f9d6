//! Which findings about a submission's code a report shows, in what order, and how serious each
//! is. The terminal, the pages and GitHub's annotations all read this, and only add their wording.

use crate::outcome::{Diagnostic, Fix, Hint, Record, RuleCheck, RuleResult, Severity};

/// The findings of one kind. A list may be empty.
pub enum Findings<'a> {
    /// Why the cases did not run.
    NotRun(&'a str),
    /// The hints that explain why points were lost.
    Causes(Vec<&'a Hint>),
    Fix(&'a Fix),
    /// The hints about real defects that did not make a case fail.
    Asides(Vec<&'a Hint>),
    Compiler(&'a [Diagnostic]),
    Rules(&'a [RuleCheck]),
    Notes(&'a [String]),
}

/// The findings of `record`, in the order in which a student should read them.
pub fn in_reading_order(record: &Record) -> impl Iterator<Item = Findings<'_>> {
    let (asides, causes) = record.hints.iter().partition(|hint| hint.aside);
    let all = [
        record.message.as_deref().map(Findings::NotRun),
        Some(Findings::Causes(causes)),
        record.fix.as_ref().map(Findings::Fix),
        Some(Findings::Asides(asides)),
        Some(Findings::Compiler(&record.diagnostics)),
        Some(Findings::Rules(&record.rules)),
        Some(Findings::Notes(&record.notes)),
    ];
    all.into_iter().flatten()
}

/// The rules that are broken or under review.
pub fn not_passed(rules: &[RuleCheck]) -> impl Iterator<Item = &RuleCheck> {
    rules.iter().filter(|rule| rule.result != RuleResult::Pass)
}

/// Whether something is good news, a warning or bad news.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tone {
    Good,
    Mixed,
    Bad,
}

impl Tone {
    /// A broken rule is bad news only if it costs points.
    pub fn of_rule(record: &Record, rule: &RuleCheck) -> Self {
        match rule.result {
            RuleResult::Pass => Self::Good,
            _ if record.penalty(rule.name).is_some() => Self::Bad,
            _ => Self::Mixed,
        }
    }

    pub fn of_hint(hint: &Hint) -> Self {
        if hint.aside { Self::Mixed } else { Self::Bad }
    }

    pub fn of_diagnostic(diagnostic: &Diagnostic) -> Self {
        match diagnostic.severity {
            Severity::Error => Self::Bad,
            Severity::Warning => Self::Mixed,
        }
    }
}
