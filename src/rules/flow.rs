//! Whether the code at each point of a walk can ever run.
//!
//! Code counts as dead only in plain cases, such as after `return` or under `if (0)`. A mistake
//! here costs nobody points, because a rule that dead code breaks only goes to review.

use std::ops::Range;

use super::syntax::Syntax;
use crate::c::parse::Node;

#[derive(Default)]
pub struct Flow<'a> {
    pub is_dead: bool,
    /// One for each node that has been entered and not left.
    open: Vec<FlowNode<'a>>,
}

struct FlowNode<'a> {
    kind: &'a str,
    was_dead: bool,
    /// The bytes of the parts that its condition rules out.
    skipped: Range<usize>,
    /// For an `if`: whether the path that avoids its last branch is dead. That path is the first
    /// branch if there is an `else`, and the false condition if there is none.
    other_way_is_dead: bool,
}

impl<'a> Flow<'a> {
    pub fn enter(&mut self, syntax: &Syntax<'_>, node: Node<'a>) {
        let kind = node.kind();
        if let Some(parent) = self.open.last_mut() {
            // These can run even if the code just before them ended in a jump: each part of `a ? b
            // : c`, and the condition of a `do` loop, which `continue` reaches.
            let starts_afresh = parent.kind == "conditional_expression" || kind == "while";
            if starts_afresh || kind == "else_clause" {
                parent.other_way_is_dead = std::mem::replace(&mut self.is_dead, parent.was_dead);
            }
            self.is_dead |= parent.skipped.contains(&node.start_byte());
        }
        let part = |field| node.child_by_field_name(field);
        let value = |field| syntax.constant(part(field)?);
        let bytes = |field| part(field).map_or(0..0, |part| part.byte_range());
        let condition = value("condition");
        let skipped = match (kind, condition) {
            ("if_statement" | "conditional_expression", Some(false)) => bytes("consequence"),
            ("if_statement" | "conditional_expression", Some(true)) => bytes("alternative"),
            ("while_statement" | "for_statement", Some(false)) => {
                bytes("condition").end..node.end_byte()
            }
            ("sizeof_expression", _) => bytes("value"),
            ("binary_expression", _) => match part("operator").map(|it| it.kind()) {
                Some(it @ ("&&" | "||")) if value("left") == Some(it == "||") => bytes("right"),
                _ => 0..0,
            },
            _ => 0..0,
        };
        self.open.push(FlowNode {
            kind,
            was_dead: self.is_dead,
            skipped,
            other_way_is_dead: self.is_dead || condition == Some(true),
        });
        if let "labeled_statement" | "case_statement" | "function_definition" = kind {
            self.is_dead = false;
        }
    }

    pub fn leave(&mut self) {
        let Some(left) = self.open.pop() else { return };
        self.is_dead = match left.kind {
            "return_statement" | "goto_statement" | "break_statement" | "continue_statement" => {
                true
            }
            "if_statement" => self.is_dead && left.other_way_is_dead,
            "while_statement" | "for_statement" | "do_statement" => self.is_dead && left.was_dead,
            kind if kind.ends_with("_expression") || kind == "function_definition" => left.was_dead,
            _ => self.is_dead,
        };
    }
}
