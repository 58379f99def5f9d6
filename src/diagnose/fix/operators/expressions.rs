//! Edits of operators, brackets and arguments.

use super::conditions::is_comparison;
use super::gaps::LOOPS;
use super::{Operators, hosts};
use crate::c::outline::{CHAR, DOUBLE, INT, NameKind, Outline, ValueType, parts, without_brackets};
use crate::c::parse::{self, Node};
use crate::c::splice::Splice;
use crate::diagnose::fix::edit::{Edit, TestMethod};
use crate::diagnose::fix::streams::plain_call;

/// What a binary, assigning or counting operator may have been meant as, each with its rank.
pub fn other_operators(operator: &str) -> &'static [(&'static str, u32)] {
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
        "+=" => &[("-=", 20), ("=", 32), ("*=", 40)],
        "*=" => &[("+=", 36), ("/=", 44)],
        "/=" => &[("*=", 36), ("%=", 36)],
        "%=" => &[("/=", 36)],
        "-=" => &[("+=", 20), ("=", 32)],
        "=" => &[("+=", 32), ("-=", 46)],
        _ => &[],
    }
}

/// Whether `node` names a value in memory: a variable, a member, or a cell in either spelling.
fn is_stored(outline: &Outline<'_>, node: Node<'_>) -> bool {
    match node.kind() {
        "identifier" | "field_expression" | "subscript_expression" => true,
        kind => kind == "pointer_expression" && outline.field(node, "operator") == "*",
    }
}

/// Whether `node` is the bound of a comparison, and not the value that is held against it. That is
/// the side with the constant, or the side that a loop does not change, or else the right one.
pub fn is_bound<'a>(outline: &Outline<'a>, node: Node<'a>) -> bool {
    let node = outline.with_brackets(node);
    let comparison = outline.parent(node);
    let repeat = outline.around(comparison, &LOOPS);
    let is_changed = |name: &str| {
        let mut nodes = repeat.into_iter().flat_map(parse::nodes).take(2_000);
        nodes.any(|it| match it.kind() {
            "update_expression" => outline.field(it, "argument") == name,
            "assignment_expression" => outline.field(it, "left") == name,
            _ => false,
        })
    };
    let steadiness = |side: &Node<'a>| {
        let names = parse::nodes(*side).filter(|it| it.kind() == "identifier");
        let names = names.filter_map(|it| outline.look_up(outline.of(it), it.start_byte()));
        let mut variables = names.filter(|it| it.kind == NameKind::Variable).peekable();
        (
            variables.peek().is_none(),
            !variables.any(|it| is_changed(it.text)),
        )
    };
    is_comparison(outline, comparison)
        && parts(comparison).into_iter().max_by_key(steadiness) == Some(node)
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
                self.brackets(node);
                self.comparison(node);
                self.arithmetic(node);
            }
            "assignment_expression" | "update_expression" => self.operator(node),
            "unary_expression" => self.replace(26, node, outline.field(node, "argument")),
            // A pointer fits in the place of what it points to only where it is passed on.
            "pointer_expression"
                if outline.field(node, "operator") == "*"
                    && outline.parent(node).kind() == "argument_list" =>
            {
                let pointer = Splice::new(node.byte_range(), outline.field(node, "argument"));
                self.change(26, outline.parent(node), vec![pointer]);
            }
            "argument_list" => self.arguments(node),
            "subscript_expression" => {
                let row = node.child_by_field_name("argument");
                let indices = [row.unwrap_or(node), node].map(|it| it.child_by_field_name("index"));
                if let [Some(first), Some(second)] = indices {
                    self.swap(24, node, first, second);
                }
            }
            _ => {}
        }
        self.off_by_one(node);
        let is_plain = is_stored(outline, node) || node.kind() == "call_expression";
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

    /// The outermost binary expression around `node`, up to any parentheses. A new operator may
    /// change how all of it is grouped.
    pub(super) fn unbracketed(&self, node: Node<'a>) -> Node<'a> {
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
            "=" if left.is_some_and(|it| ![INT, DOUBLE].contains(&outline.type_of(it))) => &[][..],
            "+" | "-" | "+="
                if parts(node)
                    .iter()
                    .any(|it| outline.type_of(*it).dimensions > 0) =>
            {
                &other_operators(old)[..1]
            }
            "/" | "/=" if hosts::has_fraction(outline, outline.of(node), node.start_byte()) => {
                &other_operators(old)[..1]
            }
            _ => other_operators(old),
        };
        let is_letter = parts(node).iter().any(|it| outline.type_of(*it) == CHAR);
        // In `i < 5`, it is the 5 that a TA would change.
        let bound = node.child_by_field_name(if old == ">" { "left" } else { "right" });
        let bound = bound.map_or("", |it| outline.of(without_brackets(it)));
        let name = outline.look_up(bound, node.start_byte());
        let is_fixed =
            bound.parse::<u32>().is_ok() || name.is_some_and(|it| it.kind == NameKind::Constant);
        let repeat = outline
            .outwards(node)
            .skip(1)
            .find(|it| it.kind() != "parenthesized_expression");
        let is_count = matches!(old, "<" | ">")
            && is_fixed
            && repeat.is_some_and(|it| LOOPS.contains(&it.kind()));
        for &(new, rank) in choices.iter().filter(|it| !is_letter || it.1 < 40) {
            let rank = rank + if is_count { 12 } else { 0 };
            let regroups = [old, new]
                .iter()
                .any(|it| ["&&", "||", "*", "/"].contains(it));
            let anchor = if regroups {
                self.unbracketed(node)
            } else {
                node
            };
            self.change(rank, anchor, vec![Splice::new(operator.byte_range(), new)]);
        }
        // `count++` as an argument passes the old value, and changes the caller's.
        if node.kind() == "update_expression" && outline.parent(node).kind() == "argument_list" {
            let name = outline.field(node, "argument");
            self.replace(16, node, format!("{name} {} 1", &old[..1]));
        }
        let is_step = is_statement || outline.is_field(node, "update");
        if node.kind() == "update_expression" && is_step {
            let name = outline.field(node, "argument");
            self.replace(40, node, format!("{name} {}= 2", &old[..1]));
        } else if node.kind() == "update_expression" {
            let name = outline.field(node, "argument");
            let (before, after) = (format!("{old}{name}"), format!("{name}{old}"));
            let is_prefix = outline.of(node) == before;
            self.replace(34, node, if is_prefix { after } else { before });
        }
    }

    /// `a + b / 2` to `(a + b) / 2`, and `a && b || c` to `a && (b || c)`.
    fn brackets(&mut self, node: Node<'a>) {
        let operator = |node| self.outline.field(node, "operator");
        let binds_tighter = |operand| match operator(node) {
            "+" | "-" => matches!(operator(operand), "*" | "/" | "%"),
            outer => outer == "||" && operator(operand) == "&&",
        };
        let [left, right] = parts(node)[..] else {
            return;
        };
        let from_left = left
            .child_by_field_name("right")
            .filter(|_| binds_tighter(left));
        let from_right = right
            .child_by_field_name("left")
            .filter(|_| binds_tighter(right));
        let pairs = [
            from_left.map(|it| (it, right)),
            from_right.map(|it| (left, it)),
        ];
        for (first, last) in pairs.into_iter().flatten() {
            let splices = vec![
                Splice::insert(first.start_byte(), "("),
                Splice::insert(last.end_byte(), ")"),
            ];
            self.change(23, self.unbracketed(node), splices);
        }
    }

    /// Mends a comparison that is written as in mathematics: `0 <= i < n`, or `==` between strings.
    fn comparison(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let [left, right] = parts(node)[..] else {
            return;
        };
        let is_order = |it| matches!(outline.field(it, "operator"), "<" | "<=" | ">" | ">=");
        if is_order(node) && is_order(left) {
            let middle = format!(" && {}", outline.field(left, "right"));
            self.change(
                11,
                self.unbracketed(node),
                vec![Splice::insert(left.end_byte(), middle)],
            );
        }
        let operator = outline.field(node, "operator");
        let is_string = |it| {
            matches!(
                outline.type_of(it),
                ValueType {
                    base: "char",
                    dimensions: 1
                }
            )
        };
        if matches!(operator, "==" | "!=") && is_string(left) && is_string(right) {
            let (left, right) = (outline.of(left), outline.of(right));
            self.replace(12, node, format!("strcmp({left}, {right}) {operator} 0"));
        }
    }

    fn drop_operand(&mut self, node: Node<'a>) {
        let [left, right] = parts(node)[..] else {
            return;
        };
        let (first, second) = (self.outline.of(left), self.outline.of(right));
        // What is left has to be a pointer if the whole is one, and the other way round.
        let is_pointer = |it| self.outline.type_of(it).dimensions > 0;
        let operator = self.outline.field(node, "operator");
        let is_sum = matches!(operator, "+" | "-");
        if is_sum && is_pointer(right) {
            return;
        }
        // `x = x + y` to `x = y`, as `+=` becomes `=`.
        let whole = self.outline.parent(self.outline.with_brackets(node));
        if is_sum
            && whole.kind() == "assignment_expression"
            && self.outline.field(whole, "left") == first
            && !is_pointer(left)
        {
            self.replace(32, node, second);
        }
        let swaps = operator == "-" && !is_pointer(left);
        match operator {
            "+" | "-" => self.replace(if second == "1" { 19 } else { 36 }, node, first),
            "*" | "&&" | "||" => {
                self.replace(48, node, first);
                self.replace(48, node, second);
            }
            _ => {}
        }
        if swaps {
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
            "binary_expression" => is_sum(node) && !ends_in_number(),
            kind => {
                (is_stored(outline, node) || kind == "call_expression")
                    && outline.type_of(node) == INT
            }
        };
        if !is_number || !hosts::is_value(outline, node) {
            return;
        }
        let whole = outline.with_brackets(node);
        let parent = outline.parent(whole);
        let rank = match (parent.kind(), outline.field(parent, "operator")) {
            ("binary_expression", "<" | "<=" | ">" | ">=" | "==" | "!=") => {
                if is_bound(outline, node) { 23 } else { 37 }
            }
            ("init_declarator", _) if outline.is_field(whole, "value") => 22,
            ("subscript_expression" | "assignment_expression" | "argument_list", _) => 23,
            // The index in `*(a + i)`.
            ("binary_expression", "+") if outline.type_of(parent).dimensions > 0 => 23,
            ("return_statement", _) => 34,
            _ => return,
        };
        for sign in ['+', '-'] {
            self.replace(rank, node, format!("{} {sign} 1", outline.of(node)));
        }
    }

    fn arguments(&mut self, list: Node<'a>) {
        let outline = self.outline;
        let (call, arguments) = (outline.parent(list), parts(list));
        for (index, &argument) in arguments.iter().enumerate().take(10) {
            let kind = outline.type_of(argument);
            for &earlier in &arguments[..index] {
                if outline.type_of(earlier) == kind {
                    self.swap(21, call, earlier, argument);
                }
            }
        }
    }

    /// The `&` that an argument of `scanf` lacks, in one place or in all: until the last is there, the
    /// program crashes all the same.
    pub(super) fn missing_addresses(&mut self) {
        let outline = self.outline;
        let (mut splices, mut switches) = (Vec::new(), Vec::new());
        for call in outline
            .all("call_expression")
            .filter(|it| outline.field(*it, "function").ends_with("scanf"))
        {
            let is_value = |it: &Node<'a>| {
                let kind = outline.type_of(*it);
                is_stored(outline, *it)
                    && kind.dimensions == 0
                    && (!kind.base.is_empty() || it.kind() == "subscript_expression")
            };
            let arguments = call
                .child_by_field_name("arguments")
                .map(parts)
                .into_iter()
                .flatten();
            let own: Vec<Splice> = arguments
                .filter(is_value)
                .map(|it| Splice::insert(it.start_byte(), "&"))
                .collect();
            for splice in &own {
                self.change(10, call, vec![splice.clone()]);
            }
            switches.extend(hosts::switch(outline, call, &own).filter(|_| !own.is_empty()));
            splices.extend(own);
        }
        if splices.len() > 1 {
            self.edits
                .push(Edit::new(11, splices, TestMethod::Switched(switches)));
        }
    }

    /// Two values that are read the wrong way round, each by a `scanf` of its own.
    pub(super) fn swapped_inputs(&mut self) {
        let outline = self.outline;
        let calls = outline
            .all("call_expression")
            .filter(|it| plain_call(outline, *it).0 == "scanf");
        let calls: Vec<Node<'a>> = calls.collect();
        for pair in calls.windows(2) {
            let (mut splices, mut switches) = (Vec::new(), Vec::new());
            for (call, other) in [(pair[0], pair[1]), (pair[1], pair[0])] {
                splices.push(Splice::new(call.byte_range(), outline.of(other)));
                switches.extend(hosts::switch(outline, call, &splices[splices.len() - 1..]));
            }
            self.edits
                .push(Edit::new(21, splices, TestMethod::Switched(switches)));
        }
    }

    fn swap(&mut self, rank: u32, anchor: Node<'a>, first: Node<'a>, second: Node<'a>) {
        let (one, other) = (self.outline.of(first), self.outline.of(second));
        if one != other {
            let splices = [(first, other), (second, one)];
            let splices = splices.map(|(node, text)| Splice::new(node.byte_range(), text));
            self.change(rank, anchor, splices.into());
        }
    }
}
