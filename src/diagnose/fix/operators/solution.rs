//! Conditions, values and statements of the course's solution, put into the student's own names.

use std::collections::{BTreeSet, HashMap};

use super::Operators;
use super::conditions::{is_comparison, is_condition};
use super::gaps::{Gap, is_block};
use super::usage::{Usage, usages};
use crate::c::lex::{self, TokenKind};
use crate::c::outline::{NameKind, Outline, Parsed, parts};
use crate::c::parse::{self, Node};
use crate::diagnose::fix::streams::Streams;

/// The longest piece that is taken from the solution. A longer one would be no small fix.
const MOST_BYTES: usize = 100;
/// How many ways of naming a piece's variables are tried in one place. More would find fixes where
/// the student uses the variables in another way, at many unlikely edits.
const MOST_NAMINGS: usize = 4;
/// How many pieces are taken of each kind, and into how many places each is put.
const MOST_PIECES: usize = 30;
const MOST_PLACES: usize = 60;

/// The calls that need no other header than every program has.
const COMMON_CALLS: [&str; 5] = ["printf", "scanf", "putchar", "getchar", "puts"];

/// Some of the solution's code.
pub struct Piece {
    kind: PieceKind,
    /// Its text, cut at each variable: the text before it, and its place in `variables`.
    text: Vec<(String, Option<usize>)>,
    variables: Vec<Usage>,
    calls: Vec<String>,
    is_prompt: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum PieceKind {
    Condition,
    Value,
    Statement,
}

/// The pieces of the solution whose text is `source`.
pub fn pieces(source: &[u8]) -> Vec<Piece> {
    let parsed = Parsed::new(source);
    let Some(outline) = parsed.as_ref().and_then(Parsed::outline) else {
        return Vec::new();
    };
    let usages = usages(&outline);
    let streams = Streams::of(&outline);
    let mut pieces: Vec<Piece> = Vec::new();
    for &node in &outline.nodes {
        let kind = kind_of(&outline, node)
            .filter(|&kind| pieces.iter().filter(|it| it.kind == kind).count() < MOST_PIECES);
        let piece = kind.and_then(|kind| Piece::new(&outline, &usages, node, kind));
        let piece = piece.map(|it| Piece {
            is_prompt: streams.is_prompt(node),
            ..it
        });
        pieces.extend(piece.filter(|new| {
            !pieces.iter().any(|it| {
                it.text == new.text
                    && it
                        .variables
                        .iter()
                        .map(|it| &it.traits)
                        .eq(new.variables.iter().map(|it| &it.traits))
            })
        }));
    }
    pieces
}

/// Which of the solution's pieces could stand in the place of `node`.
fn kind_of<'a>(outline: &Outline<'a>, node: Node<'a>) -> Option<PieceKind> {
    let parent = outline.parent(node);
    let is_value = match parent.kind() {
        "assignment_expression" => outline.is_field(node, "right"),
        "init_declarator" => outline.is_field(node, "value") && node.kind() != "initializer_list",
        "return_statement" => true,
        "argument_list" => {
            outline.field(outline.parent(parent), "function") != "scanf"
                && node.kind() != "string_literal"
        }
        _ => false,
    };
    match node.kind() {
        _ if is_condition(outline, node) || is_comparison(outline, node) => {
            Some(PieceKind::Condition)
        }
        "expression_statement" => Some(PieceKind::Statement),
        // A loop or a chain of branches would be the solution itself, and no fix of a slip.
        "if_statement" => {
            let inside = parse::nodes(node).filter(|it| it.kind().ends_with("_statement"));
            let statements = inside
                .filter(|it| it.kind() != "compound_statement")
                .count();
            (statements == 2).then_some(PieceKind::Statement)
        }
        _ => (is_value && is_number(outline, node)).then_some(PieceKind::Value),
    }
}

/// Whether the value of `node` is a number or a character, as far as the outline shows.
fn is_number<'a>(outline: &Outline<'a>, node: Node<'a>) -> bool {
    let callee = outline.field(node, "function");
    match node.kind() {
        "call_expression" => {
            !callee.ends_with("alloc") && outline.functions.iter().all(|it| it.0 != callee)
        }
        "cast_expression" => !outline.field(node, "type").contains('*'),
        "binary_expression" | "parenthesized_expression" => parts(node)
            .into_iter()
            .all(|it| it.kind() == "call_expression" || is_number(outline, it)),
        _ => outline.type_of(node).dimensions == 0 && outline.type_of(node).is_basic(),
    }
}

impl Piece {
    /// `None` if `node` is too long, or needs what only the solution has.
    fn new<'a>(
        outline: &Outline<'a>,
        usages: &HashMap<&str, Usage>,
        node: Node<'a>,
        kind: PieceKind,
    ) -> Option<Self> {
        if node.kind() == "identifier"
            || parse::nodes(node).any(|it| matches!(it.kind(), "declaration" | "field_expression"))
        {
            return None;
        }
        let (code, mut names, mut end) = (outline.of(node), Vec::new(), 0);
        let mut piece = Self {
            kind,
            text: Vec::new(),
            variables: Vec::new(),
            calls: Vec::new(),
            is_prompt: false,
        };
        let mut text = String::new();
        for token in lex::tokens(code.as_bytes()) {
            let word = &code[token.span()];
            text.extend((token.start > end).then_some(' '));
            end = token.span().end;
            match outline.look_up(word, node.end_byte() - 1) {
                Some(name) if name.kind == NameKind::Constant => {
                    let body = outline.field(outline.parent(name.node), "value");
                    text += &body[lex::tokens(body.as_bytes())
                        .next()
                        .filter(|it| it.kind != TokenKind::Punctuator)?
                        .span()];
                }
                Some(_) => {
                    if !names.contains(&word) {
                        names.push(word);
                        piece.variables.push(usages.get(word)?.clone());
                    }
                    piece.text.push((
                        std::mem::take(&mut text),
                        names.iter().position(|it| *it == word),
                    ));
                }
                None if outline.functions.iter().any(|it| it.0 == word) => return None,
                None => {
                    let is_library =
                        token.kind == TokenKind::Word && !token.is_keyword() && word != "EOF";
                    piece.calls.extend(
                        (is_library && !COMMON_CALLS.contains(&word)).then(|| word.to_owned()),
                    );
                    text += word;
                }
            }
        }
        piece.text.push((text, None));
        let length: usize = piece.text.iter().map(|it| it.0.len() + 2).sum();
        (length <= MOST_BYTES && names.len() <= 6).then_some(piece)
    }
}

impl<'a> Operators<'a> {
    /// Puts each piece in place of the student's code of its kind, beside a condition, or in a gap.
    pub(super) fn solution_pieces(&mut self, gaps: &[Gap<'a>]) {
        let (outline, vocabulary) = (self.outline, self.vocabulary);
        let usages = usages(outline);
        let words: BTreeSet<&[u8]> = lex::tokens(outline.text.as_bytes())
            .map(|it| it.text)
            .collect();
        for piece in vocabulary
            .pieces
            .iter()
            .filter(|it| it.calls.iter().all(|call| words.contains(call.as_bytes())))
        {
            let places = outline
                .nodes
                .iter()
                .filter(|it| kind_of(outline, **it) == Some(piece.kind));
            for &node in places
                .filter(|it| it.byte_range().len() <= 2 * MOST_BYTES)
                .take(MOST_PLACES)
            {
                let old = outline.of(node);
                for (doubt, code) in piece.named(outline, &usages, node.start_byte(), old) {
                    let unlike = (16.0 * (1.0 - strsim::jaro(old, &code))) as u32;
                    let is_operand = outline.parent(node).kind() == "binary_expression";
                    if piece.kind != PieceKind::Statement
                        || unlike < 6
                            && is_block(outline.parent(node))
                            && self.streams.is_prompt(node) == piece.is_prompt
                    {
                        let is_compound =
                            is_operand && (code.contains("||") || code.contains("&&"));
                        self.replace(
                            44 + doubt + unlike,
                            node,
                            if is_compound {
                                format!("({code})")
                            } else {
                                code.clone()
                            },
                        );
                    }
                    if piece.kind == PieceKind::Condition
                        && !is_operand
                        && !code.contains("||")
                        && !code.contains("&&")
                    {
                        self.add_operand(54 + doubt, node, "&&", &code);
                        self.add_operand(54 + doubt, node, "||", &code);
                    }
                }
            }
            for gap in gaps
                .iter()
                .filter(|_| piece.kind == PieceKind::Statement)
                .take(MOST_PLACES)
            {
                if piece.is_prompt && !self.streams.lacks_prompt_after(gap.after) {
                    continue;
                }
                for (doubt, code) in piece
                    .named(outline, &usages, gap.at(), "")
                    .into_iter()
                    .take(2)
                {
                    self.put(
                        52 + doubt + code.len() as u32 / 16,
                        gap.after,
                        gap,
                        &code,
                        None,
                    );
                }
            }
        }
    }
}

impl Piece {
    /// Its text with the likeliest of the variables that are in scope `at` a place, where the student
    /// has written `old`. With each comes how doubtful the names are, from 0 to about 20.
    fn named(
        &self,
        outline: &Outline<'_>,
        usages: &HashMap<&str, Usage>,
        at: usize,
        old: &str,
    ) -> Vec<(u32, String)> {
        let old: Vec<&[u8]> = lex::tokens(old.as_bytes()).map(|it| it.text).collect();
        let mut namings: Vec<(u32, Vec<&str>)> = vec![(0, Vec::new())];
        for wanted in &self.variables {
            let mut longer = Vec::new();
            for name in outline.in_scope(at).take(24) {
                let Some(usage) = usages.get(name.text).filter(|it| it.shape == wanted.shape)
                else {
                    continue;
                };
                let doubt = 100 - wanted.likeness(usage)
                    + if old.contains(&name.text.as_bytes()) {
                        0
                    } else {
                        20
                    };
                let free = namings.iter().filter(|it| !it.1.contains(&name.text));
                longer.extend(
                    free.map(|(before, names)| {
                        (before + doubt, [&names[..], &[name.text]].concat())
                    }),
                );
            }
            longer.sort();
            longer.truncate(2 * MOST_NAMINGS);
            namings = longer;
        }
        let spell = |(place, (doubt, names)): (u32, &(u32, Vec<&str>))| {
            let parts = self
                .text
                .iter()
                .flat_map(|(text, variable)| [text.as_str(), variable.map_or("", |it| names[it])]);
            (
                3 * place + doubt / names.len().max(1) as u32 / 12,
                parts.collect(),
            )
        };
        (0..).zip(&namings).take(MOST_NAMINGS).map(spell).collect()
    }
}
