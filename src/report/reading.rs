//! What a student reads, and in what order: the likeliest cause, the case that shows it, the rest.
//! Every report takes this from here, and only lays it out.

use super::findings::{Finding, Kind, Tone, each_apart};
use super::wording::{capitalised, source_lines, standing};
use crate::outcome::{Failure, HintName, Named, Place, Record, RuleResult, Status, Verdict};
use crate::text::one_line;

/// One submission's findings and failing cases, with each cause said once.
pub struct Reading<'a> {
    record: &'a Record,
    /// The likeliest cause, then each rule that costs points.
    pub first: Vec<Finding>,
    /// The ways in which cases fail, starting with the one that shows that cause.
    pub failures: Vec<&'a Failure>,
    pub rest: Vec<Finding>,
}

impl<'a> Reading<'a> {
    pub fn of(record: &'a Record) -> Self {
        let mut rest: Vec<Finding> = Vec::new();
        for finding in by_likelihood(record) {
            match rest
                .iter_mut()
                .find(|it| is_same_cause(record, it, &finding))
            {
                Some(cause) => merge(record, cause, finding),
                None => rest.push(finding),
            }
        }
        fold_kept_rules(record, &mut rest);

        let has_cause = rest.first().is_some_and(|it| {
            it.kind <= Kind::Fix || it.kind == Kind::Compiler && it.tone == Tone::Bad
        });
        let mut first: Vec<Finding> = rest.drain(..usize::from(has_cause)).collect();
        first.extend(rest.extract_if(.., |it| it.kind == Kind::Rule && it.tone == Tone::Bad));

        let mut failures: Vec<&Failure> = record.details.failures.iter().collect();
        if let Some(case) = first.first().and_then(|it| it.case.as_ref()) {
            failures.sort_by_key(|it| it.case != *case && !it.others.contains(case));
        }
        Self {
            record,
            first,
            failures,
            rest,
        }
    }

    /// For a report in which the failing cases follow the cause, which then need not name the first.
    pub fn with_cases(record: &'a Record) -> Self {
        let mut reading = Self::of(record);
        if let (Some(cause), Some(failure)) = (reading.first.first_mut(), reading.failures.first())
        {
            cause.case.take_if(|case| *case == failure.case);
        }
        reading
    }

    pub fn findings(&self) -> impl Iterator<Item = &Finding> {
        self.first.iter().chain(&self.rest)
    }

    /// One sentence on what to do next. `None` if nothing is left for the student to do.
    pub fn next_step(&self) -> Option<String> {
        let record = self.record;
        let is_failing = |it: &&&Failure| it.judgement.verdict != Verdict::Accepted;
        let failure = self.failures.iter().find(is_failing);
        let cause = self.first.first();
        // A crash may show far from the line that the fix changes.
        let fixed = record.fix.as_ref().map_or(&[][..], |it| &it.lines);
        let is_fixed = |place: &&Place| place.line.is_some_and(|it| fixed.contains(&it));
        let place = cause.and_then(|it| it.places.iter().find(is_fixed).or(it.places.first()));
        let line = place.and_then(|it| Some((one_line(it.file.as_ref()?), it.line?)));
        Some(match (line, cause, failure) {
            _ if record.status == Status::Error => return None,
            (Some((file, line)), ..) => {
                format!("look at line {line} of {file}. The details are at the top of the report.")
            }
            (_, Some(_), _) => "mend what the top of the report names.".to_owned(),
            (_, _, Some(failure)) => format!(
                "find out why the case {} fails. It is at the top of the report.",
                one_line(&failure.case)
            ),
            _ if record.is_faultless() => return None,
            _ => "only hidden cases fail, so try inputs of your own, the extreme ones too."
                .to_owned(),
        })
    }
}

/// The likeliest cause in a few sentences, or else the first case that lost points.
pub fn cause_in_brief(record: &Record) -> Option<String> {
    let reading = Reading::of(record);
    let said = |it: &Finding| match it.kind {
        Kind::Rule => format!("{}: {}", capitalised(&it.title), it.message),
        Kind::Cause if record.status != Status::Graded => {
            format!("The source {}: {}", standing(record), it.text())
        }
        _ => it.text(),
    };
    let case = || {
        let cases = record.cases.iter();
        let failed = cases.filter(|it| it.judgement.verdict != Verdict::Accepted);
        let case = failed.min_by_key(|case| record.groups[case.group].hidden)?;
        Some(format!("Case {}: {}", case.name, case.judgement.message))
    };
    match reading.first.first() {
        Some(cause) if cause.kind != Kind::Rule => Some(said(cause)),
        rule => case().or(rule.map(said)),
    }
}

/// The findings, with the likeliest cause first. The fix is verified, so a hint on a line that it
/// changes goes before the others.
fn by_likelihood(record: &Record) -> Vec<Finding> {
    let mut all = each_apart(record);
    let fix = all.iter().find(|it| it.kind == Kind::Fix);
    let fixed = fix.map(|it| it.places.clone()).unwrap_or_default();
    all.sort_by_key(|it| {
        (
            it.kind,
            it.kind == Kind::Cause && !shares_line(&it.places, &fixed),
        )
    });

    // Why a source does not compile is its first error, unless a hint says it better.
    let is_error = |it: &&Finding| it.kind == Kind::Compiler && it.tone == Tone::Bad;
    if let Some(error) = all.iter().find(is_error)
        && all[0].kind == Kind::NotRun
        && all[0].message.contains(&error.message)
    {
        all[0].places = error.places.clone();
        if all[1].kind == Kind::Cause {
            all.remove(0);
        }
    }
    all
}

/// Whether `later` only points at what `cause` has said.
fn is_same_cause(record: &Record, cause: &Finding, later: &Finding) -> bool {
    let is_on_its_line = shares_line(&cause.places, &later.places);
    match (cause.kind, later.kind) {
        // The fix does away with every cause, so it goes with the first.
        (Kind::NotRun | Kind::Cause, Kind::Fix) => true,
        (Kind::NotRun, Kind::Compiler) => is_on_its_line || cause.message.contains(&later.message),
        // A hint may speak of "this case", so it cannot stand under another.
        (Kind::Cause | Kind::Fix | Kind::Aside, Kind::Cause | Kind::Aside) => {
            let cases = cause.case.as_ref().zip(later.case.as_ref());
            is_on_its_line && cases.is_none_or(|(one, other)| one == other)
        }
        (Kind::Cause | Kind::Fix | Kind::Aside, Kind::Compiler) => {
            is_on_its_line || warns_of_same_variable(record, cause, later)
        }
        _ => false,
    }
}

/// The compiler may warn of an unset variable on another line than the one that was seen to read it.
fn warns_of_same_variable(record: &Record, cause: &Finding, warning: &Finding) -> bool {
    let name = warning.message.split('\'').nth(1).unwrap_or_default();
    let mut hints = record.hints.iter();
    warning.message.contains("uninitialized")
        && hints.any(|hint| {
            hint.name == HintName::UninitialisedRead
                && cause.places.contains(&hint.place)
                && hint.message.contains(&format!(" {name}, declared"))
        })
}

fn shares_line(some: &[Place], others: &[Place]) -> bool {
    let is_same = |one: &Place, other: &Place| (&one.file, one.line) == (&other.file, other.line);
    let mut lines = some.iter().filter(|it| it.line.is_some());
    lines.any(|one| others.iter().any(|other| is_same(one, other)))
}

/// Adds to `cause` what `later` knows besides.
fn merge(record: &Record, cause: &mut Finding, later: Finding) {
    if later.kind == Kind::Compiler {
        // A fix says only where. If no hint says what is wrong there, the compiler does, once.
        let hinted: Vec<Place> = record.hints.iter().map(|it| it.place.clone()).collect();
        let lines = Vec::from_iter(later.places.iter().filter_map(|it| it.line));
        let start = capitalised(&format!("{} on {}:", later.title, source_lines(&lines)));
        let is_said = cause.kind == Kind::NotRun && cause.message.contains(&later.message)
            || shares_line(&hinted, &later.places)
            || !shares_line(&cause.places, &later.places)
            || cause.more.iter().any(|it| it.starts_with(&start));
        if !is_said {
            cause.more.push(format!("{start} {}", later.message));
        }
        return;
    }
    let sentence = capitalised(later.message.trim_end_matches('.')) + ".";
    cause.more.push(sentence);
    cause.patch.extend(later.patch);
    cause.case = cause.case.take().or(later.case);
    for place in later.places {
        cause.places.retain(|it| it.line.is_some());
        if !shares_line(&cause.places, std::slice::from_ref(&place)) {
            cause.places.push(place);
        }
    }
}

/// Puts one line in place of the rules that pass.
fn fold_kept_rules(record: &Record, findings: &mut Vec<Finding>) {
    let kept = record
        .rules
        .iter()
        .filter(|it| it.result == RuleResult::Pass);
    let names: Vec<&str> = kept.map(|it| it.name.name()).collect();
    findings.retain(|it| it.kind != Kind::Rule || it.tone != Tone::Good);
    if !names.is_empty() {
        let line = Finding::new(Kind::Rule, Tone::Good, "rules passed", &names.join(", "));
        findings.insert(findings.partition_point(|it| it.kind <= Kind::Rule), line);
    }
}
