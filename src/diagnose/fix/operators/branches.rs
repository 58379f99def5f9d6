//! A branch that a program lacks, made from the branches that it has.
//!
//! Branches of one shape differ in a few places, such as a step in `i` and a step in `j`. Places that
//! change together form a group. A new branch takes each group's text from one of the old ones.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Operators;
use super::gaps::{Gap, is_block};
use crate::c::outline::{Outline, parts};
use crate::c::parse::Node;
use crate::c::splice::{self, Splice};
use crate::diagnose::fix::edit::{Edit, PointKind, Switch, TestMethod};

/// How many bytes of new branches are made from one set of branches. More would cover branches that
/// differ in more places, and crowd other edits out of the shared build.
const MOST_BYTES: usize = 24_000;

const RANK: u32 = 34;

impl<'a> Operators<'a> {
    /// Adds to the cases of a `switch`, to a chain of `else if`, or to a run of like statements.
    pub(super) fn missing_branch(&mut self, node: Node<'a>, gaps: &[Gap<'a>]) {
        let outline = self.outline;
        if node.kind() == "switch_statement" {
            self.missing_case(node);
        } else if node.kind() == "if_statement" && outline.parent(node).kind() != "else_clause" {
            let next = |link: &Node<'a>| {
                parts(link.child_by_field_name("alternative")?)
                    .pop()
                    .filter(|it| it.kind() == "if_statement")
            };
            let links: Vec<Node<'a>> = std::iter::successors(Some(node), next).collect();
            let branches: Vec<Vec<Node<'a>>> = links
                .iter()
                .map(|it| parts(*it).into_iter().take(2).collect())
                .collect();
            for branch in recombined(outline, &branches) {
                let text = format!(
                    "if {branch}\n{}else ",
                    splice::indentation(outline.text, node.start_byte())
                );
                self.change(RANK, node, vec![Splice::insert(node.start_byte(), text)]);
            }
        }
        let items = if is_block(node) {
            parts(node)
        } else {
            Vec::new()
        };
        let shape = |it: &Node<'a>| {
            (
                it.kind(),
                it.named_child(0).map(|it| it.kind()),
                it.named_child_count(),
            )
        };
        for run in items.chunk_by(|one, other| shape(one) == shape(other)) {
            let gap = gaps.iter().find(|gap| Some(&gap.after) == run.last());
            let is_branch = matches!(run[0].kind(), "if_statement" | "expression_statement");
            if let Some(gap) = gap.filter(|_| is_branch) {
                for branch in
                    recombined(outline, &run.iter().map(|&it| vec![it]).collect::<Vec<_>>())
                {
                    self.put(RANK + 4, run[0], gap, &branch, None);
                }
            }
        }
    }

    fn missing_case(&mut self, switch: Node<'a>) {
        let outline = self.outline;
        let cases = switch
            .child_by_field_name("body")
            .map(parts)
            .unwrap_or_default();
        let cases: Vec<Node<'a>> = cases
            .into_iter()
            .filter(|it| !outline.field(*it, "value").is_empty() && it.named_child_count() > 1)
            .collect();
        let labels: BTreeSet<&str> = cases.iter().map(|it| outline.field(*it, "value")).collect();
        let numbers: Vec<i64> = labels.iter().filter_map(|it| it.parse().ok()).collect();
        let (least, most) = (
            numbers.iter().min().map_or(0, |&it| (it - 1).max(0)),
            numbers.iter().max().map_or(-1, |it| it.saturating_add(1)),
        );
        let members = outline
            .all("enumerator")
            .map(|it| outline.field(it, "name").to_owned());
        let mut missing: Vec<String> = (least..=most)
            .take(40)
            .map(|it| it.to_string())
            .chain(members)
            .collect();
        missing.retain(|it| !labels.contains(it.as_str()));
        // A hole between two labels is likelier than one at an end.
        missing.sort_by_key(|it| *it == least.to_string() && least > 0 || *it == most.to_string());
        let bodies: Vec<Vec<Node<'a>>> = cases.iter().map(|it| parts(*it).split_off(1)).collect();
        let (Some(first), value) = (cases.first(), outline.field(switch, "condition")) else {
            return;
        };
        let indentation = splice::indentation(outline.text, first.start_byte());
        let bodies = recombined(outline, &bodies);
        for (label, rank) in missing.iter().zip(RANK..RANK + 2) {
            for body in &bodies {
                let splice = Splice::insert(
                    first.start_byte(),
                    format!("case {label}: {body}\n{indentation}"),
                );
                // The shared build runs the new case just before the `switch`, which then finds no label.
                let (start, code) = (
                    switch.start_byte(),
                    format!("switch {value} {{ case {label}: {body} }}"),
                );
                let has_default = outline.of(switch).contains("default");
                let switched = match has_default || !is_block(outline.parent(switch)) {
                    true => Switch::new(
                        switch.byte_range(),
                        PointKind::Statement,
                        splice::readable(&splice::spliced(
                            outline.text.as_bytes(),
                            switch.byte_range(),
                            std::slice::from_ref(&splice),
                        )),
                    ),
                    false => Switch::new(start..start, PointKind::Gap, code),
                };
                self.edits.push(Edit::new(
                    rank,
                    vec![splice],
                    TestMethod::Switched(vec![switched]),
                ));
            }
        }
    }
}

/// The new branches that can be made of `branches`, each of which is some neighbouring nodes.
fn recombined(outline: &Outline<'_>, branches: &[Vec<Node<'_>>]) -> Vec<String> {
    let width = branches.first().map_or(0, Vec::len);
    if branches.len() < 3 || branches.len() > 16 || branches.iter().any(|it| it.len() != width) {
        return Vec::new();
    }
    let mut places = Vec::new();
    for index in 0..width {
        differences(
            outline,
            &branches.iter().map(|it| it[index]).collect::<Vec<_>>(),
            &mut places,
        );
    }
    // A group is known by which branches agree in it: for each branch, the first that has its text.
    let agreement = |texts: &[&str]| -> Vec<usize> {
        texts
            .iter()
            .map(|text| texts.iter().position(|it| it == text).unwrap_or(0))
            .collect()
    };
    let groups: BTreeSet<Vec<usize>> = places.iter().map(|it| agreement(&it.1)).collect();
    let groups: Vec<Vec<usize>> = groups.into_iter().collect();
    let span = |nodes: &[Node<'_>]| nodes[0].start_byte()..nodes[nodes.len() - 1].end_byte();
    let most = MOST_BYTES / span(&branches[0]).len().max(100);

    // Each choice names, for every group, the branch that its text is taken from.
    let mut choices: Vec<Vec<usize>> = vec![Vec::new()];
    for group in &groups {
        let sources: BTreeSet<usize> = group.iter().copied().collect();
        choices = choices
            .iter()
            .flat_map(|start| sources.iter().map(|&it| [&start[..], &[it]].concat()))
            .collect();
        if choices.len() > most {
            return Vec::new();
        }
    }
    choices.retain(|choice| {
        !(0..branches.len()).any(|old| groups.iter().map(|it| it[old]).eq(choice.iter().copied()))
    });
    let branch = |choice: &Vec<usize>| {
        let splice = |(span, texts): &(Range<usize>, Vec<&str>)| {
            let group = groups
                .iter()
                .position(|it| *it == agreement(texts))
                .unwrap_or(0);
            Splice::new(span.clone(), texts[choice[group]])
        };
        let splices: Vec<Splice> = places.iter().map(splice).collect();
        splice::readable(&splice::spliced(
            outline.text.as_bytes(),
            span(&branches[0]),
            &splices,
        ))
    };
    choices.iter().map(branch).collect()
}

/// Adds the smallest places in which `nodes` differ: each as its span in the first, and its texts.
fn differences<'a>(
    outline: &Outline<'a>,
    nodes: &[Node<'_>],
    places: &mut Vec<(Range<usize>, Vec<&'a str>)>,
) {
    let texts: Vec<&str> = nodes.iter().map(|it| outline.of(*it)).collect();
    let words = |text: &str| text.split_whitespace().collect::<String>();
    if texts.iter().all(|it| words(it) == words(texts[0])) {
        return;
    }
    fn children(node: Node<'_>) -> Vec<Node<'_>> {
        node.children(&mut node.walk())
            .filter(|it| it.kind() != "comment")
            .collect()
    }
    let all: Vec<Vec<Node<'_>>> = nodes.iter().map(|it| children(*it)).collect();
    let is_alike = nodes
        .iter()
        .zip(&all)
        .all(|(node, own)| node.kind() == nodes[0].kind() && own.len() == all[0].len());
    if !is_alike || all[0].is_empty() || nodes[0].kind().ends_with("_literal") {
        return places.push((nodes[0].byte_range(), texts));
    }
    for index in 0..all[0].len() {
        differences(
            outline,
            &all.iter().map(|it| it[index]).collect::<Vec<_>>(),
            places,
        );
    }
}
