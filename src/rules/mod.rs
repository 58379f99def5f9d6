//! The rules that the handouts set for the source.
//!
//! The student's own tokens are picked out of the preprocessed text ([`student_tokens`]), put into
//! words that the parser knows ([`respell`]) and parsed ([`syntax`]). One [`walk`] over the tree
//! collects the [`facts`] that [`recursion`], [`library`] and [`arrays`] judge. Whether the
//! recursion does the searching shows only at run time ([`mod@observe`]). A [`plain`] source, whose
//! tokens cannot break a rule, passes without any of this.

mod arrays;
mod declarations;
mod facts;
mod file_name;
mod flow;
mod keywords;
mod library;
mod observe;
mod plain;
mod program;
mod recursion;
mod respell;
mod shape;
mod student_tokens;
mod syntax;
#[cfg(test)]
mod tests;
mod walk;

use crate::c::compile::{Build, Compiler};
use crate::c::source::Source;
use crate::error::Result;
use crate::outcome::{Place, Rule, RuleCheck, RuleResult};
use crate::sandbox::Sandbox;
pub use observe::observe;
use program::AnalysedProgram;
use student_tokens::StudentTokens;
use syntax::Syntax;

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
        let check = file_name::check(source, compiler.source_name());
        checks.insert(index.min(checks.len()), check);
    }
    Ok(checks)
}

/// The results for an executable, which has no source to check.
pub fn unchecked(rules: &[Rule]) -> Vec<RuleCheck> {
    let why = "an executable has no source to check; give the C file instead";
    undecided(rules, &Place::default(), why)
}

/// The results for `rules`, which are all about the code of a program that compiles.
fn check_code(
    sandbox: &Sandbox,
    compiler: &Compiler,
    build: &Build,
    source: &Source,
    rules: &[Rule],
) -> Result<Vec<RuleCheck>> {
    if let Some(passes) = plain::passes(compiler.command(), source, rules) {
        return Ok(passes);
    }
    let student = compiler
        .preprocess(sandbox, build)?
        .and_then(StudentTokens::read);
    let why = "the preprocessed source is too large, or the compile command does not give it";
    Ok(match student {
        Some(student) => judge(&student, source, rules),
        None => undecided(rules, &Place::default(), why),
    })
}

fn judge(student: &StudentTokens<'_>, source: &Source, rules: &[Rule]) -> Vec<RuleCheck> {
    let syntax = match Syntax::parse(student) {
        Ok(syntax) => syntax,
        Err(None) => return undecided(rules, &Place::default(), "the source is too intricate"),
        Err(Some(line)) => {
            let why = "uses a form of C that the grader cannot read";
            let why = format!("{} {why}", line.name(source));
            return undecided(rules, &line.place(source), &why);
        }
    };
    let facts = walk::facts(&syntax);
    if !facts.functions.contains("main") {
        let why = "the source has no main function that the grader can see";
        return undecided(rules, &Place::default(), why);
    }
    let program = AnalysedProgram::new(&facts, source);
    let check = |&name| {
        let outcome = match name {
            Rule::FileName => return None,
            Rule::Recursion => recursion::judge(&program),
            Rule::NoDynamicMemory => library::DYNAMIC_MEMORY.judge(&program),
            Rule::NoFileIo => library::FILE_IO.judge(&program),
            Rule::No2dArrays => arrays::forbid(&program),
            Rule::Uses2dArray => arrays::demand(&program),
        };
        Some(outcome.into_check(name, source))
    };
    rules.iter().filter_map(check).collect()
}

/// A `review` for each of `rules`, which says `why` it was not checked.
fn undecided(rules: &[Rule], place: &Place, why: &str) -> Vec<RuleCheck> {
    let review = |&name| RuleCheck {
        name,
        result: RuleResult::Review,
        place: place.clone(),
        message: format!("not checked: {why}"),
    };
    rules.iter().map(review).collect()
}
