//! Evidence, points and the TA's adjustments to a submission's record.

use super::evidence::Evidence;
use crate::course::Suite;
use crate::digest::Digest;
use crate::intake::{self, Source, Work};
use crate::outcome::{Adjustment, CaseResult, Points, Record, Rule, RuleCheck, RuleResult, Status};
use crate::score;

/// A TA's decision about one submission.
#[derive(Clone, Debug)]
pub struct Decision {
    pub change: Change,
    pub reason: String,
}

#[derive(Clone, Copy, Debug)]
pub enum Change {
    Waive(Rule),
    Confirm(Rule),
    Points(Points),
}

/// Covers the source's text and the files that it may include, but not its own name.
pub fn source_digest(source: &Source) -> String {
    let main = Digest::default().bytes(&source.main.text);
    source
        .includes
        .iter()
        .fold(main, |digest, file| {
            digest.bytes(&file.path).bytes(&file.text)
        })
        .hex()
}

/// The scored record of `found`.
pub fn record(
    suite: &Suite,
    found: &intake::Submission,
    evidence: Evidence,
    decisions: &[Decision],
) -> Record {
    let mut rules = evidence.rules;
    rules.retain(|check| suite.settings.penalties.contains_key(&check.name));
    let mut added = Points(0);
    let adjust = |decision: &Decision| Adjustment {
        change: apply(decision.change, &mut rules, &mut added),
        reason: decision.reason.clone(),
    };
    let adjustments = decisions.iter().map(adjust).collect();

    let cases = suite.cases.iter().zip(evidence.judgements);
    let cases: Vec<CaseResult> = cases
        .map(|(case, judgement)| CaseResult {
            name: case.name.clone(),
            group: case.group,
            judgement,
        })
        .collect();
    let score = score::score(&suite.settings, &suite.groups, &cases, &rules, added);
    let has_score = evidence.status != Status::Error;
    let (file, source_digest) = match &found.work {
        Work::Source(source) => (Some(source.main.path.clone()), Some(source_digest(source))),
        Work::NotC { file, .. } => (Some(file.clone()), None),
        Work::Executable(_) | Work::Missing(_) | Work::Error(_) => (None, None),
    };
    Record {
        id: found.id.clone(),
        assignment: suite.name().to_owned(),
        status: evidence.status,
        case_score: has_score.then_some(score.case_score),
        score: has_score.then_some(score.score),
        max_score: suite.max_score(),
        message: evidence.message,
        lms_id: found.lms_id.clone(),
        late: found.late,
        file,
        source_digest,
        report: None,
        notes: [found.notes.clone(), evidence.notes].concat(),
        groups: score.groups,
        penalties: score.penalties,
        adjustments,
        arithmetic: score.arithmetic.filter(|_| has_score),
        rules,
        hints: evidence.hints,
        diagnostics: evidence.diagnostics,
        crash: evidence.crash,
        cases,
        fix: None,
        days_late: None,
        marks: Vec::new(),
        comment: None,
        staff: Default::default(),
        sources: match &found.work {
            Work::Source(source) => crate::c::compile::files(source)
                .map(|file| crate::outcome::SourceText {
                    path: file.path.clone(),
                    text: file.text.clone(),
                })
                .collect(),
            _ => Vec::new(),
        },
        failures: evidence.failures,
        command: String::new(),
    }
}

/// Carries out one change, and says what it was.
fn apply(change: Change, rules: &mut [RuleCheck], added: &mut Points) -> String {
    let (rule, result, verb) = match change {
        Change::Waive(rule) => (rule, RuleResult::Pass, "waived"),
        Change::Confirm(rule) => (rule, RuleResult::Fail, "confirmed as broken"),
        Change::Points(points) => {
            added.0 += points.0;
            return format!("{}{points} points", if points.0 < 0 { "" } else { "+" });
        }
    };
    if let Some(check) = rules
        .iter_mut()
        .find(|check| check.name == rule && check.result != result)
    {
        check.result = result;
        check.message = format!("{verb} by the TA; the grader had found: {}", check.message);
    }
    format!("{rule} {verb}")
}
