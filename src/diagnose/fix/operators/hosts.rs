//! Finds the smallest piece of code around an edit that can be exchanged at run time.

use super::conditions::is_condition;
use crate::c::lex::{self, TokenKind};
use crate::c::outline::{DOUBLE, Outline, parts};
use crate::c::parse::Node;
use crate::c::splice::{self, Splice};
use crate::diagnose::fix::edit::{PointKind, Switch, TestMethod};

/// The longest piece of code that is copied into the shared build for one edit. A longer one would
/// crowd out many other edits, so it gets a build of its own.
pub const MOST_BYTES: usize = 4096;

/// How to test `splices`, which lie within the expression or statement `anchor`.
pub fn test<'a>(outline: &Outline<'a>, anchor: Node<'a>, splices: &[Splice]) -> TestMethod {
    switch(outline, anchor, splices).map_or(TestMethod::Built, |it| TestMethod::Switched(vec![it]))
}

pub fn switch<'a>(outline: &Outline<'a>, anchor: Node<'a>, splices: &[Splice]) -> Option<Switch> {
    let edited = |node: Node<'_>| {
        let span = node.byte_range();
        let is_short = span.len() <= MOST_BYTES;
        is_short.then(|| splice::readable(&splice::spliced(outline.text.as_bytes(), span, splices)))
    };
    if outline.outwards(anchor).any(|it| is_constant(outline, it)) {
        return None;
    }
    if let Some(declarator) = outline.around(anchor, &["init_declarator"]) {
        let declaration = outline.parent(declarator);
        let value = declarator.child_by_field_name("value")?;
        let is_global = outline.around(anchor, &["compound_statement"]).is_none();
        let is_static = is_static(outline, declaration);
        let fills_array =
            anchor.kind() == "string_literal" && outline.parent(anchor).kind() != "argument_list";
        if is_global || is_static || fills_array {
            // A counter that is `static` must not be set anew on each call.
            if !is_global && is_static && value.kind() != "initializer_list" && !fills_array {
                return None;
            }
            let mut names = outline.names.iter();
            let name = names.find(|it| declarator.byte_range().contains(&it.node.start_byte()))?;
            let (code, end) = (setting(name.text, &edited(value)?), declaration.end_byte());
            return Some(match is_global {
                true => Switch::new(declarator.byte_range(), PointKind::Global, code),
                false => Switch::new(end..end, PointKind::Gap, code),
            });
        }
    }
    // A macro or `sizeof` uses its argument's text or type, so only the whole call can be switched.
    let is_opaque = |node: &Node<'_>| match node.kind() {
        "call_expression" => {
            let mut macros = outline.macros_with_arguments.iter();
            macros.any(|name| *name == outline.field(*node, "function"))
        }
        kind => kind == "sizeof_expression",
    };
    let opaque = outline.outwards(anchor).filter(is_opaque).last();
    let start = opaque.map_or(anchor, |node| outline.parent(node));
    let mut outwards = outline.outwards(start);
    outwards.find_map(|host| {
        let (form, code) = (form(outline, host)?, edited(host)?);
        // A choice gets the type of its point, which would cut off a new fraction.
        let has_fraction = |code: &str| has_fraction(outline, code, host.start_byte());
        let keeps_type = form != PointKind::Expression
            || is_condition(outline, host)
            || has_fraction(&code) == has_fraction(outline.of(host));
        let form = match keeps_type {
            true => form,
            false if outline.parent(outline.with_brackets(host)).kind() == "init_declarator" => {
                PointKind::Initializer
            }
            false => return None,
        };
        Some(Switch::new(host.byte_range(), form, code))
    })
}

/// Whether `code`, written `at` that place, works with a `float` or a `double`.
pub fn has_fraction(outline: &Outline<'_>, code: &str, at: usize) -> bool {
    lex::tokens(code.as_bytes()).any(|token| match token.kind {
        TokenKind::Number => token.text.contains(&b'.'),
        TokenKind::Word => {
            let name = outline.look_up(&code[token.span()], at);
            token.is_any(&["float", "double", "sqrt", "pow", "fabs"])
                || name.is_some_and(|it| it.value_type.base == DOUBLE.base)
        }
        _ => false,
    })
}

/// A statement that gives the variable or array `name` the initial value `value`.
pub fn setting(name: &str, value: &str) -> String {
    format!("__typeof__({name}) grader_new = {value}; grader_set({name}, grader_new);")
}

fn is_static(outline: &Outline<'_>, declaration: Node<'_>) -> bool {
    let mut parts = parts(declaration).into_iter();
    parts.any(|it| it.kind() == "storage_class_specifier" && outline.of(it) == "static")
}

/// Whether the compiler must know the value of `node`.
fn is_constant<'a>(outline: &Outline<'a>, node: Node<'a>) -> bool {
    match outline.parent(node).kind() {
        "case_statement" => outline.is_field(node, "value"),
        "preproc_if" | "preproc_elif" => outline.is_field(node, "condition"),
        "array_declarator" | "enumerator" | "subscript_designator" | "bitfield_clause" => true,
        _ => false,
    }
}

fn form<'a>(outline: &Outline<'a>, node: Node<'a>) -> Option<PointKind> {
    match node.kind() {
        // A label cannot stand twice.
        "case_statement" | "labeled_statement" => None,
        _ if outline.parent(node).kind() == "switch_statement" => None,
        kind if kind.ends_with("_statement") => Some(PointKind::Statement),
        "parenthesized_expression" => None,
        "identifier" | "true" | "false" | "concatenated_string" => {
            is_value(outline, node).then_some(PointKind::Expression)
        }
        kind if kind.ends_with("_expression") || kind.ends_with("_literal") => {
            is_value(outline, node).then_some(PointKind::Expression)
        }
        _ => None,
    }
}

/// Whether `node` is only read: it is not assigned to or called, and its address is not taken.
pub fn is_value<'a>(outline: &Outline<'a>, node: Node<'a>) -> bool {
    let parent = outline.parent(node);
    match parent.kind() {
        "parenthesized_expression" => is_value(outline, parent),
        "assignment_expression" => !outline.is_field(node, "left"),
        "subscript_expression" => outline.is_field(node, "index"),
        "update_expression"
        | "pointer_expression"
        | "field_expression"
        | "call_expression"
        | "concatenated_string" => false,
        _ => true,
    }
}
