//! `recursion`: it passes on a cycle of calls that `main` reaches, and fails only where no
//! cycle is possible, whatever the pointers hold and whichever code runs.

use std::collections::{HashMap, HashSet};

use super::facts::Use;
use super::program::{AnalysedProgram, RuleOutcome};
use crate::outcome::RuleResult;

/// How many cycles a message names.
const MOST_CYCLES_NAMED: usize = 3;

/// The node that every call through a pointer leads to.
const ANY_POINTER: &str = "";

/// The uses that lead on from each function or global variable.
type Graph<'a> = HashMap<&'a str, Vec<&'a Use>>;

pub fn judge(program: &AnalysedProgram<'_>) -> RuleOutcome {
    let facts = program.facts;
    let is_direct = |used: &Use| used.is_call && facts.functions.contains(&used.name);
    let certain = facts.uses_by_owner(|used| is_direct(used) && used.context.is_live);
    let mut found = cycles(&certain, &program.reached, |used| &used.name);
    // A `main` that calls itself to play again is seldom the search, so it is named last.
    found.sort_by_key(|cycle| cycle.path == ["main"]);
    if let Some(first) = found.first() {
        let named: Vec<String> = found.iter().map(|it| it.describe(program)).collect();
        return RuleOutcome {
            result: RuleResult::Pass,
            line: Some(first.closing.line),
            message: named.join("; "),
        };
    }
    if let Some(doubt) = possible_recursion(program).or_else(|| program.hidden_call()) {
        return doubt;
    }
    let written = facts.uses_by_owner(is_direct);
    let owners = facts
        .uses
        .iter()
        .filter_map(|it| it.context.owner.as_deref());
    let unreached = cycles(&written, &owners.collect::<Vec<_>>(), |used| &used.name);
    let Some(cycle) = unreached.first() else {
        return program.lacking("no function calls itself, directly or through another,");
    };
    let caller = match facts.entries[0].0.as_str() {
        "main" => "main",
        _ => "the course's code",
    };
    RuleOutcome {
        result: RuleResult::Fail,
        line: Some(cycle.closing.line),
        message: format!("{}, but {caller} never reaches it", cycle.describe(program)),
    }
}

/// A `review`, if there may be a cycle of calls through a pointer or through code that looks dead.
fn possible_recursion<'a>(program: &AnalysedProgram<'a>) -> Option<RuleOutcome> {
    let facts = program.facts;
    let mut graph = facts.uses_by_owner(|it| facts.defines(&it.name) || it.name.is_empty());
    let is_address = |used: &&Use| !used.is_call && facts.functions.contains(&used.name);
    graph.insert(ANY_POINTER, facts.uses.iter().filter(is_address).collect());
    let target = |used: &'a Use| match facts.is_indirect_call(used) {
        true => ANY_POINTER,
        false => used.name.as_str(),
    };
    let found = cycles(&graph, &facts.entry_names(), target);
    let cycle = found.first()?;
    let name = cycle.path.iter().find(|it| facts.functions.contains(**it));
    let says = format!(
        "may make {} recursive, but only through a pointer or in code that never seems to run",
        name.unwrap_or(&"the program")
    );
    Some(program.at(cycle.closing.line, RuleResult::Review, &says))
}

struct Cycle<'a> {
    path: Vec<&'a str>,
    /// The use in the last of `path` that leads back to the first.
    closing: &'a Use,
}

impl Cycle<'_> {
    fn describe(&self, program: &AnalysedProgram<'_>) -> String {
        let (first, line) = (self.path[0], self.closing.line.name(program.source));
        match self.path[1..] {
            [] => format!("{first} calls itself on {line}"),
            [only] => format!("{first} calls {only}, which calls {first} on {line}"),
            [.., last] => format!("{first} leads to {last}, which calls {first} on {line}"),
        }
    }
}

/// The first few cycles that `roots` lead to, each starting at another node.
fn cycles<'a>(
    graph: &Graph<'a>,
    roots: &[&'a str],
    target: impl Fn(&'a Use) -> &'a str,
) -> Vec<Cycle<'a>> {
    let mut found: Vec<Cycle<'a>> = Vec::new();
    let mut seen = HashSet::new();
    let mut on_path = HashSet::new();
    let edges = |node: &'a str| (node, graph.get(node).into_iter().flatten());
    for &root in roots {
        let mut path = Vec::from_iter(seen.insert(root).then(|| edges(root)));
        while let Some((node, rest)) = path.last_mut() {
            on_path.insert(*node);
            let Some(&closing) = rest.next() else {
                on_path.remove(node);
                path.pop();
                continue;
            };
            let next = target(closing);
            if seen.insert(next) {
                path.push(edges(next));
            } else if on_path.contains(next)
                && found.len() < MOST_CYCLES_NAMED
                && found.iter().all(|cycle| cycle.path[0] != next)
            {
                let nodes = path.iter().map(|(node, _)| *node);
                let path = nodes.skip_while(|&node| node != next).collect();
                found.push(Cycle { path, closing });
            }
        }
    }
    found
}
