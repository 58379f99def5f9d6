//! Edits of initial values, sizes and macros.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Operators, expressions, hosts};
use crate::c::lex::{self, Token};
use crate::c::outline::{CHAR, DOUBLE, INT, Name, NameKind, Outline, parts};
use crate::c::parse::Node;
use crate::c::splice::{self, Splice};
use crate::diagnose::fix::edit::{Edit, PointKind, Switch, TestMethod};

/// The local variables that start without a value, each with the end of its declaration.
pub fn unset_variables<'a>(outline: &Outline<'a>) -> Vec<(&'a str, usize)> {
    let unset = |name: &Name<'a>| {
        let declaration = outline.parent(unset_declarator(outline, name)?);
        let is_in_block = outline.parent(declaration).kind() == "compound_statement";
        is_in_block.then_some((name.text, declaration.end_byte()))
    };
    outline.names.iter().filter_map(unset).collect()
}

/// The declarator of `name`, such as `row[20]`, if it is a local variable with no initial value.
fn unset_declarator<'a>(outline: &Outline<'a>, name: &Name<'a>) -> Option<Node<'a>> {
    let mut outwards = outline.outwards(name.node);
    let declarator = outwards.find(|&it| !outline.parent(it).kind().ends_with("_declarator"))?;
    let declaration = outline.parent(declarator);
    let is_plain = parts(declaration)
        .iter()
        .all(|it| it.kind() != "storage_class_specifier");
    let is_local = outline
        .around(declaration, &["compound_statement"])
        .is_some();
    let is_unset = declaration.kind() == "declaration" && declarator.kind() != "init_declarator";
    (is_plain && is_local && is_unset).then_some(declarator)
}

impl<'a> Operators<'a> {
    pub(super) fn declaration(&mut self, node: Node<'a>) {
        match node.kind() {
            "declaration" => {
                let inside = |name: &&Name<'_>| node.byte_range().contains(&name.node.start_byte());
                for name in self.outline.names.iter().filter(inside) {
                    self.initial_value(name);
                }
            }
            "preproc_def" | "preproc_function_def" => self.macro_body(node),
            _ => {}
        }
    }

    fn initial_value(&mut self, name: &Name<'a>) {
        let Some(declarator) = unset_declarator(self.outline, name) else {
            return;
        };
        let declaration = self.outline.parent(declarator);
        let has_variable_size = || {
            let words = lex::tokens(self.outline.of(declarator).as_bytes());
            let mut names = words.filter_map(|it| {
                let word = str::from_utf8(it.text).ok()?;
                self.outline.look_up(word, declaration.start_byte())
            });
            names.any(|name| name.kind == NameKind::Variable)
        };
        let values: &[_] = match name.value_type {
            INT | DOUBLE => &[("0", 11), ("1", 29), ("-1", 39)],
            CHAR => &[("0", 29)],
            _ if has_variable_size() => &[],
            _ => &[("{0}", 28)],
        };
        for (value, rank) in values {
            let splices = vec![Splice::insert(declarator.end_byte(), format!(" = {value}"))];
            if self.outline.parent(declaration).kind() == "for_statement" {
                self.change(*rank, declaration, splices);
                continue;
            }
            let end = declaration.end_byte();
            let switch = Switch::new(end..end, PointKind::Gap, hosts::setting(name.text, value));
            self.edits.push(Edit::new(
                *rank,
                splices,
                TestMethod::Switched(vec![switch]),
            ));
        }
    }

    /// Makes each array size larger, in all arrays that have that size, so that parameters still
    /// match.
    pub(super) fn sizes(&mut self) {
        let outline = self.outline;
        let mut places: BTreeMap<&str, Vec<Range<usize>>> = BTreeMap::new();
        for array in outline.all("array_declarator") {
            let table = outline.around(array, &["init_declarator"]);
            let is_table = table.is_some_and(|it| outline.field(it, "value").contains(','));
            if let Some(size) = array.child_by_field_name("size").filter(|_| !is_table) {
                let tokens = self.tokens(size.byte_range());
                // The number in `n + m + 1` or behind `MAX` is what grows.
                let last = tokens.last().map_or(size.byte_range(), Token::span);
                let name = outline.look_up(outline.of(size), size.start_byte());
                let definition =
                    name.map(|it| outline.parent(it.node).child_by_field_name("value"));
                let body = definition.flatten().map(|it| self.tokens(it.byte_range()));
                let span = match body.as_deref() {
                    Some([number]) if name.is_some_and(|it| it.kind == NameKind::Constant) => {
                        number.span()
                    }
                    _ => last,
                };
                let spans = places.entry(outline.of(size)).or_default();
                if !spans.contains(&span) {
                    spans.push(span);
                }
            }
        }
        for spans in places.values() {
            let old = &outline.text[spans[0].clone()];
            let larger = match old.parse::<u32>().map(u64::from) {
                Ok(old) => [old + 1, old + 2, old * 2, old * 10]
                    .map(|it| it.to_string())
                    .into(),
                Err(_) => vec![format!("{old} + 1"), format!("{old} + 2")],
            };
            for (new, rank) in larger.iter().zip(27..) {
                let splices = spans.iter().map(|span| Splice::new(span.clone(), new));
                self.edits
                    .push(Edit::new(rank, splices.collect(), TestMethod::Enlarged));
            }
        }
    }

    /// The body of a macro is not parsed, so its tokens are changed one by one.
    fn macro_body(&mut self, definition: Node<'a>) {
        let outline = self.outline;
        let Some(body) = definition.child_by_field_name("value") else {
            return;
        };
        let tokens = self.tokens(body.byte_range());
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else {
            return;
        };
        let span = first.start..last.span().end;
        let has = |marks: &[&str]| tokens.iter().any(|token| token.is_any(marks));
        let is_value = (tokens.len() <= 2 || has(&["<", "<=", ">", ">=", "==", "!="]))
            && !has(&[";", "{", "#", "##", "if", "for", "while"]);
        let is_switchable =
            is_value && !self.is_needed_at_compile_time(outline.field(definition, "name"));
        for token in tokens.iter().take(100) {
            let old = &outline.text[token.span()];
            let operators = expressions::other_operators(old).iter();
            let operators = operators.map(|&(new, rank)| (new.to_owned(), rank));
            for (new, rank) in operators.chain(self.other_literals(old)) {
                // `-1` must not become `--1`.
                if new.starts_with('-') && outline.text[..token.start].ends_with('-') {
                    continue;
                }
                let splices = vec![Splice::new(token.span(), new)];
                let code = splice::spliced(outline.text.as_bytes(), span.clone(), &splices);
                let switch = Switch::new(span.clone(), PointKind::Macro, splice::readable(&code));
                self.edits.push(match is_switchable {
                    true => Edit::new(rank, splices, TestMethod::Switched(vec![switch])),
                    false => Edit::new(rank + 25, splices, TestMethod::Built),
                });
            }
        }
    }

    /// Whether the macro `name` is used where no value can be chosen at run time.
    fn is_needed_at_compile_time(&self, name: &str) -> bool {
        let outline = self.outline;
        let mut bodies = outline.all("preproc_arg");
        let mut uses = outline
            .all("identifier")
            .filter(|it| outline.of(*it) == name)
            .skip(1);
        bodies.any(|body| self.tokens(body.byte_range()).iter().any(|it| it.is(name)))
            || uses.any(|node| {
                let test = hosts::test(outline, node, &[]);
                let TestMethod::Switched(switches) = test else {
                    return true;
                };
                outline.parent(node).kind() == "concatenated_string"
                    || matches!(switches[0].point.form, PointKind::Global | PointKind::Gap)
            })
    }

    fn tokens(&self, span: Range<usize>) -> Vec<Token<'a>> {
        let tokens = lex::tokens(self.outline.text[span.clone()].as_bytes());
        let placed = |token: Token<'a>| Token {
            start: span.start + token.start,
            ..token
        };
        tokens.map(placed).collect()
    }
}
