//! Parses C text into a syntax tree whose nodes hold byte offsets into that text.
//!
//! Any bytes give a tree: what is not C becomes `ERROR` and missing nodes. Macros are not
//! expanded. A tree can be as deep as its text is long, so go through it with [`nodes`] or
//! [`walk`], which use no recursion.

use std::ops::ControlFlow;

pub use tree_sitter::{Node, Tree};
use tree_sitter::{ParseOptions, ParseState, Parser};

/// The most work spent on one text, in the parser's own unit of a hundred steps. More would read
/// longer files, but let a broken file hold up grading for longer; 100,000 tokens of C take less
/// than half. Work is counted rather than timed, so that a busy machine gives the same answer.
const MOST_WORK: usize = 10_000;

/// The tree of `text`, or `None` if that takes more than [`MOST_WORK`].
pub fn parse(text: &[u8]) -> Option<Tree> {
    let mut parser = Parser::new();
    (parser.set_language(&tree_sitter_c::LANGUAGE.into()))
        .expect("the grammar is of a version that the parser reads");
    let mut work = 0;
    let mut count = |_: &ParseState| {
        work += 1;
        match work > MOST_WORK {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    };
    let options = ParseOptions::new().progress_callback(&mut count);
    let mut read = |at: usize, _| text.get(at..).unwrap_or_default();
    parser.parse_with_options(&mut read, None, Some(options))
}

/// One step of a [`walk`].
#[derive(Clone, Copy, Debug)]
pub enum Step<'tree> {
    Enter(Node<'tree>),
    Leave(Node<'tree>),
}

/// Enters and leaves `root` and every node under it, in the order of the text.
pub fn walk(root: Node<'_>) -> impl Iterator<Item = Step<'_>> {
    let mut cursor = root.walk();
    std::iter::successors(Some(Step::Enter(root)), move |step| match step {
        Step::Enter(_) if cursor.goto_first_child() => Some(Step::Enter(cursor.node())),
        Step::Enter(node) => Some(Step::Leave(*node)),
        Step::Leave(_) if cursor.goto_next_sibling() => Some(Step::Enter(cursor.node())),
        Step::Leave(_) => cursor.goto_parent().then(|| Step::Leave(cursor.node())),
    })
}

/// `root` and every node under it, each before its children.
pub fn nodes(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    walk(root).filter_map(|step| match step {
        Step::Enter(node) => Some(node),
        Step::Leave(_) => None,
    })
}

/// Whether evaluating `expression` may change anything.
pub fn has_effect(expression: Node<'_>) -> bool {
    nodes(expression).any(|it| {
        matches!(
            it.kind(),
            "call_expression" | "update_expression" | "assignment_expression"
        )
    })
}

/// The line on which `node` starts, counted from 1.
pub fn line(node: Node<'_>) -> usize {
    node.start_position().row + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_hold_in_any_encoding_and_at_any_depth() {
        let (open, close) = ("(".repeat(20_000), ")".repeat(20_000));
        let deep = format!("int a = {open}deep{close};");
        let text = [b"/* \xe7 */ char *s = \"\xff\";\r\n", deep.as_bytes()].concat();
        let tree = parse(&text).unwrap();
        assert!(!tree.root_node().has_error());
        let names = nodes(tree.root_node()).filter(|node| node.kind() == "identifier");
        let names: Vec<_> = names.map(|it| (&text[it.byte_range()], line(it))).collect();
        assert_eq!(names, [(&b"s"[..], 1), (b"a", 2), (b"deep", 2)]);
    }
}
