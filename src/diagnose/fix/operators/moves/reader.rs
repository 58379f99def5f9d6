//! Reads which cells a condition tests and a statement writes, through the program's own functions
//! and variables. It guesses: a wrong guess costs an edit that fails.

use std::collections::HashMap;

use super::cell::{Board, Cell, Sum};
use crate::c::outline::{NameKind, Outline, parts};
use crate::c::parse::{self, Node};
use crate::c::splice::{self, Splice};
use crate::diagnose::fix::operators::conditions::condition_of;
use crate::diagnose::fix::operators::gaps::LOOPS;

/// How deep calls are followed.
const MOST_CALLS: usize = 3;
/// How many names and calls are followed in one program. Each may lead to several more.
const MOST_FOLLOWED: usize = 20_000;

/// A cell that is tested or written, and the value that it is compared with or given.
#[derive(Clone)]
pub struct Access {
    pub cell: Cell,
    pub value: Option<String>,
}

/// The calls that lead to a piece of code, the innermost last.
type Calls<'c, 'a> = &'c [Node<'a>];

pub struct Reader<'a> {
    pub outline: &'a Outline<'a>,
    /// The values that each variable is given, by the place where it is declared.
    values: HashMap<usize, Vec<Node<'a>>>,
    bodies: HashMap<&'a str, Node<'a>>,
    followed: std::cell::Cell<usize>,
}

/// The statements of a block, or a statement that stands alone.
pub fn statements(node: Node<'_>) -> Vec<Node<'_>> {
    match node.kind() {
        "compound_statement" | "else_clause" => {
            parts(node).into_iter().flat_map(statements).collect()
        }
        _ => vec![node],
    }
}

/// Whether `node` is an `if` that gives up when its condition holds.
pub fn is_early_exit(outline: &Outline<'_>, node: Node<'_>) -> bool {
    let gives_up = |it: &Node<'_>| match it.kind() {
        "return_statement" => parts(*it).pop().is_none_or(|value| {
            let value = outline.of(value).trim_matches(['(', ')']);
            ["0", "-1", "false", "FALSE", "NULL"].contains(&value)
        }),
        kind => ["continue_statement", "break_statement", "goto_statement"].contains(&kind),
    };
    let body = node.child_by_field_name("consequence").map(statements);
    body.is_some_and(|it| it.len() == 1 && gives_up(&it[0]))
}

impl<'a> Reader<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Self {
        let mut values: HashMap<_, Vec<_>> = HashMap::new();
        for name in &outline.names {
            let declarator = outline.around(name.node, &["init_declarator"]);
            let value = declarator.and_then(|it| it.child_by_field_name("value"));
            values.insert(name.node.start_byte(), Vec::from_iter(value));
        }
        for &node in &outline.nodes {
            let (target, value) = match (node.kind(), outline.field(node, "operator")) {
                ("assignment_expression", "=") => ("left", node.child_by_field_name("right")),
                ("assignment_expression", _) => ("left", Some(node)),
                ("update_expression", _) => ("argument", Some(node)),
                _ => continue,
            };
            if let Some(name) = outline.look_up(outline.field(node, target), node.start_byte()) {
                let place = name.node.start_byte();
                values.entry(place).or_default().extend(value);
            }
        }
        let body = |&(name, declarator): &(&'a str, Node<'a>)| {
            let function = outline.around(declarator, &["function_definition", "declaration"])?;
            Some((name, function.child_by_field_name("body")?))
        };
        Self {
            outline,
            values,
            bodies: outline.functions.iter().filter_map(body).collect(),
            followed: 0.into(),
        }
    }

    /// The cells that the condition `node` tests.
    pub fn tests(&self, node: Node<'a>, calls: Calls<'_, 'a>) -> Vec<Access> {
        let within = |it| self.tests(it, calls);
        if let Some(cell) = self.cell(node, calls) {
            return vec![Access { cell, value: None }];
        }
        match (
            node.kind(),
            self.outline.field(node, "operator"),
            &parts(node)[..],
        ) {
            (_, "==" | "!=", &[left, right]) => {
                let compared = |(side, other)| {
                    let mut tests = within(side);
                    if let [test] = &mut tests[..] {
                        test.value = test.value.take().or(self.value(other, calls));
                    }
                    tests
                };
                [(left, right), (right, left)]
                    .into_iter()
                    .flat_map(compared)
                    .collect()
            }
            (_, "&&" | "||" | "!", operands)
            | ("parenthesized_expression" | "conditional_expression", _, operands) => {
                operands.iter().copied().flat_map(within).collect()
            }
            ("identifier", ..) => (self.meaning(node, calls))
                .map_or_else(Vec::new, |(value, calls)| self.tests(value, calls)),
            _ => self.tests_of_call(node, calls).unwrap_or_default(),
        }
    }

    /// A function's loops are left out, since they look at the whole board. So is a function that
    /// makes a move.
    fn tests_of_call(&self, call: Node<'a>, calls: Calls<'_, 'a>) -> Option<Vec<Access>> {
        let (body, calls) = self.enter(call, calls)?;
        let writes = |it: Node<'a>| {
            it.kind() == "assignment_expression" && self.outline.field(it, "left").ends_with(']')
        };
        if parse::nodes(body).any(writes) {
            return None;
        }
        let outside_loops =
            parse::nodes(body).filter(|it| self.outline.around(*it, &LOOPS).is_none());
        let conditions = outside_loops.filter_map(|it| match it.kind() {
            "return_statement" => parts(it).pop(),
            _ => condition_of(it),
        });
        Some(conditions.flat_map(|it| self.tests(it, &calls)).collect())
    }

    /// The cells that `statements` write before any further condition decides.
    pub fn writes(&self, statements: &[Node<'a>], calls: Calls<'_, 'a>) -> Vec<Access> {
        let mut writes = Vec::new();
        for &statement in statements {
            match statement.kind() {
                "if_statement" if is_early_exit(self.outline, statement) => break,
                "expression_statement" | "declaration" | "return_statement" | "call_expression" => {
                    let nodes = parse::nodes(statement);
                    writes.extend(nodes.flat_map(|it| self.written_by(it, calls)).flatten());
                }
                _ => {}
            }
        }
        writes
    }

    fn written_by(&self, node: Node<'a>, calls: Calls<'_, 'a>) -> Option<Vec<Access>> {
        if node.kind() != "assignment_expression" {
            let (body, calls) = self.enter(node, calls)?;
            return Some(self.writes(&statements(body), &calls));
        }
        let target = (node.child_by_field_name("left")).filter(|it| it.kind() != "identifier")?;
        // In `a = b = 'e'`, both get the last value.
        let chain = std::iter::successors(Some(node), |it| {
            let next = it.child_by_field_name("right");
            next.filter(|_| self.outline.field(*it, "operator") == "=")
        });
        Some(vec![Access {
            cell: self.cell(target, calls)?,
            value: self.value(chain.last()?, calls),
        }])
    }

    /// The body of the function that `call` calls, and the calls that lead into it.
    fn enter(&self, call: Node<'a>, calls: Calls<'_, 'a>) -> Option<(Node<'a>, Vec<Node<'a>>)> {
        let body = *self.bodies.get(self.outline.field(call, "function"))?;
        let is_recursive = |it: &Node<'a>| body.byte_range().contains(&it.start_byte());
        let calls = [calls, &[call]].concat();
        let is_followed = calls.len() <= MOST_CALLS && !calls.iter().any(is_recursive);
        (is_followed && self.may_follow()).then_some((body, calls))
    }

    fn may_follow(&self) -> bool {
        self.followed.replace(self.followed.get() + 1) < MOST_FOLLOWED
    }

    /// What the name `node` stands for: a parameter's argument, or a local variable's only value.
    fn meaning<'c>(
        &self,
        node: Node<'a>,
        calls: Calls<'c, 'a>,
    ) -> Option<(Node<'a>, Calls<'c, 'a>)> {
        let outline = self.outline;
        if node.kind() != "identifier" || !self.may_follow() {
            return None;
        }
        let declared = outline.look_up(outline.of(node), node.start_byte())?.node;
        if let Some(parameter) = outline.around(declared, &["parameter_declaration"]) {
            let place = parts(outline.parent(parameter))
                .iter()
                .position(|it| *it == parameter)?;
            let (call, outer) = calls.split_last()?;
            return Some((
                *parts(call.child_by_field_name("arguments")?).get(place)?,
                outer,
            ));
        }
        outline.around(declared, &["compound_statement"])?;
        match self.values.get(&declared.start_byte())?[..] {
            [value] if value.end_byte() <= node.start_byte() && !parse::has_effect(value) => {
                Some((value, calls))
            }
            _ => None,
        }
    }

    /// `node` without its brackets, and what it stands for if it is a name.
    fn resolved<'c>(&self, node: Node<'a>, calls: Calls<'c, 'a>) -> (Node<'a>, Calls<'c, 'a>) {
        let next = |&(node, calls): &(Node<'a>, Calls<'c, 'a>)| match node.kind() {
            "parenthesized_expression" => Some((parts(node).pop()?, calls)),
            _ => self.meaning(node, calls),
        };
        (std::iter::successors(Some((node, calls)), next).last()).unwrap_or((node, calls))
    }

    fn cell(&self, node: Node<'a>, calls: Calls<'_, 'a>) -> Option<Cell> {
        let outline = self.outline;
        let (node, calls) = self.resolved(node, calls);
        let inner = node.child_by_field_name("argument");
        let (open, between, close, indices) = match node.kind() {
            "subscript_expression" => {
                let (mut array, mut indices) = (node, Vec::new());
                // A third index chooses among copies of the board.
                while array.kind() == "subscript_expression" && indices.len() < 2 {
                    indices.insert(0, array.child_by_field_name("index")?);
                    array = array.child_by_field_name("argument")?;
                }
                (self.text(array, calls) + "[", "][", "]", indices)
            }
            "field_expression" => {
                let mut cell = self.cell(inner?, calls)?;
                cell.board.close += &outline.text[inner?.end_byte()..node.end_byte()];
                return Some(cell);
            }
            "pointer_expression" if outline.field(node, "operator") == "*" => {
                let (address, outer) = self.resolved(inner?, calls);
                // The caller knows the cell by its own name.
                if outline.field(address, "operator") == "&" && !calls.is_empty() {
                    return self.cell(address.child_by_field_name("argument")?, outer);
                }
                ("*".to_owned(), "", "", vec![self.without_brackets(inner?)])
            }
            "call_expression" => {
                let (name, parent) = (outline.field(node, "function"), outline.parent(node));
                let is_cell = outline.macros_with_arguments.contains(&name)
                    && ["=", "==", "!="].contains(&outline.field(parent, "operator"));
                let arguments = node.child_by_field_name("arguments").filter(|_| is_cell)?;
                (format!("{name}("), ", ", ")", parts(arguments))
            }
            _ => return None,
        };
        let index = |node| {
            let sum = self.sum(node, calls);
            let text = match calls {
                [] => outline.of(node).to_owned(),
                _ => sum.to_string(),
            };
            (sum, text)
        };
        let close = close.to_owned();
        Some(Cell {
            board: Board {
                open,
                between,
                close,
            },
            indices: indices.into_iter().map(index).collect(),
        })
    }

    fn without_brackets(&self, node: Node<'a>) -> Node<'a> {
        match (node.kind(), &parts(node)[..]) {
            ("parenthesized_expression", &[inner]) => self.without_brackets(inner),
            _ => node,
        }
    }

    fn sum(&self, written: Node<'a>, outer: Calls<'_, 'a>) -> Sum {
        let (node, calls) = self.resolved(written, outer);
        let sums = || Vec::from_iter(parts(node).into_iter().map(|it| self.sum(it, calls)));
        let operator = self.outline.field(node, "operator");
        let is_arithmetic = ["+", "-", "*", "!"].contains(&operator)
            && ["binary_expression", "unary_expression"].contains(&node.kind());
        let times = |factor, sum: &Sum| Sum::default().plus(factor, sum);
        let sum = match (operator, &is_arithmetic.then(sums).unwrap_or_default()[..]) {
            ("+", [left, right]) => Some(left.clone().plus(1, right)),
            ("-", [left, right]) => Some(left.clone().plus(-1, right)),
            ("-", [only]) => Some(times(-1, only)),
            ("!", [only]) => only.as_number().map(|it| Sum::number((it == 0).into())),
            ("*", [left, right]) => (left.as_number().map(|it| times(it, right)))
                .or_else(|| right.as_number().map(|it| times(it, left))),
            _ => self.outline.of(node).parse().ok().map(Sum::number),
        };
        sum.unwrap_or_else(|| Sum::term(self.operand(written, outer)))
    }

    /// The text of `node` if it is a value that a cell can hold, and no cell itself.
    fn value(&self, node: Node<'a>, calls: Calls<'_, 'a>) -> Option<String> {
        let kind = self.resolved(node, calls).0.kind();
        let is_plain = [
            "char_literal",
            "number_literal",
            "identifier",
            "true",
            "false",
        ]
        .contains(&kind)
            || [node.kind(), kind].contains(&"unary_expression")
            || node.kind() == "identifier" && calls.is_empty();
        is_plain.then(|| self.sum(node, calls).to_string())
    }

    /// Whether `value` means the same everywhere.
    pub fn is_constant(&self, value: &str) -> bool {
        let mut names = self.outline.names.iter();
        names.all(|it| {
            it.kind == NameKind::Constant || it.text != value.trim_start_matches(['-', '!'])
        })
    }

    /// The text of `node` in the names of the outermost caller.
    fn text(&self, node: Node<'a>, calls: Calls<'_, 'a>) -> String {
        let replaced = |name: Node<'a>| {
            let (value, calls) = self.meaning(name, calls)?;
            Some(Splice::new(name.byte_range(), self.operand(value, calls)))
        };
        let names = parse::nodes(node).filter(|_| !calls.is_empty());
        let splices: Vec<Splice> = names.filter_map(replaced).collect();
        let text = self.outline.text.as_bytes();
        splice::readable(&splice::spliced(text, node.byte_range(), &splices))
    }

    /// That text, in brackets if an operator next to it needs them.
    fn operand(&self, node: Node<'a>, calls: Calls<'_, 'a>) -> String {
        let node = self.without_brackets(node);
        let text = self.text(node, calls);
        match node.kind() {
            "binary_expression" | "conditional_expression" | "pointer_expression" => {
                format!("({text})")
            }
            _ => text,
        }
    }
}
