//! The places between statements, and what may be put there.

use super::Operators;
use super::expressions::is_bound;
use crate::c::lex;
use crate::c::outline::{Outline, parts, without_brackets};
use crate::c::parse::{self, Node};
use crate::c::splice::{self, Splice};
use crate::diagnose::fix::edit::{Edit, PointKind, Switch, TestMethod};

pub const LOOPS: [&str; 3] = ["for_statement", "while_statement", "do_statement"];

/// A place in a block where a statement may be put.
pub struct Gap<'a> {
    pub block: Node<'a>,
    /// The statement, the declaration or the `{` before it.
    pub after: Node<'a>,
    /// The statement or the declaration behind it.
    pub before: Option<Node<'a>>,
}

pub fn is_block(node: Node<'_>) -> bool {
    matches!(node.kind(), "compound_statement" | "case_statement")
}

/// All gaps in the order of the text, except those after `return`, `break` or `continue`.
pub fn gaps<'a>(outline: &Outline<'a>) -> Vec<Gap<'a>> {
    let mut gaps = Vec::new();
    for &block in outline.nodes.iter().filter(|it| is_block(**it)) {
        let mut items = parts(block);
        items.retain(|it| it.kind().ends_with("_statement") || it.kind() == "declaration");
        let opening = block.child(0).filter(|it| it.kind() == "{");
        let items: Vec<Node<'a>> = opening.into_iter().chain(items).collect();
        for (index, &after) in items.iter().enumerate() {
            let before = items.get(index + 1).copied();
            let is_dead = ["return_statement", "break_statement", "continue_statement"]
                .contains(&after.kind());
            if !is_dead && outline.parent(block).kind() != "switch_statement" {
                gaps.push(Gap {
                    block,
                    after,
                    before,
                });
            }
        }
    }
    gaps.sort_by_key(Gap::at);
    gaps
}

/// The end of each body that is one simple statement without braces. Such a gap is its own `block`,
/// and only [`Operators::put`] can fill it.
pub fn unbraced_ends<'a>(outline: &Outline<'a>) -> impl Iterator<Item = Gap<'a>> {
    let is_body = |it: &Node<'a>| {
        let head = outline.parent(*it).kind();
        (LOOPS.contains(&head) || matches!(head, "if_statement" | "else_clause"))
            && outline.of(*it) != ";"
    };
    let bodies = outline.all("expression_statement").filter(is_body);
    bodies.map(|body| Gap {
        block: body,
        after: body,
        before: None,
    })
}

/// The `{` for `body`. It follows the head of its branch or loop, before any comment there.
pub fn opening_brace(body: Node<'_>) -> Splice {
    let mut earlier = std::iter::successors(body.prev_sibling(), Node::prev_sibling);
    let head = earlier.find(|it| it.kind() != "comment");
    Splice::insert(head.map_or(body.start_byte(), |it| it.end_byte()), " {")
}

/// The splices that put braces around the `body` of a branch or a loop, with `statement` added.
fn braced<'a>(outline: &Outline<'a>, body: Node<'a>, statement: &str) -> Vec<Splice> {
    let (text, head) = (outline.text, outline.parent(body));
    let opening = opening_brace(body);
    let closing = match text[opening.span.start..body.start_byte()].contains('\n') {
        false => format!(" {statement} }}"),
        true => {
            let [inner, outer] = [body, head].map(|it| splice::indentation(text, it.start_byte()));
            format!("\n{inner}{statement}\n{outer}}}")
        }
    };
    vec![opening, Splice::insert(body.end_byte(), closing)]
}

/// For a loop that counts: the tests that this round is not the first, and not the last.
pub fn round_tests<'a>(
    outline: &Outline<'a>,
    repeat: Node<'a>,
) -> Option<(Option<String>, String)> {
    let condition = repeat.child_by_field_name("condition")?;
    if repeat.kind() != "for_statement" {
        // The body has taken its step by its end, so the loop's own test tells whether one follows.
        let test = without_brackets(condition);
        return (!parse::has_effect(test)).then(|| (None, outline.of(test).to_owned()));
    }
    let condition = without_brackets(condition);
    let [left, right] = parts(condition)[..] else {
        return None;
    };
    let operator = outline.field(condition, "operator");
    let (counter, bound, operator) = match is_bound(outline, left) {
        true if operator.contains('<') => (right, left, operator.replace('<', ">")),
        true => (right, left, operator.replace('>', "<")),
        false => (left, right, operator.to_owned()),
    };
    let (counter, bound) = (outline.of(without_brackets(counter)), outline.of(bound));
    let (order, not_last) = match &*operator {
        "<=" => (">", format!("{counter} < {bound}")),
        "<" => (">", format!("{counter} + 1 < {bound}")),
        ">=" => ("<", format!("{counter} > {bound}")),
        ">" => ("<", format!("{counter} - 1 > {bound}")),
        _ => return None,
    };
    let start = outline
        .field(repeat, "initializer")
        .trim_end_matches(';')
        .split_once('=');
    let start = start
        .filter(|(name, value)| name.trim_end().ends_with(counter) && !value.contains([',', '=']));
    Some((
        start.map(|(_, value)| format!("{counter} {order} {}", value.trim())),
        not_last,
    ))
}

impl Gap<'_> {
    pub fn at(&self) -> usize {
        self.after.end_byte()
    }

    /// Puts `statement` here, on a line of its own where its neighbours are.
    pub fn splice(&self, text: &str, statement: &str) -> Splice {
        let end = splice::line_end(text, self.at());
        let rest = text[self.at()..end].trim();
        let is_comment = rest.starts_with("//") || rest.starts_with("/*") && rest.ends_with("*/");
        if rest.is_empty() || is_comment {
            let neighbour = self.before.unwrap_or(self.after);
            let indentation = splice::indentation(text, neighbour.start_byte());
            Splice::insert(end, format!("\n{indentation}{statement}"))
        } else {
            Splice::insert(self.at(), format!(" {statement}"))
        }
    }
}

impl<'a> Operators<'a> {
    /// Adds the edit that puts `statement`, taken from `origin`, into `gap`, if it can stand there.
    pub(super) fn put(
        &mut self,
        rank: u32,
        origin: Node<'a>,
        gap: &Gap<'a>,
        statement: &str,
        removal: Option<(Splice, Switch)>,
    ) {
        let outline = self.outline;
        let fits = |token: lex::Token<'_>| {
            let word = &statement[token.span()];
            let kind = |at| outline.look_up(word, at).map(|name| name.value_type);
            match word {
                "break" if gap.block.kind() == "case_statement" => true,
                "break" | "continue" => outline.around(gap.block, &LOOPS).is_some(),
                _ if token.kind != lex::TokenKind::Word => true,
                _ => [None, kind(gap.at())].contains(&kind(origin.end_byte())),
            }
        };
        if !lex::tokens(statement.as_bytes()).all(fits) {
            return;
        }
        if gap.block == gap.after {
            let code = format!("{} {statement}", outline.of(gap.after));
            let switch = Switch::new(gap.after.byte_range(), PointKind::Statement, code);
            let splices = braced(outline, gap.after, statement);
            self.edits
                .push(Edit::new(rank, splices, TestMethod::Switched(vec![switch])));
        } else {
            let switch = Switch::new(gap.at()..gap.at(), PointKind::Gap, statement);
            let changes = removal
                .into_iter()
                .chain([(gap.splice(outline.text, statement), switch)]);
            let (splices, switches) = changes.unzip();
            self.edits
                .push(Edit::new(rank, splices, TestMethod::Switched(switches)));
        }
    }
}
