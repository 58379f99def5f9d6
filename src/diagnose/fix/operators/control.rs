//! Edits of what runs when: `else`, braces, a stray `;` and `return`.

use super::Operators;
use super::gaps::{LOOPS, opening_brace};
use crate::c::outline::parts;
use crate::c::parse::{self, Node};
use crate::c::splice::{self, Splice};
use crate::diagnose::fix::edit::{Edit, TestMethod};

impl<'a> Operators<'a> {
    pub(super) fn control(&mut self, node: Node<'a>) {
        let keyword = |length| node.start_byte()..node.start_byte() + length;
        match node.kind() {
            "if_statement" => {
                self.chain(node);
                self.body(node);
                if node.child_by_field_name("alternative").is_none() {
                    self.change(49, node, vec![Splice::new(keyword(2), "while")]);
                }
            }
            "while_statement" => {
                self.body(node);
                // A `break` that is left without a loop would cost the shared build another try.
                let leaves = |it: Node<'a>| {
                    matches!(it.kind(), "break_statement" | "continue_statement")
                        && self.outline.around(it, &LOOPS) == Some(node)
                };
                if !parse::nodes(node).any(leaves) {
                    self.change(49, node, vec![Splice::new(keyword(5), "if")]);
                }
            }
            "for_statement" => self.body(node),
            "break_statement" if self.outline.around(node, &LOOPS).is_some() => {
                self.replace(30, node, "continue;");
            }
            "continue_statement" => self.replace(30, node, "break;"),
            "return_statement" => self.early_return(node),
            "expression_statement" => self.lost_result(node),
            _ => {}
        }
    }

    /// `else if` to `if`, once or all along a chain, and the other way.
    fn chain(&mut self, head: Node<'a>) {
        let outline = self.outline;
        if outline.parent(head).kind() != "compound_statement" {
            return;
        }
        let next = |link: &Node<'a>| {
            let next = parts(link.child_by_field_name("alternative")?).pop();
            next.filter(|it| it.kind() == "if_statement")
        };
        let links: Vec<Node<'a>> = std::iter::successors(Some(head), next).collect();
        let without_else = |link: &Node<'a>| {
            Splice::new(outline.parent(*link).start_byte()..link.start_byte(), "")
        };
        let all: Vec<Splice> = links[1..].iter().map(without_else).collect();
        for one in &all {
            self.change(14, head, vec![one.clone()]);
        }
        if all.len() > 1 {
            self.change(15, head, all);
        }
        let is_open = links
            .iter()
            .all(|it| next(it).is_some() || outline.field(*it, "alternative").is_empty());
        if let Some(&after) = self.following(head).first()
            && is_open
            && matches!(after.kind(), "if_statement" | "expression_statement")
        {
            let splice = Splice::insert(after.start_byte(), "else ");
            self.regroup(32, head, after, vec![splice]);
        }
    }

    /// A body that is a stray `;`, or that lacks its braces.
    fn body(&mut self, head: Node<'a>) {
        let outline = self.outline;
        let Some(mut body) = parts(head).pop() else {
            return;
        };
        if body.kind() == "else_clause" {
            body = parts(body).pop().unwrap_or(body);
        }
        let is_whole = |it: &Node<'a>| outline.parent(*it).kind() == "compound_statement";
        let Some(whole) = outline.outwards(head).find(is_whole) else {
            return;
        };
        if whole.end_byte() != body.end_byte() || body.kind() == "compound_statement" {
            return;
        }
        let following = self.following(whole);
        let following = following.iter().take_while(|it| it.kind() != "declaration");
        for (index, &last) in following.take(4).enumerate() {
            if outline.of(body) == ";" {
                return self.regroup(10, whole, last, vec![self.delete(body.byte_range())]);
            }
            let is_indented = self.depth(last) > self.depth(head)
                || last.start_position().row == body.end_position().row;
            if is_indented || index == 0 {
                let indentation = splice::indentation(outline.text, head.start_byte());
                let splices = vec![
                    opening_brace(body),
                    Splice::insert(last.end_byte(), format!("\n{indentation}}}")),
                ];
                let rank = if is_indented { 15 - index as u32 } else { 54 };
                self.regroup(rank, whole, last, splices);
            }
        }
    }

    /// Takes away every `;` that ends a loop or an `if` before its body. Where they are nested, each
    /// hides the others.
    pub(super) fn stray_semicolons(&mut self) {
        let outline = self.outline;
        let is_stray = |it: &Node<'a>| {
            outline.of(*it) == ";"
                && (outline.is_field(*it, "body") || outline.is_field(*it, "consequence"))
        };
        let stray = outline.all("expression_statement").filter(is_stray);
        let splices: Vec<Splice> = stray.map(|it| self.delete(it.byte_range())).collect();
        if splices.len() > 1 {
            self.edits.push(Edit::new(20, splices, TestMethod::Built));
        }
    }

    /// A search that gives up on its first try: `return r;` to `if (r) return r;`.
    fn early_return(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let Some(value) = parts(node).pop() else {
            return;
        };
        let text = outline.of(value);
        match value.kind() {
            "identifier" => self.replace(16, node, format!("if ({text}) return {text};")),
            "call_expression" => self.replace(16, node, format!("if ({text}) return 1;")),
            "parenthesized_expression" => self.replace(16, node, format!("if {text} return 1;")),
            _ => {}
        }
        if outline.around(node, &LOOPS).is_some() {
            self.replace(38, node, "continue;");
            self.replace(44, node, "break;");
        }
    }

    /// A call of one of the program's functions, whose result is thrown away.
    fn lost_result(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let Some(call) = parts(node)
            .pop()
            .filter(|it| it.kind() == "call_expression")
        else {
            return;
        };
        let callee = outline
            .functions
            .iter()
            .find(|it| it.0 == outline.field(call, "function"));
        if callee.is_some_and(|it| outline.field(outline.parent(it.1), "type") != "void") {
            let call = outline.of(call);
            self.replace(18, node, format!("return {call};"));
            self.replace(19, node, format!("if ({call}) return 1;"));
            let names = outline.in_scope(node.start_byte());
            for name in names.filter(|it| it.is_number()).take(8) {
                self.replace(34, node, format!("{} = {call};", name.text));
            }
        }
    }
}
