//! What a C file declares, and which names are in scope where.

pub mod items;

use std::collections::HashMap;
use std::ops::Range;

use crate::c::parse::{self, Node, Step, Tree};
use crate::c::splice;

/// The deepest tree that gets an outline. Looking a node up walks through its parents, so deeper
/// trees would be slow. Each `else if` of a chain adds two levels.
const MOST_DEPTH: usize = 200;

/// A file's text and syntax tree, which its [`Outline`] borrows.
pub struct Parsed {
    text: String,
    tree: Tree,
}

impl Parsed {
    /// `None` if the parser gives up.
    pub fn new(bytes: &[u8]) -> Option<Self> {
        let text = splice::readable(bytes);
        let tree = parse::parse(text.as_bytes())?;
        Some(Self { text, tree })
    }

    /// `None` if the tree is deeper than [`MOST_DEPTH`].
    pub fn outline(&self) -> Option<Outline<'_>> {
        Outline::new(&self.text, &self.tree)
    }
}

pub struct Outline<'a> {
    pub text: &'a str,
    /// In the order of the text, without tokens and comments.
    pub nodes: Vec<Node<'a>>,
    parents: HashMap<usize, Node<'a>>,
    /// In the order of the text.
    pub names: Vec<Name<'a>>,
    /// The declarators of functions, each with its name, in the order of the text.
    pub functions: Vec<(&'a str, Node<'a>)>,
    pub macros_with_arguments: Vec<&'a str>,
}

/// A variable, a member of a struct or an enum, or a macro that stands for a value.
pub struct Name<'a> {
    pub text: &'a str,
    pub value_type: ValueType<'a>,
    pub kind: NameKind,
    /// Where it is declared.
    pub node: Node<'a>,
    scope: Range<usize>,
}

/// A variable, constant, type or function, as seen from one place in the file.
pub struct Declaration<'a> {
    pub name: &'a str,
    pub node: Node<'a>,
    pub is_function: bool,
    pub is_in_scope: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameKind {
    Variable,
    Constant,
    Member,
}

/// Enough of a type to tell which variables can replace each other: `char row[9][9]` is `char` with
/// 2 dimensions. A pointer counts as a dimension.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ValueType<'a> {
    pub base: &'a str,
    pub dimensions: usize,
}

pub const INT: ValueType<'_> = ValueType::of("int", 0);
pub const DOUBLE: ValueType<'_> = ValueType::of("double", 0);
pub const CHAR: ValueType<'_> = ValueType::of("char", 0);

impl Name<'_> {
    pub fn is_number(&self) -> bool {
        self.value_type == INT && self.kind == NameKind::Variable
    }
}

impl<'a> ValueType<'a> {
    /// Whether its base is a number or a character.
    pub fn is_basic(self) -> bool {
        [INT.base, DOUBLE.base, CHAR.base].contains(&self.base)
    }

    const fn of(base: &'a str, dimensions: usize) -> Self {
        Self { base, dimensions }
    }
}

/// The children of `node` that are neither tokens nor comments.
pub fn parts(node: Node<'_>) -> Vec<Node<'_>> {
    let mut cursor = node.walk();
    let children = node.named_children(&mut cursor);
    children.filter(|it| it.kind() != "comment").collect()
}

/// The expression `node` without the brackets around it.
pub fn without_brackets(mut node: Node<'_>) -> Node<'_> {
    while node.kind() == "parenthesized_expression"
        && let Some(inner) = parts(node).pop()
    {
        node = inner;
    }
    node
}

impl<'a> Outline<'a> {
    fn new(text: &'a str, tree: &'a Tree) -> Option<Self> {
        let (mut nodes, mut parents, mut path) = (Vec::new(), HashMap::new(), Vec::new());
        for step in parse::walk(tree.root_node()) {
            let Step::Enter(node) = step else {
                path.pop();
                continue;
            };
            if path.len() > MOST_DEPTH || text.get(node.byte_range()).is_none() {
                return None;
            }
            parents.extend(path.last().map(|&parent| (node.id(), parent)));
            nodes.extend((node.is_named() && node.kind() != "comment").then_some(node));
            path.push(node);
        }
        let mut outline = Self {
            text,
            nodes,
            parents,
            names: Vec::new(),
            functions: Vec::new(),
            macros_with_arguments: Vec::new(),
        };
        let names = outline.nodes.iter().filter_map(|&it| outline.declared(it));
        outline.names = names.collect();
        let functions = outline.all("function_declarator");
        outline.functions = functions
            .map(|it| (outline.field(it, "declarator"), it))
            .collect();
        let macros = outline.all("preproc_function_def");
        outline.macros_with_arguments = macros.map(|it| outline.field(it, "name")).collect();
        Some(outline)
    }

    /// The text of `node`.
    pub fn of(&self, node: Node<'_>) -> &'a str {
        &self.text[node.byte_range()]
    }

    /// The text of the child called `field`; empty if there is none.
    pub fn field(&self, node: Node<'_>, field: &str) -> &'a str {
        node.child_by_field_name(field).map_or("", |it| self.of(it))
    }

    /// The root is its own parent.
    pub fn parent(&self, node: Node<'a>) -> Node<'a> {
        self.parents.get(&node.id()).copied().unwrap_or(node)
    }

    /// Whether `node` is the child called `field` of its parent.
    pub fn is_field(&self, node: Node<'a>, field: &str) -> bool {
        self.parent(node).child_by_field_name(field) == Some(node)
    }

    /// `node` with the brackets that stand around it, but not those of an `if` or a loop.
    pub fn with_brackets(&self, node: Node<'a>) -> Node<'a> {
        let is_optional = |it: &Node<'a>| {
            it.kind() == "parenthesized_expression"
                && !(self.is_field(*it, "condition")
                    && self.parent(*it).kind().ends_with("_statement"))
        };
        let brackets = self.outwards(node).skip(1).take_while(is_optional);
        brackets.last().unwrap_or(node)
    }

    /// `node`, then its ancestors.
    pub fn outwards(&self, node: Node<'a>) -> impl Iterator<Item = Node<'a>> {
        std::iter::successors(Some(node), |it| self.parents.get(&it.id()).copied())
    }

    /// The nearest of `node` and its ancestors that is of one of `kinds`.
    pub fn around(&self, node: Node<'a>, kinds: &[&str]) -> Option<Node<'a>> {
        self.outwards(node).find(|it| kinds.contains(&it.kind()))
    }

    pub fn all(&self, kind: &'static str) -> impl Iterator<Item = Node<'a>> {
        let nodes = self.nodes.iter().copied();
        nodes.filter(move |node| node.kind() == kind)
    }

    /// The variables and constants that are in scope at `at`, the last declared first.
    pub fn in_scope(&self, at: usize) -> impl Iterator<Item = &Name<'a>> {
        let names = self.names.iter().rev();
        names.filter(move |name| name.kind != NameKind::Member && name.scope.contains(&at))
    }

    pub fn look_up(&self, text: &str, at: usize) -> Option<&Name<'a>> {
        self.in_scope(at).find(|name| name.text == text)
    }

    /// Every declared name but the members, with whether it can be used at `at`.
    pub fn declarations(&self, at: usize) -> Vec<Declaration<'a>> {
        let declaration = |node, is_function, is_in_scope| Declaration {
            name: self.of(node),
            node,
            is_function,
            is_in_scope,
        };
        let values = self.names.iter().filter(|it| it.kind != NameKind::Member);
        let values = values.map(|it| declaration(it.node, false, it.scope.contains(&at)));
        let others = self.nodes.iter().filter_map(|&node| {
            let (field, is_function) = match node.kind() {
                "function_declarator" => ("declarator", true),
                "preproc_function_def" => ("name", true),
                "type_definition" => ("declarator", false),
                _ => return None,
            };
            let name = node.child_by_field_name(field)?;
            let is_plain = name.kind().ends_with("identifier") && !name.is_missing();
            is_plain.then(|| declaration(name, is_function, name.end_byte() <= at))
        });
        let disabled = items::Disabled::new(self.text.as_bytes());
        let all = values.chain(others);
        all.filter(|it| !disabled.contains(it.node.start_byte()))
            .collect()
    }

    pub fn members(&self) -> impl Iterator<Item = &Name<'a>> {
        self.names
            .iter()
            .filter(|name| name.kind == NameKind::Member)
    }

    /// A guess at the type of the expression `node`. Calls, and arithmetic on anything but a
    /// pointer, count as `int`.
    pub fn type_of(&self, node: Node<'a>) -> ValueType<'a> {
        let node = without_brackets(node);
        let named = |name: Option<&Name<'a>>| name.map_or(ValueType::of("", 0), |it| it.value_type);
        let inner = || node.child_by_field_name("argument");
        let inner = || inner().map_or(INT, |it| self.type_of(it));
        match (node.kind(), self.field(node, "operator")) {
            ("identifier", _) => named(self.look_up(self.of(node), node.start_byte())),
            ("field_expression", _) => {
                let member = self.field(node, "field");
                named(self.members().find(|it| it.text == member))
            }
            ("char_literal", _) => CHAR,
            ("string_literal", _) => ValueType::of("char", 1),
            ("pointer_expression", "&") => {
                let ValueType { base, dimensions } = inner();
                ValueType::of(base, dimensions + 1)
            }
            ("subscript_expression" | "pointer_expression", _) => {
                let ValueType { base, dimensions } = inner();
                ValueType::of(base, dimensions.saturating_sub(1))
            }
            ("update_expression", _) => inner(),
            ("binary_expression", "+" | "-") => {
                let operands = parts(node).into_iter().map(|it| self.type_of(it));
                match operands.filter(|it| it.dimensions > 0).collect::<Vec<_>>()[..] {
                    [pointer] => pointer,
                    _ => INT,
                }
            }
            _ => INT,
        }
    }

    /// The name that `node` declares, if it does.
    fn declared(&self, node: Node<'a>) -> Option<Name<'a>> {
        if !matches!(node.kind(), "identifier" | "field_identifier") {
            return None;
        }
        let parent = self.parent(node);
        let (value_type, kind) = match parent.kind() {
            "enumerator" if self.is_field(node, "name") => (INT, NameKind::Constant),
            "preproc_def" => match self.field(parent, "value").chars().next()? {
                '\'' => (CHAR, NameKind::Constant),
                '"' => (ValueType::of("char", 1), NameKind::Constant),
                _ => (INT, NameKind::Constant),
            },
            _ if node.kind() == "identifier" => (self.declared_type(node)?, NameKind::Variable),
            _ => (self.declared_type(node)?, NameKind::Member),
        };
        let blocks = ["compound_statement", "for_statement", "function_definition"];
        let end = match self.around(node, &blocks) {
            Some(block) => block.end_byte(),
            None if self.around(node, &["parameter_list"]).is_some() => return None,
            None => self.text.len(),
        };
        Some(Name {
            text: self.of(node),
            value_type,
            kind,
            node,
            scope: node.end_byte()..end,
        })
    }

    fn declared_type(&self, name: Node<'a>) -> Option<ValueType<'a>> {
        let mut dimensions = 0;
        for node in self.outwards(name) {
            let parent = self.parent(node);
            match parent.kind() {
                "array_declarator" | "pointer_declarator" if self.is_field(node, "declarator") => {
                    dimensions += 1;
                }
                "init_declarator" if self.is_field(node, "declarator") => {}
                "declaration" | "parameter_declaration" | "field_declaration" => {
                    let written = parent.child_by_field_name("type")?;
                    let base = match (written.kind(), self.of(written)) {
                        (_, base) if base.ends_with("char") => "char",
                        (_, base) if base == "float" || base.ends_with("double") => "double",
                        ("primitive_type" | "sized_type_specifier" | "enum_specifier", _) => "int",
                        (_, base) => base,
                    };
                    return Some(ValueType::of(base, dimensions));
                }
                _ => break,
            }
        }
        None
    }
}
