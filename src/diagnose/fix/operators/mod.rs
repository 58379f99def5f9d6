//! The mutation operators: every small edit of a program, likeliest first. None is particular to
//! one puzzle. The number that is given with each edit is its [`Edit::rank`].

mod control;
mod declarations;
mod expressions;
mod gaps;
mod hosts;
mod literals;
mod omissions;
mod statements;
mod variables;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::edit::{Edit, TestMethod};
use crate::c::outline::Outline;
use crate::c::parse::Node;
use crate::c::splice::{self, Splice};
use crate::course::Suite;

pub use declarations::unset_variables;

/// The most edits that are made of one program. The budget could not pay for trying more.
const MOST_EDITS: usize = 40_000;

/// The letters and phrases that right answers are made of.
pub struct Vocabulary {
    letters: Vec<char>,
    /// The prompts and messages.
    phrases: BTreeSet<String>,
}

struct Operators<'a> {
    outline: &'a Outline<'a>,
    vocabulary: &'a Vocabulary,
    /// The puzzle's letters and the program's own character constants, as C spells them.
    characters: BTreeSet<String>,
    edits: Vec<Edit>,
    /// Finds the same edit in several places. The key is the surrounding code, the edit's offset in
    /// it and the new text. The value maps each place in the file to an index of `edits`.
    repeats: BTreeMap<(&'a str, usize, String), BTreeMap<usize, usize>>,
}

impl Vocabulary {
    pub fn of(suite: &Suite) -> Self {
        let letters = suite.assignment.letters().to_vec();
        if let Some(phrases) = suite.assignment.phrases() {
            let phrases = phrases.into_iter().collect();
            return Self { letters, phrases };
        }
        let lines = suite
            .cases
            .iter()
            .flat_map(|case| str::from_utf8(&case.answer).unwrap_or_default().lines());
        let pieces = lines.flat_map(|line| line.split_inclusive(": "));
        let is_foreign = |it: char| it.is_alphabetic() && !letters.contains(&it);
        let phrases = pieces.filter(|piece| piece.contains(is_foreign));
        let phrases = phrases.map(str::to_owned).collect();
        Self { letters, phrases }
    }
}

/// The edits of `outline`. Those on the lines that the compiler has `warned` of count as likelier.
pub fn edits(outline: &Outline<'_>, vocabulary: &Vocabulary, warned: &[Range<usize>]) -> Vec<Edit> {
    let own = outline.all("char_literal").map(|node| outline.of(node));
    let own = own.filter_map(|it| Some(it.strip_prefix('\'')?.strip_suffix('\'')?.to_owned()));
    let letters = vocabulary
        .letters
        .iter()
        .map(|&it| literals::escaped(it, '\''));
    let mut operators = Operators {
        outline,
        vocabulary,
        characters: letters.chain(own.take(200)).collect(),
        edits: Vec::new(),
        repeats: BTreeMap::new(),
    };
    let gaps = gaps::gaps(outline);
    for &node in &outline.nodes {
        if operators.edits.len() < MOST_EDITS {
            operators.expression(node);
            operators.name(node);
            operators.literal(node);
            operators.declaration(node);
            operators.control(node);
            operators.statement(node, &gaps);
        }
    }
    operators.sizes();
    operators.new_statements(&gaps);
    operators.join_repeats();

    let mut edits = operators.edits;
    for edit in edits.iter_mut().filter(|edit| edit.touches(warned)) {
        edit.rank -= edit.rank / 4;
    }
    edits.sort_by_key(|edit| (edit.count, edit.rank));
    let mut seen = HashSet::new();
    edits.retain(|edit| seen.insert(edit.splices.clone()));
    edits
}

impl<'a> Operators<'a> {
    /// Adds the edit made of `splices`, which leave `anchor` an expression or a statement.
    fn change(&mut self, rank: u32, anchor: Node<'a>, splices: Vec<Splice>) {
        let test = hosts::test(self.outline, anchor, &splices);
        if let ([splice], TestMethod::Switched(_)) = (&splices[..], &test) {
            let is_cell = |node: &Node<'_>| node.kind() == "subscript_expression";
            let cell = self.outline.outwards(anchor).take(4).filter(is_cell).last();
            let context = cell.unwrap_or(match anchor.child_count() {
                0 | 1 => self.outline.parent(anchor),
                _ => anchor,
            });
            let place = splice.span.start.saturating_sub(context.start_byte());
            let key = (self.outline.of(context), place, splice.text.clone());
            let repeats = self.repeats.entry(key).or_default();
            repeats.entry(splice.span.start).or_insert(self.edits.len());
        }
        // What needs a build of its own is worth it only if it is likely.
        let rank = rank
            + if matches!(test, TestMethod::Built) {
                20
            } else {
                0
            };
        self.edits.push(Edit::new(rank, splices, test));
    }

    /// Adds the edit that writes `text` in place of `node`.
    fn replace(&mut self, rank: u32, node: Node<'a>, text: impl Into<String>) {
        let splice = Splice::new(node.byte_range(), text);
        if splice.text != self.outline.of(node) {
            self.change(rank, node, vec![splice]);
        }
    }

    fn delete(&self, span: Range<usize>) -> Splice {
        Splice::delete(self.outline.text, span)
    }

    fn depth(&self, node: Node<'_>) -> usize {
        splice::depth(self.outline.text, node.start_byte())
    }

    /// Adds one edit for a slip that stands in two or three places, such as a move and its undoing.
    /// Mending only one of them would show no gain.
    fn join_repeats(&mut self) {
        for repeats in self
            .repeats
            .values()
            .filter(|it| (2..=3).contains(&it.len()))
        {
            let repeats = || repeats.values().map(|&index| &self.edits[index]);
            let splices = repeats().flat_map(|edit| edit.splices.clone()).collect();
            let switches = repeats()
                .flat_map(|edit| edit.switches().to_vec())
                .collect();
            let rank = repeats().map(|edit| edit.rank).max().unwrap_or_default();
            self.edits.push(Edit {
                count: repeats().len() as u32,
                ..Edit::new(rank, splices, TestMethod::Switched(switches))
            });
        }
    }
}
