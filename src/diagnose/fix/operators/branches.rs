//! A branch that a program lacks: where it may go, and which branches it is made from.

use std::collections::BTreeSet;

use super::Operators;
use super::conditions::is_comparison;
use super::gaps::{Gap, is_block};
use super::recombine::{operands, recombined};
use crate::c::outline::parts;
use crate::c::parse::{self, Node};
use crate::c::splice::{self, Splice};
use crate::diagnose::fix::edit::{Edit, PointKind, Switch, TestMethod};

const RANK: u32 = 34;
/// A forgotten bound comes before the other added operands, which may only hide its overrun.
const TWIN_RANK: u32 = 26;

impl<'a> Operators<'a> {
    /// Adds to the cases of a `switch`, to a chain of `else if` or of `||`, or to a run of like
    /// statements, and to the tests of a condition.
    pub(super) fn missing_branch(&mut self, node: Node<'a>, gaps: &[Gap<'a>]) {
        let outline = self.outline;
        let is_or = |it| outline.field(it, "operator") == "||";
        self.missing_twin(node);
        if node.kind() == "switch_statement" {
            self.missing_case(node);
        } else if node.kind() == "if_statement" && outline.parent(node).kind() != "else_clause" {
            self.missing_link(node);
        } else if is_or(node) && !is_or(outline.parent(node)) {
            let alike = most_alike(operands(outline, node, "||"), |it| shape(*it));
            let branches: Vec<_> = alike.iter().map(|&it| vec![it]).collect();
            for branch in recombined(outline, &branches) {
                let splice = Splice::insert(node.end_byte(), format!(" || {branch}"));
                self.change(RANK + 4, node, vec![splice]);
            }
        } else if is_block(node) {
            for run in parts(node).chunk_by(|one, other| shape(*one) == shape(*other)) {
                let gap = gaps.iter().find(|gap| Some(&gap.after) == run.last());
                let rank = match run[0].kind() {
                    "if_statement" => RANK,
                    "expression_statement" => RANK + 4,
                    _ => continue,
                };
                let Some(gap) = gap else { continue };
                let branches: Vec<_> = run.iter().map(|&it| vec![it]).collect();
                for branch in recombined(outline, &branches) {
                    self.put(rank, run[0], gap, &branch, None);
                }
            }
        }
    }

    /// `x >= 0 && x + y < n` to `x >= 0 && y >= 0 && x + y < n`: a test that is made of one variable
    /// of a condition, but not of another.
    fn missing_twin(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let operator = outline.field(node, "operator");
        if !["&&", "||"].contains(&operator)
            || outline.field(outline.parent(node), "operator") == operator
        {
            return;
        }
        let is_variable = |it: &Node<'a>| {
            let name = outline.look_up(outline.of(*it), it.start_byte());
            it.kind() == "identifier" && name.is_some_and(|it| it.is_number())
        };
        let names = parse::nodes(node).take(200).filter(is_variable);
        let names: BTreeSet<&str> = names.map(|it| outline.of(it)).collect();
        let tests = operands(outline, node, operator);
        for &test in tests
            .iter()
            .filter(|it| is_comparison(outline, **it))
            .take(8)
        {
            let Some(own) = test.child_by_field_name("left").filter(is_variable) else {
                continue;
            };
            for name in names
                .iter()
                .filter(|it| !parse::nodes(test).any(|own| outline.of(own) == **it))
            {
                let twin = format!("{name}{}", &outline.text[own.end_byte()..test.end_byte()]);
                if tests.iter().all(|it| outline.of(*it) != twin) {
                    let splice = Splice::insert(test.end_byte(), format!(" {operator} {twin}"));
                    self.change(TWIN_RANK, node, vec![splice]);
                }
            }
        }
    }

    fn missing_link(&mut self, first: Node<'a>) {
        let next = |link: &Node<'a>| {
            let next = parts(link.child_by_field_name("alternative")?).pop();
            next.filter(|it| it.kind() == "if_statement")
        };
        let links = std::iter::successors(Some(first), next);
        let links = links.map(|it| parts(it).into_iter().take(2).collect::<Vec<_>>());
        let links = most_alike(links.collect(), |it| it.last().copied().map(shape));
        let Some(last) = links.last().and_then(|it| it.last()) else {
            return;
        };
        let indentation = splice::indentation(self.outline.text, first.start_byte());
        for branch in recombined(self.outline, &links) {
            let text = format!("\n{indentation}else if {branch}");
            self.change(RANK, first, vec![Splice::insert(last.end_byte(), text)]);
        }
    }

    fn missing_case(&mut self, switch: Node<'a>) {
        let outline = self.outline;
        let all = switch.child_by_field_name("body").map(parts);
        let (cases, defaults): (Vec<_>, Vec<_>) = (all.into_iter().flatten())
            .filter(|it| it.kind() == "case_statement")
            .partition(|it| it.child_by_field_name("value").is_some());
        // The last case needs no `break`, and is like the others all the same.
        let without_break = |case: &Node<'a>| {
            let mut nodes = parts(*case);
            nodes.pop_if(|it| it.kind() == "break_statement");
            nodes
        };
        let shapes = |case: &Node<'a>| Vec::from_iter(without_break(case).into_iter().map(shape));
        let cases = most_alike(cases, shapes);
        let Some(&last) = cases.last() else { return };
        let branches: Vec<_> = cases.iter().map(without_break).collect();
        let ends_in_break = without_break(&cases[0]).len() < parts(cases[0]).len();
        let indentation = splice::indentation(outline.text, last.start_byte());
        for branch in recombined(outline, &branches) {
            let case = format!(
                "case {branch}{}",
                if ends_in_break { " break;" } else { "" }
            );
            let splice = Splice::insert(last.start_byte(), format!("{case}\n{indentation}"));
            if !defaults.is_empty() || !is_block(outline.parent(switch)) {
                self.change(RANK, switch, vec![splice]);
                continue;
            }
            // The shared build runs the new case just before the `switch`, which then finds no label.
            let (start, value) = (switch.start_byte(), outline.field(switch, "condition"));
            let code = format!("switch {value} {{ {case} }}");
            let test = TestMethod::Switched(vec![Switch::new(start..start, PointKind::Gap, code)]);
            self.edits.push(Edit::new(RANK, vec![splice], test));
        }
    }
}

/// The kinds of the statements, calls and assignments in `node`. Like branches agree in these,
/// whatever their indices and bounds. Only so many are compared as tell branches apart.
fn shape(node: Node<'_>) -> Vec<&str> {
    let counts = |kind: &&str| {
        kind.ends_with("_statement") || ["call_expression", "assignment_expression"].contains(kind)
    };
    let kinds = parse::nodes(node).take(1_000).map(|it| it.kind());
    kinds.filter(counts).take(12).collect()
}

/// Those of `items` that have the commonest `key`.
fn most_alike<T, K: PartialEq>(items: Vec<T>, key: impl Fn(&T) -> K) -> Vec<T> {
    let keys: Vec<K> = items.iter().map(key).collect();
    let count = |key: &&K| keys.iter().filter(|it| it == key).count();
    let commonest = keys.iter().take(20).max_by_key(count);
    let keyed = items.into_iter().zip(&keys);
    keyed
        .filter(|it| Some(it.1) == commonest)
        .map(|it| it.0)
        .collect()
}
