//! Edits of a whole condition: an operand that it lacks, or one slip in all of its comparisons.

use std::collections::{BTreeMap, BTreeSet};

use super::expressions::other_operators;
use super::gaps::{self, Gap, LOOPS};
use super::{Operators, hosts};
use crate::c::outline::{Outline, parts};
use crate::c::parse::{self, Node};
use crate::c::splice::Splice;
use crate::diagnose::fix::edit::Edit;
use crate::diagnose::fix::streams;

/// How many variables, and how many of the function's other comparisons, are tried as the missing
/// operand. Each adds a few unlikely edits for every condition.
const MOST_OPERANDS: usize = 8;

/// The longest test that is copied to another place.
const MOST_TEST_BYTES: usize = 60;

/// The condition of the `if` or the loop `node`, without its brackets.
pub fn condition_of(node: Node<'_>) -> Option<Node<'_>> {
    let condition = node
        .child_by_field_name("condition")
        .filter(|_| node.kind().ends_with("_statement") && node.kind() != "switch_statement")?;
    match condition.kind() {
        "parenthesized_expression" => parts(condition).pop(),
        _ => Some(condition),
    }
}

pub fn is_comparison(outline: &Outline<'_>, node: Node<'_>) -> bool {
    matches!(
        outline.field(node, "operator"),
        "<" | "<=" | ">" | ">=" | "==" | "!="
    )
}

/// What joins `operand` to `condition` with `operator`.
pub fn joined(
    outline: &Outline<'_>,
    condition: Node<'_>,
    operator: &str,
    operand: &str,
) -> Vec<Splice> {
    let (own, start, end) = (
        outline.field(condition, "operator"),
        condition.start_byte(),
        condition.end_byte(),
    );
    let needs_brackets = matches!(own, "&&" | "||" | "=") && own != operator;
    match needs_brackets {
        true => vec![
            Splice::insert(start, "("),
            Splice::insert(end, format!(") {operator} {operand}")),
        ],
        false => vec![Splice::insert(end, format!(" {operator} {operand}"))],
    }
}

impl<'a> Operators<'a> {
    pub(super) fn condition(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let is_test = |it: &Node<'a>| {
            is_comparison(outline, *it) || matches!(outline.field(*it, "operator"), "&&" | "||")
        };
        let value = match node.kind() {
            "return_statement" | "init_declarator" | "assignment_expression" => parts(node).pop(),
            "conditional_expression" => node.child_by_field_name("condition"),
            _ => None,
        };
        let Some(condition) = condition_of(node).or(value.filter(is_test)) else {
            return;
        };
        self.like_comparisons(condition);
        let names = outline
            .in_scope(condition.start_byte())
            .filter(|it| it.is_number());
        for name in names.take(MOST_OPERANDS) {
            self.add_operand(46, condition, "&&", name.text);
            self.add_operand(54, condition, "&&", &format!("!{}", name.text));
        }
        let mut others = self.tests_near(condition);
        others.retain(|it| !outline.of(condition).contains(it) && !it.contains("&&"));
        for other in others.into_iter().take(MOST_OPERANDS) {
            self.add_operand(50, condition, "&&", other);
            self.add_operand(56, condition, "||", other);
        }
    }

    /// The function's own conditions and comparisons, those nearest to `node` first.
    fn tests_near(&self, node: Node<'a>) -> Vec<&'a str> {
        let outline = self.outline;
        let nodes = self
            .function_of(node)
            .into_iter()
            .flat_map(parse::nodes)
            .take(4000);
        let is_test =
            |it: &Node<'a>| is_comparison(outline, *it) || outline.field(*it, "operator") == "&&";
        let is_pure = |it: &Node<'a>| {
            !parse::nodes(*it)
                .any(|it| matches!(it.kind(), "assignment_expression" | "update_expression"))
        };
        let mut tests: Vec<Node<'a>> = nodes
            .filter(is_test)
            .filter(|it| it.byte_range().len() <= MOST_TEST_BYTES)
            .filter(is_pure)
            .collect();
        tests.sort_by_key(|it| it.start_byte().abs_diff(node.start_byte()));
        let mut seen = BTreeSet::new();
        tests
            .iter()
            .map(|it| outline.of(*it))
            .filter(|it| seen.insert(*it))
            .take(2 * MOST_OPERANDS)
            .collect()
    }

    /// Text that should be printed only sometimes: not in a loop's first or last round, or once more
    /// after the loop, for the last item.
    pub(super) fn guard(&mut self, node: Node<'a>, gaps: &[Gap<'a>]) {
        let outline = self.outline;
        let text = outline.of(node);
        let prints = streams::prints(outline, node);
        if node.kind() != "expression_statement" || !prints || text.contains('\n') {
            return;
        }
        let loops = || {
            outline
                .outwards(node)
                .filter(|it| LOOPS.contains(&it.kind()))
        };
        if gaps::is_block(outline.parent(node)) {
            for (not_first, not_last) in loops().filter_map(|it| gaps::round_tests(outline, it)) {
                for test in not_first.into_iter().chain([not_last]) {
                    self.change(
                        40,
                        node,
                        vec![Splice::insert(node.start_byte(), format!("if ({test}) "))],
                    );
                }
            }
        }
        if let Some(gap) = loops()
            .next()
            .and_then(|repeat| gaps.iter().find(|gap| gap.after == repeat))
        {
            for test in self.tests_near(node) {
                self.put(48, node, gap, &format!("if ({test}) {text}"), None);
            }
        }
    }

    /// Adds the edit that joins `operand` to `condition` with `operator`.
    pub(super) fn add_operand(
        &mut self,
        rank: u32,
        condition: Node<'a>,
        operator: &str,
        operand: &str,
    ) {
        let splices = joined(self.outline, condition, operator, operand);
        self.change(rank, condition, splices);
    }

    /// Tests that all forget that two values may be equal: `<` to `<=` and `>` to `>=` in a run of
    /// `if`s in `block`. As several may hold then, it is also tried with an `else` between them.
    pub(super) fn equal_values(&mut self, block: Node<'a>) {
        let outline = self.outline;
        let items = if gaps::is_block(block) {
            parts(block)
        } else {
            Vec::new()
        };
        for run in items.chunk_by(|one, other| one.kind() == other.kind()) {
            let tests = run
                .iter()
                .filter(|it| it.kind() == "if_statement")
                .flat_map(|it| parse::nodes(*it));
            let conditions = tests
                .filter(|it| it.kind() == "if_statement")
                .filter_map(condition_of);
            let strict = conditions
                .flat_map(parse::nodes)
                .filter(|it| matches!(it.kind(), "<" | ">"));
            let mut splices: Vec<Splice> = strict
                .map(|it| Splice::insert(it.end_byte(), "="))
                .collect();
            let (first, last) = (run[0], run[run.len() - 1]);
            if splices.len() < 2 || last.end_byte() - first.start_byte() > hosts::MOST_BYTES {
                continue;
            }
            self.regroup(24, first, last, splices.clone());
            if run.len() > 1
                && run[..run.len() - 1]
                    .iter()
                    .all(|it| !outline.of(*it).contains("else"))
            {
                splices.extend(
                    run[1..]
                        .iter()
                        .map(|it| Splice::insert(it.start_byte(), "else ")),
                );
                self.regroup(28, first, last, splices);
            }
        }
    }

    /// `a < b || a < c` to `a <= b || a <= c`: one slip, made throughout.
    fn like_comparisons(&mut self, condition: Node<'a>) {
        let outline = self.outline;
        let mut alike: BTreeMap<&str, Vec<Node<'a>>> = BTreeMap::new();
        for operator in parse::nodes(condition).filter_map(|it| it.child_by_field_name("operator"))
        {
            alike
                .entry(outline.of(operator))
                .or_default()
                .push(operator);
        }
        for (old, places) in alike.into_iter().filter(|it| it.1.len() > 1) {
            for &(new, rank) in other_operators(old).iter().filter(|it| it.1 < 30) {
                let splices: Vec<Splice> = places
                    .iter()
                    .map(|it| Splice::new(it.byte_range(), new))
                    .collect();
                let test = hosts::test(outline, condition, &splices);
                self.edits.push(Edit::new(rank + 1, splices, test));
            }
        }
    }
}

/// Whether `node` is the whole condition of a branch or a loop.
pub fn is_condition<'a>(outline: &Outline<'a>, node: Node<'a>) -> bool {
    let parent = outline.parent(node);
    [parent, outline.parent(parent)]
        .into_iter()
        .any(|it| condition_of(it) == Some(node))
}
