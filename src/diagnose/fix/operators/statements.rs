//! Edits that delete, move or copy a statement.

use super::Operators;
use super::gaps::{Gap, LOOPS, is_block};

use crate::c::outline::parts;
use crate::c::parse::Node;
use crate::c::splice::{self, Splice};
use crate::diagnose::fix::edit::{Edit, PointKind, Switch, TestMethod};

/// The longest statement that is moved or copied. Longer ones would fill the shared build.
const MOST_BYTES: usize = 240;

/// Over how many gaps a statement is moved, and over how many a call is copied. Each further gap
/// adds two unlikely edits for every statement.
const MOVE_DISTANCE: usize = 10;
const COPY_DISTANCE: usize = 60;

impl<'a> Operators<'a> {
    pub(super) fn statement(&mut self, node: Node<'a>, gaps: &[Gap<'a>]) {
        let outline = self.outline;
        let is_labelled = matches!(node.kind(), "case_statement" | "labeled_statement");
        if !is_block(outline.parent(node)) || is_labelled {
            return;
        }
        let here = gaps.partition_point(|gap| gap.at() <= node.start_byte());
        // A prompt may go only before a read that has none.
        let is_prompt = self.streams.is_prompt(node);
        let is_open = |gap: &Gap<'a>| !is_prompt || self.streams.lacks_prompt_after(gap.after);
        let open: Vec<bool> = gaps.iter().map(is_open).collect();
        let within = |reach: usize| {
            let behind = gaps.partition_point(|gap| gap.at() < node.end_byte());
            let earlier = (0..here).rev().zip(0..).take(reach);
            let near = earlier.chain((behind..gaps.len()).zip(0..).take(reach));
            near.filter(|it| open[it.0])
                .map(|(index, distance)| (&gaps[index], distance))
        };
        if node.kind() == "declaration" {
            // A flag that is set once, but should be set for each round.
            for part in parts(node)
                .into_iter()
                .filter(|it| it.kind() == "init_declarator")
            {
                let (name, value) = (
                    outline.field(part, "declarator"),
                    outline.field(part, "value"),
                );
                let is_simple = value.len() <= 5 && !value.starts_with(['{', '"']);
                if is_simple && outline.look_up(name, node.end_byte()).is_some() {
                    let starts = within(COPY_DISTANCE).filter(|(gap, _)| self.opens_loop(gap));
                    for (gap, _) in starts.collect::<Vec<_>>() {
                        self.put(42, node, gap, &format!("{name} = {value};"), None);
                    }
                }
            }
        }
        if !node.kind().ends_with("_statement") {
            return;
        }
        let (text, inner) = (outline.of(node), parts(node).pop().unwrap_or(node));
        let is_simple = !text.contains('\n');
        let removal = (
            self.delete(node.byte_range()),
            Switch::new(node.byte_range(), PointKind::Statement, ""),
        );
        let test = TestMethod::Switched(vec![removal.1.clone()]);
        // Of two equal prompts, it is the one before the first read that stays.
        let is_first = is_prompt
            && self
                .streams
                .read_after(node)
                .is_some_and(|it| it.number == 0);
        self.edits.push(Edit::new(
            if is_simple { 19 } else { 47 } + u32::from(is_first),
            vec![removal.0.clone()],
            test,
        ));
        if text.len() > MOST_BYTES {
            return;
        }
        for (gap, distance) in
            within(MOVE_DISTANCE).filter(|(gap, _)| gap.after != node && gap.before != Some(node))
        {
            let is_kin = [
                outline.parent(node),
                outline.parent(outline.parent(outline.parent(node))),
            ]
            .contains(&gap.block);
            if (is_simple || is_kin) && self.function_of(gap.block) == self.function_of(node) {
                let rank = if is_simple { 38 } else { 52 } + distance;
                self.put(rank, node, gap, text, Some(removal.clone()));
            }
        }
        if node.kind() == "if_statement" {
            for (gap, _) in
                within(MOVE_DISTANCE * 2).filter(|it| it.0.block == outline.parent(node))
            {
                self.put(52, node, gap, text, None);
            }
        }
        if node.kind() != "expression_statement" {
            return;
        }
        let is_call = inner.kind() == "call_expression";
        for (gap, distance) in within(if is_call {
            COPY_DISTANCE
        } else {
            MOVE_DISTANCE
        }) {
            self.put(
                if is_call { 36 } else { 50 } + distance / 4,
                node,
                gap,
                text,
                None,
            );
        }
        if let Some(gap) = gaps.get(here).filter(|gap| gap.after == node) {
            for copy in self.for_other_cells(inner) {
                self.put(44, node, gap, &copy, None);
            }
        }
        for undoing in self.undoings(inner) {
            let later =
                within(MOVE_DISTANCE + MOVE_DISTANCE).filter(|(gap, _)| gap.at() > node.end_byte());
            for (gap, _) in later.filter(|(gap, _)| gap.block == outline.parent(node)) {
                self.put(37, node, gap, &undoing, None);
            }
        }
    }

    /// Adds the edit that makes one statement of the neighbours from `first` to `last`.
    pub(super) fn regroup(
        &mut self,
        rank: u32,
        first: Node<'a>,
        last: Node<'a>,
        splices: Vec<Splice>,
    ) {
        let span = first.start_byte()..last.end_byte();
        let code = splice::readable(&splice::spliced(
            self.outline.text.as_bytes(),
            span,
            &splices,
        ));
        let mut switches = vec![Switch::new(first.byte_range(), PointKind::Statement, code)];
        let taken = std::iter::successors(first.next_named_sibling(), Node::next_named_sibling)
            .filter(|it| it.kind() != "comment");
        let taken = taken.take_while(|it| it.end_byte() <= last.end_byte());
        switches.extend(taken.map(|it| Switch::new(it.byte_range(), PointKind::Statement, "")));
        self.edits
            .push(Edit::new(rank, splices, TestMethod::Switched(switches)));
    }

    /// The next few statements of the block that `node` is in.
    pub(super) fn following(&self, node: Node<'a>) -> Vec<Node<'a>> {
        let siblings = std::iter::successors(node.next_named_sibling(), Node::next_named_sibling);
        siblings
            .filter(|it| it.kind() != "comment")
            .take(4)
            .collect()
    }

    fn opens_loop(&self, gap: &Gap<'a>) -> bool {
        gap.after.kind() == "{" && LOOPS.contains(&self.outline.parent(gap.block).kind())
    }
}
