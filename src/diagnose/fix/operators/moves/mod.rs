//! A puzzle's move that is made without a test of one of its cells.
//!
//! [`reader`] finds the cells that the program tests and writes, and [`guard`] the ones that each
//! move leaves untested. Each is then compared with each value that a cell holds in the program.

mod cell;
mod guard;
mod reader;
mod rule;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};

use super::conditions::joined;
use super::gaps::{Gap, LOOPS};
use super::{Operators, hosts};
use crate::c::outline::Outline;
use crate::c::splice::Splice;
use crate::diagnose::fix::edit::{Edit, TestMethod};
use cell::Cell;
use guard::{Derivation, Guard};
use reader::Reader;
pub use rule::unchecked_rule;

/// It is low because a program without the test often gets stuck, and then only the likeliest edits
/// are tried.
const RANK: u32 = 14;
/// How many values a cell is compared with. A board holds two or three.
const MOST_VALUES: usize = 4;

/// A test that a guard may lack.
struct Test<'a> {
    guard: &'a Guard<'a>,
    derivation: Derivation,
    cell: Cell,
    value: String,
    /// Whether the cell must hold the value, or anything else.
    is_equal: bool,
}

impl Test<'_> {
    /// The comparison that holds if the move is legal, or its opposite.
    fn code(&self, is_legal: bool) -> String {
        let operator = if self.is_equal == is_legal {
            "=="
        } else {
            "!="
        };
        format!("{} {operator} {}", self.cell, self.value)
    }

    /// The statement that goes on with a loop if the move is not legal.
    fn skip(&self) -> String {
        format!("if ({}) continue;", self.code(false))
    }

    fn splices(&self, outline: &Outline<'_>) -> Vec<Splice> {
        let guard = self.guard;
        match guard.moving_operand {
            Some(operand) => vec![Splice::insert(
                operand.start_byte(),
                self.code(true) + " && ",
            )],
            None if guard.is_early_exit => {
                joined(outline, guard.condition, "||", &self.code(false))
            }
            None => joined(outline, guard.condition, "&&", &self.code(true)),
        }
    }

    /// A function that only tests comes first: the missing test belongs with the others.
    fn rank(&self) -> u32 {
        RANK + u32::from(!self.guard.writes.is_empty()) + 3 * u32::from(!self.is_equal)
    }
}

/// Every test that one of `guards` may lack.
fn missing_tests<'a>(reader: &Reader<'_>, guards: &'a [Guard<'a>]) -> Vec<Test<'a>> {
    let values_of = |guard: &'a Guard<'a>| {
        let accesses = guard.tests.iter().chain(&guard.writes);
        // A cell that stands as a condition is compared with zero.
        let tested = guard
            .tests
            .iter()
            .any(|it| it.value.is_none())
            .then_some("0");
        accesses.filter_map(|it| it.value.as_deref()).chain(tested)
    };
    let mut constants: Vec<&str> = guards.iter().flat_map(values_of).collect();
    constants.retain(|it| reader.is_constant(it));
    let mut tests = Vec::new();
    for guard in guards {
        let mut values = Vec::new();
        for value in values_of(guard).chain(constants.iter().copied()) {
            if values.len() < MOST_VALUES && !values.contains(&value) {
                values.push(value);
            }
        }
        for (derivation, cell) in guard.untested() {
            let written = guard.writes.iter().find(|it| it.cell.is_at(&cell));
            // A move changes what it writes.
            let new = written.and_then(|it| it.value.as_deref());
            let equal = values
                .iter()
                .filter(|it| Some(**it) != new)
                .map(|&it| (it, true));
            let unequal = new.or(values.first().copied()).map(|it| (it, false));
            tests.extend(equal.chain(unequal).map(|(value, is_equal)| Test {
                guard,
                derivation,
                cell: cell.clone(),
                value: value.to_owned(),
                is_equal,
            }));
        }
    }
    tests
}

impl<'a> Operators<'a> {
    pub(super) fn untested_cells(&mut self, gaps: &[Gap<'a>]) {
        if self.vocabulary.letters.is_empty() {
            return;
        }
        let reader = Reader::new(self.outline);
        let guards = guard::guards(&reader);
        let tests = missing_tests(&reader, &guards);
        let mut copies: BTreeMap<_, Vec<&Test<'_>>> = BTreeMap::new();
        for test in &tests {
            self.add_tests(&[test]);
            copies
                .entry((test.derivation, test.is_equal))
                .or_default()
                .push(test);
        }
        for copies in copies.values() {
            self.add_to_copies(copies);
        }
        // The cell that all branches start from is better tested once, before the first.
        for (place, guard) in guards.iter().enumerate() {
            let repeat = |it: &Guard<'a>| self.outline.around(it.statement, &LOOPS);
            let Some(next) = guards
                .get(place + 1)
                .filter(|it| repeat(it) == repeat(guard))
            else {
                continue;
            };
            let is_first = place == 0 || repeat(&guards[place - 1]) != repeat(guard);
            let before = |it: &&Gap<'a>| {
                Some(self.outline.parent(it.block)) == repeat(guard)
                    && it.at() <= guard.statement.start_byte()
            };
            let Some(gap) = gaps.iter().rfind(before).filter(|_| is_first) else {
                continue;
            };
            let of = |guard: &Guard<'a>| {
                let statement = guard.statement.id();
                let own = tests
                    .iter()
                    .filter(move |it| it.guard.statement.id() == statement);
                own.filter(|it| it.is_equal).map(Test::skip)
            };
            for code in of(guard).filter(|code| of(next).any(|it| it == *code)) {
                self.put(RANK, guard.statement, gap, &code, None);
            }
        }
    }

    /// Adds the edits that put one test into all the branches that lack it. Where two kinds of piece
    /// move in opposite ways, each way may need its own value, and two branches may be a pair.
    fn add_to_copies(&mut self, copies: &[&Test<'_>]) {
        let mut seen = BTreeSet::new();
        let values = copies.iter().map(|it| it.value.as_str());
        let values = values.filter(|it| seen.insert(*it));
        let values: Vec<&str> = values.take(2 * MOST_VALUES).collect();
        for backwards in &values {
            for forwards in &values {
                let mut chosen = copies.to_vec();
                chosen.retain(|it| {
                    it.value
                        == *if it.guard.goes_forwards() {
                            forwards
                        } else {
                            backwards
                        }
                });
                if chosen.len() > 1 {
                    self.add_tests(&chosen);
                }
                if forwards != backwards {
                    let pairs = chosen.windows(2).filter(|it| it[0].value != it[1].value);
                    pairs.for_each(|pair| self.add_tests(pair));
                }
            }
        }
    }

    /// Adds `tests` as one edit, since they mend one slip.
    fn add_tests(&mut self, tests: &[&Test<'_>]) {
        let (mut splices, mut switches) = (Vec::new(), Vec::new());
        for test in tests {
            let own = test.splices(self.outline);
            let Some(switch) = hosts::switch(self.outline, test.guard.condition, &own) else {
                return;
            };
            splices.extend(own);
            switches.push(switch);
        }
        let rank = tests.iter().map(|it| it.rank()).max().unwrap_or(RANK);
        let rank = rank + u32::from(tests.len() > 1);
        self.edits
            .push(Edit::new(rank, splices, TestMethod::Switched(switches)));
    }
}
