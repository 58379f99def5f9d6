//! The mutation operators: every small edit of a program, likeliest first. None is particular to
//! one puzzle. The number that is given with each edit is its [`Edit::rank`].

mod branches;
mod conditions;
mod control;
mod declarations;
mod expressions;
mod formats;
pub mod gaps;
mod hosts;
mod literals;
mod moves;
mod omissions;
mod recombine;
mod scope;
mod solution;
mod statements;
mod usage;
mod variables;

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::ops::Range;

use super::edit::{Edit, TestMethod};
use super::streams::Streams;
use crate::c::outline::Outline;
use crate::c::parse::Node;
use crate::c::splice::{self, Splice};
use crate::course::Suite;

pub use declarations::unset_variables;
pub use moves::unchecked_rule;

/// The most edits that are made of one program. The budget could not pay for trying more.
const MOST_EDITS: usize = 40_000;

/// How far back an edit goes for each further place that it changes.
const COUNT_RANK: u32 = 20;

/// What right answers and right programs are made of.
pub struct Vocabulary {
    /// Those of a puzzle's positions.
    letters: Vec<char>,
    /// A puzzle's prompts and messages.
    phrases: Vec<String>,
    /// How many decimals the numbers in the answers have.
    decimals: BTreeSet<usize>,
    pieces: Vec<solution::Piece>,
}

struct Operators<'a> {
    outline: &'a Outline<'a>,
    vocabulary: &'a Vocabulary,
    streams: Streams<'a>,
    /// The puzzle's letters and the program's own character constants, as C spells them.
    characters: BTreeSet<String>,
    edits: Vec<Edit>,
    /// Finds the same edit in several places. The key is the surrounding code, the edit's offset in
    /// it and the new text. The value maps each place in the file to an index of `edits`.
    repeats: BTreeMap<(&'a str, usize, String), BTreeMap<usize, usize>>,
}

impl Vocabulary {
    pub fn of(suite: &Suite) -> Self {
        let assignment = &suite.assignment;
        let starts = suite
            .cases
            .iter()
            .map(|it| &it.answer[..it.answer.len().min(4096)]);
        let fractions = starts.flat_map(|it| it.split(|&byte| byte == b'.').skip(1));
        let decimals = fractions.map(|it| it.iter().take_while(|it| it.is_ascii_digit()).count());
        let solution = assignment.as_exercise().and_then(|it| it.first_solution());
        Self {
            letters: assignment.letters().to_vec(),
            phrases: assignment
                .as_puzzle()
                .map(|it| it.phrases())
                .unwrap_or_default(),
            decimals: decimals.filter(|it| (1..10).contains(it)).collect(),
            pieces: solution.map_or_else(Vec::new, |it| solution::pieces(&it.main.text)),
        }
    }
}

/// The edits of `outline`. Those on the lines that the compiler has `warned` of count as likelier.
pub fn edits(outline: &Outline<'_>, vocabulary: &Vocabulary, warned: &[Range<usize>]) -> Vec<Edit> {
    let mut operators = Operators::new(outline, vocabulary);
    let gaps = gaps::gaps(outline);
    for &node in &outline.nodes {
        if operators.edits.len() < MOST_EDITS {
            operators.expression(node);
            operators.name(node);
            operators.literal(node);
            operators.declaration(node);
            operators.control(node);
            operators.condition(node);
            operators.equal_values(node);
            operators.guard(node, &gaps);
            operators.missing_branch(node, &gaps);
            operators.statement(node, &gaps);
        }
    }
    operators.untested_cells(&gaps);
    operators.sizes();
    operators.formats();
    operators.swapped_inputs();
    operators.missing_addresses();
    operators.stray_semicolons();
    let gaps: Vec<_> = gaps
        .into_iter()
        .chain(gaps::unbraced_ends(outline))
        .collect();
    operators.solution_pieces(&gaps);
    operators.new_statements(&gaps);
    operators.join_repeats();
    operators.ranked(warned)
}

/// Those of the [`edits`] that add the test of a cell to a puzzle's move.
pub fn cell_tests(outline: &Outline<'_>, vocabulary: &Vocabulary) -> Vec<Edit> {
    let mut operators = Operators::new(outline, vocabulary);
    operators.untested_cells(&gaps::gaps(outline));
    operators.ranked(&[])
}

impl<'a> Operators<'a> {
    fn new(outline: &'a Outline<'a>, vocabulary: &'a Vocabulary) -> Self {
        let own = outline.all("char_literal").map(|node| outline.of(node));
        let own = own.filter_map(|it| Some(it.strip_prefix('\'')?.strip_suffix('\'')?.to_owned()));
        let letters = vocabulary
            .letters
            .iter()
            .map(|&it| super::format::escaped(&it.to_string(), '\''));
        Self {
            outline,
            vocabulary,
            streams: Streams::of(outline),
            characters: letters.chain(own.take(200)).collect(),
            edits: Vec::new(),
            repeats: BTreeMap::new(),
        }
    }

    /// The edits that can be made, each once, likeliest first.
    fn ranked(self, warned: &[Range<usize>]) -> Vec<Edit> {
        let (mut edits, scopes) = (self.edits, scope::Scopes::of(self.outline));
        edits.retain(|edit| edit.switches().iter().all(|it| scopes.allow(it)));
        for edit in edits.iter_mut().filter(|edit| edit.touches(warned)) {
            edit.rank -= edit.rank / 4;
        }
        edits.sort_by_key(|edit| edit.rank + COUNT_RANK * edit.count);
        let mut seen = HashSet::new();
        edits.retain(|edit| seen.insert(edit.splices.clone()));
        edits
    }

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
        let mut splice = Splice::new(node.byte_range(), text);
        if splice.text != self.outline.of(node) {
            // In `return(n)`, only the bracket keeps the value apart from the word.
            if self.outline.text[..node.start_byte()].ends_with("return") {
                splice.text.insert(0, ' ');
            }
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
