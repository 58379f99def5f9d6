//! The rules that the handouts set for the source.
//!
//! The student's own tokens are picked out of the preprocessed text ([`student_tokens`]), put into
//! words that the parser knows ([`respell`]) and parsed ([`syntax`]). One [`walk`] over the tree
//! collects the [`facts`] that [`recursion`], [`library`], [`arrays`] and [`banned`] judge. Whether
//! the recursion does the searching shows only at run time ([`mod@observe`]), and so do
//! [`leaks`]. A [`plain`] source, whose tokens cannot break a rule, passes without any of this.

mod arrays;
mod banned;
mod declarations;
mod facts;
mod file_name;
mod flow;
mod keywords;
mod leaks;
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
use crate::c::course_code::CourseCode;
use crate::c::source::Source;
use crate::diagnose::TestedProgram;
use crate::error::Result;
use crate::outcome::{Place, Rule, RuleCheck, RuleResult};
use crate::sandbox::Sandbox;
pub use leaks::solutions_are_leak_free;
pub use observe::observe;
use program::{AnalysedProgram, RuleOutcome};
use student_tokens::StudentTokens;
use syntax::Syntax;

const NOT_PREPROCESSED: &str =
    "the preprocessed source is too large, or the compile command does not give it";

/// One result for each rule of the suite, in order. After a failed build only `file-name` has one.
pub fn check(tested: &TestedProgram<'_>) -> Result<Vec<RuleCheck>> {
    let (mut checks, mut on_code) = (Vec::new(), Vec::new());
    for rule in tested.suite.settings.rules() {
        match rule {
            Rule::FileName => checks.push(file_name::check(
                tested.source,
                tested.compiler.source_name(),
            )),
            _ if tested.build.program().is_err() => {}
            Rule::Banned => checks.extend(check_banned(tested)?),
            Rule::NoLeaks => checks.push(leaks::check(tested)?),
            _ => on_code.push(rule),
        }
    }
    if !on_code.is_empty() {
        let TestedProgram {
            sandbox,
            compiler,
            build,
            source,
            ..
        } = *tested;
        checks.extend(check_code(sandbox, compiler, build, source, &on_code)?);
    }
    checks.sort_by_key(|check| check.name);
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
    Ok(match student {
        Some(student) => judge(&student, source, compiler.course_code(), rules, &[]),
        None => undecided(rules, &Place::default(), NOT_PREPROCESSED),
    })
}

/// The result for `banned`, which is judged on a marked copy of the source.
fn check_banned(tested: &TestedProgram<'_>) -> Result<Vec<RuleCheck>> {
    let (source, names) = (tested.source, &tested.suite.settings.banned);
    let Some(marked) = banned::marked(source, names) else {
        let pass = RuleOutcome::pass(banned::PASS_MESSAGE);
        return Ok(vec![pass.into_check(Rule::Banned, source)]);
    };
    let preprocessed = tested.compiler.preprocess_source(tested.sandbox, &marked)?;
    Ok(match preprocessed.as_ref().and_then(StudentTokens::read) {
        Some(student) => judge(
            &student,
            source,
            tested.compiler.course_code(),
            &[Rule::Banned],
            names,
        ),
        None => undecided(&[Rule::Banned], &Place::default(), NOT_PREPROCESSED),
    })
}

fn judge(
    student: &StudentTokens<'_>,
    source: &Source,
    course: &CourseCode,
    rules: &[Rule],
    banned: &[String],
) -> Vec<RuleCheck> {
    let syntax = match Syntax::parse(student) {
        Ok(syntax) => syntax,
        Err(None) => return undecided(rules, &Place::default(), "the source is too intricate"),
        Err(Some(line)) => {
            let why = "uses a form of C that the grader cannot read";
            let why = format!("{} {why}", line.name(source));
            return undecided(rules, &line.place(source), &why);
        }
    };
    let facts = walk::facts(&syntax).called_by(course);
    if facts.entries.is_empty() {
        let why = match course.has_main() {
            true => "the grader can see no function in the source that the course's code calls",
            false => "the source has no main function that the grader can see",
        };
        return undecided(rules, &Place::default(), why);
    }
    let program = AnalysedProgram::new(&facts, source);
    let check = |&name| {
        let outcome = match name {
            Rule::FileName | Rule::NoLeaks => return None,
            Rule::Recursion => recursion::judge(&program),
            Rule::NoDynamicMemory => library::DYNAMIC_MEMORY.judge(&program),
            Rule::NoFileIo => library::FILE_IO.judge(&program),
            Rule::No2dArrays => arrays::forbid(&program),
            Rule::Uses2dArray => arrays::demand(&program),
            Rule::Banned => banned::judge(&program, student, banned),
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
