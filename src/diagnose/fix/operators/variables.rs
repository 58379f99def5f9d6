//! Edits that put one name in the place of another.

use super::conditions::is_comparison;
use super::expressions::is_bound;
use super::{Operators, hosts};
use crate::c::outline::{Name, parts};
use crate::c::parse::Node;
use crate::c::splice::Splice;

/// How many other variables are tried in the place of one. Each adds an edit for every use of a
/// name.
const MOST_REPLACEMENTS: usize = 14;

impl<'a> Operators<'a> {
    pub(super) fn name(&mut self, node: Node<'a>) {
        let outline = self.outline;
        match node.kind() {
            _ if outline.around(node, &["array_declarator"]).is_some() => {}
            "identifier" => self.variable(node),
            "field_expression" => self.member(node),
            "subscript_expression" | "pointer_expression" | "char_literal"
                if outline.is_field(outline.with_brackets(node), "right")
                    || is_comparison(outline, outline.parent(node)) && is_bound(outline, node) =>
            {
                let names = outline.in_scope(node.start_byte());
                for name in names
                    .filter(|it| it.value_type == outline.type_of(node))
                    .take(6)
                {
                    self.replace(43, node, name.text);
                }
            }
            _ => {}
        }
    }

    fn variable(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let whole = outline.with_brackets(node);
        let (parent, at) = (outline.parent(whole), node.start_byte());
        let Some(own) = outline.look_up(outline.of(node), at) else {
            return;
        };
        if parent.kind() == "call_expression" || outline.names.iter().any(|name| name.node == node)
        {
            return;
        }
        let is_value = hosts::is_value(outline, node);
        let is_compared_with = |name: &str| {
            is_comparison(outline, parent) && parts(parent).iter().any(|it| outline.of(*it) == name)
        };
        let fits = |name: &&Name<'_>| {
            name.value_type == own.value_type
                && name.text != own.text
                && !is_compared_with(name.text)
                && (is_value || name.kind == own.kind)
        };
        for (distance, name) in outline
            .in_scope(at)
            .filter(fits)
            .enumerate()
            .take(MOST_REPLACEMENTS)
        {
            // Two names of one declaration, such as `i, j`, are the easiest to mix up.
            let apart = own
                .node
                .start_position()
                .row
                .abs_diff(name.node.start_position().row);
            let rank = if apart <= 1 { 26 } else { 30 + distance as u32 };
            self.replace(
                rank + if name.kind == own.kind { 0 } else { 6 },
                node,
                name.text,
            );
        }
        if is_value && own.is_number() {
            if matches!(parent.kind(), "init_declarator" | "assignment_expression") {
                self.replace(47, node, "0");
            }
            if parent.kind() == "binary_expression" {
                self.missing_term(node);
            }
        }
    }

    /// A bound or a sum that lacks its last term: `j < n - i`, `n * m + n + m`.
    fn missing_term(&mut self, last: Node<'a>) {
        let outline = self.outline;
        let whole = outline.with_brackets(last);
        let sign = match outline.field(outline.parent(whole), "operator") {
            "<" | "<=" | ">=" | ">" if is_bound(outline, last) => '-',
            "+" | "*" if outline.is_field(whole, "right") => '+',
            _ => return,
        };
        let is_other = |name: &&Name<'_>| name.is_number() && name.text != outline.of(last);
        for name in outline.in_scope(last.start_byte()).filter(is_other).take(8) {
            let term = Splice::insert(whole.end_byte(), format!(" {sign} {}", name.text));
            self.change(50, self.unbracketed(whole), vec![term]);
        }
    }

    /// Another member of the same struct.
    fn member(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let Some(member) = node.child_by_field_name("field") else {
            return;
        };
        let Some(own) = outline.members().find(|it| it.text == outline.of(member)) else {
            return;
        };
        let owner = |name: &Name<'a>| outline.around(name.node, &["field_declaration_list"]);
        let fits = |it: &&Name<'a>| it.value_type == own.value_type && owner(it) == owner(own);
        for other in outline.members().filter(fits).take(MOST_REPLACEMENTS) {
            self.replace(28, member, other.text);
        }
    }
}
