//! What a program does with each of its expressions, which decides the hooks that it may get.

use crate::c::parse::Node;

/// The use that is made of a node.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NodeUse {
    /// Outside any function.
    Global,
    Value,
    /// Its value is tested for truth.
    Condition,
    /// A cell that is only copied into another, as when a whole board is saved.
    Copied,
    /// The array or the struct of which a part is read.
    Whole,
    /// It is written, or a part of it is.
    Target,
    Address,
    /// A local declarator.
    Declared,
    /// The size of a local array, which must stay constant if it is.
    Size,
    /// Never evaluated, constant, or not understood. It is left as it is.
    Untouched,
}

/// Kinds of node that are left alone, with all under them.
const UNTOUCHED: [&str; 13] = [
    "ERROR",
    "alignof_expression",
    "attribute_specifier",
    "enum_specifier",
    "generic_expression",
    "gnu_asm_expression",
    "offsetof_expression",
    "parameter_list",
    "sizeof_expression",
    "struct_specifier",
    "subscript_designator",
    "type_definition",
    "type_descriptor",
];

impl NodeUse {
    /// The use of `node`, a child of `parent`. `self` is the use of `parent`.
    pub fn of_child(self, parent: Node<'_>, node: Node<'_>, text: &[u8]) -> Self {
        use NodeUse::*;
        let is = |field| is_field(parent, field, node);
        let kind = node.kind();
        match (self, parent.kind()) {
            (Global, _) if kind == "compound_statement" => Value,
            (Global | Untouched, _) => self,
            _ if UNTOUCHED.contains(&kind) || is_misread(node) || declares_statics(node, text) => {
                Untouched
            }
            (_, "declaration" | "case_statement") if is("type") || is("value") => Untouched,
            (_, "declaration") => Declared,
            (_, "init_declarator") if is("value") => Value,
            (Declared, "array_declarator") if is("size") => Size,
            (Declared | Size, _) | (_, "parenthesized_expression") => self,
            (_, "switch_statement") => Value,
            _ if is("condition") => Condition,
            (_, "binary_expression" | "unary_expression") => match operator(parent) {
                "&&" | "||" | "!" => Condition,
                _ => Value,
            },
            (_, "pointer_expression") if operator(parent) == "&" => Address,
            (_, "update_expression") => Target,
            (_, "assignment_expression") if is("left") => Target,
            (_, "assignment_expression") if is_copy(parent) => Copied,
            (_, "field_expression") if operator(parent) == "->" => Value,
            (_, "subscript_expression") if kind == "identifier" => Value,
            (_, "subscript_expression" | "field_expression") if is("argument") => match self {
                Target => Target,
                _ => Whole,
            },
            _ => Value,
        }
    }
}

pub fn is_field(parent: Node<'_>, field: &str, node: Node<'_>) -> bool {
    parent.child_by_field_name(field) == Some(node)
}

/// The operator of an expression, or "".
pub fn operator(node: Node<'_>) -> &str {
    node.child_by_field_name("operator")
        .map_or("", |it| it.kind())
}

/// Whether `node` names memory other than a whole variable.
pub fn is_cell(node: Node<'_>) -> bool {
    match node.kind() {
        "subscript_expression" | "field_expression" => true,
        kind => kind == "pointer_expression" && operator(node) == "*",
    }
}

/// What a declarator declares.
pub struct Declared<'a> {
    pub name: Node<'a>,
    pub shape: DeclaredKind,
}

#[derive(Clone, Copy)]
pub enum DeclaredKind {
    Plain,
    Pointer,
    /// Holds the number of dimensions.
    Array(usize),
    Function,
}

/// `None` if `node` is no declarator, or gives a value too.
pub fn declared(mut node: Node<'_>) -> Option<Declared<'_>> {
    // The innermost declarator says what the name is: `(*rows)[7]` is a pointer.
    let mut shape = DeclaredKind::Plain;
    while node.kind() != "identifier" {
        shape = match (node.kind(), shape) {
            ("array_declarator", DeclaredKind::Array(dimensions)) => {
                DeclaredKind::Array(dimensions + 1)
            }
            ("array_declarator", _) => DeclaredKind::Array(1),
            ("pointer_declarator", _) => DeclaredKind::Pointer,
            ("function_declarator", _) => DeclaredKind::Function,
            ("parenthesized_declarator" | "function_definition", _) => shape,
            _ => return None,
        };
        node = node
            .child_by_field_name("declarator")
            .or(node.named_child(0))?;
    }
    Some(Declared { name: node, shape })
}

fn is_copy(assignment: Node<'_>) -> bool {
    let has_cell = |side| assignment.child_by_field_name(side).is_some_and(is_cell);
    operator(assignment) == "=" && has_cell("left") && has_cell("right")
}

/// Whether the parser may have taken `node` for what it is not: it does not know the names of
/// types, so `(row) * width` can pass for a cast.
fn is_misread(node: Node<'_>) -> bool {
    let is = |node: Option<Node<'_>>, kind| node.is_some_and(|it| it.kind() == kind);
    match node.kind() {
        "cast_expression" => {
            let name = node
                .child_by_field_name("type")
                .filter(|it| it.child_count() == 1);
            is(name.and_then(|it| it.child(0)), "type_identifier")
                && is(node.child_by_field_name("value"), "pointer_expression")
        }
        kind => node.has_error() && (kind == "declaration" || kind.ends_with("_expression")),
    }
}

/// Whether `node` declares variables that outlive their function, and so start as constants.
fn declares_statics(node: Node<'_>, text: &[u8]) -> bool {
    let lasts = |child: Node<'_>| matches!(&text[child.byte_range()], b"static" | b"extern");
    node.kind() == "declaration" && node.children(&mut node.walk()).any(lasts)
}
