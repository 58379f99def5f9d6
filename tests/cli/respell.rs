//! Writes a C program in other ways that mean the same. Every line keeps its number.

use oorandom::Rand32;
use tree_sitter::{Node, Parser};

/// What a renamed variable starts with. The first letter after it changes the order of the names.
const RENAMED: &str = "my_";

pub struct Respeller<'a> {
    text: &'a str,
    random: Rand32,
    /// The lines that keep their spelling, apart from new names.
    kept: &'a [usize],
    renamed: Vec<&'a str>,
}

pub fn respelt(text: &str, seed: u64, kept: &[usize]) -> String {
    let mut parser = Parser::new();
    parser
        .set_language(&tree_sitter_c::LANGUAGE.into())
        .unwrap();
    let tree = parser.parse(text, None).unwrap();
    let mut respeller = Respeller {
        text,
        random: Rand32::new(seed),
        kept,
        renamed: Vec::new(),
    };
    let root = tree.root_node();
    let spelt = text[..root.start_byte()].to_owned() + &respeller.spell(root);
    let noted =
        |(number, line): (usize, &str)| match !kept.contains(&number) && respeller.by_chance(2) {
            true => format!("{line} // a note\n"),
            false => format!("{line}\n"),
        };
    (1..).zip(spelt.lines()).map(noted).collect()
}

/// `text` with the names that its variables had before.
pub fn with_old_names(text: &str) -> String {
    let mut pieces = text.split(RENAMED);
    let first = pieces.next().unwrap().to_owned();
    pieces.fold(first, |all, piece| all + &piece[1..])
}

impl<'a> Respeller<'a> {
    fn of(&self, node: Node<'_>) -> &'a str {
        &self.text[node.byte_range()]
    }

    fn by_chance(&mut self, one_in: u32) -> bool {
        self.random.rand_range(0..one_in) == 0
    }

    fn spell(&mut self, node: Node<'_>) -> String {
        if node.kind() == "identifier" {
            return self.name(node);
        }
        let lines = node.start_position().row + 1..=node.end_position().row + 1;
        let is_one_line = lines.start() == lines.end();
        // Of a statement on several lines, only the first and the last change here.
        let is_kept = self.kept.contains(lines.start()) || self.kept.contains(lines.end());
        let may_change = !is_kept && (is_one_line || node.kind().ends_with("_statement"));
        let other = (may_change && self.by_chance(2)).then(|| self.other_spelling(node));
        let text = other.flatten().unwrap_or_else(|| self.by_parts(node));
        let Some(parent) = node.parent().filter(|_| may_change) else {
            return text;
        };
        let is_field = |field| parent.child_by_field_name(field) == Some(node);
        let is_statement = node.kind().ends_with("_statement");
        let is_body = is_statement && (is_field("body") || is_field("consequence"));
        let is_value =
            node.kind().ends_with("_expression") && (is_field("right") || is_field("value"));
        if is_body && node.kind() != "compound_statement" && self.by_chance(2) {
            format!("{{ {text} }}")
        } else if is_value && self.by_chance(3) {
            format!("({text})")
        } else if (is_statement || is_value) && self.by_chance(6) {
            format!("/* if (a < b) printf(\"inf\"); */ {text}")
        } else {
            text
        }
    }

    fn name(&mut self, node: Node<'_>) -> String {
        let (name, parent) = (self.of(node), node.parent().unwrap());
        let is_declared = parent.kind() != "function_declarator"
            && (parent.kind() == "declaration"
                || parent.child_by_field_name("declarator") == Some(node));
        // A name is renamed from its first mention on, or not at all. A macro's body is not parsed.
        let is_new = || {
            let mut words =
                self.text[..node.start_byte()].split(|it: char| !it.is_alphanumeric() && it != '_');
            !words.any(|it| it == name)
        };
        if is_declared && is_new() && self.by_chance(2) {
            self.renamed.push(name);
        }
        match self.renamed.iter().position(|it| *it == name) {
            Some(index) => format!("{RENAMED}{}{name}", char::from(b'z' - (index % 26) as u8)),
            None => name.to_owned(),
        }
    }

    fn by_parts(&mut self, node: Node<'_>) -> String {
        let (mut text, mut at) = (String::new(), node.start_byte());
        for child in node.children(&mut node.walk()) {
            text += &self.text[at..child.start_byte()];
            text += &self.spell(child);
            at = child.end_byte();
        }
        text + &self.text[at..node.end_byte()]
    }

    fn field(&mut self, node: Node<'_>, field: &str) -> String {
        let child = node.child_by_field_name(field);
        child.map_or(String::new(), |it| self.spell(it))
    }

    /// The field of `node`, in brackets unless it is one word.
    fn operand(&mut self, node: Node<'_>, field: &str) -> String {
        let text = self.field(node, field);
        match text.chars().all(|it| it.is_alphanumeric() || it == '_') {
            true => text,
            false => format!("({text})"),
        }
    }

    fn other_spelling(&mut self, node: Node<'_>) -> Option<String> {
        let parent = node.parent()?;
        let written = |field| {
            node.child_by_field_name(field)
                .map_or("", |it| &self.text[it.byte_range()])
        };
        let operator = written("operator");
        let is_pure = |text: &str| !["++", "--", "("].iter().any(|it| text.contains(it));
        let is_unused = parent.kind() == "expression_statement"
            || parent.child_by_field_name("update") == Some(node);
        Some(match (node.kind(), operator) {
            ("subscript_expression", _) => {
                let cell = format!(
                    "*({} + {})",
                    self.operand(node, "argument"),
                    self.operand(node, "index")
                );
                match parent.child_by_field_name("argument") == Some(node) {
                    true => format!("({cell})"),
                    false => cell,
                }
            }
            ("pointer_expression", "*") => format!("{}[0]", self.operand(node, "argument")),
            ("field_expression", "->") => {
                format!("(*{}).{}", self.field(node, "argument"), written("field"))
            }
            ("assignment_expression", "+=" | "-=" | "*=" | "/=") if is_pure(written("left")) => {
                let left = self.field(node, "left");
                format!(
                    "{left} = {left} {} {}",
                    &operator[..1],
                    self.operand(node, "right")
                )
            }
            ("update_expression", _) if is_unused && is_pure(written("argument")) => {
                let (name, sign) = (self.field(node, "argument"), &operator[..1]);
                match self.random.rand_range(0..3) {
                    0 => format!("{operator}{name}"),
                    1 => format!("{name} {sign}= 1"),
                    _ => format!("{name} = {name} {sign} 1"),
                }
            }
            ("binary_expression", "<" | "<=" | ">" | ">=" | "==" | "!=")
                if !self
                    .of(node)
                    .replacen(operator, "", 1)
                    .contains(['<', '>', '=']) =>
            {
                let mirrored = match operator.contains('<') {
                    true => operator.replace('<', ">"),
                    false => operator.replace('>', "<"),
                };
                let left = self.field(node, "left");
                format!("{} {mirrored} {left}", self.field(node, "right"))
            }
            ("call_expression", _) if is_unused && written("function") == "printf" => {
                format!("fprintf(stdout, {}", &self.field(node, "arguments")[1..])
            }
            ("for_statement", _) => return self.as_while(node),
            _ => return None,
        })
    }

    fn as_while(&mut self, node: Node<'_>) -> Option<String> {
        let body = node.child_by_field_name("body")?;
        let head = &self.text[node.start_byte()..body.start_byte()];
        node.child_by_field_name("condition")?;
        if self.of(body).contains("continue") || head.trim_end().contains('\n') {
            return None;
        }
        let start = self.field(node, "initializer");
        let start = start.trim_end_matches(';');
        let (condition, step) = (self.field(node, "condition"), self.field(node, "update"));
        let (parting, spelt) = (&head[head.rfind(')')? + 1..], self.spell(body));
        Some(format!(
            "{{ {start}; while ({condition}) {{{parting}{spelt} {step}; }} }}"
        ))
    }
}
