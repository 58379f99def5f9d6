//! The last condition before each move, and the cells of the move that nothing has tested by then.

use super::cell::{Cell, Sum};
use super::reader::{Access, Reader, is_early_exit, statements};
use crate::c::outline::{Outline, parts, without_brackets};
use crate::c::parse::Node;
use crate::diagnose::fix::operators::conditions::{condition_of, is_comparison};
use crate::diagnose::fix::operators::gaps::{LOOPS, is_block};
use crate::diagnose::fix::operators::recombine::operands;

/// How many conditions of a program are read, and how many of the cells that each one's move writes.
const MOST_CONDITIONS: usize = 400;
const MOST_WRITES: usize = 5;

/// A condition that lets a move through. It may stand in a function that only says whether the move
/// is legal; then it has no `writes`.
pub struct Guard<'a> {
    /// The `if`, the `while` or the `return`.
    pub statement: Node<'a>,
    pub condition: Node<'a>,
    /// Whether the move is made when the condition is false.
    pub is_early_exit: bool,
    /// The operand of the condition that makes the move, if one does.
    pub moving_operand: Option<Node<'a>>,
    /// Those of this condition and of the ones on the way to it.
    pub tests: Vec<Access>,
    pub writes: Vec<Access>,
    /// Where the code that it guards ends.
    end: usize,
}

/// How a cell that is not tested was found. Copies of a branch agree in this.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Derivation {
    /// It is the first, the second, … of the untested cells that the move writes.
    Written(usize),
    /// It lies between two cells that are known.
    Between,
    /// It lies on their line, before the first or behind the second.
    Before,
    Behind,
}

/// Those of the program, in the order of its text.
pub fn guards<'a>(reader: &Reader<'a>) -> Vec<Guard<'a>> {
    let nodes = reader.outline.nodes.iter();
    let conditions = nodes.filter_map(|&it| Some((it, condition(reader.outline, it)?)));
    let all: Vec<Guard<'a>> = (conditions.take(MOST_CONDITIONS))
        .filter_map(|(statement, condition)| Guard::read(reader, statement, condition))
        .collect();
    let starts: Vec<usize> = all.iter().map(|it| it.statement.start_byte()).collect();
    let is_last = |(place, guard): &(usize, Guard<'a>)| {
        !guard.writes.is_empty() || starts.get(place + 1).is_none_or(|&next| next >= guard.end)
    };
    let last = all.into_iter().enumerate().filter(is_last);
    last.map(|it| it.1).collect()
}

fn condition<'a>(outline: &Outline<'a>, statement: Node<'a>) -> Option<Node<'a>> {
    match statement.kind() {
        "if_statement" | "while_statement" => condition_of(statement),
        "return_statement" => {
            let value = without_brackets(parts(statement).pop()?);
            let is_logical = ["&&", "||", "!"].contains(&outline.field(value, "operator"));
            (is_logical || is_comparison(outline, value)).then_some(value)
        }
        _ => None,
    }
}

/// The statements of the block of `node` that stand before it, and those behind it.
fn neighbours<'a>(outline: &Outline<'a>, node: Node<'a>) -> (Vec<Node<'a>>, Vec<Node<'a>>) {
    let block = Some(outline.parent(node)).filter(|it| is_block(*it));
    let others = block.into_iter().flat_map(parts).filter(|it| *it != node);
    let others = others.flat_map(statements);
    others.partition(|it| it.start_byte() < node.start_byte())
}

/// The statements that run only if the condition of `statement` lets them.
fn guarded<'a>(outline: &Outline<'a>, statement: Node<'a>) -> Vec<Node<'a>> {
    let part = |name| statement.child_by_field_name(name).map(statements);
    if !is_early_exit(outline, statement) {
        return part("consequence").or(part("body")).unwrap_or_default();
    }
    let mut chain = outline.outwards(statement);
    let whole = chain.find(|it| is_block(outline.parent(*it)) || LOOPS.contains(&it.kind()));
    let behind = whole.filter(|it| it.kind() == "if_statement");
    let behind = behind.map(|it| neighbours(outline, it).1);
    [part("alternative"), behind]
        .into_iter()
        .flatten()
        .flatten()
        .collect()
}

/// What is tested on the way to `statement`. `None` if a move has been made by then, so that what
/// follows takes it back.
fn tests_before<'a>(reader: &Reader<'a>, statement: Node<'a>) -> Option<Vec<Access>> {
    let outline = reader.outline;
    let (mut conditions, mut is_same_round) = (Vec::new(), true);
    for node in outline.outwards(statement) {
        is_same_round &= !LOOPS.contains(&node.kind());
        let (mut before, parent) = (neighbours(outline, node).0, outline.parent(node));
        let exits = before.extract_if(.., |it| is_early_exit(outline, *it));
        conditions.extend(exits.filter_map(condition_of));
        if is_same_round && reader.writes(&before, &[]).len() > 1 {
            return None;
        }
        let is_guarded = (node.kind() == "else_clause") == is_early_exit(outline, parent);
        conditions.extend(condition(outline, parent).filter(|_| is_guarded));
    }
    conditions.sort_by_key(Node::start_byte);
    let tests = conditions.into_iter().flat_map(|it| reader.tests(it, &[]));
    Some(tests.collect())
}

/// The first access to each place.
fn distinct(accesses: impl IntoIterator<Item = Access>) -> Vec<Access> {
    let mut first: Vec<Access> = Vec::new();
    for access in accesses {
        if !first.iter().any(|it| it.cell.is_at(&access.cell)) {
            first.push(access);
        }
    }
    first
}

impl<'a> Guard<'a> {
    /// `None` if the condition has nothing to do with a move.
    fn read(reader: &Reader<'a>, statement: Node<'a>, condition: Node<'a>) -> Option<Self> {
        let outline = reader.outline;
        let guarded = guarded(outline, statement);
        let moving_operand = operands(outline, condition, "&&")
            .into_iter()
            .find(|it| it.kind() == "call_expression" && !reader.writes(&[*it], &[]).is_empty());
        let moving = moving_operand.as_ref().map(std::slice::from_ref);
        let mut writes = reader.writes(moving.unwrap_or(&guarded), &[]);
        let (own, is_early_exit) = (
            reader.tests(condition, &[]),
            is_early_exit(outline, statement),
        );
        let decides = is_early_exit || statement.kind() == "return_statement";
        if own.is_empty() && writes.len() < 2 && !decides {
            return None;
        }
        let tests = distinct(tests_before(reader, statement)?.into_iter().chain(own));
        // Other arrays keep the program's books.
        let is_on_board = |it: &Access| tests.iter().any(|test| test.cell.board == it.cell.board);
        if writes.iter().any(is_on_board) {
            writes.retain(is_on_board);
        }
        let mut writes = distinct(writes);
        writes.truncate(MOST_WRITES);
        if writes.len() < 2 {
            writes.clear();
        }
        (!tests.is_empty() || !writes.is_empty()).then(|| Self {
            statement,
            condition,
            is_early_exit: is_early_exit && moving_operand.is_none(),
            moving_operand,
            tests,
            writes,
            end: guarded.last().unwrap_or(&statement).end_byte(),
        })
    }

    /// Every cell that is tested or written.
    pub fn cells(&self) -> Vec<Cell> {
        let all = distinct(self.tests.iter().chain(&self.writes).cloned());
        all.into_iter().map(|it| it.cell).collect()
    }

    /// Whether the move's cells lie mostly at higher indices than the one that they are counted from.
    pub fn goes_forwards(&self) -> bool {
        let cells = self.cells();
        let offsets = cells.iter().flat_map(Cell::sums).map(Sum::constant);
        offsets.map(i128::from).sum::<i128>() > 0
    }

    /// The cells that may belong to the move and are not tested, on the board that is tested.
    pub fn untested(&self) -> Vec<(Derivation, Cell)> {
        let is_untested = |cell: &Cell| !self.tests.iter().any(|it| it.cell.is_at(cell));
        let written = self
            .writes
            .iter()
            .map(|it| it.cell.clone())
            .filter(is_untested);
        let mut cells: Vec<_> = (0..).map(Derivation::Written).zip(written).collect();
        cells.extend(self.on_line().into_iter().filter(|it| is_untested(&it.1)));
        for (_, cell) in &mut cells {
            let mut tested = self.tests.iter().map(|it| &it.cell);
            if !tested.clone().any(|it| it.board == cell.board)
                && let Some(like) = tested.rfind(|it| it.indices.len() == cell.indices.len())
            {
                cell.board = like.board.clone();
            }
        }
        cells
    }

    /// The cells that would make a line of three with those that are known. A frog does not write
    /// the square that it jumps over, and a function that only tests writes none.
    fn on_line(&self) -> Vec<(Derivation, Cell)> {
        let mut found = Vec::new();
        let (first, second) = match &self.cells()[..] {
            [only] => {
                let origin = only.with(only, |it, _| Some(it.origin()));
                found.push((Derivation::Before, origin.clone()));
                (origin.unwrap_or(only.clone()), only.clone())
            }
            [first, second] if first.indices.len() == second.indices.len() => {
                if self.writes.is_empty() {
                    found.push((Derivation::Before, second.beyond(first)));
                }
                (first.clone(), second.clone())
            }
            _ => return Vec::new(),
        };
        let halved = |one: &Sum, other: &Sum| {
            let is_known = one.clone().plus(-1, other).as_number().is_some();
            (!is_known && !self.writes.is_empty())
                .then(|| Sum::term(format!("({one} + {other}) / 2")))
        };
        let between = first
            .midway_to(&second)
            .or_else(|| first.with(&second, halved));
        if between.is_none() && self.writes.is_empty() {
            found.push((Derivation::Behind, first.beyond(&second)));
        }
        found.push((Derivation::Between, between));
        let found = found.into_iter();
        found.filter_map(|(how, cell)| Some((how, cell?))).collect()
    }
}
