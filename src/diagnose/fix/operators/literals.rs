//! Edits of numbers, characters and strings.

use super::Operators;
use super::gaps::is_block;
use crate::c::parse::Node;
use crate::c::splice::Splice;
use crate::diagnose::fix::format::escaped;

/// The longest string in which every character is changed: a format, or a pattern of letters.
/// Longer strings are mostly messages, which are replaced whole at far fewer edits.
const SHORT_STRING: usize = 8;

impl<'a> Operators<'a> {
    pub(super) fn literal(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let (text, parent) = (outline.of(node), outline.parent(node));
        match node.kind() {
            _ if outline
                .around(node, &["array_declarator", "preproc_include"])
                .is_some() => {}
            "number_literal" | "char_literal" | "string_literal" | "true" | "false" => {
                let is_term = matches!(outline.field(parent, "operator"), "+" | "-");
                for (new, rank) in self.other_literals(text) {
                    // `i + 0` and `i + -1` are written without the term, or with the other sign.
                    if !(is_term && (new == "0" || new.starts_with('-'))) {
                        self.replace(rank, node, new);
                    }
                }
                self.other_kind_of_value(node);
            }
            _ => {}
        }
    }

    /// What the literal `text` may have been meant as, each with its rank.
    pub(super) fn other_literals(&self, text: &str) -> Vec<(String, u32)> {
        let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
        let mut others = if let Ok(number) = text.parse::<i32>() {
            other_numbers(number.into())
        } else if let Some(string) = inside('"') {
            let others = self.other_strings(string).into_iter();
            others
                .map(|(it, rank)| (format!("\"{it}\""), rank))
                .collect()
        } else if let Some(old) = inside('\'') {
            let rank = |new: &str| match self.is_letter(new) {
                true if !self.is_letter(old) => 14,
                true => 20,
                false => 34,
            };
            let others = self
                .characters
                .iter()
                .map(String::as_str)
                .chain(["\\0", "\\n", " "]);
            others.map(|new| (format!("'{new}'"), rank(new))).collect()
        } else {
            let pairs = [("true", "false"), ("TRUE", "FALSE")].into_iter();
            let pairs = pairs.flat_map(|(yes, no)| [(yes, no), (no, yes)]);
            let others = pairs.filter(|pair| pair.0 == text);
            others.map(|pair| (pair.1.to_owned(), 20)).collect()
        };
        others.retain(|(new, _)| new != text);
        others
    }

    fn is_letter(&self, text: &str) -> bool {
        self.vocabulary
            .letters
            .iter()
            .any(|&it| escaped(&it.to_string(), '\'') == text)
    }

    fn other_strings(&self, old: &str) -> Vec<(String, u32)> {
        let mut others = Vec::new();
        let words = old.trim_end_matches("\\n");
        if !old.contains('%') && words.chars().filter(char::is_ascii_alphabetic).count() > 1 {
            for phrase in &self.vocabulary.phrases {
                let phrase = escaped(phrase, '"');
                let rank = 12 + (20.0 * (1.0 - strsim::jaro(old, &phrase))) as u32;
                others.push((format!("{phrase}{}", &old[words.len()..]), rank));
                others.push((phrase, rank + 1));
            }
        }
        for blank in ["\\n", " "] {
            others.push((format!("{old}{blank}"), 17));
            others.push((format!("{blank}{old}"), if blank == " " { 15 } else { 39 }));
            others.extend(old.strip_suffix(blank).map(|it| (it.to_owned(), 16)));
            others.extend(old.strip_prefix(blank).map(|it| (it.to_owned(), 16)));
        }
        let mut exchange = |from: &str, to: &str, rank| {
            for (at, _) in old.match_indices(from).take(4) {
                others.push((
                    format!("{}{to}{}", &old[..at], &old[at + from.len()..]),
                    rank,
                ));
            }
        };
        exchange("/n", "\\n", 12);
        exchange("\\t", " ", 16);
        for from in ["%d", "%c", "%s", "%f", "%ld", "%1d"] {
            ["%d", "%c", "%s"]
                .iter()
                .for_each(|to| exchange(from, to, 16));
        }
        if old.len() <= SHORT_STRING {
            let is_plain = |it: &char| !"%\\".contains(*it) && !old.contains(&format!("\\{it}"));
            for from in old.chars().filter(is_plain).map(String::from) {
                exchange(&from, "", 31);
                exchange(&from, " ", 35);
                for to in self
                    .vocabulary
                    .letters
                    .iter()
                    .filter(|_| !old.contains('%'))
                {
                    exchange(&from, &escaped(&to.to_string(), '"'), 25);
                }
            }
        }
        if old.len() <= SHORT_STRING && old.is_ascii() && !old.contains(['%', '\\']) {
            for at in 1..old.len() {
                let mut letters: Vec<char> = old.chars().collect();
                letters.swap(at - 1, at);
                others.push((letters.into_iter().collect(), 26));
            }
        }
        // An empty format is better deleted with its call.
        others.retain(|(new, _)| !new.is_empty());
        others
    }

    /// A string for a character, a variable for a number, or `printf` for `puts`.
    fn other_kind_of_value(&mut self, node: Node<'a>) {
        let outline = self.outline;
        let (text, parent) = (outline.of(node), outline.parent(node));
        let is_argument = parent.kind() == "argument_list";
        let callee = outline.parent(parent).child_by_field_name("function");
        let requote = |quote: &str| {
            vec![Splice::new(
                node.byte_range(),
                text.replace(['"', '\''], quote),
            )]
        };
        match node.kind() {
            "string_literal" if text.len() == 3 => self.change(12, parent, requote("'")),
            "char_literal" if is_argument => self.change(30, parent, requote("\"")),
            "number_literal"
                if !["0", "1", "2", "-1", "-2"].contains(&text) || self.is_start(node) =>
            {
                let names = outline.in_scope(node.start_byte());
                for name in names.filter(|it| it.is_number()).take(8) {
                    self.replace(45, node, name.text);
                }
            }
            _ => {}
        }
        // A call that would print nothing is better deleted.
        let is_line = is_argument && text != "\"\"";
        if let Some(callee) = callee.filter(|it| is_line && outline.of(*it) == "puts") {
            self.replace(18, callee, "printf");
        }
    }

    /// Whether `node` is the first value of a loop's counter.
    fn is_start(&self, node: Node<'a>) -> bool {
        let outline = self.outline;
        let opens_while = |it: Node<'a>| {
            let next = self.following(it).first().map(Node::kind);
            is_block(outline.parent(it)) && matches!(next, Some("while_statement" | "do_statement"))
        };
        let mut outwards = outline.outwards(node).take(4);
        let is_assigned = matches!(
            outline.parent(outline.with_brackets(node)).kind(),
            "init_declarator" | "assignment_expression"
        );
        outwards.any(|it| outline.is_field(it, "initializer") || is_assigned && opens_while(it))
    }
}

fn other_numbers(old: i64) -> Vec<(String, u32)> {
    let mut others = vec![
        (old + 1, 20),
        (old - 1, 21),
        (-old, 25),
        (old + 2, 41),
        (old - 2, 41),
    ];
    // A large number is mostly a limit, which may be far too low.
    if old >= 8 {
        others.extend([(old * 2, 35), (old * 10, 43)]);
    }
    let others = others.into_iter();
    others.map(|(new, rank)| (new.to_string(), rank)).collect()
}
