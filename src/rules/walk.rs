//! One walk over the syntax tree, which notes the facts. It uses no recursion, so no nesting is
//! too deep for it.

use super::declarations::Declarations;
use super::facts::{ArrayKind, Facts, Use};
use super::flow::Flow;
use super::syntax::{Syntax, is_identifier, unwrapped};
use crate::c::parse::Node;

pub fn facts(syntax: &Syntax<'_>) -> Facts {
    let mut flow = Flow::default();
    let mut walker = Walker {
        syntax,
        names: Declarations::new(syntax),
    };
    walker.names.facts.hidden_call = syntax.respelled.hidden_call;
    let mut cursor = syntax.tree.walk();
    loop {
        let (node, field) = (cursor.node(), cursor.field_name());
        flow.enter(syntax, node);
        walker.names.is_live = !flow.is_dead;
        if walker.names.enter(node, field) && walker.enter(node, field) && cursor.goto_first_child()
        {
            continue;
        }
        loop {
            flow.leave();
            walker.names.leave(cursor.field_name());
            if cursor.goto_next_sibling() {
                break;
            }
            if !cursor.goto_parent() {
                return walker.names.facts;
            }
        }
    }
}

struct Walker<'a> {
    syntax: &'a Syntax<'a>,
    names: Declarations<'a>,
}

impl Walker<'_> {
    /// Notes what `node` uses, and says whether to go into it.
    fn enter(&mut self, node: Node<'_>, field: Option<&str>) -> bool {
        if node.child_count() == 0 && node.kind() != "translation_unit" {
            let context = (self.syntax.token(node).number, self.names.context());
            self.names.facts.contexts.push(context);
        }
        match node.kind() {
            // The call has noted it.
            _ if field == Some("function") && callee_name(node).is_some() => return false,
            "identifier" | "null" => {
                if let Some(name) = self.global_name(node) {
                    self.note_use(name, node, None);
                }
            }
            // A banned type of the library's, such as `FILE`.
            "type_identifier" | "primitive_type"
                if field == Some("type") && self.syntax.token(node).is_marked =>
            {
                if let Some(name) = self.global_name(node) {
                    self.note_use(name, node, None);
                }
            }
            "call_expression" => self.call(node),
            "subscript_expression" => self.subscript(node),
            // `(void) name;` does nothing.
            "expression_statement" => {
                let value = node.named_child(0);
                return !value.is_some_and(|it| is_identifier(unwrapped(it, "cast_expression")));
            }
            _ => {}
        }
        true
    }

    fn call(&mut self, call: Node<'_>) {
        let callee = call.named_child(0).and_then(callee_name);
        let binding = callee.and_then(|it| self.names.binding(&self.syntax.name(it)));
        // The parser may take the cast `(Type) (value)` for a call.
        if !binding.is_some_and(|it| it.is_type) {
            let name = callee.and_then(|it| self.global_name(it));
            let arguments = call.child_by_field_name("arguments");
            self.note_use(name.unwrap_or_default(), callee.unwrap_or(call), arguments);
        }
    }

    fn subscript(&mut self, cell: Node<'_>) {
        if let Some(row) = cell.named_child(0).map(|it| unwrapped(it, ""))
            && row.kind() == "subscript_expression"
            && let Some(name) = row.named_child(0).map(|it| unwrapped(it, ""))
            && is_identifier(name)
            && let Some(binding) = self.names.binding(&self.syntax.name(name))
            && !binding.is_strings
            && binding.shape.dimensions < 2
        {
            self.names.note_array(ArrayKind::OfPointers, name);
        }
    }

    /// The name at `node`, unless it is that of something local.
    fn global_name(&self, node: Node<'_>) -> Option<String> {
        let name = self.syntax.name(node);
        let is_local = self.names.binding(&name).is_some_and(|it| it.is_local);
        (!is_local).then_some(name)
    }

    fn note_use(&mut self, name: String, node: Node<'_>, arguments: Option<Node<'_>>) {
        let first = arguments.and_then(|list| list.named_child(0));
        let names_device = first.is_some_and(|first| {
            let path = self.syntax.token(unwrapped(first, "")).token.text;
            let path = path.to_ascii_lowercase();
            let windows = [&b"\"con\""[..], b"\"conin$\"", b"\"conout$\"", b"\"nul\""];
            path.starts_with(b"\"/dev/")
                || windows.contains(&&path[..])
                || self.syntax.constant(first) == Some(false)
        });
        let used = Use {
            name,
            token: self.syntax.token(node).number,
            line: self.syntax.token(node).line,
            context: self.names.context(),
            is_call: arguments.is_some(),
            names_device,
        };
        self.names.facts.uses.push(used);
    }
}

/// The `f` of `f`, `(*f)` and `(&f)`, which all call it.
fn callee_name(callee: Node<'_>) -> Option<Node<'_>> {
    Some(unwrapped(callee, "pointer_expression")).filter(|&it| is_identifier(it))
}
