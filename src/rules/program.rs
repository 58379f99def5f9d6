//! A program as the rules see it, and what a rule says of it. Doubt means `review`.

use std::collections::HashSet;

use super::facts::{Context, Facts};
use crate::c::preprocessed::SourceLine;
use crate::c::source::Source;
use crate::outcome::{Rule, RuleCheck, RuleResult};
use crate::text;

/// The most bytes of a message, which quotes names of the student's choosing.
const WIDTH: usize = 400;

pub struct Program<'a> {
    pub facts: &'a Facts,
    pub source: &'a Source,
    /// What `main` reaches, nearest first.
    pub reached: Vec<&'a str>,
    is_reached: HashSet<&'a str>,
}

pub struct Ruling {
    pub result: RuleResult,
    pub line: Option<SourceLine>,
    pub message: String,
}

impl<'a> Program<'a> {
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
    pub fn runs(&self, context: &Context) -> bool {
        let owner = context.owner.as_deref();
        context.is_live && owner.is_none_or(|owner| self.is_reached.contains(owner))
    }

    /// A ruling whose message starts with its line.
    pub fn at(&self, line: SourceLine, result: RuleResult, says: &str) -> Ruling {
        Ruling {
            result,
            line: Some(line),
            message: format!("{} {says}", line.name(self.source)),
        }
    }

    /// The review of a program in which assembly code or an attribute may hide a call.
    pub fn hidden_call(&self) -> Option<Ruling> {
        let says = "has assembly code or an attribute that can hide a call";
        Some(self.at(self.facts.hidden?, RuleResult::Review, says))
    }
}

impl Ruling {
    pub fn into_check(self, name: Rule, source: &Source) -> RuleCheck {
        RuleCheck {
            name,
            result: self.result,
            place: self.line.map(|it| it.place(source)).unwrap_or_default(),
            message: text::excerpt(self.message.as_bytes(), 1, WIDTH),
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
