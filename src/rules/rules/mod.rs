//! From the facts about a program to the result of each rule. Doubt means `review`.

mod arrays;
mod library;
mod recursion;

use std::collections::HashSet;

use super::facts::{Context, Facts};
use super::listing::Site;
use crate::c::compile::line_name;
use crate::intake::Source;
use crate::outcome::{Rule, RuleCheck, RuleResult};
use crate::text;

/// The most bytes of a message, which quotes names of the student's choosing.
const WIDTH: usize = 400;

/// The results of those of `rules` that concern the code.
pub fn judge(facts: &Facts, source: &Source, rules: &[Rule]) -> Vec<RuleCheck> {
    let reached = facts.reached();
    let program = Program {
        facts,
        source,
        is_reached: reached.iter().copied().collect(),
        reached,
    };
    let check = |&name| {
        let finding = match name {
            Rule::Uses2dArray => return None,
            Rule::FileName => return None,
            Rule::Recursion => recursion::judge(&program),
            Rule::NoDynamicMemory => library::DYNAMIC_MEMORY.judge(&program),
            Rule::NoFileIo => library::FILE_IO.judge(&program),
            Rule::No2dArrays => arrays::judge(&program),
        };
        Some(RuleCheck {
            name,
            result: finding.result,
            place: finding.site.map(|it| it.place(source)).unwrap_or_default(),
            message: text::excerpt(finding.message.as_bytes(), 1, WIDTH),
        })
    };
    rules.iter().filter_map(check).collect()
}

struct Program<'a> {
    facts: &'a Facts,
    source: &'a Source,
    /// What `main` reaches, nearest first.
    reached: Vec<&'a str>,
    is_reached: HashSet<&'a str>,
}

struct Finding {
    result: RuleResult,
    site: Option<Site>,
    message: String,
}

impl Program<'_> {
    /// Whether code in `context` can run, as far as can be seen.
    fn runs(&self, context: &Context) -> bool {
        let owner = context.owner.as_deref();
        context.is_live && owner.is_none_or(|owner| self.is_reached.contains(owner))
    }

    /// "line 7", or "line 7 of moves.h".
    fn line(&self, site: Site) -> String {
        line_name(self.source, &site.place(self.source)).unwrap_or_else(|| "a line".to_owned())
    }

    /// A finding whose message starts with its line.
    fn at(&self, site: Site, result: RuleResult, says: &str) -> Finding {
        Finding {
            result,
            site: Some(site),
            message: format!("{} {says}", self.line(site)),
        }
    }

    /// The review of a program in which assembly code or an attribute may hide a call.
    fn hidden_call(&self) -> Option<Finding> {
        let says = "has assembly code or an attribute that can hide a call";
        Some(self.at(self.facts.hidden?, RuleResult::Review, says))
    }
}

impl Finding {
    fn pass(message: &str) -> Self {
        Self {
            result: RuleResult::Pass,
            site: None,
            message: message.to_owned(),
        }
    }
}
