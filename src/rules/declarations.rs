//! Follows the declarations during a walk: which names are in scope, and which arrays are declared.

use std::collections::HashMap;

use super::facts::{Array, ArrayKind, CodeContext, Facts};
use super::keywords::is_name;
use super::shape::{self, ArrayShape};
use super::syntax::Syntax;
use crate::c::parse::Node;

/// What a name stands for.
#[derive(Clone, Copy, Default)]
pub struct Binding<'a> {
    pub shape: ArrayShape<'a>,
    /// Whether it hides any function or global variable of that name.
    pub is_local: bool,
    pub is_type: bool,
    /// Whether it is `argv` or a list of string constants, where `a[i][j]` picks a letter.
    pub is_strings: bool,
}

/// The names in scope at one point of a walk, and the facts found up to there.
pub struct Declarations<'a> {
    syntax: &'a Syntax<'a>,
    pub facts: Facts,
    pub is_live: bool,
    /// Each name's bindings, innermost last. A struct's tag is kept as "struct NAME".
    bindings: HashMap<String, Vec<Binding<'a>>>,
    /// The names in the order that they were bound in, to unbind them when a scope ends.
    bound: Vec<String>,
    /// The functions, and the global variable with an initial value, that the walk is in.
    owners: Vec<String>,
    /// The parameter list of the latest function definition. Any other parameter list belongs to a
    /// prototype, and declares no variables.
    parameters: Option<Node<'a>>,
    /// The structs that the walk is in, with their members so far.
    records: Vec<ArrayShape<'a>>,
    open: Vec<OpenNode<'a>>,
}

/// A node that has been entered and not left.
struct OpenNode<'a> {
    node: Node<'a>,
    /// The type that its declarators build on.
    base: ArrayShape<'a>,
    /// How many names were bound before it, and how many owners there were.
    before: (usize, usize),
}

impl<'a> Declarations<'a> {
    pub fn new(syntax: &'a Syntax<'a>) -> Self {
        Self {
            syntax,
            facts: Facts::default(),
            is_live: true,
            bindings: HashMap::new(),
            bound: Vec::new(),
            owners: Vec::new(),
            parameters: None,
            records: Vec::new(),
            open: Vec::new(),
        }
    }

    pub fn context(&self) -> CodeContext {
        CodeContext {
            owner: self.owners.last().cloned(),
            is_live: self.is_live,
        }
    }

    pub fn binding(&self, name: &str) -> Option<Binding<'a>> {
        self.bindings.get(name)?.last().copied()
    }

    /// Notes an array, under the name that `node` starts with.
    pub fn note_array(&mut self, kind: ArrayKind, node: Node<'_>) {
        let placed = self.syntax.token(node);
        self.facts.arrays.push(Array {
            kind,
            name: is_name(&placed.token).then(|| self.syntax.name(node)),
            line: placed.line,
            context: self.context(),
        });
    }

    /// Enters `node`, which is its parent's `field`. Says whether what is in it can use a name.
    pub fn enter(&mut self, node: Node<'a>, field: Option<&str>) -> bool {
        let parent = self.open.last().map_or("", |parent| parent.node.kind());
        self.open.push(OpenNode {
            node,
            base: ArrayShape::default(),
            before: (self.bound.len(), self.owners.len()),
        });
        match (parent, field, node.kind()) {
            (_, _, "function_definition") => self.function(node),
            (_, _, "parameter_list") => return self.parameters == Some(node),
            (_, _, "field_declaration_list") => self.records.push(ArrayShape::default()),
            ("parameter_list" | "enumerator", _, "identifier") => {
                self.bind_local(self.syntax.name(node), ArrayShape::default());
            }
            (
                "declaration" | "parameter_declaration" | "field_declaration" | "type_descriptor",
                Some("declarator"),
                _,
            ) => self.declare(node),
            _ => {}
        }
        node.kind() != "identifier"
            || field != Some("declarator") && parent != "parenthesized_declarator"
    }

    /// Leaves the latest node, which is its parent's `field`.
    pub fn leave(&mut self, field: Option<&str>) {
        let Some(OpenNode { node, base, before }) = self.open.pop() else {
            return;
        };
        let mut shape = base;
        match node.kind() {
            "compound_statement" | "for_statement" | "function_definition" => {
                for name in self.bound.drain(before.0..) {
                    self.bindings.get_mut(&name).and_then(Vec::pop);
                }
            }
            "primitive_type" | "type_identifier" => shape = self.shape_of(&self.syntax.name(node)),
            "struct_specifier" => shape = self.record(node),
            "field_declaration" if node.child_by_field_name("declarator").is_none() => {
                self.add_member(base);
            }
            "compound_literal_expression" => self.note_object(base),
            _ => {}
        }
        self.owners.truncate(before.1);
        if let (Some("type"), Some(parent)) = (field, self.open.last_mut()) {
            parent.base = shape;
        }
    }

    fn function(&mut self, definition: Node<'a>) {
        let Some(declarator) = definition.child_by_field_name("declarator") else {
            return;
        };
        let name = self.syntax.name(shape::name(declarator));
        let line = self.syntax.token(declarator).line;
        self.facts.entries.push((name.clone(), line));
        let lists = shape::steps(declarator).filter_map(|it| it.child_by_field_name("parameters"));
        self.parameters = lists.last();
        self.facts.functions.insert(name.clone());
        self.bind(name.clone(), Binding::default());
        self.owners.push(name);
    }

    fn declare(&mut self, declarator: Node<'a>) {
        let [.., outer, declaration, _] = &mut self.open[..] else {
            return;
        };
        let (shape, name) = (
            declaration.base.declared(declarator),
            shape::name(declarator),
        );
        let (outer, node) = (outer.node.kind(), declaration.node);
        if node.kind() == "type_descriptor" {
            declaration.base = shape;
        }
        if shape.array_of_arrays == Some(name) {
            self.note_array(ArrayKind::Type, name);
        } else if shape.points_to_array {
            self.note_array(ArrayKind::PointerToArray, name);
        } else if shape.has_array_member && shape.dimensions > 0 {
            self.note_array(ArrayKind::OfRecords, name);
        }
        let name = self.syntax.name(name);
        match (outer, node.kind()) {
            (_, "type_descriptor") => {}
            (_, "field_declaration") => self.add_member(shape),
            ("parameter_list" | "function_definition", _) => self.parameter(name, shape),
            _ => self.variable(name, shape, node, declarator.child_by_field_name("value")),
        }
    }

    fn parameter(&mut self, name: String, shape: ArrayShape<'a>) {
        let is_of_main = self.owners.last().is_some_and(|owner| owner == "main");
        if !is_of_main {
            self.note_object(shape);
        }
        let is_strings = is_of_main || name == "argv";
        self.bind_local(name, shape).is_strings = is_strings;
    }

    fn variable(
        &mut self,
        name: String,
        shape: ArrayShape<'a>,
        of: Node<'a>,
        value: Option<Node<'a>>,
    ) {
        let mut cursor = of.walk();
        let mut specifiers = of.children(&mut cursor).take(2);
        let class = specifiers.find(|it| it.kind() == "storage_class_specifier");
        let class = class.map(|it| self.syntax.token(it).token);
        if class.is_some_and(|it| it.is("typedef")) {
            self.bind_local(name, shape).is_type = true;
            return;
        }
        let is_elsewhere = shape.is_function || class.is_some() && value.is_none();
        let is_local = !is_elsewhere && !self.owners.is_empty();
        let binding = Binding {
            shape,
            is_local,
            is_type: false,
            is_strings: value.is_some_and(|value| self.syntax.lists_strings(value)),
        };
        self.bind(name.clone(), binding);
        if !is_elsewhere {
            self.note_object(shape);
            if !is_local {
                self.facts.variables.insert(name.clone());
                self.owners.push(name);
            }
        }
    }

    /// The shape of a struct that has just been left.
    fn record(&mut self, record: Node<'a>) -> ArrayShape<'a> {
        let tag = record.child_by_field_name("name");
        let tag = tag.map(|tag| format!("struct {}", self.syntax.name(tag)));
        let tag = tag.unwrap_or_default();
        if record.child_by_field_name("body").is_none() {
            return self.shape_of(&tag);
        }
        let shape = self.records.pop().unwrap_or_default();
        self.bind_local(tag, shape).shape
    }

    fn add_member(&mut self, member: ArrayShape<'a>) {
        if let Some(record) = self.records.last_mut() {
            *record = record.with_member(member);
        }
    }

    /// Notes a variable, a parameter or a literal of this shape, if it is an array of arrays.
    fn note_object(&mut self, shape: ArrayShape<'a>) {
        if let Some(name) = shape.array_of_arrays {
            self.note_array(ArrayKind::Object, name);
        }
    }

    fn shape_of(&self, name: &str) -> ArrayShape<'a> {
        self.binding(name).unwrap_or_default().shape
    }

    fn bind_local(&mut self, name: String, shape: ArrayShape<'a>) -> &mut Binding<'a> {
        let binding = Binding {
            shape,
            is_local: true,
            ..Binding::default()
        };
        self.bind(name, binding)
    }

    fn bind(&mut self, name: String, binding: Binding<'a>) -> &mut Binding<'a> {
        self.bound.push(name.clone());
        self.bindings.entry(name).or_default().push_mut(binding)
    }
}
