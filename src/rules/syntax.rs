//! The syntax tree of an expanded program, and the way from a node back to the student's token.

use super::respell::{Respelled, respell};
use super::student_tokens::{PlacedToken, StudentTokens};
use crate::c::parse::{self, Node, Tree};
use crate::c::preprocessed::SourceLine;

/// The parser is given one word a line, so the row of a node is the number of its first token.
pub struct Syntax<'a> {
    pub tree: Tree,
    pub respelled: Respelled<'a>,
}

impl<'a> Syntax<'a> {
    /// Fails with the first place that the parser cannot read, or with none if it gave up.
    pub fn parse(student: &'a StudentTokens<'a>) -> Result<Self, Option<SourceLine>> {
        let respelled = respell(student);
        let words: Vec<&str> = respelled.words.iter().map(|(word, _)| *word).collect();
        let tree = parse::parse(words.join("\n").as_bytes()).ok_or(None)?;
        let syntax = Self { tree, respelled };
        if syntax.tree.root_node().has_error() {
            let mut nodes = parse::nodes(syntax.tree.root_node());
            let error = nodes.find(|node| node.is_error() || node.is_missing());
            return Err(error.map(|node| syntax.token(node).line));
        }
        Ok(syntax)
    }

    /// The token that `node` starts with.
    pub fn token(&self, node: Node<'_>) -> &PlacedToken<'a> {
        &self.respelled.words[node.start_position().row].1
    }

    /// That token as the student spelled it.
    pub fn name(&self, node: Node<'_>) -> String {
        self.token(node).spelling().into_owned()
    }

    /// Whether `value` is a list in braces with a string constant in it.
    pub fn lists_strings(&self, value: Node<'_>) -> bool {
        let words = &self.respelled.words[value.start_position().row..=value.end_position().row];
        value.kind() == "initializer_list" && words.iter().any(|(word, _)| *word == "\"\"")
    }

    /// Whether `expression` is true, if that is plain to see.
    pub fn constant(&self, mut expression: Node<'_>) -> Option<bool> {
        let mut is_negated = false;
        loop {
            expression = unwrapped(expression, "cast_expression");
            let value = match self.token(expression).token.text {
                b"!" if expression.kind() == "unary_expression" => {
                    is_negated = !is_negated;
                    expression = expression.named_child(0)?;
                    continue;
                }
                _ if expression.child_count() > 1 => return None,
                b"0" | b"false" => false,
                b"1" | b"true" => true,
                _ => return None,
            };
            return Some(value != is_negated);
        }
    }
}

/// `expression` without the parentheses and the nodes of `kind` around it. With the kind
/// "cast_expression", `((int) (a))` gives `a`.
pub fn unwrapped<'a>(mut expression: Node<'a>, kind: &str) -> Node<'a> {
    while ["parenthesized_expression", kind].contains(&expression.kind())
        && let Some(inner) = expression.named_children(&mut expression.walk()).last()
    {
        expression = inner;
    }
    expression
}

/// Whether `node` is a name in an expression or a declarator. `respell` writes some as `NULL`.
pub fn is_identifier(node: Node<'_>) -> bool {
    matches!(node.kind(), "identifier" | "null")
}
