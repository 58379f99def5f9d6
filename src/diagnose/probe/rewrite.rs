//! Puts the hooks of `hooks.h` into a program's text.

use std::collections::HashSet;

use super::calls::Watch;
use super::node_use::{DeclaredKind, NodeUse, declared, is_cell, is_field, operator};
use super::site::{HookSite, SiteKind};
use crate::c::parse::{Node, Step, has_effect, line, nodes, parse, walk};

/// The size of the runtime's table.
const MOST_SITES: usize = 65_536;

/// The longest expression that is written out a second time, which keeps the text's growth linear.
const MOST_REPEATED_BYTES: usize = 200;

/// `text` with hooks in the student's code, and their sites. `own` is `text` with everything else
/// blanked out. `None` if the program is too large.
pub fn rewrite(text: &[u8], own: &[u8]) -> Option<(Vec<u8>, Vec<HookSite>)> {
    let tree = parse(own)?;
    let definitions = nodes(tree.root_node()).filter(|it| it.kind() == "function_definition");
    let names = definitions.filter_map(|it| Some(&own[declared(it)?.name.byte_range()]));
    let mut rewriter = Rewriter {
        text,
        own,
        functions: names.collect(),
        ..Rewriter::default()
    };
    let mut open: Vec<EnteredNode<'_>> = Vec::new();
    for step in walk(tree.root_node()) {
        match step {
            Step::Enter(node) => open.push(rewriter.enter(node, open.last())),
            Step::Leave(node) => rewriter.write(node.end_byte(), &open.pop()?.closing),
        }
    }
    rewriter.write(text.len(), "");
    (rewriter.sites.len() <= MOST_SITES).then_some((rewriter.written, rewriter.sites))
}

#[derive(Default)]
struct Rewriter<'a> {
    text: &'a [u8],
    own: &'a [u8],
    written: Vec<u8>,
    /// How many bytes of `text` have been copied or replaced so far.
    copied: usize,
    sites: Vec<HookSite>,
    /// The functions that the student defines. One may have the name of a library function.
    functions: HashSet<&'a [u8]>,
    /// In the current function so far: the variables declared without a value, and the labels.
    unset: HashSet<&'a [u8]>,
    labels: HashSet<&'a [u8]>,
}

/// A node that has been entered.
struct EnteredNode<'a> {
    node: Node<'a>,
    used_as: NodeUse,
    /// The text that closes its hooks, to be written after it.
    closing: String,
    children: Children,
}

/// What a node's hook does to its children.
#[derive(Clone, Copy)]
enum Children {
    Nothing,
    /// Its operator or brackets part the arguments of a macro.
    Split,
    /// The body counts the rounds of the loop at this site.
    Rounds(usize),
    /// The arguments that start at this byte or later are strings.
    Strings(usize),
}

impl<'a> Rewriter<'a> {
    fn enter(&mut self, node: Node<'a>, parent: Option<&EnteredNode<'a>>) -> EnteredNode<'a> {
        let used_as = parent.map_or(NodeUse::Global, |it| {
            it.used_as.of_child(it.node, node, self.own)
        });
        let mut entered = EnteredNode {
            node,
            used_as,
            closing: String::new(),
            children: Children::Nothing,
        };
        if used_as == NodeUse::Global && node.kind() == "function_definition" {
            self.unset.clear();
            self.labels.clear();
        }
        if let Some(parent) = parent.filter(|_| used_as != NodeUse::Global) {
            self.apply_parent_hook(&mut entered, parent);
            if used_as != NodeUse::Untouched {
                self.hook_value(&mut entered);
                self.hook_node(&mut entered);
            }
        }
        entered
    }

    /// Rewrites a node as the hook of its parent requires.
    fn apply_parent_hook(&mut self, entered: &mut EnteredNode<'a>, parent: &EnteredNode<'a>) {
        let node = entered.node;
        match (parent.children, node.kind()) {
            (Children::Split, "[") => self.replace(node, "), ("),
            (Children::Split, "]") => self.replace(node, ""),
            (Children::Split, sign) if !node.is_named() => {
                self.replace(node, &format!("), {sign}, ("))
            }
            (Children::Rounds(site), _) if is_field(parent.node, "body", node) => {
                let count = format!("{{ grader_round({site}, ++grader_{site}); ");
                self.wrap(entered, &count, "}");
            }
            (Children::Strings(_), "argument_list") => entered.children = parent.children,
            (Children::Strings(first), kind)
                if node.start_byte() >= first && (kind == "identifier" || is_cell(node)) =>
            {
                let site = self.site(SiteKind::String, node);
                self.wrap(entered, &format!("GRADER_STRING({site}, ("), "))");
            }
            _ if entered.used_as == NodeUse::Declared && parent.node.kind() == "declaration" => {
                self.fill(entered);
            }
            _ => {}
        }
    }

    /// Hooks the use of an expression's value.
    fn hook_value(&mut self, entered: &mut EnteredNode<'a>) {
        let (node, used_as) = (entered.node, entered.used_as);
        let passes_on = matches!(node.kind(), "parenthesized_expression" | "number_literal");
        let decides = is_comparison(node) || ["&&", "||", "!"].contains(&operator(node));
        if used_as == NodeUse::Condition && node.is_named() && !passes_on && !decides {
            let site = self.site(SiteKind::Other, node);
            self.wrap(entered, &format!("GRADER_COMPARE({site}, ("), "), !=, 0)");
        }
        let is_read = match used_as {
            NodeUse::Value | NodeUse::Condition => is_cell(node) || self.is_unset(node),
            NodeUse::Size => self.is_unset(node),
            _ => false,
        };
        if is_read {
            let site = self.site(SiteKind::Other, node);
            self.wrap(entered, &format!("GRADER_READ({site}, ("), "))");
        }
    }

    /// Hooks what a node itself does.
    fn hook_node(&mut self, entered: &mut EnteredNode<'a>) {
        let node = entered.node;
        let field = |name| node.child_by_field_name(name);
        match node.kind() {
            // Such a variable has no address to fill.
            "register" => self.replace(node, ""),
            _ if matches!(entered.used_as, NodeUse::Declared | NodeUse::Size) => {}
            "for_statement" | "while_statement" | "do_statement" => {
                let site = self.site(SiteKind::Other, node);
                self.wrap(entered, &format!("{{ long grader_{site} = 0; "), "}");
                entered.children = Children::Rounds(site);
            }
            "labeled_statement" => self
                .labels
                .extend(field("label").map(|it| &self.own[it.byte_range()])),
            "goto_statement"
                if field("label").is_some_and(|it| self.labels.contains(self.code(it))) =>
            {
                let site = self.site(SiteKind::Other, node);
                let count = format!(
                    "{{ static long grader_{site}; grader_round({site}, ++grader_{site}); "
                );
                self.wrap(entered, &count, "}");
            }
            _ if is_comparison(node) => {
                let site = self.site(SiteKind::Other, node);
                self.wrap(entered, &format!("GRADER_COMPARE({site}, ("), "))");
                entered.children = Children::Split;
            }
            "subscript_expression" if entered.used_as != NodeUse::Address => {
                if let Some(array) = field("argument").and_then(|it| self.repeatable(it)) {
                    let site = self.site(SiteKind::Other, node);
                    let writes = u8::from(entered.used_as == NodeUse::Target);
                    self.wrap(
                        entered,
                        &format!("GRADER_CELL({site}, {writes}, ({array}), ("),
                        "))",
                    );
                    entered.children = Children::Split;
                }
            }
            "update_expression" | "assignment_expression" if operator(node) != "=" => {
                let target = field("argument").or(field("left"));
                if let Some(target) = target.filter(|it| is_cell(*it) || self.is_unset(*it))
                    && let Some(old) = self.repeatable(target)
                {
                    let site = self.site(SiteKind::Other, target);
                    self.wrap(entered, &format!("(GRADER_READ({site}, ({old})), "), ")");
                }
            }
            "call_expression" => _ = self.hook_call(entered),
            _ => {}
        }
    }

    fn hook_call(&mut self, entered: &mut EnteredNode<'a>) -> Option<()> {
        let node = entered.node;
        let name = self.code(node.child_by_field_name("function")?);
        let watch = Watch::of(name, self.code(node)).filter(|_| !self.functions.contains(name))?;
        let argument = |index: usize| {
            node.child_by_field_name("arguments")?
                .named_child(index as _)
        };
        let kind = match watch {
            Watch::Seed if argument(0)?.kind() == "number_literal" => return None,
            Watch::Strings(first) => {
                entered.children = Children::Strings(argument(first)?.start_byte());
                SiteKind::Other
            }
            Watch::Allocation => SiteKind::Block,
            _ => SiteKind::Call(watch),
        };
        let (opening, closing) = watch.around(self.site(kind, node));
        self.wrap(entered, &opening, closing);
        Some(())
    }

    /// After a declarator with no initial value, adds one more declarator that fills the variable.
    fn fill(&mut self, entered: &mut EnteredNode<'a>) {
        let Some(variable) = declared(entered.node) else {
            return;
        };
        let (kind, first) = match variable.shape {
            DeclaredKind::Function => return,
            DeclaredKind::Array(dimensions) => (SiteKind::Array, "[0]".repeat(dimensions)),
            DeclaredKind::Pointer => (SiteKind::Pointer, String::new()),
            DeclaredKind::Plain => (SiteKind::Variable, String::new()),
        };
        if kind != SiteKind::Array {
            self.unset.insert(self.code(variable.name));
        }
        let site = self.site(kind, variable.name);
        let name = &self.sites[site].code;
        entered.closing = format!(", GRADER_FILL({site}, {name}, {name}{first})");
    }

    fn is_unset(&self, node: Node<'_>) -> bool {
        node.kind() == "identifier" && self.unset.contains(self.code(node))
    }

    /// The text of `node`, if evaluating it once more changes nothing.
    fn repeatable(&self, node: Node<'_>) -> Option<&'a str> {
        let is_plain = node.byte_range().len() <= MOST_REPEATED_BYTES && !has_effect(node);
        str::from_utf8(self.code(node)).ok().filter(|_| is_plain)
    }

    fn code(&self, node: Node<'_>) -> &'a [u8] {
        &self.own[node.byte_range()]
    }

    fn site(&mut self, kind: SiteKind, node: Node<'_>) -> usize {
        let code = self.code(node);
        let code = String::from_utf8_lossy(&code[..code.len().min(MOST_REPEATED_BYTES)]);
        self.sites.push(HookSite {
            kind,
            line: line(node),
            code: code
                .split_whitespace()
                .collect::<Vec<&str>>()
                .join(" ")
                .replace(" )", ")"),
        });
        self.sites.len() - 1
    }

    fn wrap(&mut self, entered: &mut EnteredNode<'_>, opening: &str, closing: &str) {
        // The space keeps a hook apart from a keyword before it.
        self.write(entered.node.start_byte(), &format!(" {opening}"));
        entered.closing.insert_str(0, closing);
    }

    fn replace(&mut self, node: Node<'_>, with: &str) {
        self.write(node.start_byte(), with);
        self.copied = node.end_byte();
    }

    /// Copies the text up to `offset`, and adds `addition`.
    fn write(&mut self, offset: usize, addition: &str) {
        let offset = offset.max(self.copied);
        self.written.extend(&self.text[self.copied..offset]);
        self.written.extend(addition.as_bytes());
        self.copied = offset;
    }
}

fn is_comparison(node: Node<'_>) -> bool {
    ["<", "<=", ">", ">=", "==", "!="].contains(&operator(node))
}
