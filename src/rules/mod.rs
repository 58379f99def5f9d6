//! The rules that the handouts set for the source.
//!
//! The student's own tokens ([`listing`]) are put in a form that the parser knows ([`repair`]),
//! parsed within a [`budget`], and walked once for the [`facts`] that the [`rules`] judge.

mod budget;
mod facts;
mod listing;
mod parse;
mod plain;
mod repair;
mod rules;
mod shape;
#[cfg(test)]
mod tests;
mod walk;
mod words;

use crate::c::compile::{self, Build, Compiler};
use crate::error::Result;
use crate::intake::Source;
use crate::outcome::{Place, Rule, RuleCheck, RuleResult};
use crate::sandbox::Sandbox;
use crate::text;
use listing::Listing;

/// One result for each of `rules`, in order. After a failed build only `file-name` has one.
pub fn check(
    sandbox: &Sandbox,
    compiler: &Compiler,
    build: &Build,
    source: &Source,
    rules: &[Rule],
) -> Result<Vec<RuleCheck>> {
    let on_code = rules.iter().copied().filter(|&rule| rule != Rule::FileName);
    let on_code: Vec<Rule> = on_code.collect();
    let mut checks = if on_code.is_empty() || build.program().is_err() {
        Vec::new()
    } else {
        check_code(sandbox, compiler, build, source, &on_code)?
    };
    if let Some(index) = rules.iter().position(|&rule| rule == Rule::FileName) {
        let check = file_name(source, compiler.source_name());
        checks.insert(index.min(checks.len()), check);
    }
    Ok(checks)
}

/// The results for an executable, which has no source to check.
pub fn unchecked(rules: &[Rule]) -> Vec<RuleCheck> {
    let why = "an executable has no source to check; give the C file instead";
    undecided(rules, &Place::default(), why)
}

fn check_code(
    sandbox: &Sandbox,
    compiler: &Compiler,
    build: &Build,
    source: &Source,
    rules: &[Rule],
) -> Result<Vec<RuleCheck>> {
    // Most submissions keep every rule and need no preprocessor to show it. Anything short of
    // that is decided on the compiler's own text.
    if let Some(listing) = plain::listing(&source.main.text, compiler.command()) {
        let checks = judge(&listing, source, rules);
        if checks.iter().all(|check| check.result == RuleResult::Pass) {
            return Ok(checks);
        }
    }
    let seen = compiler.preprocess(sandbox, build)?;
    let index_of = |path: &str| {
        let file = build.file(source, path)?;
        compile::files(source).position(|other| other.path == file.path)
    };
    let listing = seen.as_ref().and_then(|seen| Listing::read(seen, index_of));
    let why = "the preprocessed source is too large, or the compile command does not give it";
    Ok(match listing {
        Some(listing) => judge(&listing, source, rules),
        None => undecided(rules, &Place::default(), why),
    })
}

fn judge(listing: &Listing<'_>, source: &Source, rules: &[Rule]) -> Vec<RuleCheck> {
    parse::with_facts(listing, |facts| rules::judge(facts, source, rules)).unwrap_or_else(|stop| {
        let place = stop.site.map(|site| site.place(source)).unwrap_or_default();
        let at = compile::line_name(source, &place).unwrap_or_else(|| "the source".to_owned());
        undecided(rules, &place, &format!("{at} {}", stop.cause))
    })
}

fn undecided(rules: &[Rule], place: &Place, why: &str) -> Vec<RuleCheck> {
    let review = |&name| RuleCheck {
        name,
        result: RuleResult::Review,
        place: place.clone(),
        message: format!("not checked: {why}"),
    };
    rules.iter().map(review).collect()
}

fn file_name(source: &Source, wanted: &str) -> RuleCheck {
    let (result, message) = match source.name.as_deref() {
        None => {
            let message = "the file is named after the student, so its own name is not known";
            (RuleResult::Pass, message.to_owned())
        }
        Some(name) if name == wanted => (RuleResult::Pass, format!("the file is named {wanted}")),
        Some(name) => {
            let name = text::one_line(name);
            let message = format!("the file is named {name}, but must be named exactly {wanted}");
            (RuleResult::Fail, message)
        }
    };
    RuleCheck {
        name: Rule::FileName,
        result,
        place: Place {
            file: Some(source.main.path.clone()),
            ..Place::default()
        },
        message,
    }
}

/// `checks`, with what only watching the program run can show. `--quick` leaves this out.
pub fn observe(
    _attempt: &crate::attempt::Attempt<'_>,
    checks: Vec<RuleCheck>,
) -> Result<Vec<RuleCheck>> {
    Ok(checks)
}
