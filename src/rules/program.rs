//! A program as the rules see it, and the outcome of a rule. A rule that is in doubt says `review`.

use std::collections::HashSet;

use super::facts::{CodeContext, Facts};
use crate::c::preprocessed::SourceLine;
use crate::c::source::Source;
use crate::outcome::{Rule, RuleCheck, RuleResult};
use crate::text;

/// The most bytes of a message, which quotes names of the student's choosing.
const MOST_MESSAGE_BYTES: usize = 400;

/// The facts of a program, and which of its code can run.
pub struct AnalysedProgram<'a> {
    pub facts: &'a Facts,
    pub source: &'a Source,
    /// The functions and global variables that its entries reach, nearest first.
    pub reached: Vec<&'a str>,
    is_reached: HashSet<&'a str>,
}

/// What one rule found.
pub struct RuleOutcome {
    pub result: RuleResult,
    pub line: Option<SourceLine>,
    pub message: String,
}

impl<'a> AnalysedProgram<'a> {
    pub fn new(facts: &'a Facts, source: &'a Source) -> Self {
        let reached = facts.reached();
        Self {
            facts,
            source,
            is_reached: reached.iter().copied().collect(),
            reached,
        }
    }

    /// Whether code in `context` can run, as far as can be seen.
    pub fn runs(&self, context: &CodeContext) -> bool {
        let owner = context.owner.as_deref();
        context.is_live && owner.is_none_or(|owner| self.is_reached.contains(owner))
    }

    /// An outcome whose message is the name of `line` and then `says`: "source line 7 calls
    /// malloc".
    pub fn at(&self, line: SourceLine, result: RuleResult, says: &str) -> RuleOutcome {
        RuleOutcome {
            result,
            line: Some(line),
            message: format!("{} {says}", line.name(self.source)),
        }
    }

    /// A `fail` at the first entry, for something that the program `lacks`.
    pub fn lacking(&self, lacks: &str) -> RuleOutcome {
        let (name, line) = &self.facts.entries[0];
        let start = line.name(self.source);
        let whole = if name == "main" { "program" } else { "code" };
        RuleOutcome {
            result: RuleResult::Fail,
            line: Some(*line),
            message: format!("{lacks} in the {whole} that starts with {name} on {start}"),
        }
    }

    /// A `review`, if the program has assembly code or an attribute that may hide a call.
    pub fn hidden_call(&self) -> Option<RuleOutcome> {
        let says = "has assembly code or an attribute that can hide a call";
        Some(self.at(self.facts.hidden_call?, RuleResult::Review, says))
    }
}

impl RuleOutcome {
    pub fn into_check(self, name: Rule, source: &Source) -> RuleCheck {
        RuleCheck {
            name,
            result: self.result,
            place: self.line.map(|it| it.place(source)).unwrap_or_default(),
            message: text::excerpt(self.message.as_bytes(), 1, MOST_MESSAGE_BYTES),
        }
    }

    pub fn pass(message: &str) -> Self {
        Self {
            result: RuleResult::Pass,
            line: None,
            message: message.to_owned(),
        }
    }
}
