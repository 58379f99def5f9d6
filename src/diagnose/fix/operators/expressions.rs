//! Edits of operators, variables and arguments.

use super::{Operators, hosts};
use crate::c::parse::Node;
use crate::diagnose::fix::edit::Splice;
use crate::diagnose::fix::outline::{CHAR, INT, Name, parts};

/// How many other variables are tried in the place of one.
const MOST_STAND_INS: usize = 14;

/// What a binary, assigning or counting operator may have been meant as, each with its rarity.
pub fn meant(operator: &str) -> &'static [(&'static str, u32)] {
    match operator {
        "<" => &[("<=", 10), (">", 24), (">=", 28), ("==", 44), ("!=", 44)],
        "<=" => &[("<", 10), (">=", 24), (">", 28), ("==", 30), ("!=", 44)],
        ">" => &[(">=", 10), ("<", 24), ("<=", 28), ("==", 44), ("!=", 44)],
        ">=" => &[(">", 10), ("<=", 24), ("<", 28), ("==", 30), ("!=", 44)],
        "==" => &[("!=", 22), ("<=", 42), (">=", 42), ("<", 46), (">", 46)],
        "!=" => &[("==", 22), ("<", 42), (">", 42)],
        "&&" => &[("||", 18)],
        "||" => &[("&&", 18)],
        "&" => &[("&&", 18)],
        "|" => &[("||", 18)],
        "+" => &[("-", 20), ("*", 40)],
        "-" => &[("+", 20)],
        "*" => &[("+", 36), ("/", 44)],
        "/" => &[("*", 36), ("%", 36)],
        "%" => &[("/", 36)],
        "++" => &[("--", 18)],
        "--" => &[("++", 18)],
        "+=" => &[("-=", 20), ("=", 32)],
        "-=" => &[("+=", 20), ("=", 32)],
        "=" => &[("+=", 32), ("-=", 46)],
        _ => &[],
    }
}

impl<'a> Operators<'a> {
    pub(super) fn expression(&mut self, node: Node<'a>) {
        let outline = self.outline;
        if outline.around(node, &["array_declarator"]).is_some() {
            return;
        }
        match node.kind() {
            "binary_expression" => {
                self.operator(node);
                self.drop_operand(node);
            }
            "assignment_expression" | "update_expression" => self.operator(node),
            "unary_expression" | "pointer_expression" => {
                self.replace(26, node, outline.field(node, "argument"));
            }
            "identifier" => self.variable(node),
            "field_expression" => self.member(node),
            "argument_list" => self.arguments(node),
            "subscript_expression" => {
                let row = node.child_by_field_name("argument");
                let indices = [row.unwrap_or(node), node].map(|it| it.child_by_field_name("index"));
                if let [Some(first), Some(second)] = indices {
                    self.swap(24, node, first, second);
                }
            }
            "conditional_expression" => {
                if let [_, first, second] = parts(node)[..] {
                    self.swap(28, node, first, second);
                }
            }
            _ => {}
        }
        self.off_by_one(node);
        let is_plain =
            ["identifier", "call_expression", "subscript_expression"].contains(&node.kind());
        if is_plain && self.is_condition(node) {
            self.replace(27, node, format!("!{}", outline.of(node)));
        }
    }

    /// Whether `node` is used as true or false.
    fn is_condition(&self, node: Node<'a>) -> bool {
        let parent = self.outline.parent(node);
        match (parent.kind(), self.outline.field(parent, "operator")) {
            ("parenthesized_expression", _) => self.is_condition(parent),
            (_, "&&" | "||") => true,
            _ => self.outline.is_field(node, "condition"),
        }
    }

    /// The whole of the arithmetic that `node` is in, which a new operator may group anew.
    fn unbracketed(&self, node: Node<'a>) -> Node<'a> {
        let outwards = self.outline.outwards(node).skip(1);
        let chain = outwards.take_while(|it| it.kind() == "binary_expression");
        chain.last().unwrap_or(node)
    }

    fn operator(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let Some(operator) = node.child_by_field_name("operator") else {
            return;
        };
        let is_statement = outline.parent(node).kind() == "expression_statement";
        let old = outline.of(operator);
        let left = node.child_by_field_name("left");
        let choices = match old {
            "==" if is_statement => &[("=", 10)],
            "=" if self.is_condition(node) => &[("==", 10)],
            "=" if left.is_some_and(|it| outline.type_of(it) != INT) => &[][..],
            _ => meant(old),
        };
        let is_letter = left.is_some_and(|it| outline.type_of(it) == CHAR);
        for &(new, rarity) in choices.iter().filter(|it| !is_letter || it.1 < 40) {
            let regroups = [old, new]
                .iter()
                .any(|it| ["&&", "||", "*", "/"].contains(it));
            let anchor = if regroups {
                self.unbracketed(node)
            } else {
                node
            };
            self.change(
                rarity,
                anchor,
                vec![Splice::new(operator.byte_range(), new)],
            );
        }
        // `count++` as an argument passes the old value, and changes the caller's.
        if node.kind() == "update_expression" && outline.parent(node).kind() == "argument_list" {
            let name = outline.field(node, "argument");
            self.replace(16, node, format!("{name} {} 1", &old[..1]));
        }
        if node.kind() == "update_expression" && !is_statement {
            let name = outline.field(node, "argument");
            let (before, after) = (format!("{old}{name}"), format!("{name}{old}"));
            let is_prefix = outline.of(node) == before;
            self.replace(34, node, if is_prefix { after } else { before });
        }
    }

    fn drop_operand(&mut self, node: Node<'a>) {
        let [left, right] = parts(node)[..] else {
            return;
        };
        let (first, second) = (self.outline.of(left), self.outline.of(right));
        match self.outline.field(node, "operator") {
            "+" | "-" => self.replace(if second == "1" { 19 } else { 36 }, node, first),
            "*" | "&&" | "||" => {
                self.replace(48, node, first);
                self.replace(48, node, second);
            }
            _ => {}
        }
        if self.outline.field(node, "operator") == "-" {
            self.swap(38, node, left, right);
        }
    }

    fn off_by_one(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let is_sum = |it| matches!(outline.field(it, "operator"), "+" | "-" | "*" | "/" | "%");
        let ends_in_number = || {
            let is_product = !matches!(outline.field(node, "operator"), "+" | "-");
            !is_product && outline.field(node, "right").parse::<u32>().is_ok()
        };
        let is_number = match node.kind() {
            "identifier" | "field_expression" | "subscript_expression" | "call_expression" => {
                outline.type_of(node) == INT
            }
            "binary_expression" => is_sum(node) && !ends_in_number(),
            _ => false,
        };
        let parent = outline.parent(node);
        let rarity = match (parent.kind(), outline.field(parent, "operator")) {
            ("binary_expression", "<" | "<=" | ">" | ">=" | "==" | "!=") => {
                if outline.is_field(node, "right") {
                    23
                } else {
                    37
                }
            }
            ("init_declarator", _) if outline.is_field(node, "value") => 22,
            ("subscript_expression" | "assignment_expression" | "argument_list", _) => 23,
            ("return_statement", _) => 34,
            _ => return,
        };
        if is_number && hosts::is_value(outline, node) {
            for sign in ['+', '-'] {
                self.replace(rarity, node, format!("{} {sign} 1", outline.of(node)));
            }
            if node.kind() == "identifier" && parent.kind() != "binary_expression" {
                for sign in ['+', '-'] {
                    self.replace(52, node, format!("{} {sign} 2", outline.of(node)));
                }
            }
        }
    }

    fn variable(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let (parent, at) = (outline.parent(node), node.start_byte());
        if parent.kind() == "call_expression" {
            return self.function(node);
        }
        let Some(own) = outline.look_up(outline.of(node), at) else {
            return;
        };
        if outline.names.iter().any(|name| name.node == node) {
            return;
        }
        let is_value = hosts::is_value(outline, node);
        let fits = |name: &&Name<'_>| {
            name.kind == own.kind && name.text != own.text && (is_value || name.role == own.role)
        };
        for (rank, name) in outline
            .in_scope(at)
            .filter(fits)
            .enumerate()
            .take(MOST_STAND_INS)
        {
            // Two names of one declaration, such as `i, j`, are the easiest to mix up.
            let apart = own
                .node
                .start_position()
                .row
                .abs_diff(name.node.start_position().row);
            let rarity = if apart <= 1 { 26 } else { 30 + rank as u32 };
            self.replace(
                rarity + if name.role == own.role { 0 } else { 6 },
                node,
                name.text,
            );
        }
        if is_value && own.is_number() {
            if matches!(parent.kind(), "init_declarator" | "assignment_expression") {
                self.replace(47, node, "0");
            }
            if parent.kind() == "binary_expression" && outline.is_field(node, "right") {
                self.subtract_counter(node);
            }
        }
    }

    /// A bound that should shrink with the counter of an outer loop: `j < n - i`.
    fn subtract_counter(&mut self, bound: Node<'a>) {
        let outline = self.outline;
        if !matches!(
            outline.field(outline.parent(bound), "operator"),
            "<" | "<=" | ">=" | ">"
        ) {
            return;
        }
        let is_other = |name: &&Name<'_>| name.is_number() && name.text != outline.of(bound);
        for name in outline
            .in_scope(bound.start_byte())
            .filter(is_other)
            .take(8)
        {
            self.replace(50, bound, format!("{} - {}", outline.of(bound), name.text));
        }
    }

    /// Another of the program's functions that takes the same parameters.
    fn function(&mut self, callee: Node<'a>) {
        let outline = self.outline;
        let signatures = outline.functions.iter().take(64).map(|&(name, it)| {
            let result = outline.field(outline.parent(it), "type");
            let parameters = it.child_by_field_name("parameters").map(parts);
            let types = parameters.into_iter().flatten();
            let types: Vec<_> = types.map(|it| outline.field(it, "type")).collect();
            (name, (result, types))
        });
        let signatures: Vec<_> = signatures.filter(|it| it.0 != "main").collect();
        let own = signatures.iter().find(|it| it.0 == outline.of(callee));
        for (name, _) in signatures
            .iter()
            .filter(|it| own.is_some_and(|own| own.1 == it.1))
        {
            self.replace(33, callee, *name);
        }
    }

    fn member(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let (Some(member), kind) = (node.child_by_field_name("field"), outline.type_of(node))
        else {
            return;
        };
        for other in outline
            .members()
            .filter(|it| it.kind == kind)
            .take(MOST_STAND_INS)
        {
            self.replace(28, member, other.text);
        }
    }

    fn arguments(&mut self, list: Node<'a>) {
        let outline = self.outline;
        let (call, arguments) = (outline.parent(list), parts(list));
        let reads = outline.field(call, "function").ends_with("scanf");
        for (index, &argument) in arguments.iter().enumerate().take(10) {
            let kind = outline.type_of(argument);
            if reads && kind.rank == 0 && !kind.base.is_empty() {
                self.change(10, call, vec![Splice::insert(argument.start_byte(), "&")]);
            }
            for &earlier in &arguments[..index] {
                if outline.type_of(earlier) == kind {
                    self.swap(21, call, earlier, argument);
                }
            }
        }
    }

    fn swap(&mut self, rarity: u32, anchor: Node<'a>, first: Node<'a>, second: Node<'a>) {
        let (one, other) = (self.outline.of(first), self.outline.of(second));
        if one != other {
            let splices = [(first, other), (second, one)];
            let splices = splices.map(|(node, text)| Splice::new(node.byte_range(), text));
            self.change(rarity, anchor, splices.into());
        }
    }
}
