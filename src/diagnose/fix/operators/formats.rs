//! Edits of how numbers are read, kept and printed: conversions, types and whole-number division.

use std::collections::BTreeMap;
use std::ops::Range;

use super::{Operators, hosts};
use crate::c::outline::{parts, without_brackets};
use crate::c::parse::Node;
use crate::c::splice::Splice;
use crate::diagnose::fix::edit::{Edit, TestMethod};
use crate::diagnose::fix::format;
use crate::diagnose::fix::streams::plain_call;

/// A type, the wider one that it may have been meant as, and how the conversions of `scanf` and of
/// `printf` change with it.
const WIDER_TYPES: [(&str, &str, &str, &str); 4] = [
    ("float", "double", "f", "lf"),
    ("double", "float", "lf", "f"),
    ("int", "long", "d", "ld"),
    ("int", "float", "d", "f"),
];

/// One conversion of a format, such as `%d`.
struct Conversion<'a> {
    string: Node<'a>,
    span: Range<usize>,
    reads: bool,
    /// What it reads or prints.
    argument: Option<Node<'a>>,
}

impl<'a> Operators<'a> {
    fn conversions(&self) -> Vec<Conversion<'a>> {
        let (outline, mut found) = (self.outline, Vec::new());
        for call in outline.all("call_expression") {
            let (function, arguments) = plain_call(outline, call);
            if let ("printf" | "scanf", [string, rest @ ..]) = (function, &arguments[..])
                && string.kind() == "string_literal"
            {
                let (start, mut rest) = (string.start_byte(), rest.iter().copied());
                found.extend(
                    format::conversions(outline.of(*string))
                        .into_iter()
                        .map(|it| Conversion {
                            string: *string,
                            span: start + it.start..start + it.end,
                            reads: function == "scanf",
                            argument: rest.next(),
                        }),
                );
            }
        }
        found
    }

    /// Another width or precision, in one place or in all that have the same.
    pub(super) fn formats(&mut self) {
        let (outline, conversions) = (self.outline, self.conversions());
        let rank = |reads: bool, new: &str| {
            if !reads && new.starts_with(' ') {
                17
            } else {
                19
            }
        };
        let mut alike: BTreeMap<(bool, &str, String), Vec<&Conversion<'a>>> = BTreeMap::new();
        for conversion in &conversions {
            let old = &outline.text[conversion.span.clone()];
            let others: Vec<String> = match (conversion.reads, old.chars().last()) {
                (true, _) if old == "%c" => vec![" %c".to_owned()],
                (true, Some('d' | 'f')) => ["%d", "%f", "%lf", "%ld"].map(str::to_owned).into(),
                (false, Some('d' | 'i' | 'u')) => {
                    // A width that only ever adds one space passes as well, so the space comes first.
                    let is_joined = !outline.text[..conversion.span.start].ends_with(' ');
                    let others = ["%d", "%02d", "%2d", "%3d", "%ld", "%f"].map(str::to_owned);
                    is_joined
                        .then(|| format!(" {old}"))
                        .into_iter()
                        .chain(others)
                        .collect()
                }
                (false, Some('f' | 'g' | 'e')) => {
                    let precise = self.vocabulary.decimals.iter().map(|&it| {
                        if it == 6 {
                            "%f".to_owned()
                        } else {
                            format!("%.{it}f")
                        }
                    });
                    precise
                        .chain(["%.0f", "%g", "%d"].map(str::to_owned))
                        .collect()
                }
                _ => Vec::new(),
            };
            for new in others.into_iter().filter(|it| it != old) {
                self.change(
                    rank(conversion.reads, &new),
                    conversion.string,
                    vec![Splice::new(conversion.span.clone(), &new)],
                );
                alike
                    .entry((conversion.reads, old, new))
                    .or_default()
                    .push(conversion);
            }
        }
        for ((reads, _, new), places) in alike.iter().filter(|it| it.1.len() > 1) {
            let splice = |it: &&Conversion<'_>| Splice::new(it.span.clone(), new);
            let mut switches = Vec::new();
            for string in places.chunk_by(|one, other| one.string == other.string) {
                let splices: Vec<Splice> = string.iter().map(splice).collect();
                switches.extend(hosts::switch(outline, string[0].string, &splices));
            }
            self.edits.push(Edit::new(
                rank(*reads, new) - 1,
                places.iter().map(splice).collect(),
                TestMethod::Switched(switches),
            ));
        }
        // No puzzle works with numbers that a type could be too narrow for.
        if self.vocabulary.letters.is_empty() {
            self.types(&conversions);
        }
    }

    /// Another type for the variables of one declaration, or of all, with their conversions.
    fn types(&mut self, conversions: &[Conversion<'a>]) {
        let outline = self.outline;
        for (old, new, old_letters, new_letters) in WIDER_TYPES {
            let is_old = |it: &Node<'a>| {
                outline.of(*it) == old
                    && outline
                        .field(outline.parent(*it), "declarator")
                        .split('(')
                        .next()
                        != Some("main")
            };
            let written: Vec<Node<'a>> = outline.all("primitive_type").filter(is_old).collect();
            let is_declaration = |it: &&Node<'a>| outline.parent(**it).kind() == "declaration";
            let has_fractions = !self.vocabulary.decimals.is_empty();
            let groups: Vec<(u32, Vec<Node<'a>>)> = match (old, new) {
                ("int", "float") if has_fractions => written
                    .iter()
                    .filter(is_declaration)
                    .map(|&it| (44, vec![it]))
                    .collect(),
                ("int", "float") => Vec::new(),
                _ => vec![(40, written)],
            };
            for (rank, types) in groups.into_iter().filter(|it| !it.1.is_empty()) {
                let is_changed = |argument: Node<'a>| {
                    let mut names =
                        crate::c::parse::nodes(argument).filter(|it| it.kind() == "identifier");
                    let declared = names
                        .next()
                        .and_then(|it| outline.look_up(outline.of(it), it.start_byte()));
                    let is_declared_by = |it: &Node<'a>| {
                        declared.is_some_and(|name| {
                            outline
                                .parent(*it)
                                .byte_range()
                                .contains(&name.node.start_byte())
                        })
                    };
                    types.len() > 1 || types.iter().any(is_declared_by)
                };
                let mut splices: Vec<Splice> = types
                    .iter()
                    .map(|it| Splice::new(it.byte_range(), new))
                    .collect();
                for conversion in conversions
                    .iter()
                    .filter(|it| it.argument.is_some_and(is_changed))
                {
                    let rest = outline.text[conversion.span.clone()].strip_suffix(old_letters);
                    if let Some(rest) =
                        rest.filter(|it| !it.ends_with('l') && (conversion.reads || old == "int"))
                    {
                        splices.push(Splice::new(
                            conversion.span.clone(),
                            format!("{rest}{new_letters}"),
                        ));
                    }
                }
                self.edits.push(Edit::new(rank, splices, TestMethod::Built));
            }
        }
    }

    /// A division that should keep its fraction.
    pub(super) fn arithmetic(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let needs_whole =
            |it| outline.is_field(it, "index") || outline.field(it, "operator") == "%";
        if outline.field(node, "operator") == "/"
            && !outline.outwards(node).any(needs_whole)
            && self.vocabulary.letters.is_empty()
            && let [left, right] = parts(node)[..]
        {
            let right = without_brackets(right);
            let splice = match outline.of(right).parse::<u32>() {
                Ok(_) => Splice::insert(right.end_byte(), ".0"),
                Err(_) => Splice::insert(left.start_byte(), "(double)"),
            };
            self.change(22, node, vec![splice]);
        }
    }
}
